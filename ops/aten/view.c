#include "ops/aten/view.h"

#include "ops/aten/arguments.h"
#include "ops/aten/layout.h"
#include "ops/aten/promotion.h"
#include "ops/aten/python.h"
#include "ops/values.h"

#include <inttypes.h>

/* A view is measured twice: in the input's storage, for its strides, and in the input's row-major
 * order, for its values. */
typedef struct {
    gcost_dim size;
    int64_t stride, step;
} view_axis;

typedef struct {
    int rank;
    view_axis axis[2 * GCOST_MAX_RANK];
    gcost_dim offset; /* in row-major order */
} view;

static view whole(const gcost_tensor *in)
{
    view v = {.rank = in->shape->rank, .offset = gcost_exact(0)};
    const gcost_strides strides = gcost_strides_of(in);
    int64_t steps[GCOST_MAX_RANK];
    gcost_contiguous_strides(in->shape, steps);
    for (int i = 0; i < v.rank; i++)
        v.axis[i] = (view_axis){in->shape->dim[i], strides.at[i], steps[i]};
    return v;
}

static void remove_axis(view *v, int axis)
{
    for (v->rank--; axis < v->rank; axis++)
        v->axis[axis] = v->axis[axis + 1];
}

static void insert_axis(view *v, int axis, view_axis added)
{
    for (int i = v->rank++; i > axis; i--)
        v->axis[i] = v->axis[i - 1];
    v->axis[axis] = added;
}

static void narrow(view *v, int axis, gcost_span span, int64_t step)
{
    view_axis *a = &v->axis[axis];
    v->offset = gcost_add(v->offset, gcost_times(span.first, a->step));
    if (gcost_is_known(span.count) && span.count.size <= 1)
        step = 1;
    *a = (view_axis){span.count, gcost_stride_times(a->stride, step),
                     gcost_stride_times(a->step, step)};
}

static void finish(gcost_node *node, gcost_tensor *out, gcost_tensor *in, const view *v)
{
    gcost_shape shape = gcost_shape_of_rank(v->rank);
    gcost_strides strides = {{0}};
    int64_t steps[GCOST_MAX_RANK] = {0};
    for (int i = 0; i < shape.rank; i++) {
        shape.dim[i] = v->axis[i].size;
        strides.at[i] = v->axis[i].stride;
        steps[i] = v->axis[i].step;
    }
    gcost_set_type(out, in->dtype, &shape);
    gcost_share(out, in);
    const bool measured = gcost_shape_certainty(in->shape) == GCOST_EXACT;
    if (measured)
        gcost_set_strides(node, out, &strides);
    if (in->values && in->form == GCOST_FILL)
        gcost_fill_values(node, out, in->values[0]);
    else if (measured && gcost_is_exact(v->offset))
        gcost_strided_values(node, out, in, v->offset.size, steps);
}

static gcost_status finish_node(gcost_node *node, const view *v)
{
    finish(node, node->out[0], node->in[0], v);
    return GCOST_OK;
}

/* An axis of input 0, which must have one. */
static gcost_status input_axis(const gcost_node *node, int position, const char *keyword,
                               int64_t fallback, int *axis, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 1, GCOST_MAX_RANK, "the input", err));
    return gcost_axis_argument(node, position, keyword, fallback, node->in[0]->shape->rank, axis,
                               err);
}

void gcost_narrow_view(gcost_node *node, gcost_tensor *out, gcost_tensor *in, int axis,
                       gcost_span span)
{
    view v = whole(in);
    narrow(&v, axis, span, 1);
    finish(node, out, in, &v);
}

void gcost_select_view(gcost_node *node, gcost_tensor *out, gcost_tensor *in, int axis,
                       gcost_dim index)
{
    view v = whole(in);
    narrow(&v, axis, (gcost_span){index, gcost_exact(1)}, 1);
    remove_axis(&v, axis);
    finish(node, out, in, &v);
}

gcost_status gcost_expand_view(gcost_node *node, gcost_tensor *out, gcost_tensor *in,
                               const gcost_shape *shape, gcost_error *err)
{
    view v = whole(in);
    if (shape->rank < v.rank)
        return gcost_bad_model(err, "cannot expand %s to rank %d", gcost_shape_text(in->shape).text,
                               shape->rank);
    while (v.rank < shape->rank)
        insert_axis(&v, 0, (view_axis){gcost_exact(1)});
    for (int i = 0; i < v.rank; i++) {
        const gcost_dim have = v.axis[i].size, want = shape->dim[i];
        if (gcost_dim_is(want, -1) || gcost_dims_equal(have, want))
            continue;
        if (!gcost_dim_is(have, 1) && gcost_dims_conflict(have, want))
            return gcost_bad_model(err, "cannot expand %s to %s", gcost_shape_text(in->shape).text,
                                   gcost_shape_text(shape).text);
        if (gcost_dim_is(have, 1) || !gcost_is_exact(have))
            v.axis[i] = (view_axis){want};
    }
    finish(node, out, in, &v);
    gcost_edit_shape(out)->too_deep |= shape->too_deep;
    return GCOST_OK;
}

void gcost_spread_view(gcost_node *node, gcost_tensor *out, gcost_tensor *in,
                       const gcost_shape *shape, int axis)
{
    const view_axis along = whole(in).axis[0];
    view v = {.rank = shape->rank, .offset = gcost_exact(0)};
    for (int i = 0; i < v.rank; i++)
        v.axis[i] = i == axis && in->shape->rank ? along : (view_axis){shape->dim[i]};
    finish(node, out, in, &v);
}

static gcost_status expand_shape(gcost_node *node, gcost_error *err)
{
    const gcost_ints sizes = gcost_ints_of(node->in[1]);
    if (sizes.count < 0)
        return GCOST_OK;
    gcost_shape shape = {0};
    for (int i = 0; i < sizes.count; i++)
        gcost_shape_append(&shape, sizes.at[i]);
    return gcost_expand_view(node, node->out[0], node->in[0], &shape, err);
}

static gcost_status expand_as_shape(gcost_node *node, gcost_error *err)
{
    return gcost_expand_view(node, node->out[0], node->in[0], node->in[1]->shape, err);
}

static gcost_status slice_shape(gcost_node *node, gcost_error *err)
{
    if (node->in[0]->kind != GCOST_TENSOR)
        return gcost_slice_list(node, err);
    int axis = 0;
    GCOST_TRY(input_axis(node, 1, "dim", 0, &axis, err));
    const gcost_dim step = gcost_size_argument(node, 4, "step", 1);
    if (gcost_is_exact(step) && step.size < 1)
        return gcost_bad_model(err, "the step must be positive, got %" PRId64, step.size);
    view v = whole(node->in[0]);
    gcost_span span = gcost_slice_axis(v.axis[axis].size, gcost_size_argument(node, 2, "start", 0),
                                       gcost_size_argument(node, 3, "end", INT64_MAX), step);
    if (!gcost_is_exact(step))
        span.first = gcost_unknown();
    narrow(&v, axis, span, step.size);
    return finish_node(node, &v);
}

/* Turns a position that counts from the end into one from the start, and checks that `count`
 * elements lie there. */
static gcost_status place(gcost_dim size, gcost_dim count, gcost_dim *first, gcost_error *err)
{
    const int64_t given = first->size;
    if (gcost_is_exact(*first) && given < 0)
        *first = gcost_add(size, *first);
    if (gcost_is_exact(*first) && gcost_is_exact(size) && gcost_is_exact(count) &&
        (first->size < 0 || count.size > size.size - first->size))
        return gcost_bad_model(err, "position %" PRId64 " is out of range for a size of %" PRId64,
                               given, size.size);
    return GCOST_OK;
}

static gcost_status select_shape(gcost_node *node, gcost_error *err)
{
    if (node->in[0]->kind != GCOST_TENSOR)
        return gcost_list_item(node, err);
    int axis = 0;
    GCOST_TRY(input_axis(node, 1, "dim", 0, &axis, err));
    gcost_dim index = gcost_size_argument(node, 2, "index", 0);
    GCOST_TRY(place(node->in[0]->shape->dim[axis], gcost_exact(1), &index, err));
    gcost_select_view(node, node->out[0], node->in[0], axis, index);
    return GCOST_OK;
}

static gcost_status narrow_shape(gcost_node *node, gcost_error *err)
{
    int axis = 0;
    GCOST_TRY(input_axis(node, 1, "dim", 0, &axis, err));
    const gcost_dim size = node->in[0]->shape->dim[axis];
    gcost_span span = {gcost_size_argument(node, 2, "start", 0),
                       gcost_size_argument(node, 3, "length", 0)};
    GCOST_TRY(place(size, span.count, &span.first, err));
    span.count = gcost_surer(span.count, gcost_at_most(size));
    gcost_narrow_view(node, node->out[0], node->in[0], axis, span);
    return GCOST_OK;
}

static gcost_status permuted(gcost_node *node, const gcost_ints *order, gcost_error *err)
{
    const view before = whole(node->in[0]);
    if (!gcost_ints_exact(order))
        return GCOST_NO_VALUE;
    if (order->count != before.rank)
        return gcost_bad_model(err, "needs an order for all %d axes", before.rank);
    view after = before;
    unsigned seen = 0;
    for (int i = 0; i < before.rank; i++) {
        int axis = 0;
        GCOST_TRY(gcost_axis(order->at[i].size, before.rank, &axis, err));
        if (seen >> axis & 1)
            return gcost_bad_model(err, "axis %d is named twice", axis);
        seen |= 1U << axis;
        after.axis[i] = before.axis[axis];
    }
    return finish_node(node, &after);
}

static gcost_status permute_shape(gcost_node *node, gcost_error *err)
{
    const gcost_ints order = gcost_ints_of(node->in[1]);
    return permuted(node, &order, err);
}

static gcost_status reverse_shape(gcost_node *node, gcost_error *err)
{
    gcost_ints order = {.count = node->in[0]->shape->rank};
    for (int i = 0; i < order.count; i++)
        order.at[i] = gcost_exact(-1 - i);
    return permuted(node, &order, err);
}

/* With no axes given, as for mT, the last two. */
static gcost_status transpose_shape(gcost_node *node, gcost_error *err)
{
    view v = whole(node->in[0]);
    int first = 0, second = 0;
    GCOST_TRY(gcost_axis_argument(node, 1, "dim0", v.rank > 1 ? -2 : 0, v.rank, &first, err));
    GCOST_TRY(gcost_axis_argument(node, 2, "dim1", -1, v.rank, &second, err));
    const view_axis moved = v.axis[first];
    v.axis[first] = v.axis[second];
    v.axis[second] = moved;
    return finish_node(node, &v);
}

/* The axes that are not moved fill the remaining places in order. */
static gcost_status movedim_shape(gcost_node *node, gcost_error *err)
{
    const gcost_ints from = gcost_ints_of(node->in[1]), to = gcost_ints_of(node->in[2]);
    gcost_ints order = {.count = node->in[0]->shape->rank};
    if (!gcost_ints_exact(&from) || !gcost_ints_exact(&to))
        return GCOST_NO_VALUE;
    if (from.count != to.count)
        return gcost_bad_model(err, "needs one destination for each source axis");
    unsigned moved = 0;
    for (int i = 0; order.count && i < from.count; i++) {
        int source = 0, destination = 0;
        GCOST_TRY(gcost_axis(from.at[i].size, order.count, &source, err));
        GCOST_TRY(gcost_axis(to.at[i].size, order.count, &destination, err));
        order.at[destination] = gcost_exact(source);
        moved |= 1U << source;
    }
    for (int i = 0, next = 0; i < order.count; i++) {
        if (gcost_is_exact(order.at[i]))
            continue;
        while (moved >> next & 1)
            next++;
        order.at[i] = gcost_exact(next++);
    }
    return permuted(node, &order, err);
}

/* An axis of inexact size is taken not to be 1: that is the case that its bound describes. */
static gcost_status squeeze_shape(gcost_node *node, gcost_error *err)
{
    view v = whole(node->in[0]);
    const gcost_tensor *given = gcost_argument(node, 1, "dim");
    unsigned axes = 0;
    if (!given || !gcost_dim_is(gcost_list_length(given), 0))
        GCOST_TRY(gcost_axes_argument(node, 1, "dim", v.rank, &axes, err));
    for (int i = v.rank - 1; i >= 0; i--)
        if (axes >> i & 1 && gcost_dim_is(v.axis[i].size, 1))
            remove_axis(&v, i);
    finish_node(node, &v);
    gcost_same_values(node);
    return GCOST_OK;
}

static gcost_status unsqueeze_shape(gcost_node *node, gcost_error *err)
{
    view v = whole(node->in[0]);
    int axis = 0;
    GCOST_TRY(gcost_axis_argument(node, 1, "dim", 0, v.rank + 1, &axis, err));
    view_axis added = {gcost_exact(1), 1, 0};
    if (axis < v.rank)
        added.stride = gcost_stride_times(v.axis[axis].stride, v.axis[axis].size.size);
    insert_axis(&v, axis, added);
    finish_node(node, &v);
    gcost_same_values(node);
    return GCOST_OK;
}

/* Windows along an axis; their elements make a new last axis. */
static gcost_status unfold_shape(gcost_node *node, gcost_error *err)
{
    int axis = 0;
    int64_t step = 0;
    GCOST_TRY(input_axis(node, 1, "dimension", 0, &axis, err));
    GCOST_TRY(gcost_setting(node, 3, "step", 1, &step, err));
    view v = whole(node->in[0]);
    view_axis window = v.axis[axis];
    window.size = gcost_size_argument(node, 2, "size", 1);
    const gcost_dim spare = gcost_sub(v.axis[axis].size, window.size);
    if (step < 1 || (gcost_is_exact(spare) && spare.size < 0))
        return gcost_bad_model(err, "the window does not fit in %s, or its step is not positive",
                               gcost_shape_text(node->in[0]->shape).text);
    narrow(&v, axis, (gcost_span){gcost_exact(0), gcost_plus(gcost_over(spare, step), 1)}, step);
    insert_axis(&v, v.rank, window);
    return finish_node(node, &v);
}

static gcost_status diagonal_shape(gcost_node *node, gcost_error *err)
{
    int rows = 0, columns = 0;
    int64_t offset = 0;
    GCOST_TRY(gcost_setting(node, 1, "offset", 0, &offset, err));
    GCOST_TRY(input_axis(node, 2, "dim1", node->rules->variant, &rows, err));
    GCOST_TRY(input_axis(node, 3, "dim2", node->rules->variant + 1, &columns, err));
    if (rows == columns)
        return gcost_bad_model(err, "axis %d is named twice", rows);
    view v = whole(node->in[0]);
    const int shifted = offset < 0 ? rows : columns;
    const gcost_dim skipped = gcost_times(gcost_exact(offset), offset < 0 ? -1 : 1);
    const gcost_dim left = gcost_max(gcost_sub(v.axis[shifted].size, skipped), gcost_exact(0));
    narrow(&v, shifted, (gcost_span){skipped, left}, 1);
    const view_axis a = v.axis[rows], b = v.axis[columns];
    remove_axis(&v, rows > columns ? rows : columns);
    remove_axis(&v, rows > columns ? columns : rows);
    insert_axis(&v, v.rank,
                (view_axis){gcost_min(a.size, b.size),
                            (int64_t)((uint64_t)a.stride + (uint64_t)b.stride),
                            (int64_t)((uint64_t)a.step + (uint64_t)b.step)});
    return finish_node(node, &v);
}

static gcost_status as_strided_shape(gcost_node *node, gcost_error *err)
{
    const gcost_ints sizes = gcost_ints_of(node->in[1]), given = gcost_ints_of(node->in[2]);
    const gcost_shape shape = gcost_ints_shape(&sizes);
    if (sizes.count >= 0 && given.count >= 0 && sizes.count != given.count)
        return gcost_bad_model(err, "has %d sizes but %d strides", sizes.count, given.count);
    gcost_set_type(node->out[0], node->in[0]->dtype, &shape);
    gcost_strides strides = {{0}};
    for (int i = 0; i < shape.rank; i++)
        strides.at[i] = given.at[i].size;
    if (gcost_ints_exact(&given))
        gcost_set_strides(node, node->out[0], &strides);
    return GCOST_OK;
}

enum { PAIRS, ONE_PART };

/* view_as_real(), or with ONE_PART, real() and imag(). */
static gcost_status parts_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    view v = whole(node->in[0]);
    for (int i = 0; gcost_dtype_is_complex(node->in[0]->dtype) && i < v.rank; i++)
        v.axis[i].stride = gcost_stride_times(v.axis[i].stride, 2);
    if (node->rules->variant == PAIRS)
        insert_axis(&v, v.rank, (view_axis){gcost_exact(2), 1, 0});
    finish_node(node, &v);
    node->out[0]->dtype = gcost_real_type(node->in[0]->dtype);
    return GCOST_OK;
}

static gcost_status as_complex_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 1, GCOST_MAX_RANK, "the input", err));
    view v = whole(node->in[0]);
    GCOST_TRY(gcost_need_equal(v.axis[--v.rank].size, gcost_exact(2), "the last size and 2", err));
    for (int i = 0; i < v.rank; i++)
        v.axis[i].stride /= 2;
    finish_node(node, &v);
    node->out[0]->dtype = gcost_complex_type(node->in[0]->dtype);
    node->out[0]->values = NULL;
    return GCOST_OK;
}

#define VIEW(op, arity, rule)                                                                      \
    {                                                                                              \
        op, .inputs = {arity}, .shape = (rule), .roles = "dc"                                      \
    }

/* An operator that changes only its input's description in place, such as t_, is a view too. */
const gcost_op gcost_aten_view_ops[] = {
    VIEW("slice", 1, slice_shape),
    VIEW("select", 2, select_shape),
    VIEW("narrow", 4, narrow_shape),
    VIEW("expand", 2, expand_shape),
    VIEW("broadcast_to", 2, expand_shape),
    {"expand_as", .inputs = {2}, .shape = expand_as_shape, .roles = "ds"},
    VIEW("permute", 2, permute_shape),
    VIEW("transpose", 3, transpose_shape),
    VIEW("transpose_", 3, transpose_shape),
    VIEW("swapaxes", 3, transpose_shape),
    VIEW("swapdims", 3, transpose_shape),
    VIEW("mT", 1, transpose_shape),
    VIEW("mH", 1, transpose_shape),
    VIEW("adjoint", 1, transpose_shape),
    VIEW("t", 1, reverse_shape),
    VIEW("t_", 1, reverse_shape),
    VIEW("numpy_T", 1, reverse_shape),
    VIEW("matrix_H", 1, reverse_shape),
    VIEW("movedim", 3, movedim_shape),
    VIEW("moveaxis", 3, movedim_shape),
    VIEW("squeeze", 1, squeeze_shape),
    VIEW("squeeze_", 1, squeeze_shape),
    VIEW("unsqueeze", 2, unsqueeze_shape),
    VIEW("unsqueeze_", 2, unsqueeze_shape),
    VIEW("unfold", 4, unfold_shape),
    VIEW("diagonal", 1, diagonal_shape),
    {"linalg_diagonal", .inputs = {1}, .shape = diagonal_shape, .roles = "dc", .variant = -2},
    {"as_strided", .inputs = {3}, .shape = as_strided_shape, .roles = "dc", .flags = GCOST_VIEW},
    {"as_strided_", .inputs = {3}, .shape = as_strided_shape, .roles = "dc", .flags = GCOST_VIEW},
    {"view_as_real", .inputs = {1}, .shape = parts_shape, .variant = PAIRS},
    {"real", .inputs = {1}, .shape = parts_shape, .variant = ONE_PART},
    {"imag", .inputs = {1}, .shape = parts_shape, .variant = ONE_PART},
    VIEW("view_as_complex", 1, as_complex_shape),
    {0},
};
