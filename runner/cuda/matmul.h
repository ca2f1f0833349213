/* Matrix products, through cuBLASLt. */
#ifndef GCOST_RUNNER_CUDA_MATMUL_H
#define GCOST_RUNNER_CUDA_MATMUL_H

#include "base/error.h"
#include "runner/cuda/call.h"

#include <cublasLt.h>

enum { GCOST_BLAS_MAX_WORKSPACE_BYTES = 32 << 20 }; /* what cuBLAS recommends from Hopper on */

/* It holds nothing to free. */
typedef struct {
    cublasLtMatmulDescOpaque_t operation;
    cublasLtMatrixLayoutOpaque_t w, x, y;
    cublasLtMatmulHeuristicResult_t choice;
} gcost_blas_product;

/* Describes the call and takes the heuristic's first algorithm. Fails with GCOST_UNSUPPORTED if
 * there is none. */
gcost_status gcost_blas_plan(cublasLtHandle_t handle, const gcost_cuda_call *call,
                             gcost_blas_product *product, gcost_error *err);

/* Every operand, and the workspace, is aligned to 256 bytes, as the heuristic assumes. */
gcost_status gcost_blas_launch(cublasLtHandle_t handle, const gcost_cuda_call *call,
                               gcost_blas_product *product, void *const *operands, void *workspace,
                               cudaStream_t stream, gcost_error *err);

gcost_status gcost_blas_check(cublasStatus_t status, const char *doing, gcost_error *err);

#endif
