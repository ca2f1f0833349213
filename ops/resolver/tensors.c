/* Makes a graph's tensors: nodes' results, and those for a model's weights, lists and literals. */
#include "ops/resolver/resolver.h"
#include "ops/sparse.h"

static gcost_tensor *add_tensor(gcost_resolver *resolver, const char *name,
                                const gcost_shape *shape)
{
    gcost_tracked *tracked = gcost_new(resolver->arena, gcost_tracked);
    gcost_tensors *tensors = &resolver->graph->tensors;
    if (!tracked || !shape || !gcost_push(resolver->arena, tensors, &tracked->tensor))
        return NULL;
    tracked->seen_at = resolver->writes;
    tracked->tensor.name = name;
    tracked->tensor.shape = shape;
    tracked->tensor.id = tensors->count - 1;
    return &tracked->tensor;
}

static gcost_shape *free_slot(gcost_resolver *resolver)
{
    if (resolver->open_count == resolver->open_results.count) {
        const gcost_open_result slot = {.shape = gcost_new(resolver->arena, gcost_shape)};
        if (!slot.shape || !gcost_push(resolver->arena, &resolver->open_results, slot))
            return NULL;
    }
    return resolver->open_results.at[resolver->open_count].shape;
}

gcost_tensor *gcost_new_tensor(gcost_resolver *resolver, const char *name, gcost_node *producer)
{
    gcost_shape *shape = producer ? free_slot(resolver) : gcost_new(resolver->arena, gcost_shape);
    gcost_tensor *tensor = add_tensor(resolver, name, shape);
    if (!tensor)
        return NULL;
    *shape = (gcost_shape){.rank = GCOST_NO_RANK};
    tensor->producer = producer;
    if (producer)
        resolver->open_results.at[resolver->open_count++].tensor = tensor;
    return tensor;
}

void gcost_close_results(gcost_resolver *resolver, size_t open_count)
{
    while (resolver->open_count > open_count) {
        gcost_tensor *tensor = resolver->open_results.at[--resolver->open_count].tensor;
        const gcost_shape *shared =
            gcost_intern(resolver->arena, &resolver->interner, tensor->shape, sizeof *shared);
        tensor->shape = shared ? shared : &gcost_scalar_shape; /* the arena has failed */
    }
}

static gcost_tensor *stored_tensor(gcost_resolver *resolver, const gcost_stored *stored)
{
    gcost_tensor **slot = &resolver->stored[stored->id];
    if (*slot || !(*slot = add_tensor(resolver, stored->name, stored->shape)))
        return *slot;
    gcost_tensor *tensor = *slot;
    tensor->dtype = stored->dtype;
    tensor->values = stored->values;
    tensor->text = stored->text;
    tensor->strides = stored->strides;
    tensor->stored = stored;
    tensor->format = stored->format;
    tensor->sparse =
        stored->sparse ? gcost_sparsity_of(resolver->arena, tensor, *stored->sparse) : NULL;
    if (stored->owner)
        gcost_share(tensor, stored_tensor(resolver, stored->owner));
    /* Scalars and index lists are literals in all but name. */
    if (stored->kind == GCOST_STORED_PARAMETER || stored->kind == GCOST_STORED_BUFFER ||
        !(stored->values && (stored->dtype == GCOST_INT64 || stored->shape->rank == 0)))
        tensor->origin = GCOST_FROM_WEIGHT;
    /* Indices whose data is absent leave shapes as open as an unknown operator does. */
    if (!stored->values && stored->dtype == GCOST_INT64 &&
        gcost_values_wanted(stored->dtype, stored->shape))
        tensor->origin |= GCOST_FROM_UNKNOWN;
    return tensor;
}

static gcost_tensor *list_tensor(gcost_resolver *resolver, const gcost_value *value)
{
    gcost_tensor *list = add_tensor(resolver, "", &gcost_scalar_shape);
    gcost_tensor **items = gcost_new_array(resolver->arena, gcost_tensor *, value->item_count);
    /* Lists that hold one list twice, level after level, would otherwise grow without limit. */
    resolver->list_items += value->item_count;
    resolver->arena->failed |= resolver->list_items > 8 * (size_t)GCOST_MAX_NODES;
    if (resolver->arena->failed)
        return NULL;
    *list = (gcost_tensor){.name = "",
                           .shape = list->shape,
                           .id = list->id,
                           .kind = GCOST_SEQUENCE,
                           .items = items,
                           .item_count = value->item_count,
                           .length = gcost_exact((int64_t)value->item_count)};
    for (size_t i = 0; i < value->item_count; i++) {
        items[i] = gcost_fetch(resolver, value->items[i]);
        if (!items[i] && !(items[i] = gcost_new_tensor(resolver, "", NULL)))
            return NULL;
        list->origin |= items[i]->origin;
    }
    return list;
}

static gcost_tensor *literal_tensor(gcost_resolver *resolver, const gcost_tensor *literal)
{
    gcost_tensor *tensor = add_tensor(resolver, "", literal->shape);
    if (tensor) {
        const size_t id = tensor->id;
        *tensor = *literal;
        tensor->id = id;
    }
    return tensor;
}

gcost_tensor *gcost_fetch(gcost_resolver *resolver, const gcost_value *value)
{
    if (!value)
        return NULL;
    if (value->is_list)
        return list_tensor(resolver, value);
    gcost_tensor **slot = &resolver->values[value->id];
    if (!*slot && value->stored)
        *slot = stored_tensor(resolver, value->stored);
    else if (!*slot && value->literal)
        *slot = literal_tensor(resolver, value->literal);
    gcost_tensor *tensor = *slot;
    if (tensor &&
        gcost_tracking(gcost_storage_of(tensor))->written_at > gcost_tracking(tensor)->seen_at) {
        /* It has been written to through another view. */
        tensor->values = NULL;
        tensor->origin |= gcost_storage_of(tensor)->origin;
    }
    return tensor;
}
