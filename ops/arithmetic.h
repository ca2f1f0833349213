/* Arithmetic on single values that may be bounded or unknown. */
#ifndef GCOST_OPS_ARITHMETIC_H
#define GCOST_OPS_ARITHMETIC_H

#include "ir/scalar.h"

typedef enum {
    GCOST_FN_NONE, /* not evaluated */
    /* Of one operand */
    GCOST_FN_CAST,
    GCOST_FN_NEG,
    GCOST_FN_ABS,
    GCOST_FN_SIGN,
    GCOST_FN_NOT,
    GCOST_FN_BIT_NOT,
    GCOST_FN_RELU,
    GCOST_FN_FLOOR,
    GCOST_FN_CEIL,
    GCOST_FN_ROUND,
    GCOST_FN_TRUNC,
    GCOST_FN_SQRT,
    GCOST_FN_RECIPROCAL,
    GCOST_FN_EXP,
    GCOST_FN_LOG,
    GCOST_FN_LOG2,
    /* Of two */
    GCOST_FN_ADD,
    GCOST_FN_SUB,
    GCOST_FN_MUL,
    GCOST_FN_DIV, /* truncates if the result's type is an integer */
    GCOST_FN_TRUNC_DIV,
    GCOST_FN_FLOOR_DIV,
    GCOST_FN_MOD,  /* with the divisor's sign */
    GCOST_FN_FMOD, /* with the dividend's sign */
    GCOST_FN_POW,
    GCOST_FN_MIN,
    GCOST_FN_MAX,
    GCOST_FN_EQ,
    GCOST_FN_NE,
    GCOST_FN_LT,
    GCOST_FN_LE,
    GCOST_FN_GT,
    GCOST_FN_GE,
    GCOST_FN_AND,
    GCOST_FN_OR,
    GCOST_FN_XOR,
    GCOST_FN_BIT_AND,
    GCOST_FN_BIT_OR,
    GCOST_FN_BIT_XOR,
    GCOST_FN_SHIFT_LEFT,
    GCOST_FN_SHIFT_RIGHT
} gcost_function;

typedef enum {
    GCOST_UNARY,
    GCOST_ARITHMETIC,
    GCOST_COMPARISON,
    GCOST_LOGICAL,
    GCOST_BITWISE,
    GCOST_SHIFT
} gcost_function_family;

gcost_function_family gcost_family_of(gcost_function function);

/* function(a, b) as a value of `dtype`; a function of one operand ignores b. A bound stays one only
 * through functions that rise with it. Overflow and division by zero give an unknown. */
gcost_scalar gcost_apply(gcost_function function, gcost_scalar a, gcost_scalar b,
                         gcost_dtype dtype);

/* a or b, as `condition` says; where it is unknown, what is true of both. */
gcost_scalar gcost_choose(gcost_scalar condition, gcost_scalar a, gcost_scalar b);

#endif
