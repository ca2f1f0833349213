/* What the files of the ONNX Runtime back end share. */
#ifndef GCOST_RUNNER_ONNXRUNTIME_SESSION_H
#define GCOST_RUNNER_ONNXRUNTIME_SESSION_H

#include "runner/frameworks/ort.h"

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

gcost_status ort_make_inputs(ort_model *model, gcost_error *err);
gcost_status ort_run(const ort_model *model, OrtSession *session, double *seconds,
                     gcost_error *err);

/* ---- profile.c ---- */

gcost_status ort_profile(void *session, int runs, gcost_arena *arena, gcost_timed_kernels *kernels,
                         gcost_error *err);

#endif
