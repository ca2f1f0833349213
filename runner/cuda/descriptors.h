/* Building cuDNN's descriptors. Each step does nothing once the graph has failed, so that a whole
 * graph is checked once. */
#ifndef GCOST_RUNNER_CUDA_DESCRIPTORS_H
#define GCOST_RUNNER_CUDA_DESCRIPTORS_H

#include "runner/cuda/dnn.h"

typedef cudnnBackendDescriptor_t gcost_descriptor;

/* A tensor's id is its operand's index. Then come two scalars on the host, and the tensors between
 * operations, which are never stored. */
enum { GCOST_DNN_SCALE = GCOST_CUDA_OPERAND_COUNT, GCOST_DNN_LOWEST, GCOST_DNN_VIRTUAL };

/* Packed and row-major, but that one axis may be moved to the end. */
typedef struct {
    int64_t rank;
    int64_t dim[2 + GCOST_CUDA_AXES];
    int64_t innermost; /* that axis; 0 if there is none */
} gcost_dnn_layout;

cudnnDataType_t gcost_dnn_type(gcost_cuda_type type);

/* The graph owns what is created. */
gcost_descriptor gcost_dnn_create(gcost_dnn_graph *g, cudnnBackendDescriptorType_t type);
void gcost_dnn_set(gcost_dnn_graph *g, gcost_descriptor d, cudnnBackendAttributeName_t name,
                   cudnnBackendAttributeType_t type, int64_t count, const void *values);
void gcost_dnn_set_integer(gcost_dnn_graph *g, gcost_descriptor d, cudnnBackendAttributeName_t name,
                           int64_t value);
void gcost_dnn_set_type(gcost_dnn_graph *g, gcost_descriptor d, cudnnBackendAttributeName_t name,
                        cudnnDataType_t type);
void gcost_dnn_attach(gcost_dnn_graph *g, gcost_descriptor d, cudnnBackendAttributeName_t name,
                      gcost_descriptor value);
gcost_descriptor gcost_dnn_finish(gcost_dnn_graph *g, gcost_descriptor d);
void gcost_dnn_add_operation(gcost_dnn_graph *g, gcost_descriptor operation);

gcost_descriptor gcost_dnn_tensor(gcost_dnn_graph *g, int64_t id, cudnnDataType_t type,
                                  gcost_dnn_layout shape);
gcost_descriptor gcost_dnn_virtual(gcost_dnn_graph *g, cudnnDataType_t type,
                                   gcost_dnn_layout shape);

/* A pointwise function, not yet finished. */
gcost_descriptor gcost_dnn_function(gcost_dnn_graph *g, cudnnPointwiseMode_t mode,
                                    cudnnDataType_t precision);

/* Each adds an operation on x and those of b and t that are not NULL, and returns y. The second
 * computes in float. */
gcost_descriptor gcost_dnn_apply(gcost_dnn_graph *g, gcost_descriptor function, gcost_descriptor x,
                                 gcost_descriptor b, gcost_descriptor t, gcost_descriptor y);
gcost_descriptor gcost_dnn_pointwise(gcost_dnn_graph *g, cudnnPointwiseMode_t mode,
                                     gcost_descriptor x, gcost_descriptor b, gcost_descriptor y);

void gcost_dnn_describe_conv(gcost_dnn_graph *g, const gcost_cuda_call *call);
void gcost_dnn_describe_attention(gcost_dnn_graph *g, const gcost_cuda_call *call);

#endif
