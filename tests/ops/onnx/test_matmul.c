/* ONNX's matrix products, attention and recurrent layers. */
#include "tests/support/builder.h"

Test(onnx_matmul, every_leading_axis_counts)
{
    cr_assert_eq(cost_of("MatMul", "f32[2,3] f32[4,3,5]", "").macs, 120);
    cr_assert_eq(cost_of("MatMul", "f32[1,22528,64] w:f32[64,256]", "").macs, 369098752);
    cr_assert_eq(cost_of("MatMul", "f32[4096,768] w:f32[768,2304]", "").macs, 7247757312);
    assert_refused(cost_of("MatMul", "f32[2,3] f32[4,5]", ""), "inner sizes");
}

Test(onnx_matmul, gemm_weights_have_their_own_width)
{
    const gcost_cost cost = cost_of("Gemm", "f16[8,64] w:f16[256,64] w:f16[256]", "transB=1");
    assert_outputs(cost, "float16[8,256]");
    cr_assert_eq(cost.macs, 8 * 64 * 256);
    cr_assert_eq(cost.weight_bytes, 33280);
    assert_refused(cost_of("Gemm", "f32[8,64] f32[64,10] f32[9]", ""), "broadcast");
}

Test(onnx_matmul, gemm_takes_batches_from_opset_29)
{
    assert_outputs(cost_of("Gemm@29", "f32[2,3,4] f32[3,5]", "transA=1"), "float32[2,4,5]");
    assert_refused(cost_of("Gemm@13", "f32[2,4,3] f32[3,5]", ""), "first factor");
}

Test(onnx_matmul, grouped_counts_the_chosen_matrices)
{
    const gcost_cost cost = cost_of("GroupedMatMul@29", "f32[5,4] w:f32[8,4,3] i64[5,2]", "");
    assert_outputs(cost, "float32[5,2,3]");
    cr_assert_eq(cost.macs, 5 * 2 * 4 * 3);
    cr_assert_eq(cost.parameters, 8 * 4 * 3);
}

Test(onnx_matmul, einsum_counts_each_label_once)
{
    cr_assert_eq(cost_of("Einsum", "f32[2,3,4] f32[2,4,5]", "equation=bij,bjk->bik").macs, 120);
    cr_assert_eq(cost_of("Einsum", "f32[3,4]", "equation=ij->i").macs, 0);
}

Test(onnx_attention, counts_both_products_in_full)
{
    const char *operands = "f32[1,12,64,64] f32[1,12,64,64] f32[1,12,64,64]";
    cr_assert_eq(cost_of("Attention@23", operands, "").macs, 6291456);
    cr_assert_eq(cost_of("Attention@23", operands, "is_causal=1").macs, 6291456);
}

Test(onnx_attention, grouped_queries_count_for_each_query_head)
{
    cr_assert_eq(cost_of("Attention@23", "f32[1,8,16,32] f32[1,2,16,32] f32[1,2,16,32]", "").macs,
                 131072);
    assert_refused(cost_of("Attention@23", "f32[1,8,16,32] f32[1,3,16,32] f32[1,3,16,32]", ""),
                   "query heads");
}

Test(onnx_attention, the_past_lengthens_the_keys)
{
    const gcost_cost cost = cost_of_many(
        "Attention@23", "f32[1,1,32] f32[1,1,16] f32[1,1,8] _ f32[1,2,9,8] f32[1,2,9,4]",
        "q_num_heads=4 kv_num_heads=2", 3);
    assert_outputs(cost, "float32[1,1,16] float32[1,2,10,8] float32[1,2,10,4]");
    cr_assert_eq(cost.macs, 4 * 10 * (8 + 4));
}

Test(onnx_attention, linear_counts_each_use_of_the_state)
{
    const char *operands = "f32[1,5,32] f32[1,5,16] f32[1,5,8]";
    cr_assert_eq(
        cost_of("LinearAttention@27", operands, "q_num_heads=4 kv_num_heads=2 update_rule=linear")
            .macs,
        5 * (2 + 4) * 8 * 4);
    cr_assert_eq(cost_of("LinearAttention@27", operands, "q_num_heads=4 kv_num_heads=2").macs,
                 5 * (2 + 2 + 4) * 8 * 4);
}

Test(onnx_attention, rotary_tables_are_buffers)
{
    const gcost_cost cost =
        cost_of("RotaryEmbedding@23", "f32[1,2,5,8] w:f32[99,4] w:f32[99,4] i64[1,5]", "");
    cr_assert_eq(cost.parameters, 0);
    cr_assert_eq(cost.weight_bytes, 2 * 99 * 4 * 4);
}

Test(onnx_recurrent, counts_every_step_and_direction)
{
    const gcost_cost cost = cost_of_many("LSTM", "f32[7,3,10] w:f32[2,80,10] w:f32[2,80,20]",
                                         "hidden_size=20 direction=bidirectional", 3);
    assert_outputs(cost, "float32[7,2,3,20] float32[2,3,20] float32[2,3,20]");
    cr_assert_eq(cost.macs, 7 * 3 * 2 * 80 * (10 + 20));
}

Test(onnx_recurrent, batch_may_come_first)
{
    const char *operands = "f32[3,7,10] w:f32[1,60,10] w:f32[1,60,20]";
    assert_outputs(cost_of_many("GRU", operands, "layout=1", 2),
                   "float32[3,7,1,20] float32[3,1,20]");
    assert_refused(cost_of("LSTM", operands, ""), "gate units");
}
