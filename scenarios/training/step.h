/* A training step on a target. Its graph depends on the precision and on the kind of device. */
#ifndef GCOST_SCENARIOS_TRAINING_STEP_H
#define GCOST_SCENARIOS_TRAINING_STEP_H

#include "estimators/latency/estimate.h"
#include "ir/training.h"

/* As gcost_estimate_on(), for any summary. That of a step is made again where the target calls for
 * another graph, and its time includes what the exchange between GPUs adds. */
gcost_status gcost_estimate_for(const gcost_summary *summary, const gcost_target *target,
                                gcost_plan_cache *cache, gcost_arena *arena,
                                gcost_estimate *estimate, gcost_error *err);

/* The time of the exchange between GPUs, were it alone. */
double gcost_exchange_s(const gcost_estimate *estimate);

/* The time of each phase's kernels. False if memory ran out. */
bool gcost_time_phases(const gcost_estimate *estimate, double phase_s[GCOST_PHASE_COUNT]);

#endif
