/* Reads a model of any format, which is known by the content. */
#ifndef GCOST_PARSER_PARSE_H
#define GCOST_PARSER_PARSE_H

#include "ir/model.h"
#include "parser/source.h"

/* A failure's message starts with `name`. */
gcost_status gcost_parse(const gcost_source *source, const char *name, gcost_model **out,
                         gcost_error *err);

#endif
