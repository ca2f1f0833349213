/* A comparison of targets as a page. */
#include "report/prediction.h"

#include "hwdb/hwdb.h"
#include "ir/tensor_text.h"
#include "report/analysis.h"
#include "report/cells.h"
#include "report/gaps.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

const char *gcost_dims_text(gcost_arena *arena, const gcost_line *line)
{
    const char *text = "";
    for (size_t i = 0; i < line->dim_count; i++)
        text = gcost_arena_printf(arena, "%s%s%s=%" PRId64, text, i ? " " : "", line->dims[i].name,
                                  line->dims[i].size);
    return text;
}

/* What the lines differ in. A screen has a column for each, and states the rest once. */
typedef struct {
    bool instances, runtimes, precisions, batches, dims;
    bool batched, generates;
    gcost_certainty certainty;
} variety;

static variety variety_of(const gcost_comparison *comparison)
{
    const gcost_line *first = comparison->lines.at;
    variety found = {.batches = comparison->limited,
                     .generates = first->forecast.generation.new_tokens > 0,
                     .certainty = GCOST_EXACT};
    for (size_t i = 0; i < comparison->lines.count; i++) {
        const gcost_line *line = &comparison->lines.at[i];
        const gcost_forecast *forecast = &line->forecast;
        found.instances |= forecast->target.instance != NULL;
        found.runtimes |= forecast->target.runtime != first->forecast.target.runtime;
        found.precisions |= forecast->precision != first->forecast.precision;
        found.batches |= forecast->batch != first->forecast.batch;
        found.batched |= forecast->batch != 1;
        for (size_t j = 0; j < line->dim_count; j++)
            found.dims |= line->dims[j].size != first->dims[j].size;
        if (forecast->certainty < found.certainty)
            found.certainty = forecast->certainty;
    }
    return found;
}

static const char *when(bool shown, const char *text)
{
    return shown ? text : NULL;
}

static gcost_table *start_table(gcost_page *page, variety has, bool limited)
{
    const bool plain = !has.generates, tokens = has.generates;
    const gcost_column columns[] = {
        {when(has.instances, "instance"), "instance"},
        {"processor", NULL},
        {NULL, "device"},
        {NULL, "threads"},
        {when(has.runtimes, "runtime"), "runtime"},
        {when(has.precisions, "precision"), "precision"},
        {when(has.batches, "batch"), "batch", true},
        {when(has.dims, "dims"), "dims"},
        {when(tokens, "first token"), when(tokens, "time_to_first_token_ms"), true},
        {when(tokens, "tokens/s"), when(tokens, "tokens_per_second"), true},
        {when(tokens && (has.batches || has.precisions), "cache"), when(tokens, "kv_cache_bytes"),
         true},
        {tokens ? "request" : "latency", "latency_ms", true},
        {"80% range", NULL, true},
        {NULL, "low_ms"},
        {NULL, "high_ms"},
        {when(plain, "samples/s"), "samples_per_second", true},
        {when(plain && has.instances && !has.batched, "$/M requests"), "usd_per_million_requests",
         true},
        {when(plain && has.instances && has.batched, "$/M samples"), "usd_per_million_samples",
         true},
        {when(tokens && has.instances, "$/M tokens"), when(tokens, "usd_per_million_tokens"), true},
        {NULL, "memory_bytes"},
        {"fits", "fits_memory"},
        {"evidence", "evidence"},
        {NULL, when(limited, "meets_latency")}};
    return gcost_page_table_of(page, NULL, columns, GCOST_COUNT_OF(columns));
}

static gcost_cell time_cell(gcost_arena *arena, double seconds, gcost_certainty certainty)
{
    gcost_cell cell = gcost_time_cell(arena, seconds);
    if (certainty == GCOST_EXACT)
        return cell;
    const bool floor = certainty == GCOST_UNKNOWN;
    return (gcost_cell){gcost_arena_printf(arena, "%s%s", floor ? ">=" : "<=", cell.text),
                        floor ? "" : cell.raw, GCOST_WARNING};
}

static gcost_cell price_cell(gcost_arena *arena, const gcost_forecast *forecast, double dollars)
{
    return gcost_usd_per_hour(&forecast->target) > 0 ? gcost_dollars_cell(arena, dollars)
                                                     : gcost_absent_cell();
}

static gcost_cell processor_cell(gcost_arena *arena, const gcost_forecast *forecast)
{
    const char *id = forecast->target.device->id;
    const int threads = forecast->prediction.threads;
    return gcost_text_cell(
        threads ? gcost_arena_printf(arena, "%s, %d thread%s", id, threads, threads > 1 ? "s" : "")
                : id);
}

static void add_line(gcost_page *page, gcost_table *table, const gcost_line *line, bool limited)
{
    static const gcost_cell fits[] = {[GCOST_FITS] = {"yes", "true"},
                                      [GCOST_DOES_NOT_FIT] = {"NO", "false", GCOST_BAD},
                                      [GCOST_MAY_FIT] = {"?", "", GCOST_WARNING}};
    gcost_arena *arena = page->arena;
    const gcost_forecast *of = &line->forecast;
    const gcost_latency *prediction = &of->prediction;
    const double known = of->certainty == GCOST_UNKNOWN ? NAN : 1;
    gcost_cell batch = gcost_integer_cell(arena, of->batch);
    if (limited && !line->meets_limit)
        batch = (gcost_cell){"none", batch.raw, GCOST_BAD};
    const gcost_cell cells[] = {
        of->target.instance ? gcost_text_cell(of->target.instance->id) : gcost_absent_cell(),
        processor_cell(arena, of),
        gcost_text_cell(of->target.device->id),
        prediction->threads ? gcost_integer_cell(arena, prediction->threads) : gcost_absent_cell(),
        gcost_text_cell(of->target.runtime->id),
        gcost_text_cell(gcost_precision_names[of->precision]),
        batch,
        gcost_text_cell(gcost_dims_text(arena, line)),
        time_cell(arena, of->generation.first_token_s, of->certainty),
        gcost_real_cell(arena, gcost_forecast_tokens_per_s(of)),
        gcost_bytes_cell(arena, gcost_whole(of->generation.cache_bytes)),
        time_cell(arena, prediction->latency_s, of->certainty),
        gcost_range_cell(arena, prediction->latency_s * known, prediction->low_s,
                         prediction->high_s),
        gcost_time_cell(arena, prediction->low_s * known),
        gcost_time_cell(arena, prediction->high_s * known),
        gcost_real_cell(arena, gcost_forecast_samples_per_s(of)),
        price_cell(arena, of, gcost_forecast_usd_per_million_requests(of)),
        price_cell(arena, of, gcost_forecast_usd_per_million_samples(of)),
        price_cell(arena, of, gcost_forecast_usd_per_million_tokens(of)),
        of->memory_known ? gcost_bytes_cell(arena, gcost_whole(of->memory_bytes))
                         : gcost_unknown_cell(),
        fits[gcost_forecast_fits(of)],
        {gcost_evidence_names[prediction->evidence],
         .tone = prediction->evidence == GCOST_CALIBRATED ? GCOST_GOOD : GCOST_PLAIN},
        gcost_text_cell(line->meets_limit ? "true" : "false")};
    gcost_table_cells(page, table, cells, GCOST_COUNT_OF(cells));
}

static void add_facts(gcost_page *page, const gcost_comparison *comparison, variety has)
{
    gcost_arena *arena = page->arena;
    const gcost_summary *summary = comparison->summary;
    const gcost_forecast *first = &comparison->lines.at->forecast;
    const bool one_size = !has.batches && !has.dims && !has.generates;
    const char *parameters =
        gcost_figure_cell(arena, GCOST_PARAMETERS, summary->total[GCOST_PARAMETERS]).text;
    const char *size = gcost_arena_printf(
        arena, "%s parameters, %s of weights", parameters,
        gcost_figure_cell(arena, GCOST_WEIGHT_BYTES, summary->total[GCOST_WEIGHT_BYTES]).text);
    if (one_size) {
        gcost_page_fact(page, "Inputs",
                        gcost_text_cell(gcost_tensors_text(arena, &summary->graph->inputs)), NULL);
        size = gcost_arena_printf(
            arena, "%s MACs, %s",
            gcost_figure_cell(arena, GCOST_MACS, summary->total[GCOST_MACS]).text, size);
    }
    gcost_page_fact(page, "Model", gcost_text_cell(size), NULL);
    if (has.generates)
        gcost_page_fact(page, "Request",
                        gcost_text_cell(gcost_arena_printf(
                            arena, "%" PRId64 " prompt tokens, %" PRId64 " new",
                            first->generation.prompt_tokens, first->generation.new_tokens)),
                        NULL);
    if (has.generates && !has.batches && !has.precisions)
        gcost_page_fact(page, "Cache",
                        gcost_bytes_cell(arena, gcost_whole(first->generation.cache_bytes)), NULL);
    if (!one_size && !has.dims && comparison->lines.at->dim_count)
        gcost_page_fact(page, "Dims", gcost_text_cell(gcost_dims_text(arena, comparison->lines.at)),
                        NULL);
    if (!one_size && !has.batches)
        gcost_page_fact(page, "Batch", gcost_integer_cell(arena, first->batch), NULL);
    if (comparison->limited)
        gcost_page_fact(page, "Limit", gcost_time_cell(arena, comparison->limit_s),
                        "each target's largest batch within it; where none is, its smallest");
    if (!has.runtimes)
        gcost_page_fact(page, "Runtime", gcost_text_cell(first->target.runtime->id), NULL);
    if (!has.precisions)
        gcost_page_fact(page, "Precision", gcost_text_cell(gcost_precision_names[first->precision]),
                        NULL);
}

static void prediction_page(const void *data, gcost_page *page)
{
    const gcost_comparison *comparison = data;
    const gcost_graph *graph = comparison->summary->graph;
    const variety has = variety_of(comparison);
    page->title = gcost_arena_printf(page->arena, "%s: predicted latency%s", graph->model->name,
                                     has.instances ? " and price" : "");
    gcost_page_gaps(page, graph, has.certainty == GCOST_UNKNOWN, has.certainty == GCOST_BOUND);
    add_facts(page, comparison, has);
    if (!comparison->broken_down || !page->for_csv) {
        gcost_table *table = start_table(page, has, comparison->limited);
        for (size_t i = 0; i < comparison->lines.count; i++)
            add_line(page, table, &comparison->lines.at[i], comparison->limited);
    }
    if (comparison->broken_down)
        gcost_page_timed_rows(page, comparison);
    gcost_strings_add(page->arena, &page->footer, "%sHardware database %s.",
                      has.instances ? "On-demand prices for one GPU or a CPU instance, never idle. "
                                    : "",
                      gcost_hwdb_version());
}

const gcost_result_kind gcost_prediction_kind = {"predict", gcost_prediction_json, prediction_page};
