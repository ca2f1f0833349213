/* Reads a table of a language model's measured times under a load. docs/fitting.md has its columns.
 */
#ifndef GCOST_CALIBRATION_SERVICE_TABLE_H
#define GCOST_CALIBRATION_SERVICE_TABLE_H

#include "base/map.h"
#include "calibration/table_cells.h"

typedef struct {
    gcost_table_cursor at;
    gcost_map models; /* those that are open, in the database's arena */
} gcost_service_reader;

/* The current row's. */
gcost_status gcost_read_service_target(const gcost_service_reader *reader, gcost_target *target,
                                       gcost_error *err);

/* Appends the current row to `rows`. Models of the same sizes are one family. */
gcost_status gcost_read_service(gcost_service_reader *reader, const gcost_target *target,
                                gcost_fit_rows *rows, gcost_error *err);

/* Every row of a table whose `csv` is read. */
gcost_status gcost_read_services(gcost_hwdb *db, gcost_table_defaults defaults,
                                 gcost_timing_table *table, gcost_error *err);

#endif
