/* Turns the operators that eager PyTorch called into kernels with their nodes. */
#ifndef GCOST_RUNNER_FRAMEWORKS_TORCH_CALLS_H
#define GCOST_RUNNER_FRAMEWORKS_TORCH_CALLS_H

#include "runner/server/serve.h"

typedef struct {
    const char *op;
    double *seconds; /* by run */
    const gcost_node *node;
} torch_call;

/* Give it `arena` and `runs`. Between runs, add 1 to `run` and set `next` to 0. */
typedef struct {
    gcost_arena *arena;
    GCOST_LIST(torch_call) calls;
    size_t runs, run, next;
} torch_calls;

/* For each outermost operator of a run, in order. `calls` is a torch_calls. */
void torch_observe(void *calls, const char *op, double seconds);

gcost_status torch_kernels_of(torch_calls *o, const gcost_graph *graph,
                              gcost_timed_kernels *kernels, gcost_error *err);

#endif
