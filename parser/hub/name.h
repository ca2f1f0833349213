/* hf:ORG/NAME[@REVISION][/FILE] */
#ifndef GCOST_PARSER_HUB_NAME_H
#define GCOST_PARSER_HUB_NAME_H

#include "base/arena.h"

#define GCOST_HUB_PREFIX "hf:"

/* No part of any of these is empty, "." or "..", so each is safe within a path or a URL's path. */
typedef struct {
    const char *repository; /* "ORG/NAME", or an old name without ORG */
    const char *revision;   /* "main" unless given */
    const char *path;       /* of a file or a folder in it; "" for the top */
} gcost_hub_name;

gcost_status gcost_read_hub_name(const char *text, gcost_arena *arena, gcost_hub_name *name,
                                 gcost_error *err);

bool gcost_is_commit_hash(const char *text);

/* Whether a path stays within the folder that it is joined to. */
bool gcost_is_inner_path(const char *path);

#endif
