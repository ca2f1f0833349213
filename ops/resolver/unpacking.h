/* Finds the weights that a graph unpacks for itself, with shifts and masks or a table of codes, as
 * GPTQ's, AWQ's and MXFP4's reference code does. */
#ifndef GCOST_OPS_RESOLVER_UNPACKING_H
#define GCOST_OPS_RESOLVER_UNPACKING_H

#include "ops/resolver/resolver.h"

typedef struct {
    bool packed;                /* it is unpacked into a weight */
    gcost_dim values;           /* how many it then holds; unknown if we cannot tell */
    const gcost_stored *serves; /* the packed tensor whose scales, zero points or codes it is */
} gcost_unpacking;

/* One for each stored tensor, by its id. NULL if memory ran out. */
const gcost_unpacking *gcost_find_unpacking(gcost_resolver *resolver);

#endif
