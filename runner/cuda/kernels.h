/* Our own kernels. Each function queues one on the stream, and returns the launch's error. */
#ifndef GCOST_RUNNER_CUDA_KERNELS_H
#define GCOST_RUNNER_CUDA_KERNELS_H

#include "runner/cuda/call.h"

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

/* For GCOST_CUDA_MAP and the operations after it. */
cudaError_t gcost_cuda_launch_kernel(const gcost_cuda_call *call, void *const *operands,
                                     cudaStream_t stream);

/* Fills with values spread over [-1, 1]: a GPU draws less power on zeros, and so runs faster. */
cudaError_t gcost_cuda_fill(gcost_cuda_type type, void *data, int64_t elements, uint32_t seed,
                            cudaStream_t stream);

#ifdef __cplusplus
}
#endif
#endif
