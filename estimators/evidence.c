#include "estimators/evidence.h"

#include <math.h>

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
static bool knows_kind(const gcost_calibration *layer, const gcost_workload *workload)
{
    double seen_s = 0, unseen_s = 0;
    for (int kind = 0; kind < GCOST_KERNEL_CLASS_COUNT; kind++)
        *(layer->classes & 1U << kind ? &seen_s : &unseen_s) += workload->class_s[kind];
    return layer->precisions & 1U << workload->precision && 3 * unseen_s <= seen_s;
}

/* That, and sizes within a factor of four. */
static bool covers(const gcost_calibration *layer, const gcost_workload *workload)
{
    const double reach = 4;
    return knows_kind(layer, workload) && workload->macs * reach >= layer->least_macs &&
           workload->macs <= layer->most_macs * reach &&
           workload->batch * reach >= layer->least_batch &&
           workload->batch <= layer->most_batch * reach;
}

gcost_evidence gcost_evidence_for(const gcost_workload *workload, const gcost_target *target)
{
    const gcost_calibration *const *layers = target->layers, *pair = layers[GCOST_LAYER_PAIR];
    if (pair && pair->rows > 0 && !target->borrowed)
        return covers(pair, workload) ? GCOST_CALIBRATED : GCOST_EXTRAPOLATED;
    return pair || layers[GCOST_LAYER_DEVICE] || layers[GCOST_LAYER_ARCHITECTURE]
               ? GCOST_TRANSFERRED
               : GCOST_UNCALIBRATED;
}

/* Time on the host depends on a processor and an interpreter that no data sheet describes. */
double gcost_widen_for_host(double spread, gcost_evidence evidence, double host_share)
{
    return exp(hypot(log(spread), evidence == GCOST_CALIBRATED ? 0 : host_share * log(1.4)));
}

/* The narrowest layer that states a spread gives it, and weaker evidence never has less. Work
 * unlike any that the runtime was measured on, on whatever device, is as good as an unmeasured
 * runtime. */
double gcost_spread_of(const gcost_target *target, gcost_evidence evidence,
                       const gcost_workload *workload)
{
    const gcost_calibration *runtime = target->layers[GCOST_LAYER_RUNTIME];
    const bool foreign = evidence != GCOST_CALIBRATED && runtime && !knows_kind(runtime, workload);
    static const double otherwise[GCOST_EVIDENCE_COUNT] = {1.25, 1.4, 1.5, 2};
    double widest = 1;
    for (gcost_evidence at = 0; at <= evidence; at++) {
        double spread = otherwise[at];
        for (int i = 0; i < GCOST_LAYER_COUNT; i++)
            if (target->layers[i] && target->layers[i]->spread[at] > 0)
                spread = fmax(target->layers[i]->spread[at],
                              foreign && i == GCOST_LAYER_RUNTIME ? spread : 0);
        widest = fmax(widest, spread);
    }
    return gcost_widen_for_host(widest, evidence, workload->host_share);
}
