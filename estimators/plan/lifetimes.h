/* When each buffer of a plan is allocated and freed. For the planner alone. */
#ifndef GCOST_ESTIMATORS_PLAN_LIFETIMES_H
#define GCOST_ESTIMATORS_PLAN_LIFETIMES_H

#include "estimators/plan/primitives.h"

/* Fills in the blocks and the copied weights of a plan that has its kernels. A failure shows in the
 * arena. */
void gcost_find_lifetimes(gcost_planner *planner, gcost_plan *plan);

#endif
