/* ONNX's views, and the operators that make a tensor from a few numbers. */
#include "tests/support/builder.h"

Test(onnx_view, reshape_copies_zeros_and_infers_one_size)
{
    assert_outputs(cost_of("Reshape", "f32[2,3,4] i64[2]=0,-1", ""), "float32[2,12]");
    assert_outputs(cost_of("Reshape", "f32[0,3] i64[2]=3,0", "allowzero=1"), "float32[3,0]");
    assert_outputs(cost_of("Reshape@4", "f32[2,3]", "shape=3,2"), "float32[3,2]");
    assert_refused(cost_of("Reshape", "f32[2,3] i64[2]=4,2", ""), "cannot reshape");
}

Test(onnx_view, axes_are_an_attribute_or_an_input)
{
    assert_outputs(cost_of("Unsqueeze@11", "f32[3]", "axes=0,-1"), "float32[1,3,1]");
    assert_outputs(cost_of("Unsqueeze@13", "f32[3] i64[2]=2,0", ""), "float32[1,3,1]");
    assert_outputs(cost_of("Squeeze@11", "f32[1,3,1]", "axes=-1"), "float32[1,3]");
    assert_outputs(cost_of("Squeeze", "f32[1,3,1]", ""), "float32[3]");
    assert_refused(cost_of("Squeeze", "f32[1,3] i64[1]=1", ""), "cannot squeeze axis 1");
}

Test(onnx_view, flatten_takes_either_end)
{
    assert_outputs(cost_of("Flatten", "f32[2,3,4]", "axis=0"), "float32[1,24]");
    assert_outputs(cost_of("Flatten", "f32[2,3,4]", "axis=3"), "float32[24,1]");
}

Test(onnx_view, views_need_no_memory_and_copies_do)
{
    cr_assert_eq(cost_of("Flatten", "f32[10,10]", "").peak_activation_bytes, 400);
    cr_assert_eq(cost_of("Dropout", "f32[10,10]", "").peak_activation_bytes, 400);
    cr_assert_eq(cost_of("Transpose", "f32[10,10]", "").peak_activation_bytes, 800);
}

Test(onnx_view, dropout_works_only_in_training)
{
    cr_assert_eq(cost_of("Dropout", "f32[10] f32[]=0.5 bool[]=0", "").flops, 0);
    cr_assert_eq(cost_of("Dropout", "f32[10] f32[]=0.5 bool[]=1", "").flops, 20);
}

Test(onnx_view, shape_and_size_feed_other_shapes)
{
    assert_outputs(
        cost_of_model("s = Shape f32[2,3,4,5] | start=1 end=-1\ny = ConstantOfShape %s", ""),
        "float32[3,4]");
    assert_outputs(cost_of_model("n = Size f32[2,5]\ny = Range i64[]=1 %n i64[]=4", ""),
                   "int64[3]");
    assert_refused(cost_of("Range", "i64[]=0 i64[]=5 i64[]=0", ""), "step is 0");
}

Test(onnx_view, a_huge_fill_is_never_built)
{
    assert_outputs(cost_of("ConstantOfShape", "i64[2]=1000000,1000000", "value=i8[1]=1"),
                   "int8[1000000,1000000]");
}
