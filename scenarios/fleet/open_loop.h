/* The latency of a continuous-batching engine whose requests arrive at random. */
#ifndef GCOST_SCENARIOS_FLEET_OPEN_LOOP_H
#define GCOST_SCENARIOS_FLEET_OPEN_LOOP_H

#include "base/arena.h"

/* An engine's steps while so many requests decode. */
typedef struct {
    double requests;
    double decoding_s; /* a step that gives each a token, and does no more */
    double prefill_s;  /* all the steps of one more request's prompt */
} gcost_step_times;

/* Requests of equal lengths are admitted in order, while fewer than `most_running` run. */
typedef struct {
    double prompt_tokens, new_tokens;
    double step_tokens; /* a step's budget */
    int most_running;
    bool mixes_steps; /* prompts share their steps with decoding, and do not pause it */
    double further_s; /* what each prompt after the first adds to a step */
    double intake_s;  /* before a request reaches the scheduler */
    GCOST_LIST(gcost_step_times) rungs; /* from 1 request to `most_running`; linear between them */
} gcost_open_loop;

/* Each time is INFINITY at a utilization of 99% or more. */
typedef struct {
    double utilization;
    double running;                  /* the mean number of requests that have been admitted */
    double first_token_s, request_s; /* 95th percentiles, from arrival */
    double next_token_s;             /* the mean, with the pauses for others' prompts */
} gcost_open_times;

/* The requests a second that it ends when it is always full. */
double gcost_open_loop_capacity(const gcost_open_loop *engine);

gcost_status gcost_open_loop_times(const gcost_open_loop *engine, double requests_per_s,
                                   gcost_open_times *times, gcost_error *err);

#endif
