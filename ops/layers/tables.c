#include "ops/layers/families.h"
#include "ops/registry.h"

const gcost_op_table gcost_layer_tables[] = {
    {"layer", gcost_layer_dense_ops},  {"layer", gcost_layer_attention_ops},
    {"layer", gcost_layer_expert_ops}, {"layer", gcost_layer_embedding_ops},
    {"layer", gcost_layer_scan_ops},   {0},
};
