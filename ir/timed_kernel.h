/* What a back end measures, and a report shows. */
#ifndef GCOST_IR_TIMED_KERNEL_H
#define GCOST_IR_TIMED_KERNEL_H

#include "base/arena.h"

/* One kernel as it ran, over all its runs in one call of the model. */
typedef struct {
    const char *name, *op;
    GCOST_LIST(size_t) nodes; /* ids, the chief one first; none if the runtime added the kernel */
    double start_s, duration_s;
} gcost_timed_kernel;
typedef GCOST_LIST(gcost_timed_kernel) gcost_timed_kernels;

#endif
