/* The latency of a batching server whose requests arrive at random. */
#ifndef GCOST_SCENARIOS_FLEET_QUEUE_H
#define GCOST_SCENARIOS_FLEET_QUEUE_H

#include "base/error.h"

enum { GCOST_MOST_QUEUE_BATCH = 4096 };

/* Requests arrive as a Poisson process, and wait in one queue. A free replica takes the oldest
 * `most_batch` of them; or all, once the oldest has waited for `delay_s`. */
typedef struct {
    double requests_per_s;
    int replicas;
    int most_batch;
    double delay_s;
    const double *batch_s; /* [n] is the time of a batch of n, from 1 to most_batch; above 0 */
    double pause_s;        /* while none waits, a lone replica does other work in steps this long */
} gcost_queue;

/* The delay at which the replicas take turns, so that a batch finds one free when it is due. */
double gcost_queue_turn_s(const gcost_queue *queue);

/* The rate, as a share of what the replicas do with full batches. */
double gcost_queue_utilization(const gcost_queue *queue);

/* The time from arrival to answer that `share` of the requests stay within. It is INFINITY at a
 * utilization of 99% or more, and for any queue but these:
 *
 * - With no delay: one replica, or batches of 1. Replicas that share a queue and batch with no
 * delay fall into step, and are then hardly faster than with a queue each.
 * - With a delay of at least gcost_queue_turn_s(), in which a batch seldom overflows. */
gcost_status gcost_queue_percentile(const gcost_queue *queue, double share, double *latency_s,
                                    gcost_error *err);

#endif
