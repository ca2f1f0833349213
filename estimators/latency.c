/* Adds up a plan's kernels, and says how far to trust the sum. */
#include "estimators/evidence.h"
#include "estimators/terms.h"

#include <math.h>

const char *const gcost_limit_names[] = {"compute", "memory", "launch", NULL};

static gcost_limit limit_of(const gcost_lanes *lanes, double launch_s)
{
    const double *lane = lanes->lane;
    const double compute = fmax(lane[GCOST_LANE_COMPUTE], lane[GCOST_LANE_POWER]);
    const double memory = lane[GCOST_LANE_MEMORY] + lane[GCOST_LANE_PASSES];
    return launch_s > fmax(compute, memory) ? GCOST_BY_LAUNCH
           : compute > memory               ? GCOST_BY_COMPUTE
                                            : GCOST_BY_MEMORY;
}

/* The prediction is a_host * host + a_device * device, with the slopes of their overlap. Each
 * kernel's share follows, and with it the time under each limit. */
gcost_prediction gcost_predict_latency(const gcost_plan *plan, const gcost_target *target,
                                       gcost_kernel_time *times)
{
    const gcost_engine engine = gcost_engine_of(plan, target);
    const gcost_coefficients with = gcost_coefficients_of(target, GCOST_LAYER_COUNT);
    gcost_workload workload = gcost_workload_of(plan);
    gcost_prediction p = {.threads = engine.threads};
    gcost_terms terms;
    gcost_request_terms(&engine, plan, &terms);
    const gcost_lanes request = gcost_lanes_of(terms.at, terms.count, &with, NULL);
    double device_s[GCOST_LIMIT_COUNT] = {0}, calls_s = 0;
    for (size_t i = 0; i < plan->kernels.count; i++) {
        const gcost_kernel *kernel = &plan->kernels.at[i];
        gcost_kernel_terms(&engine, kernel, &terms);
        const gcost_lanes lanes = gcost_lanes_of(terms.at, terms.count, &with, NULL);
        const double busy_s = kernel->runs * lanes.device_s;
        const double call_s = kernel->runs * lanes.lane[GCOST_LANE_HOST];
        const gcost_limit limit = limit_of(&lanes, lanes.lane[GCOST_LANE_LAUNCH]);
        device_s[limit] += busy_s;
        p.device_s += busy_s;
        calls_s += call_s;
        workload.class_s[kernel->kind] += busy_s;
        p.roofline_s += kernel->runs * gcost_roofline_of(&engine, kernel);
        if (times)
            times[i] = (gcost_kernel_time){call_s, busy_s, limit};
    }
    const double request_s = request.lane[GCOST_LANE_REQUEST];
    p.host_s = calls_s + request.lane[GCOST_LANE_HOST];
    const gcost_overlap overlap = gcost_overlap_of(target->device->kind, p.host_s, p.device_s);
    p.latency_s = overlap.seconds + request_s;
    const double waiting_s = overlap.by_host * p.host_s + request_s;
    p.host_s += request_s;
    for (int limit = 0; limit < GCOST_LIMIT_COUNT; limit++)
        p.limited_s[limit] = overlap.by_device * device_s[limit];
    p.limited_s[GCOST_BY_LAUNCH] += waiting_s;
    for (size_t i = 0; times && i < plan->kernels.count; i++) {
        const double call_s = waiting_s * (calls_s > 0 ? times[i].latency_s / calls_s
                                                       : 1 / (double)plan->kernels.count);
        const double busy_s = overlap.by_device * times[i].device_s;
        times[i].latency_s = call_s + busy_s;
        times[i].limit = call_s > busy_s ? GCOST_BY_LAUNCH : times[i].limit;
    }

    workload.host_share = p.latency_s > 0 ? waiting_s / p.latency_s : 0;
    p.evidence = gcost_evidence_for(&workload, target);
    const double spread = gcost_spread_of(target, p.evidence, workload.host_share);
    p.low_s = p.latency_s / spread;
    p.high_s = p.latency_s * spread;
    return p;
}
