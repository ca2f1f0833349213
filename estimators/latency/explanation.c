#include "estimators/latency/explanation.h"

#include "base/map.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const gcost_lane_names[GCOST_LANE_COUNT] = {
    [GCOST_LANE_COMPUTE] = "compute", [GCOST_LANE_MEMORY] = "memory",
    [GCOST_LANE_PASSES] = "passes",   [GCOST_LANE_LAUNCH] = "launch",
    [GCOST_LANE_POWER] = "power",     [GCOST_LANE_HOST] = "host",
    [GCOST_LANE_REQUEST] = "request"};

const char *const gcost_coefficient_unit_names[] = {[GCOST_FACTOR] = "factor",
                                                    [GCOST_CYCLES] = "cycles",
                                                    [GCOST_MICROSECONDS] = "microseconds",
                                                    [GCOST_PER_DOUBLING] = "factor per doubling"};

typedef struct {
    gcost_executor executor;
    gcost_coefficients with;
    gcost_arena *arena;
    gcost_explanation *out;
} explainer;

static gcost_explained_terms explain_terms(const explainer *e, const gcost_terms *terms)
{
    gcost_explained_terms explained = {0};
    double times_s[GCOST_MAX_TERMS];
    gcost_lanes_of(terms->at, terms->count, &e->with, times_s);
    for (size_t i = 0; i < terms->count; i++) {
        if (times_s[i] <= 0)
            continue;
        (void)gcost_push(e->arena, &explained, (gcost_explained_term){terms->at[i], times_s[i]});
        for (int j = 0; j < terms->at[i].count; j++)
            e->out->used[terms->at[i].id[j]] = true;
    }
    return explained;
}

enum { KEY_SIZE = 1024 };

/* The operators come last, since a long fusion's may be cut short. */
static void write_key(char *key, const gcost_kernel *kernel, const gcost_lanes *lanes)
{
    int length =
        snprintf(key, KEY_SIZE, "%d %d %d %" PRIx64 " %p %zu %a %a %a %a %a", kernel->kind,
                 kernel->dtype, kernel->math, kernel->fused_by.bits,
                 (const void *)kernel->unfused_because, kernel->nodes.count, kernel->runs,
                 kernel->macs, kernel->read_bytes, kernel->weight_bytes, kernel->written_bytes);
    for (int i = 0; i < GCOST_LANE_COUNT; i++)
        length += snprintf(key + length, (size_t)(KEY_SIZE - length), " %a", lanes->lane[i]);
    for (size_t i = 0; i < kernel->nodes.count && length < KEY_SIZE; i++)
        length += snprintf(key + length, (size_t)(KEY_SIZE - length), " %s",
                           kernel->nodes.at[i]->call->op->label);
}

static void group_kernels(const explainer *e, const gcost_plan *plan,
                          const gcost_kernel_time *times)
{
    gcost_explanation *out = e->out;
    gcost_map places = {0}; /* of the groups in the list, by key */
    for (size_t i = 0; i < plan->kernels.count && !e->arena->failed; i++) {
        const gcost_kernel *kernel = &plan->kernels.at[i];
        gcost_terms terms;
        gcost_kernel_terms(&e->executor, kernel, &terms);
        const gcost_lanes lanes = gcost_lanes_of(terms.at, terms.count, &e->with, NULL);
        gcost_lanes_add(&out->sums, &lanes, kernel->runs);
        char key[KEY_SIZE];
        write_key(key, kernel, &lanes);
        size_t *place = gcost_map_get(&places, key);
        if (!place) {
            place = gcost_arena_copy(e->arena, &out->groups.count, 1, sizeof *place);
            const gcost_kernel_group group = {
                .place = i,
                .math = kernel->on_host ? kernel->math
                                        : gcost_math_on(e->executor.device, kernel->math),
                .limit = times[i].limit,
                .lanes = lanes};
            if (!place || !gcost_push(e->arena, &out->groups, group))
                return;
            (void)gcost_map_put(e->arena, &places, gcost_arena_string(e->arena, key), place);
        }
        (void)gcost_push(e->arena, &out->groups.at[*place].kernels, kernel);
        out->groups.at[*place].latency_s += times[i].latency_s;
    }
}

static int slowest_first(const void *left, const void *right)
{
    const gcost_kernel_group *a = left, *b = right;
    if (a->latency_s != b->latency_s)
        return a->latency_s > b->latency_s ? -1 : 1;
    return a->place < b->place ? -1 : 1;
}

static void choose_groups(const explainer *e, size_t top)
{
    gcost_explanation *out = e->out;
    if (out->groups.count)
        qsort(out->groups.at, out->groups.count, sizeof *out->groups.at, slowest_first);
    while (top && out->groups.count > top) {
        const gcost_kernel_group *group = &out->groups.at[--out->groups.count];
        out->other_kernels += group->kernels.count;
        out->other_latency_s += group->latency_s;
    }
    for (size_t i = 0; i < out->groups.count; i++) {
        gcost_terms terms;
        gcost_kernel_terms(&e->executor, out->groups.at[i].kernels.at[0], &terms);
        out->groups.at[i].terms = explain_terms(e, &terms);
    }
}

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static void count_outcome(const explainer *e, gcost_fusion_outcome outcome)
{
    for (size_t i = 0; i < e->out->fusions.count; i++) {
        gcost_fusion_outcome *known = &e->out->fusions.at[i];
        if (known->rule == outcome.rule && same_text(known->reason, outcome.reason)) {
            known->kernel_count++;
            return;
        }
    }
    (void)gcost_push(e->arena, &e->out->fusions, outcome);
}

static void count_fusions(const explainer *e, const gcost_plan *plan)
{
    const gcost_kernel *kernels = plan->kernels.at;
    for (gcost_rule rule = 0; rule < GCOST_RULE_COUNT; rule++)
        for (size_t i = 0; i < plan->kernels.count; i++)
            if (gcost_follows(kernels[i].fused_by, rule))
                count_outcome(e,
                              (gcost_fusion_outcome){gcost_rule_names[rule], NULL, 1, &kernels[i]});
    for (size_t i = 0; i < plan->kernels.count; i++)
        if (kernels[i].unfused_because)
            count_outcome(e,
                          (gcost_fusion_outcome){NULL, kernels[i].unfused_because, 1, &kernels[i]});
}

/* The prediction is the judge of whether the floor of the peak applied. */
static void explain_total(const explainer *e, const gcost_estimate *estimate)
{
    gcost_explanation *out = e->out;
    out->busy_s = estimate->prediction.device_s;
    out->latency_s = estimate->prediction.latency_s;
    const double summed_s = gcost_overlap_of(e->executor.device->kind, &out->sums).busy_s;
    for (size_t i = 0;
         out->busy_s > summed_s * (1 + GCOST_ROUNDING_SHARE) && i < estimate->plan->kernels.count;
         i++) {
        const gcost_kernel *kernel = &estimate->plan->kernels.at[i];
        out->peak_s += kernel->runs * gcost_peak_time_of(&e->executor, kernel);
    }
}

gcost_explanation gcost_explain(const gcost_estimate *estimate, size_t top, gcost_arena *arena)
{
    const gcost_plan *plan = estimate->plan;
    gcost_explanation out = {0};
    const explainer e = {gcost_executor_of(plan, &estimate->target),
                         gcost_coefficients_of(&estimate->target, GCOST_TIER_COUNT), arena, &out};
    for (int i = 0; i < GCOST_COEFFICIENT_COUNT; i++)
        out.values[i] = exp(e.with.log[i]);
    gcost_terms terms;
    gcost_request_terms(&e.executor, plan, &terms);
    out.sums = gcost_lanes_of(terms.at, terms.count, &e.with, NULL);
    out.call_terms = explain_terms(&e, &terms);
    const gcost_kernel_time *times = gcost_time_kernels(estimate, arena);
    if (times)
        group_kernels(&e, plan, times);
    if (arena->failed)
        return (gcost_explanation){0};
    choose_groups(&e, top);
    count_fusions(&e, plan);
    explain_total(&e, estimate);
    return out;
}
