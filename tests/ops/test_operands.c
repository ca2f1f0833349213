/* Which work record reads each operand, and as what. */
#include "tests/estimators/planning.h"

/* The last node's records, as "NAME:ROLE ..." with " | " between records. Tensors are x0, x1... */
static const char *operands_of(const char *lines)
{
    static const char *const roles[] = {[GCOST_ROLE_ACTIVATION] = "activation",
                                        [GCOST_ROLE_WEIGHT] = "weight",
                                        [GCOST_ROLE_BIAS] = "bias",
                                        [GCOST_ROLE_SCALE] = "scale",
                                        [GCOST_ROLE_QUERY] = "query",
                                        [GCOST_ROLE_KEY] = "key",
                                        [GCOST_ROLE_VALUE] = "value",
                                        [GCOST_ROLE_MASK] = "mask",
                                        [GCOST_ROLE_CACHE] = "cache",
                                        [GCOST_ROLE_STATE] = "state",
                                        [GCOST_ROLE_INDEX] = "index",
                                        [GCOST_ROLE_OTHER] = "other",
                                        [GCOST_ROLE_FACTOR] = "unsettled"};
    gcost_arena *arena = test_database()->arena;
    const gcost_graph *graph = graph_of(lines);
    const gcost_node *node = graph->nodes.at[graph->nodes.count - 1];
    const char *text = "";
    for (size_t i = 0; i < node->work_count; i++) {
        const gcost_work *work = &node->work[i];
        text = gcost_arena_printf(arena, "%s%s%s", text, i ? " |" : "",
                                  work->traits & GCOST_STAGING ? " stages" : "");
        for (size_t j = 0; j < work->operand_count; j++)
            text = gcost_arena_printf(arena, "%s %s:%s", text,
                                      node->reads.at[work->operands[j].read]->name,
                                      roles[work->operands[j].role]);
    }
    return text + 1;
}

#define assert_operands(lines, expected)                                                           \
    cr_assert_str_eq(operands_of(lines), expected, "got %s", operands_of(lines))

Test(operands, the_constant_factor_is_the_weight)
{
    assert_operands("y = MatMul f32[2,8] w:f32[8,4]", "x0:activation x1:weight");
    assert_operands("y = MatMul w:f32[2,8] f32[8,4]", "x0:weight x1:activation");
    assert_operands("y = MatMul f32[2,8] f32[8,4]", "x0:activation x1:activation");
    assert_operands("y = aten::addmm w:f32[64,4] f32[64,2] w:f32[2,4]",
                    "x0:bias x1:activation x2:weight");
}

Test(operands, a_scale_is_no_weight)
{
    assert_operands(
        "y = QLinearMatMul u8[2,8] f32[]=1 u8[]=0 u8[8,4] f32[]=1 u8[]=0 f32[]=1 u8[]=0",
        "x0:activation x1:scale x2:scale x3:activation x4:scale x5:scale x6:scale "
        "x7:scale");
}

Test(operands, attention)
{
    assert_operands("y = Attention f32[1,2,3,8] f32[1,2,3,8] f32[1,2,3,8] w:f32[3,8] f32[1,2,5,8] "
                    "f32[1,2,5,8]",
                    "x0:query x1:key x2:value x3:mask x4:cache x5:cache");
    assert_operands("y = com.microsoft.Attention f32[1,3,8] w:f32[8,24] w:f32[24] i32[1] "
                    "f32[2,1,2,5,4] | num_heads=2",
                    "x0:activation x1:weight x2:bias | x3:mask x4:cache");
}

Test(operands, each_layer_has_its_own_parameters)
{
    assert_operands(
        "y,h = aten::gru f32[5,1,4] f32[2,1,2] (w:f32[6,4];w:f32[6,2];w:f32[6];w:f32[6];"
        "w:f32[6,2];w:f32[6,2];w:f32[6];w:f32[6]) true 2 0.0 false false false",
        "x0:activation x1:state x2:weight x3:weight x4:bias x5:bias | "
        "x6:weight x7:weight x8:bias x9:bias");
    assert_operands("y = aten::linalg_multi_dot (f32[2,50];w:f32[50,3];w:f32[3,40])",
                    "x0:activation x1:weight | x2:weight");
    assert_operands(
        "y = com.microsoft.MoE f32[3,4] f32[3,8] w:f32[8,4,6] _ w:f32[8,6,4] w:f32[8,4]",
        "x0:activation x1:activation x2:weight | | x3:weight x4:bias |");
}

Test(operands, only_a_copy_for_the_next_kernel_is_staging)
{
    assert_operands("t = aten::transpose f32[4,6] 0 1\ny = aten::roll %t (1,1) (0,1)",
                    "stages t:activation | t:activation |");
    assert_operands("t = aten::transpose f32[4,6] 0 1\ny = aten::reshape %t (24)", "t:activation");
}
