/* Joins a layer's blocks with their norms and residuals, and the layers into a stack. */
#include "parser/builder/builder.h"

#include <inttypes.h>

/* The order of a block's parts, from its first norm. */
enum { NORM, RESULT_NORM, SUM_NORM, SCALE };

typedef struct {
    gcost_part first;
    const char *all_reduce, *scale, *dropout, *add; /* its nodes' labels */
} block;

static const block mixer_block = {GCOST_PART_MIXER_NORM, "mixer_all_reduce", "mixer_scale",
                                  "mixer_dropout", "add_mixer"},
                   cross_block = {GCOST_PART_CROSS_NORM, "cross_all_reduce", "cross_scale",
                                  "cross_dropout", "add_cross"},
                   mlp_block = {GCOST_PART_MLP_NORM, "mlp_all_reduce", "mlp_scale", "mlp_dropout",
                                "add_mlp"};

static gcost_flow add_to_residual(gcost_builder *b, const block *of, gcost_flow residual,
                                  gcost_flow result, double dropout)
{
    const gcost_scope *layer = gcost_module_at(b, b->layer_path, NULL);
    result = gcost_sum_shards(b, layer, of->all_reduce, result);
    result = gcost_part_norm(b, of->first + RESULT_NORM, result);
    gcost_value *scale = gcost_part_parameter(b, of->first + SCALE, result.features, 0);
    if (scale || b->stack->scales_residuals)
        result =
            GCOST_NODE(b, result.features, "multiply", layer, of->scale, {result.value, scale});
    result = gcost_drop_out(b, layer, of->dropout, dropout, result);
    return gcost_part_norm(
        b, of->first + SUM_NORM,
        GCOST_NODE(b, result.features, "add", layer, of->add, {residual.value, result.value}));
}

static gcost_flow attend_to_encoder(gcost_builder *b, gcost_flow x)
{
    const gcost_flow in = gcost_part_norm(b, GCOST_PART_CROSS_NORM, x);
    return add_to_residual(b, &cross_block, x, gcost_build_cross_attention(b, in),
                           b->stack->mixer_dropout);
}

/* With no encoder the block has its weights, but nothing reads its result, so it does not run. */
static gcost_flow pass_cross_attention(gcost_builder *b, gcost_flow x)
{
    gcost_value *past = b->past;
    b->past = NULL;
    b->encoded = x;
    (void)attend_to_encoder(b, x);
    b->encoded = (gcost_flow){0};
    b->past = past;
    return x;
}

static gcost_flow build_layer(gcost_builder *b, gcost_flow x)
{
    const gcost_stack *s = b->stack;
    const gcost_layer *layer = b->layer;
    if (layer->mixer != GCOST_NO_MIXER) {
        const gcost_flow in = layer->unnormed ? x : gcost_part_norm(b, GCOST_PART_MIXER_NORM, x);
        const gcost_flow mixed = layer->mixer == GCOST_ATTENTION ? gcost_build_attention(b, in)
                                                                 : gcost_build_scan(b, in);
        if (s->parallel) {
            const gcost_flow own =
                gcost_build_mlp(b, gcost_has_part(b, GCOST_PART_MLP_NORM)
                                       ? gcost_part_norm(b, GCOST_PART_MLP_NORM, x)
                                       : in);
            const gcost_flow both =
                GCOST_NODE(b, x.features, "add", gcost_module_at(b, b->layer_path, NULL),
                           "add_mixer", {mixed.value, own.value});
            return add_to_residual(b, &mlp_block, x, both, s->mlp_dropout);
        }
        x = add_to_residual(b, &mixer_block, x, mixed, s->mixer_dropout);
    }
    if (gcost_has_part(b, GCOST_PART_CROSS_QUERY))
        x = b->encoded.value ? attend_to_encoder(b, x) : pass_cross_attention(b, x);
    if (layer->mlp != GCOST_NO_MLP)
        x = add_to_residual(b, &mlp_block, x,
                            gcost_build_mlp(b, gcost_part_norm(b, GCOST_PART_MLP_NORM, x)),
                            s->mlp_dropout);
    return x;
}

static bool are_equal(const gcost_layer *a, const gcost_layer *b)
{
    return a->mixer == b->mixer && a->mlp == b->mlp && a->window == b->window &&
           a->rotary == b->rotary && a->unnormed == b->unnormed && a->stored == b->stored;
}

/* How many layers one stands for when they are folded: none, unless it is the first of its kind. */
static uint16_t count_equal(const gcost_stack *stack, int64_t index)
{
    uint16_t count = 0;
    for (int64_t i = 0; i < stack->layer_count; i++) {
        if (!are_equal(&stack->layers[i], &stack->layers[index]))
            continue;
        if (i < index)
            return 0;
        count++;
    }
    return count;
}

gcost_flow gcost_build_layers(gcost_builder *b, gcost_flow x)
{
    const bool folded = b->description->options.folded;
    for (int64_t i = 0; i < b->stack->layer_count && b->status == GCOST_OK; i++) {
        b->repeats = folded ? count_equal(b->stack, i) : 0;
        if (folded && !b->repeats)
            continue;
        b->layer = &b->stack->layers[i];
        b->layer_path = gcost_arena_printf(&b->model->arena, "%s.%" PRId64, b->stack->path, i);
        x = build_layer(b, x);
    }
    b->repeats = 0;
    return x;
}
