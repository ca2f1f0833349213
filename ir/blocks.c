#include "ir/blocks.h"

/* Those from Q8_0 on are GGUF's, with the sizes that ggml_type_size() gives in llama.cpp.
 * Each sum is the codes' bytes, then the scales'. */
const gcost_block_format gcost_block_formats[] = {
    [GCOST_BLOCK_INT8] = {GCOST_INT8, 1, 1},
    [GCOST_BLOCK_FP8] = {GCOST_FLOAT8_E4M3FN, 1, 1},
    [GCOST_BLOCK_Q8_0] = {GCOST_INT8, 32, 32 + 2, "q8_0"},
    [GCOST_BLOCK_Q6_K] = {GCOST_INT8, 256, 192 + 18, "q6_k"},
    [GCOST_BLOCK_Q5_0] = {GCOST_INT8, 32, 20 + 2, "q5_0"},
    [GCOST_BLOCK_Q5_1] = {GCOST_UINT8, 32, 20 + 4, "q5_1"},
    [GCOST_BLOCK_Q5_K] = {GCOST_UINT8, 256, 160 + 16, "q5_k"},
    [GCOST_BLOCK_Q4_0] = {GCOST_INT4, 32, 16 + 2, "q4_0"},
    [GCOST_BLOCK_Q4_1] = {GCOST_UINT4, 32, 16 + 4, "q4_1"},
    [GCOST_BLOCK_Q4_K] = {GCOST_UINT4, 256, 128 + 16, "q4_k"},
    [GCOST_BLOCK_Q3_K] = {GCOST_INT4, 256, 96 + 14, "q3_k"},
    [GCOST_BLOCK_Q2_K] = {GCOST_UINT2, 256, 64 + 20, "q2_k"},
    [GCOST_BLOCK_MXFP4] = {GCOST_FLOAT4_E2M1FN, 32, 16 + 1, "mxfp4"},
    [GCOST_BLOCK_NVFP4] = {GCOST_FLOAT4_E2M1FN, 64, 32 + 4, "nvfp4"},
    [GCOST_BLOCK_Q8_1] = {GCOST_INT8, 32, 32 + 4, "q8_1"},
    [GCOST_BLOCK_Q8_K] = {GCOST_INT8, 256, 256 + 36, "q8_k"},
    [GCOST_BLOCK_Q1_0] = {GCOST_UINT2, 128, 16 + 2, "q1_0"},
    [GCOST_BLOCK_IQ4_NL] = {GCOST_UINT4, 32, 16 + 2, "iq4_nl"},
    [GCOST_BLOCK_IQ4_XS] = {GCOST_UINT4, 256, 128 + 8, "iq4_xs"},
    [GCOST_BLOCK_IQ3_S] = {GCOST_UINT4, 256, 104 + 6, "iq3_s"},
    [GCOST_BLOCK_IQ3_XXS] = {GCOST_UINT4, 256, 96 + 2, "iq3_xxs"},
    [GCOST_BLOCK_IQ2_S] = {GCOST_UINT2, 256, 72 + 10, "iq2_s"},
    [GCOST_BLOCK_IQ2_XS] = {GCOST_UINT2, 256, 64 + 10, "iq2_xs"},
    [GCOST_BLOCK_IQ2_XXS] = {GCOST_UINT2, 256, 64 + 2, "iq2_xxs"},
    [GCOST_BLOCK_IQ1_M] = {GCOST_UINT2, 256, 48 + 8, "iq1_m"},
    [GCOST_BLOCK_IQ1_S] = {GCOST_UINT2, 256, 48 + 2, "iq1_s"},
    [GCOST_BLOCK_TQ2_0] = {GCOST_INT2, 256, 64 + 2, "tq2_0"},
    [GCOST_BLOCK_TQ1_0] = {GCOST_INT2, 256, 52 + 2, "tq1_0"},
};

gcost_dim gcost_block_bytes(const gcost_block_format *format, gcost_dim values)
{
    return gcost_times(gcost_ceil_div(values, gcost_exact(format->values)), format->bytes);
}

gcost_dtype gcost_code_dtype(int64_t bits)
{
    return bits <= 2 ? GCOST_UINT2 : bits <= 4 ? GCOST_UINT4 : GCOST_UINT8;
}
