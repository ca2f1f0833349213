/* For each forecast of a training step: the largest batch that fits and, where the step does not
 * fit, the settings under which it would. */
#ifndef GCOST_SCENARIOS_TRAINING_ADVICE_H
#define GCOST_SCENARIOS_TRAINING_ADVICE_H

#include "scenarios/comparison.h"

typedef struct {
    const char *flags; /* to add, or to give in place of the user's own */
    double memory_bytes, latency_s;
    double time_ratio; /* for a sample, over that of the step that does not fit */
    int64_t gpus;
} gcost_step_remedy;

typedef struct {
    bool sought; /* remedies are sought for the first few forecasts that do not fit */
    GCOST_LIST(gcost_step_remedy) remedies;
} gcost_step_advice;

typedef struct {
    gcost_comparison comparison;
    gcost_step_advice *advice; /* one for each forecast */
} gcost_training_answer;

/* Answers answer->comparison.asked. All of it lives in the notes' arena. */
gcost_status gcost_advise_training(const gcost_model *model, gcost_training_answer *answer,
                                   gcost_notes *notes, gcost_error *err);

#endif
