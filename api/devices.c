#include "report/devices.h"
#include "base/locale.h"
#include "base/options.h"
#include "runner/client/backend.h"
#include "scenarios/targets.h"

static gcost_status list_devices(const gcost_options *options, gcost_result *result,
                                 gcost_error *err)
{
    gcost_hwdb db = {.arena = &result->arena};
    gcost_catalogue *catalogue = gcost_new(&result->arena, gcost_catalogue);
    gcost_machines named;
    GCOST_TRY(gcost_arena_status(&result->arena, err));
    GCOST_TRY(gcost_machines_of(options, &db, gcost_probe_here, &named, err));
    result->data = catalogue;
    return gcost_catalogue_of(&db, &named, gcost_option_list(options, GCOST_OPT_ON), catalogue,
                              err);
}

gcost_status gcost_devices(const gcost_options *options, gcost_result **out, gcost_error *err)
{
    GCOST_USE_C_LOCALE();
    gcost_result *result = gcost_result_new(&gcost_devices_kind);
    return gcost_result_finish(
        result, result ? list_devices(options, result, err) : gcost_out_of_memory(err), out, err);
}
