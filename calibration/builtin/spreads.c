/* The ranges that predictions carry, from the errors on held-out rows. */
#include "base/quantile.h"
#include "calibration/builtin/study.h"

#include <math.h>
#include <stdlib.h>

/* The held-out rows that speak for a spread. */
typedef struct {
    unsigned schemes;
    gcost_device_kind kind;
    const gcost_runtime *runtime; /* NULL for any, as is the device */
    const gcost_device *device;
    const held_out *without; /* its fold is left out; may be NULL */
} sample;

static const unsigned by_model = 1U << BY_FAMILY | 1U << BY_GRAPH;

static bool is_in(const held_out *result, sample of)
{
    const gcost_target *target = &result->row.target;
    return of.schemes & 1U << result->scheme && target->device->kind == of.kind &&
           (!of.runtime || target->runtime == of.runtime) &&
           (!of.device || target->device == of.device) &&
           !(of.without && of.without->scheme == result->scheme &&
             of.without->fold == result->fold);
}

/* The logarithm of the factor that holds 80% of the sample, beyond what the host's share adds. It
 * is drawn towards `wider` by the weight of thirty rows. */
static double log_spread(const study *s, sample of, double wider)
{
    const double doubt = 30;
    double *misses = calloc(s->results.count + 1, sizeof *misses);
    size_t count = 0;
    for (size_t i = 0; misses && i < s->results.count; i++) {
        const gcost_fit_row *row = &s->results.at[i].row;
        if (!is_in(&s->results.at[i], of))
            continue;
        const double miss = log(row->predicted_s / row->measured_s);
        const double host = log(gcost_widen_for_host(1, row->evidence, row->workload.host_share));
        misses[count++] = sqrt(fmax(miss * miss - host * host, 0));
    }
    const double own = count ? gcost_quantile(misses, count, 0.8) : 0;
    free(misses);
    return ((double)count * own + doubt * wider) / ((double)count + doubt);
}

/* A runtime that was measured on some device errs as it did on a held-out device, and any other as
 * a held-out runtime did besides. Work unlike what was measured on a device is trusted no more than
 * another device. */
static double spread_for(const study *s, sample of, gcost_evidence evidence)
{
    const bool calibrated = evidence == GCOST_CALIBRATED;
    const double usual = calibrated ? log(1.2) : log(1.4);
    sample wide = {calibrated ? by_model : 1U << BY_DEVICE, of.kind, .without = of.without};
    of.schemes = wide.schemes;
    of.device = calibrated ? of.device : NULL;
    const double own = log_spread(s, of, log_spread(s, wide, usual));
    wide.schemes = 1U << BY_RUNTIME;
    /* A CPU's runtimes were each measured on other devices, so one trial already holds both out. */
    return exp(calibrated || of.runtime || of.kind == GCOST_CPU
                   ? own
                   : hypot(own, log_spread(s, wide, usual)));
}

void set_spreads(const study *s, gcost_fitted *fitted)
{
    for (size_t i = 0; i < fitted->count; i++) {
        gcost_fitted_tier *tier = &fitted->at[i];
        double *spread = tier->calibration.spread;
        const gcost_device_kind kind = tier->device ? tier->device->kind
                                       : tier->scope == gcost_device_kind_names[GCOST_GPU]
                                           ? GCOST_GPU
                                           : GCOST_CPU;
        const sample of = {0, kind, tier->runtime, tier->device};
        if (tier->tier == GCOST_TIER_PAIR && tier->calibration.rows > 0)
            spread[GCOST_CALIBRATED] = spread_for(s, of, GCOST_CALIBRATED);
        if (tier->tier <= GCOST_TIER_RUNTIME) {
            spread[GCOST_CALIBRATED] = spread_for(s, of, GCOST_CALIBRATED);
            spread[GCOST_EXTRAPOLATED] = spread[GCOST_TRANSFERRED] =
                spread_for(s, of, GCOST_TRANSFERRED);
        }
    }
}

double spread_without(const study *s, const held_out *result)
{
    const gcost_fit_row *row = &result->row;
    gcost_calibration tier = {0};
    const sample of = {0, row->target.device->kind,
                       result->scheme == BY_RUNTIME ? NULL : row->target.runtime,
                       row->target.device, result};
    for (gcost_evidence at = 0; at <= row->evidence && at < GCOST_UNCALIBRATED; at++)
        tier.spread[at] = spread_for(s, of, at);
    return gcost_spread_of(&(gcost_target){.tiers = {&tier}}, row->evidence, &row->workload);
}
