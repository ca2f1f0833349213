#include "scenarios/serving/would_fit.h"

#include "hwdb/hwdb.h"
#include "scenarios/serving/loading.h"

#include <inttypes.h>
#include <math.h>

/* Narrower types, the widest first. A runtime has only some of them. */
static const gcost_precision narrower[] = {GCOST_FP8,    GCOST_Q8_0,   GCOST_PRECISION_INT8,
                                           GCOST_Q6_K,   GCOST_Q4_K_M, GCOST_PRECISION_INT4,
                                           GCOST_Q3_K_M, GCOST_Q2_K};

/* A context shorter than this is no advice. */
enum { LEAST_CONTEXT = 64 };

double gcost_lacking_bytes(const gcost_service *service)
{
    const gcost_room *room = &service->room;
    return gcost_is_engine(gcost_engine_of(&service->target))
               ? room->request_bytes - room->pool_bytes
               : gcost_memory_total(&service->memory) - gcost_memory_available(&service->target);
}

static gcost_status would_fit(gcost_decoder *decoder, const gcost_target *target, gcost_load load,
                              bool *fits, gcost_error *err)
{
    gcost_service trial = {0};
    if (gcost_is_engine(gcost_engine_of(target))) {
        GCOST_TRY(gcost_engine_room(decoder, target, load, &trial.room, err));
        trial.fits = trial.room.most_requests >= 1;
    } else {
        GCOST_TRY(gcost_serve_load(decoder, target, load, &trial, err));
    }
    *fits = trial.fits && !trial.refusal;
    return GCOST_OK;
}

static gcost_status try_gpus(gcost_decoder *decoder, const gcost_service *service,
                             gcost_strings *ways, gcost_error *err)
{
    const gcost_target *now = &service->target;
    bool fits = false;
    for (int gpus = 2; !fits && gpus <= now->device->link.most_gpus; gpus *= 2) {
        gcost_target target = *now;
        const bool elsewhere = now->instance && now->instance->gpus < gpus;
        target.instance = elsewhere ? NULL : now->instance;
        if (gpus > now->gpus && !gcost_with_gpus(decoder, &target, gpus))
            GCOST_TRY(would_fit(decoder, &target, service->load, &fits, err));
        if (fits)
            gcost_strings_add(decoder->arena, ways, "%s%s%s--gpus %d", elsewhere ? "--on " : "",
                              elsewhere ? now->device->id : "", elsewhere ? " " : "", gpus);
    }
    return GCOST_OK;
}

static gcost_status try_precisions(gcost_decoder *decoder, const gcost_service *service,
                                   gcost_strings *ways, gcost_error *err)
{
    bool fits = false;
    for (size_t i = 0; !fits && i < GCOST_COUNT_OF(narrower); i++) {
        gcost_target target = service->target;
        target.precision = narrower[i];
        if (gcost_target_reason(&target, NULL) == GCOST_OK && !gcost_type_refusal(decoder, &target))
            GCOST_TRY(would_fit(decoder, &target, service->load, &fits, err));
        if (fits)
            gcost_strings_add(decoder->arena, ways, "--precision %s",
                              gcost_precision_names[narrower[i]]);
    }
    return GCOST_OK;
}

/* A window or a state makes a request's cache less than linear in its length, so the length that
 * proportion gives is tried, and halved until it fits. */
static gcost_status try_contexts(gcost_decoder *decoder, const gcost_service *service,
                                 gcost_strings *ways, gcost_error *err)
{
    gcost_load load = service->load;
    const double whole = (double)(load.prompt_tokens + load.new_tokens);
    const double requests = gcost_is_engine(gcost_engine_of(&service->target))
                                ? 1
                                : (double)service->timetable.requests;
    const double share = service->room.pool_bytes / (service->room.request_bytes * requests);
    bool fits = false;
    for (int64_t tokens = share > 0 && share < 1 ? (int64_t)(whole * share) : 0;
         !fits && tokens >= LEAST_CONTEXT; tokens /= 2) {
        load.new_tokens =
            (int64_t)fmax(1, floor((double)service->load.new_tokens * (double)tokens / whole));
        load.prompt_tokens = (int64_t)fmax(1, (double)(tokens - load.new_tokens));
        GCOST_TRY(would_fit(decoder, &service->target, load, &fits, err));
        if (fits)
            gcost_strings_add(decoder->arena, ways, "%" PRId64 " tokens in a request", tokens);
    }
    return GCOST_OK;
}

gcost_status gcost_find_what_fits(gcost_decoder *decoder, const gcost_service *service,
                                  const char **advice, gcost_error *err)
{
    gcost_arena *arena = decoder->arena;
    gcost_strings ways = {0};
    GCOST_TRY(try_gpus(decoder, service, &ways, err));
    GCOST_TRY(try_precisions(decoder, service, &ways, err));
    GCOST_TRY(try_contexts(decoder, service, &ways, err));
    if (service->room.most_requests >= 1)
        gcost_strings_add(arena, &ways, "a batch of about %.0f", service->room.most_requests);
    *advice = gcost_arena_printf(
        arena, "%sa narrower type or a shorter context would not be enough by itself",
        service->target.device->kind == GCOST_GPU ? "more GPUs, " : "");
    for (size_t i = 0; i < ways.count; i++)
        *advice = i ? gcost_arena_printf(arena, "%s, or with %s", *advice, ways.at[i])
                    : gcost_arena_printf(arena, "it would fit with %s", ways.at[i]);
    return gcost_arena_status(arena, err);
}
