#include "report/devices.h"
#include "base/locale.h"
#include "estimators/latency/evidence.h"
#include "runner/client/backend.h"
#include "scenarios/targets.h"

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

static gcost_status list_devices(const gcost_options *options, gcost_result *result,
                                 gcost_error *err)
{
    gcost_hwdb db = {.arena = &result->arena};
    gcost_catalogue *catalogue = gcost_new(&result->arena, gcost_catalogue);
    gcost_machines named;
    GCOST_TRY(gcost_arena_status(&result->arena, err));
    GCOST_TRY(gcost_machines_of(options, &db, gcost_probe_here, &named, err));
    GCOST_TRY(gcost_hwdb_load_all(&db, err));
    for (size_t i = 0; i < (named.count ? named.count : db.devices.count); i++)
        GCOST_TRY(
            add_device(&db, named.count ? named.at[i].device : db.devices.at[i], catalogue, err));
    for (size_t i = 0; i < db.runtimes.count; i++)
        (void)gcost_push(&result->arena, &catalogue->runtimes, db.runtimes.at[i]);
    result->data = catalogue;
    return GCOST_OK;
}

gcost_status gcost_devices(const gcost_options *options, gcost_result **out, gcost_error *err)
{
    GCOST_USE_C_LOCALE();
    gcost_result *result = gcost_result_new(&gcost_devices_kind);
    return gcost_result_finish(
        result, result ? list_devices(options, result, err) : gcost_out_of_memory(err), out, err);
}
