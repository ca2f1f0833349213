/* The scenario in which a decoder generates tokens: for one batch, or under a load. */
#ifndef GCOST_SCENARIOS_SERVING_GENERATION_H
#define GCOST_SCENARIOS_SERVING_GENERATION_H

#include "scenarios/scenario.h"
#include "scenarios/serving/service.h"

/* The figures of its forecasts. Its requests' settings are a gcost_load with no `requests`. */
enum {
    GCOST_PROMPT_TOKENS,
    GCOST_NEW_TOKENS,
    GCOST_GPU_COUNT,
    GCOST_CONCURRENCY,
    GCOST_RUNNING,
    GCOST_FIRST_TOKEN,
    GCOST_NEXT_TOKEN,
    GCOST_DECODING_RATE,
    GCOST_OUTPUT_RATE,
    GCOST_CACHE_BYTES,
    GCOST_CACHE_TOKENS,
    GCOST_MOST_REQUESTS,
    GCOST_TOKEN_PRICE,
    GCOST_REAL_TIME_FACTOR
};

extern const gcost_scenario gcost_generation;

/* Adds notes on a request that is longer than the model's context, and on its encoder. */
void gcost_note_context(gcost_notes *notes, const gcost_model *model, gcost_load load);

/* For a service that is not refused. It has no estimate. */
gcost_forecast gcost_forecast_of(const gcost_service *service);

#endif
