/* The elementwise rules, for families whose operators have an elementwise overload. */
#ifndef GCOST_OPS_ATEN_ELEMENTWISE_H
#define GCOST_OPS_ATEN_ELEMENTWISE_H

#include "ops/rule.h"

/* A row's variant is a gcost_function plus one of these, which says what type the result has. */
enum {
    GCOST_FUNCTION_MASK = 0xff,
    GCOST_AS_PROMOTED = 0 << 8,
    GCOST_AS_INPUT = 1 << 8,
    GCOST_AS_FLOAT = 2 << 8,
    GCOST_AS_BOOL = 3 << 8,
    GCOST_AS_REAL = 4 << 8,
    GCOST_AS_ANGLE = 5 << 8, /* real and floating */
    GCOST_AS_COMPLEX = 6 << 8,
    GCOST_AS_DOUBLE = 7 << 8
};

gcost_status gcost_map_shape(gcost_node *node, gcost_error *err);
void gcost_map_value(gcost_node *node);
void gcost_map_work(gcost_node *node);

/* Gives output 0 the broadcast shape of every tensor operand, and their layout. */
gcost_status gcost_broadcast_operands(gcost_node *node, gcost_dtype dtype, gcost_error *err);

/* Whether output 0 is a Python value, or a known scalar, which is how a trace holds one. Computing
 * it runs no kernel. */
bool gcost_is_size_arithmetic(const gcost_node *node);

#endif
