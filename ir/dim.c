#include "ir/dim.h"

#include <math.h>

static const gcost_dim overflow = {.certainty = GCOST_OVERFLOW};

/* A result of `size`, as sure as the less sure operand. A bound too large to hold bounds nothing.
 */
static gcost_dim result(gcost_dim a, gcost_dim b, int64_t size, bool overflowed)
{
    const int8_t certainty = (int8_t)(a.certainty < b.certainty ? a.certainty : b.certainty);
    if (certainty <= GCOST_UNKNOWN)
        return (gcost_dim){.certainty = certainty};
    if (overflowed)
        return certainty == GCOST_EXACT ? overflow : gcost_unknown();
    return (gcost_dim){.size = size, .certainty = certainty};
}

gcost_dim gcost_at_most(gcost_dim d)
{
    if (gcost_is_exact(d) && d.size != 0)
        d.certainty = GCOST_BOUND;
    d.symbol = 0;
    return d;
}

gcost_dim gcost_add_any(gcost_dim a, gcost_dim b)
{
    if (gcost_dim_is(a, 0) || gcost_dim_is(b, 0))
        return gcost_dim_is(a, 0) ? b : a;
    int64_t sum = 0;
    const bool overflowed = __builtin_add_overflow(a.size, b.size, &sum);
    return result(a, b, sum, overflowed);
}

gcost_dim gcost_sub(gcost_dim a, gcost_dim b)
{
    if (gcost_dim_is(b, 0))
        return a;
    if (b.certainty == GCOST_BOUND)
        b = gcost_unknown();
    int64_t difference = 0;
    const bool overflowed = __builtin_sub_overflow(a.size, b.size, &difference);
    return result(a, b, difference, overflowed);
}

gcost_dim gcost_mul_any(gcost_dim a, gcost_dim b)
{
    if (gcost_dim_is(a, 0) || gcost_dim_is(b, 1))
        return a;
    if (gcost_dim_is(b, 0) || gcost_dim_is(a, 1))
        return b;
    if ((a.size < 0 && !gcost_is_exact(b)) || (b.size < 0 && !gcost_is_exact(a)))
        return gcost_unknown(); /* a negative factor turns a bound round */
    int64_t product = 0;
    const bool overflowed = __builtin_mul_overflow(a.size, b.size, &product);
    return result(a, b, product, overflowed);
}

gcost_dim gcost_div(gcost_dim a, gcost_dim b)
{
    if (gcost_dim_is(b, 1))
        return a;
    if (!gcost_is_exact(b) || b.size <= 0)
        return b.certainty == GCOST_OVERFLOW ? overflow : gcost_unknown();
    return result(a, b, a.size / b.size - (a.size % b.size < 0), false);
}

gcost_dim gcost_ceil_div(gcost_dim a, gcost_dim b)
{
    const gcost_dim quotient = gcost_div(a, b);
    return gcost_is_known(quotient) && a.size % b.size ? gcost_plus(quotient, 1) : quotient;
}

gcost_dim gcost_min(gcost_dim a, gcost_dim b)
{
    if (gcost_dims_equal(a, b))
        return a;
    if (a.certainty == GCOST_UNKNOWN || b.certainty == GCOST_UNKNOWN)
        return gcost_at_most(a.certainty == GCOST_UNKNOWN ? b : a);
    const gcost_dim lesser = a.size < b.size ? a : b, greater = a.size < b.size ? b : a;
    if (gcost_is_exact(greater) || gcost_dim_is(lesser, 0))
        return lesser;
    return result(a, b, lesser.size, false);
}

gcost_dim gcost_max(gcost_dim a, gcost_dim b)
{
    if (gcost_dims_equal(a, b) || gcost_dim_is(b, 0))
        return gcost_is_exact(a) && a.size < 0 ? b : a;
    if (gcost_is_known(a) && gcost_is_known(b)) {
        if (gcost_is_exact(a) && a.size >= b.size)
            return a;
        if (gcost_is_exact(b) && b.size >= a.size)
            return b;
    }
    return result(a, b, a.size > b.size ? a.size : b.size, false);
}

gcost_dim gcost_scale(gcost_dim d, double factor)
{
    if (factor == 1)
        return d;
    const double scaled = floor((double)d.size * factor);
    const bool fits = fabs(scaled) < 0x1p63; /* false for NaN */
    return result(d, d, fits ? (int64_t)scaled : 0, !fits);
}

gcost_dim gcost_surer(gcost_dim a, gcost_dim b)
{
    if (a.certainty != b.certainty)
        return a.certainty > b.certainty ? a : b;
    return a.size <= b.size ? a : b;
}

gcost_dim gcost_either(gcost_dim a, gcost_dim b)
{
    if (gcost_dims_equal(a, b))
        return a;
    return gcost_at_most(result(a, b, a.size > b.size ? a.size : b.size, false));
}
