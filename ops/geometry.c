#include "ops/geometry.h"

#include "ops/resolver/resolver.h"

#include <inttypes.h>

static gcost_dim broadcast_dims(gcost_dim a, gcost_dim b)
{
    if (gcost_dim_is(a, 1) || gcost_dim_is(b, 1))
        return gcost_dim_is(a, 1) ? b : a;
    if (gcost_is_exact(a) || gcost_is_exact(b))
        return gcost_is_exact(a) ? a : b; /* the other is the same, or 1 */
    return gcost_either(a, b);
}

gcost_status gcost_broadcast(gcost_shape *shape, const gcost_shape *other, gcost_error *err)
{
    if (shape->rank == GCOST_NO_RANK || other->rank == GCOST_NO_RANK) {
        *shape = gcost_shape_of_rank(GCOST_NO_RANK);
        return GCOST_OK;
    }
    gcost_shape result = shape->rank >= other->rank ? *shape : *other;
    for (int back = 1; back <= shape->rank && back <= other->rank; back++) {
        const gcost_dim a = shape->dim[shape->rank - back], b = other->dim[other->rank - back];
        if (gcost_dims_conflict(a, b) && a.size != 1 && b.size != 1)
            return gcost_bad_model(err, "shapes %s and %s do not broadcast",
                                   gcost_shape_text(shape).text, gcost_shape_text(other).text);
        result.dim[result.rank - back] = broadcast_dims(a, b);
    }
    *shape = result;
    return GCOST_OK;
}

gcost_status gcost_matmul_shape(const gcost_shape *a, const gcost_shape *b, gcost_shape *out,
                                gcost_error *err)
{
    if (a->rank < 1 || b->rank < 1)
        return gcost_bad_model(err, "cannot multiply a scalar as a matrix");
    GCOST_TRY(gcost_need_equal(gcost_dim_at(a, -1), gcost_dim_at(b, b->rank > 1 ? -2 : -1),
                               "inner sizes", err));
    gcost_shape result = {0}, others = {0};
    gcost_shape_append_axes(&result, a, 0, a->rank - 2);
    gcost_shape_append_axes(&others, b, 0, b->rank - 2);
    GCOST_TRY(gcost_broadcast(&result, &others, err));
    if (a->rank > 1)
        gcost_shape_append(&result, gcost_dim_at(a, -2));
    if (b->rank > 1)
        gcost_shape_append(&result, gcost_dim_at(b, -1));
    *out = result;
    return GCOST_OK;
}

/* The size of axis `open` of `out`. Inexact sizes that both shapes have cancel. */
static gcost_dim infer_axis(gcost_shape in, const gcost_shape *out, int open)
{
    gcost_dim divisor = gcost_exact(1);
    bool loose = false;
    for (int i = 0; i < out->rank; i++) {
        if (i == open)
            continue;
        int twin = 0;
        while (twin < in.rank && !gcost_dims_equal(in.dim[twin], out->dim[i]))
            twin++;
        if (twin < in.rank)
            gcost_shape_remove(&in, twin);
        else if (gcost_is_exact(out->dim[i]))
            divisor = gcost_mul(divisor, out->dim[i]);
        else
            loose = true; /* it is at least 1, or there is nothing to count */
    }
    /* Dividing the exact axes first keeps the symbol of an inexact one that is left alone. */
    gcost_dim exact = gcost_exact(1),
              rest = in.rank == GCOST_NO_RANK ? gcost_unknown() : gcost_exact(1);
    for (int i = 0; i < in.rank; i++) {
        gcost_dim *product = gcost_is_exact(in.dim[i]) ? &exact : &rest;
        *product = gcost_mul(*product, in.dim[i]);
    }
    const bool divides = divisor.size > 0 && exact.size % divisor.size == 0;
    const gcost_dim size = divides ? gcost_mul(gcost_div(exact, divisor), rest)
                                   : gcost_div(gcost_mul(exact, rest), divisor);
    return loose ? gcost_at_most(size) : size;
}

/* A constant target that starts with the file's own batch would pour a new batch into another axis.
 */
static bool fixes_batch(const gcost_node *node, const gcost_tensor *in, const gcost_shape *out)
{
    const gcost_resolver *resolver = node->resolver;
    const gcost_tensor *target = gcost_input(node, 1);
    return resolver->stated_batch && (in->origin & GCOST_FROM_DATA) && target &&
           gcost_is_constant(target) &&
           gcost_dim_is(gcost_dim_at(in->shape, 0), resolver->graph->batch) &&
           gcost_dim_is(gcost_dim_at(out, 0), resolver->stated_batch);
}

gcost_status gcost_reshape(const gcost_node *node, const gcost_tensor *in, const gcost_ints *target,
                           bool zero_copies, gcost_shape *out, gcost_error *err)
{
    gcost_shape shape = gcost_ints_shape(target);
    const gcost_shape written = shape;
    int open = -1, inexact = 0, last_inexact = -1;
    for (int i = 0; i < shape.rank; i++) {
        if (zero_copies && gcost_dim_is(shape.dim[i], 0)) {
            if (in->shape->rank != GCOST_NO_RANK && i >= in->shape->rank)
                return gcost_bad_model(err, "the target copies axis %d, which %s lacks", i,
                                       gcost_shape_text(in->shape).text);
            shape.dim[i] = gcost_dim_at(in->shape, i);
        } else if (gcost_dim_is(shape.dim[i], -1) && open < 0) {
            open = i;
        } else if (gcost_is_exact(shape.dim[i]) && shape.dim[i].size < 0) {
            return gcost_bad_model(err, "%s is no shape to reshape to",
                                   gcost_shape_text(&written).text);
        }
        if (!gcost_is_exact(shape.dim[i])) {
            inexact++;
            last_inexact = i;
        }
    }
    if (open >= 0)
        shape.dim[open] = infer_axis(*in->shape, &shape, open);
    else if (inexact == 1)
        shape.dim[last_inexact] =
            gcost_surer(shape.dim[last_inexact], infer_axis(*in->shape, &shape, last_inexact));

    const bool fixed = fixes_batch(node, in, &shape);
    if (!shape.too_deep && (fixed || gcost_dims_conflict(gcost_shape_elements(in->shape),
                                                         gcost_shape_elements(&shape))))
        return gcost_bad_model(err, "cannot reshape %s to %s%s", gcost_shape_text(in->shape).text,
                               gcost_shape_text(&written).text,
                               fixed ? ", a constant that fixes the batch" : "");
    *out = shape;
    return GCOST_OK;
}

static int64_t clamp_index(int64_t index, int64_t size, int64_t least, int64_t most)
{
    if (index < 0)
        index += size;
    if (index < least)
        return least;
    return index > most ? most : index;
}

static gcost_span slice_exactly(int64_t size, int64_t start, int64_t end, int64_t step)
{
    const bool forward = step > 0;
    const int64_t least = forward ? 0 : -1, most = forward ? size : size - 1;
    start = clamp_index(start, size, 0, most);
    end = clamp_index(end, size, least, most);
    const int64_t distance = forward ? end - start : start - end;
    int64_t count = 0;
    if (size > 0 && distance > 0)
        count = 1 + (forward ? (distance - 1) / step : -((distance - 1) / step));
    return (gcost_span){gcost_exact(start), gcost_exact(count)};
}

gcost_span gcost_slice_axis(gcost_dim size, gcost_dim start, gcost_dim end, gcost_dim step)
{
    if (!gcost_is_exact(step) || step.size == 0)
        return (gcost_span){.count = gcost_at_most(size)};
    const bool placed = gcost_is_exact(start) && gcost_is_exact(end);
    if (placed && gcost_is_exact(size))
        return slice_exactly(size.size, start.size, end.size, step.size);

    /* Exporters write "to the end" as the largest integer, of 32 or of 64 bits. */
    const bool to_end =
        (gcost_is_exact(end) && end.size >= INT32_MAX) || gcost_dims_equal(end, size);
    if (gcost_dim_is(start, 0) && to_end && step.size == 1)
        return (gcost_span){start, size};
    if (step.size < 0)
        return (gcost_span){.count = gcost_at_most(size)};

    /* Going forward, only an end counted from the front and a start counted from either are limits.
     */
    gcost_dim length = size;
    if (!to_end && gcost_is_known(end) && end.size >= 0)
        length = gcost_min(length, end);
    else if (gcost_is_exact(end) && end.size < 0)
        length = gcost_add(length, end);
    if (gcost_is_exact(start))
        length =
            start.size >= 0 ? gcost_sub(length, start) : gcost_min(length, gcost_times(start, -1));
    if (gcost_is_known(length) && length.size <= 0)
        return (gcost_span){.count = gcost_exact(0)};
    return (gcost_span){.count = gcost_at_most(gcost_ceil_div(length, step))};
}

gcost_status gcost_concat_shape(gcost_tensor *const *parts, size_t count, int64_t axis,
                                gcost_shape *out, gcost_error *err)
{
    for (size_t i = 0; i < count; i++)
        if (!parts[i])
            return gcost_bad_model(err, "input %zu is missing", i);
    gcost_shape shape = *parts[0]->shape;
    int along = 0;
    GCOST_TRY(gcost_axis(axis, shape.rank, &along, err));
    for (size_t i = 1; i < count; i++) {
        const gcost_shape *part = parts[i]->shape;
        bool fits = part->rank == shape.rank;
        for (int d = 0; fits && d < shape.rank; d++) {
            fits = d == along || !gcost_dims_conflict(shape.dim[d], part->dim[d]);
            shape.dim[d] = (d == along ? gcost_add : gcost_surer)(shape.dim[d], part->dim[d]);
        }
        if (!fits)
            return gcost_bad_model(err, "cannot join %s and %s along axis %d",
                                   gcost_shape_text(parts[0]->shape).text,
                                   gcost_shape_text(part).text, along);
    }
    *out = shape;
    return GCOST_OK;
}

gcost_status gcost_permute_shape(const gcost_shape *in, const gcost_ints *order, gcost_shape *out,
                                 gcost_error *err)
{
    unsigned seen = 0;
    if (gcost_ints_exact(order))
        GCOST_TRY(gcost_axis_set(order, in->rank, &seen, err));
    if (order->count != in->rank || seen != gcost_axis_range(0, in->rank))
        return gcost_bad_model(err, "the order of axes is no permutation of those of %s",
                               gcost_shape_text(in).text);
    gcost_shape shape = *in;
    for (int i = 0; i < in->rank; i++)
        shape.dim[i] = gcost_dim_at(in, order->at[i].size);
    *out = shape;
    return GCOST_OK;
}

gcost_shape gcost_reduced_shape(const gcost_shape *in, unsigned axes, bool keep)
{
    gcost_shape shape = gcost_shape_of_rank(in->rank == GCOST_NO_RANK ? GCOST_NO_RANK : 0);
    for (int i = 0; i < in->rank; i++)
        if (keep || !(axes >> i & 1))
            gcost_shape_append(&shape, axes >> i & 1 ? gcost_exact(1) : in->dim[i]);
    return shape;
}

gcost_rows gcost_rows_along(const gcost_shape *shape, unsigned axes)
{
    if (shape->rank == GCOST_NO_RANK)
        return (gcost_rows){0};
    gcost_rows rows = {gcost_exact(1), gcost_exact(1), gcost_exact(1)};
    for (int i = 0; i < shape->rank; i++) {
        if (axes >> i & 1) {
            rows.length = gcost_mul(rows.length, shape->dim[i]);
            rows.inner = gcost_exact(1);
        } else {
            rows.count = gcost_mul(rows.count, shape->dim[i]);
            rows.inner = gcost_mul(rows.inner, shape->dim[i]);
        }
    }
    return rows;
}
