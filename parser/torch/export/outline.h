/* Finds the parts of a JSON text without parsing them, so that jansson is given only those that
 * matter. Most of an exported graph is stack traces and repeated tensor types, and jansson's tree
 * of the whole would take most of a run's time and memory. */
#ifndef GCOST_PARSER_TORCH_EXPORT_OUTLINE_H
#define GCOST_PARSER_TORCH_EXPORT_OUTLINE_H

#include "parser/torch/archive.h"

#include <jansson.h>

/* A walk over an object's members or an array's items. Start it as {.rest = text}; an absent or
 * null text has none. */
typedef struct {
    gcost_archive_span rest;
    gcost_archive_span key, value; /* a key keeps its quotes */
    char closer;
    bool broken; /* the walk ended because the text is not JSON */
} gcost_outline;

bool gcost_outline_next(gcost_outline *walk);
gcost_status gcost_outline_status(const gcost_outline *walk, gcost_error *err);

typedef struct {
    const char *key;
    gcost_archive_span *value; /* left empty if the key is absent */
} gcost_outline_field;

/* Finds several members in one pass. `fields` ends with {0}. */
gcost_status gcost_outline_find(gcost_archive_span object, const gcost_outline_field *fields,
                                gcost_error *err);

/* The caller releases *out. */
gcost_status gcost_outline_parse(gcost_archive_span text, json_t **out, gcost_error *err);

/* A JSON string's text; "" for anything else. */
const char *gcost_outline_string(gcost_arena *arena, gcost_archive_span text);

#endif
