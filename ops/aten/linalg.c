/* Inverses, solvers, determinants and factorizations. They have FLOPs, but no MACs. */
#include "ops/aten/arguments.h"
#include "ops/aten/elementwise.h"
#include "ops/aten/layout.h"
#include "ops/aten/promotion.h"
#include "ops/geometry.h"
#include "ops/records.h"

static gcost_status batch_of(const gcost_node *node, gcost_shape *batch, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape;
    GCOST_TRY(gcost_need_rank(node->in[0], 2, GCOST_MAX_RANK, "the matrix", err));
    *batch = gcost_reduced_shape(in, gcost_axis_range(in->rank - 2, in->rank), false);
    return gcost_need_equal(gcost_dim_at(in, -2), gcost_dim_at(in, -1), "the matrix's sides", err);
}

/* LAPACK answers by columns. The second result, where there is one, is its error codes. */
static gcost_status square_shape(gcost_node *node, gcost_error *err)
{
    gcost_shape batch;
    GCOST_TRY(batch_of(node, &batch, err));
    GCOST_TRY(gcost_same_shape(node, err));
    gcost_set_transposed(node, node->out[0], batch.rank, batch.rank + 1);
    gcost_set_type(gcost_output(node, 1), GCOST_INT32, &batch);
    return GCOST_OK;
}

static gcost_status determinant_shape(gcost_node *node, gcost_error *err)
{
    node->out[0]->dtype = node->in[0]->dtype;
    return batch_of(node, gcost_edit_shape(node->out[0]), err);
}

/* The right-hand sides are matrices, or one vector for each system. */
static gcost_status solve_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *sides = node->in[1]->shape;
    gcost_shape shape, rows = *node->in[0]->shape;
    GCOST_TRY(batch_of(node, &shape, err));
    gcost_shape_remove(&rows, rows.rank - 1);
    const bool vectors =
        sides->rank == 1 || (node->rules->variant && gcost_shapes_equal(&rows, sides));
    for (int i = 0; i < 2 - vectors; i++)
        gcost_shape_append(&shape, gcost_exact(1));
    GCOST_TRY(gcost_broadcast(&shape, sides, err));
    gcost_set_type(node->out[0], node->in[0]->dtype, &shape);
    if (!vectors)
        gcost_set_transposed(node, node->out[0], shape.rank - 2, shape.rank - 1);
    return GCOST_OK;
}

/* The determinant's sign and the logarithm of its size. */
static gcost_status slogdet_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(determinant_shape(node, err));
    gcost_set_type(gcost_output(node, 1), gcost_real_type(node->in[0]->dtype), node->out[0]->shape);
    return GCOST_OK;
}

/* The sizes of the matrices that are factored: rows, columns, and the lesser of the two. */
typedef enum { NO_AXIS, ROWS, COLUMNS, LESSER } side;

/* Makes output `index` a matrix for each of the input's, by columns, or else a real vector. */
static gcost_status set_factor(gcost_node *node, size_t index, side rows, side columns,
                               gcost_error *err)
{
    const gcost_tensor *in = node->in[0];
    GCOST_TRY(gcost_need_rank(in, 2, GCOST_MAX_RANK, "the matrix", err));
    const gcost_dim height = gcost_dim_at(in->shape, -2), width = gcost_dim_at(in->shape, -1);
    const gcost_dim sizes[] = {
        [ROWS] = height, [COLUMNS] = width, [LESSER] = gcost_min(height, width)};
    gcost_tensor *out = gcost_output(node, index);
    gcost_set_type(out, columns ? in->dtype : gcost_real_type(in->dtype), in->shape);
    gcost_edit_shape(out)->rank -= 2;
    gcost_shape_append(gcost_edit_shape(out), sizes[rows]);
    if (columns) {
        gcost_shape_append(gcost_edit_shape(out), sizes[columns]);
        gcost_set_transposed(node, out, out->shape->rank - 2, out->shape->rank - 1);
    }
    return GCOST_OK;
}

static gcost_status svd_shape(gcost_node *node, gcost_error *err)
{
    const bool full = gcost_flag_argument(node, 1, "full_matrices", true);
    GCOST_TRY(set_factor(node, 0, ROWS, full ? ROWS : LESSER, err));
    GCOST_TRY(set_factor(node, 1, LESSER, NO_AXIS, err));
    return set_factor(node, 2, full ? COLUMNS : LESSER, COLUMNS, err);
}

static gcost_status qr_shape(gcost_node *node, gcost_error *err)
{
    const side inner = gcost_text_argument_is(node, 1, "mode", "complete") ? ROWS : LESSER;
    GCOST_TRY(set_factor(node, 0, ROWS, inner, err));
    if (gcost_text_argument_is(node, 1, "mode", "r")) {
        *gcost_edit_shape(node->out[0]) = GCOST_SHAPE(gcost_exact(0));
        node->out[0]->strides = NULL;
    }
    return set_factor(node, 1, inner, COLUMNS, err);
}

/* Singular values, or eigenvalues and then their vectors. */
static gcost_status spectrum_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(set_factor(node, 0, LESSER, NO_AXIS, err));
    return set_factor(node, 1, ROWS, COLUMNS, err);
}

static gcost_status pseudoinverse_shape(gcost_node *node, gcost_error *err)
{
    return set_factor(node, 0, COLUMNS, ROWS, err);
}

/* Elimination takes on the order of n FLOPs for each element of a matrix of side n. */
static void elimination_work(gcost_node *node)
{
    const gcost_dim elements = gcost_max(gcost_elements(node->in[0]), gcost_elements(node->out[0]));
    gcost_add_reduce(node,
                     (gcost_rows){elements, gcost_dim_at(node->in[0]->shape, -1), gcost_exact(1)},
                     node->rules->flops);
}

/* Methods that iterate to find vectors take a few times as much; this is a round figure. */
enum { ITERATED = 10 };

#define MATRIX(op, arity, rule, cost, takes_vectors)                                               \
    {                                                                                              \
        op, .inputs = {arity}, .shape = (rule), .work = elimination_work,                          \
            .variant = (takes_vectors), .flops = (cost), .traits = GCOST_SEQUENTIAL                \
    }
#define CROSS(op)                                                                                  \
    {                                                                                              \
        op, .inputs = {2}, .shape = gcost_map_shape, .work = gcost_map_work,                       \
            .variant = GCOST_AS_INPUT, .flops = 3                                                  \
    }

const gcost_op gcost_aten_linalg_ops[] = {
    MATRIX("inverse", 1, square_shape, 2, false),
    MATRIX("linalg_inv", 1, square_shape, 2, false),
    MATRIX("linalg_inv_ex", 1, square_shape, 2, false),
    MATRIX("linalg_cholesky", 1, square_shape, 1, false),
    MATRIX("linalg_cholesky_ex", 1, square_shape, 1, false),
    MATRIX("det", 1, determinant_shape, 1, false),
    MATRIX("linalg_det", 1, determinant_shape, 1, false),
    MATRIX("logdet", 1, determinant_shape, 1, false),
    MATRIX("slogdet", 1, slogdet_shape, 1, false),
    MATRIX("linalg_slogdet", 1, slogdet_shape, 1, false),
    MATRIX("cholesky", 1, square_shape, 1, false),
    MATRIX("linalg_qr", 1, qr_shape, 2, false),
    MATRIX("linalg_svd", 1, svd_shape, ITERATED, false),
    MATRIX("linalg_svdvals", 1, spectrum_shape, 3, false),
    MATRIX("linalg_eigh", 1, spectrum_shape, ITERATED, false),
    MATRIX("linalg_eigvalsh", 1, spectrum_shape, 2, false),
    MATRIX("linalg_pinv", 1, pseudoinverse_shape, ITERATED, false),
    MATRIX("pinverse", 1, pseudoinverse_shape, ITERATED, false),
    MATRIX("linalg_solve", 2, solve_shape, 2, true),
    MATRIX("linalg_solve_triangular", 2, solve_shape, 1, false),
    CROSS("cross"),
    CROSS("linalg_cross"),
    {0},
};
