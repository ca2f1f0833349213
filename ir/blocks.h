/* Block formats: how quantized values are stored, a block at a time. */
#ifndef GCOST_IR_BLOCKS_H
#define GCOST_IR_BLOCKS_H

#include "ir/dtype.h"

typedef struct {
    gcost_dtype dtype;     /* the narrowest type that holds one value's code */
    int64_t values, bytes; /* of one block, with any scales and zero points inside it */
    const char *name;      /* "q4_k"; NULL where the dtype says it all */
} gcost_block_format;

/* The formats that have a name. An operator that packs a weight its own way describes that itself.
 */
typedef enum {
    GCOST_BLOCK_INT8,
    GCOST_BLOCK_FP8,
    GCOST_BLOCK_Q8_0,
    GCOST_BLOCK_Q6_K,
    GCOST_BLOCK_Q5_0,
    GCOST_BLOCK_Q5_1,
    GCOST_BLOCK_Q5_K,
    GCOST_BLOCK_Q4_0,
    GCOST_BLOCK_Q4_1,
    GCOST_BLOCK_Q4_K,
    GCOST_BLOCK_Q3_K,
    GCOST_BLOCK_Q2_K,
    GCOST_BLOCK_MXFP4,
    GCOST_BLOCK_NVFP4,
    GCOST_BLOCK_Q8_1,
    GCOST_BLOCK_Q8_K,
    GCOST_BLOCK_Q1_0,
    GCOST_BLOCK_IQ4_NL,
    GCOST_BLOCK_IQ4_XS,
    GCOST_BLOCK_IQ3_S,
    GCOST_BLOCK_IQ3_XXS,
    GCOST_BLOCK_IQ2_S,
    GCOST_BLOCK_IQ2_XS,
    GCOST_BLOCK_IQ2_XXS,
    GCOST_BLOCK_IQ1_M,
    GCOST_BLOCK_IQ1_S,
    GCOST_BLOCK_TQ2_0,
    GCOST_BLOCK_TQ1_0,
    GCOST_BLOCK_COUNT
} gcost_block_name;
extern const gcost_block_format gcost_block_formats[GCOST_BLOCK_COUNT];

/* The bytes of the whole blocks that hold `values`. */
gcost_dim gcost_block_bytes(const gcost_block_format *format, gcost_dim values);

static inline double gcost_bytes_per_value(const gcost_block_format *format)
{
    return (double)format->bytes / (double)format->values;
}

/* The narrowest unsigned type for codes of `bits` bits, up to 8. */
gcost_dtype gcost_code_dtype(int64_t bits);

#endif
