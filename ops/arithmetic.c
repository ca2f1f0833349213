#include "ops/arithmetic.h"

#include <math.h>

static const gcost_scalar unknown = {0};

gcost_function_family gcost_family_of(gcost_function function)
{
    switch (function) {
    case GCOST_FN_ADD:
    case GCOST_FN_SUB:
    case GCOST_FN_MUL:
    case GCOST_FN_DIV:
    case GCOST_FN_TRUNC_DIV:
    case GCOST_FN_FLOOR_DIV:
    case GCOST_FN_MOD:
    case GCOST_FN_FMOD:
    case GCOST_FN_POW:
    case GCOST_FN_MIN:
    case GCOST_FN_MAX:
        return GCOST_ARITHMETIC;
    case GCOST_FN_EQ:
    case GCOST_FN_NE:
    case GCOST_FN_LT:
    case GCOST_FN_LE:
    case GCOST_FN_GT:
    case GCOST_FN_GE:
        return GCOST_COMPARISON;
    case GCOST_FN_AND:
    case GCOST_FN_OR:
    case GCOST_FN_XOR:
        return GCOST_LOGICAL;
    case GCOST_FN_BIT_AND:
    case GCOST_FN_BIT_OR:
    case GCOST_FN_BIT_XOR:
        return GCOST_BITWISE;
    case GCOST_FN_SHIFT_LEFT:
    case GCOST_FN_SHIFT_RIGHT:
        return GCOST_SHIFT;
    default:
        return GCOST_UNARY;
    }
}

static bool is_unary(gcost_function function)
{
    return gcost_family_of(function) == GCOST_UNARY;
}

static bool is_value(gcost_scalar s, double value)
{
    return gcost_scalar_is_exact(s) && gcost_as_real(s) == value;
}

static bool is_positive(gcost_scalar s)
{
    return gcost_scalar_is_exact(s) && gcost_as_real(s) > 0;
}

/* The comparisons and logic, from how a stands to b (negative, 0 or positive) and their truth. */
static gcost_scalar decide(gcost_function function, int order, bool a, bool b)
{
    switch (function) {
    case GCOST_FN_EQ:
        return gcost_integer(order == 0);
    case GCOST_FN_NE:
        return gcost_integer(order != 0);
    case GCOST_FN_LT:
        return gcost_integer(order < 0);
    case GCOST_FN_LE:
        return gcost_integer(order <= 0);
    case GCOST_FN_GT:
        return gcost_integer(order > 0);
    case GCOST_FN_GE:
        return gcost_integer(order >= 0);
    case GCOST_FN_NOT:
        return gcost_integer(!a);
    case GCOST_FN_AND:
        return gcost_integer(a && b);
    case GCOST_FN_OR:
        return gcost_integer(a || b);
    case GCOST_FN_XOR:
        return gcost_integer(a != b);
    default:
        return unknown;
    }
}

static gcost_scalar on_reals(gcost_function function, double a, double b)
{
    switch (function) {
    case GCOST_FN_CAST:
        return gcost_real(a);
    case GCOST_FN_NEG:
        return gcost_real(-a);
    case GCOST_FN_ABS:
        return gcost_real(fabs(a));
    case GCOST_FN_SIGN:
        return gcost_real((a > 0) - (a < 0));
    case GCOST_FN_RELU:
        return gcost_real(fmax(a, 0));
    case GCOST_FN_FLOOR:
        return gcost_real(floor(a));
    case GCOST_FN_CEIL:
        return gcost_real(ceil(a));
    case GCOST_FN_ROUND:
        return gcost_real(nearbyint(a));
    case GCOST_FN_TRUNC:
        return gcost_real(trunc(a));
    case GCOST_FN_SQRT:
        return gcost_real(sqrt(a));
    case GCOST_FN_RECIPROCAL:
        return gcost_real(1 / a);
    case GCOST_FN_EXP:
        return gcost_real(exp(a));
    case GCOST_FN_LOG:
        return gcost_real(log(a));
    case GCOST_FN_LOG2:
        return gcost_real(log2(a));
    case GCOST_FN_ADD:
        return gcost_real(a + b);
    case GCOST_FN_SUB:
        return gcost_real(a - b);
    case GCOST_FN_MUL:
        return gcost_real(a * b);
    case GCOST_FN_DIV:
        return gcost_real(a / b);
    case GCOST_FN_TRUNC_DIV:
        return gcost_real(trunc(a / b));
    case GCOST_FN_FLOOR_DIV:
        return gcost_real(floor(a / b));
    case GCOST_FN_MOD:
        return gcost_real(a - b * floor(a / b));
    case GCOST_FN_FMOD:
        return gcost_real(fmod(a, b));
    case GCOST_FN_POW:
        return gcost_real(pow(a, b));
    case GCOST_FN_MIN:
        return gcost_real(fmin(a, b));
    case GCOST_FN_MAX:
        return gcost_real(fmax(a, b));
    default:
        return isnan(a) || isnan(b) ? unknown : decide(function, (a > b) - (a < b), a != 0, b != 0);
    }
}

static gcost_scalar divide(gcost_function function, int64_t a, int64_t b)
{
    if (b == 0 || (a == INT64_MIN && b == -1))
        return unknown;
    const int64_t quotient = a / b, remainder = a % b;
    const bool rounded_up = remainder != 0 && (remainder < 0) != (b < 0);
    switch (function) {
    case GCOST_FN_FLOOR_DIV:
        return gcost_integer(quotient - rounded_up);
    case GCOST_FN_MOD:
        return gcost_integer(rounded_up ? remainder + b : remainder);
    case GCOST_FN_FMOD:
        return gcost_integer(remainder);
    default:
        return gcost_integer(quotient);
    }
}

static gcost_scalar on_integers(gcost_function function, int64_t a, int64_t b)
{
    const gcost_dim x = gcost_exact(a), y = gcost_exact(b);
    switch (function) {
    case GCOST_FN_CAST:
    case GCOST_FN_FLOOR:
    case GCOST_FN_CEIL:
    case GCOST_FN_ROUND:
    case GCOST_FN_TRUNC:
        return gcost_integer(a);
    case GCOST_FN_NEG:
        return gcost_scalar_from_dim(gcost_times(x, -1));
    case GCOST_FN_ABS:
        return gcost_scalar_from_dim(gcost_times(x, a < 0 ? -1 : 1));
    case GCOST_FN_ADD:
        return gcost_scalar_from_dim(gcost_add(x, y));
    case GCOST_FN_SUB:
        return gcost_scalar_from_dim(gcost_sub(x, y));
    case GCOST_FN_MUL:
        return gcost_scalar_from_dim(gcost_mul(x, y));
    case GCOST_FN_DIV:
    case GCOST_FN_TRUNC_DIV:
    case GCOST_FN_FLOOR_DIV:
    case GCOST_FN_MOD:
    case GCOST_FN_FMOD:
        return divide(function, a, b);
    case GCOST_FN_MIN:
        return gcost_integer(a < b ? a : b);
    case GCOST_FN_MAX:
        return gcost_integer(a > b ? a : b);
    case GCOST_FN_BIT_NOT:
        return gcost_integer(~a);
    case GCOST_FN_BIT_AND:
        return gcost_integer(a & b);
    case GCOST_FN_BIT_OR:
        return gcost_integer(a | b);
    case GCOST_FN_BIT_XOR:
        return gcost_integer(a ^ b);
    case GCOST_FN_SHIFT_LEFT:
        return b < 0 || b > 62 ? unknown : gcost_scalar_from_dim(gcost_times(x, INT64_C(1) << b));
    case GCOST_FN_SHIFT_RIGHT:
        return b < 0 || b > 63 ? unknown : gcost_integer(a >> b);
    default:
        if (gcost_family_of(function) == GCOST_COMPARISON ||
            gcost_family_of(function) == GCOST_LOGICAL)
            return decide(function, (a > b) - (a < b), a != 0, b != 0);
        return on_reals(function, (double)a, (double)b);
    }
}

static gcost_scalar on_exact(gcost_function function, gcost_scalar a, gcost_scalar b,
                             gcost_dtype dtype)
{
    if (function == GCOST_FN_BIT_NOT && dtype == GCOST_BOOL)
        function = GCOST_FN_NOT;
    if (a.is_real || b.is_real || (function == GCOST_FN_DIV && gcost_dtype_is_float(dtype)))
        return on_reals(function, gcost_as_real(a), gcost_as_real(b));
    return on_integers(function, a.integer, b.integer);
}

/* Whether the result rises with every operand that is only a bound. */
static bool rises(gcost_function function, gcost_scalar a, gcost_scalar b)
{
    switch (function) {
    case GCOST_FN_RELU:
    case GCOST_FN_FLOOR:
    case GCOST_FN_CEIL:
    case GCOST_FN_ROUND:
    case GCOST_FN_TRUNC:
    case GCOST_FN_SQRT:
    case GCOST_FN_EXP:
    case GCOST_FN_LOG:
    case GCOST_FN_LOG2:
    case GCOST_FN_ADD:
    case GCOST_FN_MIN:
    case GCOST_FN_MAX:
        return true;
    case GCOST_FN_MUL:
        return gcost_as_real(a) >= 0 && gcost_as_real(b) >= 0;
    case GCOST_FN_SUB:
        return gcost_scalar_is_exact(b);
    case GCOST_FN_DIV:
    case GCOST_FN_TRUNC_DIV:
    case GCOST_FN_FLOOR_DIV:
    case GCOST_FN_POW:
        return is_positive(b);
    default:
        return false;
    }
}

static gcost_scalar as_bound(gcost_scalar s)
{
    if (s.certainty == GCOST_EXACT)
        s.certainty = GCOST_BOUND;
    s.symbol = 0;
    return s;
}

/* What holds whatever `a` is, where b is exact. */
static gcost_scalar with_any(gcost_function function, gcost_scalar a, gcost_scalar b,
                             gcost_dtype dtype)
{
    const bool logical = dtype == GCOST_BOOL;
    switch (function) {
    case GCOST_FN_ADD:
    case GCOST_FN_SUB:
        return is_value(b, 0) ? a : unknown;
    case GCOST_FN_MUL:
    case GCOST_FN_DIV:
    case GCOST_FN_TRUNC_DIV:
    case GCOST_FN_FLOOR_DIV:
        return is_value(b, 1) && !a.is_real ? a : unknown;
    case GCOST_FN_MIN:
        return a.certainty == GCOST_BOUND && gcost_as_real(a) <= gcost_as_real(b) ? a : as_bound(b);
    case GCOST_FN_MOD:
        return is_positive(b) && !gcost_dtype_is_float(dtype)
                   ? as_bound(gcost_real(gcost_as_real(b) - 1))
                   : unknown;
    case GCOST_FN_AND:
    case GCOST_FN_BIT_AND:
        return is_value(b, 0) ? b : unknown;
    case GCOST_FN_OR:
    case GCOST_FN_BIT_OR:
        return logical && is_value(b, 1) ? b : unknown;
    default:
        /* A value with a symbol is a length, so is above any negative number, such as Expand's -1.
         */
        if (a.symbol && gcost_as_real(b) < 0 && gcost_family_of(function) == GCOST_COMPARISON)
            return decide(function, 1, false, false);
        return unknown;
    }
}

static bool commutes(gcost_function function)
{
    return function == GCOST_FN_ADD || function == GCOST_FN_MUL || function == GCOST_FN_MIN ||
           function == GCOST_FN_EQ || function == GCOST_FN_NE ||
           gcost_family_of(function) == GCOST_LOGICAL || gcost_family_of(function) == GCOST_BITWISE;
}

static gcost_scalar on_inexact(gcost_function function, gcost_scalar a, gcost_scalar b,
                               gcost_dtype dtype)
{
    if (a.symbol && a.symbol == b.symbol) {
        if (function == GCOST_FN_MIN || function == GCOST_FN_MAX)
            return a;
        if (function == GCOST_FN_SUB)
            return gcost_integer(0);
        if (gcost_family_of(function) == GCOST_COMPARISON)
            return decide(function, 0, false, false);
    }
    gcost_scalar result = unknown;
    if (!is_unary(function) && gcost_scalar_is_exact(b))
        result = with_any(function, a, b, dtype);
    else if (commutes(function) && gcost_scalar_is_exact(a))
        result = with_any(function, b, a, dtype);
    if (result.certainty != GCOST_UNKNOWN || result.symbol)
        return result;
    if (a.certainty == GCOST_UNKNOWN || b.certainty == GCOST_UNKNOWN || !rises(function, a, b))
        return unknown;
    return as_bound(on_exact(function, a, b, dtype));
}

gcost_scalar gcost_apply(gcost_function function, gcost_scalar a, gcost_scalar b, gcost_dtype dtype)
{
    if (function == GCOST_FN_CAST)
        return gcost_scalar_cast(a, dtype);
    if (is_unary(function))
        b = gcost_integer(0);
    const bool exact = gcost_scalar_is_exact(a) && gcost_scalar_is_exact(b);
    return gcost_scalar_cast(
        exact ? on_exact(function, a, b, dtype) : on_inexact(function, a, b, dtype), dtype);
}

gcost_scalar gcost_choose(gcost_scalar condition, gcost_scalar a, gcost_scalar b)
{
    if (gcost_scalar_is_exact(condition))
        return is_value(condition, 0) ? b : a;
    if (a.is_real || b.is_real)
        return gcost_scalar_is_exact(b) && is_value(a, gcost_as_real(b)) ? a : unknown;
    /* A negative number is a marker, such as Reshape's -1, which no bound describes. */
    const gcost_dim x = gcost_as_dim(a), y = gcost_as_dim(b);
    if ((x.size < 0 || y.size < 0) && !gcost_dims_equal(x, y))
        return unknown;
    return gcost_scalar_from_dim(gcost_either(x, y));
}
