#include "calibration/services.h"

static gcost_status add_service(gcost_arena *arena, gcost_fit_rows *rows, gcost_decoder *decoder,
                                const gcost_target *target, gcost_load load,
                                gcost_service_time which, double measured_s, gcost_error *err)
{
    gcost_service service;
    GCOST_TRY(gcost_open_decoder(decoder, load, err));
    GCOST_TRY(gcost_serve_load(decoder, target, load, &service, err));
    if (service.refusal)
        return gcost_fail(err, GCOST_UNSUPPORTED, "%s: %s", target->device->id, service.refusal);
    const gcost_timetable *timetable = &service.timetable;
    const gcost_pass_sum passes = which == GCOST_REQUEST_TIME       ? gcost_request_passes(&service)
                                  : which == GCOST_FIRST_TOKEN_TIME ? timetable->first_token
                                                                    : timetable->next_token;
    gcost_fit_call calls[1 + GCOST_MAX_STEP_COUNTS] = {
        {service.steps[timetable->typical].plan, 0, GCOST_NO_COEFFICIENT}};
    size_t count = 1;
    for (size_t i = 0; i < passes.count; i++) {
        const gcost_fit_call call = {service.steps[passes.at[i].step].plan, passes.at[i].count,
                                     passes.at[i].share};
        size_t at = 0;
        while (at < count && (calls[at].plan != call.plan || calls[at].share != call.share))
            at++;
        if (at == count)
            calls[count++] = call;
        else
            calls[at].count += call.count;
    }
    GCOST_TRY(gcost_fit_add_calls(arena, rows, calls, count, &service.target, measured_s, err));
    rows->at[rows->count - 1].waits =
        which == GCOST_FIRST_TOKEN_TIME && load.kind != GCOST_STATIC_BATCH;
    return GCOST_OK;
}

gcost_status gcost_fit_add_service(gcost_arena *arena, gcost_fit_rows *rows,
                                   const gcost_model *model, const gcost_target *target,
                                   gcost_load load, gcost_service_time which, double measured_s,
                                   gcost_error *err)
{
    gcost_arena scratch = {0};
    gcost_decoder decoder = {.model = model, .arena = &scratch};
    const gcost_status status =
        add_service(arena, rows, &decoder, target, load, which, measured_s, err);
    gcost_arena_free(&scratch);
    return status;
}
