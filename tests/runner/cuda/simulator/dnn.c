/* Passes the back end's descriptors on to the real cuDNN, and keeps a record of them. From 9.8,
 * cuDNN plans without a GPU if it is given a description of one in place of a handle. */
#include "tests/runner/cuda/simulator/simulator.h"

#include <criterion/criterion.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

struct cudnnContext {
    cudaStream_t stream;
};

static cudnnBackendDescriptor_t described_gpu;

void simulate_driver(void)
{
    cr_assert(dlopen(CUDA_DRIVER_STUB, RTLD_NOW), "%s", dlerror());
}

/* An A100 but for the compute capability, and the shared memory that goes with it. */
cudnnStatus_t cudnnCreate(cudnnHandle_t *handle)
{
    const int capability = simulated.capability;
    const int shared_kib = capability < 80                        ? 64
                           : capability == 80                     ? 163
                           : capability % 10 || capability >= 120 ? 99
                                                                  : 227;
    char text[1024];
    const int length = snprintf(
        text, sizeof text,
        "{\"deviceVer\": %d, \"maxSharedMemoryPerBlockOptin\": %d, \"deviceName\": \"Simulated "
        "GPU\", "
        "\"multiProcessorCount\": 108, \"warpSize\": 32, \"maxSharedMemoryPerBlock\": 49152, "
        "\"reservedSharedMemoryPerBlock\": 1024, \"maxRegistersPerSM\": 65536, \"maxCtasPerSM\": "
        "32, "
        "\"maxThreadsPerBlock\": 1024, \"maxThreadsPerSM\": 2048, \"regsPerBlock\": 65536, "
        "\"totalGlobalMem\": 42949672960, \"smClockRateKHz\": 1410000, \"memClockRateKHz\": "
        "1215000, "
        "\"l2CacheSize\": 41943040, \"maxBlockSize\": [1024, 1024, 64], "
        "\"maxGridSize\": [2147483647, 65535, 65535], \"supportCoopLaunch\": 1, \"pciDeviceId\": "
        "0, "
        "\"isTccDriver\": 0, \"cudaDeviceId\": 0, \"driverVer\": %d}",
        10 * capability, shared_kib << 10, CUDART_VERSION);
    *handle = calloc(1, sizeof **handle);
    REAL(cudnnBackendCreateDescriptor)(CUDNN_BACKEND_DEVICEPROP_DESCRIPTOR, &described_gpu);
    REAL(cudnnBackendSetAttribute)
    (described_gpu, CUDNN_ATTR_DEVICEPROP_JSON_REPRESENTATION, CUDNN_TYPE_CHAR, length, text);
    return REAL(cudnnBackendFinalize)(described_gpu);
}

cudnnStatus_t cudnnSetStream(cudnnHandle_t handle, cudaStream_t streamId)
{
    handle->stream = streamId;
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnDestroy(cudnnHandle_t handle)
{
    free(handle);
    return REAL(cudnnBackendDestroyDescriptor)(described_gpu);
}

const attribute *attribute_of(const recorded *descriptor, cudnnBackendAttributeName_t name)
{
    static const attribute absent;
    for (int i = 0; i < descriptor->count; i++)
        if (descriptor->attributes[i].name == name)
            return &descriptor->attributes[i];
    return &absent;
}

cudnnStatus_t cudnnBackendCreateDescriptor(cudnnBackendDescriptorType_t descriptorType,
                                           cudnnBackendDescriptor_t *descriptor)
{
    recorded *made = *descriptor = calloc(1, sizeof *made);
    made->type = descriptorType;
    return REAL(cudnnBackendCreateDescriptor)(descriptorType, &made->real);
}

cudnnStatus_t cudnnBackendDestroyDescriptor(cudnnBackendDescriptor_t descriptor)
{
    const cudnnStatus_t status =
        REAL(cudnnBackendDestroyDescriptor)(((recorded *)descriptor)->real);
    free(descriptor);
    return status;
}

cudnnStatus_t cudnnBackendSetAttribute(cudnnBackendDescriptor_t descriptor,
                                       cudnnBackendAttributeName_t attributeName,
                                       cudnnBackendAttributeType_t attributeType,
                                       int64_t elementCount, const void *arrayOfElements)
{
    __typeof__(&cudnnBackendSetAttribute) set = REAL(cudnnBackendSetAttribute);
    recorded *d = descriptor;
    if (attributeName == CUDNN_ATTR_OPERATIONGRAPH_HANDLE)
        return CUDNN_STATUS_SUCCESS;
    if (attributeName == CUDNN_ATTR_EXECUTION_PLAN_HANDLE)
        return set(d->real, CUDNN_ATTR_EXECUTION_PLAN_DEVICEPROP, CUDNN_TYPE_BACKEND_DESCRIPTOR, 1,
                   &described_gpu);
    if (attributeName == CUDNN_ATTR_ENGINEHEUR_MODE)
        set(d->real, CUDNN_ATTR_ENGINEHEUR_DEVICEPROP, CUDNN_TYPE_BACKEND_DESCRIPTOR, 1,
            &described_gpu);

    const bool nested = attributeType == CUDNN_TYPE_BACKEND_DESCRIPTOR;
    const bool wide =
        nested || attributeType == CUDNN_TYPE_INT64 || attributeType == CUDNN_TYPE_VOID_PTR;
    cr_assert(d->count < MAX_ATTRIBUTES && elementCount <= MAX_VALUES);
    attribute *kept = &d->attributes[d->count++];
    *kept = (attribute){.name = attributeName, .count = elementCount};
    memcpy(kept->integers, arrayOfElements,
           (size_t)elementCount * (wide                                  ? 8
                                   : attributeType == CUDNN_TYPE_BOOLEAN ? 1
                                                                         : 4));
    cudnnBackendDescriptor_t parts[MAX_VALUES];
    for (int64_t i = 0; nested && i < elementCount; i++)
        parts[i] = kept->parts[i]->real;
    return set(d->real, attributeName, attributeType, elementCount,
               nested ? parts : arrayOfElements);
}

cudnnStatus_t cudnnBackendFinalize(cudnnBackendDescriptor_t descriptor)
{
    recorded *d = descriptor;
    if (d->type == CUDNN_BACKEND_ENGINEHEUR_DESCRIPTOR && simulated.heuristics_fail_with)
        return simulated.heuristics_fail_with;
    const cudnnStatus_t status = REAL(cudnnBackendFinalize)(d->real);
    d->unloaded = d->type == CUDNN_BACKEND_EXECUTION_PLAN_DESCRIPTOR &&
                  status == CUDNN_STATUS_EXECUTION_FAILED_CUDA_DRIVER;
    return d->unloaded ? CUDNN_STATUS_SUCCESS : status;
}

cudnnStatus_t cudnnBackendGetAttribute(cudnnBackendDescriptor_t const descriptor,
                                       cudnnBackendAttributeName_t attributeName,
                                       cudnnBackendAttributeType_t attributeType,
                                       int64_t requestedElementCount, int64_t *elementCount,
                                       void *arrayOfElements)
{
    const recorded *d = descriptor;
    if (d->unloaded) { /* its workspace's size */
        d = attribute_of(d, CUDNN_ATTR_EXECUTION_PLAN_ENGINE_CONFIG)->parts[0];
        attributeName = CUDNN_ATTR_ENGINECFG_WORKSPACE_SIZE;
    }
    const bool nested = attributeType == CUDNN_TYPE_BACKEND_DESCRIPTOR;
    cudnnBackendDescriptor_t parts[256];
    for (int64_t i = 0; nested && i < requestedElementCount; i++) {
        recorded *part = ((recorded **)arrayOfElements)[i];
        part->graph = attribute_of(d, CUDNN_ATTR_ENGINEHEUR_OPERATION_GRAPH)->parts[0];
        parts[i] = part->real;
    }
    return REAL(cudnnBackendGetAttribute)(d->real, attributeName, attributeType,
                                          requestedElementCount, elementCount,
                                          nested ? parts : arrayOfElements);
}

cudnnStatus_t cudnnBackendExecute(cudnnHandle_t handle, cudnnBackendDescriptor_t executionPlan,
                                  cudnnBackendDescriptor_t variantPack)
{
    int64_t workspace_bytes = 0, count = 0;
    cudnnBackendGetAttribute(executionPlan, CUDNN_ATTR_EXECUTION_PLAN_WORKSPACE_SIZE,
                             CUDNN_TYPE_INT64, 1, &count, &workspace_bytes);
    const void *workspace =
        attribute_of(variantPack, CUDNN_ATTR_VARIANT_PACK_WORKSPACE)->pointers[0];
    const recorded *config =
        attribute_of(executionPlan, CUDNN_ATTR_EXECUTION_PLAN_ENGINE_CONFIG)->parts[0];
    return is_on_device(workspace, workspace_bytes, 128) &&
                   evaluate_graph(config->graph, variantPack, simulate_launch(handle->stream))
               ? CUDNN_STATUS_SUCCESS
               : CUDNN_STATUS_BAD_PARAM;
}
