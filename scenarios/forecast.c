#include "scenarios/forecast.h"

#include <inttypes.h>
#include <math.h>

gcost_forecast gcost_empty_forecast(const gcost_estimate *call)
{
    return (gcost_forecast){.target = call->target,
                            .precision = call->plan->precision,
                            .batch = call->summary->graph->batch,
                            .certainty = GCOST_EXACT,
                            .time = {.threads = call->prediction.threads},
                            .usd_per_hour = gcost_usd_per_hour(&call->target),
                            .available_bytes = gcost_memory_available(&call->target),
                            .memory = call->memory,
                            .weights_known = !call->summary->total[GCOST_WEIGHT_BYTES].incomplete};
}

/* The errors of calls on one device are correlated, so the ends of their ranges add. The weakest
 * evidence stands for them all. */
void gcost_add_time(gcost_latency *sum, const gcost_latency *part, double count)
{
    sum->latency_s += count * part->latency_s;
    sum->low_s += count * part->low_s;
    sum->high_s += count * part->high_s;
    sum->host_s += count * part->host_s;
    sum->device_s += count * part->device_s;
    sum->roofline_s += count * part->roofline_s;
    for (int i = 0; i < GCOST_LIMIT_COUNT; i++)
        sum->limited_s[i] += count * part->limited_s[i];
    if (count > 0 && part->evidence > sum->evidence)
        sum->evidence = part->evidence;
}

void gcost_forecast_add(gcost_forecast *forecast, const gcost_estimate *call, double count)
{
    gcost_add_time(&forecast->time, &call->prediction, count);
    forecast->memory = gcost_memory_of_either(&forecast->memory, &call->memory);
    forecast->overflows = gcost_memory_exceeds(&forecast->memory, &call->target);
    forecast->usd_per_million = gcost_usd_per_million(&call->target, forecast->time.latency_s);
    if (call->plan->certainty < forecast->certainty)
        forecast->certainty = call->plan->certainty;
}

gcost_memory_verdict gcost_forecast_fits(const gcost_forecast *forecast)
{
    const double available = forecast->available_bytes;
    if (forecast->overflows)
        return forecast->memory.least_bytes > available ? GCOST_DOES_NOT_FIT : GCOST_MAY_FIT;
    return available > 0 && forecast->memory.known ? GCOST_FITS : GCOST_MAY_FIT;
}

bool gcost_forecast_knows(const gcost_forecast *forecast, gcost_memory_kind kind)
{
    if (kind == GCOST_MEMORY_ACTIVATIONS || kind == GCOST_MEMORY_RUNTIME)
        return forecast->memory.known;
    return kind != GCOST_MEMORY_WEIGHTS || forecast->weights_known;
}

double gcost_forecast_spare_bytes(const gcost_forecast *forecast)
{
    return forecast->memory.known && forecast->available_bytes > 0
               ? forecast->available_bytes - gcost_memory_total(&forecast->memory)
               : NAN;
}

double gcost_forecast_latency_s(const gcost_forecast *forecast)
{
    return forecast->refused || forecast->certainty == GCOST_UNKNOWN ? NAN
                                                                     : forecast->time.latency_s;
}

static double samples_of(const gcost_forecast *forecast)
{
    return fmax((double)forecast->batch, forecast->samples);
}

double gcost_forecast_samples_per_s(const gcost_forecast *forecast)
{
    return samples_of(forecast) / gcost_forecast_latency_s(forecast);
}

double gcost_forecast_usd_per_million_requests(const gcost_forecast *forecast)
{
    return forecast->certainty == GCOST_UNKNOWN || forecast->usd_per_million <= 0
               ? NAN
               : forecast->usd_per_million;
}

double gcost_forecast_usd_per_million_samples(const gcost_forecast *forecast)
{
    return gcost_forecast_usd_per_million_requests(forecast) / samples_of(forecast);
}

const char *gcost_forecast_dims_text(gcost_arena *arena, const gcost_forecast *forecast)
{
    const char *text = "";
    for (size_t i = 0; i < forecast->dim_count; i++)
        text = gcost_arena_printf(arena, "%s%s%s=%" PRId64, text, i ? " " : "",
                                  forecast->dims[i].name, forecast->dims[i].size);
    return text;
}
