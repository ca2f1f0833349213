/* Pooling, and its inverse. */
#include "ops/onnx/families.h"
#include "ops/onnx/window.h"

static gcost_status pool_window(const gcost_node *node, bool channels_last, gcost_window *window,
                                gcost_padding *padding, gcost_error *err)
{
    if (gcost_attr_ints(node, "kernel_shape").count == 0)
        return gcost_bad_model(err, "needs the attribute 'kernel_shape'");
    return gcost_onnx_window(node, channels_last, window, padding, err);
}

/* ONNX's shape inference and ONNX Runtime divide towards zero, so a window that overhangs its axis
 * by less than a stride still gives one result. */
static void keep_overhanging_window(gcost_window_axis *axis)
{
    const gcost_dim reach = gcost_times(gcost_exact(axis->kernel - 1), axis->dilation);
    const gcost_dim padded = gcost_plus(gcost_plus(axis->in, axis->pad_begin), axis->pad_end);
    const gcost_dim travel = gcost_sub(padded, gcost_plus(reach, 1));
    if (gcost_is_known(travel) && travel.size < 0 && travel.size > -axis->stride)
        axis->out = gcost_is_exact(travel) ? gcost_exact(1) : gcost_at_most(gcost_exact(1));
}

gcost_status gcost_onnx_pool(gcost_node *node, bool channels_last, gcost_error *err)
{
    gcost_window window = {0};
    gcost_padding padding = GCOST_PAD_FLOOR;
    GCOST_TRY(pool_window(node, channels_last, &window, &padding, err));
    for (int i = 0; padding == GCOST_PAD_FLOOR && i < window.axes; i++)
        keep_overhanging_window(&window.axis[i]);
    return gcost_window_finish(node, &window, padding, err);
}

/* Output 1 is MaxPool's indices. */
static gcost_status pool_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_onnx_pool(node, false, err));
    node->out[0]->dtype = node->in[0]->dtype;
    gcost_set_type(gcost_output(node, 1), GCOST_INT64, node->out[0]->shape);
    return GCOST_OK;
}

/* A power for each tap as well as the addition. */
static void lp_pool_work(gcost_node *node)
{
    gcost_work *work = gcost_add_pool(node, node->geometry);
    work->other_flops = gcost_times(work->other_flops, 2);
}

gcost_status gcost_onnx_global_pool(gcost_node *node, bool channels_last, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape;
    GCOST_TRY(gcost_need_rank(node->in[0], 2, GCOST_MAX_RANK, "the input", err));
    const unsigned axes = gcost_axis_range(2 - channels_last, in->rank - channels_last);
    *gcost_edit_shape(node->out[0]) = gcost_reduced_shape(in, axes, true);
    return gcost_onnx_keep_rows(node, axes, err);
}

static gcost_status global_pool_shape(gcost_node *node, gcost_error *err)
{
    node->out[0]->dtype = node->in[0]->dtype;
    return gcost_onnx_global_pool(node, false, err);
}

static gcost_status max_unpool_shape(gcost_node *node, gcost_error *err)
{
    gcost_window window = {0};
    gcost_padding padding = GCOST_PAD_FLOOR;
    GCOST_TRY(pool_window(node, false, &window, &padding, err));
    window.transposed = true;
    GCOST_TRY(gcost_window_finish(node, &window, padding, err));
    gcost_tensor *out = node->out[0];
    out->dtype = node->in[0]->dtype;
    for (int i = 2; gcost_input(node, 2) && i < out->shape->rank; i++)
        gcost_edit_shape(out)->dim[i] = gcost_as_dim(gcost_list_at(node->in[2], i));
    return GCOST_OK;
}

static void max_unpool_work(gcost_node *node)
{
    gcost_add_work(node, GCOST_WORK_GATHER);
}

#define GLOBAL_POOL(op, count)                                                                     \
    {                                                                                              \
        .name = (op), .inputs = {1, 1}, .shape = global_pool_shape, .work = gcost_reduce_work,     \
        .flops = (count)                                                                           \
    }

const gcost_op gcost_onnx_pool_ops[] = {
    {.name = "AveragePool", .inputs = {1, 1}, .shape = pool_shape, .work = gcost_pool_work},
    {.name = "MaxPool", .inputs = {1, 1}, .shape = pool_shape, .work = gcost_pool_work},
    {.name = "LpPool", .inputs = {1, 1}, .shape = pool_shape, .work = lp_pool_work},
    GLOBAL_POOL("GlobalAveragePool", 1),
    GLOBAL_POOL("GlobalLpPool", 2),
    GLOBAL_POOL("GlobalMaxPool", 1),
    {.name = "MaxUnpool",
     .inputs = {2, 3},
     .shape = max_unpool_shape,
     .work = max_unpool_work,
     .roles = "dc"},
    {0},
};
