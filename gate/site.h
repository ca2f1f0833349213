/* What a figure was predicted on. */
#ifndef GCOST_GATE_SITE_H
#define GCOST_GATE_SITE_H

#include "estimators/latency/estimate.h"

/* It borrows from the hardware database, and nothing from the plan. */
typedef struct {
    const char *device, *instance, *runtime, *precision; /* no instance is NULL */
    gcost_evidence evidence;
    int threads;                     /* 0 unless the user chose them */
    double latency_s, low_s, high_s; /* NaN if unknown */
    int gpus;                        /* of a generation; otherwise 0 */
} gcost_site;

gcost_site gcost_site_of(const gcost_estimate *estimate);

#endif
