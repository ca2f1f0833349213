#include "base/locale.h"
#include "report/fleet.h"
#include "report/prediction.h"
#include "report/training.h"
#include "runner/client/backend.h"
#include "scenarios/advice.h"
#include "scenarios/serving/targets.h"
#include "scenarios/training/targets.h"

static gcost_status read_question(const gcost_options *options, const gcost_model *model,
                                  gcost_result *result, gcost_hwdb *db, gcost_question *asked,
                                  gcost_error *err)
{
    gcost_arena *arena = &result->arena;
    const size_t batches = gcost_listed_batches(options).count;
    *asked = (gcost_question){.batches = batches ? batches : 1,
                              .common = gcost_names_common_machines(options),
                              .limits = gcost_time_limits_of(options),
                              .explained = gcost_option_given(options, GCOST_OPT_EXPLAIN),
                              .rows = gcost_row_choice_of(options)};
    asked->limited = gcost_limits_any(&asked->limits);
    asked->broken_down = asked->rows.by >= 0;
    GCOST_TRY(gcost_request_of(options, model, arena, &asked->request, err));
    GCOST_TRY(gcost_sweep_of(options, arena, &asked->sweep, err));
    if (asked->request.scenario->generates) {
        GCOST_TRY(gcost_generation_targets_of(options, model, db, gcost_probe_here, &asked->targets,
                                              &asked->refusals, err));
    } else {
        GCOST_TRY(gcost_targets_for(options, model->format, db, gcost_probe_here, &asked->targets,
                                    &asked->refusals, err));
        GCOST_TRY(gcost_refuse_idle_engines(model, arena, &asked->targets, &asked->refusals, err));
    }
    for (size_t i = 0; i < db->user_files.count; i++)
        (void)gcost_push(arena, &result->sources, db->user_files.at[i]);
    return GCOST_OK;
}

static gcost_status predict(gcost_model *model, const gcost_options *options, gcost_result *result,
                            gcost_error *err)
{
    gcost_comparison *comparison = gcost_new(&result->arena, gcost_comparison);
    result->data = comparison;
    if (gcost_option_given(options, GCOST_OPT_INSTANCES))
        return gcost_fail(err, GCOST_BAD_OPTION, "--instances needs --rate");
    GCOST_TRY(gcost_result_keep(result, model, err));
    gcost_hwdb db = {.arena = &result->arena};
    GCOST_TRY(read_question(options, model, result, &db, &comparison->asked, err));
    const gcost_status status = gcost_compare(model, comparison, &result->notes, err);
    if (status == GCOST_BAD_OPTION && !gcost_option_given(options, GCOST_OPT_DIM) &&
        !model->description && comparison->asked.request.scenario == &gcost_one_call &&
        gcost_try_decoder(model) == GCOST_OK)
        gcost_error_append(err, "\n  That is one call. To generate tokens, give --prompt-tokens N "
                                "--new-tokens N instead.");
    GCOST_TRY(status);
    return comparison->asked.broken_down ? gcost_advise(model, &db, comparison, &result->notes, err)
                                         : GCOST_OK;
}

static gcost_status plan_fleets(gcost_model *model, const gcost_options *options,
                                gcost_result *result, gcost_error *err)
{
    gcost_fleet_plan *plan = gcost_new(&result->arena, gcost_fleet_plan);
    result->data = plan;
    GCOST_TRY(gcost_result_keep(result, model, err));
    gcost_hwdb db = {.arena = &result->arena};
    GCOST_TRY(read_question(options, model, result, &db, &plan->comparison.asked, err));
    return gcost_plan_fleets(model, options, plan, &result->notes, err);
}

static gcost_status train(gcost_model *model, const gcost_options *options, gcost_result *result,
                          gcost_error *err)
{
    gcost_training_answer *answer = gcost_new(&result->arena, gcost_training_answer);
    result->data = answer;
    GCOST_TRY(gcost_result_keep(result, model, err));
    gcost_hwdb db = {.arena = &result->arena};
    GCOST_TRY(read_question(options, model, result, &db, &answer->comparison.asked, err));
    return gcost_advise_training(model, answer, &result->notes, err);
}

gcost_status gcost_predict(gcost_model *model, const gcost_options *options, gcost_result **out,
                           gcost_error *err)
{
    GCOST_USE_C_LOCALE();
    const bool plans = gcost_option_given(options, GCOST_OPT_RATE);
    const bool trains = gcost_option_given(options, GCOST_OPT_TRAIN);
    gcost_result *result = gcost_result_new(trains  ? &gcost_training_kind
                                            : plans ? &gcost_fleet_kind
                                                    : &gcost_prediction_kind);
    const gcost_status status = !result  ? gcost_out_of_memory(err)
                                : trains ? train(model, options, result, err)
                                : plans  ? plan_fleets(model, options, result, err)
                                         : predict(model, options, result, err);
    return gcost_result_finish(result, status, out, err);
}
