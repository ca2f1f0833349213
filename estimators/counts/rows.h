/* Chooses and orders a breakdown's rows as the user asked. */
#ifndef GCOST_ESTIMATORS_COUNTS_ROWS_H
#define GCOST_ESTIMATORS_COUNTS_ROWS_H

#include "estimators/counts/breakdown.h"

typedef enum {
    GCOST_SORT_MACS,
    GCOST_SORT_FLOPS,
    GCOST_SORT_PARAMETERS,
    GCOST_SORT_WEIGHT_BYTES,
    GCOST_SORT_ACTIVATION_BYTES,
    GCOST_SORT_INTENSITY,
    GCOST_SORT_LATENCY,
    GCOST_SORT_PRICE,
    GCOST_SORT_NAME,
    GCOST_SORT_ORDER
} gcost_sort;
extern const char *const gcost_sort_names[]; /* ends with NULL */

enum { GCOST_SCREEN_ROWS = 10 };

/* Each is negative where the user did not say. */
typedef struct {
    int by; /* a gcost_grouping */
    int depth;
    int64_t top;
    int sort; /* a gcost_sort */
} gcost_row_choice;

/* Reads --by, --depth, --top and --sort. */
gcost_row_choice gcost_row_choice_of(const gcost_options *options);

typedef struct {
    gcost_breakdown breakdown;
    size_t *order; /* indices of its rows */
    size_t shown;  /* how many of them stand alone; the rest are to be summed in one */
} gcost_arranged_rows;

/* Unless the user chose: by module if the file has modules, and otherwise by operator. */
gcost_grouping gcost_grouping_of(const gcost_summary *summary, gcost_row_choice choice);

/* In the order that they run. */
gcost_status gcost_choose_rows(const gcost_summary *summary, gcost_row_choice choice,
                               gcost_arena *arena, gcost_arranged_rows *rows);

/* A screen gets the heaviest few unless the user says otherwise, and a program all, in order.
 * `latency_s` is NULL, or has a time for each row. */
void gcost_arrange_rows(gcost_arranged_rows *rows, gcost_row_choice choice, bool for_screen,
                        const double *latency_s, gcost_arena *arena);

/* The sum of the rows that are not shown, named "(N others)". */
gcost_row gcost_other_rows(const gcost_arranged_rows *rows, gcost_arena *arena);

#endif
