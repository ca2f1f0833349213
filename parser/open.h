/* Reads a model from a file, a folder or a pipe. */
#ifndef GCOST_PARSER_OPEN_H
#define GCOST_PARSER_OPEN_H

#include "ir/model.h"

/* "-" is standard input, and "hf:ORG/NAME" is on the hub unless there is such a file. So give it no
 * name from a file's contents that was not found on disk. On failure *out is NULL, and the message
 * starts with the path. */
gcost_status gcost_parse_path(const char *path, gcost_model **out, gcost_error *err);

#endif
