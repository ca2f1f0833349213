/* The model's local functions and opsets: finding them, and checking that inlining will end. */
#include "parser/onnx/reader.h"

static const char *key_of(gcost_arena *arena, const char *domain, const char *name,
                          const char *overload)
{
    return gcost_arena_printf(arena, "%s\n%s\n%s", gcost_onnx_domain(domain), gcost_or_empty(name),
                              gcost_or_empty(overload));
}

gcost_onnx_function *gcost_onnx_function_of(gcost_onnx_reader *reader, const onnx_node *node)
{
    if (!reader->proto->n_functions)
        return NULL;
    return gcost_map_get(&reader->functions,
                         key_of(&reader->scratch, node->domain, node->op_type, node->overload));
}

int64_t gcost_onnx_opset(const gcost_onnx_reader *reader, const gcost_onnx_function *function,
                         const char *domain)
{
    const onnx_opset *opset = function ? gcost_map_get(&function->opsets, domain) : NULL;
    opset = opset ? opset : gcost_map_get(&reader->opsets, domain);
    return opset ? opset->version : 1;
}

static gcost_status too_large(gcost_error *err)
{
    return gcost_fail(err, GCOST_UNSUPPORTED,
                      "written out in full, its functions, subgraphs and constants add more than "
                      "the limit of %d MiB",
                      GCOST_MAX_EXPANSION_MIB);
}

gcost_status gcost_onnx_check_growth(const gcost_onnx_reader *reader, gcost_error *err)
{
    GCOST_TRY(gcost_arena_status(&reader->scratch, err));
    GCOST_TRY(gcost_arena_status(&reader->model->arena, err));
    const uint64_t held = (uint64_t)reader->scratch.held_bytes + reader->model->arena.held_bytes;
    return held > reader->most_bytes ? too_large(err) : GCOST_OK;
}

/* Adds to `total` what `nodes` come to with their functions inlined. */
static gcost_status measure(gcost_onnx_reader *reader, onnx_node *const *nodes, size_t count,
                            int depth, gcost_onnx_function *total, gcost_error *err)
{
    if (depth > GCOST_MAX_NESTING)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "functions and subgraphs nest deeper than the limit of %d",
                          GCOST_MAX_NESTING);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < nodes[i]->n_attribute; j++) {
            const onnx_graph *graph = nodes[i]->attribute[j]->g;
            if (graph)
                GCOST_TRY(measure(reader, graph->node, graph->n_node, depth + 1, total, err));
        }
        gcost_onnx_function *called = gcost_onnx_function_of(reader, nodes[i]);
        if (called && called->active)
            return gcost_fail(err, GCOST_BAD_MODEL,
                              "function '%s' is recursive, which ONNX forbids",
                              gcost_or_empty(called->proto->name));
        if (called && !called->measured) {
            const onnx_function *proto = called->proto;
            called->bytes = (int64_t)protobuf_c_message_get_packed_size(&proto->base);
            called->active = called->measured = true;
            GCOST_TRY(measure(reader, proto->node, proto->n_node, depth + 1, called, err));
            called->active = false;
        }
        total->nodes += 1 + (called ? called->nodes : 0);
        total->bytes += called ? called->bytes : 0;
        if (total->nodes > GCOST_MAX_NODES)
            return gcost_fail(
                err, GCOST_UNSUPPORTED,
                "with its functions inlined, the model has more than the limit of %d nodes",
                GCOST_MAX_NODES);
        if (total->bytes > GCOST_ONNX_EXPANSION_BYTES)
            return too_large(err);
    }
    return GCOST_OK;
}

/* A domain that is imported twice has the later of its versions. */
static void index_opsets(gcost_arena *arena, onnx_opset *const *opsets, size_t count,
                         gcost_map *index)
{
    for (size_t i = 0; i < count; i++) {
        const char *domain = gcost_onnx_domain(opsets[i]->domain);
        const onnx_opset *known = gcost_map_get(index, domain);
        if (opsets[i]->version > (known ? known->version : 0))
            (void)gcost_map_put(arena, index, domain, opsets[i]);
    }
}

gcost_status gcost_onnx_index_functions(gcost_onnx_reader *reader, gcost_error *err)
{
    const onnx_model *model = reader->proto;
    gcost_arena *arena = &reader->scratch;
    index_opsets(arena, model->opset_import, model->n_opset_import, &reader->opsets);
    gcost_onnx_function *functions =
        gcost_new_array(arena, gcost_onnx_function, model->n_functions);
    for (size_t i = 0; functions && i < model->n_functions; i++) {
        const onnx_function *proto = functions[i].proto = model->functions[i];
        index_opsets(arena, proto->opset_import, proto->n_opset_import, &functions[i].opsets);
        for (size_t j = 0; j < proto->n_attribute_proto; j++)
            (void)gcost_map_put(arena, &functions[i].defaults,
                                gcost_or_empty(proto->attribute_proto[j]->name),
                                proto->attribute_proto[j]);
        (void)gcost_map_put(arena, &reader->functions,
                            key_of(arena, proto->domain, proto->name, proto->overload),
                            &functions[i]);
    }
    GCOST_TRY(gcost_arena_status(arena, err));
    return measure(reader, model->graph->node, model->graph->n_node, 0, &(gcost_onnx_function){0},
                   err);
}
