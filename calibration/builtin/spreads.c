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
    unsigned evidences;      /* a bit for each that the rows may have had; none for any */
    bool waits;              /* the rows are first tokens' times under load */
} sample;

/* What a spread is drawn towards where few rows speak for it, with the weight of `doubt` rows. */
static const double usual_calibrated_spread = 1.2, usual_spread = 1.4, doubt = 30;

static const unsigned by_model = 1U << BY_FAMILY | 1U << BY_GRAPH;

static bool is_in(const held_out *result, sample of)
{
    const gcost_target *target = &result->row.target;
    return of.schemes & 1U << result->scheme && target->device->kind == of.kind &&
           result->row.waits == of.waits &&
           (!of.evidences || of.evidences & 1U << result->row.evidence) &&
           (!of.runtime || target->runtime == of.runtime) &&
           (!of.device || target->device == of.device) &&
           !(of.without && of.without->scheme == result->scheme &&
             of.without->fold == result->fold);
}

/* One device's rows err together, so a trial on devices takes at most about this many of each. */
enum { ROWS_FOR_EACH_DEVICE = 40 };

static bool is_thinned_out(const held_out *result)
{
    return result->scheme == BY_DEVICE &&
           result->place % (1 + result->fold_rows / ROWS_FOR_EACH_DEVICE) != 0;
}

/* The logarithm of the factor that holds 80% of the sample, beyond what the host's share adds. It
 * is drawn towards `wider` . */
static double log_spread(const study *s, sample of, double wider)
{

    double *misses = calloc(s->results.count + 1, sizeof *misses);
    size_t count = 0;
    for (size_t i = 0; misses && i < s->results.count; i++) {
        const gcost_fit_row *row = &s->results.at[i].row;
        if (!is_in(&s->results.at[i], of) || is_thinned_out(&s->results.at[i]))
            continue;
        const double miss = log(row->predicted_s / row->measured_s);
        const double host = gcost_host_doubt(&row->target, row->evidence, row->workload.host_share);
        misses[count++] = sqrt(fmax(miss * miss - host * host, 0));
    }
    const double own = count ? gcost_quantile(misses, count, 0.8) : 0;
    free(misses);
    return ((double)count * own + doubt * wider) / ((double)count + doubt);
}

/* Each kind of evidence errs as the held-out rows that had it did: the first two on held-out
 * models, and the others on held-out devices. A runtime that nobody measured errs as a held-out one
 * did besides. */
static double spread_for(const study *s, sample of, gcost_evidence evidence)
{
    const bool transferred = evidence == GCOST_TRANSFERRED || evidence == GCOST_UNCALIBRATED;
    const double usual = log(evidence == GCOST_CALIBRATED ? usual_calibrated_spread : usual_spread);
    sample wide = {transferred ? 1U << BY_DEVICE : by_model, of.kind, .without = of.without,
                   .evidences = evidence == GCOST_TRANSFERRED ? 0 : 1U << evidence};
    of.schemes = wide.schemes;
    of.evidences = wide.evidences;
    of.device = evidence == GCOST_CALIBRATED ? of.device : NULL;
    /* Few architectures can be held out, so they are drawn half way towards all held-out devices.
     */
    const sample devices = {1U << BY_DEVICE, of.kind, .without = of.without};
    const double widest =
        evidence == GCOST_UNCALIBRATED ? (log_spread(s, devices, usual) + usual) / 2 : usual;
    const double own = log_spread(s, of, log_spread(s, wide, widest));
    wide.schemes = 1U << BY_RUNTIME;
    wide.evidences = 0;
    /* A CPU's runtimes were each measured on other devices, so one trial already holds both out. */
    return exp(!transferred || of.runtime || of.kind == GCOST_CPU
                   ? own
                   : hypot(own, log_spread(s, wide, usual)));
}

/* What a first token's wait under load adds to the spread of the steps' times. */
static double waiting_spread_for(const study *s, sample of)
{
    of.schemes = by_model;
    of.device = NULL;
    const double steps = log_spread(s, of, log(usual_spread));
    of.waits = true;
    const double whole = log_spread(s, of, hypot(steps, log(GCOST_USUAL_WAITING_SPREAD)));
    return exp(sqrt(fmax(whole * whole - steps * steps, 0)));
}

/* No trial holds out a whole architecture of CPU, and engines were timed on a single one. */
static gcost_evidence evidences_tried(const study *s, gcost_device_kind kind)
{
    if (kind == GCOST_CPU && s->scope == GCOST_FIT_ENGINES)
        return GCOST_TRANSFERRED;
    return kind == GCOST_GPU ? GCOST_EVIDENCE_COUNT : GCOST_UNCALIBRATED;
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
        for (gcost_evidence at = 0;
             tier->tier <= GCOST_TIER_RUNTIME && at < evidences_tried(s, kind); at++)
            spread[at] = spread_for(s, of, at);
        if (s->scope == GCOST_FIT_ENGINES && tier->tier == GCOST_TIER_RUNTIME)
            tier->calibration.waiting_spread = waiting_spread_for(s, of);
    }
}

double spread_without(const study *s, const held_out *result)
{
    const gcost_fit_row *row = &result->row;
    const char *vendor = row->target.device->vendor;
    gcost_calibration tier = {.vendors = {.at = &vendor, .count = 1}};
    const sample of = {0, row->target.device->kind,
                       result->scheme == BY_RUNTIME ? NULL : row->target.runtime,
                       row->target.device, result};
    for (gcost_evidence at = 0; at <= row->evidence && at < evidences_tried(s, of.kind); at++)
        tier.spread[at] = spread_for(s, of, at);
    tier.waiting_spread = row->waits ? waiting_spread_for(s, of) : 0;
    const gcost_target target = {row->target.device, .tiers = {&tier}, .step_tiers = {&tier}};
    const double spread = gcost_spread_of(&target, row->evidence, &row->workload);
    return row->waits ? gcost_waiting_spread_of(&target, spread) : spread;
}
