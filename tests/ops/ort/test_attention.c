/* ONNX Runtime's fused attention. */
#include "tests/support/builder.h"

#define HEADS "num_heads=8 kv_num_heads=2"

Test(ort_attention, includes_its_projections)
{
    const gcost_cost cost = cost_of("com.microsoft.Attention",
                                    "f32[1,1000,100] w:f32[100,300] w:f32[300]", "num_heads=1");
    cr_assert_eq(cost.macs, 1000 * 100 * 300 + 2 * 1000 * 1000 * 100);
    cr_assert_eq(cost.parameters, 30300);
    assert_refused(cost_of("com.microsoft.Attention", "f32[1,9,100] w:f32[100,300]", "num_heads=3"),
                   "does not divide");
}

Test(ort_attention, grouped_queries_count_for_each_query_head)
{
    cr_assert_eq(cost_of("com.microsoft.GroupQueryAttention",
                         "f32[1,16,256] f32[1,16,64] f32[1,16,64] _ _ i32[1] i32[]=16", HEADS)
                     .macs,
                 131072);
}

Test(ort_attention, a_roomy_cache_counts_only_what_is_filled)
{
    const gcost_cost cost =
        cost_of_many("com.microsoft.GroupQueryAttention",
                     "f32[1,1,384] _ _ f32[1,2,99,32] f32[1,2,99,32] i32[1] i32[]=10", HEADS, 2);
    assert_outputs(cost, "float32[1,1,256] float32[1,2,99,32]");
    cr_assert_eq(cost.macs, 8 * 10 * 2 * 32);
}

Test(ort_attention, an_unknown_total_length_is_bounded_by_the_cache)
{
    const gcost_cost cost =
        cost_of("com.microsoft.GroupQueryAttention",
                "f32[1,1,384] _ _ f32[1,2,99,32] f32[1,2,99,32] i32[1] i32[]", HEADS);
    cr_assert_eq(cost.macs, 8 * 100 * 2 * 32);
    cr_assert_str_eq(cost.macs_certainty, "upper-bound");
}

Test(ort_attention, multi_head_operands_may_be_packed)
{
    const char *op = "com.microsoft.MultiHeadAttention";
    assert_outputs(cost_of(op, "f16[2,5,4,3,8]", "num_heads=4"), "float16[2,5,32]");
    cr_assert_eq(cost_of(op, "f16[2,5,32] f16[2,7,4,2,8]", "num_heads=4").macs, 2 * 4 * 5 * 7 * 16);
    assert_refused(cost_of(op, "f16[2,5,32]", "num_heads=4"), "needs a key");
}
