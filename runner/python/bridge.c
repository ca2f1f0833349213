#include "runner/python/bridge.h"

#include "base/temporary.h"
#include "ir/synthetic.h"
#include "runner/frameworks/ort.h"
#include "runner/frameworks/torch_calls.h"
#include "runner/protocol/encoding.h"
#include "runner/python/job.h"
#include "runner/server/fits.h"

#include <stdlib.h>
#include <string.h>

/* The process is this one back end. */
static struct {
    gcost_python_half *ask;
    bool on_gpu, takes_onnx;
} python;

typedef struct {
    const gcost_job *job;
    json_int_t id;
} session;

/* Takes over `request`. *answer is NULL on failure. */
static gcost_status ask(json_t *request, json_t **answer, gcost_error *err)
{
    char *text = json_dumps(request, JSON_COMPACT);
    json_decref(request);
    const char *reply = text ? python.ask(text) : NULL;
    free(text);
    *answer = reply ? json_loads(reply, 0, NULL) : NULL;
    if (!*answer)
        return gcost_fail(err, GCOST_IO, "the Python back end gave no answer that can be read");
    const char *error = json_string_value(json_object_get(*answer, "error"));
    if (!error)
        return GCOST_OK;
    const int64_t status = gcost_member_integer(*answer, "status");
    gcost_error_set(err, "%s", error);
    json_decref(*answer);
    *answer = NULL;
    return status > GCOST_OK && status < GCOST_NO_VALUE ? (gcost_status)status : GCOST_IO;
}

static gcost_status greet(gcost_arena *arena, const char **version, const char **device,
                          gcost_error *err)
{
    json_t *answer = NULL;
    GCOST_TRY(ask(json_pack("{ss}", "do", "greet"), &answer, err));
    *version = gcost_member_text(arena, answer, "version");
    *device = python.on_gpu ? gcost_member_text(arena, answer, "device") : *device;
    python.takes_onnx = json_is_true(json_object_get(answer, "takes_onnx"));
    json_decref(answer);
    return gcost_arena_status(arena, err);
}

static gcost_status sheet(gcost_arena *arena, gcost_device *device, gcost_error *err)
{
    json_t *answer = NULL;
    GCOST_TRY(ask(json_pack("{ss}", "do", "sheet"), &answer, err));
    *device = gcost_decode_sheet(arena, json_object_get(answer, "sheet"));
    json_decref(answer);
    return gcost_arena_status(arena, err);
}

/* The file for the framework to open, if there is one. For ONNX it may lie in a new `folder`, which
 * is to be removed even if this fails. A GPU's allocator tells for itself what does not fit. */
static gcost_status prepare_file(const gcost_job *job, gcost_temporary_folder *folder,
                                 const char **path, gcost_error *err)
{
    *path = job->path;
    if (!python.on_gpu)
        GCOST_TRY(gcost_check_fits(job, err));
    if (!python.takes_onnx)
        return GCOST_OK;
    GCOST_TRY(gcost_make_temporary_folder(folder, err));
    return ort_runnable_file(job, folder->path, path, err);
}

static gcost_status load_file(session *s, const char *path, const char *folder,
                              gcost_arena *scratch, gcost_error *err)
{
    const gcost_job *job = s->job;
    json_t *described = NULL, *answer = NULL;
    GCOST_TRY(gcost_describe_job(job, path, scratch, &described, err));
    GCOST_TRY(ask(json_pack("{ss so ss}", "do", "load", "job", described, "folder", folder),
                  &answer, err));
    s->id = gcost_member_integer(answer, "id");
    if (job->graph->model->lacks_data || json_is_true(json_object_get(answer, "is_synthetic")))
        gcost_strings_add(job->arena, job->notes, GCOST_SYNTHETIC_NOTE);
    const json_t *notes = json_object_get(answer, "notes");
    for (size_t i = 0; json_is_string(json_array_get(notes, i)); i++)
        gcost_strings_add(job->arena, job->notes, "%s",
                          json_string_value(json_array_get(notes, i)));
    json_decref(answer);
    return GCOST_OK;
}

static gcost_status load(const gcost_job *job, void **made, gcost_error *err)
{
    session *s = *made = gcost_new(job->arena, session);
    GCOST_TRY(gcost_arena_status(job->arena, err));
    s->job = job;
    gcost_temporary_folder folder = {0};
    gcost_arena scratch = {0};
    const char *path = NULL;
    gcost_status status = prepare_file(job, &folder, &path, err);
    if (status == GCOST_OK)
        status = load_file(s, path, folder.path, &scratch, err);
    if (status == GCOST_OK && python.takes_onnx)
        ort_touch_weights(job->graph->model, folder.path);
    gcost_arena_free(&scratch);
    gcost_remove_temporary_folder(&folder);
    return status;
}

static gcost_status ask_figure(const session *s, const char *verb, const char *key, double *figure,
                               gcost_error *err)
{
    json_t *answer = NULL;
    GCOST_TRY(ask(json_pack("{ss sI}", "do", verb, "id", s->id), &answer, err));
    *figure = gcost_member_real(answer, key);
    json_decref(answer);
    return GCOST_OK;
}

static gcost_status run(void *s, double *seconds, gcost_error *err)
{
    return ask_figure(s, "run", "seconds", seconds, err);
}

static double peak_bytes(void *s)
{
    double bytes = 0;
    (void)ask_figure(s, "peak", "bytes", &bytes, &(gcost_error){0});
    return bytes;
}

static gcost_status read_calls(const gcost_graph *graph, const json_t *runs, gcost_arena *arena,
                               gcost_timed_kernels *kernels, gcost_error *err)
{
    torch_calls calls = {arena, .runs = json_array_size(runs)};
    for (; calls.run < calls.runs; calls.run++, calls.next = 0) {
        const json_t *list = json_array_get(runs, calls.run), *call = NULL;
        for (size_t i = 0; (call = json_array_get(list, i)); i++)
            torch_observe(&calls, gcost_member_text(arena, call, "op"),
                          gcost_member_real(call, "seconds"));
    }
    return torch_kernels_of(&calls, graph, kernels, err);
}

static gcost_status read_profile(const gcost_graph *graph, const json_t *answer, const char *folder,
                                 gcost_arena *arena, gcost_timed_kernels *kernels, gcost_error *err)
{
    const json_t *events = json_object_get(answer, "events"),
                 *calls = json_object_get(answer, "calls");
    if (events)
        return ort_read_kernels(graph, events, folder, arena, kernels, err);
    if (calls)
        return read_calls(graph, calls, arena, kernels, err);
    *kernels = gcost_decode_kernels(arena, json_object_get(answer, "kernels"), graph->nodes.count);
    return GCOST_OK;
}

static gcost_status profile(void *made, int runs, gcost_arena *arena, gcost_timed_kernels *kernels,
                            gcost_error *err)
{
    const session *s = made;
    gcost_temporary_folder folder = {0};
    const char *path = NULL;
    json_t *answer = NULL;
    gcost_status status = python.takes_onnx ? prepare_file(s->job, &folder, &path, err) : GCOST_OK;
    if (status == GCOST_OK)
        status = ask(json_pack("{ss sI si so ss? ss}", "do", "profile", "id", s->id, "runs", runs,
                               "nodes", gcost_describe_nodes(s->job->graph), "path", path, "folder",
                               folder.path),
                     &answer, err);
    if (status == GCOST_OK)
        status = read_profile(s->job->graph, answer, folder.path, arena, kernels, err);
    json_decref(answer);
    gcost_remove_temporary_folder(&folder);
    return status;
}

int gcost_python_serve(gcost_python_half *python_half, int on_gpu)
{
    python.ask = python_half;
    python.on_gpu = on_gpu;
    return gcost_serve(&(gcost_server){.greet = greet,
                                       .sheet = sheet,
                                       .load = load,
                                       .run = run,
                                       .profile = profile,
                                       .peak_bytes = on_gpu ? peak_bytes : NULL,
                                       .trains = true});
}

int gcost_python_fill(void *data, size_t bytes, const char *dtype, const int64_t *sizes, int rank,
                      uint32_t seed)
{
    gcost_shape shape = {.rank = rank};
    for (int axis = 0; axis < rank && axis < GCOST_MAX_RANK; axis++)
        shape.dim[axis] = gcost_exact(sizes[axis]);
    for (gcost_dtype each = 1; rank <= GCOST_MAX_RANK && each < GCOST_DTYPE_COUNT; each++)
        if (strcmp(gcost_dtype_name(each), dtype) == 0) {
            gcost_fill_weight(data, bytes, each, &shape, seed);
            return 1;
        }
    return 0;
}
