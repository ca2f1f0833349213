/* `graphcost runs`: reads the store that the Python package writes. An answer is a JSON object,
 * from which every other format is made. */
#ifndef GCOST_RUNS_RUNS_H
#define GCOST_RUNS_RUNS_H

#include "report/result.h"

#include <sqlite3.h>

typedef enum { RUNS_LIST, RUNS_SHOW, RUNS_COMPARE } runs_action;

typedef struct {
    runs_action action;
    json_t *json; /* has "store", "runs" and, of a comparison, "comparison" */
    int64_t top;  /* rows of operators and kernels in a table; 0 for all */
} runs_answer;

/* store.c. All that is read through one handle is of one moment. *db is NULL for a store that does
 * not exist yet or is empty; otherwise close it, even after a failure. */
gcost_status runs_open(const char *path, sqlite3 **db, gcost_error *err);

/* Appends the newest `limit` runs, or all if it is 0, of a workload or of any if it is NULL.
 * With `whole`, each has its timelines and profiles. */
gcost_status runs_read_newest(sqlite3 *db, const char *workload, int64_t limit, bool whole,
                              json_t *runs, gcost_error *err);

/* Appends the whole of one run, named by its number, by "latest", or by its workload. */
gcost_status runs_read_named(sqlite3 *db, const char *name, json_t *runs, gcost_error *err);

/* compare.c. A list of spans, each with "old_ms", "new_ms" and "operators". NULL if memory ran
 * out. */
json_t *runs_compare(const json_t *old_run, const json_t *new_run);

/* NAN unless `key` is a number. */
double runs_number(const json_t *object, const char *key);
/* "" unless `key` is text. */
const char *runs_text(const json_t *object, const char *key);
/* NULL if the span has none. */
const json_t *runs_last_profile(const json_t *span);

/* pages.c and dashboard.c. `answer` is a runs_answer. */
void runs_page(const void *answer, gcost_page *page);
gcost_status runs_write_dashboard(const void *answer, FILE *out, gcost_error *err);

#endif
