/* Evaluation of small tensors, so that the arithmetic that exporters do on shapes resolves.
 *
 * Each function takes an output whose dtype and shape are set. It does nothing where the inputs'
 * values are unknown or the output is large, so rules call them without checking. */
#ifndef GCOST_OPS_VALUES_H
#define GCOST_OPS_VALUES_H

#include "ops/arithmetic.h"
#include "ops/rule.h"

/* Gives `out` dense, unknown values for the caller to set, and their number in *count. Returns
 * NULL, with *count 0, if its shape is not exact or it is too large to track. */
gcost_scalar *gcost_new_values(gcost_node *node, gcost_tensor *out, int64_t *count);

/* These two build nothing, so serve any size. */
void gcost_fill_values(gcost_node *node, gcost_tensor *out, gcost_scalar value);
void gcost_ramp_values(gcost_node *node, gcost_tensor *out, gcost_scalar start, gcost_scalar step);

/* The stock value rule of a reshape: output 0 has input 0's elements in the same order. */
void gcost_same_values(gcost_node *node);

/* out[i0, i1, ...] is element offset + i0 * steps[0] + i1 * steps[1] + ... of `in`, counted in
 * row-major order: a slice, transposition or selection. */
void gcost_strided_values(gcost_node *node, gcost_tensor *out, const gcost_tensor *in,
                          int64_t offset, const int64_t *steps);

/* `in` broadcast or tiled to the shape of `out`, axes aligned from the right. */
void gcost_repeat_values(gcost_node *node, gcost_tensor *out, const gcost_tensor *in);

/* `parts` joined, or stacked, along `axis` of `out`. */
void gcost_concat_values(gcost_node *node, gcost_tensor *out, gcost_tensor *const *parts,
                         size_t count, int axis);

/* numpy.take(data, indices, axis). */
void gcost_take_values(gcost_node *node, gcost_tensor *out, const gcost_tensor *data,
                       const gcost_tensor *indices, int axis);

/* function(a, b) with broadcasting; b is NULL for a function of one operand. `a` may be `out`. */
void gcost_map_values(gcost_node *node, gcost_tensor *out, gcost_function function,
                      const gcost_tensor *a, const gcost_tensor *b);

void gcost_where_values(gcost_node *node, gcost_tensor *out, const gcost_tensor *condition,
                        const gcost_tensor *a, const gcost_tensor *b);

/* Folds the axes in the set `axes` with a function of two operands. */
void gcost_reduce_values(gcost_node *node, gcost_tensor *out, gcost_function function,
                         const gcost_tensor *in, unsigned axes);

/* The inclusive running fold along `axis`. */
void gcost_scan_values(gcost_node *node, gcost_tensor *out, gcost_function function,
                       const gcost_tensor *in, int axis);

/* How many elements are not zero: exact if their values are known, and otherwise a bound. */
gcost_dim gcost_count_nonzero(const gcost_tensor *tensor);

/* The length of range(start, limit, step). */
gcost_dim gcost_range_length(gcost_scalar start, gcost_scalar limit, gcost_scalar step);

#endif
