/* Shape arithmetic that ONNX's and PyTorch's operators share. Input ranks must be known. */
#ifndef GCOST_OPS_GEOMETRY_H
#define GCOST_OPS_GEOMETRY_H

#include "ops/rule.h"

/* NumPy's broadcasting of *shape with `other`, in place. */
gcost_status gcost_broadcast(gcost_shape *shape, const gcost_shape *other, gcost_error *err);

/* numpy.matmul: a vector operand gains and loses an axis, and leading axes broadcast. */
gcost_status gcost_matmul_shape(const gcost_shape *a, const gcost_shape *b, gcost_shape *out,
                                gcost_error *err);

/* `in` reshaped to `target`, in which -1 is inferred and, if `zero_copies`, 0 keeps the input's
 * size. Here the input's rank may be unknown. */
gcost_status gcost_reshape(const gcost_node *node, const gcost_tensor *in, const gcost_ints *target,
                           bool zero_copies, gcost_shape *out, gcost_error *err);

/* Python's slice start:end:step of an axis. `first` is exact only if the slice's place is known. */
typedef struct {
    gcost_dim first, count;
} gcost_span;
gcost_span gcost_slice_axis(gcost_dim size, gcost_dim start, gcost_dim end, gcost_dim step);

/* `parts`, at least one, joined along `axis`, which may be negative. */
gcost_status gcost_concat_shape(gcost_tensor *const *parts, size_t count, int64_t axis,
                                gcost_shape *out, gcost_error *err);

/* `in` with axis i taken from order[i]. Fails unless `order` is an exact permutation. */
gcost_status gcost_permute_shape(const gcost_shape *in, const gcost_ints *order, gcost_shape *out,
                                 gcost_error *err);

/* `in` with the set `axes` dropped, or made 1 if `keep`. */
gcost_shape gcost_reduced_shape(const gcost_shape *in, unsigned axes, bool keep);

/* `shape` seen as rows that run along the set `axes`. */
gcost_rows gcost_rows_along(const gcost_shape *shape, unsigned axes);

/* Einstein summation: sets output 0's shape, and keeps the geometry for gcost_einsum_work(), which
 * contracts the operands from left to right. */
gcost_status gcost_einsum_shape(gcost_node *node, const char *equation,
                                gcost_tensor *const *operands, size_t count, gcost_error *err);
void gcost_einsum_work(gcost_node *node);

/* A row's variant: two operands with nothing to sum over are multiplied elementwise. */
enum { GCOST_EINSUM_MULTIPLIES = 1 };

#endif
