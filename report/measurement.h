/* The result of `measure`. */
#ifndef GCOST_REPORT_MEASUREMENT_H
#define GCOST_REPORT_MEASUREMENT_H

#include "estimators/latency/estimate.h"
#include "ir/timed_kernel.h"
#include "report/result.h"
#include "report/rows.h"

typedef struct {
    const double *samples_s;
    size_t runs;
    double median_s, least_s, p95_s;
    double spread;     /* the interquartile range over the median; NAN for one run */
    const char *noise; /* why they are not to be trusted, or NULL */
    double peak_bytes; /* 0 if unknown */
} gcost_timing;

typedef struct {
    const char *host;  /* NULL for this machine */
    const char *error; /* if not NULL, nothing else is set */
    const char *device_name, *version;
    int threads; /* 0 on a GPU */
    gcost_timing timing;
    gcost_timed_kernels kernels; /* as the profiler timed them; none unless rows were asked for */
    bool has_estimate;
    gcost_estimate estimate;
} gcost_measurement;

typedef struct {
    const gcost_summary *summary;
    const char *runtime;
    gcost_row_choice rows;
    GCOST_LIST(gcost_measurement) list;
    size_t failed;
} gcost_measurements;

extern const gcost_result_kind gcost_measurement_kind;

json_t *gcost_measurement_json(const void *data, gcost_json_detail detail);

/* NULL where there is none, or where it leaves out work that is unknown. */
const gcost_latency *gcost_whole_prediction(const gcost_measurement *measurement);

/* Measured times are scaled to sum to the median. Predicted ones are NAN if there are none. */
typedef struct {
    const char *name, *type;
    const gcost_timed_kernel *kernel; /* by node: the first kernel that it is the chief of */
    size_t kernel_count;
    double measured_s, predicted_s;
} gcost_compared_row;

typedef struct {
    GCOST_LIST(gcost_compared_row) rows; /* only those that take time; "(runtime)" last */
    gcost_compared_row *kernels;         /* one for each of the measurement's */
    double profiled_s;                   /* the kernels' sum before it was scaled */
} gcost_comparison;

gcost_comparison gcost_compare_rows(const gcost_measurements *report,
                                    const gcost_measurement *measurement, bool for_screen,
                                    gcost_arena *arena);

#endif
