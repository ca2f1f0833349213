/* The families of the default domain, and the rules that ONNX Runtime's operators borrow. */
#ifndef GCOST_OPS_ONNX_FAMILIES_H
#define GCOST_OPS_ONNX_FAMILIES_H

#include "ops/onnx/operands.h"

extern const gcost_op gcost_onnx_attention_ops[], gcost_onnx_conv_ops[], gcost_onnx_create_ops[],
    gcost_onnx_elementwise_ops[], gcost_onnx_indexing_ops[], gcost_onnx_layout_ops[],
    gcost_onnx_matmul_ops[], gcost_onnx_norm_ops[], gcost_onnx_pool_ops[],
    gcost_onnx_quantize_ops[], gcost_onnx_recurrent_ops[], gcost_onnx_reduce_ops[],
    gcost_onnx_resample_ops[], gcost_onnx_search_ops[], gcost_onnx_sequence_ops[],
    gcost_onnx_signal_ops[], gcost_onnx_slice_ops[], gcost_onnx_text_ops[], gcost_onnx_view_ops[];

/* Those of the domain ai.onnx.preview, and TensorRT's plug-ins. */
extern const gcost_op gcost_onnx_preview_ops[], gcost_tensorrt_ops[];

/* The row of an operator that has MACs. */
#define GCOST_CONTRACTION(op, least, most, shape_rule, work_rule, input_roles)                     \
    {                                                                                              \
        .name = (op), .inputs = {least, most}, .shape = (shape_rule), .work = (work_rule),         \
        .roles = (input_roles), .flags = GCOST_CONTRACTS                                           \
    }

/* The row of QuantizeLinear or DequantizeLinear. */
#define GCOST_CONVERSION(op, shape_rule, value_rule)                                               \
    {                                                                                              \
        .name = (op), .inputs = {2, 3}, .shape = (shape_rule), .work = gcost_elementwise_work,     \
        .value = (value_rule), .roles = "dz", .flags = GCOST_ANY_RANK,                             \
        .flops = GCOST_FLOPS_AFFINE, .traits = GCOST_QUANTIZATION                                  \
    }

/* Convolution and pooling of input 0. These set output 0's shape but not its type. */
gcost_status gcost_onnx_conv(gcost_node *node, const gcost_shape *weight, bool channels_last,
                             gcost_error *err);
gcost_status gcost_onnx_pool(gcost_node *node, bool channels_last, gcost_error *err);
gcost_status gcost_onnx_global_pool(gcost_node *node, bool channels_last, gcost_error *err);
gcost_status gcost_onnx_qlinear_conv_shape(gcost_node *node, gcost_error *err);
void gcost_onnx_qlinear_conv_work(gcost_node *node);
extern const char gcost_onnx_qlinear_conv_roles[];

/* Products of two factors, which are kept as the geometry. They set output 0's shape but not its
 * type. Gemm's factors are transposed as the attributes say. */
gcost_status gcost_onnx_product(gcost_node *node, const gcost_shape *a, const gcost_shape *b,
                                gcost_error *err);
gcost_status gcost_onnx_gemm(gcost_node *node, const gcost_tensor *a, const gcost_tensor *b,
                             const gcost_tensor *bias, gcost_error *err);
gcost_work *gcost_onnx_add_product(gcost_node *node);

/* `shape` with its last two axes swapped, if the attribute is set. */
gcost_shape gcost_onnx_transposed_if(const gcost_node *node, const char *attribute,
                                     gcost_shape shape);

/* Output 0 is like input 0, and the geometry is its rows along the set `axes`. */
gcost_status gcost_onnx_rows(gcost_node *node, unsigned axes, gcost_error *err);

/* The same for the axes from the attribute "axis" on; later outputs are the rows' statistics. */
gcost_status gcost_onnx_layer_norm_shape(gcost_node *node, gcost_error *err);
gcost_status gcost_onnx_rms_norm_shape(gcost_node *node, gcost_error *err);

/* Softmax as the default domain defines it at `opset`. */
gcost_status gcost_onnx_softmax(gcost_node *node, int64_t opset, gcost_error *err);

/* Rows for the statistics of `groups` groups of channels, on the given axis of input 0. */
gcost_status gcost_onnx_group_norm(gcost_node *node, int64_t groups, int axis, gcost_error *err);

/* RNN, GRU and LSTM; the row's variant is the number of gates. */
gcost_status gcost_onnx_recurrent(gcost_node *node, bool transposed_weights, gcost_error *err);

typedef struct {
    gcost_dim batch, heads, length, size;
} gcost_heads;

/* Reads [batch, heads, length, size], or [batch, length, heads * size] with the heads that
 * `attribute` gives. */
gcost_status gcost_onnx_heads(const gcost_node *node, const gcost_tensor *tensor,
                              const char *attribute, gcost_heads *out, gcost_error *err);
gcost_status gcost_onnx_attend(const gcost_heads *query, const gcost_heads *key,
                               const gcost_heads *value, gcost_attention *out, gcost_error *err);

/* Fails unless input `first` and the next, where they are given, can be the past keys and values
 * [batch, kv_heads, length, size], with `per_element` values packed in each element. */
gcost_status gcost_onnx_check_cache(const gcost_node *node, size_t first,
                                    const gcost_attention *attention, int per_element,
                                    gcost_error *err);

/* Sets the result [batch, queries, width], the caches of keys and of values, and the scores. */
void gcost_onnx_attention_outputs(gcost_node *node, const gcost_attention *attention,
                                  gcost_dim cached, gcost_dtype key_dtype, gcost_dtype value_dtype);

void gcost_onnx_resize_work(gcost_node *node);

/* Reads only the rows of its tables that the positions name. */
void gcost_onnx_rotary_work(gcost_node *node);

/* numpy.take's result, for the shape of `data`. */
gcost_shape gcost_onnx_taken_shape(const gcost_shape *data, const gcost_shape *indices, int axis);

/* The work of finding input 0's least and greatest values, and then quantizing it. */
void gcost_onnx_add_dynamic_quantization(gcost_node *node);

gcost_status gcost_onnx_quantize_shape(gcost_node *node, gcost_error *err);
gcost_status gcost_onnx_dequantize_shape(gcost_node *node, gcost_error *err);

/* Static quantizers take arithmetic on sizes for activations wherever it is done in floats, so
 * these evaluate it. Each operand is followed by its scale and zero point. The last applies the
 * row's variant to operands 0 and 3. */
void gcost_onnx_quantize_values(gcost_node *node);
void gcost_onnx_dequantize_values(gcost_node *node);
void gcost_onnx_quantized_binary_values(gcost_node *node);

gcost_status gcost_onnx_linear_attention_shape(gcost_node *node, gcost_error *err);
void gcost_onnx_linear_attention_work(gcost_node *node);
gcost_status gcost_onnx_causal_conv_shape(gcost_node *node, gcost_error *err);
void gcost_onnx_causal_conv_work(gcost_node *node);

#endif
