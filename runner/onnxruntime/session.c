/* Makes and runs ONNX Runtime's sessions, with its default options. */
#include "runner/onnxruntime/session.h"

#include "base/system.h"
#include "ir/synthetic.h"

#include <string.h>

const OrtApi *ort;

#define ORT_TRY(call) GCOST_TRY(ort_check(ort->call, err))

gcost_status ort_check(OrtStatus *status, gcost_error *err)
{
    if (!status)
        return GCOST_OK;
    const char *message = ort->GetErrorMessage(status);
    size_t length = strlen(message);
    while (length && message[length - 1] == '\n')
        length--;
    gcost_error_set(err, "ONNX Runtime: %.*s", (int)length, message);
    ort->ReleaseStatus(status);
    return GCOST_BAD_MODEL;
}

/* Sessions share one pool of threads. With a pool each, those of an idle session would spin on the
 * cores that the next one is being timed on. */
static gcost_status environment(int threads, OrtEnv **out, gcost_error *err)
{
    static OrtEnv *env;
    static int pool_threads;
    if (env && threads != pool_threads)
        return gcost_fail(err, GCOST_UNSUPPORTED, "one back end serves one number of threads");
    if (!env) {
        OrtThreadingOptions *pool = NULL;
        ORT_TRY(CreateThreadingOptions(&pool));
        OrtStatus *status = ort->SetGlobalIntraOpNumThreads(pool, threads);
        status = status ? status : ort->SetGlobalInterOpNumThreads(pool, 1);
        status = status ? status
                        : ort->CreateEnvWithGlobalThreadPools(ORT_LOGGING_LEVEL_ERROR, "graphcost",
                                                              pool, &env);
        ort->ReleaseThreadingOptions(pool);
        GCOST_TRY(ort_check(status, err));
        pool_threads = threads;
    }
    *out = env;
    return GCOST_OK;
}

static gcost_status ask_for_profile(OrtSessionOptions *options, const char *folder,
                                    gcost_arena *arena, gcost_error *err)
{
    ORT_TRY(EnableProfiling(options, gcost_arena_printf(arena, "%s/profile", folder)));
    ORT_TRY(SetOptimizedModelFilePath(
        options, gcost_arena_printf(arena, "%s/" ORT_OPTIMIZED_GRAPH, folder)));
    /* A protobuf holds 2 GiB at most. */
    ORT_TRY(AddSessionConfigEntry(
        options, "session.optimized_model_external_initializers_file_name", "optimized.weights"));
    return GCOST_OK;
}

gcost_status ort_open(const gcost_job *job, const char *folder, bool profile, OrtSession **session,
                      gcost_error *err)
{
    OrtEnv *env = NULL;
    OrtSessionOptions *options = NULL;
    const char *path = NULL;
    GCOST_TRY(environment(job->threads, &env, err));
    GCOST_TRY(ort_runnable_file(job, folder, &path, err));
    ORT_TRY(CreateSessionOptions(&options));
    gcost_status status = ort_check(ort->DisablePerSessionThreads(options), err);
    if (status == GCOST_OK && profile)
        status = ask_for_profile(options, folder, job->arena, err);
    if (status == GCOST_OK)
        status = ort_check(ort->CreateSession(env, path, options, session), err);
    ort->ReleaseSessionOptions(options);
    return status;
}

/* Strings are left empty. Our dtypes have ONNX's numbers, as the runtime's do. */
static gcost_status make_input(const gcost_graph *graph, const gcost_tensor *input,
                               OrtValue **value, gcost_error *err)
{
    GCOST_TRY(gcost_check_input(input, err));
    int64_t dims[GCOST_MAX_RANK] = {0};
    for (int i = 0; i < input->shape->rank; i++)
        dims[i] = input->shape->dim[i].size;
    OrtAllocator *allocator = NULL;
    ORT_TRY(GetAllocatorWithDefaultOptions(&allocator));
    ORT_TRY(CreateTensorAsOrtValue(allocator, dims, (size_t)input->shape->rank,
                                   (ONNXTensorElementDataType)input->dtype, value));
    if (input->dtype == GCOST_STRING)
        return GCOST_OK;
    void *data = NULL;
    ORT_TRY(GetTensorMutableData(*value, &data));
    gcost_fill_input(data, graph, input);
    return GCOST_OK;
}

gcost_status ort_make_inputs(ort_model *model, gcost_error *err)
{
    const gcost_graph *graph = model->job->graph;
    const gcost_values *outputs = &graph->model->main.outputs;
    gcost_arena *arena = model->job->arena;
    model->inputs = gcost_new_array(arena, OrtValue *, graph->inputs.count);
    model->input_names = gcost_new_array(arena, const char *, graph->inputs.count);
    model->outputs = gcost_new_array(arena, OrtValue *, outputs->count);
    model->output_names = gcost_new_array(arena, const char *, outputs->count);
    GCOST_TRY(gcost_arena_status(arena, err));
    for (size_t i = 0; i < outputs->count; i++)
        model->output_names[i] = outputs->at[i]->name;
    for (size_t i = 0; i < graph->inputs.count; i++) {
        model->input_names[i] = graph->inputs.at[i]->name;
        GCOST_TRY(make_input(graph, graph->inputs.at[i], &model->inputs[i], err));
    }
    return GCOST_OK;
}

gcost_status ort_run(const ort_model *model, OrtSession *session, double *seconds, gcost_error *err)
{
    const gcost_graph *graph = model->job->graph;
    const size_t output_count = graph->model->main.outputs.count;
    const double start_s = gcost_now_s();
    OrtStatus *status =
        ort->Run(session, NULL, model->input_names, (const OrtValue *const *)model->inputs,
                 graph->inputs.count, model->output_names, output_count, model->outputs);
    *seconds = gcost_now_s() - start_s;
    for (size_t i = 0; i < output_count; i++) {
        ort->ReleaseValue(model->outputs[i]);
        model->outputs[i] = NULL;
    }
    return ort_check(status, err);
}
