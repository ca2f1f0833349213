#include "estimators/latency/evidence.h"

#include "hwdb/setup.h"

#include <math.h>

/* What a user's calibration needs to earn `calibrated`. Ten models put two in each held-out fold,
 * and the limit on noise is the one that `measure` has. */
static const double fewest_models = 10, least_suite_share = 0.5, most_noise = 0.1;

gcost_workload gcost_workload_of(const gcost_plan *plan)
{
    return (gcost_workload){plan->precision, plan->macs,
                            plan->graph ? (double)plan->graph->batch : 1};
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
    calibration->precisions |= 1U << workload->precision;
    for (int kind = 0; kind < GCOST_KERNEL_CLASS_COUNT; kind++)
        calibration->classes |= workload->class_s[kind] > 0 ? 1U << kind : 0;
}

/* The same precision, and mostly kernels of classes that were seen. */
static bool knows_kind(const gcost_calibration *tier, const gcost_workload *workload)
{
    double seen_s = 0, unseen_s = 0;
    for (int kind = 0; kind < GCOST_KERNEL_CLASS_COUNT; kind++)
        *(tier->classes & 1U << kind ? &seen_s : &unseen_s) += workload->class_s[kind];
    return tier->precisions & 1U << workload->precision && 3 * unseen_s <= seen_s;
}

/* That, and sizes within a factor of four. */
static bool covers(const gcost_calibration *tier, const gcost_workload *workload)
{
    const double reach = 4;
    return knows_kind(tier, workload) && workload->macs * reach >= tier->least_macs &&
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
    return calibration->from_user && (is_noisy(calibration) || has_little_of_suite(calibration) ||
                                      calibration->unplaced || setup->models < fewest_models);
}

const char *gcost_weakness_of(gcost_arena *arena, const gcost_calibration *calibration,
                              const gcost_setup *setup)
{
    if (!is_weak(calibration, setup))
        return NULL;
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
    if (!pair || !pair->timed_on.count || (target->borrowed && !pair->from_user))
        return NULL;
    const gcost_setup *timed = gcost_timed_like(pair, target), wanted = gcost_setup_of(target);
    const char *reason = gcost_weakness_of(arena, pair, timed ? timed : pair->timed_on.at);
    if (!timed && !pair->unplaced && !target->borrowed)
        reason = gcost_arena_printf(arena, "timed %s%s, not this%s%s",
                                    gcost_setup_text(arena, pair->timed_on.at, target->device),
                                    pair->timed_on.count > 1 || pair->earlier ? " and others" : "",
                                    reason ? "; it also " : "", reason ? reason : "");
    return reason ? gcost_arena_printf(arena, "%s is not `calibrated` for %s: its calibration %s.",
                                       gcost_setup_text(arena, &wanted, target->device),
                                       target->runtime->id, reason)
                  : NULL;
}

gcost_evidence gcost_evidence_for(const gcost_workload *workload, const gcost_target *target)
{
    const gcost_calibration *const *tiers = target->tiers, *pair = tiers[GCOST_TIER_PAIR];
    if (pair && pair->rows > 0 && !target->borrowed) {
        const gcost_setup *timed = gcost_timed_like(pair, target);
        return timed && !is_weak(pair, timed) && covers(pair, workload) ? GCOST_CALIBRATED
                                                                        : GCOST_EXTRAPOLATED;
    }
    return pair || tiers[GCOST_TIER_DEVICE] || tiers[GCOST_TIER_ARCHITECTURE] ? GCOST_TRANSFERRED
                                                                              : GCOST_UNCALIBRATED;
}

/* Time on the host depends on a processor and an interpreter that no data sheet describes. */
double gcost_widen_for_host(double spread, gcost_evidence evidence, double host_share)
{
    return exp(hypot(log(spread), evidence == GCOST_CALIBRATED ? 0 : host_share * log(1.4)));
}

/* 80% of a normal sample lies within 1.9 times its median deviation. Timings that waited for a core
 * a share w of the time may be 1 / (1 - w) times too long; w counts up to 0.9. */
static double widen_for_noise(double spread, const gcost_calibration *pair)
{
    if (!pair || !is_noisy(pair))
        return spread;
    const double scatter = log1p(1.9 * pair->conditions.noise);
    const double delay = -log1p(-fmin(pair->conditions.core_wait, 0.9));
    return exp(hypot(log(spread), hypot(scatter, delay)));
}

/* The narrowest tier that states a spread gives it, and weaker evidence never has less. Work
 * unlike any that the runtime was measured on, on whatever device, is as good as an unmeasured
 * runtime. */
double gcost_spread_of(const gcost_target *target, gcost_evidence evidence,
                       const gcost_workload *workload)
{
    const gcost_calibration *runtime = target->tiers[GCOST_TIER_RUNTIME];
    const bool foreign = evidence != GCOST_CALIBRATED && runtime && !knows_kind(runtime, workload);
    static const double otherwise[GCOST_EVIDENCE_COUNT] = {1.25, 1.4, 1.5, 2};
    double widest = 1;
    for (gcost_evidence at = 0; at <= evidence; at++) {
        double spread = otherwise[at];
        for (int i = 0; i < GCOST_TIER_COUNT; i++)
            if (target->tiers[i] && target->tiers[i]->spread[at] > 0)
                spread = fmax(target->tiers[i]->spread[at],
                              foreign && i == GCOST_TIER_RUNTIME ? spread : 0);
        widest = fmax(widest, spread);
    }
    widest = widen_for_noise(widest, target->tiers[GCOST_TIER_PAIR]);
    return gcost_widen_for_host(widest, evidence, workload->host_share);
}
