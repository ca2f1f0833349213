#include "runner/cuda/device.h"

#include "runner/cuda/kernels.h"
#include "runner/cuda/program.h"

struct gcost_cuda_engine {
    gcost_status status;
    const char *label, *refusal;
    int64_t workspace_bytes;
    gcost_blas_product product;
    gcost_dnn_graph graph;
};

gcost_status gcost_cuda_check(cudaError_t status, const char *doing, gcost_error *err)
{
    if (status == cudaSuccess)
        return GCOST_OK;
    (void)cudaGetLastError(); /* or the next launch would report it again */
    return gcost_fail(err, status == cudaErrorMemoryAllocation ? GCOST_NO_MEMORY : GCOST_IO,
                      "CUDA could not %s: %s", doing, cudaGetErrorString(status));
}

static gcost_status find_gpu(gcost_error *err)
{
    int count = 0, driver = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    if (status == cudaSuccess && count > 0)
        return GCOST_OK;
    if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0)
        gcost_error_set(err, "there is no NVIDIA driver here");
    else if (status == cudaErrorInsufficientDriver)
        gcost_error_set(
            err, "the NVIDIA driver supports CUDA %d.%d, and the back end was built with CUDA %d",
            driver / 1000, driver % 1000 / 10, CUDART_VERSION / 1000);
    else
        gcost_error_set(err, "CUDA finds no GPU (%s)",
                        cudaGetErrorString(status ? status : cudaErrorNoDevice));
    gcost_error_append(err,
                       "; use --host to measure on a machine with a GPU, or `graphcost predict`");
    return GCOST_UNSUPPORTED;
}

static gcost_status read_facts(gcost_cuda_device *device, gcost_error *err)
{
    struct cudaDeviceProp properties;
    gcost_cuda_facts *facts = &device->facts;
    GCOST_CUDA_TRY(cudaGetDeviceProperties(&properties, 0), "describe the GPU");
    *facts = (gcost_cuda_facts){.name = gcost_arena_string(&device->arena, properties.name),
                                .capability = 10 * properties.major + properties.minor,
                                .multiprocessors = properties.multiProcessorCount,
                                .bus_bits = properties.memoryBusWidth,
                                .cache_bytes = properties.l2CacheSize,
                                .memory_bytes = (int64_t)properties.totalGlobalMem,
                                .integrated = properties.integrated};
    GCOST_CUDA_TRY(cudaDeviceGetAttribute(&facts->clock_khz, cudaDevAttrClockRate, 0),
                   "read the GPU's clock");
    GCOST_CUDA_TRY(cudaDeviceGetAttribute(&facts->memory_clock_khz, cudaDevAttrMemoryClockRate, 0),
                   "read the GPU's clock");
    return gcost_arena_status(&device->arena, err);
}

gcost_status gcost_cuda_open(gcost_cuda_device *device, gcost_error *err)
{
    *device = (gcost_cuda_device){0};
    GCOST_TRY(find_gpu(err));
    GCOST_TRY(read_facts(device, err));
    GCOST_CUDA_TRY(cudaStreamCreateWithFlags(&device->stream, cudaStreamNonBlocking), "start");
    GCOST_CUDA_TRY(cudaEventCreate(&device->started), "start");
    GCOST_CUDA_TRY(cudaEventCreate(&device->ended), "start");
    GCOST_TRY(gcost_blas_check(cublasLtCreate(&device->blas), "start", err));
    GCOST_TRY(gcost_dnn_check(cudnnCreate(&device->dnn), "start", err));
    return gcost_dnn_check(cudnnSetStream(device->dnn, device->stream), "start", err);
}

void gcost_cuda_close(gcost_cuda_device *device)
{
    for (size_t i = 0; i < device->engines.count; i++)
        gcost_dnn_free(&device->engines.at[i]->graph);
    if (device->dnn)
        (void)cudnnDestroy(device->dnn);
    if (device->blas)
        (void)cublasLtDestroy(device->blas);
    if (device->ended)
        (void)cudaEventDestroy(device->ended);
    if (device->started)
        (void)cudaEventDestroy(device->started);
    if (device->stream)
        (void)cudaStreamDestroy(device->stream);
    gcost_arena_free(&device->arena);
    *device = (gcost_cuda_device){0};
}

static gcost_status plan(gcost_cuda_device *device, const gcost_cuda_call *call,
                         gcost_cuda_engine *engine, gcost_error *err)
{
    if (call->op == GCOST_CUDA_MATMUL) {
        GCOST_TRY(gcost_blas_plan(device->blas, call, &engine->product, err));
        engine->workspace_bytes = (int64_t)engine->product.choice.workspaceSize;
        return GCOST_OK;
    }
    GCOST_TRY(gcost_dnn_describe(call, &engine->graph, err));
    GCOST_TRY(gcost_dnn_plan(device->dnn, call, &engine->graph, err));
    engine->workspace_bytes = engine->graph.workspace_bytes;
    return GCOST_OK;
}

gcost_status gcost_cuda_prepare(void *context, const gcost_cuda_call *call,
                                gcost_cuda_engine **engine, gcost_error *err)
{
    gcost_cuda_device *device = context;
    gcost_arena *arena = &device->arena;
    const char *label = gcost_cuda_call_text(arena, call);
    gcost_cuda_engine *e = gcost_map_get(&device->engine_index, label);
    if (!e) {
        e = gcost_new(arena, gcost_cuda_engine);
        if (arena->failed || !gcost_push(arena, &device->engines, e) ||
            !gcost_map_put(arena, &device->engine_index, label, e))
            return gcost_out_of_memory(err);
        gcost_error why = {0};
        e->label = label;
        e->status = plan(device, call, e, &why);
        e->refusal = gcost_arena_string(arena, why.message);
    }
    *engine = e;
    return e->status == GCOST_OK ? GCOST_OK
                                 : gcost_fail(err, e->status, "%s: %s", label, e->refusal);
}

int64_t gcost_cuda_workspace_bytes(const gcost_cuda_engine *engine)
{
    return engine ? engine->workspace_bytes : 0;
}

gcost_status gcost_cuda_launch(gcost_cuda_device *device, const gcost_cuda_call *call,
                               gcost_cuda_engine *engine, void *const *operands, void *workspace,
                               gcost_error *err)
{
    if (!engine)
        return gcost_cuda_check(gcost_cuda_launch_kernel(call, operands, device->stream),
                                "launch a kernel", err);
    const gcost_status status =
        call->op == GCOST_CUDA_MATMUL
            ? gcost_blas_launch(device->blas, call, &engine->product, operands, workspace,
                                device->stream, err)
            : gcost_dnn_launch(device->dnn, call, &engine->graph, operands, workspace, err);
    if (status != GCOST_OK)
        gcost_error_prefix(err, "%s: ", engine->label);
    return status;
}

gcost_status gcost_cuda_start_timer(gcost_cuda_device *device, gcost_error *err)
{
    return gcost_cuda_check(cudaEventRecord(device->started, device->stream), "start its timer",
                            err);
}

gcost_status gcost_cuda_stop_timer(gcost_cuda_device *device, double *seconds, gcost_error *err)
{
    float milliseconds = 0;
    GCOST_CUDA_TRY(cudaEventRecord(device->ended, device->stream), "stop its timer");
    GCOST_CUDA_TRY(cudaEventSynchronize(device->ended), "finish the kernels");
    GCOST_CUDA_TRY(cudaEventElapsedTime(&milliseconds, device->started, device->ended),
                   "read its timer");
    *seconds = milliseconds / 1e3;
    return GCOST_OK;
}
