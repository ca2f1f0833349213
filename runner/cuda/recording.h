/* Launches that are recorded in a CUDA graph. The GPU replays one by itself, so its time holds none
 * of the work that cuDNN and cuBLASLt do on the host, which outlasts a short kernel. */
#ifndef GCOST_RUNNER_CUDA_RECORDING_H
#define GCOST_RUNNER_CUDA_RECORDING_H

#include "runner/cuda/device.h"

/* What is queued on the device's stream from now on is recorded, and not run. Each call must have
 * run once before, since a library's first one may allocate. */
gcost_status gcost_cuda_start_recording(gcost_cuda_device *device, gcost_error *err);

/* `queued` is how the queueing went, and is returned if it failed. Otherwise the caller destroys
 * *recording, with cudaGraphExecDestroy(). */
gcost_status gcost_cuda_end_recording(gcost_cuda_device *device, gcost_status queued,
                                      cudaGraphExec_t *recording, gcost_error *err);

/* With `primed`, an untimed replay goes ahead, so that the GPU does not wait for the timed one. */
gcost_status gcost_cuda_time_recording(gcost_cuda_device *device, cudaGraphExec_t recording,
                                       bool primed, double *seconds, gcost_error *err);

#endif
