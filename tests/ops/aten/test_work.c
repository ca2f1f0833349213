/* The work of PyTorch's operators, by arithmetic. tests/oracle checks their shapes on real files.
 */
#include "tests/support/builder.h"

#include <stdio.h>

static gcost_cost aten(const char *name, const char *operands)
{
    char op[64];
    snprintf(op, sizeof op, "aten::%s", name);
    const gcost_cost cost = cost_of(op, operands, "");
    cr_assert_eq(cost.status, GCOST_OK, "%s", cost.error);
    return cost;
}

Test(aten_work, a_bias_is_flops_but_not_macs)
{
    const gcost_cost cost = aten("addmm", "f32[5] f32[2,3] f32[3,5]");
    cr_assert_eq(cost.macs, 2 * 3 * 5);
    cr_assert_eq(cost.flops, 2 * cost.macs + 2 * 5);
}

Test(aten_work, the_matmul_family)
{
    cr_assert_eq(aten("matmul", "f32[3] f32[4,3,5]").macs, 4 * 3 * 5);
    cr_assert_eq(aten("baddbmm", "f32[1] f32[4,2,3] f32[4,3,5]").macs, 4 * 2 * 3 * 5);
    cr_assert_eq(aten("tensordot", "f32[2,3,4] f32[4,3,5] (1,2) (1,0)").macs, 2 * 12 * 5);
    cr_assert_eq(aten("bilinear", "f32[7,3] f32[7,4] w:f32[5,3,4]").macs, 7 * 5 * (3 * 4 + 4));
    cr_assert_eq(aten("_trilinear", "f32[7,3] w:f32[5,3,4] f32[7,4]").macs, 7 * 5 * (3 * 4 + 4));
}

Test(aten_work, an_einsum_with_nothing_to_sum_is_a_product)
{
    cr_assert_eq(aten("einsum", "'ij,jk->ik' (f32[2,3];f32[3,5])").macs, 30);
    const gcost_cost outer = aten("einsum", "'i,j->ij' (f32[2];f32[5])");
    cr_assert_eq(outer.macs, 0);
    cr_assert_eq(outer.flops, 10);
}

Test(aten_work, each_token_meets_one_expert)
{
    const char *operands = "f32[6,16] w:f32[8,16,32] i32[8]";
    cr_assert_eq(aten("_grouped_mm", operands).macs, 6 * 16 * 32);
    cr_assert_eq(cost_of("transformers::grouped_mm_fallback", operands, "").macs, 6 * 16 * 32);
}

Test(aten_work, packed_weights_count_by_value)
{
    const gcost_cost cost =
        aten("_weight_int4pack_mm_for_cpu", "f32[8,64] w:u8[32,32] 32 f32[2,32,2]");
    assert_outputs(cost, "float32[8,32]");
    cr_assert_eq(cost.macs, 8 * 64 * 32);
    cr_assert_eq(cost.parameters, 64 * 32);
}

/* The shapes are those of torchao 0.16. */
Test(aten_work, quantizing_by_blocks)
{
    const char *choose = "torchao::choose_qparams_affine";
    assert_outputs(cost_of_many(choose, "f32[4,64] 'ASYMMETRIC' (1,64)", "", 2),
                   "float32[4] int32[4]");
    assert_outputs(cost_of_many(choose, "f32[4,64] 'SYMMETRIC' (1,64)", "", 2),
                   "float32[4] float32[4]");
    assert_outputs(cost_of(choose, "f16[4,64] 'SYMMETRIC' (1,16)", ""), "float16[4,4]");
    assert_outputs(cost_of(choose, "f32[4,64] 'SYMMETRIC' (4,64) keepdim=true", ""),
                   "float32[1,1]");
    assert_refused(cost_of(choose, "f32[4,64] 'SYMMETRIC' (1,48)", ""), "do not fit axis 1");
    const gcost_cost cost = cost_of("torchao::dequantize_affine", "i8[4,64] (1,64) f32[4]", "");
    assert_outputs(cost, "float32[4,64]");
    cr_assert_eq(cost.flops, 2 * 4 * 64);
}

Test(aten_work, one_direction_of_a_decomposed_lstm)
{
    const gcost_cost cost = aten("mkldnn_rnn_layer", "f32[7,2,10] w:f32[80,10] w:f32[80,20] "
                                                     "w:f32[80] w:f32[80] f32[2,20] f32[2,20]");
    assert_outputs(cost, "float32[7,2,20]");
    cr_assert_eq(cost.macs, 7 * 2 * 80 * (10 + 20));
}

Test(aten_work, a_view_is_free_and_its_copying_form_is_not)
{
    cr_assert_eq(aten("permute", "f32[10,100] (1,0)").peak_activation_bytes, 4000);
    cr_assert_eq(aten("permute_copy", "f32[10,100] (1,0)").peak_activation_bytes, 8000);
}

Test(aten_work, in_place_needs_no_second_tensor)
{
    cr_assert_eq(aten("relu", "f32[1000]").peak_activation_bytes, 8000);
    cr_assert_eq(aten("relu_", "f32[1000]").peak_activation_bytes, 4000);
}

Test(aten_work, triangles)
{
    for (int offset = -5; offset <= 7; offset++) {
        int lower = 0, upper = 0;
        for (int i = 0; i < 3 * 5; i++) {
            lower += i % 5 - i / 5 <= offset;
            upper += i % 5 - i / 5 >= offset;
        }
        char operands[32], expected[32];
        snprintf(operands, sizeof operands, "3 5 %d", offset);
        snprintf(expected, sizeof expected, "int64[2,%d]", lower);
        assert_outputs(aten("tril_indices", operands), expected);
        snprintf(expected, sizeof expected, "int64[2,%d]", upper);
        assert_outputs(aten("triu_indices", operands), expected);
    }
}

Test(aten_work, contradictions_are_named)
{
    assert_refused(cost_of("aten::linear", "f32[2,3] w:f32[5,4]", ""),
                   "inner sizes differ: 3 and 4");
    assert_refused(cost_of("aten::view", "f32[2,3] (4,-1)", ""), "cannot reshape 2x3");
    assert_refused(cost_of("aten::permute", "f32[2,3] (0,0)", ""), "axis 0 is named twice");
    assert_refused(cost_of("aten::select", "f32[2,3] 1 3", ""), "position 3 is out of range");
    assert_refused(cost_of("aten::group_norm", "f32[1,6,2] 4", ""), "groups do not divide");
    assert_refused(
        cost_of("aten::scaled_dot_product_attention", "f32[1,8,4,2] f32[1,3,4,2] f32[1,3,4,2]", ""),
        "do not divide");
}
