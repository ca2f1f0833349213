/* Reads a table of measured latencies. docs/fitting.md describes its columns. */
#ifndef GCOST_CALIBRATION_TABLE_H
#define GCOST_CALIBRATION_TABLE_H

#include "base/csv.h"
#include "estimators/fit/fit.h"
#include "hwdb/hwdb.h"

/* What stands for a column that the table lacks, or for an empty cell. Each may be NULL or 0. */
typedef struct {
    const char *device, *runtime, *precision;
    int threads;
    const gcost_instance *instance; /* for the rows that name its device */
} gcost_table_defaults;

typedef struct {
    gcost_csv csv;
    gcost_fit_rows rows;                     /* one for each of the CSV's */
    GCOST_LIST(gcost_conditions) conditions; /* likewise */
} gcost_timing_table;

/* Resolves and plans the graph of each row. A table with `metric` and no `latency_ms` is one of
 * served requests. All of it lives in the database's arena. */
gcost_status gcost_read_timings(gcost_hwdb *db, const char *path, gcost_table_defaults defaults,
                                gcost_timing_table *table, gcost_error *err);

/* What the table's columns say of how a tier's rows were timed. Its noise is also how far the rows
 * that repeat one measurement disagree. */
gcost_status gcost_table_conditions(gcost_arena *arena, const gcost_timing_table *table,
                                    const gcost_fitted_tier *tier, gcost_conditions *conditions,
                                    gcost_error *err);

#endif
