/* With no delay, a Markov chain on the number of requests that wait when a batch ends.
 *
 * From n waiting, the replica takes min(n, B), and a Poisson number arrives before the next batch
 * ends. The chain's stationary distribution weighs each such step. Within a step arrivals are
 * uniform in time, so latency is a mixture of uniform distributions, in which bisection finds the
 * percentile.
 *
 * With c replicas, at batches of 1, it is an approximation. While all are busy, a call ends every
 * 1/c of its time on average, and Erlang's loss formula gives the requests that find one free.
 *
 * With a delay that lets the replicas take turns, no batch waits for a replica. A batch is then one
 * request and those that arrive within the delay. */
#include "scenarios/fleet/queue.h"

#include "base/arena.h"

#include <math.h>

static const double most_utilization = 0.99;
static const double most_overflow = 0.1; /* of delayed batches; the next is then due early */
static const double negligible = 1e-8;   /* a probability */
static const double poisson_reach = 5.5; /* standard deviations */

enum { MOST_GAPS = 4, BISECTIONS = 24 };

/* One of the times between the ends of two batches, as a share of a batch's time. */
typedef struct {
    double probability, share;
} gap;

/* Requests whose latency is uniform between two times. */
typedef struct {
    double weight, least_s, most_s;
} spell;

typedef struct {
    const gcost_queue *queue;
    gcost_arena *arena;
    GCOST_LIST(int) lengths; /* of the queue, in each state; ascending from 0 */
    gap gaps[MOST_GAPS];
    size_t gap_count;
    double *moves; /* [from * states + to] */
    double *shares;
    GCOST_LIST(spell) spells;
    double overflow; /* the chance that a delayed batch does */
} chain;

double gcost_queue_utilization(const gcost_queue *queue)
{
    return queue->requests_per_s * queue->batch_s[queue->most_batch] /
           ((double)queue->most_batch * queue->replicas);
}

double gcost_queue_turn_s(const gcost_queue *queue)
{
    double longest_s = 0;
    for (int batch = 1; batch <= queue->most_batch; batch++)
        longest_s = fmax(longest_s, queue->batch_s[batch]);
    return longest_s / queue->replicas;
}

/* The chance of a backlog falls by e for about each u / 2(1 - u) requests, at utilization u. With
 * batches of 16 and more, states lie half a standard deviation of a step's arrivals apart. */
static void list_states(chain *of)
{
    const gcost_queue *queue = of->queue;
    const double utilization = gcost_queue_utilization(queue), batch = queue->most_batch;
    const double burst = batch * queue->replicas * of->gaps[of->gap_count - 1].share;
    const double top = burst + poisson_reach * sqrt(burst) + 6 / (1 - utilization);
    for (int length = 0; gcost_push(of->arena, &of->lengths, length) && length < top;) {
        const double backlog = batch < 16 ? 0 : (length - batch) / 16;
        length += (int)fmax(1, fmax(sqrt(fmin(length, batch)) / 2, backlog));
    }
}

/* The other c - 1 replicas end at uniform times, so the next gap is Beta(1, c - 1). Each stratum of
 * that distribution is stood for by its mean. */
static void list_gaps(chain *of)
{
    static const double above[MOST_GAPS + 1] = {1, 0.6, 0.25, 0.07, 0};
    const int replicas = of->queue->replicas;
    of->gaps[0] = (gap){1, 1};
    of->gap_count = replicas > 1 ? MOST_GAPS : 1;
    for (size_t i = 0; replicas > 1 && i < MOST_GAPS; i++) {
        const double power = replicas / (replicas - 1.0), probability = above[i] - above[i + 1];
        of->gaps[i] = (gap){probability, 1 - (pow(above[i], power) - pow(above[i + 1], power)) /
                                                 (power * probability)};
    }
}

/* From one batch's start to the next end of any. */
typedef struct {
    size_t from;
    int left; /* waiting at its start */
    double seconds;
    int arrivals;
    double probability;
} step;

typedef void step_visitor(chain *of, const step *each);

static void visit_arrivals(chain *of, step each, step_visitor *visit)
{
    const double mean = of->queue->requests_per_s * each.seconds;
    const double reach = poisson_reach * sqrt(mean) + 3;
    const int least = (int)fmax(0, mean - reach), most = (int)(mean + reach);
    double sum = 0, term = 1;
    for (int count = least; count <= most; term *= mean / ++count)
        sum += term;
    each.probability /= sum;
    for (each.arrivals = least; each.arrivals <= most; each.probability *= mean / ++each.arrivals)
        visit(of, &each);
}

/* Under a backlog, long gaps and short ones cancel out. */
static void visit_steps(chain *of, size_t from, step_visitor *visit)
{
    const gcost_queue *queue = of->queue;
    const int waiting = of->lengths.at[from];
    const int taken = waiting > queue->most_batch ? queue->most_batch : waiting + !waiting;
    const double batch_s = !waiting && queue->pause_s > 0 ? queue->pause_s : queue->batch_s[taken];
    if (waiting > taken)
        visit_arrivals(of, (step){from, waiting - taken, batch_s / queue->replicas, 0, 1}, visit);
    for (const gap *at = of->gaps; waiting <= taken && at < of->gaps + of->gap_count; at++)
        visit_arrivals(of, (step){from, 0, batch_s * at->share, 0, at->probability}, visit);
}

/* A length between two states is shared between them, so that its mean is kept. */
static void add_move(chain *of, const step *each)
{
    const int *lengths = of->lengths.at, length = each->left + each->arrivals;
    size_t below = 0, above = of->lengths.count - 1;
    while (above > below + 1) {
        const size_t middle = (below + above) / 2;
        if (lengths[middle] <= length)
            below = middle;
        else
            above = middle;
    }
    const double up =
        fmin(1, (double)(length - lengths[below]) / (lengths[above] - lengths[below]));
    double *row = &of->moves[each->from * of->lengths.count];
    row[below] += each->probability * (1 - up);
    row[above] += each->probability * up;
}

/* Grassmann, Taksar and Heyman's elimination, which subtracts nothing. States below one that never
 * moves down are never seen again, and keep a share of 0. */
static void solve(chain *of)
{
    const size_t count = of->lengths.count;
    double *moves = of->moves;
    size_t lowest = count - 1;
    for (; lowest > 0; lowest--) {
        const double *row = &moves[lowest * count];
        double down = 0;
        size_t first = lowest;
        for (size_t to = lowest; to-- > 0;) {
            down += row[to];
            first = row[to] > 0 ? to : first;
        }
        if (down < negligible * negligible)
            break;
        for (size_t from = 0; from < lowest; from++) {
            const double through = moves[from * count + lowest] /= down;
            for (size_t to = first; through > 0 && to < lowest; to++)
                moves[from * count + to] += through * row[to];
        }
    }
    of->shares[lowest] = 1;
    for (size_t to = lowest + 1; to < count; to++) {
        for (size_t from = lowest; from < to; from++)
            of->shares[to] += of->shares[from] * moves[from * count + to];
        const double sum = 1 + of->shares[to];
        for (size_t state = lowest; state <= to; state++)
            of->shares[state] /= sum;
    }
}

/* A step's arrivals join one batch after another, each in its part of the step. A batch that has
 * to wait for others fills up meanwhile. */
static void add_spells(chain *of, const step *each)
{
    const gcost_queue *queue = of->queue;
    const double weight = of->shares[each->from] * each->probability;
    const int most = queue->most_batch;
    for (int first = 0, count = 0; weight > negligible && first < each->arrivals; first += count) {
        const int full_before = (each->left + first) / most, place = (each->left + first) % most;
        count = most - place < each->arrivals - first ? most - place : each->arrivals - first;
        const double behind_s = full_before * queue->batch_s[most] / queue->replicas;
        const int batch = (int)fmin(most, place + count + round(queue->requests_per_s * behind_s));
        const double most_s = each->seconds * (each->arrivals - first) / each->arrivals + behind_s +
                              queue->batch_s[batch];
        (void)gcost_push(
            of->arena, &of->spells,
            (spell){weight * count, most_s - each->seconds * count / each->arrivals, most_s});
    }
}

/* The requests that find a replica free, from when the queue empties until all are busy again. */
static double unqueued_requests(const gcost_queue *queue)
{
    const double load = queue->requests_per_s * queue->batch_s[1];
    double requests = 1;
    for (int busy = 1; busy < queue->replicas && requests < 1 / negligible; busy++)
        requests = 1 + requests * busy / load;
    return requests;
}

static double weight_within(const chain *of, double latency_s)
{
    double weight = 0;
    for (const spell *at = of->spells.at; at < of->spells.at + of->spells.count; at++)
        if (latency_s >= at->most_s)
            weight += at->weight;
        else if (latency_s > at->least_s)
            weight += at->weight * (latency_s - at->least_s) / (at->most_s - at->least_s);
    return weight;
}

static double percentile_of(const chain *of, double share)
{
    const double wanted = share * weight_within(of, INFINITY);
    double low_s = INFINITY, high_s = 0;
    for (size_t i = 0; i < of->spells.count; i++) {
        low_s = fmin(low_s, of->spells.at[i].least_s);
        high_s = fmax(high_s, of->spells.at[i].most_s);
    }
    if (weight_within(of, low_s) >= wanted)
        return low_s;
    for (int i = 0; i < BISECTIONS; i++) {
        const double middle_s = (low_s + high_s) / 2;
        if (weight_within(of, middle_s) >= wanted)
            high_s = middle_s;
        else
            low_s = middle_s;
    }
    return high_s;
}

static gcost_status find_prompt_percentile(chain *of, double share, double *latency_s,
                                           gcost_error *err)
{
    list_gaps(of);
    list_states(of);
    const size_t count = of->lengths.count;
    of->moves = gcost_new_array(of->arena, double, (count * count));
    of->shares = gcost_new_array(of->arena, double, count);
    GCOST_TRY(gcost_arena_status(of->arena, err));
    for (size_t state = 0; state < count; state++)
        visit_steps(of, state, add_move);
    solve(of);
    const double alone_s = of->queue->batch_s[1];
    if (of->queue->pause_s == 0)
        (void)gcost_push(of->arena, &of->spells,
                         (spell){of->shares[0] * unqueued_requests(of->queue), alone_s, alone_s});
    for (size_t state = 0; state < count; state++)
        if (of->shares[state] > negligible)
            visit_steps(of, state, add_spells);
    GCOST_TRY(gcost_arena_status(of->arena, err));
    *latency_s = percentile_of(of, share);
    return GCOST_OK;
}

static void add_delayed_spells(chain *of, const step *each)
{
    const int most = of->queue->most_batch;
    const double batch_s = of->queue->batch_s[each->arrivals < most ? each->arrivals + 1 : most];
    const double most_s = each->seconds + batch_s;
    of->overflow += each->arrivals < most ? 0 : each->probability;
    (void)gcost_push(of->arena, &of->spells, (spell){each->probability, most_s, most_s});
    (void)gcost_push(of->arena, &of->spells,
                     (spell){each->probability * each->arrivals, batch_s, most_s});
}

static gcost_status find_delayed_percentile(chain *of, double share, double *latency_s,
                                            gcost_error *err)
{
    const gcost_queue *queue = of->queue;
    if (queue->delay_s < gcost_queue_turn_s(queue) ||
        queue->requests_per_s * queue->delay_s > queue->most_batch)
        return GCOST_OK;
    visit_arrivals(of, (step){.seconds = queue->delay_s, .probability = 1}, add_delayed_spells);
    GCOST_TRY(gcost_arena_status(of->arena, err));
    if (of->overflow <= most_overflow)
        *latency_s = percentile_of(of, share);
    return GCOST_OK;
}

gcost_status gcost_queue_percentile(const gcost_queue *queue, double share, double *latency_s,
                                    gcost_error *err)
{
    const bool delayed = queue->delay_s > 0;
    *latency_s = INFINITY;
    if (gcost_queue_utilization(queue) >= most_utilization ||
        (!delayed && queue->replicas > 1 && queue->most_batch > 1))
        return GCOST_OK;
    gcost_arena arena = {0};
    const gcost_status status = (delayed ? find_delayed_percentile : find_prompt_percentile)(
        &(chain){queue, &arena}, share, latency_s, err);
    gcost_arena_free(&arena);
    return status;
}
