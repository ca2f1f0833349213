/* Orders a measurement's rows, and sums those that are not shown. */
#include "estimators/counts/repeats.h"
#include "runner/client/measurement.h"

static bool takes_time(const gcost_compared_row *row)
{
    return row->kernel_count || row->predicted_s > 0;
}

static void list_rows(const gcost_compared_row *rows, gcost_arranged_rows *arranged,
                      gcost_row_choice choice, bool for_screen, gcost_compared_rows *compared,
                      gcost_arena *arena)
{
    const size_t count = arranged->breakdown.rows.count;
    double *measured_s = gcost_new_array(arena, double, count + 1);
    for (size_t i = 0; measured_s && i < count; i++)
        measured_s[i] = rows[i].measured_s;
    gcost_arrange_rows(arranged, choice, for_screen, measured_s, arena);
    gcost_compared_row others = {0};
    size_t folded = 0;
    for (size_t i = 0; i < count; i++) {
        const gcost_compared_row *row = &rows[arranged->order[i]];
        if (takes_time(row) && compared->rows.count < arranged->shown) {
            (void)gcost_push(arena, &compared->rows, *row);
        } else if (takes_time(row)) {
            others.kernel_count += row->kernel_count;
            others.measured_s += row->measured_s;
            others.predicted_s += row->predicted_s;
            folded++;
        }
    }
    others.name = gcost_arena_printf(arena, "(%zu other%s)", folded, folded == 1 ? "" : "s");
    if (folded)
        (void)gcost_push(arena, &compared->rows, others);
    if (takes_time(&rows[count]))
        (void)gcost_push(arena, &compared->rows, rows[count]);
}

gcost_compared_rows gcost_compare_rows(const gcost_measurements *report,
                                       const gcost_measurement *measurement, bool for_screen,
                                       gcost_arena *arena)
{
    gcost_arranged_rows arranged;
    if (gcost_choose_rows(report->summary, report->rows, arena, &arranged) != GCOST_OK)
        return (gcost_compared_rows){0};
    if (for_screen)
        gcost_fold_repeats(report->summary, report->rows, &arranged, arena);
    const gcost_matched_kernels matched =
        gcost_match_kernels(measurement, report->summary->graph, &arranged.breakdown, arena);
    if (arena->failed)
        return (gcost_compared_rows){0};
    gcost_compared_rows compared = {.kernels = matched.kernels, .profiled_s = matched.profiled_s};
    list_rows(matched.rows, &arranged, report->rows, for_screen, &compared, arena);
    return compared;
}
