/* PyTorch's dynamo exporter records which initializers are buffers, and what each of its folded
 * constants was made from. That tells rotary tables, anchors and masks from learned weights. */
#include "parser/onnx/reader.h"

/* The graph's signature has a line "p_fc_weight: PARAMETER target='fc.weight'" for each. */
static gcost_map parameter_names(gcost_arena *arena, const onnx_graph *graph)
{
    static const char marker[] = "PARAMETER target='";
    gcost_map names = {0};
    const char *at = gcost_onnx_entry(graph->metadata_props, graph->n_metadata_props,
                                      "pkg.torch.export.ExportedProgram.graph_signature", "");
    while ((at = strstr(at, marker))) {
        at += strlen(marker);
        const size_t length = strcspn(at, "'");
        (void)gcost_map_put(arena, &names, gcost_arena_text(arena, at, length), arena);
        at += length;
    }
    return names;
}

/* Values are named after their operators. What was shifted out of a buffer is a packed weight. */
static bool is_unpacking(const char *name, size_t length)
{
    static const char *const shifts[] = {"rshift", "bitwise_right_shift"};
    for (size_t i = 0; i < GCOST_COUNT_OF(shifts); i++)
        if (length >= strlen(shifts[i]) && strncmp(name, shifts[i], strlen(shifts[i])) == 0)
            return true;
    return false;
}

static bool is_buffer(const onnx_value_info *info, const gcost_map *parameters)
{
    const char *kind = gcost_onnx_entry(info->metadata_props, info->n_metadata_props,
                                        "pkg.torch.export.graph_signature.InputSpec.kind", "");
    const char *sources = gcost_onnx_entry(info->metadata_props, info->n_metadata_props,
                                           "pkg.onnxscript.optimizer.folded_from", NULL);
    if (!sources || !parameters->entries)
        return strcmp(kind, "BUFFER") == 0;
    const char *name = NULL;
    size_t length = 0;
    while (gcost_onnx_next_item(&sources, &name, &length))
        if (gcost_map_get_text(parameters, name, length) || is_unpacking(name, length))
            return false;
    return true;
}

void gcost_onnx_mark_buffers(gcost_onnx_reader *reader, const gcost_map *names)
{
    const onnx_graph *graph = reader->proto->graph;
    const gcost_map parameters = parameter_names(&reader->scratch, graph);
    for (size_t i = 0; i < graph->n_value_info; i++) {
        const onnx_value_info *info = graph->value_info[i];
        const gcost_value *value =
            info->n_metadata_props ? gcost_map_get(names, gcost_or_empty(info->name)) : NULL;
        const gcost_stored *stored = value ? value->stored : NULL;
        if (stored && gcost_dtype_is_float(stored->dtype) && stored->shape->rank > 0 &&
            is_buffer(info, &parameters))
            reader->model->stored.at[stored->id]->kind = GCOST_STORED_BUFFER;
    }
}
