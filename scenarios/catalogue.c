#include "scenarios/catalogue.h"

#include "estimators/latency/evidence.h"

#include <strings.h>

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

static bool is_among(gcost_strings names, const char *cloud)
{
    for (size_t i = 0; i < names.count; i++)
        if (strcasecmp(names.at[i], cloud) == 0)
            return true;
    return false;
}

/* A device brings all its instances, unless only clouds were asked for. */
static void keep_clouds(const gcost_machines *named, gcost_strings names,
                        gcost_catalogue *catalogue)
{
    for (size_t i = 0; i < named->count; i++)
        if (!named->at[i].instance || !is_among(names, named->at[i].instance->cloud))
            return;
    size_t kept = 0;
    for (size_t i = 0; i < catalogue->instances.count; i++)
        if (!named->count || is_among(names, catalogue->instances.at[i]->cloud))
            catalogue->instances.at[kept++] = catalogue->instances.at[i];
    catalogue->instances.count = kept;
}

gcost_status gcost_catalogue_of(gcost_hwdb *db, const gcost_machines *named, gcost_strings names,
                                gcost_catalogue *catalogue, gcost_error *err)
{
    GCOST_TRY(gcost_hwdb_load_all(db, err));
    for (size_t i = 0; i < (named->count ? named->count : db->devices.count); i++)
        GCOST_TRY(
            add_device(db, named->count ? named->at[i].device : db->devices.at[i], catalogue, err));
    for (size_t i = 0; i < named->count; i++) {
        const gcost_device *gpu = NULL;
        if (!named->at[i].device->gpu)
            continue;
        GCOST_TRY(gcost_hwdb_device(db, named->at[i].device->gpu, &gpu, err));
        GCOST_TRY(add_device(db, gpu, catalogue, err));
    }
    keep_clouds(named, names, catalogue);
    for (size_t i = 0; i < db->runtimes.count; i++)
        (void)gcost_push(db->arena, &catalogue->runtimes, db->runtimes.at[i]);
    return gcost_arena_status(db->arena, err);
}
