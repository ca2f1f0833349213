/* Checks each kernel's result against the CPU. This is built twice: for a GPU, where it skips if
 * there is none, and for the simulator. */
#include "runner/cuda/device.h"
#include "runner/cuda/kernels.h"
#include "runner/cuda/program.h"
#include "tests/runner/cuda/reference.h"
#include "tests/runner/cuda/simulator/simulator.h"

#include <criterion/criterion.h>
#include <math.h>

/* Around each operand. All ones is NaN in every type, so a stray read spoils the result too. */
enum { GUARD_BYTES = 256, GUARD = 0xff };

static gcost_cuda_device gpu;
static gcost_error err;

static void open_gpu(void)
{
    const gcost_status status = gcost_cuda_open(&gpu, &err);
    if (status == GCOST_UNSUPPORTED && !gpu.stream)
        cr_skip_test("needs a GPU: %s", err.message);
    cr_assert_eq(status, GCOST_OK, "%s", err.message);
}

static void close_gpu(void)
{
    gcost_cuda_close(&gpu);
}

TestSuite(cuda_kernels, .fini = close_gpu);

static char *download(const void *data, int64_t bytes, gcost_arena *arena)
{
    char *copy = gcost_new_array(arena, char, (size_t)bytes);
    cr_assert_eq(cudaMemcpyAsync(copy, data, (size_t)bytes, cudaMemcpyDeviceToHost, gpu.stream), 0);
    cr_assert_eq(cudaStreamSynchronize(gpu.stream), 0);
    return copy;
}

static char *allocate_guarded(int64_t bytes)
{
    void *data = NULL;
    cr_assert_eq(cudaMalloc(&data, (size_t)bytes + 2 * GUARD_BYTES), 0);
    cr_assert_eq(cudaMemsetAsync(data, GUARD, (size_t)bytes + 2 * GUARD_BYTES, gpu.stream), 0);
    return (char *)data + GUARD_BYTES;
}

/* As a fraction of the largest output. The libraries may round along the way, and Winograd's
 * convolution loses a few digits more; our own kernels round only their result. */
static double tolerance(const gcost_cuda_call *call)
{
    const double rounding = call->type == GCOST_CUDA_BFLOAT               ? 0x1p-8
                            : call->type == GCOST_CUDA_HALF || call->tf32 ? 0x1p-11
                                                                          : 0x1p-17;
    return rounding * (call->op < GCOST_CUDA_MAP ? 10 : 2);
}

static void compare(const gcost_cuda_call *call, const double *const *inputs, const char *guarded,
                    const char *label)
{
    const int64_t count = gcost_cuda_elements(call, GCOST_CUDA_Y);
    const char *end = guarded + GUARD_BYTES + count * gcost_cuda_type_bytes(call->type);
    double largest = 0, worst = 0;
    for (int64_t i = 0; i < count; i++) {
        const double expected = expected_output(call, inputs, i);
        const double error = fabs(load_element(call->type, guarded + GUARD_BYTES, i) - expected);
        largest = fmax(largest, fabs(expected));
        worst = isnan(error) ? INFINITY : fmax(worst, error);
    }
    cr_expect(largest > 0 && worst <= tolerance(call) * largest, "%s: off by %g in %g", label,
              worst, largest);
    int changed = 0;
    for (int i = 0; i < GUARD_BYTES; i++)
        changed += guarded[i] != (char)GUARD || end[i] != (char)GUARD;
    cr_expect_eq(changed, 0, "%s: wrote outside its output", label);
}

static void check(gcost_cuda_call call, int line)
{
    gcost_arena arena = {0};
    const char *label = gcost_arena_printf(&arena, "line %d, type %d", line, call.type);
    const int width = gcost_cuda_type_bytes(call.type);
    gcost_cuda_engine *engine = NULL;
    if (call.op < GCOST_CUDA_MAP)
        cr_assert_eq(gcost_cuda_prepare(&gpu, &call, &engine, &err), GCOST_OK, "%s", err.message);

    void *operands[GCOST_CUDA_OPERAND_COUNT] = {0};
    const double *inputs[GCOST_CUDA_Y] = {0};
    for (int i = 0; i < GCOST_CUDA_OPERAND_COUNT; i++) {
        const int64_t count = gcost_cuda_elements(&call, i);
        operands[i] = count ? allocate_guarded(count * width) : NULL;
        if (!count || i == GCOST_CUDA_Y)
            continue;
        cr_assert_eq(gcost_cuda_fill(call.type, operands[i], count, (uint32_t)i << 24, gpu.stream),
                     0);
        const char *filled = download(operands[i], count * width, &arena);
        double *values = gcost_new_array(&arena, double, (size_t)count);
        for (int64_t j = 0; j < count; j++)
            values[j] = load_element(call.type, filled, j);
        inputs[i] = values;
    }
    char *workspace = allocate_guarded(gcost_cuda_workspace_bytes(engine));
    cr_assert_eq(gcost_cuda_launch(&gpu, &call, engine, operands, workspace, &err), GCOST_OK, "%s",
                 err.message);
    const int64_t written_bytes = gcost_cuda_elements(&call, GCOST_CUDA_Y) * width;
    compare(&call, inputs,
            download((char *)operands[GCOST_CUDA_Y] - GUARD_BYTES, written_bytes + 2 * GUARD_BYTES,
                     &arena),
            label);

    cudaFree(workspace - GUARD_BYTES);
    for (int i = 0; i < GCOST_CUDA_OPERAND_COUNT; i++)
        if (operands[i])
            cudaFree((char *)operands[i] - GUARD_BYTES);
    gcost_arena_free(&arena);
}

static void check_in_each_type(gcost_cuda_call call, int line)
{
    const bool ampere = gpu.facts.capability >= 80;
    for (call.type = 0; call.type < (ampere ? GCOST_CUDA_TYPE_COUNT : GCOST_CUDA_BFLOAT);
         call.type++)
        check(call, line);
    call.type = GCOST_CUDA_FLOAT;
    call.tf32 = true;
    if (ampere && call.op < GCOST_CUDA_MAP)
        check(call, line);
}

#define CHECK(...) check_in_each_type((gcost_cuda_call){__VA_ARGS__}, __LINE__)
#define FLAT                                                                                       \
    {                                                                                              \
        1, 1, 1, 1, 1, 0                                                                           \
    }

Test(cuda_kernels, fill_is_spread_evenly)
{
    enum { COUNT = 10000 };
    open_gpu();
    gcost_arena arena = {0};
    char *data = allocate_guarded(COUNT * sizeof(float));
    cr_assert_eq(gcost_cuda_fill(GCOST_CUDA_FLOAT, data, COUNT, 0, gpu.stream), 0);
    const float *values = (const float *)download(data, COUNT * sizeof(float), &arena);
    double mean = 0, square = 0, with_next = 0;
    for (int i = 0; i < COUNT; i++) {
        mean += values[i] / COUNT;
        square += values[i] * values[i] / COUNT;
        with_next += values[i] * values[(i + 1) % COUNT] / COUNT;
    }
    cr_expect(fabs(mean) < 0.02 && fabs(square - 1.0 / 3) < 0.02 && fabs(with_next) < 0.02);
    cudaFree(data - GUARD_BYTES);
    gcost_arena_free(&arena);
}

Test(cuda_kernels, matmul)
{
    open_gpu();
    CHECK(GCOST_CUDA_MATMUL, .matmul = {1, 5, 7, 3});
    CHECK(GCOST_CUDA_MATMUL, .matmul = {1, 1, 40, 64});
    CHECK(GCOST_CUDA_MATMUL, .matmul = {3, 9, 16, 24});
    CHECK(GCOST_CUDA_MATMUL, .bias = true, .matmul = {1, 24, 16, 32});
    CHECK(GCOST_CUDA_MATMUL, .relu = true, .matmul = {1, 24, 16, 32});
    CHECK(GCOST_CUDA_MATMUL, .residual = true, .bias = true, .relu = true,
          .matmul = {1, 24, 16, 32});
    check((gcost_cuda_call){GCOST_CUDA_MATMUL, GCOST_CUDA_HALF, .half_accumulator = true,
                            .residual = true, .matmul = {2, 8, 24, 16}},
          __LINE__);
}

/* Each axis is {in, out, kernel, stride, dilation, pad}. */
Test(cuda_kernels, convolution)
{
    open_gpu();
    for (int last = 0; last < 2; last++) {
        CHECK(GCOST_CUDA_CONV,
              .window = {2, 3, 8, 1, {FLAT, {9, 5, 3, 2, 1, 1}, {7, 6, 2, 1, 1, 0}}, false, last});
        CHECK(GCOST_CUDA_CONV,
              .window = {1, 8, 16, 2, {FLAT, FLAT, {20, 20, 3, 1, 2, 2}}, false, last});
        CHECK(GCOST_CUDA_CONV,
              .window = {1, 8, 8, 8, {FLAT, {6, 6, 3, 1, 1, 1}, {5, 5, 3, 1, 1, 1}}, false, last});
        CHECK(GCOST_CUDA_CONV,
              .window = {1,
                         8,
                         8,
                         1,
                         {{4, 3, 2, 1, 1, 0}, {5, 2, 3, 2, 1, 0}, {3, 3, 1, 1, 1, 0}},
                         false,
                         last});
        CHECK(GCOST_CUDA_CONV,
              .window = {2, 8, 16, 2, {FLAT, {3, 6, 3, 2, 1, 1}, {4, 8, 2, 2, 1, 0}}, true, last});
    }
}

Test(cuda_kernels, convolution_with_epilogue)
{
    open_gpu();
    const gcost_cuda_window window = {
        2, 8, 16, 1, {FLAT, {6, 6, 3, 1, 1, 1}, {5, 5, 3, 1, 1, 1}}, false, true};
    CHECK(GCOST_CUDA_CONV, .bias = true, .relu = true, .window = window);
    CHECK(GCOST_CUDA_CONV, .residual = true, .bias = true, .relu = true, .window = window);
}

Test(cuda_kernels, attention)
{
#ifdef CUDA_DRIVER_STUB
    simulate_driver();
#endif
    open_gpu();
    if (gpu.facts.capability < 80)
        cr_skip_test("cuDNN fuses attention from compute capability 8.0");
    check((gcost_cuda_call){GCOST_CUDA_ATTENTION, GCOST_CUDA_HALF, .bias = true,
                            .attention = {2, 4, 2, 5, 24, 32, 32}},
          __LINE__);
    check((gcost_cuda_call){GCOST_CUDA_ATTENTION, GCOST_CUDA_BFLOAT,
                            .attention = {1, 2, 2, 19, 19, 64, 64, .causal = true}},
          __LINE__);
}

Test(cuda_kernels, map)
{
    open_gpu();
    CHECK(GCOST_CUDA_MAP, .map = {2400, 0, 2400, 0, GCOST_CUDA_PACKED});
    CHECK(GCOST_CUDA_MAP, .map = {4808, 64, 2400, 3, GCOST_CUDA_PACKED});
    CHECK(GCOST_CUDA_MAP, .map = {0, 0, 8, 1, GCOST_CUDA_PACKED});
    CHECK(GCOST_CUDA_MAP, .map = {301, 7, 259, 1, GCOST_CUDA_SCALAR});
    CHECK(GCOST_CUDA_MAP, .map = {4200, 0, 4200, 0, GCOST_CUDA_TRANSPOSED});
}

/* A row to a thread, to a warp and to a block, each with and without a stride. */
Test(cuda_kernels, rows)
{
    static const gcost_cuda_rows shapes[] = {{300, 3, 1}, {2, 9, 5},    {9, 77, 1},
                                             {1, 70, 3},  {2, 1030, 1}, {1, 1025, 2}};
    open_gpu();
    for (size_t i = 0; i < GCOST_COUNT_OF(shapes); i++) {
        CHECK(GCOST_CUDA_ROW_MEAN, .rows = shapes[i]);
        CHECK(GCOST_CUDA_SOFTMAX, .rows = shapes[i]);
        CHECK(GCOST_CUDA_LAYER_NORM, .residual = i % 2 == 0, .rows = shapes[i]);
    }
}

Test(cuda_kernels, pool)
{
    open_gpu();
    for (int last = 0; last < 2; last++) {
        CHECK(GCOST_CUDA_POOL,
              .window = {2, 5, 5, 5, {FLAT, {9, 5, 3, 2, 1, 1}, {8, 6, 2, 1, 2, 0}}, false, last});
        CHECK(GCOST_CUDA_POOL,
              .window = {1,
                         3,
                         3,
                         3,
                         {{4, 2, 2, 2, 1, 0}, {5, 4, 2, 2, 1, 0}, {3, 3, 1, 1, 1, 0}},
                         false,
                         last});
    }
}

Test(cuda_kernels, gather)
{
    open_gpu();
    CHECK(GCOST_CUDA_GATHER, .gather = {20, 33, 50});
    CHECK(GCOST_CUDA_GATHER, .gather = {300, 1, 7});
}
