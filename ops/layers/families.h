/* The operators of graphs that are built from a description, in the domain "layer". Only such a
 * graph can call them, so their rules trust their operands' ranks and their attributes.
 *
 * Activations are [batch, tokens, features], and an expert's are [batch, tokens, top_k, features].
 * The operand `past` is the model's input of [batch, past] tokens, and lends only its shape. */
#ifndef GCOST_OPS_LAYERS_FAMILIES_H
#define GCOST_OPS_LAYERS_FAMILIES_H

#include "ir/eager.h"
#include "ops/records.h"

extern const gcost_op gcost_layer_attention_ops[], gcost_layer_dense_ops[],
    gcost_layer_embedding_ops[], gcost_layer_expert_ops[], gcost_layer_scan_ops[];

/* eager.c: a work rule sets node->eager to one of these. */
extern const gcost_eager_code gcost_eager_rms_norm, gcost_eager_rotary, gcost_eager_top_k,
    gcost_eager_expert_sum;
const gcost_eager_code *gcost_eager_attention(gcost_node *node, bool cached, bool repeats);
const gcost_eager_code *gcost_eager_activation(gcost_node *node, const char *function, bool gated);

static inline gcost_dim gcost_layer_size(const gcost_node *node, const char *attribute)
{
    return gcost_exact(gcost_attr_int(node, attribute, 0));
}

static inline gcost_dim gcost_layer_features(const gcost_tensor *tensor)
{
    return gcost_dim_at(tensor->shape, -1);
}

/* The product of all axes but the features. */
static inline gcost_dim gcost_layer_rows(const gcost_tensor *tensor)
{
    return gcost_shape_product(tensor->shape, 0, tensor->shape->rank - 1);
}

/* The tokens that came before this call; 0 if the node has no such input. */
static inline gcost_dim gcost_layer_past(const gcost_node *node, size_t input)
{
    return gcost_input(node, input) ? node->in[input]->shape->dim[1] : gcost_exact(0);
}

/* Makes `out` like `in`, with another number of features. */
static inline void gcost_layer_result(gcost_tensor *out, const gcost_tensor *in, gcost_dim features)
{
    gcost_set_type(out, in->dtype, in->shape);
    gcost_edit_shape(out)->dim[in->shape->rank - 1] = features;
}

/* The shape rule of an operator whose result has as many features as its attribute says. */
gcost_status gcost_layer_features_shape(gcost_node *node, gcost_error *err);

#endif
