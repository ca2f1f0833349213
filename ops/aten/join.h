/* Concatenation, for the families that have a form of it. */
#ifndef GCOST_OPS_ATEN_JOIN_H
#define GCOST_OPS_ATEN_JOIN_H

#include "ops/rule.h"

/* With a row's variant left at 0, this is cat(tensors, dim). */
gcost_status gcost_join_shape(gcost_node *node, gcost_error *err);

#endif
