/* Builds a weight-free model, layer by layer, as an ONNX or a TorchScript file. Each layer is
 * written as PyTorch's exporter or tracer would write it, so that a runtime fuses it as it would a
 * user's. A failure shows when the file is finished. */
#ifndef GCOST_RUNNER_SUITE_NET_H
#define GCOST_RUNNER_SUITE_NET_H

#include "ir/model.h"
#include "runner/common/wire.h"

enum { NET_MOST_AXES = 6 };

/* A list that ends with 0: NET_LIST(1, 3, 224, 224). */
typedef struct {
    int at[NET_MOST_AXES + 1];
} net_list;
#define NET_LIST(...) ((net_list){{__VA_ARGS__}})

typedef struct {
    const char *name;
    net_list shape; /* the first axis is the batch, or a multiple of it */
} net_value;

/* How an ONNX file stores its weights. */
typedef enum {
    NET_FLOAT32,
    NET_FLOAT16,
    NET_STATIC_INT8,  /* convolutions, between QuantizeLinear and DequantizeLinear */
    NET_SIGNED_INT8,  /* the same with signed activations, which few CPUs have kernels for */
    NET_DYNAMIC_INT8, /* linear layers and convolutions */
    NET_INT4          /* linear layers, as MatMulNBits */
} net_storage;

typedef GCOST_LIST(net_value) net_values;

/* Set `arena`, `script`, `storage` and `random`; the rest starts as zeros. */
typedef struct {
    gcost_arena *arena;
    bool script; /* TorchScript rather than ONNX */
    net_storage storage;
    uint32_t random;
    int names;
    gcost_buffer body;          /* a graph's fields, or the lines of forward() */
    net_values inputs, weights; /* TorchScript's, which are written last */
    bool takes_tokens;
} net;

static inline bool net_is_static_int8(const net *n)
{
    return n->storage == NET_STATIC_INT8 || n->storage == NET_SIGNED_INT8;
}

int net_rank(net_list shape);
int64_t net_elements(net_list shape);

/* ---- onnx.c ---- */

/* `inputs` and `attributes` are separated by spaces. An attribute is NAME=TEXT, NAME=INTEGER, or
 * NAME=INTEGER,... with at least one comma. */
const char *net_onnx_node(net *n, const char *op, const char *inputs, const char *attributes);
const char *net_onnx_input(net *n, gcost_dtype dtype, net_list shape);
const char *net_onnx_weight(net *n, gcost_dtype dtype, net_list shape);
const char *net_onnx_scalar(net *n, gcost_dtype dtype, double value);
const char *net_onnx_vector(net *n, gcost_dtype dtype, const int *values, int count);
void net_onnx_finish(net *n, net_value output, gcost_buffer *file);
gcost_dtype net_float_type(const net *n);

/* ---- script.c ---- */

const char *net_script_line(net *n, const char *expression);
gcost_status net_script_finish(net *n, net_value output, gcost_buffer *file, gcost_error *err);

/* ---- layers.c ---- */

#define net_text(n, ...) gcost_arena_printf((n)->arena, __VA_ARGS__)

typedef enum { NET_RELU, NET_RELU6, NET_HARDSWISH, NET_SILU, NET_GELU, NET_SIGMOID } net_activation;
typedef enum { NET_ADD, NET_MUL } net_operation;

/* ONNX's operator or PyTorch's function, of one operand or, unless `y` is NULL, two. */
const char *net_apply(net *n, const char *op, const char *function, const char *x, const char *y);

/* An operand that is a number. Source gets it as it is written here, whatever the locale. */
#define NET_NUMBER(n, value) net_number(n, value, #value)
const char *net_number(net *n, double value, const char *literal);

net_value net_input(net *n, net_list shape);
net_value net_weight(net *n, net_list shape);
net_value net_embedding(net *n, int batch, int tokens, int vocabulary, int width);

/* The result has the shape of `x`. */
net_value net_combine(net *n, net_operation operation, net_value x, net_value y);
net_value net_scale(net *n, net_value x);
net_value net_activate(net *n, net_value x, net_activation activation);

/* The first axis is left free, whatever `shape` says of it. */
net_value net_reshape(net *n, net_value x, net_list shape);
net_value net_permute(net *n, net_value x, const char *axes); /* "0213" */
net_value net_concat(net *n, net_value x, net_value y, int axis);
net_value net_half(net *n, net_value x, int which); /* of the last axis */

/* In a static int8 model, quantizes and dequantizes. */
net_value net_requantize(net *n, net_value x);

/* MatMulInteger or ConvInteger, as onnxruntime.quantization.quantize_dynamic() writes it. */
const char *net_dynamic_int8(net *n, const char *op, const char *x, gcost_dtype weight_type,
                             net_list weight_shape, const char *attributes);

/* ---- image_layers.c: NCHW ---- */

typedef struct {
    int channels, kernel;
    int stride, groups, dilation; /* may be left 0 for 1 */
    bool batch_norm;              /* which an exporter folds into the bias */
} net_convolution;

net_value net_conv(net *n, net_value x, net_convolution conv);
net_value net_deconv(net *n, net_value x, int channels); /* doubles the size */
net_value net_upsample(net *n, net_value x, bool bilinear);
net_value net_pool(net *n, net_value x, bool maximum, int kernel, int stride);
net_value net_global_pool(net *n, net_value x);
net_value net_group_norm(net *n, net_value x, int groups);

/* ---- sequence_layers.c: on the last axis ---- */

net_value net_linear(net *n, net_value x, int width, bool bias);
net_value net_conv1d(net *n, net_value x, int kernel, int dilation); /* keeps the shape */
net_value net_matmul(net *n, net_value x, net_value y);
net_value net_softmax(net *n, net_value x);
net_value net_layer_norm(net *n, net_value x);
net_value net_rms_norm(net *n, net_value x);

/* Of [batch, heads, tokens, size]. PyTorch has a kernel for it, which `fused` asks for. */
net_value net_attention(net *n, net_value q, net_value k, net_value v, bool masked, bool fused);

/* Of [batch, steps, width]: an LSTM, or else a GRU. */
net_value net_recurrent(net *n, net_value x, int hidden, bool lstm, bool both_ways);

#endif
