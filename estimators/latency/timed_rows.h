/* Where a call's time goes: by node, operator or module. */
#ifndef GCOST_ESTIMATORS_LATENCY_TIMED_ROWS_H
#define GCOST_ESTIMATORS_LATENCY_TIMED_ROWS_H

#include "estimators/counts/rows.h"
#include "estimators/latency/estimate.h"

/* The name is "(N others)" for the rows that are not shown, and "(runtime)" for what belongs to no
 * node. */
typedef struct {
    gcost_row row;
    gcost_row_time time;
} gcost_timed_row;
typedef GCOST_LIST(gcost_timed_row) gcost_timed_rows;

/* A failure shows in arena->failed. */
gcost_timed_rows gcost_timed_rows_of(const gcost_estimate *estimate, gcost_row_choice choice,
                                     bool for_screen, gcost_arena *arena);

#endif
