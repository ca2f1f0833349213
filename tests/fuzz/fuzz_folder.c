/* A Hugging Face folder. Its files lie end to end, each as a NUL, "@@", its name, a line end and
 * its bytes. The folder is read as a whole, and by way of its first file. */
#define _GNU_SOURCE /* NOLINT: for memmem() */
#include "tests/fuzz/weight_files.h"

#include <stdio.h>
#include <string.h>

enum { MOST_FILES = 8, MARK_BYTES = 3 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char names[MOST_FILES][128];
    fuzzed_file files[MOST_FILES];
    size_t count = 0;
    const uint8_t *end = data + size, *at = memmem(data, size, "\0@@", MARK_BYTES);
    for (; at && count < MOST_FILES; count++) {
        const uint8_t *name = at + MARK_BYTES, *start = memchr(name, '\n', (size_t)(end - name));
        if (!start)
            break;
        snprintf(names[count], sizeof *names, "%.*s", (int)(start - name), (const char *)name);
        start++;
        at = memmem(start, (size_t)(end - start), "\0@@", MARK_BYTES);
        files[count] = (fuzzed_file){names[count], start, (size_t)((at ? at : end) - start),
                                     strstr(names[count], ".json") ? 0 : 4096};
    }
    return count ? analyze_files(files, count, NULL) + analyze_files(files, count, names[0]) : 0;
}
