/* What a prediction rests on, and so how wide its range is. */
#ifndef GCOST_ESTIMATORS_LATENCY_EVIDENCE_H
#define GCOST_ESTIMATORS_LATENCY_EVIDENCE_H

#include "estimators/plan/plan.h"

/* What decides whether some work is like other work. */
typedef struct {
    gcost_precision precision;
    double macs, batch, weight_bytes;
    gcost_model_sort sort;
    bool falls_back;                          /* to the host, which nobody has measured */
    double class_s[GCOST_KERNEL_CLASS_COUNT]; /* the device's time, by class of kernel */
    double host_share;                        /* of the latency, that the host's calls explain */
} gcost_workload;

bool gcost_is_step(gcost_model_sort sort);

/* All but the times. */
gcost_workload gcost_workload_of(const gcost_plan *plan);

/* Records a measured workload among those that a calibration rests on. */
void gcost_cover(gcost_calibration *calibration, const gcost_workload *workload);

gcost_evidence gcost_evidence_for(const gcost_workload *workload, const gcost_target *target);

/* Why a calibration does not earn `calibrated` for a setup that it timed, as a clause that starts
 * with a verb; NULL if it does. */
const char *gcost_weakness_of(gcost_arena *arena, const gcost_calibration *calibration,
                              const gcost_setup *setup);

/* Why no work on this target is `calibrated` although its device and runtime were timed, as a
 * sentence for a note; NULL unless the reason lies in the user's own files. */
const char *gcost_doubt_about(gcost_arena *arena, const gcost_target *target);

/* 80% of measurements should lie within this factor of a prediction. */
double gcost_spread_of(const gcost_target *target, gcost_evidence evidence,
                       const gcost_workload *workload);

/* Where no fit states it: how far a first token's wait under load strays, beside the steps' times.
 */
#define GCOST_USUAL_WAITING_SPREAD 1.7

/* The spread of a first token's time under load, where the steps' times have that one. */
double gcost_waiting_spread_of(const gcost_target *target, double spread);

/* What the host's share of the time makes of a spread. */
double gcost_host_doubt(const gcost_target *target, gcost_evidence evidence, double host_share);

#endif
