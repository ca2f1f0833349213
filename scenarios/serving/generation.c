#include "scenarios/serving/generation.h"

#include "ir/description.h"
#include "scenarios/forecaster.h"
#include "scenarios/inputs.h"
#include "scenarios/serving/copies.h"
#include "scenarios/serving/exported.h"
#include "scenarios/serving/loading.h"
#include "scenarios/serving/would_fit.h"
#include "scenarios/summarize.h"

#include <inttypes.h>
#include <math.h>

/* A chat with some context, where the user gives no lengths. */
enum { USUAL_PROMPT_TOKENS = 1024, USUAL_NEW_TOKENS = 256 };

/* Whisper's decoder starts with tokens for the start, the language, the task and no timestamps.
 * Assumed: 150 words a minute, and four tokens for three words. */
enum { SPEECH_PROMPT_TOKENS = 4, SPOKEN_TOKENS_PER_MINUTE = 200 };

/* These two fill in the lengths that the user left out, and give them in words. */
static const char *read_speech(gcost_arena *arena, const gcost_encoder *encoder, gcost_load *load)
{
    if (!load->prompt_tokens)
        load->prompt_tokens = SPEECH_PROMPT_TOKENS;
    if (!load->new_tokens)
        load->new_tokens = (int64_t)ceil(encoder->sound_s * SPOKEN_TOKENS_PER_MINUTE / 60);
    return gcost_arena_printf(arena, "%g s of sound, %" PRId64 " prompt tokens, %" PRId64 " new",
                              encoder->sound_s, load->prompt_tokens, load->new_tokens);
}

static const char *read_text(gcost_arena *arena, const gcost_model *model,
                             const gcost_encoder *encoder, gcost_load *load)
{
    if (!load->prompt_tokens) {
        const int64_t most = model && model->description ? model->description->max_context : 0;
        const bool brief = most && most < USUAL_PROMPT_TOKENS + USUAL_NEW_TOKENS;
        load->prompt_tokens = brief ? (most + 1) / 2 : USUAL_PROMPT_TOKENS;
        load->new_tokens = brief ? (most + 3) / 4 : USUAL_NEW_TOKENS;
    }
    return gcost_arena_printf(arena, "%" PRId64 " prompt tokens%s, %" PRId64 " new",
                              load->prompt_tokens, encoder ? " to the encoder" : "",
                              load->new_tokens);
}

/* An encoder of text takes the prompt, and the decoder starts from one token of its own. */
static void set_encoder(gcost_load *load, gcost_encoder *encoder)
{
    load->encoder = encoder;
    if (encoder && encoder->sound_s == 0) {
        encoder->tokens = load->prompt_tokens;
        load->prompt_tokens = 1;
    }
}

static gcost_status read_load(const gcost_options *options, const gcost_model *model,
                              gcost_arena *arena, gcost_request *request, gcost_error *err)
{
    const bool loaded = gcost_option_given(options, GCOST_OPT_CONCURRENCY);
    const bool paced = (gcost_option_given(options, GCOST_OPT_MAX_TTFT) ||
                        gcost_option_given(options, GCOST_OPT_MAX_TPOT)) &&
                       !gcost_option_given(options, GCOST_OPT_BATCH);
    gcost_load load = {loaded || paced ? GCOST_CLOSED_LOOP : GCOST_STATIC_BATCH, 0,
                       gcost_option_integer(options, GCOST_OPT_PROMPT_TOKENS, 0),
                       gcost_option_integer(options, GCOST_OPT_NEW_TOKENS, 0)};
    if (loaded && gcost_option_given(options, GCOST_OPT_BATCH))
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "give --batch for requests that start together, or --concurrency for "
                          "requests that are kept open, and not both");
    if (model && gcost_is_encoder_file(model))
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "an encoder generates no tokens. Give decoder_model_merged.onnx alone: "
                          "the encoder is found beside it");
    gcost_encoder *encoder = NULL;
    if (model)
        GCOST_TRY(gcost_find_encoder(model, arena, &encoder, err));
    const bool usual = !load.new_tokens;
    if (encoder && encoder->sound_s > 0) {
        request->text = read_speech(arena, encoder, &load);
    } else {
        if (!load.prompt_tokens != usual)
            return gcost_fail(err, GCOST_BAD_OPTION,
                              "--prompt-tokens and --new-tokens go together");
        request->text = read_text(arena, model, encoder, &load);
    }
    if (usual)
        request->text = gcost_arena_printf(
            arena, "%s (usual lengths; give yours with --prompt-tokens and --new-tokens)",
            request->text);
    set_encoder(&load, encoder);
    request->settings = gcost_arena_copy(arena, &load, 1, sizeof load);
    return gcost_arena_status(arena, err);
}

static void set_ranged(gcost_forecast *forecast, size_t figure, const gcost_latency *time)
{
    forecast->figures[figure] = time->latency_s;
    forecast->spreads[figure] = time->high_s / time->latency_s;
}

static void set_figures(const gcost_service *service, gcost_forecast *forecast)
{
    const gcost_load *load = &service->load;
    const gcost_room *room = &service->room;
    const gcost_encoder *encoder = load->encoder;
    const double requests = (double)forecast->batch, gpus = service->target.gpus;
    const double tokens = (double)(load->prompt_tokens + load->new_tokens);
    const double known = forecast->certainty == GCOST_UNKNOWN ? NAN : 1;
    double *figures = forecast->figures;
    figures[GCOST_PROMPT_TOKENS] =
        (double)(encoder && encoder->tokens ? encoder->tokens : load->prompt_tokens);
    figures[GCOST_REAL_TIME_FACTOR] = encoder && encoder->sound_s > 0
                                          ? known * service->request.latency_s / encoder->sound_s
                                          : NAN;
    figures[GCOST_NEW_TOKENS] = (double)load->new_tokens;
    figures[GCOST_GPU_COUNT] = service->target.device->kind == GCOST_GPU ? gpus : 0;
    figures[GCOST_CONCURRENCY] = requests;
    figures[GCOST_RUNNING] = (double)service->timetable.running;
    set_ranged(forecast, GCOST_FIRST_TOKEN, &service->first_token);
    set_ranged(forecast, GCOST_NEXT_TOKEN, &service->next_token);
    set_ranged(forecast, GCOST_OUTPUT_RATE, &service->request);
    figures[GCOST_OUTPUT_RATE] =
        known * requests * (double)load->new_tokens / service->request.latency_s;
    figures[GCOST_DECODING_RATE] = known * figures[GCOST_RUNNING] / figures[GCOST_NEXT_TOKEN];
    figures[GCOST_CACHE_BYTES] = room->request_bytes * requests * gpus;
    figures[GCOST_CACHE_TOKENS] =
        room->pool_bytes < 0 ? 0 : floor(room->pool_bytes / room->request_bytes * tokens);
    figures[GCOST_MOST_REQUESTS] = room->most_requests;
    figures[GCOST_TOKEN_PRICE] =
        gcost_forecast_usd_per_million_samples(forecast) / (double)load->new_tokens;
}

gcost_forecast gcost_forecast_of(const gcost_service *service)
{
    gcost_forecast forecast = gcost_empty_forecast(&service->steps[service->timetable.typical]);
    for (size_t i = 0; i < service->timetable.step_count; i++)
        if (service->steps[i].plan->certainty < forecast.certainty)
            forecast.certainty = service->steps[i].plan->certainty;
    forecast.batch = service->timetable.requests;
    forecast.time = service->request;
    forecast.usd_per_million = gcost_usd_per_million(&service->target, forecast.time.latency_s);
    forecast.memory = service->memory;
    forecast.overflows = !service->fits;
    forecast.queues = service->timetable.running < service->timetable.requests;
    /* What an engine leaves free is not the model's to use. */
    if (!service->fits)
        forecast.available_bytes =
            gcost_memory_total(&service->memory) - ceil(gcost_lacking_bytes(service));
    set_figures(service, &forecast);
    return forecast;
}

/* The service that spends the largest share of a step on copying its cache. */
typedef struct {
    gcost_service service;
    double share;
} worst_copying;

static gcost_status forecast_target(const gcost_forecaster *forecaster, gcost_decoder *decoder,
                                    const gcost_target *target, gcost_load load, bool keep,
                                    worst_copying *worst, gcost_forecast *forecast,
                                    gcost_error *err)
{
    gcost_service service;
    GCOST_TRY(gcost_serve_load(decoder, target, load, &service, err));
    if (service.refusal) {
        gcost_refuse(forecaster->notes->arena, forecaster->refusals, target, service.refusal);
        *forecast = (gcost_forecast){.target = *target, .refused = true};
        return GCOST_OK;
    }
    const gcost_estimate *typical = &service.steps[service.timetable.typical];
    (void)gcost_accept_estimate(typical, forecaster->notes, forecaster->refusals);
    *forecast = gcost_forecast_of(&service);
    gcost_note_launch(decoder, &service, forecaster->notes);
    /* No engine is modelled for a decoder with an encoder, and a search keeps no graph. */
    const double share = keep && !load.encoder && !gcost_reads_encoder(decoder->model)
                             ? gcost_copying_share(&service, decoder->arena)
                             : 0;
    if (share > worst->share)
        *worst = (worst_copying){service, share};
    if (keep)
        forecast->estimate = gcost_arena_copy(decoder->arena, typical, 1, sizeof *typical);
    if (gcost_forecast_fits(forecast) == GCOST_DOES_NOT_FIT) {
        GCOST_TRY(gcost_find_what_fits(decoder, &service, &forecast->would_fit, err));
        forecast->would_fit = gcost_arena_string(forecaster->arena, forecast->would_fit);
    }
    return GCOST_OK;
}

void gcost_note_context(gcost_notes *notes, const gcost_model *model, gcost_load load)
{
    const int64_t most = model->description ? model->description->max_context : 0;
    if (most && load.prompt_tokens + load.new_tokens > most)
        gcost_add_note(notes,
                       "A request has more tokens than the model's context of %" PRId64
                       ". An engine refuses it unless the context is extended.",
                       most);
    gcost_note_encoder(notes, model, load);
}

static gcost_status forecast_load(const gcost_forecaster *forecaster,
                                  const gcost_bindings *bindings, gcost_arena *scratch, bool keep,
                                  gcost_forecast *forecasts, gcost_error *err)
{
    gcost_load load = *(const gcost_load *)forecaster->request.settings;
    gcost_decoder decoder = {forecaster->model, *bindings, keep ? forecaster->arena : scratch,
                             forecaster->notes};
    if (bindings->batch == GCOST_LARGEST_BATCH) {
        load.kind = GCOST_OFFLINE;
        decoder.bindings.batch = 1;
    } else {
        load.requests = bindings->batch ? bindings->batch : 1;
    }
    /* A gate reads one load for all its models, and judges each file by itself. */
    if (!load.encoder && decoder.model->description) {
        gcost_encoder *encoder = NULL;
        GCOST_TRY(gcost_find_encoder(decoder.model, decoder.arena, &encoder, err));
        set_encoder(&load, encoder);
    }
    GCOST_TRY(gcost_open_decoder(&decoder, load, err));
    gcost_note_context(forecaster->notes, forecaster->model, load);
    worst_copying worst = {0};
    for (size_t i = 0; i < forecaster->targets.count; i++)
        GCOST_TRY(forecast_target(forecaster, &decoder, &forecaster->targets.at[i], load, keep,
                                  &worst, &forecasts[i], err));
    if (worst.share > 0)
        gcost_note_copies(forecaster->notes, forecaster->model, &worst.service, worst.share);
    return GCOST_OK;
}

/* A decoder that is built from a config generates, unless one call's sizes are given. */
static bool is_usual_for(const gcost_model *model, const gcost_options *options)
{
    return model->description && model->description->main.cached &&
           !gcost_option_given(options, GCOST_OPT_DIM) &&
           !gcost_option_given(options, GCOST_OPT_SHAPE);
}

/* The forecasts' graphs are folded, and may be one GPU's part. */
static gcost_status summarize_whole(const gcost_model *model, gcost_arena *arena,
                                    const gcost_summary **summary, gcost_error *err)
{
    gcost_named_size one_token[] = {{"sequence", 1}};
    const gcost_bindings bindings = {.dims = {one_token, 1, 1}, .batch = 1};
    return model->description ? gcost_summarize_at(model, &bindings, arena, summary, err)
                              : GCOST_OK;
}

const gcost_scenario gcost_generation = {
    .chosen_by = {GCOST_OPT_PROMPT_TOKENS, GCOST_OPT_NEW_TOKENS, GCOST_OPT_CONCURRENCY,
                  GCOST_OPT_KV_PRECISION, GCOST_OPT_MEMORY_FRACTION, GCOST_OPT_GPUS,
                  GCOST_OPT_MAX_TTFT, GCOST_OPT_MAX_TPOT},
    .is_usual_for = is_usual_for,
    .read = read_load,
    .forecast = forecast_load,
    .summarize = summarize_whole,
    .generates = true,
    .figures = {[GCOST_PROMPT_TOKENS] = {"prompt_tokens", GCOST_IN_ITEMS},
                [GCOST_NEW_TOKENS] = {"new_tokens", GCOST_IN_ITEMS},
                [GCOST_GPU_COUNT] = {"gpus", GCOST_IN_ITEMS},
                [GCOST_CONCURRENCY] = {"concurrency", GCOST_IN_ITEMS},
                [GCOST_RUNNING] = {"running_requests", GCOST_IN_ITEMS},
                [GCOST_FIRST_TOKEN] = {"time_to_first_token_ms", GCOST_IN_SECONDS, "first token"},
                [GCOST_NEXT_TOKEN] = {"time_per_token_ms", GCOST_IN_SECONDS},
                [GCOST_DECODING_RATE] = {"tokens_per_second", GCOST_IN_RATE, "tokens/s"},
                [GCOST_OUTPUT_RATE] = {"output_tokens_per_second", GCOST_IN_RATE},
                [GCOST_CACHE_BYTES] = {"kv_cache_bytes", GCOST_IN_BYTES, "cache", "Cache"},
                [GCOST_CACHE_TOKENS] = {"kv_capacity_tokens", GCOST_IN_ITEMS},
                [GCOST_MOST_REQUESTS] = {"max_concurrency", GCOST_IN_ITEMS},
                [GCOST_TOKEN_PRICE] = {"usd_per_million_tokens", GCOST_IN_DOLLARS, "$/M tokens"},
                [GCOST_REAL_TIME_FACTOR] = {"real_time_factor", GCOST_IN_RATE}},
    .latency_title = "request",
    .typical_call = "a decoding step"};
