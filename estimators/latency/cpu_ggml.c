/* The terms of llama.cpp's products and attention on a CPU, after ggml's CPU and BLAS back ends.
 *
 * Each type of weight has its own code, and a build may have vector instructions for it or none. So
 * each type has two coefficients: for one row of activations, and for many. */
#include "estimators/latency/cpu.h"
#include "estimators/plan/layers.h"

#include <math.h>

#define C(name) GCOST_C_CPU_##name

/* Repacked weights and tinyBLAS take rows four at a time. A BLAS library, where there is one, takes
 * over from 32 (min_batch in ggml-blas.cpp), and first widens the weights to FP32. */
static const double tile_rows = 4, gemm_rows = 32;

/* Without flash attention, the keys are padded to a multiple of this (get_n_kv()). */
static const double key_padding = 256;

/* The last layer's feed-forward network sees only the tokens that need logits (inp_out_ids). It has
 * about this share of a layer's weights. */
static const double feed_forward_share = 0.75;

typedef struct {
    gcost_coefficient dot, gemm;
    bool leads_mix; /* it is the main type of one that --precision names */
} kernels;

#define OF(type, ...)                                                                              \
    {                                                                                              \
        C(DOT_##type), C(GEMM_##type), __VA_ARGS__                                                 \
    }
#define B(name) [GCOST_BLOCK_##name]
static const kernels by_block[GCOST_BLOCK_COUNT] = {
    B(INT8) = OF(Q8_0),       B(FP8) = OF(Q8_0),        B(Q8_0) = OF(Q8_0, true),
    B(Q8_1) = OF(Q8_0),       B(Q8_K) = OF(Q8_0),       B(Q6_K) = OF(Q6_K, true),
    B(Q5_K) = OF(Q5_K, true), B(Q5_0) = OF(Q5_0, true), B(Q5_1) = OF(Q5_1),
    B(Q4_K) = OF(Q4_K, true), B(Q4_0) = OF(Q4_0, true), B(Q4_1) = OF(Q4_1),
    B(Q3_K) = OF(Q3_K, true), B(Q2_K) = OF(Q2_K, true), B(MXFP4) = OF(MXFP4, true),
    B(NVFP4) = OF(MXFP4),     B(IQ4_NL) = OF(IQ4_NL),   B(IQ4_XS) = OF(IQ4_XS, true),
    B(IQ3_S) = OF(IQ3, true), B(IQ3_XXS) = OF(IQ3),     B(IQ2_S) = OF(IQ2, true),
    B(IQ2_XS) = OF(IQ2),      B(IQ2_XXS) = OF(IQ2),     B(IQ1_M) = OF(IQ2),
    B(IQ1_S) = OF(IQ2),       B(TQ2_0) = OF(Q2_K),      B(TQ1_0) = OF(Q2_K),
    B(Q1_0) = OF(Q2_K)};

/* A file states its blocks. Weights that --precision converts have only a type of code and a size,
 * which is a little above that of their mix's main type. */
static kernels kernels_of(const gcost_kernel *kernel, double weights)
{
    const gcost_work *work = kernel->work;
    kernels found = kernel->weight_dtype == GCOST_FLOAT16    ? (kernels)OF(F16)
                    : kernel->weight_dtype == GCOST_BFLOAT16 ? (kernels)OF(BF16)
                                                             : (kernels)OF(F32);
    const double rounding = 1e-6;
    double least = INFINITY;
    for (size_t i = 0; gcost_is_narrow(kernel->weight_dtype) && i < GCOST_BLOCK_COUNT; i++) {
        const gcost_block_format *format = &gcost_block_formats[i];
        if (format->dtype != kernel->weight_dtype)
            continue;
        for (size_t j = 0; j < work->operand_count; j++)
            if (work->operands[j].format == format)
                return by_block[i];
        const double gap = kernel->weight_bytes / weights - gcost_bytes_per_value(format);
        if (by_block[i].leads_mix && gap > -rounding && gap < least) {
            least = gap;
            found = by_block[i];
        }
    }
    return found;
}

static gcost_term *add_macs(gcost_cpu_kernel *c, double macs, gcost_coefficient first,
                            gcost_coefficient second)
{
    const gcost_device *device = c->executor->device;
    return gcost_cpu_shared(c, GCOST_LANE_COMPUTE,
                            2 * macs / device->peak[GCOST_MATH_FP32] * device->units, first,
                            second);
}

static void add_gemm(gcost_cpu_kernel *c, kernels type, double weights, double macs, double results)
{
    const double widened = weights * sizeof(float);
    gcost_term *terms[] = {
        add_macs(c, weights, C(GGML_DOT), type.dot), add_macs(c, macs, C(GGML_GEMM), type.gemm),
        gcost_cpu_cycles(c, weights, C(GGML_PACK)), gcost_cpu_cycles(c, results, C(GGML_TILE))};
    gcost_factor(terms[0], C(GGML_WIDEN), 1);
    gcost_term_of(c->terms, GCOST_LANE_LAUNCH, GCOST_MICROSECOND * log2(2 * c->executor->units),
                  C(GGML_GEMM_CALL));
    for (size_t i = 0; i < GCOST_COUNT_OF(terms); i++)
        gcost_factor(terms[i], C(GGML_SHARING), 1 - 1 / c->cores);
    gcost_term_of(c->terms, GCOST_LANE_PASSES,
                  widened * (1 - gcost_cached_share(widened, c->executor->cache_bytes)) /
                      c->executor->bandwidth_bytes_s,
                  C(GGML_SPILL));
}

/* MUL_MAT_ID takes an expert's rows one at a time, and never goes to a BLAS library. */
static void add_product(gcost_cpu_kernel *c)
{
    const gcost_kernel *kernel = c->kernel;
    const gcost_matmul *matmul = &kernel->work->matmul;
    const gcost_product p = gcost_product_of(kernel);
    const bool grouped = kernel->work->traits & GCOST_GROUPED && matmul->experts;
    const double matrices = grouped ? gcost_experts_reached(matmul) : p.batch;
    const double weights = matrices * p.n * p.k, rows = p.batch * p.m / matrices;
    const double tokens = grouped ? p.m / (double)matmul->top_k : p.m;
    const kernels type = kernels_of(kernel, weights);
    const double layers = c->executor->layers;
    const bool prompt = tokens > c->executor->sequences && layers > 0;
    const double share = prompt ? 1 - (grouped ? 1 : feed_forward_share) / fmax(layers, 2) : 1;
    const double macs = share * kernel->macs, results = macs / p.k;
    if (!grouped && rows >= gemm_rows) {
        add_gemm(c, type, share * weights, macs, results);
    } else {
        const double tiled = fmin(1, log2(rows) / log2(tile_rows));
        gcost_factor(add_macs(c, macs, C(GGML_DOT), type.dot),
                     grouped ? C(GGML_EXPERTS) : C(GGML_FEW_ROWS), tiled);
        gcost_cpu_cycles(c, results, C(GGML_RESULT));
    }
    gcost_cpu_cycles(c, macs / p.n, C(GGML_INPUT));
    gcost_cpu_traffic(c, GCOST_LANE_MEMORY, kernel->read_bytes + kernel->written_bytes,
                      kernel->weight_bytes, C(GGML_MEMORY));
}

/* Flash attention, which a quantized cache needs, skips the scores that the mask hides. Otherwise
 * all are computed. Other layers' weights have pushed the keys and values out of the CPU's cache.
 */
static void add_attention(gcost_cpu_kernel *c)
{
    const gcost_kernel *kernel = c->kernel;
    const gcost_attention *a = &kernel->work->attention;
    const gcost_product p = gcost_product_of(kernel);
    const double width = fmax(1, gcost_size_of(a->head_size) + gcost_size_of(a->value_size));
    const double scores = fmax(1, kernel->macs / width);
    const double hidden = log2(p.batch * p.m * gcost_round_up(p.n, key_padding) / scores);
    const bool quantized = c->executor->quantized_cache;
    gcost_term *terms[] = {add_macs(c, kernel->macs,
                                    quantized         ? C(GGML_QUANTIZED_CACHE)
                                    : p.m < gemm_rows ? C(GGML_DECODING)
                                                      : C(GGML_PREFILL),
                                    quantized || p.m < gemm_rows ? C(GGML_DOT) : C(GGML_GEMM)),
                           gcost_cpu_cycles(c, scores, C(GGML_SCORE))};
    for (size_t i = 0; !quantized && i < GCOST_COUNT_OF(terms); i++)
        gcost_factor(terms[i], C(GGML_HIDDEN_SLOPE), hidden);
    gcost_cpu_traffic(c, GCOST_LANE_MEMORY, kernel->written_bytes, kernel->read_bytes,
                      C(GGML_MEMORY));
}

bool gcost_cpu_ggml_contraction(gcost_cpu_kernel *c)
{
    const gcost_kernel *kernel = c->kernel;
    const bool product = kernel->kind == GCOST_KERNEL_MATMUL && kernel->weight_dtype;
    if (!gcost_follows(c->executor->rules, GCOST_MULTIPLIES_VECTORS) || !(product || kernel->paged))
        return false;
    gcost_term_of(c->terms, GCOST_LANE_LAUNCH, GCOST_MICROSECOND * log2(c->executor->units),
                  C(GGML_BARRIER));
    (product ? add_product : add_attention)(c);
    return true;
}
