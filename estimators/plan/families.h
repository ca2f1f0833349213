/* Finds the kernels that repeat, as a transformer's layers do, so that each is priced once. */
#ifndef GCOST_ESTIMATORS_PLAN_FAMILIES_H
#define GCOST_ESTIMATORS_PLAN_FAMILIES_H

#include "estimators/plan/plan.h"

/* Sets each kernel's `family`. It stays 0 for one that is like none of the first families. */
void gcost_find_families(gcost_plan *plan);

#endif
