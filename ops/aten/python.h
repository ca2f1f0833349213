/* Operators such as aten::add also serve Python's numbers, lists and text. */
#ifndef GCOST_OPS_ATEN_PYTHON_H
#define GCOST_OPS_ATEN_PYTHON_H

#include "ops/arithmetic.h"
#include "ops/rule.h"

bool gcost_has_tensor_operand(const gcost_node *node);

/* Sets output 0 to `function` of the node's operands, as Python computes it. */
gcost_status gcost_python_arithmetic(gcost_node *node, gcost_function function, gcost_error *err);

/* a == b, for operands of any kind: 1, 0 or unknown. */
gcost_scalar gcost_python_equal(const gcost_tensor *a, const gcost_tensor *b);

/* list + list, list * count, and list[start:end:step]. */
gcost_status gcost_join_lists(gcost_node *node, gcost_error *err);
gcost_status gcost_repeat_list(gcost_node *node, gcost_error *err);
gcost_status gcost_slice_list(gcost_node *node, gcost_error *err);
gcost_status gcost_list_item(gcost_node *node, gcost_error *err);

/* list.sort() and list.index(). */
gcost_status gcost_sort_list(gcost_node *node, gcost_error *err);
void gcost_list_index(gcost_node *node);

#endif
