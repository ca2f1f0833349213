/* Convolution and attention, through cuDNN's graph API. */
#ifndef GCOST_RUNNER_CUDA_DNN_H
#define GCOST_RUNNER_CUDA_DNN_H

#include "base/error.h"
#include "runner/cuda/call.h"

#include <cudnn.h>

enum {
    GCOST_DNN_MAX_DESCRIPTORS = 72,
    GCOST_DNN_MAX_OPERATIONS = 16,
    GCOST_DNN_MAX_WORKSPACE_BYTES = 1 << 30
};

/* {0} is empty. Whatever the functions below return, it is then to be freed. */
typedef struct {
    cudnnBackendDescriptor_t owned[GCOST_DNN_MAX_DESCRIPTORS];
    cudnnBackendDescriptor_t operations[GCOST_DNN_MAX_OPERATIONS], plan;
    int owned_count, operation_count;
    cudnnStatus_t status;  /* the first failure; later steps do nothing */
    cudnnStatus_t missing; /* set if an engine was passed over for a library that did not load */
    int64_t workspace_bytes;
} gcost_dnn_graph;

/* Makes the descriptors of the call's tensors and operations. This needs no device. */
gcost_status gcost_dnn_describe(const gcost_cuda_call *call, gcost_dnn_graph *graph,
                                gcost_error *err);

/* Takes the first engine that cuDNN's heuristics offer for a described call, among those that keep
 * its precision. Fails with GCOST_UNSUPPORTED if there is none. */
gcost_status gcost_dnn_plan(cudnnHandle_t handle, const gcost_cuda_call *call,
                            gcost_dnn_graph *graph, gcost_error *err);

/* Queues the call on the handle's stream. An operand that it lacks is NULL. */
gcost_status gcost_dnn_launch(cudnnHandle_t handle, const gcost_cuda_call *call,
                              const gcost_dnn_graph *graph, void *const *operands, void *workspace,
                              gcost_error *err);

void gcost_dnn_free(gcost_dnn_graph *graph);

gcost_status gcost_dnn_check(cudnnStatus_t status, const char *doing, gcost_error *err);

#endif
