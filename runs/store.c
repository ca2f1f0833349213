/* Reads runs as JSON. The schema is that of python/graphcost/_profiling/store.py. */
#include "report/formats/json.h"
#include "runs/journal.h"
#include "runs/runs.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

enum { APPLICATION_ID = 0x47435354, SCHEMA_VERSION = 1, PATIENCE_MS = 10000 };

#define STARTED "%Y-%m-%dT%H:%M:%SZ"
#define RUN_COLUMNS                                                                                \
    "id, workload, strftime('" STARTED "', started, 'unixepoch') AS started, "                     \
    "updated - started AS duration_s, finished, peak_bytes, metadata"
#define SPAN_COLUMNS                                                                               \
    "name, count, errors, total_ms, total_ms / count AS mean_ms, min_ms, median_ms, p95_ms, "      \
    "max_ms, peak_increase_bytes"
#define SPANS_OF_RUN " FROM spans WHERE run = ?2 ORDER BY total_ms DESC, name"

static gcost_status fail(sqlite3 *db, gcost_error *err)
{
    return gcost_fail(err, GCOST_IO, "%s", sqlite3_errmsg(db));
}

static gcost_status read_column(sqlite3_stmt *row, int column, json_t **object, gcost_error *err)
{
    const char *name = sqlite3_column_name(row, column);
    const char *declared = sqlite3_column_decltype(row, column);
    const int type = sqlite3_column_type(row, column);
    json_t *value = json_null();
    if (declared && strcmp(declared, "JSON") == 0) {
        json_error_t error;
        value = json_loads((const char *)sqlite3_column_text(row, column), 0, &error);
        if (!value)
            return gcost_fail(err, GCOST_IO, "a value of '%s' is damaged: %s", name, error.text);
    } else if (strcmp(name, "finished") == 0) {
        value = json_boolean(sqlite3_column_int(row, column));
    } else if (type == SQLITE_INTEGER) {
        value = json_integer(sqlite3_column_int64(row, column));
    } else if (type == SQLITE_FLOAT) {
        value = gcost_json_real(sqlite3_column_double(row, column));
    } else if (type == SQLITE_TEXT) {
        value = gcost_json_text((const char *)sqlite3_column_text(row, column));
    }
    gcost_json_set(object, name, value);
    return GCOST_OK;
}

/* Appends an object for each row. The query may use `text` as ?1 and `number` as ?2. */
static gcost_status query(sqlite3 *db, const char *sql, const char *text, int64_t number,
                          json_t *rows, gcost_error *err)
{
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(db, sql, -1, &statement, NULL) != SQLITE_OK)
        return fail(db, err);
    sqlite3_bind_text(statement, 1, text, -1, SQLITE_STATIC);
    sqlite3_bind_int64(statement, 2, number);
    gcost_status status = GCOST_OK;
    int step = SQLITE_DONE;
    while (status == GCOST_OK && (step = sqlite3_step(statement)) == SQLITE_ROW) {
        json_t *row = json_object();
        for (int i = 0; status == GCOST_OK && i < sqlite3_column_count(statement); i++)
            status = read_column(statement, i, &row, err);
        if (json_array_append_new(rows, row) != 0)
            status = gcost_out_of_memory(err);
    }
    if (status == GCOST_OK && step != SQLITE_DONE)
        status = fail(db, err);
    sqlite3_finalize(statement);
    return status;
}

/* Sets parent[key] to the rows. */
static gcost_status query_into(sqlite3 *db, const char *sql, const char *text, int64_t number,
                               json_t *parent, const char *key, gcost_error *err)
{
    if (json_object_set_new(parent, key, json_array()) != 0)
        return gcost_out_of_memory(err);
    return query(db, sql, text, number, json_object_get(parent, key), err);
}

static gcost_status check_schema(sqlite3 *db, bool *empty, gcost_error *err)
{
    json_t *rows = json_array();
    const gcost_status status = query(db,
                                      "SELECT application_id, user_version, "
                                      "(SELECT count(*) FROM sqlite_master) AS tables "
                                      "FROM pragma_application_id, pragma_user_version",
                                      NULL, 0, rows, err);
    const json_t *row = json_array_get(rows, 0);
    const double application = runs_number(row, "application_id");
    const double version = runs_number(row, "user_version");
    *empty = application == 0 && runs_number(row, "tables") == 0;
    json_decref(rows);
    if (status != GCOST_OK || *empty)
        return status;
    if (application != APPLICATION_ID)
        return gcost_fail(err, GCOST_IO, "this is another program's database");
    if (version != SCHEMA_VERSION)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "the schema is version %.0f, and this release reads %d; update graphcost",
                          version, SCHEMA_VERSION);
    return GCOST_OK;
}

static bool has_table(sqlite3 *db, const char *name)
{
    return sqlite3_table_column_metadata(db, "main", name, NULL, NULL, NULL, NULL, NULL, NULL) ==
           SQLITE_OK;
}

/* A run that is not saved yet has the number that it would get. */
static void index_if_new(const json_t *journal, json_t *index, json_t *by_uid, int64_t *last_id)
{
    const char *uid = runs_text(journal, "uid");
    if (!json_object_get(by_uid, uid) && json_is_true(json_object_get(journal, "has_spans"))) {
        json_t *entry =
            json_pack("{sI ss sO sO}", "id", (json_int_t)++ * last_id, "workload",
                      runs_text(journal, "workload"), "began", json_object_get(journal, "started"),
                      "metadata", json_object_get(journal, "metadata"));
        json_array_append(index, entry);
        json_object_set_new(by_uid, uid, entry);
    }
}

/* No writer can save a journal, and so remove it, while the store is being read. */
static gcost_status index_journals(runs_store *store, int64_t last_id, gcost_error *err)
{
    json_t *journals = runs_list_journals(sqlite3_db_filename(store->db, "main"));
    json_t *by_uid = json_object(), *saved = json_array();
    gcost_status status = journals ? GCOST_OK : gcost_out_of_memory(err);
    for (size_t i = 0; i < json_array_size(store->index); i++) {
        json_t *entry = json_array_get(store->index, i);
        json_object_set(by_uid, runs_text(entry, "uid"), entry);
    }
    for (size_t i = 0; i < json_array_size(journals); i++)
        index_if_new(json_array_get(journals, i), store->index, by_uid, &last_id);
    for (size_t i = 0; status == GCOST_OK && i < json_array_size(journals); i++) {
        json_t *journal = json_array_get(journals, i);
        json_t *entry = json_object_get(by_uid, runs_text(journal, "uid"));
        json_array_clear(saved);
        if (has_table(store->db, "saved_journals"))
            status = query(store->db, "SELECT name FROM saved_journals WHERE name = ?1",
                           runs_text(journal, "name"), 0, saved, err);
        if (!entry || json_array_size(saved))
            continue;
        if (!json_object_get(entry, "journals"))
            json_object_set_new(entry, "journals", json_array());
        if (json_array_append(json_object_get(entry, "journals"), journal) != 0)
            status = gcost_out_of_memory(err);
    }
    json_decref(journals);
    json_decref(by_uid);
    json_decref(saved);
    return status;
}

static gcost_status index_runs(runs_store *store, gcost_error *err)
{
    bool empty = false;
    GCOST_TRY(check_schema(store->db, &empty, err));
    if (empty)
        return index_journals(store, 0, err);
    GCOST_TRY(query(store->db, "SELECT id, uid, workload, started AS began FROM runs ORDER BY id",
                    NULL, 0, store->index, err));
    json_t *rows = json_array();
    const gcost_status status =
        query(store->db, "SELECT min(seq, 1 << 62) AS id FROM sqlite_sequence", NULL, 0, rows, err);
    const int64_t last_id = json_integer_value(json_object_get(json_array_get(rows, 0), "id"));
    json_decref(rows);
    return status == GCOST_OK ? index_journals(store, last_id, err) : status;
}

gcost_status runs_open(const char *path, runs_store *store, gcost_error *err)
{
    struct stat file;
    *store = (runs_store){.index = json_array()};
    if (stat(path, &file) != 0)
        return errno == ENOENT ? GCOST_OK : gcost_fail(err, GCOST_IO, "%s", strerror(errno));
    if (!S_ISREG(file.st_mode))
        return gcost_fail(err, GCOST_IO, "this is not a file");
    /* For writing, where that is allowed, so as to roll back what a killed writer left half done.
     */
    if (sqlite3_open_v2(path, &store->db, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK)
        return fail(store->db, err);
    sqlite3_busy_timeout(store->db, PATIENCE_MS);
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    if (sqlite3_exec(store->db, "BEGIN", NULL, NULL, NULL) != SQLITE_OK)
        return fail(store->db, err);
    return index_runs(store, err);
}

void runs_close(runs_store *store)
{
    sqlite3_close(store->db);
    json_decref(store->index);
}

/* Adds the columns of the span's row in another table, if it has one. */
static gcost_status join_span(sqlite3 *db, const char *sql, int64_t id, json_t *span,
                              gcost_error *err)
{
    json_t *rows = json_array();
    const gcost_status status = query(db, sql, runs_text(span, "name"), id, rows, err);
    json_object_update(span, json_array_get(rows, 0));
    json_decref(rows);
    return status;
}

static gcost_status add_spans(sqlite3 *db, json_t *run, bool whole, gcost_error *err)
{
    const int64_t id = json_integer_value(json_object_get(run, "id"));
    GCOST_TRY(query_into(db,
                         whole ? "SELECT " SPAN_COLUMNS ", metadata, slowest, timeline" SPANS_OF_RUN
                               : "SELECT " SPAN_COLUMNS SPANS_OF_RUN,
                         NULL, id, run, "spans", err));
    const json_t *spans = json_object_get(run, "spans");
    for (size_t i = 0; whole && i < json_array_size(spans); i++) {
        json_t *span = json_array_get(spans, i);
        GCOST_TRY(query_into(db,
                             "SELECT step, at_s, duration_ms, framework, target, totals, metadata, "
                             "operators, kernels FROM profiles WHERE name = ?1 AND run = ?2 "
                             "ORDER BY at_s, step",
                             runs_text(span, "name"), id, span, "profiles", err));
        if (has_table(db, "curves"))
            GCOST_TRY(join_span(db, "SELECT curves FROM curves WHERE name = ?1 AND run = ?2", id,
                                span, err));
    }
    return GCOST_OK;
}

static gcost_status read_saved(sqlite3 *db, int64_t id, bool whole, json_t *runs, gcost_error *err)
{
    const size_t place = json_array_size(runs);
    GCOST_TRY(query(db,
                    whole ? "SELECT " RUN_COLUMNS ", memory FROM runs WHERE id = ?2"
                          : "SELECT " RUN_COLUMNS " FROM runs WHERE id = ?2",
                    NULL, id, runs, err));
    return add_spans(db, json_array_get(runs, place), whole, err);
}

/* Appends a run with nothing in it yet. */
static gcost_status begin_unsaved(const json_t *entry, json_t *runs, gcost_error *err)
{
    const time_t began = (time_t)fmin(fmax(runs_number(entry, "began"), 0), UINT32_MAX);
    char started[32];
    strftime(started, sizeof started, STARTED, gmtime(&began));
    json_t *run = json_pack("{sO sO ss sf sb sn sO s[] s[]}", "id", json_object_get(entry, "id"),
                            "workload", json_object_get(entry, "workload"), "started", started,
                            "duration_s", 0.0, "finished", false, "peak_bytes", "metadata",
                            json_object_get(entry, "metadata"), "memory", "spans");
    return json_array_append_new(runs, run) == 0 ? GCOST_OK : gcost_out_of_memory(err);
}

static gcost_status read_run(sqlite3 *db, const json_t *entry, bool whole, json_t *runs,
                             gcost_error *err)
{
    static const char *const details[] = {"bins",     "metadata", "slowest",
                                          "timeline", "profiles", "curves"};
    const int64_t id = json_integer_value(json_object_get(entry, "id"));
    const json_t *journals = json_object_get(entry, "journals");
    GCOST_TRY(json_object_get(entry, "uid") ? read_saved(db, id, whole || journals, runs, err)
                                            : begin_unsaved(entry, runs, err));
    if (!journals)
        return GCOST_OK;
    json_t *run = json_array_get(runs, json_array_size(runs) - 1);
    const json_t *spans = json_object_get(run, "spans");
    for (size_t i = 0; i < json_array_size(spans); i++)
        GCOST_TRY(join_span(db, "SELECT bins FROM histograms WHERE name = ?1 AND run = ?2", id,
                            json_array_get(spans, i), err));
    if (!runs_add_unsaved(run, runs_number(entry, "began"), journals))
        return gcost_fail(err, GCOST_IO, "run %lld is damaged, or memory ran out", (long long)id);
    for (size_t i = 0; i < json_array_size(spans); i++)
        for (size_t key = 0; key < (whole ? 1 : GCOST_COUNT_OF(details)); key++)
            json_object_del(json_array_get(spans, i), details[key]);
    if (!whole)
        json_object_del(run, "memory");
    return GCOST_OK;
}

static bool is_of(const json_t *entry, const char *workload)
{
    return !workload || strcmp(runs_text(entry, "workload"), workload) == 0;
}

gcost_status runs_read_newest(const runs_store *store, const char *workload, int64_t limit,
                              bool whole, json_t *runs, gcost_error *err)
{
    int64_t found = 0;
    for (size_t i = json_array_size(store->index); i-- > 0 && (!limit || found < limit);) {
        const json_t *entry = json_array_get(store->index, i);
        if (is_of(entry, workload)) {
            GCOST_TRY(read_run(store->db, entry, whole, runs, err));
            found++;
        }
    }
    return GCOST_OK;
}

gcost_status runs_read_named(const runs_store *store, const char *workload, const char *name,
                             json_t *runs, gcost_error *err)
{
    const json_t *chosen = NULL;
    for (size_t i = 0; i < json_array_size(store->index); i++) {
        const json_t *entry = json_array_get(store->index, i);
        char id[32];
        snprintf(id, sizeof id, "%.0f", runs_number(entry, "id"));
        const bool by_number = strcmp(name, id) == 0;
        if (!is_of(entry, workload))
            continue;
        if (by_number || is_of(entry, name) || strcmp(name, "latest") == 0)
            chosen = entry;
        if (by_number)
            break;
    }
    if (!chosen)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "no run%s has the number or workload '%s'; `graphcost runs` lists them",
                          workload ? " of that workload" : "", name);
    return read_run(store->db, chosen, true, runs, err);
}
