#include "estimators/latency/estimate.h"

#include "estimators/plan/families.h"
#include "estimators/plan/primitives.h"
#include "hwdb/types.h"

static gcost_status find_plan(const gcost_graph *graph, gcost_plan_cache *cache, gcost_arena *arena,
                              gcost_estimate *estimate, gcost_error *err)
{
    for (size_t i = 0; i < cache->count; i++) {
        if (cache->at[i].plan->graph == graph &&
            gcost_targets_share_plan(&cache->at[i].target, &estimate->target)) {
            estimate->plan = cache->at[i].plan;
            estimate->memory = cache->at[i].memory;
            return GCOST_OK;
        }
    }
    gcost_plan *plan = gcost_new(arena, gcost_plan);
    if (!plan)
        return gcost_out_of_memory(err);
    GCOST_TRY(gcost_plan_graph(graph, &estimate->target, arena, plan, err));
    gcost_find_families(plan);
    estimate->plan = plan;
    GCOST_TRY(
        gcost_plan_memory(estimate->summary, plan, &estimate->target, &estimate->memory, err));
    (void)gcost_push(arena, cache, *estimate);
    return gcost_arena_status(arena, err);
}

gcost_status gcost_plan_on(const gcost_summary *summary, const gcost_target *target,
                           gcost_plan_cache *cache, gcost_arena *arena, gcost_estimate *estimate,
                           gcost_error *err)
{
    *estimate = (gcost_estimate){.summary = summary, .target = *target};
    GCOST_TRY(find_plan(summary->graph, cache, arena, estimate, err));
    gcost_memory_add_host(&estimate->memory, target);
    return GCOST_OK;
}

gcost_status gcost_estimate_on(const gcost_summary *summary, const gcost_target *target,
                               gcost_plan_cache *cache, gcost_arena *arena,
                               gcost_estimate *estimate, gcost_error *err)
{
    GCOST_TRY(gcost_plan_on(summary, target, cache, arena, estimate, err));
    estimate->prediction = gcost_predict_latency(estimate->plan, target, NULL);
    return GCOST_OK;
}

double gcost_cached_value_bytes(const gcost_target *target, gcost_dtype stored)
{
    const gcost_planner plain = {.kind = target->device->kind,
                                 .types = gcost_types_of(target, GCOST_NO_DTYPE)};
    return plain.types.cache_blocks ? gcost_bytes_per_value(plain.types.cache_blocks)
                                    : gcost_value_bytes(gcost_cache_held_as(&plain, stored));
}

gcost_kernel_time *gcost_time_kernels(const gcost_estimate *estimate, gcost_arena *arena)
{
    gcost_kernel_time *times =
        gcost_new_array(arena, gcost_kernel_time, estimate->plan->kernels.count + 1);
    if (times)
        gcost_predict_latency(estimate->plan, &estimate->target, times);
    return times;
}

gcost_row_time *gcost_time_rows(const gcost_estimate *estimate, const gcost_breakdown *breakdown,
                                gcost_arena *arena)
{
    const gcost_plan *plan = estimate->plan;
    const size_t nowhere = breakdown->rows.count;
    const gcost_kernel_time *times = gcost_time_kernels(estimate, arena);
    gcost_row_time *rows = gcost_new_array(arena, gcost_row_time, nowhere + 1);
    const size_t *row_of = gcost_rows_in(breakdown, plan->graph, arena);
    if (!times || !rows || !row_of)
        return NULL;
    double left_s = estimate->prediction.latency_s;
    for (size_t i = 0; i < plan->kernels.count; i++) {
        const gcost_kernel *kernel = &plan->kernels.at[i];
        gcost_row_time *row =
            &rows[kernel->nodes.count ? row_of[kernel->nodes.at[0]->id] : nowhere];
        row->latency_s += times[i].latency_s;
        row->limited_s[times[i].limit] += times[i].latency_s;
        if (kernel->nodes.count)
            row->phase_s[gcost_phase_of(kernel->nodes.at[0])] += times[i].latency_s;
        row->kernel_count += kernel->nodes.count && kernel->nodes.at[0]->call->repeats
                                 ? kernel->nodes.at[0]->call->repeats
                                 : 1;
        left_s -= times[i].latency_s;
    }
    /* More than rounding leaves: the call itself, which no kernel owns. */
    if (left_s > GCOST_ROUNDING_SHARE * estimate->prediction.latency_s) {
        rows[nowhere].latency_s += left_s;
        rows[nowhere].limited_s[GCOST_BY_LAUNCH] += left_s;
    }
    return rows;
}

gcost_limit gcost_chief_limit(const double *limited_s)
{
    gcost_limit chief = GCOST_BY_COMPUTE;
    for (gcost_limit limit = chief; limit < GCOST_LIMIT_COUNT; limit++)
        chief = limited_s[limit] > limited_s[chief] ? limit : chief;
    return chief;
}
