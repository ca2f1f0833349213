/* ONNX Runtime's fused operators, among them those that only its GPU providers run. */
#include "tests/support/builder.h"

Test(ort_fused, a_convolution_counts_its_epilogue)
{
    const gcost_cost cost =
        cost_of("com.microsoft.FusedConv", "f32[1,3,8,8] w:f32[8,3,3,3] w:f32[8] f32[1,8,6,6]",
                "activation=Relu");
    cr_assert_eq(cost.macs, 288 * 27);
    cr_assert_eq(cost.flops, 288 * (2 * 27 + 3));
}

Test(ort_fused, channels_last_applies_to_the_weight_too)
{
    const gcost_cost cost = cost_of("com.microsoft.NhwcConv", "f16[1,8,9,4] w:f16[6,3,2,4]", "");
    assert_outputs(cost, "float16[1,6,8,6]");
    cr_assert_eq(cost.macs, 6 * 8 * 6 * 3 * 2 * 4);
}

Test(ort_fused, a_gate_halves_the_width)
{
    assert_outputs(cost_of("com.microsoft.BiasSplitGelu", "f16[2,5,64] w:f16[64]", ""),
                   "float16[2,5,32]");
    assert_refused(cost_of("com.microsoft.BiasSplitGelu", "f16[2,5,63] w:f16[63]", ""), "divide");
}

Test(ort_fused, additions_count_only_where_they_are_present)
{
    const char *op = "com.microsoft.SkipLayerNormalization";
    cr_assert_eq(cost_of(op, "f32[1,5,8] f32[1,5,8] w:f32[8] w:f32[8]", "").flops, 40 * (7 + 1));
    cr_assert_eq(cost_of(op, "f32[1,5,8] f32[1,5,8] w:f32[8] _ w:f32[8]", "").flops, 40 * (7 + 2));
    cr_assert_eq(cost_of("com.microsoft.BiasAdd", "f32[1,5,8] w:f32[8] f32[1,5,8]", "").flops, 80);
}

Test(ort_fused, group_norm_has_its_channels_last)
{
    const char *op = "com.microsoft.GroupNorm", *operands = "f16[1,5,5,8] w:f32[8] w:f32[8]";
    cr_assert_eq(cost_of(op, operands, "groups=4 activation=1").flops, 200 * (7 + 2));
    assert_refused(cost_of(op, operands, "groups=4 channels_last=0"), "does not divide");
}

Test(ort_fused, embedding_refuses_more_tokens_than_positions)
{
    assert_refused(cost_of("com.microsoft.EmbedLayerNormalization",
                           "i32[1,600] _ w:f32[99,8] w:f32[512,8] _ w:f32[8] w:f32[8]", ""),
                   "only 512 positions");
}
