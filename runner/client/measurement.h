/* What each machine measured, and the plan's kernels beside the measured ones. */
#ifndef GCOST_RUNNER_CLIENT_MEASUREMENT_H
#define GCOST_RUNNER_CLIENT_MEASUREMENT_H

#include "estimators/counts/rows.h"
#include "estimators/latency/estimate.h"
#include "ir/timed_kernel.h"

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
    bool replay; /* our plan of the runtime's kernels ran, and is predicted without the host */
    /* As the profiler timed them; none unless rows were asked for, or the prediction disagrees. */
    gcost_timed_kernels kernels;
    const char *calibrate_command; /* NULL unless the prediction disagrees */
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

static inline bool gcost_has_rows(const gcost_measurements *report, const gcost_measurement *m)
{
    return report->rows.by >= 0 && m->kernels.count;
}

/* NULL where there is none, or where it leaves out work that is unknown. */
const gcost_latency *gcost_whole_prediction(const gcost_measurement *measurement);

/* Measured times are scaled to sum to the median. Predicted ones are NAN if there are none. */
typedef struct {
    const char *name, *type;
    const gcost_timed_kernel *kernel; /* by node: the first kernel that it is the main node of */
    size_t kernel_count;
    double measured_s, predicted_s;
} gcost_compared_row;

typedef struct {
    gcost_compared_row *rows;    /* the breakdown's, and then "(runtime)" for what has no node */
    gcost_compared_row *kernels; /* one for each of the measurement's */
    double profiled_s;           /* the kernels' sum before it was scaled */
} gcost_matched_kernels;

/* `breakdown` is of `graph`. A failure shows in arena->failed. */
gcost_matched_kernels gcost_match_kernels(const gcost_measurement *measurement,
                                          const gcost_graph *graph,
                                          const gcost_breakdown *breakdown, gcost_arena *arena);

typedef struct {
    GCOST_LIST(gcost_compared_row) rows; /* only those that take time; "(runtime)" last */
    gcost_compared_row *kernels;         /* one for each of the measurement's */
    double profiled_s;                   /* the kernels' sum before it was scaled */
} gcost_compared_rows;

/* In the order that the user asked for, with the rest summed in one row. */
gcost_compared_rows gcost_compare_rows(const gcost_measurements *report,
                                       const gcost_measurement *measurement, bool for_screen,
                                       gcost_arena *arena);

/* As a fraction of the measured time: above zero, the prediction was too slow. */
static inline double gcost_prediction_error(double predicted_s, double measured_s)
{
    return predicted_s / measured_s - 1;
}

/* The MACs of the nodes that a measured kernel ran. */
gcost_figure gcost_timed_kernel_macs(const gcost_summary *summary,
                                     const gcost_timed_kernel *kernel);

/* The prediction of what `timing.peak_bytes` measures. NaN where there is none: the CUDA back end
 * holds its own buffers, and not a runtime's. */
double gcost_predicted_peak_bytes(const gcost_measurement *m);

#endif
