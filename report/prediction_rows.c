/* Where a predicted call's time goes: by node, operator or module. */
#include "report/cells.h"
#include "report/prediction.h"

static void add_time(gcost_row_time *sum, const gcost_row_time *part)
{
    sum->latency_s += part->latency_s;
    sum->kernel_count += part->kernel_count;
    for (int i = 0; i < GCOST_LIMIT_COUNT; i++)
        sum->limited_s[i] += part->limited_s[i];
}

gcost_timed_rows gcost_timed_rows_of(const gcost_estimate *estimate, gcost_row_choice choice,
                                     bool for_screen, gcost_arena *arena)
{
    gcost_timed_rows timed = {0};
    gcost_arranged_rows rows;
    if (gcost_choose_rows(estimate->summary, choice, arena, &rows) != GCOST_OK)
        return timed;
    const size_t count = rows.breakdown.rows.count;
    const gcost_row_time *times = gcost_time_rows(estimate, &rows.breakdown, arena);
    double *latency_s = gcost_new_array(arena, double, count + 1);
    if (!times || !latency_s)
        return timed;
    for (size_t i = 0; i < count; i++)
        latency_s[i] = times[i].latency_s;
    gcost_arrange_rows(&rows, choice, for_screen, latency_s, arena);

    gcost_timed_row others = {gcost_other_rows(&rows, arena)};
    for (size_t i = 0; i < count; i++) {
        const size_t row = rows.order[i];
        if (i < rows.shown)
            (void)gcost_push(arena, &timed,
                             (gcost_timed_row){rows.breakdown.rows.at[row], times[row]});
        else
            add_time(&others.time, &times[row]);
    }
    if (rows.shown < count)
        (void)gcost_push(arena, &timed, others);
    if (times[count].latency_s > 0)
        (void)gcost_push(arena, &timed, (gcost_timed_row){{.name = "(runtime)"}, times[count]});
    return timed;
}

static gcost_table *start_table(gcost_page *page, const char *title, int by)
{
    const char *type = by == GCOST_BY_NODE ? "op" : by == GCOST_BY_MODULE ? "class" : NULL;
    const gcost_column columns[] = {{NULL, "instance"},
                                    {NULL, "device"},
                                    {NULL, "runtime"},
                                    {NULL, "precision"},
                                    {NULL, "batch"},
                                    {NULL, "dims"},
                                    {gcost_grouping_names[by], "name", .shrinks = true},
                                    {type, "type", .shrinks = true},
                                    {"kernels", "kernels", true},
                                    {"MACs", "macs", true},
                                    {"latency", "latency_ms", true},
                                    {"share", NULL, true},
                                    {"bound by", "bound"}};
    return gcost_page_table_of(page, title, columns, GCOST_COUNT_OF(columns));
}

static void add_row(gcost_page *page, gcost_table *table, const gcost_line *line,
                    const gcost_timed_row *timed)
{
    gcost_arena *arena = page->arena;
    const gcost_forecast *forecast = &line->forecast;
    const gcost_target *target = &forecast->target;
    const gcost_row_time *time = &timed->time;
    const bool unknown = timed->row.costs.of[GCOST_FLOPS].incomplete;
    const gcost_cell cells[] = {
        gcost_text_cell(target->instance ? target->instance->id : NULL),
        gcost_text_cell(target->device->id),
        gcost_text_cell(target->runtime->id),
        gcost_text_cell(gcost_precision_names[forecast->precision]),
        gcost_integer_cell(arena, forecast->batch),
        gcost_text_cell(gcost_dims_text(arena, line)),
        gcost_text_cell(timed->row.name),
        gcost_text_cell(timed->row.type),
        gcost_integer_cell(arena, (int64_t)time->kernel_count),
        gcost_figure_cell(arena, GCOST_MACS, timed->row.costs.of[GCOST_MACS]),
        unknown ? gcost_unknown_cell() : gcost_time_cell(arena, time->latency_s),
        forecast->certainty == GCOST_UNKNOWN
            ? gcost_absent_cell()
            : gcost_percent_cell(arena, time->latency_s / forecast->estimate->prediction.latency_s),
        time->latency_s > 0 ? gcost_text_cell(gcost_limit_names[gcost_chief_limit(time->limited_s)])
                            : gcost_absent_cell()};
    gcost_table_cells(page, table, cells, GCOST_COUNT_OF(cells));
}

static const char *title_of(gcost_arena *arena, const gcost_line *line)
{
    const gcost_forecast *forecast = &line->forecast;
    return gcost_arena_printf(
        arena, "%s, %s, %s, batch %s%s%s%s", gcost_machine_name(&forecast->target),
        forecast->target.runtime->id, gcost_precision_names[forecast->precision],
        gcost_integer_cell(arena, forecast->batch).text, line->dim_count ? ", " : "",
        gcost_dims_text(arena, line),
        forecast->generation.new_tokens ? ": the first step after the prompt" : "");
}

void gcost_page_timed_rows(gcost_page *page, const gcost_comparison *comparison)
{
    gcost_table *table = NULL;
    for (size_t i = 0; i < comparison->lines.count; i++) {
        const gcost_line *line = &comparison->lines.at[i];
        if (!table || !page->for_csv)
            table = start_table(page, title_of(page->arena, line), comparison->rows.by);
        const gcost_timed_rows rows = gcost_timed_rows_of(line->forecast.estimate, comparison->rows,
                                                          !page->for_csv, page->arena);
        for (size_t j = 0; j < rows.count; j++)
            add_row(page, table, line, &rows.at[j]);
    }
}
