/* Asks Git about the repository that a folder is in. Git runs as a child, with no shell. */
#ifndef GCOST_GATE_GIT_GIT_H
#define GCOST_GATE_GIT_GIT_H

#include "base/arena.h"

#define GCOST_GIT_ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Runs it in `folder` with these as its standard input and output; a negative one is /dev/null.
 * Fails with what Git said, unless it exits with 0. */
gcost_status gcost_git_run(const char *folder, const char *const *arguments, int in, int out,
                           gcost_error *err);

/* Its output as records that end with NUL, as -z gives them. Otherwise all of it is one record. */
gcost_status gcost_git_records(const char *folder, const char *const *arguments, gcost_arena *arena,
                               gcost_strings *records, gcost_error *err);

/* Its output without the last line end. */
gcost_status gcost_git_line(const char *folder, const char *const *arguments, gcost_arena *arena,
                            const char **line, gcost_error *err);

/* The files under `folder` that Git tracks or would, relative to it. */
gcost_status gcost_git_files(const char *folder, gcost_arena *arena, gcost_strings *files,
                             gcost_error *err);

#endif
