/* Resolves no more of a model than is needed to see its first layers that mix positions. */
#ifndef GCOST_OPS_RESOLVER_TRIAL_H
#define GCOST_OPS_RESOLVER_TRIAL_H

#include "ops/resolver/resolver.h"

/* A recurrent layer, attention (fused or not), one axis of a convolution, or a product that is one
 * step of a recurrence: `count` independent sequences of `length` positions. */
typedef struct {
    const gcost_call *call;
    gcost_work_class kind;
    int64_t length, count;
    const gcost_window *window; /* of a convolution */
} gcost_mixer;

/* Set the first three, and free the arena afterwards. */
typedef struct {
    const gcost_resolver *asker;    /* of the same model */
    const gcost_bindings *bindings; /* for all but the sizes */
    const gcost_shape *shapes;      /* by input */
    gcost_arena arena;
    gcost_resolver *resolver;
    size_t calls_run, nodes_seen;
    bool stopped;
    gcost_dim softmax_length;    /* of a softmax that no contraction has yet followed */
    const gcost_node **appliers; /* by gcost_stored.id: the last product with that weight */
    GCOST_LIST(gcost_mixer) mixers;
} gcost_trial;

/* NULL past the last that the graph reaches at these shapes. Valid until the next call. */
const gcost_mixer *gcost_trial_mixer(gcost_trial *trial, size_t index);

#endif
