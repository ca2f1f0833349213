#include "scenarios/training/step.h"

#include "scenarios/training/settings.h"

#include <math.h>

/* Both are assumed: what a collective gets of a link's rate, and one GPU's share of the network
 * between machines, at 100 Gbit/s. */
static const double link_share = 0.7, network_bytes_s = 12.5e9;

/* As for a device that is unlike any that was measured. */
static const double exchange_spread = 2;

/* GPUs beyond an instance's own are taken to be in a larger one of its kind. */
static gcost_link link_of(const gcost_target *target, int64_t gpus)
{
    const gcost_link own = gcost_link_of((gcost_machine){target->device, target->instance});
    return (double)gpus <= own.most_gpus ? own : gcost_link_of((gcost_machine){target->device});
}

static bool spans_machines(const gcost_estimate *estimate)
{
    const int64_t gpus = estimate->summary->graph->training->asked.gpus;
    return (double)gpus > link_of(&estimate->target, gpus).most_gpus;
}

double gcost_exchange_s(const gcost_estimate *estimate)
{
    const gcost_training_step *step = estimate->summary->graph->training;
    if (step->asked.gpus == 1)
        return 0;
    const gcost_link link = link_of(&estimate->target, step->asked.gpus);
    double bytes_s = link.bandwidth_bytes_s;
    /* A ring leaves each machine once, so it has the network of all the machine's GPUs. */
    if (spans_machines(estimate))
        bytes_s = bytes_s > 0 ? fmin(bytes_s, network_bytes_s * link.most_gpus) : network_bytes_s;
    return step->sent_bytes / (link_share * bytes_s);
}

bool gcost_time_phases(const gcost_estimate *estimate, double phase_s[GCOST_PHASE_COUNT])
{
    gcost_arena scratch = {0};
    const gcost_kernel_time *times = gcost_time_kernels(estimate, &scratch);
    for (int i = 0; i < GCOST_PHASE_COUNT; i++)
        phase_s[i] = times ? 0 : NAN;
    for (size_t i = 0; times && i < estimate->plan->kernels.count; i++)
        phase_s[gcost_phase_of(estimate->plan->kernels.at[i].nodes.at[0])] += times[i].latency_s;
    gcost_arena_free(&scratch);
    return times != NULL;
}

/* DistributedDataParallel sends during the last backward pass, and FSDP during every pass. The
 * range goes from an exchange that is faster and hidden as far, to one that is slower and not. */
static gcost_status add_exchange(gcost_estimate *estimate, gcost_plan *plan, gcost_arena *arena,
                                 gcost_error *err)
{
    const gcost_training *asked = &plan->graph->training->asked;
    double phase_s[GCOST_PHASE_COUNT];
    if (!gcost_time_phases(estimate, phase_s))
        return gcost_out_of_memory(err);
    const double alone_s = gcost_exchange_s(estimate), backward_s = phase_s[GCOST_BACKWARD_PHASE];
    const double hidden_s = asked->shard ? phase_s[GCOST_FORWARD_PHASE] + backward_s
                                         : backward_s / (double)asked->accumulation;
    gcost_latency *time = &estimate->prediction;
    const double waiting_s = fmax(alone_s - hidden_s, 0);
    time->latency_s += waiting_s;
    time->limited_s[GCOST_BY_MEMORY] += waiting_s;
    time->low_s += fmax(alone_s / exchange_spread - hidden_s, 0);
    time->high_s += alone_s * exchange_spread;
    time->evidence = GCOST_UNCALIBRATED;
    plan->notes.capacity = plan->notes.count; /* the plan is a copy, and the list is shared */
    gcost_strings_add(arena, &plan->notes,
                      "No exchange between GPUs has been measured. Its time comes from the links' "
                      "rates, so a step on several is `uncalibrated`.");
    if (spans_machines(estimate))
        gcost_strings_add(arena, &plan->notes,
                          "No known link joins this many GPUs, so they are assumed to be in "
                          "several machines, with 100 Gbit/s for each GPU.");
    return gcost_arena_status(arena, err);
}

static bool same_graph(const gcost_training *a, const gcost_training *b)
{
    return a->gpus == b->gpus && a->types.on_gpu == b->types.on_gpu &&
           a->types.held == b->types.held && a->types.autocast == b->types.autocast &&
           a->types.frozen == b->types.frozen;
}

/* Targets that call for the same graph share it, through the cache. */
static gcost_status summary_for(const gcost_summary **summary, const gcost_target *target,
                                const gcost_plan_cache *cache, gcost_arena *arena, gcost_error *err)
{
    const gcost_training_step *step = (*summary)->graph->training;
    gcost_training asked = step->asked;
    asked.types = gcost_training_types_of(target->precision, target->device->kind == GCOST_GPU);
    asked.gpus = target->gpus ? target->gpus : asked.gpus;
    if (same_graph(&asked, &step->asked))
        return GCOST_OK;
    for (size_t i = 0; i < cache->count; i++) {
        if (same_graph(&asked, &cache->at[i].summary->graph->training->asked)) {
            *summary = cache->at[i].summary;
            return GCOST_OK;
        }
    }
    gcost_graph *graph = NULL;
    gcost_summary *made = gcost_new(arena, gcost_summary);
    GCOST_TRY(gcost_train_graph(step->inference, &asked, arena, &graph, err));
    *summary = made;
    return gcost_summarize(graph, arena, made, err);
}

static const char *refusal_of(const gcost_target *target, const gcost_training *asked,
                              gcost_arena *arena)
{
    if (!gcost_follows(gcost_rules_of(target), GCOST_AUTOCASTS)) /* it is not PyTorch */
        return gcost_arena_printf(arena, "%s has no backward pass", target->runtime->id);
    return asked->gpus > 1 && target->device->kind != GCOST_GPU ? "--gpus is for GPUs" : NULL;
}

gcost_status gcost_estimate_for(const gcost_summary *summary, const gcost_target *target,
                                gcost_plan_cache *cache, gcost_arena *arena,
                                gcost_estimate *estimate, gcost_error *err)
{
    if (!summary->graph->training)
        return gcost_estimate_on(summary, target, cache, arena, estimate, err);
    GCOST_TRY(summary_for(&summary, target, cache, arena, err));
    GCOST_TRY(gcost_estimate_on(summary, target, cache, arena, estimate, err));
    const gcost_training *asked = &summary->graph->training->asked;
    gcost_plan *plan = gcost_arena_copy(arena, estimate->plan, 1, sizeof *plan);
    GCOST_TRY(gcost_arena_status(arena, err));
    const char *refusal = refusal_of(target, asked, arena);
    plan->refusal = refusal ? refusal : plan->refusal;
    estimate->plan = plan;
    return asked->gpus > 1 && !plan->refusal ? add_exchange(estimate, plan, arena, err) : GCOST_OK;
}
