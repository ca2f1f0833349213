/* An exported decoder's call as an engine runs it, and the copies of its cache that it makes
 * otherwise. */
#ifndef GCOST_SCENARIOS_SERVING_PAGED_H
#define GCOST_SCENARIOS_SERVING_PAGED_H

#include "ir/graph.h"

/* For each tensor, by its id: the cache input that it is, or that it is made from without a
 * product; NULL if there is none. NULL if memory ran out. */
const gcost_tensor **gcost_trace_caches(const gcost_graph *graph, gcost_arena *arena);

/* Rewrites a call on `tokens` new tokens. Each attention then writes its new keys and values into
 * the cache, and reads each key head there once. The logits are the last position's. What only
 * joined or repeated the cache, or built a mask, no longer runs. `windows` is NULL, or as
 * gcost_probe_windows() gives it. A failure shows in the arena. */
void gcost_page_call(gcost_graph *graph, int64_t tokens, const int64_t *windows,
                     gcost_arena *arena);

#endif
