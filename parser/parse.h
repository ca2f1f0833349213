/* Reads a file of any format, which is known by the content. */
#ifndef GCOST_PARSER_PARSE_H
#define GCOST_PARSER_PARSE_H

#include "parser/source.h"
#include "parser/weights/listing.h"

/* The model that is whole in one file. A failure's message starts with `name`. */
gcost_status gcost_parse(const gcost_source *source, const char *name, gcost_model **out,
                         gcost_error *err);

/* Reads a graph into the listing's fresh model, or adds a file of weights to the listing. Of JSON
 * it reads nothing, and only sets *is_json. The `name` helps to say what is wrong with a file. */
gcost_status gcost_read_file(const gcost_source *source, const char *name, gcost_listing *listing,
                             bool *is_json, gcost_error *err);

#endif
