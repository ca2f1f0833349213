/* The most that live tensors hold in a training step, and what they are for. */
#ifndef GCOST_ESTIMATORS_COUNTS_STEP_MEMORY_H
#define GCOST_ESTIMATORS_COUNTS_STEP_MEMORY_H

#include "estimators/counts/summary.h"
#include "ir/training.h"

typedef struct gcost_step_memory {
    gcost_figure peak;
    int64_t parts[GCOST_PURPOSE_COUNT]; /* of the peak */
    int64_t most[GCOST_PURPOSE_COUNT];  /* at any time */
    const gcost_node *at;
} gcost_step_memory;

/* For the graph of a step. */
gcost_status gcost_find_step_memory(const gcost_graph *graph, gcost_step_memory *memory,
                                    gcost_error *err);

#endif
