/* The result of `measure`. */
#ifndef GCOST_REPORT_MEASUREMENT_H
#define GCOST_REPORT_MEASUREMENT_H

#include "report/result.h"
#include "runner/client/measurement.h"

extern const gcost_result_kind gcost_measurement_kind;

json_t *gcost_measurement_json(const void *data, gcost_json_detail detail);

#endif
