/* Why a graph's figures are not exact, and what would make them so. */
#ifndef GCOST_SCENARIOS_GAPS_H
#define GCOST_SCENARIOS_GAPS_H

#include "estimators/counts/summary.h"

typedef struct {
    const gcost_gap *first;
    size_t count;
} gcost_cause;
typedef GCOST_LIST(gcost_cause *) gcost_causes;

/* One for each operator or tensor: those that leave figures incomplete and then, if asked for,
 * those that make them bounds. */
gcost_causes gcost_causes_of(const gcost_graph *graph, bool bounds_too, gcost_arena *arena);

/* A sentence, and the flag that would settle it. */
const char *gcost_cause_text(const gcost_cause *cause, gcost_arena *arena);

/* Appends that text for each cause. */
void gcost_explain_gaps(const gcost_graph *graph, bool bounds_too, gcost_arena *arena,
                        gcost_strings *lines);

gcost_certainty gcost_least_certainty(const gcost_summary *summary); /* among its totals */

#endif
