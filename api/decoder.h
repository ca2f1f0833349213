/* Finds the tokens, mask and key-value cache among a decoder's inputs, and sizes them for a call.
 */
#ifndef GCOST_API_DECODER_H
#define GCOST_API_DECODER_H

#include "estimators/estimate.h"
#include "ops/resolve.h"

/* Adds to `bindings` the sizes of a call on `tokens` tokens after `past` cached ones. Fails if the
 * model takes no cache whose length is free. */
gcost_status gcost_bind_decoder(const gcost_model *model, int64_t tokens, int64_t past,
                                gcost_arena *arena, gcost_bindings *bindings, gcost_error *err);

/* The size of the cache that a call takes, over the whole batch. */
double gcost_cache_bytes(const gcost_estimate *call);

#endif
