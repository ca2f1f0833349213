/* Files and folders in TMPDIR that do not outlast this process, however it ends. No signal handler
 * is involved, so the library's host keeps its own. */
#ifndef GCOST_BASE_TEMPORARY_H
#define GCOST_BASE_TEMPORARY_H

#include "graphcost.h"

#include <limits.h>
#include <stdio.h>
#include <sys/types.h>

/* A file with no name, open to read and write. The system frees it when it is closed. */
gcost_status gcost_temporary_file(FILE **file, gcost_error *err);

/* For what needs a path. Another process waits for this one to end, and then removes the folder. */
typedef struct {
    char path[PATH_MAX];
    pid_t remover; /* 0 if there is no folder */
    int lifeline;  /* the remover's input */
} gcost_temporary_folder;

gcost_status gcost_make_temporary_folder(gcost_temporary_folder *folder, gcost_error *err);

/* Returns once it is gone, with all that is in it. Accepts {0}, and one that could not be made. */
void gcost_remove_temporary_folder(gcost_temporary_folder *folder);

#endif
