/* Reductions, and running ones. */
#include "ops/onnx/families.h"

typedef struct {
    gcost_rows rows; /* first, for the stock work rule */
    unsigned axes;
    bool axes_known;
} reduction;

static gcost_status keep_reduction(gcost_node *node, unsigned axes, bool known, gcost_error *err)
{
    const reduction kept = {gcost_rows_along(node->in[0]->shape, axes), axes, known};
    return gcost_keep_geometry(node, &kept, sizeof kept, err);
}

/* No axes means all of them or, with `noop_with_empty_axes`, none. Whichever they are, every
 * element is read once. */
static gcost_status reduce_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape;
    const gcost_ints listed = gcost_onnx_ints(node, "axes", 1);
    const bool keep = gcost_attr_int(node, "keepdims", 1);
    gcost_tensor *out = node->out[0];
    unsigned axes = gcost_axis_range(0, in->rank);
    out->dtype = node->in[0]->dtype;
    if (!gcost_ints_exact(&listed)) {
        if (keep || listed.count > 0)
            *gcost_edit_shape(out) = gcost_shape_of_rank(keep ? in->rank : in->rank - listed.count);
        for (int i = 0; keep && i < in->rank; i++)
            gcost_edit_shape(out)->dim[i] = gcost_either(in->dim[i], gcost_exact(1));
        return keep_reduction(node, axes, false, err);
    }
    if (listed.count > 0 || gcost_attr_int(node, "noop_with_empty_axes", 0)) {
        axes = 0;
        GCOST_TRY(gcost_axis_set(&listed, in->rank, &axes, err));
    }
    *gcost_edit_shape(out) = gcost_reduced_shape(in, axes, keep);
    return keep_reduction(node, axes, true, err);
}

static bool is_cast_from_bool(gcost_tensor *tensor)
{
    const gcost_node *maker = gcost_storage_of(tensor)->producer;
    return maker && maker->work_count == 1 && (maker->work->traits & GCOST_CAST) &&
           maker->in[0]->dtype == GCOST_BOOL;
}

/* The sum of a mask counts its elements, so is no more than they are many. */
static void reduce_values(gcost_node *node)
{
    const reduction *kept = node->geometry;
    if (node->rules->variant == GCOST_FN_ADD && !node->in[0]->values &&
        is_cast_from_bool(node->in[0]))
        gcost_fill_values(node, node->out[0],
                          gcost_scalar_from_dim(gcost_at_most(kept->rows.length)));
    else if (kept->axes_known && node->rules->variant != GCOST_FN_NONE)
        gcost_reduce_values(node, node->out[0], node->rules->variant, node->in[0], kept->axes);
}

static gcost_status arg_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape;
    int axis = 0;
    GCOST_TRY(gcost_onnx_axis(node, 0, in->rank, &axis, err));
    node->out[0]->dtype = GCOST_INT64;
    *gcost_edit_shape(node->out[0]) =
        gcost_reduced_shape(in, 1U << axis, gcost_attr_int(node, "keepdims", 1));
    return gcost_onnx_keep_rows(node, 1U << axis, err);
}

/* The axis is an input of CumSum and CumProd, and an attribute of LogCumSumExp. */
static gcost_status scan_shape(gcost_node *node, gcost_error *err)
{
    const gcost_dim given = gcost_onnx_int(node, 1, gcost_exact(gcost_attr_int(node, "axis", 0)));
    int axis = 0;
    GCOST_TRY(
        gcost_axis(gcost_is_exact(given) ? given.size : -1, node->in[0]->shape->rank, &axis, err));
    GCOST_TRY(gcost_same_shape(node, err));
    return keep_reduction(node, 1U << axis, gcost_is_exact(given), err);
}

static void scan_values(gcost_node *node)
{
    const reduction *kept = node->geometry;
    if (kept->axes_known && !gcost_attr_int(node, "exclusive", 0) &&
        !gcost_attr_int(node, "reverse", 0))
        gcost_scan_values(node, node->out[0], node->rules->variant, node->in[0],
                          __builtin_ctz(kept->axes));
}

#define REDUCE(op, function, count, kernel_traits)                                                 \
    {                                                                                              \
        .name = (op), .inputs = {1, 2}, .shape = reduce_shape, .value = reduce_values,             \
        .work = gcost_reduce_work, .roles = "dc", .variant = GCOST_FN_##function,                  \
        .flops = (count), .traits = (kernel_traits)                                                \
    }
#define SCAN(op, function)                                                                         \
    {                                                                                              \
        .name = (op), .inputs = {2, 2}, .shape = scan_shape, .value = scan_values,                 \
        .work = gcost_reduce_work, .roles = "dc", .variant = GCOST_FN_##function, .flops = 1,      \
        .traits = GCOST_SEQUENTIAL | GCOST_WIDENED                                                 \
    }

const gcost_op gcost_onnx_reduce_ops[] = {
    REDUCE("ReduceL1", NONE, 2, GCOST_WIDENED),
    REDUCE("ReduceL2", NONE, 2, GCOST_WIDENED),
    REDUCE("ReduceLogSum", NONE, 1, GCOST_WIDENED),
    REDUCE("ReduceLogSumExp", NONE, 2, GCOST_WIDENED),
    REDUCE("ReduceMax", MAX, 1, 0),
    REDUCE("ReduceMean", NONE, 1, 0),
    REDUCE("ReduceMin", MIN, 1, 0),
    REDUCE("ReduceProd", MUL, 1, GCOST_WIDENED),
    REDUCE("ReduceSum", ADD, 1, GCOST_WIDENED),
    REDUCE("ReduceSumSquare", NONE, 2, GCOST_WIDENED),
    {.name = "ArgMax", .inputs = {1, 1}, .shape = arg_shape, .work = gcost_reduce_work, .flops = 1},
    {.name = "ArgMin", .inputs = {1, 1}, .shape = arg_shape, .work = gcost_reduce_work, .flops = 1},
    SCAN("CumProd", MUL),
    SCAN("CumSum", ADD),
    {.name = "LogCumSumExp",
     .inputs = {1, 1},
     .shape = scan_shape,
     .work = gcost_reduce_work,
     .flops = 3,
     .traits = GCOST_SEQUENTIAL | GCOST_WIDENED},
    {0},
};
