#include "ir/scalar.h"

#include <math.h>
#include <string.h>

gcost_scalar gcost_scalar_from_dim(gcost_dim d)
{
    if (d.certainty == GCOST_OVERFLOW)
        return (gcost_scalar){0};
    return (gcost_scalar){.integer = d.size, .symbol = d.symbol, .certainty = (int8_t)d.certainty};
}

gcost_dim gcost_as_dim(gcost_scalar s)
{
    if (s.certainty == GCOST_UNKNOWN)
        return (gcost_dim){.symbol = s.symbol};
    if (s.is_real && !(fabs(s.real) < 0x1p63))
        return gcost_unknown();
    const int64_t size = s.is_real ? (int64_t)s.real : s.integer;
    return (gcost_dim){.size = size, .symbol = s.symbol, .certainty = s.certainty};
}

/* Rounds to `digits` binary digits, ties to even; past `largest` it is infinite. */
static double round_real(double value, int digits, double largest)
{
    if (!isfinite(value))
        return value;
    int exponent = 0;
    const double fraction = frexp(value, &exponent);
    const double rounded = ldexp(nearbyint(ldexp(fraction, digits)), exponent - digits);
    return fabs(rounded) > largest ? copysign(INFINITY, value) : rounded;
}

static gcost_scalar cast_to_real(gcost_scalar s, gcost_dtype dtype)
{
    const double value = gcost_as_real(s);
    s.is_real = true;
    switch (dtype) {
    case GCOST_FLOAT64:
        s.real = value;
        return s;
    case GCOST_FLOAT32:
        s.real = round_real(value, 24, 0x1.fffffep127);
        return s;
    case GCOST_FLOAT16:
        s.real = round_real(value, 11, 65504);
        return s;
    case GCOST_BFLOAT16:
        s.real = round_real(value, 8, 0x1.fep127);
        return s;
    default:
        return (gcost_scalar){0};
    }
}

static int64_t wrap(uint64_t bits, gcost_dtype dtype)
{
    const int spare = 64 - gcost_dtype_bits(dtype);
    return gcost_dtype_is_signed(dtype) ? (int64_t)(bits << spare) >> spare
                                        : (int64_t)(bits << spare >> spare);
}

gcost_scalar gcost_scalar_cast(gcost_scalar s, gcost_dtype dtype)
{
    if (dtype == GCOST_BOOL)
        return gcost_scalar_is_exact(s) ? gcost_integer(gcost_as_real(s) != 0) : (gcost_scalar){0};
    if (s.certainty == GCOST_UNKNOWN)
        return (gcost_scalar){.symbol = s.symbol};
    if (!gcost_dtype_is_integer(dtype))
        return cast_to_real(s, dtype);
    s = gcost_scalar_from_dim(gcost_as_dim(s));
    const int64_t wrapped = wrap((uint64_t)s.integer, dtype);
    if ((wrapped != s.integer && !gcost_scalar_is_exact(s)) ||
        (dtype == GCOST_UINT64 && wrapped < 0))
        return (gcost_scalar){0};
    s.integer = wrapped;
    return s;
}

static double from_float32(uint32_t bits)
{
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* IEEE 754 binary16: a sign, 5 bits of exponent and 10 of fraction. */
static double from_float16(uint64_t bits)
{
    const int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
    double value = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    if (exponent == 31)
        value = fraction ? NAN : INFINITY;
    return bits & 0x8000 ? -value : value;
}

gcost_scalar gcost_scalar_from_bits(uint64_t bits, gcost_dtype dtype)
{
    double wide = 0;
    switch (dtype) {
    case GCOST_FLOAT64:
        memcpy(&wide, &bits, sizeof wide);
        return gcost_real(wide);
    case GCOST_FLOAT32:
        return gcost_real(from_float32((uint32_t)bits));
    case GCOST_BFLOAT16:
        return gcost_real(from_float32((uint32_t)bits << 16));
    case GCOST_FLOAT16:
        return gcost_real(from_float16(bits));
    case GCOST_BOOL:
        return gcost_integer(bits != 0);
    default:
        if (!gcost_dtype_is_integer(dtype) || gcost_dtype_bits(dtype) < 8)
            return (gcost_scalar){0};
        return gcost_scalar_cast(gcost_integer((int64_t)bits), dtype);
    }
}
