/* Which back end the options call for, and what device it runs on. */
#ifndef GCOST_RUNNER_CLIENT_BACKEND_H
#define GCOST_RUNNER_CLIENT_BACKEND_H

#include "hwdb/hwdb.h"
#include "runner/client/client.h"

extern const char *const gcost_device_choices[]; /* of --device; ends with NULL */

typedef struct {
    gcost_back_ends back_ends; /* those that may serve, in the order to try them */
    uint64_t own_formats;      /* a bit for each format that the runtime itself runs */
    const char *python;        /* the interpreter that --python names, or NULL */
    bool cuda;
    gcost_load_request request; /* its runtime, precision, layout and threads: 0 if not given */
} gcost_backend_choice;

/* Reads --runtime, --device, --backend, --python, --precision, --channels-last and --threads. */
gcost_status gcost_choose_backend(const gcost_options *options, const char *usual_runtime,
                                  gcost_hwdb *db, gcost_backend_choice *choice, gcost_error *err);

/* Keeps the back ends that run this format. False, with nothing changed, if none does. */
bool gcost_keep_backends_of(gcost_format format, gcost_backend_choice *choice);

#define GCOST_PASSED_OVER_NOTE "The runtime itself was not used: %s."

/* Starts the first back end that is installed on `host`, or on this machine if that is NULL. If
 * there is none, says how to install one. Close the client even if this fails. */
gcost_status gcost_open_backend(const gcost_backend_choice *choice, const char *host,
                                gcost_arena *arena, gcost_client *client, gcost_error *err);

/* The CPU or the GPU of `host`, or of this machine if that is NULL. A GPU is the built-in device
 * that it matches, if there is one. A CPU's data sheet is measured, which takes about a second. */
gcost_status gcost_probe_machine(gcost_hwdb *db, const gcost_backend_choice *choice,
                                 const char *host, gcost_machine *machine, gcost_error *err);

/* The same for this machine, as a gcost_here_probe. */
gcost_status gcost_probe_here(gcost_hwdb *db, gcost_device_kind kind, gcost_machine *machine,
                              gcost_error *err);

/* What a choice comes to on a machine, with `threads` threads if that is a CPU. */
gcost_status gcost_backend_target(gcost_hwdb *db, const gcost_backend_choice *choice,
                                  gcost_machine machine, int threads, gcost_target *target,
                                  gcost_error *err);

#endif
