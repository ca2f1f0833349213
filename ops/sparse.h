/* Sparse tensors. Rules describe work as if their operands were dense; this then scales it down to
 * the values that are stored, or makes it a bound where their number is not known. */
#ifndef GCOST_OPS_SPARSE_H
#define GCOST_OPS_SPARSE_H

#include "ops/rule.h"

/* `known` with its unknown counts worked out from the tensor's shape, as bounds if need be. */
const gcost_sparsity *gcost_sparsity_of(gcost_arena *arena, const gcost_tensor *tensor,
                                        gcost_sparsity known);

/* For the resolver: once the inputs have their shapes, and once a node has its work. */
gcost_status gcost_bind_sparse_inputs(struct gcost_resolver *resolver, gcost_error *err);
void gcost_follow_sparsity(gcost_node *node, gcost_work *records);

#endif
