/* Gives tensors their buffers, and appends primitives to the planner's list. */
#include "estimators/plan/builder.h"

#include <math.h>

enum { QUANTIZING_FLOPS = 3 }; /* for each element: scale, round and clip */

static gcost_plan_buffer **slot_of(gcost_plan_builder *b, const gcost_tensor *tensor)
{
    const gcost_tensors *all = &b->planner->graph->tensors;
    return tensor->id < all->count && all->at[tensor->id] == tensor ? &b->buffers[tensor->id]
                                                                    : NULL;
}

void gcost_bind_buffer(gcost_plan_builder *b, const gcost_tensor *tensor, gcost_plan_buffer *buffer)
{
    gcost_plan_buffer **slot = slot_of(b, tensor);
    if (slot)
        *slot = buffer;
}

void *gcost_new_scratch(gcost_planner *planner, size_t size)
{
    void *memory = gcost_arena_array(&planner->scratch, 1, size);
    planner->arena->failed |= !memory;
    return memory;
}

void gcost_add_operand(gcost_planner *planner, gcost_primitive *primitive, gcost_operand operand)
{
    planner->arena->failed |= !gcost_push(&planner->scratch, &primitive->operands, operand);
}

gcost_plan_buffer *gcost_new_buffer(gcost_plan_builder *b, gcost_dtype dtype, double elements,
                                    bool constant)
{
    gcost_plan_buffer *buffer = gcost_new_scratch(b->planner, sizeof *buffer);
    if (!buffer)
        return &b->spare;
    *buffer = (gcost_plan_buffer){.dtype = dtype, .elements = elements, .constant = constant};
    return buffer;
}

gcost_plan_buffer *gcost_buffer_of(gcost_plan_builder *b, const gcost_tensor *tensor)
{
    gcost_plan_buffer **slot = slot_of(b, tensor);
    if (slot && *slot)
        return *slot;
    const gcost_tensor *owner = tensor->base ? tensor->base : tensor;
    slot = slot_of(b, owner);
    if (slot && *slot)
        return *slot;
    gcost_plan_buffer *buffer = gcost_new_buffer(
        b, gcost_held_as(b->planner, owner->dtype), gcost_size_of(gcost_elements(owner)),
        !(owner->origin & (GCOST_FROM_DATA | GCOST_FROM_UNKNOWN)));
    gcost_bind_buffer(b, owner, buffer);
    return buffer;
}

/* Only the operator that reads an input or a weight tells that it is packed, or a KV cache. */
gcost_plan_buffer *gcost_operand_buffer(gcost_plan_builder *b, const gcost_tensor *tensor,
                                        const gcost_work_operand *operand)
{
    gcost_plan_buffer *buffer = gcost_buffer_of(b, tensor);
    if (buffer->writer)
        return buffer;
    if (operand->role == GCOST_ROLE_CACHE)
        buffer->dtype = gcost_cache_held_as(b->planner, tensor->dtype);
    if (operand->format) {
        buffer->dtype = gcost_held_as(b->planner, operand->format->dtype);
        buffer->elements = fmax(buffer->elements, gcost_size_of(operand->values));
        buffer->value_bytes =
            gcost_is_narrow(buffer->dtype) ? gcost_bytes_per_value(operand->format) : 0;
    }
    return buffer;
}

void gcost_bind_results(gcost_plan_builder *b, const gcost_node *node, gcost_plan_buffer *buffer)
{
    for (size_t i = 0; i < node->out_count; i++) {
        gcost_bind_buffer(b, node->out[i], buffer);
        for (size_t j = 0; j < node->out[i]->item_count; j++)
            gcost_bind_buffer(b, node->out[i]->items[j], buffer);
    }
}

void gcost_append_primitive(gcost_planner *planner, gcost_primitive *primitive)
{
    primitive->order = primitive->last = planner->list.count;
    primitive->chief = primitive;
    primitive->result->writer = primitive;
    primitive->extent = primitive->result->elements;
    for (size_t i = 0; i < primitive->operands.count; i++) {
        gcost_plan_buffer *buffer = primitive->operands.at[i].buffer;
        buffer->readers += buffer->last_reader != primitive;
        buffer->last_reader = primitive;
        if (!buffer->constant)
            primitive->extent = fmax(primitive->extent, primitive->operands.at[i].elements);
    }
    (void)gcost_push(planner->arena, &planner->list, primitive);
}

gcost_plan_buffer *gcost_add_conversion(gcost_planner *planner, const gcost_primitive *served,
                                        gcost_operand from, gcost_dtype to)
{
    gcost_primitive *primitive = gcost_new_scratch(planner, sizeof *primitive);
    gcost_plan_buffer *result = gcost_new_scratch(planner, sizeof *result);
    if (!primitive || !result)
        return from.buffer;
    const bool casts = to != from.buffer->dtype;
    *result = (gcost_plan_buffer){
        .dtype = to, .elements = from.elements, .constant = from.buffer->constant};
    *primitive =
        (gcost_primitive){.node = served->node,
                          .kind = casts ? GCOST_KERNEL_ELEMENTWISE : GCOST_KERNEL_COPY,
                          .traits = !casts                ? 0
                                    : gcost_is_narrow(to) ? GCOST_CAST | GCOST_QUANTIZATION
                                                          : GCOST_CAST,
                          .dtype = from.buffer->dtype,
                          .access = casts ? GCOST_ACCESS_MIXED : GCOST_ACCESS_STRIDED,
                          .added = true,
                          .result = result,
                          .flops = gcost_is_narrow(to) ? QUANTIZING_FLOPS * from.elements : 0,
                          .runs = served->runs};
    gcost_add_operand(planner, primitive, from);
    gcost_append_primitive(planner, primitive);
    return result;
}
