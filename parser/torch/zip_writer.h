/* Writes a zip archive in memory. */
#ifndef GCOST_PARSER_TORCH_ZIP_WRITER_H
#define GCOST_PARSER_TORCH_ZIP_WRITER_H

#include "base/arena.h"
#include "base/buffer.h"

#include <zip.h>

typedef struct {
    zip_source_t *memory;
    zip_t *zip;
    gcost_arena arena;
    bool failed; /* sticky */
} gcost_zip_writer;

gcost_zip_writer gcost_zip_begin(void);

/* What these read must last until the archive is finished. Zeros shrink some 200 times. */
void gcost_zip_add(gcost_zip_writer *writer, const char *name, const void *bytes, size_t size);
void gcost_zip_add_zeros(gcost_zip_writer *writer, const char *name, uint64_t size);

/* Appends the archive to `out`, and frees the writer. */
gcost_status gcost_zip_finish(gcost_zip_writer *writer, gcost_buffer *out, gcost_error *err);

#endif
