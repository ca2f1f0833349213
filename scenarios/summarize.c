#include "scenarios/summarize.h"

#include "base/options.h"
#include "ops/registry.h"

#include <inttypes.h>

const gcost_option gcost_row_options[] = {
    {{"by", "KIND", "one row for each", gcost_grouping_names}},
    {{"depth", "N", "fold modules below this depth; 0 folds none"},
     GCOST_OPTION_INTEGER,
     .most = GCOST_MAX_NESTING},
    {{"top", "N", "show the first N rows and sum the rest; 0 shows all"},
     GCOST_OPTION_INTEGER,
     GCOST_QUANTITY_COUNT},
    {{"sort", "KEY", "order the rows by", gcost_sort_names}},
    {0},
};

gcost_row_choice gcost_row_choice_of(const gcost_options *options)
{
    const int depth = (int)gcost_option_integer(options, "depth", -1);
    return (gcost_row_choice){
        .by = gcost_option_choice(options, "by", depth < 0 ? -1 : GCOST_BY_MODULE),
        .depth = depth,
        .top = gcost_option_integer(options, "top", -1),
        .sort = gcost_option_choice(options, "sort", -1)};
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
