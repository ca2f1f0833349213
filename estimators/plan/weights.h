/* The types in which a plan holds a model's weights. */
#ifndef GCOST_ESTIMATORS_PLAN_WEIGHTS_H
#define GCOST_ESTIMATORS_PLAN_WEIGHTS_H

#include "estimators/plan/primitives.h"

/* Sets the planner's types, and whether it first undoes the model's own quantization. */
void gcost_choose_conversion(gcost_planner *planner, const gcost_target *target);

/* The name for a model as it is stored: the precision of most of its MACs. */
gcost_precision gcost_stored_precision(const gcost_planner *planner, const gcost_plan *plan);

double gcost_weight_bytes(const gcost_planner *planner);

#endif
