/* The terms of a kernel on a CPU. */
#include "estimators/steps.h"
#include "estimators/terms.h"

#include <math.h>

#define C(name) GCOST_C_##name

static const double private_cache_bytes = 1.25e6; /* a core's own, typically */

typedef struct {
    const gcost_engine *engine;
    const gcost_kernel *kernel;
    gcost_terms *terms;
    double cores; /* those that this kernel has work for */
} context;

/* Work that the cores share, though not evenly. */
static gcost_term *add_shared(context *c, gcost_lane lane, double core_s, gcost_coefficient first,
                              gcost_coefficient second)
{
    gcost_term *term = gcost_term_of(c->terms, lane, core_s / c->cores, first, second);
    gcost_factor(term, C(THREAD_SLOPE), log2(c->cores));
    return term;
}

static gcost_term *add_cycles(context *c, double count, gcost_coefficient cycles)
{
    return add_shared(c, GCOST_LANE_COMPUTE, count / c->engine->clock_hz, C(ISSUE), cycles);
}

/* A core draws about 8 bytes a cycle from the shared cache and 4 from memory, and all of them
 * together no more than the bandwidth. */
static void add_traffic(context *c, gcost_lane lane, double activations, double weights,
                        gcost_coefficient passes)
{
    const gcost_engine *engine = c->engine;
    const double own = private_cache_bytes * c->cores;
    const double far = activations * (1 - gcost_cached_share(activations, own)) + weights;
    const double missed =
        activations * (1 - gcost_cached_share(activations, engine->cache_bytes + own)) +
        weights * (1 - engine->weights_cached);
    const double by_socket = missed / engine->bandwidth_bytes_s;
    const double by_cores = missed / (4 * engine->clock_hz * c->cores);
    gcost_term_of(c->terms, lane, fmax(by_socket, by_cores), C(MEMORY), passes);
    add_shared(c, lane, (far - missed + (activations + weights - far) / 4) / (8 * engine->clock_hz),
               C(CACHE), passes);
}

static void add_operands(context *c, gcost_coefficient passes)
{
    add_traffic(c, GCOST_LANE_MEMORY, c->kernel->read_bytes + c->kernel->written_bytes,
                c->kernel->weight_bytes, passes);
}

static gcost_term *add_macs(context *c, gcost_coefficient kind)
{
    const gcost_device *device = c->engine->device;
    const gcost_math wanted = c->kernel->math, math = gcost_math_on(device, wanted);
    const gcost_coefficient rate = wanted == GCOST_MATH_INT8   ? C(INT8)
                                   : wanted <= GCOST_MATH_TF32 ? C(FP32)
                                   : math == GCOST_MATH_FP32   ? C(EMULATED_HALF)
                                                               : C(HALF);
    gcost_term *term =
        add_shared(c, GCOST_LANE_COMPUTE, 2 * c->kernel->macs / device->peak[math] * device->units,
                   C(CONTRACTION), rate);
    gcost_factor(term, kind, 1);
    return term;
}

static void add_contraction(context *c)
{
    const gcost_kernel *kernel = c->kernel;
    const gcost_product p = gcost_product_of(kernel);
    const bool convolves = gcost_convolves(kernel->kind);
    if (kernel->kind == GCOST_KERNEL_DEPTHWISE_CONV) {
        gcost_factor(add_cycles(c, kernel->macs / 16, C(DEPTHWISE)), C(DEPTHWISE_SLOPE),
                     log2(p.taps / 9));
        add_operands(c, C(DEPTHWISE_MEMORY));
        return;
    }
    static const gcost_coefficient kinds[] = {C(MATMUL),         C(BATCHED_MATMUL), C(CONV),
                                              C(POINTWISE_CONV), C(GROUPED_CONV),   C(DEPTHWISE),
                                              C(ATTENTION),      C(RECURRENT)};
    gcost_term *main = add_macs(
        c, convolves && p.batch == 1 && p.k < 8 * p.taps ? C(STEM_CONV) : kinds[kernel->kind]);
    gcost_factor(main, C(PADDING_SLOPE), log2(gcost_round_up(p.n, 16) / p.n));
    add_cycles(c, p.batch * p.m * p.n,
               kernel->kind == GCOST_KERNEL_ATTENTION ? C(ATTENTION_SCORE) : C(TILE_START));
    if (kernel->packed)
        add_cycles(c, gcost_size_of(kernel->work->weights), C(UNPACK));
    add_operands(c, convolves ? C(CONV_MEMORY) : C(MATMUL_MEMORY));
}

void gcost_cpu_terms(const gcost_engine *engine, const gcost_kernel *kernel, gcost_terms *terms)
{
    static const gcost_coefficient cycles[GCOST_KERNEL_CLASS_COUNT] = {
        [GCOST_KERNEL_LAYER_NORM] = C(LAYER_NORM), [GCOST_KERNEL_GROUP_NORM] = C(GROUP_NORM),
        [GCOST_KERNEL_BATCH_NORM] = C(BATCH_NORM), [GCOST_KERNEL_SOFTMAX] = C(SOFTMAX),
        [GCOST_KERNEL_REDUCE] = C(REDUCE),         [GCOST_KERNEL_POOL] = C(POOL),
        [GCOST_KERNEL_GATHER] = C(GATHER),         [GCOST_KERNEL_CONCAT] = C(CONCAT),
        [GCOST_KERNEL_SEQUENTIAL] = C(SEQUENTIAL)};
    static const gcost_coefficient walks[] = {C(ELEMENTWISE), C(MIXED), C(STRIDED), C(TRANSPOSED)};
    const double grains = fmax(kernel->elements, kernel->macs / 16) / 16384;
    context c = {engine, kernel, terms, fmax(1, fmin(engine->units, grains))};
    gcost_term_of(terms, GCOST_LANE_LAUNCH, 1e-6 * log2(c.cores), C(LAUNCH));
    if (gcost_contracts(kernel->kind)) {
        add_contraction(&c);
        return;
    }
    if (cycles[kernel->kind]) {
        add_cycles(&c, kernel->kind == GCOST_KERNEL_POOL ? kernel->other_flops : kernel->elements,
                   cycles[kernel->kind]);
    } else {
        add_cycles(&c, kernel->elements, walks[kernel->access]);
        add_cycles(&c, kernel->other_flops - kernel->elements, C(ARITHMETIC));
    }
    add_operands(&c, C(ELEMENTWISE_MEMORY));
}
