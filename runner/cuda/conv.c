/* A convolution and its epilogue, as a cuDNN graph. */
#include "runner/cuda/descriptors.h"

/* The output of the next operation: Y if that is the last, and otherwise never stored. */
static gcost_descriptor result(gcost_dnn_graph *g, const gcost_cuda_call *call,
                               gcost_dnn_layout shape)
{
    return g->operation_count == call->residual + call->bias + call->relu
               ? gcost_dnn_tensor(g, GCOST_CUDA_Y, gcost_dnn_type(call->type), shape)
               : gcost_dnn_virtual(g, CUDNN_DATA_FLOAT, shape);
}

static gcost_descriptor sliding(gcost_dnn_graph *g, const gcost_cuda_axis *axis, int axes)
{
    int64_t pads[GCOST_CUDA_AXES], strides[GCOST_CUDA_AXES], dilations[GCOST_CUDA_AXES];
    for (int i = 0; i < axes; i++) {
        pads[i] = axis[i].pad;
        strides[i] = axis[i].stride;
        dilations[i] = axis[i].dilation;
    }
    gcost_descriptor d = gcost_dnn_create(g, CUDNN_BACKEND_CONVOLUTION_DESCRIPTOR);
    gcost_dnn_set_type(g, d, CUDNN_ATTR_CONVOLUTION_COMP_TYPE, CUDNN_DATA_FLOAT);
    gcost_dnn_set(g, d, CUDNN_ATTR_CONVOLUTION_CONV_MODE, CUDNN_TYPE_CONVOLUTION_MODE, 1,
                  &(cudnnConvolutionMode_t){CUDNN_CROSS_CORRELATION});
    gcost_dnn_set_integer(g, d, CUDNN_ATTR_CONVOLUTION_SPATIAL_DIMS, axes);
    gcost_dnn_set(g, d, CUDNN_ATTR_CONVOLUTION_PRE_PADDINGS, CUDNN_TYPE_INT64, axes, pads);
    gcost_dnn_set(g, d, CUDNN_ATTR_CONVOLUTION_POST_PADDINGS, CUDNN_TYPE_INT64, axes, pads);
    gcost_dnn_set(g, d, CUDNN_ATTR_CONVOLUTION_FILTER_STRIDES, CUDNN_TYPE_INT64, axes, strides);
    gcost_dnn_set(g, d, CUDNN_ATTR_CONVOLUTION_DILATIONS, CUDNN_TYPE_INT64, axes, dilations);
    return gcost_dnn_finish(g, d);
}

/* A transposed convolution is the gradient of an ordinary one with respect to its input. */
static const struct direction {
    cudnnBackendDescriptorType_t operation;
    cudnnBackendAttributeName_t sliding, x, w, y, alpha, beta;
} forward = {CUDNN_BACKEND_OPERATION_CONVOLUTION_FORWARD_DESCRIPTOR,
             CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_CONV_DESC,
             CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_X,
             CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_W,
             CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_Y,
             CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_ALPHA,
             CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_BETA},
  backward = {CUDNN_BACKEND_OPERATION_CONVOLUTION_BACKWARD_DATA_DESCRIPTOR,
              CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_CONV_DESC,
              CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_DY,
              CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_W,
              CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_DX,
              CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_ALPHA,
              CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_BETA};

/* cuDNN takes two or three spatial axes, and finds the groups from the filter's second axis. */
void gcost_dnn_describe_conv(gcost_dnn_graph *g, const gcost_cuda_call *call)
{
    const gcost_cuda_window *c = &call->window;
    const int axes =
        c->axis[0].in * c->axis[0].out * c->axis[0].kernel == 1 && !c->axis[0].pad ? 2 : 3;
    const gcost_cuda_axis *axis = &c->axis[GCOST_CUDA_AXES - axes];
    const int64_t filters = c->transposed ? c->in_channels : c->out_channels;
    const int64_t depth = (c->transposed ? c->out_channels : c->in_channels) / c->groups;
    const int innermost = c->channels_last ? 1 : 0;
    gcost_dnn_layout x = {2 + axes, {c->batch, c->in_channels}, innermost};
    gcost_dnn_layout y = {2 + axes, {c->batch, c->out_channels}, innermost};
    gcost_dnn_layout w = {2 + axes, {filters, depth}, innermost};
    const gcost_dnn_layout bias = {2 + axes, {1, c->out_channels, 1, 1, 1}, innermost};
    for (int i = 0; i < axes; i++) {
        x.dim[2 + i] = axis[i].in;
        y.dim[2 + i] = axis[i].out;
        w.dim[2 + i] = axis[i].kernel;
    }

    const cudnnDataType_t type = gcost_dnn_type(call->type);
    const struct direction *names = c->transposed ? &backward : &forward;
    gcost_descriptor out = result(g, call, y), op = gcost_dnn_create(g, names->operation);
    gcost_dnn_attach(g, op, names->sliding, sliding(g, axis, axes));
    gcost_dnn_attach(g, op, names->x, gcost_dnn_tensor(g, GCOST_CUDA_X, type, x));
    gcost_dnn_attach(g, op, names->w, gcost_dnn_tensor(g, GCOST_CUDA_W, type, w));
    gcost_dnn_attach(g, op, names->y, out);
    gcost_dnn_set(g, op, names->alpha, CUDNN_TYPE_FLOAT, 1, &(float){1});
    gcost_dnn_set(g, op, names->beta, CUDNN_TYPE_FLOAT, 1, &(float){0});
    gcost_dnn_add_operation(g, op);
    if (call->residual) {
        gcost_descriptor z = gcost_dnn_tensor(g, GCOST_CUDA_Z, type, y);
        out = gcost_dnn_pointwise(g, CUDNN_POINTWISE_ADD, out, z, result(g, call, y));
    }
    if (call->bias) {
        gcost_descriptor b = gcost_dnn_tensor(g, GCOST_CUDA_BIAS, type, bias);
        out = gcost_dnn_pointwise(g, CUDNN_POINTWISE_ADD, out, b, result(g, call, y));
    }
    if (call->relu)
        gcost_dnn_pointwise(g, CUDNN_POINTWISE_RELU_FWD, out, NULL, result(g, call, y));
}
