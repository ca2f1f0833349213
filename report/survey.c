#include "report/survey.h"

#include "report/cells.h"
#include "report/json.h"

#include <math.h>
#include <string.h>

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static double real_at(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

size_t gcost_survey_failures(const gcost_survey_result *survey)
{
    size_t failed = 0;
    for (size_t i = 0; i < survey->count; i++)
        failed += text_at(survey->models[i], "error") != NULL;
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
    const char *certainty = text_at(json_object_get(model, "certainty"), name);
    return gcost_figure_cell(arena, metric,
                             (gcost_figure){json_integer_value(total), json_integer_value(least),
                                            certainty && strcmp(certainty, "upper-bound") == 0,
                                            !json_is_integer(total)});
}

static gcost_cell name_cell(const json_t *model)
{
    return (gcost_cell){text_at(model, "model"),
                        .tone = text_at(model, "error") ? GCOST_BAD : GCOST_PLAIN};
}

static void add_analyses(gcost_page *page, gcost_table *table, const gcost_survey_result *survey)
{
    static const struct {
        const char *title;
        gcost_metric metric;
    } totals[] = {{"MACs", GCOST_MACS},
                  {NULL, GCOST_FLOPS},
                  {"params", GCOST_PARAMETERS},
                  {"weights", GCOST_WEIGHT_BYTES},
                  {NULL, GCOST_FILE_BYTES},
                  {NULL, GCOST_LARGEST_ACTIVATION_BYTES},
                  {"peak activations", GCOST_PEAK_ACTIVATION_BYTES}};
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
        gcost_table_cell(page, table, gcost_text_cell(text_at(model, "error")));
    }
}

static gcost_cell dims_cell(gcost_arena *arena, json_t *dims)
{
    const char *text = "", *name = NULL;
    json_t *size = NULL;
    json_object_foreach(dims, name, size)
        text = gcost_arena_printf(arena, "%s%s%s=%" JSON_INTEGER_FORMAT, text, *text ? " " : "",
                                  name, json_integer_value(size));
    return gcost_text_cell(text);
}

/* `line` is NULL for a model that failed. */
static void add_prediction(gcost_page *page, gcost_table *table, const json_t *model,
                           const json_t *line)
{
    gcost_arena *arena = page->arena;
    const json_t *fits = json_object_get(line, "fits_memory");
    gcost_cell batch =
        gcost_integer_cell(arena, json_integer_value(json_object_get(line, "batch")));
    if (json_is_false(json_object_get(line, "meets_latency")))
        batch = (gcost_cell){"none", "", GCOST_BAD};
    const gcost_cell cells[] = {
        name_cell(model),
        gcost_text_cell(text_at(line, "instance")),
        gcost_text_cell(text_at(line, "device")),
        gcost_text_cell(text_at(line, "runtime")),
        gcost_text_cell(text_at(line, "precision")),
        line ? batch : gcost_unknown_cell(),
        dims_cell(arena, json_object_get(line, "dims")),
        gcost_time_cell(arena, real_at(line, "latency_ms") / 1e3),
        gcost_time_cell(arena, real_at(line, "low_ms") / 1e3),
        gcost_time_cell(arena, real_at(line, "high_ms") / 1e3),
        isnan(real_at(line, "usd_per_hour"))
            ? gcost_absent_cell()
            : gcost_dollars_cell(arena, real_at(line, "usd_per_million_requests")),
        json_is_true(fits)    ? (gcost_cell){"yes", "true"}
        : json_is_false(fits) ? (gcost_cell){"NO", "false", GCOST_BAD}
                              : gcost_unknown_cell(),
        gcost_text_cell(text_at(line, "evidence")),
        gcost_text_cell(text_at(model, "error"))};
    gcost_table_cells(page, table, cells, GCOST_COUNT_OF(cells));
}

static void add_predictions(gcost_page *page, gcost_table *table, const gcost_survey_result *survey)
{
    static const gcost_column columns[] = {{"model", "model", .shrinks = true},
                                           {"instance", "instance"},
                                           {"device", "device"},
                                           {"runtime", "runtime"},
                                           {"precision", "precision"},
                                           {"batch", "batch", true},
                                           {"dims", "dims"},
                                           {"latency", "latency_ms", true},
                                           {"low", "low_ms", true},
                                           {"high", "high_ms", true},
                                           {"$/M requests", "usd_per_million_requests", true},
                                           {"fits", "fits_memory"},
                                           {"evidence", "evidence"},
                                           {NULL, "error"}};
    gcost_table_columns(page, table, columns, GCOST_COUNT_OF(columns));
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
    (survey->predicts ? add_predictions : add_analyses)(page, gcost_page_table(page, NULL), survey);
}

static void release(const void *data)
{
    const gcost_survey_result *survey = data;
    for (size_t i = 0; i < survey->count; i++)
        json_decref(survey->models[i]);
}

const gcost_result_kind gcost_survey_kind = {"survey", survey_json, survey_page, NULL, release};
