#include "report/survey.h"

#include "report/cells.h"
#include "report/forecast_cells.h"
#include "report/formats/json.h"

#include <string.h>

static json_t *model_json(const gcost_surveyed_model *model)
{
    return model->error ? json_pack("{so so}", "model", gcost_json_text(model->name), "error",
                                    gcost_json_text(model->error))
                        : json_incref(model->json);
}

static json_t *survey_json(const void *data, gcost_json_detail detail)
{
    (void)detail;
    const gcost_survey *survey = data;
    json_t *models = json_array();
    for (size_t i = 0; i < survey->count; i++)
        gcost_json_append(&models, model_json(&survey->models[i]));
    return json_pack("{sI so}", "failed", (json_int_t)survey->failed, "models", models);
}

static gcost_table *start_table(gcost_page *page)
{
    return gcost_page_table_of(page, NULL, &(gcost_column){"model", "model", .shrinks = true}, 1);
}

static void start_row(gcost_page *page, gcost_table *table, const gcost_surveyed_model *model)
{
    gcost_table_cell(page, table,
                     (gcost_cell){model->name, .tone = model->error ? GCOST_BAD : GCOST_PLAIN});
}

static void add_failure(gcost_page *page, gcost_table *table, const gcost_surveyed_model *model)
{
    start_row(page, table, model);
    for (size_t i = 1; i < table->columns.count; i++) {
        const char *key = table->columns.at[i].key;
        gcost_table_cell(page, table,
                         key && strcmp(key, "error") == 0 ? gcost_text_cell(model->error)
                                                          : gcost_unknown_cell());
    }
}

static void add_analyses(gcost_page *page, const gcost_survey *survey)
{
    static const gcost_titled_metric totals[] = {{"MACs", GCOST_MACS},
                                                 {NULL, GCOST_FLOPS},
                                                 {"params", GCOST_PARAMETERS},
                                                 {"weights", GCOST_WEIGHT_BYTES},
                                                 {NULL, GCOST_FILE_BYTES},
                                                 {NULL, GCOST_LARGEST_ACTIVATION_BYTES},
                                                 {"peak activations", GCOST_PEAK_ACTIVATION_BYTES}};
    gcost_table *table = start_table(page);
    for (size_t i = 0; i < GCOST_COUNT_OF(totals); i++)
        gcost_table_column(
            page, table,
            (gcost_column){totals[i].title, gcost_metric_name(totals[i].metric), true});
    gcost_table_column(page, table, (gcost_column){NULL, "error"});
    for (size_t i = 0; i < survey->count; i++) {
        const gcost_surveyed_model *model = &survey->models[i];
        if (model->error) {
            add_failure(page, table, model);
            continue;
        }
        start_row(page, table, model);
        for (const gcost_titled_metric *at = totals; at < totals + GCOST_COUNT_OF(totals); at++)
            gcost_table_cell(page, table,
                             gcost_figure_cell(page->arena, at->metric, model->total[at->metric]));
        gcost_table_cell(page, table, gcost_text_cell(NULL));
    }
}

/* What a forecast is for. A screen has a column for each that varies, and states any other once. */
typedef enum { INSTANCE, DEVICE, RUNTIME, PRECISION, BATCH, DIMS, SETTING_COUNT } setting;
static const struct {
    const char *key, *label;
} settings[SETTING_COUNT] = {{"instance", "Instance"}, {"device", "Device"},
                             {"runtime", "Runtime"},   {"precision", "Precision"},
                             {"batch", "Batch"},       {"dims", "Dims"}};

static gcost_cell setting_cell(gcost_arena *arena, const gcost_survey *survey,
                               const gcost_surveyed_forecast *of, setting which)
{
    const gcost_forecast *forecast = &of->forecast;
    const char *const texts[SETTING_COUNT] = {[INSTANCE] = of->instance,
                                              [DEVICE] = of->device,
                                              [RUNTIME] = of->runtime,
                                              [PRECISION] =
                                                  gcost_precision_names[forecast->precision],
                                              [DIMS] = of->dims};
    if (which != BATCH)
        return gcost_text_cell(texts[which]);
    return survey->limited && !gcost_forecast_meets(forecast, survey->limit_s)
               ? (gcost_cell){"none", "", GCOST_BAD}
               : gcost_integer_cell(arena, forecast->batch);
}

static void add_setting_column(gcost_page *page, gcost_table *table, const gcost_survey *survey,
                               setting which)
{
    gcost_cell first = {0};
    bool shown = which == BATCH && survey->limited;
    for (size_t i = 0; i < survey->count && !shown; i++) {
        for (size_t j = 0; j < survey->models[i].forecasts.count && !shown; j++) {
            const gcost_cell cell =
                setting_cell(page->arena, survey, &survey->models[i].forecasts.at[j], which);
            first = first.text ? first : cell;
            shown = strcmp(cell.text, first.text) != 0;
        }
    }
    if (!shown && first.text && *first.text)
        gcost_page_fact(page, settings[which].label, first, NULL);
    const char *key = settings[which].key;
    gcost_table_column(page, table, (gcost_column){shown ? key : NULL, key, which == BATCH});
}

static void add_predictions(gcost_page *page, const gcost_survey *survey)
{
    gcost_forecast_layout layout = {survey->scenario, .brief = true, .own_key = "error"};
    for (size_t i = 0; i < survey->count; i++)
        for (size_t j = 0; j < survey->models[i].forecasts.count; j++)
            gcost_lay_out_forecast(&layout, &survey->models[i].forecasts.at[j].forecast);
    gcost_table *table = start_table(page);
    for (setting which = 0; which < SETTING_COUNT; which++)
        add_setting_column(page, table, survey, which);
    gcost_add_forecast_columns(page, table, &layout);
    for (size_t i = 0; i < survey->count; i++) {
        const gcost_surveyed_model *model = &survey->models[i];
        if (model->error)
            add_failure(page, table, model);
        for (size_t j = 0; j < model->forecasts.count; j++) {
            const gcost_surveyed_forecast *of = &model->forecasts.at[j];
            start_row(page, table, model);
            for (setting which = 0; which < SETTING_COUNT; which++)
                gcost_table_cell(page, table, setting_cell(page->arena, survey, of, which));
            gcost_add_forecast_cells(page, table, &layout, &of->forecast, NULL);
        }
    }
    gcost_add_forecast_footer(page, &layout);
}

static void survey_page(const void *data, gcost_page *page)
{
    const gcost_survey *survey = data;
    page->title = gcost_arena_printf(page->arena, "%zu models", survey->count);
    if (survey->failed)
        gcost_page_banner(
            page, GCOST_BAD,
            gcost_arena_printf(page->arena, "%zu of them had no answer.", survey->failed));
    (survey->scenario ? add_predictions : add_analyses)(page, survey);
}

static void release(const void *data)
{
    const gcost_survey *survey = data;
    for (size_t i = 0; i < survey->count; i++)
        json_decref(survey->models[i].json);
}

const gcost_result_kind gcost_survey_kind = {"survey", survey_json, survey_page, NULL, release};
