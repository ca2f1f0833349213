#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for madvise() */
#include "runner/frameworks/ort.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { POPULATE_READ = 22 }; /* MADV_POPULATE_READ of Linux 5.14; an older kernel refuses it */

/* Whether either of the last two parts of the line's path is `name`. Cuts them off. */
static bool names(char *line, const char *name)
{
    line[strcspn(line, "\n")] = 0;
    for (int part = 0; part < 2; part++) {
        char *slash = strrchr(line, '/');
        if (!slash || strcmp(slash + 1, name) == 0)
            return slash;
        *slash = 0;
    }
    return false;
}

/* Of a file, or of a folder's files, known by the last part of its path. A line of /proc/self/maps
 * is "START-END PERMISSIONS OFFSET DEVICE INODE PATH". */
static void touch_mapped(const char *path)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    FILE *maps = fopen("/proc/self/maps", "r");
    if (!maps)
        return;
    char *line = NULL;
    size_t room = 0;
    while (getline(&line, &room, maps) > 0) {
        void *start = NULL, *end = NULL;
        if (names(line, name) && sscanf(line, "%p-%p", &start, &end) == 2)
            (void)madvise(start, (size_t)((char *)end - (char *)start), POPULATE_READ);
    }
    free(line);
    fclose(maps);
}

void ort_touch_weights(const gcost_model *model, const char *folder)
{
    touch_mapped(folder);
    for (size_t i = 0; i < model->external_files.count; i++)
        touch_mapped(model->external_files.at[i].location);
}
