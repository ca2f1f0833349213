/* Networks on images. */
#include "runner/common/suite/cases.h"

static int channels_of(net_value x)
{
    return x.shape.at[1];
}

static net_value image(net *n, int batch, int least, int most)
{
    const int size = net_draw(n, least, batch == 1 ? most : (least + most) / 2, 32);
    return net_requantize(n, net_input(n, NET_LIST(batch, 3, size, size)));
}

static net_value conv_norm(net *n, net_value x, net_convolution conv)
{
    conv.batch_norm = true;
    return net_requantize(n, net_conv(n, x, conv));
}

/* Quantizing to a grid that starts at zero is itself a ReLU. */
static net_value activate(net *n, net_value x, net_activation activation)
{
    return net_is_static_int8(n) ? x : net_activate(n, x, activation);
}

static net_value conv_unit(net *n, net_value x, net_convolution conv, net_activation activation)
{
    return activate(n, conv_norm(n, x, conv), activation);
}

static net_value sum(net *n, net_value x, net_value y)
{
    return net_requantize(n, net_combine(n, NET_ADD, x, y));
}

static net_value classify(net *n, net_value x)
{
    x = net_reshape(n, net_global_pool(n, x), NET_LIST(x.shape.at[0], channels_of(x)));
    return net_linear(n, x, net_draw(n, 10, 2000, 1), true);
}

static net_value residual(net *n, int batch)
{
    net_value x = image(n, batch, 96, 256);
    const bool bottleneck = net_pick(n, 2);
    const int groups = bottleneck && n->storage == NET_FLOAT32 && net_pick(n, 2) ? 4 : 1;
    int width = net_draw(n, 32, 80, 16);
    x = conv_unit(n, x, (net_convolution){width, 3 + 2 * net_pick(n, 3), 2}, NET_RELU);
    x = net_requantize(n, net_pool(n, x, true, 3, 2));
    for (int stage = 0; stage < 4; stage++, width *= 2) {
        for (int block = 0, blocks = 1 + net_pick(n, 2); block < blocks; block++) {
            const int stride = stage && !block ? 2 : 1, out = bottleneck ? 3 * width : width;
            net_value y = bottleneck ? conv_unit(n, x, (net_convolution){width, 1}, NET_RELU) : x;
            y = conv_unit(n, y, (net_convolution){width, 3, stride, groups}, NET_RELU);
            y = conv_norm(n, y, (net_convolution){out, bottleneck ? 1 : 3});
            if (stride > 1 || channels_of(x) != out)
                x = conv_norm(n, x, (net_convolution){out, 1, stride});
            x = activate(n, sum(n, y, x), NET_RELU);
        }
    }
    return classify(n, x);
}

static net_value squeeze_and_excite(net *n, net_value x)
{
    const int narrow = (channels_of(x) + 31) / 32 * 8;
    net_value gate = net_conv(n, net_global_pool(n, x), (net_convolution){narrow, 1});
    gate = net_conv(n, net_activate(n, gate, NET_RELU), (net_convolution){channels_of(x), 1});
    return net_combine(n, NET_MUL, x, net_activate(n, gate, NET_SIGMOID));
}

/* Inverted residuals round depthwise convolutions. */
static net_value separable(net *n, int batch)
{
    net_value x = image(n, batch, 128, 384);
    const net_activation activation = (net_activation)net_pick(n, NET_SILU + 1);
    const bool excites = net_pick(n, 2) && !net_is_static_int8(n);
    int width = net_draw(n, 16, 32, 8);
    x = conv_unit(n, x, (net_convolution){width, 3, 2}, activation);
    for (int stage = 0; stage < 4; stage++) {
        width = net_draw(n, width * 3 / 2, width * 2, 8);
        const int kernel = 3 + 2 * net_pick(n, 2);
        for (int block = 0, blocks = 2 + net_pick(n, 3); block < blocks; block++) {
            const int wide = channels_of(x) * (3 + net_pick(n, 4));
            net_value y = conv_unit(n, x, (net_convolution){wide, 1}, activation);
            y = conv_unit(n, y, (net_convolution){wide, kernel, block ? 1 : 2, wide}, activation);
            y = conv_norm(n, excites ? squeeze_and_excite(n, y) : y, (net_convolution){width, 1});
            x = block ? sum(n, y, x) : y;
        }
    }
    return classify(n, conv_unit(n, x, (net_convolution){4 * width, 1}, activation));
}

static net_value two_convs(net *n, net_value x, int width, bool grouped_norm)
{
    for (int i = 0; i < 2; i++) {
        x = net_conv(n, x, (net_convolution){width, 3, .batch_norm = !grouped_norm});
        x = grouped_norm ? net_activate(n, net_group_norm(n, x, 8), NET_SILU)
                         : net_activate(n, x, NET_RELU);
    }
    return x;
}

/* Down and up again, with a skip at each size. */
static net_value hourglass(net *n, int batch)
{
    enum { LEVELS = 3 };
    net_value x = image(n, batch, 64, 160), skips[LEVELS];
    const bool grouped_norm = net_pick(n, 2);
    const int upsampling = net_pick(n, 3), width = net_draw(n, 16, 40, 8);
    for (int level = 0; level < LEVELS; level++) {
        skips[level] = two_convs(n, x, width << level, grouped_norm);
        x = net_pool(n, skips[level], true, 2, 2);
    }
    for (int level = LEVELS - 1; level >= 0; level--) {
        x = upsampling ? net_upsample(n, x, upsampling == 2) : net_deconv(n, x, width << level);
        x = two_convs(n, net_concat(n, x, skips[level], 1), width << level, grouped_norm);
    }
    return net_conv(n, x, (net_convolution){net_draw(n, 1, 24, 1), 1});
}

/* Wide depthwise filters between linear layers that work channels-last. */
static net_value mixer(net *n, int batch)
{
    net_value x = image(n, batch, 128, 256);
    const int kernel = 5 + 2 * net_pick(n, 2);
    for (int stage = 0, width = net_draw(n, 48, 112, 16); stage < 3; stage++, width *= 2) {
        x = net_conv(n, x, (net_convolution){width, stage ? 2 : 4, stage ? 2 : 4});
        for (int block = 0, blocks = 1 + net_pick(n, 2); block < blocks; block++) {
            net_value y = net_conv(n, x, (net_convolution){width, kernel, 1, width});
            y = net_linear(n, net_layer_norm(n, net_permute(n, y, "0231")), 3 * width, true);
            y = net_linear(n, net_activate(n, y, NET_GELU), width, true);
            x = net_combine(n, NET_ADD, net_permute(n, y, "0312"), x);
        }
    }
    return classify(n, x);
}

/* Blocks that split into branches and join them again, as detectors have. */
static net_value branching(net *n, int batch)
{
    net_value x = image(n, batch, 160, 448);
    const net_activation activation = net_pick(n, 2) ? NET_SILU : NET_RELU;
    int width = net_draw(n, 12, 32, 4);
    x = conv_unit(n, x, (net_convolution){width, 3, 2}, activation);
    for (int stage = 0; stage < 4; stage++, width *= 2) {
        x = conv_unit(n, x, (net_convolution){2 * width, 3, 2}, activation);
        const net_value left = conv_unit(n, x, (net_convolution){width, 1}, activation);
        net_value right = conv_unit(n, x, (net_convolution){width, 1}, activation);
        right = stage == 3 ? net_pool(n, right, net_pick(n, 2), 3, 1)
                           : conv_unit(n, right, (net_convolution){width, 3}, activation);
        x = conv_unit(n, net_concat(n, left, right, 1), (net_convolution){2 * width, 1},
                      activation);
    }
    return x;
}

/* Attention within square windows of patches. */
static net_value windowed(net *n, int batch)
{
    const int side = 4 + net_pick(n, 5), across = 2 * (2 + net_pick(n, 2));
    const int size = side * across;
    net_value x = net_input(n, NET_LIST(batch, 3, 4 * size, 4 * size));
    for (int stage = 0, width = net_draw(n, 64, 160, 32); stage < 2; stage++, width *= 2) {
        const int count = across >> stage;
        const net_list grid = NET_LIST(batch, count * side, count * side, width);
        x = net_conv(n, x, (net_convolution){width, stage ? 2 : 4, stage ? 2 : 4});
        x = net_permute(n, x, "0231");
        for (int block = 0; block < 2; block++) {
            x = net_reshape(n, x, NET_LIST(batch, count, side, count, side, width));
            x = net_reshape(n, net_permute(n, x, "013245"),
                            NET_LIST(batch * count * count, side * side, width));
            x = net_reshape(n, net_encoder_block(n, x, 32, true, false),
                            NET_LIST(batch, count, count, side, side, width));
            x = net_reshape(n, net_permute(n, x, "013245"), grid);
        }
        x = net_permute(n, x, "0312");
    }
    return classify(n, x);
}

const net_family net_image_families[] = {
    {"residual", residual},
    {"separable", separable},
    {"hourglass", hourglass},
    {"residual", residual, NET_STATIC_INT8},
    {"mixer", mixer},
    {"separable", separable, NET_FLOAT16},
    {"branching", branching},
    {"windowed", windowed},
    {"separable", separable},
    {"residual", residual},
    {"separable", separable, NET_STATIC_INT8},
    {"residual", residual, NET_SIGNED_INT8},
    {"separable", separable},
    {0},
};
