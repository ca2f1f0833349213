/* A model's file with only what another machine needs to run it. */
#ifndef GCOST_RUNNER_CLIENT_SENDING_H
#define GCOST_RUNNER_CLIENT_SENDING_H

#include "ops/resolver/resolve.h"
#include "parser/strip/strip.h"

/* Marks the values that the model's run depends on. */
void gcost_find_needs(gcost_stripper *s, const gcost_model *model);

/* `graph` is `file`, resolved at `bindings`. Fails if the copy would resolve to another graph. The
 * caller frees out->file.data, also after a failure. */
gcost_status gcost_strip(gcost_bytes_view file, const gcost_graph *graph,
                         const gcost_bindings *bindings, gcost_stripped *out, gcost_error *err);

#endif
