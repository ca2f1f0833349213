/* What a request costs. */
#include "estimators/latency/latency.h"

double gcost_usd_per_hour(const gcost_target *target)
{
    const gcost_instance *instance = target->instance;
    if (!instance)
        return 0;
    return instance->usd_per_hour / (target->device->kind == GCOST_GPU ? instance->gpus : 1);
}

double gcost_usd_per_million(const gcost_target *target, double latency_s)
{
    return gcost_usd_per_hour(target) / 3600 * latency_s * 1e6;
}
