#include "runner/cuda/descriptors.h"

#include <assert.h>

enum { ALIGNMENT_BYTES = 16 }; /* the most that any engine asks for */

cudnnDataType_t gcost_dnn_type(gcost_cuda_type type)
{
    static const cudnnDataType_t types[] = {CUDNN_DATA_FLOAT, CUDNN_DATA_HALF, CUDNN_DATA_BFLOAT16};
    return types[type];
}

gcost_descriptor gcost_dnn_create(gcost_dnn_graph *g, cudnnBackendDescriptorType_t type)
{
    gcost_descriptor made = NULL;
    assert(g->owned_count < GCOST_DNN_MAX_DESCRIPTORS);
    if (!g->status)
        g->status = cudnnBackendCreateDescriptor(type, &made);
    if (made)
        g->owned[g->owned_count++] = made;
    return made;
}

void gcost_dnn_set(gcost_dnn_graph *g, gcost_descriptor d, cudnnBackendAttributeName_t name,
                   cudnnBackendAttributeType_t type, int64_t count, const void *values)
{
    if (!g->status)
        g->status = cudnnBackendSetAttribute(d, name, type, count, values);
}

void gcost_dnn_set_integer(gcost_dnn_graph *g, gcost_descriptor d, cudnnBackendAttributeName_t name,
                           int64_t value)
{
    gcost_dnn_set(g, d, name, CUDNN_TYPE_INT64, 1, &value);
}

void gcost_dnn_set_type(gcost_dnn_graph *g, gcost_descriptor d, cudnnBackendAttributeName_t name,
                        cudnnDataType_t type)
{
    gcost_dnn_set(g, d, name, CUDNN_TYPE_DATA_TYPE, 1, &type);
}

void gcost_dnn_attach(gcost_dnn_graph *g, gcost_descriptor d, cudnnBackendAttributeName_t name,
                      gcost_descriptor value)
{
    gcost_dnn_set(g, d, name, CUDNN_TYPE_BACKEND_DESCRIPTOR, 1, &value);
}

gcost_descriptor gcost_dnn_finish(gcost_dnn_graph *g, gcost_descriptor d)
{
    if (!g->status)
        g->status = cudnnBackendFinalize(d);
    return d;
}

void gcost_dnn_add_operation(gcost_dnn_graph *g, gcost_descriptor operation)
{
    assert(g->operation_count < GCOST_DNN_MAX_OPERATIONS);
    g->operations[g->operation_count++] = gcost_dnn_finish(g, operation);
}

gcost_descriptor gcost_dnn_tensor(gcost_dnn_graph *g, int64_t id, cudnnDataType_t type,
                                  gcost_dnn_layout shape)
{
    int64_t strides[GCOST_COUNT_OF(shape.dim)];
    int64_t stride = shape.innermost ? shape.dim[shape.innermost] : 1;
    for (int64_t i = shape.rank - 1; i >= 0; i--) {
        const bool moved = i > 0 && i == shape.innermost;
        strides[i] = moved ? 1 : stride;
        stride *= moved ? 1 : shape.dim[i];
    }
    gcost_descriptor d = gcost_dnn_create(g, CUDNN_BACKEND_TENSOR_DESCRIPTOR);
    gcost_dnn_set_integer(g, d, CUDNN_ATTR_TENSOR_UNIQUE_ID, id);
    gcost_dnn_set_integer(g, d, CUDNN_ATTR_TENSOR_BYTE_ALIGNMENT, ALIGNMENT_BYTES);
    gcost_dnn_set_type(g, d, CUDNN_ATTR_TENSOR_DATA_TYPE, type);
    gcost_dnn_set(g, d, CUDNN_ATTR_TENSOR_DIMENSIONS, CUDNN_TYPE_INT64, shape.rank, shape.dim);
    gcost_dnn_set(g, d, CUDNN_ATTR_TENSOR_STRIDES, CUDNN_TYPE_INT64, shape.rank, strides);
    if (id >= GCOST_CUDA_OPERAND_COUNT)
        gcost_dnn_set(g, d,
                      id < GCOST_DNN_VIRTUAL ? CUDNN_ATTR_TENSOR_IS_BY_VALUE
                                             : CUDNN_ATTR_TENSOR_IS_VIRTUAL,
                      CUDNN_TYPE_BOOLEAN, 1, &(bool){true});
    return gcost_dnn_finish(g, d);
}

gcost_descriptor gcost_dnn_virtual(gcost_dnn_graph *g, cudnnDataType_t type, gcost_dnn_layout shape)
{
    return gcost_dnn_tensor(g, GCOST_DNN_VIRTUAL + g->owned_count, type, shape);
}

gcost_descriptor gcost_dnn_function(gcost_dnn_graph *g, cudnnPointwiseMode_t mode,
                                    cudnnDataType_t precision)
{
    gcost_descriptor d = gcost_dnn_create(g, CUDNN_BACKEND_POINTWISE_DESCRIPTOR);
    gcost_dnn_set(g, d, CUDNN_ATTR_POINTWISE_MODE, CUDNN_TYPE_POINTWISE_MODE, 1, &mode);
    gcost_dnn_set_type(g, d, CUDNN_ATTR_POINTWISE_MATH_PREC, precision);
    return d;
}

gcost_descriptor gcost_dnn_apply(gcost_dnn_graph *g, gcost_descriptor function, gcost_descriptor x,
                                 gcost_descriptor b, gcost_descriptor t, gcost_descriptor y)
{
    gcost_descriptor op = gcost_dnn_create(g, CUDNN_BACKEND_OPERATION_POINTWISE_DESCRIPTOR);
    gcost_dnn_attach(g, op, CUDNN_ATTR_OPERATION_POINTWISE_PW_DESCRIPTOR,
                     gcost_dnn_finish(g, function));
    gcost_dnn_attach(g, op, CUDNN_ATTR_OPERATION_POINTWISE_XDESC, x);
    if (b)
        gcost_dnn_attach(g, op, CUDNN_ATTR_OPERATION_POINTWISE_BDESC, b);
    if (t)
        gcost_dnn_attach(g, op, CUDNN_ATTR_OPERATION_POINTWISE_TDESC, t);
    gcost_dnn_attach(g, op, CUDNN_ATTR_OPERATION_POINTWISE_YDESC, y);
    gcost_dnn_add_operation(g, op);
    return y;
}

gcost_descriptor gcost_dnn_pointwise(gcost_dnn_graph *g, cudnnPointwiseMode_t mode,
                                     gcost_descriptor x, gcost_descriptor b, gcost_descriptor y)
{
    return gcost_dnn_apply(g, gcost_dnn_function(g, mode, CUDNN_DATA_FLOAT), x, b, NULL, y);
}
