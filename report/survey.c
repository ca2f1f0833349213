#include "report/survey.h"

#include "report/cells.h"
#include "report/forecast_cells.h"
#include "report/formats/json.h"
#include "scenarios/serving/generation.h"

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

static gcost_table *start_table(gcost_page *page, const char *title)
{
    return gcost_page_table_of(page, title, &(gcost_column){"model", "model", .shrinks = true}, 1);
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
    gcost_table *table = start_table(page, NULL);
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
typedef enum {
    INSTANCE,
    DEVICE,
    GPUS,
    RUNTIME,
    PRECISION,
    REQUEST,
    BATCH,
    DIMS,
    SETTING_COUNT
} setting;
static const struct {
    const char *title, *key, *label;
} settings[SETTING_COUNT] = {{"instance", "instance", "Instance"},
                             {"device", "device", "Device"},
                             {"GPUs", NULL, "GPUs"},
                             {"runtime", "runtime", "Runtime"},
                             {"precision", "precision", "Precision"},
                             {"tokens", NULL, "Request"},
                             {"batch", "batch", "Batch"},
                             {"dims", "dims", "Dims"}};

/* The models that were asked one kind of question, and so share a table. */
typedef struct {
    const gcost_survey *survey;
    const gcost_scenario *scenario;
    bool first; /* its table also has the models that failed */
    bool alone; /* no other table follows */
} group;

static gcost_cell setting_cell(gcost_arena *arena, const gcost_survey *survey,
                               const gcost_surveyed_model *model, const gcost_surveyed_forecast *of,
                               setting which)
{
    const gcost_forecast *forecast = &of->forecast;
    const bool generates = model->scenario->generates;
    const double *figures = forecast->figures;
    const char *const texts[SETTING_COUNT] = {[INSTANCE] = of->instance,
                                              [DEVICE] = of->device,
                                              [RUNTIME] = of->runtime,
                                              [PRECISION] =
                                                  gcost_precision_names[forecast->precision],
                                              [DIMS] = of->dims};
    if (which == GPUS && generates && figures[GCOST_GPU_COUNT] > 0)
        return gcost_integer_cell(arena, gcost_whole(figures[GCOST_GPU_COUNT]));
    if (which == REQUEST && generates)
        return gcost_text_cell(gcost_arena_printf(
            arena, "%.0f + %.0f new", figures[GCOST_PROMPT_TOKENS], figures[GCOST_NEW_TOKENS]));
    if (which != BATCH)
        return gcost_text_cell(texts[which]);
    return gcost_limits_any(&survey->limits) && !gcost_forecast_meets(forecast, &survey->limits)
               ? (gcost_cell){"none", "", GCOST_BAD}
               : gcost_integer_cell(arena, forecast->batch);
}

/* A fact stands above all the tables, so it must hold for every model. */
static void add_setting_column(gcost_page *page, gcost_table *table, const group *of, setting which)
{
    const gcost_survey *survey = of->survey;
    gcost_cell first = {0};
    bool varies = which == BATCH && gcost_limits_any(&survey->limits), used = false;
    for (const gcost_surveyed_model *model = survey->models; model < survey->models + survey->count;
         model++) {
        for (size_t j = 0; j < model->forecasts.count; j++) {
            const gcost_cell cell =
                setting_cell(page->arena, survey, model, &model->forecasts.at[j], which);
            first = first.text ? first : cell;
            varies |= strcmp(cell.text, first.text) != 0;
            used |= model->scenario == of->scenario && *cell.text;
        }
    }
    if (!varies && used && of->first)
        gcost_page_fact(page, settings[which].label, first, NULL);
    gcost_table_column(page, table,
                       (gcost_column){varies && used ? settings[which].title : NULL,
                                      settings[which].key, which == BATCH || which == GPUS});
}

static void add_group(gcost_page *page, const group *of)
{
    const gcost_survey *survey = of->survey;
    gcost_forecast_layout layout = {of->scenario, .brief = true, .own_key = "error"};
    for (size_t i = 0; i < survey->count; i++)
        for (size_t j = 0;
             survey->models[i].scenario == of->scenario && j < survey->models[i].forecasts.count;
             j++)
            gcost_lay_out_forecast(&layout, &survey->models[i].forecasts.at[j].forecast);
    gcost_table *table = start_table(page, of->alone                 ? NULL
                                           : of->scenario->generates ? "Generating tokens"
                                                                     : "One call");
    for (setting which = 0; which < SETTING_COUNT; which++)
        add_setting_column(page, table, of, which);
    gcost_add_forecast_columns(page, table, &layout);
    for (size_t i = 0; i < survey->count; i++) {
        const gcost_surveyed_model *model = &survey->models[i];
        if (model->error && of->first)
            add_failure(page, table, model);
        for (size_t j = 0; model->scenario == of->scenario && j < model->forecasts.count; j++) {
            const gcost_surveyed_forecast *each = &model->forecasts.at[j];
            start_row(page, table, model);
            for (setting which = 0; which < SETTING_COUNT; which++)
                gcost_table_cell(page, table,
                                 setting_cell(page->arena, survey, model, each, which));
            gcost_add_forecast_cells(page, table, &layout, &each->forecast, NULL);
        }
    }
}

static size_t column_of(const gcost_table *table, const char *key)
{
    size_t at = 0;
    while (at < table->columns.count &&
           !(table->columns.at[at].key && strcmp(table->columns.at[at].key, key) == 0))
        at++;
    return at;
}

/* CSV holds one table. A row says what it is for, and leaves the others' columns empty. */
static void join_tables(gcost_page *page)
{
    const size_t count = page->tables.count;
    gcost_table *all = gcost_page_table(page, NULL);
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < page->tables.at[i]->columns.count; j++) {
            const gcost_column column = page->tables.at[i]->columns.at[j];
            if (column.key && column_of(all, column.key) == all->columns.count)
                gcost_table_column(page, all, column);
        }
    const size_t keys = all->columns.count;
    gcost_table_column(page, all, (gcost_column){NULL, "workload"});
    for (size_t i = 0; i < count && !page->arena->failed; i++) {
        const gcost_table *table = page->tables.at[i];
        for (size_t row = 0; row < table->cells.count; row += table->columns.count) {
            for (size_t j = 0; j < keys; j++) {
                const size_t at = column_of(table, all->columns.at[j].key);
                gcost_table_cell(page, all,
                                 at < table->columns.count ? table->cells.at[row + at]
                                                           : gcost_text_cell(NULL));
            }
            gcost_table_cell(page, all, gcost_text_cell(table->title));
        }
    }
    if (!page->arena->failed)
        page->tables.at[0] = all;
}

static void add_predictions(gcost_page *page, const gcost_survey *survey)
{
    GCOST_LIST(const gcost_scenario *) scenarios = {0};
    for (size_t i = 0; i < survey->count; i++) {
        bool known = !survey->models[i].scenario;
        for (size_t j = 0; j < scenarios.count; j++)
            known |= scenarios.at[j] == survey->models[i].scenario;
        if (!known)
            (void)gcost_push(page->arena, &scenarios, survey->models[i].scenario);
    }
    if (!scenarios.count)
        (void)gcost_push(page->arena, &scenarios, &gcost_one_call);
    for (size_t i = 0; i < scenarios.count; i++)
        add_group(page, &(group){survey, scenarios.at[i], i == 0, scenarios.count == 1});
    if (page->for_csv && scenarios.count > 1)
        join_tables(page);
    gcost_forecast_layout all = {&gcost_one_call, .brief = true};
    for (size_t i = 0; i < survey->count; i++)
        for (size_t j = 0; j < survey->models[i].forecasts.count; j++)
            gcost_lay_out_forecast(&all, &survey->models[i].forecasts.at[j].forecast);
    gcost_add_forecast_footer(page, &all);
}

static void survey_page(const void *data, gcost_page *page)
{
    const gcost_survey *survey = data;
    page->title = gcost_arena_printf(page->arena, "%zu models", survey->count);
    if (survey->failed)
        gcost_page_banner(
            page, GCOST_BAD,
            gcost_arena_printf(page->arena, "%zu of them had no answer.", survey->failed));
    (survey->predicts ? add_predictions : add_analyses)(page, survey);
}

static void release(const void *data)
{
    const gcost_survey *survey = data;
    for (size_t i = 0; i < survey->count; i++)
        json_decref(survey->models[i].json);
}

const gcost_result_kind gcost_survey_kind = {"survey", survey_json, survey_page, NULL, release};
