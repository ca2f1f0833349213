/* How finely a loop is cut up by broadcasting or by moving axes. */
#ifndef GCOST_ESTIMATORS_LATENCY_RUNS_H
#define GCOST_ESTIMATORS_LATENCY_RUNS_H

#include "estimators/plan/plan.h"

/* The contiguous runs of a strided map or copy, for each of which a library sets up its inner loop.
 * 0 for any other kernel. */
double gcost_run_count(const gcost_kernel *kernel);

#endif
