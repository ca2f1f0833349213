/* The replicas that an instance can hold, and what a call takes on one at a ladder of batches. */
#ifndef GCOST_SCENARIOS_FLEET_REPLICAS_H
#define GCOST_SCENARIOS_FLEET_REPLICAS_H

#include "scenarios/forecaster.h"

typedef struct {
    gcost_forecast forecast;
    double copying_s; /* of the batch's inputs to a GPU, and its outputs back */
} gcost_rung;

typedef struct {
    size_t target;                /* its index among the forecaster's */
    int count;                    /* on one instance */
    GCOST_LIST(gcost_rung) rungs; /* by rising batch; each fits in memory, and has a known time */
} gcost_replicas;
typedef GCOST_LIST(gcost_replicas) gcost_replica_choices;

/* How far to climb. */
typedef struct {
    GCOST_LIST(int64_t) batches; /* the user's, which are all tried; none for the usual ladder */
    bool fixed_threads;          /* each target's threads are the user's choice */
    double limit_s;              /* the usual ladder ends where a call is too slow for this */
    double requests_per_s;       /* or where this rate would hardly ever fill a batch */
} gcost_ladder;

/* A GPU instance has a replica on each GPU, and a CPU has a choice for each way to split its cores.
 * So has each of a target's sizes. A choice has at least one rung; a target that has no choice is
 * refused. Also sets the summary of the least batch. */
gcost_status gcost_list_replicas(const gcost_forecaster *forecaster, gcost_bindings bindings,
                                 const gcost_ladder *ladder, gcost_replica_choices *choices,
                                 const gcost_summary **summary, gcost_error *err);

#endif
