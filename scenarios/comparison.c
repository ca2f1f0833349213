#include "scenarios/comparison.h"

#include "base/map.h"
#include "base/number_text.h"
#include "scenarios/largest_batch.h"

enum { MOST_FORECASTS = 100000, MOST_KEPT = 256, MOST_LACKS_NOTED = 3 };

static bool keeps_graphs(const gcost_question *asked)
{
    return asked->broken_down || asked->explained;
}

/* Points that differ only in their batch follow one another in a sweep. Of `count` of them, leaves
 * in the first each target's largest batch that meets the limit, or else its smallest. */
static void choose_listed_batches(gcost_forecast *forecasts, size_t targets, size_t count,
                                  const gcost_time_limits *limits)
{
    for (size_t i = targets; i < targets * count; i++) {
        gcost_forecast *best = &forecasts[i % targets];
        const bool meets = gcost_forecast_meets(&forecasts[i], limits);
        if (meets != gcost_forecast_meets(best, limits)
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

/* `bindings` has a point for each batch, and `found` room for each target at each. */
static gcost_status forecast_point(const gcost_forecaster *forecaster, gcost_comparison *comparison,
                                   const gcost_bindings *bindings, gcost_forecast *found,
                                   gcost_error *err)
{
    const gcost_question *asked = &comparison->asked;
    const size_t targets = forecaster->targets.count;
    const bool first = !comparison->summary, keep = keeps_graphs(asked);
    const bool searches = asked->limited && !bindings->batch;
    if (searches)
        GCOST_TRY(forecast_least_batch(forecaster, *bindings, found, err));
    for (size_t i = 0; !searches && i < asked->batches; i++)
        GCOST_TRY(gcost_forecast_at(forecaster, &bindings[i], keep || (first && i == 0),
                                    &found[i * targets], err));
    for (size_t i = 0; first && !comparison->summary && i < targets; i++)
        comparison->summary = found[i].estimate ? found[i].estimate->summary : NULL;
    if (asked->limited)
        choose_listed_batches(found, targets, asked->batches, &asked->limits);
    if (!searches)
        return GCOST_OK;
    GCOST_TRY(gcost_find_largest_batches(forecaster, *bindings, &asked->limits, found, err));
    for (size_t i = 0; keep && i < targets; i++)
        GCOST_TRY(keep_chosen(*forecaster, *bindings, &found[i], err));
    return GCOST_OK;
}

static bool is_too_small(const gcost_forecast *forecast)
{
    return forecast->would_fit != NULL;
}

static const char *lack_text(gcost_arena *arena, const gcost_forecast *forecast)
{
    const int gpus = forecast->target.gpus;
    return gcost_arena_printf(
        arena, "it lacks %s%s; %s",
        gcost_scaled_text(arena, gcost_whole(-gcost_forecast_spare_bytes(forecast)), "B"),
        gpus > 1 ? gcost_arena_printf(arena, " on each of %d GPUs", gpus) : "",
        forecast->would_fit);
}

/* One note for them all, which names each machine once. */
static void note_many_lacks(const gcost_forecasts *small, bool dropped, gcost_notes *notes)
{
    gcost_map named = {0};
    const char *names = NULL;
    for (size_t i = 0; i < small->count; i++) {
        const char *name = gcost_machine_name(&small->at[i].target);
        if (!gcost_map_get(&named, name) && gcost_map_put(notes->arena, &named, name, notes))
            names = names ? gcost_arena_printf(notes->arena, "%s, %s", names, name) : name;
    }
    gcost_add_note(notes, "%zu predictions %s, on %s. --format json says what would fit each.",
                   small->count, dropped ? "are left out for lack of memory" : "do not fit",
                   names ? names : "");
}

/* Notes the refusals and what does not fit. The default comparison leaves out what cannot hold the
 * model, unless nothing can. */
static void explain_lacks(gcost_comparison *comparison, gcost_refusals *refusals,
                          gcost_notes *notes)
{
    gcost_forecasts *all = &comparison->forecasts, small = {0};
    for (size_t i = 0; i < all->count; i++)
        if (is_too_small(&all->at[i]))
            (void)gcost_push(notes->arena, &small, all->at[i]);
    const bool drops = comparison->asked.common && small.count < all->count;
    const bool many = small.count > MOST_LACKS_NOTED;
    if (many) {
        gcost_note_refusals(notes, refusals);
        note_many_lacks(&small, drops, notes);
    }
    for (size_t i = 0; i < small.count; i++) {
        const gcost_target *target = &small.at[i].target;
        const char *lack = lack_text(notes->arena, &small.at[i]);
        if (drops)
            gcost_refuse(notes->arena, refusals, target, lack);
        else if (!many)
            gcost_add_note(notes, "It does not fit %s: %s.", gcost_machine_name(target), lack);
    }
    if (!many)
        gcost_note_refusals(notes, refusals);
    size_t kept = 0;
    for (size_t i = 0; i < all->count; i++)
        if (!drops || !is_too_small(&all->at[i]))
            all->at[kept++] = all->at[i];
    all->count = kept;
}

static gcost_status check_size(const gcost_question *asked, gcost_error *err)
{
    const size_t count = asked->sweep.count * asked->targets.count;
    const size_t most = keeps_graphs(asked) ? MOST_KEPT : MOST_FORECASTS;
    if (count > most)
        return gcost_fail(err, GCOST_UNSUPPORTED, "that is %zu predictions, and the limit%s is %zu",
                          count, keeps_graphs(asked) ? " with --by or --explain" : "", most);
    return GCOST_OK;
}

gcost_status gcost_compare(const gcost_model *model, gcost_comparison *comparison,
                           gcost_notes *notes, gcost_error *err)
{
    gcost_arena *arena = notes->arena;
    const gcost_question *asked = &comparison->asked;
    gcost_refusals refusals = asked->refusals;
    const gcost_forecaster forecaster = {model, asked->request, asked->targets,
                                         arena, notes,          &refusals};
    const size_t targets = asked->targets.count, kept = asked->limited ? 1 : asked->batches;
    GCOST_TRY(check_size(asked, err));
    gcost_forecast *found = gcost_new_array(arena, gcost_forecast, targets * asked->batches);
    GCOST_TRY(gcost_arena_status(arena, err));
    for (size_t point = 0; point < asked->sweep.count; point += asked->batches) {
        GCOST_TRY(forecast_point(&forecaster, comparison, &asked->sweep.at[point], found, err));
        /* One target's batches stand together. */
        for (size_t i = 0; i < targets * kept; i++) {
            gcost_forecast *forecast = &found[i % kept * targets + i / kept];
            forecast->series = point / asked->batches * targets + i / kept;
            if (!forecast->refused)
                (void)gcost_push(arena, &comparison->forecasts, *forecast);
        }
    }
    GCOST_TRY(gcost_arena_status(arena, err));
    explain_lacks(comparison, &refusals, notes);
    if (asked->request.scenario->summarize)
        GCOST_TRY(asked->request.scenario->summarize(model, arena, &comparison->summary, err));
    if (!comparison->forecasts.count)
        return gcost_fail(err, GCOST_UNSUPPORTED, "%s", gcost_refusals_text(arena, &refusals));
    comparison->left_out = refusals;
    comparison->all = comparison->forecasts;
    /* Where the batch is not given, and in training, more work in the same time is what is faster.
     */
    comparison->picks = gcost_pick(&comparison->all, &asked->limits,
                                   asked->limited || comparison->summary->step ||
                                       asked->sweep.at->batch == GCOST_LARGEST_BATCH);
    GCOST_TRY(gcost_rank_forecasts(comparison, arena, err));
    for (size_t i = 0; i < comparison->forecasts.count; i++)
        gcost_note_doubt(notes, &comparison->forecasts.at[i].target);
    gcost_note_machines(notes, &asked->targets);
    return GCOST_OK;
}
