/* The GPU: its handles, the libraries' plans for each call, and launching. */
#ifndef GCOST_RUNNER_CUDA_DEVICE_H
#define GCOST_RUNNER_CUDA_DEVICE_H

#include "base/map.h"
#include "runner/cuda/dnn.h"
#include "runner/cuda/matmul.h"
#include "runner/cuda/sheet.h"

typedef struct gcost_cuda_engine gcost_cuda_engine;

/* Plans are kept until it is closed: a model's layers repeat, and cuDNN compiles some of them. */
typedef struct {
    gcost_arena arena;
    gcost_cuda_facts facts;
    cudaStream_t stream;
    cudaEvent_t started, ended;
    cublasLtHandle_t blas;
    cudnnHandle_t dnn;
    gcost_map engine_index;
    GCOST_LIST(gcost_cuda_engine *) engines;
} gcost_cuda_device;

/* Opens the first GPU that CUDA_VISIBLE_DEVICES leaves. Fails with GCOST_UNSUPPORTED if there is no
 * GPU or no driver for it. Close the device even then. */
gcost_status gcost_cuda_open(gcost_cuda_device *device, gcost_error *err);
void gcost_cuda_close(gcost_cuda_device *device);

/* gcost_cuda_libraries' `prepare`, with the device for its context. */
gcost_status gcost_cuda_prepare(void *context, const gcost_cuda_call *call,
                                gcost_cuda_engine **engine, gcost_error *err);

int64_t gcost_cuda_workspace_bytes(const gcost_cuda_engine *engine); /* 0 for NULL */

/* Queues a call on the device's stream. An operand that it lacks is NULL. */
gcost_status gcost_cuda_launch(gcost_cuda_device *device, const gcost_cuda_call *call,
                               gcost_cuda_engine *engine, void *const *operands, void *workspace,
                               gcost_error *err);

/* The GPU's own time for what is queued between the two. The second waits for it. */
gcost_status gcost_cuda_start_timer(gcost_cuda_device *device, gcost_error *err);
gcost_status gcost_cuda_stop_timer(gcost_cuda_device *device, double *seconds, gcost_error *err);

gcost_status gcost_cuda_check(cudaError_t status, const char *doing, gcost_error *err);

/* Needs an `err` in scope. */
#define GCOST_CUDA_TRY(call, doing) GCOST_TRY(gcost_cuda_check(call, doing, err))

#endif
