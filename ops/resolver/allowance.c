/* The limits on what resolving may cost beyond one pass over the file's own nodes. */
#include "ops/resolver/resolver.h"

#include <string.h>

/* Any node may have this many, so that a large graph of ordinary nodes is never refused. */
enum { FREE_ITEMS = 8 };

/* Finding one value of a tensor takes a step for each axis. A node has some steps free: more if the
 * file spells it out than if it may be one of many copies. */
enum { STEP_BYTES = 16, FREE_STEPS = 256, FREE_STEPS_OF_A_CHILD = 32 };

gcost_status gcost_spend(gcost_resolver *resolver, size_t items, size_t bytes_each,
                         gcost_error *err)
{
    if (items > FREE_ITEMS)
        resolver->spent_bytes += (uint64_t)items * bytes_each;
    if (resolver->spent_bytes > (uint64_t)GCOST_MAX_EXPANSION_MIB << 20)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "following its lists, loops and constants takes more than the limit of "
                          "%d MiB",
                          GCOST_MAX_EXPANSION_MIB);
    return GCOST_OK;
}

static bool is_repeating(const gcost_resolver *resolver)
{
    /* A subgraph that a function is given as an attribute may run many times without a loop. */
    return resolver->repeats || resolver->made_nodes > resolver->graph->model->call_count;
}

static gcost_status count_repeat(gcost_resolver *resolver, gcost_error *err)
{
    if (++resolver->repeated_nodes > GCOST_MAX_UNROLLED_NODES)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "following its loops takes more than the limit of %d nodes",
                          GCOST_MAX_UNROLLED_NODES);
    return GCOST_OK;
}

gcost_status gcost_spend_on_block(gcost_resolver *resolver, const gcost_block *block,
                                  gcost_error *err)
{
    if (!is_repeating(resolver))
        return GCOST_OK;
    GCOST_TRY(count_repeat(resolver, err));
    return gcost_spend(resolver, block->inputs.count + block->outputs.count, GCOST_REFERENCE_BYTES,
                       err);
}

/* The length of all the text and lists that the rules may go through, or a report print. */
static size_t written_length(const gcost_call *call)
{
    size_t length = strlen(call->name) + strlen(call->op->label) + strlen(call->scope->path);
    for (size_t i = 0; i < call->in_count; i++)
        length += call->in[i] ? strlen(call->in[i]->name) : 0;
    for (size_t i = 0; i < call->out_count; i++)
        length += call->out[i] ? strlen(call->out[i]->name) : 0;
    for (size_t i = 0; i < call->attribute_count; i++) {
        const gcost_attribute *attribute = &call->attributes[i];
        length += GCOST_REFERENCE_BYTES + attribute->count +
                  (attribute->strings && attribute->count ? strlen(attribute->strings[0]) : 0);
    }
    return length;
}

/* To go once through a tensor's values, which rules do only if they are few. */
static size_t steps_through(const gcost_tensor *tensor)
{
    const gcost_dim count = gcost_shape_elements(tensor->shape);
    if (!gcost_is_exact(count) || count.size < 0 || count.size > GCOST_MAX_VALUES)
        return 0;
    return (size_t)count.size * (size_t)(tensor->shape->rank + 1);
}

gcost_status gcost_spend_on_values(gcost_resolver *resolver, const gcost_tensor *tensor,
                                   gcost_error *err)
{
    return gcost_spend(resolver, steps_through(tensor), STEP_BYTES, err);
}

static gcost_status spend_on_known_inputs(const gcost_node *node, gcost_error *err)
{
    size_t steps = 0;
    for (size_t i = 0; i < node->in_count; i++) {
        const gcost_tensor *in = node->in[i];
        if (!in || !(in->values || in->item_count) || strchr("st-wb", gcost_reading_of(node, i)))
            continue;
        steps += in->values ? steps_through(in) : 0;
        for (size_t j = 0; j < in->item_count && gcost_reads_elements(node, i); j++)
            steps += in->items[j]->values ? steps_through(in->items[j]) : 0;
    }
    const size_t free_steps = node->parent ? FREE_STEPS_OF_A_CHILD : FREE_STEPS;
    return gcost_spend(node->resolver, steps > free_steps ? steps : 0, STEP_BYTES, err);
}

gcost_status gcost_spend_on_node(const gcost_node *node, gcost_error *err)
{
    gcost_resolver *resolver = node->resolver;
    resolver->made_nodes++;
    if (is_repeating(resolver)) {
        GCOST_TRY(count_repeat(resolver, err));
        GCOST_TRY(gcost_spend(resolver, written_length(node->call), 1, err));
    }
    if (node->parent) {
        GCOST_TRY(gcost_spend(resolver, node->out_count, GCOST_TENSOR_BYTES, err));
        GCOST_TRY(gcost_spend(resolver, node->in_count + node->call->captures.count,
                              GCOST_REFERENCE_BYTES, err));
    }
    for (size_t i = 0; i < node->in_count; i++) {
        const size_t items = node->in[i] ? node->in[i]->item_count : 0;
        if (items && gcost_reads_elements(node, i))
            GCOST_TRY(gcost_spend(resolver, items, GCOST_REFERENCE_BYTES, err));
        else if (items && !(node->rules->flags & GCOST_ANY_RANK))
            GCOST_TRY(gcost_spend(resolver, items, GCOST_VISIT_BYTES, err));
    }
    return spend_on_known_inputs(node, err);
}
