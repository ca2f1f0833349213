/* Reads a model from a file, a folder or a pipe. */
#ifndef GCOST_PARSER_OPEN_H
#define GCOST_PARSER_OPEN_H

#include "ir/model.h"

/* "-" is standard input. On failure *out is NULL, and the message starts with the path. */
gcost_status gcost_parse_path(const char *path, gcost_model **out, gcost_error *err);

#endif
