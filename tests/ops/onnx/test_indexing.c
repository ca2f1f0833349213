/* ONNX's indexing, and the selections whose size follows the data. */
#include "tests/support/builder.h"

Test(onnx_indexing, an_embedding_table_is_parameters)
{
    const gcost_cost cost = cost_of("Gather", "w:f32[1000,64] i64[2,7]", "");
    assert_outputs(cost, "float32[2,7,64]");
    cr_assert_eq(cost.parameters, 64000);
    cr_assert_eq(cost.flops, 0);
}

Test(onnx_indexing, a_table_that_is_tied_to_the_head_counts_once)
{
    const gcost_cost cost = cost_of_model("rows = Gather w:f32[1000,64] i64[1,4]\n"
                                          "head = Transpose %x0\n"
                                          "y = MatMul %rows %head",
                                          "");
    cr_assert_eq(cost.parameters, 64000);
    cr_assert_eq(cost.macs, 4 * 64000);
}

Test(onnx_indexing, positions_past_the_table_are_refused)
{
    assert_refused(cost_of_model("p = Range i64[]=0 i64[]=2048 i64[]=1\n"
                                 "y = Gather w:f32[1024,8] %p",
                                 ""),
                   "index 2047 is outside an axis of size 1024");
}

Test(onnx_indexing, tuples_name_slices)
{
    assert_outputs(cost_of("GatherND", "f32[2,3,4,5] i64[2,7,2]", "batch_dims=1"),
                   "float32[2,7,5]");
    assert_refused(cost_of("GatherND", "f32[2,3] i64[7,3]", ""), "do not fit");
    assert_refused(cost_of("ScatterND", "f32[4,3] i64[2,1] f32[2,4]", ""), "updates");
}

Test(onnx_indexing, a_scatter_computes_only_if_it_reduces)
{
    cr_assert_eq(cost_of("ScatterND", "f32[4,3] i64[2,1] f32[2,3]", "").flops, 0);
    cr_assert_eq(cost_of("ScatterND", "f32[4,3] i64[2,1] f32[2,3]", "reduction=add").flops, 6);
}

Test(onnx_indexing, one_hot_adds_an_axis)
{
    assert_outputs(cost_of("OneHot", "i64[2,3] i64[]=5 f16[2]=0,1", "axis=1"), "float16[2,5,3]");
}

Test(onnx_search, suppression_is_bounded_for_each_class)
{
    assert_outputs(cost_of("NonMaxSuppression", "f32[1,10,4] f32[1,2,10] i64[1]=3", ""),
                   "int64[<=6,3]");
    assert_outputs(cost_of("NonMaxSuppression", "f32[2,10,4] f32[2,2,10] i64[1]", ""),
                   "int64[<=40,3]");
}

Test(onnx_search, selections_are_bounded_by_their_input)
{
    assert_outputs(cost_of("NonZero", "f32[3,4]", ""), "int64[2,<=12]");
    assert_outputs(cost_of("Compress", "f32[3,4] bool[4]", "axis=1"), "float32[3,<=4]");
    assert_outputs(cost_of_many("Unique", "f32[3,4]", "", 3),
                   "float32[<=12] int64[<=12] int64[12]");
    assert_outputs(cost_of("TopK", "f32[3,4] i64[1]", ""), "float32[3,<=4]");
    assert_refused(cost_of("TopK", "f32[3,4] i64[1]=5", ""), "top 5");
}

Test(onnx_search, selections_from_constants_are_exact)
{
    assert_outputs(
        cost_of_model("a = ConstantOfShape i64[1]=5000 | value=i64[1]=1\ny = NonZero %a", ""),
        "int64[1,5000]");
    assert_outputs(cost_of("Unique", "i64[4]=3,1,3,3", ""), "int64[2]");
}

Test(onnx_search, what_follows_a_bound_is_a_bound)
{
    const gcost_cost cost = cost_of_model("a = Compress f32[10,4] bool[10] | axis=0\n"
                                          "y = MatMul %a w:f32[4,3]",
                                          "");
    cr_assert_eq(cost.macs, 10 * 4 * 3);
    cr_assert_str_eq(cost.macs_certainty, "upper-bound");
}
