/* The forecasts that answer a comparison: the cheapest and the fastest, or what comes closest. */
#ifndef GCOST_SCENARIOS_PICKS_H
#define GCOST_SCENARIOS_PICKS_H

#include "scenarios/time_limits.h"

/* Each is NULL if there is none. A forecast whose time is unknown is never cheapest or fastest. */
typedef struct {
    const gcost_forecast *cheapest, *fastest; /* of those that may fit, and meet the limits */
    const gcost_forecast *too_slow;           /* the closest of those that miss the limits */
    const gcost_forecast *too_large;          /* the closest, if nothing fits */
    size_t compared;                          /* fewer than all where dims are swept */
} gcost_picks;

/* Forecasts with other dims do other work, so only those with the largest are compared. The
 * cheapest is so for a sample. The fastest has the least latency or, `by_rate`, the most samples a
 * second. The picks point into the list. */
gcost_picks gcost_pick(const gcost_forecasts *forecasts, const gcost_time_limits *limits,
                       bool by_rate);

#endif
