/* The result of `diff`. */
#ifndef GCOST_REPORT_DIFF_H
#define GCOST_REPORT_DIFF_H

#include "estimators/counts/diff.h"
#include "estimators/counts/rows.h"
#include "estimators/counts/type_change.h"
#include "report/result.h"

typedef struct {
    gcost_estimate of[GCOST_SIDE_COUNT];
} gcost_estimate_pair;

typedef struct {
    gcost_layers sides[GCOST_SIDE_COUNT]; /* timed on the first target */
    gcost_layer_pairs pairs;
    GCOST_LIST(gcost_estimate_pair) estimates;
    gcost_row_choice rows;
    gcost_type_change types;
    bool inputs_differ; /* the files fix other sizes */
} gcost_difference;

extern const gcost_result_kind gcost_diff_kind;

/* ---- For report/ alone ---- */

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
} gcost_ranked_pair;

typedef struct {
    GCOST_LIST(gcost_ranked_pair) rows;
    gcost_diff_row rest; /* all else, so that the rows sum to the totals */
    size_t hidden;       /* layers in `rest` that differ */
    size_t counts[GCOST_CHANGE_COUNT];
    bool differs;
} gcost_diff_rows;

/* The greatest change first, unless the user chose an order. */
gcost_diff_rows gcost_arrange_diff(const gcost_difference *diff, bool for_screen,
                                   gcost_arena *arena);

json_t *gcost_diff_json(const void *data, gcost_json_detail detail);

#endif
