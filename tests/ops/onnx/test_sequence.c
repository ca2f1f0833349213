/* ONNX's sequences and optionals. */
#include "tests/support/builder.h"

Test(onnx_sequence, items_keep_their_own_shapes)
{
    assert_outputs(cost_of_model("a = SequenceConstruct f32[1,4] f32[2,4] f32[3,4]\n"
                                 "b = SequenceInsert %a f32[7,4] i64[]=0\n"
                                 "c = SequenceErase %b\n"
                                 "y = ConcatFromSequence %c | axis=0",
                                 ""),
                   "float32[10,4]");
}

Test(onnx_sequence, a_split_leaves_the_rest_to_the_last_part)
{
    assert_outputs(cost_of_model("a = SplitToSequence f32[7,2] i64[]=3\n"
                                 "y = SequenceAt %a i64[]=-1",
                                 ""),
                   "float32[1,2]");
    assert_outputs(cost_of_model("a = SplitToSequence f32[7,2] | keepdims=0\n"
                                 "y = ConcatFromSequence %a | axis=1 new_axis=1",
                                 ""),
                   "float32[2,7]");
}

Test(onnx_sequence, an_unknown_position_gives_a_bound)
{
    assert_outputs(cost_of_model("a = SequenceConstruct f32[1,4] f32[5,4]\n"
                                 "y = SequenceAt %a i64[]",
                                 ""),
                   "float32[<=5,4]");
}

Test(onnx_sequence, a_position_past_the_end_is_refused)
{
    assert_refused(cost_of_model("a = SequenceConstruct f32[1]\ny = SequenceAt %a i64[]=1", ""),
                   "outside a sequence of 1");
}

Test(onnx_sequence, an_optional_knows_whether_it_is_empty)
{
    assert_outputs(cost_of_model("a = Optional f32[3]\n"
                                 "b = OptionalHasElement %a\n"
                                 "c = Where %b i64[1]=5 i64[1]=9\n"
                                 "y = ConstantOfShape %c",
                                 ""),
                   "float32[5]");
}
