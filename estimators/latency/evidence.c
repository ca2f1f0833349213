#include "estimators/latency/evidence.h"

#include "hwdb/setup.h"

#include <math.h>

/* What a user's calibration needs to earn `calibrated`. Ten models put two in each held-out fold,
 * and the limit on noise is the one that `measure` has. */
static const double fewest_models = 10, least_suite_share = 0.5, most_noise = 0.1;

/* Sizes within this factor of those that were timed are like them. */
static const double reach = 4;

/* Work is of a known kind if at most this share of its time is in classes that were never timed. */
static const double most_unseen_share = 0.25;

/* 80% of the hosts in the published tables are within about this factor of the usual one. */
static const double host_spread = 1.4;

/* Where no tier states one. The last is for devices unlike any that was measured, by judgement. */
static const double usual_spreads[GCOST_EVIDENCE_COUNT] = {[GCOST_CALIBRATED] = 1.25,
                                                           [GCOST_EXTRAPOLATED] = 1.4,
                                                           [GCOST_TRANSFERRED] = 1.5,
                                                           [GCOST_UNCALIBRATED] = 2};

static bool attends_to_cache(const gcost_kernel *kernel)
{
    const gcost_work *work = kernel->work;
    if (kernel->kind == GCOST_KERNEL_ATTENTION)
        return gcost_dim_is(work->attention.queries, 1);
    return kernel->kind == GCOST_KERNEL_BATCHED_MATMUL && gcost_dim_is(work->matmul.m, 1);
}

/* By what has most of the MACs. Attention that pools a sequence has one query too, but once. */
static gcost_model_sort sort_of(const gcost_plan *plan)
{
    double convolved = 0, recurrent = 0, single_queries = 0, many_queries = 0;
    for (size_t i = 0; i < plan->kernels.count; i++) {
        const gcost_kernel *kernel = &plan->kernels.at[i];
        convolved += gcost_convolves(kernel->kind) ? kernel->runs * kernel->macs : 0;
        recurrent += kernel->kind == GCOST_KERNEL_RECURRENT ? kernel->runs * kernel->macs : 0;
        if (kernel->kind == GCOST_KERNEL_ATTENTION || kernel->kind == GCOST_KERNEL_BATCHED_MATMUL)
            *(attends_to_cache(kernel) ? &single_queries : &many_queries) += 1;
    }
    if (plan->graph && plan->graph->training)
        return 2 * convolved > plan->macs   ? GCOST_CONVOLUTIONAL_STEP
               : 3 * recurrent > plan->macs ? GCOST_RECURRENT_STEP
                                            : GCOST_DENSE_STEP;
    return 2 * convolved > plan->macs      ? GCOST_CONVOLUTIONAL
           : 2 * recurrent > plan->macs    ? GCOST_RECURRENT_LAYERS
           : single_queries > many_queries ? GCOST_DECODING
                                           : GCOST_DENSE_LAYERS;
}

gcost_workload gcost_workload_of(const gcost_plan *plan)
{
    return (gcost_workload){.precision = plan->precision,
                            .macs = plan->macs,
                            .batch = plan->lone_kernel ? 1 : (double)plan->graph->batch,
                            .weight_bytes = plan->weight_bytes,
                            .sort = sort_of(plan),
                            .falls_back = plan->falls_back};
}

void gcost_cover(gcost_calibration *calibration, const gcost_workload *workload)
{
    if (calibration->rows++ == 0) {
        calibration->least_macs = workload->macs;
        calibration->least_batch = workload->batch;
    }
    calibration->least_macs = fmin(calibration->least_macs, workload->macs);
    calibration->most_macs = fmax(calibration->most_macs, workload->macs);
    calibration->least_batch = fmin(calibration->least_batch, workload->batch);
    calibration->most_batch = fmax(calibration->most_batch, workload->batch);
    calibration->most_weight_bytes = fmax(calibration->most_weight_bytes, workload->weight_bytes);
    calibration->precisions_of[workload->sort] |= 1U << workload->precision;
    calibration->precisions |= 1U << workload->precision;
    for (int kind = 0; kind < GCOST_KERNEL_CLASS_COUNT; kind++)
        calibration->classes |= workload->class_s[kind] > 0 ? 1U << kind : 0;
}

bool gcost_is_step(gcost_model_sort sort)
{
    return sort == GCOST_CONVOLUTIONAL_STEP || sort == GCOST_DENSE_STEP ||
           sort == GCOST_RECURRENT_STEP;
}

/* A calibration that does not list its sorts of model is taken to have had all but decoding and
 * training. */
static uint64_t precisions_for(const gcost_calibration *tier, gcost_model_sort sort)
{
    for (int i = 0; i < GCOST_MODEL_SORT_COUNT; i++)
        if (tier->precisions_of[i])
            return tier->precisions_of[sort];
    return sort == GCOST_DECODING || gcost_is_step(sort) ? 0 : tier->precisions;
}

/* The same sort of model at the same precision, and mostly kernels of classes that were seen. */
static bool knows_kind(const gcost_calibration *tier, const gcost_workload *workload)
{
    double seen_s = 0, unseen_s = 0;
    for (int kind = 0; kind < GCOST_KERNEL_CLASS_COUNT; kind++)
        *(tier->classes & 1U << kind ? &seen_s : &unseen_s) += workload->class_s[kind];
    return precisions_for(tier, workload->sort) & 1U << workload->precision &&
           unseen_s <= most_unseen_share * (seen_s + unseen_s);
}

/* That, and like sizes. */
static bool covers(const gcost_calibration *tier, const gcost_workload *workload)
{
    return knows_kind(tier, workload) &&
           (!tier->most_weight_bytes ||
            workload->weight_bytes <= tier->most_weight_bytes * reach) &&
           workload->macs * reach >= tier->least_macs &&
           workload->macs <= tier->most_macs * reach &&
           workload->batch * reach >= tier->least_batch &&
           workload->batch <= tier->most_batch * reach;
}

static bool is_noisy(const gcost_calibration *calibration)
{
    return fmax(calibration->conditions.noise, calibration->conditions.core_wait) > most_noise;
}

static bool has_little_of_suite(const gcost_calibration *calibration)
{
    const double share = calibration->conditions.suite_share;
    return share > 0 && share < least_suite_share;
}

static bool is_weak(const gcost_calibration *calibration, const gcost_setup *setup)
{
    if (calibration->outdated || calibration->replay)
        return true;
    return calibration->from_user && (is_noisy(calibration) || has_little_of_suite(calibration) ||
                                      calibration->unplaced || setup->models < fewest_models);
}

const char *gcost_weakness_of(gcost_arena *arena, const gcost_calibration *calibration,
                              const gcost_setup *setup)
{
    if (!is_weak(calibration, setup))
        return NULL;
    if (calibration->outdated)
        return "was made before a hardware file changed the figures of this device or runtime";
    if (calibration->replay)
        return "timed a replay of the kernels that graphcost plans, and not the runtime itself";
    const gcost_conditions *conditions = &calibration->conditions;
    gcost_strings reasons = {0};
    if (calibration->unplaced)
        gcost_strings_add(
            arena, &reasons,
            "does not record which instance it timed (if it was one, add it to --on)");
    if (conditions->noise > most_noise)
        gcost_strings_add(arena, &reasons, "was noisy (timings of one graph differ by %.0f%%)",
                          100 * conditions->noise);
    if (conditions->core_wait > most_noise)
        gcost_strings_add(arena, &reasons,
                          "ran on a noisy machine (it waited for a core %.0f%% of the time)",
                          100 * conditions->core_wait);
    if (has_little_of_suite(calibration))
        gcost_strings_add(arena, &reasons,
                          "timed too few graphs (%.0f%% of the suite, and %.0f%% is needed)",
                          floor(100 * conditions->suite_share), 100 * least_suite_share);
    else if (setup->models < fewest_models)
        gcost_strings_add(arena, &reasons,
                          "timed too few graphs (%.0f whole model%s, and %.0f are needed)",
                          setup->models, setup->models == 1 ? "" : "s", fewest_models);
    const char *text = "";
    for (size_t i = 0; i < reasons.count; i++)
        text = gcost_arena_printf(arena, "%s%s%s", text, i ? " and " : "", reasons.at[i]);
    return text;
}

const char *gcost_doubt_about(gcost_arena *arena, const gcost_target *target)
{
    const gcost_calibration *pair = target->tiers[GCOST_TIER_PAIR];
    if (!pair || !pair->timed_on.count ||
        (!pair->from_user && (target->borrowed || !pair->outdated)))
        return NULL;
    const gcost_setup *timed = gcost_timed_like(pair, target), wanted = gcost_setup_of(target);
    const char *reason = gcost_weakness_of(arena, pair, timed ? timed : pair->timed_on.at);
    if (!timed && !pair->unplaced && !target->borrowed)
        reason = gcost_arena_printf(
            arena, "timed %s %s%s%s",
            pair->timed_on.count > 1 || pair->earlier ? "other setups, such as" : "only",
            gcost_setup_text(arena, pair->timed_on.at, target->device), reason ? "; it also " : "",
            reason ? reason : "");
    return reason ? gcost_arena_printf(arena, "%s is not `calibrated` for %s: its calibration %s.",
                                       gcost_setup_text(arena, &wanted, target->device),
                                       target->runtime->id, reason)
                  : NULL;
}

static gcost_evidence evidence_in_tiers(const gcost_workload *workload, const gcost_target *target)
{
    const gcost_calibration *const *tiers = target->tiers, *pair = tiers[GCOST_TIER_PAIR];
    if (workload->falls_back &&
        !(pair && pair->from_user && !pair->replay && covers(pair, workload)))
        return GCOST_UNCALIBRATED;
    if (pair && pair->rows > 0 && !target->borrowed && !pair->replay) {
        const gcost_setup *timed = gcost_timed_like(pair, target);
        return timed && !is_weak(pair, timed) && covers(pair, workload) ? GCOST_CALIBRATED
                                                                        : GCOST_EXTRAPOLATED;
    }
    return pair || tiers[GCOST_TIER_DEVICE] || tiers[GCOST_TIER_ARCHITECTURE] ? GCOST_TRANSFERRED
                                                                              : GCOST_UNCALIBRATED;
}

/* Whether the built-in timings of steps judge this work: it is a step, and the user timed none. */
static bool rests_on_step_tiers(const gcost_workload *workload, const gcost_target *target)
{
    const gcost_calibration *pair = target->tiers[GCOST_TIER_PAIR];
    for (gcost_model_sort sort = 0; pair && sort < GCOST_MODEL_SORT_COUNT; sort++)
        if (gcost_is_step(sort) && pair->precisions_of[sort])
            return false;
    return gcost_is_step(workload->sort);
}

static gcost_target with_step_tiers(const gcost_target *target)
{
    gcost_target steps = *target;
    for (gcost_tier at = 0; at < GCOST_TIER_COUNT; at++)
        steps.tiers[at] = target->step_tiers[at];
    return steps;
}

/* Timings of inference alone leave a step `transferred`. A user's calibration changes what the
 * built-in steps were fitted on top of, so they no longer vouch for it. */
gcost_evidence gcost_evidence_for(const gcost_workload *workload, const gcost_target *target)
{
    const gcost_evidence usual = evidence_in_tiers(workload, target);
    if (!rests_on_step_tiers(workload, target))
        return usual;
    const gcost_target steps = with_step_tiers(target);
    const gcost_evidence own = evidence_in_tiers(workload, &steps);
    const gcost_calibration *pair = target->tiers[GCOST_TIER_PAIR];
    if (own == GCOST_CALIBRATED && pair && (pair->from_user || pair->outdated))
        return GCOST_EXTRAPOLATED;
    return own == GCOST_UNCALIBRATED && usual != GCOST_UNCALIBRATED ? GCOST_TRANSFERRED : own;
}

/* Time on the host depends on a processor and an interpreter that no data sheet describes. Only a
 * user's own timings, or those of a device that is its own host, settle it. */
double gcost_host_doubt(const gcost_target *target, gcost_evidence evidence, double host_share)
{
    const gcost_calibration *pair = target->tiers[GCOST_TIER_PAIR];
    const bool same_host = target->device->kind == GCOST_CPU || target->device->integrated ||
                           (pair && pair->from_user);
    return evidence == GCOST_CALIBRATED && same_host ? 0 : host_share * log(host_spread);
}

/* 80% of a normal sample lies within this many median deviations: 1.282 / 0.674. */
static const double deviations_in_range = 1.9;

/* Timings that waited for a core a share w of the time may be 1 / (1 - w) times too long. The share
 * counts up to this, which keeps that finite. */
static const double most_core_wait = 0.9;

static double widen_for_noise(double spread, const gcost_calibration *pair)
{
    if (!pair || !is_noisy(pair))
        return spread;
    const double scatter = log1p(deviations_in_range * pair->conditions.noise);
    const double delay = -log1p(-fmin(pair->conditions.core_wait, most_core_wait));
    return exp(hypot(log(spread), hypot(scatter, delay)));
}

/* Held-out architectures show what to expect of another from a vendor that was timed. They say
 * nothing of other vendors' libraries, or of work that falls back to the host. */
static bool is_like_held_out(const gcost_target *target, const gcost_workload *workload)
{
    const gcost_calibration *kind = target->tiers[GCOST_TIER_KIND];
    return kind && !workload->falls_back &&
           gcost_strings_hold(&kind->vendors, target->device->vendor);
}

/* The narrowest tier that states a spread gives it, and weaker evidence never has less. Work
 * unlike any that the runtime was measured on, on whatever device, is as good as an unmeasured
 * runtime. */
static double spread_in_tiers(const gcost_target *target, gcost_evidence evidence,
                              const gcost_workload *workload)
{
    const gcost_calibration *runtime = target->tiers[GCOST_TIER_RUNTIME];
    const bool foreign = evidence != GCOST_CALIBRATED && runtime && !knows_kind(runtime, workload);

    double widest = 1;
    for (gcost_evidence at = 0; at <= evidence; at++) {
        double spread = usual_spreads[at];
        for (int i = 0; i < GCOST_TIER_COUNT; i++)
            if (target->tiers[i] && target->tiers[i]->spread[at] > 0)
                spread = fmax(target->tiers[i]->spread[at],
                              foreign && i == GCOST_TIER_RUNTIME ? spread : 0);
        if (at == GCOST_UNCALIBRATED && !is_like_held_out(target, workload))
            spread = fmax(spread, usual_spreads[at]);
        widest = fmax(widest, spread);
    }
    widest = widen_for_noise(widest, target->tiers[GCOST_TIER_PAIR]);
    return exp(hypot(log(widest), gcost_host_doubt(target, evidence, workload->host_share)));
}

/* Held-out steps were on devices whose inference was mostly timed. On any other, a step is no surer
 * than inference is. */
double gcost_spread_of(const gcost_target *target, gcost_evidence evidence,
                       const gcost_workload *workload)
{
    if (!rests_on_step_tiers(workload, target))
        return spread_in_tiers(target, evidence, workload);
    const gcost_target steps = with_step_tiers(target);
    const double own = spread_in_tiers(&steps, evidence, workload);
    if (evidence < GCOST_TRANSFERRED || target->tiers[GCOST_TIER_PAIR])
        return own;
    gcost_target wide = *target;
    wide.tiers[GCOST_TIER_RUNTIME] = NULL; /* to which any step is foreign */
    return fmax(own, spread_in_tiers(&wide, evidence, workload));
}

double gcost_waiting_spread_of(const gcost_target *target, double spread)
{
    double waiting = GCOST_USUAL_WAITING_SPREAD;
    for (int i = 0; i < GCOST_TIER_COUNT; i++)
        if (target->tiers[i] && target->tiers[i]->waiting_spread > 0)
            waiting = target->tiers[i]->waiting_spread;
    return exp(hypot(log(spread), log(waiting)));
}
