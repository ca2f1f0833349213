/* Fits a device file to this machine's timings, or to a table of them. The steps are in order. */
#ifndef GCOST_CALIBRATION_CALIBRATE_H
#define GCOST_CALIBRATION_CALIBRATE_H

#include "base/notes.h"
#include "calibration/table.h"
#include "calibration/timing.h"

typedef struct {
    gcost_fitted tiers;
    gcost_held_out *errors; /* one for each tier */
    size_t measurements;
    gcost_user_timings user;
    double noise;         /* of the timings, as a fraction; 0 if it is not known */
    const gcost_hwdb *db; /* describes the tiers' machines */
} gcost_calibration_report;

/* Reads the device file at `path` and the folder `keep` into `db`, so that --on overrides them.
 * Either may be NULL. Fails if they could not be written afterwards. */
gcost_status gcost_open_outputs(const char *path, const char *keep, gcost_hwdb *db,
                                gcost_device_file *file, gcost_error *err);

gcost_status gcost_calibrate_from_table(gcost_hwdb *db, const char *table_path,
                                        gcost_table_defaults defaults,
                                        gcost_calibration_report *report, gcost_error *err);

/* Takes the options and the user's models as gcost_time_suite() does. */
gcost_status gcost_calibrate_machine(const gcost_options *options, gcost_strings models,
                                     const char *path, gcost_hwdb *db, gcost_notes *notes,
                                     gcost_calibration_report *report, gcost_error *err);

/* Notes what is weak in the calibration and, unless `file` is NULL, what saving it there would
 * replace. `live` says that this machine was timed. */
gcost_status gcost_review_calibration(gcost_calibration_report *report, gcost_device_file *file,
                                      bool live, gcost_notes *notes, gcost_error *err);

#endif
