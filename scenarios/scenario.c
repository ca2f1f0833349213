#include "scenarios/scenario.h"

#include "scenarios/serving/generation.h"
#include "scenarios/training/scenario.h"

/* The first that the options choose is taken. */
static const gcost_scenario *const scenarios[] = {&gcost_training_run_scenario,
                                                  &gcost_training_step_scenario, &gcost_generation};

const gcost_scenario *gcost_scenario_of(const gcost_options *options, const gcost_model *model)
{
    for (size_t i = 0; i < GCOST_COUNT_OF(scenarios); i++)
        for (size_t j = 0; j < GCOST_MAX_SCENARIO_OPTIONS && scenarios[i]->chosen_by[j]; j++)
            if (gcost_option_given(options, scenarios[i]->chosen_by[j]))
                return scenarios[i];
    for (size_t i = 0; model && i < GCOST_COUNT_OF(scenarios); i++)
        if (scenarios[i]->is_usual_for && scenarios[i]->is_usual_for(model, options))
            return scenarios[i];
    return &gcost_one_call;
}

gcost_status gcost_request_of(const gcost_options *options, const gcost_model *model,
                              gcost_arena *arena, gcost_request *request, gcost_error *err)
{
    *request = (gcost_request){gcost_scenario_of(options, model)};
    if (!request->scenario->generates && (gcost_option_given(options, GCOST_OPT_MAX_TTFT) ||
                                          gcost_option_given(options, GCOST_OPT_MAX_TPOT)))
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "--max-ttft and --max-tpot limit a generation, and not training");
    return request->scenario->read ? request->scenario->read(options, model, arena, request, err)
                                   : GCOST_OK;
}
