/* Products, convolutions and activations that ONNX Runtime's optimizer joins to their neighbours.
 */
#include "ops/ort/families.h"

#include <strings.h>

int gcost_ort_activation_flops(const char *name)
{
    static const struct {
        const char *name;
        int flops;
    } compound[] = {{"", 0},
                    {"identity", 0},
                    {"none", 0},
                    {"swish", GCOST_FLOPS_SILU},
                    {"gelu", GCOST_FLOPS_GELU},
                    {"geglu", GCOST_FLOPS_GELU},
                    {"silu", GCOST_FLOPS_SILU},
                    {"swiglu", GCOST_FLOPS_SILU},
                    {"hardswish", GCOST_FLOPS_SILU}};
    for (size_t i = 0; i < GCOST_COUNT_OF(compound); i++)
        if (strcasecmp(name, compound[i].name) == 0)
            return compound[i].flops;
    return 1;
}

/* An epilogue is part of the contraction's kernel. */
static void count_activation(const gcost_node *node, gcost_work *work)
{
    const int named = gcost_ort_activation_flops(gcost_attr_string(node, "activation", ""));
    gcost_onnx_count(work, gcost_elements(node->out[0]), node->rules->flops + named);
}

/* A transposed batch moves the first axis to just before the last. */
static gcost_shape factor(const gcost_node *node, size_t input, const char *transposed,
                          const char *batch_transposed)
{
    gcost_shape shape = *node->in[input]->shape;
    if (shape.rank >= 3 && gcost_attr_int(node, batch_transposed, 0)) {
        const gcost_dim first = shape.dim[0];
        gcost_shape_remove(&shape, 0);
        gcost_shape_insert(&shape, shape.rank - 1, first);
    }
    return gcost_onnx_transposed_if(node, transposed, shape);
}

static gcost_status matmul_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape a = factor(node, 0, "transA", "transBatchA");
    const gcost_shape b = factor(node, 1, "transB", "transBatchB");
    node->out[0]->dtype = node->in[0]->dtype;
    return gcost_onnx_product(node, &a, &b, err);
}

static gcost_status gemm_shape(gcost_node *node, gcost_error *err)
{
    node->out[0]->dtype = node->in[0]->dtype;
    return gcost_onnx_gemm(node, node->in[0], node->in[1], gcost_input(node, 2), err);
}

static void product_work(gcost_node *node)
{
    count_activation(node, gcost_with_bias(gcost_onnx_add_product(node), gcost_input(node, 2)));
}

static gcost_status float8_gemm_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gemm_shape(node, err));
    node->out[0]->dtype = gcost_onnx_dtype(node, "dtype", GCOST_FLOAT32);
    return GCOST_OK;
}

gcost_status gcost_ort_conv_shape(gcost_node *node, gcost_error *err)
{
    node->out[0]->dtype = node->in[0]->dtype;
    return gcost_onnx_conv(node, node->in[1]->shape, false, err);
}

/* The weight too has its channels last. */
static gcost_status nhwc_conv_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[1], 3, GCOST_MAX_RANK, "the weight", err));
    gcost_shape weight = *node->in[1]->shape;
    const gcost_dim channels = gcost_dim_at(&weight, -1);
    gcost_shape_remove(&weight, weight.rank - 1);
    gcost_shape_insert(&weight, 1, channels);
    node->out[0]->dtype = node->in[0]->dtype;
    return gcost_onnx_conv(node, &weight, true, err);
}

/* Input 3 is a residual. */
void gcost_ort_conv_work(gcost_node *node)
{
    gcost_work *work = gcost_with_bias(gcost_add_conv(node, node->geometry), gcost_input(node, 2));
    const gcost_dim residual = gcost_elements(gcost_input(node, 3));
    work->read = gcost_add(work->read, residual);
    gcost_onnx_count(work, residual, 1);
    count_activation(node, work);
}

static gcost_status nhwc_pool_shape(gcost_node *node, gcost_error *err)
{
    node->out[0]->dtype = node->in[0]->dtype;
    return gcost_onnx_pool(node, true, err);
}

/* An addition for each input after the first, and then the row's function. */
static void biased_work(gcost_node *node)
{
    gcost_onnx_count(gcost_add_work(node, GCOST_WORK_ELEMENTWISE), gcost_elements(node->out[0]),
                     node->rules->flops + (gcost_input(node, 1) != NULL));
}

/* One half of the last axis gates the other. */
static gcost_status split_gelu_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 1, GCOST_MAX_RANK, "the input", err));
    GCOST_TRY(gcost_same_shape(node, err));
    gcost_dim *width = &gcost_edit_shape(node->out[0])->dim[node->out[0]->shape->rank - 1];
    return gcost_onnx_divide(*width, 2, "the width", width, err);
}

static gcost_status bias_softmax_shape(gcost_node *node, gcost_error *err)
{
    return gcost_onnx_softmax(node, 1, err);
}

#define BIASED(op, least, most, count, kernel_traits)                                              \
    {                                                                                              \
        .name = (op), .inputs = {least, most}, .shape = gcost_same_shape, .work = biased_work,     \
        .roles = "dwd", .flags = GCOST_ANY_RANK, .flops = (count), .traits = (kernel_traits)       \
    }

/* The first factor is sparse, so the dense product is a bound unless its values are counted. */
static gcost_status sparse_matmul_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(matmul_shape(node, err));
    node->out[0]->dtype = node->in[1]->dtype;
    return GCOST_OK;
}

static void sparse_matmul_work(gcost_node *node)
{
    gcost_work *work = gcost_onnx_add_product(node);
    if (!node->in[0]->sparse)
        work->macs = gcost_at_most(work->macs);
}

const gcost_op gcost_ort_fused_ops[] = {
    GCOST_CONTRACTION("SparseToDenseMatMul", 2, 2, sparse_matmul_shape, sparse_matmul_work, "WWi"),
    GCOST_CONTRACTION("FusedMatMul", 2, 2, matmul_shape, product_work, "WWi"),
    GCOST_CONTRACTION("FusedMatMulActivation", 2, 2, matmul_shape, product_work, "WWi"),
    GCOST_CONTRACTION("TransposeMatMul", 2, 2, matmul_shape, product_work, "WWi"),
    GCOST_CONTRACTION("FusedGemm", 2, 3, gemm_shape, product_work, "WWi"),
    GCOST_CONTRACTION("GemmFloat8", 2, 6, float8_gemm_shape, product_work, "WWiz"),
    {.name = "GemmFastGelu",
     .inputs = {2, 3},
     .shape = matmul_shape,
     .work = product_work,
     .roles = "WWi",
     .flags = GCOST_CONTRACTS,
     .flops = GCOST_FLOPS_GELU},
    GCOST_CONTRACTION("FusedConv", 2, 4, gcost_ort_conv_shape, gcost_ort_conv_work, "dwid"),
    GCOST_CONTRACTION("NhwcConv", 2, 3, nhwc_conv_shape, gcost_ort_conv_work, "dwi"),
    GCOST_CONTRACTION("NhwcFusedConv", 2, 4, nhwc_conv_shape, gcost_ort_conv_work, "dwid"),
    {.name = "NhwcMaxPool", .inputs = {1, 1}, .shape = nhwc_pool_shape, .work = gcost_pool_work},
    BIASED("Gelu", 1, 1, GCOST_FLOPS_GELU, GCOST_ACTIVATION),
    BIASED("FastGelu", 1, 2, GCOST_FLOPS_GELU, GCOST_ACTIVATION),
    BIASED("BiasGelu", 2, 2, GCOST_FLOPS_GELU, GCOST_ACTIVATION),
    BIASED("QuickGelu", 1, 1, GCOST_FLOPS_SILU + 1, GCOST_ACTIVATION),
    BIASED("BiasAdd", 3, 3, 1, GCOST_SUM),
    /* For each result: two biases, the activation and a product. */
    {.name = "BiasSplitGelu",
     .inputs = {2, 2},
     .shape = split_gelu_shape,
     .work = gcost_elementwise_work,
     .roles = "dw",
     .flops = GCOST_FLOPS_GELU + 3},
    {.name = "BiasSoftmax",
     .inputs = {2, 2},
     .shape = bias_softmax_shape,
     .work = gcost_norm_work,
     .roles = "db",
     .flops = GCOST_FLOPS_SOFTMAX + 1,
     .traits = GCOST_SOFTMAX | GCOST_WIDENED},
    {0},
};
