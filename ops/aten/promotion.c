#include "ops/aten/promotion.h"

typedef enum { BOOLEAN, INTEGRAL, FLOATING, COMPLEX } category;

static category category_of(gcost_dtype dtype)
{
    if (gcost_dtype_is_complex(dtype))
        return COMPLEX;
    if (gcost_dtype_is_float(dtype))
        return FLOATING;
    return dtype == GCOST_BOOL ? BOOLEAN : INTEGRAL;
}

gcost_dtype gcost_floating_type(gcost_dtype dtype)
{
    return dtype && category_of(dtype) < FLOATING ? GCOST_FLOAT32 : dtype;
}

gcost_dtype gcost_summed_type(gcost_dtype dtype)
{
    return dtype && category_of(dtype) < FLOATING ? GCOST_INT64 : dtype;
}

gcost_dtype gcost_real_type(gcost_dtype dtype)
{
    switch (dtype) {
    case GCOST_COMPLEX32:
        return GCOST_FLOAT16;
    case GCOST_COMPLEX64:
        return GCOST_FLOAT32;
    case GCOST_COMPLEX128:
        return GCOST_FLOAT64;
    default:
        return dtype;
    }
}

gcost_dtype gcost_complex_type(gcost_dtype dtype)
{
    switch (gcost_real_type(dtype)) {
    case GCOST_NO_DTYPE:
        return GCOST_NO_DTYPE;
    case GCOST_FLOAT16:
        return GCOST_COMPLEX32;
    case GCOST_FLOAT64:
        return GCOST_COMPLEX128;
    default:
        return GCOST_COMPLEX64;
    }
}

static gcost_dtype promote_real(gcost_dtype a, gcost_dtype b)
{
    if (a == b)
        return a;
    if (category_of(a) != category_of(b))
        return category_of(a) > category_of(b) ? a : b;
    if (gcost_dtype_bits(a) != gcost_dtype_bits(b))
        return gcost_dtype_bits(a) > gcost_dtype_bits(b) ? a : b;
    /* Neither holds the other: float16 with bfloat16, or int8 with uint8. */
    return category_of(a) == FLOATING ? GCOST_FLOAT32 : GCOST_INT16;
}

gcost_dtype gcost_promote(gcost_dtype a, gcost_dtype b)
{
    if (!a || !b)
        return GCOST_NO_DTYPE;
    const gcost_dtype real = promote_real(gcost_real_type(a), gcost_real_type(b));
    return gcost_dtype_is_complex(a) || gcost_dtype_is_complex(b) ? gcost_complex_type(real) : real;
}

/* An operand of a lower tier counts only if its category is higher. */
static gcost_dtype across_tiers(gcost_dtype higher, gcost_dtype lower)
{
    if (!higher || !lower)
        return higher ? higher : lower;
    if (category_of(lower) <= category_of(higher))
        return higher;
    return category_of(higher) == FLOATING ? gcost_complex_type(higher) : lower;
}

gcost_dtype gcost_result_type(gcost_tensor *const *operands, size_t count)
{
    enum { WITH_AXES, WITHOUT_AXES, NUMBERS, TIERS };
    gcost_dtype tiers[TIERS] = {GCOST_NO_DTYPE};
    for (size_t i = 0; i < count; i++) {
        const gcost_tensor *operand = operands[i];
        if (!operand || (operand->kind != GCOST_TENSOR && operand->kind != GCOST_NUMBER))
            continue;
        gcost_dtype dtype = operand->dtype;
        if (!dtype)
            return GCOST_NO_DTYPE;
        int tier = operand->shape->rank ? WITH_AXES : WITHOUT_AXES;
        if (operand->kind == GCOST_NUMBER) {
            tier = NUMBERS;
            if (category_of(dtype) >= FLOATING)
                dtype = category_of(dtype) == COMPLEX ? GCOST_COMPLEX64 : GCOST_FLOAT32;
        }
        tiers[tier] = tiers[tier] ? gcost_promote(tiers[tier], dtype) : dtype;
    }
    return across_tiers(tiers[WITH_AXES], across_tiers(tiers[WITHOUT_AXES], tiers[NUMBERS]));
}
