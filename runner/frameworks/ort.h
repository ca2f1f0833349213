/* What the back ends that run ONNX Runtime share, none of which needs its library. */
#ifndef GCOST_RUNNER_FRAMEWORKS_ORT_H
#define GCOST_RUNNER_FRAMEWORKS_ORT_H

#include "runner/server/serve.h"

#include <jansson.h>

/* Where a profiled session leaves its optimized graph, in its folder. */
#define ORT_OPTIMIZED_GRAPH "optimized.onnx"

/* ---- ort_weights.c ---- */

/* A file that ONNX Runtime can open: the user's own, or a copy in `folder` that has all its data.
 */
gcost_status ort_runnable_file(const gcost_job *job, const char *folder, const char **path,
                               gcost_error *err);

/* ---- ort_mapped.c ---- */

/* ONNX Runtime maps external weights, so only the pages that a call reads become resident. A few
 * calls read a few rows of an embedding, where a service in time reads them all. This makes them
 * resident, whether they lie beside the model or in `folder`. */
void ort_touch_weights(const gcost_model *model, const char *folder);

/* ---- ort_profile.c ---- */

/* From the events of a profile of two runs or more, and the optimized graph in `folder`. */
gcost_status ort_read_kernels(const gcost_graph *graph, const json_t *profile, const char *folder,
                              gcost_arena *arena, gcost_timed_kernels *kernels, gcost_error *err);

/* ---- ort_fusion.c ---- */

/* Finds the nodes of `graph` that each kernel computes. calls[i] is kernel i in the optimized
 * graph, or NULL if it was not found there. */
gcost_status ort_trace_fusion(const gcost_graph *graph, const gcost_call *const *calls,
                              gcost_timed_kernels *kernels, gcost_arena *arena, gcost_error *err);

#endif
