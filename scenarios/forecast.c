#include "scenarios/forecast.h"

#include <math.h>

gcost_forecast gcost_forecast_of(const gcost_estimate *estimate)
{
    const gcost_figure peak = estimate->summary->total[GCOST_PEAK_ACTIVATION_BYTES];
    return (gcost_forecast){.target = estimate->target,
                            .precision = estimate->plan->precision,
                            .certainty = estimate->plan->certainty,
                            .prediction = estimate->prediction,
                            .batch = estimate->summary->graph->batch,
                            .macs = estimate->plan->macs,
                            .memory_bytes = estimate->memory_bytes,
                            .least_memory_bytes =
                                gcost_memory_needed(estimate->plan, (double)peak.at_least),
                            .memory_known = estimate->memory_known};
}

/* Calls on one device err together, so the ends of their ranges add. */
void gcost_forecast_add(gcost_forecast *request, const gcost_forecast *call, double calls)
{
    gcost_latency *sum = &request->prediction;
    const gcost_latency *part = &call->prediction;
    sum->latency_s += calls * part->latency_s;
    sum->low_s += calls * part->low_s;
    sum->high_s += calls * part->high_s;
    sum->host_s += calls * part->host_s;
    sum->device_s += calls * part->device_s;
    sum->roofline_s += calls * part->roofline_s;
    for (int i = 0; i < GCOST_LIMIT_COUNT; i++)
        sum->limited_s[i] += calls * part->limited_s[i];
    if (calls > 0 && part->evidence > sum->evidence)
        sum->evidence = part->evidence;
    if (call->certainty < request->certainty)
        request->certainty = call->certainty;
    request->macs += calls * call->macs;
    request->memory_bytes = fmax(request->memory_bytes, call->memory_bytes);
    request->least_memory_bytes = fmax(request->least_memory_bytes, call->least_memory_bytes);
    request->memory_known = request->memory_known && call->memory_known;
}

gcost_memory_verdict gcost_forecast_fits(const gcost_forecast *forecast)
{
    const double available = gcost_memory_available(&forecast->target);
    if (available > 0 && forecast->memory_bytes > available)
        return forecast->least_memory_bytes > available ? GCOST_DOES_NOT_FIT : GCOST_MAY_FIT;
    return available > 0 && forecast->memory_known ? GCOST_FITS : GCOST_MAY_FIT;
}

double gcost_forecast_latency_s(const gcost_forecast *forecast)
{
    return forecast->certainty == GCOST_UNKNOWN ? NAN : forecast->prediction.latency_s;
}

double gcost_forecast_samples_per_s(const gcost_forecast *forecast)
{
    return (double)forecast->batch / gcost_forecast_latency_s(forecast);
}

double gcost_forecast_tokens_per_s(const gcost_forecast *forecast)
{
    return forecast->certainty == GCOST_UNKNOWN
               ? NAN
               : (double)forecast->batch / forecast->generation.next_token_s;
}

double gcost_forecast_usd_per_million_requests(const gcost_forecast *forecast)
{
    if (gcost_usd_per_hour(&forecast->target) <= 0 || forecast->certainty == GCOST_UNKNOWN)
        return NAN;
    return gcost_usd_per_million(&forecast->target, forecast->prediction.latency_s);
}

double gcost_forecast_usd_per_million_samples(const gcost_forecast *forecast)
{
    return gcost_forecast_usd_per_million_requests(forecast) / (double)forecast->batch;
}

double gcost_forecast_usd_per_million_tokens(const gcost_forecast *forecast)
{
    return gcost_forecast_usd_per_million_samples(forecast) /
           (double)forecast->generation.new_tokens;
}
