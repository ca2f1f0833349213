/* Where the coefficients start, and how far a fit may move them. */
#include "estimators/latency/terms.h"

#include <math.h>

typedef enum {
    MACHINE,
    DEVICE,
    COOLING,
    BANDWIDTH,
    SHARED_RATE,
    THREADS,
    RUNTIME,
    SCHEDULE,
    PORT,
    RELEASE,
    LIBRARY,
    RATIO,
    KERNEL,
    TRAFFIC,
    SHARED,
    SLOPE,
    SHARED_SLOPE,
    FREEDOM_COUNT
} freedom;

/* Standard deviations of a logarithm, set by judgement. By tier: kind, runtime, architecture,
 * device, and runtime on device. */
static const double deviations[FREEDOM_COUNT][GCOST_TIER_COUNT] = {
    [MACHINE] = {0.1, 0.25, 0, 0.1, 0.3},  /* the host's processor and system */
    [DEVICE] = {0.3, 0.1, 0.1, 0.1, 0.05}, /* what the silicon sustains */
    [COOLING] = {0.3, 0.05, 0.05, 0.15, 0.15},
    [BANDWIDTH] = {0.04, 0.01, 0.04, 0.06, 0.02},
    [SHARED_RATE] = {0.1, 0.02, 0.05, 0.05, 0.03},
    [THREADS] = {0.02, 0.02, 0, 0.02, 0.06},
    [RUNTIME] = {0.3, 0.5, 0, 0, 0.15},       /* the runtime's own code */
    [SCHEDULE] = {0.5, 1, 0, 0, 0},           /* how an engine's requests bunch */
    [PORT] = {0.3, 0.5, 0.2, 0, 0.1},         /* the same, where each architecture has its own */
    [RELEASE] = {0.5, 0.2, 0, 0, 0.4},        /* what changes between releases of a runtime */
    [LIBRARY] = {0.5, 0.2, 0.12, 0.08, 0.12}, /* kernels that are tuned for each architecture */
    [RATIO] = {0.25, 0.05, 0.1, 0.05, 0.1},   /* a gradient's kernel over the forward one */
    [KERNEL] = {0.7, 0.7, 0.1, 0.05, 0.2},    /* kernels that are the same on all */
    [TRAFFIC] = {0.2, 0.15, 0.03, 0.03, 0.05},
    [SHARED] = {0.3, 0, 0, 0, 0},
    [SHARED_SLOPE] = {0.1, 0, 0, 0, 0},
    [SLOPE] = {0.15, 0.05, 0.03, 0.02, 0.03}};

static const struct {
    double prior[GCOST_DEVICE_KIND_COUNT];
    freedom freedom;
} coefficients[] = {
#define COEFFICIENT(id, name, gpu, cpu, freedom, ...)                                              \
    {{[GCOST_GPU] = (gpu), [GCOST_CPU] = (cpu)}, freedom},
#include "hwdb/coefficients/all.def"
#undef COEFFICIENT
};

double gcost_freedom(gcost_coefficient coefficient, gcost_tier tier)
{
    return deviations[coefficients[coefficient].freedom][tier];
}

/* The host's coefficients are those that both kinds of device have. */
bool gcost_prices_host(gcost_coefficient coefficient)
{
    return gcost_applies_to(coefficient, GCOST_GPU) && gcost_applies_to(coefficient, GCOST_CPU);
}

bool gcost_prices_steps(gcost_coefficient coefficient)
{
    return coefficient >= GCOST_C_STEP_CALL;
}

bool gcost_applies_to(gcost_coefficient coefficient, gcost_device_kind kind)
{
    return coefficients[coefficient].prior[kind] > 0;
}

/* No more than all of the others' prefills can come before a first token. */
double gcost_share_of(const gcost_coefficients *with, gcost_coefficient share)
{
    const double value = share == GCOST_NO_COEFFICIENT ? 1 : exp(with->log[share]);
    return share == GCOST_C_BUNCHING ? fmin(value, 1) : value;
}

gcost_coefficients gcost_coefficients_of(const gcost_target *target, gcost_tier end)
{
    gcost_coefficients total = {0};
    for (int i = 0; i < GCOST_COEFFICIENT_COUNT; i++) {
        if (!gcost_applies_to(i, target->device->kind))
            continue;
        total.log[i] = log(coefficients[i].prior[target->device->kind]);
        for (gcost_tier at = 0; at < end; at++) {
            const gcost_calibration *tier = target->tiers[at];
            total.log[i] += target->step_tiers[at] ? target->step_tiers[at]->values.log[i] : 0;
            if (tier)
                total.log[i] = (tier->replaces[i] ? 0 : total.log[i]) + tier->values.log[i];
        }
    }
    return total;
}
