/* One question, asked of many files on every core. Only figures are kept, so that no model, graph
 * or database outlives its turn. */
#ifndef GCOST_SCENARIOS_SURVEY_H
#define GCOST_SCENARIOS_SURVEY_H

#include "scenarios/comparison.h"

typedef struct {
    const char *instance, *device, *runtime, *dims; /* the instance may be NULL */
    gcost_forecast forecast;                        /* with no target, dims or estimate */
} gcost_surveyed_forecast;

typedef struct {
    const char *name;
    const char *error; /* NULL if it has an answer */
    gcost_figure total[GCOST_METRIC_COUNT];
    const gcost_scenario *scenario; /* NULL if nothing is predicted */
    GCOST_LIST(gcost_surveyed_forecast) forecasts;
    gcost_strings notes;
    struct json_t *json; /* the caller's: the answer as it would be printed alone */
} gcost_surveyed_model;

typedef struct {
    gcost_surveyed_model *models;
    size_t count, failed;
    bool predicts;
    gcost_time_limits limits;
} gcost_survey;

/* Borrowed from one model's answer. */
typedef struct {
    const gcost_summary *summary;
    const gcost_comparison *comparison; /* may be NULL */
    const gcost_notes *notes;
    struct json_t *json; /* handed over */
} gcost_survey_answer;

typedef struct gcost_survey_turn gcost_survey_turn;

/* Asks the question of one model and, unless that fails, calls gcost_survey_keep(). */
typedef gcost_status gcost_survey_asker(gcost_model *model, const gcost_options *options,
                                        gcost_survey_turn *turn, gcost_error *err);

void gcost_survey_keep(gcost_survey_turn *turn, const gcost_survey_answer *answer);

/* Fills the survey's models, even if it then fails. A file that fails doesn't stop the rest, and
 * each takes those of the --dim flags that it has. All lives in the notes' arena. */
gcost_status gcost_survey_files(const char *const *paths, size_t count,
                                const gcost_options *options, gcost_survey_asker *ask,
                                gcost_survey *survey, gcost_notes *notes, gcost_error *err);

#endif
