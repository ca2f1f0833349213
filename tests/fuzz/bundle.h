/* A PyTorch archive as a fuzzer can change it, with no sizes or checksums to keep right: for each
 * entry, "\n@@", its name, a line end and its bytes. */
#ifndef GCOST_TESTS_FUZZ_BUNDLE_H
#define GCOST_TESTS_FUZZ_BUNDLE_H

#include <stddef.h>
#include <stdint.h>

/* Zips the bundle, reads it and analyzes it. Aborts on a refusal that gives no reason. */
int analyze_bundle(const uint8_t *data, size_t size);

/* Changes one entry whose name ends with `suffix`, and returns the bundle's new size. */
size_t mutate_bundle(uint8_t *data, size_t size, size_t capacity, unsigned seed,
                     const char *suffix);

#endif
