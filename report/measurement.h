/* The result of `measure`. */
#ifndef GCOST_REPORT_MEASUREMENT_H
#define GCOST_REPORT_MEASUREMENT_H

#include "report/result.h"
#include "runner/client/measurement.h"

extern const gcost_result_kind gcost_measurement_kind;

json_t *gcost_measurement_json(const void *data, gcost_json_detail detail);

typedef struct {
    GCOST_LIST(gcost_compared_row) rows; /* only those that take time; "(runtime)" last */
    gcost_compared_row *kernels;         /* one for each of the measurement's */
    double profiled_s;                   /* the kernels' sum before it was scaled */
} gcost_comparison;

gcost_comparison gcost_compare_rows(const gcost_measurements *report,
                                    const gcost_measurement *measurement, bool for_screen,
                                    gcost_arena *arena);

#endif
