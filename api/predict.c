#include "base/locale.h"
#include "base/options.h"
#include "estimators/counts/rows.h"
#include "report/prediction.h"
#include "runner/client/backend.h"
#include "scenarios/forecaster.h"
#include "scenarios/inputs.h"
#include "scenarios/summarize.h"

#include <string.h>

enum { MOST_FORECASTS = 100000, MOST_BROKEN_DOWN = 256 };

/* Points that differ only in their batch follow one another in a sweep. Of `count` of them, leaves
 * in the first each target's largest batch that meets the limit, or else its smallest. */
static void choose_listed_batches(gcost_forecast *forecasts, size_t targets, size_t count,
                                  double limit_s)
{
    for (size_t i = targets; i < targets * count; i++) {
        gcost_forecast *best = &forecasts[i % targets];
        const bool meets = gcost_forecast_meets(&forecasts[i], limit_s);
        if (meets != gcost_forecast_meets(best, limit_s)
                ? meets
                : meets == (forecasts[i].batch > best->batch))
            *best = forecasts[i];
    }
}

/* A search starts at 1 or, where the file forbids that, at the file's own batch. */
static gcost_status forecast_least_batch(const gcost_forecaster *forecaster,
                                         gcost_bindings bindings, gcost_forecast *found,
                                         gcost_error *err)
{
    bindings.batch = 1;
    const gcost_status status = gcost_forecast_at(forecaster, &bindings, true, found, err);
    bindings.batch = 0;
    return status == GCOST_OK || status == GCOST_NO_MEMORY
               ? status
               : gcost_forecast_at(forecaster, &bindings, true, found, err);
}

/* A search keeps no graph, so the chosen batch is resolved again for its rows. */
static gcost_status keep_chosen(gcost_forecaster forecaster, gcost_bindings bindings,
                                gcost_forecast *chosen, gcost_error *err)
{
    gcost_target target = chosen->target;
    forecaster.targets = (gcost_targets){&target, 1};
    bindings.batch = chosen->batch;
    return chosen->estimate ? GCOST_OK
                            : gcost_forecast_at(&forecaster, &bindings, true, chosen, err);
}

static gcost_status forecast_point(const gcost_forecaster *forecaster, gcost_comparison *comparison,
                                   const gcost_bindings *bindings, size_t batches,
                                   gcost_forecast *found, gcost_error *err)
{
    const size_t targets = forecaster->targets.count;
    const bool first = !comparison->summary;
    const bool searches = comparison->limited && !bindings->batch;
    if (searches)
        GCOST_TRY(forecast_least_batch(forecaster, *bindings, found, err));
    for (size_t i = 0; !searches && i < batches; i++)
        GCOST_TRY(gcost_forecast_at(forecaster, &bindings[i],
                                    comparison->broken_down || (first && i == 0),
                                    &found[i * targets], err));
    if (first)
        comparison->summary = found->estimate->summary;
    if (comparison->limited)
        choose_listed_batches(found, targets, batches, comparison->limit_s);
    if (!searches)
        return GCOST_OK;
    GCOST_TRY(gcost_find_largest_batches(forecaster, *bindings, comparison->limit_s, found, err));
    for (size_t i = 0; comparison->broken_down && i < targets; i++)
        GCOST_TRY(keep_chosen(*forecaster, *bindings, &found[i], err));
    return GCOST_OK;
}

static gcost_status compare(const gcost_forecaster *forecaster, const gcost_sweep *sweep,
                            size_t batches, gcost_comparison *comparison, gcost_error *err)
{
    gcost_arena *arena = &forecaster->result->arena;
    const size_t targets = forecaster->targets.count;
    const size_t most = comparison->broken_down ? MOST_BROKEN_DOWN : MOST_FORECASTS;
    if (sweep->count * targets > most)
        return gcost_fail(err, GCOST_UNSUPPORTED, "that is %zu predictions, and the limit%s is %zu",
                          sweep->count * targets, comparison->broken_down ? " with --by" : "",
                          most);
    gcost_forecast *found = gcost_new_array(arena, gcost_forecast, targets * batches);
    GCOST_TRY(gcost_arena_status(arena, err));
    for (size_t point = 0; point < sweep->count; point += batches) {
        GCOST_TRY(forecast_point(forecaster, comparison, &sweep->at[point], batches, found, err));
        const size_t kept = comparison->limited ? 1 : batches;
        for (size_t i = 0; i < targets * kept; i++) {
            /* One target's batches stand together. */
            gcost_line line = {.forecast = found[i % kept * targets + i / kept],
                               .dims = sweep->at[point].dims.at,
                               .dim_count = sweep->at[point].dims.count};
            line.meets_limit = gcost_forecast_meets(&line.forecast, comparison->limit_s);
            (void)gcost_push(arena, &comparison->lines, line);
        }
    }
    return gcost_arena_status(arena, err);
}

static gcost_status read_tokens(const gcost_options *options, gcost_forecaster *forecaster,
                                gcost_error *err)
{
    forecaster->prompt_tokens = gcost_option_integer(options, GCOST_OPT_PROMPT_TOKENS, 0);
    forecaster->new_tokens = gcost_option_integer(options, GCOST_OPT_NEW_TOKENS, 0);
    if (!forecaster->prompt_tokens != !forecaster->new_tokens)
        return gcost_fail(err, GCOST_BAD_OPTION, "--prompt-tokens and --new-tokens go together");
    return GCOST_OK;
}

static bool compares_common(const gcost_options *options)
{
    const gcost_strings names = gcost_option_list(options, GCOST_OPT_ON);
    for (size_t i = 0; i < names.count; i++)
        if (strcmp(names.at[i], "common") == 0)
            return true;
    return !names.count;
}

static void note_targets(const gcost_targets *targets, gcost_result *result)
{
    for (size_t i = 0; i < targets->count; i++) {
        const gcost_target *target = &targets->at[i];
        const gcost_instance *instance = target->instance;
        if (target->threads >
            (instance && instance->cores > 0 ? instance->cores : target->device->units))
            gcost_add_note(&result->notes, "Threads beyond a CPU's physical cores add nothing.");
        gcost_note_doubt(&result->notes, target);
    }
}

static gcost_status predict(gcost_model *model, const gcost_options *options, gcost_result *result,
                            gcost_error *err)
{
    gcost_arena *arena = &result->arena;
    gcost_comparison *comparison = gcost_new(arena, gcost_comparison);
    gcost_hwdb db = {.arena = arena};
    gcost_forecaster forecaster = {.model = model, .result = result};
    gcost_sweep sweep;
    GCOST_TRY(gcost_result_keep(result, model, err));
    GCOST_TRY(read_tokens(options, &forecaster, err));
    GCOST_TRY(gcost_sweep_of(options, arena, &sweep, err));
    gcost_refusals refusals;
    GCOST_TRY(gcost_targets_of(options, model->format, &db, gcost_probe_here, &forecaster.targets,
                               &refusals, err));
    gcost_note_refusals(&result->notes, &refusals);
    note_targets(&forecaster.targets, result);
    for (size_t i = 0; i < db.user_files.count; i++)
        (void)gcost_push(arena, &result->sources, db.user_files.at[i]);
    const gcost_row_choice rows = gcost_row_choice_of(options);
    *comparison =
        (gcost_comparison){.rows = rows,
                           .broken_down = rows.by >= 0,
                           .limited = gcost_option_given(options, GCOST_OPT_MAX_LATENCY),
                           .limit_s = gcost_option_real(options, GCOST_OPT_MAX_LATENCY, 0)};
    const size_t batches = gcost_option_list(options, GCOST_OPT_BATCH).count;
    GCOST_TRY(compare(&forecaster, &sweep, batches ? batches : 1, comparison, err));
    result->data = comparison;
    return gcost_order_lines(comparison, compares_common(options), err);
}

gcost_status gcost_predict(gcost_model *model, const gcost_options *options, gcost_result **out,
                           gcost_error *err)
{
    GCOST_USE_C_LOCALE();
    gcost_result *result = gcost_result_new(&gcost_prediction_kind);
    return gcost_result_finish(
        result, result ? predict(model, options, result, err) : gcost_out_of_memory(err), out, err);
}
