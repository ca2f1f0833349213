/* `analyze` and `predict` on several files. */
#include "report/survey.h"

#include "base/locale.h"
#include "report/analysis.h"

/* Frees the result. */
static gcost_status keep(gcost_survey_turn *turn, gcost_result *result,
                         const gcost_summary *summary, const gcost_comparison *comparison,
                         gcost_error *err)
{
    json_t *json = json_incref(gcost_result_json(result, GCOST_JSON_BRIEF));
    if (json)
        gcost_survey_keep(turn, &(gcost_survey_answer){summary, comparison, &result->notes, json});
    gcost_result_free(result);
    return json ? GCOST_OK : gcost_out_of_memory(err);
}

static gcost_status ask_analyze(gcost_model *model, const gcost_options *options,
                                gcost_survey_turn *turn, gcost_error *err)
{
    gcost_result *result = NULL;
    GCOST_TRY(gcost_analyze(model, options, &result, err));
    const gcost_analysis *analysis = result->data;
    return keep(turn, result, analysis->summary, NULL, err);
}

static gcost_status ask_predict(gcost_model *model, const gcost_options *options,
                                gcost_survey_turn *turn, gcost_error *err)
{
    gcost_result *result = NULL;
    GCOST_TRY(gcost_predict(model, options, &result, err));
    const gcost_comparison *comparison = result->data;
    return keep(turn, result, comparison->summary, comparison, err);
}

static gcost_status survey_files(bool predicts, const char *const *paths, size_t count,
                                 const gcost_options *options, gcost_result *result,
                                 gcost_error *err)
{
    if (predicts && gcost_option_given(options, GCOST_OPT_RATE))
        return gcost_fail(err, GCOST_BAD_OPTION, "--rate plans for one model at a time");
    const gcost_survey asked = {.predicts = predicts, .limits = gcost_time_limits_of(options)};
    gcost_survey *survey = gcost_arena_copy(&result->arena, &asked, 1, sizeof asked);
    result->data = survey;
    for (size_t i = 0; i < count; i++)
        gcost_strings_add(&result->arena, &result->sources, "%s", paths[i]);
    GCOST_TRY(gcost_arena_status(&result->arena, err));
    json_object_seed(0); /* jansson asks for this before threads start */
    GCOST_TRY(gcost_survey_files(paths, count, options, predicts ? ask_predict : ask_analyze,
                                 survey, &result->notes, err));
    if (gcost_row_choice_of(options).by >= 0)
        gcost_add_note(&result->notes, "With several models, only JSON has each one's rows.");
    if (predicts && gcost_option_given(options, GCOST_OPT_EXPLAIN))
        gcost_add_note(&result->notes,
                       "With several models, only JSON has each one's explanation.");
    return GCOST_OK;
}

static gcost_status ask_of_files(bool predicts, const char *const *paths, size_t count,
                                 const gcost_options *options, gcost_result **out, gcost_error *err)
{
    GCOST_USE_C_LOCALE();
    gcost_result *result = gcost_result_new(&gcost_survey_kind);
    return gcost_result_finish(result,
                               result ? survey_files(predicts, paths, count, options, result, err)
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
