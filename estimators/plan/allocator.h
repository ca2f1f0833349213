/* How much memory a runtime's allocator takes to serve a plan's blocks. */
#ifndef GCOST_ESTIMATORS_PLAN_ALLOCATOR_H
#define GCOST_ESTIMATORS_PLAN_ALLOCATOR_H

#include "estimators/plan/plan.h"

/* glibc maps a block of this size by itself, and unmaps it when it is freed. Smaller ones come from
 * the heap once the threshold has risen (DEFAULT_MMAP_THRESHOLD_MAX in mallopt(3)). */
enum { GCOST_MMAP_THRESHOLD_BYTES = 32 << 20 };

/* Peaks in bytes. */
typedef struct {
    double tensors; /* live at once */
    double live;    /* the same, with kernels' workspaces */
    double exact;   /* that, without blocks whose size is only a bound */
    double held;    /* what the allocator takes from the system; no less than `live` */
} gcost_footprint;

gcost_status gcost_find_footprint(const gcost_plan *plan, const gcost_memory_habits *habits,
                                  gcost_footprint *footprint, gcost_error *err);

#endif
