/* Forecasts a request on many targets, at one set of input sizes at a time. */
#ifndef GCOST_SCENARIOS_FORECASTER_H
#define GCOST_SCENARIOS_FORECASTER_H

#include "ops/resolver/resolve.h"
#include "report/result.h"
#include "scenarios/forecast.h"
#include "scenarios/targets.h"

typedef struct {
    const gcost_model *model;
    gcost_targets targets;
    int64_t prompt_tokens, new_tokens; /* both 0 for a request of one call */
    gcost_result *result;              /* takes the notes, and the graphs that are kept */
} gcost_forecaster;

/* Fills a forecast for each target. With `keep`, each has its estimate. */
gcost_status gcost_forecast_at(const gcost_forecaster *forecaster, const gcost_bindings *bindings,
                               bool keep, gcost_forecast *forecasts, gcost_error *err);

enum { GCOST_MAX_SEARCHED_BATCH = 65536 };

/* Whether it is sure to take no longer than the limit, and is not too large for its memory. */
bool gcost_forecast_meets(const gcost_forecast *forecast, double limit_s);

/* `best` holds a forecast for each target, all at one batch. Replaces each that meets the limit
 * with that of the largest batch which does. */
gcost_status gcost_find_largest_batches(const gcost_forecaster *forecaster, gcost_bindings bindings,
                                        double limit_s, gcost_forecast *best, gcost_error *err);

#endif
