/* Arithmetic on constants, so that loops over containers and tests of settings are decided while
 * reading. What would overflow or divide by zero is left to the model. */
#include "parser/torch/script/inliner.h"

#include <string.h>

static bool is(const gcost_use *use, const char *name)
{
    return strcmp(use->name, name) == 0;
}

static int order(const gcost_script_term *a, const gcost_script_term *b)
{
    if (gcost_term_is_int(a) && gcost_term_is_int(b))
        return (a->number.integer > b->number.integer) - (a->number.integer < b->number.integer);
    const double x = gcost_as_real(a->number), y = gcost_as_real(b->number);
    return x < y ? -1 : x > y ? 1 : x == y ? 0 : 2; /* 2: one is not a number */
}

gcost_script_term *gcost_fold_equal(gcost_script *script, const gcost_script_term *a,
                                    const gcost_script_term *b)
{
    if (a->kind == GCOST_TERM_NUMBER && b->kind == GCOST_TERM_NUMBER)
        return gcost_term_bool(script, order(a, b) == 0);
    if (gcost_term_is_constant(a) && gcost_term_is_constant(b))
        return gcost_term_bool(script, gcost_terms_identical(a, b));
    if (a->kind != GCOST_TERM_LIST || b->kind != GCOST_TERM_LIST)
        return NULL;
    bool same = a->items.count == b->items.count;
    script->steps += (int64_t)a->items.count;
    for (size_t i = 0; same && i < a->items.count; i++) {
        if (!gcost_term_is_constant(a->items.at[i]) || !gcost_term_is_constant(b->items.at[i]))
            return NULL;
        same = gcost_terms_identical(a->items.at[i], b->items.at[i]);
    }
    return gcost_term_bool(script, same);
}

static gcost_script_term *fold_unary(gcost_script *script, const gcost_use *use)
{
    const gcost_scalar x = use->in[0]->number;
    if (is(use, "__not__") || is(use, "Bool"))
        return gcost_term_bool(script, (gcost_as_real(x) != 0) == is(use, "Bool"));
    if (is(use, "Float"))
        return gcost_term_real(script, gcost_as_real(x));
    if (is(use, "Int") && gcost_is_exact(gcost_as_dim(x)))
        return gcost_term_int(script, gcost_as_dim(x).size);
    if (is(use, "neg") && x.is_real)
        return gcost_term_real(script, -x.real);
    if (is(use, "neg") && x.integer != INT64_MIN)
        return gcost_term_int(script, -x.integer);
    return NULL;
}

static gcost_script_term *fold_integers(gcost_script *script, const gcost_use *use, int64_t a,
                                        int64_t b)
{
    int64_t result = 0;
    if ((is(use, "add") && !__builtin_add_overflow(a, b, &result)) ||
        (is(use, "sub") && !__builtin_sub_overflow(a, b, &result)) ||
        (is(use, "mul") && !__builtin_mul_overflow(a, b, &result)))
        return gcost_term_int(script, result);
    if ((is(use, "floordiv") || is(use, "remainder")) && b > 0) {
        const int64_t borrow = a % b < 0;
        return gcost_term_int(script, is(use, "floordiv") ? a / b - borrow : a % b + borrow * b);
    }
    if ((is(use, "__and__") || is(use, "__or__")) && use->in[0]->dtype == GCOST_BOOL)
        return gcost_term_bool(script, is(use, "__and__") ? a && b : a || b);
    return NULL;
}

static gcost_script_term *fold_binary(gcost_script *script, const gcost_use *use)
{
    gcost_script_term *a = use->in[0], *b = use->in[1];
    const int sign = order(a, b);
    if (sign == 2)
        return NULL;
    if (is(use, "lt") || is(use, "ge"))
        return gcost_term_bool(script, (sign < 0) == is(use, "lt"));
    if (is(use, "gt") || is(use, "le"))
        return gcost_term_bool(script, (sign > 0) == is(use, "gt"));
    if ((is(use, "min") || is(use, "max")) && a->dtype == b->dtype)
        return (sign < 0) == is(use, "min") ? a : b;
    if (gcost_term_is_int(a) && gcost_term_is_int(b))
        return fold_integers(script, use, a->number.integer, b->number.integer);
    return NULL;
}

/* A loop over range(start, stop, step) counts its trips with these. */
static gcost_script_term *fold_range(gcost_script *script, const gcost_use *use)
{
    const int64_t a = use->in[0]->number.integer, b = use->in[1]->number.integer;
    const int64_t step = use->in[2]->number.integer;
    int64_t result = 0;
    if (is(use, "__derive_index") && !__builtin_mul_overflow(a, step, &result) &&
        !__builtin_add_overflow(result, b, &result))
        return gcost_term_int(script, result);
    if (is(use, "__range_length") && step != 0 && step != INT64_MIN &&
        !__builtin_sub_overflow(step > 0 ? b : a, step > 0 ? a : b, &result))
        return gcost_term_int(script,
                              result > 0 ? (result - 1) / (step > 0 ? step : -step) + 1 : 0);
    return NULL;
}

gcost_script_term *gcost_fold_numbers(gcost_script *script, const gcost_use *use)
{
    bool integers = true;
    for (size_t i = 0; i < use->count; i++) {
        if (use->in[i]->kind != GCOST_TERM_NUMBER)
            return NULL;
        integers &= gcost_term_is_int(use->in[i]);
    }
    if (use->count == 3 && integers)
        return fold_range(script, use);
    return use->count == 1   ? fold_unary(script, use)
           : use->count == 2 ? fold_binary(script, use)
                             : NULL;
}
