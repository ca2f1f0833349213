/* The scenario in which a request is one training step. */
#ifndef GCOST_SCENARIOS_TRAINING_SCENARIO_H
#define GCOST_SCENARIOS_TRAINING_SCENARIO_H

#include "scenarios/scenario.h"

/* The places of its figures. */
enum {
    GCOST_STEP_GPUS,
    GCOST_STEP_SAMPLES,
    GCOST_STEP_LARGEST_BATCH, /* NaN until gcost_advise_training() has looked for it */
    GCOST_STEP_FORWARD,
    GCOST_STEP_BACKWARD,
    GCOST_STEP_OPTIMIZER,
    GCOST_STEP_EXCHANGE,
    GCOST_STEP_PEAK_SHARE,
    GCOST_STEP_TENSOR_BYTES,
    GCOST_STEP_RUN_HOURS,
    GCOST_STEP_RUN_PRICE
};

/* With --samples, the second, which has the last two figures too. */
extern const gcost_scenario gcost_training_step_scenario, gcost_training_run_scenario;

#endif
