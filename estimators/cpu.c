/* The terms of a kernel on a CPU. */
#include "estimators/steps.h"
#include "estimators/terms.h"

#include <math.h>
#include <string.h>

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
    gcost_factor(term, C(OTHER_THREAD_SLOPE),
                 gcost_contracts(c->kernel->kind) ? 0 : log2(c->cores));
    return term;
}

static gcost_term *add_cycles(context *c, double count, gcost_coefficient cycles)
{
    return add_shared(c, GCOST_LANE_COMPUTE, count / c->engine->clock_hz, C(ISSUE), cycles);
}

/* A core draws about 8 bytes a cycle from the shared cache and 4 from memory, and all of them
 * together about four fifths of the bandwidth. */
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
    gcost_term_of(c->terms, lane, by_cores, C(MEMORY), passes);
    gcost_term_of(c->terms, lane, 1.25 * by_socket - by_cores, C(STREAMING));
    add_shared(c, lane, (far - missed + (activations + weights - far) / 4) / (8 * engine->clock_hz),
               C(CACHE), passes);
}

static void add_operands(context *c, gcost_coefficient passes)
{
    add_traffic(c, GCOST_LANE_MEMORY, c->kernel->read_bytes + c->kernel->written_bytes,
                c->kernel->weight_bytes, passes);
}

static gcost_term *add_macs(context *c, gcost_math wanted, gcost_coefficient kind)
{
    const gcost_device *device = c->engine->device;
    const gcost_math math = gcost_math_on(device, wanted);
    const gcost_coefficient rate = wanted == GCOST_MATH_INT8   ? C(INT8)
                                   : wanted <= GCOST_MATH_TF32 ? C(FP32)
                                   : math == GCOST_MATH_FP32   ? C(EMULATED_HALF)
                                                               : C(HALF);
    gcost_term *term =
        add_shared(c, GCOST_LANE_COMPUTE, 2 * c->kernel->macs / device->peak[math] * device->units,
                   C(CONTRACTION), rate);
    gcost_factor(term, kind, 1);
    gcost_factor(term, C(SIGNED_INT8), c->kernel->signedness == GCOST_SIGNED_OPERATOR);
    return term;
}

/* The C library maps each allocation of 32 MiB or more afresh, and smaller ones at times. The
 * faults take a lock, so threads help little. */
static void add_fresh_pages(context *c, double bytes)
{
    const double cycles_s = bytes / c->engine->clock_hz;
    gcost_term_of(c->terms, GCOST_LANE_PASSES, bytes >= 32 << 20 ? cycles_s / sqrt(c->cores) : 0,
                  C(FRESH_PAGES));
    gcost_term_of(c->terms, GCOST_LANE_PASSES,
                  cycles_s * (1 - gcost_cached_share(bytes, 2e6)) / sqrt(c->cores),
                  C(REUSED_PAGES));
}

/* A direct kernel skips the taps that fall in the padding, but takes the columns that have any one
 * at a time. Padding of p hides p(p + d) / 2d taps of a row, at dilation d and stride 1. */
static void add_padding(gcost_term *main, const gcost_window *window)
{
    double inside = 1, edge = 0;
    for (int i = 0; i < window->axes && !window->transposed; i++) {
        const gcost_window_axis *axis = &window->axis[i];
        const double pad = fmax(0, ((double)axis->pad_begin + (double)axis->pad_end) / 2);
        const double span = fmax(1, gcost_size_of(axis->out) * (double)axis->stride);
        const double taps = (double)axis->kernel, dilation = (double)axis->dilation;
        inside *= fmax(1 - pad * (pad + dilation) / (dilation * span * taps), 1 / taps);
        edge = fmin(2 * pad / span, 1);
    }
    gcost_factor(main, C(INSIDE_SLOPE), log2(inside));
    gcost_factor(main, C(CONV_EDGE), edge);
}

static void add_depthwise(context *c, gcost_product p)
{
    const gcost_kernel *kernel = c->kernel;
    gcost_term *main = add_macs(c, GCOST_MATH_FP32, C(DEPTHWISE));
    gcost_factor(main, C(DEPTHWISE_SLOPE), log2(p.taps / 9));
    gcost_factor(main, C(INT8_DEPTHWISE), kernel->math == GCOST_MATH_INT8);
    add_padding(main, kernel->work->window);
    add_cycles(c, p.batch * p.m * p.n, C(DEPTHWISE_OUTPUT));
}

static void add_conv(context *c, gcost_product p)
{
    const gcost_kernel *kernel = c->kernel;
    const bool grouped = kernel->kind == GCOST_KERNEL_GROUPED_CONV;
    const bool pointwise = kernel->kind == GCOST_KERNEL_POINTWISE_CONV;
    const double channels = p.k / p.taps;
    gcost_term *main = add_macs(c, kernel->math,
                                grouped        ? C(GROUPED_CONV)
                                : channels < 8 ? C(STEM_CONV)
                                : pointwise    ? C(POINTWISE_CONV)
                                               : C(CONV));
    gcost_factor(main, grouped ? C(GROUPED_SLOPE) : C(PADDING_SLOPE),
                 log2(gcost_round_up(p.n, 16) / p.n));
    gcost_factor(main, C(GROUPED_ODD), grouped && fmod(channels, 8) != 0);
    gcost_factor(main, C(INT8_CONV), kernel->math == GCOST_MATH_INT8);
    gcost_factor(main, C(TRANSPOSED_CONV), kernel->work->window->transposed);
    add_padding(main, kernel->work->window);
    add_cycles(c, p.batch * p.m * p.n, C(CONV_OUTPUT));
}

/* The image is the factor that is packed. A transposed convolution folds its result instead. */
static void add_unfolded_conv(context *c, gcost_product p)
{
    const gcost_kernel *kernel = c->kernel;
    const bool transposed = kernel->work->window->transposed;
    const double windows = p.taps * p.stride > 1 ? p.batch * p.m * (transposed ? p.n : p.k) : 0;
    gcost_factor(add_macs(c, kernel->math, C(MATMUL)), C(UNFOLDED_CONV), 1);
    gcost_term *unfolding = add_cycles(c, windows, C(UNFOLD));
    gcost_factor(unfolding, C(TRANSPOSED_CONV), transposed);
    gcost_factor(unfolding, C(INT8_UNFOLD), kernel->math == GCOST_MATH_INT8);
    add_cycles(c, p.batch * p.m * p.k, C(MATRIX_PACKING));
    add_cycles(c, p.batch * p.m * p.n, C(TILE_START));
}

/* A runtime that folds constants has packed its weights once. Any other does so at each call, and
 * reorders a channels-first image into blocks and back. */
static void add_conv_passes(context *c, gcost_product p)
{
    const gcost_kernel *kernel = c->kernel;
    if (!(c->engine->backend->rules & GCOST_FOLDS_CONSTANTS)) {
        const double weights = gcost_size_of(kernel->work->weights);
        const double cycles_s = weights / c->engine->clock_hz;
        add_shared(c, GCOST_LANE_PASSES, cycles_s, C(ISSUE),
                   p.taps > 1 ? C(FILTER_PACKING) : C(POINTWISE_PACKING));
        add_traffic(c, GCOST_LANE_PASSES, 2 * kernel->weight_bytes, 0, C(PACKING_MEMORY));
        add_fresh_pages(c, kernel->weight_bytes);
    }
    if (!kernel->channels_last)
        add_traffic(c, GCOST_LANE_PASSES, 2 * (kernel->read_bytes + kernel->written_bytes), 0,
                    p.taps > 1 ? C(CONV_LAYOUT) : C(POINTWISE_LAYOUT));
}

static void add_matmul(context *c, gcost_product p)
{
    const gcost_kernel *kernel = c->kernel;
    const bool batched = kernel->kind == GCOST_KERNEL_BATCHED_MATMUL;
    gcost_term *main = add_macs(c, kernel->math,
                                batched                                  ? C(BATCHED_MATMUL)
                                : kernel->kind == GCOST_KERNEL_RECURRENT ? C(RECURRENT)
                                                                         : C(MATMUL));
    gcost_factor(main, C(PADDING_SLOPE), log2(gcost_round_up(p.n, 16) / p.n));
    gcost_factor(main, C(PACKED_MATMUL), kernel->packed);
    add_cycles(c, p.batch * p.m * p.n, C(TILE_START));
    /* A single row streams past the second factor as it lies. */
    const bool packs = p.m > 1 && (batched || !(c->engine->backend->rules & GCOST_FOLDS_CONSTANTS));
    add_cycles(c, packs ? p.batch * p.n * p.k : 0, C(MATRIX_PACKING));
    if (kernel->packed)
        add_cycles(c, gcost_size_of(kernel->work->weights), p.m > 1 ? C(UNPACK) : C(UNPACK_ROW));
    if (kernel->kind == GCOST_KERNEL_RECURRENT) {
        const double steps = p.batch * gcost_size_of(kernel->work->recurrent.steps);
        gcost_term_of(c->terms, GCOST_LANE_LAUNCH, 1e-6 * steps, C(RECURRENT_STEP));

        add_cycles(c, steps * p.n * p.k, C(RECURRENT_WEIGHT));
    }
}

static void add_contraction(context *c)
{
    const gcost_kernel *kernel = c->kernel;
    const gcost_product p = gcost_product_of(kernel);
    if (kernel->kind == GCOST_KERNEL_ATTENTION) {
        add_macs(c, kernel->math, C(ATTENTION));
        gcost_factor(add_cycles(c, p.batch * p.m * p.n, C(ATTENTION_SCORE)), C(UNFUSED_ATTENTION),
                     kernel->unfused);
        add_operands(c, C(ATTENTION_MEMORY));
    } else if (!gcost_convolves(kernel->kind)) {
        add_matmul(c, p);
        add_operands(c, C(MATMUL_MEMORY));
    } else {
        const bool depthwise = kernel->kind == GCOST_KERNEL_DEPTHWISE_CONV;
        (kernel->unfolds ? add_unfolded_conv : depthwise ? add_depthwise : add_conv)(c, p);
        add_operands(c, depthwise ? C(DEPTHWISE_MEMORY) : C(CONV_MEMORY));
        add_conv_passes(c, p);
    }
}

static void add_other(context *c)
{
    static const gcost_coefficient cycles[GCOST_KERNEL_CLASS_COUNT] = {
        [GCOST_KERNEL_LAYER_NORM] = C(LAYER_NORM), [GCOST_KERNEL_GROUP_NORM] = C(GROUP_NORM),
        [GCOST_KERNEL_BATCH_NORM] = C(BATCH_NORM), [GCOST_KERNEL_SOFTMAX] = C(SOFTMAX),
        [GCOST_KERNEL_REDUCE] = C(REDUCE),         [GCOST_KERNEL_GATHER] = C(GATHER),
        [GCOST_KERNEL_CONCAT] = C(CONCAT),         [GCOST_KERNEL_SEQUENTIAL] = C(SEQUENTIAL)};
    static const gcost_coefficient walks[] = {C(ELEMENTWISE), C(MIXED), C(STRIDED), C(TRANSPOSED)};
    const gcost_kernel *kernel = c->kernel;
    const gcost_kernel_class kind = kernel->kind;
    if (kind == GCOST_KERNEL_POOL)
        add_cycles(c, kernel->other_flops, kernel->channels_last ? C(POOL_NHWC) : C(POOL));
    else if (kind == GCOST_KERNEL_GATHER && kernel->work->traits & GCOST_INTERPOLATE)
        add_cycles(c, kernel->elements + kernel->other_flops / 4, C(INTERPOLATE));
    else if (kind == GCOST_KERNEL_COPY && !kernel->work && kernel->access == GCOST_ACCESS_MIXED)
        add_cycles(c, kernel->elements, C(REORDER));
    else if (kind == GCOST_KERNEL_SEQUENTIAL)
        add_cycles(c, fmax(kernel->elements, (kernel->other_flops + kernel->macs) / 16),
                   C(SEQUENTIAL));
    else
        add_cycles(c, kernel->elements, cycles[kind] ? cycles[kind] : walks[kernel->access]);
    if (kind >= GCOST_KERNEL_BATCH_NORM && kind <= GCOST_KERNEL_COPY)
        add_cycles(
            c, kernel->other_flops - kernel->elements * (kind == GCOST_KERNEL_BATCH_NORM ? 2 : 1),
            C(ARITHMETIC));
    add_cycles(c, kernel->indexed, C(FUSED_INDEX));
    add_cycles(c,
               kind < GCOST_KERNEL_ELEMENTWISE && kernel->access == GCOST_ACCESS_TRANSPOSED
                   ? kernel->elements
                   : 0,
               C(TRANSPOSED));
    add_cycles(c, gcost_row_count(kernel), C(NORM_ROW));
    add_operands(c, C(ELEMENTWISE_MEMORY));
}

/* Arm has signed kernels. On x86, one that is left signed for its readers' sake has its weights and
 * activations dequantized at each call, and so no weights in blocks. */
static gcost_kernel as_run_on(const gcost_device *device, gcost_kernel kernel)
{
    if (strcmp(device->architecture, "x86") != 0)
        kernel.signedness = GCOST_NOT_SIGNED;
    if (kernel.signedness == GCOST_SIGNED_SHARED) {
        kernel.math = GCOST_MATH_FP32;
        kernel.unfolds = true;
    }
    return kernel;
}

void gcost_cpu_terms(const gcost_engine *engine, const gcost_kernel *kernel, gcost_terms *terms)
{
    const gcost_kernel run = as_run_on(engine->device, *kernel);
    kernel = &run;
    const double grains = fmax(kernel->elements, kernel->macs / 16) / 16384;
    context c = {engine, kernel, terms, fmax(1, fmin(engine->units, grains))};
    gcost_factor(gcost_term_of(terms, GCOST_LANE_LAUNCH, 1e-6 * log2(c.cores), C(LAUNCH)),
                 C(CONTRACTION_LAUNCH), gcost_contracts(kernel->kind));
    if (gcost_contracts(kernel->kind))
        add_contraction(&c);
    else
        add_other(&c);
    if (kernel->signedness == GCOST_SIGNED_SHARED)
        add_cycles(&c, kernel->read_bytes + kernel->weight_bytes + kernel->written_bytes,
                   C(DEQUANTIZE));
    /* Without an arena of its own, a runtime gets each large result as fresh pages. */
    if (!(engine->backend->rules & GCOST_FOLDS_CONSTANTS))
        add_fresh_pages(&c, kernel->written_bytes);
}
