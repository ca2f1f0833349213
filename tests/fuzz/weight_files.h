/* Files of weights as a fuzzer can change them: a header, after which come as many zeros as any
 * tensor may need. */
#ifndef GCOST_TESTS_FUZZ_WEIGHT_FILES_H
#define GCOST_TESTS_FUZZ_WEIGHT_FILES_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *name;
    const uint8_t *data;
    size_t size;
    int64_t zeros;
} fuzzed_file;

/* Reads the folder of these files, or the one `named`, and writes its analysis as a table and as
 * JSON. Aborts on a refusal that gives no reason. */
int analyze_files(const fuzzed_file *files, size_t count, const char *named);

#endif
