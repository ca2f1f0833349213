/* Tells a batch from a sequence by what the graph does with the axis. */
#ifndef GCOST_OPS_RESOLVER_BATCH_AXIS_H
#define GCOST_OPS_RESOLVER_BATCH_AXIS_H

#include "ops/resolver/resolver.h"

enum { GCOST_NO_BATCH_AXIS = -1, GCOST_AXIS_AS_NAMED = -2 };

typedef struct {
    /* By input: its batch axis, where the graph shows that it is not the supposed one. NULL, or
     * GCOST_AXIS_AS_NAMED, where it does not. */
    int *axes;
    bool poured; /* the graph would make a longer sequence of a larger batch */
} gcost_batch_layout;

/* `supposed` has the axis of each input that its place or name makes the batch, or -1. The inputs
 * have the sizes that the user gave, and may have open ones. */
gcost_batch_layout gcost_find_batch_layout(const gcost_resolver *resolver,
                                           const gcost_bindings *bindings, const int *supposed);

#endif
