/* Normalization, softmax, and the losses built on it. */
#include "ops/onnx/families.h"

gcost_status gcost_onnx_rows(gcost_node *node, unsigned axes, gcost_error *err)
{
    GCOST_TRY(gcost_same_shape(node, err));
    return gcost_onnx_keep_rows(node, axes, err);
}

static gcost_status check_channels(const gcost_node *node, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape, *scale = node->in[1]->shape;
    return gcost_need_equal(in->rank > 1 ? in->dim[1] : gcost_exact(1), gcost_dim_at(scale, 0),
                            "the channels of the input and of the scale", err);
}

/* In training, the later outputs are statistics by channel. */
static gcost_status batch_norm_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(check_channels(node, err));
    for (size_t i = 1; i < node->out_count; i++)
        gcost_set_type(node->out[i], node->in[3]->dtype, node->in[3]->shape);
    return gcost_same_shape(node, err);
}

static void batch_norm_work(gcost_node *node)
{
    const gcost_shape *in = node->in[0]->shape;
    if (gcost_attr_int(node, "training_mode", gcost_has_output(node, 1))) {
        const unsigned others = gcost_axis_range(0, in->rank) & ~(1U << 1);
        gcost_add_norm(node, gcost_rows_along(in, others), GCOST_FLOPS_LAYER_NORM);
        return;
    }
    gcost_work *work = gcost_add_work(node, GCOST_WORK_ELEMENTWISE);
    work->traits |= GCOST_AFFINE;
    gcost_onnx_count(work, gcost_elements(node->out[0]), GCOST_FLOPS_AFFINE);
}

static gcost_status instance_norm_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 2, GCOST_MAX_RANK, "the input", err));
    GCOST_TRY(check_channels(node, err));
    return gcost_onnx_rows(node, gcost_axis_range(2, node->in[0]->shape->rank), err);
}

gcost_status gcost_onnx_group_norm(gcost_node *node, int64_t groups, int axis, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 2, GCOST_MAX_RANK, "the input", err));
    gcost_shape group = *node->in[0]->shape;
    gcost_dim *channels = &group.dim[axis < 0 ? axis + group.rank : axis];
    GCOST_TRY(gcost_onnx_divide(*channels, groups, "the number of channels", channels, err));
    const gcost_rows rows = {gcost_times(group.dim[0], groups),
                             gcost_shape_product(&group, 1, group.rank), gcost_exact(1)};
    GCOST_TRY(gcost_same_shape(node, err));
    return gcost_keep_geometry(node, &rows, sizeof rows, err);
}

static gcost_status group_norm_shape(gcost_node *node, gcost_error *err)
{
    int64_t groups = 0;
    GCOST_TRY(gcost_onnx_positive(node, "num_groups", &groups, err));
    return gcost_onnx_group_norm(node, groups, 1, err);
}

gcost_status gcost_onnx_layer_norm_shape(gcost_node *node, gcost_error *err)
{
    gcost_shape in = *node->in[0]->shape;
    int axis = 0;
    GCOST_TRY(gcost_onnx_axis(node, -1, in.rank, &axis, err));
    const unsigned axes = gcost_axis_range(axis, in.rank);
    const gcost_shape statistics = gcost_reduced_shape(&in, axes, true);
    for (size_t i = 1; i < node->out_count; i++)
        gcost_set_type(node->out[i], gcost_onnx_dtype(node, "stash_type", GCOST_FLOAT32),
                       &statistics);
    if (gcost_dims_conflict(gcost_shape_product(&in, axis, in.rank), gcost_elements(node->in[1])))
        GCOST_TRY(gcost_broadcast(&in, node->in[1]->shape, err));
    return gcost_onnx_rows(node, axes, err);
}

/* The result has the scale's type. */
gcost_status gcost_onnx_rms_norm_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_onnx_layer_norm_shape(node, err));
    node->out[0]->dtype = node->in[1]->dtype;
    return GCOST_OK;
}

static gcost_status one_axis_shape(gcost_node *node, gcost_error *err)
{
    int axis = 0;
    GCOST_TRY(gcost_onnx_axis(node, -1, node->in[0]->shape->rank, &axis, err));
    return gcost_onnx_rows(node, 1U << axis, err);
}

/* Before opset 13 a row was everything from the axis on. */
gcost_status gcost_onnx_softmax(gcost_node *node, int64_t opset, gcost_error *err)
{
    if (opset >= 13)
        return one_axis_shape(node, err);
    const int rank = node->in[0]->shape->rank;
    int axis = 0;
    GCOST_TRY(gcost_onnx_axis(node, rank > 1, rank, &axis, err));
    return gcost_onnx_rows(node, gcost_axis_range(axis, rank), err);
}

static gcost_status softmax_shape(gcost_node *node, gcost_error *err)
{
    return gcost_onnx_softmax(node, gcost_opset(node), err);
}

static gcost_status mean_variance_shape(gcost_node *node, gcost_error *err)
{
    const int rank = node->in[0]->shape->rank;
    const gcost_ints listed = gcost_attr_ints(node, "axes");
    unsigned axes = gcost_axis_range(0, rank) & ~(1U << 1);
    if (listed.count > 0)
        GCOST_TRY(gcost_axis_set(&listed, rank, &axes, err));
    return gcost_onnx_rows(node, axes, err);
}

static gcost_status lrn_shape(gcost_node *node, gcost_error *err)
{
    int64_t size = 0;
    GCOST_TRY(gcost_need_rank(node->in[0], 2, GCOST_MAX_RANK, "the input", err));
    GCOST_TRY(gcost_onnx_positive(node, "size", &size, err));
    return gcost_onnx_rows(node, 1U << 1, err);
}

/* A square, an addition for each channel of the window, a scale, a shift, a power and a division.
 */
static void lrn_work(gcost_node *node)
{
    gcost_onnx_count(gcost_add_norm(node, *(const gcost_rows *)node->geometry, 5),
                     gcost_elements(node->in[0]), gcost_attr_int(node, "size", 0));
}

/* Scores are [N, classes, ...] and labels [N, ...]. Output 1 is the log-probabilities. */
static gcost_status loss_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *scores = node->in[0];
    GCOST_TRY(gcost_need_rank(scores, 2, GCOST_MAX_RANK, "the scores", err));
    const gcost_shape each = gcost_reduced_shape(scores->shape, 1U << 1, false), scalar = {0};
    gcost_set_type(node->out[0], scores->dtype,
                   gcost_onnx_attr_is(node, "reduction", "none") ? &each : &scalar);
    gcost_set_type(gcost_output(node, 1), scores->dtype, scores->shape);
    return gcost_onnx_keep_rows(node, 1U << 1, err);
}

/* Each label's score is weighted and summed. */
static void likelihood_work(gcost_node *node)
{
    const gcost_dim labels = gcost_elements(node->in[1]);
    gcost_work *work = gcost_add_work(node, GCOST_WORK_GATHER);
    work->read = gcost_times(labels, 2);
    gcost_onnx_count(work, labels, 2);
}

static void cross_entropy_work(gcost_node *node)
{
    gcost_norm_work(node);
    likelihood_work(node);
}

#define NORM(op, least, most, rule, count, kernel_traits)                                          \
    {                                                                                              \
        .name = (op), .inputs = {least, most}, .shape = (rule), .work = gcost_norm_work,           \
        .roles = "dw", .flops = (count), .traits = (kernel_traits)                                 \
    }

const gcost_op gcost_onnx_norm_ops[] = {
    {.name = "BatchNormalization",
     .inputs = {5, 5},
     .shape = batch_norm_shape,
     .work = batch_norm_work,
     .roles = "dwwb"},
    NORM("InstanceNormalization", 3, 3, instance_norm_shape, GCOST_FLOPS_LAYER_NORM,
         GCOST_GROUP_NORM),
    NORM("GroupNormalization", 3, 3, group_norm_shape, GCOST_FLOPS_LAYER_NORM,
         GCOST_GROUP_NORM | GCOST_WIDENED),
    /* ONNX Runtime had this one, under the same name, before opset 17. */
    NORM("LayerNormalization", 2, 3, gcost_onnx_layer_norm_shape, GCOST_FLOPS_LAYER_NORM,
         GCOST_WIDENED),
    NORM("RMSNormalization", 2, 2, gcost_onnx_rms_norm_shape, GCOST_FLOPS_RMS_NORM, GCOST_WIDENED),
    NORM("LpNormalization", 1, 1, one_axis_shape, GCOST_FLOPS_RMS_NORM - 1, GCOST_WIDENED),
    NORM("MeanVarianceNormalization", 1, 1, mean_variance_shape,
         GCOST_FLOPS_LAYER_NORM - GCOST_FLOPS_AFFINE, 0),
    NORM("Softmax", 1, 1, softmax_shape, GCOST_FLOPS_SOFTMAX, GCOST_SOFTMAX | GCOST_WIDENED),
    NORM("LogSoftmax", 1, 1, softmax_shape, GCOST_FLOPS_SOFTMAX, GCOST_SOFTMAX | GCOST_WIDENED),
    NORM("Hardmax", 1, 1, softmax_shape, 1, 0),
    {.name = "LRN", .inputs = {1, 1}, .shape = lrn_shape, .work = lrn_work},
    {.name = "NegativeLogLikelihoodLoss",
     .inputs = {2, 3},
     .shape = loss_shape,
     .work = likelihood_work,
     .roles = "dcb",
     .traits = GCOST_WIDENED},
    {.name = "SoftmaxCrossEntropyLoss",
     .inputs = {2, 3},
     .shape = loss_shape,
     .work = cross_entropy_work,
     .roles = "dcb",
     .flops = GCOST_FLOPS_SOFTMAX,
     .traits = GCOST_SOFTMAX | GCOST_WIDENED},
    {0},
};
