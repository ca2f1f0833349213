/* What python/graphcost/_runner/ binds. This half speaks the protocol, reads and checks the model,
 * and makes its inputs, as for any back end. The Python half drives the framework. */
#ifndef GCOST_RUNNER_PYTHON_BRIDGE_H
#define GCOST_RUNNER_PYTHON_BRIDGE_H

#include "graphcost.h"

/* Answers a request in JSON with JSON, which lasts until the next request. Any answer may be
 * {"error": TEXT, "status": N}. job.c describes a job and its nodes.
 *
 *   {"do": "greet"}                            {"version", "device", "takes_onnx"}
 *   {"do": "sheet"}                            {"sheet": as in protocol.h}
 *   {"do": "load", "job", "folder"}            {"id", "notes", "is_synthetic"}
 *   {"do": "run", "id"}                        {"seconds"}
 *   {"do": "peak", "id"}                       {"bytes"}
 *   {"do": "profile", "id", "runs", "nodes",   {"events": ONNX Runtime's}, or
 *    "path", "folder"}                         {"calls": [[{"op", "seconds"}...] by run]}, or
 *                                              {"kernels": as in protocol.h} */
typedef const char *gcost_python_half(const char *request);

/* Serves until standard input ends, and returns the exit status. Call it once. */
GCOST_API int gcost_python_serve(gcost_python_half *ask, int on_gpu);

/* gcost_fill_weight(), for a type by its name. Returns 0 if the type or the rank is unknown. */
GCOST_API int gcost_python_fill(void *data, size_t bytes, const char *dtype, const int64_t *sizes,
                                int rank, uint32_t seed);

#endif
