/* Journals: the files beside a store that hold what a process has recorded and not saved. */
#ifndef GCOST_RUNS_JOURNAL_H
#define GCOST_RUNS_JOURNAL_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *file;
    char *line;
    size_t capacity;
    json_t *record;
} runs_journal;

/* journal.c. False if it cannot be read; otherwise close it. */
bool runs_journal_open(runs_journal *journal, const char *path);
/* The header, then each record, then NULL. A line that was cut short is left out. */
const json_t *runs_journal_next(runs_journal *journal);
void runs_journal_close(runs_journal *journal);
bool runs_record_is(const json_t *record, const char *kind);

/* The headers of the journals beside `store`, an absolute path, with the oldest run's first. Each
 * gains its "path" and "name", and whether it "has_spans" and is "abandoned" by its writer. NULL if
 * memory ran out. */
json_t *runs_list_journals(const char *store);

/* unsaved.c. Adds the journals with these headers to `run`, which is whole, has each span's "bins",
 * and `began` at that Unix time. False if it is damaged or memory ran out. */
bool runs_add_unsaved(json_t *run, double began, const json_t *journals);

/* Sorts objects by the number under `key`, or with no key lists by their first, keeping the order
 * of equals. False if memory ran out. */
bool runs_sort(json_t *rows, const char *key);

#endif
