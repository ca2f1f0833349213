/* The calls to CUDA's runtime that the back end and its tests make. */
#include "tests/runner/cuda/simulator/simulator.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

simulated_gpu simulated = {.capability = 80,
                           .memory_bytes = INT64_C(40) << 30,
                           .cache_bytes = 40 << 20,
                           .computes = true,
                           .fuses = true};

struct CUstream_st {
    struct CUgraph_st *capture;
};
struct CUevent_st {
    int64_t launches;
};
struct CUgraph_st {
    int64_t launches;
};
struct CUgraphExec_st {
    int64_t launches;
};

static struct {
    char *start;
    size_t bytes;
} allocations[64];
enum { ALLOCATIONS = sizeof allocations / sizeof *allocations };

bool simulate_launch(cudaStream_t stream)
{
    simulated.launches_from_host += !stream->capture;
    ++*(stream->capture ? &stream->capture->launches : &simulated.launches);
    return simulated.computes && !stream->capture;
}

bool is_on_device(const void *data, int64_t bytes, int alignment)
{
    for (int i = 0; i < ALLOCATIONS; i++) {
        const uintptr_t offset = (uintptr_t)data - (uintptr_t)allocations[i].start;
        if (offset < allocations[i].bytes)
            return (size_t)bytes <= allocations[i].bytes - offset && offset % alignment == 0;
    }
    return false;
}

cudaError_t cudaGetDeviceCount(int *count)
{
    *count = 1;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *prop, int device)
{
    *prop = (struct cudaDeviceProp){.name = "Simulated GPU",
                                    .major = simulated.capability / 10,
                                    .minor = simulated.capability % 10,
                                    .multiProcessorCount = 108,
                                    .memoryBusWidth = 5120,
                                    .l2CacheSize = (int)simulated.cache_bytes,
                                    .totalGlobalMem = (size_t)simulated.memory_bytes};
    return device == 0 ? cudaSuccess : cudaErrorInvalidDevice;
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attr, int device)
{
    *value = attr == cudaDevAttrClockRate ? 1410000 : 1215000;
    return device == 0 ? cudaSuccess : cudaErrorInvalidDevice;
}

cudaError_t cudaGetLastError(void)
{
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *free, size_t *total)
{
    *total = (size_t)simulated.memory_bytes;
    *free = *total - (size_t)simulated.allocated_bytes;
    return cudaSuccess;
}

/* Pages that are never touched cost nothing, so large models can be loaded. */
cudaError_t cudaMalloc(void **devPtr, size_t size)
{
    int i = 0;
    while (i < ALLOCATIONS && allocations[i].start)
        i++;
    if (i == ALLOCATIONS || (int64_t)size > simulated.memory_bytes - simulated.allocated_bytes)
        return cudaErrorMemoryAllocation;
    *devPtr = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE,
                   -1, 0);
    allocations[i].start = *devPtr;
    allocations[i].bytes = size;
    simulated.allocated_bytes += (int64_t)size;
    return cudaSuccess;
}

cudaError_t cudaFree(void *devPtr)
{
    for (int i = 0; devPtr && i < ALLOCATIONS; i++)
        if (allocations[i].start == devPtr) {
            munmap(devPtr, allocations[i].bytes);
            simulated.allocated_bytes -= (int64_t)allocations[i].bytes;
            memset(&allocations[i], 0, sizeof allocations[i]);
            return cudaSuccess;
        }
    return devPtr ? cudaErrorInvalidValue : cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    if (stream->capture ||
        !is_on_device(kind == cudaMemcpyHostToDevice ? dst : src, (int64_t)count, 1))
        return cudaErrorInvalidValue;
    memcpy(dst, src, count);
    return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void *devPtr, int value, size_t count, cudaStream_t stream)
{
    if (!is_on_device(devPtr, (int64_t)count, 1))
        return cudaErrorInvalidValue;
    if (simulate_launch(stream))
        memset(devPtr, value, count);
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *pStream, unsigned flags)
{
    (void)flags;
    *pStream = calloc(1, sizeof **pStream);
    return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    return stream->capture ? cudaErrorStreamCaptureUnsupported : cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    free(stream);
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event)
{
    *event = calloc(1, sizeof **event);
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    event->launches = simulated.launches;
    return cudaStreamSynchronize(stream);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    return event ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end)
{
    *ms = (float)((double)(end->launches - start->launches) * SIMULATED_LAUNCH_S * 1e3);
    return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    free(event);
    return cudaSuccess;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode)
{
    (void)mode;
    if (stream->capture)
        return cudaErrorIllegalState;
    stream->capture = calloc(1, sizeof *stream->capture);
    return cudaSuccess;
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *pGraph)
{
    *pGraph = stream->capture;
    stream->capture = NULL;
    return *pGraph ? cudaSuccess : cudaErrorIllegalState;
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *pGraphExec, cudaGraph_t graph,
                                          unsigned long long flags)
{
    (void)flags;
    *pGraphExec = calloc(1, sizeof **pGraphExec);
    (*pGraphExec)->launches = graph->launches;
    return cudaSuccess;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t graphExec, cudaStream_t stream)
{
    simulated.launches += graphExec->launches;
    return cudaStreamSynchronize(stream);
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph)
{
    free(graph);
    return cudaSuccess;
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t graphExec)
{
    free(graphExec);
    return cudaSuccess;
}
