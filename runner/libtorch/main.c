/* The back end that runs TorchScript files on libtorch's CPU kernels. */
#include "base/system.h"
#include "ir/synthetic.h"
#include "runner/frameworks/torch_calls.h"
#include "runner/libtorch/engine.h"
#include "runner/server/fits.h"

#include <string.h>

typedef struct {
    const gcost_graph *graph;
    torch_engine *engine;
} torch_model;

/* The interpreter's message is pages of traceback, and then the cause. */
static gcost_status torch_check(bool succeeded, gcost_error *err)
{
    if (succeeded)
        return GCOST_OK;
    const char *message = torch_last_error();
    message += strspn(message, "\n");
    for (const char *at = message; (at = strstr(at, "\nRuntimeError: ")); at++)
        message = at + 1;
    size_t length = strlen(message);
    while (length && message[length - 1] == '\n')
        length--;
    return gcost_fail(err, GCOST_BAD_MODEL, "libtorch: %.*s", (int)length, message);
}

static gcost_status greet(gcost_arena *arena, const char **version, const char **device,
                          gcost_error *err)
{
    (void)device;
    *version = gcost_arena_printf(arena, "libtorch %s", torch_version());
    return gcost_arena_status(arena, err);
}

/* The plain types come before the quantized ones that are stored as them. */
static int scalar_type_of(gcost_dtype dtype)
{
    enum { SCALAR_TYPES = 64 };
    for (int code = 0; dtype && code < SCALAR_TYPES; code++)
        if (gcost_dtype_from_torch(code) == dtype)
            return code;
    return TORCH_AS_STORED;
}

static gcost_status choose_precision(gcost_precision precision, torch_request *request,
                                     gcost_error *err)
{
    static const gcost_dtype casts[GCOST_PRECISION_COUNT] =
        {[GCOST_FP32] = GCOST_FLOAT32, [GCOST_FP16] = GCOST_FLOAT16, [GCOST_BF16] = GCOST_BFLOAT16},
                             autocasts[GCOST_PRECISION_COUNT] = {[GCOST_AMP_FP16] = GCOST_FLOAT16,
                                                                 [GCOST_AMP_BF16] = GCOST_BFLOAT16};
    request->cast_to = scalar_type_of(casts[precision]);
    request->autocast_to = scalar_type_of(autocasts[precision]);
    if (precision != GCOST_AS_STORED && !casts[precision] && !autocasts[precision])
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "libtorch cannot convert a model to %s. Convert it in PyTorch, and "
                          "measure that",
                          gcost_precision_names[precision]);
    return GCOST_OK;
}

static gcost_status make_inputs(const gcost_graph *graph, gcost_arena *arena,
                                torch_request *request, gcost_error *err)
{
    torch_input *inputs = gcost_new_array(arena, torch_input, graph->inputs.count);
    for (size_t i = 0; inputs && i < graph->inputs.count; i++) {
        const gcost_tensor *input = graph->inputs.at[i];
        GCOST_TRY(gcost_check_input(input, err));
        const size_t rank = (size_t)input->shape->rank;
        int64_t *sizes = gcost_new_array(arena, int64_t, rank + 1);
        void *data = gcost_arena_array(arena, (size_t)gcost_shape_elements(input->shape).size + 1,
                                       ((size_t)gcost_dtype_bits(input->dtype) + 7) / 8);
        GCOST_TRY(gcost_arena_status(arena, err));
        for (size_t axis = 0; axis < rank; axis++)
            sizes[axis] = input->shape->dim[axis].size;
        gcost_fill_input(data, graph, input);
        inputs[i] = (torch_input){input->name, scalar_type_of(input->dtype), sizes, rank, data};
        if (inputs[i].scalar_type == TORCH_AS_STORED)
            return gcost_fail(err, GCOST_UNSUPPORTED, "PyTorch has no type %s",
                              gcost_dtype_name(input->dtype));
    }
    request->inputs = inputs;
    request->input_count = graph->inputs.count;
    return gcost_arena_status(arena, err);
}

static gcost_status load(const gcost_job *job, void **session, gcost_error *err)
{
    torch_model *model = *session = gcost_new(job->arena, torch_model);
    torch_request request = {job->bytes, job->size, .threads = job->threads,
                             .channels_last = job->channels_last};
    GCOST_TRY(gcost_arena_status(job->arena, err));
    GCOST_TRY(choose_precision(job->precision, &request, err));
    GCOST_TRY(gcost_check_fits(job, err));
    gcost_arena scratch = {0};
    bool is_synthetic = false;
    gcost_status status = make_inputs(job->graph, &scratch, &request, err);
    if (status == GCOST_OK) {
        *model = (torch_model){job->graph, torch_load(&request, &is_synthetic)};
        status = torch_check(model->engine, err);
    }
    gcost_arena_free(&scratch);
    if (is_synthetic)
        gcost_strings_add(job->arena, job->notes, GCOST_SYNTHETIC_NOTE);
    return status;
}

static gcost_status run(void *session, double *seconds, gcost_error *err)
{
    const double start_s = gcost_now_s();
    const bool ran = torch_run(((torch_model *)session)->engine);
    *seconds = gcost_now_s() - start_s;
    return torch_check(ran, err);
}

static gcost_status profile(void *session, int runs, gcost_arena *arena,
                            gcost_timed_kernels *kernels, gcost_error *err)
{
    const torch_model *model = session;
    torch_calls calls = {arena, .runs = (size_t)runs};
    for (; calls.run < calls.runs; calls.run++, calls.next = 0)
        GCOST_TRY(torch_check(torch_run_observed(model->engine, torch_observe, &calls), err));
    return torch_kernels_of(&calls, model->graph, kernels, err);
}

static void unload(void *session)
{
    torch_unload(((torch_model *)session)->engine);
}

int main(void)
{
    return gcost_serve(&(gcost_server){
        .greet = greet, .load = load, .run = run, .profile = profile, .unload = unload});
}
