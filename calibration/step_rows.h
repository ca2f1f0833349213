/* The rows of a table that time a training step. docs/fitting.md describes their columns. */
#ifndef GCOST_CALIBRATION_STEP_ROWS_H
#define GCOST_CALIBRATION_STEP_ROWS_H

#include "base/csv.h"
#include "hwdb/hardware.h"
#include "ir/graph.h"

/* If the row names an optimizer, replaces *graph by its step on the target, in `arena`. */
gcost_status gcost_step_of_row(const gcost_csv *csv, const gcost_csv_row *row,
                               const gcost_target *target, gcost_arena *arena,
                               const gcost_graph **graph, gcost_error *err);

/* The text of all the cells that set a row's step; "" for inference. */
const char *gcost_step_cells(const gcost_csv *csv, const gcost_csv_row *row, gcost_arena *arena);

#endif
