/* ONNX's convolutions, pooling and resampling. */
#include "tests/support/builder.h"

Test(onnx_conv, a_stride_applies_once)
{
    const gcost_cost cost =
        cost_of("Conv", "f32[1,3,8,8] w:f32[8,3,3,3]", "strides=2,2 pads=1,1,1,1");
    assert_outputs(cost, "float32[1,8,4,4]");
    cr_assert_eq(cost.macs, 3456);
}

Test(onnx_conv, a_bias_is_no_mac)
{
    const char *operands = "f32[1,3,8,8] w:f32[8,3,3,3] w:f32[8]";
    const gcost_cost cost = cost_of("Conv", operands, "pads=1,1,1,1");
    cr_assert_eq(cost.macs, 13824);
    cr_assert_eq(cost.flops, 2 * 13824 + 8 * 8 * 8);
    cr_assert_eq(cost.parameters, 216 + 8);
    cr_assert_eq(cost_of("Conv", operands, "auto_pad=SAME_UPPER").macs, 13824);
}

Test(onnx_conv, transposed_counts_for_each_input_position)
{
    cr_assert_eq(cost_of("ConvTranspose", "f32[1,3,2,2] w:f32[3,1,2,2]", "strides=2,2").macs, 48);
    const gcost_cost grouped =
        cost_of("ConvTranspose", "f32[1,8,5,5] w:f32[8,4,4,4]", "strides=2,2 pads=1,1,1,1 group=4");
    assert_outputs(grouped, "float32[1,16,10,10]");
    cr_assert_eq(grouped.macs, 12800);
}

Test(onnx_conv, a_wrong_layout_is_refused)
{
    const gcost_cost cost = cost_of("Conv", "f32[1,160,3,160] w:f32[8,3,3,3]", "");
    assert_refused(cost, "160 channels");
    assert_contains(cost.error, "node 'y' (Conv)");
}

Test(onnx_conv, bad_attributes_are_refused)
{
    const char *operands = "f32[1,3,8,8] w:f32[8,3,3,3]";
    assert_refused(cost_of("Conv", operands, "strides=0,1"), "'strides' holds 0");
    assert_refused(cost_of("Conv", operands, "pads=1,1"), "'pads' needs 4 values");
    assert_refused(cost_of("Conv", operands, "auto_pad=SAME"), "auto_pad");
    assert_refused(cost_of("MaxPool", "f32[1,3,8,8]", ""), "kernel_shape");
}

Test(onnx_conv, quantization_scales_are_no_parameters)
{
    const gcost_cost cost = cost_of(
        "QLinearConv",
        "u8[1,3,8,8] w:f32[] w:u8[] w:i8[8,3,3,3] w:f32[8] w:i8[8] w:f32[] w:u8[] w:i32[8]", "");
    assert_outputs(cost, "uint8[1,8,6,6]");
    cr_assert_eq(cost.macs, 8 * 6 * 6 * 27);
    cr_assert_eq(cost.parameters, 216 + 8);
}

Test(onnx_conv, causal_keeps_its_history)
{
    const gcost_cost cost =
        cost_of_many("CausalConvWithState@29", "f32[2,8,5] w:f32[8,1,4]", "dilation=2", 2);
    assert_outputs(cost, "float32[2,8,5] float32[2,8,6]");
    cr_assert_eq(cost.macs, 2 * 8 * 5 * 4);
}

Test(onnx_pool, ceil_mode_drops_a_window_that_starts_in_the_padding)
{
    assert_outputs(cost_of("MaxPool@10", "f32[1,1,6]", "kernel_shape=3 strides=2 ceil_mode=1"),
                   "float32[1,1,3]");
    assert_outputs(
        cost_of("MaxPool@10", "f32[1,1,5]", "kernel_shape=2 strides=2 pads=1,1 ceil_mode=1"),
        "float32[1,1,3]");
}

Test(onnx_pool, counts_each_tap)
{
    const gcost_cost cost = cost_of("AveragePool", "f32[1,2,4,4]", "kernel_shape=3,3");
    cr_assert_eq(cost.macs, 0);
    cr_assert_eq(cost.flops, 2 * 2 * 2 * 9);
    cr_assert_eq(cost_of("GlobalAveragePool", "f32[1,2,4,4]", "").flops, 32);
}

Test(onnx_resample, resize_in_each_form)
{
    assert_outputs(cost_of("Upsample@7", "f32[2,3]", "scales=1.0,2.5"), "float32[2,7]");
    assert_outputs(cost_of("Resize@10", "f32[2,3] f32[2]=1,2", ""), "float32[2,6]");
    assert_outputs(cost_of("Resize@11", "f32[2,3] w:f32[0] w:f32[0] i64[2]=4,5", ""),
                   "float32[4,5]");
    assert_refused(cost_of("Resize", "f32[2,3] _ f32[1]=2", ""), "scales");
}

Test(onnx_resample, scales_multiply_in_float32)
{
    assert_outputs(cost_of("Resize", "f32[10] _ f32[1]=0.7", ""), "float32[7]");
}

Test(onnx_resample, blending_counts_each_tap)
{
    const char *operands = "f32[1,3,4,4] _ f32[4]=1,1,2,2";
    cr_assert_eq(cost_of("Resize", operands, "").flops, 0);
    cr_assert_eq(cost_of("Resize", operands, "mode=linear").flops, 3 * 8 * 8 * 4 * 2);
    cr_assert_eq(cost_of("Resize", operands, "mode=cubic").flops, 3 * 8 * 8 * 16 * 2);
    cr_assert_eq(cost_of("Resize", operands, "").parameters, 0);
}
