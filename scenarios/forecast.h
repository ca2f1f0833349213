/* One line of a comparison: what a request takes and costs on a target. It outlives the graph that
 * it was made from, so that a sweep holds one graph at a time. */
#ifndef GCOST_SCENARIOS_FORECAST_H
#define GCOST_SCENARIOS_FORECAST_H

#include "estimators/latency/estimate.h"

/* A decoder's request: one call on the prompt gives the first token, and one call each of the rest.
 */
typedef struct {
    int64_t prompt_tokens, new_tokens; /* both 0 for a request of one call */
    double first_token_s, next_token_s;
    double cache_bytes; /* holding the prompt and the new tokens */
} gcost_generation;

typedef struct {
    gcost_target target;
    gcost_precision precision; /* as planned, and so never GCOST_AS_STORED for a float model */
    gcost_certainty certainty; /* if unknown, the figures are floors */
    gcost_latency prediction;  /* of the whole request */
    int64_t batch;
    double macs, memory_bytes;
    double least_memory_bytes; /* without the activations whose size is only a bound */
    bool memory_known;
    gcost_generation generation;
    const gcost_estimate *estimate; /* of its typical call; NULL unless its graph was kept */
} gcost_forecast;

gcost_forecast gcost_forecast_of(const gcost_estimate *estimate);

/* Adds `calls` runs of another call to a request. */
void gcost_forecast_add(gcost_forecast *request, const gcost_forecast *call, double calls);

typedef enum { GCOST_FITS, GCOST_DOES_NOT_FIT, GCOST_MAY_FIT } gcost_memory_verdict;
gcost_memory_verdict gcost_forecast_fits(const gcost_forecast *forecast);

/* Each is NaN where the latency or the price is unknown. A sample is one of a batch. */
double gcost_forecast_latency_s(const gcost_forecast *forecast);
double gcost_forecast_samples_per_s(const gcost_forecast *forecast);
double
gcost_forecast_tokens_per_s(const gcost_forecast *forecast); /* after the first; all samples */
double gcost_forecast_usd_per_million_requests(const gcost_forecast *forecast);
double gcost_forecast_usd_per_million_samples(const gcost_forecast *forecast);
double gcost_forecast_usd_per_million_tokens(const gcost_forecast *forecast); /* new ones */

#endif
