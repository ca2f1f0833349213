/* The formula for an engine under random arrivals, against a simulation of each of its steps. */
#include "scenarios/fleet/open_loop.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

enum { REQUESTS = 20000, WARM_UP = 1000 };

/* A step takes `fixed_s`, and more for each request that decodes and each token of a prompt. */
typedef struct {
    const char *name;
    int prompt_tokens, new_tokens, step_tokens, most_running;
    bool mixes_steps;
    double fixed_s, request_s, token_s;
} machine;

static const machine machines[] = {
    {"chat", 1024, 256, 8192, 200, true, 0.012, 6e-5, 5e-5},
    {"chat in small steps", 1024, 128, 2048, 64, true, 0.04, 4e-4, 2e-4},
    {"a small cache", 2000, 200, 8192, 12, true, 0.02, 2e-4, 6e-5},
    {"chunked documents", 7000, 40, 2048, 40, true, 0.02, 5e-4, 1e-4},
    {"short prompts", 50, 30, 8192, 1024, true, 0.006, 3e-5, 2e-5},
    {"prefill first", 1024, 256, 8192, 200, false, 0.012, 6e-5, 5e-5},
    {"prefill first, in chunks", 6000, 100, 4096, 30, false, 0.02, 4e-4, 8e-5},
    {"one at a time", 400, 50, 512, 1, true, 0.05, 1e-3, 5e-3},
    {"one token", 500, 1, 2048, 256, true, 0.01, 1e-4, 5e-5},
};

/* Knuth's MMIX generator. */
static double uniform(uint64_t *seed)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return ((double)(*seed >> 11) + 0.5) / 0x1p53;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double p95_of(double *times)
{
    qsort(times + WARM_UP, REQUESTS - WARM_UP, sizeof *times, ascending);
    return times[WARM_UP + (REQUESTS - WARM_UP) * 95 / 100];
}

/* Requests keep their order, so those that have ended, that decode and that wait are three runs. */
static gcost_open_times simulate(const machine *m, double requests_per_s)
{
    static double arrivals[REQUESTS], firsts[REQUESTS], wholes[REQUESTS];
    static int last_step[REQUESTS];
    uint64_t seed = 5;
    double now = 0, decoding_s = 0;
    for (int i = 0; i < REQUESTS; i++)
        arrivals[i] = now -= log(uniform(&seed)) / requests_per_s;
    now = 0;
    for (int ended = 0, next = 0, done = 0, steps = 0; ended < REQUESTS;) {
        now = ended == next ? fmax(now, arrivals[next]) : now;
        const int before = next;
        const int budget = m->step_tokens - (m->mixes_steps ? next - ended : 0);
        int tokens = 0;
        while (tokens < budget && next < REQUESTS && arrivals[next] <= now &&
               next - ended < m->most_running) {
            const int chunk = (int)fmin(m->prompt_tokens - done, budget - tokens);
            tokens += chunk;
            done = (done + chunk) % m->prompt_tokens;
            next += !done;
        }
        const bool decodes = m->mixes_steps || !tokens;
        now += m->fixed_s + tokens * m->token_s + (decodes ? (before - ended) * m->request_s : 0);
        steps += decodes;
        for (int i = before; i < next; i++) {
            firsts[i] = now - arrivals[i];
            last_step[i] = steps + m->new_tokens - 1;
        }
        for (; ended < next && last_step[ended] <= steps; ended++) {
            wholes[ended] = now - arrivals[ended];
            decoding_s += wholes[ended] - firsts[ended];
        }
    }
    return (gcost_open_times){.first_token_s = p95_of(firsts),
                              .request_s = p95_of(wholes),
                              .next_token_s = decoding_s / REQUESTS / fmax(1, m->new_tokens - 1)};
}

static gcost_open_loop engine_of(const machine *m, gcost_step_times rungs[2])
{
    const double chunks = ceil((double)m->prompt_tokens / m->step_tokens);
    for (int i = 0; i < 2; i++) {
        const double requests = i ? m->most_running : 1;
        const double decoding_s = m->fixed_s + requests * m->request_s;
        rungs[i] = (gcost_step_times){requests, decoding_s,
                                      chunks * (m->mixes_steps ? decoding_s : m->fixed_s) +
                                          m->prompt_tokens * m->token_s};
    }
    return (gcost_open_loop){.prompt_tokens = m->prompt_tokens,
                             .new_tokens = m->new_tokens,
                             .step_tokens = m->step_tokens,
                             .most_running = m->most_running,
                             .mixes_steps = m->mixes_steps,
                             .further_s = m->prompt_tokens * m->token_s,
                             .rungs = {rungs, 2}};
}

static gcost_open_times times_at(const gcost_open_loop *engine, double requests_per_s)
{
    gcost_open_times times;
    cr_assert_eq(gcost_open_loop_times(engine, requests_per_s, &times, NULL), GCOST_OK);
    return times;
}

/* Near saturation a time is steep in the rate, so the formula may be off in either. */
static void expect_between(const machine *m, const char *figure, double load, double simulated,
                           double low, double high, double tolerance)
{
    cr_expect(simulated >= low / tolerance && simulated <= high * tolerance,
              "%s at a load of %g: %s is %g, and the formula gives %g to %g", m->name, load, figure,
              simulated, low, high);
}

Test(open_loop, agrees_with_a_simulation)
{
    static const double loads[] = {0.1, 0.3, 0.5, 0.7, 0.85};
    for (const machine *m = machines; m < machines + GCOST_COUNT_OF(machines); m++) {
        gcost_step_times rungs[2];
        const gcost_open_loop engine = engine_of(m, rungs);
        for (size_t i = 0; i < GCOST_COUNT_OF(loads); i++) {
            const double rate = loads[i] * gcost_open_loop_capacity(&engine);
            const gcost_open_times real = simulate(m, rate), low = times_at(&engine, rate * 0.95),
                                   high = times_at(&engine, rate * 1.05);
            expect_between(m, "first token", loads[i], real.first_token_s, low.first_token_s,
                           high.first_token_s, 1.2);
            expect_between(m, "request", loads[i], real.request_s, low.request_s, high.request_s,
                           1.2);
            if (m->new_tokens > 1)
                expect_between(m, "per token", loads[i], real.next_token_s, low.next_token_s,
                               high.next_token_s, 1.1);
        }
    }
}

Test(open_loop, capacity_is_where_the_queue_grows_without_end)
{
    for (const machine *m = machines; m < machines + GCOST_COUNT_OF(machines); m++) {
        gcost_step_times rungs[2];
        const gcost_open_loop engine = engine_of(m, rungs);
        const double capacity = gcost_open_loop_capacity(&engine);
        /* At twice the capacity, the request at the percentile waits as long as it took to come. */
        const double backlog_s = (WARM_UP + 0.95 * (REQUESTS - WARM_UP)) / (2 * capacity);
        cr_expect_float_eq(simulate(m, 2 * capacity).first_token_s / backlog_s, 1, 0.2, "%s",
                           m->name);
        cr_expect(isinf(times_at(&engine, capacity).first_token_s));
    }
}

Test(open_loop, an_idle_engine_takes_a_requests_own_steps)
{
    gcost_step_times rungs[2];
    gcost_open_loop engine = engine_of(machines, rungs);
    engine.intake_s = 0.003;
    const gcost_open_times times = times_at(&engine, 1e-15);
    const double step_s = 0.012 + 6e-5, first_s = 0.003 + step_s + 1024 * 5e-5;
    cr_expect_float_eq(times.first_token_s, first_s, 1e-4);
    cr_expect_float_eq(times.next_token_s, step_s, 1e-9);
    cr_expect_float_eq(times.request_s, first_s + 255 * step_s, 1e-3);
}
