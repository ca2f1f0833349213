/* Times a generated suite of kernels and small graphs on this machine, for calibration. */
#ifndef GCOST_CALIBRATION_TIMING_H
#define GCOST_CALIBRATION_TIMING_H

#include "estimators/fit/fit.h"
#include "hwdb/hwdb.h"

typedef struct {
    /* This machine's device under the runtime, with whatever calibration it has so far. The device
     * is the one that --on names, or else the probed one. Its threads are the most that were used.
     */
    gcost_target target;
    gcost_fit_rows rows; /* one for each graph, precision and thread count */
    const char *version; /* of what ran them: "ONNX Runtime 1.22.0" */
    gcost_conditions conditions;
} gcost_suite_timings;

/* --keep: refuses a folder whose files would be lost, and gives `db` the hardware described there.
 */
gcost_status gcost_keep_open(const char *folder, gcost_hwdb *db, gcost_error *err);

/* Reads the options runtime, device, threads, precision, on, keep and seconds (180 unless given),
 * and reports progress through them. Everything, notes too, lives in the database's arena. Unless
 * `path` is NULL, it first makes sure that the device file there can take the calibration. */
gcost_status gcost_time_suite(const gcost_options *options, const char *path, gcost_hwdb *db,
                              gcost_suite_timings *timings, gcost_strings *notes, gcost_error *err);

#endif
