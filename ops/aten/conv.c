/* Convolutions, and the operators that lay their windows out as columns. */
#include "ops/aten/conv.h"

#include "ops/aten/arguments.h"
#include "ops/aten/layout.h"
#include "ops/records.h"
#include "ops/resolver/resolver.h"

gcost_status gcost_read_window(const gcost_node *node, gcost_window_positions at,
                               gcost_window *window, gcost_error *err)
{
    int64_t strides[GCOST_MAX_SPATIAL_AXES], dilations[GCOST_MAX_SPATIAL_AXES];
    int64_t pads[GCOST_MAX_SPATIAL_AXES] = {0}, extras[GCOST_MAX_SPATIAL_AXES] = {0};
    const int axes = window->axes;
    for (int i = 0; i < axes; i++) {
        strides[i] = window->axis[i].stride;
        dilations[i] = 1;
    }
    GCOST_TRY(gcost_settings(node, at.stride, "stride", axes, strides, err));
    GCOST_TRY(gcost_settings(node, at.dilation, "dilation", axes, dilations, err));
    GCOST_TRY(gcost_settings(node, at.output_padding, "output_padding", axes, extras, err));
    if (!gcost_is_kind(gcost_argument(node, at.padding, "padding"), GCOST_TEXT))
        GCOST_TRY(gcost_settings(node, at.padding, "padding", axes, pads, err));
    for (int i = 0; i < axes; i++) {
        gcost_window_axis *axis = &window->axis[i];
        axis->stride = strides[i];
        axis->dilation = dilations[i];
        axis->pad_begin = axis->pad_end = pads[i];
        axis->output_padding = extras[i];
    }
    return GCOST_OK;
}

/* The order of the arguments that follow the input, weight and bias. */
enum { FORWARD, TRANSPOSED, GENERAL };

static gcost_memory_format conv_format(const gcost_node *node)
{
    const gcost_memory_format format = gcost_suggested_format(node->in[0]);
    if (node->in[0]->shape->rank != node->in[1]->shape->rank)
        return GCOST_CONTIGUOUS_FORMAT;
    if (node->resolver->graph->channels_last && node->in[0]->shape->rank == 4)
        return GCOST_CHANNELS_LAST_FORMAT;
    return format != GCOST_CONTIGUOUS_FORMAT ? format : gcost_suggested_format(node->in[1]);
}

static gcost_status conv_shape(gcost_node *node, gcost_error *err)
{
    static const gcost_window_positions positions[] = {[FORWARD] = {3, 4, 5, GCOST_KEYWORD},
                                                       [TRANSPOSED] = {3, 4, 7, 5},
                                                       [GENERAL] = {3, 4, 5, 7}};
    const int form = node->rules->variant;
    const gcost_shape *weight = node->in[1]->shape;
    gcost_window window;
    int64_t groups = 1;
    GCOST_TRY(gcost_need_rank(node->in[1], 3, GCOST_MAX_RANK, "the weight", err));
    GCOST_TRY(gcost_window_begin(&window, node->in[0]->shape, weight->rank - 2, false, err));
    window.transposed = form == TRANSPOSED ||
                        (form == GENERAL && gcost_flag_argument(node, 6, "transposed", false));
    GCOST_TRY(gcost_read_window(node, positions[form], &window, err));
    GCOST_TRY(gcost_setting(node, form == GENERAL ? 8 : 6, "groups", 1, &groups, err));
    GCOST_TRY(gcost_window_weight(&window, weight, groups, err));
    const bool same = gcost_text_argument_is(node, 4, "padding", "same");
    GCOST_TRY(gcost_window_finish(node, &window, same ? GCOST_PAD_SAME : GCOST_PAD_FLOOR, err));
    node->out[0]->dtype = node->in[0]->dtype;
    gcost_set_format(node, node->out[0], conv_format(node));
    return GCOST_OK;
}

static void conv_work(gcost_node *node)
{
    gcost_stage_as(node, node->in[0], conv_format(node));
    gcost_with_bias(gcost_add_conv(node, node->geometry), gcost_argument(node, 2, "bias") != NULL);
}

/* conv_tbc(input [time, batch, in], weight [kernel, in, out], bias, padding) */
static gcost_status time_major_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 3, 3, "the input", err));
    GCOST_TRY(gcost_need_rank(node->in[1], 3, 3, "the weight", err));
    const gcost_dim *in = node->in[0]->shape->dim, *weight = node->in[1]->shape->dim;
    gcost_window window;
    int64_t pad = 0;
    GCOST_TRY(gcost_window_begin(&window, &GCOST_SHAPE(in[1], in[2], in[0]), 1, false, err));
    GCOST_TRY(gcost_setting(node, 3, "pad", 0, &pad, err));
    window.axis[0].pad_begin = window.axis[0].pad_end = pad;
    GCOST_TRY(gcost_window_weight(&window, &GCOST_SHAPE(weight[2], weight[1], weight[0]), 1, err));
    GCOST_TRY(gcost_window_finish(node, &window, GCOST_PAD_FLOOR, err));
    gcost_set_type(node->out[0], node->in[0]->dtype,
                   &GCOST_SHAPE(node->out[0]->shape->dim[2], in[1], weight[2]));
    return GCOST_OK;
}

static void time_major_work(gcost_node *node)
{
    gcost_with_bias(gcost_add_conv(node, node->geometry), true);
}

/* im2col: [batch, channels * taps, positions]. */
static gcost_status columns_shape(gcost_node *node, gcost_error *err)
{
    gcost_window window;
    int64_t kernel[2] = {1, 1};
    GCOST_TRY(gcost_window_begin(&window, node->in[0]->shape, 2, false, err));
    GCOST_TRY(gcost_settings(node, 1, "kernel_size", 2, kernel, err));
    GCOST_TRY(
        gcost_read_window(node, (gcost_window_positions){4, 3, 2, GCOST_KEYWORD}, &window, err));
    window.axis[0].kernel = kernel[0];
    window.axis[1].kernel = kernel[1];
    GCOST_TRY(gcost_window_finish(node, &window, GCOST_PAD_FLOOR, err));
    gcost_shape shape = GCOST_SHAPE(gcost_mul(window.in_channels, gcost_window_taps(&window)),
                                    gcost_window_outputs(&window));
    if (node->in[0]->shape->rank == 4)
        gcost_shape_insert(&shape, 0, window.batch);
    gcost_set_type(node->out[0], node->in[0]->dtype, &shape);
    return GCOST_OK;
}

static gcost_status image_shape(gcost_node *node, gcost_error *err)
{
    const gcost_ints size = gcost_ints_of(node->in[1]);
    gcost_tensor *out = node->out[0];
    int64_t kernel[2] = {1, 1};
    GCOST_TRY(gcost_need_rank(node->in[0], 2, 3, "the input", err));
    GCOST_TRY(gcost_settings(node, 2, "kernel_size", 2, kernel, err));
    GCOST_TRY(gcost_same_shape(node, err));
    gcost_dim *channels = &gcost_edit_shape(out)->dim[out->shape->rank - 2];
    channels[0] = gcost_over(gcost_over(channels[0], kernel[0]), kernel[1]);
    channels[1] = size.at[0];
    gcost_shape_append(gcost_edit_shape(out), size.at[size.count != 1]);
    return GCOST_OK;
}

/* Overlapping windows are summed. */
static void image_work(gcost_node *node)
{
    gcost_stage_as(node, node->in[0], GCOST_CONTIGUOUS_FORMAT);
    gcost_add_work(node, GCOST_WORK_GATHER)->other_flops = gcost_elements(node->in[0]);
}

#define CONV(op, form)                                                                             \
    {                                                                                              \
        op, .inputs = {2}, .shape = conv_shape, .work = conv_work, .roles = "dwic",                \
            .flags = GCOST_CONTRACTS, .variant = (form)                                            \
    }

const gcost_op gcost_aten_conv_ops[] = {
    CONV("conv1d", FORWARD),
    CONV("conv2d", FORWARD),
    CONV("conv3d", FORWARD),
    CONV("_convolution_mode", FORWARD),
    CONV("conv_transpose1d", TRANSPOSED),
    CONV("conv_transpose2d", TRANSPOSED),
    CONV("conv_transpose3d", TRANSPOSED),
    CONV("convolution", GENERAL),
    CONV("_convolution", GENERAL),
    {"conv_tbc", .inputs = {3}, .shape = time_major_shape, .work = time_major_work, .roles = "dwic",
     .flags = GCOST_CONTRACTS},
    {"im2col", .inputs = {5}, .shape = columns_shape, .work = gcost_gather_work, .roles = "dc"},
    {"col2im", .inputs = {3}, .shape = image_shape, .work = image_work, .roles = "dc"},
    {0},
};
