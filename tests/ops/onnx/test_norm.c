/* ONNX's normalizations and reductions. */
#include "tests/support/builder.h"

Test(onnx_norm, running_statistics_are_no_parameters)
{
    const gcost_cost cost =
        cost_of("BatchNormalization", "f32[2,8,4,4] w:f32[8] w:f32[8] w:f32[8] w:f32[8]", "");
    cr_assert_eq(cost.parameters, 16);
    cr_assert_eq(cost.weight_bytes, 4 * 8 * 4);
    cr_assert_eq(cost.flops, 2 * 256);
}

Test(onnx_norm, layer_norm_returns_its_statistics)
{
    const gcost_cost cost = cost_of_many("LayerNormalization@14", "f16[2,5,8] w:f16[8]", "", 2);
    assert_outputs(cost, "float16[2,5,8] float32[2,5,1]");
    cr_assert_eq(cost.macs, 0);
    cr_assert_eq(cost.flops, 7 * 80);
}

Test(onnx_norm, mismatched_channels_are_refused)
{
    assert_refused(cost_of("InstanceNormalization", "f32[1,4,9] w:f32[8] w:f32[8]", ""),
                   "channels");
    assert_refused(cost_of("GroupNormalization", "f32[1,8,9] w:f32[8] w:f32[8]", "num_groups=3"),
                   "does not divide");
    assert_refused(cost_of("LayerNormalization", "f32[2,8] w:f32[7]", ""), "broadcast");
    assert_refused(cost_of("Softmax", "f32[2,8]", "axis=2"), "axis");
}

Test(onnx_reduce, axes_in_each_form)
{
    assert_outputs(cost_of("ReduceMean@13", "f32[2,3,4]", "axes=0,-1"), "float32[1,3,1]");
    assert_outputs(cost_of("ReduceMean@18", "f32[2,3,4] i64[1]=1", "keepdims=0"), "float32[2,4]");
    assert_outputs(cost_of("ReduceSum", "f32[2,3]", "keepdims=0"), "float32[]");
    assert_outputs(cost_of("ReduceSum", "f32[2,3]", "noop_with_empty_axes=1"), "float32[2,3]");
    assert_outputs(cost_of("ArgMax", "f32[2,3]", "axis=1 keepdims=0"), "int64[2]");
}

Test(onnx_reduce, work_does_not_depend_on_the_axes)
{
    const gcost_cost cost = cost_of("ReduceSum", "f32[2,3] i64[1]", "");
    assert_outputs(cost, "float32[<=2,<=3]");
    cr_assert_eq(cost.flops, 6);
}
