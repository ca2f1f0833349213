#include "scenarios/catalogue.h"

#include "estimators/latency/evidence.h"

/* On any of its instances, at any thread count. */
static bool is_calibrated(gcost_arena *arena, const gcost_target *target)
{
    for (const gcost_calibration *pair = target->tiers[GCOST_TIER_PAIR]; pair && !target->borrowed;
         pair = pair->earlier)
        for (size_t i = 0; pair->rows > 0 && i < pair->timed_on.count; i++)
            if (!gcost_weakness_of(arena, pair, &pair->timed_on.at[i]))
                return true;
    return false;
}

static gcost_status add_device(gcost_hwdb *db, const gcost_device *device,
                               gcost_catalogue *catalogue, gcost_error *err)
{
    gcost_listed_device listed = {device};
    for (size_t i = 0; i < catalogue->devices.count; i++)
        if (catalogue->devices.at[i].device == device)
            return GCOST_OK;
    for (size_t i = 0; i < db->runtimes.count; i++) {
        gcost_target target;
        const char *runtime = db->runtimes.at[i]->id;
        GCOST_TRY(gcost_hwdb_target(db, (gcost_machine){device}, runtime, &target, err));
        if (is_calibrated(db->arena, &target))
            (void)gcost_push(db->arena, &listed.calibrated, runtime);
    }
    (void)gcost_push(db->arena, &catalogue->devices, listed);
    for (size_t i = 0; i < db->instances.count; i++)
        if (db->instances.at[i]->device == device)
            (void)gcost_push(db->arena, &catalogue->instances, db->instances.at[i]);
    return gcost_arena_status(db->arena, err);
}

gcost_status gcost_catalogue_of(gcost_hwdb *db, const gcost_machines *named,
                                gcost_catalogue *catalogue, gcost_error *err)
{
    GCOST_TRY(gcost_hwdb_load_all(db, err));
    for (size_t i = 0; i < (named->count ? named->count : db->devices.count); i++)
        GCOST_TRY(
            add_device(db, named->count ? named->at[i].device : db->devices.at[i], catalogue, err));
    for (size_t i = 0; i < db->runtimes.count; i++)
        (void)gcost_push(db->arena, &catalogue->runtimes, db->runtimes.at[i]);
    return gcost_arena_status(db->arena, err);
}
