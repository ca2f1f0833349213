#include "report/change.h"

#include "report/cells.h"
#include "report/formats/json.h"

#include <math.h>

gcost_cell gcost_signed_cell(gcost_arena *arena, gcost_cell cell, double change)
{
    if (isnan(change))
        return gcost_unknown_cell();
    if (change == 0)
        return (gcost_cell){"0", "0", GCOST_FAINT};
    cell.text =
        gcost_arena_printf(arena, "%c%s", change > 0 ? '+' : '-', cell.text + (*cell.text == '-'));
    cell.tone = change > 0 ? GCOST_WARNING : GCOST_GOOD;
    return cell;
}

gcost_cell gcost_growth_cell(gcost_arena *arena, double old, double new)
{
    const double growth = (new - old) / old;
    if (!isfinite(growth) || fabs(growth) < 1e-11)
        return gcost_absent_cell();
    return gcost_signed_cell(arena, gcost_percent_cell(arena, growth), growth);
}

const char *gcost_site_text(gcost_arena *arena, const gcost_site *site)
{
    const char *threads = site->threads ? gcost_arena_printf(arena, "%d thread%s, ", site->threads,
                                                             site->threads == 1 ? "" : "s")
                                        : "";
    return gcost_arena_printf(arena, "%s%s (%s%s%s%s, %s)",
                              site->gpus > 1 ? gcost_arena_printf(arena, "%d x ", site->gpus) : "",
                              site->device, site->instance ? site->instance : "",
                              site->instance ? ", " : "", threads, site->runtime, site->precision);
}

const char *gcost_type_change_text(gcost_arena *arena, gcost_type_change types)
{
    return gcost_arena_printf(arena, "The weights' type changed from %s to %s.", types.old,
                              types.new);
}

json_t *gcost_type_change_json(gcost_type_change types)
{
    return types.new ? json_pack("{so so}", "old", gcost_json_text(types.old), "new",
                                 gcost_json_text(types.new))
                     : json_null();
}
