/* The timetable's counts, against an engine that is simulated step by step. */
#include "scenarios/serving/schedule.h"

#include <criterion/criterion.h>
#include <math.h>

enum { MOST_REQUESTS = 256, STEP_TOKENS = 2048, ROUNDS = 30 };

static double step_s(double prompt_tokens, double decoding)
{
    return 5e-3 + 2e-5 * (prompt_tokens + decoding) + 3e-5 * decoding;
}

/* Without the shares, which stand for requests that move in step. */
static double sum_s(const gcost_timetable *table, const gcost_pass_sum *sum)
{
    double seconds = 0;
    for (size_t i = 0; i < sum->count; i++) {
        const gcost_pass *pass = &table->steps[sum->at[i].step];
        if (sum->at[i].share == GCOST_NO_COEFFICIENT && pass->prompts + pass->decoding > 0)
            seconds += sum->at[i].count *
                       step_s((double)(pass->prompts * pass->chunk), (double)pass->decoding);
    }
    return seconds;
}

typedef struct {
    int64_t prompt_left, tokens_left;
} slot;

/* Runs one step, and returns its time. A finished request's slot takes the next at once. */
static double run_step(slot *slots, int64_t count, gcost_load load, bool mixes, int64_t *ended)
{
    int64_t budget = STEP_TOKENS, decoding = 0;
    bool prefills = false;
    for (int64_t i = 0; i < count; i++)
        prefills |= slots[i].prompt_left > 0;
    for (int64_t i = 0; i < count; i++) {
        const bool decodes = !slots[i].prompt_left && (mixes || !prefills);
        const int64_t chunk = slots[i].prompt_left < budget ? slots[i].prompt_left : budget;
        budget -= chunk;
        slots[i].prompt_left -= chunk;
        decoding += decodes;
        slots[i].tokens_left -= decodes || (chunk && !slots[i].prompt_left);
        if (!slots[i].tokens_left) {
            slots[i] = (slot){load.prompt_tokens, load.new_tokens};
            ++*ended;
        }
    }
    return step_s((double)(STEP_TOKENS - budget), (double)decoding);
}

/* The mean time of a request in a closed loop, by Little's law, from requests that start spread
 * over their lives. */
static double simulated_request_s(gcost_load load, bool mixes, int64_t room)
{
    const int64_t running = load.requests < room ? load.requests : room;
    slot slots[MOST_REQUESTS];
    for (int64_t i = 0; i < running; i++)
        slots[i] = (slot){0, 1 + i * (load.new_tokens - 1) / running};
    double seconds = 0;
    int64_t ended = 0;
    while (ended < ROUNDS * running)
        seconds += run_step(slots, running, load, mixes, &ended);
    return seconds / (double)ended * (double)load.requests;
}

Test(schedule, a_closed_loop_takes_as_long_as_a_simulated_one)
{
    static const struct {
        int64_t requests, prompt, tokens, room;
    } cases[] = {{1, 500, 100, 256},   {8, 1000, 200, 256}, {64, 1000, 500, 256},
                 {16, 8000, 300, 256}, {64, 4000, 50, 256}, {96, 1000, 300, 32}};
    for (size_t i = 0; i < 2 * sizeof cases / sizeof *cases; i++) {
        const gcost_engine engine = {.limit_count = 1, .mixes_steps = i % 2};
        const gcost_load load = {GCOST_CLOSED_LOOP, cases[i / 2].requests, cases[i / 2].prompt,
                                 cases[i / 2].tokens};
        const gcost_timetable table = gcost_timetable_of(
            load, &engine, (gcost_engine_limits){.step_tokens = STEP_TOKENS}, cases[i / 2].room);
        const double ours = sum_s(&table, &table.first_token) +
                            (double)(load.new_tokens - 1) * sum_s(&table, &table.next_token);
        const double simulated = simulated_request_s(load, engine.mixes_steps, cases[i / 2].room);
        cr_expect(fabs(ours / simulated - 1) < 0.05, "case %zu: %g, not %g", i, ours, simulated);
    }
}

Test(schedule, a_static_batch_in_two_waves)
{
    const gcost_engine engine = {.limit_count = 1};
    const gcost_timetable table =
        gcost_timetable_of((gcost_load){GCOST_STATIC_BATCH, 8, 1024, 11}, &engine,
                           (gcost_engine_limits){.step_tokens = STEP_TOKENS}, 5);
    cr_assert_eq(table.running, 4);
    /* Four steps of two prompts, and the first wave's ten steps of decoding. */
    cr_assert_float_eq(sum_s(&table, &table.first_token), 4 * step_s(2048, 0) + 10 * step_s(0, 4),
                       1e-12);
    cr_assert_float_eq(sum_s(&table, &table.next_token), step_s(0, 4), 1e-12);
}
