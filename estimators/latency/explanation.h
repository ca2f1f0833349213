/* How a call's predicted latency comes about: each kernel's terms, their coefficients, and what was
 * fused. terms.h has the model's form. */
#ifndef GCOST_ESTIMATORS_LATENCY_EXPLANATION_H
#define GCOST_ESTIMATORS_LATENCY_EXPLANATION_H

#include "estimators/latency/estimate.h"
#include "estimators/latency/terms.h"

extern const char *const gcost_lane_names[GCOST_LANE_COUNT];
extern const char *const gcost_coefficient_unit_names[];

/* For one run: the data sheet's time, times each coefficient to its power. */
typedef struct {
    gcost_term term;
    double time_s;
} gcost_explained_term;
typedef GCOST_LIST(gcost_explained_term) gcost_explained_terms;

/* Kernels with the same operators, types, sizes and terms. */
typedef struct {
    GCOST_LIST(const gcost_kernel *) kernels; /* in the order that they run */
    size_t place;                             /* of the first in the plan */
    gcost_math math;                          /* the arithmetic that they get on this device */
    gcost_limit limit;
    gcost_explained_terms terms; /* of one run, without those that take no time */
    gcost_lanes lanes;           /* of one run */
    double latency_s;            /* the share of the prediction that they all have */
} gcost_kernel_group;

/* One way in which kernels were fused, or one reason why they were not. */
typedef struct {
    const char *rule, *reason; /* one of them is NULL */
    size_t kernel_count;
    const gcost_kernel *first;
} gcost_fusion_outcome;

typedef struct {
    GCOST_LIST(gcost_kernel_group) groups; /* those that are shown, the slowest first */
    size_t other_kernels;                  /* in the groups that are not */
    double other_latency_s;
    gcost_explained_terms call_terms; /* what the call costs beside its kernels */

    gcost_lanes sums; /* over every run of every kernel, and the call's own terms */
    double peak_s;    /* at the data sheet's rates, if that replaces the sum; otherwise 0 */
    double busy_s;    /* the device's time, with that floor and under its power limit */
    double latency_s;

    double values[GCOST_COEFFICIENT_COUNT];
    bool used[GCOST_COEFFICIENT_COUNT];       /* by a term that is shown */
    GCOST_LIST(gcost_fusion_outcome) fusions; /* of all the kernels */
} gcost_explanation;

/* Shows the `top` slowest groups, or all if that is 0. A failure shows in arena->failed. */
gcost_explanation gcost_explain(const gcost_estimate *estimate, size_t top, gcost_arena *arena);

#endif
