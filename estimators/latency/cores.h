/* How the cores that a CPU's threads occupy differ from the mean core of its data sheet. */
#ifndef GCOST_ESTIMATORS_LATENCY_CORES_H
#define GCOST_ESTIMATORS_LATENCY_CORES_H

#include "hwdb/hardware.h"

typedef struct {
    double speed; /* of one of them, over the data sheet's peak for each core */
    double width; /* doublings of a core's FP32 operations in a cycle, beside those of AVX2 */
    double age;   /* doublings of the process's nm, beside a usual one */
    double load;  /* the share of the chip that is busy, if its peak was not probed; otherwise 0 */
} gcost_cores;

/* For `busy` cores of the target's. */
gcost_cores gcost_cores_of(const gcost_target *target, double busy);

/* Doublings of any device's process, in nm, beside a usual one; 0 if it is not known. */
double gcost_process_age(const gcost_device *device);

#endif
