/* Stands in for a GPU, so that all of the back end runs in the tests.
 *
 * runtime.c    CUDA's memory, streams and events. Every launch takes SIMULATED_LAUNCH_S.
 * threads.cpp  Our own kernels, compiled for the CPU.
 * blas.c       Reads cuBLASLt's real descriptors, and does what its documentation says they mean.
 * dnn.c        Has the real cuDNN check each descriptor and choose an engine for a described GPU.
 * graph.c      Evaluates the operations that were described to cuDNN. */
#ifndef GCOST_TESTS_CUDA_SIMULATOR_H
#define GCOST_TESTS_CUDA_SIMULATOR_H

#include "runner/cuda/call.h"

#include <cuda_runtime_api.h>
#include <cudnn.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SIMULATED_LAUNCH_S 5e-6

typedef struct {
    int capability; /* as gcost_cuda_facts has it */
    int64_t memory_bytes, cache_bytes;
    bool computes; /* false to check and count the launches alone */
    bool fuses;    /* false for a cuBLASLt that has no epilogues */
    cudnnStatus_t heuristics_fail_with;
    int64_t launches, launches_from_host; /* the second: those that no CUDA graph replayed */
    int64_t allocated_bytes;
} simulated_gpu;
extern simulated_gpu simulated;

/* Counts a launch, and says whether to compute it. */
bool simulate_launch(cudaStream_t stream);

/* Whether all these bytes lie in one allocation, and start at a multiple of `alignment`. */
bool is_on_device(const void *data, int64_t bytes, int alignment);

/* Lets cuDNN choose the engines that it compiles, such as attention's. Each takes about a second.
 */
void simulate_driver(void);

/* What the back end holds in place of each of cuDNN's descriptors. */
enum { MAX_ATTRIBUTES = 10, MAX_VALUES = 16 };
typedef struct recorded recorded;
typedef struct {
    cudnnBackendAttributeName_t name;
    int64_t count;
    union {
        int64_t integers[MAX_VALUES];
        int choice;
        float real;
        bool flag;
        void *pointers[MAX_VALUES];
        recorded *parts[MAX_VALUES];
    };
} attribute;

struct recorded {
    cudnnBackendDescriptor_t real;
    cudnnBackendDescriptorType_t type;
    attribute attributes[MAX_ATTRIBUTES];
    int count;
    const recorded *graph; /* of an engine's configuration */
    bool unloaded;         /* a plan whose kernel was compiled, but that no driver took */
};

/* All zeros if it was not set. */
const attribute *attribute_of(const recorded *descriptor, cudnnBackendAttributeName_t name);

/* False if the pack's tensors are not the graph's, or one does not lie on the device. */
bool evaluate_graph(const recorded *graph, const recorded *pack, bool computes);

#ifdef __cplusplus
}
#endif
#endif
