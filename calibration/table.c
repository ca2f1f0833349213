#include "calibration/table.h"

#include "base/options.h"
#include "base/quantile.h"
#include "base/quantity.h"
#include "calibration/service_table.h"
#include "calibration/step_rows.h"
#include "estimators/latency/latency.h"
#include "hwdb/setup.h"
#include "ops/resolver/resolve.h"
#include "parser/open.h"
#include "scenarios/inputs.h"

#include <math.h>
#include <string.h>
#include <strings.h>

/* What a row's cells ask for. Rows of one model at the same inputs are linked, and share a graph.
 */
typedef struct row_request {
    gcost_model *model;
    gcost_target target;
    double batch, latency_s, lone_kernel, weight;
    bool replay;
    struct row_request *next;
    bool follows; /* an earlier row links to it */
} row_request;

typedef struct {
    gcost_table_cursor at;
    gcost_arena *scratch;  /* lasts until the table is read */
    row_request *requests; /* one for each row */
    gcost_map by_path, last_by_inputs;
    GCOST_LIST(gcost_model *) models;
} reader;

static gcost_status open_graph(reader *r, gcost_model **model, gcost_error *err)
{
    gcost_arena *arena = r->at.db->arena;
    const char *path = gcost_cell_text(&r->at, "graph", NULL);
    if (!path)
        return gcost_fail(err, GCOST_BAD_OPTION, "graph: the model's file is missing");
    *model = gcost_map_get(&r->by_path, path);
    if (*model)
        return GCOST_OK;
    GCOST_TRY(gcost_parse_path(gcost_cell_path(&r->at, path), model, err));
    if (!gcost_push(arena, &r->models, *model)) {
        gcost_model_close(*model);
        return gcost_out_of_memory(err);
    }
    (void)gcost_map_put(arena, &r->by_path, path, *model);
    return GCOST_OK;
}

/* In milliseconds, unless the cell has a unit. */
static gcost_status read_latency(const reader *r, double *seconds, gcost_error *err)
{
    const char *text = gcost_cell_text(&r->at, "latency_ms", "");
    if (r->at.table->csv.decimal_comma ||
        gcost_parse_quantity(text, GCOST_QUANTITY_TIME, seconds, NULL) != GCOST_OK) {
        GCOST_TRY(gcost_csv_number(&r->at.table->csv, r->at.row, "latency_ms", seconds, err));
        *seconds /= 1e3;
    }
    return *seconds > 0 ? GCOST_OK
                        : gcost_fail(err, GCOST_BAD_OPTION, "latency_ms: a time above 0 is needed");
}

/* "shape image:1x3x64x64", which is one of a row's input_flags. */
static gcost_status read_input_flag(gcost_options *options, const char *text, gcost_error *err)
{
    static const gcost_option known[] = {GCOST_OPT_DIM, GCOST_OPT_SHAPE, GCOST_OPT_DTYPE,
                                         GCOST_OPT_VALUE, GCOST_OPT_ASSUME};
    for (size_t i = 0; i < GCOST_COUNT_OF(known); i++) {
        const char *name = gcost_option_name(known[i]);
        if (strncmp(text, name, strlen(name)) == 0 && text[strlen(name)] == ' ')
            return gcost_option_set(options, known[i], text + strlen(name) + 1, err);
    }
    return gcost_fail(
        err, GCOST_BAD_OPTION,
        "input_flags: '%.60s' is not dim, shape, dtype, value or assume, then a space "
        "and that flag's value",
        text);
}

/* `dims` is such as "sequence=128 past=0", as the CSV of `predict` has it. */
static gcost_status read_inputs(const reader *r, gcost_arena *arena, gcost_bindings *bindings,
                                gcost_error *err)
{
    gcost_options *options = gcost_options_new();
    gcost_status status = options ? GCOST_OK : gcost_out_of_memory(err);
    for (const char *at = gcost_cell_text(&r->at, "dims", "");
         status == GCOST_OK && *(at += strspn(at, " ")); at += strcspn(at, " "))
        status = gcost_option_set(options, GCOST_OPT_DIM,
                                  gcost_arena_text(arena, at, strcspn(at, " ")), err);
    for (const char *at = gcost_cell_text(&r->at, "input_flags", "");
         status == GCOST_OK && *(at += strspn(at, "; ")); at += strcspn(at, ";"))
        status = read_input_flag(options, gcost_arena_text(arena, at, strcspn(at, ";")), err);
    if (status == GCOST_OK)
        status = gcost_bindings_of(options, arena, bindings, err);
    gcost_options_free(options);
    return status;
}

static bool is_a_summary(const char *label)
{
    static const char *const words[] = {"total", "grand total", "subtotal", "sum",    "average",
                                        "avg",   "mean",        "median",   "overall"};
    for (size_t i = 0; i < GCOST_COUNT_OF(words); i++)
        if (strncasecmp(label, words[i], strlen(words[i])) == 0 && !strpbrk(label, "./"))
            return true;
    return false;
}

/* Of a row that names no model's file, says whether it is something that spreadsheets add. */
static void explain_row(const reader *r, gcost_error *err)
{
    const gcost_csv *csv = &r->at.table->csv;
    const char *latency = gcost_cell_text(&r->at, "latency_ms", ""),
               *graph = gcost_cell_text(&r->at, "graph", "");
    const char *label = graph;
    for (size_t i = 0; !*label && i < r->at.row->cells.count; i++)
        label = r->at.row->cells.at[i];
    const bool has_number = strpbrk(latency, "0123456789");
    if (is_a_summary(label) ||
        (!*graph && has_number && r->at.row == &csv->rows.at[csv->rows.count - 1] &&
         !gcost_cell_text(&r->at, "device", NULL)))
        gcost_error_set(err, "this looks like a row of totals, and not a measurement. Remove it");
    else if (r->at.row == csv->rows.at && *latency && !has_number)
        gcost_error_set(err,
                        "this looks like a row of units ('%.20s'), and not a measurement. Remove "
                        "it: latency_ms is in milliseconds, unless a cell has its own unit",
                        latency);
}

/* What the time holds beside the model. */
static gcost_status read_extras(const reader *r, const gcost_graph *graph, gcost_fit_row *row,
                                gcost_error *err)
{
    const char *extra = gcost_cell_text(&r->at, "includes", NULL);
    row->in_cuda_graph = extra && strcasecmp(extra, "cuda-graph") == 0;
    /* A loader's workers prepare the next batch while the step runs. */
    if (!extra || row->in_cuda_graph || row->replay ||
        (graph->training && strcasecmp(extra, "data-loading") == 0))
        return GCOST_OK;
    if (strcasecmp(extra, "copies") != 0)
        return gcost_fail(
            err, GCOST_BAD_OPTION,
            "includes: '%.60s' is not copies, cuda-graph or replay, or for a step data-loading",
            extra);
    /* Our guess at the copies may not take most of a measurement away. */
    row->copying_s = fmin(gcost_copying_s(graph, row->target.device), row->measured_s / 2);
    return GCOST_OK;
}

static gcost_status read_weight(const reader *r, row_request *request, gcost_error *err)
{
    GCOST_TRY(gcost_cell_count(&r->at, "lone_kernel", 0, 1, &request->lone_kernel, err));
    request->weight = request->lone_kernel > 0 ? GCOST_LONE_KERNEL_WEIGHT : 1;
    return gcost_cell_weight(&r->at, &request->weight, err);
}

static gcost_status read_cells(reader *r, row_request *request, gcost_error *err)
{
    const gcost_status status = open_graph(r, &request->model, err);
    if (status == GCOST_IO || status == GCOST_BAD_OPTION)
        explain_row(r, err);
    GCOST_TRY(status);
    GCOST_TRY(gcost_cell_target(&r->at, gcost_format_of(request->model)->default_runtime,
                                &request->target, err));
    GCOST_TRY(gcost_cell_count(&r->at, "batch", 1, 1e9, &request->batch, err));
    GCOST_TRY(read_weight(r, request, err));
    request->replay = strcasecmp(gcost_cell_text(&r->at, "includes", ""), "replay") == 0;
    GCOST_TRY(read_latency(r, &request->latency_s, err));
    GCOST_TRY(gcost_cell_conditions(&r->at, err));
    const char *key =
        gcost_arena_printf(r->scratch, "%p %.0f %d %s\n%s", (void *)request->model, request->batch,
                           request->target.channels_last, gcost_cell_text(&r->at, "dims", ""),
                           gcost_cell_text(&r->at, "input_flags", ""));
    row_request *last = gcost_map_get(&r->last_by_inputs, key);
    request->follows = last;
    if (last)
        last->next = request;
    (void)gcost_map_put(r->scratch, &r->last_by_inputs, key, request);
    return gcost_arena_status(r->scratch, err);
}

static gcost_status about_graph(const reader *r, gcost_status status, gcost_error *err)
{
    if (status != GCOST_OK)
        gcost_error_prefix(err, "%.200s: ", gcost_cell_text(&r->at, "graph", ""));
    return status;
}

static gcost_status plan_row(reader *r, const row_request *request, const gcost_graph *graph,
                             gcost_arena *arena, gcost_error *err)
{
    const size_t index = (size_t)(request - r->requests);
    gcost_fit_row *row = &r->at.table->rows.at[index];
    gcost_fit_rows slot = {row, .capacity = 1};
    r->at.row = &r->at.table->csv.rows.at[index];
    GCOST_TRY(about_graph(
        r, gcost_step_of_row(&r->at.table->csv, r->at.row, &request->target, arena, &graph, err),
        err));
    GCOST_TRY(
        about_graph(r,
                    (request->replay ? gcost_fit_add_replay : gcost_fit_add)(
                        r->at.db->arena, &slot, graph, &request->target, request->latency_s, err),
                    err));
    row->graph = gcost_cell_text(&r->at, "graph", NULL);
    row->family = gcost_cell_text(&r->at, "family", row->graph);
    row->lone_kernel = request->lone_kernel > 0;
    row->source = gcost_cell_text(&r->at, "source", NULL);
    row->weight = request->weight;
    return read_extras(r, graph, row, err);
}

/* The current row, and those that are linked to it. */
static gcost_status plan_rows(reader *r, const row_request *first, gcost_arena *arena,
                              gcost_error *err)
{
    gcost_graph *graph;
    gcost_bindings bindings;
    GCOST_TRY(read_inputs(r, arena, &bindings, err));
    bindings.batch = (int64_t)first->batch;
    bindings.channels_last = first->target.channels_last;
    const gcost_status status = gcost_resolve(first->model, &bindings, arena, &graph, err);
    if (status == GCOST_BAD_OPTION && !bindings.dims.count)
        gcost_error_append(err, "\nIn a table, sizes go in a column `dims`, as NAME=N NAME=N.");
    GCOST_TRY(about_graph(r, status, err));
    for (const row_request *each = first; each; each = each->next) {
        gcost_arena for_step = {0};
        const gcost_status planned = plan_row(r, each, graph, &for_step, err);
        gcost_arena_free(&for_step);
        GCOST_TRY(planned);
    }
    return GCOST_OK;
}

/* Every cell is read before any graph is planned, so that a slip shows at once. */
static gcost_status read_rows(reader *r, gcost_error *err)
{
    const gcost_csv *csv = &r->at.table->csv;
    gcost_status status = GCOST_OK;
    for (size_t i = 0; i < csv->rows.count && status == GCOST_OK; i++) {
        r->at.row = &csv->rows.at[i];
        status = read_cells(r, &r->requests[i], err);
    }
    for (size_t i = 0; i < csv->rows.count && status == GCOST_OK; i++) {
        gcost_arena arena = {0};
        r->at.row = &csv->rows.at[i];
        if (!r->requests[i].follows)
            status = plan_rows(r, &r->requests[i], &arena, err);
        gcost_arena_free(&arena);
    }
    if (status != GCOST_OK)
        gcost_error_prefix(err, "%s:%zu: ", csv->path, r->at.row->line);
    return status;
}

gcost_status gcost_read_timings(gcost_hwdb *db, const char *path, gcost_table_defaults defaults,
                                gcost_timing_table *table, gcost_error *err)
{
    static const char *const columns[] = {"graph", "device", "runtime", "precision", "threads",
                                          "batch", "dims",   "layout",  NULL};
    *table = (gcost_timing_table){0};
    const gcost_csv *csv = &table->csv;
    const gcost_status found = gcost_csv_read(db->arena, path, "latency_ms", &table->csv, err);
    if (found == GCOST_BAD_OPTION &&
        gcost_csv_read(db->arena, path, "metric", &table->csv, NULL) == GCOST_OK)
        return gcost_read_services(db, defaults, table, err);
    GCOST_TRY(found);
    GCOST_TRY(gcost_check_table(csv, columns, err));
    if (!gcost_csv_has(csv, "graph"))
        return gcost_fail(err, GCOST_BAD_OPTION, "%s has no column 'graph'", path);
    const size_t count = csv->rows.count;
    table->rows = (gcost_fit_rows){gcost_new_array(db->arena, gcost_fit_row, count), count, count};
    gcost_arena scratch = {0};
    reader r = {.at = {db, defaults, table},
                .scratch = &scratch,
                .requests = gcost_new_array(&scratch, row_request, count)};
    const gcost_status status =
        table->rows.at && r.requests ? read_rows(&r, err) : gcost_out_of_memory(err);
    gcost_arena_free(&scratch);
    for (size_t i = 0; i < r.models.count; i++)
        gcost_model_close(r.models.at[i]);
    return status;
}

typedef GCOST_LIST(double) numbers;

static double median_of(numbers *values)
{
    return values->count ? gcost_quantile(values->at, values->count, 0.5) : 0;
}

static void add_stated(gcost_arena *arena, numbers *values, double value)
{
    if (value > 0)
        (void)gcost_push(arena, values, value);
}

/* Rows with the same text are the same measurement. */
static const char *measurement_of(gcost_arena *arena, const gcost_timing_table *table, size_t index)
{
    static const char *const sizes[] = {"dims",          "input_flags", "load",  "concurrency",
                                        "prompt_tokens", "new_tokens",  "metric"};
    const gcost_fit_row *row = &table->rows.at[index];
    const gcost_setup setup = gcost_setup_of(&row->target);
    const char *text = gcost_arena_printf(
        arena, "%s\n%s\n%.0f %.0f %d %d %d %d", row->graph, setup.instance ? setup.instance : "",
        setup.threads, row->workload.batch, row->workload.precision, row->target.channels_last,
        row->target.gpus, row->target.kv_precision);
    for (size_t i = 0; i < GCOST_COUNT_OF(sizes); i++)
        text =
            gcost_arena_printf(arena, "%s\n%s", text,
                               gcost_csv_text(&table->csv, &table->csv.rows.at[index], sizes[i]));
    return gcost_arena_printf(arena, "%s%s", text,
                              gcost_step_cells(&table->csv, &table->csv.rows.at[index], arena));
}

gcost_status gcost_table_conditions(gcost_arena *arena, const gcost_timing_table *table,
                                    const gcost_fitted_tier *tier, gcost_conditions *conditions,
                                    gcost_error *err)
{
    numbers noise = {0}, wait = {0}, share = {0}, deviations = {0};
    GCOST_LIST(numbers *) repeats = {0};
    gcost_map by_measurement = {0};
    for (size_t i = 0; i < table->rows.count; i++) {
        const gcost_fit_row *row = &table->rows.at[i];
        if (row->target.device != tier->device || row->target.runtime != tier->runtime)
            continue;
        add_stated(arena, &noise, table->conditions.at[i].noise);
        add_stated(arena, &wait, table->conditions.at[i].core_wait);
        add_stated(arena, &share, table->conditions.at[i].suite_share);
        const char *key = measurement_of(arena, table, i);
        numbers *times = gcost_map_get(&by_measurement, key);
        times = times ? times : gcost_new(arena, numbers);
        if (!times || !gcost_push(arena, times, row->measured_s))
            return gcost_out_of_memory(err);
        (void)gcost_map_put(arena, &by_measurement, key, times);
        if (times->count == 2)
            (void)gcost_push(arena, &repeats, times);
    }
    for (size_t i = 0; i < repeats.count; i++) {
        const double median_s = median_of(repeats.at[i]);
        for (size_t j = 0; j < repeats.at[i]->count; j++)
            (void)gcost_push(arena, &deviations, fabs(repeats.at[i]->at[j] / median_s - 1));
    }
    *conditions = (gcost_conditions){fmax(median_of(&noise), fmin(median_of(&deviations), 1)),
                                     median_of(&wait), median_of(&share)};
    return gcost_arena_status(arena, err);
}
