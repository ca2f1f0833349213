/* A job and its graph as JSON, for the Python half. */
#ifndef GCOST_RUNNER_PYTHON_JOB_H
#define GCOST_RUNNER_PYTHON_JOB_H

#include "runner/server/serve.h"

#include <jansson.h>

/* `path` may be NULL. The JSON gives addresses: the file's, and its inputs', which are made in
 * `scratch`. */
gcost_status gcost_describe_job(const gcost_job *job, const char *path, gcost_arena *scratch,
                                json_t **out, gcost_error *err);

/* The nodes that do work, in order. NULL if memory ran out. */
json_t *gcost_describe_nodes(const gcost_graph *graph);

#endif
