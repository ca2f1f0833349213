/* The environment variables of huggingface_hub, with its defaults and its older names. */
#ifndef GCOST_PARSER_HUB_SETTINGS_H
#define GCOST_PARSER_HUB_SETTINGS_H

#include "base/arena.h"

bool gcost_hub_is_offline(void);

/* The folder that holds a folder for each repository. */
const char *gcost_hub_cache(gcost_arena *arena);

typedef struct {
    const char *url;   /* with no slash at its end */
    const char *token; /* NULL if there is none */
} gcost_hub_endpoint;

gcost_status gcost_read_hub_endpoint(gcost_arena *arena, gcost_hub_endpoint *endpoint,
                                     gcost_error *err);

#endif
