/* The cells that a table of calls and a table of served requests have in common. */
#ifndef GCOST_CALIBRATION_TABLE_CELLS_H
#define GCOST_CALIBRATION_TABLE_CELLS_H

#include "calibration/table.h"

/* A place in a table that is being read. */
typedef struct {
    gcost_hwdb *db;
    gcost_table_defaults defaults;
    gcost_timing_table *table;
    const gcost_csv_row *row;
} gcost_table_cursor;

const char *gcost_cell_text(const gcost_table_cursor *r, const char *column, const char *otherwise);

/* Leaves *value alone if the cell is empty. */
gcost_status gcost_cell_count(const gcost_table_cursor *r, const char *column, double least,
                              double most, double *value, gcost_error *err);
gcost_status gcost_cell_weight(const gcost_table_cursor *r, double *weight, gcost_error *err);

/* A file that a cell names is relative to the table. */
const char *gcost_cell_path(const gcost_table_cursor *r, const char *name);

/* From the device, instance, runtime, precision, layout and threads. */
gcost_status gcost_cell_target(const gcost_table_cursor *r, const char *usual_runtime,
                               gcost_target *target, gcost_error *err);

/* Appends to the table's conditions. */
gcost_status gcost_cell_conditions(const gcost_table_cursor *r, gcost_error *err);

/* Refuses a table with no rows or too many, and a heading that is nearly one of `columns`, which
 * end with NULL. */
gcost_status gcost_check_table(const gcost_csv *csv, const char *const *columns, gcost_error *err);

#endif
