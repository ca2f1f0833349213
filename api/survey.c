/* Asks one question of many files, on every core. */
#include "report/survey.h"
#include "base/locale.h"

#include "base/options.h"
#include "report/formats/json.h"
#include "scenarios/inputs.h"
#include "scenarios/shared_inputs.h"

#include <pthread.h>
#include <unistd.h>

/* Readers recurse, and some systems give a thread far less stack than a process. */
enum { MOST_THREADS = 64, STACK_BYTES = 8 << 20 };

typedef struct {
    const char *const *paths;
    const gcost_options *options;
    gcost_survey_result *survey;
    gcost_bindings bindings; /* the first of the sweep */
    atomic_bool *dims_used;  /* for each --dim: some model has it */
    atomic_size_t next;
} queue;

static gcost_status ask_with(const queue *work, gcost_model *model, const gcost_options *options,
                             gcost_result **out, gcost_error *err)
{
    return (work->survey->predicts ? gcost_predict : gcost_analyze)(model, options, out, err);
}

/* One set of dimensions serves all the models, and each takes those that it has. */
static gcost_status ask_with_own_dims(const queue *work, gcost_model *model, gcost_result **out,
                                      gcost_error *err)
{
    gcost_arena arena = {0};
    gcost_bindings bindings = work->bindings;
    gcost_options *own = gcost_options_new();
    bindings.dims_found = gcost_new_array(&arena, bool, bindings.dims.count);
    gcost_status status = own && bindings.dims_found ? gcost_options_copy(own, work->options, err)
                                                     : gcost_out_of_memory(err);
    if (status == GCOST_OK)
        status = gcost_find_dims(model, &bindings, err);
    if (status == GCOST_OK) {
        gcost_option_keep(own, GCOST_OPT_DIM, bindings.dims_found);
        for (size_t i = 0; i < bindings.dims.count; i++)
            if (bindings.dims_found[i])
                work->dims_used[i] = true;
    }
    gcost_arena_free(&arena);
    if (status == GCOST_OK)
        status = ask_with(work, model, own, out, err);
    gcost_options_free(own);
    return status;
}

/* NULL if memory ran out. */
static json_t *ask(const queue *work, const char *path)
{
    gcost_model *model = NULL;
    gcost_result *result = NULL;
    gcost_error err;
    gcost_status status = gcost_model_open(path, &model, &err);
    if (status == GCOST_OK)
        status = work->bindings.dims.count ? ask_with_own_dims(work, model, &result, &err)
                                           : ask_with(work, model, work->options, &result, &err);
    json_t *json = status == GCOST_OK ? json_incref(gcost_result_json(result, GCOST_JSON_BRIEF))
                                      : json_pack("{so so}", "model", gcost_json_text(path),
                                                  "error", gcost_json_text(err.message));
    gcost_result_free(result);
    gcost_model_close(model);
    return json;
}

static void *work_through(void *context)
{
    GCOST_USE_C_LOCALE();
    queue *work = context;
    for (size_t i = 0; (i = atomic_fetch_add(&work->next, 1)) < work->survey->count;)
        work->survey->models[i] = ask(work, work->paths[i]);
    return NULL;
}

/* This thread works too, so the queue empties even if no other can be started. */
static void work_on_every_core(queue *work)
{
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    pthread_t threads[MOST_THREADS];
    pthread_attr_t attributes;
    size_t started = 0;
    json_object_seed(0);
    if (pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, STACK_BYTES);
        while (started < MOST_THREADS && (long)started + 1 < cores &&
               started + 1 < work->survey->count &&
               pthread_create(&threads[started], &attributes, work_through, work) == 0)
            started++;
        pthread_attr_destroy(&attributes);
    }
    work_through(work);
    while (started)
        pthread_join(threads[--started], NULL);
}

/* Errors come first, since only so many notes are kept. */
static gcost_status gather_notes(const queue *work, gcost_result *result, gcost_error *err)
{
    json_t *const *models = work->survey->models;
    const size_t count = work->survey->count;
    for (size_t i = 0; i < count; i++) {
        if (!models[i])
            return gcost_out_of_memory(err);
        const char *error = json_string_value(json_object_get(models[i], "error"));
        if (error)
            gcost_add_note(&result->notes, "%s", error);
    }
    for (size_t i = 0; i < count; i++) {
        const json_t *notes = json_object_get(models[i], "notes");
        for (size_t j = 0; j < json_array_size(notes); j++)
            gcost_add_note(&result->notes, "%s: %s", work->paths[i],
                           json_string_value(json_array_get(notes, j)));
    }
    return GCOST_OK;
}

static gcost_status survey_models(bool predicts, const char *const *paths, size_t count,
                                  const gcost_options *options, gcost_result *result,
                                  gcost_error *err)
{
    gcost_survey_result *survey = gcost_new(&result->arena, gcost_survey_result);
    json_t **models = gcost_new_array(&result->arena, json_t *, count);
    gcost_sweep sweep;
    GCOST_TRY(gcost_sweep_of(options, &result->arena, &sweep, err));
    queue work = {paths, options, survey, sweep.at[0],
                  gcost_new_array(&result->arena, atomic_bool, sweep.at[0].dims.count)};
    GCOST_TRY(gcost_arena_status(&result->arena, err));
    *survey = (gcost_survey_result){models, count, predicts};
    result->data = survey;
    for (size_t i = 0; i < count; i++)
        gcost_strings_add(&result->arena, &result->sources, "%s", paths[i]);
    work_on_every_core(&work);
    GCOST_TRY(gather_notes(&work, result, err));
    if (gcost_option_given(options, GCOST_OPT_BY) || gcost_option_given(options, GCOST_OPT_DEPTH))
        gcost_add_note(&result->notes, "With several models, only JSON has each one's rows.");
    for (size_t i = 0; i < work.bindings.dims.count; i++)
        if (!work.dims_used[i] && !gcost_survey_failures(survey))
            return gcost_fail(err, GCOST_BAD_OPTION,
                              "--dim: none of the models has a dimension '%s'",
                              work.bindings.dims.at[i].name);
    return GCOST_OK;
}

static gcost_status ask_of_files(bool predicts, const char *const *paths, size_t count,
                                 const gcost_options *options, gcost_result **out, gcost_error *err)
{
    GCOST_USE_C_LOCALE();
    gcost_result *result = gcost_result_new(&gcost_survey_kind);
    return gcost_result_finish(result,
                               result ? survey_models(predicts, paths, count, options, result, err)
                                      : gcost_out_of_memory(err),
                               out, err);
}

gcost_status gcost_analyze_files(const char *const *paths, size_t count,
                                 const gcost_options *options, gcost_result **out, gcost_error *err)
{
    return ask_of_files(false, paths, count, options, out, err);
}

gcost_status gcost_predict_files(const char *const *paths, size_t count,
                                 const gcost_options *options, gcost_result **out, gcost_error *err)
{
    return ask_of_files(true, paths, count, options, out, err);
}
