/* The lifetimes of activations, in the file's order, with views sharing their base. */
#ifndef GCOST_ESTIMATORS_COUNTS_MEMORY_H
#define GCOST_ESTIMATORS_COUNTS_MEMORY_H

#include "estimators/counts/summary.h"

/* Fills in each node's activation and live bytes, the largest activation and the peak. */
gcost_status gcost_find_memory(gcost_summary *summary, gcost_arena *arena, gcost_error *err);

/* A storage is held from before node `first` runs until node `last` has. */
typedef struct {
    uint32_t first, last;
    bool held;
} gcost_lifetime;

/* By tensor id; NULL if memory ran out. */
const gcost_lifetime *gcost_lifetimes_of(const gcost_graph *graph, gcost_arena *arena);

/* What a tensor that is no view occupies; 0 for a weight, and for what comes from weights alone. */
gcost_dim gcost_activation_bytes(const gcost_tensor *storage);

/* The reader, or the outermost loop around it that needs the maker's result again on its next trip.
 * `maker` is NULL for an input. */
const gcost_node *gcost_needed_until(const gcost_node *maker, const gcost_node *reader);

#endif
