#include "gate/generation.h"

#include "scenarios/forecaster.h"
#include "scenarios/inputs.h"

#include <math.h>

gcost_status gcost_stated_load_of(const gcost_options *options, bool needed, gcost_arena *arena,
                                  gcost_stated_load *workload, gcost_bindings *bindings,
                                  gcost_error *err)
{
    bool generates = false;
    for (const gcost_option *at = gcost_generation.chosen_by;
         at < gcost_generation.chosen_by + GCOST_MAX_SCENARIO_OPTIONS && *at; at++)
        generates |= *at != GCOST_OPT_MAX_TTFT && *at != GCOST_OPT_MAX_TPOT &&
                     gcost_option_given(options, *at);
    generates &= gcost_scenario_of(options, NULL)->generates;
    *workload = (gcost_stated_load){0};
    if (needed && gcost_option_given(options, GCOST_OPT_TRAIN))
        return gcost_fail(
            err, GCOST_BAD_OPTION,
            "ttft and tpot are for generating tokens, and cannot limit a training step");
    if ((generates || needed) && !(gcost_option_given(options, GCOST_OPT_PROMPT_TOKENS) &&
                                   gcost_option_given(options, GCOST_OPT_NEW_TOKENS)))
        return gcost_fail(
            err, GCOST_BAD_OPTION,
            "an LLM's latency depends on its prompt and output lengths. Give --prompt-tokens and "
            "--new-tokens, or in a budget file `prompt_tokens` and `new_tokens`%s",
            gcost_option_given(options, GCOST_OPT_GPUS) ? ". For training, --gpus needs --train"
                                                        : "");
    if (gcost_option_list(options, GCOST_OPT_CONCURRENCY).count > 1)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "--concurrency takes one value here; `graphcost predict` sweeps lists");
    GCOST_TRY(gcost_bindings_of(options, arena, bindings, err));
    if (!generates)
        return GCOST_OK;
    workload->batch = bindings->batch;
    if (gcost_option_given(options, GCOST_OPT_CONCURRENCY))
        bindings->batch = 0;
    GCOST_TRY(gcost_request_of(options, NULL, arena, &workload->request, err));
    const gcost_strings given = gcost_listed_batches(options);
    workload->text = gcost_arena_printf(
        arena, "%s, %s %s", workload->request.text,
        gcost_option_given(options, GCOST_OPT_CONCURRENCY) ? "concurrency" : "batch",
        given.count ? given.at[0] : "1");
    /* A budget's flag must not choose the load, or it would differ from a budget file's. */
    gcost_load load = *(const gcost_load *)workload->request.settings;
    load.kind = gcost_option_given(options, GCOST_OPT_CONCURRENCY) ? load.kind : GCOST_STATIC_BATCH;
    workload->request.settings = gcost_arena_copy(arena, &load, 1, sizeof load);
    return gcost_arena_status(arena, err);
}

/* The dimensions that size one call are the generation's to set, so they are given to it only if it
 * cannot do without. */
gcost_status gcost_generate(const gcost_model *model, const gcost_stated_load *workload,
                            gcost_bindings bindings, gcost_target target, gcost_notes *notes,
                            gcost_generated *generated, gcost_error *err)
{
    gcost_refusals refusals = {0};
    const gcost_forecaster forecaster = {model, workload->request, {&target, 1}, notes->arena,
                                         notes, &refusals};
    *generated = (gcost_generated){0};
    bindings.batch = workload->batch;
    bindings.dims_found = NULL;
    gcost_bindings bare = bindings;
    bare.dims.count = bare.dims.capacity = 0;
    gcost_status status = gcost_forecast_at(&forecaster, &bare, false, &generated->forecast, err);
    if (status == GCOST_BAD_OPTION && bindings.dims.count && !model->description)
        status = gcost_forecast_at(&forecaster, &bindings, false, &generated->forecast, err);
    GCOST_TRY(status);
    generated->refusal = refusals.count ? refusals.at->reason : NULL;
    return gcost_arena_status(notes->arena, err);
}

gcost_target gcost_as_budgeted(gcost_target target)
{
    if (!target.gpus && (target.any_size || !target.instance))
        target.gpus = 1;
    return target;
}

static size_t figure_of(gcost_budget_key key)
{
    return key == GCOST_BUDGET_TTFT ? GCOST_FIRST_TOKEN : GCOST_NEXT_TOKEN;
}

double gcost_generated_value(const gcost_generated *generated, gcost_budget_key key)
{
    const gcost_forecast *forecast = &generated->forecast;
    const double request_s = gcost_forecast_latency_s(forecast);
    if (isnan(request_s) || key == GCOST_BUDGET_LATENCY)
        return request_s;
    return key == GCOST_BUDGET_PRICE ? gcost_forecast_usd_per_million_samples(forecast)
                                     : forecast->figures[figure_of(key)];
}

gcost_figure gcost_generated_figure(const gcost_generated *generated, gcost_budget_key key)
{
    return gcost_predicted_figure(key, gcost_generated_value(generated, key),
                                  generated->forecast.certainty);
}

double gcost_compared_figure(const gcost_generated *generated, size_t figure)
{
    const gcost_forecast *forecast = &generated->forecast;
    const gcost_figure_unit unit = gcost_generation.figures[figure].unit;
    const bool runs = !forecast->overflows && forecast->certainty != GCOST_UNKNOWN;
    return !forecast->refused && (runs || unit == GCOST_IN_ITEMS || unit == GCOST_IN_BYTES)
               ? forecast->figures[figure]
               : NAN;
}

gcost_site gcost_generated_site(const gcost_generated *generated, gcost_budget_key key)
{
    const gcost_forecast *forecast = &generated->forecast;
    const gcost_target *target = &forecast->target;
    const bool whole = key != GCOST_BUDGET_TTFT && key != GCOST_BUDGET_TPOT;
    const double seconds = gcost_generated_value(generated, whole ? GCOST_BUDGET_LATENCY : key);
    const double spread = forecast->spreads[whole ? GCOST_OUTPUT_RATE : figure_of(key)];
    return (gcost_site){target->device->id,
                        target->instance ? target->instance->id : NULL,
                        target->runtime->id,
                        gcost_precision_names[forecast->precision],
                        forecast->time.evidence,
                        target->threads,
                        seconds,
                        seconds / spread,
                        seconds * spread,
                        target->device->kind == GCOST_GPU ? target->gpus : 0};
}
