#include "scenarios/forecaster.h"

#include "scenarios/summarize.h"
#include "scenarios/training/step.h"

/* Fills every `stride`th estimate, one for each target. */
static gcost_status estimate_call(const gcost_forecaster *forecaster,
                                  const gcost_bindings *bindings, gcost_arena *arena,
                                  gcost_estimate *estimates, size_t stride, gcost_error *err)
{
    const gcost_summary *summary = NULL;
    GCOST_TRY(gcost_summarize_at(forecaster->model, bindings, arena, &summary, err));
    gcost_plan_cache plans = {0};
    const gcost_summary *noted = NULL;
    for (size_t i = 0; i < forecaster->targets.count; i++) {
        gcost_estimate *estimate = &estimates[i * stride];
        GCOST_TRY(
            gcost_estimate_for(summary, &forecaster->targets.at[i], &plans, arena, estimate, err));
        if (estimate->summary != noted) /* a training step's depends on the target */
            gcost_note_graph(forecaster->notes, (noted = estimate->summary)->graph);
    }
    return GCOST_OK;
}

static gcost_forecast sum_calls(const gcost_request *request, const gcost_schedule *schedule,
                                const gcost_estimate *calls)
{
    gcost_forecast forecast = gcost_empty_forecast(calls);
    for (size_t i = 0; i < schedule->calls.count; i++)
        gcost_forecast_add(&forecast, &calls[i], schedule->calls.at[i].count);
    if (request->scenario->set_figures)
        request->scenario->set_figures(request->settings, schedule, calls, &forecast);
    return forecast;
}

static gcost_status forecast_request(const gcost_forecaster *forecaster,
                                     const gcost_bindings *bindings, gcost_arena *scratch,
                                     bool keep, gcost_forecast *forecasts, gcost_error *err)
{
    const gcost_request *request = &forecaster->request;
    gcost_schedule schedule = {0};
    GCOST_TRY(request->scenario->list_calls(request->settings, forecaster->model, bindings, scratch,
                                            &schedule, err));
    const size_t calls = schedule.calls.count, targets = forecaster->targets.count;
    gcost_estimate *estimates = gcost_new_array(scratch, gcost_estimate, targets * calls);
    GCOST_TRY(gcost_arena_status(scratch, err));
    for (size_t i = 0; i < calls; i++)
        GCOST_TRY(estimate_call(forecaster, &schedule.calls.at[i].bindings,
                                keep && i == schedule.typical ? forecaster->arena : scratch,
                                &estimates[i], calls, err));
    for (size_t i = 0; i < targets; i++) {
        const gcost_estimate *own = &estimates[i * calls];
        forecasts[i] = sum_calls(request, &schedule, own);
        for (size_t j = 0; j < calls; j++)
            forecasts[i].refused |=
                !gcost_accept_estimate(&own[j], forecaster->notes, forecaster->refusals);
        if (keep)
            forecasts[i].estimate =
                gcost_arena_copy(forecaster->arena, &own[schedule.typical], 1, sizeof *own);
    }
    return gcost_arena_status(forecaster->arena, err);
}

gcost_status gcost_forecast_at(const gcost_forecaster *forecaster, const gcost_bindings *bindings,
                               bool keep, gcost_forecast *forecasts, gcost_error *err)
{
    gcost_arena scratch = {0};
    const gcost_scenario *scenario = forecaster->request.scenario;
    const gcost_status status = (scenario->forecast ? scenario->forecast : forecast_request)(
        forecaster, bindings, &scratch, keep, forecasts, err);
    for (size_t i = 0; i < forecaster->targets.count; i++) {
        forecasts[i].dims = bindings->dims.at;
        forecasts[i].dim_count = bindings->dims.count;
    }
    gcost_arena_free(&scratch);
    return status;
}
