/* A model's file with only what another machine needs to run it. */
#ifndef GCOST_PARSER_STRIP_STRIP_H
#define GCOST_PARSER_STRIP_STRIP_H

#include "base/wire.h"
#include "ops/resolver/resolve.h"

typedef struct {
    gcost_buffer file;
    bool has_stand_ins; /* so it runs on other numbers than the model's own */
} gcost_stripped;

/* `graph` is `file`, resolved at `bindings`. Fails if the copy would resolve to another graph. The
 * caller frees out->file.data, also after a failure. */
gcost_status gcost_strip(gcost_bytes_view file, const gcost_graph *graph,
                         const gcost_bindings *bindings, gcost_stripped *out, gcost_error *err);

#endif
