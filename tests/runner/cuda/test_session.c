/* Memory and timing, and whole models. */
#include "calibration/suite/unpack.h"
#include "tests/runner/cuda/fixture.h"

#include <glob.h>
#include <math.h>
#include <string.h>

TestSuite(cuda_session, .fini = close_gpu_and_model);

/* Each weight is 4 MiB, and each activation 32 KiB. */
static const char two_layers[] = "a = MatMul f32[8,1024] w:f32[1024,1024]\n"
                                 "b = Relu %a\n"
                                 "y = MatMul %b w:f32[1024,1024]";

static gcost_cuda_place weights_of_task(size_t index)
{
    return loaded.session.program.tasks.at[index].steps.at[0].operands[GCOST_CUDA_W];
}

Test(cuda_session, each_layer_has_its_own_weights)
{
    assert_loads(model_of(two_layers), "", "torch-eager");
    const int64_t expected[GCOST_CUDA_BUFFER_COUNT] = {[GCOST_CUDA_INPUTS] = 32 << 10,
                                                       [GCOST_CUDA_WEIGHTS] = 8 << 20,
                                                       [GCOST_CUDA_OUTPUTS] = 32 << 10};
    cr_expect_arr_eq(loaded.session.program.buffer_bytes, expected, sizeof expected);
    cr_expect_eq(weights_of_task(2).offset_bytes, 4 << 20);
    cr_expect_eq(simulated.allocated_bytes, loaded.session.held_bytes);
    gcost_cuda_unload(&loaded.session);
    cr_expect_eq(simulated.allocated_bytes, 0);
}

Test(cuda_session, tied_weights_are_held_once)
{
    assert_loads(model_of("a = MatMul f32[8,1024] w:f32[1024,1024]\ny = MatMul %a %x1"), "",
                 "torch-eager");
    cr_expect_eq(loaded.session.program.buffer_bytes[GCOST_CUDA_WEIGHTS], 4 << 20);
    cr_expect_eq(weights_of_task(1).offset_bytes, 0);
}

Test(cuda_session, a_model_that_will_not_fit_is_refused_before_it_starts)
{
    simulated.memory_bytes = 1000000000;
    cr_assert_eq(load_model(model_of("y = Relu f32[1000,1000,500]"), "", "torch-eager"),
                 GCOST_NO_MEMORY);
    assert_contains(loaded.err.message,
                    "needs 4.00 GB on the GPU, and Simulated GPU has 1.00 GB free");
    cr_expect(simulated.launches == 0 && simulated.allocated_bytes == 0);
}

static void check_times(void)
{
    double seconds = 0;
    gcost_timed_kernels kernels = {0};
    assert_loads(model_of(two_layers), "", "torch-eager");
    simulated.launches_from_host = 0;
    cr_assert_eq(gcost_cuda_run(&loaded.session, &seconds, &loaded.err), GCOST_OK);
    cr_expect_float_eq(seconds, 3 * SIMULATED_LAUNCH_S, 1e-9);
    cr_expect_eq(simulated.launches_from_host, 0, "the call is one CUDA graph");
    cr_assert_eq(gcost_cuda_profile(&loaded.session, 5, &loaded.arena, &kernels, &loaded.err),
                 GCOST_OK, "%s", loaded.err.message);
    cr_assert_eq(kernels.count, 3);
    for (size_t i = 0; i < kernels.count; i++) {
        cr_expect_float_eq(kernels.at[i].duration_s, SIMULATED_LAUNCH_S, 1e-9);
        cr_expect_float_eq(kernels.at[i].start_s, (double)i * SIMULATED_LAUNCH_S, 1e-9);
        cr_expect(kernels.at[i].nodes.count == 1 && kernels.at[i].nodes.at[0] == i);
    }
    cr_expect_eq(simulated.allocated_bytes, loaded.session.held_bytes);
}

Test(cuda_session, weights_that_fit_in_the_cache_are_timed_warm)
{
    check_times();
    cr_expect_eq(simulated.launches_from_host, 3); /* each once, before it is recorded */
}

Test(cuda_session, weights_that_overflow_the_cache_are_timed_cold)
{
    simulated.cache_bytes = 6 << 20;
    check_times();
    cr_expect_eq(simulated.launches_from_host,
                 3 + 3); /* an eviction alone, and with each product */
}

Test(cuda_session, a_library_that_does_not_load_is_not_taken_for_a_refusal)
{
    simulated.heuristics_fail_with = CUDNN_STATUS_SUBLIBRARY_LOADING_FAILED;
    cr_assert_eq(load_model(model_of("y = Conv f32[1,8,9,9] w:f32[8,8,3,3]"), "", "torch-eager"),
                 GCOST_IO);
    assert_contains(loaded.err.message, "could not load a library");
}

Test(cuda_session, a_depthwise_convolution_runs_without_its_epilogue)
{
    assert_loads(model_of("a = Conv f32[1,16,9,9] w:f32[16,1,3,3] w:f32[16] | group=16\n"
                          "y = Relu %a"),
                 "", "tensorrt fp32");
    assert_contains(loaded.calls, "groups 16");
    cr_expect(!strstr(loaded.calls, "+relu") && !strstr(loaded.notes, "two kernels"), "%s",
              loaded.calls);
}

static double macs_of(const gcost_cuda_call *call)
{
    const gcost_cuda_window *c = &call->window;
    const gcost_cuda_attention *a = &call->attention;
    double macs = (double)gcost_cuda_elements(call, GCOST_CUDA_W);
    switch (call->op) {
    case GCOST_CUDA_MATMUL:
        return macs * (double)call->matmul.m;
    case GCOST_CUDA_CONV:
        for (int i = 0; i < GCOST_CUDA_AXES; i++)
            macs *= (double)(c->transposed ? c->axis[i].in : c->axis[i].out);
        return macs * (double)c->batch;
    case GCOST_CUDA_ATTENTION:
        return (double)(a->batch * a->heads * a->queries * a->keys *
                        (a->head_size + a->value_size));
    default:
        return 0;
    }
}

/* Loading has had cuDNN check and plan every call, and has launched it. */
static void check_program(const char *label)
{
    const gcost_cuda_program *program = &loaded.session.program;
    double macs = 0, planned_bytes = 0, bytes = 0;
    for (size_t t = 0; t < program->tasks.count; t++) {
        const gcost_cuda_task *task = &program->tasks.at[t];
        const gcost_kernel *k = task->kernel;
        planned_bytes += k->macs > 0 ? 0 : k->read_bytes + k->written_bytes;
        planned_bytes += k->kind == GCOST_KERNEL_GROUP_NORM ? k->read_bytes : 0; /* a second pass */
        for (size_t s = 0; s < task->steps.count; s++) {
            const gcost_cuda_step *step = &task->steps.at[s];
            macs += macs_of(&step->call) * (double)(step->repeats * task->runs);
            for (int i = 0; i < GCOST_CUDA_OPERAND_COUNT; i++) {
                const gcost_cuda_place p = step->operands[i];
                cr_assert(p.offset_bytes % 256 == 0 &&
                          p.offset_bytes + p.bytes <= program->buffer_bytes[p.buffer]);
                cr_assert_eq(p.buffer == GCOST_CUDA_OUTPUTS, i == GCOST_CUDA_Y);
                bytes +=
                    k->macs > 0 || i == GCOST_CUDA_W || i == GCOST_CUDA_BIAS ? 0 : (double)p.bytes;
            }
        }
    }
    cr_expect_eq(macs, loaded.session.plan.macs, "%s: %.0f MACs for %.0f", label, macs,
                 loaded.session.plan.macs);
    cr_expect(fabs(bytes - planned_bytes) <= 0.1 * planned_bytes + 32, "%s: %.0f bytes for %.0f",
              label, bytes, planned_bytes);
}

Test(cuda_session, samples)
{
    static const char *const targets[] = {
        "torch-eager",  "torch-eager amp-bf16", "torch-compile fp16 channels-last",
        "onnxruntime",  "onnxruntime fp16",     "tensorrt tf32",
        "tensorrt fp16"};
    glob_t found;
    cr_assert_eq(glob(GCOST_SOURCE_DIR "/models/*.{onnx,pt2}", GLOB_BRACE, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        for (size_t j = 0; j < GCOST_COUNT_OF(targets); j++) {
            gcost_model *model = NULL;
            cr_assert_eq(gcost_model_open(found.gl_pathv[i], &model, NULL), GCOST_OK);
            assert_loads(model, "dim sequence=64 dim past=32 dim total=96", targets[j]);
            check_program(
                gcost_arena_printf(&loaded.arena, "%s, %s", found.gl_pathv[i], targets[j]));
            if (strstr(found.gl_pathv[i], "resnet50"))
                cr_expect_eq(loaded.session.plan.macs, 4089184256.0);
        }
    globfree(&found);
}

/* A case's name is its family's, a hyphen and a number. */
static bool is_first_of_family(const gcost_suite_cases *cases, size_t index)
{
    const char *name = cases->at[index].name;
    const size_t length = (size_t)(strrchr(name, '-') - name) + 1;
    for (size_t i = 0; i < index; i++)
        if (strncmp(cases->at[i].name, name, length) == 0 &&
            !strchr(cases->at[i].name + length, '-'))
            return false;
    return true;
}

Test(cuda_session, the_calibration_suite)
{
    for (int script = 0; script < 2; script++) {
        gcost_arena arena = {0};
        gcost_suite_cases cases;
        cr_assert_eq(gcost_unpack_suite((gcost_suite_style){script}, &arena, &cases, NULL),
                     GCOST_OK);
        for (size_t i = 0; i < cases.count; i++) {
            if (!is_first_of_family(&cases, i))
                continue;
            const gcost_suite_case made = cases.at[i];
            gcost_model *model = NULL;
            cr_assert_eq(
                gcost_model_open_memory(made.file.data, made.file.size, made.name, &model, NULL),
                GCOST_OK);
            assert_loads(model, gcost_arena_printf(&arena, "batch %d", made.batch),
                         script ? "torch-eager" : "onnxruntime");
            check_program(made.name);
        }
        gcost_arena_free(&arena);
    }
}

static int from(uint32_t *state, int least, int most)
{
    *state = *state * 1664525U + 1013904223U;
    return least + (int)(*state >> 16) % (most - least + 1);
}

/* `count` numbers, with commas between them. */
static const char *draw(uint32_t *state, gcost_arena *arena, int count, int least, int most)
{
    const int value = from(state, least, most);
    return count == 1 ? gcost_arena_printf(arena, "%d", value)
                      : gcost_arena_printf(arena, "%d,%s", value,
                                           draw(state, arena, count - 1, least, most));
}

static const char *random_convolution(uint32_t *state, gcost_arena *arena)
{
    const bool transposed = from(state, 0, 3) == 0;
    const int axes = from(state, 1, 3), groups = from(state, 1, 3) * from(state, 1, 4);
    const int depth = from(state, 1, 9), width = from(state, 1, 9), batch = from(state, 1, 5);
    const char *sizes = draw(state, arena, axes, 9, 30), *kernel = draw(state, arena, axes, 1, 5);
    const char *strides = draw(state, arena, axes, 1, 3),
               *pads = draw(state, arena, 2 * axes, 0, 3);
    const char *dilations = draw(state, arena, axes, 1, 2);
    return gcost_arena_printf(arena,
                              "a = %s f32[%d,%d,%s] w:f32[%d,%d,%s] w:f32[%d] | group=%d "
                              "strides=%s pads=%s dilations=%s\n"
                              "y = Relu %%a",
                              transposed ? "ConvTranspose" : "Conv", batch, groups * depth, sizes,
                              groups * (transposed ? depth : width), transposed ? width : depth,
                              kernel, groups * width, groups, strides, pads, dilations);
}

Test(cuda_session, generated_convolutions)
{
    static const int capabilities[] = {75, 80, 89, 90, 100, 120};
    static const char *const targets[] = {"torch-eager",
                                          "onnxruntime fp16",
                                          "tensorrt fp16",
                                          "tensorrt fp32",
                                          "torch-eager fp32 channels-last",
                                          "tensorrt bf16"};
    enum { EACH = 50 };
    uint32_t state = 1;
    gcost_arena arena = {0};
    for (size_t i = 0; i < EACH * GCOST_COUNT_OF(capabilities); i++) {
        simulated.capability = capabilities[i / EACH];
        const char *how = targets[i % (GCOST_COUNT_OF(targets) - (simulated.capability < 80))];
        const char *lines = random_convolution(&state, &arena);
        cr_assert_eq(load_model(model_of(lines), "", how), GCOST_OK, "%d: %s", simulated.capability,
                     loaded.err.message);
        check_program(lines);
    }
    gcost_arena_free(&arena);
}

Test(cuda_session, cudnn_refuses_a_wrong_shape)
{
    gcost_cuda_call call = {
        GCOST_CUDA_CONV,
        .window = {1, 8, 8, 1, {{1, 1, 1, 1, 1, 0}, {8, 6, 3, 1, 1, 0}, {8, 6, 3, 1, 1, 0}}}};
    gcost_dnn_graph graph = {0};
    cr_expect_eq(gcost_dnn_describe(&call, &graph, &loaded.err), GCOST_OK, "%s",
                 loaded.err.message);
    gcost_dnn_free(&graph);
    call.window.axis[2].out++;
    cr_expect_neq(gcost_dnn_describe(&call, &graph, &loaded.err), GCOST_OK);
    assert_contains(loaded.err.message, "CUDNN_STATUS_BAD_PARAM");
    gcost_dnn_free(&graph);
}
