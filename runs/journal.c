/* Reads the journals beside a store, as python/graphcost/_profiling/journal.py writes them. */
#include "runs/journal.h"

#include "report/formats/json.h"
#include "runs/runs.h"

#include <dirent.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { JOURNAL_VERSION = 1 };

bool runs_journal_open(runs_journal *journal, const char *path)
{
    struct stat found;
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
    const bool is_file = file >= 0 && fstat(file, &found) == 0 && S_ISREG(found.st_mode);
    *journal = (runs_journal){.file = is_file ? fdopen(file, "r") : NULL};
    if (!journal->file && file >= 0)
        close(file);
    return journal->file;
}

const json_t *runs_journal_next(runs_journal *journal)
{
    json_decref(journal->record);
    journal->record = NULL;
    ssize_t length = 0;
    while (!journal->record &&
           (length = getline(&journal->line, &journal->capacity, journal->file)) > 0)
        journal->record = json_loadb(journal->line, (size_t)length, 0, NULL);
    return journal->record;
}

void runs_journal_close(runs_journal *journal)
{
    json_decref(journal->record);
    free(journal->line);
    fclose(journal->file);
}

bool runs_record_is(const json_t *record, const char *kind)
{
    const char *given = json_string_value(json_array_get(record, 0));
    return given && strcmp(given, kind) == 0;
}

static bool is_header(const json_t *header)
{
    return runs_number(header, "version") == JOURNAL_VERSION && *runs_text(header, "uid") &&
           isfinite(runs_number(header, "started")) &&
           json_is_object(json_object_get(header, "metadata"));
}

/* NULL if the file is no journal. */
static json_t *describe(const char *path, const char *name)
{
    runs_journal journal;
    if (!runs_journal_open(&journal, path))
        return NULL;
    const json_t *record = runs_journal_next(&journal);
    json_t *header = is_header(record) ? json_deep_copy(record) : NULL;
    while (header && record && !runs_record_is(record, "span"))
        record = runs_journal_next(&journal);
    if (header) {
        const bool abandoned = flock(fileno(journal.file), LOCK_SH | LOCK_NB) == 0;
        gcost_json_set(&header, "path", json_string_nocheck(path));
        gcost_json_set(&header, "name", gcost_json_text(name));
        gcost_json_set(&header, "has_spans", json_boolean(record));
        gcost_json_set(&header, "abandoned", json_boolean(abandoned));
    }
    runs_journal_close(&journal);
    return header;
}

json_t *runs_list_journals(const char *store)
{
    gcost_arena arena = {0};
    json_t *journals = json_array();
    const char *stem = gcost_arena_printf(&arena, "%s-spans-", store), *slash = strrchr(stem, '/');
    const char *folder =
        slash ? gcost_arena_printf(&arena, "%.*s/", (int)(slash - stem), stem) : "";
    const char *prefix = stem + strlen(folder);
    DIR *entries = opendir(folder);
    for (const struct dirent *entry; entries && journals && (entry = readdir(entries));) {
        if (strncmp(entry->d_name, prefix, strlen(prefix)) != 0)
            continue;
        const char *name = entry->d_name + strlen(prefix);
        json_t *header = describe(gcost_arena_printf(&arena, "%s%s", stem, name), name);
        if (header)
            gcost_json_append(&journals, header);
    }
    if (entries)
        closedir(entries);
    gcost_arena_free(&arena);
    if (!runs_sort(journals, "started"))
        gcost_json_append(&journals, NULL);
    return journals;
}
