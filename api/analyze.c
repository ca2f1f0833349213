#include "base/locale.h"
#include "estimators/counts/rows.h"
#include "report/analysis.h"
#include "scenarios/inputs.h"
#include "scenarios/summarize.h"

static gcost_status analyze(gcost_model *model, const gcost_options *options, gcost_result *result,
                            gcost_error *err)
{
    gcost_analysis *analysis = gcost_new(&result->arena, gcost_analysis);
    gcost_bindings bindings;
    GCOST_TRY(gcost_result_keep(result, model, err));
    GCOST_TRY(gcost_bindings_of(options, &result->arena, &bindings, err));
    GCOST_TRY(gcost_summarize_at(model, &bindings, &result->arena, &analysis->summary, err));
    analysis->rows = gcost_row_choice_of(options);
    if (analysis->rows.sort == GCOST_SORT_LATENCY || analysis->rows.sort == GCOST_SORT_PRICE)
        return gcost_fail(err, GCOST_BAD_OPTION, "--sort %s needs `graphcost predict` and --by",
                          gcost_sort_names[analysis->rows.sort]);
    gcost_note_graph(&result->notes, analysis->summary->graph);
    result->data = analysis;
    return GCOST_OK;
}

gcost_status gcost_analyze(gcost_model *model, const gcost_options *options, gcost_result **out,
                           gcost_error *err)
{
    GCOST_USE_C_LOCALE();
    gcost_result *result = gcost_result_new(&gcost_analysis_kind);
    return gcost_result_finish(
        result, result ? analyze(model, options, result, err) : gcost_out_of_memory(err), out, err);
}
