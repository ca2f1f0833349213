#include "scenarios/forecaster.h"

#include "scenarios/decoder.h"
#include "scenarios/summarize.h"

/* With `keep` the arena must be the result's. */
static gcost_status forecast_call(const gcost_forecaster *forecaster,
                                  const gcost_bindings *bindings, gcost_arena *arena, bool keep,
                                  gcost_forecast *forecasts, gcost_error *err)
{
    const gcost_summary *summary = NULL;
    GCOST_TRY(gcost_summarize_at(forecaster->model, bindings, arena, &summary, err));
    gcost_note_graph(&forecaster->result->notes, summary->graph);
    gcost_estimate *estimates = gcost_new_array(arena, gcost_estimate, forecaster->targets.count);
    GCOST_TRY(gcost_arena_status(arena, err));
    gcost_plan_cache plans = {0};
    for (size_t i = 0; i < forecaster->targets.count; i++) {
        GCOST_TRY(gcost_estimate_on(summary, &forecaster->targets.at[i], &plans, arena,
                                    &estimates[i], err));
        forecasts[i] = gcost_forecast_of(&estimates[i]);
        forecasts[i].estimate = keep ? &estimates[i] : NULL;
    }
    return GCOST_OK;
}

static gcost_status forecast_tokens(const gcost_forecaster *forecaster, gcost_bindings bindings,
                                    int64_t tokens, int64_t past, const int64_t *windows,
                                    gcost_arena *arena, gcost_forecast *forecasts, gcost_error *err)
{
    GCOST_TRY(gcost_bind_decoder(forecaster->model, tokens, past, windows, arena, &bindings, err));
    return forecast_call(forecaster, &bindings, arena, true, forecasts, err);
}

/* NULL if the model cannot run at those sizes. */
static const gcost_graph *try_call(const gcost_model *model, gcost_bindings bindings,
                                   int64_t tokens, int64_t past, const int64_t *windows,
                                   gcost_arena *arena)
{
    gcost_error ignored = {0};
    gcost_graph *graph = NULL;
    const bool runs =
        gcost_bind_decoder(model, tokens, past, windows, arena, &bindings, &ignored) == GCOST_OK &&
        gcost_resolve(model, &bindings, arena, &graph, &ignored) == GCOST_OK;
    return runs ? graph : NULL;
}

/* A step's time grows in a line with the cache, so the first and last steps give the mean. */
static gcost_status forecast_generation(const gcost_forecaster *forecaster,
                                        const gcost_bindings *bindings, gcost_arena *scratch,
                                        bool keep, gcost_forecast *forecasts, gcost_error *err)
{
    const size_t count = forecaster->targets.count;
    const int64_t prompt = forecaster->prompt_tokens, steps = forecaster->new_tokens - 1;
    const int64_t last_past = prompt + (steps ? steps - 1 : 0);
    gcost_forecast *first = gcost_new_array(scratch, gcost_forecast, count);
    gcost_forecast *last = gcost_new_array(scratch, gcost_forecast, count);
    GCOST_TRY(gcost_arena_status(scratch, err));
    const int64_t tokens = prompt + forecaster->new_tokens;
    GCOST_TRY(forecast_tokens(forecaster, *bindings, prompt, 0, NULL, scratch, forecasts, err));
    /* A graph that takes no more than its window shows that on a long prompt instead. */
    const gcost_graph *whole = try_call(forecaster->model, *bindings, 1, tokens, NULL, scratch);
    whole = whole ? whole : try_call(forecaster->model, *bindings, tokens, 0, NULL, scratch);
    const int64_t *windows = whole ? gcost_find_windows(whole, tokens, scratch) : NULL;
    /* A graph that ties its mask's length to its cache's runs only on the whole past. */
    const int64_t *taken =
        windows && try_call(forecaster->model, *bindings, 1, last_past, windows, scratch) ? windows
                                                                                          : NULL;
    GCOST_TRY(forecast_tokens(forecaster, *bindings, 1, prompt, taken,
                              keep ? &forecaster->result->arena : scratch, first, err));
    GCOST_TRY(forecast_tokens(forecaster, *bindings, 1, last_past, taken, scratch, last, err));
    for (size_t i = 0; i < count; i++) {
        const gcost_estimate *step = first[i].estimate;
        forecasts[i].generation = (gcost_generation){
            .prompt_tokens = prompt,
            .new_tokens = forecaster->new_tokens,
            .first_token_s = forecasts[i].prediction.latency_s,
            .next_token_s = (first[i].prediction.latency_s + last[i].prediction.latency_s) / 2,
            .cache_bytes = gcost_cache_bytes(step, tokens, windows)};
        gcost_forecast_add(&forecasts[i], &first[i], (double)steps / 2);
        gcost_forecast_add(&forecasts[i], &last[i], (double)steps / 2);
        forecasts[i].estimate = keep ? step : NULL;
    }
    return GCOST_OK;
}

gcost_status gcost_forecast_at(const gcost_forecaster *forecaster, const gcost_bindings *bindings,
                               bool keep, gcost_forecast *forecasts, gcost_error *err)
{
    gcost_arena scratch = {0};
    const gcost_status status =
        forecaster->new_tokens
            ? forecast_generation(forecaster, bindings, &scratch, keep, forecasts, err)
            : forecast_call(forecaster, bindings, keep ? &forecaster->result->arena : &scratch,
                            keep, forecasts, err);
    gcost_arena_free(&scratch);
    return status;
}
