/* Times a generated suite of kernels and small graphs on this machine, for calibration. */
#ifndef GCOST_CALIBRATION_TIMING_H
#define GCOST_CALIBRATION_TIMING_H

#include "estimators/fit/fit.h"
#include "hwdb/hwdb.h"

/* One of the user's models, at one size. */
typedef struct {
    const char *name, *inputs;
    double measured_s, before_s, fitted_s; /* the last two are predictions */
    size_t row;
} gcost_user_timing;
typedef GCOST_LIST(gcost_user_timing) gcost_user_timings;

typedef struct {
    /* This machine's device under the runtime, with whatever calibration it has so far. The device
     * is the one that --on names, or else the probed one. Its threads are the most that were used.
     */
    gcost_target target;
    gcost_fit_rows rows; /* one for each graph, precision and thread count */
    const char *version; /* of what ran them: "ONNX Runtime 1.22.0" */
    gcost_conditions conditions;
    gcost_user_timings user; /* with no fitted_s yet */
} gcost_suite_timings;

/* --keep: refuses a folder whose files would be lost, and gives `db` the hardware described there.
 */
gcost_status gcost_keep_open(const char *folder, gcost_hwdb *db, gcost_error *err);

/* Reads the options runtime, device, threads, precision, on, keep and seconds (180 unless given),
 * and reports progress through them. Everything, notes too, lives in the database's arena. Unless
 * `path` is NULL, it first makes sure that the device file there can take the calibration. The
 * user's `models` are timed too, at the options' inputs. */
gcost_status gcost_time_suite(const gcost_options *options, gcost_strings models, const char *path,
                              gcost_hwdb *db, gcost_suite_timings *timings, gcost_strings *notes,
                              gcost_error *err);

#endif
