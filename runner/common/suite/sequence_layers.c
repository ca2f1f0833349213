/* Layers on sequences of vectors. */
#include "runner/common/suite/net.h"

static int *last_axis(net_value *x)
{
    return &x->shape.at[net_rank(x->shape) - 1];
}

static const char *int4_product(net *n, const char *x, int depth, int width)
{
    const int block = 32, blocks = (depth + block - 1) / block;
    const char *weight = net_onnx_weight(n, GCOST_UINT8, NET_LIST(width, blocks, block / 2));
    const char *scales = net_weight(n, NET_LIST(width, blocks)).name;
    return net_onnx_node(n, "MatMulNBits", net_text(n, "%s %s %s", x, weight, scales),
                         net_text(n, "K=%d N=%d bits=4 block_size=%d", depth, width, block));
}

net_value net_linear(net *n, net_value x, int width, bool bias)
{
    const int depth = *last_axis(&x);
    *last_axis(&x) = width;
    if (n->script) {
        const char *weight = net_weight(n, NET_LIST(width, depth)).name;
        x.name = net_apply(n, "", "linear", x.name,
                           bias ? net_text(n, "%s, %s", weight, net_weight(n, NET_LIST(width)).name)
                                : weight);
        return x;
    }
    x.name =
        n->storage == NET_DYNAMIC_INT8
            ? net_dynamic_int8(n, "MatMulInteger", x.name, GCOST_INT8, NET_LIST(depth, width), "")
        : n->storage == NET_INT4
            ? int4_product(n, x.name, depth, width)
            : net_apply(n, "MatMul", "", x.name, net_weight(n, NET_LIST(depth, width)).name);
    return bias ? net_combine(n, NET_ADD, x, net_weight(n, NET_LIST(width))) : x;
}

net_value net_conv1d(net *n, net_value x, int kernel, int dilation)
{
    const int pad = kernel / 2 * dilation;
    const char *weight = net_weight(n, NET_LIST(x.shape.at[1], x.shape.at[1], kernel)).name;
    x.name = n->script ? net_apply(n, "", "conv1d", x.name,
                                   net_text(n, "%s, None, [1], [%d], [%d]", weight, pad, dilation))
                       : net_onnx_node(n, "Conv", net_text(n, "%s %s", x.name, weight),
                                       net_text(n, "pads=%d,%d dilations=%d,", pad, pad, dilation));
    return x;
}

net_value net_matmul(net *n, net_value x, net_value y)
{
    x.name = net_apply(n, "MatMul", "matmul", x.name, y.name);
    *last_axis(&x) = *last_axis(&y);
    return x;
}

net_value net_softmax(net *n, net_value x)
{
    x.name = net_apply(n, "Softmax", "softmax", x.name, n->script ? "-1" : NULL);
    return x;
}

net_value net_layer_norm(net *n, net_value x)
{
    const int width = *last_axis(&x);
    const char *scale = net_weight(n, NET_LIST(width)).name;
    const char *shift = net_weight(n, NET_LIST(width)).name;
    x.name = net_apply(n, "LayerNormalization", "layer_norm", x.name,
                       n->script ? net_text(n, "[%d], %s, %s", width, scale, shift)
                                 : net_text(n, "%s %s", scale, shift));
    return x;
}

/* Written out, as language models have it. */
net_value net_rms_norm(net *n, net_value x)
{
    const char *y = net_apply(n, "Pow", "pow", x.name, NET_NUMBER(n, 2));
    y = n->script ? net_apply(n, "", "mean", y, "[-1], True")
                  : net_onnx_node(n, "ReduceMean", y, "axes=-1,");
    y = net_apply(n, "Sqrt", "rsqrt", net_apply(n, "Add", "add", y, NET_NUMBER(n, 1e-05)), NULL);
    y = n->script ? y : net_apply(n, "Div", "", NET_NUMBER(n, 1), y);
    x = net_combine(n, NET_MUL, x, (net_value){y});
    return net_combine(n, NET_MUL, x, net_weight(n, NET_LIST(*last_axis(&x))));
}

net_value net_attention(net *n, net_value q, net_value k, net_value v, bool masked, bool fused)
{
    const net_value mask =
        masked ? net_weight(n, NET_LIST(1, 1, q.shape.at[2], k.shape.at[2])) : (net_value){"None"};
    if (n->script && fused) {
        /* PyTorch's fast kernel refuses a mask that wants a gradient, as a parameter does. */
        const char *bias = masked ? net_apply(n, "", "detach", mask.name, NULL) : mask.name;
        q.name = net_apply(n, "", "scaled_dot_product_attention", q.name,
                           net_text(n, "%s, %s, %s", k.name, v.name, bias));
        return q;
    }
    net_value scores = net_scale(n, net_matmul(n, q, net_permute(n, k, "0132")));
    scores = masked ? net_combine(n, NET_ADD, scores, mask) : scores;
    return net_matmul(n, net_softmax(n, scores), v);
}

static const char *script_recurrent(net *n, net_value x, int hidden, int gates, int ways)
{
    const net_list shapes[] = {NET_LIST(gates * hidden, x.shape.at[2]),
                               NET_LIST(gates * hidden, hidden), NET_LIST(gates * hidden),
                               NET_LIST(gates * hidden)};
    const char *weights = "";
    for (int i = 0; i < 4 * ways; i++)
        weights = net_text(n, "%s%s%s", weights, i ? ", " : "", net_weight(n, shapes[i % 4]).name);
    const char *state = net_apply(n, "", "new_zeros", x.name,
                                  net_text(n, "[%d, %d, %d]", ways, x.shape.at[0], hidden));
    const char *name = net_text(n, "t%d", n->names++);
    gcost_buffer_print(&n->body,
                       "    %s, %s = torch.%s(%s, %s, [%s], True, 1, 0., False, %s, True)\n", name,
                       gates == 4 ? "_h, _c" : "_h", gates == 4 ? "lstm" : "gru", x.name,
                       gates == 4 ? net_text(n, "[%s, %s]", state, state) : state, weights,
                       ways == 2 ? "True" : "False");
    return name;
}

net_value net_recurrent(net *n, net_value x, int hidden, bool lstm, bool both_ways)
{
    const int batch = x.shape.at[0], steps = x.shape.at[1], gates = lstm ? 4 : 3,
              ways = 1 + both_ways;
    const net_list result = NET_LIST(batch, steps, ways * hidden);
    if (n->script)
        return (net_value){script_recurrent(n, x, hidden, gates, ways), result};
    const net_list shapes[] = {NET_LIST(ways, gates * hidden, x.shape.at[2]),
                               NET_LIST(ways, gates * hidden, hidden),
                               NET_LIST(ways, 2 * gates * hidden)};
    const char *inputs = net_permute(n, x, "102").name;
    for (size_t i = 0; i < GCOST_COUNT_OF(shapes); i++)
        inputs = net_text(n, "%s %s", inputs, net_weight(n, shapes[i]).name);
    const net_value y = {net_onnx_node(n, lstm ? "LSTM" : "GRU", inputs,
                                       net_text(n, "hidden_size=%d direction=%s%s", hidden,
                                                both_ways ? "bidirectional" : "forward",
                                                lstm ? "" : " linear_before_reset=1")),
                         NET_LIST(steps, ways, batch, hidden)};
    return net_reshape(n, net_permute(n, y, "2013"), result);
}
