/* A decoder under a load on one target: its GPUs, memory, steps and times. */
#ifndef GCOST_SCENARIOS_SERVING_SERVICE_H
#define GCOST_SCENARIOS_SERVING_SERVICE_H

#include "scenarios/serving/room.h"

/* Tensor parallelism seldom pays beyond the GPUs of one board, so no more are chosen unasked. */
enum { GCOST_MOST_CHOSEN_GPUS = 8 };

typedef struct {
    gcost_target target; /* with the GPUs that it takes, and an instance that has them */
    const char *refusal; /* if not NULL, why it cannot run there; nothing below is then set */
    gcost_load load;
    gcost_room room;
    gcost_memory memory; /* of one GPU, with the cache of the requests that run at once */
    bool fits;           /* or may; an engine needs room for one request, any other for the batch */
    gcost_timetable timetable;
    gcost_estimate steps[GCOST_MAX_STEPS]; /* for each of the timetable's */
    gcost_latency first_token, next_token, request;
} gcost_service;

/* With target->gpus 0, it takes the fewest that hold all the requests, or else as many as it can.
 */
gcost_status gcost_serve_load(gcost_decoder *decoder, const gcost_target *target, gcost_load load,
                              gcost_service *service, gcost_error *err);

/* The target with that many GPUs, on the smallest of its instances that has them. Returns why it
 * cannot be so, or NULL. */
const char *gcost_with_gpus(gcost_decoder *decoder, gcost_target *target, int gpus);

/* A request's steps: those of its first token, and of each later one. */
gcost_pass_sum gcost_request_passes(const gcost_service *service);

#endif
