/* Layers on images. */
#include "runner/common/suite/net.h"

static net_list after_window(net_list shape, int channels, int kernel, int stride, int pad)
{
    return NET_LIST(shape.at[0], channels, (shape.at[2] + 2 * pad - kernel) / stride + 1,
                    (shape.at[3] + 2 * pad - kernel) / stride + 1);
}

static const char *onnx_window(net *n, int kernel, int stride, int pad)
{
    return net_text(n, "kernel_shape=%d,%d strides=%d,%d pads=%d,%d,%d,%d", kernel, kernel, stride,
                    stride, pad, pad, pad, pad);
}

static const char *conv_weight(net *n, net_list shape, gcost_dtype quantized, double scale)
{
    if (!net_is_static_int8(n))
        return net_weight(n, shape).name;
    const char *values = net_onnx_weight(n, quantized, shape);
    const char *step = net_onnx_scalar(n, GCOST_FLOAT32, scale);
    return net_apply(n, "DequantizeLinear", "", values,
                     net_text(n, "%s %s", step, net_onnx_scalar(n, quantized, 0)));
}

static const char *script_batch_norm(net *n, const char *x, int channels)
{
    for (int i = 0; i < 4; i++) /* scale, shift, mean and variance */
        x = net_text(n, "%s, %s", x, net_weight(n, NET_LIST(channels)).name);
    return net_apply(n, "", "batch_norm", x, "False, 0.1, 1e-05, True");
}

net_value net_conv(net *n, net_value x, net_convolution conv)
{
    const int kernel = conv.kernel, stride = conv.stride ? conv.stride : 1,
              groups = conv.groups ? conv.groups : 1, dilation = conv.dilation ? conv.dilation : 1;
    const int reach = dilation * (kernel - 1) + 1, pad = kernel == stride ? 0 : reach / 2;
    const net_list filter = NET_LIST(conv.channels, x.shape.at[1] / groups, kernel, kernel);
    const char *attributes =
        net_text(n, "%s group=%d dilations=%d,%d", onnx_window(n, kernel, stride, pad), groups,
                 dilation, dilation);
    net_value y = {.shape = after_window(x.shape, conv.channels, reach, stride, pad)};
    if (n->storage == NET_DYNAMIC_INT8) {
        y.name = net_dynamic_int8(n, "ConvInteger", x.name, GCOST_UINT8, filter, attributes);
        return net_combine(n, NET_ADD, y, net_weight(n, NET_LIST(conv.channels, 1, 1)));
    }
    const char *weight = conv_weight(n, filter, GCOST_INT8, 0x1p-10);
    const char *bias = n->script && conv.batch_norm
                           ? "None"
                           : conv_weight(n, NET_LIST(conv.channels), GCOST_INT32, 0x1p-14);
    if (!n->script) {
        y.name =
            net_onnx_node(n, "Conv", net_text(n, "%s %s %s", x.name, weight, bias), attributes);
        return y;
    }
    y.name = net_apply(n, "", "conv2d", x.name,
                       net_text(n, "%s, %s, [%d, %d], [%d, %d], [%d, %d], %d", weight, bias, stride,
                                stride, pad, pad, dilation, dilation, groups));
    y.name = conv.batch_norm ? script_batch_norm(n, y.name, conv.channels) : y.name;
    return y;
}

static net_list doubled(net_list shape, int channels)
{
    return NET_LIST(shape.at[0], channels, 2 * shape.at[2], 2 * shape.at[3]);
}

net_value net_deconv(net *n, net_value x, int channels)
{
    const char *weight = net_weight(n, NET_LIST(x.shape.at[1], channels, 2, 2)).name;
    const char *bias = net_weight(n, NET_LIST(channels)).name;
    return (net_value){n->script ? net_apply(n, "", "conv_transpose2d", x.name,
                                             net_text(n, "%s, %s, [2, 2]", weight, bias))
                                 : net_onnx_node(n, "ConvTranspose",
                                                 net_text(n, "%s %s %s", x.name, weight, bias),
                                                 onnx_window(n, 2, 2, 0)),
                       doubled(x.shape, channels)};
}

net_value net_upsample(net *n, net_value x, bool bilinear)
{
    net_value y = {.shape = doubled(x.shape, x.shape.at[1])};
    if (n->script) {
        y.name = net_apply(n, "", bilinear ? "upsample_bilinear2d" : "upsample_nearest2d", x.name,
                           bilinear ? "None, False, [2., 2.]" : "None, [2., 2.]");
        return y;
    }
    const char *scales = net_onnx_vector(n, GCOST_FLOAT32, (const int[]){1, 1, 2, 2}, 4);
    y.name = net_onnx_node(
        n, "Resize", net_text(n, "%s  %s", x.name, scales),
        bilinear ? "mode=linear"
                 : "mode=nearest nearest_mode=floor coordinate_transformation_mode=asymmetric");
    return y;
}

net_value net_pool(net *n, net_value x, bool maximum, int kernel, int stride)
{
    const int pad = kernel == stride ? 0 : kernel / 2;
    return (net_value){n->script ? net_apply(n, "", maximum ? "max_pool2d" : "avg_pool2d", x.name,
                                             net_text(n, "[%d, %d], [%d, %d], [%d, %d]", kernel,
                                                      kernel, stride, stride, pad, pad))
                                 : net_onnx_node(n, maximum ? "MaxPool" : "AveragePool", x.name,
                                                 onnx_window(n, kernel, stride, pad)),
                       after_window(x.shape, x.shape.at[1], kernel, stride, pad)};
}

net_value net_global_pool(net *n, net_value x)
{
    return (net_value){net_apply(n, "GlobalAveragePool", "adaptive_avg_pool2d", x.name,
                                 n->script ? "[1, 1]" : NULL),
                       NET_LIST(x.shape.at[0], x.shape.at[1], 1, 1)};
}

net_value net_group_norm(net *n, net_value x, int groups)
{
    const int batch = x.shape.at[0], channels = x.shape.at[1];
    const net_list affine = n->script ? NET_LIST(channels) : NET_LIST(channels, 1, 1);
    const net_value scale = net_weight(n, affine), shift = net_weight(n, affine);
    if (n->script) {
        x.name = net_apply(n, "", "group_norm", x.name,
                           net_text(n, "%d, %s, %s", groups, scale.name, shift.name));
        return x;
    }
    net_value y =
        net_reshape(n, x, NET_LIST(batch, groups, (int)(net_elements(x.shape) / batch / groups)));
    const char *ones = net_weight(n, NET_LIST(groups)).name;
    y.name = net_apply(n, "InstanceNormalization", "", y.name, net_text(n, "%s %s", ones, ones));
    y = net_combine(n, NET_MUL, net_reshape(n, y, x.shape), scale);
    return net_combine(n, NET_ADD, y, shift);
}
