/* Adds up a plan's kernels, and says how far to trust the sum. */
#include "estimators/latency/evidence.h"
#include "estimators/latency/terms.h"

#include <math.h>

const char *const gcost_limit_names[] = {"compute", "memory", "launch", NULL};

/* A copy has no arithmetic. Its time in the compute lane is for loads, stores and their addresses.
 */
static gcost_limit limit_of(const gcost_kernel *kernel, const gcost_lanes *lanes)
{
    const double *lane = lanes->lane;
    const double memory = lane[GCOST_LANE_MEMORY] + lane[GCOST_LANE_PASSES];
    const bool copies = kernel->kind == GCOST_KERNEL_COPY || gcost_kernel_flops(kernel) == 0;
    return lane[GCOST_LANE_LAUNCH] > fmax(lane[GCOST_LANE_COMPUTE], memory) ? GCOST_BY_LAUNCH
           : lane[GCOST_LANE_COMPUTE] > memory && !copies                   ? GCOST_BY_COMPUTE
                                                                            : GCOST_BY_MEMORY;
}

typedef struct {
    gcost_lanes lanes;
    gcost_limit limit;
    double peak_s, roofline_s;
} one_run;

static one_run one_run_of(const gcost_executor *executor, const gcost_kernel *kernel,
                          const gcost_coefficients *with)
{
    gcost_terms terms;
    gcost_kernel_terms(executor, kernel, &terms);
    const gcost_lanes lanes = gcost_lanes_of(terms.at, terms.count, with, NULL);
    return (one_run){lanes, limit_of(kernel, &lanes), gcost_peak_time_of(executor, kernel),
                     gcost_roofline_of(executor, kernel)};
}

/* Coefficients that were fitted to small kernels may put a large one above the data sheet's peak.
 * No call is predicted to beat that peak, unless the user's own timings show the sheet to be low.
 */
static double least_busy_s(const gcost_target *target, double peak_s)
{
    const gcost_calibration *pair = target->tiers[GCOST_TIER_PAIR];
    return pair && pair->from_user ? 0 : peak_s;
}

/* The latency is the sum of the device's and the host's time, each by its slope in their overlap.
 * Each kernel's share follows, and with it the time under each limit. A power limit slows every
 * kernel alike. */
gcost_latency gcost_predict_latency(const gcost_plan *plan, const gcost_target *target,
                                    gcost_kernel_time *times)
{
    const gcost_executor executor = gcost_executor_of(plan, target);
    const gcost_coefficients with = gcost_coefficients_of(target, GCOST_TIER_COUNT);
    gcost_workload workload = gcost_workload_of(plan);
    gcost_latency p = {.threads = executor.threads};
    gcost_terms terms;
    gcost_request_terms(&executor, plan, &terms);
    gcost_lanes sums = gcost_lanes_of(terms.at, terms.count, &with, NULL);
    double calls_s = 0, peak_s = 0;
    one_run by_family[1 + GCOST_MAX_FAMILIES];
    bool priced[1 + GCOST_MAX_FAMILIES] = {0};
    for (size_t i = 0; i < plan->kernels.count; i++) {
        const gcost_kernel *kernel = &plan->kernels.at[i];
        one_run *run = &by_family[kernel->family];
        if (!priced[kernel->family])
            *run = one_run_of(&executor, kernel, &with);
        priced[kernel->family] = kernel->family != 0;
        const gcost_kernel_time time = {kernel->runs * run->lanes.lane[GCOST_LANE_HOST],
                                        kernel->runs * run->lanes.device_s, run->limit};
        gcost_lanes_add(&sums, &run->lanes, kernel->runs);
        p.limited_s[time.limit] += time.device_s;
        workload.class_s[kernel->kind] += time.device_s;
        calls_s += time.latency_s;
        peak_s += kernel->runs * run->peak_s;
        p.roofline_s += kernel->runs * run->roofline_s;
        if (times)
            times[i] = time;
    }

    gcost_lanes floored = sums;
    floored.device_s = fmax(sums.device_s, least_busy_s(target, peak_s));
    const gcost_overlap overlap = gcost_overlap_of(target->device->kind, &floored);
    const double waiting_s =
        overlap.by_host * sums.lane[GCOST_LANE_HOST] + sums.lane[GCOST_LANE_REQUEST];
    const double counted =
        sums.device_s > 0 ? fmax(overlap.seconds - waiting_s, 0) / sums.device_s : 0;
    const double slowing = sums.device_s > 0 ? overlap.busy_s / sums.device_s : 1;
    p.latency_s = overlap.seconds;
    p.device_s = overlap.busy_s;
    p.host_s = sums.lane[GCOST_LANE_HOST] + sums.lane[GCOST_LANE_REQUEST];
    for (int limit = 0; limit < GCOST_LIMIT_COUNT; limit++)
        p.limited_s[limit] *= counted;
    p.limited_s[GCOST_BY_LAUNCH] += waiting_s;
    for (size_t i = 0; times && i < plan->kernels.count; i++) {
        const double call_s = waiting_s * (calls_s > 0 ? times[i].latency_s / calls_s
                                                       : 1 / (double)plan->kernels.count);
        const double busy_s = counted * times[i].device_s;
        times[i] = (gcost_kernel_time){call_s + busy_s, slowing * times[i].device_s,
                                       call_s > busy_s ? GCOST_BY_LAUNCH : times[i].limit};
    }

    workload.host_share = p.latency_s > 0 ? waiting_s / p.latency_s : 0;
    p.evidence = gcost_evidence_for(&workload, target);
    const double spread = gcost_spread_of(target, p.evidence, &workload);
    p.low_s = p.latency_s / spread;
    p.high_s = p.latency_s * spread;
    return p;
}

double gcost_copying_s(const gcost_graph *graph, const gcost_device *device)
{
    double bytes = 0;
    for (size_t i = 0; i < graph->inputs.count; i++)
        bytes += gcost_size_of(gcost_bytes(graph->inputs.at[i]));
    const size_t outputs = graph->training ? 0 : graph->outputs.count; /* a step returns nothing */
    for (size_t i = 0; i < outputs; i++)
        bytes += gcost_size_of(gcost_bytes(graph->outputs.at[i]));
    const double copies = (double)(graph->inputs.count + outputs);
    return device->kind == GCOST_GPU ? gcost_host_copies_s(copies, bytes) : 0;
}
