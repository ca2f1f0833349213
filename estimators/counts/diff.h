/* Pairs the layers of two models, and says which differ. */
#ifndef GCOST_ESTIMATORS_COUNTS_DIFF_H
#define GCOST_ESTIMATORS_COUNTS_DIFF_H

#include "estimators/counts/layers.h"

enum { GCOST_OLD, GCOST_NEW, GCOST_SIDE_COUNT };

typedef enum {
    GCOST_UNCHANGED,
    GCOST_CHANGED,
    GCOST_ADDED,
    GCOST_REMOVED,
    GCOST_RENAMED, /* and otherwise the same. A new number is no new name */
    GCOST_CHANGE_COUNT
} gcost_change;
extern const char *const gcost_change_names[];

typedef struct {
    gcost_change change;
    const gcost_row *row[GCOST_SIDE_COUNT]; /* NULL where a model lacks the layer */
} gcost_layer_pair;

/* The new model's layers in its order, then those removed. */
typedef GCOST_LIST(gcost_layer_pair) gcost_layer_pairs;

/* `sides` holds the old model's layers and the new one's. */
gcost_status gcost_pair_layers(const gcost_layers *sides, gcost_arena *arena,
                               gcost_layer_pairs *pairs, gcost_error *err);

/* A model's operators and modules, whatever its sizes and weights. */
typedef GCOST_LIST(uint64_t) gcost_marks;
gcost_marks gcost_marks_of(const gcost_model *model, gcost_arena *arena);

/* The share of their marks that two models have in common, from 0 to 1. */
double gcost_likeness(const gcost_marks *a, const gcost_marks *b);

#endif
