/* The families of ONNX's default domain. */
#include "ops/onnx/families.h"
#include "ops/registry.h"

const gcost_op_table gcost_onnx_tables[] = {
    {"", gcost_onnx_attention_ops},
    {"", gcost_onnx_conv_ops},
    {"", gcost_onnx_create_ops},
    {"", gcost_onnx_elementwise_ops},
    {"", gcost_onnx_indexing_ops},
    {"", gcost_onnx_layout_ops},
    {"", gcost_onnx_matmul_ops},
    {"", gcost_onnx_norm_ops},
    {"", gcost_onnx_pool_ops},
    {"", gcost_onnx_quantize_ops},
    {"", gcost_onnx_recurrent_ops},
    {"", gcost_onnx_reduce_ops},
    {"", gcost_onnx_resample_ops},
    {"", gcost_onnx_search_ops},
    {"", gcost_onnx_sequence_ops},
    {"", gcost_onnx_signal_ops},
    {"", gcost_onnx_slice_ops},
    {"", gcost_onnx_text_ops},
    {"", gcost_onnx_view_ops},
    {"ai.onnx.preview", gcost_onnx_preview_ops},
    /* TensorRT finds a plug-in by its name alone, and exporters use these domains. */
    {"", gcost_tensorrt_ops},
    {"TRT", gcost_tensorrt_ops},
    {"trt.plugins", gcost_tensorrt_ops},
    {0},
};
