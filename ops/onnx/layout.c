/* Copies that reorder, join or repeat elements. */
#include "ops/onnx/families.h"

static gcost_ints permutation(const gcost_node *node)
{
    gcost_ints order = gcost_attr_ints(node, "perm");
    if (order.count == 0)
        for (const int rank = node->in[0]->shape->rank; order.count < rank; order.count++)
            order.at[order.count] = gcost_exact(rank - 1 - order.count);
    return order;
}

static gcost_status transpose_shape(gcost_node *node, gcost_error *err)
{
    const gcost_ints order = permutation(node);
    gcost_tensor *out = node->out[0];
    out->dtype = node->in[0]->dtype;
    if (node->in[0]->shape->rank != GCOST_NO_RANK)
        return gcost_permute_shape(node->in[0]->shape, &order, gcost_edit_shape(out), err);
    *gcost_edit_shape(out) = gcost_shape_of_rank(order.count ? order.count : GCOST_NO_RANK);
    return GCOST_OK;
}

static void transpose_values(gcost_node *node)
{
    const gcost_tensor *in = node->in[0];
    if (!gcost_onnx_has_values(in))
        return;
    const gcost_ints order = permutation(node);
    int64_t strides[GCOST_MAX_RANK] = {0}, steps[GCOST_MAX_RANK] = {0};
    gcost_contiguous_strides(in->shape, strides);
    for (int i = 0; i < in->shape->rank; i++)
        steps[i] = strides[(order.at[i].size + in->shape->rank) % in->shape->rank];
    gcost_strided_values(node, node->out[0], in, 0, steps);
}

static gcost_status concat_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_onnx_need_all(node, err));
    for (size_t i = 0; i < node->in_count && !node->out[0]->dtype; i++)
        node->out[0]->dtype = node->in[i]->dtype;
    return gcost_concat_shape(node->in, node->in_count, gcost_attr_int(node, "axis", 1),
                              gcost_edit_shape(node->out[0]), err);
}

static void concat_values(gcost_node *node)
{
    int axis = 0;
    if (gcost_onnx_axis(node, 1, node->out[0]->shape->rank, &axis, NULL) == GCOST_OK)
        gcost_concat_values(node, node->out[0], node->in, node->in_count, axis);
}

/* Unlike PyTorch's, this broadcasts both ways: a 1 in the target keeps the input's size. */
static gcost_status expand_shape(gcost_node *node, gcost_error *err)
{
    const gcost_ints sizes = gcost_ints_of(node->in[1]);
    gcost_tensor *out = node->out[0];
    out->dtype = node->in[0]->dtype;
    if (sizes.count < 0)
        return GCOST_OK;
    *gcost_edit_shape(out) = gcost_ints_shape(&sizes);
    return out->shape->too_deep ? GCOST_OK
                                : gcost_broadcast(gcost_edit_shape(out), node->in[0]->shape, err);
}

static gcost_status tile_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape;
    GCOST_TRY(gcost_need_equal(gcost_list_length(node->in[1]), gcost_exact(in->rank),
                               "the numbers of repeats and of axes", err));
    gcost_set_type(node->out[0], node->in[0]->dtype, in);
    for (int i = 0; i < in->rank; i++)
        gcost_edit_shape(node->out[0])->dim[i] =
            gcost_mul(in->dim[i], gcost_as_dim(gcost_list_at(node->in[1], i)));
    return GCOST_OK;
}

static void repeat_values(gcost_node *node)
{
    gcost_repeat_values(node, node->out[0], node->in[0]);
}

static gcost_status depth_to_space_shape(gcost_node *node, gcost_error *err)
{
    int64_t block = 0;
    GCOST_TRY(gcost_need_rank(node->in[0], 4, 4, "the input", err));
    GCOST_TRY(gcost_onnx_positive(node, "blocksize", &block, err));
    GCOST_TRY(gcost_same_shape(node, err));
    gcost_dim *dim = gcost_edit_shape(node->out[0])->dim;
    for (int i = 2; i < 4; i++) {
        GCOST_TRY(gcost_onnx_divide(dim[1], block, "the depth", &dim[1], err));
        dim[i] = gcost_times(dim[i], block);
    }
    return GCOST_OK;
}

static gcost_status space_to_depth_shape(gcost_node *node, gcost_error *err)
{
    int64_t block = 0;
    GCOST_TRY(gcost_need_rank(node->in[0], 4, 4, "the input", err));
    GCOST_TRY(gcost_onnx_positive(node, "blocksize", &block, err));
    GCOST_TRY(gcost_same_shape(node, err));
    gcost_dim *dim = gcost_edit_shape(node->out[0])->dim;
    for (int i = 2; i < 4; i++) {
        GCOST_TRY(gcost_onnx_divide(dim[i], block, "the image's side", &dim[i], err));
        dim[1] = gcost_times(dim[1], block);
    }
    return GCOST_OK;
}

/* [N, C * block, positions] to [N, C, image...]. */
static gcost_status col2im_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 3, 3, "the input", err));
    const gcost_ints image = gcost_ints_of(node->in[1]), block = gcost_ints_of(node->in[2]);
    const gcost_shape block_shape = gcost_ints_shape(&block), *in = node->in[0]->shape;
    gcost_tensor *out = node->out[0];
    out->dtype = node->in[0]->dtype;
    *gcost_edit_shape(out) = gcost_ints_shape(&image);
    gcost_shape_insert(gcost_edit_shape(out), 0,
                       gcost_div(in->dim[1], gcost_shape_elements(&block_shape)));
    gcost_shape_insert(gcost_edit_shape(out), 0, in->dim[0]);
    return GCOST_OK;
}

/* Each column's element is added into the image. */
static void col2im_work(gcost_node *node)
{
    gcost_onnx_count(gcost_add_work(node, GCOST_WORK_GATHER), gcost_elements(node->in[0]), 1);
}

static gcost_status trilu_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 2, GCOST_MAX_RANK, "the input", err));
    return gcost_same_shape(node, err);
}

static void trilu_values(gcost_node *node)
{
    const gcost_tensor *in = node->in[0];
    const gcost_dim diagonal = gcost_onnx_int(node, 1, gcost_exact(0));
    if (!gcost_onnx_has_values(in) || !gcost_is_exact(diagonal))
        return;
    const bool upper = gcost_attr_int(node, "upper", 1);
    int64_t count = 0, at[GCOST_MAX_RANK] = {0};
    gcost_scalar *values = gcost_new_values(node, node->out[0], &count);
    for (int64_t i = 0; i < count; i++) {
        gcost_onnx_position(in->shape, i, at);
        const int64_t above = at[in->shape->rank - 1] - at[in->shape->rank - 2];
        const bool kept = upper ? above >= diagonal.size : above <= diagonal.size;
        values[i] = kept ? gcost_value_at(in, i) : gcost_scalar_cast(gcost_integer(0), in->dtype);
    }
}

const gcost_op gcost_onnx_layout_ops[] = {
    {.name = "Transpose",
     .inputs = {1, 1},
     .shape = transpose_shape,
     .value = transpose_values,
     .work = gcost_copy_work,
     .flags = GCOST_ANY_RANK,
     .traits = GCOST_PERMUTE},
    {.name = "Concat",
     .inputs = {1, GCOST_MANY},
     .shape = concat_shape,
     .value = concat_values,
     .work = gcost_copy_work,
     .traits = GCOST_CONCAT},
    {.name = "Expand",
     .inputs = {2, 2},
     .shape = expand_shape,
     .value = repeat_values,
     .work = gcost_copy_work,
     .roles = "dc"},
    {.name = "Tile",
     .since = 6,
     .inputs = {2, 2},
     .shape = tile_shape,
     .value = repeat_values,
     .work = gcost_copy_work,
     .roles = "dc"},
    {.name = "DepthToSpace",
     .inputs = {1, 1},
     .shape = depth_to_space_shape,
     .work = gcost_copy_work,
     .traits = GCOST_PERMUTE},
    {.name = "SpaceToDepth",
     .inputs = {1, 1},
     .shape = space_to_depth_shape,
     .work = gcost_copy_work,
     .traits = GCOST_PERMUTE},
    {.name = "Col2Im", .inputs = {3, 3}, .shape = col2im_shape, .work = col2im_work, .roles = "dc"},
    {.name = "ReverseSequence",
     .inputs = {2, 2},
     .shape = gcost_same_shape,
     .work = gcost_copy_work,
     .roles = "dc"},
    {.name = "Trilu",
     .inputs = {1, 2},
     .shape = trilu_shape,
     .value = trilu_values,
     .work = gcost_copy_work,
     .roles = "dc"},
    {0},
};
