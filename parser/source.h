/* A model's bytes, in a file or in memory, read by position so that weights are never touched. */
#ifndef GCOST_PARSER_SOURCE_H
#define GCOST_PARSER_SOURCE_H

#include "base/error.h"

/* How a Git LFS pointer starts. */
#define GCOST_LFS_POINTER "version https://git-lfs"
enum { GCOST_LFS_POINTER_BYTES = sizeof GCOST_LFS_POINTER - 1 };

typedef struct gcost_source gcost_source;
struct gcost_source {
    int fd;                    /* negative unless the bytes are in a file */
    const unsigned char *data; /* NULL unless they are in memory */
    int64_t size;
    const char *path; /* where files beside it are looked for; NULL if nowhere */

    /* For bytes that are elsewhere, such as on a server. The range is within `size`, and not empty.
     */
    gcost_status (*fetch)(const gcost_source *source, int64_t offset, void *buffer, size_t size,
                          gcost_error *err);
    void *context; /* for whoever opened it */
};

/* Reads exactly `size` bytes. Fails with GCOST_BAD_MODEL if the source ends first. */
gcost_status gcost_source_read(const gcost_source *source, int64_t offset, void *buffer,
                               size_t size, gcost_error *err);

#endif
