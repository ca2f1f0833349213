/* Finds the tokens, mask and key-value cache among an exported decoder's inputs, and sizes them for
 * a call.
 */
#ifndef GCOST_SCENARIOS_SERVING_EXPORTED_H
#define GCOST_SCENARIOS_SERVING_EXPORTED_H

#include "estimators/latency/estimate.h"
#include "ops/resolver/resolve.h"

/* Adds to `bindings` the sizes of a call on `tokens` tokens after `past` earlier ones. `windows` is
 * NULL, or as gcost_probe_windows() gives it. Fails if the model takes no cache whose length is
 * free.
 */
gcost_status gcost_bind_decoder(const gcost_model *model, int64_t tokens, int64_t past,
                                const int64_t *windows, gcost_arena *arena,
                                gcost_bindings *bindings, gcost_error *err);

/* Whether it is a cache that grows. */
bool gcost_is_cache_input(const gcost_value *input);

/* Whether some inputs come from an encoder, and their sizes where its result has that length. */
bool gcost_reads_encoder(const gcost_model *model);
void gcost_bind_encoded(const gcost_model *model, int64_t length, gcost_arena *arena,
                        gcost_bindings *bindings);

void gcost_bind_axis(gcost_arena *arena, gcost_bindings *bindings, const gcost_value *input,
                     int axis, int64_t size);

/* For each input, the most tokens that the model keeps in it, or 0 if it keeps them all; NULL if
 * none slides. *taken is the same, or NULL if the model must be given its whole past. */
void gcost_probe_windows(const gcost_model *model, const gcost_bindings *bindings, int64_t prompt,
                         int64_t new_tokens, gcost_arena *arena, const int64_t **windows,
                         const int64_t **taken);

/* What the caches of a step take, over the whole batch, once `tokens` have gone through them. */
double gcost_cache_bytes(const gcost_estimate *step, int64_t tokens, const int64_t *windows);

#endif
