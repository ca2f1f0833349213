/* The bytes of weights that kernels read, in each way of storing them. */
#include "estimators/counts/summary.h"
#include "ops/resolver/resolve.h"
#include "tests/estimators/planning.h"

enum { K = 256, N = 64 };

static gcost_plan on_cpu(const char *lines)
{
    return plan_of(lines, target_of("c7i.xlarge", "onnxruntime", GCOST_AS_STORED));
}

static const gcost_kernel *product_of(gcost_plan plan)
{
    for (size_t i = 0; i < plan.kernels.count; i++)
        if (gcost_contracts(plan.kernels.at[i].kind))
            return &plan.kernels.at[i];
    cr_assert_fail("no contraction");
    return NULL;
}

#define assert_weight_bytes(plan, expected)                                                        \
    cr_assert_float_eq(product_of(plan)->weight_bytes, expected, 1e-6, "got %f",                   \
                       product_of(plan)->weight_bytes)

Test(weight_bytes, packed_by_the_operator)
{
    /* Two blocks of 128 for each output, with a float32 scale each. */
    assert_weight_bytes(on_cpu("y = com.microsoft.MatMulNBits f32[1,256] w:u8[64,2,32] w:f32[128] "
                               "| K=256 N=64 bits=2 block_size=128"),
                        K * N / 4.0 + 128 * 4);
    assert_weight_bytes(on_cpu("y = com.microsoft.MatMulNBits f32[1,256] w:u8[64,2,64] w:f32[128] "
                               "| K=256 N=64 bits=4 block_size=128"),
                        K * N / 2.0 + 128 * 4);
    assert_weight_bytes(
        plan_of("y = aten::_weight_int4pack_mm bf16[1,256] w:i32[8,2,32,4] 128 w:bf16[2,64,2]",
                target_of("l4", "torch-eager", GCOST_AS_STORED)),
        K * N / 2.0 + 256 * 2);
}

Test(weight_bytes, dequantized_blocks_bring_their_own_scales)
{
    const gcost_plan plan = on_cpu("w = DequantizeLinear w:i4[256,64] w:f32[16,64] "
                                   "| axis=0 block_size=16\ny = MatMul f32[1,256] %w");
    assert_weight_bytes(plan, K * N / 2.0 + 16 * N * 4);
    cr_assert_eq(plan.precision, GCOST_PRECISION_INT4);
}

Test(weight_bytes, small_blocks_are_still_four_bits)
{
    /* The scales take as many bytes as the codes. */
    cr_assert_eq(on_cpu("y = com.microsoft.MatMulNBits f32[1,256] w:u8[64,16,8] w:f32[1024] "
                        "w:f32[1024] | K=256 N=64 bits=4 block_size=16")
                     .precision,
                 GCOST_PRECISION_INT4);
}

Test(weight_bytes, two_bits_are_not_called_four)
{
    cr_assert_eq(on_cpu("y = com.microsoft.MatMulNBits f32[1,256] w:u8[64,2,32] w:f32[128] "
                        "| K=256 N=64 bits=2 block_size=128")
                     .precision,
                 GCOST_PRECISION_INT2);
}

Test(weight_bytes, the_first_factor_may_be_the_weight)
{
    const gcost_plan plan = on_cpu("y = MatMul w:f32[64,256] f32[256,2]");
    assert_weight_bytes(plan, K * N * 4);
    cr_assert_eq(product_of(plan)->read_bytes, K * 2 * 4);
}

Test(weight_bytes, a_recurrent_layer_has_two_weights)
{
    const char *lstm = "y = LSTM f32[5,1,32] w:f32[1,64,32] w:f32[1,64,16] | hidden_size=16";
    assert_weight_bytes(on_cpu(lstm), 64 * (32 + 16) * 4);
    const gcost_plan int8 =
        plan_of(lstm, target_of("c7i.xlarge", "onnxruntime", GCOST_PRECISION_INT8));
    assert_weight_bytes(int8, 64 * (32 + 16));
    cr_assert_eq(int8.weight_bytes, 64 * (32 + 16));
}

Test(weight_bytes, a_constant_addend_is_not_quantized_as_a_weight)
{
    const gcost_plan plan = plan_of("y = aten::baddbmm w:f16[2,64,64] f16[2,64,8] f16[2,8,64]",
                                    target_of("l4", "tensorrt", GCOST_PRECISION_INT8));
    cr_assert_eq(product_of(plan)->dtype, GCOST_FLOAT16);
    cr_assert_eq(plan.weight_bytes, 2 * 64 * 64 * 2);
}

/* Q4_K holds 256 values in 144 bytes, and Q2_K in 84. */
Test(weight_bytes, stored_in_blocks)
{
    static const int sizes[][2] = {{GCOST_BLOCK_Q4_K, 144}, {GCOST_BLOCK_Q2_K, 84}};
    gcost_arena *arena = test_database()->arena;
    const gcost_target target = target_of("l4", "tensorrt", GCOST_AS_STORED);
    for (size_t i = 0; i < GCOST_COUNT_OF(sizes); i++) {
        gcost_model *model = model_of("y = MatMul f16[1,256] w:u8[256,64]");
        gcost_stored *weight = model->stored.at[0];
        weight->format = &gcost_block_formats[sizes[i][0]];
        weight->dtype = weight->format->dtype;
        gcost_graph *graph = NULL;
        gcost_plan plan;
        gcost_summary summary;
        gcost_error err;
        assert_ok(gcost_resolve(model, &(gcost_bindings){0}, arena, &graph, &err), err);
        assert_ok(gcost_plan_graph(graph, &target, arena, &plan, &err), err);
        assert_ok(gcost_summarize(graph, arena, &summary, &err), err);
        assert_weight_bytes(plan, N * sizes[i][1]);
        cr_assert_eq(summary.total[GCOST_MOVED_BYTES].size, N * sizes[i][1] + (K + N) * 2);
        gcost_model_close(model);
    }
}
