/* Reading operands and attributes in the forms that ONNX's operators have in common. */
#include "ops/onnx/operands.h"

gcost_ints gcost_onnx_ints(const gcost_node *node, const char *attribute, size_t input)
{
    return gcost_attr(node, attribute) ? gcost_attr_ints(node, attribute)
                                       : gcost_ints_of(gcost_input(node, input));
}

gcost_dim gcost_onnx_int(const gcost_node *node, size_t input, gcost_dim absent)
{
    const gcost_tensor *tensor = gcost_input(node, input);
    return tensor ? gcost_as_dim(gcost_value_at(tensor, 0)) : absent;
}

gcost_status gcost_onnx_listed_axes(gcost_ints *axes, int rank, gcost_error *err)
{
    if (axes->count == 0) {
        for (; axes->count < rank; axes->count++)
            axes->at[axes->count] = gcost_exact(axes->count);
    } else if (gcost_ints_exact(axes)) {
        unsigned set = 0;
        GCOST_TRY(gcost_axis_set(axes, rank, &set, err));
        for (int i = 0; i < axes->count; i++)
            axes->at[i].size += axes->at[i].size < 0 ? rank : 0;
    }
    return GCOST_OK;
}

gcost_status gcost_onnx_axis(const gcost_node *node, int64_t fallback, int rank, int *axis,
                             gcost_error *err)
{
    return gcost_axis(gcost_attr_int(node, "axis", fallback), rank, axis, err);
}

gcost_status gcost_onnx_positive(const gcost_node *node, const char *name, int64_t *value,
                                 gcost_error *err)
{
    *value = gcost_attr_int(node, name, 0);
    return *value > 0 ? GCOST_OK : gcost_bad_model(err, "needs a positive '%s'", name);
}

gcost_dtype gcost_onnx_dtype(const gcost_node *node, const char *name, gcost_dtype fallback)
{
    const int64_t code = gcost_attr_int(node, name, 0);
    return code ? gcost_dtype_from_onnx(code) : fallback;
}

bool gcost_onnx_attr_is(const gcost_node *node, const char *name, const char *text)
{
    return strcmp(gcost_attr_string(node, name, ""), text) == 0;
}

gcost_status gcost_onnx_need_all(const gcost_node *node, gcost_error *err)
{
    for (size_t i = 0; i < node->in_count; i++)
        if (!gcost_input(node, i))
            return gcost_bad_model(err, "input %zu is missing", i);
    return GCOST_OK;
}

gcost_status gcost_onnx_divide(gcost_dim size, int64_t parts, const char *what, gcost_dim *part,
                               gcost_error *err)
{
    if (parts <= 0 || (gcost_is_exact(size) && size.size % parts != 0))
        return gcost_bad_model(err, "%s, %" PRId64 ", does not divide by %" PRId64, what, size.size,
                               parts);
    *part = gcost_over(size, parts);
    return GCOST_OK;
}

void gcost_onnx_position(const gcost_shape *shape, int64_t index, int64_t at[GCOST_MAX_RANK])
{
    for (int i = shape->rank - 1; i >= 0; i--) {
        const int64_t size = shape->dim[i].size > 0 ? shape->dim[i].size : 1;
        at[i] = index % size;
        index /= size;
    }
}

int64_t gcost_onnx_offset(const gcost_shape *shape, const int64_t at[GCOST_MAX_RANK])
{
    gcost_dim offset = gcost_exact(0);
    for (int i = 0; i < shape->rank; i++) {
        if (at[i] < 0 || at[i] >= shape->dim[i].size)
            return -1;
        offset = gcost_plus(gcost_mul(offset, shape->dim[i]), at[i]);
    }
    return gcost_is_exact(offset) ? offset.size : -1;
}

bool gcost_onnx_has_values(const gcost_tensor *tensor)
{
    return tensor->values && gcost_shape_certainty(tensor->shape) == GCOST_EXACT;
}

gcost_status gcost_onnx_keep_rows(gcost_node *node, unsigned axes, gcost_error *err)
{
    const gcost_rows rows = gcost_rows_along(node->in[0]->shape, axes);
    return gcost_keep_geometry(node, &rows, sizeof rows, err);
}

void gcost_onnx_count(gcost_work *work, gcost_dim elements, int64_t per_element)
{
    work->other_flops = gcost_add(work->other_flops, gcost_times(elements, per_element));
}
