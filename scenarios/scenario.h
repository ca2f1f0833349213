/* A scenario says what one request is: which calls of the model it makes, how many of each, and
 * which figures it adds to a forecast. Each has a file, and a row in scenario.c. */
#ifndef GCOST_SCENARIOS_SCENARIO_H
#define GCOST_SCENARIOS_SCENARIO_H

#include "base/options.h"
#include "scenarios/forecast.h"

typedef struct {
    gcost_bindings bindings;
    double count; /* in one request; a fraction where it stands for calls of nearby sizes */
} gcost_counted_call;

typedef struct {
    GCOST_LIST(gcost_counted_call) calls;
    size_t typical;      /* the call that --by breaks down */
    const void *details; /* the scenario's own, for set_figures() */
} gcost_schedule;

typedef enum {
    GCOST_IN_ITEMS,
    GCOST_IN_BYTES,
    GCOST_IN_SECONDS, /* reports give milliseconds, so the key ends with _ms */
    GCOST_IN_RATE,    /* this and the next are NaN where unknown */
    GCOST_IN_DOLLARS,
    GCOST_IN_SHARE,
    GCOST_IN_HOURS
} gcost_figure_unit;

/* On a screen, a scenario's own rate and price take the place of those for a sample. */
typedef struct {
    const char *key; /* in JSON and CSV */
    gcost_figure_unit unit;
    const char *title; /* of its column; NULL if only JSON has it */
    const char *label; /* if not NULL, it stands above the table where all forecasts agree on it */
} gcost_scenario_figure;

enum { GCOST_MAX_SCENARIO_OPTIONS = 8 };

typedef struct gcost_request gcost_request;
typedef struct gcost_forecaster gcost_forecaster;

typedef struct {
    gcost_option chosen_by[GCOST_MAX_SCENARIO_OPTIONS]; /* any one of these */

    /* Whether it is taken for this model where no option chooses any. May be NULL. */
    bool (*is_usual_for)(const gcost_model *model, const gcost_options *options);

    /* Sets the request's settings and text. May be NULL. */
    gcost_status (*read)(const gcost_options *options, const gcost_model *model, gcost_arena *arena,
                         gcost_request *request, gcost_error *err);

    /* Lists at least one call. `bindings` has the sizes that the user gave. */
    gcost_status (*list_calls)(const void *settings, const gcost_model *model,
                               const gcost_bindings *bindings, gcost_arena *arena,
                               gcost_schedule *schedule, gcost_error *err);

    /* Sets forecast->figures, and may sort its memory by kind, from the sum in `forecast` and an
     * estimate for each call. May be NULL. */
    void (*set_figures)(const void *settings, const gcost_schedule *schedule,
                        const gcost_estimate *calls, gcost_forecast *forecast);

    /* In place of those two, where the calls depend on the target: as gcost_forecast_at(). */
    gcost_status (*forecast)(const gcost_forecaster *forecaster, const gcost_bindings *bindings,
                             gcost_arena *scratch, bool keep, gcost_forecast *forecasts,
                             gcost_error *err);

    /* May replace the summary that describes the model, which is the typical call's. May be NULL.
     */
    gcost_status (*summarize)(const gcost_model *model, gcost_arena *arena,
                              const gcost_summary **summary, gcost_error *err);

    bool generates; /* tokens: its targets have a format's engine by default, and a count of GPUs */
    gcost_scenario_figure figures[GCOST_MAX_FIGURES + 1]; /* end with {0} */
    const char *latency_title; /* of the whole request's column; NULL for "latency" */
    const char *typical_call;  /* in words; NULL if it is the whole request */
} gcost_scenario;

/* A scenario, as the user set it. */
struct gcost_request {
    const gcost_scenario *scenario;
    const void *settings;
    const char *text; /* "512 prompt tokens, 128 new"; NULL if the inputs' sizes say it all */
};

/* The scenario that no option chooses. */
extern const gcost_scenario gcost_one_call;

/* `model` may be NULL. */
const gcost_scenario *gcost_scenario_of(const gcost_options *options, const gcost_model *model);

gcost_status gcost_request_of(const gcost_options *options, const gcost_model *model,
                              gcost_arena *arena, gcost_request *request, gcost_error *err);

#endif
