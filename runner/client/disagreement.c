#include "runner/client/disagreement.h"

#include "base/options.h"
#include "base/suggest.h"
#include "runner/client/measure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_MISSES = 5 };
static const double tolerated_error = 0.1, enough_share = 0.8;

bool gcost_is_far_off(const gcost_latency *p, double measured_s)
{
    return p && fabs(gcost_prediction_error(p->latency_s, measured_s)) > tolerated_error;
}

bool gcost_disagrees(const gcost_measurement *m)
{
    return gcost_is_far_off(gcost_whole_prediction(m), m->timing.median_s);
}

static double share_of(const gcost_compared_row *row, double difference_s)
{
    return (row->predicted_s - row->measured_s) / difference_s;
}

static int by_share(const void *a, const void *b)
{
    const double x = ((const gcost_miss *)a)->share, y = ((const gcost_miss *)b)->share;
    return (x < y) - (x > y);
}

gcost_misses gcost_misses_of(const gcost_summary *summary, const gcost_measurement *m,
                             gcost_arena *arena)
{
    gcost_breakdown by_op;
    if (!gcost_disagrees(m) || !m->kernels.count ||
        gcost_break_down(summary, GCOST_BY_OP, 0, arena, &by_op, NULL) != GCOST_OK)
        return (gcost_misses){0};
    const gcost_matched_kernels matched = gcost_match_kernels(m, summary->graph, &by_op, arena);
    const size_t count = by_op.rows.count + 1;
    gcost_misses misses = {gcost_new_array(arena, gcost_miss, count)};
    if (arena->failed)
        return (gcost_misses){0};
    const double difference_s = m->estimate.prediction.latency_s - m->timing.median_s;
    for (size_t i = 0; i < count; i++)
        misses.at[i] = (gcost_miss){matched.rows[i], share_of(&matched.rows[i], difference_s)};
    for (size_t i = 0; i < m->kernels.count; i++) {
        const gcost_timed_kernel *timed = &m->kernels.at[i];
        gcost_miss *own =
            &misses.at[timed->nodes.count ? by_op.row_of[timed->nodes.at[0]] : count - 1];
        if (share_of(&matched.kernels[i], difference_s) >
            (own->worst ? share_of(own->worst, difference_s) : 0))
            own->worst = &matched.kernels[i];
    }
    qsort(misses.at, count, sizeof *misses.at, by_share);
    for (double explained = 0; explained < enough_share && misses.count < MOST_MISSES &&
                               misses.count < count && misses.at[misses.count].share > 0;)
        explained += misses.at[misses.count++].share;
    return misses;
}

static const char *with_flag(gcost_arena *arena, const char *command, const char *name,
                             const char *value)
{
    return gcost_arena_printf(arena, "%s --%s %s", command, name, gcost_shell_word(arena, value));
}

const char *gcost_calibrate_command(const gcost_options *options, const gcost_model *model,
                                    const char *runtime, const char *on, gcost_arena *arena)
{
    static const gcost_option repeated[] = {
        GCOST_OPT_BATCH,      GCOST_OPT_DIM,         GCOST_OPT_SHAPE,  GCOST_OPT_DTYPE,
        GCOST_OPT_VALUE,      GCOST_OPT_ASSUME,      GCOST_OPT_DEVICE, GCOST_OPT_PRECISION,
        GCOST_OPT_THREADS,    GCOST_OPT_BACKEND,     GCOST_OPT_PYTHON, GCOST_OPT_PROMPT_TOKENS,
        GCOST_OPT_NEW_TOKENS, GCOST_OPT_KV_PRECISION};
    const char *path =
        gcost_is_unsaved(model)
            ? "MODEL"
            : gcost_arena_printf(arena, "%s%s", *model->path == '-' ? "./" : "", model->path);
    const char *command =
        gcost_arena_printf(arena, "graphcost calibrate %s", gcost_shell_word(arena, path));
    for (size_t i = 0; i < GCOST_COUNT_OF(repeated); i++) {
        const gcost_strings values = gcost_option_list(options, repeated[i]);
        for (size_t j = 0; j < values.count; j++)
            command = with_flag(arena, command, gcost_option_name(repeated[i]), values.at[j]);
    }
    if (gcost_option_given(options, GCOST_OPT_CHANNELS_LAST))
        command = gcost_arena_printf(arena, "%s --channels-last", command);
    command = with_flag(arena, command, "runtime", runtime);
    if (on)
        command = with_flag(arena, command, "on", on);
    return with_flag(arena, command, "out", on && gcost_names_hardware_file(on) ? on : "my.yaml");
}
