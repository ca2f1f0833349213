#include "calibration/timed_cases.h"

#include "base/options.h"
#include "calibration/save.h"
#include "hwdb/setup.h"

#include <math.h>

/* Probes differ a little each time, and a file's calibrations rest on the sheet that it has. So a
 * processor that a file knows keeps that sheet, and one with other cores gets an id of its own. */
gcost_status gcost_adopt_known_sheet(gcost_hwdb *db, gcost_machine *machine, gcost_error *err)
{
    const gcost_device *probed = machine->device, *known = NULL;
    const char *id = probed->id;
    while (gcost_hwdb_device(db, id, &known, NULL) == GCOST_OK) {
        if (known->kind == probed->kind && known->units == probed->units) {
            machine->device = known;
            return GCOST_OK;
        }
        id = gcost_arena_printf(db->arena, "%s-%.0f-%s", id, probed->units,
                                probed->kind == GCOST_CPU ? "core" : "sm");
    }
    gcost_device *own = gcost_arena_copy(db->arena, probed, 1, sizeof *probed);
    GCOST_TRY(gcost_arena_status(db->arena, err));
    own->id = id;
    machine->device = own;
    return GCOST_OK;
}

/* What cannot be saved is refused now, by trying it with a calibration that has no figures yet. */
gcost_status gcost_prepare_files(const gcost_options *options, const char *path, gcost_hwdb *db,
                                 gcost_target target, bool one_thread, bool replay,
                                 gcost_error *err)
{
    gcost_fitted_tier tier = {target.device->id, target.device, target.runtime, GCOST_TIER_PAIR};
    tier.calibration.replay = replay;
    tier.calibration.precisions = target.precision ? 1U << target.precision : 0;
    (void)gcost_push(db->arena, &tier.calibration.timed_on, gcost_setup_of(&target));
    target.threads = 1;
    if (one_thread)
        (void)gcost_push(db->arena, &tier.calibration.timed_on, gcost_setup_of(&target));
    const gcost_fitted planned = {&tier, 1};
    if (path)
        GCOST_TRY(gcost_save_device_file(path, db, &planned, true, true, err));
    const char *folder = gcost_option_text(options, GCOST_OPT_KEEP);
    return folder ? gcost_keep_device(folder, db, &planned, err) : GCOST_OK;
}

/* A fraction as a device file holds it, so that the file and the report agree on a limit. */
double gcost_saved_fraction(double fraction)
{
    return round(1000 * fmin(fraction, 1)) / 1000;
}
