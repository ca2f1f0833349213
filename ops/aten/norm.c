/* Normalizations and softmax. */
#include "ops/aten/arguments.h"
#include "ops/aten/layout.h"
#include "ops/geometry.h"
#include "ops/records.h"

static gcost_status keep_rows(gcost_node *node, gcost_rows rows, gcost_error *err)
{
    return gcost_keep_geometry(node, &rows, sizeof rows, err);
}

/* The native forms also return each row's mean and inverse deviation. */
static void set_statistics(gcost_node *node, const gcost_shape *shape)
{
    for (size_t i = 1; i < node->out_count; i++)
        gcost_set_type(node->out[i], node->in[0]->dtype, shape);
}

/* These kernels read their input in the layout that they write. The row's variant is their traits,
 * which the copy before them must not get. */
static void rows_work(gcost_node *node)
{
    gcost_stage_as(node, node->in[0], gcost_suggested_format(node->out[0]));
    gcost_add_norm(node, *(const gcost_rows *)node->geometry, node->rules->flops)->traits |=
        (unsigned)node->rules->variant;
}

static gcost_status softmax_shape(gcost_node *node, gcost_error *err)
{
    gcost_tensor *out = node->out[0];
    const gcost_tensor *third = gcost_argument(node, 2, "dtype");
    int axis = 0;
    GCOST_TRY(gcost_same_shape(node, err));
    GCOST_TRY(gcost_axis_argument(node, 1, "dim", -1, out->shape->rank, &axis, err));
    if (!third || third->dtype != GCOST_BOOL)
        out->dtype = gcost_dtype_argument(node, 2, "dtype", out->dtype);
    else if (gcost_flag_argument(node, 2, "half_to_float", false))
        out->dtype = GCOST_FLOAT32;
    return keep_rows(node, gcost_rows_along(out->shape, 1U << axis), err);
}

static gcost_status layer_norm_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape;
    const gcost_ints sizes = gcost_ints_of(node->in[1]);
    if (sizes.count < 0)
        return GCOST_NO_VALUE;
    if (sizes.count > in->rank)
        return gcost_bad_model(err, "normalized_shape does not fit the input %s",
                               gcost_shape_text(in).text);
    for (int i = 0; i < sizes.count; i++)
        GCOST_TRY(gcost_need_equal(gcost_dim_at(in, i - sizes.count), sizes.at[i],
                                   "the input's and the normalized sizes", err));
    const unsigned axes = gcost_axis_range(in->rank - sizes.count, in->rank);
    const gcost_shape statistics = gcost_reduced_shape(in, axes, true);
    set_statistics(node, &statistics);
    GCOST_TRY(gcost_same_shape(node, err));
    return keep_rows(node, gcost_rows_along(in, axes), err);
}

static gcost_status by_channel(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 2, GCOST_MAX_RANK, "the input", err));
    GCOST_TRY(gcost_same_shape(node, err));
    gcost_set_format(node, node->out[0], gcost_suggested_format(node->in[0]));
    return GCOST_OK;
}

static gcost_status in_groups(gcost_node *node, gcost_dim groups, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape;
    GCOST_TRY(by_channel(node, err));
    if (gcost_is_exact(groups) && gcost_is_exact(in->dim[1]) &&
        (groups.size < 1 || in->dim[1].size % groups.size))
        return gcost_bad_model(err, "the groups do not divide the channels of %s",
                               gcost_shape_text(in).text);
    set_statistics(node, &GCOST_SHAPE(in->dim[0], groups));
    const gcost_dim length = gcost_div(gcost_shape_product(in, 1, in->rank), groups);
    return keep_rows(node, (gcost_rows){gcost_mul(in->dim[0], groups), length, gcost_exact(1)},
                     err);
}

static gcost_status group_norm_shape(gcost_node *node, gcost_error *err)
{
    return in_groups(node, gcost_size_argument(node, 1, "num_groups", 1), err);
}

static gcost_status native_group_norm_shape(gcost_node *node, gcost_error *err)
{
    return in_groups(node, gcost_size_argument(node, 6, "group", 1), err);
}

/* The flag follows the running statistics, where the operator has them. Without it, they are used.
 */
static bool measures_input(const gcost_node *node)
{
    for (int position = 3; position <= 5; position += 2) {
        const gcost_tensor *flag = gcost_argument(node, position, NULL);
        if (gcost_is_kind(flag, GCOST_NUMBER) && flag->dtype == GCOST_BOOL)
            return gcost_flag_argument(node, position, NULL, false);
    }
    return false;
}

static gcost_status batch_norm_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape;
    GCOST_TRY(by_channel(node, err));
    const gcost_tensor *weight = gcost_argument(node, 1, "weight");
    if (gcost_is_kind(weight, GCOST_TENSOR))
        GCOST_TRY(gcost_need_equal(in->dim[1], gcost_elements(weight),
                                   "the input's and the weight's channels", err));
    set_statistics(node, &GCOST_SHAPE(measures_input(node) ? in->dim[1] : gcost_exact(0)));
    if (node->out_count == 5) /* the running statistics, as the functional form updates them */
        *gcost_edit_shape(node->out[3]) = *gcost_edit_shape(node->out[4]) = GCOST_SHAPE(in->dim[1]);
    return keep_rows(node, gcost_rows_along(in, gcost_axis_range(0, in->rank) & ~2U), err);
}

static gcost_status instance_norm_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(in_groups(node, gcost_dim_at(node->in[0]->shape, 1), err));
    node->out[0]->strides = NULL;
    return GCOST_OK;
}

static void batch_norm_work(gcost_node *node)
{
    if (measures_input(node))
        rows_work(node);
    else
        gcost_add_map(node, gcost_elements(node->out[0]), 1, GCOST_FLOPS_AFFINE, GCOST_AFFINE);
}

/* Each slice along one axis is scaled by its norm. */
static gcost_status rescale_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape;
    int axis = 0;
    GCOST_TRY(gcost_same_shape(node, err));
    GCOST_TRY(gcost_axis_argument(node, 2, "dim", 0, in->rank, &axis, err));
    const unsigned axes = gcost_axis_range(0, in->rank) & ~(1U << axis);
    const gcost_shape norms = gcost_reduced_shape(in, axes, true);
    set_statistics(node, &norms);
    return keep_rows(node, gcost_rows_along(in, axes), err);
}

#define ROWS(op, rule, uses, cost, kernel)                                                         \
    {                                                                                              \
        op, .inputs = {2}, .shape = (rule), .work = rows_work, .roles = (uses),                    \
            .variant = (kernel), .flops = (cost)                                                   \
    }
#define SOFTMAX(op)                                                                                \
    ROWS(op, softmax_shape, "dc", GCOST_FLOPS_SOFTMAX, GCOST_SOFTMAX | GCOST_WIDENED)
#define LAYER_NORM(op) ROWS(op, layer_norm_shape, "dcwwc", GCOST_FLOPS_LAYER_NORM, GCOST_WIDENED)
#define STATISTICS(op, rule, cost, uses, kernel)                                                   \
    {                                                                                              \
        op, .inputs = {1}, .shape = (rule), .work = (cost), .roles = (uses),                       \
            .variant = GCOST_GROUP_NORM | (kernel), .flops = GCOST_FLOPS_LAYER_NORM                \
    }
#define BATCH_NORM(op) STATISTICS(op, batch_norm_shape, batch_norm_work, "dwwbbc", 0)

const gcost_op gcost_aten_norm_ops[] = {
    SOFTMAX("softmax"),
    SOFTMAX("_softmax"),
    SOFTMAX("_safe_softmax"),
    SOFTMAX("special_softmax"),
    SOFTMAX("log_softmax"),
    SOFTMAX("_log_softmax"),
    SOFTMAX("special_log_softmax"),
    LAYER_NORM("layer_norm"),
    LAYER_NORM("native_layer_norm"),
    ROWS("rms_norm", layer_norm_shape, "dcwc", GCOST_FLOPS_RMS_NORM, 0),
    ROWS("_fused_rms_norm", layer_norm_shape, "dcwc", GCOST_FLOPS_RMS_NORM, 0),
    STATISTICS("group_norm", group_norm_shape, rows_work, "dcwwc", GCOST_WIDENED),
    STATISTICS("native_group_norm", native_group_norm_shape, rows_work, "dwwc", GCOST_WIDENED),
    STATISTICS("instance_norm", instance_norm_shape, batch_norm_work, "dwwbbc", 0),
    BATCH_NORM("batch_norm"),
    BATCH_NORM("native_batch_norm"),
    BATCH_NORM("cudnn_batch_norm"),
    BATCH_NORM("_native_batch_norm_legit"),
    BATCH_NORM("_native_batch_norm_legit_no_training"),
    BATCH_NORM("_native_batch_norm_legit_functional"),
    BATCH_NORM("_batch_norm_no_update"),
    ROWS("_weight_norm", rescale_shape, "dwc", GCOST_FLOPS_RMS_NORM, 0),
    ROWS("_weight_norm_interface", rescale_shape, "dwc", GCOST_FLOPS_RMS_NORM, 0),
    ROWS("renorm", rescale_shape, "dc", GCOST_FLOPS_RMS_NORM, GCOST_WIDENED),
    {0},
};
