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

Test(ort_attention, whole_layers_count_as_in_pytorch)
{
    const gcost_cost multihead = cost_of_model(
        "a = com.microsoft.Attention f32[1,1000,100] w:f32[100,300] w:f32[300] | num_heads=1\n"
        "y = MatMul %a w:f32[100,100]",
        "");
    cr_assert_eq(multihead.macs, 240000000);
    const gcost_cost encoder = cost_of_model(
        "a = com.microsoft.Attention f32[1,64,512] w:f32[512,1536] w:f32[1536] | num_heads=4\n"
        "b = MatMul %a w:f32[512,512]\n"
        "c = com.microsoft.SkipLayerNormalization %b %x0 w:f32[512]\n"
        "d = MatMul %c w:f32[512,512]\n"
        "e = com.microsoft.BiasGelu %d w:f32[512]\n"
        "y = MatMul %e w:f32[512,512]",
        "");
    cr_assert_eq(encoder.macs, 104857600);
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

Test(ort_attention, a_shared_cache_counts_its_past_and_the_new_token)
{
    const gcost_cost cost =
        cost_of_many("com.microsoft.DecoderMaskedMultiHeadAttention",
                     "f32[2,1,96] _ _ _ _ f32[2,4,99,8] f32[2,4,99,8] i32[1]=6", "num_heads=4", 2);
    assert_outputs(cost, "float32[2,1,32] float32[2,4,99,8]");
    cr_assert_eq(cost.macs, 2 * 4 * 7 * 16);
}

Test(ort_attention, position_bias_covers_each_pair)
{
    assert_outputs(cost_of("com.microsoft.RelativePositionBias", "w:f32[32,8] i64[]=5 i64[]=7", ""),
                   "float32[1,8,5,7]");
}

Test(ort_attention, a_causal_convolution_costs_the_same_in_either_layout)
{
    const char *op = "com.microsoft.CausalConvWithState";
    cr_assert_eq(cost_of(op, "f32[2,8,5] w:f32[8,1,4]", "").macs, 80 * 4);
    cr_assert_eq(cost_of(op, "f32[2,5,8] w:f32[8,1,4]", "channels_last=1").macs, 80 * 4);
}
