/* Attention, written out as the operations that cuDNN recognises and runs as one kernel. Its single
 * attention operation would be shorter, but takes no mask before cuDNN 9.21. */
#include "runner/cuda/descriptors.h"

static gcost_descriptor product(gcost_dnn_graph *g, gcost_descriptor a, gcost_descriptor b,
                                gcost_descriptor c)
{
    gcost_descriptor how = gcost_dnn_create(g, CUDNN_BACKEND_MATMUL_DESCRIPTOR);
    gcost_dnn_set_type(g, how, CUDNN_ATTR_MATMUL_COMP_TYPE, CUDNN_DATA_FLOAT);
    gcost_descriptor op = gcost_dnn_create(g, CUDNN_BACKEND_OPERATION_MATMUL_DESCRIPTOR);
    gcost_dnn_attach(g, op, CUDNN_ATTR_OPERATION_MATMUL_DESC, gcost_dnn_finish(g, how));
    gcost_dnn_attach(g, op, CUDNN_ATTR_OPERATION_MATMUL_ADESC, a);
    gcost_dnn_attach(g, op, CUDNN_ATTR_OPERATION_MATMUL_BDESC, b);
    gcost_dnn_attach(g, op, CUDNN_ATTR_OPERATION_MATMUL_CDESC, c);
    gcost_dnn_add_operation(g, op);
    return c;
}

static gcost_descriptor over_keys(gcost_dnn_graph *g, cudnnReduceTensorOp_t reduction,
                                  gcost_descriptor x, gcost_dnn_layout shape)
{
    gcost_descriptor y = gcost_dnn_virtual(g, CUDNN_DATA_FLOAT, shape);
    gcost_descriptor how = gcost_dnn_create(g, CUDNN_BACKEND_REDUCTION_DESCRIPTOR);
    gcost_dnn_set_type(g, how, CUDNN_ATTR_REDUCTION_COMP_TYPE, CUDNN_DATA_FLOAT);
    gcost_dnn_set(g, how, CUDNN_ATTR_REDUCTION_OPERATOR, CUDNN_TYPE_REDUCTION_OPERATOR_TYPE, 1,
                  &reduction);
    gcost_descriptor op = gcost_dnn_create(g, CUDNN_BACKEND_OPERATION_REDUCTION_DESCRIPTOR);
    gcost_dnn_attach(g, op, CUDNN_ATTR_OPERATION_REDUCTION_DESC, gcost_dnn_finish(g, how));
    gcost_dnn_attach(g, op, CUDNN_ATTR_OPERATION_REDUCTION_XDESC, x);
    gcost_dnn_attach(g, op, CUDNN_ATTR_OPERATION_REDUCTION_YDESC, y);
    gcost_dnn_add_operation(g, op);
    return y;
}

static gcost_descriptor step(gcost_dnn_graph *g, cudnnPointwiseMode_t mode, gcost_descriptor x,
                             gcost_descriptor b, gcost_dnn_layout shape)
{
    return gcost_dnn_pointwise(g, mode, x, b, gcost_dnn_virtual(g, CUDNN_DATA_FLOAT, shape));
}

static gcost_descriptor scalar(gcost_dnn_graph *g, int64_t id)
{
    return gcost_dnn_tensor(g, id, CUDNN_DATA_FLOAT, (gcost_dnn_layout){4, {1, 1, 1, 1}});
}

static gcost_descriptor index_along(gcost_dnn_graph *g, int axis, gcost_descriptor x,
                                    gcost_dnn_layout shape)
{
    gcost_descriptor function = gcost_dnn_function(g, CUDNN_POINTWISE_GEN_INDEX, CUDNN_DATA_INT32);
    gcost_dnn_set_integer(g, function, CUDNN_ATTR_POINTWISE_AXIS, axis);
    return gcost_dnn_apply(g, function, x, NULL, NULL,
                           gcost_dnn_virtual(g, CUDNN_DATA_INT32, shape));
}

static gcost_descriptor hide_later_keys(gcost_dnn_graph *g, gcost_descriptor scores,
                                        gcost_dnn_layout shape)
{
    gcost_descriptor query = index_along(g, 2, scores, shape);
    gcost_descriptor key = index_along(g, 3, scores, shape);
    gcost_descriptor seen = gcost_dnn_virtual(g, CUDNN_DATA_BOOLEAN, shape);
    gcost_descriptor kept = gcost_dnn_virtual(g, CUDNN_DATA_FLOAT, shape);
    gcost_descriptor lowest = scalar(g, GCOST_DNN_LOWEST);
    gcost_dnn_apply(g, gcost_dnn_function(g, CUDNN_POINTWISE_CMP_GE, CUDNN_DATA_BOOLEAN), query,
                    key, NULL, seen);
    return gcost_dnn_apply(g,
                           gcost_dnn_function(g, CUDNN_POINTWISE_BINARY_SELECT, CUDNN_DATA_FLOAT),
                           scores, lowest, seen, kept);
}

/* Nothing reads each row's log-sum-exp, but without it cuDNN does not recognise the pattern. */
static gcost_descriptor softmax(gcost_dnn_graph *g, gcost_descriptor x, cudnnDataType_t type,
                                gcost_dnn_layout shape)
{
    gcost_dnn_layout per_row = shape;
    per_row.dim[3] = 1;
    gcost_descriptor largest = over_keys(g, CUDNN_REDUCE_TENSOR_MAX, x, per_row);
    gcost_descriptor shifted = step(g, CUDNN_POINTWISE_SUB, x, largest, shape);
    gcost_descriptor powers = step(g, CUDNN_POINTWISE_EXP, shifted, NULL, shape);
    gcost_descriptor sum = over_keys(g, CUDNN_REDUCE_TENSOR_ADD, powers, per_row);
    step(g, CUDNN_POINTWISE_ADD, largest, step(g, CUDNN_POINTWISE_LOG, sum, NULL, per_row),
         per_row);
    return gcost_dnn_pointwise(g, CUDNN_POINTWISE_DIV, powers, sum,
                               gcost_dnn_virtual(g, type, shape));
}

void gcost_dnn_describe_attention(gcost_dnn_graph *g, const gcost_cuda_call *call)
{
    const gcost_cuda_attention *a = &call->attention;
    const cudnnDataType_t type = gcost_dnn_type(call->type);
    const gcost_dnn_layout scores = {4, {a->batch, a->heads, a->queries, a->keys}};
    const gcost_dnn_layout layouts[GCOST_CUDA_OPERAND_COUNT] = {
        [GCOST_CUDA_X] = {4, {a->batch, a->heads, a->queries, a->head_size}},
        [GCOST_CUDA_W] = {4, {a->batch, a->kv_heads, a->head_size, a->keys}, .innermost = 2},
        [GCOST_CUDA_Z] = {4, {a->batch, a->kv_heads, a->keys, a->value_size}},
        [GCOST_CUDA_BIAS] = {4, {a->batch, 1, a->queries, a->keys}},
        [GCOST_CUDA_Y] = {4, {a->batch, a->heads, a->queries, a->value_size}}};
    gcost_descriptor operand[GCOST_CUDA_OPERAND_COUNT];
    for (int i = 0; i < GCOST_CUDA_OPERAND_COUNT; i++)
        operand[i] = gcost_dnn_tensor(g, i, type, layouts[i]);

    gcost_descriptor s = product(g, operand[GCOST_CUDA_X], operand[GCOST_CUDA_W],
                                 gcost_dnn_virtual(g, CUDNN_DATA_FLOAT, scores));
    s = step(g, CUDNN_POINTWISE_MUL, s, scalar(g, GCOST_DNN_SCALE), scores);
    if (call->bias)
        s = step(g, CUDNN_POINTWISE_ADD, s, operand[GCOST_CUDA_BIAS], scores);
    if (a->causal)
        s = hide_later_keys(g, s, scores);
    product(g, softmax(g, s, type, scores), operand[GCOST_CUDA_Z], operand[GCOST_CUDA_Y]);
}
