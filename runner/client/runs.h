/* Warms a loaded model up, times it, and says how far to trust the timings. */
#ifndef GCOST_RUNNER_CLIENT_RUNS_H
#define GCOST_RUNNER_CLIENT_RUNS_H

#include "runner/client/client.h"
#include "runner/client/measurement.h"

/* The part of the whole task's progress that one machine has. */
typedef struct {
    const gcost_options *options;
    const char *host; /* may be NULL */
    double from, to;
} gcost_progress;

void gcost_show_stage(const gcost_progress *progress, const char *stage, double fraction);

/* Reads --warmup and --runs. */
gcost_status gcost_time_model(gcost_client *client, int64_t id, const gcost_progress *progress,
                              gcost_timing *timing, gcost_error *err);

/* The samples, of which there is at least one, are in the order that they were taken. */
gcost_timing gcost_timing_of(const gcost_samples *samples, gcost_arena *arena);

#endif
