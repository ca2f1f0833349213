/* ONNX Runtime's operators on 8-bit activations. */
#include "ops/ort/families.h"

/* ---- Contractions ---- */

static gcost_status scaled_matmul_shape(gcost_node *node, gcost_error *err)
{
    node->out[0]->dtype = node->in[2]->dtype;
    return gcost_onnx_product(node, node->in[0]->shape, node->in[1]->shape, err);
}

/* Each integer result is converted and scaled. */
static gcost_work *add_scaled_product(gcost_node *node, size_t bias)
{
    gcost_work *work = gcost_with_bias(gcost_onnx_add_product(node), gcost_input(node, bias));
    gcost_onnx_count(work, gcost_elements(node->out[0]), GCOST_FLOPS_AFFINE);
    return work;
}

/* MatMulIntegerToFloat and QGemm both have their bias at input 6. */
static void scaled_product_work(gcost_node *node)
{
    add_scaled_product(node, 6);
}

static void dynamic_matmul_work(gcost_node *node)
{
    gcost_onnx_add_dynamic_quantization(node);
    add_scaled_product(node, 4)->dtype = GCOST_UINT8;
}

/* Without a zero point for it, the result is not quantized. */
static gcost_status gemm_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *zero = gcost_input(node, 8);
    node->out[0]->dtype = zero ? zero->dtype : GCOST_FLOAT32;
    return gcost_onnx_gemm(node, node->in[0], node->in[3], gcost_input(node, 6), err);
}

static gcost_status lstm_shape(gcost_node *node, gcost_error *err)
{
    return gcost_onnx_recurrent(node, true, err);
}

static void lstm_work(gcost_node *node)
{
    gcost_add_recurrent(node, *(const gcost_recurrent *)node->geometry)->dtype = GCOST_UINT8;
}

/* ---- The rest: each operand is followed by its scale and zero point ---- */

static gcost_status binary_shape(gcost_node *node, gcost_error *err)
{
    if (!gcost_input(node, 3))
        return gcost_bad_model(err, "the second operand is missing");
    GCOST_TRY(gcost_same_shape(node, err));
    return gcost_broadcast(gcost_edit_shape(node->out[0]), node->in[3]->shape, err);
}

static gcost_status where_shape(gcost_node *node, gcost_error *err)
{
    gcost_set_type(node->out[0], node->in[1]->dtype, node->in[0]->shape);
    GCOST_TRY(gcost_broadcast(gcost_edit_shape(node->out[0]), node->in[1]->shape, err));
    return gcost_broadcast(gcost_edit_shape(node->out[0]), node->in[4]->shape, err);
}

static gcost_status pool_shape(gcost_node *node, gcost_error *err)
{
    node->out[0]->dtype = node->in[0]->dtype;
    return gcost_onnx_pool(node, gcost_attr_int(node, "channels_last", 0), err);
}

static gcost_status global_pool_shape(gcost_node *node, gcost_error *err)
{
    node->out[0]->dtype = node->in[0]->dtype;
    return gcost_onnx_global_pool(node, gcost_attr_int(node, "channels_last", 0), err);
}

static gcost_status mean_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape;
    const gcost_ints listed = gcost_attr_ints(node, "axes");
    unsigned axes = gcost_axis_range(0, in->rank);
    if (listed.count > 0)
        GCOST_TRY(gcost_axis_set(&listed, in->rank, &axes, err));
    node->out[0]->dtype = node->in[0]->dtype;
    *gcost_edit_shape(node->out[0]) =
        gcost_reduced_shape(in, axes, gcost_attr_int(node, "keepdims", 1));
    return gcost_onnx_keep_rows(node, axes, err);
}

static gcost_status softmax_shape(gcost_node *node, gcost_error *err)
{
    return gcost_onnx_softmax(node, gcost_attr_int(node, "opset", 13), err);
}

/* The result's scale and zero point come first. */
static gcost_status concat_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_onnx_need_all(node, err));
    if (node->in_count % 3 != 2)
        return gcost_bad_model(err, "each part needs a scale and a zero point");
    const size_t count = node->in_count / 3;
    gcost_tensor **parts = gcost_new_array(gcost_node_arena(node), gcost_tensor *, count);
    if (!parts)
        return gcost_out_of_memory(err);
    for (size_t i = 0; i < count; i++)
        parts[i] = node->in[2 + 3 * i];
    node->out[0]->dtype = node->in[1]->dtype;
    return gcost_concat_shape(parts, count, gcost_attr_int(node, "axis", 0),
                              gcost_edit_shape(node->out[0]), err);
}

/* These count as the operators that they stand for, without the rescaling. */
#define QUANTIZED(op, shape_rule, work_rule, count, kernel_traits)                                 \
    {                                                                                              \
        .name = (op), .inputs = {2, 5}, .shape = (shape_rule), .work = (work_rule), .roles = "db", \
        .flops = (count), .traits = (kernel_traits)                                                \
    }
#define BINARY(op, function, kernel_traits)                                                        \
    {                                                                                              \
        .name = (op), .inputs = {2, 8}, .shape = binary_shape,                                     \
        .value = gcost_onnx_quantized_binary_values, .work = gcost_elementwise_work,               \
        .roles = "dbbdb", .variant = (function), .flops = 1, .traits = (kernel_traits)             \
    }

static const char to_float_roles[] = "WW"   /* 0-1: A, B */
                                     "zzzz" /* 2-5: their scales, then their zero points */
                                     "i";   /* 6: bias */

static const char gemm_roles[] = "Wzz" /* 0-2: A, a_scale, a_zero_point */
                                 "Wzz" /* 3-5: B, b_scale, b_zero_point */
                                 "i"   /* 6: C */
                                 "zz"; /* 7-8: y_scale, y_zero_point */

static const char lstm_roles[] = "d"     /* 0: X */
                                 "ww"    /* 1-2: W, R */
                                 "i"     /* 3: B */
                                 "c"     /* 4: sequence_lens */
                                 "uu"    /* 5-6: initial_h, initial_c */
                                 "n"     /* 7: P */
                                 "zzzz"; /* 8-11: the scales and zero points of W and R */

const gcost_op gcost_ort_quantized_ops[] = {
    GCOST_CONVERSION("QuantizeLinear", gcost_onnx_quantize_shape, gcost_onnx_quantize_values),
    GCOST_CONVERSION("DequantizeLinear", gcost_onnx_dequantize_shape, gcost_onnx_dequantize_values),
    GCOST_CONTRACTION("DynamicQuantizeMatMul", 3, 5, scaled_matmul_shape, dynamic_matmul_work,
                      "Wwzzi"),
    GCOST_CONTRACTION("MatMulIntegerToFloat", 4, 7, scaled_matmul_shape, scaled_product_work,
                      to_float_roles),
    GCOST_CONTRACTION("QGemm", 6, 9, gemm_shape, scaled_product_work, gemm_roles),
    GCOST_CONTRACTION("QLinearConv", 8, 9, gcost_onnx_qlinear_conv_shape,
                      gcost_onnx_qlinear_conv_work, gcost_onnx_qlinear_conv_roles),
    {.name = "DynamicQuantizeLSTM",
     .inputs = {3, 12},
     .shape = lstm_shape,
     .work = lstm_work,
     .roles = lstm_roles,
     .flags = GCOST_CONTRACTS,
     .variant = 4},
    BINARY("QLinearAdd", GCOST_FN_ADD, GCOST_SUM),
    BINARY("QLinearMul", GCOST_FN_MUL, 0),
    QUANTIZED("QLinearLeakyRelu", gcost_same_shape, gcost_elementwise_work, 1, GCOST_ACTIVATION),
    QUANTIZED("QLinearSigmoid", gcost_same_shape, gcost_elementwise_work, 1, GCOST_ACTIVATION),
    QUANTIZED("QLinearSoftmax", softmax_shape, gcost_norm_work, GCOST_FLOPS_SOFTMAX, GCOST_SOFTMAX),
    QUANTIZED("QLinearAveragePool", pool_shape, gcost_pool_work, 0, 0),
    QUANTIZED("QLinearGlobalAveragePool", global_pool_shape, gcost_reduce_work, 1, 0),
    QUANTIZED("QLinearReduceMean", mean_shape, gcost_reduce_work, 1, 0),
    {.name = "QLinearWhere",
     .inputs = {9, 9},
     .shape = where_shape,
     .work = gcost_elementwise_work,
     .roles = "cdbbdb",
     .flops = 1},
    {.name = "QLinearConcat",
     .inputs = {5, GCOST_MANY},
     .shape = concat_shape,
     .work = gcost_copy_work,
     .roles = "bbd",
     .traits = GCOST_CONCAT},
    {0},
};
