/* Writes files whole or not at all. */
#ifndef GCOST_BASE_FILE_H
#define GCOST_BASE_FILE_H

#include "base/error.h"

/* Whether writing can be expected to work, for asking before minutes of timing. */
gcost_status gcost_check_writable(const char *path, gcost_error *err);

/* Replaces whatever is there. A link stays a link, and a file keeps its mode and its owner. */
gcost_status gcost_write_whole(const char *path, const void *bytes, size_t size, gcost_error *err);

/* Makes those who change one file take turns. Close what it returns, unless that is negative. */
int gcost_lock_file(const char *path);

#endif
