/* The server of an ordinary model: dynamic batching, as Triton Inference Server does it. */
#include "base/number_text.h"
#include "scenarios/fleet/queue.h"
#include "scenarios/fleet/replicas.h"
#include "scenarios/fleet/server.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>

static const double percentile = 0.95;

/* A larger batch, or a delay, is chosen only if it shortens the percentile by this factor. */
static const double least_gain = 1.02;

enum { MOST_FRUITLESS_BATCHES = 3 };

enum { P95, P95_FAST = P95 + GCOST_FAST_END, P95_SLOW = P95 + GCOST_SLOW_END, DELAY, QUEUES };

/* A layout's details. */
typedef struct {
    gcost_replicas replicas;
    double *batch_s[GCOST_END_COUNT]; /* by batch, up to the last rung's */
} curve;

static gcost_status read_limits(const gcost_options *options, gcost_arena *arena,
                                gcost_demand *demand, gcost_error *err)
{
    gcost_ladder ladder = {.fixed_threads = gcost_option_given(options, GCOST_OPT_THREADS),
                           .limit_s = gcost_option_real(options, GCOST_OPT_MAX_LATENCY, INFINITY),
                           .requests_per_s = demand->requests_per_s};
    if (ladder.limit_s <= 0)
        return gcost_fail(err, GCOST_BAD_OPTION, "--max-latency must be above 0");
    const gcost_strings batches = gcost_option_list(options, GCOST_OPT_BATCH);
    for (size_t i = 0; i < batches.count; i++) {
        int64_t batch = 0;
        GCOST_TRY(gcost_parse_integer(batches.at[i], GCOST_QUANTITY_COUNT, &batch, err));
        if (batch > GCOST_MOST_QUEUE_BATCH)
            return gcost_fail(err, GCOST_BAD_OPTION, "with --rate, --batch is at most %d",
                              GCOST_MOST_QUEUE_BATCH);
        (void)gcost_push(arena, &ladder.batches, batch);
    }
    demand->limits = gcost_arena_copy(arena, &ladder, 1, sizeof ladder);
    if (isfinite(ladder.limit_s))
        demand->limits_text =
            gcost_arena_printf(arena, "p95 within %s", gcost_time_text(arena, ladder.limit_s));
    return gcost_arena_status(arena, err);
}

static bool is_allowed(const gcost_ladder *ladder, int64_t batch)
{
    for (size_t i = 0; i < ladder->batches.count; i++)
        if (ladder->batches.at[i] == batch)
            return true;
    return !ladder->batches.count;
}

static double rung_s(const gcost_rung *rung, gcost_range_end which)
{
    const gcost_latency *time = &rung->forecast.time;
    return rung->copying_s + (which == GCOST_FAST_END   ? time->low_s
                              : which == GCOST_SLOW_END ? time->high_s
                                                        : time->latency_s);
}

/* Straight lines between the rungs. A batch below the first is padded to it. */
static double *interpolate(const gcost_replicas *replicas, gcost_range_end which,
                           gcost_arena *arena)
{
    const gcost_rung *first = replicas->rungs.at, *above = first;
    const int64_t most = first[replicas->rungs.count - 1].forecast.batch;
    double *batch_s = gcost_new_array(arena, double, (size_t)most + 1);
    for (int64_t batch = 1; batch_s && batch <= most; batch++) {
        above += batch > above->forecast.batch;
        batch_s[batch] = rung_s(above, which);
        if (above > first)
            batch_s[batch] -= (batch_s[batch] - rung_s(above - 1, which)) *
                              (double)(above->forecast.batch - batch) /
                              (double)(above->forecast.batch - above[-1].forecast.batch);
    }
    return batch_s;
}

static gcost_status lay_out(const gcost_forecaster *forecaster, const gcost_bindings *bindings,
                            const gcost_demand *demand, gcost_replica_layouts *layouts,
                            const gcost_summary **summary, gcost_error *err)
{
    gcost_arena *arena = forecaster->arena;
    gcost_ladder ladder = *(const gcost_ladder *)demand->limits;
    if (demand->instances) /* a batch that misses the limit may be all that keeps up */
        ladder.limit_s = INFINITY;
    gcost_replica_choices choices = {0};
    GCOST_TRY(gcost_list_replicas(forecaster, *bindings, &ladder, &choices, summary, err));
    for (size_t i = 0; i < choices.count; i++) {
        const gcost_replicas *replicas = &choices.at[i];
        curve times = {*replicas};
        for (gcost_range_end which = 0; which < GCOST_END_COUNT; which++)
            times.batch_s[which] = interpolate(replicas, which, arena);
        gcost_replica_layout layout = {replicas->target, replicas->count,
                                       .details = gcost_arena_copy(arena, &times, 1, sizeof times)};
        for (size_t j = 0; j < replicas->rungs.count; j++) {
            const gcost_rung *rung = &replicas->rungs.at[j];
            const double most =
                (double)rung->forecast.batch * replicas->count / rung_s(rung, GCOST_SLOW_END);
            if (is_allowed(&ladder, rung->forecast.batch))
                layout.most_requests_per_s =
                    fmax(layout.most_requests_per_s, GCOST_MOST_UTILIZATION * most);
        }
        if (layout.most_requests_per_s > 0)
            (void)gcost_push(arena, layouts, layout);
        const bool last = i + 1 == choices.count || choices.at[i + 1].target != replicas->target;
        if (last && (!layouts->count || layouts->at[layouts->count - 1].target != replicas->target))
            gcost_refuse(arena, forecaster->refusals, &forecaster->targets.at[replicas->target],
                         "no --batch that was given both runs and fits in its memory");
    }
    return gcost_arena_status(arena, err);
}

/* One choice of settings. */
typedef struct {
    const gcost_rung *rung;
    gcost_queue queue; /* one of the instance's */
    double p95_s;
} trial;

typedef struct {
    const curve *times;
    const gcost_ladder *ladder;
    double requests_per_s;
    gcost_range_end which;
    double enough_s;
    trial best;
} search;

/* Replicas share a queue where they take one request at a time, or take turns by a delay. Otherwise
 * each has its own. */
static gcost_queue queue_of(const search *of, const gcost_rung *rung, bool delayed)
{
    const int count = of->times->replicas.count, batch = (int)rung->forecast.batch;
    const bool shared = delayed || batch == 1;
    gcost_queue queue = {.requests_per_s = of->requests_per_s / (shared ? 1 : count),
                         .replicas = shared ? count : 1,
                         .most_batch = batch,
                         .batch_s = of->times->batch_s[of->which]};
    queue.delay_s = delayed ? ceil(gcost_queue_turn_s(&queue) * 1e6 + 0.5) / 1e6 : 0;
    return queue;
}

/* Among settings that cannot keep up, the best is the least overloaded. */
static gcost_status try_settings(search *of, const gcost_rung *rung, bool delayed, gcost_error *err)
{
    trial tried = {rung, queue_of(of, rung, delayed), INFINITY};
    const double utilization = gcost_queue_utilization(&tried.queue);
    if (of->which != GCOST_SLOW_END || utilization <= GCOST_MOST_UTILIZATION)
        GCOST_TRY(gcost_queue_percentile(&tried.queue, percentile, &tried.p95_s, err));
    const double limit_s = of->ladder->limit_s, best_s = of->best.p95_s;
    if (!of->best.rung || tried.p95_s * least_gain < best_s ||
        (tried.p95_s <= limit_s && best_s > limit_s) ||
        (isinf(best_s) && utilization < gcost_queue_utilization(&of->best.queue)))
        of->best = tried;
    return GCOST_OK;
}

static bool is_over(const search *of)
{
    return of->best.p95_s <= of->enough_s;
}

static gcost_status search_settings(search *of, gcost_error *err)
{
    const gcost_replicas *replicas = &of->times->replicas;
    const gcost_rung *const last = replicas->rungs.at + replicas->rungs.count;
    of->best = (trial){.p95_s = INFINITY};
    int fruitless = 0;
    for (const gcost_rung *rung = replicas->rungs.at;
         rung < last && fruitless < MOST_FRUITLESS_BATCHES && !is_over(of); rung++) {
        if (!is_allowed(of->ladder, rung->forecast.batch))
            continue;
        GCOST_TRY(try_settings(of, rung, false, err));
        fruitless = of->best.rung == rung || isinf(of->best.p95_s) ? 0 : fruitless + 1;
    }
    for (const gcost_rung *rung = replicas->rungs.at;
         rung < last && replicas->count > 1 && !is_over(of); rung++)
        if (rung->forecast.batch > 1 && is_allowed(of->ladder, rung->forecast.batch))
            GCOST_TRY(try_settings(of, rung, true, err));
    return GCOST_OK;
}

static gcost_status operate(const gcost_replica_layout *layout, const gcost_demand *demand,
                            double requests_per_s, double enough, gcost_operation *operation,
                            gcost_error *err)
{
    const gcost_ladder *ladder = demand->limits;
    const double limit_s = isfinite(ladder->limit_s) ? ladder->limit_s : 1;
    search of = {layout->details, ladder, requests_per_s, GCOST_SLOW_END, enough * limit_s};
    GCOST_TRY(search_settings(&of, err));
    *operation = (gcost_operation){.strain = of.best.p95_s / limit_s};
    if (enough > 0)
        return GCOST_OK;
    if (isinf(of.best.p95_s)) {
        of.which = GCOST_CENTRAL;
        GCOST_TRY(search_settings(&of, err));
    }
    assert(of.best.rung); /* lay_out() keeps only layouts that have an allowed batch */
    gcost_queue queue = of.best.queue;
    for (gcost_range_end which = GCOST_END_COUNT; which-- > 0;) {
        queue.batch_s = of.times->batch_s[which];
        GCOST_TRY(
            gcost_queue_percentile(&queue, percentile, &operation->figures[P95 + which], err));
    }
    operation->utilization = gcost_queue_utilization(&queue);
    operation->forecast = of.best.rung->forecast;
    operation->figures[DELAY] = queue.delay_s;
    operation->figures[QUEUES] = queue.replicas > 1 ? 1 : layout->replicas;
    return GCOST_OK;
}

/* On GPUs, an instance_group's count is for each GPU that the server sees. */
static void list_settings(const gcost_replica_layout *layout, const gcost_operation *operation,
                          gcost_arena *arena, gcost_server_settings *settings)
{
    const int servers = (int)operation->figures[QUEUES], each = layout->replicas / servers;
    const int threads = operation->forecast.time.threads;
    const char *holds =
        threads    ? gcost_arena_printf(arena, "%d replica%s of %d intra-op thread%s", each,
                                     each > 1 ? "s" : "", threads, threads > 1 ? "s" : "")
        : each > 1 ? gcost_arena_printf(arena, "a replica on each of %d GPUs", each)
                   : "one GPU";
    const char *processes = gcost_arena_printf(arena, "%d on each instance, %swith %s", servers,
                                               servers > 1 ? "each " : "", holds);
    const char *triton = gcost_arena_printf(
        arena,
        "max_batch_size: %" PRId64 " dynamic_batching { max_queue_delay_microseconds: %.0f } "
        "instance_group { count: %d kind: %s }",
        operation->forecast.batch, operation->figures[DELAY] * 1e6, threads ? each : 1,
        threads ? "KIND_CPU" : "KIND_GPU");
    (void)gcost_push(arena, settings, (gcost_server_setting){"servers", "Servers", processes});
    (void)gcost_push(arena, settings, (gcost_server_setting){"triton", "Triton", triton});
}

static const char *const footer[] = {
    "A request is one sample, and requests arrive at random. p95 covers batching, queueing, the "
    "call and GPU copies.",
    "It leaves out the network and your pre- and post-processing. `batch` is the maximum batch "
    "size.",
    NULL};

const gcost_server gcost_batching_server = {
    .read = read_limits,
    .lay_out = lay_out,
    .operate = operate,
    .list_settings = list_settings,
    .batch_title = "batch",
    .figures = {[P95] = {"p95_ms", "p95", GCOST_IN_SECONDS, .ranged = true, .limited = true},
                [P95_FAST] = {"p95_low_ms", NULL, GCOST_IN_SECONDS},
                [P95_SLOW] = {"p95_high_ms", NULL, GCOST_IN_SECONDS},
                [DELAY] = {"batching_delay_ms", "delay", GCOST_IN_SECONDS},
                [QUEUES] = {"servers_per_instance", NULL, GCOST_IN_ITEMS}},
    .footer = footer};
