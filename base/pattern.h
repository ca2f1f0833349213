/* Path patterns. Within a name, `*`, `?` and `[...]` are the shell's; `**` is any run of folders.
 * A name that starts with a dot matches only a pattern that does. */
#ifndef GCOST_BASE_PATTERN_H
#define GCOST_BASE_PATTERN_H

#include "base/arena.h"

enum { GCOST_MAX_PATTERN_PARTS = 63 };

typedef struct {
    const char *folder;  /* before the first wildcard, tidied: "" or ending with a slash */
    gcost_strings parts; /* the names after it; at least one */
} gcost_pattern;

/* `text` is relative to `folder`, whose own name is never taken for a pattern. */
gcost_status gcost_pattern_of(const char *folder, const char *text, gcost_arena *arena,
                              gcost_pattern *pattern, gcost_error *err);

/* `path` is tidy, and relative to what the pattern is. */
bool gcost_pattern_matches(const gcost_pattern *pattern, const char *path);

/* Appends the files that match, sorted. A folder that cannot be read is an error. */
gcost_status gcost_pattern_files(const gcost_pattern *pattern, gcost_arena *arena,
                                 gcost_strings *files, gcost_error *err);

/* `path` from `folder` unless it is absolute, without "." or any ".." that can be taken out. */
const char *gcost_tidy_path(gcost_arena *arena, const char *folder, const char *path);

/* `path` as it is reached from `folder`. Both are absolute, or relative to the current folder. */
const char *gcost_path_from(gcost_arena *arena, const char *folder, const char *path);

/* "" or ending with a slash. */
const char *gcost_folder_of(gcost_arena *arena, const char *path);

void gcost_sort_paths(const char **paths, size_t count);

#endif
