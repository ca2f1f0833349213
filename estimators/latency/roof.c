#include "estimators/latency/roof.h"

#include <math.h>

/* A CPU instance has its cores' share of the socket. */
static double rented_units(const gcost_target *target)
{
    const gcost_instance *instance = target->device->kind == GCOST_CPU ? target->instance : NULL;
    return instance && instance->cores > 0 ? instance->cores : target->device->units;
}

double gcost_peak_in_use(const gcost_estimate *estimate, gcost_math math)
{
    const gcost_device *device = estimate->target.device;
    const double units = rented_units(&estimate->target), threads = estimate->prediction.threads;
    return fmax(device->peak[math], device->peak[GCOST_MATH_FP32]) *
           (threads ? fmin(threads, units) : units) / device->units;
}

gcost_roof gcost_roof_of(const gcost_estimate *estimate)
{
    const gcost_device *device = estimate->target.device;
    double peak = gcost_peak_in_use(estimate, GCOST_MATH_FP32);
    for (size_t i = 0; i < estimate->plan->kernels.count; i++) {
        const gcost_kernel *kernel = &estimate->plan->kernels.at[i];
        peak = kernel->macs > 0 ? fmax(peak, gcost_peak_in_use(estimate, kernel->math)) : peak;
    }
    return (gcost_roof){peak, device->bandwidth_bytes_s * rented_units(&estimate->target) /
                                  device->units};
}
