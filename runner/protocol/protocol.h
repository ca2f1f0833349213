/* How the core and a back end talk.
 *
 * A back end is a program, graphcost-NAME, whose main() returns
 * gcost_serve(). The core starts it here or through ssh, with no arguments unless the runtime's
 * YAML gives it an `engine`: then with that, and "cpu" or "cuda". Each message is a line of JSON;
 * one with the key "bytes" is followed by that many raw bytes. The back end speaks first, then
 * answers each request, and exits when its input ends. Any answer may instead be
 * {"error": TEXT, "status": N}.
 *
 *   (greeting)                                   {"graphcost": 1, "version", "device", "cores",
 *                                                 "replay", "trains"}
 *   {"do": "sheet"}                              {"sheet": {...}}
 *   {"do": "load", "path" or "bytes", "runtime",
 *    "threads", "precision", "channels_last",
 *    "bindings", "training"}                     {"id", "notes": [TEXT...]}
 *   {"do": "time", "id", "runs"}                 {"seconds": [...], "peak_bytes", "waited_s"}
 *   {"do": "profile", "id", "runs"}              {"kernels": [{"name", "op", "nodes": [ID...],
 *                                                              "start_s", "duration_s"}]}
 *
 * Several models may be loaded at once, so that their timings can be interleaved. Warming up and
 * statistics are the core's business. */
#ifndef GCOST_RUNNER_PROTOCOL_PROTOCOL_H
#define GCOST_RUNNER_PROTOCOL_PROTOCOL_H

#include "hwdb/hardware.h"
#include "ir/graph.h"
#include "ir/timed_kernel.h"

enum { GCOST_PROTOCOL_VERSION = 1 };

#define GCOST_SYNTHETIC_NOTE "The model ran on synthetic weights."

#endif
