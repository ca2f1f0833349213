/* Predicts the time and price of a kernel plan on a target. */
#ifndef GCOST_ESTIMATORS_LATENCY_LATENCY_H
#define GCOST_ESTIMATORS_LATENCY_LATENCY_H

#include "estimators/plan/plan.h"

typedef enum { GCOST_BY_COMPUTE, GCOST_BY_MEMORY, GCOST_BY_LAUNCH, GCOST_LIMIT_COUNT } gcost_limit;
extern const char *const gcost_limit_names[];

/* Over all of a kernel's runs. */
typedef struct {
    double latency_s; /* its share of the prediction: these sum to the total */
    double device_s;  /* the time that it keeps the device busy */
    gcost_limit limit;
} gcost_kernel_time;

typedef struct {
    /* One call of the model, with its inputs on the device. If the plan's certainty is unknown,
     * these cover the known part alone. Low to high should hold 80% of measurements. */
    double latency_s, low_s, high_s;
    double host_s, device_s;             /* on a GPU these overlap */
    double limited_s[GCOST_LIMIT_COUNT]; /* the latency, split by what limits each kernel */
    double roofline_s; /* each kernel at the data sheet's peak or bandwidth, and nothing else */
    gcost_evidence evidence;
    int threads; /* those used; 0 on a GPU */
} gcost_latency;

/* `times` is NULL, or has room for each of the plan's kernels. The target should have passed
 * gcost_target_check(). */
gcost_latency gcost_predict_latency(const gcost_plan *plan, const gcost_target *target,
                                    gcost_kernel_time *times);

/* The time to copy a call's inputs to a GPU and its outputs back; 0 on a CPU. */
double gcost_copying_s(const gcost_graph *graph, const gcost_device *device);

/* The price of what a request occupies: its GPUs' share of their instance, or a whole CPU instance.
 * Both are 0 where there is no price. A request is one call, whatever its batch. */
double gcost_usd_per_hour(const gcost_target *target);
double gcost_usd_per_million(const gcost_target *target, double latency_s);

#endif
