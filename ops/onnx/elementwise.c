/* Operators that map each element, or broadcast elements, to a result. */
#include "ops/onnx/families.h"

static gcost_status predicate_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_set_type(node->out[0], GCOST_BOOL, node->in[0]->shape);
    return GCOST_OK;
}

static void unary_values(gcost_node *node)
{
    if (node->rules->variant != GCOST_FN_NONE)
        gcost_map_values(node, node->out[0], node->rules->variant, node->in[0], NULL);
}

/* Before opset 7, `broadcast` stretched the second operand to the first, from any axis. */
static bool stretches_second(const gcost_node *node)
{
    return gcost_opset(node) < 7 && gcost_attr_int(node, "broadcast", 0);
}

static gcost_status broadcast_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_onnx_need_all(node, err));
    gcost_tensor *out = node->out[0];
    gcost_set_type(out, node->in[0]->dtype, node->in[0]->shape);
    for (size_t i = 1; i < node->in_count && !stretches_second(node); i++) {
        GCOST_TRY(gcost_broadcast(gcost_edit_shape(out), node->in[i]->shape, err));
        if (out->dtype == GCOST_NO_DTYPE && node->rules->variant != GCOST_FN_POW)
            out->dtype = node->in[i]->dtype;
    }
    return GCOST_OK;
}

/* Before opset 7 a slope of one axis ran along the channels. */
static gcost_status prelu_shape(gcost_node *node, gcost_error *err)
{
    return (gcost_opset(node) < 7 ? gcost_same_shape : broadcast_shape)(node, err);
}

static gcost_status comparison_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(broadcast_shape(node, err));
    node->out[0]->dtype = GCOST_BOOL;
    return GCOST_OK;
}

static void broadcast_values(gcost_node *node)
{
    gcost_function function = node->rules->variant;
    if (function == GCOST_FN_NONE || stretches_second(node))
        return;
    if (function == GCOST_FN_MOD && gcost_attr_int(node, "fmod", 0))
        function = GCOST_FN_FMOD;
    if (function == GCOST_FN_SHIFT_LEFT && gcost_onnx_attr_is(node, "direction", "RIGHT"))
        function = GCOST_FN_SHIFT_RIGHT;
    if (node->in_count == 1)
        gcost_same_values(node);
    else
        gcost_map_values(node, node->out[0], function, node->in[0], node->in[1]);
    for (size_t i = 2; i < node->in_count; i++)
        gcost_map_values(node, node->out[0], function, node->out[0], node->in[i]);
}

/* One operation for each operand after the first, and then the row's own. */
static void variadic_work(gcost_node *node)
{
    gcost_onnx_count(gcost_add_work(node, GCOST_WORK_ELEMENTWISE), gcost_elements(node->out[0]),
                     (int64_t)node->in_count - 1 + node->rules->flops);
}

static gcost_status where_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(broadcast_shape(node, err));
    node->out[0]->dtype = node->in[1]->dtype ? node->in[1]->dtype : node->in[2]->dtype;
    return GCOST_OK;
}

static void where_values(gcost_node *node)
{
    gcost_where_values(node, node->out[0], node->in[0], node->in[1], node->in[2]);
}

/* The limits are attributes before opset 11, and inputs since. */
static void clip_side(gcost_node *node, gcost_function function, const char *attribute,
                      size_t input)
{
    const gcost_scalar limit = gcost_real(gcost_attr_float(node, attribute, 0));
    const gcost_tensor literal = {
        .shape = &gcost_scalar_shape, .dtype = GCOST_FLOAT32, .values = &limit};
    const gcost_tensor *operand = gcost_attr(node, attribute) ? &literal : gcost_input(node, input);
    if (operand && gcost_dim_is(gcost_elements(operand), 1)) {
        const gcost_scalar value = gcost_value_at(operand, 0);
        gcost_map_values(node, node->out[0], function, node->out[0],
                         &(gcost_tensor){.shape = &gcost_scalar_shape,
                                         .dtype = operand->dtype,
                                         .values = &value});
    } else if (operand) {
        node->out[0]->values = NULL;
    }
}

static void clip_values(gcost_node *node)
{
    gcost_same_values(node);
    clip_side(node, GCOST_FN_MAX, "min", 1);
    clip_side(node, GCOST_FN_MIN, "max", 2);
}

static gcost_status cast_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *like = gcost_input(node, 1);
    if (!like && !gcost_attr(node, "to"))
        return gcost_bad_model(err, "needs the attribute 'to'");
    const gcost_dtype dtype = like ? like->dtype : gcost_onnx_dtype(node, "to", GCOST_NO_DTYPE);
    if (dtype != GCOST_NO_DTYPE && dtype == node->in[0]->dtype)
        gcost_forward(node->out[0], node->in[0]);
    else
        gcost_set_type(node->out[0], dtype, node->in[0]->shape);
    return GCOST_OK;
}

static void cast_values(gcost_node *node)
{
    if (!node->out[0]->base)
        gcost_map_values(node, node->out[0], GCOST_FN_CAST, node->in[0], NULL);
}

static void cast_work(gcost_node *node)
{
    if (!node->out[0]->base)
        gcost_add_work(node, GCOST_WORK_ELEMENTWISE)->traits |= GCOST_CAST;
}

static gcost_status bit_cast_shape(gcost_node *node, gcost_error *err)
{
    const gcost_dtype dtype = gcost_onnx_dtype(node, "to", GCOST_NO_DTYPE);
    const int from = gcost_dtype_bits(node->in[0]->dtype), to = gcost_dtype_bits(dtype);
    if (from && to && from != to)
        return gcost_bad_model(err, "cannot read %d bits as %d", from, to);
    gcost_set_type(node->out[0], dtype, node->in[0]->shape);
    return GCOST_OK;
}

#define UNARY(op, function, count, kernel_traits)                                                  \
    {                                                                                              \
        .name = (op), .inputs = {1, 1}, .shape = gcost_same_shape, .value = unary_values,          \
        .work = gcost_elementwise_work, .flags = GCOST_ANY_RANK, .variant = GCOST_FN_##function,   \
        .flops = (count), .traits = (kernel_traits)                                                \
    }
#define ACTIVATION(op, count) UNARY(op, NONE, count, GCOST_ACTIVATION)
#define BINARY(op, rule, function, count, kernel_traits)                                           \
    {                                                                                              \
        .name = (op), .inputs = {2, 2}, .shape = (rule), .value = broadcast_values,                \
        .work = gcost_elementwise_work, .variant = GCOST_FN_##function, .flops = (count),          \
        .traits = (kernel_traits)                                                                  \
    }
#define ARITHMETIC(op, function) BINARY(op, broadcast_shape, function, 1, 0)
#define COMPARISON(op, function) BINARY(op, comparison_shape, function, 1, 0)
#define VARIADIC(op, function, more, kernel_traits)                                                \
    {                                                                                              \
        .name = (op), .inputs = {1, GCOST_MANY}, .shape = broadcast_shape,                         \
        .value = broadcast_values, .work = variadic_work, .variant = GCOST_FN_##function,          \
        .flops = (more), .traits = (kernel_traits)                                                 \
    }

const gcost_op gcost_onnx_elementwise_ops[] = {
    UNARY("Abs", ABS, 1, 0),
    UNARY("Acos", NONE, 1, GCOST_WIDENED),
    UNARY("Acosh", NONE, 1, 0),
    UNARY("Asin", NONE, 1, GCOST_WIDENED),
    UNARY("Asinh", NONE, 1, 0),
    UNARY("Atan", NONE, 1, 0),
    UNARY("Atanh", NONE, 1, 0),
    UNARY("BitwiseNot", BIT_NOT, 1, 0),
    UNARY("Ceil", CEIL, 1, 0),
    UNARY("Cos", NONE, 1, 0),
    UNARY("Cosh", NONE, 1, GCOST_WIDENED),
    UNARY("Erf", NONE, 1, 0),
    UNARY("Exp", EXP, 1, GCOST_WIDENED),
    UNARY("Expm1", NONE, 1, GCOST_WIDENED),
    UNARY("Floor", FLOOR, 1, 0),
    UNARY("Log", LOG, 1, GCOST_WIDENED),
    UNARY("Log1p", NONE, 1, GCOST_WIDENED),
    UNARY("Neg", NEG, 1, 0),
    UNARY("Not", NOT, 1, 0),
    UNARY("Reciprocal", RECIPROCAL, 1, GCOST_WIDENED),
    UNARY("Round", ROUND, 1, 0),
    UNARY("Shrink", NONE, 1, 0),
    UNARY("Sign", SIGN, 1, 0),
    UNARY("Sin", NONE, 1, 0),
    UNARY("Sinh", NONE, 1, GCOST_WIDENED),
    UNARY("Sqrt", SQRT, 1, 0),
    UNARY("Tan", NONE, 1, GCOST_WIDENED),

    UNARY("Relu", RELU, 1, GCOST_ACTIVATION),
    UNARY("Softplus", NONE, 1, GCOST_ACTIVATION | GCOST_WIDENED),
    ACTIVATION("Celu", 1),
    ACTIVATION("Elu", 1),
    ACTIVATION("Gelu", GCOST_FLOPS_GELU),
    ACTIVATION("HardSigmoid", 1),
    ACTIVATION("HardSwish", GCOST_FLOPS_SILU),
    ACTIVATION("LeakyRelu", 1),
    ACTIVATION("Mish", GCOST_FLOPS_MISH),
    ACTIVATION("Selu", 1),
    ACTIVATION("Sigmoid", 1),
    ACTIVATION("Softsign", 1),
    ACTIVATION("Swish", GCOST_FLOPS_SILU),
    ACTIVATION("Tanh", 1),
    ACTIVATION("ThresholdedRelu", 1),
    {.name = "PRelu",
     .inputs = {2, 2},
     .shape = prelu_shape,
     .work = gcost_elementwise_work,
     .roles = "dw",
     .flops = 1,
     .traits = GCOST_ACTIVATION},
    {.name = "Clip",
     .inputs = {1, 3},
     .shape = gcost_same_shape,
     .value = clip_values,
     .work = gcost_elementwise_work,
     .flops = 1,
     .traits = GCOST_ACTIVATION},
    BINARY("GeGLU", broadcast_shape, NONE, GCOST_FLOPS_GELU + 1, 0),
    BINARY("SwiGLU", broadcast_shape, NONE, GCOST_FLOPS_SILU + 1, 0),

    BINARY("Add", broadcast_shape, ADD, 1, GCOST_SUM),
    BINARY("Pow", broadcast_shape, POW, 1, GCOST_WIDENED),
    ARITHMETIC("BitShift", SHIFT_LEFT),
    ARITHMETIC("BitwiseAnd", BIT_AND),
    ARITHMETIC("BitwiseOr", BIT_OR),
    ARITHMETIC("BitwiseXor", BIT_XOR),
    ARITHMETIC("Div", DIV),
    ARITHMETIC("Mod", MOD),
    ARITHMETIC("Mul", MUL),
    ARITHMETIC("Sub", SUB),
    VARIADIC("Max", MAX, 0, 0),
    VARIADIC("Mean", NONE, 1, 0),
    VARIADIC("Min", MIN, 0, 0),
    VARIADIC("Sum", ADD, 0, GCOST_SUM),

    COMPARISON("And", AND),
    COMPARISON("Equal", EQ),
    COMPARISON("Greater", GT),
    COMPARISON("GreaterOrEqual", GE),
    COMPARISON("Less", LT),
    COMPARISON("LessOrEqual", LE),
    COMPARISON("Or", OR),
    COMPARISON("Xor", XOR),
    {.name = "IsInf",
     .inputs = {1, 1},
     .shape = predicate_shape,
     .work = gcost_elementwise_work,
     .flags = GCOST_ANY_RANK,
     .flops = 1},
    {.name = "IsNaN",
     .inputs = {1, 1},
     .shape = predicate_shape,
     .work = gcost_elementwise_work,
     .flags = GCOST_ANY_RANK,
     .flops = 1},
    {.name = "Where",
     .inputs = {3, 3},
     .shape = where_shape,
     .value = where_values,
     .work = gcost_elementwise_work,
     .roles = "cd",
     .flops = 1},

    {.name = "Cast",
     .since = 6,
     .inputs = {1, 1},
     .shape = cast_shape,
     .value = cast_values,
     .work = cast_work,
     .flags = GCOST_ANY_RANK},
    {.name = "CastLike",
     .inputs = {2, 2},
     .shape = cast_shape,
     .value = cast_values,
     .work = cast_work,
     .roles = "dt",
     .flags = GCOST_ANY_RANK},
    {.name = "BitCast",
     .inputs = {1, 1},
     .shape = bit_cast_shape,
     .work = gcost_copy_work,
     .flags = GCOST_ANY_RANK},

    /* The same rules serve strings. */
    BINARY("StringConcat", broadcast_shape, NONE, 0, 0),
    {.name = "RegexFullMatch",
     .inputs = {1, 1},
     .shape = predicate_shape,
     .work = gcost_elementwise_work},
    {0},
};
