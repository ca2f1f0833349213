/* A whole file, mapped for reading. */
#ifndef GCOST_RUNNER_PROTOCOL_MAPPING_H
#define GCOST_RUNNER_PROTOCOL_MAPPING_H

#include "base/error.h"

typedef struct {
    const unsigned char *data;
    size_t size;
} gcost_bytes_view;

gcost_status gcost_map_file(const char *path, gcost_bytes_view *file, gcost_error *err);
void gcost_unmap_file(gcost_bytes_view file); /* accepts {0} */

#endif
