#include "scenarios/summarize.h"

#include "base/options.h"
#include "ops/registry.h"
#include "ops/training/training.h"

#include <inttypes.h>

gcost_status gcost_summarize_at(const gcost_model *model, const gcost_bindings *bindings,
                                gcost_arena *arena, const gcost_summary **summary, gcost_error *err)
{
    gcost_graph *graph = NULL;
    gcost_summary *made = gcost_new(arena, gcost_summary);
    gcost_status status = gcost_resolve(model, bindings, arena, &graph, err);
    if (status == GCOST_OK && bindings->training)
        status = gcost_train_graph(graph, bindings->training, arena, &graph, err);
    if (status == GCOST_OK)
        status = gcost_summarize(graph, arena, made, err);
    if (status != GCOST_OK)
        gcost_error_prefix(err, "%s: ", model->name);
    *summary = made;
    return status;
}

void gcost_note_graph(gcost_notes *notes, const gcost_graph *graph)
{
    const gcost_model *model = graph->model;
    for (size_t i = 0; i < model->notes.count; i++)
        gcost_add_note(notes, "%s", model->notes.at[i]);
    for (size_t i = 0; i < graph->notes.count; i++)
        gcost_add_note(notes, "%s", graph->notes.at[i]);
    for (size_t i = 0; i < model->operators.count; i++) {
        const gcost_operator *op = model->operators.at[i];
        if (!*op->domain && op->version > GCOST_LATEST_OPSET)
            gcost_add_note(notes,
                           "The file uses opset %" PRId64 "; its operators are read as in "
                           "opset %d, the newest that this release knows.",
                           op->version, GCOST_LATEST_OPSET);
    }
}
