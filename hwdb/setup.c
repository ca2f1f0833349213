#include "hwdb/setup.h"

#include <math.h>
#include <strings.h>

gcost_setup gcost_setup_of(const gcost_target *target)
{
    const gcost_instance *instance = target->instance;
    gcost_setup setup = {instance ? instance->id : NULL};
    if (target->device->kind == GCOST_CPU) {
        setup.cores = instance && instance->cores > 0 ? instance->cores : target->device->units;
        setup.threads = target->threads > 0 ? target->threads : setup.cores;
    }
    return setup;
}

const char *gcost_setup_text(gcost_arena *arena, const gcost_setup *setup,
                             const gcost_device *device)
{
    const char *machine = setup->instance ? setup->instance : device->id;
    if (!setup->instance && setup->threads > 0 && setup->threads < setup->cores)
        machine = gcost_arena_printf(arena, "a %.0f-core %s", setup->cores, machine);
    return setup->threads > 0          ? gcost_arena_printf(arena, "%s at %.0f thread%s", machine,
                                                            setup->threads, setup->threads == 1 ? "" : "s")
           : device->kind == GCOST_CPU ? gcost_arena_printf(arena, "all cores of %s", machine)
                                       : machine;
}

static bool agree(double a, double b)
{
    return a == b || a == 0 || b == 0;
}

static bool same_machine(const gcost_setup *a, const gcost_setup *b)
{
    return a->instance && b->instance ? strcasecmp(a->instance, b->instance) == 0
                                      : agree(a->cores, b->cores);
}

bool gcost_same_setup(const gcost_setup *a, const gcost_setup *b)
{
    return same_machine(a, b) && agree(a->threads, b->threads);
}

/* Where no threads were recorded, a CPU ran one on each core of the socket. */
static gcost_setup completed(const gcost_setup *timed, const gcost_device *device)
{
    gcost_setup setup = *timed;
    if (device->kind == GCOST_CPU && timed->threads == 0)
        setup.threads = setup.cores = timed->cores > 0 ? timed->cores : device->units;
    return setup;
}

const gcost_setup *gcost_timed_like(const gcost_calibration *calibration,
                                    const gcost_target *target)
{
    const gcost_setup wanted = gcost_setup_of(target), *best = NULL;
    for (size_t i = 0; i < calibration->timed_on.count; i++) {
        const gcost_setup timed = completed(&calibration->timed_on.at[i], target->device);
        if (agree(timed.cores, wanted.cores) && agree(timed.threads, wanted.threads) &&
            (!best || timed.models > best->models))
            best = &calibration->timed_on.at[i];
    }
    return best;
}

static double threads_in(const gcost_calibration *calibration, const gcost_setup *machine,
                         double best)
{
    for (; calibration && calibration->from_user; calibration = calibration->earlier)
        for (size_t i = 0; i < calibration->timed_on.count; i++) {
            const gcost_setup *timed = &calibration->timed_on.at[i];
            const bool here = timed->cores > 0 ? timed->cores == machine->cores
                                               : timed->threads <= machine->cores;
            if (here && same_machine(timed, machine) && best != machine->cores &&
                (timed->threads > best || timed->threads == machine->cores))
                best = timed->threads;
        }
    return best;
}

int gcost_timed_threads(const gcost_hwdb *db, const gcost_target *target)
{
    const gcost_setup machine = gcost_setup_of(target);
    double threads = target->borrowed ? 0 : threads_in(target->tiers[GCOST_TIER_PAIR], &machine, 0);
    if (threads > 0)
        return (int)threads;
    for (size_t i = 0; i < db->calibrated.count; i++)
        if (db->calibrated.at[i].device == target->device)
            threads = threads_in(db->calibrated.at[i].calibration, &machine, threads);
    return (int)threads;
}

/* The same cores and threads count most, then the precision, then that the runtime itself ran, then
 * the very instance. */
static double nearness(const gcost_calibration *calibration, const gcost_target *target)
{
    const gcost_setup wanted = gcost_setup_of(target);
    const gcost_precision precision = target->precision ? target->precision : GCOST_FP32;
    double closest = 0;
    for (size_t i = 0; i < calibration->timed_on.count; i++) {
        const gcost_setup timed = completed(&calibration->timed_on.at[i], target->device);
        const double ratio = wanted.threads > 0 ? timed.threads / wanted.threads : 1;
        closest = fmax(closest, same_machine(&timed, &wanted) + fmin(ratio, 1 / ratio));
    }
    return (gcost_timed_like(calibration, target) ? 16 : 0) +
           (calibration->precisions & 1U << precision ? 8 : 0) + (calibration->replay ? 0 : 4) +
           closest;
}

gcost_target gcost_replayed_target(gcost_arena *arena, gcost_target target)
{
    gcost_runtime *hostless = gcost_arena_copy(arena, target.runtime, 1, sizeof *hostless);
    if (hostless) {
        hostless->on[GCOST_GPU].call_s = hostless->on[GCOST_GPU].request_s = 0;
        target.runtime = hostless;
    }
    return target;
}

/* Of two that are as near, the later one. */
void gcost_choose_calibration(gcost_target *target)
{
    const gcost_calibration **best = &target->tiers[GCOST_TIER_PAIR];
    for (const gcost_calibration *each = *best; each; each = each->earlier)
        if (nearness(each, target) > nearness(*best, target))
            *best = each;
}
