/* The scenario in which a decoder generates tokens. The prefill, one call on the prompt, gives the
 * first token, and a decode step gives each of the rest. */
#include "scenarios/decoder.h"
#include "scenarios/scenario.h"

#include <inttypes.h>
#include <math.h>

typedef struct {
    int64_t prompt_tokens, new_tokens;
} lengths;

enum { PREFILL, FIRST_STEP, LAST_STEP, CALL_COUNT };
enum { PROMPT_TOKENS, NEW_TOKENS, TTFT, TPOT, TOKENS_PER_S, CACHE_BYTES, TOKEN_PRICE };

static gcost_status read_lengths(const gcost_options *options, gcost_arena *arena,
                                 gcost_request *request, gcost_error *err)
{
    const lengths given = {gcost_option_integer(options, GCOST_OPT_PROMPT_TOKENS, 0),
                           gcost_option_integer(options, GCOST_OPT_NEW_TOKENS, 0)};
    if (!given.prompt_tokens || !given.new_tokens)
        return gcost_fail(err, GCOST_BAD_OPTION, "--prompt-tokens and --new-tokens go together");
    request->settings = gcost_arena_copy(arena, &given, 1, sizeof given);
    request->text = gcost_arena_printf(arena, "%" PRId64 " prompt tokens, %" PRId64 " new",
                                       given.prompt_tokens, given.new_tokens);
    return gcost_arena_status(arena, err);
}

/* NULL if the model cannot run at those sizes. */
static const gcost_graph *try_call(const gcost_model *model, gcost_bindings bindings,
                                   int64_t tokens, int64_t past, const int64_t *windows,
                                   gcost_arena *arena)
{
    gcost_error ignored = {0};
    gcost_graph *graph = NULL;
    const bool runs =
        gcost_bind_decoder(model, tokens, past, windows, arena, &bindings, &ignored) == GCOST_OK &&
        gcost_resolve(model, &bindings, arena, &graph, &ignored) == GCOST_OK;
    return runs ? graph : NULL;
}

/* A sliding window shows in a step after all the tokens or, if the graph takes no more past than
 * its window, in a prefill of them all. */
static const int64_t *find_windows(const gcost_model *model, const gcost_bindings *bindings,
                                   int64_t tokens, gcost_arena *arena)
{
    const gcost_graph *whole = try_call(model, *bindings, 1, tokens, NULL, arena);
    whole = whole ? whole : try_call(model, *bindings, tokens, 0, NULL, arena);
    return whole ? gcost_find_windows(whole, tokens, arena) : NULL;
}

/* A step's time is linear in the KV cache's length, so the first and the last each stand for half
 * of the steps. The details are the sliding windows. */
static gcost_status list_calls(const void *settings, const gcost_model *model,
                               const gcost_bindings *bindings, gcost_arena *arena,
                               gcost_schedule *schedule, gcost_error *err)
{
    const lengths *given = settings;
    const int64_t prompt = given->prompt_tokens, steps = given->new_tokens - 1;
    const int64_t last_past = prompt + (steps ? steps - 1 : 0);
    const int64_t *windows = find_windows(model, bindings, prompt + given->new_tokens, arena);
    /* A graph that ties its mask's length to its cache's runs only on the whole past. */
    const int64_t *taken =
        windows && try_call(model, *bindings, 1, last_past, windows, arena) ? windows : NULL;
    const int64_t pasts[CALL_COUNT] = {[FIRST_STEP] = prompt, [LAST_STEP] = last_past};
    *schedule = (gcost_schedule){.typical = FIRST_STEP, .details = windows};
    for (int i = 0; i < CALL_COUNT; i++) {
        gcost_counted_call call = {*bindings, i == PREFILL ? 1 : (double)steps / 2};
        GCOST_TRY(gcost_bind_decoder(model, i == PREFILL ? prompt : 1, pasts[i], taken, arena,
                                     &call.bindings, err));
        (void)gcost_push(arena, &schedule->calls, call);
    }
    return gcost_arena_status(arena, err);
}

/* Tokens are the new ones of the whole batch. Their rate leaves the prefill out, and their price
 * includes it. */
static void set_figures(const void *settings, const gcost_schedule *schedule,
                        const gcost_estimate *calls, gcost_forecast *forecast)
{
    const lengths *given = settings;
    double *figures = forecast->figures;
    figures[PROMPT_TOKENS] = (double)given->prompt_tokens;
    figures[NEW_TOKENS] = (double)given->new_tokens;
    figures[TTFT] = calls[PREFILL].prediction.latency_s;
    figures[TPOT] =
        (calls[FIRST_STEP].prediction.latency_s + calls[LAST_STEP].prediction.latency_s) / 2;
    figures[TOKENS_PER_S] =
        forecast->certainty == GCOST_UNKNOWN ? NAN : (double)forecast->batch / figures[TPOT];
    figures[CACHE_BYTES] = gcost_cache_bytes(
        &calls[FIRST_STEP], given->prompt_tokens + given->new_tokens, schedule->details);
    gcost_memory_count_cache(&forecast->memory, figures[CACHE_BYTES]);
    figures[TOKEN_PRICE] = gcost_forecast_usd_per_million_samples(forecast) / figures[NEW_TOKENS];
}

const gcost_scenario gcost_generation = {
    .chosen_by = {GCOST_OPT_PROMPT_TOKENS, GCOST_OPT_NEW_TOKENS},
    .read = read_lengths,
    .list_calls = list_calls,
    .set_figures = set_figures,
    .figures = {[PROMPT_TOKENS] = {"prompt_tokens", GCOST_IN_ITEMS},
                [NEW_TOKENS] = {"new_tokens", GCOST_IN_ITEMS},
                [TTFT] = {"time_to_first_token_ms", GCOST_IN_SECONDS, "first token"},
                [TPOT] = {"time_per_token_ms", GCOST_IN_SECONDS},
                [TOKENS_PER_S] = {"tokens_per_second", GCOST_IN_RATE, "tokens/s"},
                [CACHE_BYTES] = {"kv_cache_bytes", GCOST_IN_BYTES, "cache", "Cache"},
                [TOKEN_PRICE] = {"usd_per_million_tokens", GCOST_IN_DOLLARS, "$/M tokens"}},
    .latency_title = "request",
    .typical_call = "the first step after the prompt"};
