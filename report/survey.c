#include "report/survey.h"

#include "report/cells.h"
#include "report/formats/json.h"

#include <math.h>
#include <string.h>

static double real_at(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

size_t gcost_survey_failures(const gcost_survey_result *survey)
{
    size_t failed = 0;
    for (size_t i = 0; i < survey->count; i++)
        failed += gcost_json_text_at(survey->models[i], "error", NULL) != NULL;
    return failed;
}

static json_t *survey_json(const void *data, gcost_json_detail detail)
{
    (void)detail;
    const gcost_survey_result *survey = data;
    json_t *models = json_array();
    for (size_t i = 0; i < survey->count; i++)
        gcost_json_append(&models, json_incref(survey->models[i]));
    return json_pack("{sI so}", "failed", (json_int_t)gcost_survey_failures(survey), "models",
                     models);
}

static gcost_cell total_cell(gcost_arena *arena, const json_t *model, gcost_metric metric)
{
    const char *name = gcost_metric_name(metric);
    const json_t *total = json_object_get(json_object_get(model, "totals"), name);
    const json_t *least = json_object_get(json_object_get(model, "at_least"), name);
    const char *certainty = gcost_json_text_at(json_object_get(model, "certainty"), name, "");
    return gcost_figure_cell(arena, metric,
                             (gcost_figure){json_integer_value(total), json_integer_value(least),
                                            strcmp(certainty, "upper-bound") == 0,
                                            !json_is_integer(total)});
}

static gcost_cell name_cell(const json_t *model)
{
    return (gcost_cell){gcost_json_text_at(model, "model", NULL),
                        .tone = gcost_json_text_at(model, "error", NULL) ? GCOST_BAD : GCOST_PLAIN};
}

static void add_analyses(gcost_page *page, const gcost_survey_result *survey)
{
    static const gcost_titled_metric totals[] = {{"MACs", GCOST_MACS},
                                                 {NULL, GCOST_FLOPS},
                                                 {"params", GCOST_PARAMETERS},
                                                 {"weights", GCOST_WEIGHT_BYTES},
                                                 {NULL, GCOST_FILE_BYTES},
                                                 {NULL, GCOST_LARGEST_ACTIVATION_BYTES},
                                                 {"peak activations", GCOST_PEAK_ACTIVATION_BYTES}};
    gcost_table *table = gcost_page_table(page, NULL);
    gcost_table_column(page, table, (gcost_column){"model", "model", .shrinks = true});
    for (size_t i = 0; i < GCOST_COUNT_OF(totals); i++)
        gcost_table_column(
            page, table,
            (gcost_column){totals[i].title, gcost_metric_name(totals[i].metric), true});
    gcost_table_column(page, table, (gcost_column){NULL, "error"});
    for (size_t i = 0; i < survey->count; i++) {
        const json_t *model = survey->models[i];
        gcost_table_cell(page, table, name_cell(model));
        for (size_t j = 0; j < GCOST_COUNT_OF(totals); j++)
            gcost_table_cell(page, table, total_cell(page->arena, model, totals[j].metric));
        gcost_table_cell(page, table, gcost_text_cell(gcost_json_text_at(model, "error", NULL)));
    }
}

/* The first prediction, and whether any other differs from it under this key. */
static bool varies(const gcost_survey_result *survey, const char *key, const json_t **first)
{
    *first = NULL;
    for (size_t i = 0; i < survey->count; i++) {
        const json_t *lines = json_object_get(survey->models[i], "predictions");
        for (size_t j = 0; j < json_array_size(lines); j++) {
            *first = *first ? *first : json_array_get(lines, j);
            if (!json_equal(json_object_get(*first, key),
                            json_object_get(json_array_get(lines, j), key)))
                return true;
        }
    }
    return false;
}

static gcost_cell setting_cell(gcost_arena *arena, const json_t *line, const char *key)
{
    const json_t *value = json_object_get(line, key);
    if (json_is_integer(value))
        return gcost_integer_cell(arena, json_integer_value(value));
    return gcost_text_cell(json_is_object(value) ? gcost_json_dims_text(arena, line)
                                                 : json_string_value(value));
}

/* A screen has a column for a setting that varies, and states any other once. */
static const char *title_if_varies(gcost_page *page, const gcost_survey_result *survey,
                                   const char *key, const char *label)
{
    const json_t *first = NULL;
    if (varies(survey, key, &first))
        return key;
    const gcost_cell cell = setting_cell(page->arena, first, key);
    if (*cell.text)
        gcost_page_fact(page, label, cell, NULL);
    return NULL;
}

static gcost_cell time_at(gcost_arena *arena, const json_t *line, const char *key)
{
    const bool bounded = strcmp(gcost_json_text_at(line, "certainty", ""), "upper-bound") == 0;
    gcost_cell cell = gcost_time_cell(arena, real_at(line, key) / 1e3);
    if (bounded)
        cell = (gcost_cell){gcost_arena_printf(arena, "<=%s", cell.text), cell.raw, GCOST_WARNING};
    return cell;
}

static gcost_cell price_at(gcost_arena *arena, const json_t *line, const char *key)
{
    return isnan(real_at(line, "usd_per_hour")) ? gcost_absent_cell()
                                                : gcost_dollars_cell(arena, real_at(line, key));
}

/* `line` is NULL for a model that failed. */
static void add_prediction(gcost_page *page, gcost_table *table, const json_t *model,
                           const json_t *line)
{
    gcost_arena *arena = page->arena;
    const json_t *fits = json_object_get(line, "fits_memory");
    const gcost_cell cells[] = {
        name_cell(model),
        setting_cell(arena, line, "instance"),
        setting_cell(arena, line, "device"),
        setting_cell(arena, line, "runtime"),
        setting_cell(arena, line, "precision"),
        json_is_false(json_object_get(line, "meets_latency")) ? (gcost_cell){"none", "", GCOST_BAD}
                                                              : setting_cell(arena, line, "batch"),
        setting_cell(arena, line, "dims"),
        time_at(arena, line, "time_to_first_token_ms"),
        gcost_real_cell(arena, real_at(line, "tokens_per_second")),
        time_at(arena, line, "latency_ms"),
        gcost_range_cell(arena, real_at(line, "latency_ms") / 1e3, real_at(line, "low_ms") / 1e3,
                         real_at(line, "high_ms") / 1e3),
        time_at(arena, line, "low_ms"),
        time_at(arena, line, "high_ms"),
        price_at(arena, line, "usd_per_million_requests"),
        price_at(arena, line, "usd_per_million_samples"),
        price_at(arena, line, "usd_per_million_tokens"),
        json_is_true(fits)    ? (gcost_cell){"yes", "true"}
        : json_is_false(fits) ? (gcost_cell){"NO", "false", GCOST_BAD}
                              : gcost_unknown_cell(),
        setting_cell(arena, line, "evidence"),
        setting_cell(arena, model, "error")};
    gcost_table_cells(page, table, cells, GCOST_COUNT_OF(cells));
}

static void add_predictions(gcost_page *page, const gcost_survey_result *survey)
{
    const json_t *first = NULL;
    const bool batched = varies(survey, "batch", &first) || real_at(first, "batch") > 1;
    const bool tokens = json_object_get(first, "new_tokens");
    gcost_column columns[] = {
        {"model", "model", .shrinks = true},
        {"Instance", "instance"},
        {"Device", "device"},
        {"Runtime", "runtime"},
        {"Precision", "precision"},
        {"Batch", "batch", true},
        {"Dims", "dims"},
        {tokens ? "first token" : NULL, tokens ? "time_to_first_token_ms" : NULL, true},
        {tokens ? "tokens/s" : NULL, tokens ? "tokens_per_second" : NULL, true},
        {tokens ? "request" : "latency", "latency_ms", true},
        {"80% range", NULL, true},
        {NULL, "low_ms"},
        {NULL, "high_ms"},
        {tokens || batched ? NULL : "$/M requests", "usd_per_million_requests", true},
        {tokens || !batched ? NULL : "$/M samples", "usd_per_million_samples", true},
        {tokens ? "$/M tokens" : NULL, tokens ? "usd_per_million_tokens" : NULL, true},
        {"fits", "fits_memory"},
        {"evidence", "evidence"},
        {NULL, "error"}};
    enum { INSTANCE = 1, BATCH = 5, DIMS = 6 };
    for (int i = INSTANCE; i <= DIMS; i++)
        columns[i].title = i == BATCH && json_object_get(first, "meets_latency")
                               ? "batch"
                               : title_if_varies(page, survey, columns[i].key, columns[i].title);
    gcost_table *table = gcost_page_table_of(page, NULL, columns, GCOST_COUNT_OF(columns));
    for (size_t i = 0; i < survey->count; i++) {
        const json_t *lines = json_object_get(survey->models[i], "predictions");
        for (size_t j = 0; j < json_array_size(lines) || j == 0; j++)
            add_prediction(page, table, survey->models[i], json_array_get(lines, j));
    }
}

static void survey_page(const void *data, gcost_page *page)
{
    const gcost_survey_result *survey = data;
    const size_t failed = gcost_survey_failures(survey);
    page->title = gcost_arena_printf(page->arena, "%zu models", survey->count);
    if (failed)
        gcost_page_banner(page, GCOST_BAD,
                          gcost_arena_printf(page->arena, "%zu of them had no answer.", failed));
    (survey->predicts ? add_predictions : add_analyses)(page, survey);
}

static void release(const void *data)
{
    const gcost_survey_result *survey = data;
    for (size_t i = 0; i < survey->count; i++)
        json_decref(survey->models[i]);
}

const gcost_result_kind gcost_survey_kind = {"survey", survey_json, survey_page, NULL, release};
