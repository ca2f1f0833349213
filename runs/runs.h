/* `graphcost runs`: reads the store that the Python package writes. An answer is a JSON object,
 * from which every other format is made. */
#ifndef GCOST_RUNS_RUNS_H
#define GCOST_RUNS_RUNS_H

#include "report/result.h"

#include <sqlite3.h>

typedef enum { RUNS_LIST, RUNS_SHOW, RUNS_COMPARE } runs_action;

enum { AT, SAMPLES, SUM, LEAST, MOST }; /* of a point in a timeline or a curve */

typedef struct {
    runs_action action;
    json_t *json; /* has "store", "runs" and, of a comparison, "comparison" */
    int64_t top;  /* rows of operators and kernels in a table; 0 for all */
} runs_answer;

/* store.c. All that is read from an open store is of one moment, and includes its journals. */
typedef struct {
    sqlite3 *db;
    json_t *index; /* each run's "id", "uid", "workload" and unsaved "journals", oldest first */
} runs_store;

/* A store that does not exist yet has no runs. Close it, even after a failure. */
gcost_status runs_open(const char *path, runs_store *store, gcost_error *err);
void runs_close(runs_store *store);

/* Appends the newest `limit` runs, or all if it is 0, of a workload or of any if it is NULL.
 * With `whole`, each has its timelines and profiles. */
gcost_status runs_read_newest(const runs_store *store, const char *workload, int64_t limit,
                              bool whole, json_t *runs, gcost_error *err);

/* Appends the whole of one run, named by its number, by "latest", or by its workload. It is chosen
 * among the runs of `workload`, unless that is NULL. */
gcost_status runs_read_named(const runs_store *store, const char *workload, const char *name,
                             json_t *runs, gcost_error *err);

/* throughput.c. Sets "throughput" in each span of a whole run. False if memory ran out. */
bool runs_add_throughput(json_t *run);

/* compare.c. A list of spans, each with "old_ms", "new_ms", "throughput", "operators" and
 * "changed_metadata". NULL if memory ran out. */
json_t *runs_compare(const json_t *old_run, const json_t *new_run);

/* Of two runs or two spans: a "key", "statistic", "old" and "new" for each key that differs, other
 * than the process id. Empty if either is NULL. */
json_t *runs_changed_metadata(const json_t *old, const json_t *new);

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
