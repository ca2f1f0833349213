/* The layers that account for most of a budgeted figure, or for most of its growth. */
#ifndef GCOST_GATE_BLAME_H
#define GCOST_GATE_BLAME_H

#include "estimators/counts/diff.h"
#include "gate/budget.h"

enum { GCOST_MOST_CULPRITS = 5 };

typedef struct {
    const char *name, *type; /* the type may be NULL */
    int64_t amount;          /* in the figure's unit: the layer's part, or its increase */
    int64_t old;             /* for growth, its part at the base */
} gcost_culprit;

/* The greatest first. Names are borrowed from the model. */
typedef struct {
    gcost_culprit at[GCOST_MOST_CULPRITS];
    size_t count;
} gcost_culprits;

/* With `folding`, repeated layers whose parts are equal are one culprit, which is named in that
 * arena. It may be NULL. A peak is no sum over layers, and is never folded. */
gcost_culprits gcost_largest_layers(const gcost_layers *layers, gcost_budget_key key,
                                    gcost_arena *folding);

gcost_culprits gcost_grown_layers(const gcost_layers *sides, const gcost_layer_pairs *pairs,
                                  gcost_budget_key key, gcost_arena *folding);

#endif
