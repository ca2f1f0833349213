/* The families of ONNX Runtime's operators, as its ContribOperators.md specifies them. */
#ifndef GCOST_OPS_ORT_FAMILIES_H
#define GCOST_OPS_ORT_FAMILIES_H

#include "ops/onnx/families.h"

extern const gcost_op gcost_ort_attention_ops[], gcost_ort_expert_ops[], gcost_ort_fused_ops[],
    gcost_ort_norm_ops[], gcost_ort_packed_ops[], gcost_ort_quantized_ops[], gcost_ort_ragged_ops[];

/* Those that it adds to the default domain. */
extern const gcost_op gcost_ort_default_ops[];

/* Those of the domain com.microsoft.nchwc. */
extern const gcost_op gcost_ort_blocked_ops[];

/* A convolution with a bias, a residual and an activation. */
gcost_status gcost_ort_conv_shape(gcost_node *node, gcost_error *err);
void gcost_ort_conv_work(gcost_node *node);

/* Sets the heads, and their sizes, that the weight at input 1 projects input 0 to. */
gcost_status gcost_ort_projected_heads(const gcost_node *node, gcost_attention *attention,
                                       gcost_error *err);

/* FLOPs for each element of an activation that an attribute names, in either case; 0 for none. */
int gcost_ort_activation_flops(const char *name);

#endif
