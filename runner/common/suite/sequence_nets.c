/* Networks on sequences. */
#include "runner/common/suite/cases.h"

static net_value split_heads(net *n, net_value x, int head_size)
{
    const int *size = x.shape.at;
    return net_permute(
        n, net_reshape(n, x, NET_LIST(size[0], size[1], size[2] / head_size, head_size)), "0213");
}

static net_value join_heads(net *n, net_value x)
{
    const int *size = x.shape.at;
    return net_reshape(n, net_permute(n, x, "0213"), NET_LIST(size[0], size[2], size[1] * size[3]));
}

net_value net_encoder_block(net *n, net_value x, int head_size, bool masked, bool fused)
{
    const int width = x.shape.at[2];
    net_value y = net_layer_norm(n, x), heads[3];
    for (int i = 0; i < 3; i++)
        heads[i] = split_heads(n, net_linear(n, y, width, true), head_size);
    y = join_heads(n, net_attention(n, heads[0], heads[1], heads[2], masked, fused));
    x = net_combine(n, NET_ADD, net_linear(n, y, width, true), x);
    y = net_activate(n, net_linear(n, net_layer_norm(n, x), 4 * width, true), NET_GELU);
    return net_combine(n, NET_ADD, net_linear(n, y, width, true), x);
}

static net_value encode(net *n, net_value x, int blocks)
{
    const bool masked = net_pick(n, 2), fused = net_pick(n, 4);
    while (blocks--)
        x = net_encoder_block(n, x, 64, masked, fused);
    return net_layer_norm(n, x);
}

static net_value encoder(net *n, int batch)
{
    const int width = net_draw(n, 192, 1024, 64);
    const int tokens = net_draw(n, 16, batch == 1 ? 320 : 96, 1);
    const net_value x = net_embedding(n, batch, tokens, 2000, width);
    return encode(n, x, width > 800 ? 1 : width > 500 ? 2 : 4);
}

/* Few channels and many tokens, so that attention dominates. */
static net_value long_encoder(net *n, int batch)
{
    const int width = net_draw(n, 128, 320, 64);
    const int tokens = net_draw(n, 400, batch == 1 ? 1400 : 600, 1);
    return encode(n, net_input(n, NET_LIST(batch, tokens, width)), 1);
}

static net_value rotate(net *n, net_value x, net_value cosines, net_value sines)
{
    const net_value first = net_half(n, x, 0);
    net_value second = net_half(n, x, 1);
    second.name = net_apply(n, "Neg", "neg", second.name, NULL);
    const net_value turned = net_combine(n, NET_MUL, net_concat(n, second, first, 3), sines);
    return net_combine(n, NET_ADD, net_combine(n, NET_MUL, x, cosines), turned);
}

/* With rotary positions and a gated feed-forward layer. `past` tokens are in a cache. */
static net_value decode(net *n, int batch, int tokens, int past)
{
    const int head_size = 64, width = net_draw(n, 256, 896, head_size);
    const int inner = net_draw(n, 2 * width, 3 * width, 64);
    net_value x = net_embedding(n, batch, tokens, 2000, width);
    const net_value cosines = net_weight(n, NET_LIST(tokens, head_size));
    const net_value sines = net_weight(n, NET_LIST(tokens, head_size));
    for (int blocks = width > 600 ? 2 : 4; blocks--;) {
        net_value y = net_rms_norm(n, x), heads[3];
        for (int i = 0; i < 3; i++) {
            heads[i] = split_heads(n, net_linear(n, y, width, false), head_size);
            heads[i] = i < 2 ? rotate(n, heads[i], cosines, sines) : heads[i];
            if (i && past)
                heads[i] =
                    net_concat(n, net_input(n, NET_LIST(batch, width / head_size, past, head_size)),
                               heads[i], 2);
        }
        y = join_heads(n, net_attention(n, heads[0], heads[1], heads[2], true, true));
        x = net_combine(n, NET_ADD, net_linear(n, y, width, false), x);
        y = net_rms_norm(n, x);
        const net_value gate = net_activate(n, net_linear(n, y, inner, false), NET_SILU);
        y = net_combine(n, NET_MUL, net_linear(n, y, inner, false), gate);
        x = net_combine(n, NET_ADD, net_linear(n, y, width, false), x);
    }
    return net_linear(n, net_rms_norm(n, x), net_draw(n, 4000, 16000, 1), false);
}

static net_value prefill(net *n, int batch)
{
    return decode(n, batch, net_draw(n, 8, batch == 1 ? 192 : 48, 1), 0);
}

static net_value next_token(net *n, int batch)
{
    return decode(n, batch, 1, net_draw(n, 16, 512, 1));
}

static net_value recurrent(net *n, int batch)
{
    const int steps = net_draw(n, 20, 200, 1);
    net_value x = net_embedding(n, batch, steps, 2000, net_draw(n, 32, 320, 16));
    for (int layer = 0; layer < 2; layer++) {
        const int hidden = net_draw(n, 64, 448, 16), kind = net_pick(n, 4);
        x = net_recurrent(n, x, hidden, kind / 2, kind % 2);
    }
    return net_linear(n, x, net_draw(n, 2, 200, 1), true);
}

static net_value perceptron(net *n, int batch)
{
    net_value x = net_input(n, NET_LIST(batch, net_draw(n, 16, 1024, 1)));
    for (int layers = 2 + net_pick(n, 4); layers--;)
        x = net_activate(n, net_linear(n, x, net_draw(n, 64, 3072, 32), true), NET_RELU);
    return net_softmax(n, x);
}

const net_family net_sequence_families[] = {
    {"encoder", encoder},
    {"prefill", prefill},
    {"next-token", next_token},
    {"encoder", encoder, NET_DYNAMIC_INT8},
    {"recurrent", recurrent},
    {"long-encoder", long_encoder},
    {"prefill", prefill, NET_INT4},
    {"encoder", encoder},
    {"perceptron", perceptron},
    {"next-token", next_token, NET_INT4},
    {0},
};
