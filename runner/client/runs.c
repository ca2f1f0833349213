#include "runner/client/runs.h"

#include "base/options.h"
#include "base/quantile.h"

#include <math.h>

void gcost_show_stage(const gcost_progress *progress, const char *stage, double fraction)
{
    char text[256];
    snprintf(text, sizeof text, "%s%s%s", progress->host ? progress->host : "",
             progress->host ? ": " : "", stage);
    gcost_report_progress(progress->options, text,
                          progress->from + fraction * (progress->to - progress->from));
}

/* Unless the user gives a count, a phase lasts `least_s` and has `usual_runs`, but gives up on
 * that many, though not on `least_runs`, after `most_s`. */
typedef struct {
    gcost_option option;
    const char *stage;
    double least_runs, usual_runs, most_runs, least_s, most_s;
    double from, to; /* of the machine's progress */
} phase;

static const phase warming = {GCOST_OPT_WARMUP, "warming up", 1, 3, 2000, 0.3, 3, 0.2, 0.3},
                   timed = {GCOST_OPT_RUNS, "timing", 3, 10, 20000, 2, 20, 0.3, 0.9};

static double runs_wanted(const phase *p, const gcost_samples *samples)
{
    if (!samples->seconds.count)
        return 1;
    const double each_s = samples->total_s / (double)samples->seconds.count,
                 usual = fmax(p->usual_runs, p->least_s / each_s);
    return floor(fmax(p->least_runs, fmin(fmin(usual, p->most_runs), p->most_s / each_s)));
}

static gcost_status run_phase(gcost_client *client, int64_t id, const gcost_progress *progress,
                              const phase *p, gcost_samples *samples, gcost_error *err)
{
    const double batch_s = 0.25; /* between reports of progress */
    const int64_t given = gcost_option_integer(progress->options, p->option, -1);
    for (;;) {
        const double done = (double)samples->seconds.count,
                     wanted = given >= 0 ? (double)given : runs_wanted(p, samples);
        if (done >= wanted)
            return GCOST_OK;
        gcost_show_stage(progress, p->stage, p->from + (p->to - p->from) * done / wanted);
        const double batch = done ? ceil(batch_s * done / samples->total_s) : 1;
        GCOST_TRY(gcost_client_time(client, id, (int64_t)fmin(batch, wanted - done), samples, err));
    }
}

gcost_status gcost_time_model(gcost_client *client, int64_t id, const gcost_progress *progress,
                              gcost_timing *timing, gcost_error *err)
{
    gcost_samples discarded = {0}, samples = {0};
    GCOST_TRY(run_phase(client, id, progress, &warming, &discarded, err));
    GCOST_TRY(run_phase(client, id, progress, &timed, &samples, err));
    *timing = gcost_timing_of(&samples, client->arena);
    return gcost_arena_status(client->arena, err);
}

gcost_timing gcost_timing_of(const gcost_samples *samples, gcost_arena *arena)
{
    const double tolerance = 0.1;
    const size_t count = samples->seconds.count, half = count / 2, telling_half = 5;
    double *values = gcost_arena_copy(arena, samples->seconds.at, count, sizeof *values);
    if (!values)
        return (gcost_timing){0};
    const double drift = half < telling_half ? 0
                                             : gcost_quantile(values + half, count - half, 0.5) /
                                                       gcost_quantile(values, half, 0.5) -
                                                   1,
                 waiting = samples->waited_s / samples->total_s;
    gcost_timing timing = {.samples_s = samples->seconds.at,
                           .runs = count,
                           .median_s = gcost_quantile(values, count, 0.5),
                           .least_s = gcost_quantile(values, count, 0),
                           .p95_s = gcost_quantile(values, count, 0.95),
                           .peak_bytes = samples->peak_bytes};
    timing.spread =
        count < 2 ? NAN
                  : (gcost_quantile(values, count, 0.75) - gcost_quantile(values, count, 0.25)) /
                        timing.median_s;
    if (waiting > tolerance)
        timing.noise = gcost_arena_printf(arena, "the model waited for a core %.0f%% of the time",
                                          100 * fmin(waiting, 1));
    else if (timing.spread > tolerance)
        timing.noise = gcost_arena_printf(arena, "the middle half of the runs spreads over %.0f%%",
                                          100 * timing.spread);
    else if (fabs(drift) > tolerance)
        timing.noise = gcost_arena_printf(arena, "the later runs were %.0f%% %s than the earlier",
                                          100 * fabs(drift), drift > 0 ? "slower" : "faster");
    return timing;
}
