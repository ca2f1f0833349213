/* Folds the rows of repeated layers into one, such as "encoder.layer.0-11 ×12". */
#ifndef GCOST_ESTIMATORS_COUNTS_REPEATS_H
#define GCOST_ESTIMATORS_COUNTS_REPEATS_H

#include "estimators/counts/rows.h"

/* Call it between choosing and arranging the rows of a screen. Modules fold if their names differ
 * only in a number that counts up by one, and they have one class, one count of parameters and the
 * same work. Nothing folds if all rows were asked for. A failure shows in arena->failed. */
void gcost_fold_repeats(const gcost_summary *summary, gcost_row_choice choice,
                        gcost_arranged_rows *rows, gcost_arena *arena);

#endif
