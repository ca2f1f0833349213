/* Times kernels with ONNX Runtime's profiler, in a session of their own: it slows small ones. */
#include "base/temporary.h"
#include "runner/onnxruntime/session.h"
#include "runner/server/fits.h"

static gcost_status record(const ort_model *model, OrtSession *profiled, int runs, json_t **profile,
                           gcost_error *err)
{
    double seconds = 0;
    char *path = NULL;
    OrtAllocator *allocator = NULL;
    GCOST_TRY(ort_check(ort->GetAllocatorWithDefaultOptions(&allocator), err));
    for (int i = 0; i <= runs; i++)
        GCOST_TRY(ort_run(model, profiled, &seconds, err));
    GCOST_TRY(ort_check(ort->SessionEndProfiling(profiled, allocator, &path), err));
    json_error_t fault;
    *profile = json_load_file(path, 0, &fault);
    allocator->Free(allocator, path);
    if (!*profile)
        return gcost_fail(err, GCOST_IO, "cannot read ONNX Runtime's profile: %s", fault.text);
    return GCOST_OK;
}

gcost_status ort_profile(void *session, int runs, gcost_arena *arena, gcost_timed_kernels *kernels,
                         gcost_error *err)
{
    ort_model *model = session;
    gcost_temporary_folder folder;
    json_t *profile = NULL;
    OrtSession *profiled = NULL;
    GCOST_TRY(gcost_check_fits(model->job, err));
    GCOST_TRY(gcost_make_temporary_folder(&folder, err));
    gcost_status status = ort_open(model->job, folder.path, true, &profiled, err);
    if (status == GCOST_OK)
        status = record(model, profiled, runs, &profile, err);
    ort->ReleaseSession(profiled);
    if (status == GCOST_OK)
        status = ort_read_kernels(model->job->graph, profile, folder.path, arena, kernels, err);
    json_decref(profile);
    gcost_remove_temporary_folder(&folder);
    return status;
}
