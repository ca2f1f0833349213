/* A gradient is priced as its forward kernel, times factors for the kernels that the libraries use
 * instead. Batch statistics and the optimizer have terms of their own. */
#include "estimators/latency/steps.h"

#include <math.h>

#define C(name) GCOST_C_GPU_##name

static gcost_task task_of(const gcost_kernel *kernel)
{
    return kernel->work ? kernel->work->task : GCOST_TASK_FORWARD;
}

static bool is_gradient(const gcost_kernel *kernel)
{
    return task_of(kernel) == GCOST_TASK_INPUT_GRADIENT ||
           task_of(kernel) == GCOST_TASK_WEIGHT_GRADIENT;
}

static bool takes_statistics(const gcost_kernel *kernel)
{
    return kernel->work && kernel->work->traits & GCOST_BATCH_STATISTICS;
}

gcost_kernel gcost_step_kernel(const gcost_kernel *kernel)
{
    gcost_kernel run = *kernel;
    if (takes_statistics(kernel))
        run.kind = GCOST_KERNEL_BATCH_NORM;
    /* The memory-efficient kernel keeps FP32's accuracy, whatever allow_tf32 says. */
    if (kernel->kind == GCOST_KERNEL_ATTENTION && kernel->math == GCOST_MATH_TF32)
        run.math = GCOST_MATH_FP32;
    return run;
}

/* Each of the optimizer's operations writes one tensor of the parameter's size. */
static double update_operations(const gcost_kernel *kernel)
{
    const double elements = gcost_size_of(gcost_elements(kernel->nodes.at[0]->out[0]));
    return fmax(1, gcost_size_of(kernel->work->written) / fmax(1, elements));
}

void gcost_step_call(const gcost_kernel *kernel, gcost_term *call)
{
    if (task_of(kernel) == GCOST_TASK_UPDATE) {
        call->seconds = call->seconds > 0 ? update_operations(kernel) * GCOST_MICROSECOND : 0;
        gcost_factor(call, GCOST_C_UPDATE_CALL, 1);
    } else {
        gcost_factor(call, is_gradient(kernel) ? GCOST_C_BACKWARD_CALL : GCOST_C_STEP_CALL, 1);
    }
}

/* cuDNN reduces each channel of an NCHW tensor in one block, so the last wave of channels leaves
 * multiprocessors idle. Both layouts read the input once for its sums and again to normalize it. */
static void add_statistics(gcost_gpu_kernel *c)
{
    const gcost_kernel *kernel = c->kernel;
    const bool nhwc = kernel->channels_last;
    const double channels = fmax(1, gcost_size_of(kernel->work->rows.count));
    gcost_gpu_cycles(c, kernel->elements, nhwc ? C(STATISTICS_NHWC) : C(STATISTICS));
    gcost_gpu_cycles(c, nhwc ? 0 : kernel->elements / channels * c->executor->units,
                     C(STATISTICS_TAIL));
    gcost_gpu_traffic(c, GCOST_LANE_MEMORY, kernel->read_bytes + kernel->written_bytes,
                      kernel->weight_bytes,
                      nhwc ? C(STATISTICS_NHWC_MEMORY) : C(STATISTICS_MEMORY));
}

/* The foreach and fused kernels take many parameters in one launch, and find none in the cache. */
static void add_update(gcost_gpu_kernel *c)
{
    const double bytes = gcost_kernel_bytes(c->kernel);
    for (size_t i = 0; i < c->terms->count; i++)
        if (c->terms->at[i].lane == GCOST_LANE_LAUNCH)
            c->terms->at[i].seconds = 0;
    gcost_term_of(c->terms, GCOST_LANE_MEMORY, bytes / c->executor->bandwidth_bytes_s, C(MEMORY),
                  C(UPDATE_MEMORY));
    c->missed_bytes += bytes;
}

bool gcost_gpu_step_class(gcost_gpu_kernel *c)
{
    if (task_of(c->kernel) == GCOST_TASK_UPDATE)
        add_update(c);
    else if (takes_statistics(c->kernel))
        add_statistics(c);
    else
        return false;
    return true;
}

static gcost_coefficient conv_gradient_of(const gcost_kernel *kernel, gcost_product p)
{
    const bool nhwc = kernel->channels_last;
    if (kernel->kind == GCOST_KERNEL_DEPTHWISE_CONV)
        return nhwc ? C(DEPTHWISE_NHWC_GRADIENT) : C(DEPTHWISE_GRADIENT);
    if (kernel->kind == GCOST_KERNEL_GROUPED_CONV)
        return nhwc ? C(GROUPED_NHWC_GRADIENT) : C(GROUPED_GRADIENT);
    if (p.k / p.taps < GCOST_STEM_CHANNELS)
        return C(STEM_GRADIENT);
    return kernel->kind == GCOST_KERNEL_POINTWISE_CONV ? C(POINTWISE_GRADIENT) : C(CONV_GRADIENT);
}

static void scale_conv_gradient(const gcost_kernel *kernel, gcost_term *term)
{
    if (term->lane != GCOST_LANE_COMPUTE) {
        gcost_factor(term,
                     term->lane == GCOST_LANE_PASSES ? C(GRADIENT_LAYOUT) : C(CONV_GRADIENT_MEMORY),
                     1);
        return;
    }
    const gcost_product p = gcost_product_of(kernel);
    gcost_factor(term, conv_gradient_of(kernel, p), 1);
    gcost_factor(term, C(STRIDED_GRADIENT),
                 p.stride > 1 && task_of(kernel) == GCOST_TASK_INPUT_GRADIENT);
    gcost_factor(term, C(GROUPED_ODD_GRADIENT),
                 kernel->kind == GCOST_KERNEL_GROUPED_CONV && kernel->channels_last &&
                     !gcost_gpu_has_direct_groups(p));
    const bool depthwise = kernel->kind == GCOST_KERNEL_DEPTHWISE_CONV;
    gcost_factor(term, depthwise ? C(DEPTHWISE_FP32_GRADIENT) : C(FP32_GRADIENT),
                 kernel->dtype == GCOST_FLOAT32 &&
                     (!depthwise || p.taps >= GCOST_MOST_DIRECT_TAPS));
    if (depthwise)
        gcost_factor(term, C(DEPTHWISE_GRADIENT_SLOPE), log2(p.taps / GCOST_USUAL_TAPS));
}

/* A product's gradient has its own traffic already, as has attention's. */
static gcost_coefficient gradient_of(const gcost_kernel *kernel, gcost_lane lane)
{
    switch (kernel->kind) {
    case GCOST_KERNEL_MATMUL:
    case GCOST_KERNEL_BATCHED_MATMUL:
    case GCOST_KERNEL_RECURRENT:
        return lane == GCOST_LANE_COMPUTE ? C(MATMUL_GRADIENT) : GCOST_NO_COEFFICIENT;
    case GCOST_KERNEL_ATTENTION: /* unfused, it is priced by its MACs */
        return lane == GCOST_LANE_COMPUTE && !kernel->unfused ? C(ATTENTION_GRADIENT)
                                                              : GCOST_NO_COEFFICIENT;
    case GCOST_KERNEL_BATCH_NORM:
        return GCOST_NO_COEFFICIENT;
    case GCOST_KERNEL_LAYER_NORM:
    case GCOST_KERNEL_GROUP_NORM:
    case GCOST_KERNEL_SOFTMAX:
        return C(NORM_GRADIENT);
    case GCOST_KERNEL_POOL:
        return C(POOL_GRADIENT);
    case GCOST_KERNEL_GATHER:
        return C(SCATTER);
    case GCOST_KERNEL_REDUCE:
        return C(GRADIENT_SUM);
    default:
        return C(MAP_GRADIENT);
    }
}

void gcost_gpu_step_factors(const gcost_gpu_kernel *c)
{
    const gcost_kernel *kernel = c->kernel;
    for (gcost_term *term = c->terms->at; term < c->terms->at + c->terms->count; term++) {
        if (!gcost_is_device_lane(term->lane) || term->lane == GCOST_LANE_LAUNCH)
            continue;
        gcost_factor(term,
                     term->lane != GCOST_LANE_COMPUTE ? C(STEP_MEMORY)
                     : term->id[0] == C(ISSUE)        ? C(STEP_ISSUE)
                                                      : C(STEP_COMPUTE),
                     1);
        if (is_gradient(kernel) && gcost_convolves(kernel->kind))
            scale_conv_gradient(kernel, term);
        else if (is_gradient(kernel))
            gcost_factor(term, gradient_of(kernel, term->lane), 1);
    }
}

static gcost_coefficient cpu_factor_of(const gcost_kernel *kernel)
{
    if (task_of(kernel) == GCOST_TASK_UPDATE)
        return GCOST_C_CPU_UPDATE;
    if (takes_statistics(kernel))
        return GCOST_C_CPU_STATISTICS;
    if (!is_gradient(kernel))
        return GCOST_NO_COEFFICIENT;
    if (gcost_convolves(kernel->kind))
        return kernel->kind == GCOST_KERNEL_DEPTHWISE_CONV ? GCOST_C_CPU_DEPTHWISE_GRADIENT
                                                           : GCOST_C_CPU_CONV_GRADIENT;
    if (kernel->kind == GCOST_KERNEL_ATTENTION)
        return GCOST_C_CPU_ATTENTION_GRADIENT;
    return gcost_contracts(kernel->kind) ? GCOST_C_CPU_MATMUL_GRADIENT : GCOST_C_CPU_OTHER_GRADIENT;
}

void gcost_cpu_step_factors(const gcost_kernel *kernel, gcost_terms *terms)
{
    for (gcost_term *term = terms->at; term < terms->at + terms->count; term++)
        gcost_factor(term, cpu_factor_of(kernel), term->lane == GCOST_LANE_COMPUTE);
}
