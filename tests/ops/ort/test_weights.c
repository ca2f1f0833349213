/* ONNX Runtime's packed weights, experts and quantized operators. */
#include "tests/support/builder.h"

Test(ort_packed, weights_count_by_value)
{
    const gcost_cost cost =
        cost_of("com.microsoft.MatMulNBits", "f32[1,8,64] w:u8[32,2,16] w:f32[64]",
                "K=64 N=32 block_size=32");
    cr_assert_eq(cost.parameters, 2048);
    cr_assert_eq(cost.weight_bytes, 1280);
    cr_assert_eq(cost.macs, 16384);
    assert_refused(
        cost_of("com.microsoft.MatMulNBits", "f32[8,60] w:u8[32,2,16] w:f32[64]", "K=64 N=32"),
        "inner sizes");
}

Test(ort_packed, a_table_of_bytes_is_wider_than_it_looks)
{
    const char *op = "com.microsoft.GatherBlockQuantized";
    const gcost_cost cost = cost_of(op, "w:u8[100,32] i64[1,5] w:f16[100,2]", "");
    assert_outputs(cost, "float16[1,5,64]");
    cr_assert_eq(cost.parameters, 6400);
    cr_assert_eq(cost_of(op, "w:i4[100,64] i64[1,5] w:f16[100,2]", "").parameters, 6400);
}

Test(ort_experts, all_are_stored_but_few_run)
{
    const char *operands = "f32[5,16] f32[5,8] w:f32[8,32,16] _ w:f32[8,16,32] _ w:f32[8,32,16]";
    const gcost_cost cost = cost_of("com.microsoft.MoE", operands, "k=2");
    cr_assert_eq(cost.parameters, 8 * 3 * 16 * 32);
    cr_assert_eq(cost.macs, 5 * 2 * 3 * 16 * 32);
    assert_refused(cost_of("com.microsoft.MoE", operands, "k=9"), "9 of 8 experts");
}

Test(ort_experts, quantized_ones_count_by_value)
{
    const gcost_cost cost =
        cost_of("com.microsoft.QMoE",
                "f16[1,5,16] f16[5,8] w:u8[8,64,8] w:f16[8,64] _ w:u8[8,16,16] w:f16[8,16]",
                "k=2 activation_type=swiglu swiglu_fusion=1");
    cr_assert_eq(cost.parameters, 8 * 3 * 16 * 32);
    cr_assert_eq(cost.macs, 5 * 2 * 3 * 16 * 32);
}

Test(ort_quantized, products_count_as_their_plain_forms)
{
    const gcost_cost cost = cost_of("com.microsoft.DynamicQuantizeMatMul",
                                    "f32[5,16] w:i8[16,8] w:f32[8] w:i8[8] w:f32[8]", "");
    cr_assert_eq(cost.macs, 5 * 16 * 8);
    cr_assert_eq(cost.parameters, 16 * 8 + 8);
    cr_assert_eq(cost_of("com.microsoft.DynamicQuantizeLSTM",
                         "f32[7,1,10] w:i8[1,10,80] w:i8[1,20,80]", "hidden_size=20")
                     .macs,
                 7 * 80 * 30);
}
