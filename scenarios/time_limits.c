#include "scenarios/time_limits.h"

#include "scenarios/serving/generation.h"

#include <math.h>

const gcost_option gcost_wait_options[] = {GCOST_OPT_MAX_TTFT, GCOST_OPT_MAX_TPOT,
                                           GCOST_OPT_MAX_LATENCY};

gcost_time_limits gcost_time_limits_of(const gcost_options *options)
{
    gcost_time_limits limits;
    for (int i = 0; i < GCOST_WAIT_COUNT; i++)
        limits.most_s[i] = gcost_option_real(options, gcost_wait_options[i], INFINITY);
    return limits;
}

bool gcost_limits_any(const gcost_time_limits *limits)
{
    for (int i = 0; i < GCOST_WAIT_COUNT; i++)
        if (isfinite(limits->most_s[i]))
            return true;
    return false;
}

double gcost_strain_of(const gcost_forecast *forecast, const gcost_time_limits *limits)
{
    const double times_s[] = {forecast->figures[GCOST_FIRST_TOKEN],
                              forecast->figures[GCOST_NEXT_TOKEN],
                              gcost_forecast_latency_s(forecast)};
    double strain = 0;
    for (int i = 0; i < GCOST_WAIT_COUNT; i++)
        if (isfinite(limits->most_s[i]))
            strain = fmax(strain, times_s[i] / limits->most_s[i]);
    return isnan(times_s[GCOST_WAIT_REQUEST]) ? NAN : strain;
}

bool gcost_forecast_meets(const gcost_forecast *forecast, const gcost_time_limits *limits)
{
    return gcost_strain_of(forecast, limits) <= 1 && !forecast->overflows && !forecast->queues;
}
