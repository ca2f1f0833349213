#include "scenarios/serving/service.h"

#include "estimators/latency/evidence.h"
#include "estimators/latency/terms.h"
#include "scenarios/forecast.h"
#include "scenarios/serving/loading.h"

#include <math.h>

/* More GPUs are chosen only if they lower the price by this factor. */
static const double least_saving = 1.05;

const char *gcost_with_gpus(gcost_decoder *decoder, gcost_target *target, int gpus)
{
    const gcost_instance *const *sizes = target->other_sizes;
    for (; sizes && target->instance && target->instance->gpus < gpus; sizes++)
        target->instance = *sizes;
    target->other_sizes = sizes;
    target->gpus = gpus;
    const gcost_instance *instance = target->instance;
    const double most = gcost_link_of((gcost_machine){target->device, instance}).most_gpus;
    if (gpus <= most)
        return gcost_split_refusal(decoder, target);
    if (target->device->kind != GCOST_GPU)
        return "--gpus is for GPUs";
    if (instance && instance->gpus < gpus)
        return gcost_arena_printf(decoder->arena, "the instance has %.0f GPU%s, and not %d",
                                  instance->gpus, instance->gpus > 1 ? "s" : "", gpus);
    return most > 1 ? gcost_arena_printf(decoder->arena, "its link joins at most %.0f GPUs", most)
                    : "no link between several of these GPUs is known";
}

static gcost_status choose_gpus(gcost_decoder *decoder, gcost_service *service, gcost_error *err)
{
    const gcost_target given = service->target;
    service->refusal = gcost_with_gpus(decoder, &service->target, given.gpus ? given.gpus : 1);
    if (service->refusal || !gcost_is_engine(gcost_engine_of(&given)))
        return GCOST_OK;
    GCOST_TRY(gcost_engine_room(decoder, &service->target, service->load, &service->room, err));
    const double wanted =
        fmin(fmax(1, (double)service->load.requests), gcost_limits_of(&given).most_sequences);
    for (int gpus = 2;
         !given.gpus && service->room.most_requests < wanted && gpus <= GCOST_MOST_CHOSEN_GPUS;
         gpus *= 2) {
        gcost_target more = given;
        /* One that is for rent is not given up for a larger one that is not, if it holds any. */
        if (gcost_with_gpus(decoder, &more, gpus) ||
            (gcost_splits_groups(decoder, &more) && service->room.most_requests >= 1) ||
            (given.instance && !more.instance && service->room.most_requests >= 1))
            continue;
        service->target = more;
        GCOST_TRY(gcost_engine_room(decoder, &more, service->load, &service->room, err));
    }
    return GCOST_OK;
}

/* An engine that does not reserve for a request's later tokens runs as many as fit halfway
 * through. Where not even one fits, the times are those of a device that had the memory. */
static int64_t most_running(const gcost_service *service)
{
    const gcost_engine *engine = gcost_engine_of(&service->target);
    const gcost_room *room = &service->room;
    const double used = engine->reserves_whole ? room->request_bytes : room->midway_bytes;
    const double held = room->most_requests >= 1 ? floor(room->pool_bytes / fmax(used, 1))
                                                 : fmax(1, (double)service->load.requests);
    return (int64_t)fmin(held, gcost_limits_of(&service->target).most_sequences);
}

static gcost_status estimate_steps(gcost_decoder *decoder, gcost_service *service, int64_t room,
                                   gcost_error *err)
{
    const gcost_target *target = &service->target;
    service->timetable =
        gcost_timetable_of(service->load, gcost_engine_of(target), gcost_limits_of(target), room);
    for (size_t i = 0; i < service->timetable.step_count; i++) {
        GCOST_TRY(gcost_estimate_pass(decoder, target, service->timetable.steps[i],
                                      &service->steps[i], err));
        if (!service->refusal)
            service->refusal = service->steps[i].plan->refusal;
    }
    return GCOST_OK;
}

static gcost_status serve_with_engine(gcost_decoder *decoder, gcost_service *service,
                                      gcost_error *err)
{
    GCOST_TRY(estimate_steps(decoder, service, most_running(service), err));
    const gcost_room *room = &service->room;
    const double cache = (double)service->timetable.running * room->request_bytes;
    service->fits = room->most_requests != 0;
    service->memory = room->fixed;
    service->memory.bytes[GCOST_MEMORY_KV_CACHE] =
        round(service->fits ? fmin(cache, room->pool_bytes) : room->request_bytes);
    service->memory.least_bytes = gcost_memory_total(&service->memory);
    return GCOST_OK;
}

/* A separate encoder is a second session in the same process, and keeps its memory. */
static gcost_status add_encoder(gcost_decoder *decoder, gcost_service *service, gcost_error *err)
{
    const size_t step = gcost_add_encoding(&service->timetable);
    const gcost_estimate *call = &service->steps[step];
    gcost_memory *memory = &service->memory;
    GCOST_TRY(gcost_estimate_pass(decoder, &service->target, service->timetable.steps[step],
                                  &service->steps[step], err));
    const double before = gcost_memory_total(memory);
    memory->bytes[GCOST_MEMORY_WEIGHTS] += call->memory.bytes[GCOST_MEMORY_WEIGHTS];
    memory->bytes[GCOST_MEMORY_ACTIVATIONS] += call->memory.bytes[GCOST_MEMORY_ACTIVATIONS];
    for (size_t cause = 0; cause < GCOST_COUNT_OF(memory->runtime_bytes); cause++)
        if (cause != GCOST_FOR_PROCESS && cause != GCOST_FOR_LIBRARIES)
            gcost_memory_add_cause(memory, cause, call->memory.runtime_bytes[cause]);
    memory->least_bytes += gcost_memory_total(memory) - before;
    memory->known &= call->memory.known;
    service->refusal = service->refusal ? service->refusal : call->plan->refusal;
    return GCOST_OK;
}

static gcost_status serve_batch(gcost_decoder *decoder, gcost_service *service, int64_t requests,
                                gcost_error *err)
{
    GCOST_TRY(estimate_steps(decoder, service, requests, err));
    const gcost_estimate *typical = &service->steps[service->timetable.typical];
    /* An exported graph may have a batch of its own. */
    requests = service->timetable.requests = service->timetable.running =
        typical->summary->graph->batch;
    const double request_bytes = gcost_request_bytes(
        decoder, typical, service->load.prompt_tokens + service->load.new_tokens);
    service->memory = typical->memory;
    for (size_t i = 0; i < service->timetable.step_count; i++)
        service->memory = gcost_memory_of_either(&service->memory, &service->steps[i].memory);
    gcost_memory_count_cache(&service->memory, request_bytes * (double)requests);
    if (decoder->encoder && decoder->encoder->model)
        GCOST_TRY(add_encoder(decoder, service, err));
    service->fits = !gcost_memory_exceeds(&service->memory, &service->target);
    service->room = gcost_batch_room(&service->target, service->memory, request_bytes, requests);
    return GCOST_OK;
}

/* The room that one request leaves is a first guess at the largest batch. */
static gcost_status serve_in_batches(gcost_decoder *decoder, gcost_service *service,
                                     gcost_error *err)
{
    if (service->load.kind != GCOST_OFFLINE)
        return serve_batch(decoder, service, service->load.requests, err);
    GCOST_TRY(serve_batch(decoder, service, 1, err));
    for (int64_t batch = INT64_MAX; batch > 1 && service->room.most_requests >= 1;) {
        batch = (int64_t)fmin(service->room.most_requests, (double)(batch - 1));
        GCOST_TRY(serve_batch(decoder, service, batch, err));
        if (service->fits)
            break;
    }
    return GCOST_OK;
}

gcost_pass_sum gcost_request_passes(const gcost_service *service)
{
    gcost_pass_sum sum = service->timetable.first_token;
    for (size_t i = 0; i < service->timetable.next_token.count; i++) {
        sum.at[sum.count] = service->timetable.next_token.at[i];
        sum.at[sum.count++].count *= (double)(service->load.new_tokens - 1);
    }
    return sum;
}

/* An engine is fitted to whole loads, each of which its decoding step stands for. */
static gcost_latency time_of(const gcost_service *service, const gcost_coefficients *with,
                             const gcost_pass_sum *passes)
{
    gcost_latency sum = {.threads = service->steps[0].prediction.threads};
    for (size_t i = 0; i < passes->count; i++) {
        const gcost_pass_count *each = &passes->at[i];
        gcost_add_time(&sum, &service->steps[each->step].prediction,
                       each->count * gcost_share_of(with, each->share));
    }
    const gcost_latency *typical = &service->steps[service->timetable.typical].prediction;
    if (gcost_is_engine(gcost_engine_of(&service->target))) {
        sum.evidence = typical->evidence;
        sum.low_s = sum.latency_s * typical->low_s / typical->latency_s;
        sum.high_s = sum.latency_s * typical->high_s / typical->latency_s;
    }
    return sum;
}

static void widen_for_waiting(const gcost_target *target, gcost_latency *time)
{
    const double spread = gcost_waiting_spread_of(target, time->high_s / time->latency_s);
    time->low_s = time->latency_s / spread;
    time->high_s = time->latency_s * spread;
}

static gcost_status serve_load(gcost_decoder *decoder, const gcost_target *target, gcost_load load,
                               gcost_service *service, gcost_error *err)
{
    const bool has_engine = gcost_is_engine(gcost_engine_of(target));
    *service = (gcost_service){.target = gcost_as_loaded(decoder->model, *target), .load = load};
    service->refusal = gcost_type_refusal(decoder, &service->target);
    if (!service->refusal)
        GCOST_TRY(choose_gpus(decoder, service, err));
    if (service->refusal)
        return GCOST_OK;
    GCOST_TRY((has_engine ? serve_with_engine : serve_in_batches)(decoder, service, err));
    const gcost_coefficients with = gcost_coefficients_of(target, GCOST_TIER_COUNT);
    const gcost_pass_sum request = gcost_request_passes(service);
    service->first_token = time_of(service, &with, &service->timetable.first_token);
    service->next_token = time_of(service, &with, &service->timetable.next_token);
    service->request = time_of(service, &with, &request);
    if (has_engine && load.kind != GCOST_STATIC_BATCH)
        widen_for_waiting(target, &service->first_token);
    return GCOST_OK;
}

static double cost_of_request(const gcost_service *service)
{
    const double price = gcost_usd_per_million(&service->target, 1);
    return (price > 0 ? price : service->target.gpus) * service->request.latency_s /
           (double)service->timetable.requests;
}

/* An offline run has no number of requests to hold. More GPUs leave more room for the cache, so it
 * takes the count that makes a request cheapest. */
gcost_status gcost_serve_load(gcost_decoder *decoder, const gcost_target *target, gcost_load load,
                              gcost_service *service, gcost_error *err)
{
    GCOST_TRY(serve_load(decoder, target, load, service, err));
    if (load.kind != GCOST_OFFLINE || target->gpus || service->refusal || !service->fits)
        return GCOST_OK;
    for (int gpus = 2 * service->target.gpus; gpus <= GCOST_MOST_CHOSEN_GPUS; gpus *= 2) {
        gcost_target more = *target;
        gcost_service other;
        if (gcost_with_gpus(decoder, &more, gpus) || gcost_splits_groups(decoder, &more) ||
            !more.instance != !service->target.instance)
            continue;
        GCOST_TRY(serve_load(decoder, &more, load, &other, err));
        if (!other.refusal && cost_of_request(&other) * least_saving < cost_of_request(service))
            *service = other;
    }
    return GCOST_OK;
}
