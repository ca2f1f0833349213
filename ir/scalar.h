/* One element of a small tensor: an integer or a real that is exact, bounded above, or unknown. */
#ifndef GCOST_IR_SCALAR_H
#define GCOST_IR_SCALAR_H

#include "ir/dtype.h"

/* {0} is unknown. Bounds come from lengths, so a bounded value is taken to be non-negative. */
typedef struct {
    union {
        int64_t integer;
        double real;
    };
    uint32_t symbol; /* as in gcost_dim */
    int8_t certainty;
    bool is_real;
} gcost_scalar;

static inline gcost_scalar gcost_integer(int64_t value)
{
    return (gcost_scalar){.integer = value, .certainty = GCOST_EXACT};
}

static inline gcost_scalar gcost_real(double value)
{
    return (gcost_scalar){.real = value, .certainty = GCOST_EXACT, .is_real = true};
}

static inline bool gcost_scalar_is_exact(gcost_scalar s)
{
    return s.certainty == GCOST_EXACT;
}

static inline double gcost_as_real(gcost_scalar s)
{
    return s.is_real ? s.real : (double)s.integer;
}

gcost_scalar gcost_scalar_from_dim(gcost_dim d);

/* A real is truncated; one that does not fit is unknown. The size may be negative. */
gcost_dim gcost_as_dim(gcost_scalar s);

/* The value that a tensor of `dtype` would hold. Unknown for types whose rounding we do not model.
 */
gcost_scalar gcost_scalar_cast(gcost_scalar s, gcost_dtype dtype);

/* Decodes one little-endian element, of a whole-byte type, from its bits. */
gcost_scalar gcost_scalar_from_bits(uint64_t bits, gcost_dtype dtype);

#endif
