/* The terms of a GPU's kernel that the runtime runs on the host. Nothing was measured for them. */
#include "estimators/latency/terms.h"

/* Assumed for each core of the host: a 3 GHz x86 with AVX2, whose two FMA units do 32 operations a
 * cycle in FP32 and twice that in INT8, and a server's share of bandwidth and cache. */
static const double clock_hz = 3e9, fp32_per_cycle = 32, int8_per_cycle = 64;
static const double bandwidth_bytes_s = 6e9, cache_bytes = 2e6;

/* By the CPU's model, at its priors. */
static double host_s(const gcost_executor *gpu, const gcost_kernel *kernel)
{
    const double cores = gpu->host_cores;
    const gcost_device device = {.architecture = "x86",
                                 .kind = GCOST_CPU,
                                 .units = cores,
                                 .peak = {[GCOST_MATH_FP32] = fp32_per_cycle * clock_hz * cores,
                                          [GCOST_MATH_INT8] = int8_per_cycle * clock_hz * cores}};
    const gcost_executor host = {.device = &device,
                                 .rules = gpu->host_rules,
                                 .units = cores,
                                 .cores = {.speed = 1},
                                 .clock_hz = clock_hz,
                                 .bandwidth_bytes_s = bandwidth_bytes_s * cores,
                                 .cache_bytes = cache_bytes * cores};
    const gcost_coefficients priors = gcost_coefficients_of(&(gcost_target){&device}, 0);
    gcost_terms terms = {0};
    gcost_cpu_terms(&host, kernel, &terms);
    return gcost_lanes_of(terms.at, terms.count, &priors, NULL).device_s;
}

/* The GPU waits for both, so they overlap nothing. */
void gcost_fallback_terms(const gcost_executor *executor, const gcost_kernel *kernel,
                          gcost_terms *terms)
{
    gcost_term_of(terms, GCOST_LANE_PASSES,
                  gcost_host_copies_s(kernel->copies, kernel->copied_bytes), GCOST_C_GPU_HOST_COPY);
    if (kernel->on_host)
        gcost_term_of(terms, GCOST_LANE_PASSES, host_s(executor, kernel), GCOST_C_GPU_FALLBACK);
}
