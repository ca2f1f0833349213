/* Finds the tokens, mask and key-value cache among a decoder's inputs, and sizes them for a call.
 */
#ifndef GCOST_SCENARIOS_DECODER_H
#define GCOST_SCENARIOS_DECODER_H

#include "estimators/latency/estimate.h"
#include "ops/resolver/resolve.h"

/* Adds to `bindings` the sizes of a call on `tokens` tokens after `past` earlier ones. `windows` is
 * NULL, or as gcost_find_windows() gives it. Fails if the model takes no cache whose length is
 * free.
 */
gcost_status gcost_bind_decoder(const gcost_model *model, int64_t tokens, int64_t past,
                                const int64_t *windows, gcost_arena *arena,
                                gcost_bindings *bindings, gcost_error *err);

/* From a call that has been given `tokens` tokens, past or new: for each input, the most that the
 * model keeps in it, or 0 if it keeps them all. NULL if none slides. */
const int64_t *gcost_find_windows(const gcost_graph *call, int64_t tokens, gcost_arena *arena);

/* What the caches of a step take, over the whole batch, once `tokens` have gone through them. */
double gcost_cache_bytes(const gcost_estimate *step, int64_t tokens, const int64_t *windows);

#endif
