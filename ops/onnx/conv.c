/* Convolutions. */
#include "ops/onnx/families.h"
#include "ops/onnx/window.h"

static gcost_status take_weight(const gcost_node *node, gcost_window *window,
                                const gcost_shape *weight, gcost_error *err)
{
    if (weight->rank != node->in[0]->shape->rank)
        return gcost_bad_model(err, "the input, %s, and the weight, %s, differ in rank",
                               gcost_shape_text(node->in[0]->shape).text,
                               gcost_shape_text(weight).text);
    return gcost_window_weight(window, weight, gcost_attr_int(node, "group", 1), err);
}

gcost_status gcost_onnx_conv(gcost_node *node, const gcost_shape *weight, bool channels_last,
                             gcost_error *err)
{
    gcost_window window = {0};
    gcost_padding padding = GCOST_PAD_FLOOR;
    GCOST_TRY(gcost_onnx_window(node, channels_last, &window, &padding, err));
    GCOST_TRY(take_weight(node, &window, weight, err));
    return gcost_window_finish(node, &window, padding, err);
}

static gcost_status conv_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_onnx_conv(node, node->in[1]->shape, false, err));
    node->out[0]->dtype = node->in[0]->dtype;
    return GCOST_OK;
}

static void conv_work(gcost_node *node)
{
    gcost_with_bias(gcost_add_conv(node, node->geometry), gcost_input(node, 2));
}

/* `output_shape` overrides the pads. Some exporters put the batch and channels in it too. */
static gcost_status conv_transpose_shape(gcost_node *node, gcost_error *err)
{
    gcost_window window = {0};
    gcost_padding padding = GCOST_PAD_FLOOR;
    GCOST_TRY(gcost_onnx_window(node, false, &window, &padding, err));
    window.transposed = true;
    GCOST_TRY(take_weight(node, &window, node->in[1]->shape, err));
    const gcost_ints sizes = gcost_attr_ints(node, "output_shape");
    if (sizes.count != 0 && sizes.count != window.axes && sizes.count != window.axes + 2)
        return gcost_bad_model(err, "'output_shape' needs %d values", window.axes);
    for (int i = 0; sizes.count && i < window.axes; i++)
        window.axis[i].out = sizes.at[sizes.count - window.axes + i];
    GCOST_TRY(gcost_window_finish(node, &window, padding, err));
    node->out[0]->dtype = node->in[0]->dtype;
    return GCOST_OK;
}

static gcost_status conv_integer_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_onnx_conv(node, node->in[1]->shape, false, err));
    node->out[0]->dtype = GCOST_INT32;
    return GCOST_OK;
}

static void conv_integer_work(gcost_node *node)
{
    gcost_add_conv(node, node->geometry);
}

/* `channels_last` is ONNX Runtime's, and leaves the weight's layout alone. */
gcost_status gcost_onnx_qlinear_conv_shape(gcost_node *node, gcost_error *err)
{
    const bool channels_last = gcost_attr_int(node, "channels_last", 0);
    GCOST_TRY(gcost_onnx_conv(node, node->in[3]->shape, channels_last, err));
    node->out[0]->dtype = node->in[7]->dtype;
    return GCOST_OK;
}

void gcost_onnx_qlinear_conv_work(gcost_node *node)
{
    gcost_work *work = gcost_with_bias(gcost_add_conv(node, node->geometry), gcost_input(node, 8));
    gcost_onnx_count(work, gcost_elements(node->out[0]), GCOST_FLOPS_AFFINE);
}

/* Each tap of each input channel is sampled between its neighbours, and may then be masked. */
static void deform_conv_work(gcost_node *node)
{
    const gcost_window *window = node->geometry;
    const gcost_dim samples = gcost_mul3(gcost_mul(window->batch, window->in_channels),
                                         gcost_window_outputs(window), gcost_window_taps(window));
    gcost_work *sampling = gcost_add_work(node, GCOST_WORK_GATHER);
    sampling->traits |= GCOST_INTERPOLATE;
    sampling->written = samples;
    gcost_onnx_count(sampling, samples,
                     (GCOST_FLOPS_TAP << window->axes) + (gcost_input(node, 4) != NULL));
    gcost_with_bias(gcost_add_conv(node, window), gcost_input(node, 3));
}

/* A depthwise convolution of [batch, channels, length] that is padded in front by its state. */
gcost_status gcost_onnx_causal_conv_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *in = node->in[0], *weight = node->in[1];
    GCOST_TRY(gcost_need_rank(in, 3, 3, "the input", err));
    GCOST_TRY(gcost_need_rank(weight, 3, 3, "the weight", err));
    const gcost_dim channels = gcost_surer(weight->shape->dim[0], in->shape->dim[1]);
    gcost_window window = {0};
    GCOST_TRY(gcost_window_begin(&window, in->shape, 1, false, err));
    GCOST_TRY(gcost_window_weight(&window, weight->shape, channels.size ? channels.size : 1, err));
    gcost_window_axis *axis = &window.axis[0];
    axis->dilation = gcost_attr_int(node, "dilation", 1);
    axis->out = axis->in;
    GCOST_TRY(gcost_window_finish(node, &window, GCOST_PAD_SAME, err));
    node->out[0]->dtype = in->dtype;
    const gcost_dim history = gcost_times(gcost_plus(weight->shape->dim[2], -1), axis->dilation);
    gcost_set_type(gcost_output(node, 1), in->dtype,
                   &GCOST_SHAPE(in->shape->dim[0], channels, history));
    return GCOST_OK;
}

void gcost_onnx_causal_conv_work(gcost_node *node)
{
    conv_work(node);
    if (strcmp(gcost_attr_string(node, "activation", "none"), "none") != 0)
        gcost_add_map(node, gcost_elements(node->out[0]), 1, GCOST_FLOPS_SILU, GCOST_ACTIVATION);
}

const char gcost_onnx_qlinear_conv_roles[] = "dzz" /* 0-2: x, x_scale, x_zero_point */
                                             "wzz" /* 3-5: w, w_scale, w_zero_point */
                                             "zz"  /* 6-7: y_scale, y_zero_point */
                                             "i";  /* 8: B */

const gcost_op gcost_onnx_conv_ops[] = {
    GCOST_CONTRACTION("Conv", 2, 3, conv_shape, conv_work, "dwi"),
    GCOST_CONTRACTION("ConvTranspose", 2, 3, conv_transpose_shape, conv_work, "dwi"),
    GCOST_CONTRACTION("ConvInteger", 2, 4, conv_integer_shape, conv_integer_work, "dwz"),
    GCOST_CONTRACTION("QLinearConv", 8, 9, gcost_onnx_qlinear_conv_shape,
                      gcost_onnx_qlinear_conv_work, gcost_onnx_qlinear_conv_roles),
    GCOST_CONTRACTION("DeformConv", 3, 5, conv_shape, deform_conv_work, "dwdid"),
    GCOST_CONTRACTION("CausalConvWithState", 2, 4, gcost_onnx_causal_conv_shape,
                      gcost_onnx_causal_conv_work, "dwiu"),
    {0},
};
