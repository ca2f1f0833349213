#include "ops/values.h"

#include "ops/geometry.h"
#include "ops/resolver/resolver.h"

#include <math.h>

enum {
    SHAPE_SIZED = 2 * GCOST_MAX_RANK,
    /* Past this many values in one graph, only shape-sized tensors are evaluated. */
    MAX_TRACKED_VALUES = 4 << 20
};

static bool is_fill(const gcost_tensor *tensor)
{
    return tensor && tensor->values &&
           (tensor->form == GCOST_FILL || gcost_dim_is(gcost_shape_elements(tensor->shape), 1));
}

static bool has_values(const gcost_tensor *tensor)
{
    return tensor && tensor->values && gcost_shape_certainty(tensor->shape) == GCOST_EXACT;
}

static bool is_shape_sized(const gcost_tensor *tensor)
{
    const gcost_dim count = gcost_shape_elements(tensor->shape);
    return gcost_is_exact(count) && count.size <= SHAPE_SIZED;
}

gcost_scalar *gcost_new_values(gcost_node *node, gcost_tensor *out, int64_t *count)
{
    gcost_resolver *resolver = node->resolver;
    const gcost_dim elements = gcost_shape_elements(out->shape);
    const int64_t most =
        resolver->tracked_values < MAX_TRACKED_VALUES ? GCOST_MAX_VALUES : SHAPE_SIZED;
    gcost_scalar *values = NULL;
    if (gcost_shape_certainty(out->shape) == GCOST_EXACT && gcost_is_exact(elements) &&
        elements.size >= 0 && elements.size <= most &&
        gcost_spend_on_values(resolver, out, NULL) == GCOST_OK) /* else the resolver reports it */
        values = gcost_new_array(resolver->arena, gcost_scalar, (size_t)elements.size);
    *count = values ? elements.size : 0;
    resolver->tracked_values += *count;
    out->values = values;
    out->form = GCOST_DENSE;
    return values;
}

void gcost_fill_values(gcost_node *node, gcost_tensor *out, gcost_scalar value)
{
    value = gcost_scalar_cast(value, out->dtype);
    out->values = gcost_arena_copy(node->resolver->arena, &value, 1, sizeof value);
    out->form = GCOST_FILL;
}

void gcost_ramp_values(gcost_node *node, gcost_tensor *out, gcost_scalar start, gcost_scalar step)
{
    const gcost_scalar terms[] = {gcost_scalar_cast(start, out->dtype),
                                  gcost_scalar_cast(step, out->dtype)};
    out->values = gcost_arena_copy(node->resolver->arena, terms, 2, sizeof *terms);
    out->form = GCOST_RAMP;
}

void gcost_same_values(gcost_node *node)
{
    const gcost_tensor *in = gcost_input(node, 0);
    gcost_tensor *out = node->out[0];
    if (!in)
        return;
    out->text = in->text;
    if (in->form != GCOST_DENSE ||
        gcost_dims_equal(gcost_shape_elements(in->shape), gcost_shape_elements(out->shape))) {
        out->values = in->values;
        out->form = in->form;
    }
}

void gcost_strided_values(gcost_node *node, gcost_tensor *out, const gcost_tensor *in,
                          int64_t offset, const int64_t *steps)
{
    if (is_fill(in)) {
        gcost_fill_values(node, out, in->values[0]);
        return;
    }
    int64_t count = 0;
    gcost_scalar *values = has_values(in) ? gcost_new_values(node, out, &count) : NULL;
    for (int64_t i = 0; i < count; i++) {
        /* Unsigned: a step past the end of its axis may wrap, but is then multiplied by 0. */
        uint64_t index = (uint64_t)offset;
        int64_t rest = i;
        for (int axis = out->shape->rank - 1; axis >= 0; axis--) {
            index += (uint64_t)(rest % out->shape->dim[axis].size) * (uint64_t)steps[axis];
            rest /= out->shape->dim[axis].size;
        }
        values[i] = gcost_value_at(in, (int64_t)index);
    }
}

/* The element of `in` that broadcasting or tiling puts at element `index` of `shape`. */
static gcost_scalar repeated_at(const gcost_tensor *in, const gcost_shape *shape, int64_t index)
{
    if (is_fill(in))
        return in->values[0];
    if (!has_values(in))
        return (gcost_scalar){0};
    int64_t from = 0, stride = 1;
    for (int back = 1; back <= in->shape->rank && back <= shape->rank; back++) {
        const int64_t size = shape->dim[shape->rank - back].size;
        const int64_t own = in->shape->dim[in->shape->rank - back].size;
        if (own <= 0)
            return (gcost_scalar){0};
        from += index % size % own * stride;
        index /= size;
        stride *= own;
    }
    return gcost_value_at(in, from);
}

void gcost_repeat_values(gcost_node *node, gcost_tensor *out, const gcost_tensor *in)
{
    if (is_fill(in)) {
        gcost_fill_values(node, out, in->values[0]);
    } else if (has_values(in) && gcost_dims_equal(gcost_shape_elements(in->shape),
                                                  gcost_shape_elements(out->shape))) {
        out->values = in->values;
        out->form = in->form;
    } else if (has_values(in)) {
        int64_t count = 0;
        gcost_scalar *values = gcost_new_values(node, out, &count);
        for (int64_t i = 0; i < count; i++)
            values[i] = repeated_at(in, out->shape, i);
    }
}

void gcost_concat_values(gcost_node *node, gcost_tensor *out, gcost_tensor *const *parts,
                         size_t count, int axis)
{
    size_t valued = 0;
    for (size_t i = 0; i < count; i++)
        valued += has_values(parts[i]);
    if (!valued || (valued < count && !is_shape_sized(out)))
        return;
    int64_t total = 0, column = 0;
    gcost_scalar *values = gcost_new_values(node, out, &total);
    const int64_t rows = total ? gcost_shape_product(out->shape, 0, axis).size : 0;
    for (size_t i = 0; rows && i < count; i++) {
        const int64_t width = total / rows;
        const int64_t run = parts[i] ? gcost_shape_elements(parts[i]->shape).size / rows : 0;
        for (int64_t j = 0; j < run && column < width; j++, column++)
            for (int64_t row = 0; row < rows; row++)
                values[row * width + column] =
                    gcost_scalar_cast(gcost_value_at(parts[i], row * run + j), out->dtype);
    }
}

void gcost_take_values(gcost_node *node, gcost_tensor *out, const gcost_tensor *data,
                       const gcost_tensor *indices, int axis)
{
    if (is_fill(data)) {
        gcost_fill_values(node, out, data->values[0]);
        return;
    }
    int64_t count = 0;
    gcost_scalar *values =
        has_values(data) && has_values(indices) ? gcost_new_values(node, out, &count) : NULL;
    if (!count)
        return;
    const int64_t size = gcost_dim_at(data->shape, axis).size;
    const int64_t inner = gcost_shape_product(data->shape, axis + 1, data->shape->rank).size;
    const int64_t picks = gcost_shape_elements(indices->shape).size;
    for (int64_t i = 0; i < count && inner > 0 && picks > 0; i++) {
        const gcost_dim pick = gcost_as_dim(gcost_value_at(indices, i / inner % picks));
        if (gcost_is_exact(pick) && pick.size >= -size && pick.size < size) {
            const int64_t place = pick.size < 0 ? pick.size + size : pick.size;
            values[i] =
                gcost_value_at(data, (i / inner / picks * size + place) * inner + i % inner);
        }
    }
}

/* Positions stay a ramp, however many they are, when they are shifted or widened. */
static bool map_ramp(gcost_node *node, gcost_tensor *out, gcost_function function,
                     const gcost_tensor *a, const gcost_tensor *b)
{
    const bool shifts = (function == GCOST_FN_ADD || function == GCOST_FN_SUB) && is_fill(b);
    if (!a->values || a->form != GCOST_RAMP || a->values[0].is_real || out->dtype != GCOST_INT64 ||
        !(shifts || function == GCOST_FN_CAST) ||
        !gcost_dims_equal(gcost_shape_elements(a->shape), gcost_shape_elements(out->shape)))
        return false;
    const gcost_scalar shift = shifts ? b->values[0] : (gcost_scalar){0};
    gcost_ramp_values(node, out, gcost_apply(function, a->values[0], shift, out->dtype),
                      a->values[1]);
    return true;
}

void gcost_map_values(gcost_node *node, gcost_tensor *out, gcost_function function,
                      const gcost_tensor *a, const gcost_tensor *b)
{
    if (function == GCOST_FN_NONE || !a)
        return;
    const gcost_tensor *second = b ? b : a;
    const gcost_tensor left = *a; /* `a` may be `out` */
    if (is_fill(a) && is_fill(second)) {
        gcost_fill_values(node, out,
                          gcost_apply(function, a->values[0], second->values[0], out->dtype));
        return;
    }
    if (map_ramp(node, out, function, a, b))
        return;
    out->values = NULL;
    /* One known operand can still bound the result, which matters only in arithmetic on shapes. */
    const int valued = (left.values != NULL) + ((b ? b : &left)->values != NULL);
    if (valued == 0 || (valued == 1 && !is_shape_sized(out)))
        return;
    int64_t count = 0;
    gcost_scalar *values = gcost_new_values(node, out, &count);
    for (int64_t i = 0; i < count; i++)
        values[i] = gcost_apply(function, repeated_at(&left, out->shape, i),
                                repeated_at(b, out->shape, i), out->dtype);
}

void gcost_where_values(gcost_node *node, gcost_tensor *out, const gcost_tensor *condition,
                        const gcost_tensor *a, const gcost_tensor *b)
{
    if (!condition || !a || !b)
        return;
    const int valued = (condition->values != NULL) + (a->values != NULL) + (b->values != NULL);
    if (valued < 2 || (valued == 2 && !is_shape_sized(out)))
        return;
    int64_t count = 0;
    gcost_scalar *values = gcost_new_values(node, out, &count);
    for (int64_t i = 0; i < count; i++)
        values[i] = gcost_scalar_cast(gcost_choose(repeated_at(condition, out->shape, i),
                                                   repeated_at(a, out->shape, i),
                                                   repeated_at(b, out->shape, i)),
                                      out->dtype);
}

/* A fill, or a whole ramp, of any size. */
static bool reduce_compact(gcost_node *node, gcost_tensor *out, gcost_function function,
                           const gcost_tensor *in, gcost_rows rows)
{
    const gcost_scalar first = gcost_value_at(in, 0);
    const bool picks = function == GCOST_FN_MIN || function == GCOST_FN_MAX;
    if (in->form == GCOST_FILL && function == GCOST_FN_ADD)
        gcost_fill_values(
            node, out,
            gcost_apply(GCOST_FN_MUL, first, gcost_integer(rows.length.size), out->dtype));
    else if (in->form == GCOST_FILL &&
             (picks || function == GCOST_FN_AND || function == GCOST_FN_OR))
        gcost_fill_values(node, out, first);
    else if (in->form == GCOST_RAMP && picks && gcost_dim_is(rows.count, 1))
        gcost_fill_values(
            node, out,
            gcost_apply(function, first, gcost_value_at(in, rows.length.size - 1), out->dtype));
    else
        return false;
    return true;
}

void gcost_reduce_values(gcost_node *node, gcost_tensor *out, gcost_function function,
                         const gcost_tensor *in, unsigned axes)
{
    if (function == GCOST_FN_NONE || !has_values(in))
        return;
    const int64_t elements = gcost_shape_elements(in->shape).size;
    if (elements == 0) {
        if (function == GCOST_FN_ADD || function == GCOST_FN_MUL)
            gcost_fill_values(node, out, gcost_integer(function == GCOST_FN_MUL));
        return;
    }
    if (reduce_compact(node, out, function, in, gcost_rows_along(in->shape, axes)) ||
        elements > GCOST_MAX_VALUES)
        return;
    int64_t count = 0;
    gcost_scalar *values = gcost_new_values(node, out, &count);
    for (int64_t i = 0; count && i < elements; i++) {
        int64_t row = 0, stride = 1, rest = i;
        bool first = true;
        for (int axis = in->shape->rank - 1; axis >= 0; axis--) {
            const int64_t size = in->shape->dim[axis].size, place = rest % size;
            rest /= size;
            if (axes >> axis & 1) {
                first = first && place == 0;
            } else {
                row += place * stride;
                stride *= size;
            }
        }
        const gcost_scalar value = gcost_scalar_cast(gcost_value_at(in, i), out->dtype);
        if (row < count)
            values[row] = first ? value : gcost_apply(function, values[row], value, out->dtype);
    }
}

void gcost_scan_values(gcost_node *node, gcost_tensor *out, gcost_function function,
                       const gcost_tensor *in, int axis)
{
    int64_t count = 0;
    gcost_scalar *values =
        function != GCOST_FN_NONE && has_values(in) ? gcost_new_values(node, out, &count) : NULL;
    const int64_t size = gcost_dim_at(out->shape, axis).size;
    const int64_t inner = gcost_shape_product(out->shape, axis + 1, out->shape->rank).size;
    for (int64_t i = 0; i < count; i++) {
        values[i] = gcost_scalar_cast(gcost_value_at(in, i), out->dtype);
        if (size > 0 && i / inner % size)
            values[i] = gcost_apply(function, values[i - inner], values[i], out->dtype);
    }
}

gcost_dim gcost_count_nonzero(const gcost_tensor *tensor)
{
    const gcost_dim elements = gcost_shape_elements(tensor->shape);
    if (is_fill(tensor) && gcost_scalar_is_exact(tensor->values[0]))
        return gcost_as_real(tensor->values[0]) != 0 ? elements : gcost_exact(0);
    if (!has_values(tensor) || elements.size > GCOST_MAX_VALUES)
        return gcost_at_most(elements);
    gcost_dim count = gcost_exact(0);
    for (int64_t i = 0; i < elements.size; i++) {
        const gcost_scalar value = gcost_value_at(tensor, i);
        count =
            gcost_add(count, gcost_scalar_is_exact(value) ? gcost_exact(gcost_as_real(value) != 0)
                                                          : gcost_at_most(gcost_exact(1)));
    }
    return count;
}

gcost_dim gcost_range_length(gcost_scalar start, gcost_scalar limit, gcost_scalar step)
{
    if (!gcost_scalar_is_exact(start) || !gcost_scalar_is_exact(step) || gcost_as_real(step) == 0 ||
        (gcost_as_real(step) < 0 && !gcost_scalar_is_exact(limit)))
        return gcost_unknown();
    gcost_dim length;
    if (start.is_real || limit.is_real || step.is_real) {
        gcost_scalar steps =
            gcost_real(ceil((gcost_as_real(limit) - gcost_as_real(start)) / gcost_as_real(step)));
        steps.certainty = limit.certainty;
        length = gcost_as_dim(steps);
    } else {
        const int sign = step.integer < 0 ? -1 : 1;
        length =
            gcost_ceil_div(gcost_times(gcost_sub(gcost_as_dim(limit), gcost_as_dim(start)), sign),
                           gcost_times(gcost_as_dim(step), sign));
    }
    return gcost_is_known(length) && length.size <= 0 ? gcost_exact(0) : length;
}
