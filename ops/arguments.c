/* Reading a node's attributes, and operands that are lists of numbers. */
#include "ops/rule.h"

#include <string.h>

const gcost_attribute *gcost_attr(const gcost_node *node, const char *name)
{
    const gcost_call *call = node->call;
    for (size_t i = 0; i < call->attribute_count; i++)
        if (strcmp(call->attributes[i].name, name) == 0)
            return &call->attributes[i];
    return NULL;
}

int64_t gcost_attr_int(const gcost_node *node, const char *name, int64_t fallback)
{
    const gcost_attribute *attribute = gcost_attr(node, name);
    return attribute && attribute->ints && attribute->count ? attribute->ints[0] : fallback;
}

double gcost_attr_float(const gcost_node *node, const char *name, double fallback)
{
    const gcost_attribute *attribute = gcost_attr(node, name);
    if (attribute && attribute->count && attribute->floats)
        return attribute->floats[0];
    return attribute && attribute->count && attribute->ints ? (double)attribute->ints[0] : fallback;
}

const char *gcost_attr_string(const gcost_node *node, const char *name, const char *fallback)
{
    const gcost_attribute *attribute = gcost_attr(node, name);
    return attribute && attribute->strings && attribute->count ? attribute->strings[0] : fallback;
}

gcost_dim gcost_list_length(const gcost_tensor *list)
{
    if (!list || list->kind == GCOST_NONE)
        return gcost_exact(0);
    return list->kind == GCOST_SEQUENCE ? list->length : gcost_shape_elements(list->shape);
}

gcost_scalar gcost_list_at(const gcost_tensor *list, int64_t index)
{
    if (!list || list->kind != GCOST_SEQUENCE)
        return gcost_value_at(list, index);
    if (!gcost_is_exact(list->length) || index < 0 || (size_t)index >= list->item_count)
        return (gcost_scalar){0};
    return gcost_value_at(list->items[index], 0);
}

gcost_ints gcost_ints_of(const gcost_tensor *list)
{
    gcost_ints ints = {.count = -1};
    const gcost_dim length = gcost_list_length(list);
    if (gcost_is_exact(length) && length.size <= (int64_t)GCOST_COUNT_OF(ints.at))
        for (ints.count = 0; ints.count < length.size; ints.count++)
            ints.at[ints.count] = gcost_as_dim(gcost_list_at(list, ints.count));
    return ints;
}

gcost_ints gcost_attr_ints(const gcost_node *node, const char *name)
{
    gcost_ints ints = {0};
    const gcost_attribute *attribute = gcost_attr(node, name);
    if (!attribute || !attribute->ints)
        return ints;
    if (attribute->count > GCOST_COUNT_OF(ints.at))
        return (gcost_ints){.count = -1};
    for (; (size_t)ints.count < attribute->count; ints.count++)
        ints.at[ints.count] = gcost_exact(attribute->ints[ints.count]);
    return ints;
}

bool gcost_ints_exact(const gcost_ints *ints)
{
    for (int i = 0; i < ints->count; i++)
        if (!gcost_is_exact(ints->at[i]))
            return false;
    return ints->count >= 0;
}

gcost_shape gcost_ints_shape(const gcost_ints *ints)
{
    gcost_shape shape = gcost_shape_of_rank(ints->count);
    for (int i = 0; i < shape.rank; i++)
        shape.dim[i] = ints->at[i];
    return shape;
}
