#include "scenarios/survey.h"

#include "base/parallel.h"
#include "parser/open.h"
#include "scenarios/shared_inputs.h"

#include <pthread.h>
#include <string.h>

typedef struct {
    const char *const *paths;
    const gcost_options *options;
    gcost_survey_asker *ask;
    gcost_bindings bindings; /* the first of the sweep */
    atomic_bool *dims_used;  /* for each --dim: some model has it */
    pthread_mutex_t lock;    /* on the survey and its arena */
    gcost_survey *survey;
    gcost_arena *arena;
} shared;

struct gcost_survey_turn {
    shared *work;
    gcost_surveyed_model *model;
};

static gcost_surveyed_forecast detached(const gcost_forecast *forecast, gcost_arena *arena)
{
    const gcost_target *target = &forecast->target;
    gcost_surveyed_forecast kept = {
        target->instance ? gcost_arena_string(arena, target->instance->id) : NULL,
        gcost_arena_string(arena, target->device->id),
        gcost_arena_string(arena, target->runtime->id), gcost_forecast_dims_text(arena, forecast),
        *forecast};
    kept.forecast.target = (gcost_target){0};
    kept.forecast.dims = NULL;
    kept.forecast.dim_count = 0;
    kept.forecast.estimate = NULL;
    kept.forecast.would_fit = NULL;
    return kept;
}

void gcost_survey_keep(gcost_survey_turn *turn, const gcost_survey_answer *answer)
{
    gcost_surveyed_model *model = turn->model;
    gcost_arena *arena = turn->work->arena;
    const gcost_comparison *comparison = answer->comparison;
    pthread_mutex_lock(&turn->work->lock);
    model->name = gcost_arena_string(arena, answer->summary->graph->model->name);
    model->json = answer->json;
    model->scenario = comparison ? comparison->asked.request.scenario : NULL;
    memcpy(model->total, answer->summary->total, sizeof model->total);
    for (size_t i = 0; i < answer->notes->lines.count; i++)
        gcost_strings_add(arena, &model->notes, "%s", answer->notes->lines.at[i]);
    for (size_t i = 0; comparison && i < comparison->forecasts.count; i++)
        (void)gcost_push(arena, &model->forecasts, detached(&comparison->forecasts.at[i], arena));
    pthread_mutex_unlock(&turn->work->lock);
}

static gcost_status keep_own_dims(const shared *work, const gcost_model *model, gcost_options *own,
                                  gcost_arena *scratch, gcost_error *err)
{
    gcost_bindings bindings = work->bindings;
    bindings.dims_found = gcost_new_array(scratch, bool, bindings.dims.count);
    GCOST_TRY(gcost_arena_status(scratch, err));
    GCOST_TRY(gcost_find_dims(model, &bindings, err));
    gcost_option_keep(own, GCOST_OPT_DIM, bindings.dims_found);
    for (size_t i = 0; i < bindings.dims.count; i++)
        if (bindings.dims_found[i])
            work->dims_used[i] = true;
    return GCOST_OK;
}

static gcost_status ask_model(gcost_survey_turn *turn, gcost_model *model, gcost_error *err)
{
    const shared *work = turn->work;
    if (!work->bindings.dims.count)
        return work->ask(model, work->options, turn, err);
    gcost_arena scratch = {0};
    gcost_options *own = gcost_options_new();
    gcost_status status =
        own ? gcost_options_copy(own, work->options, err) : gcost_out_of_memory(err);
    if (status == GCOST_OK)
        status = keep_own_dims(work, model, own, &scratch, err);
    if (status == GCOST_OK)
        status = work->ask(model, own, turn, err);
    gcost_options_free(own);
    gcost_arena_free(&scratch);
    return status;
}

static void ask_file(void *context, size_t index)
{
    shared *work = context;
    gcost_survey_turn turn = {work, &work->survey->models[index]};
    gcost_model *model = NULL;
    gcost_error err;
    if (gcost_parse_path(work->paths[index], &model, &err) != GCOST_OK ||
        ask_model(&turn, model, &err) != GCOST_OK) {
        pthread_mutex_lock(&work->lock);
        turn.model->name = gcost_arena_string(work->arena, work->paths[index]);
        turn.model->error = gcost_arena_string(work->arena, err.message);
        work->survey->failed++;
        pthread_mutex_unlock(&work->lock);
    }
    gcost_model_close(model);
}

/* Errors come first, since only so many notes are kept. */
static void gather_notes(const shared *work, gcost_notes *notes)
{
    const gcost_survey *survey = work->survey;
    for (size_t i = 0; i < survey->count; i++) {
        const char *error = survey->models[i].error;
        if (error && strstr(error, work->paths[i]))
            gcost_add_note(notes, "%s", error);
        else if (error)
            gcost_add_note(notes, "%s: %s", work->paths[i], error);
    }
    for (size_t i = 0; i < survey->count; i++)
        for (size_t j = 0; j < survey->models[i].notes.count; j++)
            gcost_add_note(notes, "%s: %s", work->paths[i], survey->models[i].notes.at[j]);
}

gcost_status gcost_survey_files(const char *const *paths, size_t count,
                                const gcost_options *options, gcost_survey_asker *ask,
                                gcost_survey *survey, gcost_notes *notes, gcost_error *err)
{
    gcost_arena *arena = notes->arena;
    gcost_sweep sweep;
    GCOST_TRY(gcost_sweep_of(options, arena, &sweep, err));
    shared work = {.paths = paths,
                   .options = options,
                   .ask = ask,
                   .bindings = sweep.at[0],
                   .dims_used = gcost_new_array(arena, atomic_bool, sweep.at[0].dims.count),
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .survey = survey,
                   .arena = arena};
    survey->models = gcost_new_array(arena, gcost_surveyed_model, count);
    GCOST_TRY(gcost_arena_status(arena, err));
    survey->count = count;
    gcost_parallel_for(count, ask_file, &work);
    gather_notes(&work, notes);
    for (size_t i = 0; i < work.bindings.dims.count; i++)
        if (!work.dims_used[i] && !survey->failed)
            return gcost_fail(err, GCOST_BAD_OPTION,
                              "--dim: none of the models has a dimension '%s'",
                              work.bindings.dims.at[i].name);
    return gcost_arena_status(arena, err);
}
