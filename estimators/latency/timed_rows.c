#include "estimators/latency/timed_rows.h"

#include "estimators/counts/repeats.h"

static void add_time(gcost_row_time *sum, const gcost_row_time *part)
{
    sum->latency_s += part->latency_s;
    sum->kernel_count += part->kernel_count;
    for (int i = 0; i < GCOST_LIMIT_COUNT; i++)
        sum->limited_s[i] += part->limited_s[i];
    for (int i = 0; i < GCOST_PHASE_COUNT; i++)
        sum->phase_s[i] += part->phase_s[i];
}

gcost_timed_rows gcost_timed_rows_of(const gcost_estimate *estimate, gcost_row_choice choice,
                                     bool for_screen, gcost_arena *arena)
{
    gcost_timed_rows timed = {0};
    gcost_arranged_rows rows;
    if (gcost_choose_rows(estimate->summary, choice, arena, &rows) != GCOST_OK)
        return timed;
    if (for_screen)
        gcost_fold_repeats(estimate->summary, choice, &rows, arena);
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
