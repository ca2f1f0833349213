/* Operators that run no kernel: new descriptions of a tensor's storage, and questions about it. */
#include "ops/onnx/families.h"

static gcost_status identity_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_forward(node->out[0], node->in[0]);
    return GCOST_OK;
}

/* Dropout passes its input on, unless `training_mode` may be true. */
static gcost_status dropout_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_tensor *in = node->in[0];
    if (gcost_dim_is(gcost_onnx_int(node, 2, gcost_exact(0)), 0))
        gcost_forward(node->out[0], in);
    else
        gcost_set_type(node->out[0], in->dtype, in->shape);
    gcost_set_type(gcost_output(node, 1), gcost_opset(node) < 10 ? in->dtype : GCOST_BOOL,
                   in->shape);
    return GCOST_OK;
}

static void dropout_work(gcost_node *node)
{
    if (!node->out[0]->base)
        gcost_elementwise_work(node);
}

static gcost_status reshape_shape(gcost_node *node, gcost_error *err)
{
    if (!gcost_attr(node, "shape") && !gcost_input(node, 1))
        return gcost_bad_model(err, "needs a target shape");
    const gcost_ints target = gcost_onnx_ints(node, "shape", 1);
    node->out[0]->dtype = node->in[0]->dtype;
    if (target.count < 0)
        return GCOST_OK;
    return gcost_reshape(node, node->in[0], &target, !gcost_attr_int(node, "allowzero", 0),
                         gcost_edit_shape(node->out[0]), err);
}

/* The axis may equal the rank: every axis then goes to the rows. */
static gcost_status flatten_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape;
    int axis = in->rank;
    if (in->rank != GCOST_NO_RANK && gcost_attr_int(node, "axis", 1) != in->rank)
        GCOST_TRY(gcost_onnx_axis(node, 1, in->rank, &axis, err));
    gcost_set_type(
        node->out[0], node->in[0]->dtype,
        &GCOST_SHAPE(gcost_shape_product(in, 0, axis), gcost_shape_product(in, axis, in->rank)));
    return GCOST_OK;
}

/* Without axes every axis of size 1 goes, so the rank is known only if each size is. */
static gcost_shape without_unit_axes(const gcost_shape *in)
{
    if (gcost_shape_certainty(in) != GCOST_EXACT)
        return gcost_shape_of_rank(GCOST_NO_RANK);
    gcost_shape out = {0};
    for (int i = 0; i < in->rank; i++)
        if (in->dim[i].size != 1)
            gcost_shape_append(&out, in->dim[i]);
    return out;
}

static gcost_status squeeze_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape;
    const gcost_ints axes = gcost_onnx_ints(node, "axes", 1);
    gcost_tensor *out = node->out[0];
    out->dtype = node->in[0]->dtype;
    if (in->rank == GCOST_NO_RANK || axes.count < 0)
        return GCOST_OK;
    if (axes.count == 0 || !gcost_ints_exact(&axes)) {
        *gcost_edit_shape(out) =
            axes.count ? gcost_shape_of_rank(in->rank - axes.count) : without_unit_axes(in);
        return GCOST_OK;
    }
    unsigned set = 0;
    GCOST_TRY(gcost_axis_set(&axes, in->rank, &set, err));
    for (int i = 0; i < in->rank; i++)
        if (set >> i & 1 && gcost_dims_conflict(in->dim[i], gcost_exact(1)))
            return gcost_bad_model(err, "cannot squeeze axis %d of %s", i,
                                   gcost_shape_text(in).text);
    *gcost_edit_shape(out) = gcost_reduced_shape(in, set, false);
    return GCOST_OK;
}

/* The axes are those of the output. */
static gcost_status unsqueeze_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape;
    const gcost_ints axes = gcost_onnx_ints(node, "axes", 1);
    gcost_tensor *out = node->out[0];
    out->dtype = node->in[0]->dtype;
    if (in->rank == GCOST_NO_RANK || axes.count < 0)
        return GCOST_OK;
    *gcost_edit_shape(out) = gcost_shape_of_rank(in->rank + axes.count);
    if (out->shape->too_deep || !gcost_ints_exact(&axes))
        return GCOST_OK;
    unsigned set = 0;
    GCOST_TRY(gcost_axis_set(&axes, out->shape->rank, &set, err));
    if (__builtin_popcount(set) != axes.count)
        return gcost_bad_model(err, "an axis is named twice");
    for (int i = 0, from = 0; i < out->shape->rank; i++)
        gcost_edit_shape(out)->dim[i] = set >> i & 1 ? gcost_exact(1) : in->dim[from++];
    return GCOST_OK;
}

static gcost_span reported_axes(const gcost_node *node)
{
    const int rank = node->in[0]->shape->rank;
    if (rank == GCOST_NO_RANK)
        return (gcost_span){0};
    return gcost_slice_axis(gcost_exact(rank), gcost_exact(gcost_attr_int(node, "start", 0)),
                            gcost_exact(gcost_attr_int(node, "end", rank)), gcost_exact(1));
}

static gcost_status shape_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_set_type(node->out[0], GCOST_INT64, &GCOST_SHAPE(reported_axes(node).count));
    return GCOST_OK;
}

static void shape_values(gcost_node *node)
{
    const int64_t first = reported_axes(node).first.size;
    int64_t count = 0;
    gcost_scalar *values = gcost_new_values(node, node->out[0], &count);
    for (int64_t i = 0; i < count; i++)
        values[i] = gcost_scalar_from_dim(node->in[0]->shape->dim[first + i]);
}

static gcost_status size_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_set_type(node->out[0], GCOST_INT64, &(gcost_shape){0});
    return GCOST_OK;
}

static void size_values(gcost_node *node)
{
    gcost_fill_values(node, node->out[0], gcost_scalar_from_dim(gcost_elements(node->in[0])));
}

#define RESHAPE(op, most, rule)                                                                    \
    {                                                                                              \
        .name = (op), .inputs = {1, most}, .shape = (rule), .value = gcost_same_values,            \
        .roles = "dc", .flags = GCOST_VIEW | GCOST_ANY_RANK                                        \
    }

const gcost_op gcost_onnx_view_ops[] = {
    RESHAPE("Flatten", 1, flatten_shape),
    RESHAPE("Reshape", 2, reshape_shape),
    RESHAPE("Squeeze", 2, squeeze_shape),
    RESHAPE("Unsqueeze", 2, unsqueeze_shape),
    {.name = "Identity",
     .inputs = {1, 1},
     .shape = identity_shape,
     .flags = GCOST_VIEW | GCOST_ANY_RANK},
    {.name = "Dropout",
     .inputs = {1, 3},
     .shape = dropout_shape,
     .work = dropout_work,
     .roles = "dc",
     .flags = GCOST_ANY_RANK,
     .flops = 2},
    {.name = "Shape",
     .inputs = {1, 1},
     .shape = shape_shape,
     .value = shape_values,
     .roles = "s",
     .flags = GCOST_ANY_RANK},
    {.name = "Size",
     .inputs = {1, 1},
     .shape = size_shape,
     .value = size_values,
     .roles = "s",
     .flags = GCOST_ANY_RANK},
    {0},
};
