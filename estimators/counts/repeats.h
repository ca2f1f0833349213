/* Folds the rows of repeated layers into one, such as "encoder.layer.0-11 ×12". */
#ifndef GCOST_ESTIMATORS_COUNTS_REPEATS_H
#define GCOST_ESTIMATORS_COUNTS_REPEATS_H

#include "estimators/counts/rows.h"

/* Whether the items at two places of `items` may share a row. */
typedef bool gcost_alike(const void *items, size_t first, size_t other);

typedef struct {
    gcost_strings names; /* of the groups, in the order of their first items */
    size_t *group_of;    /* by item */
} gcost_repeats;

/* Groups the items that are alike and whose names differ only in a number that counts up by one.
 * Any other item is a group by itself. A failure shows in arena->failed. */
gcost_repeats gcost_find_repeats(gcost_strings names, gcost_alike *alike, const void *items,
                                 gcost_arena *arena);

/* They have one class, one count of parameters and the same work. */
bool gcost_rows_alike(const gcost_row *a, const gcost_row *b);

/* Call it between choosing and arranging the rows of a screen. Only modules fold, and nothing does
 * if all rows were asked for. A failure shows in arena->failed. */
void gcost_fold_repeats(const gcost_summary *summary, gcost_row_choice choice,
                        gcost_arranged_rows *rows, gcost_arena *arena);

#endif
