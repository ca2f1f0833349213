#include "api/calibrate_table.h"

#include "api/inputs.h"
#include "api/targets.h"
#include "hwdb/quantity.h"
#include "ir/suggest.h"
#include "ops/resolve.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum { MOST_ROWS = 100000 };

typedef struct {
    gcost_hwdb *db;
    gcost_table_defaults defaults;
    gcost_timing_table *table;
    const gcost_sheet_row *row;
    gcost_map by_path;
    GCOST_LIST(gcost_model *) models;
} reader;

static const char *cell(const reader *r, const char *column, const char *otherwise)
{
    const char *text = gcost_sheet_text(&r->table->sheet, r->row, column);
    return *text ? text : otherwise;
}

static gcost_status read_count(const reader *r, const char *column, double least, double most,
                               double *value, gcost_error *err)
{
    GCOST_TRY(gcost_sheet_number(&r->table->sheet, r->row, column, value, err));
    const char *mark = strpbrk(cell(r, column, ""), ".,");
    const bool grouped = mark && strlen(mark) == 4; /* "2.000" may mean two thousand */
    if (cell(r, column, NULL) &&
        (grouped || *value != floor(*value) || *value < least || *value > most))
        return gcost_fail(err, GCOST_BAD_OPTION, "%s: '%s' is not a whole number from %.0f to %.0f",
                          column, cell(r, column, ""), least, most);
    return GCOST_OK;
}

/* A graph's path is relative to the table. */
static gcost_status open_graph(reader *r, gcost_model **model, gcost_error *err)
{
    gcost_arena *arena = r->db->arena;
    const char *path = cell(r, "graph", NULL), *table = r->table->sheet.path;
    if (!path)
        return gcost_fail(err, GCOST_BAD_OPTION, "graph: the model's file is missing");
    *model = gcost_map_get(&r->by_path, path);
    if (*model)
        return GCOST_OK;
    const char *slash = strrchr(table, '/');
    const int folder = slash && *path != '/' ? (int)(slash + 1 - table) : 0;
    GCOST_TRY(
        gcost_model_open(gcost_arena_printf(arena, "%s%.*s%s", slash || *path == '/' ? "" : "./",
                                            folder, table, path),
                         model, err));
    if (!gcost_push(arena, &r->models, *model)) {
        gcost_model_close(*model);
        return gcost_out_of_memory(err);
    }
    (void)gcost_map_put(arena, &r->by_path, path, *model);
    return GCOST_OK;
}

static gcost_status read_target(const reader *r, gcost_format format, gcost_target *target,
                                gcost_error *err)
{
    const char *device = cell(r, "device", r->defaults.device), *layout = cell(r, "layout", "nchw");
    if (!device || gcost_names_hardware_file(device))
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "device: give an id here, and any file that describes it with --on");
    gcost_machines found = {0};
    GCOST_TRY(gcost_hwdb_find(r->db, device, &found, err));
    const char *runtime = r->defaults.runtime ? r->defaults.runtime : gcost_default_runtime(format);
    GCOST_TRY(gcost_hwdb_target(r->db, found.at[0], cell(r, "runtime", runtime), target, err));
    const char *precision = cell(r, "precision", r->defaults.precision);
    if (precision)
        GCOST_TRY(gcost_parse_precision(precision, &target->precision, err));
    target->channels_last = strcasecmp(layout, "nhwc") == 0;
    if (!target->channels_last && strcasecmp(layout, "nchw") != 0)
        return gcost_fail(err, GCOST_BAD_OPTION, "layout: '%.60s' is not nchw or nhwc", layout);
    double threads = r->defaults.threads;
    GCOST_TRY(read_count(r, "threads", 0, 4096, &threads, err));
    target->threads = target->device->kind == GCOST_CPU ? (int)threads : 0;
    return gcost_target_check(target, err);
}

/* In milliseconds, unless the cell has a unit. */
static gcost_status read_latency(const reader *r, double *seconds, gcost_error *err)
{
    const char *text = cell(r, "latency_ms", "");
    if (r->table->sheet.decimal_comma ||
        gcost_parse_quantity(text, GCOST_QUANTITY_TIME, seconds, NULL) != GCOST_OK) {
        GCOST_TRY(gcost_sheet_number(&r->table->sheet, r->row, "latency_ms", seconds, err));
        *seconds /= 1e3;
    }
    return *seconds > 0 ? GCOST_OK
                        : gcost_fail(err, GCOST_BAD_OPTION, "latency_ms: a time above 0 is needed");
}

/* "sequence=128 past=0", as the CSV of `predict` has it. */
static gcost_status read_dims(const reader *r, gcost_arena *arena, gcost_bindings *bindings,
                              gcost_error *err)
{
    gcost_options *options = gcost_options_new();
    gcost_status status = options ? GCOST_OK : gcost_out_of_memory(err);
    for (const char *at = cell(r, "dims", ""); status == GCOST_OK && *(at += strspn(at, " "));
         at += strcspn(at, " "))
        status =
            gcost_options_set(options, "dim", gcost_arena_text(arena, at, strcspn(at, " ")), err);
    if (status == GCOST_OK)
        status = gcost_bindings_of(options, arena, bindings, err);
    gcost_options_free(options);
    return status;
}

static gcost_status add_row(reader *r, gcost_arena *scratch, gcost_error *err)
{
    gcost_model *model;
    gcost_target target;
    double batch = 0, latency_s = 0, lone = 0;
    GCOST_TRY(open_graph(r, &model, err));
    GCOST_TRY(read_target(r, model->format, &target, err));
    GCOST_TRY(read_count(r, "batch", 1, 1e9, &batch, err));
    GCOST_TRY(read_count(r, "lone_kernel", 0, 1, &lone, err));
    GCOST_TRY(read_latency(r, &latency_s, err));
    gcost_graph *graph;
    gcost_bindings bindings;
    GCOST_TRY(read_dims(r, scratch, &bindings, err));
    bindings.batch = (int64_t)batch;
    bindings.channels_last = target.channels_last;
    gcost_fit_rows *rows = &r->table->rows;
    gcost_status status = gcost_resolve(model, &bindings, scratch, &graph, err);
    if (status == GCOST_BAD_OPTION && !bindings.dims.count)
        gcost_error_append(err, "\nIn a table, sizes go in a column `dims`, as NAME=N NAME=N.");
    if (status == GCOST_OK)
        status = gcost_fit_add(r->db->arena, rows, graph, &target, latency_s, err);
    if (status != GCOST_OK) {
        gcost_error_prefix(err, "%.200s: ", cell(r, "graph", ""));
        return status;
    }
    gcost_fit_row *row = &rows->at[rows->count - 1];
    row->family = cell(r, "family", cell(r, "graph", NULL));
    row->lone_kernel = lone > 0;
    row->weight = row->lone_kernel ? GCOST_LONE_KERNEL_WEIGHT : 1;
    return GCOST_OK;
}

static bool is_near(const char *heading, const char *column)
{
    gcost_suggestion suggestion = {.typed = heading};
    gcost_suggest_offer(&suggestion, column);
    return strstr(heading, column) ||
           (suggestion.nearest && suggestion.distance <= 2 && strlen(heading) > 3);
}

/* Other columns are ignored, but `batch_size` ignored would fit every row at the default batch. */
static gcost_status refuse_near_headings(const gcost_sheet *sheet, gcost_error *err)
{
    static const char *const columns[] = {"graph",   "device", "runtime", "precision",
                                          "threads", "batch",  "dims",    "layout"};
    for (size_t i = 0; i < GCOST_COUNT_OF(columns); i++)
        for (size_t j = 0; !gcost_sheet_has(sheet, columns[i]) && j < sheet->header.count; j++)
            if (is_near(sheet->header.at[j], columns[i]))
                return gcost_fail(err, GCOST_BAD_OPTION,
                                  "%s: the column '%.60s' would be ignored. Call it '%s' or, if it "
                                  "is something else, add a column '%s', which may be empty",
                                  sheet->path, sheet->header.at[j], columns[i], columns[i]);
    return GCOST_OK;
}

gcost_status gcost_read_timings(gcost_hwdb *db, const char *path, gcost_table_defaults defaults,
                                gcost_timing_table *table, gcost_error *err)
{
    *table = (gcost_timing_table){0};
    const gcost_sheet *sheet = &table->sheet;
    GCOST_TRY(gcost_sheet_read(db->arena, path, "latency_ms", &table->sheet, err));
    GCOST_TRY(refuse_near_headings(sheet, err));
    if (!gcost_sheet_has(sheet, "graph"))
        return gcost_fail(err, GCOST_BAD_OPTION, "%s has no column 'graph'", path);
    if (!sheet->rows.count || sheet->rows.count > MOST_ROWS)
        return gcost_fail(err, GCOST_BAD_OPTION, "%s has %zu measurements; it needs from 1 to %d",
                          path, sheet->rows.count, MOST_ROWS);
    reader r = {.db = db, .defaults = defaults, .table = table};
    gcost_status status = GCOST_OK;
    for (size_t i = 0; i < sheet->rows.count && status == GCOST_OK; i++) {
        gcost_arena scratch = {0};
        r.row = &sheet->rows.at[i];
        status = add_row(&r, &scratch, err);
        if (status != GCOST_OK)
            gcost_error_prefix(err, "%s:%zu: ", path, r.row->line);
        gcost_arena_free(&scratch);
    }
    for (size_t i = 0; i < r.models.count; i++)
        gcost_model_close(r.models.at[i]);
    return status;
}
