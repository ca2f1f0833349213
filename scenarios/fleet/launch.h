/* The command that starts a planned replica of a language model. */
#ifndef GCOST_SCENARIOS_FLEET_LAUNCH_H
#define GCOST_SCENARIOS_FLEET_LAUNCH_H

#include "scenarios/fleet/server.h"

typedef struct {
    const gcost_model *model;
    const gcost_target *target;
    int64_t sequences, tokens; /* the most that run at once, and the length of each */
    int threads;               /* 0 on a GPU */
} gcost_replica_setup;

/* Adds the command, if the runtime's file has one, and what must be done before it works. */
void gcost_list_launch(const gcost_replica_setup *setup, gcost_arena *arena,
                       gcost_server_settings *settings);

#endif
