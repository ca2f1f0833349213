/* One kernel, a few times over, so that the fit can tell the classes apart. A chain also makes
 * little of what a runtime spends on changing the layout at either end. */
#include "runner/common/suite/cases.h"

enum { CHAIN = 4 };

/* From the first cache to memory. */
static net_value planes(net *n, int batch, int most_elements)
{
    const int elements = net_draw(n, 1 << 14, most_elements, 1);
    const int channels = net_draw(n, 16, 512, 16);
    int size = 4;
    while (size * size * channels < elements)
        size += 2;
    return net_input(n, NET_LIST(batch, channels, size, size));
}

static net_value rows(net *n, int batch)
{
    const int elements = net_draw(n, 1 << 14, 1 << 21, 1);
    const int width = net_draw(n, 48, 2048, 16);
    return net_input(n, NET_LIST(batch, elements / width, width));
}

static net_value convolve(net *n, net_value x, int kernel, int groups)
{
    for (int i = 0; i < CHAIN; i++)
        x = net_conv(n, x, (net_convolution){x.shape.at[1], kernel, 1, groups});
    return x;
}

static net_value dense_conv(net *n, int batch)
{
    return convolve(n, planes(n, batch, 1 << 17), 3, 1);
}

static net_value pointwise_conv(net *n, int batch)
{
    return convolve(n, planes(n, batch, 1 << 19), 1, 1);
}

static net_value grouped_conv(net *n, int batch)
{
    const net_value x = planes(n, batch, 1 << 18);
    return convolve(n, x, 3, x.shape.at[1] / (4 << net_pick(n, 3)));
}

static net_value depthwise_conv(net *n, int batch)
{
    const net_value x = planes(n, batch, 1 << 20);
    return convolve(n, x, 3 + 2 * net_pick(n, 3), x.shape.at[1]);
}

static net_value dilated_conv(net *n, int batch)
{
    net_value x = planes(n, batch, 1 << 17);
    const int dilation = net_draw(n, 2, x.shape.at[2], 1);
    for (int i = 0; i < CHAIN; i++)
        x = net_conv(n, x, (net_convolution){x.shape.at[1], 3, .dilation = dilation});
    return x;
}

/* A depthwise and a pointwise convolution, twice, on channels that fill no vector. */
static net_value odd_conv(net *n, int batch)
{
    const int channels = net_draw(n, 24, 256, 4) + 2, size = net_draw(n, 10, 40, 1);
    net_value x = net_input(n, NET_LIST(batch, channels, size, size));
    for (int i = 0; i < CHAIN; i++)
        x = net_conv(n, x, (net_convolution){channels, i % 2 ? 1 : 3, 1, i % 2 ? 1 : channels});
    return x;
}

/* Dense, pointwise or depthwise. */
static net_value any_conv(net *n, int batch)
{
    const net_value x = planes(n, batch, 1 << 17);
    const int kind = net_pick(n, 3);
    return convolve(n, x, kind == 1 ? 1 : 3, kind == 2 ? x.shape.at[1] : 1);
}

static net_value conv1d(net *n, int batch)
{
    const int channels = net_draw(n, 32, 384, 16), kernel = 3 + 2 * net_pick(n, 3);
    net_value x =
        net_input(n, NET_LIST(batch, channels, net_draw(n, 1 << 15, 1 << 18, 1) / channels));
    for (int i = 0; i < CHAIN; i++)
        x = net_conv1d(n, x, kernel, 1 + i % 2);
    return x;
}

static net_value transposed_conv(net *n, int batch)
{
    net_value x = planes(n, batch, 1 << 17);
    for (int i = 0; i < 2; i++)
        x = net_deconv(n, x, x.shape.at[1] / 2);
    return x;
}

/* Quantized operators in the file itself, which a runtime cannot change to unsigned ones. */
static net_value signed_conv(net *n, int batch)
{
    net_value x = planes(n, batch, 1 << 16);
    const int channels = x.shape.at[1];
    if (!net_is_static_int8(n))
        return convolve(n, x, 3, 1);
    const char *scale = NET_NUMBER(n, 0.0625);
    const char *grid = net_text(n, "%s %s", scale, net_onnx_scalar(n, GCOST_INT8, 0));
    x.name = net_apply(n, "QuantizeLinear", "", x.name, grid);
    for (int i = 0; i < CHAIN; i++) {
        const char *weight = net_onnx_weight(n, GCOST_INT8, NET_LIST(channels, channels, 3, 3));
        x.name = net_onnx_node(n, "QLinearConv",
                               net_text(n, "%s %s %s %s %s", x.name, grid, weight, grid, grid),
                               "pads=1,1,1,1");
    }
    x.name = net_apply(n, "DequantizeLinear", "", x.name, grid);
    return x;
}

static net_value stem_conv(net *n, int batch)
{
    const int size = net_draw(n, 96, 384, 16), channels = net_draw(n, 16, 64, 16);
    const net_value x = net_input(n, NET_LIST(batch, 3, size, size));
    return net_global_pool(n,
                           net_conv(n, x, (net_convolution){channels, 3 + 2 * net_pick(n, 3), 2}));
}

static net_value linear(net *n, int batch)
{
    const int tokens = net_draw(n, 1, 512, 1);
    net_value x = net_input(n, NET_LIST(batch, tokens, net_draw(n, 64, 2048, 16)));
    for (int i = 0; i < CHAIN; i++)
        x = net_linear(n, x, net_draw(n, 64, 2048, 16), false);
    return x;
}

static net_value batched_matmul(net *n, int batch)
{
    const int heads = net_draw(n, 2, 32, 1), tokens = net_draw(n, 24, 384, 1),
              size = 32 << net_pick(n, 3);
    const net_value q = net_input(n, NET_LIST(batch, heads, tokens, size));
    const net_value k = net_input(n, NET_LIST(batch, heads, size, tokens));
    return net_matmul(n, net_matmul(n, q, k), q);
}

static net_value attention(net *n, int batch)
{
    const int heads = net_draw(n, 2, 16, 1), tokens = net_draw(n, 32, 768, 1);
    const net_value x = net_input(n, NET_LIST(batch, heads, tokens, 64));
    return net_attention(n, x, x, x, net_pick(n, 2), true);
}

static net_value repeat(net *n, net_value x, net_value (*layer)(net *, net_value))
{
    for (int i = 0; i < CHAIN; i++)
        x = layer(n, x);
    return x;
}

static net_value layer_norm(net *n, int batch)
{
    return repeat(n, rows(n, batch), net_layer_norm);
}

static net_value rms_norm(net *n, int batch)
{
    return repeat(n, rows(n, batch), net_rms_norm);
}

static net_value softmax(net *n, int batch)
{
    return repeat(n, rows(n, batch), net_softmax);
}

static net_value group_norm(net *n, int batch)
{
    return net_group_norm(n, net_group_norm(n, planes(n, batch, 1 << 21), 8), 16);
}

static net_value combine_often(net *n, net_value x, net_value y, int times)
{
    for (int i = 0; i < times; i++)
        x = net_combine(n, (net_operation)(i % 2), x, y);
    return x;
}

static net_value elementwise(net *n, int batch)
{
    const net_value x = planes(n, batch, 1 << 22);
    return combine_often(n, x, net_input(n, x.shape), CHAIN);
}

static net_value broadcast(net *n, int batch)
{
    const net_value x = planes(n, batch, 1 << 21);
    return combine_often(n, x, net_input(n, NET_LIST(batch, x.shape.at[1], 1, 1)), CHAIN);
}

/* Next to no work, so that the time is the runtime's own. */
static net_value calls(net *n, int batch)
{
    const net_value x = net_input(n, NET_LIST(batch, 16));
    return combine_often(n, x, x, net_draw(n, 2, 300, 1));
}

static net_value activation(net *n, int batch)
{
    net_value x = rows(n, batch);
    const net_activation kind = (net_activation)(NET_SILU + net_pick(n, 3));
    for (int i = 0; i < CHAIN; i++)
        x = net_activate(n, x, kind);
    return x;
}

static net_value pool(net *n, int batch)
{
    net_value x = planes(n, batch, 1 << 19);
    for (int i = 0; i < CHAIN; i++)
        x = net_pool(n, x, i % 2, 3, 1);
    return x;
}

static net_value reduce(net *n, int batch)
{
    return net_global_pool(n, planes(n, batch, 1 << 22));
}

static net_value transpose(net *n, int batch)
{
    const net_value x = planes(n, batch, 1 << 21);
    const net_value y = net_permute(n, x, net_pick(n, 2) ? "0231" : "0213");
    return net_reshape(n, y, NET_LIST(batch, (int)(net_elements(x.shape) / batch)));
}

static net_value concat(net *n, int batch)
{
    const net_value x = planes(n, batch, 1 << 20);
    return net_concat(n, net_concat(n, x, x, 1), x, 1);
}

static net_value upsample(net *n, int batch)
{
    const net_value x = planes(n, batch, 1 << 19);
    return net_upsample(n, x, net_pick(n, 3));
}

static net_value gather(net *n, int batch)
{
    const int tokens = net_draw(n, 64, 2048, 1);
    return net_embedding(n, batch, tokens, 2000, net_draw(n, 64, 1024, 16));
}

const net_family net_kernel_families[] = {
    {"linear", linear},
    {"conv", dense_conv},
    {"elementwise", elementwise},
    {"calls", calls},
    {"pointwise-conv", pointwise_conv},
    {"depthwise-conv", depthwise_conv},
    {"layer-norm", layer_norm},
    {"softmax", softmax},
    {"transpose", transpose},
    {"activation", activation},
    {"batched-matmul", batched_matmul},
    {"pool", pool},
    {"concat", concat},
    {"broadcast", broadcast},
    {"attention", attention},
    {"stem-conv", stem_conv},
    {"grouped-conv", grouped_conv},
    {"reduce", reduce},
    {"group-norm", group_norm},
    {"upsample", upsample},
    {"gather", gather},
    {"rms-norm", rms_norm},
    {"linear", linear, NET_DYNAMIC_INT8},
    {"linear", linear, NET_INT4},
    {"conv", signed_conv, NET_SIGNED_INT8},
    {"dilated-conv", dilated_conv},
    {"odd-conv", odd_conv},
    {"conv", any_conv, NET_DYNAMIC_INT8},
    {"conv1d", conv1d},
    {"transposed-conv", transposed_conv},
    {0},
};
