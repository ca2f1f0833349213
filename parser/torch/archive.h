/* The entries of a PyTorch zip archive, named without the folder that holds them all. */
#ifndef GCOST_PARSER_TORCH_ARCHIVE_H
#define GCOST_PARSER_TORCH_ARCHIVE_H

#include "base/arena.h"
#include "parser/source.h"

#include <string.h>
#include <zip.h>

/* Must stay where it is while open. */
typedef struct {
    gcost_arena scratch; /* for whatever a reader needs only while it reads */
    zip_t *zip;
    const char *root;           /* "archive/", or "" */
    bool big_endian;            /* of tensor data */
    const gcost_source *source; /* NULL if it is itself an entry of another archive */
    zip_file_t *entry;
    int64_t size, position, inflated_bytes;
    GCOST_LIST(struct gcost_storage_range) ranges; /* of the tensors stored so far; see storage.c */
    zip_error_t error;
} gcost_archive;

typedef struct {
    const char *at, *end;
} gcost_archive_span;

static inline size_t gcost_span_size(gcost_archive_span span)
{
    return span.at ? (size_t)(span.end - span.at) : 0;
}

/* Inline, so that a literal's length is a constant. */
static inline bool gcost_span_is(gcost_archive_span span, const char *text)
{
    const size_t size = strlen(text);
    return span.at && gcost_span_size(span) == size && memcmp(span.at, text, size) == 0;
}

/* On failure there is nothing to close. */
gcost_status gcost_archive_open(gcost_archive *archive, const gcost_source *source,
                                gcost_error *err);
/* The same for an archive that is an entry of `outer`, which must not be compressed. */
gcost_status gcost_archive_open_inner(gcost_archive *archive, gcost_archive *outer,
                                      const char *name, gcost_error *err);
void gcost_archive_close(gcost_archive *archive);

/* Fails once the scratch arena and the model's together have run out, or are past the limit. */
gcost_status gcost_archive_check_memory(const gcost_archive *archive, const gcost_arena *model,
                                        gcost_error *err);

/* Inflated; negative if there is no such entry. */
int64_t gcost_archive_size(gcost_archive *archive, const char *name);

static inline bool gcost_archive_has(gcost_archive *archive, const char *name)
{
    return gcost_archive_size(archive, name) >= 0;
}

/* The next entry, from *index on, that has this prefix and suffix. NULL after the last. */
const char *gcost_archive_next(gcost_archive *archive, const char *prefix, const char *suffix,
                               int64_t *index);

/* Inflates a whole entry into the scratch arena, followed by a NUL, and checks its CRC. */
gcost_status gcost_archive_read(gcost_archive *archive, const char *name, int64_t limit_bytes,
                                gcost_archive_span *out, gcost_error *err);

/* Inflates no more of an entry than its first `size` bytes. */
gcost_status gcost_archive_read_start(gcost_archive *archive, const char *name, void *buffer,
                                      size_t size, gcost_error *err);

#endif
