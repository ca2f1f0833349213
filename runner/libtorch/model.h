/* What the C files of the libtorch back end share. */
#ifndef GCOST_RUNNER_LIBTORCH_MODEL_H
#define GCOST_RUNNER_LIBTORCH_MODEL_H

#include "runner/libtorch/engine.h"
#include "runner/server/serve.h"

typedef struct {
    const gcost_graph *graph;
    torch_engine *engine;
} torch_model;

/* Fails with libtorch's last error unless `succeeded`. */
gcost_status torch_check(bool succeeded, gcost_error *err);

gcost_status torch_profile(void *session, int runs, gcost_arena *arena,
                           gcost_timed_kernels *kernels, gcost_error *err);

#endif
