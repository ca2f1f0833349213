/* The calibrations that apply to a runtime on a machine. */
#include "hwdb/entries.h"

/* The tier that all engines share multiplies the one that all runtimes share. */
static const gcost_calibration *both_tiers(gcost_hwdb *db, const gcost_calibration *general,
                                           const gcost_calibration *engines)
{
    gcost_calibration *both =
        general && engines ? gcost_arena_copy(db->arena, general, 1, sizeof *both) : NULL;
    for (int i = 0; both && i < GCOST_COEFFICIENT_COUNT; i++)
        both->values.log[i] += both->replaces[i] ? 0 : engines->values.log[i];
    if (both && engines->waiting_spread > 0)
        both->waiting_spread = engines->waiting_spread;
    return both ? both : general ? general : engines;
}

static gcost_status find_tiers(gcost_hwdb *db, const char *scope, const gcost_target *target,
                               const gcost_calibration **any, const gcost_calibration **own,
                               gcost_error *err)
{
    const gcost_map *index = &db->calibration_index;
    const char *runtime = target->runtime->id;
    if (!db->unfitted)
        GCOST_TRY(gcost_load_entry(db, "fitted", scope, err));
    *any = gcost_map_get(index, gcost_calibration_key(db, scope, "any"));
    if (own)
        *own = gcost_map_get(index, gcost_calibration_key(db, scope, runtime));
    if (db->unfitted || db->engines_unfitted ||
        !gcost_is_engine(&target->runtime->on[target->device->kind].engine))
        return GCOST_OK;
    scope = gcost_arena_printf(db->arena, GCOST_ENGINES_PREFIX "%s", scope);
    GCOST_TRY(gcost_load_entry(db, "fitted", scope, err));
    *any = both_tiers(db, *any, gcost_map_get(index, gcost_calibration_key(db, scope, "any")));
    if (own && !*own)
        *own = gcost_map_get(index, gcost_calibration_key(db, scope, runtime));
    return gcost_arena_status(db->arena, err);
}

static gcost_status find_step_tiers(gcost_hwdb *db, gcost_target *target, gcost_error *err)
{
    const gcost_device *device = target->device;
    const char *kind = gcost_device_kind_names[device->kind];
    const char *own = target->borrowed ? device->like : device->id;
    const char *scopes[GCOST_TIER_COUNT] = {[GCOST_TIER_KIND] = kind,
                                            [GCOST_TIER_RUNTIME] = kind,
                                            [GCOST_TIER_ARCHITECTURE] = device->architecture,
                                            [GCOST_TIER_DEVICE] = own,
                                            [GCOST_TIER_PAIR] = own};
    for (gcost_tier at = 0; at < GCOST_TIER_COUNT; at++) {
        const char *scope = gcost_arena_printf(db->arena, GCOST_TRAINING_PREFIX "%s", scopes[at]);
        const bool by_runtime = at == GCOST_TIER_RUNTIME || at == GCOST_TIER_PAIR;
        GCOST_TRY(gcost_load_entry(db, "fitted", scope, err));
        target->step_tiers[at] = gcost_map_get(
            &db->calibration_index,
            gcost_calibration_key(db, scope, by_runtime ? target->runtime->id : "any"));
    }
    return gcost_arena_status(db->arena, err);
}

gcost_status gcost_hwdb_target(gcost_hwdb *db, gcost_machine machine, const char *runtime,
                               gcost_target *target, gcost_error *err)
{
    const gcost_device *device = machine.device;
    const gcost_calibration **tiers = target->tiers;
    *target = (gcost_target){.device = device, .instance = machine.instance};
    GCOST_TRY(gcost_hwdb_runtime(db, runtime, &target->runtime, err));
    GCOST_TRY(find_tiers(db, gcost_device_kind_names[device->kind], target, &tiers[GCOST_TIER_KIND],
                         &tiers[GCOST_TIER_RUNTIME], err));
    GCOST_TRY(
        find_tiers(db, device->architecture, target, &tiers[GCOST_TIER_ARCHITECTURE], NULL, err));
    GCOST_TRY(find_tiers(db, device->id, target, &tiers[GCOST_TIER_DEVICE], &tiers[GCOST_TIER_PAIR],
                         err));
    target->borrowed = device->like && !tiers[GCOST_TIER_DEVICE] && !tiers[GCOST_TIER_PAIR];
    if (target->borrowed)
        GCOST_TRY(find_tiers(db, device->like, target, &tiers[GCOST_TIER_DEVICE],
                             &tiers[GCOST_TIER_PAIR], err));
    const bool trains = gcost_follows(gcost_rules_of(target), GCOST_AUTOCASTS);
    return trains && !db->unfitted && !db->steps_unfitted ? find_step_tiers(db, target, err)
                                                          : GCOST_OK;
}
