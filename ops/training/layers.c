/* The operators of a model that is built from a config, as the modules of the transformers library
 * run them in training: without a KV cache, and with no fused kernel but attention. */
#include "ops/records.h"
#include "ops/training/tape.h"

#include <string.h>

static const gcost_gradient_rule passes = {GCOST_PASSES}, scales = {GCOST_MAPS, 0, 1},
                                 multiplies = {GCOST_MULTIPLIES},
                                 from_input = {GCOST_MAPS, GCOST_SAVES_INPUTS, 1},
                                 from_result = {GCOST_MAPS, GCOST_SAVES_RESULT, 1};

static gcost_tensor *map(gcost_tape *tape, gcost_gradient_rule rule, gcost_tensors in)
{
    return gcost_record_map(tape, rule, in, gcost_tensor_like(tape, in.at[0], in.at[0]->dtype));
}

static gcost_tensor *input(gcost_tape *tape, const gcost_node *node, size_t index)
{
    return gcost_fetch_variable(tape, node->in[index]);
}

static void answer(gcost_tape *tape, const gcost_node *node, size_t index, gcost_tensor *result)
{
    result->name = node->out[index]->name;
    tape->tensor_of[node->out[index]->id] = result;
}

/* 0.5 * x * (1 + tanh(c * (x + 0.044715 * x^3))) */
static gcost_tensor *spelt_out_gelu(gcost_tape *tape, gcost_tensor *x)
{
    gcost_tensor *half = map(tape, scales, GCOST_TENSORS(x));
    gcost_tensor *inner =
        map(tape, (gcost_gradient_rule){GCOST_MAPS, GCOST_SAVES_INPUTS, 3}, GCOST_TENSORS(x));
    inner = map(tape, passes, GCOST_TENSORS(x, map(tape, scales, GCOST_TENSORS(inner))));
    inner = map(tape, from_result, GCOST_TENSORS(map(tape, scales, GCOST_TENSORS(inner))));
    return map(tape, multiplies, GCOST_TENSORS(half, map(tape, passes, GCOST_TENSORS(inner))));
}

static gcost_tensor *activate(gcost_tape *tape, const gcost_node *node, gcost_tensor *x)
{
    const char *function = gcost_attr_string(node, "function", "");
    if (strcmp(function, "gelu_new") == 0)
        return spelt_out_gelu(tape, x);
    if (strcmp(function, "quick_gelu") == 0) {
        gcost_tensor *scaled = map(tape, scales, GCOST_TENSORS(x));
        return map(tape, multiplies,
                   GCOST_TENSORS(x, map(tape, from_result, GCOST_TENSORS(scaled))));
    }
    const bool keeps_result = strcmp(function, "relu") == 0 || strcmp(function, "sigmoid") == 0 ||
                              strcmp(function, "tanh") == 0;
    return map(tape, keeps_result ? from_result : from_input, GCOST_TENSORS(x));
}

static void record_activation(gcost_tape *tape, const gcost_node *node)
{
    answer(tape, node, 0, activate(tape, node, input(tape, node, 0)));
}

static void record_gated_activation(gcost_tape *tape, const gcost_node *node)
{
    gcost_tensor *up = input(tape, node, 0), *gate = NULL;
    if (gcost_input(node, 1)) {
        gate = input(tape, node, 1);
    } else {
        gate = gcost_view_like(tape, node->out[0], up);
        gcost_operation halves =
            gcost_plain_operation(tape, GCOST_WORK_VIEW, GCOST_TENSORS(up), gate, 0);
        up = gcost_view_like(tape, node->out[0], up);
        gcost_scratch_push(tape, &halves.out, up);
        gcost_record(tape, halves);
    }
    answer(tape, node, 0, map(tape, multiplies, GCOST_TENSORS(up, activate(tape, node, gate))));
}

/* x * cos + rotate_half(x) * sin */
static void record_rotary(gcost_tape *tape, const gcost_node *node)
{
    for (size_t i = 0; i < 2; i++) {
        gcost_tensor *x = input(tape, node, i), *kept = map(tape, scales, GCOST_TENSORS(x));
        gcost_tensor *turned =
            map(tape, scales, GCOST_TENSORS(map(tape, scales, GCOST_TENSORS(x))));
        answer(tape, node, i, map(tape, passes, GCOST_TENSORS(kept, turned)));
    }
}

static void record_latents(gcost_tape *tape, const gcost_node *node)
{
    for (size_t i = 0; i < 2; i++)
        tape->tensor_of[node->out[i]->id] = input(tape, node, 1 + i);
}

static void record_nothing(gcost_tape *tape, const gcost_node *node)
{
    (void)tape;
    (void)node;
}

bool gcost_record_layer(gcost_tape *tape, const gcost_node *node)
{
    static const struct {
        const char *name;
        void (*record)(gcost_tape *tape, const gcost_node *node);
    } layers[] = {{"activation", record_activation}, {"gated_activation", record_gated_activation},
                  {"rotary", record_rotary},         {"extend_latents", record_latents},
                  {"cache", record_nothing},         {"state", record_nothing}};
    for (size_t i = 0; tape->graph->model->description && i < GCOST_COUNT_OF(layers); i++) {
        if (strcmp(layers[i].name, node->call->op->name) == 0) {
            layers[i].record(tape, node);
            return true;
        }
    }
    return false;
}
