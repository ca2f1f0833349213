/* torchvision's operators for detection. */
#include "ops/aten/arguments.h"
#include "ops/records.h"
#include "ops/window.h"

enum { OVERLAP_FLOPS = 12, BILINEAR_TAPS = 4 };

static gcost_status nms_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 2, 2, "the boxes", err));
    gcost_set_type(node->out[0], GCOST_INT64,
                   &GCOST_SHAPE(gcost_at_most(node->in[0]->shape->dim[0])));
    return GCOST_OK;
}

/* Each box is compared with those that score less: half of them, on average. */
static void nms_work(gcost_node *node)
{
    const gcost_dim boxes = node->in[0]->shape->dim[0];
    gcost_add_reduce(node,
                     (gcost_rows){boxes, gcost_ceil_div(boxes, gcost_exact(2)), gcost_exact(1)},
                     OVERLAP_FLOPS);
}

enum { ALL_CHANNELS, POSITION_SENSITIVE };

/* (input, boxes, scale, height, width). If position sensitive, each bin has channels of its own. */
static gcost_status region_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 4, 4, "the input", err));
    GCOST_TRY(gcost_need_rank(node->in[1], 2, 2, "the boxes", err));
    const gcost_dim height = gcost_size_argument(node, 3, "pooled_height", 1);
    const gcost_dim width = gcost_size_argument(node, 4, "pooled_width", 1);
    gcost_dim channels = node->in[0]->shape->dim[1];
    if (node->rules->variant == POSITION_SENSITIVE)
        channels = gcost_div(channels, gcost_mul(height, width));
    const gcost_shape shape = GCOST_SHAPE(node->in[1]->shape->dim[0], channels, height, width);
    gcost_set_type(node->out[0], node->in[0]->dtype, &shape);
    gcost_set_type(gcost_output(node, 1), GCOST_INT32, &shape);
    return GCOST_OK;
}

/* (input, weight, offset, mask, bias), then the strides, pads and dilations one number at a time.
 */
static gcost_status deform_shape(gcost_node *node, gcost_error *err)
{
    gcost_window window;
    int64_t groups = 1;
    GCOST_TRY(gcost_window_begin(&window, node->in[0]->shape, 2, false, err));
    for (int i = 0; i < 2; i++) {
        gcost_window_axis *axis = &window.axis[i];
        GCOST_TRY(gcost_setting(node, 5 + i, "stride", 1, &axis->stride, err));
        GCOST_TRY(gcost_setting(node, 7 + i, "pad", 0, &axis->pad_begin, err));
        GCOST_TRY(gcost_setting(node, 9 + i, "dilation", 1, &axis->dilation, err));
        axis->pad_end = axis->pad_begin;
    }
    GCOST_TRY(gcost_setting(node, 11, "groups", 1, &groups, err));
    GCOST_TRY(gcost_window_weight(&window, node->in[1]->shape, groups, err));
    node->out[0]->dtype = node->in[0]->dtype;
    return gcost_window_finish(node, &window, GCOST_PAD_FLOOR, err);
}

/* Every tap is sampled between pixels, and then weighted as in any convolution. */
static void deform_work(gcost_node *node)
{
    const gcost_window *window = node->geometry;
    gcost_work *sampling = gcost_add_work(node, GCOST_WORK_GATHER);
    sampling->written = gcost_mul3(gcost_mul(window->batch, window->in_channels),
                                   gcost_window_outputs(window), gcost_window_taps(window));
    sampling->other_flops =
        gcost_times(sampling->written, (int64_t)BILINEAR_TAPS * GCOST_FLOPS_TAP);
    gcost_with_bias(gcost_add_conv(node, window), true);
}

#define REGION(op, channels, cost)                                                                 \
    {                                                                                              \
        op, .inputs = {5}, .shape = region_shape, .work = gcost_gather_work, .roles = "dc",        \
            .variant = (channels), .flops = (cost), .traits = GCOST_INTERPOLATE | GCOST_WIDENED    \
    }

const gcost_op gcost_torchvision_ops[] = {
    {"nms", .inputs = {2}, .shape = nms_shape, .work = nms_work,
     .traits = GCOST_SEQUENTIAL | GCOST_WIDENED},
    REGION("roi_align", ALL_CHANNELS, BILINEAR_TAPS *GCOST_FLOPS_TAP),
    REGION("roi_pool", ALL_CHANNELS, 1),
    REGION("ps_roi_align", POSITION_SENSITIVE, BILINEAR_TAPS *GCOST_FLOPS_TAP),
    REGION("ps_roi_pool", POSITION_SENSITIVE, 1),
    {"deform_conv2d", .inputs = {5}, .shape = deform_shape, .work = deform_work, .roles = "dwddic",
     .flags = GCOST_CONTRACTS},
    {0},
};
