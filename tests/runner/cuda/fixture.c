#include "tests/runner/cuda/fixture.h"

#include "scenarios/inputs.h"

#include <inttypes.h>
#include <stdio.h>

loaded_model loaded;
static gcost_cuda_device gpu;

static void unload(void)
{
    gcost_cuda_unload(&loaded.session);
    gcost_model_close(loaded.model);
    gcost_arena_free(&loaded.arena);
    loaded = (loaded_model){.notes = "", .calls = ""};
}

void close_gpu_and_model(void)
{
    unload();
    gcost_cuda_close(&gpu);
}

/* One of our own kernels is given by the elements of X, W and Y. */
static const char *text_of(const gcost_cuda_step *step)
{
    static const char *const types[] = {"fp32", "fp16", "bf16"};
    static const char *const names[] = {
        [GCOST_CUDA_MAP] = "map", "mean", "softmax", "norm", "pool", "gather"};
    const gcost_cuda_call *call = &step->call;
    const char *text =
        call->op < GCOST_CUDA_MAP
            ? gcost_cuda_call_text(&loaded.arena, call)
            : gcost_arena_printf(
                  &loaded.arena, "%s %s %" PRId64 "+%" PRId64 ">%" PRId64, types[call->type],
                  names[call->op], gcost_cuda_elements(call, GCOST_CUDA_X),
                  gcost_cuda_elements(call, GCOST_CUDA_W), gcost_cuda_elements(call, GCOST_CUDA_Y));
    return step->repeats == 1
               ? text
               : gcost_arena_printf(&loaded.arena, "%s *%" PRId64, text, step->repeats);
}

static void summarize(const gcost_strings *notes)
{
    enum { FIRST_TASKS = 8 };
    const gcost_cuda_program *program = &loaded.session.program;
    for (size_t i = 0; i < notes->count; i++)
        loaded.notes = gcost_arena_printf(&loaded.arena, "%s%s\n", loaded.notes, notes->at[i]);
    for (size_t t = 0; t < program->tasks.count && t < FIRST_TASKS; t++)
        for (size_t i = 0; i < program->tasks.at[t].steps.count; i++)
            loaded.calls =
                gcost_arena_printf(&loaded.arena, "%s%s%s", loaded.calls, *loaded.calls ? "; " : "",
                                   text_of(&program->tasks.at[t].steps.at[i]));
}

gcost_status load_model(gcost_model *model, const char *flags, const char *how)
{
    gcost_error *err = &loaded.err;
    simulated.computes = false;
    unload();
    loaded.model = model;
    if (gpu.facts.capability != simulated.capability) {
        gcost_cuda_close(&gpu);
        cr_assert_eq(gcost_cuda_open(&gpu, err), GCOST_OK, "%s", err->message);
    }

    gcost_options *options = options_of(flags);
    gcost_bindings bindings;
    gcost_graph *graph = NULL;
    bool found[8]; /* so that a model may lack some of the dimensions */
    cr_assert_eq(gcost_bindings_of(options, &loaded.arena, &bindings, err), GCOST_OK, "%s",
                 err->message);
    bindings.dims_found = found;
    cr_assert_eq(gcost_resolve(model, &bindings, &loaded.arena, &graph, err), GCOST_OK, "%s",
                 err->message);
    gcost_options_free(options);

    char runtime[32], precision[32], layout[32];
    const int words = sscanf(how, "%31s %31s %31s", runtime, precision, layout);
    gcost_strings notes = {0};
    gcost_job job = {.graph = graph,
                     .runtime = runtime,
                     .channels_last = words > 2,
                     .arena = &loaded.arena,
                     .notes = &notes};
    if (words > 1)
        cr_assert_eq(gcost_parse_precision(precision, &job.precision, err), GCOST_OK);
    GCOST_TRY(gcost_cuda_load(&gpu, &job, &loaded.session, err));
    summarize(&notes);
    return GCOST_OK;
}
