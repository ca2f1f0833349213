/* What --max-ttft, --max-tpot and --max-latency allow, and whether a forecast keeps to it. */
#ifndef GCOST_SCENARIOS_TIME_LIMITS_H
#define GCOST_SCENARIOS_TIME_LIMITS_H

#include "base/options.h"
#include "scenarios/forecast.h"

/* The first two are a generation's, and their options choose that scenario. */
typedef enum {
    GCOST_WAIT_FIRST_TOKEN,
    GCOST_WAIT_NEXT_TOKEN,
    GCOST_WAIT_REQUEST,
    GCOST_WAIT_COUNT
} gcost_wait;
extern const gcost_option gcost_wait_options[GCOST_WAIT_COUNT];

typedef struct {
    double most_s[GCOST_WAIT_COUNT]; /* INFINITY where none is given */
} gcost_time_limits;

gcost_time_limits gcost_time_limits_of(const gcost_options *options);
bool gcost_limits_any(const gcost_time_limits *limits);

/* The worst ratio of a time to its limit; NaN if the times are unknown. */
double gcost_strain_of(const gcost_forecast *forecast, const gcost_time_limits *limits);

/* Whether it is sure to take no longer than the limits, with all its requests in memory at once. */
bool gcost_forecast_meets(const gcost_forecast *forecast, const gcost_time_limits *limits);

#endif
