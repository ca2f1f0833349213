/* Reading operands and attributes in the forms that ONNX's operators have in common. */
#ifndef GCOST_OPS_ONNX_OPERANDS_H
#define GCOST_OPS_ONNX_OPERANDS_H

#include "ops/geometry.h"
#include "ops/records.h"
#include "ops/values.h"

#include <inttypes.h>
#include <string.h>

/* A list that older opsets give as an attribute and newer ones as an input. Empty if absent. */
gcost_ints gcost_onnx_ints(const gcost_node *node, const char *attribute, size_t input);

/* The integer in an input of one element, or `absent` if the input is omitted. */
gcost_dim gcost_onnx_int(const gcost_node *node, size_t input, gcost_dim absent);

/* Axes [0, rank) in place of an empty list; exact axes are checked and made non-negative. */
gcost_status gcost_onnx_listed_axes(gcost_ints *axes, int rank, gcost_error *err);

/* The attribute "axis", in [0, rank). */
gcost_status gcost_onnx_axis(const gcost_node *node, int64_t fallback, int rank, int *axis,
                             gcost_error *err);

/* An attribute that must be given, and be positive. */
gcost_status gcost_onnx_positive(const gcost_node *node, const char *name, int64_t *value,
                                 gcost_error *err);

/* The element type that an attribute names; `fallback` if it is absent or 0. */
gcost_dtype gcost_onnx_dtype(const gcost_node *node, const char *name, gcost_dtype fallback);

bool gcost_onnx_attr_is(const gcost_node *node, const char *name, const char *text);

/* Fails if one of a variadic operator's inputs is omitted. */
gcost_status gcost_onnx_need_all(const gcost_node *node, gcost_error *err);

/* Fails unless the size is a multiple of `parts`, or is not exact. */
gcost_status gcost_onnx_divide(gcost_dim size, int64_t parts, const char *what, gcost_dim *part,
                               gcost_error *err);

/* The coordinates of element `index` of a tensor whose shape is exact. */
void gcost_onnx_position(const gcost_shape *shape, int64_t index, int64_t at[GCOST_MAX_RANK]);

/* The element at those coordinates, counted in row-major order; negative if they are outside. */
int64_t gcost_onnx_offset(const gcost_shape *shape, const int64_t at[GCOST_MAX_RANK]);

/* Whether elements can be looked up by their coordinates. */
bool gcost_onnx_has_values(const gcost_tensor *tensor);

/* Keeps input 0's rows along the set `axes` as the node's geometry. */
gcost_status gcost_onnx_keep_rows(gcost_node *node, unsigned axes, gcost_error *err);

/* Adds `per_element` FLOPs for each of `elements` to a record. */
void gcost_onnx_count(gcost_work *work, gcost_dim elements, int64_t per_element);

#endif
