/* The families of PyTorch's less usual products. */
#include "ops/registry.h"

extern const gcost_op gcost_aten_chain_ops[], gcost_aten_sparse_ops[];

const gcost_op_table gcost_aten_product_tables[] = {
    {"aten", gcost_aten_chain_ops},
    {"aten", gcost_aten_sparse_ops},
    {0},
};
