/* The terms of a kernel on a GPU. */
#include "estimators/steps.h"
#include "estimators/terms.h"

#include <math.h>

#define C(name) GCOST_C_##name

typedef struct {
    const gcost_engine *engine;
    const gcost_kernel *kernel;
    gcost_terms *terms;
    double cycle_s;  /* a cycle of one lane, with all 64 of every multiprocessor at work */
    double cached_s; /* a byte from the last-level cache, at 32 for each multiprocessor's cycle */
    double width;    /* bytes in an element */
    double missed_bytes;
} context;

/* Activations that fit the cache are still there from the kernel that wrote them. Weights stream
 * in once, whatever the kernel. */
static void add_traffic(context *c, gcost_lane lane, double activations, double weights,
                        gcost_coefficient passes)
{
    const gcost_engine *engine = c->engine;
    const double missed = activations * (1 - gcost_cached_share(activations, engine->cache_bytes));
    const double streamed = weights * (1 - engine->weights_cached);
    gcost_term_of(c->terms, lane, missed / engine->bandwidth_bytes_s, C(MEMORY), passes);
    gcost_term_of(c->terms, lane, streamed / engine->bandwidth_bytes_s, C(MEMORY), C(STREAMING));
    gcost_term_of(c->terms, lane, (activations + weights - missed - streamed) * c->cached_s,
                  C(CACHE), passes);
    c->missed_bytes += missed + streamed;
}

static void add_operands(context *c, gcost_coefficient passes)
{
    const gcost_kernel *kernel = c->kernel;
    add_traffic(c, GCOST_LANE_MEMORY, kernel->read_bytes + kernel->written_bytes,
                kernel->weight_bytes, passes);
}

static gcost_term *add_cycles(context *c, double count, gcost_coefficient cycles)
{
    return gcost_term_of(c->terms, GCOST_LANE_COMPUTE, count * c->cycle_s, C(ISSUE), cycles);
}

/* The time in which the card may spend the kernel's energy. An operation's energy goes with its
 * width and the process, and is less in wider tensor cores. */
static void add_power(context *c)
{
    static const double joules[GCOST_MATH_COUNT] = {6e-12,   2.2e-12, 1.1e-12, 1.05e-12,
                                                    1.1e-12, 0.5e-12, 0.5e-12};
    const gcost_engine *engine = c->engine;
    const gcost_device *device = engine->device;
    if (engine->power_w <= 0)
        return;
    const bool tiled =
        gcost_contracts(c->kernel->kind) && c->kernel->kind != GCOST_KERNEL_DEPTHWISE_CONV;
    const gcost_math math = tiled ? gcost_math_on(device, c->kernel->math) : GCOST_MATH_FP32;
    const double widest = fmax(device->peak[GCOST_MATH_FP16], device->peak[GCOST_MATH_FP16_ACC16]);
    const double width =
        math == GCOST_MATH_FP32 ? 1 : fmax(1, widest / (1024 * engine->units * engine->clock_hz));
    const double process = device->process_nm > 0 ? log2(device->process_nm / 7) : 0;
    gcost_term *term = gcost_term_of(
        c->terms, GCOST_LANE_POWER,
        2 * c->kernel->macs * joules[math] / sqrt(sqrt(width)) / engine->power_w, C(ENERGY));
    gcost_factor(term, math == GCOST_MATH_FP32 ? C(FP32_ENERGY) : C(NARROW_ENERGY),
                 math == GCOST_MATH_FP32 || math >= GCOST_MATH_FP8);
    gcost_factor(term, C(PROCESS_SLOPE), process);
    gcost_factor(term, C(LONE_ENERGY), engine->alone);
    gcost_factor(gcost_term_of(c->terms, GCOST_LANE_POWER,
                               c->missed_bytes * 90e-12 / engine->power_w, C(ENERGY),
                               C(BYTE_ENERGY)),
                 C(BYTE_PROCESS_SLOPE), process);
}

static gcost_coefficient rate_of(gcost_math math)
{
    static const gcost_coefficient rates[GCOST_MATH_COUNT] = {C(FP32), C(TF32), C(HALF), C(HALF),
                                                              C(HALF), C(FP8),  C(INT8)};
    return rates[math];
}

/* Libraries cut the result into tiles, one to a multiprocessor. Returns the main term. */
static gcost_term *add_tiles(context *c, gcost_product p, gcost_math math, gcost_coefficient kind)
{
    const double peak = c->engine->device->peak[math], macs = c->kernel->macs;
    const double m = gcost_round_up(p.m, p.m > 32 ? 64 : 16),
                 n = gcost_round_up(p.n, p.n > 32 ? 64 : 32);
    const double k = math == GCOST_MATH_FP32 ? p.k : gcost_round_up(p.k / p.taps, 16) * p.taps;
    const double padding = m * n * (kind == C(STEM_CONV) ? p.k : k) / (p.m * p.n * p.k);
    gcost_term *main = gcost_term_of(c->terms, GCOST_LANE_COMPUTE, 2 * macs / peak, C(CONTRACTION),
                                     rate_of(math), kind);
    gcost_factor(
        main, p.batch > 1 && gcost_convolves(c->kernel->kind) ? C(GROUPED_SLOPE) : C(PADDING_SLOPE),
        log2(padding));

    /* Where tiles are few, idle multiprocessors take a share of k. */
    const double idle = c->engine->units / (p.batch * ceil(m / 64) * ceil(n / 64));
    const double depth = k / fmax(1, fmin(idle, k / 256));
    const double tile_m = fmin(m, 128), tile_n = fmin(n, 128);
    gcost_term *tail =
        gcost_term_of(c->terms, GCOST_LANE_COMPUTE,
                      fmin(m, 64) * fmin(n, 64) * 2 * depth / peak * c->engine->units,
                      C(CONTRACTION), rate_of(math), C(TAIL));
    gcost_factor(tail, C(TAIL_SLOPE), log2(depth / 512));
    gcost_term_of(c->terms, GCOST_LANE_COMPUTE,
                  macs * (1 / tile_m + 1 / tile_n) * c->width * c->cached_s, C(CONTRACTION),
                  C(FEED));
    add_cycles(c, p.batch * m * n, C(TILE_START));
    return main;
}

static bool is_aligned(double elements, double width)
{
    return fmod(elements * width, 16) == 0;
}

static void add_matmul(context *c, gcost_math math)
{
    const gcost_kernel *kernel = c->kernel;
    const gcost_product p = gcost_product_of(kernel);
    const bool batched = kernel->kind == GCOST_KERNEL_BATCHED_MATMUL;
    gcost_term *main = add_tiles(c, p, math, batched ? C(BATCHED_MATMUL) : C(MATMUL));
    const bool unaligned =
        math != GCOST_MATH_FP32 && !(is_aligned(p.k, c->width) && is_aligned(p.n, c->width));
    gcost_factor(main, C(UNALIGNED), unaligned);
    add_operands(c, !batched    ? C(MATMUL_MEMORY)
                    : unaligned ? C(UNALIGNED_MEMORY)
                                : C(BATCHED_MEMORY));
    if (kernel->kind == GCOST_KERNEL_RECURRENT) {
        gcost_factor(main, C(RECURRENT), 1);
        gcost_term_of(c->terms, GCOST_LANE_LAUNCH,
                      1e-6 * gcost_size_of(kernel->work->recurrent.steps), C(RECURRENT_STEP));
    }
}

static void add_depthwise(context *c)
{
    const gcost_kernel *kernel = c->kernel;
    const gcost_product p = gcost_product_of(kernel);
    const bool nhwc = kernel->channels_last;
    gcost_term *main = add_cycles(c, kernel->macs, nhwc ? C(DEPTHWISE_NHWC) : C(DEPTHWISE));
    gcost_factor(main, nhwc ? C(DEPTHWISE_NHWC_SLOPE) : C(DEPTHWISE_SLOPE), log2(p.taps / 9));
    gcost_factor(main, nhwc ? C(DEPTHWISE_NHWC_STRIDED) : C(DEPTHWISE_STRIDED), p.stride > 1);
    add_cycles(c, p.batch * p.m * p.n, nhwc ? C(DEPTHWISE_NHWC_OUTPUT) : C(DEPTHWISE_OUTPUT));
    add_operands(c, C(DEPTHWISE_MEMORY));
}

/* Tensor cores read channels-last, so cuDNN transposes other operands on the way in and out. */
static void add_conv(context *c, gcost_math math)
{
    const gcost_kernel *kernel = c->kernel;
    const gcost_product p = gcost_product_of(kernel);
    const double channels = p.k / p.taps;
    const bool grouped = kernel->kind == GCOST_KERNEL_GROUPED_CONV;
    const bool pointwise = kernel->kind == GCOST_KERNEL_POINTWISE_CONV;
    const bool stem = !grouped && channels < 8;
    gcost_term *main = add_tiles(c, p, math,
                                 grouped     ? C(GROUPED_CONV)
                                 : stem      ? C(STEM_CONV)
                                 : pointwise ? C(POINTWISE_CONV)
                                             : C(CONV));
    const bool aligned = is_aligned(channels, c->width) && is_aligned(p.n, c->width);
    if (grouped) {
        const bool direct = p.n == channels && channels >= 4 && channels <= 32 &&
                            exp2(round(log2(channels))) == channels;
        gcost_factor(main, C(GROUPED_ODD), !direct);
        gcost_factor(main, C(GROUPED_NHWC), kernel->channels_last);
        gcost_factor(main, C(GROUPED_FP32), math == GCOST_MATH_FP32);
    } else if (math == GCOST_MATH_FP32) {
        gcost_factor(main, C(WINOGRAD), p.taps == 9 && p.stride == 1 && !stem);
    } else {
        gcost_factor(main, C(UNALIGNED), !aligned && !stem);
        gcost_factor(main, C(INT8_CONV), math == GCOST_MATH_INT8);
    }
    gcost_factor(main, C(STEM_SLOPE), stem ? log2(p.taps / 49) : 0);
    add_operands(c, stem ? C(STEM_MEMORY) : C(CONV_MEMORY));
    const double pixels = gcost_size_of(gcost_window_outputs(kernel->work->window));
    const double activations = kernel->read_bytes + kernel->written_bytes;
    if (math != GCOST_MATH_FP32 && !kernel->channels_last)
        add_traffic(c, GCOST_LANE_PASSES, 2 * activations, 0,
                    !pointwise || p.stride > 1     ? C(CONV_LAYOUT)
                    : is_aligned(pixels, c->width) ? C(POINTWISE_LAYOUT)
                                                   : C(POINTWISE_ODD_LAYOUT));
    else if (math != GCOST_MATH_FP32 && !aligned && !stem)
        add_traffic(c, GCOST_LANE_PASSES, 2 * activations, 0, C(CHANNEL_PADDING));
}

static void add_attention(context *c, gcost_math math)
{
    const gcost_kernel *kernel = c->kernel;
    const gcost_product p = gcost_product_of(kernel);
    const unsigned traits = kernel->work->traits;
    const double queries = gcost_round_up(p.m, p.m > 16 ? 64 : 16), keys = gcost_round_up(p.n, 64);
    const double kept = traits & GCOST_CAUSAL && p.m > 1 ? fmin(1, 1 - (p.m - 128) / (2 * p.n)) : 1;
    const double share = fmax(kept, 0.5), scores = p.batch * queries * keys * share;
    const double seconds = 4 * scores * gcost_round_up(p.k, 32) / c->engine->device->peak[math];
    gcost_term *main = gcost_term_of(c->terms, GCOST_LANE_COMPUTE, seconds, C(CONTRACTION),
                                     rate_of(math), C(ATTENTION));
    gcost_factor(main, C(ATTENTION_MASK), (traits & GCOST_MASKED) != 0);
    gcost_factor(add_cycles(c, scores, C(ATTENTION_SCORE)), C(ATTENTION_MASK),
                 (traits & GCOST_MASKED) != 0);
    gcost_term_of(c->terms, GCOST_LANE_COMPUTE,
                  seconds / (p.batch * ceil(queries / 64)) * c->engine->units, C(ATTENTION_TAIL));
    add_operands(c, C(ATTENTION_MEMORY));
}

/* Two batched products and a softmax. Recent releases of PyTorch widen them to float32. */
static void add_unfused_attention(context *c)
{
    const gcost_kernel *kernel = c->kernel;
    const gcost_product p = gcost_product_of(kernel);
    const double padded = gcost_round_up(p.m, 32) * gcost_round_up(p.n, 32) / (p.m * p.n);
    gcost_term_of(c->terms, GCOST_LANE_COMPUTE,
                  2 * kernel->macs * padded / c->engine->device->peak[GCOST_MATH_FP32],
                  C(CONTRACTION), C(UNFUSED_ATTENTION));
    add_traffic(c, GCOST_LANE_PASSES,
                12 * p.batch * p.m * p.n + 8 * (kernel->read_bytes + kernel->written_bytes), 0,
                C(UNFUSED_ATTENTION));
    gcost_term_of(c->terms, GCOST_LANE_LAUNCH, 6e-6, C(LAUNCH));
}

static void add_contraction(context *c)
{
    const gcost_kernel *kernel = c->kernel;
    const gcost_math math = gcost_math_on(c->engine->device, kernel->math);
    if (kernel->kind == GCOST_KERNEL_DEPTHWISE_CONV) {
        add_depthwise(c);
        return;
    }
    if (kernel->unfused)
        add_unfused_attention(c);
    else if (kernel->kind == GCOST_KERNEL_ATTENTION)
        add_attention(c, math);
    else if (gcost_convolves(kernel->kind))
        add_conv(c, math);
    else
        add_matmul(c, math);
    if (kernel->packed)
        add_cycles(c, gcost_size_of(kernel->work->weights), C(UNPACK));
}

static void add_map(context *c)
{
    static const gcost_coefficient walks[] = {C(ELEMENTWISE), C(MIXED), C(STRIDED), C(TRANSPOSED)};
    const gcost_kernel *kernel = c->kernel;
    add_cycles(c, kernel->elements, walks[kernel->access]);
    add_cycles(c, kernel->other_flops - kernel->elements, C(ARITHMETIC));
    add_operands(c, kernel->access == GCOST_ACCESS_TRANSPOSED ? C(TRANSPOSED_MEMORY)
                    : kernel->kind == GCOST_KERNEL_COPY       ? C(COPY_MEMORY)
                                                              : C(ELEMENTWISE_MEMORY));
}

/* The libraries blend a channels-first image with a thread for each pixel, which walks the planes
 * one by one: a small image leaves nearly all of the device idle. */
static void add_gather(context *c)
{
    const gcost_kernel *kernel = c->kernel;
    const bool resamples = kernel->work->traits & GCOST_INTERPOLATE;
    add_cycles(c, kernel->elements, resamples ? C(INTERPOLATE) : C(GATHER));
    add_operands(c, C(COPY_MEMORY));
    if (resamples && kernel->other_flops > 0 && !kernel->channels_last &&
        c->engine->backend->rules & GCOST_AUTOCASTS)
        gcost_term_of(c->terms, GCOST_LANE_COMPUTE, kernel->planes / c->engine->clock_hz,
                      C(BLEND_STEP));
}

static void add_other(context *c)
{
    const gcost_kernel *kernel = c->kernel;
    const double elements = kernel->elements, rows = gcost_row_count(kernel);
    const bool nhwc = kernel->channels_last;
    add_cycles(c, kernel->indexed, C(FUSED_INDEX));
    switch (kernel->kind) {
    case GCOST_KERNEL_BATCH_NORM:
        add_cycles(c, elements, nhwc ? C(BATCH_NORM_NHWC) : C(BATCH_NORM));
        add_cycles(c, nhwc ? 0 : kernel->planes, C(PLANE));
        add_operands(c, C(BATCH_NORM_MEMORY));
        break;
    case GCOST_KERNEL_LAYER_NORM:
        add_cycles(c, elements, C(LAYER_NORM));
        add_cycles(c, rows, C(NORM_ROW));
        add_operands(c, C(NORM_MEMORY));
        break;
    case GCOST_KERNEL_GROUP_NORM:
        add_cycles(c, elements, C(GROUP_NORM));
        add_operands(c, C(GROUP_NORM_MEMORY));
        break;
    case GCOST_KERNEL_SOFTMAX:
        add_cycles(c, elements, C(SOFTMAX));
        add_cycles(c, rows, C(REDUCE_ROW));
        add_operands(c, C(SOFTMAX_MEMORY));
        break;
    case GCOST_KERNEL_REDUCE:
        add_cycles(c, elements, rows > 0 ? C(REDUCE) : C(REDUCE_ACROSS));
        add_cycles(c, rows, C(REDUCE_ROW));
        add_operands(c, C(REDUCE_MEMORY));
        break;
    case GCOST_KERNEL_POOL:
        add_cycles(c, kernel->other_flops, nhwc ? C(POOL_NHWC) : C(POOL));
        add_operands(c, C(POOL_MEMORY));
        break;
    case GCOST_KERNEL_GATHER:
        add_gather(c);
        break;
    case GCOST_KERNEL_CONCAT:
        add_cycles(c, elements,
                   kernel->access >= GCOST_ACCESS_STRIDED ? C(STRIDED_CONCAT) : C(CONCAT));
        add_operands(c, C(CONCAT_MEMORY));
        break;
    case GCOST_KERNEL_SEQUENTIAL:
        add_cycles(c, fmax(elements, (kernel->other_flops + kernel->macs) / 16), C(SEQUENTIAL));
        add_operands(c, C(COPY_MEMORY));
        break;
    default:
        add_map(c);
    }
}

void gcost_gpu_terms(const gcost_engine *engine, const gcost_kernel *kernel, gcost_terms *terms)
{
    const double cycles_s = engine->units * engine->clock_hz;
    context c = {engine,
                 kernel,
                 terms,
                 .cycle_s = 1 / (64 * cycles_s),
                 .cached_s = 1 / (32 * cycles_s),
                 .width = gcost_dtype_bits(kernel->dtype) / 8.0};
    gcost_term *launch = gcost_term_of(terms, GCOST_LANE_LAUNCH, 1e-6, C(LAUNCH));
    gcost_factor(launch, gcost_convolves(kernel->kind) ? C(CONV_LAUNCH) : C(CONTRACTION_LAUNCH),
                 gcost_contracts(kernel->kind));
    if (gcost_contracts(kernel->kind))
        add_contraction(&c);
    else
        add_other(&c);
    add_power(&c);
}
