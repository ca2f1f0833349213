#include "gate/fit.h"

#include "scenarios/serving/generation.h"

#include <math.h>

static gcost_check_line line_of(const char *metric, double bytes, double room_bytes,
                                const gcost_site *site)
{
    const gcost_threshold room = {true, false, gcost_whole(fmax(0, room_bytes))};
    return (gcost_check_line){metric, gcost_judge(GCOST_BUDGET_MEMORY, gcost_whole(bytes), room),
                              room, .site = site};
}

gcost_status gcost_judge_fit(const gcost_forecast *forecast, bool counts_requests, bool budgeted,
                             const gcost_site *site, gcost_arena *arena, gcost_checked_model *model,
                             gcost_error *err)
{
    const double most = forecast->figures[GCOST_MOST_REQUESTS];
    const gcost_check_line memory = line_of("device_memory", gcost_memory_total(&forecast->memory),
                                            forecast->available_bytes, site);
    if (budgeted && !forecast->overflows &&
        (gcost_forecast_fits(forecast) != GCOST_FITS || (counts_requests && isnan(most))))
        return gcost_fail(err, GCOST_NO_VALUE, "%s: cannot check `fits`: %s is not known",
                          model->path,
                          forecast->available_bytes > 0 ? "the memory that the model needs"
                                                        : "the device's memory");
    if (budgeted || forecast->overflows)
        (void)gcost_push(arena, &model->lines, memory);
    if (budgeted && counts_requests && !forecast->overflows) {
        const double requests = (double)forecast->batch;
        const double request_bytes = round(forecast->figures[GCOST_CACHE_BYTES] / requests);
        (void)gcost_push(arena, &model->lines,
                         line_of("kv_cache", request_bytes * requests, request_bytes * most, site));
    }
    return gcost_arena_status(arena, err);
}
