/* Reads runs as JSON. The schema is that of python/graphcost/_profiling/store.py. */
#include "report/json.h"
#include "runs/runs.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum { APPLICATION_ID = 0x47435354, SCHEMA_VERSION = 1, PATIENCE_MS = 10000 };

#define RUN_COLUMNS                                                                                \
    "id, workload, strftime('%Y-%m-%dT%H:%M:%SZ', started, 'unixepoch') AS started, "              \
    "updated - started AS duration_s, finished, peak_bytes, metadata"
#define SPAN_COLUMNS                                                                               \
    "name, count, errors, total_ms, total_ms / count AS mean_ms, min_ms, median_ms, p95_ms, "      \
    "max_ms, peak_increase_bytes"
#define NEWEST_RUNS " FROM runs WHERE ?1 IS NULL OR workload = ?1 ORDER BY id DESC LIMIT ?2"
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

gcost_status runs_open(const char *path, sqlite3 **db, gcost_error *err)
{
    struct stat file;
    *db = NULL;
    if (stat(path, &file) != 0)
        return errno == ENOENT ? GCOST_OK : gcost_fail(err, GCOST_IO, "%s", strerror(errno));
    if (!S_ISREG(file.st_mode))
        return gcost_fail(err, GCOST_IO, "this is not a file");
    /* For writing, where that is allowed, so as to roll back what a killed writer left half done.
     */
    if (sqlite3_open_v2(path, db, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK)
        return fail(*db, err);
    sqlite3_busy_timeout(*db, PATIENCE_MS);
    sqlite3_db_config(*db, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    if (sqlite3_exec(*db, "BEGIN", NULL, NULL, NULL) != SQLITE_OK)
        return fail(*db, err);
    bool empty = false;
    GCOST_TRY(check_schema(*db, &empty, err));
    if (empty) {
        sqlite3_close(*db);
        *db = NULL;
    }
    return GCOST_OK;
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
                             "ORDER BY step",
                             runs_text(span, "name"), id, span, "profiles", err));
    }
    return GCOST_OK;
}

gcost_status runs_read_newest(sqlite3 *db, const char *workload, int64_t limit, bool whole,
                              json_t *runs, gcost_error *err)
{
    const size_t first = json_array_size(runs);
    if (db)
        GCOST_TRY(query(db,
                        whole ? "SELECT " RUN_COLUMNS ", memory" NEWEST_RUNS
                              : "SELECT " RUN_COLUMNS NEWEST_RUNS,
                        workload, limit ? limit : -1, runs, err));
    for (size_t i = first; i < json_array_size(runs); i++)
        GCOST_TRY(add_spans(db, json_array_get(runs, i), whole, err));
    return GCOST_OK;
}

gcost_status runs_read_named(sqlite3 *db, const char *name, json_t *runs, gcost_error *err)
{
    const size_t index = json_array_size(runs);
    if (db)
        GCOST_TRY(query(db,
                        "SELECT " RUN_COLUMNS ", memory FROM runs "
                        "WHERE ?1 IN ('latest', workload, CAST(id AS TEXT)) "
                        "ORDER BY CAST(id AS TEXT) = ?1 DESC, id DESC LIMIT 1",
                        name, 0, runs, err));
    if (json_array_size(runs) == index)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "no run has the number or workload '%s'; `graphcost runs` lists them",
                          name);
    return add_spans(db, json_array_get(runs, index), true, err);
}
