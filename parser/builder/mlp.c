/* A layer's MLP: dense, or a mixture of experts. */
#include "parser/builder/builder.h"

/* The order of an MLP's parts, from its GATE. */
enum { GATE, UP, GATE_UP, DOWN };

static gcost_flow dense(gcost_builder *b, gcost_part first, gcost_flow x, int64_t size)
{
    const char *function = b->stack->activation;
    const gcost_scope *scope =
        gcost_part_owner(b, first + (gcost_has_part(b, first + UP) ? UP : GATE_UP));
    gcost_flow inner = {0};
    if (gcost_has_part(b, first + GATE_UP)) {
        inner = gcost_activate_halves(b, scope, function,
                                      gcost_part_linear(b, first + GATE_UP, x, 2 * size));
    } else if (gcost_merges(b, first, 2)) {
        inner = gcost_activate_halves(b, scope, function,
                                      gcost_merged_linear(b, first, "gate_up_proj", x, 2 * size));
    } else {
        const gcost_flow gate =
            gcost_has_part(b, first) ? gcost_part_linear(b, first, x, size) : (gcost_flow){0};
        inner = gcost_activate(b, scope, "activation", function,
                               gcost_part_linear(b, first + UP, x, size), gate);
    }
    inner = gcost_drop_out(b, scope, "activation_dropout", b->stack->activation_dropout, inner);
    return gcost_part_linear(b, first + DOWN, inner, x.features);
}

static gcost_flow expert_linear(gcost_builder *b, gcost_part part, const char *label, gcost_flow x,
                                gcost_flow shares, int64_t features)
{
    const gcost_stack *s = b->stack;
    const char *path = gcost_part_path(b, part);
    const gcost_storage stored = gcost_part_storage(b, part);
    gcost_value *weights = gcost_add_weight(
        b, &(gcost_weight_plan){path,
                                {s->experts, s->transposed_experts ? x.features : features,
                                 s->transposed_experts ? features : x.features},
                                stored});
    gcost_value *biases =
        s->parts[part].bias
            ? gcost_add_weight(
                  b, &(gcost_weight_plan){gcost_arena_printf(&b->model->arena, "%s_bias", path),
                                          {s->experts, features},
                                          {.dtype = stored.bias_dtype}})
            : NULL;
    return GCOST_NODE(b, features, "expert_linear", gcost_module_above(b, path), label,
                      {x.value, weights, biases, shares.value}, {{"features", features}});
}

static gcost_flow routed_experts(gcost_builder *b, gcost_flow x)
{
    const gcost_stack *s = b->stack;
    const gcost_flow scores = gcost_part_linear(b, GCOST_PART_ROUTER, x, s->experts);
    gcost_value *offsets = gcost_part_parameter(b, GCOST_PART_ROUTER_OFFSETS, s->experts, 0);
    const gcost_flow shares = GCOST_NODE(
        b, s->top_k, "top_k", gcost_module_at(b, gcost_part_path(b, GCOST_PART_ROUTER), NULL),
        "top_k", {scores.value, offsets}, {{"features", s->top_k}});
    const gcost_scope *scope = gcost_part_owner(b, GCOST_PART_EXPERT_DOWN);
    gcost_flow inner = {0};
    if (gcost_has_part(b, GCOST_PART_EXPERT_GATE_UP)) {
        inner =
            expert_linear(b, GCOST_PART_EXPERT_GATE_UP, "gate_up", x, shares, 2 * s->expert_size);
        inner = gcost_activate_halves(b, scope, s->activation, inner);
    } else {
        if (gcost_has_part(b, GCOST_PART_EXPERT_GATE))
            inner = expert_linear(b, GCOST_PART_EXPERT_GATE, "gate", x, shares, s->expert_size);
        inner = gcost_activate(
            b, scope, "activation", s->activation,
            expert_linear(b, GCOST_PART_EXPERT_UP, "up", x, shares, s->expert_size), inner);
    }
    const gcost_flow results =
        expert_linear(b, GCOST_PART_EXPERT_DOWN, "down", inner, shares, x.features);
    return GCOST_NODE(b, x.features, "expert_sum", scope, "sum", {results.value, shares.value});
}

gcost_flow gcost_build_mlp(gcost_builder *b, gcost_flow x)
{
    const gcost_stack *s = b->stack;
    if (b->layer->mlp == GCOST_DENSE_MLP)
        return dense(b, GCOST_PART_GATE, x, s->mlp_size);
    const gcost_flow routed = routed_experts(b, x);
    if (!s->shared_expert_size) {
        if (gcost_has_part(b, GCOST_PART_SHARED_SHARE)) /* it is kept, though it weighs nothing */
            (void)gcost_part_linear(b, GCOST_PART_SHARED_SHARE, x, 1);
        return routed;
    }
    const gcost_scope *scope = gcost_part_owner(b, GCOST_PART_ROUTER);
    gcost_flow shared = dense(b, GCOST_PART_SHARED_GATE, x, s->shared_expert_size);
    if (gcost_has_part(b, GCOST_PART_SHARED_SHARE))
        shared = gcost_activate(b, scope, "share", "sigmoid", shared,
                                gcost_part_linear(b, GCOST_PART_SHARED_SHARE, x, 1));
    return GCOST_NODE(b, x.features, "add", scope, "add_shared", {routed.value, shared.value});
}
