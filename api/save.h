/* Writes files whole or not at all, and never in place of what users made or measured. */
#ifndef GCOST_API_SAVE_H
#define GCOST_API_SAVE_H

#include "hwdb/device_file.h"

/* Whether writing can be expected to work, for asking before minutes of timing. */
gcost_status gcost_check_writable(const char *path, gcost_error *err);

/* Replaces whatever is there. A link stays a link, and a file keeps its mode and its owner. */
gcost_status gcost_write_whole(const char *path, const void *bytes, size_t size, gcost_error *err);

/* gcost_device_file_add() on the file at `path`. With `trial`, it writes nothing. */
gcost_status gcost_save_device_file(const char *path, const gcost_hwdb *db,
                                    const gcost_fitted *layers, bool calibrations, bool trial,
                                    gcost_error *err);

#endif
