/* Builds PyTorch archives in memory, and prints what the readers make of them. */
#ifndef GCOST_TESTS_TORCH_FIXTURE_H
#define GCOST_TESTS_TORCH_FIXTURE_H

#include "parser/torch/torch.h"

#include <criterion/criterion.h>
#include <string.h>

/* A size of 0 means that of the text. A list of these ends with {0}. */
typedef struct {
    const char *name, *bytes;
    size_t size;
} zip_entry;

#define BYTES(literal) literal, sizeof(literal) - 1

typedef struct {
    unsigned char bytes[16384];
    size_t size;
} zip_bytes;

/* `graph` is "inputs; results = operator(operands); ...; -> outputs", with blocks in braces and
 * "@module" after a call outside the root. `stored` is "name:kind:shape ...". */
typedef struct {
    gcost_status status;
    char error[sizeof(gcost_error)];
    char graph[4096], stored[1024], notes[1024];
    int64_t absent_bytes;
} torch_reading;

zip_bytes zip_of(const zip_entry *entries, bool deflate);
torch_reading read_torch_bytes(const zip_bytes *zip);
torch_reading read_torch_entries(const zip_entry *entries);

/* Reads the archive many times, each with a few bytes of one entry changed. Returns how many were
 * refused; each of those must say why. */
int read_torch_damaged(const zip_entry *entries, int rounds);

#define assert_read(reading, field, expected)                                                      \
    do {                                                                                           \
        const torch_reading found_ = (reading);                                                    \
        cr_assert_eq(found_.status, GCOST_OK, "%s", found_.error);                                 \
        cr_assert_str_eq(found_.field, expected, "got %s", found_.field);                          \
    } while (0)

#define assert_unread(reading, part)                                                               \
    do {                                                                                           \
        const torch_reading found_ = (reading);                                                    \
        cr_assert_neq(found_.status, GCOST_OK, "accepted, giving %s", found_.graph);               \
        cr_assert(strstr(found_.error, part), "no '%s' in: %s", part, found_.error);               \
    } while (0)

#endif
