/* A comparison of targets as a page. */
#include "report/prediction.h"

#include "ir/tensor_text.h"
#include "report/cells.h"
#include "report/explanation.h"
#include "report/forecast_cells.h"
#include "report/gaps.h"
#include "report/serving.h"
#include "report/variety.h"
#include "report/verdict.h"

#include <math.h>

static gcost_table *start_table(gcost_page *page, const char *title, const gcost_variety *has)
{
    const gcost_column columns[] = {
        {has->instances ? "instance" : NULL, "instance"},
        {"processor", NULL},
        {NULL, "device"},
        {NULL, "threads"},
        {has->runtimes ? "runtime" : NULL, "runtime"},
        {has->precisions ? "precision" : NULL, "precision"},
        {has->caches ? "cache" : NULL, has->caches ? "kv_precision" : NULL},
        {!has->batches ? NULL
         : has->loaded ? "requests"
                       : "batch",
         "batch", true},
        {has->dims ? "dims" : NULL, "dims"}};
    return gcost_page_table_of(page, title, columns, GCOST_COUNT_OF(columns));
}

static void start_row(gcost_page *page, gcost_table *table, const gcost_question *asked,
                      const gcost_forecast *of)
{
    gcost_arena *arena = page->arena;
    const bool meets = gcost_forecast_meets(of, &asked->limits);
    const gcost_cell batch = gcost_integer_cell(arena, of->batch);
    const gcost_cell cells[] = {
        of->target.instance ? gcost_text_cell(of->target.instance->id) : gcost_absent_cell(),
        gcost_processor_cell(arena, of),
        gcost_text_cell(of->target.device->id),
        of->time.threads ? gcost_integer_cell(arena, of->time.threads) : gcost_absent_cell(),
        gcost_text_cell(of->target.runtime->id),
        gcost_text_cell(gcost_precision_names[of->precision]),
        gcost_text_cell(gcost_precision_names[of->target.kv_precision]),
        asked->limited && !meets ? (gcost_cell){"none", batch.raw, GCOST_BAD} : batch,
        gcost_text_cell(gcost_forecast_dims_text(arena, of))};
    gcost_table_cells(page, table, cells, GCOST_COUNT_OF(cells));
}

static void add_table(gcost_page *page, const gcost_comparison *comparison,
                      const gcost_variety *has)
{
    const gcost_question *asked = &comparison->asked;
    gcost_table *table = start_table(page, NULL, has);
    gcost_add_forecast_columns(page, table, &has->figures);
    for (size_t i = 0; i < comparison->forecasts.count; i++) {
        const gcost_forecast *of = &comparison->forecasts.at[i];
        start_row(page, table, asked, of);
        gcost_add_forecast_cells(page, table, &has->figures, of,
                                 gcost_forecast_meets(of, &asked->limits) ? "true" : "false");
    }
}

static void add_serving_table(gcost_page *page, const gcost_question *asked,
                              const gcost_variety *has, const gcost_forecasts *rows,
                              gcost_serving_part part)
{
    gcost_table *table = start_table(page, gcost_serving_titles[part], has);
    gcost_add_serving_columns(page, table, part, &has->figures);
    for (size_t i = 0; i < rows->count; i++) {
        start_row(page, table, asked, &rows->at[i]);
        gcost_add_serving_cells(page, table, part, &rows->at[i]);
    }
}

/* One series' speeds, under its name. More requests may take more GPUs, and a larger instance. */
static void add_curve(gcost_page *page, const gcost_variety *has, const gcost_forecast *rows,
                      size_t count)
{
    gcost_arena *arena = page->arena;
    const gcost_target *first = &rows->target;
    const char *name = gcost_machine_name(first);
    bool grows = false;
    for (size_t i = 1; i < count; i++) {
        grows |= rows[i].target.gpus != first->gpus;
        if (rows[i].target.instance != rows[i - 1].target.instance)
            name =
                gcost_arena_printf(arena, "%s, then %s", name, gcost_machine_name(&rows[i].target));
    }
    const char *processor = grows ? first->device->id : gcost_processor_cell(arena, rows).text;
    name = first->instance ? gcost_arena_printf(arena, "%s (%s)", name, processor) : processor;
    name = gcost_with_settings(arena, name, has, rows);
    if (has->dims)
        name = gcost_arena_printf(arena, "%s, %s", name, gcost_forecast_dims_text(arena, rows));
    if (rows->overflows)
        name = gcost_arena_printf(arena, "%s: DOES NOT FIT", name);
    const gcost_column columns[] = {{has->loaded ? "requests" : "batch", NULL, true},
                                    {grows ? "GPUs" : NULL, NULL, true}};
    gcost_table *table = gcost_page_table_of(page, name, columns, GCOST_COUNT_OF(columns));
    gcost_add_serving_columns(page, table, GCOST_SERVING_SPEED, &has->figures);
    for (size_t i = 0; i < count; i++) {
        gcost_cell requests = gcost_integer_cell(arena, rows[i].batch);
        if (rows[i].overflows || rows[i].queues)
            requests = (gcost_cell){gcost_arena_printf(arena, "%s*", requests.text), requests.raw,
                                    GCOST_WARNING};
        gcost_table_cell(page, table, requests);
        gcost_table_cell(page, table, gcost_integer_cell(arena, rows[i].target.gpus));
        gcost_add_serving_cells(page, table, GCOST_SERVING_SPEED, &rows[i]);
    }
}

/* A table for each series, which needs no columns for names. Memory is that of its last row. */
static void add_curves(gcost_page *page, const gcost_question *asked, const gcost_variety *has,
                       const gcost_forecasts *rows)
{
    gcost_forecasts fullest = {0};
    bool crowded = false;
    for (size_t first = 0, i = 0; i < rows->count; i++) {
        crowded |= rows->at[i].overflows || rows->at[i].queues;
        if (i + 1 < rows->count && rows->at[i + 1].series == rows->at[i].series)
            continue;
        add_curve(page, has, &rows->at[first], i + 1 - first);
        (void)gcost_push(page->arena, &fullest, rows->at[i]);
        first = i + 1;
    }
    add_serving_table(page, asked, has, &fullest, GCOST_SERVING_MEMORY);
    if (crowded)
        gcost_strings_add(page->arena, &page->footer, "* Memory does not hold that many at once.");
}

static bool has_multi_gpu_instance(const gcost_forecasts *rows)
{
    for (size_t i = 0; i < rows->count; i++)
        if (rows->at[i].target.instance && rows->at[i].target.instance->gpus > 1)
            return true;
    return false;
}

static void add_serving_tables(gcost_page *page, const gcost_comparison *comparison,
                               const gcost_variety *has)
{
    const gcost_question *asked = &comparison->asked;
    const bool curves = asked->batches > 1 && !asked->limited && asked->rows.sort < 0;
    const gcost_forecasts rows =
        curves ? gcost_group_series(&comparison->forecasts, page->arena) : comparison->forecasts;
    if (curves && !page->for_html)
        add_curves(page, asked, has, &rows);
    else
        for (gcost_serving_part part = 0; part < GCOST_SERVING_PART_COUNT; part++)
            add_serving_table(page, asked, has, &rows, part);
    gcost_add_serving_footer(page, &asked->request);
    if (!asked->targets.at->gpus && asked->sweep.at->batch != GCOST_LARGEST_BATCH &&
        has_multi_gpu_instance(&rows))
        gcost_strings_add(page->arena, &page->footer,
                          "A row has the fewest GPUs that hold its requests. More (--gpus) are "
                          "usually faster. For whole instances, use --rate.");
}

static const char *total_text(gcost_arena *arena, const gcost_summary *summary, gcost_metric metric)
{
    return gcost_figure_cell(arena, metric, summary->total[metric]).text;
}

static void state(gcost_page *page, const char *label, const char *text)
{
    gcost_page_fact(page, label, gcost_text_cell(text), NULL);
}

static void add_limits(gcost_page *page, const gcost_time_limits *limits, bool loaded)
{
    static const char *const labels[GCOST_WAIT_COUNT] = {"First-token limit", "Per-token limit",
                                                         "Limit"};
    const char *remark = loaded
                             ? "each target's largest concurrency within it, or else its smallest"
                             : "each target's largest batch within it, or else its smallest";
    for (int i = 0; i < GCOST_WAIT_COUNT; i++)
        if (isfinite(limits->most_s[i]))
            gcost_page_fact(page, labels[i], gcost_time_cell(page->arena, limits->most_s[i]),
                            remark);
}

static void add_facts(gcost_page *page, const gcost_comparison *comparison,
                      const gcost_variety *has)
{
    gcost_arena *arena = page->arena;
    const gcost_question *asked = &comparison->asked;
    const gcost_summary *summary = comparison->summary;
    const gcost_forecast *first = comparison->forecasts.at;
    const bool one_size = !has->batches && !has->dims && !asked->request.text;
    const char *size =
        gcost_arena_printf(arena, "%s parameters", total_text(arena, summary, GCOST_PARAMETERS));
    /* A generation's table has the weights at each precision. */
    if (!has->converts || !asked->request.scenario->generates)
        size = gcost_arena_printf(arena, "%s, %s of weights%s", size,
                                  total_text(arena, summary, GCOST_WEIGHT_BYTES),
                                  has->converts ? " as stored" : "");
    if (one_size) {
        state(page, "Inputs", gcost_inputs_text(arena, summary->graph));
        size =
            gcost_arena_printf(arena, "%s MACs, %s", total_text(arena, summary, GCOST_MACS), size);
    }
    state(page, "Model", size);
    if (asked->request.text)
        state(page, "Request", asked->request.text);
    gcost_add_forecast_facts(page, &has->figures);
    if (!one_size && !has->dims && first->dim_count)
        state(page, "Dims", gcost_forecast_dims_text(arena, first));
    if (!one_size && !has->batches)
        gcost_page_fact(page, has->loaded ? "Concurrency" : "Batch",
                        gcost_integer_cell(arena, first->batch), NULL);
    if (asked->limited)
        add_limits(page, &asked->limits, has->loaded);
    if (!has->runtimes)
        state(page, "Runtime", first->target.runtime->id);
    if (!has->precisions)
        state(page, "Precision", gcost_precision_names[first->precision]);
    if (!has->caches && first->target.kv_precision != GCOST_AS_STORED)
        state(page, "Cache's type", gcost_precision_names[first->target.kv_precision]);
}

static void prediction_page(const void *data, gcost_page *page)
{
    const gcost_comparison *comparison = data;
    const gcost_question *asked = &comparison->asked;
    const gcost_graph *graph = comparison->summary->graph;
    const gcost_variety has = gcost_variety_of(asked, &comparison->forecasts);
    page->title = gcost_arena_printf(page->arena, "%s: predicted latency%s", graph->model->name,
                                     has.figures.priced ? " and price" : "");
    gcost_page_verdict(page, comparison);
    gcost_page_gaps(page, graph, has.certainty == GCOST_UNKNOWN, has.certainty == GCOST_BOUND);
    add_facts(page, comparison, &has);
    /* CSV holds one table: the most detailed that was asked for. */
    if (!page->for_csv && asked->request.scenario->generates)
        add_serving_tables(page, comparison, &has);
    else if (!page->for_csv || !(asked->broken_down || asked->explained))
        add_table(page, comparison, &has);
    if (asked->broken_down && !(page->for_csv && asked->explained))
        gcost_page_timed_rows(page, comparison);
    if (asked->explained)
        gcost_page_explanations(page, comparison);
    if (asked->limited)
        gcost_strings_add(page->arena, &page->footer,
                          "%s. To serve requests as they arrive, add --rate, such as --rate 500/s.",
                          has.loaded ? "A limit is on the mean, with that many requests kept open"
                                     : "The limit is on one call, with its batch ready");
    gcost_add_forecast_footer(page, &has.figures);
}

const gcost_result_kind gcost_prediction_kind = {"predict", gcost_prediction_json, prediction_page};
