/* The queueing formula, against a simulation of the same server and against Erlang's formula. */
#include "scenarios/fleet/queue.h"

#include <criterion/criterion.h>
#include <math.h>

enum { REQUESTS = 100000, MOST_REPLICAS = 16, MOST_BATCH = 256 };

/* Knuth's MMIX generator. */
static double uniform(uint64_t *seed)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return ((double)(*seed >> 11) + 0.5) / 0x1p53;
}

/* Runs a batch that starts with the request at `first`, and returns its size. */
static int run_batch(const gcost_queue *queue, const double *arrivals, int first, double *free_at,
                     double *end)
{
    double *replica = free_at;
    for (int i = 1; i < queue->replicas; i++)
        replica = free_at[i] < *replica ? &free_at[i] : replica;
    const int most = (int)fmin(queue->most_batch, REQUESTS - first);
    const double start =
        fmax(*replica, fmin(arrivals[first] + queue->delay_s, arrivals[first + most - 1]));
    int batch = 1;
    while (batch < most && arrivals[first + batch] <= start)
        batch++;
    *end = *replica = start + queue->batch_s[batch];
    return batch;
}

/* The share of requests that are answered within each of two times. */
static void simulate(const gcost_queue *queue, const double limits_s[2], double shares[2])
{
    static double arrivals[REQUESTS];
    double free_at[MOST_REPLICAS] = {0}, now = 0;
    uint64_t seed = 2;
    for (int i = 0; i < REQUESTS; i++)
        arrivals[i] = now -= log(uniform(&seed)) / queue->requests_per_s;
    shares[0] = shares[1] = 0;
    for (int first = 0; first < REQUESTS;) {
        double end = 0;
        for (int next = first + run_batch(queue, arrivals, first, free_at, &end); first < next;
             first++)
            for (int i = 0; i < 2; i++)
                shares[i] += (end - arrivals[first] <= limits_s[i]) / (double)REQUESTS;
    }
}

/* A full batch takes a second, of which `fixed` does not depend on its size. */
static gcost_queue queue_of(int replicas, int batch, double fixed, double utilization)
{
    static double batch_s[MOST_BATCH + 1];
    for (int size = 1; size <= batch; size++)
        batch_s[size] = fixed + (1 - fixed) * size / batch;
    return (gcost_queue){utilization * batch * replicas, replicas, batch, .batch_s = batch_s};
}

static double percentile(const gcost_queue *queue, double share)
{
    double latency_s = 0;
    cr_assert_eq(gcost_queue_percentile(queue, share, &latency_s, NULL), GCOST_OK);
    return latency_s;
}

static void expect_as_simulated(const gcost_queue *queue, double tolerance)
{
    const double p95 = percentile(queue, 0.95);
    double shares[2];
    simulate(queue, (double[]){p95 * (1 - tolerance), p95 * (1 + tolerance)}, shares);
    cr_expect(shares[0] < 0.95 && shares[1] > 0.95,
              "%d replicas, batch %d, delay %g, %g/s: %g s holds %g to %g", queue->replicas,
              queue->most_batch, queue->delay_s, queue->requests_per_s, p95, shares[0], shares[1]);
}

static const double utilizations[] = {0.1, 0.3, 0.6, 0.8};

Test(queue, one_replica_is_as_simulated)
{
    static const struct {
        int batch;
        double fixed;
    } servers[] = {{1, 1}, {4, 0.95}, {4, 0.05}, {24, 0.5}, {24, 0.05}, {256, 0.9}, {256, 0.1}};
    for (size_t i = 0; i < GCOST_COUNT_OF(servers); i++) {
        for (size_t j = 0; j < GCOST_COUNT_OF(utilizations); j++) {
            const gcost_queue queue =
                queue_of(1, servers[i].batch, servers[i].fixed, utilizations[j]);
            expect_as_simulated(&queue, 0.06);
        }
    }
}

Test(queue, replicas_that_share_a_queue_are_as_simulated)
{
    for (int replicas = 2; replicas <= MOST_REPLICAS; replicas *= 2) {
        for (size_t j = 0; j < GCOST_COUNT_OF(utilizations); j++) {
            const gcost_queue queue = queue_of(replicas, 1, 1, utilizations[j]);
            expect_as_simulated(&queue, 0.1);
        }
    }
}

Test(queue, replicas_that_take_turns_are_as_simulated)
{
    static const struct {
        int replicas, batch;
        double fixed, utilization;
    } servers[] = {{2, 4, 0.9, 0.4}, {8, 2, 0.5, 0.25}, {8, 16, 0.9, 0.68}, {4, 128, 0.1, 0.88}};
    for (size_t i = 0; i < GCOST_COUNT_OF(servers); i++) {
        gcost_queue queue = queue_of(servers[i].replicas, servers[i].batch, servers[i].fixed,
                                     servers[i].utilization);
        queue.delay_s = gcost_queue_turn_s(&queue);
        expect_as_simulated(&queue, 0.06);
    }
}

/* This is why a plan has a delay only where replicas share a queue. */
Test(queue, no_delay_shortens_the_p95_of_one_replica)
{
    for (size_t j = 0; j < GCOST_COUNT_OF(utilizations); j++) {
        gcost_queue queue = queue_of(1, 8, 0.9, utilizations[j]);
        const double shorter_s = 0.97 * percentile(&queue, 0.95);
        for (int doublings = 0; doublings < 5; doublings++) {
            double shares[2];
            queue.delay_s = ldexp(1.0 / 16, doublings);
            simulate(&queue, (double[]){shorter_s, 10}, shares);
            cr_expect(shares[0] < 0.95 && shares[1] > 0.95);
        }
    }
}

/* Erlang's distribution of the wait in M/D/1, in units of the service time. */
static double share_waiting_within(double utilization, double wait)
{
    double sum = 0, factorial = 1;
    for (int k = 0; k <= wait; factorial *= ++k)
        sum += pow(utilization * (k - wait), k) * exp(-utilization * (k - wait)) / factorial;
    return (1 - utilization) * sum;
}

Test(queue, batches_of_one_follow_erlangs_formula)
{
    for (int tenths = 1; tenths <= 9; tenths++) {
        const gcost_queue queue = queue_of(1, 1, 1, tenths / 10.0);
        const double p95 = percentile(&queue, 0.95);
        cr_expect_lt(share_waiting_within(tenths / 10.0, 0.95 * p95 - 1), 0.95);
        cr_expect_gt(share_waiting_within(tenths / 10.0, 1.05 * p95 - 1), 0.95);
    }
}

Test(queue, an_idle_server_takes_one_call_and_an_overloaded_one_for_ever)
{
    gcost_queue queue = queue_of(1, 4, 0.6, 1e-9);
    cr_expect_float_eq(percentile(&queue, 0.95), 0.7, 1e-9);
    queue = queue_of(1, 4, 0.6, 1);
    cr_expect(isinf(percentile(&queue, 0.95)));
}
