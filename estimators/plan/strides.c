#include "estimators/plan/strides.h"

#include <math.h>

/* The axes of more than one element, in the shape's order. */
typedef struct {
    int count;
    double size[GCOST_MAX_RANK], stride[GCOST_MAX_RANK];
} axes;

static axes axes_of(const gcost_tensor *tensor)
{
    axes found = {0};
    for (int i = 0; i < tensor->shape->rank; i++)
        if (gcost_is_known(tensor->shape->dim[i]) && tensor->shape->dim[i].size > 1) {
            found.size[found.count] = (double)tensor->shape->dim[i].size;
            found.stride[found.count++] = tensor->strides ? (double)tensor->strides[i] : 1;
        }
    for (int i = found.count - 2; i >= 0 && !tensor->strides; i--)
        found.stride[i] = found.stride[i + 1] * found.size[i + 1];
    return found;
}

double gcost_distinct_elements(const gcost_tensor *tensor)
{
    const gcost_dim all = gcost_elements(tensor);
    double count = gcost_is_known(all) ? (double)all.size : 0;
    for (int i = 0; tensor->strides && count > 0 && i < tensor->shape->rank; i++)
        if (tensor->strides[i] == 0)
            count /= (double)tensor->shape->dim[i].size;
    return count;
}

bool gcost_last_axis_is_inner(const gcost_tensor *tensor)
{
    if (!tensor->strides)
        return true;
    const axes a = axes_of(tensor);
    for (int i = 0; i < a.count - 1; i++)
        if (a.stride[i] > 0 && a.stride[i] < a.stride[a.count - 1])
            return false;
    return true;
}

bool gcost_is_channels_last(const gcost_tensor *tensor)
{
    const gcost_shape *shape = tensor->shape;
    if (shape->rank < 3)
        return false;
    if (gcost_dim_is(gcost_shape_product(shape, 2, shape->rank), 1))
        return true;
    return tensor->strides && tensor->strides[1] == 1 && shape->dim[1].size > 1;
}

bool gcost_permutes(const gcost_tensor *in, const gcost_tensor *view)
{
    if (!in->strides && !view->strides)
        return false;
    const axes a = axes_of(in), b = axes_of(view);
    bool moved = false;
    for (int i = 0; i < a.count && a.count == b.count; i++) {
        int j = 0;
        while (j < b.count && (b.stride[j] != a.stride[i] || b.size[j] != a.size[i]))
            j++;
        if (j == b.count)
            return false;
        moved |= i != j;
    }
    return moved;
}

bool gcost_moves_last_axis(const gcost_tensor *in, const gcost_tensor *view)
{
    const axes a = axes_of(in), b = axes_of(view);
    return a.count && b.count && a.stride[a.count - 1] != b.stride[b.count - 1];
}

static bool has_gaps(const axes *a)
{
    double elements = 1, span = 1;
    for (int i = 0; i < a->count; i++) {
        elements *= a->size[i];
        span += (a->size[i] - 1) * fabs(a->stride[i]);
    }
    return span != elements;
}

gcost_access gcost_access_between(const gcost_tensor *in, const gcost_tensor *out, unsigned traits)
{
    if (!in->strides && !out->strides && !(traits & GCOST_PERMUTE))
        return GCOST_ACCESS_DENSE;
    const axes a = axes_of(in), b = axes_of(out);
    if (!a.count || !b.count)
        return GCOST_ACCESS_DENSE;
    if (!in->strides && !out->strides) /* a transposition whose result is a tensor of its own */
        return a.size[a.count - 1] == b.size[b.count - 1] ? GCOST_ACCESS_STRIDED
                                                          : GCOST_ACCESS_TRANSPOSED;
    if (gcost_last_axis_is_inner(in) != gcost_last_axis_is_inner(out))
        return GCOST_ACCESS_TRANSPOSED;
    bool alike = a.count == b.count && !has_gaps(&a);
    for (int i = 1; alike && i < a.count; i++)
        alike = (a.stride[i] < a.stride[i - 1]) == (b.stride[i] < b.stride[i - 1]);
    return alike ? GCOST_ACCESS_DENSE : GCOST_ACCESS_STRIDED;
}
