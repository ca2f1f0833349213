/* A summary's costs as rows, by node, operator or module; for weights alone, by tensor, type or
 * module. The rows sum to the totals. */
#ifndef GCOST_ESTIMATORS_COUNTS_BREAKDOWN_H
#define GCOST_ESTIMATORS_COUNTS_BREAKDOWN_H

#include "estimators/counts/summary.h"

typedef enum { GCOST_BY_NODE, GCOST_BY_OP, GCOST_BY_MODULE } gcost_grouping;
extern const char *const gcost_grouping_names[]; /* ends with NULL */

typedef struct {
    const char *name;       /* a node's, an operator's or a module's; "(root)"; "(unused)" */
    const char *type;       /* a node's operator or a module's class; may be NULL */
    const gcost_node *node; /* by node: that node. Otherwise the last live one; may be NULL */
    size_t node_count;
    gcost_costs costs;
} gcost_row;

typedef struct {
    const gcost_graph *graph;
    gcost_grouping by;
    int depth;
    GCOST_LIST(gcost_row) rows; /* in the order that they first run */
    size_t *row_of;             /* by node id */
} gcost_breakdown;

/* Modules below `depth` are folded into their ancestor; with 0, none is. */
gcost_status gcost_break_down(const gcost_summary *summary, gcost_grouping by, int depth,
                              gcost_arena *arena, gcost_breakdown *breakdown, gcost_error *err);

/* Each node's row, in the breakdown's graph or in the same training step at another precision.
 * NULL if memory ran out. */
const size_t *gcost_rows_in(const gcost_breakdown *breakdown, const gcost_graph *graph,
                            gcost_arena *arena);

/* The depth that shows most in about `rows` rows; 0 if the file has no modules. */
int gcost_telling_depth(const gcost_graph *graph, size_t rows, gcost_arena *arena);

#endif
