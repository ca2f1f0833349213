/* The back end that runs ONNX files on ONNX Runtime's CPU provider. */
#include "base/temporary.h"
#include "runner/onnxruntime/session.h"
#include "runner/server/fits.h"

enum { OLDEST_API = 16 }; /* asking for no more lets an older library stand in for the linked one */

static gcost_status greet(gcost_arena *arena, const char **version, const char **device,
                          gcost_error *err)
{
    (void)device;
    *version = gcost_arena_printf(arena, "ONNX Runtime %s", OrtGetApiBase()->GetVersionString());
    ort = OrtGetApiBase()->GetApi(OLDEST_API);
    return ort ? GCOST_OK
               : gcost_fail(err, GCOST_UNSUPPORTED, "%s is older than 1.%d", *version, OLDEST_API);
}

static void unload(void *session)
{
    ort_model *model = session;
    for (size_t i = 0; model->inputs && i < model->job->graph->inputs.count; i++)
        ort->ReleaseValue(model->inputs[i]);
    ort->ReleaseSession(model->session);
}

static gcost_status check_job(const gcost_job *job, gcost_error *err)
{
    if (job->channels_last || job->precision != GCOST_AS_STORED)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "ONNX Runtime runs a file as it is stored. In place of --precision or "
                          "--channels-last, convert the model and measure that");
    return gcost_check_fits(job, err);
}

static gcost_status load(const gcost_job *job, void **session, gcost_error *err)
{
    gcost_temporary_folder folder;
    ort_model *model = *session = gcost_new(job->arena, ort_model);
    GCOST_TRY(gcost_arena_status(job->arena, err));
    GCOST_TRY(check_job(job, err));
    GCOST_TRY(gcost_make_temporary_folder(&folder, err));
    model->job = job;
    gcost_status status = ort_make_inputs(model, err);
    if (status == GCOST_OK)
        status = ort_open(job, folder.path, false, &model->session, err);
    ort_touch_weights(job->graph->model, folder.path);
    gcost_remove_temporary_folder(&folder);
    if (status != GCOST_OK)
        unload(model);
    else if (job->graph->model->lacks_data)
        gcost_strings_add(job->arena, job->notes, GCOST_SYNTHETIC_NOTE);
    return status;
}

static gcost_status run(void *session, double *seconds, gcost_error *err)
{
    const ort_model *model = session;
    return ort_run(model, model->session, seconds, err);
}

int main(void)
{
    return gcost_serve(&(gcost_server){
        .greet = greet, .load = load, .run = run, .profile = ort_profile, .unload = unload});
}
