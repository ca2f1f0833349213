/* ONNX's elementwise operators. */
#include "tests/support/builder.h"

Test(onnx_elementwise, broadcasts_from_the_right)
{
    const gcost_cost cost = cost_of("Mul", "f32[2,3,4] f32[4]", "");
    assert_outputs(cost, "float32[2,3,4]");
    cr_assert_eq(cost.macs, 0);
    cr_assert_eq(cost.flops, 24);
    assert_refused(cost_of("Mul", "f32[2,3,4] f32[2]", ""), "do not broadcast");
}

Test(onnx_elementwise, old_broadcast_starts_at_its_axis)
{
    assert_outputs(cost_of("Add@6", "f32[2,3,4] f32[3]", "broadcast=1 axis=1"), "float32[2,3,4]");
}

Test(onnx_elementwise, result_types)
{
    assert_outputs(cost_of("Less", "f16[2,1] f16[3]", ""), "bool[2,3]");
    assert_outputs(cost_of("Pow", "f16[2] i64[2]", ""), "float16[2]");
    assert_outputs(cost_of("Where", "bool[2,1] i32[3] i32[]", ""), "int32[2,3]");
    assert_outputs(cost_of("CastLike", "f32[2] bf16[7]", ""), "bfloat16[2]");
    assert_refused(cost_of("BitCast", "f32[2]", "to=7"), "32 bits as 64");
}

Test(onnx_elementwise, variadic_operators_count_each_operand)
{
    cr_assert_eq(cost_of("Sum", "f32[10] f32[10] f32[10]", "").flops, 20);
    cr_assert_eq(cost_of("Mean", "f32[10] f32[10] f32[10]", "").flops, 30);
    assert_refused(cost_of("Sum", "f32[10] _ f32[10]", ""), "input 1 is missing");
}

Test(onnx_elementwise, only_a_cast_to_another_type_needs_memory)
{
    cr_assert_eq(cost_of("Cast", "f32[100]", "to=1").peak_activation_bytes, 400);
    cr_assert_eq(cost_of("Cast", "f32[100]", "to=10").peak_activation_bytes, 600);
}

Test(onnx_elementwise, memory_is_what_is_live)
{
    const gcost_cost cost = cost_of_model("a = Relu f32[1000]\nb = Relu %a\ny = Relu %b", "");
    cr_assert_eq(cost.peak_activation_bytes, 8000);
}

Test(onnx_elementwise, a_slope_is_a_parameter)
{
    cr_assert_eq(cost_of("PRelu", "f32[1,8,4,4] w:f32[8,1,1]", "").parameters, 8);
}

Test(onnx_elementwise, evaluates_shape_arithmetic)
{
    assert_outputs(cost_of_model("a = Mod i64[2]=-7,7 i64[]=4\n"
                                 "b = Max %a i64[]=2 i64[2]=0,5\n"
                                 "c = Clip %b _ i64[]=4\n"
                                 "y = ConstantOfShape %c",
                                 ""),
                   "float32[2,4]");
}
