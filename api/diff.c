#include "report/diff.h"

#include "api/commands.h"
#include "base/locale.h"
#include "runner/client/backend.h"
#include "scenarios/serving/targets.h"
#include "scenarios/training/targets.h"

static bool names_a_target(const gcost_options *options)
{
    for (const gcost_option_use *use = gcost_target_options; use->option; use++)
        if (gcost_option_given(options, use->option) &&
            !(use->option == GCOST_OPT_PRECISION && gcost_option_given(options, GCOST_OPT_TRAIN)))
            return true;
    return false;
}

static gcost_status compare(gcost_model *const *models, const gcost_options *options,
                            gcost_result *result, gcost_error *err)
{
    gcost_difference *diff = gcost_new(&result->arena, gcost_difference);
    gcost_hwdb db = {.arena = &result->arena};
    gcost_diff_request asked = {{models[GCOST_OLD], models[GCOST_NEW]},
                                .rows = gcost_row_choice_of(options)};
    result->data = diff;
    for (int i = 0; i < GCOST_SIDE_COUNT; i++)
        GCOST_TRY(gcost_result_keep(result, models[i], err));
    GCOST_TRY(gcost_stated_load_of(options, false, &result->arena, &asked.workload, &asked.bindings,
                                   err));
    /* Both sides run on the same targets, with the new model's runtime unless one is given. */
    const gcost_format format = models[GCOST_NEW]->format;
    if (asked.workload.request.scenario) {
        GCOST_TRY(gcost_generation_targets_of(options, models[GCOST_NEW], &db, gcost_probe_here,
                                              &asked.targets, &asked.refusals, err));
    } else if (names_a_target(options)) {
        GCOST_TRY(gcost_targets_for(options, format, &db, gcost_probe_here, &asked.targets,
                                    &asked.refusals, err));
        for (int i = 0; i < GCOST_SIDE_COUNT; i++)
            GCOST_TRY(gcost_refuse_idle_engines(models[i], db.arena, &asked.targets,
                                                &asked.refusals, err));
    }
    return gcost_run_diff(&asked, diff, &result->notes, err);
}

gcost_status gcost_diff(gcost_model *old_model, gcost_model *new_model,
                        const gcost_options *options, gcost_result **out, gcost_error *err)
{
    GCOST_USE_C_LOCALE();
    gcost_model *const models[] = {old_model, new_model};
    gcost_result *result = gcost_result_new(&gcost_diff_kind);
    return gcost_result_finish(
        result, result ? compare(models, options, result, err) : gcost_out_of_memory(err), out,
        err);
}
