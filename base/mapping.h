/* A whole file, mapped for reading. */
#ifndef GCOST_BASE_MAPPING_H
#define GCOST_BASE_MAPPING_H

#include "base/buffer.h"

gcost_status gcost_map_file(const char *path, gcost_bytes_view *file, gcost_error *err);
void gcost_unmap_file(gcost_bytes_view file); /* accepts {0} */

#endif
