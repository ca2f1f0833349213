/* The result of `measure`. */
#ifndef GCOST_REPORT_MEASUREMENT_H
#define GCOST_REPORT_MEASUREMENT_H

#include "report/result.h"
#include "runner/client/measurement.h"

extern const gcost_result_kind gcost_measurement_kind;

json_t *gcost_measurement_json(const void *data, gcost_json_detail detail);

gcost_cell gcost_error_cell(gcost_arena *arena, double predicted_s,
                            double measured_s); /* "+3.1%" */
gcost_cell gcost_spread_cell(gcost_arena *arena, const gcost_timing *timing);

#endif
