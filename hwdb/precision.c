#include "hwdb/precision.h"

#include "base/suggest.h"

#include <strings.h>

#define CHOICES                                                                                    \
    "stored", "fp32", "tf32", "fp16", "bf16", "amp-fp16", "amp-bf16", "fp8", "int8", "int4",       \
        "nvfp4", "mxfp4", "q8_0", "q6_k", "q5_k_m", "q5_k_s", "q5_0", "q4_k_m", "q4_k_s", "q4_0",  \
        "iq4_xs", "q3_k_l", "q3_k_m", "q3_k_s", "iq3_m", "q2_k"
const char *const gcost_precision_choices[] = {CHOICES, NULL};
const char *const gcost_precision_names[] = {CHOICES, "int2", NULL};
const char *const gcost_cache_choices[] = {"fp32",  "fp16", "bf16", "fp8",  "int8",
                                           "nvfp4", "q8_0", "q5_0", "q4_0", NULL};
_Static_assert(GCOST_COUNT_OF(gcost_precision_names) == GCOST_PRECISION_COUNT + 1, "a name each");
_Static_assert(GCOST_PRECISION_COUNT <= 32, "a set of them is shifted as an unsigned int");

#define FLOATS(dtype) .activations = (dtype), .cache = (dtype)
/* Beside quantized contractions, a GPU keeps the rest in half precision and a CPU in single. */
#define QUANTIZED(format)                                                                          \
    .weights = &gcost_block_formats[format], FLOATS(GCOST_FLOAT16), .on_cpu = GCOST_FLOAT32

/* llama-quantize gives some of a layer's matrices a wider type than the file's name has. These are
 * the mean bytes of 2,560 weights that `llama-quantize --dry-run` gives for Llama 3 8B. */
static const gcost_block_format q5_k_m = {GCOST_UINT8, 2560, 1809},
                                q4_k_m = {GCOST_UINT4, 2560, 1535},
                                q4_k_s = {GCOST_UINT4, 2560, 1452},
                                q3_k_l = {GCOST_INT4, 2560, 1341},
                                iq3_m = {GCOST_UINT4, 2560, 1144},
                                iq4_xs = {GCOST_UINT4, 2560, 1381},
                                q3_k_m = {GCOST_INT4, 2560, 1230}, q2_k = {GCOST_UINT2, 2560, 942};
#define BLOCKS(name) (&gcost_block_formats[GCOST_BLOCK_##name])
#define GGUF(layers, table, head)                                                                  \
    {                                                                                              \
        .weights = (layers), .embeddings = BLOCKS(table), .logits = BLOCKS(head),                  \
        FLOATS(GCOST_FLOAT16), .math = GCOST_MATH_FP32                                             \
    }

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
    [GCOST_NVFP4] = {QUANTIZED(GCOST_BLOCK_NVFP4), .quantized_activations = GCOST_FLOAT4_E2M1FN,
                     .math = GCOST_MATH_FP4},
    /* As gpt-oss has it. A GPU with FP4 arithmetic multiplies such weights by FP8 activations. */
    [GCOST_MXFP4] = {QUANTIZED(GCOST_BLOCK_MXFP4), .experts_only = true,
                     .quantized_activations = GCOST_FLOAT8_E4M3FN, .math = GCOST_MATH_FP4},
    [GCOST_Q8_0] = GGUF(BLOCKS(Q8_0), Q8_0, Q8_0),
    [GCOST_Q6_K] = GGUF(BLOCKS(Q6_K), Q6_K, Q6_K),
    [GCOST_Q5_K_M] = GGUF(&q5_k_m, Q5_K, Q6_K),
    [GCOST_Q5_K_S] = GGUF(BLOCKS(Q5_K), Q5_K, Q6_K),
    [GCOST_Q5_0] = GGUF(BLOCKS(Q5_0), Q5_0, Q6_K),
    [GCOST_Q4_K_M] = GGUF(&q4_k_m, Q4_K, Q6_K),
    [GCOST_Q4_K_S] = GGUF(&q4_k_s, Q4_K, Q6_K),
    [GCOST_Q4_0] = GGUF(BLOCKS(Q4_0), Q4_0, Q6_K),
    [GCOST_IQ4_XS] = GGUF(&iq4_xs, IQ4_XS, Q6_K),
    [GCOST_Q3_K_L] = GGUF(&q3_k_l, Q3_K, Q6_K),
    [GCOST_Q3_K_M] = GGUF(&q3_k_m, Q3_K, Q6_K),
    [GCOST_Q3_K_S] = GGUF(BLOCKS(Q3_K), Q3_K, Q6_K),
    [GCOST_IQ3_M] = GGUF(&iq3_m, IQ3_S, Q6_K),
    [GCOST_Q2_K] = GGUF(&q2_k, Q2_K, Q6_K),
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
