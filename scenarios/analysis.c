#include "scenarios/analysis.h"

#include "scenarios/summarize.h"

gcost_status gcost_analysis_of(const gcost_model *model, const gcost_bindings *bindings,
                               gcost_row_choice rows, gcost_analysis *analysis, gcost_notes *notes,
                               gcost_error *err)
{
    if (rows.sort == GCOST_SORT_LATENCY || rows.sort == GCOST_SORT_PRICE)
        return gcost_fail(err, GCOST_BAD_OPTION, "--sort %s needs `graphcost predict` and --by",
                          gcost_sort_names[rows.sort]);
    analysis->rows = rows;
    GCOST_TRY(gcost_summarize_at(model, bindings, notes->arena, &analysis->summary, err));
    gcost_note_graph(notes, analysis->summary->graph);
    return GCOST_OK;
}
