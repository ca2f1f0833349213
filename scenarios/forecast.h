/* What one request takes and costs on one target: the sum of its calls' estimates. It outlives the
 * graphs that it was made from, so that a sweep holds one point's at a time. */
#ifndef GCOST_SCENARIOS_FORECAST_H
#define GCOST_SCENARIOS_FORECAST_H

#include "estimators/latency/estimate.h"
#include "ops/resolver/resolve.h"

enum { GCOST_MAX_FIGURES = 15 };

typedef struct {
    gcost_target target;
    gcost_precision precision; /* as planned, and so never GCOST_AS_STORED for a float model */
    int64_t batch;
    size_t series;  /* shared by those of a comparison that were asked for with only the batch
                       changed */
    double samples; /* of a request, where a training step makes them more than its batch; or 0 */
    const gcost_named_size *dims; /* those that the user gave */
    size_t dim_count;
    bool refused; /* the runtime cannot run one of its calls, so its figures mean nothing */
    gcost_certainty certainty; /* if unknown, the figures are floors */
    gcost_latency time;
    double usd_per_hour, usd_per_million; /* the second for requests; 0 where there is no price */
    gcost_memory memory;                  /* that serves each of its calls */
    double available_bytes;               /* 0 if unknown */
    bool overflows;                       /* the memory, or the bound on it, is more than that */
    bool queues;                          /* some of its requests wait for room in an engine */
    bool weights_known;
    double figures[GCOST_MAX_FIGURES]; /* its scenario's own */
    double spreads[GCOST_MAX_FIGURES]; /* 80% of measurements lie within this factor; 0 if none */
    const char *would_fit;             /* where it does not fit, what would; may be NULL */
    const gcost_estimate *estimate;    /* of its typical call; NULL unless that graph was kept */
} gcost_forecast;
typedef GCOST_LIST(gcost_forecast) gcost_forecasts;

/* A request with no calls yet, for the target and batch of this one. */
gcost_forecast gcost_empty_forecast(const gcost_estimate *call);

void gcost_add_time(gcost_latency *sum, const gcost_latency *part, double count);
void gcost_forecast_add(gcost_forecast *forecast, const gcost_estimate *call, double count);

typedef enum { GCOST_FITS, GCOST_DOES_NOT_FIT, GCOST_MAY_FIT } gcost_memory_verdict;
gcost_memory_verdict gcost_forecast_fits(const gcost_forecast *forecast);

/* Whether that kind of its memory is more than a floor. */
bool gcost_forecast_knows(const gcost_forecast *forecast, gcost_memory_kind kind);

/* What the target has left, or below 0 what it lacks; NaN if either figure is unknown. */
double gcost_forecast_spare_bytes(const gcost_forecast *forecast);

/* Each is NaN where the latency or the price is unknown. A sample is one of a batch. */
double gcost_forecast_latency_s(const gcost_forecast *forecast);
double gcost_forecast_samples_per_s(const gcost_forecast *forecast);
double gcost_forecast_usd_per_million_requests(const gcost_forecast *forecast);
double gcost_forecast_usd_per_million_samples(const gcost_forecast *forecast);

/* "sequence=128 past=0" */
const char *gcost_forecast_dims_text(gcost_arena *arena, const gcost_forecast *forecast);

#endif
