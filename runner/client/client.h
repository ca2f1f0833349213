/* The core's side of the protocol. What comes back lives in the client's arena. */
#ifndef GCOST_RUNNER_CLIENT_CLIENT_H
#define GCOST_RUNNER_CLIENT_CLIENT_H

#include "base/mapping.h"
#include "ops/resolver/resolve.h"
#include "runner/client/process.h"
#include "runner/protocol/protocol.h"

typedef struct {
    gcost_process process;
    gcost_arena *arena;
    const char *version, *device; /* as it named them in its greeting */
    int cores;
    /* Set by gcost_open_backend(): its entry, and why those before it were not used, or "". */
    const gcost_back_end *back_end;
    const char *passed_over;
    bool replays; /* it runs the kernels that we plan for a runtime, and not the runtime */
    bool trains;  /* it can time a training step */
} gcost_client;

typedef struct {
    const char *path; /* where the back end is to read the model; NULL to send `file` */
    gcost_bytes_view file;
    gcost_bindings bindings;
    const char *runtime;
    gcost_precision precision;
    bool channels_last;
    int threads;
} gcost_load_request;

/* Each timing adds to these. */
typedef struct {
    GCOST_LIST(double) seconds;
    double total_s, waited_s, peak_bytes;
} gcost_samples;

/* Starts the program here, or on `host` if that is not NULL. Close it even if this fails. */
gcost_status gcost_client_open(gcost_client *client, const gcost_program *program, const char *host,
                               gcost_arena *arena, gcost_error *err);
void gcost_client_close(gcost_client *client); /* accepts {0} */

static inline bool gcost_client_is_alive(const gcost_client *client)
{
    return client->process.pid != 0;
}

gcost_status gcost_client_sheet(gcost_client *client, gcost_device *device, gcost_error *err);

/* `notes` may be NULL. */
gcost_status gcost_client_load(gcost_client *client, const gcost_load_request *request, int64_t *id,
                               gcost_strings *notes, gcost_error *err);
gcost_status gcost_client_time(gcost_client *client, int64_t id, int64_t runs,
                               gcost_samples *samples, gcost_error *err);
gcost_status gcost_client_profile(gcost_client *client, int64_t id, int64_t runs, size_t node_count,
                                  gcost_timed_kernels *kernels, gcost_error *err);

#endif
