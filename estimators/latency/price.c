/* What a request costs. */
#include "estimators/latency/latency.h"

#include <math.h>

static const double seconds_per_hour = 3600, million = 1e6;

double gcost_usd_per_hour(const gcost_target *target)
{
    const gcost_instance *instance = target->instance;
    if (!instance)
        return 0;
    return gcost_instance_usd_per_hour(instance, target->spot) * fmax(1, target->gpus) /
           (target->device->kind == GCOST_GPU ? instance->gpus : 1);
}

double gcost_usd_per_million(const gcost_target *target, double latency_s)
{
    return gcost_usd_per_hour(target) / seconds_per_hour * latency_s * million;
}
