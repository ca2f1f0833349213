/* ONNX's copies: joining, cutting, padding and reordering. */
#include "tests/support/builder.h"

Test(onnx_layout, transpose_and_concat)
{
    assert_outputs(cost_of("Transpose", "f32[2,3,4]", ""), "float32[4,3,2]");
    assert_refused(cost_of("Transpose", "f32[2,3,4]", "perm=0,1"), "permutation");
    assert_outputs(cost_of("Concat", "f32[2,0] f32[2,4]", "axis=-1"), "float32[2,4]");
    assert_refused(cost_of("Concat", "f32[2,3] f32[3,4]", "axis=1"), "cannot join");
}

Test(onnx_layout, expand_broadcasts_both_ways)
{
    assert_outputs(cost_of("Expand", "f32[3,1] i64[3]=2,1,6", ""), "float32[2,3,6]");
    assert_outputs(cost_of("Tile", "f32[3,2] i64[2]=2,5", ""), "float32[6,10]");
    assert_refused(cost_of("Tile", "f32[3,2] i64[1]=2", ""), "repeats");
}

Test(onnx_layout, blocks_must_divide)
{
    assert_outputs(cost_of("DepthToSpace", "f32[1,8,2,3]", "blocksize=2"), "float32[1,2,4,6]");
    assert_refused(cost_of("SpaceToDepth", "f32[1,8,2,3]", "blocksize=2"), "does not divide");
}

Test(onnx_layout, slice_in_both_forms)
{
    assert_outputs(cost_of("Slice@9", "f32[5,6]", "starts=1 ends=-1 axes=1"), "float32[5,4]");
    assert_outputs(cost_of("Slice", "f32[5,6] i64[1]=-1 i64[1]=-99 i64[1]=0 i64[1]=-2", ""),
                   "float32[3,6]");
    assert_refused(cost_of("Slice", "f32[5] i64[1]=0 i64[1]=5 i64[1]=0 i64[1]=0", ""), "is 0");
}

Test(onnx_layout, a_slice_with_an_unknown_end_is_bounded)
{
    assert_outputs(cost_of("Slice", "f32[5,6] i64[1]=2 i64[1] i64[1]=1", ""), "float32[5,<=4]");
}

Test(onnx_layout, split_in_each_form)
{
    assert_outputs(cost_of_many("Split@11", "f32[6]", "split=2,4", 2), "float32[2] float32[4]");
    assert_outputs(cost_of_many("Split@13", "f32[6] i64[2]=5,1", "", 2), "float32[5] float32[1]");
    assert_outputs(cost_of_many("Split@18", "f32[7]", "num_outputs=3", 3),
                   "float32[3] float32[3] float32[1]");
    assert_refused(cost_of_many("Split@13", "f32[7]", "", 3), "does not divide");
    assert_refused(cost_of_many("Split@13", "f32[6] i64[2]=5,2", "", 2), "parts");
}

Test(onnx_layout, pad_in_each_form)
{
    assert_outputs(cost_of("Pad@10", "f32[2,3]", "pads=0,1,0,2"), "float32[2,6]");
    assert_outputs(cost_of("Pad", "f32[2,5] i64[2]=-1,-2 _ i64[1]=-1", ""), "float32[2,2]");
    assert_refused(cost_of("Pad", "f32[2,3] i64[2]=1,1", ""), "2 pads for 2 axes");
}

Test(onnx_layout, joins_values_along_an_inner_axis)
{
    assert_outputs(cost_of_model("a = Concat i64[2,1]=1,4 w:i64[2,0] i64[2,2]=2,3,5,6 | axis=1\n"
                                 "b = Reshape %a i64[1]=-1\n"
                                 "y = ConstantOfShape %b",
                                 ""),
                   "float32[1,2,3,4,5,6]");
}
