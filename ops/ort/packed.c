/* Operators whose weight holds several values in each byte, and whose activations are not
 * quantized. */
#include "ops/ort/families.h"

/* The weight is K by N, however it is stored. MatMulBnb4 without `transB` uses it as N by K. */
static gcost_status matmul_shape(gcost_node *node, gcost_error *err)
{
    int64_t k = 0, n = 0;
    GCOST_TRY(gcost_onnx_positive(node, "K", &k, err));
    GCOST_TRY(gcost_onnx_positive(node, "N", &n, err));
    const gcost_shape weight = gcost_attr_int(node, "transB", 1)
                                   ? GCOST_SHAPE(gcost_exact(k), gcost_exact(n))
                                   : GCOST_SHAPE(gcost_exact(n), gcost_exact(k));
    gcost_set_packed(node->in[1], gcost_shape_elements(&weight));
    node->out[0]->dtype = node->in[0]->dtype;
    return gcost_onnx_product(node, &node->in[0]->shape, &weight, err);
}

static void matmul_work(gcost_node *node)
{
    gcost_with_bias(gcost_onnx_add_product(node), gcost_input(node, 5));
}

/* Data of type uint8 is packed along its last axis; a narrower type has its true shape. */
static gcost_status gather_shape(gcost_node *node, gcost_error *err)
{
    gcost_shape data = node->in[0]->shape;
    int axis = 0;
    GCOST_TRY(gcost_axis(gcost_attr_int(node, "gather_axis", 0), data.rank, &axis, err));
    if (node->in[0]->dtype == GCOST_UINT8) {
        gcost_dim per_byte = {0};
        GCOST_TRY(gcost_onnx_divide(gcost_exact(8), gcost_attr_int(node, "bits", 4),
                                    "a byte's bits", &per_byte, err));
        data.dim[data.rank - 1] = gcost_mul(data.dim[data.rank - 1], per_byte);
        gcost_set_packed(node->in[0], gcost_shape_elements(&data));
    }
    node->out[0]->dtype = node->in[2]->dtype;
    node->out[0]->shape = gcost_onnx_taken_shape(&data, &node->in[1]->shape, axis);
    return GCOST_OK;
}

const gcost_op gcost_ort_packed_ops[] = {
    GCOST_CONTRACTION("MatMulNBits", 3, 6, matmul_shape, matmul_work, "dwbbbw"),
    GCOST_CONTRACTION("MatMulBnb4", 3, 3, matmul_shape, matmul_work, "dwb"),
    {.name = "GatherBlockQuantized",
     .inputs = {3, 4},
     .shape = gather_shape,
     .work = gcost_gather_work,
     .roles = "wcb",
     .flops = GCOST_FLOPS_AFFINE},
    {0},
};
