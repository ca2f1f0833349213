/* Which calls a model becomes. */
#include "tests/runner/cuda/fixture.h"

#include <string.h>

TestSuite(cuda_lowering, .fini = close_gpu_and_model);

#define assert_calls(lines, how, expected)                                                         \
    do {                                                                                           \
        assert_loads(model_of(lines), "", how);                                                    \
        cr_expect_str_eq(loaded.calls, expected, "got %s", loaded.calls);                          \
    } while (0)

#define assert_not_loaded(lines, how, status, part)                                                \
    do {                                                                                           \
        cr_assert_eq(load_model(model_of(lines), "", how), status, "%s", loaded.err.message);      \
        assert_contains(loaded.err.message, part);                                                 \
    } while (0)

static const char linear[] = "a = Gemm f32[8,512] w:f32[10,512] w:f32[10] | transB=1\n"
                             "y = Relu %a";
static const char block[] = "a = Conv f32[1,8,6,6] w:f32[8,8,1,1] w:f32[8]\n"
                            "b = Add %a %x0\n"
                            "y = Relu %b";
#define POINTWISE                                                                                  \
    "convolution 1x8x1x6x6 to 8x1x6x6 kernel 1x1x1 stride 1x1x1 dilation 1x1x1 pad 0x0x0 groups 1"

Test(cuda_lowering, epilogues_follow_the_runtime)
{
    assert_calls(linear, "torch-eager", "fp32 matmul 1x8x10x512 +bias; fp32 map 80+0>80");
    assert_calls(linear, "tensorrt bf16", "bf16 matmul 1x8x10x512 +bias +relu");
    assert_calls(block, "torch-eager",
                 "tf32 " POINTWISE "; fp32 map 288+0>288; fp32 map 576+0>288; fp32 map 288+0>288");
    assert_calls(block, "tensorrt fp16 channels-last",
                 "fp16 " POINTWISE " channels-last +residual +bias +relu");
}

Test(cuda_lowering, an_epilogue_that_the_library_lacks_runs_apart)
{
    simulated.fuses = false;
    assert_calls(linear, "tensorrt bf16", "bf16 matmul 1x8x10x512; bf16 map 80+16>80");
    assert_contains(loaded.notes, "ran as two kernels (1 of");
}

Test(cuda_lowering, precision_follows_the_gpu)
{
    static const char product[] = "y = MatMul f32[2,8,16] f32[2,16,4]";
    assert_calls(product, "torch-eager", "fp32 matmul 2x8x4x16");
    assert_calls(product, "torch-eager tf32", "tf32 matmul 2x8x4x16");
    assert_calls(product, "tensorrt fp16", "fp16_acc16 matmul 2x8x4x16");
    simulated.capability = 75;
    assert_calls(product, "torch-eager tf32", "fp32 matmul 2x8x4x16");
    assert_not_loaded(product, "torch-eager bf16", GCOST_UNSUPPORTED, "this GPU has 7.5");
}

Test(cuda_lowering, uneven_padding_resizes_the_input)
{
    assert_loads(model_of("y = Conv f32[1,4,8,8] w:f32[4,4,3,3] | pads=0,1,1,1 strides=2,2"), "",
                 "torch-eager");
    assert_contains(loaded.calls,
                    "1x4x1x9x8 to 4x1x4x4 kernel 1x3x3 stride 1x2x2 dilation 1x1x1 pad 0x0x1");
}

Test(cuda_lowering, large_batches_are_cut)
{
    assert_calls("y = MatMul f32[70000,2,4] f32[70000,4,2]", "torch-eager",
                 "fp32 matmul 35000x2x2x4 *2");
    assert_loads(model_of("y = Conv f16[64,64,1024,1024] w:f16[8,64,1,1]"), "", "torch-eager");
    assert_contains(loaded.calls, "convolution 22x64x1x1024x1024"); /* 31 images have under 2^31 */
    assert_contains(loaded.calls, " *3");
}

static const char attention[] =
    "y = aten::scaled_dot_product_attention f32[2,8,16,64] f32[2,2,16,64] "
    "f32[2,2,16,64] is_causal=true enable_gqa=true";

Test(cuda_lowering, attention_is_fused_in_16_bits)
{
    simulate_driver();
    assert_calls(attention, "torch-eager fp16", "fp16 causal attention 2x8x2x16x16x64x64");
    cr_expect_null(strstr(loaded.notes, "would not fuse"));
    assert_calls(attention, "torch-eager",
                 "fp32 matmul 4x64x16x64; fp32 softmax 4096+0>4096; fp32 matmul 4x64x64x16");
    assert_contains(loaded.notes, "would not fuse");
}

Test(cuda_lowering, long_attention_holds_only_part_of_its_scores)
{
    assert_loads(model_of("y = aten::scaled_dot_product_attention f32[1,8,32768,64] "
                          "f32[1,8,32768,64] f32[1,8,32768,64]"),
                 "", "torch-eager");
    assert_contains(loaded.calls, "fp32 matmul 1x8192x32768x64 *32;");
}

Test(cuda_lowering, a_recurrent_layer_goes_step_by_step)
{
    assert_calls("y = LSTM f32[5,2,10] w:f32[1,32,10] w:f32[1,32,8] | hidden_size=8",
                 "torch-eager fp16",
                 "fp16 matmul 1x10x32x10; fp16 matmul 1x2x32x8 *5; fp16 map 144+0>16 *5");
}

Test(cuda_lowering, our_own_kernels)
{
    assert_calls("y = Softmax f32[4,100]", "torch-eager fp16", "fp16 softmax 400+0>400");
    assert_calls("y = LayerNormalization f32[4,100] w:f32[100]", "torch-eager",
                 "fp32 norm 400+100>400");
    assert_calls("y = GlobalAveragePool f32[2,8,7,7]", "torch-eager", "fp32 mean 784+0>16");
    assert_calls("y = ReduceSum f32[1048576]", "torch-eager",
                 "fp32 mean 1048576+0>256; fp32 mean 256+0>1");
    assert_calls("y = MaxPool f32[1,8,8,8] | kernel_shape=2,2 strides=2,2", "torch-eager",
                 "fp32 pool 512+0>128");
    assert_calls("y = Gather w:f32[1000,64] i64[2,5]", "torch-eager", "fp32 gather 0+64000>640");
    assert_calls("y = Add i64[100] i64[100]", "torch-eager", "fp32 map 400+0>200");
    assert_calls("y = Relu f32[0,8]", "torch-eager", "");
}

Test(cuda_lowering, a_norm_that_was_written_out_is_one_kernel_again)
{
    assert_calls("m = ReduceMean f32[4,96] i64[1]=-1\nd = Sub %x0 %m\ns = Mul %d %d\n"
                 "v = ReduceMean %s i64[1]=-1\nr = Sqrt %v\ny = Div %d %r",
                 "onnxruntime", "fp32 norm 384+96>384");
}

Test(cuda_lowering, departures_from_the_plan_are_noted)
{
    assert_loads(model_of("y = CumSum f32[4,96] i64[]=1"), "", "torch-eager");
    assert_contains(loaded.notes, "plans for torch-eager");
    assert_contains(loaded.notes, "A sort, scan or transform ran as one pass");
    assert_loads(model_of("a = NonZero f32[100]\ny = Neg %a"), "", "torch-eager");
    assert_contains(loaded.notes, "upper bound");
}

Test(cuda_lowering, refusals_name_the_cause)
{
    assert_not_loaded(linear, "tensorrt int8", GCOST_UNSUPPORTED, "not with int8");
    assert_not_loaded(linear, "tensorrt int4", GCOST_UNSUPPORTED, "not with packed weights");
    assert_not_loaded("y = MatMul f64[4,4] f64[4,4]", "torch-eager", GCOST_UNSUPPORTED,
                      "not with float64");
    assert_not_loaded("y = acme.Mystery f32[4]", "torch-eager", GCOST_UNSUPPORTED,
                      "work is unknown");
    assert_not_loaded("y = Conv f32[1,1,2,2,2,2] w:f32[1,1,1,1,1,1]", "torch-eager",
                      GCOST_UNSUPPORTED, "4 spatial axes");
    assert_not_loaded("y = Relu f32[1000000,1000000,1000]", "torch-eager", GCOST_NO_MEMORY,
                      "any GPU");
    assert_not_loaded("y = LSTM f32[9000000,1,1] w:f32[1,4,1] w:f32[1,4,1] | hidden_size=1",
                      "torch-eager", GCOST_UNSUPPORTED, "over 250000 kernels");
    cr_expect_eq(simulated.allocated_bytes, 0);
}
