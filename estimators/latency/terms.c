/* Builds and evaluates terms; what GPUs and CPUs have in common. */
#include "estimators/latency/terms.h"

#include "estimators/latency/steps.h"
#include "ir/description.h"

#include <assert.h>
#include <math.h>

/* Assumed where a data sheet has no clock. */
static const double usual_clock_hz[] = {[GCOST_GPU] = 1.5e9, [GCOST_CPU] = 3e9};

/* Assumed: the cores that run what falls back to the host, unless a GPU has fewer to itself. */
static const double usual_host_cores = 4;

/* In NeuSight's tables, large additions reach 76% of the bandwidth with inline ECC, and 88%
 * without. */
static const double inline_ecc_bandwidth_share = 0.86;

/* Assumed: a card draws a fixed power and a share of its limit at any clock, and a small module
 * no more than the last share. The coefficient `energy` scales what is left. */
static const double idle_w = 20, idle_power_share = 0.12, most_idle_power_share = 0.4;

/* Assumed: weights can keep half of the cache from one call to the next. */
static const double weights_cache_share = 0.5;

/* Arithmetic that is this many times slower than FP32, as FP16 is on a P4, is done in FP32. */
static const double slowest_useful_math = 4;

/* The powers of the p-norms that stand for a maximum; a greater one is closer to it. They were
 * chosen on held-out error. */
static const double throttling_sharpness = 4, queueing_sharpness = 6;

gcost_term *gcost_append_term(gcost_terms *terms, gcost_lane lane, double seconds,
                              const gcost_coefficient *factors, size_t count)
{
    assert(terms->count < GCOST_MAX_TERMS);
    gcost_term *term = &terms->at[terms->count++];
    term->seconds = seconds > 0 ? seconds : 0;
    term->lane = (unsigned char)lane;
    term->count = 0; /* factors past it are never read */
    for (size_t i = 0; i < count; i++)
        gcost_factor(term, factors[i], 1);
    return term;
}

void gcost_factor(gcost_term *term, gcost_coefficient coefficient, double power)
{
    if (coefficient == GCOST_NO_COEFFICIENT || power == 0 || !isfinite(power))
        return;
    assert(term->count < GCOST_MAX_FACTORS);
    term->id[term->count] = (uint16_t)coefficient;
    term->power[term->count++] = (float)power;
}

double gcost_round_up(double size, double multiple)
{
    return ceil(size / multiple) * multiple;
}

/* A smooth step: all of a small size, half at the cache's own size, and a ninth at twice that. */
double gcost_cached_share(double bytes, double cache_bytes)
{
    if (cache_bytes <= 0)
        return 0;
    const double ratio = bytes / cache_bytes;
    return 1 / (1 + ratio * ratio * ratio);
}

/* An instance knows its host. A card by itself has that of its usual machines. */
static double host_slowness_of(const gcost_target *target)
{
    const gcost_instance none = {0}, *instance = target->instance ? target->instance : &none;
    const double known_hz[] = {instance->host_clock_hz, instance->clock_hz,
                               target->device->host_clock_hz};
    for (size_t i = 0; target->device->kind == GCOST_GPU && i < GCOST_COUNT_OF(known_hz); i++)
        if (known_hz[i] > 0)
            return log2(usual_clock_hz[GCOST_CPU] / known_hz[i]);
    return 0;
}

static double power_for_work_w(const gcost_device *device)
{
    return device->power_w - fmin(most_idle_power_share * device->power_w,
                                  idle_w + idle_power_share * device->power_w);
}

/* A CPU instance has its cores' share of the socket's bandwidth and cache. */
gcost_executor gcost_executor_of(const gcost_plan *plan, const gcost_target *target)
{
    const gcost_device *device = target->device;
    gcost_executor executor = {
        .device = device,
        .provider = &target->runtime->on[device->kind],
        .rules = gcost_rules_of(target),
        .model = gcost_latency_model_of(target),
        .units = device->units,
        .cores = {.speed = 1},
        .clock_hz = device->clock_hz > 0 ? device->clock_hz : usual_clock_hz[device->kind],
        .bandwidth_bytes_s = device->bandwidth_bytes_s,
        .cache_bytes = device->cache_bytes,
        .power_w = plan->burst ? 0 : power_for_work_w(device),
        .host_slowness = host_slowness_of(target),
        .host_cores = target->instance && target->instance->vcpus > 0
                          ? fmin(usual_host_cores, fmax(1, target->instance->vcpus / 2 /
                                                               fmax(1, target->instance->gpus)))
                          : usual_host_cores,
        .host_rules = target->runtime->on[GCOST_CPU].rules,
        .lone_kernel = plan->lone_kernel,
        .replayed = plan->replayed,
        .trains = plan->graph && plan->graph->training,
        .is_engine = gcost_is_engine(&target->runtime->on[device->kind].engine),
        .link = gcost_link_of((gcost_machine){device, target->instance})};
    executor.view_s = gcost_follows(executor.rules, GCOST_SIZES_ON_HOST)
                          ? target->runtime->on[GCOST_CPU].call_s
                          : executor.provider->call_s;
    executor.bandwidth_bytes_s *= device->inline_ecc ? inline_ecc_bandwidth_share : 1;
    if (device->kind == GCOST_CPU) {
        const double cores = target->instance && target->instance->cores > 0
                                 ? target->instance->cores
                                 : device->units;
        executor.threads = target->threads > 0 ? target->threads : (int)cores;
        executor.units = fmin(executor.threads, cores);
        executor.cores = gcost_cores_of(target, executor.units);
        executor.host_slowness =
            log2(usual_clock_hz[GCOST_CPU] / fmax(executor.clock_hz, device->boost_clock_hz));
        executor.bandwidth_bytes_s *= cores / device->units;
        executor.cache_bytes *= cores / device->units;
    }
    const gcost_description *description = plan->graph ? plan->graph->model->description : NULL;
    executor.layers = description ? (double)description->main.layer_count : 0;
    executor.sequences = plan->sequences;
    executor.quantized_cache = gcost_precisions[target->kv_precision].weights;
    executor.weights_cached =
        gcost_cached_share(plan->weight_bytes / weights_cache_share, executor.cache_bytes);
    return executor;
}

gcost_math gcost_math_on(const gcost_device *device, gcost_math wanted)
{
    const gcost_math_info *info = &gcost_maths[wanted];
    const gcost_math on_gpu[] = {wanted, info->gpu.stand_in, GCOST_MATH_FP32};
    const gcost_math on_cpu[] = {wanted, info->cpu.stand_in, info->cpu.second_stand_in,
                                 GCOST_MATH_FP32};
    const gcost_math *math = device->kind == GCOST_GPU ? on_gpu : on_cpu;
    /* A runtime that times its kernels, as TensorRT does, takes FP16 over an INT8 that is slower
     * even than TF32. */
    if (device->kind == GCOST_GPU && wanted == GCOST_MATH_INT8 &&
        device->peak[wanted] < device->peak[GCOST_MATH_TF32])
        math++;
    while (*math != GCOST_MATH_FP32 &&
           device->peak[*math] < device->peak[GCOST_MATH_FP32] / slowest_useful_math)
        math++;
    return *math;
}

static gcost_product product_of_window(const gcost_window *window)
{
    const double groups = (double)window->groups;
    const double taps = gcost_size_of(gcost_window_taps(window));
    const double positions = gcost_size_of(window->transposed ? gcost_window_inputs(window)
                                                              : gcost_window_outputs(window));
    return (gcost_product){
        .batch = groups,
        .m = gcost_size_of(window->batch) * positions,
        .n = gcost_size_of(window->out_channels) / groups * (window->transposed ? taps : 1),
        .k = gcost_size_of(window->in_channels) / groups * (window->transposed ? 1 : taps),
        .taps = taps,
        .stride = window->axes ? (double)window->axis[window->axes - 1].stride : 1};
}

gcost_product gcost_product_of(const gcost_kernel *kernel)
{
    const gcost_work *work = kernel->work;
    gcost_product p = {.taps = 1, .stride = 1};
    if (work->kind == GCOST_WORK_CONV || work->kind == GCOST_WORK_POOL) {
        p = product_of_window(work->window);
    } else if (work->kind == GCOST_WORK_ATTENTION) {
        p.batch = gcost_size_of(work->attention.batch) * gcost_size_of(work->attention.heads);
        p.m = gcost_size_of(work->attention.queries);
        p.n = gcost_size_of(work->attention.keys);
        p.k = gcost_size_of(work->attention.head_size);
    } else if (work->kind == GCOST_WORK_RECURRENT) {
        p.batch = work->recurrent.directions;
        p.m = gcost_size_of(work->recurrent.batch);
        p.k = gcost_size_of(work->recurrent.hidden_size);
        p.n = p.k * work->recurrent.gates;
    } else {
        p.batch = gcost_size_of(work->matmul.batch);
        p.m = gcost_size_of(work->matmul.m);
        p.n = gcost_size_of(work->matmul.n);
        p.k = gcost_size_of(work->matmul.k);
    }
    return (gcost_product){fmax(p.batch, 1), fmax(p.m, 1),    fmax(p.n, 1),
                           fmax(p.k, 1),     fmax(p.taps, 1), fmax(p.stride, 1)};
}

double gcost_row_count(const gcost_kernel *kernel)
{
    const gcost_work *work = kernel->work;
    if (work && work->kind == GCOST_WORK_POOL)
        return kernel->channels_last ? 0 : gcost_size_of(work->written);
    if (!work || (work->kind != GCOST_WORK_NORM && work->kind != GCOST_WORK_REDUCE))
        return 0;
    const bool over_pixels =
        kernel->channels_last && work->rows.count.size == (int64_t)kernel->planes;
    return gcost_size_of(work->rows.inner) > 1 || (work->kind == GCOST_WORK_REDUCE && over_pixels)
               ? 0
               : gcost_size_of(work->rows.count);
}

double gcost_peak_time_of(const gcost_executor *executor, const gcost_kernel *kernel)
{
    const gcost_device *device = executor->device;
    const double peak = device->peak[gcost_math_on(device, kernel->math)];
    const double streamed = kernel->weight_bytes * (1 - executor->weights_cached);
    const double share = fmin(1, executor->units * fmax(1, executor->cores.speed) / device->units);
    return fmax(2 * kernel->macs / (peak * share),
                streamed / (device->kind == GCOST_GPU ? device->bandwidth_bytes_s
                                                      : executor->bandwidth_bytes_s));
}

double gcost_roofline_of(const gcost_executor *executor, const gcost_kernel *kernel)
{
    const gcost_device *device = executor->device;
    return fmax(gcost_peak_time_of(executor, kernel),
                gcost_kernel_bytes(kernel) / (executor->device->kind == GCOST_GPU
                                                  ? device->bandwidth_bytes_s
                                                  : executor->bandwidth_bytes_s));
}

static gcost_term *add_host_time(const gcost_executor *executor, gcost_terms *terms,
                                 gcost_lane lane, double seconds)
{
    gcost_term *term = gcost_term_of(terms, lane, seconds, GCOST_C_HOST);
    gcost_factor(
        term, executor->device->kind == GCOST_GPU ? GCOST_C_GPU_HOST_SLOPE : GCOST_C_CPU_HOST_SLOPE,
        executor->host_slowness);
    gcost_factor(term, GCOST_C_CPU_PROCESS_SLOPE, executor->cores.age);
    gcost_factor(term, GCOST_C_CPU_NARROW_SLOPE, fmax(0, -executor->cores.width));
    return term;
}

void gcost_kernel_terms(const gcost_executor *executor, const gcost_kernel *kernel,
                        gcost_terms *terms)
{
    const gcost_kernel in_step = executor->trains ? gcost_step_kernel(kernel) : (gcost_kernel){0};
    kernel = executor->trains ? &in_step : kernel;
    terms->count = 0;
    const double calls = executor->replayed ? 0 : kernel->calls;
    gcost_term *call =
        add_host_time(executor, terms, GCOST_LANE_HOST, calls * executor->provider->call_s);
    if (gcost_contracts(kernel->kind))
        gcost_factor(call, gcost_convolves(kernel->kind) ? GCOST_C_CONV_CALL : GCOST_C_MATMUL_CALL,
                     1);
    if (kernel->kind == GCOST_KERNEL_BATCH_NORM)
        gcost_factor(call, GCOST_C_BATCH_NORM_CALL, 1);
    if (executor->trains)
        gcost_step_call(kernel, call);
    if (executor->device->kind == GCOST_CPU)
        gcost_cpu_terms(executor, kernel, terms);
    else if (!kernel->on_host)
        gcost_gpu_terms(executor, kernel, terms);
    if (executor->trains && executor->device->kind == GCOST_CPU)
        gcost_cpu_step_factors(kernel, terms);
    if (kernel->on_host || kernel->copies > 0)
        gcost_fallback_terms(executor, kernel, terms);
}

static void add_host_microseconds(const gcost_executor *executor, gcost_terms *terms,
                                  gcost_lane lane, double count, gcost_coefficient each)
{
    gcost_factor(add_host_time(executor, terms, lane, count * GCOST_MICROSECOND), each, 1);
}

static bool exchanges(const gcost_plan *plan)
{
    for (size_t i = 0; i < plan->kernels.count; i++)
        if (plan->kernels.at[i].work && plan->kernels.at[i].work->traits & GCOST_ALL_REDUCE)
            return true;
    return false;
}

/* An engine schedules the next step while the device runs this one, but for what needs its tokens.
 */
static void add_engine_step(const gcost_executor *executor, const gcost_plan *plan,
                            gcost_terms *terms)
{
    add_host_microseconds(executor, terms, GCOST_LANE_HOST, 1, GCOST_C_SCHEDULING);
    add_host_microseconds(executor, terms, GCOST_LANE_HOST, plan->sequences, GCOST_C_SEQUENCE);
    add_host_microseconds(executor, terms, GCOST_LANE_REQUEST, plan->sequences,
                          GCOST_C_SEQUENCE_WAIT);
    add_host_microseconds(executor, terms, GCOST_LANE_REQUEST, exchanges(plan),
                          GCOST_C_GPU_PARALLEL_STEP);
    gcost_term_of(terms, GCOST_LANE_REQUEST,
                  plan->sequences * plan->vocabulary * sizeof(float) / executor->bandwidth_bytes_s,
                  GCOST_C_SAMPLING);
}

void gcost_request_terms(const gcost_executor *executor, const gcost_plan *plan, gcost_terms *terms)
{
    const gcost_provider *provider = executor->provider;
    terms->count = 0;
    if (plan->intake_tokens > 0) {
        add_host_microseconds(executor, terms, GCOST_LANE_REQUEST, 1, GCOST_C_INTAKE);
        add_host_microseconds(executor, terms, GCOST_LANE_REQUEST, plan->intake_tokens,
                              GCOST_C_TOKENIZING);
        return;
    }
    if (executor->is_engine && plan->sequences > 0)
        add_engine_step(executor, plan, terms);
    if (!gcost_follows(executor->rules, GCOST_COMPILES_VIEWS))
        gcost_factor(
            add_host_time(executor, terms, GCOST_LANE_HOST, plan->views * executor->view_s),
            GCOST_C_VIEW_CALL, 1);
    if (!plan->lone_kernel)
        gcost_factor(add_host_time(executor, terms, GCOST_LANE_REQUEST, provider->request_s),
                     GCOST_C_REQUEST, 1);
}

/* The smooth maximum is the 3-norm: two equal lanes take a quarter longer than either. */
gcost_lanes gcost_lanes_of(const gcost_term *terms, size_t count, const gcost_coefficients *with,
                           double *values)
{
    gcost_lanes lanes = {0};
    for (size_t i = 0; i < count; i++) {
        const gcost_term *term = &terms[i];
        double exponent = 0;
        for (int j = 0; j < term->count && term->seconds > 0; j++)
            exponent += term->power[j] * with->log[term->id[j]];
        const double value = term->seconds * exp(exponent);
        lanes.lane[term->lane] += value;
        if (values)
            values[i] = value;
    }
    const double *lane = lanes.lane;
    const double compute = lane[GCOST_LANE_COMPUTE], memory = lane[GCOST_LANE_MEMORY];
    lanes.overlapped_s = cbrt(compute * compute * compute + memory * memory * memory);
    lanes.device_s = lanes.overlapped_s + lane[GCOST_LANE_PASSES] + lane[GCOST_LANE_LAUNCH];
    return lanes;
}

double gcost_lane_slope(const gcost_lanes *lanes, gcost_lane lane)
{
    if (lane != GCOST_LANE_COMPUTE && lane != GCOST_LANE_MEMORY)
        return 1;
    const double share = lanes->overlapped_s > 0 ? lanes->lane[lane] / lanes->overlapped_s : 0;
    return share * share;
}

void gcost_lanes_add(gcost_lanes *sums, const gcost_lanes *part, double runs)
{
    for (int i = 0; i < GCOST_LANE_COUNT; i++)
        sums->lane[i] += runs * part->lane[i];
    sums->device_s += runs * part->device_s;
}

static double smooth_maximum(double a, double b, double sharpness)
{
    const double greater = fmax(a, b);
    return greater > 0 ? greater * pow(1 + pow(fmin(a, b) / greater, sharpness), 1 / sharpness) : 0;
}

static double share_of(double part, double whole, double sharpness)
{
    return whole > 0 ? pow(part / whole, sharpness - 1) : 0;
}

/* A card lowers its clock until its mean power is within the limit, and gains some efficiency as
 * it does. Its queue hides the shorter of its own time and the host's, but for stretches where it
 * runs dry. On a CPU the same thread is host and device. */
gcost_overlap gcost_overlap_of(gcost_device_kind kind, const gcost_lanes *sums)
{
    const double throttling = throttling_sharpness, queueing = queueing_sharpness;
    const double power_s = sums->lane[GCOST_LANE_POWER], host_s = sums->lane[GCOST_LANE_HOST];
    const double request_s = sums->lane[GCOST_LANE_REQUEST];
    if (kind == GCOST_CPU)
        return (gcost_overlap){sums->device_s + host_s + request_s, 1, 0, 1, sums->device_s};
    const double busy_s = smooth_maximum(sums->device_s, power_s, throttling);
    const double seconds = smooth_maximum(busy_s, host_s, queueing);
    const double by_busy = share_of(busy_s, seconds, queueing);
    return (gcost_overlap){seconds + request_s,
                           by_busy * share_of(sums->device_s, busy_s, throttling),
                           by_busy * share_of(power_s, busy_s, throttling),
                           share_of(host_s, seconds, queueing), busy_s};
}
