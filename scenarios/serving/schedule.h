/* The steps that a load makes an engine run, and how many of each a request waits for. This is
 * arithmetic on counts: no time enters it, so predicting and fitting share it. */
#ifndef GCOST_SCENARIOS_SERVING_SCHEDULE_H
#define GCOST_SCENARIOS_SERVING_SCHEDULE_H

#include "hwdb/coefficients.h"
#include "hwdb/engine.h"

typedef enum {
    GCOST_STATIC_BATCH, /* the requests start together */
    GCOST_CLOSED_LOOP,  /* a client keeps them open, and replaces each that ends */
    GCOST_OFFLINE       /* all are queued, and as many run as fit */
} gcost_load_kind;

typedef struct {
    gcost_load_kind kind;
    int64_t requests;                    /* 0 for an offline run */
    int64_t prompt_tokens, new_tokens;   /* the decoder's */
    const struct gcost_encoder *encoder; /* NULL if there is none */
} gcost_load;

/* One forward pass. With no prompts and no decoding, it stands for taking one request in. */
typedef struct {
    int64_t prompts, chunk, done; /* so many prompts get `chunk` more tokens after `done` */
    int64_t decoding, context;    /* so many requests get a token after `context` */
    int64_t encoding;             /* or else, a separate encoder takes so many requests */
} gcost_pass;

/* `count` runs of a step, times a fitted share unless that is GCOST_NO_COEFFICIENT. A negative
 * count takes back what a share moves elsewhere. */
typedef struct {
    size_t step;
    double count;
    gcost_coefficient share;
} gcost_pass_count;

enum { GCOST_MAX_STEPS = 6, GCOST_MAX_STEP_COUNTS = 12 /* of a whole request */ };

typedef struct {
    size_t count;
    gcost_pass_count at[GCOST_MAX_STEP_COUNTS];
} gcost_pass_sum;

typedef struct {
    int64_t requests, running; /* the rest wait for room */
    size_t step_count;
    gcost_pass steps[GCOST_MAX_STEPS];
    size_t typical;             /* the first step that only decodes */
    gcost_pass_sum first_token; /* for a static batch, until every request has one */
    gcost_pass_sum next_token;  /* the mean; the request takes new_tokens - 1 of these */
} gcost_timetable;

/* Makes the first token wait for a call of a separate encoder, whose step is returned. */
size_t gcost_add_encoding(gcost_timetable *table);

/* At most `room` requests run at once, which is at least 1. `engine` may be none. */
gcost_timetable gcost_timetable_of(gcost_load load, const gcost_engine *engine,
                                   gcost_engine_limits limits, int64_t room);

#endif
