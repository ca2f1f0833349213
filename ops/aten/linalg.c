/* Inverses, solvers and determinants of square matrices. They have FLOPs, but no MACs. */
#include "ops/aten/arguments.h"
#include "ops/aten/elementwise.h"
#include "ops/aten/layout.h"
#include "ops/geometry.h"
#include "ops/records.h"

static gcost_status batch_of(const gcost_node *node, gcost_shape *batch, gcost_error *err)
{
    const gcost_shape *in = &node->in[0]->shape;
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
    return batch_of(node, &node->out[0]->shape, err);
}

/* The right-hand sides are matrices, or one vector for each system. */
static gcost_status solve_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *sides = &node->in[1]->shape;
    gcost_shape shape, rows = node->in[0]->shape;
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

/* Elimination takes on the order of n FLOPs for each element of a matrix of side n. */
static void elimination_work(gcost_node *node)
{
    const gcost_dim elements = gcost_max(gcost_elements(node->in[0]), gcost_elements(node->out[0]));
    gcost_add_reduce(node,
                     (gcost_rows){elements, gcost_dim_at(&node->in[0]->shape, -1), gcost_exact(1)},
                     node->rules->flops);
}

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
    MATRIX("linalg_solve", 2, solve_shape, 2, true),
    MATRIX("linalg_solve_triangular", 2, solve_shape, 1, false),
    CROSS("cross"),
    CROSS("linalg_cross"),
    {0},
};
