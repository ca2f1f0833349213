/* A decoder's calls and an engine's steps, each made once for all the targets that need it. */
#ifndef GCOST_SCENARIOS_SERVING_DECODER_H
#define GCOST_SCENARIOS_SERVING_DECODER_H

#include "base/notes.h"
#include "estimators/latency/estimate.h"
#include "ops/resolver/resolve.h"
#include "scenarios/serving/encoder.h"

/* Set the first four fields. All that it makes lives in the arena, and holds the model open. */
typedef struct {
    const gcost_model *model;
    gcost_bindings bindings; /* the sizes that the user gave */
    gcost_arena *arena;
    gcost_notes *notes; /* may be NULL */
    gcost_map models, calls;
    const int64_t *windows, *taken; /* of an exported decoder's caches */
    int64_t longest;                /* the most positions that it is known to have */
    const gcost_encoder *encoder;   /* or NULL */
    int64_t encoded;                /* the length of its result */
} gcost_decoder;

/* Fails unless the model generates tokens with a cache. */
gcost_status gcost_open_decoder(gcost_decoder *decoder, gcost_load load, gcost_error *err);

/* Why the model cannot be spread over the target's GPUs; NULL if it can. */
const char *gcost_split_refusal(gcost_decoder *decoder, const gcost_target *target);

/* One call on one of the target's GPUs: `batch` sequences get `tokens` tokens after `past`. The
 * estimate has no prediction yet. */
gcost_status gcost_plan_call(gcost_decoder *decoder, const gcost_target *target, int64_t batch,
                             int64_t tokens, int64_t past, gcost_estimate *call, gcost_error *err);

/* The same for a step of the target's runtime, with its prediction. */
gcost_status gcost_estimate_pass(gcost_decoder *decoder, const gcost_target *target,
                                 gcost_pass pass, gcost_estimate *estimate, gcost_error *err);

/* What one sequence of `tokens` tokens keeps in the cache of that call's GPU. */
double gcost_request_bytes(const gcost_decoder *decoder, const gcost_estimate *call,
                           int64_t tokens);

/* The logits that a call gives for each token. */
double gcost_vocabulary_of(const gcost_estimate *call);

/* The GPUs that each take a part of every layer. */
int gcost_shards_of(const gcost_target *target);

const gcost_engine *gcost_engine_of(const gcost_target *target);
gcost_engine_limits gcost_limits_of(const gcost_target *target);

#endif
