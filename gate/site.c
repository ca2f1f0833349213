#include "gate/site.h"

#include "estimators/counts/layers.h"

#include <math.h>

gcost_site gcost_site_of(const gcost_estimate *estimate)
{
    const gcost_target *target = &estimate->target;
    const gcost_latency *prediction = &estimate->prediction;
    const bool known = !isnan(gcost_known_latency_s(estimate));
    return (gcost_site){target->device->id,
                        target->instance ? target->instance->id : NULL,
                        target->runtime->id,
                        gcost_precision_names[estimate->plan->precision],
                        prediction->evidence,
                        target->threads,
                        gcost_known_latency_s(estimate),
                        known ? prediction->low_s : NAN,
                        known ? prediction->high_s : NAN};
}
