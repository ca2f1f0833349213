/* What a language model's kernels really read and multiply, where their work records state the most
 * that they could. */
#ifndef GCOST_ESTIMATORS_PLAN_LAYERS_H
#define GCOST_ESTIMATORS_PLAN_LAYERS_H

#include "estimators/plan/primitives.h"

/* How many of its experts a grouped product's tokens are expected to reach: if some experts are
 * popular, and if all are equally likely. */
double gcost_experts_reached(const gcost_matmul *product);
double gcost_experts_reached_evenly(const gcost_matmul *product);

void gcost_page_attention(gcost_kernel *kernel);

/* Leaves a grouped product with the weights of the experts that it reaches, and paged attention
 * with the scores that its mask does not hide. */
void gcost_trim_layer_kernel(const gcost_planner *planner, gcost_kernel *kernel);

#endif
