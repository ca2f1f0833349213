/* Synthetic values for weights and inputs: finite, never denormal, and valid as indices. */
#ifndef GCOST_IR_SYNTHETIC_H
#define GCOST_IR_SYNTHETIC_H

#include "ir/graph.h"

/* Fills `bytes` bytes, which may be any leading part of a weight of this type and shape. Give each
 * part of each weight its own seed: ONNX Runtime keeps one packed copy of weights that are equal,
 * and that copy stays in the cache. */
void gcost_fill_weight(void *data, size_t bytes, gcost_dtype dtype, const gcost_shape *shape,
                       uint32_t seed);

/* Fills one of the graph's inputs, with the values that the user gave if there are any. */
void gcost_fill_input(void *data, const gcost_graph *graph, const gcost_tensor *input);

/* Fails, naming the flag that would help, unless the input is a tensor or number of known size. */
gcost_status gcost_check_input(const gcost_tensor *input, gcost_error *err);

/* Writes element `index` of a type that is a whole number of bytes wide. */
void gcost_put_element(void *data, gcost_dtype dtype, size_t index, gcost_scalar value);

#endif
