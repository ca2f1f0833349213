/* A built graph's coarse operators, as the calls that eager PyTorch makes for them. */
#ifndef GCOST_ESTIMATORS_PLAN_EAGER_H
#define GCOST_ESTIMATORS_PLAN_EAGER_H

#include "estimators/plan/primitives.h"

/* Whether the runtime launches those calls one by one. */
bool gcost_runs_eagerly(const gcost_planner *planner, const gcost_node *node);

/* The records that then stand for the node's own. Its views are added to the planner's. */
const gcost_work *gcost_eager_records(gcost_planner *planner, const gcost_node *node,
                                      size_t *count);

/* A call's fitted time on the host includes that of the nn.Module around it. A long run of small
 * operators, such as a spelt-out norm, is one function, and its later calls cost less. */
void gcost_discount_bare_calls(const gcost_planner *planner, gcost_plan *plan);

#endif
