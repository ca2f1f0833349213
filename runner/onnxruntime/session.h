/* What the files of the ONNX Runtime back end share. */
#ifndef GCOST_RUNNER_ONNXRUNTIME_SESSION_H
#define GCOST_RUNNER_ONNXRUNTIME_SESSION_H

#include "runner/server/serve.h"

#include <onnxruntime_c_api.h>

extern const OrtApi *ort;

typedef struct {
    const gcost_job *job;
    OrtSession *session;
    OrtValue **inputs, **outputs;
    const char **input_names, **output_names;
} ort_model;

/* ---- session.c ---- */

/* Takes over `status`. */
gcost_status ort_check(OrtStatus *status, gcost_error *err);

/* With `profile`, the session records a profile in `folder` and leaves its optimized graph there.
 * The folder also holds any synthetic weights; it can be removed once the session is made. */
gcost_status ort_open(const gcost_job *job, const char *folder, bool profile, OrtSession **session,
                      gcost_error *err);
#define ORT_OPTIMIZED_GRAPH "optimized.onnx"

gcost_status ort_make_inputs(ort_model *model, gcost_error *err);
gcost_status ort_run(const ort_model *model, OrtSession *session, double *seconds,
                     gcost_error *err);

/* ---- weights.c ---- */

/* A file that ONNX Runtime can open: the user's own, or a copy in `folder` that has all its data.
 */
gcost_status ort_runnable_file(const gcost_job *job, const char *folder, const char **path,
                               gcost_error *err);

/* ---- profile.c ---- */

gcost_status ort_profile(void *session, int runs, gcost_arena *arena, gcost_timed_kernels *kernels,
                         gcost_error *err);

/* ---- fusion.c ---- */

/* Finds the nodes of `graph` that each kernel computes. calls[i] is kernel i in the optimized
 * graph, or NULL if it was not found there. */
gcost_status ort_trace_fusion(const gcost_graph *graph, const gcost_call *const *calls,
                              gcost_timed_kernels *kernels, gcost_arena *arena, gcost_error *err);

#endif
