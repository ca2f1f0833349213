/* Functions applied to each element, with broadcasting and type promotion. */
#include "ops/aten/elementwise.h"

#include "ops/aten/arguments.h"
#include "ops/aten/layout.h"
#include "ops/aten/promotion.h"
#include "ops/aten/python.h"
#include "ops/geometry.h"
#include "ops/records.h"
#include "ops/values.h"

static gcost_function function_of(const gcost_node *node)
{
    const gcost_function function = (gcost_function)(node->rules->variant & GCOST_FUNCTION_MASK);
    if (function != GCOST_FN_DIV || !gcost_argument(node, 2, "rounding_mode"))
        return function;
    return gcost_text_argument_is(node, 2, "rounding_mode", "floor") ? GCOST_FN_FLOOR_DIV
                                                                     : GCOST_FN_TRUNC_DIV;
}

static gcost_dtype result_type(const gcost_node *node)
{
    /* Of the operands that are given by keyword, only clamp's bounds take part. */
    gcost_tensor *operands[] = {node->in[0], gcost_argument(node, 1, "min"),
                                gcost_argument(node, 2, "max")};
    const gcost_dtype promoted = gcost_result_type(operands, GCOST_COUNT_OF(operands));
    if (function_of(node) == GCOST_FN_DIV)
        return gcost_floating_type(promoted);
    switch (node->rules->variant & ~GCOST_FUNCTION_MASK) {
    case GCOST_AS_INPUT:
        return node->in[0]->dtype;
    case GCOST_AS_FLOAT:
        return gcost_floating_type(promoted);
    case GCOST_AS_BOOL:
        return GCOST_BOOL;
    case GCOST_AS_REAL:
        return gcost_real_type(promoted);
    case GCOST_AS_ANGLE:
        return gcost_floating_type(gcost_real_type(promoted));
    case GCOST_AS_DOUBLE:
        return gcost_promote(promoted, GCOST_FLOAT64);
    case GCOST_AS_COMPLEX:
        return gcost_complex_type(promoted);
    default:
        return promoted;
    }
}

gcost_status gcost_broadcast_operands(gcost_node *node, gcost_dtype dtype, gcost_error *err)
{
    gcost_shape shape = {0};
    for (size_t i = 0; i < node->in_count; i++)
        if (gcost_is_kind(node->in[i], GCOST_TENSOR))
            GCOST_TRY(gcost_broadcast(&shape, node->in[i]->shape, err));
    gcost_set_type(node->out[0], dtype, &shape);
    gcost_follow_layout(node, node->out[0], node->in, node->in_count);
    return GCOST_OK;
}

gcost_status gcost_map_shape(gcost_node *node, gcost_error *err)
{
    if (!gcost_has_tensor_operand(node))
        return gcost_python_arithmetic(node, function_of(node), err);
    return gcost_broadcast_operands(node, result_type(node), err);
}

void gcost_map_value(gcost_node *node)
{
    const gcost_function function = function_of(node);
    const bool scaled =
        (function == GCOST_FN_ADD || function == GCOST_FN_SUB) &&
        gcost_as_real(gcost_scalar_argument(node, 2, "alpha", gcost_integer(1))) != 1;
    const bool unary = gcost_family_of(function) == GCOST_UNARY;
    const gcost_tensor *other = unary ? NULL : gcost_input(node, 1);
    if (function && !scaled && node->out[0]->kind == GCOST_TENSOR && (other || unary))
        gcost_map_values(node, node->out[0], function, node->in[0], other);
}

bool gcost_is_size_arithmetic(const gcost_node *node)
{
    const gcost_tensor *out = node->out[0];
    return out->kind != GCOST_TENSOR ||
           (out->shape->rank == 0 && gcost_scalar_is_exact(gcost_value_at(out, 0)));
}

void gcost_map_work(gcost_node *node)
{
    if (!gcost_is_size_arithmetic(node))
        gcost_elementwise_work(node);
}

/* rsub(a, b) is b - a. */
static void rsub_value(gcost_node *node)
{
    if (gcost_as_real(gcost_scalar_argument(node, 2, "alpha", gcost_integer(1))) == 1)
        gcost_map_values(node, node->out[0], GCOST_FN_SUB, node->in[1], node->in[0]);
}

static void clamp_value(gcost_node *node)
{
    gcost_tensor *out = node->out[0];
    const gcost_tensor *low = gcost_argument(node, 1, "min"),
                       *high = gcost_argument(node, 2, "max");
    if (low)
        gcost_map_values(node, out, GCOST_FN_MAX, node->in[0], low);
    if (high)
        gcost_map_values(node, out, GCOST_FN_MIN, low ? out : node->in[0], high);
}

static void masked_fill_value(gcost_node *node)
{
    gcost_where_values(node, node->out[0], node->in[1], node->in[2], node->in[0]);
}

/* A contiguous copy of the input is filled in place. */
static gcost_status masked_fill_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_broadcast_operands(node, node->in[0]->dtype, err));
    node->out[0]->strides = NULL;
    return GCOST_OK;
}

/* One half of an axis gates the other. */
static gcost_status glu_shape(gcost_node *node, gcost_error *err)
{
    gcost_tensor *out = node->out[0];
    int axis = 0;
    GCOST_TRY(gcost_same_shape(node, err));
    GCOST_TRY(gcost_axis_argument(node, 1, "dim", -1, out->shape->rank, &axis, err));
    gcost_edit_shape(out)->dim[axis] = gcost_over(out->shape->dim[axis], 2);
    gcost_follow_layout(node, out, node->in, 1);
    return GCOST_OK;
}

/* The second result serves the backward pass. */
static gcost_status twice_shape(gcost_node *node, gcost_error *err)
{
    gcost_set_type(gcost_output(node, 1), node->in[0]->dtype, node->in[0]->shape);
    return gcost_like_input(node, err);
}

/* Outside training, dropout hands back its input. */
static gcost_status dropout_shape(gcost_node *node, gcost_error *err)
{
    const double rate = gcost_as_real(gcost_scalar_argument(node, 1, "p", gcost_real(1)));
    if (gcost_flag_argument(node, 2, "train", true) && rate != 0)
        GCOST_TRY(gcost_like_input(node, err));
    else
        gcost_forward(node->out[0], node->in[0]);
    gcost_set_type(gcost_output(node, 1), GCOST_BOOL, node->in[0]->shape);
    return GCOST_OK;
}

static void dropout_work(gcost_node *node)
{
    if (gcost_flag_argument(node, 2, "train", true) &&
        gcost_as_real(gcost_scalar_argument(node, 1, "p", gcost_real(1))) != 0)
        gcost_elementwise_work(node);
}

#define MAP(op, arity, type, function, cost, kernel)                                               \
    {                                                                                              \
        op, .inputs = {arity}, .shape = gcost_map_shape, .value = gcost_map_value,                 \
            .work = gcost_map_work, .variant = GCOST_AS_##type | GCOST_FN_##function,              \
            .flops = (cost), .traits = (kernel)                                                    \
    }
#define UNARY(op, type, function) MAP(op, 1, type, function, 1, 0)
#define BINARY(op, type, function) MAP(op, 2, type, function, 1, 0)
#define ELEMENTARY(op) UNARY(op, FLOAT, NONE)
#define WIDENED(op, function) MAP(op, 1, FLOAT, function, 1, GCOST_WIDENED)
#define ACTIVATION(op, cost) MAP(op, 1, INPUT, NONE, cost, GCOST_ACTIVATION)
#define IN_PLACE(op, function)                                                                     \
    {                                                                                              \
        op, .inputs = {2}, .shape = gcost_map_shape, .value = gcost_map_value,                     \
            .work = gcost_map_work, .flags = GCOST_IN_PLACE, .variant = GCOST_FN_##function,       \
            .flops = 1                                                                             \
    }
#define CLAMP(op)                                                                                  \
    {                                                                                              \
        op, .inputs = {1}, .shape = gcost_map_shape, .value = clamp_value, .work = gcost_map_work, \
            .roles = "dc", .flops = 1, .traits = GCOST_ACTIVATION                                  \
    }
#define DROPOUT(op)                                                                                \
    {                                                                                              \
        op, .inputs = {1}, .shape = dropout_shape, .work = dropout_work, .flops = 1                \
    }

const gcost_op gcost_aten_elementwise_ops[] = {
    MAP("add", 2, PROMOTED, ADD, 1, GCOST_SUM),
    BINARY("sub", PROMOTED, SUB),
    BINARY("subtract", PROMOTED, SUB),
    {"rsub", .inputs = {2}, .shape = gcost_map_shape, .value = rsub_value, .work = gcost_map_work,
     .flops = 1},
    BINARY("mul", PROMOTED, MUL),
    BINARY("multiply", PROMOTED, MUL),
    BINARY("div", PROMOTED, DIV),
    BINARY("divide", PROMOTED, DIV),
    BINARY("true_divide", PROMOTED, DIV),
    BINARY("floor_divide", PROMOTED, FLOOR_DIV),
    BINARY("floordiv", PROMOTED, FLOOR_DIV),
    BINARY("remainder", PROMOTED, MOD),
    BINARY("fmod", PROMOTED, FMOD),
    MAP("pow", 2, PROMOTED, POW, 1, GCOST_WIDENED),
    MAP("square", 1, PROMOTED, NONE, 1, GCOST_WIDENED),
    BINARY("float_power", DOUBLE, POW),
    BINARY("polygamma", FLOAT, NONE),
    BINARY("special_zeta", FLOAT, NONE),
    BINARY("special_xlogy", FLOAT, NONE),
    BINARY("minimum", PROMOTED, MIN),
    BINARY("maximum", PROMOTED, MAX),
    BINARY("fmin", PROMOTED, MIN),
    BINARY("fmax", PROMOTED, MAX),
    MAP("clamp_min", 2, PROMOTED, MAX, 1, GCOST_ACTIVATION),
    MAP("clamp_max", 2, PROMOTED, MIN, 1, GCOST_ACTIVATION),
    CLAMP("clamp"),
    CLAMP("clip"),
    BINARY("gcd", PROMOTED, NONE),
    BINARY("lcm", PROMOTED, NONE),
    BINARY("heaviside", PROMOTED, NONE),
    BINARY("nextafter", PROMOTED, NONE),
    BINARY("atan2", FLOAT, NONE),
    BINARY("arctan2", FLOAT, NONE),
    BINARY("copysign", FLOAT, NONE),
    BINARY("ldexp", FLOAT, NONE),
    BINARY("hypot", FLOAT, NONE),
    BINARY("igamma", FLOAT, NONE),
    BINARY("igammac", FLOAT, NONE),
    MAP("xlogy", 2, FLOAT, NONE, 2, 0),
    MAP("special_xlog1py", 2, FLOAT, NONE, 2, 0),
    MAP("logaddexp", 2, FLOAT, NONE, 4, 0),
    MAP("logaddexp2", 2, FLOAT, NONE, 4, 0),
    MAP("addcmul", 3, PROMOTED, NONE, 2, 0),
    MAP("addcdiv", 3, FLOAT, NONE, 2, 0),
    MAP("lerp", 3, INPUT, NONE, 3, 0),
    MAP("_add_relu", 2, PROMOTED, NONE, 2, GCOST_SUM),
    BINARY("complex", COMPLEX, NONE),
    MAP("polar", 2, COMPLEX, NONE, 4, 0),

    BINARY("eq", BOOL, EQ),
    BINARY("ne", BOOL, NE),
    BINARY("not_equal", BOOL, NE),
    BINARY("lt", BOOL, LT),
    BINARY("less", BOOL, LT),
    BINARY("le", BOOL, LE),
    BINARY("less_equal", BOOL, LE),
    BINARY("gt", BOOL, GT),
    BINARY("greater", BOOL, GT),
    BINARY("ge", BOOL, GE),
    BINARY("greater_equal", BOOL, GE),
    BINARY("isclose", BOOL, NONE),
    BINARY("logical_and", BOOL, AND),
    BINARY("logical_or", BOOL, OR),
    BINARY("logical_xor", BOOL, XOR),
    UNARY("logical_not", BOOL, NOT),
    UNARY("isnan", BOOL, NONE),
    UNARY("isinf", BOOL, NONE),
    UNARY("isfinite", BOOL, NONE),
    UNARY("isposinf", BOOL, NONE),
    UNARY("isneginf", BOOL, NONE),
    UNARY("isreal", BOOL, NONE),
    UNARY("signbit", BOOL, NONE),
    UNARY("bitwise_not", INPUT, BIT_NOT),
    BINARY("bitwise_and", PROMOTED, BIT_AND),
    BINARY("__and__", PROMOTED, BIT_AND),
    IN_PLACE("__iand__", BIT_AND),
    BINARY("bitwise_or", PROMOTED, BIT_OR),
    BINARY("__or__", PROMOTED, BIT_OR),
    IN_PLACE("__ior__", BIT_OR),
    BINARY("bitwise_xor", PROMOTED, BIT_XOR),
    BINARY("__xor__", PROMOTED, BIT_XOR),
    IN_PLACE("__ixor__", BIT_XOR),
    BINARY("bitwise_left_shift", PROMOTED, SHIFT_LEFT),
    BINARY("__lshift__", PROMOTED, SHIFT_LEFT),
    IN_PLACE("__ilshift__", SHIFT_LEFT),
    BINARY("bitwise_right_shift", PROMOTED, SHIFT_RIGHT),
    BINARY("__rshift__", PROMOTED, SHIFT_RIGHT),
    IN_PLACE("__irshift__", SHIFT_RIGHT),

    UNARY("neg", INPUT, NEG),
    UNARY("negative", INPUT, NEG),
    UNARY("abs", REAL, ABS),
    UNARY("absolute", REAL, ABS),
    UNARY("sign", INPUT, SIGN),
    UNARY("sgn", INPUT, SIGN),
    UNARY("floor", INPUT, FLOOR),
    UNARY("ceil", INPUT, CEIL),
    UNARY("round", INPUT, ROUND),
    UNARY("trunc", INPUT, TRUNC),
    UNARY("fix", INPUT, TRUNC),
    UNARY("frac", INPUT, NONE),
    UNARY("nan_to_num", INPUT, NONE),
    UNARY("conj_physical", INPUT, NONE),
    UNARY("angle", ANGLE, NONE),
    UNARY("sqrt", FLOAT, SQRT),
    WIDENED("rsqrt", NONE),
    WIDENED("reciprocal", RECIPROCAL),
    WIDENED("exp", EXP),
    WIDENED("expm1", NONE),
    WIDENED("log", LOG),
    WIDENED("log2", LOG2),
    WIDENED("log10", NONE),
    WIDENED("log1p", NONE),
    WIDENED("acos", NONE),
    WIDENED("arccos", NONE),
    WIDENED("asin", NONE),
    WIDENED("arcsin", NONE),
    WIDENED("cosh", NONE),
    WIDENED("sinh", NONE),
    WIDENED("tan", NONE),
    WIDENED("erfinv", NONE),
    ELEMENTARY("sin"),
    ELEMENTARY("cos"),
    ELEMENTARY("atan"),
    ELEMENTARY("arctan"),
    ELEMENTARY("acosh"),
    ELEMENTARY("arccosh"),
    ELEMENTARY("asinh"),
    ELEMENTARY("arcsinh"),
    ELEMENTARY("atanh"),
    ELEMENTARY("arctanh"),
    ELEMENTARY("exp2"),
    ELEMENTARY("erf"),
    ELEMENTARY("erfc"),
    ELEMENTARY("lgamma"),
    ELEMENTARY("digamma"),
    ELEMENTARY("mvlgamma"),
    ELEMENTARY("special_digamma"),
    ELEMENTARY("i0"),
    ELEMENTARY("sinc"),
    ELEMENTARY("logit"),
    ELEMENTARY("deg2rad"),
    ELEMENTARY("rad2deg"),
    ELEMENTARY("special_erf"),
    ELEMENTARY("special_erfc"),
    ELEMENTARY("special_erfcx"),
    ELEMENTARY("special_erfinv"),
    ELEMENTARY("special_expit"),
    ELEMENTARY("special_expm1"),
    ELEMENTARY("special_exp2"),
    ELEMENTARY("special_log1p"),
    ELEMENTARY("special_logit"),
    ELEMENTARY("special_sinc"),
    ELEMENTARY("special_entr"),
    ELEMENTARY("special_gammaln"),
    ELEMENTARY("special_i0"),
    ELEMENTARY("special_i0e"),
    ELEMENTARY("special_i1"),
    ELEMENTARY("special_i1e"),
    ELEMENTARY("special_ndtr"),
    ELEMENTARY("special_ndtri"),
    ELEMENTARY("special_log_ndtr"),

    MAP("relu", 1, INPUT, RELU, 1, GCOST_ACTIVATION),
    MAP("sigmoid", 1, FLOAT, NONE, 1, GCOST_ACTIVATION),
    MAP("tanh", 1, FLOAT, NONE, 1, GCOST_ACTIVATION),
    ACTIVATION("relu6", 1),
    ACTIVATION("hardtanh", 1),
    ACTIVATION("leaky_relu", 1),
    ACTIVATION("rrelu", 1),
    ACTIVATION("rrelu_with_noise", 1),
    {"rrelu_with_noise_functional", .inputs = {1}, .shape = twice_shape,
     .work = gcost_elementwise_work, .flops = 1, .traits = GCOST_ACTIVATION},
    ACTIVATION("elu", 1),
    ACTIVATION("selu", 1),
    ACTIVATION("celu", 1),
    ACTIVATION("hardsigmoid", 1),
    ACTIVATION("threshold", 1),
    ACTIVATION("hardshrink", 1),
    ACTIVATION("softshrink", 1),
    ACTIVATION("log_sigmoid", 2),
    ACTIVATION("silu", GCOST_FLOPS_SILU),
    ACTIVATION("hardswish", GCOST_FLOPS_SILU),
    ACTIVATION("mish", GCOST_FLOPS_MISH),
    ACTIVATION("gelu", GCOST_FLOPS_GELU),
    MAP("softplus", 1, INPUT, NONE, 1, GCOST_ACTIVATION | GCOST_WIDENED),
    {"prelu", .inputs = {2}, .shape = gcost_like_input, .work = gcost_elementwise_work,
     .roles = "dw", .flops = 1, .traits = GCOST_ACTIVATION},
    {"_prelu_kernel", .inputs = {2}, .shape = gcost_like_input, .work = gcost_elementwise_work,
     .roles = "dw", .flops = 1, .traits = GCOST_ACTIVATION},
    {"glu", .inputs = {1}, .shape = glu_shape, .work = gcost_elementwise_work,
     .flops = GCOST_FLOPS_SILU},
    {"masked_fill", .inputs = {3}, .shape = masked_fill_shape, .value = masked_fill_value,
     .work = gcost_map_work, .roles = "dbd", .flops = 1},
    DROPOUT("dropout"),
    DROPOUT("feature_dropout"),
    DROPOUT("alpha_dropout"),
    DROPOUT("feature_alpha_dropout"),
    DROPOUT("native_dropout"),
    {0},
};

const gcost_op gcost_prim_elementwise_ops[] = {UNARY("abs", REAL, ABS), {0}};
