/* The model's local functions: finding them, and checking that inlining them will end. */
#include "parser/onnx/reader.h"

typedef struct {
    const onnx_function *proto;
    int64_t nodes; /* once inlined; 0 until counted */
    bool active;
} function;

static const char *key_of(gcost_arena *arena, const char *domain, const char *name,
                          const char *overload)
{
    return gcost_arena_printf(arena, "%s\n%s\n%s", gcost_or_empty(domain), gcost_or_empty(name),
                              gcost_or_empty(overload));
}

static function *called_by(gcost_onnx_reader *reader, const onnx_node *node)
{
    if (!reader->proto->n_functions)
        return NULL;
    return gcost_map_get(&reader->functions,
                         key_of(&reader->scratch, node->domain, node->op_type, node->overload));
}

const onnx_function *gcost_onnx_function_of(gcost_onnx_reader *reader, const onnx_node *node)
{
    const function *found = called_by(reader, node);
    return found ? found->proto : NULL;
}

static gcost_status count_nodes(gcost_onnx_reader *reader, onnx_node *const *nodes, size_t count,
                                int depth, int64_t *total, gcost_error *err)
{
    if (depth > GCOST_MAX_NESTING)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "functions and subgraphs nest deeper than the limit of %d",
                          GCOST_MAX_NESTING);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < nodes[i]->n_attribute; j++) {
            const onnx_graph *graph = nodes[i]->attribute[j]->g;
            if (graph)
                GCOST_TRY(count_nodes(reader, graph->node, graph->n_node, depth + 1, total, err));
        }
        function *called = called_by(reader, nodes[i]);
        if (called && called->active)
            return gcost_fail(err, GCOST_BAD_MODEL,
                              "function '%s' is recursive, which ONNX forbids",
                              gcost_or_empty(called->proto->name));
        if (called && !called->nodes) {
            called->active = true;
            GCOST_TRY(count_nodes(reader, called->proto->node, called->proto->n_node, depth + 1,
                                  &called->nodes, err));
            called->active = false;
        }
        *total += 1 + (called ? called->nodes : 0);
        if (*total > GCOST_MAX_NODES)
            return gcost_fail(
                err, GCOST_UNSUPPORTED,
                "with its functions inlined, the model has more than the limit of %d nodes",
                GCOST_MAX_NODES);
    }
    return GCOST_OK;
}

gcost_status gcost_onnx_index_functions(gcost_onnx_reader *reader, gcost_error *err)
{
    const onnx_model *model = reader->proto;
    function *functions = gcost_new_array(&reader->scratch, function, model->n_functions);
    for (size_t i = 0; functions && i < model->n_functions; i++) {
        const onnx_function *proto = functions[i].proto = model->functions[i];
        (void)gcost_map_put(&reader->scratch, &reader->functions,
                            key_of(&reader->scratch, proto->domain, proto->name, proto->overload),
                            &functions[i]);
    }
    GCOST_TRY(gcost_arena_status(&reader->scratch, err));
    int64_t total = 0;
    return count_nodes(reader, model->graph->node, model->graph->n_node, 0, &total, err);
}
