/* Times a generated suite of kernels and small graphs on this machine, for calibration. */
#ifndef GCOST_API_SUITE_H
#define GCOST_API_SUITE_H

#include "estimators/fit.h"
#include "hwdb/hwdb.h"

typedef struct {
    /* This machine's device under the runtime, with whatever calibration it has so far. The device
     * is the one that --on names, or else a new one whose sheet was probed. */
    gcost_target target;
    gcost_fit_rows rows; /* one for each graph, precision and thread count */
    const char *version; /* of what ran them: "ONNX Runtime 1.22.0" */
    int threads;         /* the most that were used; 0 on a GPU */
    double noise; /* how far a graph's rounds typically lie from their median, as a fraction */
} gcost_suite_timings;

/* Reads the options runtime, device, threads, precision, on and seconds (180 unless given), and
 * reports progress through them. Everything, notes too, lives in the database's arena. */
gcost_status gcost_time_suite(const gcost_options *options, gcost_hwdb *db,
                              gcost_suite_timings *timings, gcost_strings *notes, gcost_error *err);

#endif
