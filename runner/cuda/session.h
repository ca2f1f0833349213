/* A model's program, loaded on the GPU and timed there. */
#ifndef GCOST_RUNNER_CUDA_SESSION_H
#define GCOST_RUNNER_CUDA_SESSION_H

#include "runner/cuda/device.h"
#include "runner/cuda/program.h"
#include "runner/server/serve.h"

typedef struct {
    gcost_cuda_device *device;
    gcost_plan plan;
    gcost_cuda_program program;
    char *memory; /* one allocation: the buffers, then the workspace */
    char *buffers[GCOST_CUDA_BUFFER_COUNT], *workspace;
    int64_t held_bytes;
    cudaGraphExec_t recording; /* of one call */
    double latest_s;           /* that it took */
} gcost_cuda_session;

/* These are gcost_server's functions. A loaded session has run once. */
gcost_status gcost_cuda_load(gcost_cuda_device *device, const gcost_job *job,
                             gcost_cuda_session *session, gcost_error *err);
gcost_status gcost_cuda_run(void *session, double *seconds, gcost_error *err);
gcost_status gcost_cuda_profile(void *session, int runs, gcost_arena *arena,
                                gcost_timed_kernels *kernels, gcost_error *err);
void gcost_cuda_unload(void *session);

/* Queues a task, `times` over. */
gcost_status gcost_cuda_queue(const gcost_cuda_session *session, const gcost_cuda_task *task,
                              int64_t times, gcost_error *err);

#endif
