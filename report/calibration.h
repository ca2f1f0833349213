/* The result of `calibrate`: a device file, and how well it does on what it was not fitted to. */
#ifndef GCOST_REPORT_CALIBRATION_H
#define GCOST_REPORT_CALIBRATION_H

#include "calibration/calibrate.h"
#include "report/result.h"

extern const gcost_result_kind gcost_calibration_kind;

#endif
