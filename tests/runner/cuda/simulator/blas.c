/* cublasLtMatmul as its documentation defines it: D = epilogue(alpha * op(A) * op(B) + beta * C),
 * with every matrix column-major. */
#include "tests/runner/cuda/reference.h"
#include "tests/runner/cuda/simulator/simulator.h"

#include <criterion/criterion.h>
#include <cublasLt.h>
#include <math.h>

enum { WORKSPACE_BYTES = 4096 };

/* The library refuses a buffer of the wrong size. */
#define READ(getter, descriptor, name, field)                                                      \
    cr_assert_eq(getter(descriptor, name, &(field), sizeof(field), &(size_t){0}), 0, #name)

typedef struct {
    const void *data;
    gcost_cuda_type type;
    int64_t rows, columns, leading, stride;
    int32_t batch;
} matrix;

static matrix matrix_of(cublasLtMatrixLayout_t layout, const void *data)
{
    matrix m = {.data = data};
    uint32_t type;
    READ(cublasLtMatrixLayoutGetAttribute, layout, CUBLASLT_MATRIX_LAYOUT_TYPE, type);
    READ(cublasLtMatrixLayoutGetAttribute, layout, CUBLASLT_MATRIX_LAYOUT_ROWS, m.rows);
    READ(cublasLtMatrixLayoutGetAttribute, layout, CUBLASLT_MATRIX_LAYOUT_COLS, m.columns);
    READ(cublasLtMatrixLayoutGetAttribute, layout, CUBLASLT_MATRIX_LAYOUT_LD, m.leading);
    READ(cublasLtMatrixLayoutGetAttribute, layout, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, m.batch);
    READ(cublasLtMatrixLayoutGetAttribute, layout, CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET,
         m.stride);
    m.type = type == CUDA_R_32F   ? GCOST_CUDA_FLOAT
             : type == CUDA_R_16F ? GCOST_CUDA_HALF
                                  : GCOST_CUDA_BFLOAT;
    const int64_t elements = (m.batch - 1) * m.stride + (m.columns - 1) * m.leading + m.rows;
    cr_assert(m.leading >= m.rows &&
              is_on_device(data, elements * gcost_cuda_type_bytes(m.type), 256));
    return m;
}

static double at(const matrix *m, int64_t batch, int64_t row, int64_t column, bool transposed)
{
    return load_element(m->type, m->data,
                        batch * m->stride +
                            (transposed ? row * m->leading + column : column * m->leading + row));
}

cublasStatus_t cublasLtCreate(cublasLtHandle_t *lightHandle)
{
    *lightHandle = (cublasLtHandle_t)&simulated;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtDestroy(cublasLtHandle_t lightHandle)
{
    return lightHandle ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_INITIALIZED;
}

cublasStatus_t cublasLtMatmulAlgoGetHeuristic(
    cublasLtHandle_t lightHandle, cublasLtMatmulDesc_t operationDesc, cublasLtMatrixLayout_t Adesc,
    cublasLtMatrixLayout_t Bdesc, cublasLtMatrixLayout_t Cdesc, cublasLtMatrixLayout_t Ddesc,
    cublasLtMatmulPreference_t preference, int requestedAlgoCount,
    cublasLtMatmulHeuristicResult_t heuristicResultsArray[], int *returnAlgoCount)
{
    uint32_t epilogue;
    uint64_t allowed_bytes;
    cr_assert(lightHandle && Adesc && Bdesc && Cdesc && Ddesc && requestedAlgoCount > 0);
    READ(cublasLtMatmulDescGetAttribute, operationDesc, CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue);
    READ(cublasLtMatmulPreferenceGetAttribute, preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES,
         allowed_bytes);
    heuristicResultsArray[0] = (cublasLtMatmulHeuristicResult_t){.workspaceSize = WORKSPACE_BYTES};
    *returnAlgoCount = allowed_bytes >= WORKSPACE_BYTES &&
                       (simulated.fuses || epilogue == CUBLASLT_EPILOGUE_DEFAULT);
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmul(cublasLtHandle_t lightHandle, cublasLtMatmulDesc_t computeDesc,
                              const void *alpha, const void *A, cublasLtMatrixLayout_t Adesc,
                              const void *B, cublasLtMatrixLayout_t Bdesc, const void *beta,
                              const void *C, cublasLtMatrixLayout_t Cdesc, void *D,
                              cublasLtMatrixLayout_t Ddesc, const cublasLtMatmulAlgo_t *algo,
                              void *workspace, size_t workspaceSizeInBytes, cudaStream_t stream)
{
    const matrix a = matrix_of(Adesc, A), b = matrix_of(Bdesc, B), c = matrix_of(Cdesc, C),
                 d = matrix_of(Ddesc, D);
    int32_t turn_a, turn_b, compute, scale_type;
    uint32_t epilogue;
    const void *bias;
    READ(cublasLtMatmulDescGetAttribute, computeDesc, CUBLASLT_MATMUL_DESC_TRANSA, turn_a);
    READ(cublasLtMatmulDescGetAttribute, computeDesc, CUBLASLT_MATMUL_DESC_TRANSB, turn_b);
    READ(cublasLtMatmulDescGetAttribute, computeDesc, CUBLASLT_MATMUL_DESC_COMPUTE_TYPE, compute);
    READ(cublasLtMatmulDescGetAttribute, computeDesc, CUBLASLT_MATMUL_DESC_SCALE_TYPE, scale_type);
    READ(cublasLtMatmulDescGetAttribute, computeDesc, CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue);
    READ(cublasLtMatmulDescGetAttribute, computeDesc, CUBLASLT_MATMUL_DESC_BIAS_POINTER, bias);
    const gcost_cuda_type scale = scale_type == CUDA_R_16F ? GCOST_CUDA_HALF : GCOST_CUDA_FLOAT;
    const int64_t depth = turn_a ? a.rows : a.columns;
    const bool biased = epilogue & CUBLASLT_EPILOGUE_BIAS;
    cr_assert(lightHandle && algo && workspaceSizeInBytes >= WORKSPACE_BYTES);
    cr_assert(is_on_device(workspace, (int64_t)workspaceSizeInBytes, 256));
    cr_assert(!biased || is_on_device(bias, d.rows * gcost_cuda_type_bytes(d.type), 16));
    cr_assert((turn_a ? a.columns : a.rows) == d.rows &&
              (turn_b ? b.rows : b.columns) == d.columns);
    cr_assert((turn_b ? b.columns : b.rows) == depth && a.batch == d.batch && b.batch == d.batch);
    cr_assert((compute == CUBLAS_COMPUTE_16F) == (scale == GCOST_CUDA_HALF));
    cr_assert(compute == CUBLAS_COMPUTE_32F ||
              a.type == (compute == CUBLAS_COMPUTE_16F ? GCOST_CUDA_HALF : GCOST_CUDA_FLOAT));

    const int64_t outputs = simulate_launch(stream) ? d.batch * d.columns * d.rows : 0;
    for (int64_t i = 0; i < outputs; i++) {
        const int64_t row = i % d.rows, column = i / d.rows % d.columns,
                      batch = i / d.rows / d.columns;
        double sum = 0;
        for (int64_t k = 0; k < depth; k++)
            sum += at(&a, batch, row, k, turn_a) * at(&b, batch, k, column, turn_b);
        sum *= load_element(scale, alpha, 0);
        if (load_element(scale, beta, 0) != 0)
            sum += load_element(scale, beta, 0) * at(&c, batch, row, column, false);
        sum += biased ? load_element(d.type, bias, row) : 0;
        store_element(d.type, D, batch * d.stride + column * d.leading + row,
                      epilogue & CUBLASLT_EPILOGUE_RELU ? fmax(sum, 0) : sum);
    }
    return CUBLAS_STATUS_SUCCESS;
}
