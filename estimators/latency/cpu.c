/* The terms of a kernel on a CPU. */

#include "estimators/latency/cpu.h"

#include "estimators/latency/runs.h"

#include <math.h>
#include <string.h>

#define C(name) GCOST_C_CPU_##name

/* Assumptions about a typical server core, which the named coefficient scales. */
static const double private_cache_bytes = 1.25e6;                                /* its L2 */
static const double shared_cache_bytes_per_cycle = 8, private_cache_speedup = 4; /* cache */
static const double dram_bytes_per_cycle = 4;                                    /* memory */
static const double peak_over_sustained_bandwidth = 1.25;                        /* streaming */
static const double flops_per_resampled_element = 4; /* that cost as much as one; interpolate */

/* A thread is worth waking for this many elements or weights, as half of PyTorch's GRAIN_SIZE, or
 * for that many vectors of MACs. */
static const double grain_elements = 16384;

/* Assumed: uneven shares and waiting matter half as much to a core with this many grains of work,
 * which is about a millisecond. */
static const double long_grains = 200;

/* Assumed: past this many, cores lower their clock and share a longer way to the cache. */
static const double few_cores = 8;

/* FP32 elements in an AVX-512 vector, to which oneDNN and MLAS pad output channels, and in an AVX2
 * one, of which a group's channels must be a multiple to have a direct kernel. */
static const double wide_vector = 16, narrow_vector = 8;

/* glibc's malloc maps anything above DEFAULT_MMAP_THRESHOLD_MAX afresh (mallopt(3)). It trims its
 * heap too, and so faults again on smaller blocks: from about the second size on, by assumption. */
static const double always_mapped_bytes = 32 << 20, often_mapped_bytes = 2e6;

static bool follows(const gcost_cpu_kernel *c, gcost_rule rule)
{
    return gcost_follows(c->executor->rules, rule);
}

/* Work that the cores share, though not evenly. */
gcost_term *gcost_cpu_shared(gcost_cpu_kernel *c, gcost_lane lane, double core_s,
                             gcost_coefficient first, gcost_coefficient second)
{
    gcost_term *term = gcost_term_of(c->terms, lane, core_s / c->cores, first, second);
    gcost_factor(term, C(NOMINAL_RATE), c->executor->cores.load);
    gcost_factor(term, C(CORE_SLOPE), -log2(c->executor->cores.speed));
    gcost_factor(term, C(PROCESS_SLOPE), c->executor->cores.age);
    const double doublings = log2(c->cores);
    gcost_factor(term, C(THREAD_SLOPE), doublings);
    const double past_few = fmax(0, log2(c->cores / few_cores));
    gcost_factor(term, C(MANY_THREAD_SLOPE), past_few);
    gcost_factor(term, C(LONG_SHARE_SLOPE), doublings * c->long_share);
    gcost_factor(term, C(OTHER_THREAD_SLOPE), gcost_contracts(c->kernel->kind) ? 0 : doublings);
    return term;
}

gcost_term *gcost_cpu_cycles(gcost_cpu_kernel *c, double count, gcost_coefficient cycles)
{
    gcost_term *term =
        gcost_cpu_shared(c, GCOST_LANE_COMPUTE, count / c->executor->clock_hz, C(ISSUE), cycles);
    gcost_factor(term, C(NARROW_SLOPE), fmax(0, -c->executor->cores.width));
    return term;
}

/* Traffic to DRAM is limited by the cores' own rate or by the socket's, whichever is lower. */
void gcost_cpu_traffic(gcost_cpu_kernel *c, gcost_lane lane, double activations, double weights,
                       gcost_coefficient passes)
{
    const gcost_executor *executor = c->executor;
    const double own = private_cache_bytes * c->cores;
    const double far = activations * (1 - gcost_cached_share(activations, own)) + weights;
    const double missed =
        activations * (1 - gcost_cached_share(activations, executor->cache_bytes + own)) +
        weights * (1 - executor->weights_cached);
    const double by_socket = missed / executor->bandwidth_bytes_s;
    const double by_cores = missed / (dram_bytes_per_cycle * executor->clock_hz * c->cores);
    gcost_term_of(c->terms, lane, by_cores, C(MEMORY), passes);
    gcost_term_of(c->terms, lane, peak_over_sustained_bandwidth * by_socket - by_cores,
                  C(STREAMING));
    const double cached = far - missed + (activations + weights - far) / private_cache_speedup;
    gcost_cpu_shared(c, lane, cached / (shared_cache_bytes_per_cycle * executor->clock_hz),
                     C(CACHE), passes);
}

/* Cycles that were measured as such, so the fitted rate of issue does not scale them. */
static void add_measured(gcost_cpu_kernel *c, double count, gcost_coefficient cycles)
{
    gcost_cpu_shared(c, GCOST_LANE_COMPUTE, count / c->executor->clock_hz, cycles,
                     GCOST_NO_COEFFICIENT);
}

/* The same, on one thread. */
static void add_serial(const gcost_cpu_kernel *c, double count, gcost_coefficient cycles)
{
    gcost_cpu_kernel one = *c;
    one.cores = 1;
    if (c->executor->model >= GCOST_THIRD_LATENCY_MODEL)
        add_measured(&one, count, cycles);
}

static void add_operands(gcost_cpu_kernel *c, gcost_coefficient passes)
{
    gcost_cpu_traffic(c, GCOST_LANE_MEMORY, c->kernel->read_bytes + c->kernel->written_bytes,
                      c->kernel->weight_bytes, passes);
}

static gcost_term *add_macs(gcost_cpu_kernel *c, gcost_math wanted, gcost_coefficient kind)
{
    const gcost_device *device = c->executor->device;
    const gcost_math math = gcost_math_on(device, wanted);
    const gcost_coefficient rate = math == GCOST_MATH_FP32 ? gcost_maths[wanted].cpu.rate_in_fp32
                                                           : gcost_maths[wanted].cpu.rate;
    gcost_term *term = gcost_cpu_shared(c, GCOST_LANE_COMPUTE,
                                        2 * c->kernel->macs / device->peak[math] * device->units,
                                        C(CONTRACTION), rate);
    gcost_factor(term, kind, 1);
    gcost_factor(term, C(WIDTH_SLOPE), math != GCOST_MATH_FP32 ? 0 : c->executor->cores.width);
    gcost_factor(term, C(SIGNED_INT8),
                 c->kernel->signedness == GCOST_SIGNED_OPERATOR && kind != C(DEPTHWISE));
    return term;
}

/* Page faults take a lock, so threads help little. */
static void add_fresh_pages(gcost_cpu_kernel *c, double bytes)
{
    const double cycles_s = bytes / c->executor->clock_hz;
    gcost_term_of(c->terms, GCOST_LANE_PASSES,
                  bytes >= always_mapped_bytes ? cycles_s / sqrt(c->cores) : 0, C(FRESH_PAGES));
    gcost_term_of(c->terms, GCOST_LANE_PASSES,
                  cycles_s * (1 - gcost_cached_share(bytes, often_mapped_bytes)) / sqrt(c->cores),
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

static void add_depthwise(gcost_cpu_kernel *c, gcost_product p)
{
    const gcost_kernel *kernel = c->kernel;
    gcost_term *main = add_macs(c, GCOST_MATH_FP32, C(DEPTHWISE));
    gcost_factor(main, C(DEPTHWISE_SLOPE), log2(p.taps / GCOST_USUAL_TAPS));
    gcost_factor(main, C(LARGE_DEPTHWISE), p.taps > GCOST_MOST_DIRECT_TAPS);
    gcost_factor(main, C(SIGNED_DEPTHWISE), kernel->signedness == GCOST_SIGNED_OPERATOR);
    gcost_factor(main, C(INT8_DEPTHWISE), kernel->math == GCOST_MATH_INT8);
    add_padding(main, kernel->work->window);
    gcost_cpu_cycles(c, p.batch * p.m * p.n, C(DEPTHWISE_OUTPUT));
}

static void add_conv(gcost_cpu_kernel *c, gcost_product p)
{
    const gcost_kernel *kernel = c->kernel;
    const bool grouped = kernel->kind == GCOST_KERNEL_GROUPED_CONV;
    const bool pointwise = kernel->kind == GCOST_KERNEL_POINTWISE_CONV;
    const double channels = p.k / p.taps;
    gcost_term *main = add_macs(c, kernel->math,
                                grouped                          ? C(GROUPED_CONV)
                                : channels < GCOST_STEM_CHANNELS ? C(STEM_CONV)
                                : pointwise                      ? C(POINTWISE_CONV)
                                                                 : C(CONV));
    gcost_factor(main, grouped ? C(GROUPED_SLOPE) : C(PADDING_SLOPE),
                 log2(gcost_round_up(p.n, wide_vector) / p.n));
    gcost_factor(main, C(GROUPED_ODD), grouped && fmod(channels, narrow_vector) != 0);
    gcost_factor(main, C(INT8_CONV), kernel->math == GCOST_MATH_INT8);
    gcost_factor(main, C(TRANSPOSED_CONV), kernel->work->window->transposed);
    add_padding(main, kernel->work->window);
    gcost_cpu_cycles(c, p.batch * p.m * p.n, C(CONV_OUTPUT));
}

/* im2col and a GEMM, whose packed factor is the image. A transposed convolution does col2im. */
static void add_unfolded_conv(gcost_cpu_kernel *c, gcost_product p)
{
    const gcost_kernel *kernel = c->kernel;
    const bool transposed = kernel->work->window->transposed;
    const double windows = p.taps * p.stride > 1 ? p.batch * p.m * (transposed ? p.n : p.k) : 0;
    gcost_factor(add_macs(c, kernel->math, C(MATMUL)), C(UNFOLDED_CONV), 1);
    gcost_term *unfolding = gcost_cpu_cycles(c, windows, C(UNFOLD));
    gcost_factor(unfolding, C(TRANSPOSED_CONV), transposed);
    gcost_factor(unfolding, C(INT8_UNFOLD), kernel->math == GCOST_MATH_INT8);
    if (kernel->math == GCOST_MATH_INT8 && kernel->work->window->axes != 2)
        add_serial(c, windows, C(ANY_RANK_UNFOLD));
    if (follows(c, GCOST_UNFOLDS_WHOLE_IMAGE)) { /* it is written out, and read back */
        const double bytes = windows * gcost_dtype_bits(kernel->dtype) / 8;
        gcost_cpu_traffic(c, GCOST_LANE_PASSES, 2 * bytes, 0, C(CONV_LAYOUT));
        add_fresh_pages(c, bytes);
    }
    gcost_cpu_cycles(c, p.batch * p.m * p.k, C(MATRIX_PACKING));
    gcost_cpu_cycles(c, p.batch * p.m * p.n, C(TILE_START));
}

/* im2col and a product of one row, for each channel in turn. A thread takes a whole image. */
static void add_depthwise_by_group(gcost_cpu_kernel *c, gcost_product p)
{
    gcost_cpu_kernel one = *c;
    const double images = gcost_size_of(c->kernel->work->window->batch);
    one.cores = fmax(1, fmin(c->cores, images));
    gcost_cpu_cycles(&one, p.batch * images, C(GROUP_CALL));
    gcost_term *main = gcost_cpu_cycles(&one, c->kernel->macs, C(GROUP_MAC));
    gcost_factor(main, C(INT8_GROUP_MAC), c->kernel->math == GCOST_MATH_INT8);
    gcost_factor(main, C(SIGNED_GROUP_MAC), c->kernel->signedness == GCOST_SIGNED_OPERATOR);
}

/* Unless a runtime has packed its weights once, oneDNN does so at each call. It also reorders an
 * NCHW image into NCHWc and back. */
static void add_conv_passes(gcost_cpu_kernel *c, gcost_product p)
{
    const gcost_kernel *kernel = c->kernel;
    if (!follows(c, GCOST_PREPACKS_WEIGHTS)) {
        const double weights = gcost_size_of(kernel->work->weights);
        const double cycles_s = weights / c->executor->clock_hz;
        gcost_cpu_shared(c, GCOST_LANE_PASSES, cycles_s, C(ISSUE),
                         p.taps > 1 ? C(FILTER_PACKING) : C(POINTWISE_PACKING));
        gcost_cpu_traffic(c, GCOST_LANE_PASSES, 2 * kernel->weight_bytes, 0, C(PACKING_MEMORY));
        add_fresh_pages(c, kernel->weight_bytes);
    }
    if (!kernel->channels_last)
        gcost_cpu_traffic(c, GCOST_LANE_PASSES, 2 * (kernel->read_bytes + kernel->written_bytes), 0,
                          p.taps > 1 ? C(CONV_LAYOUT) : C(POINTWISE_LAYOUT));
}

/* The grains of one step of a recurrence, for so many rows. */
static double step_grains(const gcost_kernel *kernel, double rows)
{
    const gcost_product step = gcost_product_of(kernel);
    return rows * step.n * step.k / wide_vector / grain_elements;
}

/* A larger batch brings in more cores for a recurrence's arithmetic, but each must then read the
 * weights. So those take as long as for one row. */
static gcost_cpu_kernel for_weights(gcost_cpu_kernel c)
{
    if (c.kernel->kind == GCOST_KERNEL_RECURRENT &&
        c.executor->model >= GCOST_THIRD_LATENCY_MODEL) {
        c.cores = fmax(1, fmin(c.cores, step_grains(c.kernel, 1)));
        c.long_share = 0;
    }
    return c;
}

static void add_matmul(gcost_cpu_kernel *c)
{
    const gcost_kernel *kernel = c->kernel;
    const gcost_product p = gcost_product_of(kernel);
    const bool batched = kernel->kind == GCOST_KERNEL_BATCHED_MATMUL;
    gcost_term *main = add_macs(c, kernel->math,
                                batched                                  ? C(BATCHED_MATMUL)
                                : kernel->kind == GCOST_KERNEL_RECURRENT ? C(RECURRENT)
                                                                         : C(MATMUL));
    gcost_factor(main, C(PADDING_SLOPE), log2(gcost_round_up(p.n, wide_vector) / p.n));
    gcost_factor(main, C(PACKED_MATMUL), kernel->packed);
    gcost_cpu_cycles(c, p.batch * p.m * p.n, C(TILE_START));
    gcost_cpu_kernel reading = for_weights(*c);
    c = &reading;
    /* A single row streams past the second factor as it lies. */
    const bool packs = p.m > 1 && (batched || !follows(c, GCOST_PREPACKS_WEIGHTS));
    gcost_cpu_cycles(c, packs ? p.batch * p.n * p.k : 0, C(MATRIX_PACKING));
    if (kernel->packed)
        gcost_cpu_cycles(c, gcost_size_of(kernel->work->weights),
                         p.m > 1 ? C(UNPACK) : C(UNPACK_ROW));
    if (kernel->kind == GCOST_KERNEL_RECURRENT) {
        const double steps = p.batch * gcost_size_of(kernel->work->recurrent.steps);
        gcost_term_of(c->terms, GCOST_LANE_LAUNCH, GCOST_MICROSECOND * steps, C(RECURRENT_STEP));
        gcost_factor(gcost_cpu_cycles(c, steps * p.n * p.k, C(RECURRENT_WEIGHT)), C(INT8_RECURRENT),
                     kernel->math == GCOST_MATH_INT8);
    }
    add_operands(c, C(MATMUL_MEMORY));
}

static void add_attention(gcost_cpu_kernel *c)
{
    const gcost_product p = gcost_product_of(c->kernel);
    add_macs(c, c->kernel->math, C(ATTENTION));
    gcost_factor(gcost_cpu_cycles(c, p.batch * p.m * p.n, C(ATTENTION_SCORE)), C(UNFUSED_ATTENTION),
                 c->kernel->unfused);
    add_operands(c, C(ATTENTION_MEMORY));
}

static void add_any_conv(gcost_cpu_kernel *c)
{
    const gcost_product p = gcost_product_of(c->kernel);
    const bool depthwise = c->kernel->kind == GCOST_KERNEL_DEPTHWISE_CONV;
    if (c->kernel->unfolds && depthwise && follows(c, GCOST_LOOPS_OVER_GROUPS))
        add_depthwise_by_group(c, p);
    else
        (c->kernel->unfolds ? add_unfolded_conv : depthwise ? add_depthwise : add_conv)(c, p);
    add_operands(c, depthwise ? C(DEPTHWISE_MEMORY) : C(CONV_MEMORY));
    add_conv_passes(c, p);
}

/* What any kernel but a contraction costs beside its own class's cycles. */
static void add_loop(gcost_cpu_kernel *c, double transposed_elements)
{
    gcost_cpu_cycles(c, c->kernel->indexed, C(FUSED_INDEX));
    gcost_cpu_cycles(c, transposed_elements, C(TRANSPOSED));
    gcost_cpu_cycles(c, gcost_row_count(c->kernel), C(ROW));
    add_operands(c, C(ELEMENTWISE_MEMORY));
}

/* A class that has cycles of its own, whatever the order in which it walks its operands. */
static void add_walk(gcost_cpu_kernel *c, double count, gcost_coefficient cycles)
{
    gcost_factor(gcost_cpu_cycles(c, count, cycles),
                 c->kernel->kind == GCOST_KERNEL_POOL ? C(INT8_POOL) : C(INT8_LOOP),
                 c->kernel->math == GCOST_MATH_INT8);
    add_loop(c, c->kernel->access == GCOST_ACCESS_TRANSPOSED ? c->kernel->elements : 0);
}

static void add_map(gcost_cpu_kernel *c)
{
    static const gcost_coefficient walks[] = {[GCOST_ACCESS_DENSE] = C(ELEMENTWISE),
                                              [GCOST_ACCESS_MIXED] = C(MIXED),
                                              [GCOST_ACCESS_STRIDED] = C(STRIDED),
                                              [GCOST_ACCESS_TRANSPOSED] = C(TRANSPOSED)};
    const gcost_kernel *kernel = c->kernel;
    gcost_factor(gcost_cpu_cycles(c, kernel->elements,
                                  kernel->reorders ? C(REORDER) : walks[kernel->access]),
                 C(QUANTIZATION), kernel->work && kernel->work->traits & GCOST_QUANTIZATION);
    gcost_cpu_cycles(c, gcost_run_count(kernel), C(RUN));
    gcost_cpu_cycles(c, kernel->other_flops - kernel->elements, C(ARITHMETIC));
    add_loop(c, 0);
}

/* The switch has no default, so that the compiler asks for a new class's terms. */
static void add_class(gcost_cpu_kernel *c)
{
    const gcost_kernel *kernel = c->kernel;
    const double elements = kernel->elements;
    switch (kernel->kind) {
    case GCOST_KERNEL_MATMUL:
    case GCOST_KERNEL_BATCHED_MATMUL:
    case GCOST_KERNEL_RECURRENT:
        add_matmul(c);
        break;
    case GCOST_KERNEL_CONV:
    case GCOST_KERNEL_POINTWISE_CONV:
    case GCOST_KERNEL_GROUPED_CONV:
    case GCOST_KERNEL_DEPTHWISE_CONV:
        add_any_conv(c);
        break;
    case GCOST_KERNEL_ATTENTION:
        add_attention(c);
        break;
    case GCOST_KERNEL_LAYER_NORM:
        add_walk(c, elements, C(LAYER_NORM));
        break;
    case GCOST_KERNEL_GROUP_NORM:
        add_walk(c, elements, C(GROUP_NORM));
        break;
    case GCOST_KERNEL_SOFTMAX:
        add_walk(c, elements, C(SOFTMAX));
        if (follows(c, GCOST_TRANSPOSES_SERIALLY) && kernel->work->kind == GCOST_WORK_NORM &&
            gcost_size_of(kernel->work->rows.inner) > 1)
            add_serial(c, elements, C(CROSS_SOFTMAX));
        break;
    case GCOST_KERNEL_POOL:
        add_walk(c, kernel->other_flops, kernel->channels_last ? C(POOL_NHWC) : C(POOL));
        break;
    case GCOST_KERNEL_REDUCE:
        add_walk(c, elements, C(REDUCE));
        break;
    case GCOST_KERNEL_GATHER:
        if (kernel->work->traits & GCOST_INTERPOLATE)
            add_walk(c, elements + kernel->other_flops / flops_per_resampled_element,
                     C(INTERPOLATE));
        else
            add_walk(c, elements, C(GATHER));
        break;
    case GCOST_KERNEL_CONCAT:
        add_walk(c, elements, C(CONCAT));
        break;
    case GCOST_KERNEL_BATCH_NORM: /* its own two operations are a scale and a shift */
        gcost_cpu_cycles(c, kernel->other_flops - 2 * elements, C(ARITHMETIC));
        add_walk(c, elements, C(BATCH_NORM));
        break;
    case GCOST_KERNEL_ELEMENTWISE:
    case GCOST_KERNEL_COPY:
        add_map(c);
        break;
    case GCOST_KERNEL_SEQUENTIAL:
        /* Only a recurrence's tokens are in turn: the elements of its state fill the lanes. */
        if (kernel->work && kernel->work->traits & GCOST_SCAN) {
            gcost_cpu_cycles(c, kernel->other_flops + kernel->macs, C(ARITHMETIC));
        } else {
            gcost_cpu_cycles(c, elements, C(SEQUENTIAL));
            gcost_cpu_cycles(c, kernel->other_flops + kernel->macs, C(SEQUENTIAL_OPERATION));
        }
        add_loop(c, 0);
        break;
    case GCOST_KERNEL_CLASS_COUNT:
        break;
    }
}

static bool has_signed_weights(const gcost_kernel *kernel)
{
    const gcost_work *work = kernel->work;
    for (size_t i = 0; i < work->operand_count; i++)
        if (work->operands[i].role == GCOST_ROLE_WEIGHT)
            return kernel->nodes.at[0]->reads.at[work->operands[i].read]->dtype == GCOST_INT8;
    return false;
}

/* What MLAS does with 8-bit integers. On x86 a signed left factor gets its portable GEMM, unless
 * the CPU has AVX-VNNI-INT8 (platform.cpp). ConvInteger has its weights as the left factor. Grouped
 * QLinearConv uses im2col. Arm has kernels for signed activations. On x86, an operator with a
 * signed activation that others read too falls back to FP32, and a convolution then to im2col.
 *
 * A recurrent layer with 8-bit weights quantizes its own input at each step, in PyTorch too. */
static gcost_kernel as_run_on(const gcost_executor *executor, gcost_kernel kernel)
{
    if (strcmp(executor->device->architecture, "x86") != 0)
        kernel.signedness = GCOST_NOT_SIGNED;
    if (kernel.math == GCOST_MATH_INT8 &&
        gcost_follows(executor->rules, GCOST_FUSES_QUANTIZATION)) {
        if (kernel.unfolds && has_signed_weights(&kernel))
            kernel.signedness = GCOST_SIGNED_OPERATOR;
        kernel.unfolds |= kernel.kind == GCOST_KERNEL_GROUPED_CONV;
    }
    if (executor->model >= GCOST_THIRD_LATENCY_MODEL) {
        if (executor->device->signed_int8 && kernel.signedness == GCOST_SIGNED_OPERATOR &&
            kernel.kind != GCOST_KERNEL_DEPTHWISE_CONV)
            kernel.signedness = GCOST_NOT_SIGNED;
        if (kernel.kind == GCOST_KERNEL_RECURRENT && kernel.packed &&
            gcost_dtype_bits(kernel.weight_dtype) == 8) {
            kernel.math = GCOST_MATH_INT8;
            kernel.packed = false;
        }
    }
    if (kernel.signedness == GCOST_SIGNED_SHARED) {
        kernel.math = GCOST_MATH_FP32;
        kernel.unfolds = true;
    }
    return kernel;
}

static bool permutes(const gcost_kernel *kernel)
{
    return kernel->access == GCOST_ACCESS_TRANSPOSED ||
           (kernel->work && kernel->work->traits & GCOST_PERMUTE);
}

/* The work that threads can share before they must wait for each other, as they do after each step
 * of a recurrence. */
static double grains_of(const gcost_executor *executor, const gcost_kernel *kernel)
{
    if (kernel->kind == GCOST_KERNEL_COPY && permutes(kernel) &&
        gcost_follows(executor->rules, GCOST_TRANSPOSES_SERIALLY))
        return 1;
    if (kernel->kind == GCOST_KERNEL_RECURRENT && executor->model >= GCOST_THIRD_LATENCY_MODEL)
        return step_grains(kernel, gcost_product_of(kernel).m);
    const double weights = gcost_contracts(kernel->kind) ? gcost_size_of(kernel->work->weights) : 0;
    return fmax(fmax(kernel->elements, weights), kernel->macs / wide_vector) / grain_elements;
}

/* An optimizer writes its parameter and state in place, and allocates only its temporaries. */
static void add_results(gcost_cpu_kernel *c)
{
    const gcost_kernel *kernel = c->kernel;
    if (!kernel->work || kernel->work->task != GCOST_TASK_UPDATE) {
        add_fresh_pages(c, kernel->written_bytes);
        return;
    }
    const gcost_node *node = kernel->nodes.at[0];
    for (size_t i = 1; i < node->out_count; i++)
        add_fresh_pages(
            c, gcost_size_of(gcost_dtype_bytes(node->out[i]->dtype, gcost_elements(node->out[i]))));
}

void gcost_cpu_terms(const gcost_executor *executor, const gcost_kernel *kernel, gcost_terms *terms)
{
    const gcost_kernel run = as_run_on(executor, *kernel);
    kernel = &run;
    const double grains = grains_of(executor, kernel);
    gcost_cpu_kernel c = {executor, kernel, terms, fmax(1, fmin(executor->units, grains))};
    c.long_share = grains / (grains + long_grains * c.cores);
    if (gcost_cpu_ggml_contraction(&c))
        return;
    gcost_factor(
        gcost_term_of(terms, GCOST_LANE_LAUNCH, GCOST_MICROSECOND * log2(c.cores), C(LAUNCH)),
        C(CONTRACTION_LAUNCH), gcost_contracts(kernel->kind));
    add_class(&c);
    add_measured(&c, kernel->scalar_cycles, GCOST_NO_COEFFICIENT);
    if (kernel->signedness == GCOST_SIGNED_OPERATOR && !kernel->unfolds &&
        executor->model >= GCOST_THIRD_LATENCY_MODEL) /* the portable GEMM has no packed weights */
        gcost_cpu_cycles(&c, gcost_size_of(kernel->work->weights), C(SIGNED_PACKING));
    if (kernel->signedness == GCOST_SIGNED_SHARED)
        gcost_cpu_cycles(&c, kernel->read_bytes + kernel->weight_bytes + kernel->written_bytes,
                         C(DEQUANTIZE));
    /* Without an arena of its own, a runtime gets each large result as fresh pages. */
    if (!follows(&c, GCOST_POOLS_MEMORY))
        add_results(&c);
}
