/* The terms of a kernel on a GPU. */

#include "estimators/latency/gpu.h"

#include "estimators/latency/steps.h"

#include <math.h>

#define C(name) GCOST_C_GPU_##name

typedef gcost_gpu_kernel context;

/* From NVIDIA's CUDA C++ Programming Guide: the fewest FP32 lanes that a multiprocessor has had,
 * and the bytes of its widest load, to which tensor cores want rows aligned. */
static const double lanes_per_unit = 64, aligned_bytes = 16;

/* What a multiprocessor reads from the L2 cache: one 32-byte sector a cycle. */
static const double cache_bytes_per_cycle = 32;

/* GEMM tiles, in elements, as in CUTLASS: a block computes 64 or 128 rows and columns of the
 * result, from tensor-core fragments of 16 rows and 16 of K. Small results get smaller tiles. */
static const double tile = 64, largest_tile = 128, fragment = 16, small_tile = 32;

/* Assumptions, which the named coefficient scales or takes as its reference. */
static const double least_split_k = 256;    /* elements of K for each part of a split-K GEMM */
static const double usual_tile_depth = 512; /* elements of K at which tail_slope is 1 */
static const double usual_clock_hz = 1.5e9; /* at which clock_slope is 1 */
static const double dram_joules_per_byte = 90e-12; /* byte_energy */
static const double lane_joules_per_cycle = 8e-12; /* issue_energy */
static const double usual_stem_taps = 7 * 7;       /* stem_slope */

/* Dense FP16 operations of a Volta multiprocessor in a cycle: 8 tensor cores of 64 MACs. */
static const double volta_operations_per_cycle = 1024;

/* cuDNN's Winograd kernels are for 3x3 filters. */
static const double winograd_taps = 3 * 3;

/* Channels for each group that cuDNN has a direct kernel for: powers of two in this range. */
static const double least_group_width = 4, most_group_width = 32;

/* Assumed: operations that cost as much as visiting one element of a scan, sort or transform. */
static const double flops_per_sequential_element = 16;

/* PyTorch's "math" attention widens its operands to FP32. It writes, normalizes and reads each
 * score (3 passes of 4 bytes), and casts and scales its operands, in about this many launches. */
static const double unfused_bytes_per_score = 3 * 4, unfused_operand_passes = 8;
static const double unfused_launches = 6;

/* Activations that fit the cache are still there from the kernel that wrote them. Weights stream
 * in once, whatever the kernel. */
void gcost_gpu_traffic(context *c, gcost_lane lane, double activations, double weights,
                       gcost_coefficient passes)
{
    const gcost_executor *executor = c->executor;
    const double missed =
        activations * (1 - gcost_cached_share(activations, executor->cache_bytes));
    const double streamed = weights * (1 - executor->weights_cached);
    gcost_term_of(c->terms, lane, missed / executor->bandwidth_bytes_s, C(MEMORY), passes);
    gcost_term_of(c->terms, lane, streamed / executor->bandwidth_bytes_s, C(MEMORY), C(STREAMING));
    gcost_term_of(c->terms, lane, (activations + weights - missed - streamed) * c->cached_s,
                  C(CACHE), passes);
    c->missed_bytes += missed + streamed;
}

static void add_operands(context *c, gcost_coefficient passes)
{
    const gcost_kernel *kernel = c->kernel;
    gcost_gpu_traffic(c, GCOST_LANE_MEMORY, kernel->read_bytes + kernel->written_bytes,
                      kernel->weight_bytes, passes);
}

gcost_term *gcost_gpu_cycles(context *c, double count, gcost_coefficient cycles)
{
    return gcost_term_of(c->terms, GCOST_LANE_COMPUTE, count * c->cycle_s, C(ISSUE), cycles);
}

/* Instructions take energy too: a term for each of the kernel's that is counted in cycles. */
static void add_issue_energy(context *c, double process)
{
    gcost_terms *terms = c->terms;
    for (size_t i = 0, count = terms->count; i < count; i++) {
        if (terms->at[i].id[0] != C(ISSUE) || terms->at[i].seconds == 0)
            continue;
        const double joules = terms->at[i].seconds / c->cycle_s * lane_joules_per_cycle;
        gcost_term *term = gcost_term_of(terms, GCOST_LANE_POWER, joules / c->executor->power_w,
                                         C(ENERGY), C(ISSUE_ENERGY));
        gcost_factor(term, C(PROCESS_SLOPE), process);
        for (int j = 1; j < terms->at[i].count; j++)
            gcost_factor(term, terms->at[i].id[j], terms->at[i].power[j]);
    }
}

/* The time in which the card may spend the kernel's energy. An operation's energy is taken to fall
 * with the fourth root of a tensor core's throughput, since a wider one reuses its operands more.
 */
static void add_power(context *c)
{
    const gcost_executor *executor = c->executor;
    const gcost_device *device = executor->device;
    if (executor->power_w <= 0)
        return;
    const bool tiled =
        gcost_contracts(c->kernel->kind) && c->kernel->kind != GCOST_KERNEL_DEPTHWISE_CONV;
    const gcost_math math = tiled ? gcost_math_on(device, c->kernel->math) : GCOST_MATH_FP32;
    const double widest = fmax(device->peak[GCOST_MATH_FP16], device->peak[GCOST_MATH_FP16_ACC16]);
    const double volta = volta_operations_per_cycle * executor->units * executor->clock_hz;
    const double width = math == GCOST_MATH_FP32 ? 1 : fmax(1, widest / volta);
    const double joules =
        2 * c->kernel->macs * gcost_maths[math].joules_per_operation / sqrt(sqrt(width));
    const double process = gcost_process_age(device);
    if (executor->model >= GCOST_THIRD_LATENCY_MODEL)
        add_issue_energy(c, process);
    gcost_term *term =
        gcost_term_of(c->terms, GCOST_LANE_POWER, joules / executor->power_w, C(ENERGY));
    gcost_factor(term, gcost_maths[math].gpu.energy, 1);
    gcost_factor(term, C(PROCESS_SLOPE), process);
    gcost_factor(term, C(LONE_ENERGY), executor->lone_kernel);
    gcost_factor(gcost_term_of(c->terms, GCOST_LANE_POWER,
                               c->missed_bytes * dram_joules_per_byte / executor->power_w,
                               C(ENERGY), C(BYTE_ENERGY)),
                 C(BYTE_PROCESS_SLOPE), process);
}

/* How near a product comes to its peak. A GeForce halves the rate of tensor cores that accumulate
 * in FP32, and the rest of the multiprocessor then keeps up with them easily. */
static void add_rate(const context *c, gcost_term *term, gcost_math math)
{
    /* On a card that halves none, over that of FP16 with FP16 sums. */
    static const double full_rates[GCOST_MATH_COUNT] = {[GCOST_MATH_TF32] = 0.5,
                                                        [GCOST_MATH_FP16] = 1,
                                                        [GCOST_MATH_BF16] = 1,
                                                        [GCOST_MATH_FP8] = 2};
    const double *peak = c->executor->device->peak;
    const double lanes = peak[GCOST_MATH_FP32] / (2 * c->executor->units * c->executor->clock_hz);
    if (math == GCOST_MATH_FP32)
        gcost_factor(term, C(LANE_SLOPE), log2(lanes / lanes_per_unit));
    const double held_back = log2(full_rates[math] * peak[GCOST_MATH_FP16_ACC16] / peak[math]);
    gcost_factor(term, C(HALVED_RATE), fmin(fmax(held_back, 0), 1));
}

/* cuBLAS and cuDNN cut a GEMM's result into tiles, one to a multiprocessor. Returns the main term.
 */
gcost_term *gcost_gpu_tiles(context *c, gcost_product p, gcost_math math, gcost_coefficient kind)
{
    const double peak = c->executor->device->peak[math], macs = c->kernel->macs;
    const double m = gcost_round_up(p.m, p.m > small_tile ? tile : fragment);
    const double n = gcost_round_up(p.n, p.n > small_tile ? tile : small_tile);
    const double k =
        math == GCOST_MATH_FP32 ? p.k : gcost_round_up(p.k / p.taps, fragment) * p.taps;
    const double padding = m * n * (kind == C(STEM_CONV) ? p.k : k) / (p.m * p.n * p.k);
    gcost_term *main = gcost_term_of(c->terms, GCOST_LANE_COMPUTE, 2 * macs / peak, C(CONTRACTION),
                                     gcost_maths[math].gpu.rate, kind);
    add_rate(c, main, math);
    gcost_factor(
        main, p.batch > 1 && gcost_convolves(c->kernel->kind) ? C(GROUPED_SLOPE) : C(PADDING_SLOPE),
        log2(padding));

    /* Split-K: where tiles are few, idle multiprocessors take a share of K. */
    const double idle = c->executor->units / (p.batch * ceil(m / tile) * ceil(n / tile));
    const double depth = k / fmax(1, fmin(idle, k / least_split_k));
    const double tile_m = fmin(m, largest_tile), tile_n = fmin(n, largest_tile);
    gcost_term *tail =
        gcost_term_of(c->terms, GCOST_LANE_COMPUTE,
                      fmin(m, tile) * fmin(n, tile) * 2 * depth / peak * c->executor->units,
                      C(CONTRACTION), gcost_maths[math].gpu.rate, C(TAIL));
    add_rate(c, tail, math);
    gcost_factor(tail, C(TAIL_SLOPE), log2(depth / usual_tile_depth));
    gcost_term_of(c->terms, GCOST_LANE_COMPUTE,
                  macs * (1 / tile_m + 1 / tile_n) * c->width * c->cached_s, C(CONTRACTION),
                  C(FEED));
    gcost_gpu_cycles(c, p.batch * m * n, C(TILE_START));
    return main;
}

static bool is_aligned(double elements, double width)
{
    return fmod(elements * width, aligned_bytes) == 0;
}

static void add_matmul(context *c, gcost_math math)
{
    const gcost_kernel *kernel = c->kernel;
    const gcost_product p = gcost_product_of(kernel);
    const bool batched = kernel->kind == GCOST_KERNEL_BATCHED_MATMUL;
    gcost_term *main = gcost_gpu_tiles(c, p, math, batched ? C(BATCHED_MATMUL) : C(MATMUL));
    /* A weight's gradient reads its first factor transposed. */
    const double row = kernel->work->task == GCOST_TASK_WEIGHT_GRADIENT ? p.m : p.k;
    const bool unaligned =
        math != GCOST_MATH_FP32 && !(is_aligned(row, c->width) && is_aligned(p.n, c->width));
    gcost_factor(main, C(UNALIGNED), unaligned);
    add_operands(c, !batched    ? C(MATMUL_MEMORY)
                    : unaligned ? C(UNALIGNED_MEMORY)
                                : C(BATCHED_MEMORY));
    if (kernel->kind == GCOST_KERNEL_RECURRENT) {
        gcost_factor(main, C(RECURRENT), 1);
        gcost_term_of(c->terms, GCOST_LANE_LAUNCH,
                      GCOST_MICROSECOND * gcost_size_of(kernel->work->recurrent.steps),
                      C(RECURRENT_STEP));
    }
}

static void add_depthwise(context *c)
{
    const gcost_kernel *kernel = c->kernel;
    const gcost_product p = gcost_product_of(kernel);
    const bool nhwc = kernel->channels_last;
    gcost_term *main = gcost_gpu_cycles(c, kernel->macs, nhwc ? C(DEPTHWISE_NHWC) : C(DEPTHWISE));
    gcost_factor(main, nhwc ? C(DEPTHWISE_NHWC_SLOPE) : C(DEPTHWISE_SLOPE),
                 log2(p.taps / GCOST_USUAL_TAPS));
    gcost_factor(main, nhwc ? C(DEPTHWISE_NHWC_STRIDED) : C(DEPTHWISE_STRIDED), p.stride > 1);
    gcost_factor(main, C(LARGE_DEPTHWISE), nhwc && p.taps > GCOST_MOST_DIRECT_TAPS);
    gcost_gpu_cycles(c, p.batch * p.m * p.n, nhwc ? C(DEPTHWISE_NHWC_OUTPUT) : C(DEPTHWISE_OUTPUT));
    add_operands(c, C(DEPTHWISE_MEMORY));
}

bool gcost_gpu_has_direct_groups(gcost_product p)
{
    const double channels = p.k / p.taps;
    return p.n == channels && channels >= least_group_width && channels <= most_group_width &&
           exp2(round(log2(channels))) == channels;
}

/* Tensor cores read NHWC, so cuDNN transposes other operands on the way in and out. */
static void add_conv(context *c, gcost_math math)
{
    const gcost_kernel *kernel = c->kernel;
    const gcost_product p = gcost_product_of(kernel);
    const double channels = p.k / p.taps;
    const bool grouped = kernel->kind == GCOST_KERNEL_GROUPED_CONV;
    const bool pointwise = kernel->kind == GCOST_KERNEL_POINTWISE_CONV;
    const bool stem = !grouped && channels < GCOST_STEM_CHANNELS;
    gcost_term *main = gcost_gpu_tiles(c, p, math,
                                       grouped     ? C(GROUPED_CONV)
                                       : stem      ? C(STEM_CONV)
                                       : pointwise ? C(POINTWISE_CONV)
                                                   : C(CONV));
    const bool aligned = is_aligned(channels, c->width) && is_aligned(p.n, c->width);
    if (grouped) {
        gcost_factor(main, C(GROUPED_ODD), !gcost_gpu_has_direct_groups(p));
        gcost_factor(main, C(GROUPED_NHWC), kernel->channels_last);
        gcost_factor(main, C(GROUPED_FP32), math == GCOST_MATH_FP32);
    } else if (math == GCOST_MATH_FP32) {
        gcost_factor(main, C(WINOGRAD), p.taps == winograd_taps && p.stride == 1 && !stem);
    } else {
        gcost_factor(main, C(UNALIGNED), !aligned && !stem);
        gcost_factor(main, C(INT8_CONV), math == GCOST_MATH_INT8);
    }
    gcost_factor(main, C(STEM_SLOPE), stem ? log2(p.taps / usual_stem_taps) : 0);
    add_operands(c, stem ? C(STEM_MEMORY) : C(CONV_MEMORY));
    const double pixels = gcost_size_of(gcost_window_outputs(kernel->work->window));
    const double activations = kernel->read_bytes + kernel->written_bytes;
    if (math != GCOST_MATH_FP32 && !kernel->channels_last)
        gcost_gpu_traffic(c, GCOST_LANE_PASSES, 2 * activations, 0,
                          !pointwise || p.stride > 1     ? C(CONV_LAYOUT)
                          : is_aligned(pixels, c->width) ? C(POINTWISE_LAYOUT)
                                                         : C(POINTWISE_ODD_LAYOUT));
    else if (math != GCOST_MATH_FP32 && !aligned && !stem)
        gcost_gpu_traffic(c, GCOST_LANE_PASSES, 2 * activations, 0, C(CHANNEL_PADDING));
}

/* FlashAttention works on tiles of queries and keys, with heads padded to a small tile. Under a
 * causal mask it skips the tiles above the diagonal: at most half. */
static void add_attention(context *c, gcost_math math)
{
    const gcost_kernel *kernel = c->kernel;
    const gcost_product p = gcost_product_of(kernel);
    const unsigned traits = kernel->work->traits;
    const double queries = gcost_round_up(p.m, p.m > fragment ? tile : fragment);
    const double keys = gcost_round_up(p.n, tile);
    const double kept =
        traits & GCOST_CAUSAL && p.m > 1 ? fmin(1, 1 - (p.m - largest_tile) / (2 * p.n)) : 1;
    const double share = fmax(kept, 0.5), scores = p.batch * queries * keys * share;
    const double macs = 2 * scores * gcost_round_up(p.k, small_tile); /* of both products */
    const double seconds = 2 * macs / c->executor->device->peak[math];
    gcost_term *main = gcost_term_of(c->terms, GCOST_LANE_COMPUTE, seconds, C(CONTRACTION),
                                     gcost_maths[math].gpu.rate, C(ATTENTION));
    add_rate(c, main, math);
    gcost_factor(main, C(ATTENTION_MASK), (traits & GCOST_MASKED) != 0);
    gcost_factor(gcost_gpu_cycles(c, scores, C(ATTENTION_SCORE)), C(ATTENTION_MASK),
                 (traits & GCOST_MASKED) != 0);
    gcost_term_of(c->terms, GCOST_LANE_COMPUTE,
                  seconds / (p.batch * ceil(queries / tile)) * c->executor->units,
                  C(ATTENTION_TAIL));
    add_operands(c, C(ATTENTION_MEMORY));
}

/* Two batched products and a softmax, in FP32. */
static void add_unfused_attention(context *c)
{
    const gcost_kernel *kernel = c->kernel;
    const gcost_product p = gcost_product_of(kernel);
    const double padded =
        gcost_round_up(p.m, small_tile) * gcost_round_up(p.n, small_tile) / (p.m * p.n);
    gcost_term_of(c->terms, GCOST_LANE_COMPUTE,
                  2 * kernel->macs * padded / c->executor->device->peak[GCOST_MATH_FP32],
                  C(CONTRACTION), C(UNFUSED_ATTENTION));
    gcost_gpu_traffic(c, GCOST_LANE_PASSES,
                      unfused_bytes_per_score * p.batch * p.m * p.n +
                          unfused_operand_passes * (kernel->read_bytes + kernel->written_bytes),
                      0, C(UNFUSED_ATTENTION));
    gcost_term_of(c->terms, GCOST_LANE_LAUNCH, unfused_launches * GCOST_MICROSECOND, C(LAUNCH));
}

static void add_map(context *c, gcost_coefficient passes)
{
    static const gcost_coefficient walks[] = {[GCOST_ACCESS_DENSE] = C(ELEMENTWISE),
                                              [GCOST_ACCESS_MIXED] = C(MIXED),
                                              [GCOST_ACCESS_STRIDED] = C(STRIDED),
                                              [GCOST_ACCESS_TRANSPOSED] = C(TRANSPOSED)};
    const gcost_kernel *kernel = c->kernel;
    gcost_gpu_cycles(c, kernel->elements, walks[kernel->access]);
    gcost_gpu_cycles(c, kernel->other_flops - kernel->elements, C(ARITHMETIC));
    add_operands(c, kernel->access == GCOST_ACCESS_TRANSPOSED ? C(TRANSPOSED_MEMORY) : passes);
}

/* Whether each position stands for a run of elements that fills a warp, as an embedding's row or a
 * slice does. Such a gather is a strided copy. */
static bool gathers_runs(const context *c)
{
    enum { WARP_THREADS = 32 };
    const gcost_work *work = c->kernel->work;
    double positions = 1;
    for (size_t i = 0; i < work->operand_count; i++)
        if (work->operands[i].role == GCOST_ROLE_INDEX)
            positions = fmax(positions, gcost_size_of(work->operands[i].values));
    return c->executor->model >= GCOST_THIRD_LATENCY_MODEL &&
           positions * WARP_THREADS <= gcost_size_of(work->written);
}

/* PyTorch resamples an NCHW image with a thread for each pixel, which walks the planes
 * one by one: a small image leaves nearly all of the device idle. */
static void add_gather(context *c)
{
    const gcost_kernel *kernel = c->kernel;
    const bool resamples = kernel->work->traits & GCOST_INTERPOLATE;
    gcost_gpu_cycles(c, kernel->elements,
                     resamples         ? C(INTERPOLATE)
                     : gathers_runs(c) ? C(STRIDED)
                                       : C(GATHER));
    add_operands(c, C(COPY_MEMORY));
    if (resamples && kernel->other_flops > 0 && !kernel->channels_last &&
        gcost_follows(c->executor->rules, GCOST_RESIZES_BY_PIXEL))
        gcost_term_of(c->terms, GCOST_LANE_COMPUTE, kernel->planes / c->executor->clock_hz,
                      C(BLEND_STEP));
}

/* The switch has no default, so that the compiler asks for a new class's terms. */
static void add_class(context *c)
{
    const gcost_kernel *kernel = c->kernel;
    const double elements = kernel->elements, rows = gcost_row_count(kernel);
    const bool nhwc = kernel->channels_last;
    const gcost_math math = gcost_math_on(c->executor->device, kernel->math);
    switch (kernel->kind) {
    case GCOST_KERNEL_MATMUL:
    case GCOST_KERNEL_BATCHED_MATMUL:
    case GCOST_KERNEL_RECURRENT:
        if (kernel->kind == GCOST_KERNEL_MATMUL &&
            (c->executor->is_engine || kernel->work->traits & GCOST_GROUPED))
            gcost_gpu_layer_product(c, math);
        else
            add_matmul(c, math);
        break;
    case GCOST_KERNEL_CONV:
    case GCOST_KERNEL_POINTWISE_CONV:
    case GCOST_KERNEL_GROUPED_CONV:
        add_conv(c, math);
        break;
    case GCOST_KERNEL_DEPTHWISE_CONV:
        add_depthwise(c);
        break;
    case GCOST_KERNEL_ATTENTION:
        if (kernel->paged)
            gcost_gpu_paged_attention(c, math);
        else if (kernel->unfused)
            add_unfused_attention(c);
        else
            add_attention(c, math);
        break;
    case GCOST_KERNEL_BATCH_NORM:
        gcost_gpu_cycles(c, elements, nhwc ? C(BATCH_NORM_NHWC) : C(BATCH_NORM));
        gcost_gpu_cycles(c, nhwc ? 0 : kernel->planes, C(PLANE));
        add_operands(c, C(BATCH_NORM_MEMORY));
        break;
    case GCOST_KERNEL_LAYER_NORM:
        gcost_gpu_cycles(c, elements, C(LAYER_NORM));
        gcost_gpu_cycles(c, rows, C(NORM_ROW));
        add_operands(c, C(NORM_MEMORY));
        break;
    case GCOST_KERNEL_GROUP_NORM:
        gcost_gpu_cycles(c, elements, C(GROUP_NORM));
        add_operands(c, C(GROUP_NORM_MEMORY));
        break;
    case GCOST_KERNEL_SOFTMAX:
        gcost_gpu_cycles(c, elements, C(SOFTMAX));
        gcost_gpu_cycles(c, rows, C(REDUCE_ROW));
        add_operands(c, C(SOFTMAX_MEMORY));
        break;
    case GCOST_KERNEL_REDUCE:
        gcost_gpu_cycles(c, elements, rows > 0 ? C(REDUCE) : C(REDUCE_ACROSS));
        gcost_gpu_cycles(c, rows, C(REDUCE_ROW));
        add_operands(c, C(REDUCE_MEMORY));
        break;
    case GCOST_KERNEL_POOL:
        gcost_gpu_cycles(c, kernel->other_flops, nhwc ? C(POOL_NHWC) : C(POOL));
        add_operands(c, C(POOL_MEMORY));
        break;
    case GCOST_KERNEL_GATHER:
        add_gather(c);
        break;
    case GCOST_KERNEL_CONCAT:
        gcost_gpu_cycles(c, elements,
                         kernel->access == GCOST_ACCESS_STRIDED ||
                                 kernel->access == GCOST_ACCESS_TRANSPOSED
                             ? C(STRIDED_CONCAT)
                             : C(CONCAT));
        add_operands(c, C(CONCAT_MEMORY));
        break;
    case GCOST_KERNEL_SEQUENTIAL:
        if (kernel->work && kernel->work->traits & (GCOST_ALL_REDUCE | GCOST_ALL_GATHER)) {
            gcost_gpu_exchange(c);
            break;
        }
        /* Only a recurrence's tokens are in turn: the elements of its state fill the lanes. */
        if (kernel->work && kernel->work->traits & GCOST_SCAN)
            gcost_gpu_cycles(c, kernel->other_flops + kernel->macs, C(ARITHMETIC));
        else
            gcost_gpu_cycles(
                c,
                fmax(elements, (kernel->other_flops + kernel->macs) / flops_per_sequential_element),
                C(SEQUENTIAL));
        add_operands(c, C(COPY_MEMORY));
        break;
    case GCOST_KERNEL_ELEMENTWISE:
        add_map(c, C(ELEMENTWISE_MEMORY));
        break;
    case GCOST_KERNEL_COPY:
        add_map(c, C(COPY_MEMORY));
        break;
    case GCOST_KERNEL_CLASS_COUNT:
        break;
    }
}

void gcost_gpu_terms(const gcost_executor *executor, const gcost_kernel *kernel, gcost_terms *terms)
{
    const double cycles_s = executor->units * executor->clock_hz;
    context c = {executor,
                 kernel,
                 terms,
                 .cycle_s = 1 / (lanes_per_unit * cycles_s),
                 .cached_s = 1 / (cache_bytes_per_cycle * cycles_s),
                 .width = gcost_dtype_bits(kernel->dtype) / 8.0};
    gcost_term *launch = gcost_term_of(terms, GCOST_LANE_LAUNCH, GCOST_MICROSECOND, C(LAUNCH));
    gcost_factor(launch, gcost_convolves(kernel->kind) ? C(CONV_LAUNCH) : C(CONTRACTION_LAUNCH),
                 gcost_contracts(kernel->kind));
    gcost_factor(launch, C(GRAPH_LAUNCH), executor->replayed);
    gcost_factor(launch, C(CLOCK_SLOPE), log2(usual_clock_hz / executor->clock_hz));
    gcost_factor(launch, C(AGE_SLOPE), gcost_process_age(executor->device));
    if (!gcost_contracts(kernel->kind))
        gcost_gpu_cycles(&c, kernel->indexed, C(FUSED_INDEX));
    if (!executor->trains || !gcost_gpu_step_class(&c))
        add_class(&c);
    if (kernel->packed && kernel->kind != GCOST_KERNEL_DEPTHWISE_CONV && !c.unpacked)
        gcost_gpu_cycles(&c, gcost_size_of(kernel->work->weights), C(UNPACK));
    if (executor->trains)
        gcost_gpu_step_factors(&c);
    add_power(&c);
    for (size_t i = 0; executor->trains && i < terms->count; i++)
        gcost_factor(&terms->at[i], C(STEP_ENERGY), terms->at[i].lane == GCOST_LANE_POWER);
}
