/* The two limits of a roofline plot. */
#ifndef GCOST_ESTIMATORS_LATENCY_ROOF_H
#define GCOST_ESTIMATORS_LATENCY_ROOF_H

#include "estimators/latency/estimate.h"

typedef struct {
    double flops_s, bytes_s;
} gcost_roof;

/* At the fastest arithmetic that a kernel of the call uses. */
gcost_roof gcost_roof_of(const gcost_estimate *estimate);

/* FLOP/s in that arithmetic, on the cores that the estimate's threads use. */
double gcost_peak_in_use(const gcost_estimate *estimate, gcost_math math);

#endif
