/* A non-negative count that knows how sure it is, and checked arithmetic on it. */
#ifndef GCOST_IR_DIM_H
#define GCOST_IR_DIM_H

#include <stdbool.h>
#include <stdint.h>

/* Ordered from least to most sure, so a result is as sure as the lesser of its operands. Zeroed
 * memory is unknown. An overflow spreads through arithmetic, and is reported by whoever stores it.
 */
typedef enum {
    GCOST_OVERFLOW = -1,
    GCOST_UNKNOWN = 0,
    GCOST_BOUND = 1, /* at most `size` */
    GCOST_EXACT = 2
} gcost_certainty;

typedef struct {
    int64_t size;
    uint32_t symbol;   /* inexact counts with the same non-zero symbol are the same number */
    int32_t certainty; /* a gcost_certainty, wide enough to leave no padding */
} gcost_dim;

static inline gcost_dim gcost_exact(int64_t size)
{
    return (gcost_dim){.size = size, .certainty = GCOST_EXACT};
}

static inline gcost_dim gcost_unknown(void)
{
    return (gcost_dim){0};
}

static inline bool gcost_is_exact(gcost_dim d)
{
    return d.certainty == GCOST_EXACT;
}

/* Exact or bounded: `size` may be read. */
static inline bool gcost_is_known(gcost_dim d)
{
    return d.certainty >= GCOST_BOUND;
}

static inline bool gcost_dim_is(gcost_dim d, int64_t size)
{
    return gcost_is_exact(d) && d.size == size;
}

/* True only if both are exact: a bound never proves a mismatch. */
static inline bool gcost_dims_conflict(gcost_dim a, gcost_dim b)
{
    return gcost_is_exact(a) && gcost_is_exact(b) && a.size != b.size;
}

/* Provably the same number. */
static inline bool gcost_dims_equal(gcost_dim a, gcost_dim b)
{
    return gcost_is_exact(a) ? gcost_dim_is(b, a.size) : a.symbol && a.symbol == b.symbol;
}

/* Some number from 0 to d. */
gcost_dim gcost_at_most(gcost_dim d);

/* The general cases of the next two, which do the usual one inline. */
gcost_dim gcost_add_any(gcost_dim a, gcost_dim b);
gcost_dim gcost_mul_any(gcost_dim a, gcost_dim b);

static inline gcost_dim gcost_add(gcost_dim a, gcost_dim b)
{
    int64_t sum = 0;
    if (gcost_is_exact(a) && gcost_is_exact(b) && !__builtin_add_overflow(a.size, b.size, &sum))
        return gcost_exact(sum);
    return gcost_add_any(a, b);
}

/* An exact 0 makes any product 0. */
static inline gcost_dim gcost_mul(gcost_dim a, gcost_dim b)
{
    int64_t product = 0;
    if (gcost_is_exact(a) && gcost_is_exact(b) && !__builtin_mul_overflow(a.size, b.size, &product))
        return gcost_exact(product);
    return gcost_mul_any(a, b);
}

gcost_dim gcost_sub(gcost_dim a, gcost_dim b); /* unknown unless b is exact */
gcost_dim gcost_div(gcost_dim a, gcost_dim b); /* rounds down; unknown unless b is exact and > 0 */
gcost_dim gcost_ceil_div(gcost_dim a, gcost_dim b);
gcost_dim gcost_min(gcost_dim a, gcost_dim b);
gcost_dim gcost_max(gcost_dim a, gcost_dim b);

/* floor(d * factor), as resizing computes it. */
gcost_dim gcost_scale(gcost_dim d, double factor);

/* The better of two descriptions of one number. */
gcost_dim gcost_surer(gcost_dim a, gcost_dim b);

/* A number that is one or the other, as after an undecided branch. */
gcost_dim gcost_either(gcost_dim a, gcost_dim b);

static inline gcost_dim gcost_plus(gcost_dim a, int64_t b)
{
    return gcost_add(a, gcost_exact(b));
}

static inline gcost_dim gcost_times(gcost_dim a, int64_t b)
{
    return gcost_mul(a, gcost_exact(b));
}

static inline gcost_dim gcost_over(gcost_dim a, int64_t b)
{
    return gcost_div(a, gcost_exact(b));
}

static inline gcost_dim gcost_mul3(gcost_dim a, gcost_dim b, gcost_dim c)
{
    return gcost_mul(gcost_mul(a, b), c);
}

#endif
