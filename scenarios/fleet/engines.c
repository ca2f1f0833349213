/* The server of a language model: an engine that batches continuously, on one GPU or several. */
#include "base/number_text.h"
#include "scenarios/fleet/launch.h"
#include "scenarios/fleet/open_loop.h"
#include "scenarios/fleet/server.h"
#include "scenarios/serving/generation.h"
#include "scenarios/serving/loading.h"
#include "scenarios/serving/would_fit.h"
#include "scenarios/time_limits.h"

#include <math.h>

/* A step's time is nearly linear in its requests, so it is predicted only at each power of this. */
enum { RUNG_FACTOR = 2 };

/* The times are in the order of gcost_wait. Each is followed by the fast and the slow end of its
 * range. */
enum {
    MOST_RUNNING,
    FIRST_TOKEN,
    NEXT_TOKEN = FIRST_TOKEN + GCOST_END_COUNT,
    REQUEST = NEXT_TOKEN + GCOST_END_COUNT
};

/* A layout's details. */
typedef struct {
    gcost_decoder *decoder;
    gcost_load load;
    gcost_open_loop engine;
    gcost_forecast alone;            /* of one request, on the replica's own target */
    double factors[GCOST_END_COUNT]; /* of every step's time */
} replica;

static gcost_status read_limits(const gcost_options *options, gcost_arena *arena,
                                gcost_demand *demand, gcost_error *err)
{
    static const char *const names[GCOST_WAIT_COUNT] = {"p95 first token", "each later token",
                                                        "p95 request"};
    const gcost_time_limits limits = gcost_time_limits_of(options);
    demand->limits = gcost_arena_copy(arena, &limits, 1, sizeof limits);
    for (int i = 0; i < GCOST_WAIT_COUNT; i++) {
        const char *before = demand->limits_text;
        if (limits.most_s[i] <= 0)
            return gcost_fail(err, GCOST_BAD_OPTION, "--%s must be above 0",
                              gcost_option_name(gcost_wait_options[i]));
        if (isfinite(limits.most_s[i]))
            demand->limits_text = gcost_arena_printf(
                arena, "%s%s%s within %s", before ? before : "", before ? ", " : "", names[i],
                gcost_time_text(arena, limits.most_s[i]));
    }
    if (gcost_option_list(options, GCOST_OPT_CONCURRENCY).count > 1 ||
        gcost_option_list(options, GCOST_OPT_BATCH).count > 1)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "with --rate, give one --concurrency: the most that a replica admits");
    return gcost_arena_status(arena, err);
}

static gcost_status time_pass(const replica *of, gcost_pass pass, double *seconds, gcost_error *err)
{
    gcost_estimate step;
    GCOST_TRY(gcost_estimate_pass(of->decoder, &of->alone.target, pass, &step, err));
    *seconds = step.prediction.latency_s;
    return GCOST_OK;
}

/* As in the closed loop, the middle chunk of a prompt and the middle of the decoding stand for all.
 * The last rung is the next power, so that replicas share their graphs. */
static gcost_status time_steps(replica *of, gcost_error *err)
{
    gcost_open_loop *engine = &of->engine;
    const int64_t prompt = of->load.prompt_tokens, context = prompt + (of->load.new_tokens - 1) / 2;
    const double chunks = ceil(engine->prompt_tokens / engine->step_tokens);
    const int64_t chunk = (int64_t)ceil(engine->prompt_tokens / chunks);
    const gcost_pass one = {.prompts = 1, .chunk = chunk, .done = (prompt - chunk) / 2};
    gcost_pass full = one;
    full.prompts = (int64_t)fmax(1, floor(engine->step_tokens / engine->prompt_tokens));
    double one_s = 0, full_s = 0;
    GCOST_TRY(time_pass(of, (gcost_pass){.chunk = prompt}, &engine->intake_s, err));
    GCOST_TRY(time_pass(of, one, &one_s, err));
    GCOST_TRY(time_pass(of, full, &full_s, err));
    engine->further_s =
        full.prompts > 1 ? fmax(0, full_s - one_s) / (double)(full.prompts - 1) : chunks * one_s;
    for (int64_t requests = 1; requests / RUNG_FACTOR < engine->most_running;
         requests *= RUNG_FACTOR) {
        gcost_step_times rung = {(double)requests, .prefill_s = one_s};
        gcost_pass mixed = one;
        mixed.decoding = requests;
        mixed.context = context;
        GCOST_TRY(time_pass(of, (gcost_pass){.decoding = requests, .context = context},
                            &rung.decoding_s, err));
        if (engine->mixes_steps && requests > 1)
            GCOST_TRY(time_pass(of, mixed, &rung.prefill_s, err));
        rung.prefill_s *= chunks;
        (void)gcost_push(of->decoder->arena, &engine->rungs, rung);
    }
    return gcost_arena_status(of->decoder->arena, err);
}

typedef struct {
    const gcost_forecaster *forecaster;
    gcost_decoder *decoder;
    gcost_load load;      /* of one request */
    int64_t most_running; /* the user's; 0 or less for as many as fit */
    gcost_replica_layouts *layouts;
    const gcost_summary **summary;
} planner;

/* A replica admits only as many as its cache holds to their ends, so that none is preempted. */
static gcost_status add_layout(const planner *all, size_t index, const gcost_service *service,
                               gcost_error *err)
{
    const gcost_target *target = &service->target;
    const gcost_engine_limits limits = gcost_limits_of(target);
    const double most = fmin(fmin(service->room.most_requests, limits.most_sequences),
                             all->most_running > 0 ? (double)all->most_running : INFINITY);
    const gcost_latency *time = &service->request;
    replica made = {all->decoder,
                    all->load,
                    {.prompt_tokens = (double)all->load.prompt_tokens,
                     .new_tokens = (double)all->load.new_tokens,
                     .step_tokens = limits.step_tokens,
                     .most_running = (int)most,
                     .mixes_steps = gcost_engine_of(target)->mixes_steps},
                    gcost_forecast_of(service),
                    {1, time->low_s / time->latency_s, time->high_s / time->latency_s}};
    GCOST_TRY(time_steps(&made, err));
    const gcost_estimate *typical = &service->steps[service->timetable.typical];
    (void)gcost_accept_estimate(typical, all->forecaster->notes, all->forecaster->refusals);
    gcost_note_split(all->decoder, target, all->forecaster->notes);
    *all->summary = typical->summary;
    const bool shares = target->instance && target->device->kind == GCOST_GPU;
    const int replicas = shares ? (int)fmax(1, floor(target->instance->gpus / target->gpus)) : 1;
    (void)gcost_push(all->decoder->arena, all->layouts,
                     (gcost_replica_layout){
                         index, replicas,
                         GCOST_MOST_UTILIZATION * replicas *
                             gcost_open_loop_capacity(&made.engine) / made.factors[GCOST_SLOW_END],
                         gcost_arena_copy(all->decoder->arena, &made, 1, sizeof made)});
    return gcost_arena_status(all->decoder->arena, err);
}

static bool is_usable(const gcost_service *service)
{
    return !service->refusal && service->fits &&
           gcost_forecast_of(service).certainty != GCOST_UNKNOWN;
}

static gcost_status try_splits(const planner *all, size_t index, gcost_target target,
                               gcost_error *err)
{
    const int given = target.gpus;
    const double most = given ? given
                              : fmin(GCOST_MOST_CHOSEN_GPUS,
                                     target.instance ? fmax(1, target.instance->gpus) : INFINITY);
    target.other_sizes = NULL;
    for (target.gpus = given ? given : 1; target.gpus <= most; target.gpus *= 2) {
        gcost_service service;
        GCOST_TRY(gcost_serve_load(all->decoder, &target, all->load, &service, err));
        if (is_usable(&service) && (given || !gcost_splits_groups(all->decoder, &target)))
            GCOST_TRY(add_layout(all, index, &service, err));
    }
    return GCOST_OK;
}

static gcost_status refuse(const planner *all, const gcost_target *target,
                           const gcost_service *service, gcost_error *err)
{
    gcost_arena *arena = all->decoder->arena;
    const char *reason = service->refusal;
    if (!reason && service->fits) {
        reason = GCOST_UNKNOWN_WORK;
    } else if (!reason) {
        GCOST_TRY(gcost_find_what_fits(all->decoder, service, &reason, err));
        reason = gcost_arena_printf(arena, "the model does not fit; %s", reason);
    }
    gcost_refuse(arena, all->forecaster->refusals, target, reason);
    return GCOST_OK;
}

/* A GPU's name stands for each size of its instance or, where none of those will do, for a machine
 * that has no price. */
static gcost_status lay_out_target(const planner *all, size_t index, gcost_error *err)
{
    const gcost_forecaster *forecaster = all->forecaster;
    const gcost_target *given = &forecaster->targets.at[index];
    if (!gcost_is_engine(gcost_engine_of(given))) {
        gcost_refuse(forecaster->arena, forecaster->refusals, given,
                     "--rate plans a generation for a serving engine, such as --runtime vllm");
        return GCOST_OK;
    }
    const size_t before = all->layouts->count;
    for (size_t i = 0; gcost_has_size(given, i); i++)
        GCOST_TRY(try_splits(all, index, gcost_in_size(given, i), err));
    if (all->layouts->count > before)
        return GCOST_OK;
    gcost_service fewest;
    GCOST_TRY(gcost_serve_load(all->decoder, given, all->load, &fewest, err));
    return is_usable(&fewest) ? add_layout(all, index, &fewest, err)
                              : refuse(all, given, &fewest, err);
}

static gcost_status lay_out(const gcost_forecaster *forecaster, const gcost_bindings *bindings,
                            const gcost_demand *demand, gcost_replica_layouts *layouts,
                            const gcost_summary **summary, gcost_error *err)
{
    (void)demand;
    gcost_arena *arena = forecaster->arena;
    planner all = {forecaster,
                   gcost_new(arena, gcost_decoder),
                   *(const gcost_load *)forecaster->request.settings,
                   bindings->batch,
                   layouts,
                   summary};
    GCOST_TRY(gcost_arena_status(arena, err));
    *all.decoder = (gcost_decoder){forecaster->model, *bindings, arena, forecaster->notes};
    all.decoder->bindings.batch = all.load.requests = 1;
    all.load.kind = GCOST_CLOSED_LOOP;
    if (all.load.encoder)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "--rate cannot plan a model that has an encoder and a decoder, such as "
                          "Whisper or T5. Without it, --batch 1,8,32 gives the throughput");
    GCOST_TRY(gcost_open_decoder(all.decoder, all.load, err));
    gcost_note_context(forecaster->notes, forecaster->model, all.load);
    for (size_t i = 0; i < forecaster->targets.count; i++)
        GCOST_TRY(lay_out_target(&all, i, err));
    return forecaster->request.scenario->summarize(forecaster->model, arena, summary, err);
}

/* Steps that are slower by some factor queue as if requests came faster by it. */
static gcost_status run_at(const replica *of, int end, double requests_per_s,
                           gcost_operation *operation, gcost_open_times *times, gcost_error *err)
{
    const double factor = of->factors[end];
    GCOST_TRY(gcost_open_loop_times(&of->engine, requests_per_s * factor, times, err));
    operation->figures[FIRST_TOKEN + end] = times->first_token_s * factor;
    operation->figures[NEXT_TOKEN + end] = times->next_token_s * factor;
    operation->figures[REQUEST + end] = times->request_s * factor;
    return GCOST_OK;
}

static double strain_of(const gcost_operation *operation, const gcost_demand *demand)
{
    const double *limits_s = ((const gcost_time_limits *)demand->limits)->most_s;
    double strain = demand->limits_text ? 0 : operation->figures[REQUEST + GCOST_SLOW_END];
    for (int i = 0; i < GCOST_WAIT_COUNT; i++)
        if (isfinite(limits_s[i]))
            strain = fmax(strain,
                          operation->figures[FIRST_TOKEN + i * GCOST_END_COUNT + GCOST_SLOW_END] /
                              limits_s[i]);
    return strain;
}

static gcost_status operate(const gcost_replica_layout *layout, const gcost_demand *demand,
                            double requests_per_s, double enough, gcost_operation *operation,
                            gcost_error *err)
{
    const replica *of = layout->details;
    const bool keeps_up = requests_per_s <= layout->most_requests_per_s;
    gcost_open_times times;
    *operation = (gcost_operation){.strain = INFINITY, .forecast = of->alone};
    if (!keeps_up && enough > 0)
        return GCOST_OK;
    for (int end = GCOST_SLOW_END; end >= (enough > 0 ? GCOST_SLOW_END : GCOST_CENTRAL); end--)
        GCOST_TRY(run_at(of, end, requests_per_s / layout->replicas, operation, &times, err));
    operation->strain = keeps_up ? strain_of(operation, demand) : INFINITY;
    operation->utilization = times.utilization;
    operation->figures[MOST_RUNNING] = of->engine.most_running;
    operation->forecast.batch = (int64_t)fmax(1, round(times.running));
    return GCOST_OK;
}

/* The closed loop at the mean concurrency gives the memory and the throughput. Its tokens' times
 * and their ranges give way to the fleet's. */
static gcost_status complete(const gcost_replica_layout *layout, gcost_operation *operation,
                             gcost_error *err)
{
    const replica *of = layout->details;
    gcost_load load = of->load;
    gcost_service service;
    load.requests = operation->forecast.batch;
    GCOST_TRY(gcost_serve_load(of->decoder, &of->alone.target, load, &service, err));
    if (service.refusal)
        return GCOST_OK;
    operation->forecast = gcost_forecast_of(&service);
    operation->forecast.spreads[GCOST_FIRST_TOKEN] = 0;
    operation->forecast.spreads[GCOST_NEXT_TOKEN] = 0;
    return GCOST_OK;
}

static void list_settings(const gcost_replica_layout *layout, const gcost_operation *operation,
                          gcost_arena *arena, gcost_server_settings *settings)
{
    const replica *of = layout->details;
    const gcost_replica_setup setup = {
        of->decoder->model, &of->alone.target, of->engine.most_running,
        of->load.prompt_tokens + of->load.new_tokens, operation->forecast.time.threads};
    const int count = setup.threads ? setup.threads : setup.target->gpus;
    const char *servers =
        gcost_arena_printf(arena, "%d on each instance, %swith %d %s%s", layout->replicas,
                           layout->replicas > 1 ? "each " : "", count,
                           setup.threads ? "thread" : "GPU", count > 1 ? "s" : "");
    (void)gcost_push(arena, settings, (gcost_server_setting){"servers", "Servers", servers});
    gcost_list_launch(&setup, arena, settings);
}

static const char *const footer[] = {
    "Requests arrive at random. The first token's time includes queueing for prefill and for room "
    "in the KV cache.",
    "`per token` is the mean, with pauses for others' prompts. `running` is the mean number of "
    "requests on a replica.",
    NULL};

const gcost_server gcost_engine_server = {
    .read = read_limits,
    .lay_out = lay_out,
    .operate = operate,
    .complete = complete,
    .list_settings = list_settings,
    .batch_title = "running",
    .figures = {[MOST_RUNNING] = {"max_running_requests", NULL, GCOST_IN_ITEMS},
                [FIRST_TOKEN] = {"time_to_first_token_ms", "p95 first token", GCOST_IN_SECONDS,
                                 .ranged = true, .limited = true},
                {"time_to_first_token_low_ms", NULL, GCOST_IN_SECONDS},
                {"time_to_first_token_high_ms", NULL, GCOST_IN_SECONDS},
                [NEXT_TOKEN] = {"time_per_token_ms", "per token", GCOST_IN_SECONDS, .ranged = true,
                                .limited = true},
                {"time_per_token_low_ms", NULL, GCOST_IN_SECONDS},
                {"time_per_token_high_ms", NULL, GCOST_IN_SECONDS},
                [REQUEST] = {"p95_ms", "p95 request", GCOST_IN_SECONDS, .ranged = true,
                             .limited = true},
                {"p95_low_ms", NULL, GCOST_IN_SECONDS},
                {"p95_high_ms", NULL, GCOST_IN_SECONDS}},
    .footer = footer};
