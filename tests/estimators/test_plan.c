#include "tests/estimators/planning.h"

#include <stdio.h>

static const char *kernels_of(gcost_plan plan)
{
    static char text[1024];
    int length = 0;
    text[0] = 0;
    for (size_t i = 0; i < plan.kernels.count; i++)
        length += snprintf(text + length, sizeof text - (size_t)length, "%s%s", i ? " " : "",
                           gcost_kernel_class_names[plan.kernels.at[i].kind]);
    return text;
}

static gcost_plan plan_on(const char *lines, const char *machine, const char *runtime)
{
    return plan_of(lines, target_of(machine, runtime, GCOST_AS_STORED));
}

#define assert_kernels(plan, expected)                                                             \
    do {                                                                                           \
        const char *found_ = kernels_of(plan);                                                     \
        cr_assert_str_eq(found_, expected, "got %s", found_);                                      \
    } while (0)

static const char residual[] = "c = Conv f32[1,16,8,8] w:f32[16,16,3,3] | pads=1,1,1,1\n"
                               "n = BatchNormalization %c w:f32[16] w:f32[16] w:f32[16] w:f32[16]\n"
                               "s = Add %n %x0\n"
                               "y = Relu %s";

Test(plan, each_runtime_fuses_a_residual_block_its_own_way)
{
    assert_kernels(plan_on(residual, "t4", "torch-eager"),
                   "conv batch-norm elementwise elementwise");
    assert_kernels(plan_on(residual, "t4", "torch-compile"), "conv batch-norm");
    /* The norm's scale folds into the weights, but cuDNN leaves its shift to another kernel. */
    assert_kernels(plan_on(residual, "t4", "onnxruntime"),
                   "conv elementwise elementwise elementwise");
    assert_kernels(plan_on(residual, "t4", "tensorrt"), "conv");
    assert_kernels(plan_on(residual, "c7i.xlarge", "onnxruntime"), "conv");
}

Test(plan, a_pytorch_graph_is_fused_as_its_export_would_be)
{
    assert_kernels(
        plan_on(
            "c = aten::conv2d f32[1,16,4,4] w:f32[16,16,3,3]\n"
            "n = aten::batch_norm %c w:f32[16] w:f32[16] w:f32[16] w:f32[16] false 0.1 0.001 true\n"
            "y = aten::relu_ %n",
            "t4", "tensorrt"),
        "conv");
}

Test(plan, a_fused_kernel_moves_only_what_crosses_its_edge)
{
    const gcost_kernel kernel = plan_on(residual, "t4", "tensorrt").kernels.at[0];
    cr_assert_eq(kernel.nodes.count, 4);
    cr_assert_eq(kernel.macs, 16 * 16 * 9 * 64);
    cr_assert_eq(kernel.read_bytes, 4 * 16 * 64); /* the input, though two steps read it */
    cr_assert_eq(kernel.written_bytes, 4 * 16 * 64);
    cr_assert_eq(kernel.weight_bytes, 4 * 16 * 16 * 9); /* the norm's are folded in */
}

Test(plan, a_result_with_two_readers_stays_out_of_an_epilogue)
{
    assert_kernels(plan_on("c = Conv f32[1,16,8,8] w:f32[16,16,1,1]\n"
                           "r = Relu %c\n"
                           "y = Concat %r %c | axis=1",
                           "c7i.xlarge", "onnxruntime"),
                   "pointwise-conv elementwise concat");
}

Test(plan, blocked_channels_are_reordered_for_other_operators)
{
    assert_kernels(plan_on("c = Conv f32[1,16,8,8] w:f32[16,16,1,1]\n"
                           "s = Softmax %c\n"
                           "y = Conv %s w:f32[16,16,1,1]",
                           "c7i.xlarge", "onnxruntime"),
                   "pointwise-conv copy softmax copy pointwise-conv");
}

Test(plan, spelt_out_idioms_are_found_again)
{
    static const char gelu[] = "a = Div f32[8,64] w:f32[]\n"
                               "b = Erf %a\n"
                               "c = Add %b w:f32[]\n"
                               "d = Mul %x0 %c\n"
                               "y = Mul %d w:f32[]";
    static const char rms_norm[] = "a = Pow f32[8,64] w:f32[]\n"
                                   "b = ReduceMean@13 %a | axes=-1\n"
                                   "c = Sqrt %b\n"
                                   "d = Div %x0 %c\n"
                                   "y = Mul %d w:f32[64]";
    assert_kernels(plan_on(gelu, "t4", "onnxruntime"), "elementwise");
    assert_kernels(plan_on(rms_norm, "t4", "onnxruntime"), "layer-norm");
    assert_kernels(plan_on(gelu, "t4", "torch-eager"), "elementwise"); /* as its module has it */
    assert_kernels(
        plan_on("a = aten::sigmoid f32[8,64]\ny = aten::mul %x0 %a", "t4", "torch-eager"),
        "elementwise elementwise");
    assert_kernels(plan_on("a = Erf f32[8,64]\ny = Sqrt %a", "t4", "onnxruntime"),
                   "elementwise elementwise");
}

/* As the counter of Inductor's fuse_attention pass shows, in PyTorch 2.10. */
Test(plan, inductor_fuses_attention_whose_scores_are_scaled)
{
    assert_kernels(plan_on("s = MatMul f32[4,128,16] f32[4,16,128]\n"
                           "d = Div %s f32[]=4\n"
                           "p = Softmax %d\n"
                           "y = MatMul %p f32[4,128,16]",
                           "t4", "torch-compile"),
                   "attention");
    assert_kernels(plan_on("s = MatMul f32[4,128,16] f32[4,16,128]\n"
                           "p = Softmax %s\n"
                           "y = MatMul %p f32[4,128,16]",
                           "t4", "torch-compile"),
                   "batched-matmul softmax batched-matmul");
}

Test(plan, the_cuda_provider_has_no_gemm_epilogue)
{
    static const char layer[] = "g = Gemm f32[8,64] w:f32[64,64] w:f32[64]\n"
                                "y = Relu %g";
    assert_kernels(plan_on(layer, "t4", "onnxruntime"), "matmul elementwise elementwise");
    assert_kernels(plan_on(layer, "c7i.xlarge", "onnxruntime"), "matmul");
}

Test(plan, fused_attention_never_writes_its_scores)
{
    static const char attention[] = "s = MatMul f32[4,128,16] f32[4,16,128]\n"
                                    "p = Softmax %s\n"
                                    "y = MatMul %p f32[4,128,16]";
    assert_kernels(plan_on(attention, "t4", "onnxruntime"),
                   "batched-matmul softmax batched-matmul");
    assert_kernels(plan_on(attention, "t4", "tensorrt"), "batched-matmul softmax batched-matmul");
    const gcost_plan plan = plan_of(attention, target_of("t4", "tensorrt", GCOST_FP16));
    assert_kernels(plan, "attention");
    cr_assert_eq(plan.macs, 2 * 4 * 128 * 128 * 16);
    cr_assert_eq(plan.kernels.at[0].read_bytes, 3 * 2 * (4 * 128 * 16));
    cr_assert_eq(plan.kernels.at[0].written_bytes, 2 * (4 * 128 * 16));
}

Test(plan, a_permutation_is_free_only_where_views_have_strides)
{
    static const char lines[] = "t = aten::permute f32[8,16,32] (0,2,1)\ny = aten::relu %t";
    const gcost_plan eager = plan_on(lines, "t4", "torch-eager");
    assert_kernels(eager, "elementwise");
    cr_assert_eq(eager.views, 1);
    assert_kernels(plan_on(lines, "t4", "onnxruntime"), "copy elementwise");
}

Test(plan, constants_fold_and_sizes_stay_on_the_host)
{
    static const char lines[] = "w = Transpose w:f32[64,32]\ny = MatMul f32[8,32] %w";
    assert_kernels(plan_on(lines, "t4", "onnxruntime"), "matmul");
    assert_kernels(
        plan_on("w = aten::neg w:f32[32,64]\ny = aten::matmul f32[8,32] %w", "t4", "torch-eager"),
        "elementwise matmul");
    assert_kernels(plan_on("s = Shape f32[4,6]\n"
                           "n = Gather %s i64[1]=0\n"
                           "t = Concat %n i64[1]=-1 | axis=0\n"
                           "r = Reshape %x0 %t\n"
                           "y = Relu %r",
                           "t4", "onnxruntime"),
                   "elementwise");
}

static const char linear_and_norm[] = "h = aten::linear f32[8,64] w:f32[32,64]\n"
                                      "y = aten::layer_norm %h (32)";

Test(plan, autocast_casts_around_a_product_and_keeps_weights_wide)
{
    const gcost_plan plan =
        plan_of(linear_and_norm, target_of("t4", "torch-eager", GCOST_AMP_FP16));
    assert_kernels(plan, "elementwise elementwise matmul elementwise layer-norm");
    cr_assert_eq(plan.kernels.at[2].math, GCOST_MATH_FP16);
    cr_assert_eq(plan.kernels.at[4].read_bytes, 4 * 8 * 32);
    cr_assert_eq(plan.weight_bytes, 4 * 32 * 64);
}

Test(plan, another_precision_changes_the_weights)
{
    static const struct {
        gcost_precision precision;
        gcost_math math;
        double bits;
    } cases[] = {
        {GCOST_FP32, GCOST_MATH_FP32, 32},          {GCOST_TF32, GCOST_MATH_TF32, 32},
        {GCOST_BF16, GCOST_MATH_BF16, 16},          {GCOST_FP8, GCOST_MATH_FP8, 8},
        {GCOST_PRECISION_INT8, GCOST_MATH_INT8, 8}, {GCOST_PRECISION_INT4, GCOST_MATH_FP16, 4.5}};
    for (size_t i = 0; i < GCOST_COUNT_OF(cases); i++) {
        const gcost_plan plan = plan_of("y = MatMul f32[8,64] w:f32[64,32]",
                                        target_of("l4", "torch-eager", cases[i].precision));
        const gcost_kernel *product = &plan.kernels.at[plan.kernels.count - 1];
        cr_assert_eq(product->math, cases[i].math, "case %zu", i);
        cr_assert_eq(product->weight_bytes, 64 * 32 * cases[i].bits / 8, "case %zu", i);
        cr_assert_eq(plan.weight_bytes, product->weight_bytes, "case %zu", i);
    }
}

Test(plan, a_norm_folds_into_a_bias_unless_that_takes_its_type_from_the_data)
{
#define THEN_NORM "y = BatchNormalization %c w:f32[16] w:f32[16] w:f32[16] w:f32[16]"
    assert_kernels(plan_on("c = Conv f32[1,16,8,8] w:f32[16,16,3,3] w:f32[16]\n" THEN_NORM, "t4",
                           "onnxruntime"),
                   "conv elementwise");
    const gcost_plan late = plan_on("x = Neg f32[1,16,8,8]\n"
                                    "b = CastLike w:f32[16] %x\n"
                                    "c = Conv %x w:f32[16,16,3,3] %b\n" THEN_NORM,
                                    "c7i.xlarge", "onnxruntime");
    assert_kernels(late, "elementwise conv batch-norm");
    cr_assert(late.kernels.at[1].unfolds);
}

Test(plan, hard_swish_and_a_clip_in_half_precision_leave_the_blocks)
{
    assert_kernels(plan_on("c = Conv f32[1,16,8,8] w:f32[16,16,1,1]\n"
                           "y = HardSwish %c",
                           "c7i.xlarge", "onnxruntime"),
                   "pointwise-conv copy elementwise");
    assert_kernels(plan_on("c = Conv f32[1,16,8,8] w:f32[16,16,1,1]\n"
                           "y = Clip %c w:f32[] w:f32[]",
                           "c7i.xlarge", "onnxruntime"),
                   "pointwise-conv");
    assert_kernels(plan_on("c = Conv f16[1,16,8,8] w:f16[16,16,1,1]\n"
                           "y = Clip %c w:f16[] w:f16[]",
                           "c7i.xlarge", "onnxruntime"),
                   "pointwise-conv copy elementwise");
}

Test(plan, quantize_and_dequantize_pairs_become_integer_kernels)
{
    static const char lines[] = "x = DequantizeLinear u8[1,16,8,8] w:f32[] w:u8[]\n"
                                "w = DequantizeLinear w:i8[16,16,3,3] w:f32[] w:i8[]\n"
                                "c = Conv %x %w\n"
                                "y = QuantizeLinear %c w:f32[] w:u8[]";
    const gcost_plan plan = plan_on(lines, "c7i.xlarge", "onnxruntime");
    assert_kernels(plan, "conv");
    cr_assert_eq(plan.precision, GCOST_PRECISION_INT8);
    cr_assert_eq(plan.kernels.at[0].math, GCOST_MATH_INT8);
    cr_assert_eq(plan.kernels.at[0].written_bytes, 16 * 6 * 6);
}

static gcost_kernel first_on_cpu(const char *lines)
{
    return plan_on(lines, "c7i.xlarge", "onnxruntime").kernels.at[0];
}

Test(plan, signed_activations_stay_signed_in_an_operator_or_with_two_readers)
{
#define SIGNED_CONV                                                                                \
    "x = DequantizeLinear i8[1,16,8,8] w:f32[] w:i8[]\n"                                           \
    "w = DequantizeLinear w:i8[16,16,3,3] w:f32[] w:i8[]\n"                                        \
    "c = Conv %x %w\n"                                                                             \
    "q = QuantizeLinear %c w:f32[] w:i8[]\n"                                                       \
    "d = DequantizeLinear %q w:f32[] w:i8[]\n"                                                     \
    "s = Softmax %d\n"
    cr_assert_eq(first_on_cpu(SIGNED_CONV "y = Neg %s").signedness, GCOST_NOT_SIGNED);
    cr_assert_eq(first_on_cpu(SIGNED_CONV "y = Add %s %d").signedness, GCOST_SIGNED_SHARED);
    cr_assert_eq(first_on_cpu("y = QLinearConv i8[1,16,8,8] w:f32[] w:i8[] w:i8[16,16,3,3] "
                              "w:f32[] w:i8[] w:f32[] w:i8[]")
                     .signedness,
                 GCOST_SIGNED_OPERATOR);
    const gcost_plan as_if = plan_of("y = Conv f32[1,16,8,8] w:f32[16,16,3,3]",
                                     target_of("c7i.xlarge", "onnxruntime", GCOST_PRECISION_INT8));
    for (size_t i = 0; i < as_if.kernels.count; i++)
        cr_assert_eq(as_if.kernels.at[i].signedness, GCOST_NOT_SIGNED);
}

Test(plan, a_convolution_that_fits_no_blocks_unfolds)
{
    cr_assert(!first_on_cpu("y = Conv f32[1,16,8,8] w:f32[16,16,3,3]").unfolds);
    cr_assert(!first_on_cpu("y = Conv f32[1,3,8,8] w:f32[16,3,3,3]").unfolds);
    cr_assert(first_on_cpu("y = Conv f32[1,58,8,8] w:f32[16,58,3,3]").unfolds);
    cr_assert(first_on_cpu("y = Conv f32[1,16,64] w:f32[16,16,3]").unfolds);
    cr_assert(first_on_cpu("y = ConvInteger u8[1,16,8,8] w:u8[16,16,3,3]").unfolds);
}

Test(plan, half_precision_runs_as_single_in_onnx_runtime_on_a_cpu)
{
    const gcost_plan plan =
        plan_on("y = MatMul f16[8,64] w:f16[64,32]", "c6i.xlarge", "onnxruntime");
    cr_assert_eq(plan.precision, GCOST_FP16);
    cr_assert_eq(plan.kernels.at[0].math, GCOST_MATH_FP32);
}

Test(plan, an_unknown_operator_leaves_the_plan_incomplete)
{
    const gcost_plan plan =
        plan_on("r = Relu f32[8]\ny = com.example.Mystery %r", "t4", "onnxruntime");
    cr_assert_eq(plan.certainty, GCOST_UNKNOWN);
    assert_kernels(plan, "elementwise");
}

Test(plan, eager_pytorch_adds_a_bias_in_its_product_and_nothing_more)
{
    assert_kernels(plan_on("p = MatMul f32[8,64] w:f32[64,32]\nb = Add %p w:f32[32]\ny = Relu %b",
                           "t4", "torch-eager"),
                   "matmul elementwise");
}

/* As PyTorch's exporter writes a convolution that has no bias. */
Test(plan, zeros_cast_like_the_input_are_folded)
{
    assert_kernels(plan_on("z = CastLike f32[]=0 f32[1,4,8,8]\nb = Expand %z i64[1]=4\n"
                           "y = Conv %x1 w:f32[4,4,3,3] %b",
                           "c7i.xlarge", "onnxruntime"),
                   "conv");
}
