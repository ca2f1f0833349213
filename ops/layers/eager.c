/* The calls are those that transformers 5.17 makes, with SDPA, a DynamicCache and grouped_mm. */
#include "ops/layers/families.h"

#include <string.h>

#define CALLS(...) ((const gcost_eager_call[]){__VA_ARGS__, {GCOST_WORK_VIEW}})
#define MAP(over, operands)                                                                        \
    {                                                                                              \
        GCOST_WORK_ELEMENTWISE, GCOST_OVER_##over, (operands), 1                                   \
    }
#define JOIN(over, more)                                                                           \
    {                                                                                              \
        GCOST_WORK_COPY, GCOST_OVER_##over, 1, 1, GCOST_CONCAT | (more)                            \
    }
#define REPEAT(over)                                                                               \
    {                                                                                              \
        GCOST_WORK_COPY, GCOST_OVER_##over, 1, 1, GCOST_CACHE_WRITE, .repeats = true               \
    }
#define CAST(way)                                                                                  \
    {                                                                                              \
        GCOST_WORK_ELEMENTWISE, GCOST_OVER_RESULT, 1, 1, GCOST_CAST, .way = true                   \
    }
#define INDEX(over)                                                                                \
    {                                                                                              \
        GCOST_WORK_GATHER, GCOST_OVER_##over, 1, 1                                                 \
    }

/* LlamaRMSNorm: to, pow, mean, add, rsqrt, mul, to, mul. */
const gcost_eager_code gcost_eager_rms_norm = {
    CALLS(CAST(widens), MAP(RESULT, 1), {GCOST_WORK_REDUCE, GCOST_OVER_RESULT, 1}, MAP(ROWS, 1),
          MAP(ROWS, 1), MAP(RESULT, 1), CAST(narrows), MAP(RESULT, 1))};

/* apply_rotary_pos_emb: x * cos + cat(-x2, x1) * sin, for the keys and for the queries. */
#define TURN(over)                                                                                 \
    MAP(over, 1), {GCOST_WORK_ELEMENTWISE, GCOST_OVER_##over, 0.5, 0.5}, JOIN(over, 0),            \
        MAP(over, 1), MAP(over, 2)
const gcost_eager_code gcost_eager_rotary = {CALLS(TURN(SECOND_RESULT), TURN(RESULT)), .views = 6};

/* Each projection is viewed as heads and transposed, and so is the result, back again. */
enum { HEAD_VIEWS = 9, REPEAT_VIEWS = 4 };

const gcost_eager_code *gcost_eager_attention(gcost_node *node, bool cached, bool repeats)
{
#define EXTEND JOIN(KEYS, GCOST_CACHE_WRITE), JOIN(VALUES, GCOST_CACHE_WRITE)
    static const gcost_eager_call none[] = {{GCOST_WORK_VIEW}}, extend[] = {EXTEND, {0}},
                                  repeat[] = {REPEAT(KEYS), REPEAT(VALUES), {0}},
                                  both[] = {EXTEND, REPEAT(KEYS), REPEAT(VALUES), {0}};
    static const gcost_eager_code codes[2][2] = {
        {{none, true, HEAD_VIEWS}, {repeat, true, HEAD_VIEWS + REPEAT_VIEWS}},
        {{extend, true, HEAD_VIEWS}, {both, true, HEAD_VIEWS + REPEAT_VIEWS}}};
    gcost_eager_code code = codes[cached][repeats];
    code.unfused = gcost_attr_int(node, "lacks_sdpa", 0);
    return gcost_arena_copy(gcost_node_arena(node), &code, 1, sizeof code);
}

/* The functions of activations.py that are not one call. */
static const struct {
    const char *name;
    const gcost_eager_call *calls;
} functions[] = {
    {"gelu_new", CALLS(MAP(RESULT, 1), MAP(RESULT, 1), MAP(RESULT, 1), MAP(RESULT, 2),
                       MAP(RESULT, 1), MAP(RESULT, 1), MAP(RESULT, 1), MAP(RESULT, 2))},
    {"quick_gelu", CALLS(MAP(RESULT, 1), MAP(RESULT, 1), MAP(RESULT, 2))},
    {"relu2", CALLS(MAP(RESULT, 1), MAP(RESULT, 1))},
};
static const gcost_eager_call *const one_call = CALLS(MAP(RESULT, 1));

const gcost_eager_code *gcost_eager_activation(gcost_node *node, const char *function, bool gated)
{
    gcost_eager_code code = {gated ? one_call : NULL, .then_own = gated};
    for (size_t i = 0; i < GCOST_COUNT_OF(functions); i++)
        code.calls = strcmp(function, functions[i].name) == 0 ? functions[i].calls : code.calls;
    return code.calls ? gcost_arena_copy(gcost_node_arena(node), &code, 1, sizeof code) : NULL;
}

/* softmax, topk and to; then grouped_mm_experts_forward sorts the choices by expert: sort,
 * floor_divide, to, histc, cumsum and index. */
const gcost_eager_code gcost_eager_top_k = {CALLS(MAP(INPUT, 1), MAP(INPUT, 1), MAP(RESULT, 1),
                                                  MAP(RESULT, 1), MAP(RESULT, 1), MAP(RESULT, 1),
                                                  MAP(RESULT, 1), MAP(RESULT, 1), INDEX(RESULT)),
                                            .views = 9};

/* index, to put the results back in order, then mul and sum. Two small calls find that order. */
const gcost_eager_code gcost_eager_expert_sum = {
    CALLS(MAP(ROWS, 1), MAP(ROWS, 1), INDEX(INPUT), MAP(INPUT, 1)), true, .views = 7};
