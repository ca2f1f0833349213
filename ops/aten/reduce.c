/* Reductions and scans along axes. */
#include "ops/aten/arguments.h"
#include "ops/aten/elementwise.h"
#include "ops/aten/promotion.h"
#include "ops/aten/python.h"
#include "ops/geometry.h"
#include "ops/records.h"
#include "ops/values.h"

/* A row's variant is a gcost_function, which evaluates small tensors, plus a set of these. */
enum {
    SUMMED = 1 << 8, /* integers widen */
    TO_BOOL = 1 << 9,
    TO_INDEX = 1 << 10,
    TO_REAL = 1 << 11,
    WITH_INDEX = 1 << 12,  /* the second result is positions; otherwise it is like the first */
    AFTER_ORDER = 1 << 13, /* a norm's order comes before the axes */
    TO_FLOAT = 1 << 14
};

static gcost_function fold_of(const gcost_node *node)
{
    return (gcost_function)(node->rules->variant & GCOST_FUNCTION_MASK);
}

static gcost_dtype reduced_type(const gcost_node *node)
{
    const int variant = node->rules->variant;
    const gcost_dtype dtype = node->in[0]->dtype;
    if (variant & TO_BOOL)
        return dtype == GCOST_UINT8 ? dtype : GCOST_BOOL;
    if (variant & TO_INDEX)
        return GCOST_INT64;
    const gcost_dtype chosen = gcost_dtype_argument(
        node, GCOST_KEYWORD, "dtype", variant & SUMMED ? gcost_summed_type(dtype) : dtype);
    if (variant & TO_FLOAT)
        return gcost_floating_type(chosen);
    return variant & TO_REAL ? gcost_floating_type(gcost_real_type(chosen)) : chosen;
}

static gcost_status keep_rows(gcost_node *node, unsigned axes, gcost_error *err)
{
    const gcost_rows rows = gcost_rows_along(node->in[0]->shape, axes);
    return gcost_keep_geometry(node, &rows, sizeof rows, err);
}

static gcost_status reduce_axes(gcost_node *node, unsigned axes, bool keep, gcost_error *err)
{
    gcost_tensor *out = node->out[0];
    const gcost_shape shape = gcost_reduced_shape(node->in[0]->shape, axes, keep);
    gcost_set_type(out, reduced_type(node), &shape);
    gcost_set_type(gcost_output(node, 1),
                   node->rules->variant & WITH_INDEX ? GCOST_INT64 : out->dtype, &shape);
    if (fold_of(node))
        gcost_reduce_values(node, out, fold_of(node), node->in[0], axes);
    return keep_rows(node, axes, err);
}

static gcost_status reduce_at(gcost_node *node, int dim_position, int keep_position,
                              gcost_error *err)
{
    unsigned axes = 0;
    GCOST_TRY(gcost_axes_argument(node, dim_position, "dim", node->in[0]->shape->rank, &axes, err));
    return reduce_axes(node, axes, gcost_flag_argument(node, keep_position, "keepdim", false), err);
}

/* all(), any(), sum(), min() and max() of a Python list. */
static gcost_status fold_list(gcost_node *node)
{
    const gcost_tensor *list = node->in[0];
    const gcost_function fold = fold_of(node);
    gcost_dtype dtype = list->item_count ? list->items[0]->dtype : GCOST_INT64;
    if (node->rules->variant & TO_BOOL)
        dtype = GCOST_BOOL;
    gcost_scalar value =
        list->item_count ? gcost_list_at(list, 0) : gcost_integer(fold == GCOST_FN_AND);
    for (size_t i = 1; i < list->item_count; i++)
        value = gcost_apply(fold, value, gcost_list_at(list, (int64_t)i), dtype);
    gcost_set_number(node, node->out[0], gcost_is_whole_list(list) ? value : (gcost_scalar){0},
                     dtype);
    return GCOST_OK;
}

static gcost_status reduce_shape(gcost_node *node, gcost_error *err)
{
    if (node->in[0]->kind == GCOST_SEQUENCE)
        return fold_list(node);
    const int position = node->rules->variant & AFTER_ORDER ? 2 : 1;
    return reduce_at(node, position, position + 1, err);
}

static void reduce_work(gcost_node *node)
{
    if (!node->geometry)
        gcost_map_work(node);
    else if (!gcost_is_size_arithmetic(node))
        gcost_reduce_work(node);
}

/* min() and max() reduce one tensor, or compare two tensors or two numbers. */
static gcost_status extreme_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *other = gcost_argument(node, 1, "other");
    if (other && !gcost_has_tensor_operand(node))
        return gcost_python_arithmetic(node, fold_of(node), err);
    if (!gcost_is_kind(other, GCOST_TENSOR))
        return reduce_shape(node, err);
    GCOST_TRY(gcost_broadcast_operands(node, gcost_result_type(node->in, 2), err));
    gcost_map_values(node, node->out[0], fold_of(node), node->in[0], other);
    return GCOST_OK;
}

/* var(unbiased), var(dim, unbiased, keepdim), or var(dim) with the rest by keyword. */
static gcost_status variance_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *second = gcost_argument(node, 1, "dim");
    GCOST_TRY(reduce_at(node, second && second->dtype == GCOST_BOOL ? GCOST_KEYWORD : 1, 3, err));
    gcost_output(node, 1)->dtype = node->in[0]->dtype; /* the mean */
    return GCOST_OK;
}

/* mode() and kthvalue() default to the last axis. */
static gcost_status last_axis_shape(gcost_node *node, gcost_error *err)
{
    const int position = node->rules->variant & AFTER_ORDER ? 2 : 1;
    int axis = 0;
    GCOST_TRY(gcost_axis_argument(node, position, "dim", -1, node->in[0]->shape->rank, &axis, err));
    return reduce_axes(node, 1U << axis, gcost_flag_argument(node, position + 1, "keepdim", false),
                       err);
}

static gcost_status matrix_norm_shape(gcost_node *node, gcost_error *err)
{
    const int rank = node->in[0]->shape->rank;
    if (gcost_argument(node, 2, "dim"))
        return reduce_at(node, 2, 3, err);
    return reduce_axes(node, gcost_axis_range(rank - 2, rank),
                       gcost_flag_argument(node, 3, "keepdim", false), err);
}

/* A vector of quantiles adds a first axis. */
static gcost_status quantile_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *quantiles = gcost_argument(node, 1, "q");
    GCOST_TRY(reduce_at(node, 2, 3, err));
    if (quantiles && quantiles->shape->rank == 1)
        gcost_shape_insert(gcost_edit_shape(node->out[0]), 0, quantiles->shape->dim[0]);
    return GCOST_OK;
}

static gcost_status trace_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 2, 2, "the input", err));
    gcost_set_type(node->out[0], reduced_type(node), &(gcost_shape){0});
    const gcost_dim *sizes = node->in[0]->shape->dim;
    const gcost_rows rows = {gcost_exact(1), gcost_min(sizes[0], sizes[1]), gcost_exact(1)};
    return gcost_keep_geometry(node, &rows, sizeof rows, err);
}

/* Two operands broadcast, and are then reduced along one axis. */
static gcost_status reduce_pair(gcost_node *node, int position, int64_t fallback, bool keep,
                                gcost_error *err)
{
    gcost_shape both = *node->in[0]->shape;
    int axis = 0;
    GCOST_TRY(gcost_broadcast(&both, node->in[1]->shape, err));
    GCOST_TRY(gcost_axis_argument(node, position, "dim", fallback, both.rank, &axis, err));
    const gcost_dtype dtype = gcost_floating_type(gcost_result_type(node->in, 2));
    const gcost_shape shape = gcost_reduced_shape(&both, 1U << axis, keep);
    gcost_set_type(node->out[0], node->rules->variant & TO_REAL ? gcost_real_type(dtype) : dtype,
                   &shape);
    const gcost_rows rows = gcost_rows_along(&both, 1U << axis);
    return gcost_keep_geometry(node, &rows, sizeof rows, err);
}

static gcost_status cosine_shape(gcost_node *node, gcost_error *err)
{
    return reduce_pair(node, 2, 1, false, err);
}

static gcost_status vecdot_shape(gcost_node *node, gcost_error *err)
{
    return reduce_pair(node, GCOST_KEYWORD, -1, false, err);
}

static gcost_status distance_shape(gcost_node *node, gcost_error *err)
{
    return reduce_pair(node, GCOST_KEYWORD, -1, gcost_flag_argument(node, 4, "keepdim", false),
                       err);
}

static gcost_status scan_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *in = node->in[0];
    int axis = 0;
    GCOST_TRY(gcost_axis_argument(node, 1, "dim", 0, in->shape->rank, &axis, err));
    gcost_set_type(node->out[0], reduced_type(node), in->shape);
    gcost_set_type(gcost_output(node, 1), GCOST_INT64, in->shape);
    if (fold_of(node) && in->shape->rank)
        gcost_scan_values(node, node->out[0], fold_of(node), in, axis);
    return keep_rows(node, 1U << axis, err);
}

static gcost_status diff_shape(gcost_node *node, gcost_error *err)
{
    gcost_tensor *out = node->out[0];
    int axis = 0;
    GCOST_TRY(gcost_same_shape(node, err));
    GCOST_TRY(gcost_axis_argument(node, 2, "dim", -1, out->shape->rank, &axis, err));
    const gcost_tensor *ends[] = {gcost_argument(node, 3, "prepend"),
                                  gcost_argument(node, 4, "append")};
    gcost_dim size = out->shape->dim[axis];
    for (size_t i = 0; i < GCOST_COUNT_OF(ends); i++)
        if (ends[i] && !gcost_dim_is(gcost_size_argument(node, 1, "n", 1), 0))
            size = gcost_add(size, gcost_dim_at(ends[i]->shape, axis));
    gcost_edit_shape(out)->dim[axis] =
        gcost_max(gcost_sub(size, gcost_size_argument(node, 1, "n", 1)), gcost_exact(0));
    return GCOST_OK;
}

/* A loss has one value for each element or sample, unless its `reduction`, which is at the row's
 * variant, makes them a scalar. */
static gcost_status loss_result(gcost_node *node, const gcost_shape *each, gcost_error *err)
{
    const bool kept =
        gcost_dim_is(gcost_size_argument(node, node->rules->variant, "reduction", 1), 0);
    gcost_set_type(node->out[0], gcost_real_type(gcost_result_type(node->in, 2)),
                   kept ? each : &(gcost_shape){0});
    gcost_set_type(gcost_output(node, 1), node->in[0]->dtype, &(gcost_shape){0});
    return keep_rows(node, gcost_axis_range(0, node->in[0]->shape->rank), err);
}

static gcost_status pointwise_loss_shape(gcost_node *node, gcost_error *err)
{
    gcost_shape both = *node->in[0]->shape;
    GCOST_TRY(gcost_broadcast(&both, node->in[1]->shape, err));
    return loss_result(node, &both, err);
}

static gcost_status class_loss_shape(gcost_node *node, gcost_error *err)
{
    gcost_shape samples = *node->in[0]->shape;
    gcost_shape_remove(&samples, samples.rank > 1);
    return loss_result(node, &samples, err);
}

#define REDUCE(op, rule, kind, cost, kernel)                                                       \
    {                                                                                              \
        op, .inputs = {1}, .shape = (rule), .work = reduce_work, .roles = "dc", .variant = (kind), \
            .flops = (cost), .traits = (kernel)                                                    \
    }
#define PLAIN(op, kind) REDUCE(op, reduce_shape, kind, 1, 0)
#define VARIANCE(op) REDUCE(op, variance_shape, TO_REAL, 4, 0)
#define NORM(op, kernel) REDUCE(op, reduce_shape, TO_REAL | AFTER_ORDER, 2, kernel)
#define SCAN(op, kind, kernel)                                                                     \
    {                                                                                              \
        op, .inputs = {2}, .shape = scan_shape, .work = gcost_norm_work, .roles = "dc",            \
            .variant = (kind), .flops = 1, .traits = GCOST_SEQUENTIAL | (kernel)                   \
    }
#define OF_TWO(op, rule, kind, cost)                                                               \
    {                                                                                              \
        op, .inputs = {2}, .shape = (rule), .work = gcost_reduce_work, .roles = "ddb",             \
            .variant = (kind), .flops = (cost), .traits = GCOST_WIDENED                            \
    }

const gcost_op gcost_aten_reduce_ops[] = {
    REDUCE("sum", reduce_shape, SUMMED | GCOST_FN_ADD, 1, GCOST_WIDENED),
    REDUCE("prod", reduce_shape, SUMMED | GCOST_FN_MUL, 1, GCOST_WIDENED),
    REDUCE("logsumexp", reduce_shape, TO_FLOAT, 4, GCOST_WIDENED),
    PLAIN("nansum", SUMMED),
    PLAIN("mean", 0),
    PLAIN("nanmean", 0),
    PLAIN("amax", GCOST_FN_MAX),
    PLAIN("amin", GCOST_FN_MIN),
    REDUCE("aminmax", reduce_shape, 0, 2, 0),
    PLAIN("argmax", TO_INDEX),
    PLAIN("argmin", TO_INDEX),
    PLAIN("count_nonzero", TO_INDEX),
    PLAIN("all", TO_BOOL | GCOST_FN_AND),
    PLAIN("any", TO_BOOL | GCOST_FN_OR),
    PLAIN("_is_all_true", TO_BOOL | GCOST_FN_AND),
    PLAIN("_is_any_true", TO_BOOL | GCOST_FN_OR),
    {"max", .inputs = {1}, .shape = extreme_shape, .work = reduce_work,
     .variant = WITH_INDEX | GCOST_FN_MAX, .flops = 1},
    {"min", .inputs = {1}, .shape = extreme_shape, .work = reduce_work,
     .variant = WITH_INDEX | GCOST_FN_MIN, .flops = 1},
    REDUCE("median", reduce_shape, WITH_INDEX, 1, GCOST_SEQUENTIAL),
    REDUCE("nanmedian", reduce_shape, WITH_INDEX, 1, GCOST_SEQUENTIAL),
    REDUCE("mode", last_axis_shape, WITH_INDEX, 1, GCOST_SEQUENTIAL),
    REDUCE("kthvalue", last_axis_shape, WITH_INDEX | AFTER_ORDER, 1, GCOST_SEQUENTIAL),
    REDUCE("quantile", quantile_shape, 0, 1, GCOST_SEQUENTIAL),
    REDUCE("nanquantile", quantile_shape, 0, 1, GCOST_SEQUENTIAL),
    REDUCE("linalg_matrix_norm", matrix_norm_shape, TO_REAL, 2, GCOST_WIDENED),
    REDUCE("special_logsumexp", reduce_shape, TO_FLOAT, 4, GCOST_WIDENED),
    REDUCE("trace", trace_shape, SUMMED, 1, 0),
    VARIANCE("var"),
    VARIANCE("std"),
    VARIANCE("var_mean"),
    VARIANCE("std_mean"),
    NORM("norm", GCOST_WIDENED),
    NORM("linalg_norm", GCOST_WIDENED),
    NORM("linalg_vector_norm", GCOST_WIDENED),
    REDUCE("frobenius_norm", reduce_shape, TO_REAL, 2, GCOST_WIDENED),
    OF_TWO("cosine_similarity", cosine_shape, 0, 6),
    OF_TWO("pairwise_distance", distance_shape, TO_REAL, 3),
    OF_TWO("linalg_vecdot", vecdot_shape, 0, 2),
    OF_TWO("dist", pointwise_loss_shape, GCOST_KEYWORD, 3),
    SCAN("cumsum", SUMMED | GCOST_FN_ADD, GCOST_WIDENED),
    SCAN("cumprod", SUMMED | GCOST_FN_MUL, GCOST_WIDENED),
    SCAN("cummax", GCOST_FN_MAX, 0),
    SCAN("cummin", GCOST_FN_MIN, 0),
    SCAN("logcumsumexp", 0, 0),
    {"diff", .inputs = {1}, .shape = diff_shape, .work = gcost_elementwise_work, .roles = "dccd",
     .flops = 1},
    OF_TWO("mse_loss", pointwise_loss_shape, 2, 3),
    OF_TWO("l1_loss", pointwise_loss_shape, 2, 3),
    OF_TWO("smooth_l1_loss", pointwise_loss_shape, 2, 4),
    OF_TWO("huber_loss", pointwise_loss_shape, 2, 4),
    OF_TWO("kl_div", pointwise_loss_shape, 2, 4),
    OF_TWO("binary_cross_entropy", pointwise_loss_shape, 3, 6),
    OF_TWO("binary_cross_entropy_with_logits", pointwise_loss_shape, 4, 6),
    OF_TWO("cross_entropy_loss", class_loss_shape, 3, GCOST_FLOPS_SOFTMAX),
    OF_TWO("nll_loss", class_loss_shape, 3, 0),
    OF_TWO("nll_loss_nd", class_loss_shape, 3, 0),
    OF_TWO("nll_loss_forward", class_loss_shape, 3, 0),
    {0},
};

/* Python's own min() and max(). */
const gcost_op gcost_prim_reduce_ops[] = {
    {"max", .inputs = {1}, .shape = extreme_shape, .variant = GCOST_FN_MAX},
    {"min", .inputs = {1}, .shape = extreme_shape, .variant = GCOST_FN_MIN},
    {0},
};
