/* Every operator that we have rules for. */
#ifndef GCOST_OPS_REGISTRY_H
#define GCOST_OPS_REGISTRY_H

#include "ops/rule.h"

/* The newest opset of ONNX's default domain that the rules were checked against. */
enum { GCOST_LATEST_OPSET = 29 };

/* Each subfolder lists its families in its tables.c. */
extern const gcost_op_table gcost_onnx_tables[], gcost_ort_tables[], gcost_aten_tables[];

/* Operators with blocks, which the resolver follows itself. */
extern const gcost_op_table gcost_control_tables[];

/* NULL if there are no rules. *in_place says that they are those of the name without its "_". */
const gcost_op *gcost_find_op(const gcost_operator *op, bool *in_place);

/* The same for a model that is built from a description. No file can call these operators. */
extern const gcost_op_table gcost_layer_tables[];
const gcost_op *gcost_find_layer_op(const gcost_operator *op);

/* Calls `visit` for every row that a file can call. */
void gcost_each_op(void (*visit)(void *context, const char *domain, const gcost_op *row),
                   void *context);

#endif
