/* ONNX's conversions to and from quantized types. */
#include "tests/support/builder.h"

Test(onnx_quantize, result_types)
{
    assert_outputs(cost_of("QuantizeLinear", "f32[4] f32[]=1", ""), "uint8[4]");
    assert_outputs(cost_of("QuantizeLinear", "f32[4] f32[]=1 w:i4[]", ""), "int4[4]");
    assert_outputs(cost_of("DequantizeLinear", "i8[4] f16[]=1", ""), "float16[4]");
    assert_outputs(cost_of_many("DynamicQuantizeLinear", "f32[4]", "", 3),
                   "uint8[4] float32[] uint8[]");
}

Test(onnx_quantize, a_dequantized_weight_counts_as_stored)
{
    const gcost_cost cost = cost_of_model("w = DequantizeLinear w:i4[64,32] w:f32[32]\n"
                                          "y = MatMul f32[1,64] %w",
                                          "");
    cr_assert_eq(cost.parameters, 2048);
    cr_assert_eq(cost.weight_bytes, 1024 + 32 * 4);
}

Test(onnx_quantize, packed_blocks_count_by_value)
{
    const gcost_cost cost =
        cost_of_model("w = DequantizePacked@29 w:u8[36] | shape=32,2 format=gguf:q4_0\n"
                      "y = MatMul@29 f32[1,32] %w",
                      "");
    cr_assert_eq(cost.parameters, 64);
    cr_assert_eq(cost.weight_bytes, 36);
}

Test(onnx_quantize, pack_rounds_up_to_whole_words)
{
    assert_outputs(cost_of("Pack@29", "u8[2,11]", "bits=3"), "uint8[2,5]");
    assert_outputs(cost_of("Pack@29", "u8[2,11]", "radix=3 group_size=5"), "uint8[2,3]");
    assert_refused(cost_of("Pack@29", "u8[2,11]", "radix=3 group_size=50"), "cannot pack");
}
