/* Where a predicted call's time goes: by node, operator or module. */
#include "estimators/latency/timed_rows.h"
#include "report/advice.h"
#include "report/cells.h"
#include "report/prediction.h"

static gcost_table *start_table(gcost_page *page, const char *title, int by, bool trains)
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
    gcost_table *table = gcost_page_table_of(page, title, columns, GCOST_COUNT_OF(columns));
    for (int i = 0; trains && i < GCOST_PHASE_COUNT; i++)
        gcost_table_column(
            page, table,
            (gcost_column){gcost_phase_names[i],
                           gcost_arena_printf(page->arena, "%s_ms", gcost_phase_names[i]), true});
    return table;
}

static void add_row(gcost_page *page, gcost_table *table, const gcost_forecast *forecast,
                    const gcost_timed_row *timed)
{
    gcost_arena *arena = page->arena;
    const gcost_target *target = &forecast->target;
    const gcost_row_time *time = &timed->time;
    const bool unknown = timed->row.costs.of[GCOST_FLOPS].incomplete;
    const gcost_cell cells[] = {
        gcost_text_cell(target->instance ? target->instance->id : NULL),
        gcost_text_cell(target->device->id),
        gcost_text_cell(target->runtime->id),
        gcost_text_cell(gcost_precision_names[forecast->precision]),
        gcost_integer_cell(arena, forecast->batch),
        gcost_text_cell(gcost_forecast_dims_text(arena, forecast)),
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
    for (gcost_phase i = 0; forecast->estimate->summary->step && i < GCOST_PHASE_COUNT; i++)
        gcost_table_cell(page, table,
                         gcost_phase_figure(&timed->row.costs, GCOST_FLOPS, i).incomplete
                             ? gcost_unknown_cell()
                             : gcost_time_cell(arena, time->phase_s[i]));
}

const char *gcost_typical_call_title(gcost_arena *arena, const gcost_request *request,
                                     const gcost_forecast *forecast)
{
    const char *call = request->scenario->typical_call;
    return gcost_arena_printf(
        arena, "%s, %s, %s, batch %s%s%s%s%s", gcost_machine_name(&forecast->target),
        forecast->target.runtime->id, gcost_precision_names[forecast->precision],
        gcost_integer_cell(arena, forecast->batch).text, forecast->dim_count ? ", " : "",
        gcost_forecast_dims_text(arena, forecast), call ? ": " : "", call ? call : "");
}

void gcost_page_timed_rows(gcost_page *page, const gcost_comparison *comparison)
{
    const gcost_question *asked = &comparison->asked;
    gcost_table *table = NULL;
    for (size_t i = 0; i < comparison->forecasts.count; i++) {
        const gcost_forecast *forecast = &comparison->forecasts.at[i];
        if (!table || !page->for_csv)
            table =
                start_table(page, gcost_typical_call_title(page->arena, &asked->request, forecast),
                            asked->rows.by, comparison->summary->step != NULL);
        const gcost_timed_rows rows =
            gcost_timed_rows_of(forecast->estimate, asked->rows, !page->for_csv, page->arena);
        for (size_t j = 0; j < rows.count; j++)
            add_row(page, table, forecast, &rows.at[j]);
        if (comparison->advice && !page->for_csv)
            gcost_page_advice(page, forecast, &comparison->advice[i]);
    }
}
