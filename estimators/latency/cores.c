#include "estimators/latency/cores.h"

#include <math.h>

/* At which the slopes for a process are 1. */
static const double usual_process_nm = 7;

/* Two FMA units of eight lanes. */
static const double avx2_operations_per_cycle = 32;

/* Assumed: with every core busy, a CPU keeps this share of its boost, in doublings. */
static const double boost_kept = 0.5;

/* Assumed: the share of a cloud's other cores that are busy. */
static const double neighbours_load = 0.5;

/* A cloud states the clock that its instances hold, whatever their neighbours do. */
static double boost_of(const gcost_target *target, double busy)
{
    const gcost_device *device = target->device;
    if (device->boost_clock_hz <= device->clock_hz || device->clock_hz <= 0)
        return 1;
    if (target->instance && target->instance->clock_hz > 0)
        return target->instance->clock_hz / device->clock_hz;
    return pow(device->boost_clock_hz / device->clock_hz,
               1 - (1 - boost_kept) * fmin(busy / device->units, 1));
}

/* A peak that is marked as unchecked is cores x clock x a rate for each cycle. A chip falls short
 * of it as more cores share its power, cooling and cache. A probed peak has that in it. Earlier
 * models took every chip as full. */
static double load_of(const gcost_target *target, double busy)
{
    const gcost_device *device = target->device;
    if (!gcost_strings_hold(&device->unchecked, gcost_math_names[GCOST_MATH_FP32]))
        return 0;
    if (gcost_latency_model_of(target) < GCOST_THIRD_LATENCY_MODEL)
        return 1;
    const double rented =
        target->instance && target->instance->cores > 0 ? target->instance->cores : device->units;
    return fmin((busy + neighbours_load * fmax(0, device->units - rented)) / device->units, 1);
}

double gcost_process_age(const gcost_device *device)
{
    return device->process_nm > 0 ? log2(device->process_nm / usual_process_nm) : 0;
}

/* Threads fill the performance cores first. Where each gets an even share of a kernel, all wait for
 * the slowest. */
gcost_cores gcost_cores_of(const gcost_target *target, double busy)
{
    const gcost_device *device = target->device;
    const double slow = device->efficiency_cores, fast = device->units - slow;
    /* These two are speeds, over that of a performance core. */
    const double mean = (fast + slow * device->efficiency_speed) / device->units;
    const double each = busy <= fast ? 1
                        : gcost_follows(gcost_rules_of(target), GCOST_SPLITS_EVENLY)
                            ? device->efficiency_speed
                            : (fast + (busy - fast) * device->efficiency_speed) / busy;
    const double fast_peak = device->peak[GCOST_MATH_FP32] / device->units / mean;
    return (gcost_cores){.speed = boost_of(target, busy) * (slow > 0 ? each / mean : 1),
                         .width = device->clock_hz > 0 ? log2(fast_peak / device->clock_hz /
                                                              avx2_operations_per_cycle)
                                                       : 0,
                         .age = gcost_process_age(device),
                         .load = load_of(target, busy)};
}
