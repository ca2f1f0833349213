#include "base/locale.h"
#include "base/options.h"
#include "report/analysis.h"
#include "scenarios/inputs.h"

static gcost_status analyze(gcost_model *model, const gcost_options *options, gcost_result *result,
                            gcost_error *err)
{
    gcost_analysis *analysis = gcost_new(&result->arena, gcost_analysis);
    gcost_bindings bindings;
    GCOST_TRY(gcost_result_keep(result, model, err));
    GCOST_TRY(gcost_bindings_of(options, &result->arena, &bindings, err));
    static const gcost_option for_training[] = {GCOST_OPT_PRECISION, GCOST_OPT_DEVICE,
                                                GCOST_OPT_GPUS};
    for (size_t i = 0; i < GCOST_COUNT_OF(for_training); i++) {
        const char *name = gcost_option_name(for_training[i]);
        if (gcost_option_given(options, for_training[i]) && !bindings.training)
            return gcost_fail(err, GCOST_BAD_OPTION,
                              "--%s needs --train here; `graphcost predict` takes targets", name);
        if (gcost_option_list(options, for_training[i]).count > 1)
            return gcost_fail(err, GCOST_BAD_OPTION,
                              "--%s takes one value here; `graphcost predict` sweeps lists", name);
    }
    result->data = analysis;
    return gcost_analysis_of(model, &bindings, gcost_row_choice_of(options), analysis,
                             &result->notes, err);
}

gcost_status gcost_analyze(gcost_model *model, const gcost_options *options, gcost_result **out,
                           gcost_error *err)
{
    GCOST_USE_C_LOCALE();
    gcost_result *result = gcost_result_new(&gcost_analysis_kind);
    return gcost_result_finish(
        result, result ? analyze(model, options, result, err) : gcost_out_of_memory(err), out, err);
}
