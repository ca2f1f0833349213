/* Python's arithmetic, and what a script asks of a tensor: its sizes, type or one value. */
#include "ops/aten/arguments.h"
#include "ops/aten/elementwise.h"
#include "ops/aten/layout.h"
#include "ops/aten/promotion.h"
#include "ops/aten/python.h"
#include "ops/records.h"
#include "ops/values.h"

#include <string.h>

static const gcost_scalar unknown = {0};

static gcost_status answer(gcost_node *node, gcost_scalar value, gcost_dtype dtype)
{
    gcost_set_number(node, node->out[0], value, dtype);
    return GCOST_OK;
}

static gcost_status answer_size(gcost_node *node, gcost_dim size)
{
    return answer(node, gcost_scalar_from_dim(size), GCOST_INT64);
}

static gcost_status answer_if(gcost_node *node, bool known, bool truth)
{
    return answer(node, known ? gcost_integer(truth) : unknown, GCOST_BOOL);
}

bool gcost_has_tensor_operand(const gcost_node *node)
{
    for (size_t i = 0; i < node->in_count; i++)
        if (gcost_is_kind(node->in[i], GCOST_TENSOR))
            return true;
    return false;
}

/* Lists are compared only as deep as a list of numbers or texts. */
static gcost_scalar equal_items(const gcost_tensor *a, const gcost_tensor *b)
{
    if (a->kind == GCOST_TEXT && b->kind == GCOST_TEXT)
        return a->text && b->text ? gcost_integer(strcmp(a->text, b->text) == 0) : unknown;
    if (a->kind == GCOST_TENSOR || b->kind == GCOST_TENSOR)
        return unknown;
    if (a->kind != b->kind || a->kind == GCOST_NONE)
        return gcost_integer(a->kind == b->kind);
    return gcost_apply(GCOST_FN_EQ, gcost_value_at(a, 0), gcost_value_at(b, 0), GCOST_BOOL);
}

gcost_scalar gcost_python_equal(const gcost_tensor *a, const gcost_tensor *b)
{
    if (a->kind != GCOST_SEQUENCE || b->kind != GCOST_SEQUENCE)
        return equal_items(a, b);
    if (!gcost_is_whole_list(a) || !gcost_is_whole_list(b))
        return unknown;
    gcost_scalar equal = gcost_integer(a->item_count == b->item_count);
    for (size_t i = 0; i < a->item_count && a->item_count == b->item_count; i++)
        equal = gcost_apply(GCOST_FN_AND, equal, equal_items(a->items[i], b->items[i]), GCOST_BOOL);
    return equal;
}

static gcost_dtype python_type(gcost_function function, const gcost_tensor *a,
                               const gcost_tensor *b)
{
    switch (function) {
    case GCOST_FN_FLOOR:
    case GCOST_FN_CEIL:
    case GCOST_FN_TRUNC:
        return GCOST_INT64;
    case GCOST_FN_DIV:
    case GCOST_FN_SQRT:
    case GCOST_FN_EXP:
    case GCOST_FN_LOG:
    case GCOST_FN_LOG2:
    case GCOST_FN_NONE:
        return GCOST_FLOAT64;
    default:
        break;
    }
    const gcost_function_family family = gcost_family_of(function);
    if (function == GCOST_FN_NOT || family == GCOST_COMPARISON || family == GCOST_LOGICAL)
        return GCOST_BOOL;
    const gcost_dtype dtype = gcost_promote(a->dtype, b->dtype);
    return dtype == GCOST_BOOL && (family == GCOST_UNARY || family == GCOST_ARITHMETIC)
               ? GCOST_INT64
               : dtype;
}

gcost_status gcost_python_arithmetic(gcost_node *node, gcost_function function, gcost_error *err)
{
    const gcost_tensor *a = node->in[0];
    const gcost_tensor *b =
        gcost_family_of(function) != GCOST_UNARY && node->in_count > 1 && node->in[1] ? node->in[1]
                                                                                      : a;
    if (function == GCOST_FN_EQ)
        return answer(node, gcost_python_equal(a, b), GCOST_BOOL);
    if (function == GCOST_FN_NE)
        return answer(node,
                      gcost_apply(GCOST_FN_NOT, gcost_python_equal(a, b), unknown, GCOST_BOOL),
                      GCOST_BOOL);
    if (a->kind == GCOST_SEQUENCE || b->kind == GCOST_SEQUENCE) {
        if (function == GCOST_FN_ADD || function == GCOST_FN_MUL)
            return function == GCOST_FN_ADD ? gcost_join_lists(node, err)
                                            : gcost_repeat_list(node, err);
        return answer(node, unknown, GCOST_BOOL);
    }
    if (a->kind == GCOST_TEXT) {
        node->out[0]->kind = GCOST_TEXT;
        *gcost_edit_shape(node->out[0]) = (gcost_shape){0};
        return GCOST_OK;
    }
    const gcost_dtype dtype = python_type(function, a, b);
    return answer(node, gcost_apply(function, gcost_value_at(a, 0), gcost_value_at(b, 0), dtype),
                  dtype);
}

static gcost_status arithmetic_shape(gcost_node *node, gcost_error *err)
{
    return gcost_python_arithmetic(node, (gcost_function)node->rules->variant, err);
}

/* int(), float(), bool() and item(). The row's variant is the type, if it is fixed. */
static gcost_status item_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const gcost_tensor *in = node->in[0];
    gcost_dtype dtype = (gcost_dtype)node->rules->variant;
    if (!dtype && gcost_dtype_is_float(in->dtype))
        dtype = GCOST_FLOAT64;
    else if (!dtype)
        dtype = gcost_dtype_is_integer(in->dtype) ? GCOST_INT64 : in->dtype;
    return answer(node, gcost_scalar_cast(gcost_value_at(in, 0), dtype), dtype);
}

static gcost_status round_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const gcost_scalar value = gcost_value_at(node->in[0], 0);
    return answer(node, gcost_apply(GCOST_FN_ROUND, value, unknown, GCOST_INT64), GCOST_INT64);
}

static gcost_status divmod_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    static const gcost_function functions[] = {GCOST_FN_FLOOR_DIV, GCOST_FN_MOD};
    const gcost_dtype dtype = gcost_promote(node->in[0]->dtype, node->in[1]->dtype);
    for (size_t i = 0; i < GCOST_COUNT_OF(functions); i++)
        gcost_set_number(node, gcost_output(node, i),
                         gcost_apply(functions[i], gcost_value_at(node->in[0], 0),
                                     gcost_value_at(node->in[1], 0), dtype),
                         dtype);
    return GCOST_OK;
}

static gcost_status choose_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    return answer(node,
                  gcost_choose(gcost_value_at(node->in[0], 0), gcost_value_at(node->in[1], 0),
                               gcost_value_at(node->in[2], 0)),
                  node->in[1]->dtype);
}

/* One of `values`, which has an entry for each axis of input 0, or a list of them all. */
static gcost_status answer_axes(gcost_node *node, const gcost_dim *values, gcost_error *err)
{
    const int rank = node->in[0]->shape->rank;
    int axis = 0;
    if (!gcost_argument(node, 1, "dim"))
        return rank < 0 ? GCOST_OK : gcost_set_integers(node, node->out[0], values, rank, err);
    if (rank < 0 || !gcost_is_exact(gcost_size_argument(node, 1, "dim", 0)))
        return answer_size(node, gcost_unknown());
    GCOST_TRY(gcost_axis(gcost_size_argument(node, 1, "dim", 0).size, rank, &axis, err));
    return answer_size(node, values[axis]);
}

static gcost_status size_shape(gcost_node *node, gcost_error *err)
{
    return answer_axes(node, node->in[0]->shape->dim, err);
}

static gcost_status stride_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *shape = node->in[0]->shape;
    const gcost_strides strides = gcost_strides_of(node->in[0]);
    gcost_dim values[GCOST_MAX_RANK] = {0};
    for (int i = 0; gcost_shape_certainty(shape) == GCOST_EXACT && i < shape->rank; i++)
        values[i] = gcost_exact(strides.at[i]);
    return answer_axes(node, values, err);
}

static gcost_status shape_as_tensor_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const gcost_shape *shape = node->in[0]->shape;
    gcost_set_type(node->out[0], GCOST_INT64, &GCOST_SHAPE(gcost_exact(shape->rank)));
    int64_t count = 0;
    gcost_scalar *values = gcost_new_values(node, node->out[0], &count);
    for (int64_t i = 0; i < count; i++)
        values[i] = gcost_scalar_from_dim(shape->dim[i]);
    return GCOST_OK;
}

enum {
    NO,
    YES,
    UNDECIDED,
    RANK,
    ELEMENTS,
    LENGTH,
    DTYPE,
    IS_FLOAT,
    IS_COMPLEX,
    IS_CONTIGUOUS,
    ZERO
};

static gcost_dim dtype_code(gcost_dtype dtype)
{
    enum { CODES = 64 };
    for (int code = 0; dtype && code < CODES; code++)
        if (gcost_dtype_from_torch(code) == dtype)
            return gcost_exact(code);
    return gcost_unknown();
}

static gcost_status query_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const int question = node->rules->variant;
    const gcost_tensor *in = gcost_input(node, 0);
    if (question <= UNDECIDED || !in)
        return answer_if(node, question < UNDECIDED, question == YES);
    switch (question) {
    case RANK:
        return answer_size(node,
                           in->shape->rank < 0 ? gcost_unknown() : gcost_exact(in->shape->rank));
    case ELEMENTS:
        return answer_size(node, gcost_elements(in));
    case LENGTH:
        if (in->kind == GCOST_TEXT && in->text)
            return answer_size(node, gcost_exact((int64_t)strlen(in->text)));
        return answer_size(node,
                           in->kind == GCOST_SEQUENCE ? in->length : gcost_dim_at(in->shape, 0));
    case DTYPE:
        return answer_size(node, dtype_code(in->dtype));
    case IS_FLOAT:
        return answer_if(node, in->dtype, gcost_dtype_is_float(in->dtype));
    case IS_COMPLEX:
        return answer_if(node, in->dtype, gcost_dtype_is_complex(in->dtype));
    case IS_CONTIGUOUS: {
        const bool channels_last = gcost_dim_is(gcost_size_argument(node, 1, "memory_format", 0),
                                                GCOST_CHANNELS_LAST_FORMAT);
        return answer_if(node, true,
                         gcost_has_format(in, channels_last ? GCOST_CHANNELS_LAST_FORMAT
                                                            : GCOST_CONTIGUOUS_FORMAT));
    }
    default:
        return answer_size(node, gcost_exact(0));
    }
}

/* The row's variant is the answer for two operands that are the same object. */
static gcost_status identity_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const gcost_tensor *a = gcost_input(node, 0), *b = gcost_input(node, 1);
    const gcost_tensor *present = a ? a : b;
    gcost_scalar same = gcost_integer(a == b);
    if (a && b && a != b && a->kind == GCOST_NUMBER)
        same = gcost_python_equal(a, b);
    else if (a != b && present->kind == GCOST_TENSOR && !present->dtype && present->shape->rank < 0)
        same = unknown; /* nothing is known of it, so it may be None */
    return answer(node,
                  gcost_apply(GCOST_FN_EQ, same, gcost_integer(node->rules->variant), GCOST_BOOL),
                  GCOST_BOOL);
}

static gcost_status text_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    node->out[0]->kind = GCOST_TEXT;
    *gcost_edit_shape(node->out[0]) = (gcost_shape){0};
    return GCOST_OK;
}

/* Every tensor is taken to be on one device, so that a script's checks of that pass. */
static gcost_status device_shape(gcost_node *node, gcost_error *err)
{
    node->out[0]->text = "cpu";
    return text_shape(node, err);
}

static gcost_status nothing_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    node->out[0]->kind = GCOST_NONE;
    *gcost_edit_shape(node->out[0]) = (gcost_shape){0};
    return GCOST_OK;
}

static gcost_status range_length_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    return answer_size(node, gcost_range_length(gcost_value_at(node->in[0], 0),
                                                gcost_value_at(node->in[1], 0),
                                                gcost_value_at(node->in[2], 0)));
}

/* (trip, start, step) gives start + trip * step. */
static gcost_status range_item_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const gcost_scalar offset = gcost_apply(GCOST_FN_MUL, gcost_value_at(node->in[0], 0),
                                            gcost_value_at(node->in[2], 0), GCOST_INT64);
    return answer(node,
                  gcost_apply(GCOST_FN_ADD, gcost_value_at(node->in[1], 0), offset, GCOST_INT64),
                  GCOST_INT64);
}

static void compare_work(gcost_node *node)
{
    gcost_add_reduce(node,
                     (gcost_rows){gcost_exact(1), gcost_elements(node->in[0]), gcost_exact(1)}, 1);
}

#define RULE(op, arity, rule, uses, kind)                                                          \
    {                                                                                              \
        op, .inputs = {arity}, .shape = (rule), .roles = (uses), .flags = GCOST_ANY_RANK,          \
            .variant = (kind)                                                                      \
    }
#define SIZES(op, rule)                                                                            \
    {                                                                                              \
        op, .inputs = {1}, .shape = (rule), .roles = "sc",                                         \
            .flags = GCOST_ANY_RANK | GCOST_RETURNS_LIST                                           \
    }
#define QUERY(op, question) RULE(op, 0, query_shape, "s", question)
#define ITEM(op, dtype) RULE(op, 1, item_shape, "c", dtype)
#define NOTHING(op) RULE(op, 0, nothing_shape, "s", 0)
#define TEXT(op) RULE(op, 0, text_shape, "s", 0)
#define COMPARE(op)                                                                                \
    {                                                                                              \
        op, .inputs = {2}, .shape = query_shape, .work = compare_work, .variant = UNDECIDED        \
    }
#define FUNCTION(op, arity, function) RULE(op, arity, arithmetic_shape, "d", GCOST_FN_##function)

const gcost_op gcost_aten_number_ops[] = {
    SIZES("size", size_shape),
    SIZES("sym_size", size_shape),
    SIZES("stride", stride_shape),
    SIZES("sym_stride", stride_shape),
    {"_shape_as_tensor", .inputs = {1}, .shape = shape_as_tensor_shape, .roles = "s"},
    QUERY("dim", RANK),
    QUERY("numel", ELEMENTS),
    QUERY("sym_numel", ELEMENTS),
    QUERY("len", LENGTH),
    QUERY("is_floating_point", IS_FLOAT),
    QUERY("is_complex", IS_COMPLEX),
    QUERY("is_contiguous", IS_CONTIGUOUS),
    QUERY("is_scripting", YES),

    QUERY("is_grad_enabled", NO),
    QUERY("is_autocast_enabled", NO),
    QUERY("is_autocast_cpu_enabled", NO),
    QUERY("has_torch_function", NO),
    QUERY("_get_tracing_state", NO),
    QUERY("_nested_tensor_from_mask_left_aligned", YES), /* the route that gives a bound */
    COMPARE("equal"),
    COMPARE("allclose"),
    ITEM("item", GCOST_NO_DTYPE),
    ITEM("_local_scalar_dense", GCOST_NO_DTYPE),
    ITEM("ScalarImplicit", GCOST_NO_DTYPE),
    ITEM("Int", GCOST_INT64),
    ITEM("IntImplicit", GCOST_INT64),
    ITEM("Float", GCOST_FLOAT64),
    ITEM("FloatImplicit", GCOST_FLOAT64),
    ITEM("Bool", GCOST_BOOL),
    ITEM("is_nonzero", GCOST_BOOL),
    RULE("divmod", 2, divmod_shape, "d", 0),
    FUNCTION("__not__", 1, NOT),
    RULE("__is__", 0, identity_shape, "s", true),
    RULE("__isnot__", 0, identity_shape, "s", false),
    RULE("__range_length", 3, range_length_shape, "c", 0),
    RULE("__derive_index", 3, range_item_shape, "c", 0),
    RULE("device", 0, device_shape, "s", 0),
    TEXT("format"),
    TEXT("str"),
    TEXT("join"),
    NOTHING("warn"),
    NOTHING("set_grad_enabled"),
    NOTHING("_assert_tensor_metadata"),
    NOTHING("_assert_scalar"),
    NOTHING("_assert_async"),
    NOTHING("sym_constrain_range"),
    NOTHING("sym_constrain_range_for_size"),
    {0},
};

/* The functions of Python's operator, math and torch modules that torch.export applies to sizes. */
const gcost_op gcost_python_ops[] = {
    FUNCTION("add", 2, ADD),
    FUNCTION("sub", 2, SUB),
    FUNCTION("mul", 2, MUL),
    FUNCTION("truediv", 2, DIV),
    FUNCTION("floordiv", 2, FLOOR_DIV),
    FUNCTION("mod", 2, MOD),
    FUNCTION("pow", 2, POW),
    FUNCTION("sym_min", 2, MIN),
    FUNCTION("sym_max", 2, MAX),
    FUNCTION("min", 2, MIN),
    FUNCTION("max", 2, MAX),
    FUNCTION("eq", 2, EQ),
    FUNCTION("ne", 2, NE),
    FUNCTION("lt", 2, LT),
    FUNCTION("le", 2, LE),
    FUNCTION("gt", 2, GT),
    FUNCTION("ge", 2, GE),
    FUNCTION("and_", 2, BIT_AND),
    FUNCTION("or_", 2, BIT_OR),
    FUNCTION("xor", 2, BIT_XOR),
    FUNCTION("lshift", 2, SHIFT_LEFT),
    FUNCTION("rshift", 2, SHIFT_RIGHT),
    FUNCTION("neg", 1, NEG),
    FUNCTION("pos", 1, CAST),
    FUNCTION("abs", 1, ABS),
    FUNCTION("not_", 1, NOT),
    FUNCTION("sym_not", 1, NOT),
    FUNCTION("floor", 1, FLOOR),
    FUNCTION("ceil", 1, CEIL),
    FUNCTION("trunc", 1, TRUNC),
    FUNCTION("sqrt", 1, SQRT),
    FUNCTION("sym_sqrt", 1, SQRT),
    FUNCTION("_sym_sqrt", 1, SQRT),
    FUNCTION("_sym_log2", 1, LOG2),
    ITEM("sym_int", GCOST_INT64),
    ITEM("sym_float", GCOST_FLOAT64),
    RULE("round", 1, round_shape, "d", 0),
    RULE("sym_ite", 3, choose_shape, "cd", 0),
    {0},
};

const gcost_op gcost_prim_number_ops[] = {
    SIZES("shape", size_shape),
    QUERY("dtype", DTYPE),
    QUERY("layout", ZERO),
    QUERY("is_cpu", YES),
    QUERY("is_cuda", NO),
    QUERY("is_mps", NO),
    QUERY("is_xpu", NO),
    QUERY("is_meta", NO),
    QUERY("is_nested", NO),
    QUERY("is_sparse", NO),
    QUERY("is_mkldnn", NO),
    QUERY("is_quantized", NO),
    QUERY("requires_grad", NO),
    RULE("type", 0, device_shape, "s", 0),
    NOTHING("Print"),
    RULE("device", 0, device_shape, "s", 0),
    {0},
};
