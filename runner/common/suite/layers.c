/* Inputs, weights, and layers that work element by element or only move data. */
#include "runner/common/suite/net.h"

#include <string.h>

int net_rank(net_list shape)
{
    int rank = 0;
    while (shape.at[rank])
        rank++;
    return rank;
}

int64_t net_elements(net_list shape)
{
    int64_t count = 1;
    for (const int *dim = shape.at; *dim; dim++)
        count *= *dim;
    return count;
}

static net_value add_input(net *n, gcost_dtype dtype, net_list shape)
{
    if (!n->script)
        return (net_value){net_onnx_input(n, dtype, shape), shape};
    const net_value input = {net_text(n, "x%d", n->names++), shape};
    (void)gcost_push(n->arena, &n->inputs, input);
    return input;
}

net_value net_input(net *n, net_list shape)
{
    return add_input(n, net_float_type(n), shape);
}

net_value net_weight(net *n, net_list shape)
{
    if (!n->script)
        return (net_value){net_onnx_weight(n, net_float_type(n), shape), shape};
    const char *name = net_text(n, "w%d", n->names++);
    (void)gcost_push(n->arena, &n->weights, (net_value){name, shape});
    return (net_value){net_text(n, "self.%s", name), shape};
}

const char *net_apply(net *n, const char *op, const char *function, const char *x, const char *y)
{
    if (n->script)
        return net_script_line(
            n, net_text(n, "torch.%s(%s%s%s)", function, x, y ? ", " : "", y ? y : ""));
    return net_onnx_node(n, op, y ? net_text(n, "%s %s", x, y) : x, "");
}

const char *net_number(net *n, double value, const char *literal)
{
    return n->script ? literal : net_onnx_scalar(n, net_float_type(n), value);
}

net_value net_embedding(net *n, int batch, int tokens, int vocabulary, int width)
{
    n->takes_tokens = true;
    const net_value ids = add_input(n, GCOST_INT64, NET_LIST(batch, tokens));
    const net_value table = net_weight(n, NET_LIST(vocabulary, width));
    return (net_value){net_apply(n, "Gather", "embedding", table.name, ids.name),
                       NET_LIST(batch, tokens, width)};
}

net_value net_combine(net *n, net_operation operation, net_value x, net_value y)
{
    x.name = operation == NET_ADD ? net_apply(n, "Add", "add", x.name, y.name)
                                  : net_apply(n, "Mul", "mul", x.name, y.name);
    return x;
}

net_value net_scale(net *n, net_value x)
{
    x.name = net_apply(n, "Mul", "mul", x.name, NET_NUMBER(n, 0.125));
    return x;
}

/* x * (1 + erf(x / sqrt(2))) / 2 */
static const char *onnx_gelu(net *n, const char *x)
{
    const char *y = net_apply(n, "Div", "", x, NET_NUMBER(n, 1.4142135381698608));
    y = net_apply(n, "Erf", "", y, NULL);
    y = net_apply(n, "Add", "", y, NET_NUMBER(n, 1));
    y = net_apply(n, "Mul", "", x, y);
    return net_apply(n, "Mul", "", y, NET_NUMBER(n, 0.5));
}

static const char *onnx_activation(net *n, const char *x, net_activation activation)
{
    if (activation == NET_RELU6) {
        const char *low = NET_NUMBER(n, 0), *high = NET_NUMBER(n, 6);
        return net_onnx_node(n, "Clip", net_text(n, "%s %s %s", x, low, high), "");
    }
    if (activation == NET_GELU)
        return onnx_gelu(n, x);
    const char *y = net_onnx_node(n,
                                  activation == NET_RELU        ? "Relu"
                                  : activation == NET_HARDSWISH ? "HardSwish"
                                                                : "Sigmoid",
                                  x, "");
    return activation == NET_SILU ? net_apply(n, "Mul", "", x, y) : y;
}

/* Vision models apply the first few in place. */
net_value net_activate(net *n, net_value x, net_activation activation)
{
    static const char *const functions[] = {"relu_", "hardtanh_", "hardswish_",
                                            "silu",  "gelu",      "sigmoid"};
    x.name = n->script ? net_apply(n, "", functions[activation], x.name,
                                   activation == NET_RELU6 ? "0., 6." : NULL)
                       : onnx_activation(n, x.name, activation);
    return x;
}

static const char *joined(net *n, const int *values, int count)
{
    const char *text = "";
    for (int i = 0; i < count; i++)
        text = net_text(n, "%s%s%d", text, i ? "," : "", values[i]);
    return text;
}

net_value net_reshape(net *n, net_value x, net_list shape)
{
    const int rank = net_rank(shape);
    net_list target = shape;
    target.at[0] = -1;
    const char *sizes = n->script ? net_text(n, "[%s]", joined(n, target.at, rank))
                                  : net_onnx_vector(n, GCOST_INT64, target.at, rank);
    return (net_value){net_apply(n, "Reshape", "reshape", x.name, sizes), shape};
}

net_value net_permute(net *n, net_value x, const char *axes)
{
    const int rank = (int)strlen(axes);
    int order[NET_MOST_AXES] = {0};
    net_value y = {0};
    for (int i = 0; i < rank; i++)
        y.shape.at[i] = x.shape.at[order[i] = axes[i] - '0'];
    const char *list = joined(n, order, rank);
    y.name = n->script ? net_apply(n, "", "permute", x.name, net_text(n, "[%s]", list))
                       : net_onnx_node(n, "Transpose", x.name, net_text(n, "perm=%s", list));
    return y;
}

net_value net_concat(net *n, net_value x, net_value y, int axis)
{
    x.name = n->script
                 ? net_script_line(n, net_text(n, "torch.cat([%s, %s], %d)", x.name, y.name, axis))
                 : net_onnx_node(n, "Concat", net_text(n, "%s %s", x.name, y.name),
                                 net_text(n, "axis=%d", axis));
    x.shape.at[axis] += y.shape.at[axis];
    return x;
}

net_value net_half(net *n, net_value x, int which)
{
    const int axis = net_rank(x.shape) - 1, size = x.shape.at[axis] /= 2;
    const int operands[] = {which * size, (which + 1) * size, axis};
    const char *text = n->script ? net_text(n, "%d, %d, %d", axis, operands[0], operands[1]) : NULL;
    for (size_t i = 0; !n->script && i < GCOST_COUNT_OF(operands); i++)
        text = net_text(n, "%s%s%s", i ? text : "", i ? " " : "",
                        net_onnx_vector(n, GCOST_INT64, &operands[i], 1));
    x.name = net_apply(n, "Slice", "slice", x.name, text);
    return x;
}

net_value net_requantize(net *n, net_value x)
{
    if (!net_is_static_int8(n))
        return x;
    const char *scale = NET_NUMBER(n, 0.0625);
    const char *grid = net_text(n, "%s %s", scale,
                                n->storage == NET_SIGNED_INT8 ? net_onnx_scalar(n, GCOST_INT8, -128)
                                                              : net_onnx_scalar(n, GCOST_UINT8, 0));
    x.name = net_apply(n, "DequantizeLinear", "", net_apply(n, "QuantizeLinear", "", x.name, grid),
                       grid);
    return x;
}

const char *net_dynamic_int8(net *n, const char *op, const char *x, gcost_dtype weight_type,
                             net_list weight_shape, const char *attributes)
{
    const char *quantized = net_onnx_node(n, "DynamicQuantizeLinear", x, "");
    const char *weight = net_onnx_weight(n, weight_type, weight_shape);
    const char *scale =
        net_apply(n, "Mul", "", net_text(n, "%s_scale", quantized), NET_NUMBER(n, 0.0005));
    const char *sums = net_onnx_node(n, op,
                                     net_text(n, "%s %s %s_zero %s", quantized, weight, quantized,
                                              net_onnx_scalar(n, weight_type, 0)),
                                     attributes);
    return net_apply(n, "Mul", "", net_onnx_node(n, "Cast", sums, "to=1"), scale);
}
