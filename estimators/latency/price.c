/* What a request needs of a machine, and what that costs. */
#include "estimators/latency/latency.h"

double gcost_memory_needed(const gcost_plan *plan, double peak_activation_bytes)
{
    return plan->weight_bytes + plan->activation_scale * peak_activation_bytes;
}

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
