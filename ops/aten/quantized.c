/* Quantizing, dequantizing, and the kernels that work on quantized tensors. A quantized tensor has
 * its storage type. Packed parameters are a list that starts with the weight and the bias. */
#include "ops/aten/arguments.h"
#include "ops/aten/elementwise.h"
#include "ops/aten/join.h"
#include "ops/aten/layout.h"
#include "ops/geometry.h"
#include "ops/records.h"
#include "ops/window.h"

/* The row's variant is the position of the result's type. */
static gcost_status quantize_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_like_input(node, err));
    node->out[0]->dtype = gcost_dtype_argument(node, node->rules->variant, "dtype", GCOST_NO_DTYPE);
    return GCOST_OK;
}

static gcost_status dequantize_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_like_input(node, err));
    const int position = node->rules->variant;
    node->out[0]->dtype = gcost_dtype_argument(
        node, position, position < 0 ? "out_dtype" : "output_dtype", GCOST_FLOAT32);
    return GCOST_OK;
}

static gcost_status fake_quantize_shape(gcost_node *node, gcost_error *err)
{
    gcost_set_type(gcost_output(node, 1), GCOST_BOOL, node->in[0]->shape);
    return gcost_like_input(node, err);
}

static gcost_status setting_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_set_number(node, node->out[0], (gcost_scalar){0}, (gcost_dtype)node->rules->variant);
    return GCOST_OK;
}

enum { PER_TENSOR, PER_TOKEN };

/* A scale and a zero point. */
static gcost_status choose_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape;
    const bool per_token = node->rules->variant == PER_TOKEN;
    const unsigned axes = gcost_axis_range(per_token ? in->rank - 1 : 0, in->rank);
    const gcost_shape shape =
        per_token ? gcost_reduced_shape(in, axes, true) : GCOST_SHAPE(gcost_exact(1));
    gcost_set_type(node->out[0], GCOST_FLOAT64, &shape);
    gcost_set_type(gcost_output(node, 1), GCOST_INT64, &shape);
    const gcost_rows rows = gcost_rows_along(in, axes);
    return gcost_keep_geometry(node, &rows, sizeof rows, err);
}

/* torchao's: a scale and a zero point for each block. An axis that is one block is dropped. */
static gcost_status choose_blocks_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *in = node->in[0];
    int64_t block[GCOST_MAX_RANK] = {0};
    GCOST_TRY(gcost_settings(node, 2, "block_size", in->shape->rank, block, err));
    const bool keep = gcost_flag_argument(node, 9, "keepdim", false);
    const bool shifts = gcost_text_argument_is(node, 1, "mapping_type", "ASYMMETRIC");
    gcost_shape shape = {0};
    gcost_rows rows = {gcost_exact(1), gcost_exact(1), gcost_exact(1)};
    for (int i = 0; i < in->shape->rank; i++) {
        const gcost_dim size = in->shape->dim[i];
        if (block[i] < 1 || (gcost_is_exact(size) && size.size % block[i]))
            return gcost_bad_model(err, "its blocks do not fit axis %d of %s", i,
                                   gcost_shape_text(in->shape).text);
        if (keep || block[i] == 1 || !gcost_dim_is(size, block[i]))
            gcost_shape_append(&shape, gcost_over(size, block[i]));
        rows.length = gcost_times(rows.length, block[i]);
    }
    rows.count = gcost_shape_elements(&shape);
    gcost_set_type(node->out[0], gcost_dtype_argument(node, 7, "scale_dtype", in->dtype), &shape);
    gcost_set_type(
        gcost_output(node, 1),
        gcost_dtype_argument(node, 8, "zero_point_dtype", shifts ? GCOST_INT32 : in->dtype),
        &shape);
    return gcost_keep_geometry(node, &rows, sizeof rows, err);
}

/* A part of a weight that is a tensor subclass, such as its integers or its scales. Only the file
 * knows its type, and what the file says of an activation's part holds at one size alone. */
static gcost_status inner_tensor_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const gcost_declared *type = gcost_has_output(node, 0) ? node->call->out[0]->declared : NULL;
    if (!type || type->kind != GCOST_TENSOR || !gcost_is_constant(node->in[0]))
        return GCOST_NO_VALUE;
    gcost_shape shape = gcost_shape_of_rank(type->rank);
    for (int i = 0; i < shape.rank; i++)
        if (type->dim[i].size >= 0)
            shape.dim[i] = gcost_exact(type->dim[i].size);
    gcost_set_type(node->out[0], type->dtype, &shape);
    return GCOST_OK;
}

enum { WEIGHT, BIAS, STRIDE, PADDING, DILATION, GROUPS, OUTPUT_PADDING, TRANSPOSED, CONV_ITEMS };

static gcost_status need_packed(const gcost_tensor *packed, size_t items, int least, int most,
                                gcost_error *err)
{
    if (!gcost_is_whole_list(packed) || packed->item_count < items)
        return gcost_bad_model(err, "needs packed parameters");
    return gcost_need_rank(packed->items[WEIGHT], least, most, "the weight", err);
}

/* The row's `flops` is 1 if an activation is fused into it. */
static void finish_contraction(gcost_node *node, gcost_work *work)
{
    gcost_with_bias(work, node->in[1]->items[BIAS]->kind == GCOST_TENSOR);
    gcost_read_as(node, node->in[1]->items[BIAS], GCOST_ROLE_BIAS);
    for (size_t i = BIAS + 1; i < node->in[1]->item_count; i++)
        gcost_read_as(node, node->in[1]->items[i], GCOST_ROLE_OTHER);
    work->other_flops =
        gcost_add(work->other_flops, gcost_times(work->written, node->rules->flops));
}

static gcost_shape linear_weight(const gcost_node *node)
{
    const gcost_shape *weight = node->in[1]->items[WEIGHT]->shape;
    return GCOST_SHAPE(weight->dim[1], weight->dim[0]);
}

static gcost_status linear_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(need_packed(node->in[1], BIAS + 1, 2, 2, err));
    const gcost_shape weight = linear_weight(node);
    node->out[0]->dtype = node->in[0]->dtype;
    return gcost_matmul_shape(node->in[0]->shape, &weight, gcost_edit_shape(node->out[0]), err);
}

/* A dynamic layer quantizes its input as it runs. */
static void linear_work(gcost_node *node)
{
    const gcost_shape weight = linear_weight(node);
    const bool dynamic = gcost_dtype_is_float(node->in[0]->dtype) &&
                         gcost_dtype_is_integer(node->in[1]->items[WEIGHT]->dtype);
    if (dynamic)
        gcost_add_map(node, gcost_elements(node->in[0]), 1, GCOST_FLOPS_AFFINE, GCOST_QUANTIZATION);
    gcost_work *work = gcost_add_product(node, node->in[0]->shape, &weight);
    if (dynamic)
        work->dtype = GCOST_UINT8;
    finish_contraction(node, work);
}

/* A setting of the last axes, since a 1-d convolution is packed as a 2-d one of height 1. */
static gcost_status packed_setting(const gcost_tensor *list, int from_end, int64_t *out,
                                   gcost_error *err)
{
    const gcost_ints values = gcost_ints_of(list);
    if (!gcost_ints_exact(&values) || values.count < from_end)
        return gcost_bad_model(err, "its packed parameters lack a setting");
    *out = values.at[values.count - from_end].size;
    return GCOST_OK;
}

/* The row's variant is the number of spatial axes. The kernels answer channels-last. */
static gcost_status conv_shape(gcost_node *node, gcost_error *err)
{
    const int axes = node->rules->variant;
    GCOST_TRY(need_packed(node->in[1], CONV_ITEMS, axes + 2, axes + 3, err));
    gcost_tensor *const *packed = node->in[1]->items;
    gcost_shape weight = *packed[WEIGHT]->shape;
    if (weight.rank > axes + 2)
        gcost_shape_remove(&weight, 2);
    gcost_window window;
    int64_t groups = 1, transposed = 0;
    GCOST_TRY(gcost_window_begin(&window, node->in[0]->shape, axes, false, err));
    GCOST_TRY(packed_setting(packed[GROUPS], 1, &groups, err));
    GCOST_TRY(packed_setting(packed[TRANSPOSED], 1, &transposed, err));
    window.transposed = transposed;
    for (int i = 0; i < axes; i++) {
        gcost_window_axis *axis = &window.axis[i];
        GCOST_TRY(packed_setting(packed[STRIDE], axes - i, &axis->stride, err));
        GCOST_TRY(packed_setting(packed[PADDING], axes - i, &axis->pad_begin, err));
        GCOST_TRY(packed_setting(packed[DILATION], axes - i, &axis->dilation, err));
        if (transposed)
            GCOST_TRY(packed_setting(packed[OUTPUT_PADDING], axes - i, &axis->output_padding, err));
        axis->pad_end = axis->pad_begin;
    }
    GCOST_TRY(gcost_window_weight(&window, &weight, groups, err));
    GCOST_TRY(gcost_window_finish(node, &window, GCOST_PAD_FLOOR, err));
    node->out[0]->dtype = node->in[0]->dtype;
    gcost_set_format(node, node->out[0],
                     axes == 3 ? GCOST_CHANNELS_LAST_3D_FORMAT : GCOST_CHANNELS_LAST_FORMAT);
    return GCOST_OK;
}

static void conv_work(gcost_node *node)
{
    finish_contraction(node, gcost_add_conv(node, node->geometry));
}

static gcost_status matmul_shape(gcost_node *node, gcost_error *err)
{
    node->out[0]->dtype = node->in[0]->dtype;
    return gcost_matmul_shape(node->in[0]->shape, node->in[1]->shape,
                              gcost_edit_shape(node->out[0]), err);
}

static void matmul_work(gcost_node *node)
{
    gcost_add_product(node, node->in[0]->shape, node->in[1]->shape);
}

static gcost_status binary_shape(gcost_node *node, gcost_error *err)
{
    return gcost_broadcast_operands(node, node->in[0]->dtype, err);
}

/* The rows are counted as those of the last axis, whichever axes they run along. */
static void norm_work(gcost_node *node)
{
    const gcost_shape *in = node->in[0]->shape;
    gcost_add_norm(node, gcost_rows_along(in, gcost_axis_range(in->rank - 1, in->rank)),
                   node->rules->flops);
}

static gcost_status embedding_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(need_packed(node->in[0], WEIGHT + 1, 2, 2, err));
    gcost_set_type(node->out[0], GCOST_FLOAT32, node->in[1]->shape);
    gcost_shape_append(gcost_edit_shape(node->out[0]), node->in[0]->items[WEIGHT]->shape->dim[1]);
    return GCOST_OK;
}

#define CONVERT(op, rule, position)                                                                \
    {                                                                                              \
        op, .inputs = {1}, .shape = (rule), .work = gcost_elementwise_work, .roles = "dz",         \
            .variant = (position), .flops = GCOST_FLOPS_AFFINE, .traits = GCOST_QUANTIZATION       \
    }
#define FAKE(op)                                                                                   \
    {                                                                                              \
        op, .inputs = {1}, .shape = fake_quantize_shape, .work = gcost_elementwise_work,           \
            .roles = "db", .flops = 2 * GCOST_FLOPS_AFFINE, .traits = GCOST_QUANTIZATION           \
    }
#define CHOOSE(op, scope)                                                                          \
    {                                                                                              \
        op, .inputs = {1}, .shape = choose_shape, .work = gcost_reduce_work, .variant = (scope),   \
            .flops = 2, .traits = GCOST_QUANTIZATION                                               \
    }
#define LINEAR(op, activation)                                                                     \
    {                                                                                              \
        op, .inputs = {2}, .shape = linear_shape, .work = linear_work, .roles = "dwz",             \
            .flags = GCOST_CONTRACTS, .flops = (activation)                                        \
    }
#define CONV(op, axes, activation)                                                                 \
    {                                                                                              \
        op, .inputs = {2}, .shape = conv_shape, .work = conv_work, .roles = "dwz",                 \
            .flags = GCOST_CONTRACTS, .variant = (axes), .flops = (activation)                     \
    }
#define BINARY(op, cost, kernel)                                                                   \
    {                                                                                              \
        op, .inputs = {2}, .shape = binary_shape, .work = gcost_elementwise_work, .roles = "ddb",  \
            .flops = (cost), .traits = (kernel)                                                    \
    }
#define LIKE_INPUT(op, rule, uses, cost, kernel)                                                   \
    {                                                                                              \
        op, .inputs = {1}, .shape = gcost_like_input, .work = (rule), .roles = (uses),             \
            .flops = (cost), .traits = (kernel)                                                    \
    }
#define ACTIVATION(op, cost) LIKE_INPUT(op, gcost_elementwise_work, "db", cost, GCOST_ACTIVATION)
#define BATCH_NORM(op, activation)                                                                 \
    LIKE_INPUT(op, gcost_elementwise_work, "dwwb", GCOST_FLOPS_AFFINE + (activation), GCOST_AFFINE)
#define CAT(op)                                                                                    \
    {                                                                                              \
        op, .inputs = {1}, .shape = gcost_join_shape, .work = gcost_copy_work, .roles = "dcb",     \
            .traits = GCOST_CONCAT                                                                 \
    }

const gcost_op gcost_aten_quantize_ops[] = {
    CONVERT("quantize_per_tensor", quantize_shape, 3),
    CONVERT("quantize_per_channel", quantize_shape, 4),
    CONVERT("quantize_per_tensor_dynamic", quantize_shape, 1),
    CONVERT("dequantize", dequantize_shape, GCOST_KEYWORD),
    FAKE("fake_quantize_per_tensor_affine"),
    FAKE("fake_quantize_per_channel_affine"),
    FAKE("fake_quantize_per_tensor_affine_cachemask"),
    FAKE("fake_quantize_per_channel_affine_cachemask"),
    FAKE("_fake_quantize_per_tensor_affine_cachemask_tensor_qparams"),
    FAKE("fused_moving_avg_obs_fake_quant"),
    LIKE_INPUT("int_repr", gcost_copy_work, "d", 0, 0),
    {"q_scale", .inputs = {1}, .shape = setting_shape, .roles = "s", .variant = GCOST_FLOAT64},
    {"q_zero_point", .inputs = {1}, .shape = setting_shape, .roles = "s", .variant = GCOST_INT64},
    {0},
};

const gcost_op gcost_quantized_ops[] = {
    LINEAR("linear", 0),
    LINEAR("linear_relu", 1),
    LINEAR("linear_leaky_relu", 1),
    LINEAR("linear_tanh", 1),
    LINEAR("linear_dynamic", 0),
    LINEAR("linear_relu_dynamic", 1),
    LINEAR("linear_dynamic_fp16", 0),
    LINEAR("linear_relu_dynamic_fp16", 1),
    CONV("conv1d", 1, 0),
    CONV("conv2d", 2, 0),
    CONV("conv3d", 3, 0),
    CONV("conv1d_relu", 1, 1),
    CONV("conv2d_relu", 2, 1),
    CONV("conv3d_relu", 3, 1),
    CONV("conv1d_dynamic", 1, 0),
    CONV("conv2d_dynamic", 2, 0),
    CONV("conv3d_dynamic", 3, 0),
    CONV("conv_transpose1d", 1, 0),
    CONV("conv_transpose2d", 2, 0),
    CONV("conv_transpose3d", 3, 0),
    {"matmul", .inputs = {2}, .shape = matmul_shape, .work = matmul_work, .roles = "DDz",
     .flags = GCOST_CONTRACTS},
    BINARY("add", 1, GCOST_SUM),
    BINARY("add_relu", 2, GCOST_SUM),
    BINARY("add_scalar", 1, 0),
    BINARY("add_scalar_relu", 2, 0),
    BINARY("mul", 1, 0),
    BINARY("mul_relu", 2, 0),
    BINARY("mul_scalar", 1, 0),
    BINARY("mul_scalar_relu", 2, 0),
    CAT("cat"),
    CAT("cat_relu"),
    ACTIVATION("relu6", 1),
    ACTIVATION("leaky_relu", 1),
    ACTIVATION("elu", 1),
    ACTIVATION("celu", 1),
    ACTIVATION("sigmoid", 1),
    ACTIVATION("clamp", 1),
    ACTIVATION("threshold", 1),
    ACTIVATION("hardswish", GCOST_FLOPS_SILU),
    LIKE_INPUT("prelu", gcost_elementwise_work, "dwb", 1, GCOST_ACTIVATION),
    BATCH_NORM("batch_norm", 0),
    BATCH_NORM("batch_norm1d", 0),
    BATCH_NORM("batch_norm2d", 0),
    BATCH_NORM("batch_norm3d", 0),
    BATCH_NORM("batch_norm_relu", 1),
    BATCH_NORM("batch_norm1d_relu", 1),
    BATCH_NORM("batch_norm2d_relu", 1),
    BATCH_NORM("batch_norm3d_relu", 1),
    LIKE_INPUT("softmax", norm_work, "dcb", GCOST_FLOPS_SOFTMAX, GCOST_SOFTMAX),
    LIKE_INPUT("layer_norm", norm_work, "dcwwb", GCOST_FLOPS_LAYER_NORM, 0),
    LIKE_INPUT("group_norm", norm_work, "dcwwb", GCOST_FLOPS_LAYER_NORM, GCOST_GROUP_NORM),
    LIKE_INPUT("instance_norm", norm_work, "dwwb", GCOST_FLOPS_LAYER_NORM, GCOST_GROUP_NORM),
    {"embedding_byte", .inputs = {2}, .shape = embedding_shape, .work = gcost_gather_work,
     .roles = "wc", .flops = GCOST_FLOPS_AFFINE},
    {0},
};

const gcost_op gcost_quantized_decomposed_ops[] = {
    CONVERT("quantize_per_tensor", quantize_shape, 5),
    CONVERT("dequantize_per_tensor", dequantize_shape, GCOST_KEYWORD),
    CONVERT("quantize_per_channel", quantize_shape, 6),
    CONVERT("dequantize_per_channel", dequantize_shape, GCOST_KEYWORD),
    CONVERT("quantize_per_token", quantize_shape, 5),
    CONVERT("dequantize_per_token", dequantize_shape, 6),
    CONVERT("quantize_per_channel_group", quantize_shape, 5),
    CONVERT("dequantize_per_channel_group", dequantize_shape, 7),
    FAKE("fake_quant_per_channel"),
    CHOOSE("choose_qparams", PER_TENSOR),
    CHOOSE("choose_qparams_symmetric", PER_TENSOR),
    CHOOSE("choose_qparams_per_token", PER_TOKEN),
    CHOOSE("choose_qparams_per_token_asymmetric", PER_TOKEN),
    {0},
};

const gcost_op gcost_torchao_ops[] = {
    CONVERT("quantize_affine", quantize_shape, 4),
    CONVERT("dequantize_affine", dequantize_shape, 7),
    {"choose_qparams_affine", .inputs = {3}, .shape = choose_blocks_shape,
     .work = gcost_reduce_work, .roles = "dc", .flops = 2, .traits = GCOST_QUANTIZATION},
    {0},
};

const gcost_op gcost_export_ops[] = {
    {"access_subclass_inner_tensor", .inputs = {1}, .shape = inner_tensor_shape, .roles = "-",
     .flags = GCOST_VIEW},
    {0},
};

/* What optimize_for_mobile() leaves: floating-point layers, with their parameters packed alike. */
const gcost_op gcost_prepacked_ops[] = {
    LINEAR("linear_clamp_run", 0),
    CONV("conv2d_clamp_run", 2, 0),
    CONV("conv2d_transpose_clamp_run", 2, 0),
    {0},
};
