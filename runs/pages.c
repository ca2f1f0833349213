/* Lays out a list of runs, one run, or a comparison. */
#include "report/cells.h"
#include "runs/runs.h"

#include <math.h>
#include <stdlib.h>

typedef enum { TEXT, INTEGER, COUNT, BYTES, MILLISECONDS, SECONDS, RATE, CHANGE, GAIN } unit;

/* A column that shows one key of each row. */
typedef struct {
    const char *title, *key; /* no title: in CSV alone */
    unit unit;
} field;

static gcost_cell change_cell(gcost_arena *arena, double change, bool more_is_better)
{
    const double harm = more_is_better ? -change : change;
    gcost_cell cell = gcost_percent_cell(arena, change);
    if (change > 0)
        cell.text = gcost_arena_printf(arena, "+%s", cell.text);
    cell.tone = harm > 0.05 ? GCOST_BAD : harm < -0.05 ? GCOST_GOOD : GCOST_PLAIN;
    return cell;
}

static gcost_cell cell_of(gcost_arena *arena, const json_t *row, const char *key, unit of)
{
    const json_t *value = json_object_get(row, key);
    const double number = json_number_value(value);
    if (of == TEXT)
        return gcost_text_cell(runs_text(row, key));
    if (!json_is_number(value))
        return of == BYTES || of == CHANGE || of == GAIN ? gcost_absent_cell()
                                                         : gcost_unknown_cell();
    switch (of) {
    case INTEGER:
        return gcost_integer_cell(arena, json_integer_value(value));
    case COUNT:
        return gcost_count_cell(arena, json_integer_value(value));
    case BYTES:
        return gcost_bytes_cell(arena, json_integer_value(value));
    case MILLISECONDS:
        return gcost_time_cell(arena, number / 1e3);
    case SECONDS:
        return gcost_time_cell(arena, number);
    case RATE:
        return gcost_real_cell(arena, number);
    default:
        return change_cell(arena, number, of == GAIN);
    }
}

static void add_columns(gcost_page *page, gcost_table *table, const field *fields)
{
    for (const field *at = fields; at->key; at++)
        gcost_table_column(page, table,
                           (gcost_column){at->title, at->key, at->unit != TEXT, at->unit == TEXT});
}

static void add_cells(gcost_page *page, gcost_table *table, const field *fields, const json_t *row)
{
    for (const field *at = fields; at->key; at++)
        gcost_table_cell(page, table, cell_of(page->arena, row, at->key, at->unit));
}

/* The first `top` rows, or all if it is 0. */
static void add_table(gcost_page *page, const char *title, const field *fields, const json_t *rows,
                      int64_t top)
{
    const size_t count = json_array_size(rows);
    const size_t shown = top && (uint64_t)top < count ? (size_t)top : count;
    gcost_table *table = gcost_page_table(
        page, shown < count
                  ? gcost_arena_printf(page->arena, "%s (first %zu of %zu)", title, shown, count)
                  : title);
    add_columns(page, table, fields);
    for (size_t i = 0; i < shown; i++)
        add_cells(page, table, fields, json_array_get(rows, i));
}

/* A row for each span and kind of work. Spans a second would only repeat their time. */
static void add_throughput(gcost_page *page, const json_t *spans, const field *fields)
{
    gcost_table *table = NULL;
    for (size_t i = 0; i < json_array_size(spans); i++) {
        const json_t *span = json_array_get(spans, i), *rates = json_object_get(span, "throughput");
        for (size_t j = 0; j < json_array_size(rates); j++) {
            const json_t *rate = json_array_get(rates, j);
            if (!*runs_text(rate, "key"))
                continue;
            if (!table) {
                table = gcost_page_table(page, "Median throughput, per second");
                add_columns(page, table, (field[]){{"span", "name"}, {"work", "unit"}, {0}});
                add_columns(page, table, fields);
            }
            gcost_table_cell(page, table, cell_of(page->arena, span, "name", TEXT));
            gcost_table_cell(page, table, cell_of(page->arena, rate, "unit", TEXT));
            add_cells(page, table, fields, rate);
        }
    }
}

static const char *state_of(const json_t *run)
{
    return json_is_true(json_object_get(run, "finished")) ? "finished" : "unfinished";
}

static long long id_of(const json_t *run)
{
    return json_integer_value(json_object_get(run, "id"));
}

static void list_page(const runs_answer *answer, gcost_page *page)
{
    static const field of_run[] = {
        {"run", "id", INTEGER}, {"workload", "workload"}, {"started", "started"}, {0}};
    static const field of_span[] = {{"chief span", "name"},
                                    {"count", "count", INTEGER},
                                    {"median", "median_ms", MILLISECONDS},
                                    {NULL, "p95_ms", MILLISECONDS},
                                    {0}};
    static const field of_memory[] = {{"peak RAM", "peak_bytes", BYTES}, {0}};
    const json_t *runs = json_object_get(answer->json, "runs");
    page->title =
        gcost_arena_printf(page->arena, "%s in %s", json_array_size(runs) ? "Runs" : "No runs",
                           runs_text(answer->json, "store"));
    if (!json_array_size(runs) && !page->for_csv) {
        gcost_strings_add(
            page->arena, &page->footer,
            "A job records one with `with graphcost.profile_span():` around its step.");
        return;
    }
    gcost_table *table = gcost_page_table(page, NULL);
    add_columns(page, table, of_run);
    add_columns(page, table, of_span);
    add_columns(page, table, of_memory);
    gcost_table_column(page, table, (gcost_column){"state", "state"});
    for (size_t i = 0; i < json_array_size(runs); i++) {
        const json_t *run = json_array_get(runs, i);
        add_cells(page, table, of_run, run);
        add_cells(page, table, of_span, json_array_get(json_object_get(run, "spans"), 0));
        add_cells(page, table, of_memory, run);
        gcost_table_cell(page, table, gcost_text_cell(state_of(run)));
    }
}

static const char *value_text(gcost_arena *arena, const json_t *value)
{
    if (json_is_string(value))
        return json_string_value(value);
    char *dumped = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
    const char *text = gcost_arena_string(arena, dumped ? dumped : "?");
    free(dumped);
    return text;
}

static void add_metadata(gcost_page *page, gcost_table *table, const char *owner, const json_t *of)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(json_object_get(of, "metadata"), key, value) {
        gcost_table_cell(page, table, gcost_text_cell(owner));
        gcost_table_cell(page, table, gcost_text_cell(key));
        gcost_table_cell(page, table, gcost_text_cell(value_text(page->arena, value)));
        owner = "";
    }
}

static void explain_profile(gcost_page *page, const char *name, const json_t *profile)
{
    gcost_arena *arena = page->arena;
    const json_t *totals = json_object_get(profile, "totals");
    const json_t *target = json_object_get(profile, "target");
    const json_t *at_least = json_object_get(totals, "at_least");
    const bool partial = json_object_size(at_least);
    gcost_strings_add(arena, &page->footer, "%s took %s. Its operators sum to %s and %s%s MACs.",
                      name, cell_of(arena, profile, "duration_ms", MILLISECONDS).text,
                      cell_of(arena, totals, "measured_ms", MILLISECONDS).text,
                      partial ? "at least " : "",
                      cell_of(arena, partial ? at_least : totals, "macs", COUNT).text);
    if (isfinite(runs_number(totals, "predicted_ms")))
        gcost_strings_add(arena, &page->footer,
                          "Those with a prediction took %s, against %s predicted for %s (%s).",
                          cell_of(arena, totals, "compared_ms", MILLISECONDS).text,
                          cell_of(arena, totals, "predicted_ms", MILLISECONDS).text,
                          runs_text(target, "device"), runs_text(target, "evidence"));
    else if (*runs_text(target, "reason"))
        gcost_strings_add(arena, &page->footer, "There is no prediction: %s",
                          runs_text(target, "reason"));
}

static void add_profile(gcost_page *page, const json_t *span, int64_t top)
{
    static const field operators[] = {{"operator", "name"},
                                      {"inputs", "inputs"},
                                      {"calls", "calls", INTEGER},
                                      {"MACs", "macs", COUNT},
                                      {"measured", "measured_ms", MILLISECONDS},
                                      {"predicted", "predicted_ms", MILLISECONDS},
                                      {0}};
    static const field kernels[] = {{"kernel", "name"},
                                    {"device", "device"},
                                    {"calls", "calls", INTEGER},
                                    {"measured", "measured_ms", MILLISECONDS},
                                    {0}};
    const json_t *profile = runs_last_profile(span);
    if (!profile)
        return;
    const char *which = gcost_arena_printf(page->arena, "%s #%.0f", runs_text(span, "name"),
                                           runs_number(profile, "step"));
    add_table(page, gcost_arena_printf(page->arena, "Operators of %s", which), operators,
              json_object_get(profile, "operators"), top);
    add_table(page, gcost_arena_printf(page->arena, "Kernels of %s", which), kernels,
              json_object_get(profile, "kernels"), top);
    explain_profile(page, which, profile);
}

static void show_page(const runs_answer *answer, gcost_page *page)
{
    static const field fields[] = {{"span", "name"},
                                   {"count", "count", INTEGER},
                                   {"errors", "errors", INTEGER},
                                   {"median", "median_ms", MILLISECONDS},
                                   {NULL, "mean_ms", MILLISECONDS},
                                   {NULL, "min_ms", MILLISECONDS},
                                   {"p95", "p95_ms", MILLISECONDS},
                                   {"max", "max_ms", MILLISECONDS},
                                   {"total", "total_ms", MILLISECONDS},
                                   {"peak increase", "peak_increase_bytes", BYTES},
                                   {0}};
    gcost_arena *arena = page->arena;
    const json_t *run = json_array_get(json_object_get(answer->json, "runs"), 0);
    const json_t *spans = json_object_get(run, "spans"), *memory = json_object_get(run, "memory");
    page->title = gcost_arena_printf(arena, "Run %lld: %s", id_of(run), runs_text(run, "workload"));
    gcost_page_fact(page, "started", cell_of(arena, run, "started", TEXT), NULL);
    gcost_page_fact(page, "duration", cell_of(arena, run, "duration_s", SECONDS), state_of(run));
    for (size_t i = 0; i < json_array_size(memory); i++) {
        const json_t *device = json_array_get(memory, i);
        gcost_page_fact(page, "peak memory", cell_of(arena, device, "peak_bytes", BYTES),
                        runs_text(device, "device"));
    }
    add_table(page, NULL, fields, spans, 0);
    add_throughput(page, spans, (field[]){{"rate", "per_second", RATE}, {0}});
    for (size_t i = 0; i < json_array_size(spans); i++)
        add_profile(page, json_array_get(spans, i), answer->top);

    gcost_table *table = gcost_page_table(page, "Metadata");
    add_columns(page, table, (field[]){{"of", "of"}, {"key", "key"}, {"last value", "value"}, {0}});
    add_metadata(page, table, "(run)", run);
    for (size_t i = 0; i < json_array_size(spans); i++)
        add_metadata(page, table, runs_text(json_array_get(spans, i), "name"),
                     json_array_get(spans, i));
}

static gcost_cell changed_cell(gcost_arena *arena, const json_t *change, const char *side)
{
    const json_t *value = json_object_get(change, side);
    if (json_is_null(value))
        return gcost_absent_cell();
    return gcost_text_cell(json_is_real(value)
                               ? gcost_arena_printf(arena, "%g", json_real_value(value))
                               : value_text(arena, value));
}

/* Begins the table at its first row. `sides` are the fields of the two runs. */
static void add_changes(gcost_page *page, gcost_table **table, const field *sides,
                        const char *owner, const json_t *of)
{
    const json_t *changes = json_object_get(of, "changed_metadata");
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const json_t *change = json_array_get(changes, i);
        if (!*table) {
            *table = gcost_page_table(page, "Metadata that differs");
            add_columns(page, *table,
                        (field[]){{"of", "of"},
                                  {"key", "key"},
                                  {"value", "statistic"},
                                  {sides[0].title, "old"},
                                  {sides[1].title, "new"},
                                  {0}});
        }
        const gcost_cell cells[] = {
            gcost_text_cell(i ? "" : owner), cell_of(page->arena, change, "key", TEXT),
            cell_of(page->arena, change, "statistic", TEXT),
            changed_cell(page->arena, change, "old"), changed_cell(page->arena, change, "new")};
        gcost_table_cells(page, *table, cells, GCOST_COUNT_OF(cells));
    }
}

static void compare_page(const runs_answer *answer, gcost_page *page)
{
    gcost_arena *arena = page->arena;
    const json_t *runs = json_object_get(answer->json, "runs");
    const json_t *old_run = json_array_get(runs, 0), *new_run = json_array_get(runs, 1);
    const json_t *spans = json_object_get(answer->json, "comparison");
    field fields[] = {
        {"span", "name"},
        {gcost_arena_printf(arena, "run %lld", id_of(old_run)), "old_ms", MILLISECONDS},
        {gcost_arena_printf(arena, "run %lld", id_of(new_run)), "new_ms", MILLISECONDS},
        {"change", "change", CHANGE},
        {0}};
    page->title = gcost_arena_printf(arena, "Run %lld (%s) against run %lld (%s)", id_of(new_run),
                                     runs_text(new_run, "workload"), id_of(old_run),
                                     runs_text(old_run, "workload"));
    gcost_page_fact(
        page, "peak RAM", cell_of(arena, new_run, "peak_bytes", BYTES),
        gcost_arena_printf(arena, "was %s", cell_of(arena, old_run, "peak_bytes", BYTES).text));
    add_table(page, "Median time", fields, spans, 0);
    add_throughput(page, spans,
                   (field[]){{fields[1].title, "old_per_second", RATE},
                             {fields[2].title, "new_per_second", RATE},
                             {"change", "change", GAIN},
                             {0}});
    gcost_table *changes = NULL;
    add_changes(page, &changes, &fields[1], "(run)", answer->json);
    for (size_t i = 0; i < json_array_size(spans); i++)
        add_changes(page, &changes, &fields[1], runs_text(json_array_get(spans, i), "name"),
                    json_array_get(spans, i));
    fields[0].title = "operator";
    for (size_t i = 0; i < json_array_size(spans); i++) {
        const json_t *span = json_array_get(spans, i), *rows = json_object_get(span, "operators");
        if (json_array_size(rows))
            add_table(page, gcost_arena_printf(arena, "Operators of %s", runs_text(span, "name")),
                      fields, rows, answer->top);
    }
}

void runs_page(const void *answer, gcost_page *page)
{
    static void (*const pages[])(const runs_answer *, gcost_page *) = {
        [RUNS_LIST] = list_page, [RUNS_SHOW] = show_page, [RUNS_COMPARE] = compare_page};
    pages[((const runs_answer *)answer)->action](answer, page);
}
