/* Whether two versions of a model store their parameters in other types. */
#ifndef GCOST_ESTIMATORS_COUNTS_TYPE_CHANGE_H
#define GCOST_ESTIMATORS_COUNTS_TYPE_CHANGE_H

#include "ir/graph.h"

/* "int8", or by share of the parameters "60% int8 and 40% float32". Both NULL if nothing changed.
 */
typedef struct {
    const char *old, *new;
} gcost_type_change;

gcost_type_change gcost_type_change_of(const gcost_graph *old, const gcost_graph *new,
                                       gcost_arena *arena);

#endif
