#include "scenarios/serving/schedule.h"

#include <assert.h>
#include <math.h>
#include <string.h>

/* Requests that end together drift apart, the further the longer they run. At this many new tokens
 * half as many still do. Of three values, this one gave the least error on published first tokens.
 */
static const double drift_tokens = 3000;

static size_t add_step(gcost_timetable *table, gcost_pass step)
{
    for (size_t i = 0; i < table->step_count; i++)
        if (memcmp(&table->steps[i], &step, sizeof step) == 0)
            return i;
    assert(table->step_count < GCOST_MAX_STEPS);
    table->steps[table->step_count] = step;
    return table->step_count++;
}

static void add_share(gcost_pass_sum *sum, size_t step, double count, gcost_coefficient share)
{
    assert(sum->count < GCOST_MAX_STEP_COUNTS);
    if (count != 0)
        sum->at[sum->count++] = (gcost_pass_count){step, count, share};
}

static void add(gcost_pass_sum *sum, size_t step, double count)
{
    add_share(sum, step, count, GCOST_NO_COEFFICIENT);
}

/* A prompt that is longer than a step's budget is cut into chunks. */
static double chunks_of(gcost_load load, double step_tokens)
{
    return ceil((double)load.prompt_tokens / step_tokens);
}

/* A step's time is linear in the tokens that are done, so the middle chunk stands for all. */
static gcost_pass prefill_of(gcost_load load, double step_tokens, double wanted)
{
    const double prompt = (double)load.prompt_tokens, chunks = chunks_of(load, step_tokens);
    const double chunk = ceil(prompt / chunks);
    return (gcost_pass){.prompts = (int64_t)fmax(1, fmin(wanted, floor(step_tokens / prompt))),
                        .chunk = (int64_t)chunk,
                        .done = (int64_t)((prompt - chunk) / 2)};
}

static size_t add_decoding(gcost_timetable *table, int64_t requests, int64_t context)
{
    return add_step(table, (gcost_pass){.decoding = requests, .context = context});
}

/* The first and the last step each stand for half of the decoding. A sliding window bends that
 * line, so Simpson's rule is used where the context more than doubles. */
static void add_static_decoding(gcost_timetable *table, gcost_load load)
{
    const int64_t first = load.prompt_tokens;
    const int64_t last = first + (load.new_tokens > 1 ? load.new_tokens - 2 : 0);
    const double ends = last > 2 * first ? 1.0 / 6 : 0.5;
    table->typical = add_decoding(table, table->running, first);
    add(&table->next_token, table->typical, ends);
    add(&table->next_token, add_decoding(table, table->running, last), ends);
    if (last > 2 * first)
        add(&table->next_token, add_decoding(table, table->running, (first + last) / 2),
            1 - 2 * ends);
}

/* A batch that the cache cannot hold runs in equal waves. The last gets its first tokens after all
 * the others have ended. */
static gcost_timetable static_batch(gcost_load load, double step_tokens, int64_t room)
{
    const double requests = (double)load.requests, waves = ceil(requests / (double)room);
    gcost_timetable table = {load.requests, (int64_t)ceil(requests / waves)};
    const gcost_pass prefill = prefill_of(load, step_tokens, (double)table.running);
    add(&table.first_token, add_step(&table, prefill),
        chunks_of(load, step_tokens) * requests / (double)prefill.prompts);
    add_static_decoding(&table, load);
    for (size_t i = 0; i < table.next_token.count; i++)
        add(&table.first_token, table.next_token.at[i].step,
            table.next_token.at[i].count * (waves - 1) * (double)(load.new_tokens - 1));
    return table;
}

/* The steps that pass while each running request is served once. */
typedef struct {
    size_t prefill, decoding;   /* in the timetable */
    double prefills, decodings; /* of each, for all the requests */
    double own;                 /* of the prefills, those of one request's prompt */
    double stalls;              /* and those that come while it decodes */
} cycle;

/* Where prompts share their steps with decoding, a request's prefill and its decoding overlap the
 * others'. If the prompts need more steps than a request has tokens, fewer requests decode at once,
 * and the rest wait for their prefill. */
static cycle cycle_of(gcost_timetable *table, gcost_load load, bool mixes, double step_tokens)
{
    const double running = (double)table->running, later = (double)(load.new_tokens - 1);
    const double own = chunks_of(load, step_tokens);
    gcost_pass prefill = prefill_of(
        load, step_tokens, load.kind == GCOST_OFFLINE ? running : ceil(running / (own + later)));
    const double prefills = running * own / (double)prefill.prompts;
    const double stalls = mixes ? fmin(prefills - own, later) : prefills - own;
    const double decoding = fmax(1, round(running * later / fmax(own + later, prefills)));
    const int64_t context = load.prompt_tokens + (load.new_tokens - 1) / 2;
    if (mixes && later > 0 && table->running > prefill.prompts) {
        prefill.decoding = (int64_t)fmin(decoding, running - (double)prefill.prompts);
        prefill.context = context;
    }
    return (cycle){.prefill = add_step(table, prefill),
                   .decoding =
                       add_decoding(table, mixes ? (int64_t)decoding : table->running, context),
                   .prefills = prefills,
                   .decodings = mixes ? later - stalls : later,
                   .own = own,
                   .stalls = later > 0 ? stalls : 0};
}

/* In the steady state, a request's first token waits for room, for the step that is running and for
 * its own prefill, and its later ones for the others' prefills. But requests that end together are
 * replaced together: a fitted share of those prefills then comes before its first token, and its
 * own shares a step with theirs. */
static gcost_timetable continuous(gcost_load load, bool mixes, double step_tokens, int64_t room)
{
    const int64_t requests = load.kind == GCOST_OFFLINE ? room : load.requests;
    gcost_timetable table = {requests, requests < room ? requests : room};
    const double running = (double)table.running, queued = (double)requests / running - 1;
    const double later = (double)(load.new_tokens - 1);
    const cycle c = cycle_of(&table, load, mixes, step_tokens);
    table.typical = c.decoding;

    gcost_pass_sum *first = &table.first_token, *next = &table.next_token;
    add(first, c.prefill, c.prefills - c.stalls + queued * c.prefills);
    add(first, c.decoding, queued * c.decodings);
    add(next, c.prefill, later > 0 ? c.stalls / later : 0);
    add(next, c.decoding, later > 0 ? c.decodings / later : 1);
    if (load.kind == GCOST_OFFLINE)
        return table;

    const double others = 1 - 1 / running, together = 1 / (1 + later / drift_tokens);
    const double bunched = together * c.stalls, moved = later > 0 ? bunched / later : 0;
    add(first, add_step(&table, (gcost_pass){.chunk = load.prompt_tokens}), 1);
    add_share(first, c.decoding, others, GCOST_C_RUNNING_STEP);
    add_share(first, add_step(&table, prefill_of(load, step_tokens, running)), together * others,
              GCOST_C_SHARED_PREFILL);
    add_share(first, c.prefill, bunched, GCOST_C_BUNCHING);
    add_share(next, c.prefill, -moved, GCOST_C_BUNCHING);
    add_share(next, c.decoding, mixes ? moved : 0, GCOST_C_BUNCHING);
    return table;
}

size_t gcost_add_encoding(gcost_timetable *table)
{
    const size_t step = add_step(table, (gcost_pass){.encoding = table->running});
    add(&table->first_token, step, 1);
    return step;
}

gcost_timetable gcost_timetable_of(gcost_load load, const gcost_engine *engine,
                                   gcost_engine_limits limits, int64_t room)
{
    if (gcost_is_engine(engine))
        return load.kind == GCOST_STATIC_BATCH
                   ? static_batch(load, limits.step_tokens, room)
                   : continuous(load, engine->mixes_steps, limits.step_tokens, room);
    /* Any other runtime takes a batch whole, and the next when it has ended. */
    load.requests = load.kind == GCOST_OFFLINE ? room : load.requests;
    return static_batch(load, (double)load.requests * (double)load.prompt_tokens, load.requests);
}
