/* What a runtime lacks on a kind of device: it runs that on the host, or not at all. For the
 * planner alone. */
#ifndef GCOST_ESTIMATORS_PLAN_PLACEMENT_H
#define GCOST_ESTIMATORS_PLAN_PLACEMENT_H

#include "estimators/plan/primitives.h"

/* Marks the primitives of operators that the runtime lacks, before any are fused. */
void gcost_place(gcost_planner *planner);

/* Adds to a kernel the copies between host and GPU that one of its primitives needs. */
void gcost_add_copies(gcost_kernel *kernel, const gcost_primitive *primitive);

/* Sets the finished plan's refusal, or its note on what falls back. */
void gcost_judge_placement(const gcost_planner *planner, const gcost_target *target,
                           gcost_plan *plan);

#endif
