/* Where a prediction and a measurement differ, and what would bring them together. */
#ifndef GCOST_RUNNER_CLIENT_DISAGREEMENT_H
#define GCOST_RUNNER_CLIENT_DISAGREEMENT_H

#include "runner/client/measurement.h"

/* Whether there is a prediction, and it is further off than a calibration would leave it. */
bool gcost_is_far_off(const gcost_latency *p, double measured_s);
bool gcost_disagrees(const gcost_measurement *m);

/* The kernels of one operator. */
typedef struct {
    gcost_compared_row row;
    double share;                    /* of the whole difference; other operators may offset it */
    const gcost_compared_row *worst; /* its kernel that is furthest off; may be NULL */
} gcost_miss;
typedef GCOST_LIST(gcost_miss) gcost_misses;

/* The few operators that explain most of the difference, the largest first. None if the two agree,
 * or the kernels were not timed. A failure shows in arena->failed. */
gcost_misses gcost_misses_of(const gcost_summary *summary, const gcost_measurement *m,
                             gcost_arena *arena);

/* The `graphcost calibrate` command that times this model as these options of `measure` did.
 * `on` is the value of --on that described the machine, or NULL. */
const char *gcost_calibrate_command(const gcost_options *options, const gcost_model *model,
                                    const char *runtime, const char *on, gcost_arena *arena);

#endif
