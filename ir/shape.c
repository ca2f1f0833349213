#include "ir/shape.h"

#include <inttypes.h>
#include <stdio.h>

const gcost_shape gcost_scalar_shape = {0};

gcost_shape gcost_shape_of_rank(int64_t rank)
{
    if (rank > GCOST_MAX_RANK)
        return (gcost_shape){.rank = GCOST_MAX_RANK, .too_deep = true};
    return (gcost_shape){.rank = rank < 0 ? GCOST_NO_RANK : (int)rank};
}

gcost_dim gcost_dim_at(const gcost_shape *shape, int64_t axis)
{
    if (axis >= shape->rank || axis < -shape->rank)
        return gcost_unknown();
    return shape->dim[axis < 0 ? axis + shape->rank : axis];
}

void gcost_shape_insert(gcost_shape *shape, int axis, gcost_dim dim)
{
    if (axis < 0 || axis > shape->rank)
        return;
    if (shape->rank == GCOST_MAX_RANK) {
        shape->too_deep = true;
        return;
    }
    for (int i = shape->rank++; i > axis; i--)
        shape->dim[i] = shape->dim[i - 1];
    shape->dim[axis] = dim;
}

void gcost_shape_append(gcost_shape *shape, gcost_dim dim)
{
    gcost_shape_insert(shape, shape->rank, dim);
}

void gcost_shape_remove(gcost_shape *shape, int axis)
{
    if (axis < 0 || axis >= shape->rank)
        return;
    shape->rank--;
    for (int i = axis; i < shape->rank; i++)
        shape->dim[i] = shape->dim[i + 1];
    shape->dim[shape->rank] = gcost_unknown();
}

void gcost_shape_append_axes(gcost_shape *shape, const gcost_shape *from, int first, int end)
{
    for (int i = first < 0 ? 0 : first; i < end && i < from->rank; i++)
        gcost_shape_append(shape, from->dim[i]);
}

gcost_dim gcost_shape_product(const gcost_shape *shape, int first, int end)
{
    if (shape->rank == GCOST_NO_RANK)
        return gcost_unknown();
    gcost_dim product = gcost_exact(1);
    for (int i = first < 0 ? 0 : first; i < end && i < shape->rank; i++)
        product = gcost_mul(product, shape->dim[i]);
    return product;
}

gcost_dim gcost_shape_elements(const gcost_shape *shape)
{
    int64_t count = 1;
    int axis = 0;
    while (axis < shape->rank && gcost_is_exact(shape->dim[axis]) &&
           !__builtin_mul_overflow(count, shape->dim[axis].size, &count))
        axis++;
    return axis == shape->rank ? gcost_exact(count) : gcost_shape_product(shape, 0, shape->rank);
}

gcost_certainty gcost_shape_certainty(const gcost_shape *shape)
{
    gcost_certainty least = shape->rank == GCOST_NO_RANK ? GCOST_UNKNOWN : GCOST_EXACT;
    for (int i = 0; i < shape->rank; i++)
        if (shape->dim[i].certainty < least)
            least = (gcost_certainty)shape->dim[i].certainty;
    return least;
}

bool gcost_shapes_equal(const gcost_shape *a, const gcost_shape *b)
{
    if (a->rank != b->rank || a->rank == GCOST_NO_RANK)
        return false;
    for (int i = 0; i < a->rank; i++)
        if (!gcost_dims_equal(a->dim[i], b->dim[i]))
            return false;
    return true;
}

void gcost_contiguous_strides(const gcost_shape *shape, int64_t strides[GCOST_MAX_RANK])
{
    /* Unsigned, since the other axes of an empty tensor may overflow; its strides are never used.
     */
    uint64_t stride = 1;
    for (int i = shape->rank - 1; i >= 0; i--) {
        strides[i] = (int64_t)stride;
        stride *= (uint64_t)(shape->dim[i].size > 1 ? shape->dim[i].size : 1);
    }
}

gcost_shape_label gcost_shape_text(const gcost_shape *shape)
{
    if (shape->rank <= 0)
        return shape->rank ? (gcost_shape_label){"?"} : (gcost_shape_label){"scalar"};
    gcost_shape_label label;
    char *next = label.text;
    for (int i = 0; i < shape->rank; i++) {
        const gcost_dim d = shape->dim[i];
        const size_t room = sizeof label.text - (size_t)(next - label.text);
        const char *cross = i ? "x" : "";
        if (gcost_is_known(d))
            next +=
                snprintf(next, room, "%s%s%" PRId64, cross, gcost_is_exact(d) ? "" : "<=", d.size);
        else
            next += snprintf(next, room, "%s?", cross);
    }
    return label;
}

int gcost_shape_open_axes(const gcost_shape *shape)
{
    int count = shape->rank < 0 ? -1 : 0;
    for (int i = 0; i < shape->rank; i++)
        count += !gcost_is_exact(shape->dim[i]);
    return count;
}
