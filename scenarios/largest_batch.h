/* Each target's largest batch that meets a limit on latency, and fits in memory. */
#ifndef GCOST_SCENARIOS_LARGEST_BATCH_H
#define GCOST_SCENARIOS_LARGEST_BATCH_H

#include "scenarios/forecaster.h"
#include "scenarios/time_limits.h"

/* `best` holds a forecast for each target, all at one batch. Replaces each with that of the largest
 * batch from there on that meets the limit, if any does. */
gcost_status gcost_find_largest_batches(const gcost_forecaster *forecaster, gcost_bindings bindings,
                                        const gcost_time_limits *limits, gcost_forecast *best,
                                        gcost_error *err);

#endif
