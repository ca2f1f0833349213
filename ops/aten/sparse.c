/* Making, taking apart and multiplying sparse tensors. ops/sparse.c scales the work. */
#include "ops/sparse.h"

#include "ops/aten/arguments.h"
#include "ops/geometry.h"
#include "ops/records.h"

static void set_sparse(gcost_node *node, gcost_sparsity known)
{
    known.source = node->out[0]->name;
    node->out[0]->sparse = gcost_sparsity_of(gcost_node_arena(node), node->out[0], known);
}

/* The row's variant is the layout. Coalescing adds up duplicates, so may leave fewer values. */
static gcost_status convert_shape(gcost_node *node, gcost_error *err)
{
    const gcost_sparsity *from = node->in[0]->sparse;
    gcost_sparsity known = {(gcost_layout)node->rules->variant};
    GCOST_TRY(gcost_same_shape(node, err));
    if (from && known.layout != GCOST_BLOCKS)
        known.values = from->layout == GCOST_COO ? gcost_at_most(from->values) : from->values;
    set_sparse(node, known);
    return GCOST_OK;
}

/* (indices..., values, sizes): the row's variant is the layout, which says how many come first. */
static gcost_status build_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const gcost_layout layout = (gcost_layout)node->rules->variant;
    const int parts = layout == GCOST_COO ? 2 : 3;
    const gcost_tensor *values = node->in[parts - 1], *sizes = gcost_argument(node, parts, "size");
    if (values->kind != GCOST_TENSOR || !gcost_is_kind(sizes, GCOST_SEQUENCE))
        return GCOST_NO_VALUE; /* the greatest index decides the sizes */
    const gcost_ints listed = gcost_ints_of(sizes);
    const gcost_shape shape = gcost_ints_shape(&listed);
    gcost_set_type(node->out[0], values->dtype, &shape);
    gcost_sparsity known = {layout, gcost_elements(values), gcost_exact(0)};
    for (int i = 0; i < parts; i++)
        known.bytes = gcost_add(known.bytes, gcost_bytes(node->in[i]));
    set_sparse(node, known);
    return GCOST_OK;
}

/* (sparse axes, dense axes, sizes, indices, values) */
static gcost_status build_with_axes_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const gcost_ints listed = gcost_ints_of(node->in[2]);
    const gcost_shape shape = gcost_ints_shape(&listed);
    gcost_set_type(node->out[0], node->in[4]->dtype, &shape);
    set_sparse(node,
               (gcost_sparsity){GCOST_COO, gcost_elements(node->in[4]),
                                gcost_add(gcost_bytes(node->in[3]), gcost_bytes(node->in[4]))});
    return GCOST_OK;
}

enum { VALUES, COORDINATES };

/* The parts of a tensor whose every axis is sparse. Of any other, the shape is the file's to say.
 */
static gcost_status part_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const gcost_tensor *in = node->in[0];
    if (!in->sparse || in->sparse->layout == GCOST_BLOCKS || in->shape->rank > 2)
        return GCOST_NO_VALUE;
    gcost_set_type(node->out[0], in->dtype, &GCOST_SHAPE(in->sparse->values));
    if (node->rules->variant == COORDINATES)
        gcost_set_type(node->out[0], GCOST_INT64,
                       &GCOST_SHAPE(gcost_exact(in->shape->rank), in->sparse->values));
    return GCOST_OK;
}

static gcost_status sum_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape;
    unsigned axes = gcost_axis_range(0, in->rank);
    if (gcost_is_kind(gcost_argument(node, 1, "dim"), GCOST_SEQUENCE))
        GCOST_TRY(gcost_axes_argument(node, 1, "dim", in->rank, &axes, err));
    const gcost_shape shape = gcost_reduced_shape(in, axes, false);
    const gcost_rows rows = gcost_rows_along(in, axes);
    gcost_set_type(node->out[0], node->in[0]->dtype, &shape);
    return gcost_keep_geometry(node, &rows, sizeof rows, err);
}

/* The row's variant is the position of the first factor: 1 where a sum comes before it. */
static gcost_status product_shape(gcost_node *node, gcost_error *err)
{
    gcost_tensor *const *factors = node->in + node->rules->variant;
    node->out[0]->dtype = factors[1]->dtype;
    return gcost_matmul_shape(factors[0]->shape, factors[1]->shape, gcost_edit_shape(node->out[0]),
                              err);
}

/* A script does not say which of its inputs are sparse, but these operators are for such. */
static void product_work(gcost_node *node)
{
    gcost_tensor *const *factors = node->in + node->rules->variant;
    gcost_work *work = gcost_add_product(node, factors[0]->shape, factors[1]->shape);
    gcost_with_bias(work, node->rules->variant == 1);
    if (!factors[0]->sparse && !factors[1]->sparse)
        work->macs = gcost_at_most(work->macs);
}

/* sparse_sampled_addmm works out only the elements that its first operand stores. */
static gcost_status sampled_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(product_shape(node, err));
    const bool same = gcost_shapes_equal(node->in[0]->shape, node->out[0]->shape);
    node->out[0]->sparse = node->in[0]->sparse;
    if (!same || !node->out[0]->sparse)
        set_sparse(node, (gcost_sparsity){GCOST_CSR});
    return GCOST_OK;
}

static void sampled_work(gcost_node *node)
{
    const gcost_sparsity *wanted = node->out[0]->sparse;
    const gcost_dim one = gcost_exact(1), values = wanted ? wanted->values : gcost_unknown();
    gcost_with_bias(gcost_add_matmul(node, (gcost_matmul){one, values, one,
                                                          gcost_dim_at(node->in[1]->shape, -1)}),
                    true);
}

#define CONVERT(op, layout)                                                                        \
    {                                                                                              \
        op, .inputs = {1}, .shape = convert_shape, .work = gcost_copy_work, .roles = "dc",         \
            .variant = (layout)                                                                    \
    }
#define BUILD(op, layout)                                                                          \
    {                                                                                              \
        op, .inputs = {(layout) == GCOST_COO ? 2 : 3}, .shape = build_shape,                       \
            .work = gcost_copy_work, .variant = (layout)                                           \
    }
#define DENSIFY(op)                                                                                \
    {                                                                                              \
        op, .inputs = {1}, .shape = gcost_same_shape, .work = gcost_copy_work, .roles = "dc",      \
            .flags = GCOST_DENSE_RESULT                                                            \
    }
#define PRODUCT(op, first)                                                                         \
    {                                                                                              \
        op, .inputs = {2 + (first)}, .shape = product_shape, .work = product_work,                 \
            .roles = (first) ? "ID" : "D", .flags = GCOST_CONTRACTS, .variant = (first)            \
    }
#define PART(op, part)                                                                             \
    {                                                                                              \
        op, .inputs = {1}, .shape = part_shape, .flags = GCOST_VIEW | GCOST_DENSE_RESULT,          \
            .variant = (part)                                                                      \
    }
#define SOFTMAX(op)                                                                                \
    {                                                                                              \
        op, .inputs = {1}, .shape = gcost_same_shape, .work = gcost_elementwise_work,              \
            .roles = "dc", .flops = GCOST_FLOPS_SOFTMAX                                            \
    }

const gcost_op gcost_aten_sparse_ops[] = {
    CONVERT("to_sparse", GCOST_COO),
    CONVERT("_to_sparse", GCOST_COO),
    CONVERT("to_sparse_csr", GCOST_CSR),
    CONVERT("_to_sparse_csr", GCOST_CSR),
    CONVERT("to_sparse_csc", GCOST_CSC),
    CONVERT("_to_sparse_csc", GCOST_CSC),
    CONVERT("to_sparse_bsr", GCOST_BLOCKS),
    CONVERT("_to_sparse_bsr", GCOST_BLOCKS),
    CONVERT("to_sparse_bsc", GCOST_BLOCKS),
    CONVERT("_to_sparse_bsc", GCOST_BLOCKS),
    CONVERT("coalesce", GCOST_COO),
    CONVERT("_coalesce", GCOST_COO),
    BUILD("sparse_coo_tensor", GCOST_COO),
    BUILD("_sparse_coo_tensor_unsafe", GCOST_COO),
    BUILD("sparse_csr_tensor", GCOST_CSR),
    BUILD("sparse_csc_tensor", GCOST_CSC),
    BUILD("sparse_compressed_tensor", GCOST_CSR),
    {"_sparse_coo_tensor_with_dims_and_tensors", .inputs = {5}, .shape = build_with_axes_shape,
     .work = gcost_copy_work, .roles = "cccd"},
    DENSIFY("to_dense"),
    DENSIFY("_to_dense"),
    {"_sparse_sum", .inputs = {1}, .shape = sum_shape, .work = gcost_reduce_work, .roles = "dc",
     .flops = 1},
    SOFTMAX("_sparse_softmax"),
    SOFTMAX("_sparse_log_softmax"),
    PRODUCT("_sparse_mm", 0),
    PRODUCT("_sparse_mm_reduce_impl", 0),
    PRODUCT("_sparse_sparse_matmul", 0),
    PRODUCT("hspmm", 0),
    PRODUCT("smm", 0),
    PRODUCT("_sparse_addmm", 1),
    PRODUCT("sspaddmm", 1),
    {"sparse_sampled_addmm", .inputs = {3}, .shape = sampled_shape, .work = sampled_work,
     .roles = "ID", .flags = GCOST_CONTRACTS, .variant = 1},
    PART("values", VALUES),
    PART("_values", VALUES),
    PART("indices", COORDINATES),
    PART("_indices", COORDINATES),
    {0},
};
