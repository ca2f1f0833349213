/* What ONNX Runtime's highest level of optimization writes on x86: images whose channels lie in
 * blocks. Shapes are still N, C, H, W, with the channels, and the weights, padded to whole blocks.
 */
#include "ops/ort/families.h"

/* A block has 8 or 16 channels, as the processor that wrote the file had it. */
static gcost_status reorder_input_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 4, 4, "the input", err));
    GCOST_TRY(gcost_same_shape(node, err));
    gcost_shape *out = gcost_edit_shape(node->out[0]);
    const int axis = gcost_attr_int(node, "channels_last", 0) ? 3 : 1;
    const gcost_dim narrow = gcost_times(gcost_ceil_div(out->dim[axis], gcost_exact(8)), 8);
    const gcost_dim wide = gcost_times(gcost_ceil_div(out->dim[axis], gcost_exact(16)), 16);
    gcost_shape_remove(out, axis);
    gcost_shape_insert(out, 1, gcost_either(narrow, wide));
    return GCOST_OK;
}

static gcost_status reorder_output_shape(gcost_node *node, gcost_error *err)
{
    int64_t channels = 0;
    GCOST_TRY(gcost_need_rank(node->in[0], 4, 4, "the input", err));
    GCOST_TRY(gcost_onnx_positive(node, "channels", &channels, err));
    GCOST_TRY(gcost_same_shape(node, err));
    gcost_shape_remove(gcost_edit_shape(node->out[0]), 1);
    gcost_shape_insert(gcost_edit_shape(node->out[0]),
                       gcost_attr_int(node, "channels_last", 0) ? 3 : 1, gcost_exact(channels));
    return GCOST_OK;
}

static gcost_status pool_shape(gcost_node *node, gcost_error *err)
{
    node->out[0]->dtype = node->in[0]->dtype;
    return gcost_onnx_pool(node, false, err);
}

static gcost_status global_pool_shape(gcost_node *node, gcost_error *err)
{
    node->out[0]->dtype = node->in[0]->dtype;
    return gcost_onnx_global_pool(node, false, err);
}

static gcost_status upsample_shape(gcost_node *node, gcost_error *err)
{
    const gcost_ints scales = gcost_attr_ints(node, "scales");
    gcost_shape *out = gcost_edit_shape(node->out[0]);
    GCOST_TRY(gcost_same_shape(node, err));
    if (scales.count != out->rank)
        return gcost_bad_model(err, "'scales' needs %d values", out->rank);
    for (int i = 0; i < out->rank; i++)
        out->dim[i] = gcost_mul(out->dim[i], scales.at[i]);
    return GCOST_OK;
}

#define UNARY(op, shape_rule, work_rule, count, kernel_traits)                                     \
    {                                                                                              \
        .name = (op), .inputs = {1, 1}, .shape = (shape_rule), .work = (work_rule),                \
        .flops = (count), .traits = (kernel_traits)                                                \
    }

const gcost_op gcost_ort_blocked_ops[] = {
    GCOST_CONTRACTION("Conv", 2, 4, gcost_ort_conv_shape, gcost_ort_conv_work, "dwid"),
    UNARY("ReorderInput", reorder_input_shape, gcost_copy_work, 0, GCOST_PERMUTE),
    UNARY("ReorderOutput", reorder_output_shape, gcost_copy_work, 0, GCOST_PERMUTE),
    UNARY("AveragePool", pool_shape, gcost_pool_work, 0, 0),
    UNARY("MaxPool", pool_shape, gcost_pool_work, 0, 0),
    UNARY("GlobalAveragePool", global_pool_shape, gcost_reduce_work, 1, 0),
    UNARY("GlobalMaxPool", global_pool_shape, gcost_reduce_work, 1, 0),
    UNARY("Upsample", upsample_shape, gcost_onnx_resize_work, 0, 0),
    {0},
};
