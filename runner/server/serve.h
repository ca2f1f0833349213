/* What a back end implements, and the loop that answers the library's requests with it. */
#ifndef GCOST_RUNNER_SERVER_SERVE_H
#define GCOST_RUNNER_SERVER_SERVE_H

#include "runner/protocol/protocol.h"

/* A model to run. All of it outlives the session that is made from it. */
typedef struct {
    const gcost_graph *graph; /* resolved at the user's inputs, with the core's node ids */
    const gcost_graph *step;  /* the training step of that graph to run; NULL for inference */
    const char *path;         /* NULL if the file was sent as bytes */
    const void *bytes;        /* the file's content, either way */
    size_t size;
    const char *runtime; /* the id of the runtime whose kernel plan is meant */
    gcost_precision precision;
    bool channels_last;
    int threads;          /* on a CPU; at least 1 */
    gcost_arena *arena;   /* freed after the session */
    gcost_strings *notes; /* for the user, in that arena */
} gcost_job;

/* What a back end does. Any function but `greet` may be NULL. What it prints goes to stderr. */
typedef struct {
    /* Names the libraries' version and the device. *device starts as the CPU's name. Fails, saying
     * what to do about it, if there is nothing to run on. */
    gcost_status (*greet)(gcost_arena *arena, const char **version, const char **device,
                          gcost_error *err);

    /* Fills in the kind, name, vendor, architecture and those figures that it can find. */
    gcost_status (*sheet)(gcost_arena *arena, gcost_device *device, gcost_error *err);

    /* Plans, allocates and fills. Fails with GCOST_NO_MEMORY, before allocating, if the model will
     * not fit; on failure nothing is left to unload. */
    gcost_status (*load)(const gcost_job *job, void **session, gcost_error *err);

    /* One call of the model, from start to finish, with its inputs already on the device. */
    gcost_status (*run)(void *session, double *seconds, gcost_error *err);

    /* Each kernel's typical time over about `runs` calls, in the order that they run. */
    gcost_status (*profile)(void *session, int runs, gcost_arena *arena,
                            gcost_timed_kernels *kernels, gcost_error *err);

    /* The most memory that the session has held. If NULL, the process's growth is reported. */
    double (*peak_bytes)(void *session);

    void (*unload)(void *session);

    bool replays; /* it runs the kernels that we plan for a runtime, and not the runtime */
    bool trains;  /* it runs a job's step */
} gcost_server;

/* Answers requests on standard input until it ends. Returns the program's exit status. */
int gcost_serve(const gcost_server *server);

#endif
