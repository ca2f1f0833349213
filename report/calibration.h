/* The result of `calibrate`: a device file, and how well it does on what it was not fitted to. */
#ifndef GCOST_REPORT_CALIBRATION_H
#define GCOST_REPORT_CALIBRATION_H

#include "estimators/fit/fit.h"
#include "report/result.h"

typedef struct {
    gcost_fitted tiers;
    gcost_held_out *errors; /* one for each tier */
    size_t measurements;
    double noise;         /* of the timings, as a fraction; 0 if it is not known */
    const gcost_hwdb *db; /* describes the tiers' machines */
} gcost_calibration_report;

extern const gcost_result_kind gcost_calibration_kind;

#endif
