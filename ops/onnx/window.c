/* The attributes that ONNX's convolutions and poolings share. */
#include "ops/onnx/window.h"

#include "ops/onnx/operands.h"

/* An attribute of `count` integers, none below `least`. An absent one leaves `values` alone. */
static gcost_status read_list(const gcost_node *node, const char *name, int count, int64_t least,
                              int64_t *values, gcost_error *err)
{
    const gcost_ints list = gcost_attr_ints(node, name);
    if (list.count != 0 && list.count != count)
        return gcost_bad_model(err, "'%s' needs %d values for an input of shape %s", name, count,
                               gcost_shape_text(node->in[0]->shape).text);
    for (int i = 0; i < list.count; i++) {
        values[i] = list.at[i].size;
        if (values[i] < least)
            return gcost_bad_model(err, "'%s' holds %" PRId64, name, values[i]);
    }
    return GCOST_OK;
}

gcost_status gcost_onnx_window(const gcost_node *node, bool channels_last, gcost_window *window,
                               gcost_padding *padding, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 3, GCOST_MAX_RANK, "the input", err));
    const int axes = node->in[0]->shape->rank - 2;
    GCOST_TRY(gcost_window_begin(window, node->in[0]->shape, axes, channels_last, err));

    int64_t kernel[GCOST_MAX_SPATIAL_AXES], stride[GCOST_MAX_SPATIAL_AXES],
        dilation[GCOST_MAX_SPATIAL_AXES];
    int64_t extra[GCOST_MAX_SPATIAL_AXES] = {0}, pads[2 * GCOST_MAX_SPATIAL_AXES] = {0};
    for (int i = 0; i < GCOST_MAX_SPATIAL_AXES; i++)
        kernel[i] = stride[i] = dilation[i] = 1;
    GCOST_TRY(read_list(node, "kernel_shape", axes, 1, kernel, err));
    GCOST_TRY(read_list(node, "strides", axes, 1, stride, err));
    GCOST_TRY(read_list(node, "dilations", axes, 1, dilation, err));
    GCOST_TRY(read_list(node, "output_padding", axes, 0, extra, err));

    const char *mode = gcost_attr_string(node, "auto_pad", "NOTSET");
    *padding = gcost_attr_int(node, "ceil_mode", 0) ? GCOST_PAD_CEIL : GCOST_PAD_FLOOR;
    if (!strcmp(mode, "SAME_UPPER") || !strcmp(mode, "SAME_LOWER"))
        *padding = GCOST_PAD_SAME;
    else if (!strcmp(mode, "NOTSET") || !*mode)
        GCOST_TRY(
            read_list(node, "pads", 2 * axes, INT32_MIN, pads, err)); /* a negative one crops */
    else if (strcmp(mode, "VALID") != 0)
        return gcost_bad_model(err, "'auto_pad' cannot be '%s'", mode);

    for (int i = 0; i < axes; i++) {
        gcost_window_axis *axis = &window->axis[i];
        axis->kernel = kernel[i];
        axis->stride = stride[i];
        axis->dilation = dilation[i];
        axis->output_padding = extra[i];
        axis->pad_begin = pads[i];
        axis->pad_end = pads[axes + i];
    }
    return GCOST_OK;
}
