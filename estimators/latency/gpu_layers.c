/* The terms of a language model's kernels on a GPU: products with quantized or experts' weights,
 * attention to a paged cache, and sums between GPUs. */
#include "estimators/latency/gpu.h"
#include "estimators/plan/layers.h"

#include <math.h>

#define C(name) GCOST_C_GPU_##name

/* llama.cpp multiplies up to this many rows without tensor cores (MMVQ_MAX_BATCH_SIZE). */
static const double most_vectors = 8;

/* The rows of a tensor-core fragment, and of FlashAttention's tiles of queries and keys. */
static const double fragment = 16, tile = 64;

/* At which `width_slope` and `bandwidth_slope` are 1: an A100's multiprocessor, in a cycle. */
static const double usual_operations = 2048, usual_bytes = 12;

static double doublings_of(const gcost_executor *executor, double per_second, double usual)
{
    return log2(per_second / (executor->units * executor->clock_hz * usual));
}

/* The wider its tensor cores, the less of their peak a kernel that is not written for them gets. */
static gcost_term *with_width(const gcost_gpu_kernel *c, gcost_math math, gcost_term *term)
{
    const double as_halves = c->executor->device->peak[math] * c->width / 2;
    if (math != GCOST_MATH_FP32)
        gcost_factor(term, C(WIDTH_SLOPE), doublings_of(c->executor, as_halves, usual_operations));
    return term;
}

static gcost_term *add_stream(gcost_gpu_kernel *c, double bytes, gcost_coefficient kind)
{
    const double bytes_s = c->executor->bandwidth_bytes_s;
    gcost_term *term = gcost_term_of(c->terms, GCOST_LANE_MEMORY, bytes / bytes_s, C(MEMORY), kind);
    gcost_factor(term, C(BANDWIDTH_SLOPE), doublings_of(c->executor, bytes_s, usual_bytes));
    c->missed_bytes += bytes;
    return term;
}

/* A transfer takes a time to start, and reaches its full rate slowly: their geometric mean. */
static double ramp_s(double transfer_s)
{
    return sqrt(GCOST_MICROSECOND * transfer_s);
}

/* Tensor cores that take 8-bit activations take narrower weights as they are. */
static bool widens_weights(const gcost_gpu_kernel *c)
{
    return c->kernel->packed && c->width > 1;
}

static gcost_term *add_arithmetic(gcost_gpu_kernel *c, gcost_product p, gcost_math math,
                                  double tokens, gcost_coefficient kind)
{
    const gcost_kernel *kernel = c->kernel;
    if (gcost_follows(c->executor->rules, GCOST_MULTIPLIES_VECTORS) && tokens <= most_vectors)
        return gcost_gpu_cycles(c, kernel->macs, C(VECTOR_MAC));
    gcost_term *main = with_width(c, math, gcost_gpu_tiles(c, p, math, kind));
    gcost_factor(main, C(PACKED_MATMUL), widens_weights(c));
    gcost_factor(main, C(FP4), math == GCOST_MATH_FP4);
    return main;
}

/* A grouped product is a GEMM for each expert that its tokens reach. */
void gcost_gpu_layer_product(gcost_gpu_kernel *c, gcost_math math)
{
    const gcost_kernel *kernel = c->kernel;
    const gcost_matmul *matmul = &kernel->work->matmul;
    const bool grouped = kernel->work->traits & GCOST_GROUPED && matmul->experts;
    gcost_product p = gcost_product_of(kernel);
    const double tokens = grouped ? p.m / (double)matmul->top_k : p.m;
    double spread = 0;
    if (grouped) {
        p.batch = gcost_experts_reached(matmul);
        p.m /= p.batch;
        spread = log2(gcost_experts_reached_evenly(matmul) / p.batch);
        gcost_term_of(c->terms, GCOST_LANE_LAUNCH, GCOST_MICROSECOND, C(ROUTING));
    }
    add_arithmetic(c, p, math, tokens, grouped ? C(EXPERTS) : C(MATMUL));
    const double weights = p.batch * p.n * p.k;
    if (widens_weights(c))
        gcost_factor(gcost_gpu_cycles(c, weights, C(UNPACK)), C(EXPERT_SPREAD), spread);
    c->unpacked = true;

    const double streamed = kernel->weight_bytes * (1 - c->executor->weights_cached);
    gcost_term *stream = add_stream(c, streamed, grouped ? C(EXPERTS_MEMORY) : C(STREAMING));
    gcost_factor(stream, C(EXPERT_SPREAD), spread);
    gcost_factor(stream, C(NARROW_STREAMING), fmax(0, log2(2 * weights / kernel->weight_bytes)));
    gcost_term_of(c->terms, GCOST_LANE_MEMORY, ramp_s(streamed / c->executor->bandwidth_bytes_s),
                  C(SHORT_STREAMING));
    gcost_gpu_traffic(c, GCOST_LANE_MEMORY,
                      kernel->read_bytes + kernel->written_bytes + kernel->weight_bytes - streamed,
                      0, C(MATMUL_MEMORY));
}

/* One query for each head. The heads that share a key's head are the rows of a fragment, and the
 * cache streams past them once. Few heads leave multiprocessors idle, even with the keys split. */
static void add_decoding(gcost_gpu_kernel *c, gcost_math math)
{
    const gcost_kernel *kernel = c->kernel;
    const gcost_attention *a = &kernel->work->attention;
    const double heads = gcost_size_of(a->heads), kv_heads = fmax(1, gcost_size_of(a->kv_heads));
    const double padding = gcost_round_up(heads / kv_heads, fragment) / (heads / kv_heads);
    const double idle = fmax(0, log2(c->executor->units / (gcost_size_of(a->batch) * kv_heads)));
    const double scores = gcost_size_of(a->batch) * heads * gcost_size_of(a->keys);
    gcost_term_of(c->terms, GCOST_LANE_LAUNCH, GCOST_MICROSECOND, C(DECODE_LAUNCH));
    gcost_term *main = gcost_term_of(c->terms, GCOST_LANE_COMPUTE,
                                     2 * kernel->macs * padding / c->executor->device->peak[math],
                                     C(CONTRACTION), C(DECODE_ATTENTION));
    const bool latent = kernel->work->traits & GCOST_LATENT;
    gcost_term_of(c->terms, GCOST_LANE_LAUNCH, GCOST_MICROSECOND * latent, C(LATENT_LAUNCH));
    gcost_factor(with_width(c, math, main), C(LATENT_ATTENTION), latent);
    gcost_factor(main, C(FEW_HEADS_SLOPE), idle);
    gcost_factor(gcost_gpu_cycles(c, scores, C(DECODE_SCORE)), C(FEW_HEADS_SLOPE), idle);
    gcost_term *stream = add_stream(c, gcost_kernel_bytes(kernel), C(DECODE_MEMORY));
    gcost_factor(stream, C(FEW_HEADS_SLOPE), idle);
    gcost_factor(stream, C(NARROW_CACHE),
                 kernel->read_bytes < gcost_size_of(kernel->work->read) * c->width * 3 / 4);
}

/* FlashAttention over the tiles that the mask leaves. Those on its edges are half hidden. */
static void add_prefill(gcost_gpu_kernel *c, gcost_math math)
{
    const gcost_kernel *kernel = c->kernel;
    const gcost_attention *a = &kernel->work->attention;
    const gcost_product p = gcost_product_of(kernel);
    const double width = gcost_size_of(a->head_size) + gcost_size_of(a->value_size);
    const double scores = kernel->macs / fmax(width, 1) + p.batch * p.m * tile;
    with_width(c, math,
               gcost_term_of(c->terms, GCOST_LANE_COMPUTE,
                             2 * scores * width / c->executor->device->peak[math], C(CONTRACTION),
                             gcost_maths[math].gpu.rate, C(ATTENTION), C(PREFILL_ATTENTION)));
    gcost_factor(gcost_gpu_cycles(c, scores, C(ATTENTION_SCORE)), C(PREFILL_ATTENTION), 1);
    gcost_gpu_traffic(c, GCOST_LANE_MEMORY, gcost_kernel_bytes(kernel), 0, C(ATTENTION_MEMORY));
}

void gcost_gpu_paged_attention(gcost_gpu_kernel *c, gcost_math math)
{
    (gcost_dim_is(c->kernel->work->attention.queries, 1) ? add_decoding : add_prefill)(c, math);
}

/* In a ring, each of n GPUs sends (n - 1) / n of the tensor to gather it, and twice that to sum. */
void gcost_gpu_exchange(gcost_gpu_kernel *c)
{
    const gcost_work *work = c->kernel->work;
    const gcost_link *link = &c->executor->link;
    const double gpus = fmax(2, (double)work->devices), doublings = log2(gpus / 2);
    const double passes = (work->traits & GCOST_ALL_REDUCE ? 2 : 1) * (gpus - 1) / gpus;
    const double transfer_s = link->bandwidth_bytes_s > 0
                                  ? passes * c->kernel->written_bytes / link->bandwidth_bytes_s
                                  : 0;
    gcost_term *terms[] = {
        gcost_term_of(c->terms, GCOST_LANE_PASSES, GCOST_MICROSECOND, C(EXCHANGE)),
        gcost_term_of(c->terms, GCOST_LANE_PASSES, transfer_s, C(LINK)),
        gcost_term_of(c->terms, GCOST_LANE_PASSES, ramp_s(transfer_s), C(LINK_RAMP))};
    gcost_factor(terms[0], C(EXCHANGE_SLOPE), doublings);
    for (size_t i = 0; link->kind == GCOST_PCIE && i < GCOST_COUNT_OF(terms); i++) {
        gcost_factor(terms[i], C(PCIE), 1);
        gcost_factor(terms[i], C(PCIE_SLOPE), doublings);
    }
}
