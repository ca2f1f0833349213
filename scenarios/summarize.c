#include "scenarios/summarize.h"

#include "base/options.h"
#include "ops/registry.h"

#include <inttypes.h>

gcost_row_choice gcost_row_choice_of(const gcost_options *options)
{
    const int depth = (int)gcost_option_integer(options, GCOST_OPT_DEPTH, -1);
    return (gcost_row_choice){
        .by = gcost_option_choice(options, GCOST_OPT_BY, depth < 0 ? -1 : GCOST_BY_MODULE),
        .depth = depth,
        .top = gcost_option_integer(options, GCOST_OPT_TOP, -1),
        .sort = gcost_option_choice(options, GCOST_OPT_SORT, -1)};
}

gcost_status gcost_summarize_at(const gcost_model *model, const gcost_bindings *bindings,
                                gcost_arena *arena, const gcost_summary **summary, gcost_error *err)
{
    gcost_graph *graph = NULL;
    gcost_summary *made = gcost_new(arena, gcost_summary);
    gcost_status status = gcost_resolve(model, bindings, arena, &graph, err);
    if (status == GCOST_OK)
        status = gcost_summarize(graph, arena, made, err);
    if (status != GCOST_OK)
        gcost_error_prefix(err, "%s: ", model->name);
    *summary = made;
    return status;
}

void gcost_note_graph(gcost_result *result, const gcost_graph *graph)
{
    const gcost_model *model = graph->model;
    for (size_t i = 0; i < model->notes.count; i++)
        gcost_result_add_note(result, "%s", model->notes.at[i]);
    for (size_t i = 0; i < graph->notes.count; i++)
        gcost_result_add_note(result, "%s", graph->notes.at[i]);
    for (size_t i = 0; i < model->operators.count; i++) {
        const gcost_operator *op = model->operators.at[i];
        if (!*op->domain && op->version > GCOST_LATEST_OPSET)
            gcost_result_add_note(result,
                                  "The file uses opset %" PRId64 "; its operators are read as in "
                                  "opset %d, the newest that this release knows.",
                                  op->version, GCOST_LATEST_OPSET);
    }
}
