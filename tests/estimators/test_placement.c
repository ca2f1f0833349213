/* What runtimes lack, and precisions that are more than a label. */
#include "tests/estimators/planning.h"

#include <string.h>

static const char integer_product[] = "q = QuantizeLinear f32[64,256] f32[]=0.1\n"
                                      "p = MatMulInteger %q w:i8[256,512]\n"
                                      "y = Cast %p | to=1";
static const char convolution[] = "y = Conv f32[1,64,32,32] w:f32[64,64,3,3]";

static double latency_on(const char *lines, gcost_target target)
{
    const gcost_plan plan = plan_of(lines, target);
    return gcost_predict_latency(&plan, &target, NULL).latency_s;
}

Test(placement, the_cuda_provider_runs_integer_operators_on_the_host_with_copies)
{
    const gcost_target t4 = target_of("t4", "onnxruntime", GCOST_AS_STORED);
    const gcost_plan plan = plan_of(integer_product, t4);
    cr_assert_eq(plan.kernels.count, 3);
    double bytes = 0;
    for (size_t i = 0; i < 3; i++) {
        cr_expect_eq(plan.kernels.at[i].on_host, i == 1);
        bytes += plan.kernels.at[i].copied_bytes;
    }
    cr_expect_eq(bytes, 64 * 256 + 4 * 64 * 512); /* bytes down, and int32 sums up */
    cr_expect_null(plan.refusal);
    cr_expect_eq(plan.notes.count, 1);
    cr_expect_eq(gcost_predict_latency(&plan, &t4, NULL).evidence, GCOST_UNCALIBRATED);
    cr_expect_gt(latency_on(integer_product, t4),
                 latency_on("y = MatMul f32[64,256] w:f32[256,512]", t4));
    cr_expect_not(plan_of(integer_product, target_of("c7i.xlarge", "onnxruntime", GCOST_AS_STORED))
                      .falls_back);
}

Test(placement, what_does_not_exist_is_refused)
{
    cr_expect_str_eq(plan_of(integer_product, target_of("t4", "tensorrt", GCOST_AS_STORED)).refusal,
                     "tensorrt has no MatMulInteger on a GPU");
    cr_expect_str_eq(
        plan_of(convolution, target_of("t4", "torch-eager", GCOST_PRECISION_INT8)).refusal,
        "torch-eager has no int8 convolution on a GPU");
    cr_expect_str_eq(
        plan_of(convolution, target_of("l4", "tensorrt", GCOST_PRECISION_INT4)).refusal,
        "tensorrt has no int4 convolution on a GPU");
    const gcost_plan fp8 = plan_of(convolution, target_of("l4", "tensorrt", GCOST_FP8));
    cr_expect_null(fp8.refusal);
    cr_expect_eq(fp8.weight_bytes, 64 * 64 * 3 * 3);
}

Test(placement, a_patch_embedding_stays_in_floats_beside_quantized_products)
{
    const gcost_plan plan =
        plan_of("c = Conv f32[1,3,16,256] w:f32[8,3,1,1]\ny = MatMul %c w:f32[256,256]",
                target_of("t4", "torch-eager", GCOST_PRECISION_INT8));
    cr_expect_null(plan.refusal);
    cr_expect_eq(plan.kernels.at[0].dtype, GCOST_FLOAT16);
}

Test(placement, a_quantized_file_in_floats_loses_its_integer_speed)
{
    const gcost_plan plan = plan_of(integer_product, target_of("rpi5", "onnxruntime", GCOST_FP32));
    cr_expect_eq(plan.weight_bytes, 4 * 256 * 512 + 4); /* and the scale */
    for (size_t i = 0; i < plan.kernels.count; i++)
        cr_expect_eq(plan.kernels.at[i].math, GCOST_MATH_FP32);
}

Test(placement, dynamic_quantization_in_floats_is_the_float_product_alone)
{
    const char *dynamic = "q,s,z = DynamicQuantizeLinear f32[64,256]\n"
                          "p = MatMulInteger %q w:i8[256,512] %z\n"
                          "c = Cast %p | to=1\n"
                          "j = Mul %s f32[]=0.1\n"
                          "y = Mul %c %j";
    const gcost_target t4 = target_of("t4", "onnxruntime", GCOST_FP16);
    cr_expect_eq(plan_of(dynamic, t4).kernels.count, 1);
    cr_expect_float_eq(
        latency_on(dynamic, t4) / latency_on("y = MatMul f32[64,256] w:f32[256,512]", t4), 1, 0.02);
}

Test(placement, a_product_that_quantizes_its_input_multiplies_integers)
{
    const gcost_plan plan =
        plan_of("y = com.microsoft.DynamicQuantizeMatMul f32[64,256] w:i8[256,512] w:f32[512]",
                target_of("rpi5", "onnxruntime", GCOST_AS_STORED));
    const gcost_kernel *product = &plan.kernels.at[plan.kernels.count - 1];
    cr_expect_eq(product->macs, 64 * 256 * 512);
    cr_expect_eq(product->math, GCOST_MATH_INT8);
}

Test(placement, arm_convolves_by_im2col_and_x86_in_blocks)
{
    cr_expect(plan_of(convolution, target_of("rpi5", "onnxruntime", GCOST_AS_STORED))
                  .kernels.at[0]
                  .unfolds);
    cr_expect_not(plan_of(convolution, target_of("c7i.xlarge", "onnxruntime", GCOST_AS_STORED))
                      .kernels.at[0]
                      .unfolds);
}

Test(placement, a_faster_host_shortens_only_what_waits_for_it)
{
    gcost_target slow = target_of("g4dn.xlarge", "torch-eager", GCOST_AS_STORED), fast = slow;
    gcost_instance instance = *slow.instance;
    instance.clock_hz *= 2;
    fast.instance = &instance;
    const char *small = "y = Relu f32[8]", *large = "y = MatMul f32[8192,8192] w:f32[8192,8192]";
    cr_expect_lt(latency_on(small, fast), 0.7 * latency_on(small, slow));
    cr_expect_gt(latency_on(large, fast), 0.99 * latency_on(large, slow));
}
