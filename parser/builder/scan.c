/* The mixers that keep a state of fixed size: Mamba, Mamba-2, Gated DeltaNet, short convolutions.
 */
#include "parser/builder/builder.h"

static gcost_flow convolve(gcost_builder *b, const gcost_scope *mixer, gcost_flow x)
{
    const int64_t kernel = b->stack->scan.conv_size;
    const char *path = gcost_part_path(b, GCOST_PART_SCAN_CONV);
    const gcost_storage stored = gcost_part_storage(b, GCOST_PART_SCAN_CONV);
    gcost_value *weight = gcost_add_weight(
        b, &(gcost_weight_plan){gcost_arena_printf(&b->model->arena, "%s.weight", path),
                                {x.features, 1, kernel},
                                stored});
    gcost_value *bias = b->stack->parts[GCOST_PART_SCAN_CONV].bias
                            ? gcost_add_vector(b, path, "bias", x.features, stored.bias_dtype)
                            : NULL;
    gcost_value *state = gcost_keep(b, (gcost_node_plan){"state", mixer, "conv_state", {x.value}},
                                    x.features * (kernel - 1));
    return GCOST_NODE(b, x.features, "causal_conv", gcost_module_at(b, path, "Conv1d"),
                      .in = {x.value, weight, bias, state});
}

static gcost_flow convolve_and_activate(gcost_builder *b, const gcost_scope *mixer, gcost_flow x)
{
    return gcost_activate(b, mixer, "activation", "silu", convolve(b, mixer, x), (gcost_flow){0});
}

static gcost_flow run_scan(gcost_builder *b, const gcost_scope *mixer, gcost_flow x,
                           gcost_flow steps, gcost_flow selection)
{
    const gcost_scan *scan = &b->stack->scan;
    const gcost_mixer kind = b->layer->mixer;
    const int64_t features = scan->heads * scan->head_size;
    gcost_value *state = gcost_keep(b, (gcost_node_plan){"state", mixer, "state", {x.value}},
                                    gcost_state_size(b->stack, kind));
    gcost_value *decay = gcost_part_parameter(b, GCOST_PART_SCAN_DECAY, scan->heads,
                                              kind == GCOST_MAMBA ? scan->state_size : 0);
    gcost_value *skip = gcost_part_parameter(b, GCOST_PART_SCAN_SKIP, scan->heads, 0);
    gcost_value *bias = gcost_part_parameter(b, GCOST_PART_SCAN_STEP_BIAS, scan->heads, 0);
    return GCOST_NODE(b, features, "scan", mixer, "scan",
                      {x.value, steps.value, selection.value, state, decay, skip, bias},
                      {{"features", features},
                       {"heads", scan->heads},
                       {"state_size", scan->state_size},
                       {"passes", kind == GCOST_GATED_DELTA ? 3 : 2}});
}

/* Projects x to as many features as `parts` have together. */
static void project(gcost_builder *b, const gcost_scope *mixer, gcost_flow x, gcost_flow *parts,
                    size_t count)
{
    int64_t features = 0;
    for (size_t i = 0; i < count; i++)
        features += parts[i].features;
    gcost_split(b, gcost_part_linear(b, GCOST_PART_SCAN_IN, x, features), mixer, "split", parts,
                count);
}

static gcost_flow mamba(gcost_builder *b, const gcost_scope *mixer, gcost_flow x, int64_t inner)
{
    const gcost_scan *scan = &b->stack->scan;
    gcost_flow in[] = {{NULL, inner}, {NULL, inner}};
    gcost_flow chosen[] = {{NULL, scan->step_rank}, {NULL, 2 * scan->state_size}};
    project(b, mixer, x, in, 2);
    const gcost_flow values = convolve_and_activate(b, mixer, in[0]);
    const gcost_flow selection = gcost_part_linear(b, GCOST_PART_SCAN_SELECT, values,
                                                   chosen[0].features + chosen[1].features);
    gcost_split(b, gcost_sum_shards(b, mixer, "all_reduce", selection), mixer, "split_selection",
                chosen, 2);
    const gcost_flow steps = gcost_part_linear(b, GCOST_PART_SCAN_STEP, chosen[0], inner);
    return gcost_activate(b, mixer, "gate", "silu", run_scan(b, mixer, values, steps, chosen[1]),
                          in[1]);
}

static gcost_flow mamba2(gcost_builder *b, const gcost_scope *mixer, gcost_flow x, int64_t inner)
{
    gcost_flow in[] = {{NULL, inner},
                       {NULL, gcost_conv_channels(b->stack, GCOST_MAMBA2)},
                       {NULL, b->stack->scan.heads}};
    project(b, mixer, x, in, 3);
    const gcost_flow result =
        run_scan(b, mixer, convolve_and_activate(b, mixer, in[1]), in[2], (gcost_flow){0});
    return gcost_part_norm(b, GCOST_PART_SCAN_NORM,
                           gcost_activate(b, mixer, "gate", "silu", result, in[0]));
}

static gcost_flow gated_delta(gcost_builder *b, const gcost_scope *mixer, gcost_flow x,
                              int64_t inner)
{
    const gcost_scan *scan = &b->stack->scan;
    gcost_flow in[] = {{NULL, gcost_conv_channels(b->stack, GCOST_GATED_DELTA)}, {NULL, inner}};
    if (gcost_has_part(b, GCOST_PART_SCAN_GATE)) {
        in[0] = gcost_part_linear(b, GCOST_PART_SCAN_IN, x, in[0].features);
        in[1] = gcost_part_linear(b, GCOST_PART_SCAN_GATE, x, inner);
    } else {
        project(b, mixer, x, in, 2);
    }
    const bool apart = gcost_has_part(b, GCOST_PART_SCAN_STRENGTH);
    const gcost_flow steps =
        gcost_part_linear(b, GCOST_PART_SCAN_STEP, x, (apart ? 1 : 2) * scan->heads);
    const gcost_flow strengths =
        apart ? gcost_part_linear(b, GCOST_PART_SCAN_STRENGTH, x, scan->heads) : (gcost_flow){0};
    gcost_flow result =
        run_scan(b, mixer, convolve_and_activate(b, mixer, in[0]), steps, strengths);
    result = gcost_add_norm_at(b, gcost_part_path(b, GCOST_PART_SCAN_NORM), (gcost_module){0},
                               gcost_part_storage(b, GCOST_PART_SCAN_NORM), result, scan->head_size,
                               scan->head_size);
    return gcost_activate(b, mixer, "gate", "silu", result, in[1]);
}

static gcost_flow short_conv(gcost_builder *b, const gcost_scope *mixer, gcost_flow x,
                             int64_t inner)
{
    gcost_flow in[] = {{NULL, inner}, {NULL, inner}, {NULL, inner}};
    project(b, mixer, x, in, 3);
    const gcost_flow result =
        convolve(b, mixer,
                 GCOST_NODE(b, inner, "multiply", mixer, "input_gate", {in[2].value, in[0].value}));
    return GCOST_NODE(b, inner, "multiply", mixer, "gate", {result.value, in[1].value});
}

gcost_flow gcost_build_scan(gcost_builder *b, gcost_flow x)
{
    static gcost_flow (*const mixers[])(gcost_builder *, const gcost_scope *, gcost_flow,
                                        int64_t) = {[GCOST_MAMBA] = mamba,
                                                    [GCOST_MAMBA2] = mamba2,
                                                    [GCOST_GATED_DELTA] = gated_delta,
                                                    [GCOST_SHORT_CONV] = short_conv};
    const gcost_flow mixed =
        mixers[b->layer->mixer](b, gcost_part_owner(b, GCOST_PART_SCAN_IN), x,
                                b->stack->scan.heads * b->stack->scan.head_size);
    return gcost_part_linear(b, GCOST_PART_SCAN_OUT, mixed, x.features);
}
