/* Chooses and orders the layers that a diff lists. */
#ifndef GCOST_GATE_DIFF_ROWS_H
#define GCOST_GATE_DIFF_ROWS_H

#include "gate/diff.h"

/* A layer that differs, or the sum of several. */
typedef struct {
    const char *name, *old_name, *type; /* the last two may be NULL */
    gcost_change change;
    gcost_costs costs[GCOST_SIDE_COUNT];
    double latency_s[GCOST_SIDE_COUNT]; /* NaN if unknown */
} gcost_diff_row;

gcost_diff_row gcost_diff_row_of(const gcost_difference *diff, const gcost_layer_pair *pair);

typedef struct {
    const gcost_layer_pair *pair;
    double weight;
    gcost_diff_row *sum; /* of the repeated layers that it is the first of, or NULL */
} gcost_ranked_pair;

gcost_diff_row gcost_ranked_row(const gcost_difference *diff, const gcost_ranked_pair *ranked);

typedef struct {
    GCOST_LIST(gcost_ranked_pair) rows;
    gcost_diff_row rest; /* all else, so that the rows sum to the totals */
    size_t hidden;       /* rows in `rest` that differ */
    size_t counts[GCOST_CHANGE_COUNT];
    bool differs;
} gcost_diff_rows;

/* The greatest change first, unless the user chose an order. On a screen, repeated layers that
 * changed alike are one row. */
gcost_diff_rows gcost_arrange_diff(const gcost_difference *diff, bool for_screen,
                                   gcost_arena *arena);

#endif
