#include "ops/resolver/attribute_weights.h"

#include <string.h>

typedef enum {
    LEARNED,
    PADDED, /* learned, but with an entry for each leaf, which has no threshold */
    FIXED,  /* statistics, tables and the structure of trees */
    UNSURE  /* of an operator that we know nothing of */
} meaning;

/* The attributes of ONNX's Operators-ml.md. Each may also end in "_as_tensor". */
static meaning meaning_of(const char *name)
{
    static const char *const learned[] = {"coefficients",  "intercepts",     "support_vectors",
                                          "rho",           "prob_a",         "prob_b",
                                          "class_weights", "target_weights", "base_values",
                                          "nodes_splits",  "leaf_weights"};
    for (size_t i = 0; i < GCOST_COUNT_OF(learned); i++)
        if (strncmp(name, learned[i], strlen(learned[i])) == 0)
            return LEARNED;
    return strncmp(name, "nodes_values", strlen("nodes_values")) == 0 ? PADDED : FIXED;
}

static void add_attribute(gcost_resolver *resolver, const gcost_node *node,
                          const gcost_attribute *attribute, bool *taken)
{
    const gcost_stored *tensor = attribute->tensor;
    const gcost_dtype dtype = tensor              ? tensor->dtype
                              : attribute->floats ? GCOST_FLOAT32
                                                  : GCOST_INT64;
    gcost_dim elements =
        tensor ? gcost_shape_elements(tensor->shape) : gcost_exact((int64_t)attribute->count);
    const bool classical = strcmp(node->call->op->domain, "ai.onnx.ml") == 0;
    const meaning kind = classical              ? meaning_of(attribute->name)
                         : dtype == GCOST_INT64 ? FIXED
                                                : UNSURE;
    /* A short list is a setting. */
    if ((!tensor && !attribute->floats && !attribute->ints) ||
        (kind >= FIXED && elements.size <= 2 * GCOST_MAX_RANK) || (tensor && taken[tensor->id]))
        return;
    if (tensor)
        taken[tensor->id] = true;
    const gcost_dim bytes =
        tensor ? gcost_exact(tensor->bytes) : gcost_dtype_bytes(dtype, elements);
    if (kind == PADDED || kind == UNSURE)
        elements = kind == PADDED ? gcost_at_most(elements) : gcost_unknown();
    (void)gcost_push(resolver->arena, &resolver->graph->weights,
                     (gcost_weight){.name = gcost_arena_printf(resolver->arena, "%s.%s",
                                                               node->call->name, attribute->name),
                                    .kind = kind == FIXED ? GCOST_BUFFER : GCOST_PARAMETER,
                                    .dtype = dtype,
                                    .elements = elements,
                                    .bytes = bytes,
                                    .reader = node->live ? node : NULL,
                                    .scope = node->call->scope});
}

void gcost_add_attribute_weights(gcost_resolver *resolver, bool *taken)
{
    const gcost_graph *graph = resolver->graph;
    gcost_map seen = {0}; /* a loop's body has a node for each trip */
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const gcost_node *node = graph->nodes.at[i];
        if (node->known || !node->call->attribute_count)
            continue;
        const char *key = gcost_arena_printf(resolver->arena, "%p", (const void *)node->call);
        if (gcost_map_get(&seen, key) || !gcost_map_put(resolver->arena, &seen, key, &seen))
            continue;
        for (size_t j = 0; j < node->call->attribute_count; j++)
            add_attribute(resolver, node, &node->call->attributes[j], taken);
    }
}
