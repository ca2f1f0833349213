/* Forecasts a request on many targets, at one set of input sizes at a time. */
#ifndef GCOST_SCENARIOS_FORECASTER_H
#define GCOST_SCENARIOS_FORECASTER_H

#include "scenarios/scenario.h"
#include "scenarios/targets.h"

struct gcost_forecaster {
    const gcost_model *model;
    gcost_request request;
    gcost_targets targets;
    gcost_arena *arena; /* takes the graphs that are kept */
    gcost_notes *notes;
    gcost_refusals *refusals; /* takes the reason for each forecast that is refused */
};

/* Fills a forecast for each target. With `keep`, each has its estimate. */
gcost_status gcost_forecast_at(const gcost_forecaster *forecaster, const gcost_bindings *bindings,
                               bool keep, gcost_forecast *forecasts, gcost_error *err);

#endif
