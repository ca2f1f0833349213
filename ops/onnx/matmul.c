/* Matrix products. */
#include "ops/onnx/families.h"

gcost_status gcost_onnx_product(gcost_node *node, const gcost_shape *a, const gcost_shape *b,
                                gcost_error *err)
{
    GCOST_TRY(gcost_matmul_shape(a, b, gcost_edit_shape(node->out[0]), err));
    const gcost_shape factors[] = {*a, *b};
    return gcost_keep_geometry(node, factors, sizeof factors, err);
}

gcost_work *gcost_onnx_add_product(gcost_node *node)
{
    const gcost_shape *factors = node->geometry;
    return gcost_add_product(node, &factors[0], &factors[1]);
}

static gcost_status matmul_shape(gcost_node *node, gcost_error *err)
{
    node->out[0]->dtype = node->in[0]->dtype ? node->in[0]->dtype : node->in[1]->dtype;
    return gcost_matmul_shape(node->in[0]->shape, node->in[1]->shape,
                              gcost_edit_shape(node->out[0]), err);
}

static void matmul_work(gcost_node *node)
{
    gcost_add_product(node, node->in[0]->shape, node->in[1]->shape);
}

static gcost_status matmul_integer_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(matmul_shape(node, err));
    node->out[0]->dtype = GCOST_INT32;
    return GCOST_OK;
}

static gcost_status qlinear_matmul_shape(gcost_node *node, gcost_error *err)
{
    node->out[0]->dtype = node->in[7]->dtype;
    return gcost_onnx_product(node, node->in[0]->shape, node->in[3]->shape, err);
}

static void qlinear_matmul_work(gcost_node *node)
{
    gcost_onnx_count(gcost_onnx_add_product(node), gcost_elements(node->out[0]),
                     GCOST_FLOPS_AFFINE);
}

gcost_shape gcost_onnx_transposed_if(const gcost_node *node, const char *attribute,
                                     gcost_shape shape)
{
    if (shape.rank >= 2 && gcost_attr_int(node, attribute, 0)) {
        const gcost_dim last = shape.dim[shape.rank - 1];
        shape.dim[shape.rank - 1] = shape.dim[shape.rank - 2];
        shape.dim[shape.rank - 2] = last;
    }
    return shape;
}

/* Y = A B + C. Since opset 29 A may have any rank. */
gcost_status gcost_onnx_gemm(gcost_node *node, const gcost_tensor *a, const gcost_tensor *b,
                             const gcost_tensor *bias, gcost_error *err)
{
    const int most = gcost_opset(node) >= 29 ? GCOST_MAX_RANK : 2;
    GCOST_TRY(gcost_need_rank(a, 1, most, "the first factor", err));
    GCOST_TRY(gcost_need_rank(b, 2, 2, "the second factor", err));
    gcost_shape left = gcost_onnx_transposed_if(node, "transA", *a->shape);
    const gcost_shape right = gcost_onnx_transposed_if(node, "transB", *b->shape);
    if (left.rank == 1 && most == 2) /* ONNX Runtime takes a vector as one row */
        gcost_shape_insert(&left, 0, gcost_exact(1));
    GCOST_TRY(gcost_onnx_product(node, &left, &right, err));
    gcost_shape sum = *node->out[0]->shape;
    return bias ? gcost_broadcast(&sum, bias->shape, err) : GCOST_OK;
}

static gcost_status gemm_shape(gcost_node *node, gcost_error *err)
{
    node->out[0]->dtype = node->in[0]->dtype;
    return gcost_onnx_gemm(node, node->in[0], node->in[1], gcost_input(node, 2), err);
}

static void gemm_work(gcost_node *node)
{
    gcost_with_bias(gcost_onnx_add_product(node), gcost_input(node, 2));
}

/* Each of M rows is multiplied by S of G matrices: [M, K], [G, K, N] and [M, S] give [M, S, N]. */
static gcost_status grouped_matmul_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 2, 2, "the input", err));
    GCOST_TRY(gcost_need_rank(node->in[1], 3, 3, "the weight", err));
    GCOST_TRY(gcost_need_rank(node->in[2], 2, 2, "the index tensor", err));
    const gcost_dim *in = node->in[0]->shape->dim, *chosen = node->in[2]->shape->dim;
    const gcost_shape weight = gcost_onnx_transposed_if(node, "transB", *node->in[1]->shape);
    GCOST_TRY(gcost_need_equal(in[1], weight.dim[1], "inner sizes", err));
    GCOST_TRY(gcost_need_equal(in[0], chosen[0], "the numbers of rows and of choices", err));
    gcost_set_type(node->out[0], node->in[0]->dtype, &GCOST_SHAPE(in[0], chosen[1], weight.dim[2]));
    return GCOST_OK;
}

/* Only the chosen matrices are read. */
static void grouped_matmul_work(gcost_node *node)
{
    const gcost_dim *out = node->out[0]->shape->dim, k = node->in[0]->shape->dim[1];
    const gcost_dim rows = gcost_mul(out[0], out[1]);
    gcost_work *work = gcost_add_matmul(node, (gcost_matmul){gcost_exact(1), rows, out[2], k});
    work->weights = gcost_mul3(gcost_min(rows, node->in[1]->shape->dim[0]), k, out[2]);
    work->read = gcost_add(work->weights, gcost_mul(rows, k));
    gcost_with_bias(work, gcost_input(node, 3));
    const gcost_dim groups = node->in[1]->shape->dim[0];
    gcost_read_part(node, node->in[1], gcost_min(rows, groups), groups);
    gcost_read_part(node, gcost_input(node, 3), gcost_min(rows, groups), groups);
}

static gcost_status einsum_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_onnx_need_all(node, err));
    node->out[0]->dtype = node->in[0]->dtype;
    return gcost_einsum_shape(node, gcost_attr_string(node, "equation", ""), node->in,
                              node->in_count, err);
}

static gcost_status det_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape;
    GCOST_TRY(gcost_need_rank(node->in[0], 2, GCOST_MAX_RANK, "the input", err));
    node->out[0]->dtype = node->in[0]->dtype;
    *gcost_edit_shape(node->out[0]) =
        gcost_reduced_shape(in, gcost_axis_range(in->rank - 2, in->rank), false);
    return gcost_need_equal(gcost_dim_at(in, -2), gcost_dim_at(in, -1), "the matrix's sides", err);
}

/* LU factorization takes 2 n^3 / 3 operations. */
static void det_work(gcost_node *node)
{
    const gcost_shape *in = node->in[0]->shape;
    const gcost_rows rows = gcost_rows_along(in, gcost_axis_range(in->rank - 2, in->rank));
    const gcost_dim cubes = gcost_mul(gcost_elements(node->in[0]), gcost_dim_at(in, -1));
    gcost_add_reduce(node, rows, 0)->other_flops = gcost_over(gcost_times(cubes, 2), 3);
}

const gcost_op gcost_onnx_matmul_ops[] = {
    GCOST_CONTRACTION("MatMul", 2, 2, matmul_shape, matmul_work, "W"),
    GCOST_CONTRACTION("MatMulInteger", 2, 4, matmul_integer_shape, matmul_work, "WWz"),
    GCOST_CONTRACTION("QLinearMatMul", 8, 8, qlinear_matmul_shape, qlinear_matmul_work, "WzzWz"),
    GCOST_CONTRACTION("Gemm", 2, 3, gemm_shape, gemm_work, "WWi"),
    GCOST_CONTRACTION("GroupedMatMul", 3, 4, grouped_matmul_shape, grouped_matmul_work, "dwci"),
    GCOST_CONTRACTION("Einsum", 1, GCOST_MANY, einsum_shape, gcost_einsum_work, "W"),
    {.name = "Det",
     .inputs = {1, 1},
     .shape = det_shape,
     .work = det_work,
     .traits = GCOST_SEQUENTIAL},
    {0},
};
