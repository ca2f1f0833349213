/* Two queues stand for the engine.
 *
 * The number of requests in it is a birth-death process. While n run, each stays for its own steps
 * and for the prefill of n prompts, and so by Little's law n of them end in that time. That gives
 * the concurrency, the time of a step, and the wait for room in the cache.
 *
 * Prompts queue for their prefill as for a batching server (queue.h), which takes as many as a
 * step's budget holds, and which decodes when none waits. */
#include "scenarios/fleet/open_loop.h"

#include "scenarios/fleet/queue.h"

#include <math.h>

static const double percentile = 0.95, most_percentile = 0.99;
static const double deviations = 1.645; /* of a normal distribution, at that percentile */
static const double most_utilization = 0.99;
static const double negligible = 1e-9; /* a share of requests */

/* A lower rate queues no less, and would lose its digits. */
static const double least_arrivals_per_prefill = 1e-4;

/* A step that holds this many times its mean number of prompts, and these more, is never full. */
static const double ample_factor = 3, ample_prompts = 8;

static gcost_step_times steps_at(const gcost_open_loop *engine, double requests)
{
    const gcost_step_times *above = engine->rungs.at, *last = above + engine->rungs.count - 1;
    while (above < last && above->requests < requests)
        above++;
    if (above == engine->rungs.at || above->requests <= requests)
        return *above;
    const gcost_step_times *below = above - 1;
    const double up = (requests - below->requests) / (above->requests - below->requests);
    return (gcost_step_times){requests,
                              below->decoding_s + up * (above->decoding_s - below->decoding_s),
                              below->prefill_s + up * (above->prefill_s - below->prefill_s)};
}

/* The steps that one prompt fills, where prompts wait. */
static double steps_per_prompt(const gcost_open_loop *engine, double decoding)
{
    return engine->prompt_tokens /
           fmax(1, engine->step_tokens - (engine->mixes_steps ? decoding : 0));
}

static double chunks_of(const gcost_open_loop *engine)
{
    return ceil(engine->prompt_tokens / engine->step_tokens);
}

/* The decoding steps that a request takes part in. */
static double own_steps(const gcost_open_loop *engine)
{
    return engine->new_tokens - 1 + (engine->mixes_steps ? chunks_of(engine) : 0);
}

/* What one prompt delays the others by. Those that share a step share its fixed cost. */
static double stall_s(const gcost_open_loop *engine, gcost_step_times steps)
{
    const double first_s =
        fmax(0, steps.prefill_s - (engine->mixes_steps ? chunks_of(engine) * steps.decoding_s : 0));
    const double arrivals = steps.requests / fmax(1, own_steps(engine));
    const double together = fmax(1, fmin(fmin(arrivals / -expm1(-arrivals), steps.requests),
                                         1 / steps_per_prompt(engine, steps.requests)));
    return (first_s + (together - 1) * engine->further_s) / together;
}

/* From a request's admission to its end, while so many run. */
static double stay_s(const gcost_open_loop *engine, gcost_step_times steps)
{
    return own_steps(engine) * steps.decoding_s + steps.requests * stall_s(engine, steps);
}

/* Where prompts need more steps than a request has tokens, fewer decode than run. */
static double ends_per_s(const gcost_open_loop *engine, double running)
{
    const double per_step = engine->step_tokens / (engine->prompt_tokens + engine->new_tokens - 1);
    const double most = engine->mixes_steps ? fmax(1, own_steps(engine) * per_step) : running;
    const gcost_step_times steps = steps_at(engine, fmin(running, most));
    return steps.requests / stay_s(engine, steps);
}

double gcost_open_loop_capacity(const gcost_open_loop *engine)
{
    return ends_per_s(engine, engine->most_running);
}

/* What an arriving request finds. */
typedef struct {
    double running; /* the mean */
    double crowded; /* 95% find no more than this many */
    double idle;    /* the chance of none */
    double full;    /* and of no room */
} census;

/* `shares` has room for 0 to most_running requests. They are kept as logarithms until the largest
 * is known. */
static census take_census(const gcost_open_loop *engine, double requests_per_s, double utilization,
                          double *shares)
{
    int last = 0;
    double peak = 0, sum = 0;
    while (last < engine->most_running && shares[last] > peak + log(negligible)) {
        last++;
        shares[last] = shares[last - 1] + log(requests_per_s / ends_per_s(engine, last));
        peak = fmax(peak, shares[last]);
    }
    for (int n = 0; n <= last; n++)
        sum += shares[n] =
            exp(shares[n] - peak) / (n == engine->most_running ? 1 - utilization : 1);
    census found = {.idle = shares[0] / sum,
                    .full = last == engine->most_running ? shares[last] / sum : 0};
    double below = 0;
    for (int n = 0; n <= last; below += shares[n++] / sum) {
        found.running += n * shares[n] / sum;
        found.crowded = below < percentile ? n : found.crowded;
    }
    return found;
}

/* The wait for room has an exponential tail. Its mean is that of M/M/c, corrected for equal stays
 * by Cosmetatos's formula. */
static double room_wait_s(const gcost_open_loop *engine, double requests_per_s, double utilization,
                          double full)
{
    if (full <= 1 - percentile)
        return 0;
    const double c = engine->most_running;
    const double correction =
        (1 - utilization) * (c - 1) * (sqrt(4 + 5 * c) - 2) / (16 * utilization * c);
    const double mean_s =
        fmin(1, (1 + correction) / 2) * utilization / (1 - utilization) / requests_per_s;
    return mean_s * log(full / (1 - percentile));
}

/* A step that prompts do not fill is charged only their share of its decoding, since a queue would
 * fill it. The rest is added to each latency. */
static gcost_status prefill_percentile(const gcost_open_loop *engine, double requests_per_s,
                                       const census *found, gcost_arena *arena, double *latency_s,
                                       gcost_error *err)
{
    const gcost_step_times steps = steps_at(engine, found->running);
    const double filled = steps_per_prompt(engine, found->running);
    const double usual =
        requests_per_s * steps.prefill_s / fmax(negligible, 1 - requests_per_s * engine->further_s);
    const double fitting = fmax(1, engine->mixes_steps ? round(1 / filled) : floor(1 / filled));
    const int most = (int)fmin(fmin(fitting, ample_factor * usual + ample_prompts),
                               fmin(engine->most_running, GCOST_MOST_QUEUE_BATCH));
    double *batch_s = gcost_new_array(arena, double, (size_t)most + 1);
    GCOST_TRY(gcost_arena_status(arena, err));
    for (int prompts = 1; prompts <= most; prompts++)
        batch_s[prompts] = steps.prefill_s + (prompts - 1) * engine->further_s;
    const double spare_s =
        engine->mixes_steps && most == fitting
            ? fmin(steps.decoding_s * (chunks_of(engine) - most * filled), steps.prefill_s / 2)
            : 0;
    batch_s[most] -= spare_s;

    /* Only those who find it decoding wait for a step to end. */
    const double late = 1 - percentile, busy = 1 - found->idle;
    const gcost_queue queue = {
        .requests_per_s = fmax(requests_per_s, least_arrivals_per_prefill / steps.prefill_s),
        .replicas = 1,
        .most_batch = most,
        .batch_s = batch_s,
        .pause_s = engine->new_tokens > 1 && busy > 2 * late
                       ? steps.decoding_s * (1 - late / busy) / percentile
                       : 0};
    /* Those who wait for room take some of the places above the percentile. */
    const double share = fmin(most_percentile, percentile + found->full / 2);
    GCOST_TRY(gcost_queue_percentile(&queue, share, latency_s, err));
    *latency_s += most == 1 ? fmax(0, spare_s) : 0;
    return GCOST_OK;
}

/* The time from a request's first token to its last. */
typedef struct {
    double step_s; /* the mean for one token */
    double long_s; /* of them all, at the percentile */
    double most_s; /* of them all, if every step were full of prompts */
} decoding;

/* Prefill takes its share of the time from decoding, as in a busy period of an M/D/1 queue, and a
 * request starts to decode with that queue's prompts behind it. A mixed step's budget caps each
 * pause, and the room in the cache caps their number. */
static decoding decode(const gcost_open_loop *engine, double requests_per_s, double running)
{
    const gcost_step_times steps = steps_at(engine, running + 1);
    const gcost_step_times full = steps_at(engine, engine->most_running);
    const double later = engine->new_tokens - 1, stall = stall_s(engine, steps);
    if (later == 0)
        return (decoding){steps.decoding_s};
    const double load = fmin(requests_per_s * stall, most_utilization);
    const double behind = load + load * load / (2 * (1 - load));
    const double free_s = (steps.decoding_s * load + behind * stall / later) / (1 - load);
    const double cap_s = engine->mixes_steps
                             ? fmax(stall, engine->further_s) / steps_per_prompt(engine, running)
                             : INFINITY;
    const double pause_s = cap_s > 0 ? free_s / hypot(1, free_s / cap_s) : 0;
    const double full_s = later * full.decoding_s + (full.requests - 1) * stall_s(engine, full);
    const double mean_s = fmin(full_s, later * (steps.decoding_s + pause_s));
    const double most_s = later * (steps.decoding_s + cap_s);
    const double deviation_s = stall * sqrt(requests_per_s * mean_s) / (1 - load);
    return (decoding){mean_s / later, fmin(mean_s + deviations * deviation_s, fmin(most_s, full_s)),
                      most_s};
}

static gcost_status find_times(const gcost_open_loop *engine, double requests_per_s,
                               gcost_arena *arena, gcost_open_times *times, gcost_error *err)
{
    double *shares = gcost_new_array(arena, double, (size_t)engine->most_running + 1);
    GCOST_TRY(gcost_arena_status(arena, err));
    const census found = take_census(engine, requests_per_s, times->utilization, shares);
    const double room_s = room_wait_s(engine, requests_per_s, times->utilization, found.full);
    const decoding rest = decode(engine, requests_per_s, found.running);
    double first_s = 0;
    GCOST_TRY(prefill_percentile(engine, requests_per_s, &found, arena, &first_s, err));
    /* With room for one, the wait for room is all the waiting. */
    first_s += room_s - (first_s - steps_at(engine, found.running).prefill_s) * (room_s > 0) /
                            engine->most_running;
    const double crowded = fmin(found.crowded + 1, engine->most_running);
    const double crowded_s =
        fmin(room_s + crowded / ends_per_s(engine, crowded), first_s + rest.most_s);
    times->running = found.running;
    times->next_token_s = rest.step_s;
    times->first_token_s = engine->intake_s + first_s;
    times->request_s = engine->intake_s + fmax(first_s + rest.long_s, crowded_s);
    return GCOST_OK;
}

gcost_status gcost_open_loop_times(const gcost_open_loop *engine, double requests_per_s,
                                   gcost_open_times *times, gcost_error *err)
{
    *times = (gcost_open_times){requests_per_s / gcost_open_loop_capacity(engine),
                                engine->most_running, INFINITY, INFINITY, INFINITY};
    if (times->utilization >= most_utilization)
        return GCOST_OK;
    gcost_arena arena = {0};
    const gcost_status status = find_times(engine, requests_per_s, &arena, times, err);
    gcost_arena_free(&arena);
    return status;
}
