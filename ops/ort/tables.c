/* The families of ONNX Runtime's own operators. */
#include "ops/ort/families.h"
#include "ops/registry.h"

const gcost_op_table gcost_ort_tables[] = {
    {"", gcost_ort_default_ops},
    {"com.microsoft", gcost_ort_attention_ops},
    {"com.microsoft", gcost_ort_expert_ops},
    {"com.microsoft", gcost_ort_fused_ops},
    {"com.microsoft", gcost_ort_norm_ops},
    {"com.microsoft", gcost_ort_packed_ops},
    {"com.microsoft", gcost_ort_quantized_ops},
    {"com.microsoft", gcost_ort_ragged_ops},
    {"com.microsoft.nchwc", gcost_ort_blocked_ops},
    {0},
};
