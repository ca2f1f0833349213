/* Latency, memory and price of one graph on one target. */
#ifndef GCOST_ESTIMATORS_LATENCY_ESTIMATE_H
#define GCOST_ESTIMATORS_LATENCY_ESTIMATE_H

#include "estimators/counts/breakdown.h"
#include "estimators/latency/latency.h"
#include "estimators/plan/memory.h"

/* Two sums of the same times differ by less than this share. */
#define GCOST_ROUNDING_SHARE 1e-9

typedef struct {
    const gcost_summary *summary;
    gcost_target target;
    const gcost_plan *plan;
    gcost_latency prediction; /* of the known part alone, if plan->certainty is unknown */
    gcost_memory memory;
} gcost_estimate;

/* The plans made so far for one summary. {0} is none. */
typedef GCOST_LIST(gcost_estimate) gcost_plan_cache;

gcost_status gcost_estimate_on(const gcost_summary *summary, const gcost_target *target,
                               gcost_plan_cache *cache, gcost_arena *arena,
                               gcost_estimate *estimate, gcost_error *err);

/* The same, without the prediction. */
gcost_status gcost_plan_on(const gcost_summary *summary, const gcost_target *target,
                           gcost_plan_cache *cache, gcost_arena *arena, gcost_estimate *estimate,
                           gcost_error *err);

/* What one value of the KV cache occupies on the target. */
double gcost_cached_value_bytes(const gcost_target *target, gcost_dtype stored);

/* A time for each of the plan's kernels; NULL if memory ran out. */
gcost_kernel_time *gcost_time_kernels(const gcost_estimate *estimate, gcost_arena *arena);

/* The limit that has most of a time that is split by limit. */
gcost_limit gcost_chief_limit(const double *limited_s);

typedef struct {
    double latency_s;
    double limited_s[GCOST_LIMIT_COUNT];
    double phase_s[GCOST_PHASE_COUNT];
    size_t kernel_count;
} gcost_row_time;

/* A time for each row, and after them one for what belongs to no node. A fused kernel goes to its
 * chief node. They sum to the prediction. NULL if memory ran out. */
gcost_row_time *gcost_time_rows(const gcost_estimate *estimate, const gcost_breakdown *breakdown,
                                gcost_arena *arena);

#endif
