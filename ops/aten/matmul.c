/* Linear layers and the matrix products. */
#include "ops/aten/arguments.h"
#include "ops/aten/layout.h"
#include "ops/aten/promotion.h"
#include "ops/geometry.h"
#include "ops/records.h"

#include <string.h>

/* Whether BLAS can read the last two axes as they lie, by rows or by columns. */
static bool is_matrix(const gcost_shape *shape, const gcost_strides *strides)
{
    const int rows = shape->rank - 2, columns = rows + 1;
    return rows < 0 || strides->at[rows] == 1 || strides->at[columns] == 1 ||
           shape->dim[rows].size == 1 || shape->dim[columns].size == 1;
}

/* A factor is copied unless it can be viewed as `shape`, and that is a stack of matrices. */
static void stage_factor(gcost_node *node, const gcost_tensor *factor, const gcost_shape *shape)
{
    gcost_strides strides;
    if (!gcost_view_strides(factor, shape, &strides) || !is_matrix(shape, &strides))
        gcost_add_staging(node, factor, gcost_shape_elements(shape));
}

/* Against one matrix, the leading axes of `factor` fold into its rows. */
static void stage_rows(gcost_node *node, const gcost_tensor *factor)
{
    const gcost_shape *shape = factor->shape;
    stage_factor(
        node, factor,
        &GCOST_SHAPE(gcost_shape_product(shape, 0, shape->rank - 1), gcost_dim_at(shape, -1)));
}

/* Otherwise they are broadcast to `batch` matrices, and fold into one axis. */
static void stage_batch(gcost_node *node, const gcost_tensor *factor, gcost_dim batch)
{
    const gcost_shape *shape = factor->shape;
    const gcost_dim own = gcost_shape_product(shape, 0, shape->rank - 2);
    const gcost_dim rows = gcost_dim_at(shape, -2), columns = gcost_dim_at(shape, -1);
    if (!gcost_dim_is(own, 1) && gcost_dims_conflict(own, batch))
        gcost_add_staging(node, factor, gcost_mul3(batch, rows, columns));
    else
        stage_factor(node, factor, &GCOST_SHAPE(own, rows, columns));
}

/* The row's variant is the position of the first factor: 1 where a bias comes before it. */
static gcost_status product_shape(gcost_node *node, gcost_error *err)
{
    gcost_tensor *const *factors = node->in + node->rules->variant;
    node->out[0]->dtype = gcost_dtype_argument(node, GCOST_KEYWORD, "out_dtype", factors[0]->dtype);
    return gcost_matmul_shape(factors[0]->shape, factors[1]->shape, gcost_edit_shape(node->out[0]),
                              err);
}

static void product_work(gcost_node *node)
{
    const gcost_tensor *a = node->in[node->rules->variant], *b = node->in[node->rules->variant + 1];
    const gcost_shape *out = node->out[0]->shape;
    if (a->shape->rank > 1 && b->shape->rank > 2) {
        const gcost_dim batch = gcost_shape_product(out, 0, out->rank - 2);
        stage_batch(node, a, out->rank > 2 ? batch : gcost_unknown());
        stage_batch(node, b, out->rank > 2 ? batch : gcost_unknown());
    } else {
        stage_rows(node, a);
    }
    gcost_work *work = gcost_add_product(node, a->shape, b->shape);
    work->dtype = a->dtype;
    gcost_with_bias(work, node->rules->variant == 1);
}

static gcost_status integer_product_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(product_shape(node, err));
    node->out[0]->dtype = GCOST_INT32;
    return GCOST_OK;
}

static gcost_status scaled_product_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(product_shape(node, err));
    node->out[0]->dtype = gcost_dtype_argument(node, 6, "out_dtype", node->in[0]->dtype);
    return GCOST_OK;
}

/* The products of a batch are summed. */
static gcost_status addbmm_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(product_shape(node, err));
    gcost_shape_remove(gcost_edit_shape(node->out[0]), 0);
    return GCOST_OK;
}

/* A mixture of experts' product. Offsets share out the rows, the columns or the inner axis of a
 * matrix among the groups, so each element of it is used once. */
static gcost_status grouped_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *a = node->in[0]->shape, *b = node->in[1]->shape;
    GCOST_TRY(gcost_need_rank(node->in[0], 2, 3, "the first factor", err));
    GCOST_TRY(gcost_need_rank(node->in[1], 2, 3, "the second factor", err));
    GCOST_TRY(gcost_need_equal(gcost_dim_at(a, -1), gcost_dim_at(b, -2), "inner sizes", err));
    gcost_shape shape = GCOST_SHAPE(gcost_dim_at(a, -2), gcost_dim_at(b, -1));
    if (a->rank == b->rank)
        gcost_shape_insert(
            &shape, 0, a->rank == 3 ? a->dim[0] : gcost_elements(gcost_argument(node, 2, "offs")));
    gcost_set_type(node->out[0], gcost_dtype_argument(node, 4, "out_dtype", node->in[0]->dtype),
                   &shape);
    return GCOST_OK;
}

static void grouped_work(gcost_node *node)
{
    const gcost_shape *a = node->in[0]->shape, *b = node->in[1]->shape;
    const gcost_dim batch = a->rank == 3 && b->rank == 3 ? a->dim[0] : gcost_exact(1);
    gcost_work *work = gcost_add_matmul(
        node, (gcost_matmul){batch, gcost_dim_at(a, -2), gcost_dim_at(b, -1), gcost_dim_at(a, -1)});
    /* No more experts are read than there are rows. */
    work->weights = gcost_min(gcost_elements(node->in[1]), work->macs);
    work->read = gcost_add(gcost_elements(node->in[0]), work->weights);
    const gcost_tensor *bias = gcost_argument(node, 3, "bias");
    gcost_with_bias(work, bias != NULL);
    if (a->rank == 2 && b->rank == 3) {
        const gcost_dim used = gcost_min(a->dim[0], b->dim[0]);
        gcost_read_part(node, node->in[1], used, b->dim[0]);
        gcost_read_part(node, bias, used, b->dim[0]);
    } else if (a->rank == 3 && b->rank == 2) {
        gcost_read_part(node, node->in[0], gcost_min(b->dim[1], a->dim[0]), a->dim[0]);
    }
}

/* The weight is [out, in], or just [in]. */
static gcost_shape transposed_weight(const gcost_tensor *weight)
{
    const gcost_shape *shape = weight->shape;
    return shape->rank == 2 ? GCOST_SHAPE(shape->dim[1], shape->dim[0]) : *shape;
}

static gcost_status linear_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[1], 1, 2, "the weight", err));
    const gcost_shape weight = transposed_weight(node->in[1]);
    node->out[0]->dtype = node->in[0]->dtype;
    return gcost_matmul_shape(node->in[0]->shape, &weight, gcost_edit_shape(node->out[0]), err);
}

static void linear_work(gcost_node *node)
{
    const gcost_shape weight = transposed_weight(node->in[1]);
    stage_rows(node, node->in[0]);
    gcost_with_bias(gcost_add_product(node, node->in[0]->shape, &weight),
                    node->rules->variant == 0 && gcost_argument(node, 2, "bias"));
}

/* (input, weight, group size, scales). The weight's packing depends on the device, but the scales
 * are always [groups, outputs, 2]. */
static gcost_status int4_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 2, 2, "the input", err));
    GCOST_TRY(gcost_need_rank(node->in[3], 3, 3, "the scales", err));
    const gcost_dim *in = node->in[0]->shape->dim;
    const gcost_matmul product = {gcost_exact(1), in[0], node->in[3]->shape->dim[1], in[1]};
    gcost_set_type(node->out[0], node->in[0]->dtype, &GCOST_SHAPE(product.m, product.n));
    gcost_set_packed(node, node->in[1], gcost_mul(product.n, product.k), 4);
    return gcost_keep_geometry(node, &product, sizeof product, err);
}

/* What bilinear() is decomposed to. It differs only in taking the weight second, and one row of
 * each input at a time. */
static gcost_status trilinear_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 2, 2, "the input", err));
    GCOST_TRY(gcost_need_rank(node->in[1], 3, 3, "the weight", err));
    gcost_set_type(node->out[0], node->in[0]->dtype,
                   &GCOST_SHAPE(node->in[0]->shape->dim[0], node->in[1]->shape->dim[0]));
    return GCOST_OK;
}

/* y[o] = x1 * W[o] * x2: a linear map of x1, then a dot product with x2 for each output. */
static gcost_status bilinear_shape(gcost_node *node, gcost_error *err)
{
    gcost_tensor *out = node->out[0];
    GCOST_TRY(gcost_need_rank(node->in[0], 1, GCOST_MAX_RANK, "the input", err));
    GCOST_TRY(gcost_need_rank(node->in[2], 3, 3, "the weight", err));
    GCOST_TRY(gcost_same_shape(node, err));
    gcost_edit_shape(out)->dim[out->shape->rank - 1] = node->in[2]->shape->dim[0];
    return GCOST_OK;
}

/* The row's variant is the position of the weight. */
static void bilinear_work(gcost_node *node)
{
    const gcost_shape *x = node->in[0]->shape;
    const gcost_dim *w = node->in[node->rules->variant]->shape->dim;
    const gcost_dim rows = gcost_shape_product(x, 0, x->rank - 1), one = gcost_exact(1);
    gcost_add_matmul(node, (gcost_matmul){one, rows, gcost_mul(w[0], w[2]), w[1]});
    gcost_with_bias(gcost_add_matmul(node, (gcost_matmul){rows, w[0], one, w[2]}),
                    gcost_is_kind(gcost_argument(node, 3, "bias"), GCOST_TENSOR));
    gcost_read_whole(node, node->in[3 - node->rules->variant]); /* x2 */
    gcost_read_whole(node, gcost_argument(node, 3, "bias"));
}

/* Sums over the sets of axes `a_axes` and `b_axes`; the others of both factors remain. */
static gcost_status contract(gcost_node *node, unsigned a_axes, unsigned b_axes, gcost_error *err)
{
    const gcost_shape *a = node->in[0]->shape, *b = node->in[1]->shape;
    gcost_shape shape = gcost_reduced_shape(a, a_axes, false);
    const gcost_shape rest = gcost_reduced_shape(b, b_axes, false);
    const gcost_matmul product = {gcost_exact(1), gcost_shape_elements(&shape),
                                  gcost_shape_elements(&rest), gcost_rows_along(a, a_axes).length};
    gcost_shape_append_axes(&shape, &rest, 0, rest.rank);
    gcost_set_type(node->out[0], node->in[0]->dtype, &shape);
    return gcost_keep_geometry(node, &product, sizeof product, err);
}

static gcost_status tensordot_shape(gcost_node *node, gcost_error *err)
{
    unsigned axes[2] = {0};
    for (int i = 0; i < 2; i++)
        if (!gcost_dim_is(gcost_list_length(node->in[2 + i]), 0))
            GCOST_TRY(
                gcost_axes_argument(node, 2 + i, "dims", node->in[i]->shape->rank, &axes[i], err));
    return contract(node, axes[0], axes[1], err);
}

static gcost_status inner_shape(gcost_node *node, gcost_error *err)
{
    const int a = node->in[0]->shape->rank, b = node->in[1]->shape->rank;
    return contract(node, b ? gcost_axis_range(a - 1, a) : 0, a ? gcost_axis_range(b - 1, b) : 0,
                    err);
}

static gcost_status outer_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(contract(node, 0, 0, err));
    node->out[0]->dtype = gcost_result_type(node->in, 2);
    return GCOST_OK;
}

/* Axes are aligned from the right, and multiplied. */
static gcost_status kron_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const bool second_deeper = node->in[1]->shape->rank > node->in[0]->shape->rank;
    const gcost_shape *other = node->in[!second_deeper]->shape;
    gcost_shape shape = *node->in[second_deeper]->shape;
    for (int i = 1; i <= other->rank; i++)
        shape.dim[shape.rank - i] =
            gcost_mul(shape.dim[shape.rank - i], other->dim[other->rank - i]);
    gcost_set_type(node->out[0], gcost_result_type(node->in, 2), &shape);
    return GCOST_OK;
}

/* The distance from each row of one matrix to each of another. */
static gcost_status cdist_shape(gcost_node *node, gcost_error *err)
{
    gcost_shape other = *node->in[1]->shape, *out = gcost_edit_shape(node->out[0]);
    GCOST_TRY(gcost_need_rank(node->in[0], 2, GCOST_MAX_RANK, "x1", err));
    GCOST_TRY(gcost_need_rank(node->in[1], 2, GCOST_MAX_RANK, "x2", err));
    const gcost_dim rows = gcost_dim_at(&other, -2), width = gcost_dim_at(&other, -1);
    other.dim[other.rank - 2] = width;
    other.dim[other.rank - 1] = rows;
    node->out[0]->dtype = node->in[0]->dtype;
    GCOST_TRY(gcost_matmul_shape(node->in[0]->shape, &other, out, err));
    const gcost_rows pairs = {gcost_shape_elements(out), width, gcost_exact(1)};
    return gcost_keep_geometry(node, &pairs, sizeof pairs, err);
}

/* PyTorch finds Euclidean distances with one product, of rows that it has extended by their squared
 * norm and a 1: always in mode 1, and in mode 0 past this many rows. */
enum { MOST_DIRECT_ROWS = 25, BY_PRODUCT = 1 };

static void cdist_work(gcost_node *node)
{
    const gcost_shape *out = node->out[0]->shape;
    const gcost_dim m = gcost_dim_at(out, -2), n = gcost_dim_at(out, -1);
    const gcost_dim mode = gcost_size_argument(node, 3, "compute_mode", node->rules->variant);
    const bool many = !gcost_is_known(gcost_max(m, n)) || gcost_max(m, n).size > MOST_DIRECT_ROWS;
    if (gcost_as_real(gcost_scalar_argument(node, 2, "p", gcost_real(2))) != 2 ||
        !(gcost_dim_is(mode, BY_PRODUCT) || (gcost_dim_is(mode, 0) && many))) {
        gcost_reduce_work(node);
        return;
    }
    const gcost_dim width = ((const gcost_rows *)node->geometry)->length;
    gcost_work *work =
        gcost_add_matmul(node, (gcost_matmul){gcost_shape_product(out, 0, out->rank - 2), m, n,
                                              gcost_plus(width, 2)});
    /* The norms, then a clamp and a root for each result. */
    work->other_flops =
        gcost_times(gcost_add(gcost_add(gcost_elements(node->in[0]), gcost_elements(node->in[1])),
                              work->written),
                    2);
}

static void kept_product_work(gcost_node *node)
{
    gcost_add_matmul(node, *(const gcost_matmul *)node->geometry);
}

/* Two operands are contracted as one bmm, whose result lies with the axes of both outermost, then
 * those of the first, then those of the second. The output is a permuted view of that. */
static void lay_out_einsum(gcost_node *node, const char *equation)
{
    gcost_tensor *out = node->out[0];
    const char *comma = strchr(equation, ','), *arrow = strstr(equation, "->");
    if (!comma || !arrow || comma > arrow)
        return;
    int group[GCOST_MAX_RANK] = {0}, letters = 0, axis = 0;
    for (const char *c = arrow + 2; *c; c++)
        letters += *c != ' ' && *c != '.';
    for (const char *c = arrow + 2; *c && axis < out->shape->rank; c++) {
        if (*c == ' ' || (*c == '.' && c[-1] == '.'))
            continue;
        const bool left = memchr(equation, *c, (size_t)(comma - equation));
        const bool right = memchr(comma, *c, (size_t)(arrow - comma));
        for (int n = *c == '.' ? out->shape->rank - letters : 1; n > 0 && axis < out->shape->rank;
             n--)
            group[axis++] = left ? !right : 2;
    }
    gcost_strides strides = {{0}};
    int64_t stride = 1;
    for (int g = 2; g >= 0; g--)
        for (axis = out->shape->rank - 1; axis >= 0; axis--)
            if (group[axis] == g) {
                strides.at[axis] = stride;
                stride = gcost_stride_times(stride, out->shape->dim[axis].size);
            }
    gcost_set_strides(node, out, &strides);
}

static gcost_status einsum_shape(gcost_node *node, gcost_error *err)
{
    const char *equation = node->in[0]->text;
    const gcost_tensor *operands = node->in[1];
    GCOST_TRY(gcost_need_tensors(operands, err));
    if (!equation || !gcost_is_whole_list(operands))
        return GCOST_NO_VALUE;
    node->out[0]->dtype = operands->items[0]->dtype;
    GCOST_TRY(gcost_einsum_shape(node, equation, operands->items, operands->item_count, err));
    if (operands->item_count == 2)
        lay_out_einsum(node, equation);
    return GCOST_OK;
}

#define CONTRACTION(op, arity, rule, cost, uses, first)                                            \
    {                                                                                              \
        op, .inputs = {arity}, .shape = (rule), .work = (cost), .roles = (uses),                   \
            .flags = GCOST_CONTRACTS, .variant = (first)                                           \
    }
#define PRODUCT(op) CONTRACTION(op, 2, product_shape, product_work, "D", 0)
#define BIASED(op) CONTRACTION(op, 3, product_shape, product_work, "ID", 1)
#define OUTER(op)                                                                                  \
    {                                                                                              \
        op, .inputs = {2}, .shape = outer_shape, .work = gcost_elementwise_work, .flops = 1        \
    }
#define CDIST(op, mode)                                                                            \
    {                                                                                              \
        op, .inputs = {2}, .shape = cdist_shape, .work = cdist_work, .roles = "D",                 \
            .flags = GCOST_CONTRACTS, .variant = (mode), .flops = 3, .traits = GCOST_WIDENED       \
    }

const gcost_op gcost_aten_matmul_ops[] = {
    CONTRACTION("linear", 2, linear_shape, linear_work, "DWi", 0),
    CONTRACTION("_weight_int8pack_mm", 3, linear_shape, linear_work, "dwz", 1),
    CONTRACTION("bilinear", 3, bilinear_shape, bilinear_work, "ddwi", 2),
    CONTRACTION("_trilinear", 3, trilinear_shape, bilinear_work, "dwdc", 1),
    CONTRACTION("_weight_int4pack_mm", 4, int4_shape, kept_product_work, "dwcz", 0),
    CONTRACTION("_weight_int4pack_mm_for_cpu", 4, int4_shape, kept_product_work, "dwcz", 0),
    PRODUCT("matmul"),
    PRODUCT("linalg_matmul"),
    PRODUCT("mm"),
    PRODUCT("bmm"),
    PRODUCT("mv"),
    PRODUCT("dot"),
    PRODUCT("vdot"),
    BIASED("addmm"),
    BIASED("baddbmm"),
    BIASED("addmv"),
    BIASED("_addmm_activation"),
    CONTRACTION("addbmm", 3, addbmm_shape, product_work, "ID", 1),
    CONTRACTION("_int_mm", 2, integer_product_shape, product_work, "DW", 0),
    CONTRACTION("_scaled_mm", 4, scaled_product_shape, product_work, "DWzziz", 0),
    CONTRACTION("_grouped_mm", 2, grouped_shape, grouped_work, "DWci", 0),
    CONTRACTION("tensordot", 4, tensordot_shape, kept_product_work, "DDc", 0),
    CONTRACTION("inner", 2, inner_shape, kept_product_work, "D", 0),
    CONTRACTION("einsum", 2, einsum_shape, gcost_einsum_work, "cDc", GCOST_EINSUM_MULTIPLIES),
    OUTER("outer"),
    {"kron", .inputs = {2}, .shape = kron_shape, .work = gcost_elementwise_work, .flops = 1},
    OUTER("ger"),
    CDIST("cdist", 0),
    CDIST("_cdist_forward", 0),
    CDIST("_euclidean_dist", BY_PRODUCT),
    {0},
};

/* What the transformers library's mixtures of experts call where _grouped_mm cannot run. */
const gcost_op gcost_transformers_ops[] = {
    CONTRACTION("grouped_mm_fallback", 3, grouped_shape, grouped_work, "DWc", 0),
    {0},
};
