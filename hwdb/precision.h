/* What a model is converted to before it runs, and the presets that --precision names. */
#ifndef GCOST_HWDB_PRECISION_H
#define GCOST_HWDB_PRECISION_H

#include "base/error.h"
#include "hwdb/arithmetic.h"
#include "ir/blocks.h"

typedef enum {
    GCOST_AS_STORED,
    GCOST_FP32, /* what the runtime does with a float32 model by default */
    GCOST_TF32,
    GCOST_FP16,
    GCOST_BF16,
    GCOST_AMP_FP16,
    GCOST_AMP_BF16,
    GCOST_FP8,
    GCOST_PRECISION_INT8,
    GCOST_PRECISION_INT4, /* weights alone */
    GCOST_NVFP4,
    GCOST_MXFP4,
    /* llama.cpp's types of file. */
    GCOST_Q8_0,
    GCOST_Q6_K,
    GCOST_Q5_K_M,
    GCOST_Q5_K_S,
    GCOST_Q5_0,
    GCOST_Q4_K_M,
    GCOST_Q4_K_S,
    GCOST_Q4_0,
    GCOST_IQ4_XS,
    GCOST_Q3_K_L,
    GCOST_Q3_K_M,
    GCOST_Q3_K_S,
    GCOST_IQ3_M,
    GCOST_Q2_K,
    GCOST_PRECISION_INT2, /* describes a file; nothing is converted to it */
    GCOST_PRECISION_COUNT
} gcost_precision;
/* Every name, and those that --precision takes. Each list ends with NULL. */
extern const char *const gcost_precision_names[], *const gcost_precision_choices[];

extern const char *const gcost_cache_choices[]; /* those that --kv-precision takes */

/* {0} leaves everything as it is stored. */
typedef struct {
    /* The weights of contractions; NULL leaves them, like all other weights, as activations are. */
    const gcost_block_format *weights;
    /* Those of the product that scores the vocabulary, and embedding tables. NULL as above. */
    const gcost_block_format *logits, *embeddings;
    const gcost_block_format *beside_experts; /* see `experts_only` */
    const gcost_block_format *cache_blocks;   /* NULL unless the cache is quantized */
    /* What contractions with `weights` quantize their activations to; none if they do not. */
    gcost_dtype quantized_activations;
    /* Floating-point tensors between kernels, and the KV cache. */
    gcost_dtype activations, cache;
    gcost_dtype on_cpu;     /* in place of those two on a CPU, if it is set */
    gcost_dtype usual_half; /* if set, FP32 as stored becomes this, and so does BF16 */
    gcost_math math;        /* the arithmetic that a device must have */
    bool autocast;          /* where a runtime can, contractions alone take `activations` */
    bool experts_only; /* `weights` is for a model's experts, and `beside_experts` for the rest */
    bool lacks_bf16;   /* the runtime does, so what is stored in BF16 is converted to FP32 */
} gcost_precision_types;
extern const gcost_precision_types gcost_precisions[GCOST_PRECISION_COUNT];

/* Fails with the nearest name suggested. */
gcost_status gcost_parse_precision(const char *text, gcost_precision *precision, gcost_error *err);

#endif
