#include "estimators/latency/roof.h"

#include <math.h>

gcost_roof gcost_roof_of(const gcost_estimate *estimate)
{
    const gcost_device *device = estimate->target.device;
    double peak = device->peak[GCOST_MATH_FP32];
    for (size_t i = 0; i < estimate->plan->kernels.count; i++) {
        const gcost_kernel *kernel = &estimate->plan->kernels.at[i];
        peak = kernel->macs > 0 ? fmax(peak, device->peak[kernel->math]) : peak;
    }
    /* A CPU instance has its cores' share of the socket, and its threads may use fewer. */
    const gcost_instance *instance = device->kind == GCOST_CPU ? estimate->target.instance : NULL;
    const double units = instance && instance->cores > 0 ? instance->cores : device->units;
    const double busy =
        estimate->prediction.threads ? fmin(estimate->prediction.threads, units) : units;
    return (gcost_roof){peak * busy / device->units,
                        device->bandwidth_bytes_s * units / device->units};
}
