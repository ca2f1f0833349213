#include "calibration/service_table.h"

#include "calibration/services.h"
#include "calibration/suite/decoders.h"
#include "ir/description.h"
#include "parser/open.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum { MOST_TOKENS = 100000000, MOST_REQUESTS = 1000000, MOST_GPUS = 1024 };

static gcost_status open_model(gcost_service_reader *r, gcost_model **model, gcost_error *err)
{
    gcost_arena *arena = r->at.db->arena;
    const char *name = gcost_cell_text(&r->at, "model", NULL);
    if (!name)
        return gcost_fail(err, GCOST_BAD_OPTION, "model: its config or GGUF file is missing");
    *model = gcost_map_get(&r->models, name);
    if (*model)
        return GCOST_OK;
    if (strncmp(name, GCOST_SUITE_PREFIX, strlen(GCOST_SUITE_PREFIX)) == 0)
        GCOST_TRY(gcost_open_suite_decoder(name + strlen(GCOST_SUITE_PREFIX), model, err));
    else
        GCOST_TRY(gcost_parse_path(gcost_cell_path(&r->at, name), model, err));
    if (!gcost_arena_own_model(arena, *model))
        return gcost_out_of_memory(err);
    (void)gcost_map_put(arena, &r->models, name, *model);
    return (*model)->description
               ? gcost_arena_status(arena, err)
               : gcost_fail(err, GCOST_BAD_OPTION,
                            "model: %.200s is no language model's config or GGUF file", name);
}

gcost_status gcost_read_service_target(const gcost_service_reader *reader, gcost_target *target,
                                       gcost_error *err)
{
    const gcost_table_cursor *r = &reader->at;
    const char *cache = gcost_cell_text(r, "kv_precision", NULL);
    double gpus = 1;
    if (!gcost_cell_text(r, "runtime", r->defaults.runtime))
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "runtime: name the engine that was timed, here or with --runtime");
    GCOST_TRY(gcost_cell_target(r, NULL, target, err));
    GCOST_TRY(gcost_cell_count(r, "gpus", 0, MOST_GPUS, &gpus, err));
    target->gpus = (int)fmax(gpus, 1);
    if (cache)
        GCOST_TRY(gcost_parse_precision(cache, &target->kv_precision, err));
    return gcost_target_check(target, err);
}

/* A test of decoding alone has no prompt, and one of prefill no new tokens: each counts as one. */
static gcost_status read_length(const gcost_table_cursor *r, const char *column, int64_t *tokens,
                                gcost_error *err)
{
    double value = 0;
    if (!gcost_cell_text(r, column, NULL))
        return gcost_fail(err, GCOST_BAD_OPTION, "%s: a count is needed", column);
    GCOST_TRY(gcost_cell_count(r, column, 0, MOST_TOKENS, &value, err));
    *tokens = (int64_t)fmax(value, 1);
    return GCOST_OK;
}

static gcost_status read_load(const gcost_table_cursor *r, gcost_load *load, gcost_error *err)
{
    static const char *const kinds[] = {[GCOST_STATIC_BATCH] = "static",
                                        [GCOST_CLOSED_LOOP] = "closed",
                                        [GCOST_OFFLINE] = "offline"};
    const char *kind = gcost_cell_text(r, "load", kinds[GCOST_STATIC_BATCH]);
    double requests = 1;
    size_t at = 0;
    while (at < GCOST_COUNT_OF(kinds) && strcasecmp(kind, kinds[at]) != 0)
        at++;
    if (at == GCOST_COUNT_OF(kinds))
        return gcost_fail(err, GCOST_BAD_OPTION, "load: '%.60s' is not static, closed or offline",
                          kind);
    if (at != GCOST_OFFLINE)
        GCOST_TRY(gcost_cell_count(r, "concurrency", 1, MOST_REQUESTS, &requests, err));
    if (requests > 1 && !gcost_cell_text(r, "load", NULL))
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "load: write static for requests that start together, or closed if "
                          "each finished request is replaced");
    *load = (gcost_load){(gcost_load_kind)at, at == GCOST_OFFLINE ? 0 : (int64_t)requests};
    GCOST_TRY(read_length(r, "prompt_tokens", &load->prompt_tokens, err));
    return read_length(r, "new_tokens", &load->new_tokens, err);
}

/* An offline run's rate is for as many requests as fit, which only a prediction can tell. */
static gcost_status count_requests(const gcost_model *model, const gcost_target *target,
                                   gcost_load load, double *requests, gcost_error *err)
{
    gcost_arena scratch = {0};
    gcost_decoder decoder = {.model = model, .arena = &scratch};
    gcost_service service = {.timetable.requests = load.requests};
    gcost_status status = gcost_open_decoder(&decoder, load, err);
    if (status == GCOST_OK && load.kind == GCOST_OFFLINE)
        status = gcost_serve_load(&decoder, target, load, &service, err);
    *requests = (double)service.timetable.requests;
    gcost_arena_free(&scratch);
    return status;
}

static gcost_status read_time(const gcost_table_cursor *r, gcost_load load, double requests,
                              gcost_service_time *which, double *seconds, gcost_error *err)
{
    const char *metric = gcost_cell_text(r, "metric", "");
    double value = 0;
    GCOST_TRY(gcost_csv_number(&r->table->csv, r->row, "value", &value, err));
    if (!(value > 0))
        return gcost_fail(err, GCOST_BAD_OPTION, "value: a number above 0 is needed");
    const struct {
        const char *name;
        gcost_service_time which;
        double seconds;
    } metrics[] = {
        {GCOST_FIRST_TOKEN_METRIC, GCOST_FIRST_TOKEN_TIME, value / 1e3},
        {GCOST_NEXT_TOKEN_METRIC, GCOST_NEXT_TOKEN_TIME, value / 1e3},
        {"request_ms", GCOST_REQUEST_TIME, value / 1e3},
        {"prompt_tokens_per_s", GCOST_FIRST_TOKEN_TIME,
         requests * (double)load.prompt_tokens / value},
        {"output_tokens_per_s", GCOST_REQUEST_TIME, requests * (double)load.new_tokens / value}};
    for (size_t i = 0; i < GCOST_COUNT_OF(metrics); i++)
        if (strcasecmp(metric, metrics[i].name) == 0) {
            *which = metrics[i].which;
            *seconds = metrics[i].seconds;
            return GCOST_OK;
        }
    return gcost_fail(err, GCOST_BAD_OPTION,
                      "metric: '%.60s' is not ttft_ms, tpot_ms, request_ms, prompt_tokens_per_s or "
                      "output_tokens_per_s",
                      metric);
}

gcost_status gcost_read_service(gcost_service_reader *reader, const gcost_target *target,
                                gcost_fit_rows *rows, gcost_error *err)
{
    const gcost_table_cursor *r = &reader->at;
    gcost_arena *arena = r->db->arena;
    gcost_model *model = NULL;
    gcost_load load = {0};
    gcost_service_time which = GCOST_REQUEST_TIME;
    double requests = 0, seconds = 0, weight = 1;
    GCOST_TRY(open_model(reader, &model, err));
    GCOST_TRY(read_load(r, &load, err));
    GCOST_TRY(gcost_cell_weight(r, &weight, err));
    GCOST_TRY(count_requests(model, target, load, &requests, err));
    GCOST_TRY(read_time(r, load, requests, &which, &seconds, err));
    GCOST_TRY(gcost_fit_add_service(arena, rows, model, target, load, which, seconds, err));
    const gcost_stack *stack = &model->description->main;
    gcost_fit_row *row = &rows->at[rows->count - 1];
    row->family =
        gcost_arena_printf(arena, "%" PRId64 "x%" PRId64 "/%" PRId64 "/%" PRId64,
                           stack->layer_count, stack->hidden_size, stack->kv_heads, stack->experts);
    row->graph = gcost_cell_text(r, "model", "");
    row->source = gcost_cell_text(r, "source", "");
    row->version = gcost_cell_text(r, "version", "");
    row->weight = weight;
    return gcost_arena_status(arena, err);
}

static gcost_status read_row(gcost_service_reader *reader, gcost_error *err)
{
    gcost_target target;
    GCOST_TRY(gcost_read_service_target(reader, &target, err));
    GCOST_TRY(gcost_cell_conditions(&reader->at, err));
    return gcost_read_service(reader, &target, &reader->at.table->rows, err);
}

gcost_status gcost_read_services(gcost_hwdb *db, gcost_table_defaults defaults,
                                 gcost_timing_table *table, gcost_error *err)
{
    static const char *const columns[] = {"model",   "device",      "runtime", "gpus",
                                          "threads", "concurrency", "value",   NULL};
    const gcost_csv *csv = &table->csv;
    gcost_service_reader reader = {{db, defaults, table}};
    GCOST_TRY(gcost_check_table(csv, columns, err));
    if (!gcost_csv_has(csv, "concurrency") &&
        (gcost_csv_has(csv, "batch") || gcost_csv_has(csv, "batch_size")))
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "%s: the batch would be ignored. Call its column 'concurrency'",
                          csv->path);
    for (size_t i = 0; i < csv->rows.count; i++) {
        reader.at.row = &csv->rows.at[i];
        const gcost_status status = read_row(&reader, err);
        if (status != GCOST_OK) {
            gcost_error_prefix(err, "%s:%zu: ", csv->path, reader.at.row->line);
            return status;
        }
    }
    return GCOST_OK;
}
