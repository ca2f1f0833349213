/* cuBLAS is column-major, and a row-major matrix read by columns is its transpose. So we ask for
 * Y' = W * X', where W is stored as k by n and transposed. That is the form that its fastest
 * kernels take, and it lays the bias along Y's columns. */
#include "runner/cuda/matmul.h"

gcost_status gcost_blas_check(cublasStatus_t status, const char *doing, gcost_error *err)
{
    if (status == CUBLAS_STATUS_SUCCESS)
        return GCOST_OK;
    return gcost_fail(err, status == CUBLAS_STATUS_NOT_SUPPORTED ? GCOST_UNSUPPORTED : GCOST_IO,
                      "cuBLASLt could not %s: %s", doing, cublasLtGetStatusString(status));
}

#define TRY_DESCRIBE(call) GCOST_TRY(gcost_blas_check(call, "describe it", err))

static gcost_status describe_matrix(const gcost_cuda_call *call, int64_t rows, int64_t columns,
                                    cublasLtMatrixLayout_t layout, gcost_error *err)
{
    static const cudaDataType types[] = {CUDA_R_32F, CUDA_R_16F, CUDA_R_16BF};
    const int32_t batch = (int32_t)call->matmul.batch;
    const int64_t stride = rows * columns;
    TRY_DESCRIBE(cublasLtMatrixLayoutInit(layout, types[call->type], rows, columns, rows));
    if (batch > 1) {
        TRY_DESCRIBE(cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT,
                                                      &batch, sizeof batch));
        TRY_DESCRIBE(cublasLtMatrixLayoutSetAttribute(
            layout, CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, &stride, sizeof stride));
    }
    return GCOST_OK;
}

static gcost_status describe(const gcost_cuda_call *call, gcost_blas_product *p, gcost_error *err)
{
    static const uint32_t epilogues[2][2] = {{CUBLASLT_EPILOGUE_DEFAULT, CUBLASLT_EPILOGUE_RELU},
                                             {CUBLASLT_EPILOGUE_BIAS, CUBLASLT_EPILOGUE_RELU_BIAS}};
    const int32_t transposed = CUBLAS_OP_T;
    const cublasComputeType_t compute = call->half_accumulator ? CUBLAS_COMPUTE_16F
                                        : call->tf32           ? CUBLAS_COMPUTE_32F_FAST_TF32
                                                               : CUBLAS_COMPUTE_32F;
    TRY_DESCRIBE(cublasLtMatmulDescInit(&p->operation, compute,
                                        call->half_accumulator ? CUDA_R_16F : CUDA_R_32F));
    TRY_DESCRIBE(cublasLtMatmulDescSetAttribute(&p->operation, CUBLASLT_MATMUL_DESC_TRANSA,
                                                &transposed, sizeof transposed));
    TRY_DESCRIBE(cublasLtMatmulDescSetAttribute(&p->operation, CUBLASLT_MATMUL_DESC_EPILOGUE,
                                                &epilogues[call->bias][call->relu],
                                                sizeof(uint32_t)));
    const gcost_cuda_matmul *size = &call->matmul;
    GCOST_TRY(describe_matrix(call, size->k, size->n, &p->w, err));
    GCOST_TRY(describe_matrix(call, size->k, size->m, &p->x, err));
    return describe_matrix(call, size->n, size->m, &p->y, err);
}

gcost_status gcost_blas_plan(cublasLtHandle_t handle, const gcost_cuda_call *call,
                             gcost_blas_product *product, gcost_error *err)
{
    const uint64_t workspace_bytes = GCOST_BLAS_MAX_WORKSPACE_BYTES;
    cublasLtMatmulPreferenceOpaque_t preference;
    GCOST_TRY(describe(call, product, err));
    TRY_DESCRIBE(cublasLtMatmulPreferenceInit(&preference));
    TRY_DESCRIBE(cublasLtMatmulPreferenceSetAttribute(&preference,
                                                      CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES,
                                                      &workspace_bytes, sizeof workspace_bytes));
    int found = 0;
    const cublasStatus_t status = cublasLtMatmulAlgoGetHeuristic(
        handle, &product->operation, &product->w, &product->x, &product->y, &product->y,
        &preference, 1, &product->choice, &found);
    return gcost_blas_check(status || found ? status : CUBLAS_STATUS_NOT_SUPPORTED,
                            "find an algorithm for it", err);
}

gcost_status gcost_blas_launch(cublasLtHandle_t handle, const gcost_cuda_call *call,
                               gcost_blas_product *product, void *const *operands, void *workspace,
                               cudaStream_t stream, gcost_error *err)
{
    /* Zero and one, in the accumulator's type. */
    static const float floats[] = {0, 1};
    static const uint16_t halves[] = {0x0000, 0x3c00};
    const void *zero = call->half_accumulator ? (const void *)&halves[0] : &floats[0];
    const void *one = call->half_accumulator ? (const void *)&halves[1] : &floats[1];
    if (call->bias)
        TRY_DESCRIBE(cublasLtMatmulDescSetAttribute(&product->operation,
                                                    CUBLASLT_MATMUL_DESC_BIAS_POINTER,
                                                    &operands[GCOST_CUDA_BIAS], sizeof(void *)));
    const cublasStatus_t status = cublasLtMatmul(
        handle, &product->operation, one, operands[GCOST_CUDA_W], &product->w,
        operands[GCOST_CUDA_X], &product->x, call->residual ? one : zero,
        operands[call->residual ? GCOST_CUDA_Z : GCOST_CUDA_Y], &product->y, operands[GCOST_CUDA_Y],
        &product->y, &product->choice.algo, workspace, product->choice.workspaceSize, stream);
    return gcost_blas_check(status, "run it", err);
}
