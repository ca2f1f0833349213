#include "scenarios/serving/room.h"

#include "ir/description.h"

#include <math.h>

/* The most that a step holds beside the cache: that of a full budget of prompts' tokens or, if it
 * is more, of sampling for as many requests as may run. Engines find this out by trying both. */
static gcost_status find_step_memory(gcost_decoder *decoder, const gcost_target *target,
                                     gcost_load load, gcost_memory *memory, gcost_error *err)
{
    const gcost_engine_limits limits = gcost_limits_of(target);
    const gcost_description *description = decoder->model->description;
    const double longest = description && description->max_context
                               ? (double)description->max_context
                               : (double)load.prompt_tokens;
    const double tokens = fmin(limits.step_tokens, longest);
    const double batch = floor(limits.step_tokens / tokens);
    gcost_estimate full;
    gcost_status status =
        gcost_plan_call(decoder, target, (int64_t)batch, (int64_t)tokens, 0, &full, err);
    /* Only trying shows whether an exported graph has a batch built into its reshapes. A failure
     * of any other cause comes again at batch 1. */
    if (status != GCOST_OK && status != GCOST_NO_MEMORY && !description)
        status = gcost_plan_call(decoder, target, 1, (int64_t)tokens, 0, &full, err);
    GCOST_TRY(status);
    *memory = full.memory;
    /* A paged call of an exported graph allocates no cache. */
    if (description)
        gcost_memory_count_cache(memory,
                                 batch * gcost_request_bytes(decoder, &full, (int64_t)tokens));
    memory->bytes[GCOST_MEMORY_KV_CACHE] = 0;
    const double sampling =
        limits.most_sequences * gcost_vocabulary_of(&full) * gcost_engine_of(target)->logit_bytes;
    double *activations = &memory->bytes[GCOST_MEMORY_ACTIVATIONS];
    *activations = round(fmax(*activations, sampling));
    return GCOST_OK;
}

static void size_pool(const gcost_target *target, gcost_room *room)
{
    const gcost_engine_limits limits = gcost_limits_of(target);
    const double available = gcost_memory_available(target);
    const bool chosen = target->memory_fraction > 0;
    const double fraction = chosen ? target->memory_fraction : limits.fraction;
    const double offered = available - (chosen ? 0 : limits.reserve_bytes);
    const double fixed = gcost_memory_total(&room->fixed);
    switch (gcost_engine_of(target)->fraction_meaning) {
    case GCOST_FRACTION_HOLDS_ALL:
        room->pool_bytes = fraction * offered - fixed;
        break;
    case GCOST_FRACTION_HOLDS_STATIC:
        room->pool_bytes = fraction * offered - room->fixed.bytes[GCOST_MEMORY_WEIGHTS] -
                           room->fixed.runtime_bytes[GCOST_FOR_PROCESS];
        break;
    case GCOST_FRACTION_OF_FREE:
        room->pool_bytes = fraction * (offered - fixed);
        break;
    }
    room->pool_bytes =
        available > 0 && room->fixed.known ? fmin(room->pool_bytes, available - fixed) : NAN;
}

gcost_status gcost_engine_room(gcost_decoder *decoder, const gcost_target *target, gcost_load load,
                               gcost_room *room, gcost_error *err)
{
    const gcost_engine *engine = gcost_engine_of(target);
    const double stages = engine->splits_layers ? fmax(1, target->gpus) : 1;
    gcost_estimate call;
    GCOST_TRY(find_step_memory(decoder, target, load, &room->fixed, err));
    GCOST_TRY(gcost_plan_call(decoder, target, 1, 1, 1, &call, err));
    room->fixed.bytes[GCOST_MEMORY_WEIGHTS] =
        round(room->fixed.bytes[GCOST_MEMORY_WEIGHTS] / stages);
    if (target->gpus > 1)
        gcost_memory_add_cause(&room->fixed, GCOST_FOR_LIBRARIES, engine->parallel_bytes);
    room->fixed.least_bytes = gcost_memory_total(&room->fixed);
    room->request_bytes =
        gcost_request_bytes(decoder, &call, load.prompt_tokens + load.new_tokens) / stages;
    room->midway_bytes =
        gcost_request_bytes(decoder, &call, load.prompt_tokens + (load.new_tokens + 1) / 2) /
        stages;
    size_pool(target, room);
    room->most_requests = floor(fmax(room->pool_bytes, 0) / fmax(room->request_bytes, 1));
    room->most_requests = isnan(room->pool_bytes) ? NAN : room->most_requests;
    return GCOST_OK;
}

gcost_room gcost_batch_room(const gcost_target *target, gcost_memory needed, double request_bytes,
                            int64_t requests)
{
    gcost_room room = {needed, request_bytes, NAN, NAN};
    const double available = gcost_memory_available(target), *causes = needed.runtime_bytes;
    const double growing = needed.bytes[GCOST_MEMORY_ACTIVATIONS] +
                           needed.bytes[GCOST_MEMORY_KV_CACHE] + causes[GCOST_FOR_WORKSPACE] +
                           causes[GCOST_FOR_ALLOCATOR];
    if (available > 0 && needed.known && growing > 0) {
        const double left = available - (gcost_memory_total(&needed) - growing);
        const double most = left / growing * (double)requests;
        room.pool_bytes = most * request_bytes;
        room.most_requests = floor(fmax(most, 0));
    }
    room.fixed.bytes[GCOST_MEMORY_KV_CACHE] = 0;
    return room;
}
