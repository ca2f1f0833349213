#include "scenarios/targets.h"

#include "base/options.h"
#include "estimators/latency/evidence.h"
#include "hwdb/setup.h"

#include <string.h>

static gcost_status find_every_device(gcost_hwdb *db, gcost_machines *machines, gcost_error *err)
{
    GCOST_TRY(gcost_hwdb_load_all(db, err));
    for (size_t i = 0; i < db->devices.count; i++)
        GCOST_TRY(gcost_hwdb_find(db, db->devices.at[i]->id, machines, err));
    return GCOST_OK;
}

/* A cloud, or else a device or an instance. */
static gcost_status find_named(gcost_hwdb *db, const char *name, gcost_machines *machines,
                               gcost_error *err)
{
    const size_t before = machines->count;
    GCOST_TRY(gcost_hwdb_cloud(db, name, machines, err));
    return machines->count > before ? GCOST_OK : gcost_hwdb_find(db, name, machines, err);
}

gcost_status gcost_common_machines(const gcost_options *options, gcost_hwdb *db,
                                   gcost_machines *machines, gcost_error *err)
{
    return gcost_option_given(options, GCOST_OPT_RATE)
               ? gcost_hwdb_fleet_defaults(db, machines, err)
               : gcost_hwdb_defaults(db, machines, err);
}

static gcost_status find_machines(const gcost_options *options, gcost_hwdb *db,
                                  gcost_here_probe *probe, const char *name,
                                  gcost_machines *machines, gcost_error *err)
{
    if (strcmp(name, "all") == 0)
        return find_every_device(db, machines, err);
    if (strcmp(name, "common") == 0)
        return gcost_common_machines(options, db, machines, err);
    if (strcmp(name, "here") != 0 && strcmp(name, "here-cuda") != 0)
        return find_named(db, name, machines, err);
    gcost_machine machine;
    GCOST_TRY(probe(db, strcmp(name, "here") == 0 ? GCOST_CPU : GCOST_GPU, &machine, err));
    (void)gcost_push(db->arena, machines, machine);
    return gcost_arena_status(db->arena, err);
}

gcost_status gcost_machines_of(const gcost_options *options, gcost_hwdb *db,
                               gcost_here_probe *probe, gcost_machines *machines, gcost_error *err)
{
    const gcost_strings names = gcost_option_list(options, GCOST_OPT_ON);
    *machines = (gcost_machines){0};
    db->spot = gcost_option_given(options, GCOST_OPT_SPOT);
    gcost_machines *found = gcost_new_array(db->arena, gcost_machines, names.count + 1);
    GCOST_TRY(gcost_arena_status(db->arena, err));
    /* Files are read first, so that what they say holds for every name in the list. */
    for (size_t i = 0; i < names.count; i++)
        if (gcost_names_hardware_file(names.at[i]))
            GCOST_TRY(gcost_hwdb_find(db, names.at[i], &found[i], err));
    for (size_t i = 0; i < names.count; i++) {
        if (!gcost_names_hardware_file(names.at[i]))
            GCOST_TRY(find_machines(options, db, probe, names.at[i], machines, err));
        for (size_t j = 0; j < found[i].count; j++)
            (void)gcost_push(db->arena, machines, found[i].at[j]);
    }
    return gcost_arena_status(db->arena, err);
}

bool gcost_names_common_machines(const gcost_options *options)
{
    const gcost_strings names = gcost_option_list(options, GCOST_OPT_ON);
    for (size_t i = 0; i < names.count; i++)
        if (strcmp(names.at[i], "common") == 0)
            return true;
    return !names.count;
}

const char *gcost_machine_name(const gcost_target *target)
{
    return target->instance ? target->instance->id : target->device->id;
}

static void drop_repeats(gcost_machines *machines, gcost_arena *arena)
{
    gcost_map seen = {0};
    size_t kept = 0;
    for (size_t i = 0; i < machines->count; i++) {
        const gcost_machine machine = machines->at[i];
        const char *key = gcost_arena_printf(arena, "%p %p", (const void *)machine.device,
                                             (const void *)machine.instance);
        gcost_machine *earlier = gcost_map_get(&seen, key);
        if (earlier) {
            earlier->any_size |= machine.any_size;
            continue;
        }
        machines->at[kept] = machine;
        (void)gcost_map_put(arena, &seen, key, &machines->at[kept++]);
    }
    machines->count = kept;
}

/* A board's name is its CPU, and its GPU for a runtime that runs on no CPU. */
static gcost_status target_on(gcost_hwdb *db, gcost_machine machine, const char *runtime,
                              gcost_target *target, gcost_error *err)
{
    GCOST_TRY(gcost_hwdb_target(db, machine, runtime, target, err));
    if (!machine.device->gpu || target->runtime->on[machine.device->kind].precisions)
        return GCOST_OK;
    GCOST_TRY(gcost_hwdb_device(db, machine.device->gpu, &machine.device, err));
    return gcost_hwdb_target(db, machine, runtime, target, err);
}

static bool is_listed(const gcost_machines *machines, const gcost_target *target)
{
    for (size_t i = 0; i < machines->count; i++)
        if (machines->at[i].device == target->device &&
            machines->at[i].instance == target->instance)
            return true;
    return false;
}

static gcost_status add_precisions(const gcost_options *options, gcost_target target,
                                   gcost_hwdb *db, gcost_targets *targets, gcost_refusals *refusals,
                                   gcost_error *err)
{
    gcost_arena *arena = db->arena;
    const gcost_calibration *latest = target.tiers[GCOST_TIER_PAIR];
    const gcost_strings precisions = gcost_option_list(options, GCOST_OPT_PRECISION);
    target.channels_last = gcost_option_given(options, GCOST_OPT_CHANNELS_LAST);
    target.spot = db->spot;
    if (target.device->kind == GCOST_CPU)
        target.threads =
            (int)gcost_option_integer(options, GCOST_OPT_THREADS, gcost_timed_threads(db, &target));
    for (size_t i = 0; i < precisions.count || i == 0; i++) {
        if (precisions.count)
            GCOST_TRY(gcost_parse_precision(precisions.at[i], &target.precision, err));
        target.tiers[GCOST_TIER_PAIR] = latest;
        gcost_choose_calibration(&target);
        gcost_error reason;
        if (gcost_target_reason(&target, &reason) == GCOST_OK)
            (void)gcost_push(arena, targets, target);
        else
            gcost_refuse(arena, refusals, &target, reason.message);
        if (targets->count > GCOST_MAX_TARGETS)
            return gcost_fail(err, GCOST_UNSUPPORTED, "there are more targets than the limit of %d",
                              GCOST_MAX_TARGETS);
    }
    return gcost_arena_status(arena, err);
}

gcost_status gcost_targets_on(const gcost_options *options, gcost_machines machines,
                              const char *const usual[GCOST_DEVICE_KIND_COUNT], gcost_hwdb *db,
                              gcost_targets *targets, gcost_refusals *refusals, gcost_error *err)
{
    drop_repeats(&machines, db->arena);
    const gcost_strings runtimes = gcost_option_list(options, GCOST_OPT_RUNTIME);
    *refusals = (gcost_refusals){0};
    *targets = (gcost_targets){0};
    for (size_t i = 0; i < machines.count; i++) {
        for (size_t j = 0; j < runtimes.count || j == 0; j++) {
            const char *runtime =
                runtimes.count ? runtimes.at[j] : usual[machines.at[i].device->kind];
            gcost_target target;
            GCOST_TRY(target_on(db, machines.at[i], runtime, &target, err));
            target.any_size = machines.at[i].any_size;
            if (target.any_size && target.instance && gcost_option_given(options, GCOST_OPT_RATE))
                GCOST_TRY(gcost_hwdb_all_sizes(db, target.instance, &target.sizes, err));
            if (target.device == machines.at[i].device || !is_listed(&machines, &target))
                GCOST_TRY(add_precisions(options, target, db, targets, refusals, err));
        }
    }
    return targets->count
               ? GCOST_OK
               : gcost_fail(err, GCOST_UNSUPPORTED, "%s", gcost_refusals_text(db->arena, refusals));
}

gcost_status gcost_targets_of(const gcost_options *options, gcost_format format, gcost_hwdb *db,
                              gcost_here_probe *probe, gcost_targets *targets,
                              gcost_refusals *refusals, gcost_error *err)
{
    gcost_machines machines;
    GCOST_TRY(gcost_machines_of(options, db, probe, &machines, err));
    if (!machines.count)
        GCOST_TRY(gcost_common_machines(options, db, &machines, err));
    const char *usual = gcost_formats[format].default_runtime;
    return gcost_targets_on(options, machines, (const char *[]){usual, usual}, db, targets,
                            refusals, err);
}

void gcost_note_doubt(gcost_notes *notes, const gcost_target *target)
{
    const char *doubt = gcost_doubt_about(notes->arena, target);
    if (doubt)
        gcost_add_note(notes, "%s", doubt);
}

void gcost_note_machines(gcost_notes *notes, const gcost_targets *targets)
{
    const char *unpriced = NULL;
    for (size_t i = 0; i < targets->count; i++) {
        const gcost_target *target = &targets->at[i];
        const char *gpu = target->device->gpu;
        for (size_t j = 0; gpu && j < targets->count; j++)
            gpu = strcmp(targets->at[j].device->id, gpu) == 0 ? NULL : gpu;
        if (gpu)
            gcost_add_note(notes, "%s is the board's CPU. For its GPU too, give --on %s,%s.",
                           target->device->id, target->device->id, gpu);
        if (target->threads > gcost_setup_of(target).cores && !target->sizes)
            gcost_add_note(notes, "Threads beyond a CPU's physical cores add nothing.");
        if (target->spot && target->instance && target->instance->spot_usd_per_hour == 0)
            unpriced = unpriced ? unpriced : target->instance->id;
    }
    if (unpriced)
        gcost_add_note(notes,
                       "Instances whose spot price is not known, such as %s, have no price here. "
                       "Give `spot_price` for them in a hardware file.",
                       unpriced);
}
