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
    gcost_set_packed(node, node->in[1], gcost_shape_elements(&weight),
                     gcost_attr_int(node, "bits", 4));
    node->out[0]->dtype = node->in[0]->dtype;
    return gcost_onnx_product(node, node->in[0]->shape, &weight, err);
}

static void matmul_work(gcost_node *node)
{
    gcost_with_bias(gcost_onnx_add_product(node), gcost_input(node, 5));
}

/* MatMulNBitsMlp and MatMulNBitsQkv take an input, a residual and the scale of an RMS norm; then a
 * weight, its scales and its bias for each projection. The row's variant is the number of those. */
enum { RESIDUAL = 1, NORM_SCALE = 2, FIRST_PROJECTION = 3, PROJECTION_INPUTS = 3 };
enum { GATED_MLP = 2, QKV = 3 };

static const char *width_name(const gcost_node *node, size_t projection)
{
    return node->rules->variant == GATED_MLP ? "N" : projection ? "Nkv" : "Nq";
}

static gcost_status projections_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *in = node->in[0];
    const size_t count = (size_t)node->rules->variant, results = count == QKV ? QKV : 1;
    int64_t k = 0, n = 0;
    GCOST_TRY(gcost_need_rank(in, 1, GCOST_MAX_RANK, "the input", err));
    GCOST_TRY(gcost_onnx_positive(node, "K", &k, err));
    GCOST_TRY(gcost_need_equal(gcost_dim_at(in->shape, -1), gcost_exact(k), "inner sizes", err));
    for (size_t i = 0; i < count; i++) {
        gcost_tensor *weight = gcost_input(node, FIRST_PROJECTION + i * PROJECTION_INPUTS);
        if (!weight)
            return gcost_bad_model(err, "projection %zu has no weight", i + 1);
        GCOST_TRY(gcost_onnx_positive(node, width_name(node, i), &n, err));
        gcost_set_packed(node, weight, gcost_times(gcost_exact(k), n),
                         gcost_attr_int(node, "bits", 4));
        gcost_tensor *out = gcost_output(node, i < results ? i : 0);
        gcost_set_type(out, in->dtype, in->shape);
        gcost_edit_shape(out)->dim[in->shape->rank - 1] = gcost_exact(n);
    }
    gcost_set_type(gcost_output(node, results), in->dtype, in->shape);
    return GCOST_OK;
}

static void projections_work(gcost_node *node)
{
    const gcost_shape *in = node->in[0]->shape;
    const gcost_rows rows = gcost_rows_along(in, 1U << (in->rank - 1));
    const gcost_dim one = gcost_exact(1);
    if (gcost_input(node, NORM_SCALE)) {
        const int sums = gcost_input(node, RESIDUAL) != NULL;
        gcost_work *norm = gcost_add_norm(node, rows, GCOST_FLOPS_RMS_NORM + sums);
        norm->written = gcost_elements(node->in[0]);
        norm->read = gcost_times(norm->written, 1 + sums);
    }
    for (size_t i = 0; i < (size_t)node->rules->variant; i++) {
        const size_t first = FIRST_PROJECTION + i * PROJECTION_INPUTS;
        const gcost_dim n = gcost_exact(gcost_attr_int(node, width_name(node, i), 0));
        gcost_with_bias(gcost_add_matmul(node, (gcost_matmul){one, rows.count, n, rows.length}),
                        gcost_input(node, first + 2));
        for (size_t j = 0; j < PROJECTION_INPUTS; j++)
            gcost_read_whole(node, gcost_input(node, first + j));
    }
    if (node->rules->variant == GATED_MLP)
        gcost_add_map(node, gcost_elements(node->out[0]), 2,
                      1 + gcost_ort_activation_flops(gcost_attr_string(node, "activation", "")), 0);
}

/* Data of type uint8 is packed along its last axis; a narrower type has its true shape. */
static gcost_status gather_shape(gcost_node *node, gcost_error *err)
{
    gcost_shape data = *node->in[0]->shape;
    int axis = 0;
    GCOST_TRY(gcost_axis(gcost_attr_int(node, "gather_axis", 0), data.rank, &axis, err));
    if (node->in[0]->dtype == GCOST_UINT8) {
        gcost_dim per_byte = {0};
        GCOST_TRY(gcost_onnx_divide(gcost_exact(8), gcost_attr_int(node, "bits", 4),
                                    "a byte's bits", &per_byte, err));
        data.dim[data.rank - 1] = gcost_mul(data.dim[data.rank - 1], per_byte);
        gcost_set_packed(node, node->in[0], gcost_shape_elements(&data),
                         gcost_attr_int(node, "bits", 4));
    }
    node->out[0]->dtype = node->in[2]->dtype;
    *gcost_edit_shape(node->out[0]) = gcost_onnx_taken_shape(&data, node->in[1]->shape, axis);
    return GCOST_OK;
}

static const char projections_roles[] =
    "ddn"  /* 0-2: the input, the residual and the norm's scale */
    "wzi"  /* 3-5: the first projection's weight, scales and bias */
    "wzi"  /* 6-8: the second's */
    "wzi"; /* 9-11: the third's */

const gcost_op gcost_ort_packed_ops[] = {
    GCOST_CONTRACTION("MatMulNBits", 3, 6, matmul_shape, matmul_work, "dwzzbi"),
    GCOST_CONTRACTION("MatMulBnb4", 3, 3, matmul_shape, matmul_work, "dwz"),
    {.name = "MatMulNBitsMlp",
     .inputs = {1, 9},
     .shape = projections_shape,
     .work = projections_work,
     .roles = projections_roles,
     .flags = GCOST_CONTRACTS,
     .variant = GATED_MLP},
    {.name = "MatMulNBitsQkv",
     .inputs = {1, 12},
     .shape = projections_shape,
     .work = projections_work,
     .roles = projections_roles,
     .flags = GCOST_CONTRACTS,
     .variant = QKV},
    {.name = "GatherBlockQuantized",
     .inputs = {3, 4},
     .shape = gather_shape,
     .work = gcost_gather_work,
     .roles = "wcz",
     .flops = GCOST_FLOPS_AFFINE},
    {0},
};
