#include "hwdb/precision.h"

#include "base/suggest.h"

#include <strings.h>

#define CHOICES                                                                                    \
    "stored", "fp32", "tf32", "fp16", "bf16", "amp-fp16", "amp-bf16", "fp8", "int8", "int4"
const char *const gcost_precision_choices[] = {CHOICES, NULL};
const char *const gcost_precision_names[] = {CHOICES, "int2", NULL};
_Static_assert(GCOST_COUNT_OF(gcost_precision_names) == GCOST_PRECISION_COUNT + 1, "a name each");

#define FLOATS(dtype) .activations = (dtype), .cache = (dtype)
/* Beside quantized contractions, a GPU keeps the rest in half precision and a CPU in single. */
#define QUANTIZED(format)                                                                          \
    .weights = &gcost_block_formats[format], FLOATS(GCOST_FLOAT16), .on_cpu = GCOST_FLOAT32

const gcost_precision_types gcost_precisions[] = {
    [GCOST_AS_STORED] = {.math = GCOST_MATH_FP32},
    [GCOST_FP32] = {FLOATS(GCOST_FLOAT32), .math = GCOST_MATH_FP32},
    [GCOST_TF32] = {FLOATS(GCOST_FLOAT32), .math = GCOST_MATH_TF32},
    [GCOST_FP16] = {FLOATS(GCOST_FLOAT16), .math = GCOST_MATH_FP16},
    [GCOST_BF16] = {FLOATS(GCOST_BFLOAT16), .math = GCOST_MATH_BF16},
    [GCOST_AMP_FP16] = {FLOATS(GCOST_FLOAT16), .autocast = true, .math = GCOST_MATH_FP16},
    [GCOST_AMP_BF16] = {FLOATS(GCOST_BFLOAT16), .autocast = true, .math = GCOST_MATH_BF16},
    [GCOST_FP8] = {QUANTIZED(GCOST_BLOCK_FP8), .quantized_activations = GCOST_FLOAT8_E4M3FN,
                   .math = GCOST_MATH_FP8},
    [GCOST_PRECISION_INT8] = {QUANTIZED(GCOST_BLOCK_INT8), .quantized_activations = GCOST_INT8,
                              .math = GCOST_MATH_INT8},
    /* A half-precision scale for each 32 weights, as in Q4_0. */
    [GCOST_PRECISION_INT4] = {QUANTIZED(GCOST_BLOCK_Q4_0), .math = GCOST_MATH_FP32},
};

gcost_status gcost_parse_precision(const char *text, gcost_precision *precision, gcost_error *err)
{
    gcost_suggestion suggestion = {.typed = text};
    for (int i = 0; gcost_precision_choices[i]; i++) {
        if (strcasecmp(text, gcost_precision_names[i]) == 0) {
            *precision = (gcost_precision)i;
            return GCOST_OK;
        }
        gcost_suggest_offer(&suggestion, gcost_precision_names[i]);
    }
    gcost_error_set(err, "unknown precision '%.60s'", text);
    gcost_suggest_append(&suggestion, err);
    return GCOST_BAD_OPTION;
}
