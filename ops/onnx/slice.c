/* Copies that cut a tensor or pad it. */
#include "ops/onnx/families.h"

/* For ONNX Runtime the largest integer means "to the very end" going backwards too. */
static gcost_dim slice_end(gcost_dim end, gcost_dim step)
{
    const bool largest = gcost_dim_is(end, INT32_MAX) || gcost_dim_is(end, INT64_MAX);
    return largest && step.size < 0 ? gcost_exact(-INT64_MAX) : end;
}

typedef struct {
    gcost_dim first[GCOST_MAX_RANK], step[GCOST_MAX_RANK];
} slice_place;

static gcost_status cut_axes(gcost_node *node, const gcost_ints *starts, const gcost_ints *axes,
                             gcost_error *err)
{
    const gcost_ints ends = gcost_onnx_ints(node, "ends", 2);
    const gcost_ints steps = gcost_ints_of(gcost_input(node, 4));
    gcost_shape *out = gcost_edit_shape(node->out[0]);
    if (axes->count != starts->count || (ends.count >= 0 && ends.count != starts->count) ||
        (steps.count > 0 && steps.count != starts->count))
        return gcost_bad_model(err, "starts, ends, axes and steps differ in length");

    slice_place place = {0};
    for (int i = 0; i < out->rank; i++) {
        place.first[i] = gcost_exact(0);
        place.step[i] = gcost_exact(1);
    }
    for (int i = 0; i < starts->count; i++) {
        const int64_t axis = axes->at[i].size;
        const gcost_dim step = steps.count ? steps.at[i] : gcost_exact(1);
        if (gcost_dim_is(step, 0))
            return gcost_bad_model(err, "the step on axis %" PRId64 " is 0", axis);
        const gcost_span span =
            gcost_slice_axis(out->dim[axis], starts->at[i], slice_end(ends.at[i], step), step);
        out->dim[axis] = span.count;
        place.first[axis] = span.first;
        place.step[axis] = gcost_dim_is(span.count, 1) ? gcost_exact(0) : step;
    }
    return node->in[0]->values ? gcost_keep_geometry(node, &place, sizeof place, err) : GCOST_OK;
}

static gcost_status slice_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_same_shape(node, err));
    gcost_shape *out = gcost_edit_shape(node->out[0]);
    const gcost_ints starts = gcost_onnx_ints(node, "starts", 1);
    gcost_ints axes = gcost_onnx_ints(node, "axes", 3);
    if (starts.count > out->rank)
        return gcost_bad_model(err, "%d starts for %d axes", starts.count, out->rank);
    GCOST_TRY(gcost_onnx_listed_axes(&axes, axes.count ? out->rank : starts.count, err));
    if (starts.count >= 0 && gcost_ints_exact(&axes))
        return cut_axes(node, &starts, &axes, err);
    for (int i = 0; i < out->rank; i++)
        out->dim[i] = gcost_at_most(out->dim[i]);
    return GCOST_OK;
}

static void slice_values(gcost_node *node)
{
    const gcost_tensor *in = node->in[0];
    const slice_place *place = node->geometry;
    if (in->values && in->form == GCOST_FILL) {
        gcost_fill_values(node, node->out[0], in->values[0]);
        return;
    }
    if (!place || !gcost_onnx_has_values(in))
        return;
    int64_t steps[GCOST_MAX_RANK] = {0};
    gcost_contiguous_strides(in->shape, steps);
    gcost_dim offset = gcost_exact(0);
    for (int i = 0; i < in->shape->rank; i++) {
        const gcost_dim step = gcost_times(place->step[i], steps[i]);
        offset = gcost_add(offset, gcost_times(place->first[i], steps[i]));
        if (!gcost_is_exact(step) || !gcost_is_exact(offset))
            return;
        steps[i] = step.size;
    }
    gcost_strided_values(node, node->out[0], in, offset.size, steps);
}

/* Part i of `whole`. Without a list of sizes all are equal, but for a shorter last one. */
static gcost_dim split_size(const gcost_node *node, gcost_dim whole, size_t i)
{
    const gcost_attribute *listed = gcost_attr(node, "split");
    if (listed && listed->ints && listed->count)
        return gcost_exact(listed->ints[i]);
    if (!gcost_dim_is(gcost_list_length(gcost_input(node, 1)), 0)) {
        const gcost_dim size = gcost_as_dim(gcost_list_at(node->in[1], (int64_t)i));
        return gcost_is_known(size) ? size : gcost_at_most(whole);
    }
    const gcost_dim part = gcost_ceil_div(whole, gcost_exact((int64_t)node->out_count));
    if (i + 1 < node->out_count || !gcost_is_exact(whole))
        return part;
    return gcost_sub(whole, gcost_times(part, (int64_t)i));
}

static gcost_status split_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *in = node->in[0];
    int axis = 0;
    GCOST_TRY(gcost_onnx_axis(node, 0, in->shape->rank, &axis, err));
    const gcost_attribute *listed = gcost_attr(node, "split");
    const gcost_dim whole = in->shape->dim[axis];
    const gcost_dim parts = listed && listed->ints && listed->count
                                ? gcost_exact((int64_t)listed->count)
                                : gcost_list_length(gcost_input(node, 1));
    gcost_dim total = gcost_exact(0), even = {0};
    if (!gcost_dim_is(parts, 0))
        GCOST_TRY(gcost_need_equal(parts, gcost_exact((int64_t)node->out_count),
                                   "the numbers of sizes and of outputs", err));
    else if (gcost_opset(node) < 18)
        GCOST_TRY(gcost_onnx_divide(whole, (int64_t)node->out_count, "the axis", &even, err));
    for (size_t i = 0; i < node->out_count; i++) {
        gcost_set_type(node->out[i], in->dtype, in->shape);
        gcost_edit_shape(node->out[i])->dim[axis] = split_size(node, whole, i);
        total = gcost_add(total, node->out[i]->shape->dim[axis]);
    }
    return gcost_need_equal(total, whole, "the sizes of the parts and of the axis", err);
}

static void split_values(gcost_node *node)
{
    const gcost_tensor *in = node->in[0];
    int axis = 0;
    if (!gcost_onnx_has_values(in) ||
        gcost_onnx_axis(node, 0, in->shape->rank, &axis, NULL) != GCOST_OK)
        return;
    int64_t strides[GCOST_MAX_RANK] = {0};
    gcost_contiguous_strides(in->shape, strides);
    gcost_dim offset = gcost_exact(0);
    for (size_t i = 0; i < node->out_count && gcost_is_exact(offset); i++) {
        gcost_strided_values(node, node->out[i], in, offset.size, strides);
        offset = gcost_add(offset, gcost_times(node->out[i]->shape->dim[axis], strides[axis]));
    }
}

/* The pads are all the beginnings, then all the ends; a negative one crops. */
static gcost_status pad_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape;
    const gcost_ints pads = gcost_onnx_ints(node, "pads", 1);
    gcost_ints axes = gcost_ints_of(gcost_input(node, 3));
    gcost_tensor *out = node->out[0];
    out->dtype = node->in[0]->dtype;
    *gcost_edit_shape(out) = gcost_shape_of_rank(in->rank);
    GCOST_TRY(gcost_onnx_listed_axes(&axes, in->rank, err));
    if (pads.count < 0 || !gcost_ints_exact(&axes))
        return GCOST_OK;
    if (pads.count != 2 * axes.count)
        return gcost_bad_model(err, "%d pads for %d axes", pads.count, axes.count);
    *gcost_edit_shape(out) = *in;
    for (int i = 0; i < axes.count; i++) {
        gcost_dim *size = &gcost_edit_shape(out)->dim[axes.at[i].size];
        *size = gcost_add(*size, gcost_add(pads.at[i], pads.at[axes.count + i]));
    }
    return GCOST_OK;
}

/* Only padding of every axis with a constant is evaluated. */
static void pad_values(gcost_node *node)
{
    const gcost_tensor *in = node->in[0], *given = gcost_input(node, 2);
    if (!gcost_onnx_has_values(in) || gcost_input(node, 3) ||
        strcmp(gcost_attr_string(node, "mode", "constant"), "constant") != 0)
        return;
    const gcost_ints pads = gcost_onnx_ints(node, "pads", 1);
    const gcost_scalar fill =
        given ? gcost_value_at(given, 0)
              : gcost_scalar_cast(gcost_real(gcost_attr_float(node, "value", 0)), in->dtype);
    int64_t count = 0, at[GCOST_MAX_RANK] = {0};
    gcost_scalar *values = gcost_new_values(node, node->out[0], &count);
    for (int64_t i = 0; i < count; i++) {
        gcost_onnx_position(node->out[0]->shape, i, at);
        for (int axis = 0; axis < in->shape->rank; axis++)
            if (__builtin_sub_overflow(at[axis], pads.at[axis].size, &at[axis]))
                at[axis] = -1;
        const int64_t offset = gcost_onnx_offset(in->shape, at);
        values[i] = offset < 0 ? fill : gcost_value_at(in, offset);
    }
}

static gcost_status center_crop_pad_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_same_shape(node, err));
    gcost_shape *out = gcost_edit_shape(node->out[0]);
    gcost_ints axes = gcost_attr_ints(node, "axes");
    GCOST_TRY(gcost_onnx_listed_axes(&axes, out->rank, err));
    GCOST_TRY(gcost_need_equal(gcost_list_length(node->in[1]), gcost_exact(axes.count),
                               "the numbers of sizes and of axes", err));
    for (int i = 0; i < axes.count; i++)
        out->dim[axes.at[i].size] = gcost_as_dim(gcost_list_at(node->in[1], i));
    return GCOST_OK;
}

const gcost_op gcost_onnx_slice_ops[] = {
    {.name = "Slice",
     .inputs = {1, 5},
     .shape = slice_shape,
     .value = slice_values,
     .work = gcost_copy_work,
     .roles = "dc"},
    {.name = "Split",
     .inputs = {1, 2},
     .shape = split_shape,
     .value = split_values,
     .work = gcost_copy_work,
     .roles = "dc"},
    {.name = "Pad",
     .since = 2,
     .inputs = {1, 4},
     .shape = pad_shape,
     .value = pad_values,
     .work = gcost_copy_work,
     .roles = "dc"},
    {.name = "CenterCropPad",
     .inputs = {2, 2},
     .shape = center_crop_pad_shape,
     .work = gcost_copy_work,
     .roles = "dc"},
    {0},
};
