/* Recurrent layers. */
#include "ops/onnx/families.h"

/* X is [steps, batch, input], or batch first if `layout` is 1. W is [directions, gates * hidden,
 * input] and R is [directions, gates * hidden, hidden]. */
gcost_status gcost_onnx_recurrent(gcost_node *node, bool transposed_weights, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 3, 3, "the input", err));
    GCOST_TRY(gcost_need_rank(node->in[1], 3, 3, "W", err));
    GCOST_TRY(gcost_need_rank(node->in[2], 3, 3, "R", err));
    const gcost_dim *x = node->in[0]->shape->dim, *w = node->in[1]->shape->dim;
    const int columns = transposed_weights ? 1 : 2, rows = 3 - columns;
    const bool batch_first = gcost_attr_int(node, "layout", 0);
    const gcost_recurrent layer = {
        .steps = x[batch_first],
        .batch = x[!batch_first],
        .input_size = gcost_surer(w[columns], x[2]),
        .hidden_size = gcost_attr(node, "hidden_size")
                           ? gcost_exact(gcost_attr_int(node, "hidden_size", 0))
                           : node->in[2]->shape->dim[columns],
        .projection = gcost_exact(0),
        .gates = node->rules->variant,
        .directions = gcost_onnx_attr_is(node, "direction", "bidirectional") ? 2 : 1,
    };
    const gcost_dim directions = gcost_exact(layer.directions);
    GCOST_TRY(gcost_need_equal(x[2], w[columns], "the widths of the input and of W", err));
    GCOST_TRY(gcost_need_equal(directions, w[0], "the directions of the layer and of W", err));
    GCOST_TRY(gcost_need_equal(gcost_times(layer.hidden_size, layer.gates), w[rows],
                               "the gate units of the layer and of W", err));

    gcost_shape state = batch_first ? GCOST_SHAPE(layer.batch, directions, layer.hidden_size)
                                    : GCOST_SHAPE(directions, layer.batch, layer.hidden_size);
    gcost_set_type(gcost_output(node, 1), node->in[0]->dtype, &state);
    gcost_set_type(gcost_output(node, 2), node->in[0]->dtype, &state);
    gcost_shape_insert(&state, batch_first, layer.steps);
    gcost_set_type(node->out[0], node->in[0]->dtype, &state);
    return gcost_keep_geometry(node, &layer, sizeof layer, err);
}

static gcost_status recurrent_shape(gcost_node *node, gcost_error *err)
{
    return gcost_onnx_recurrent(node, false, err);
}

/* Every step counts, whatever `sequence_lens` says. */
static void recurrent_work(gcost_node *node)
{
    gcost_add_recurrent(node, *(const gcost_recurrent *)node->geometry);
}

/* A stored initial state is nearly always zeros, so it is a buffer. */
static const char recurrent_roles[] = "d"  /* 0: X */
                                      "ww" /* 1-2: W, R */
                                      "i"  /* 3: B */
                                      "c"  /* 4: sequence_lens */
                                      "uu" /* 5-6: initial_h, initial_c */
                                      "n"; /* 7: P */

#define RECURRENT(op, most, gates)                                                                 \
    {                                                                                              \
        .name = (op), .inputs = {3, most}, .shape = recurrent_shape, .work = recurrent_work,       \
        .roles = recurrent_roles, .flags = GCOST_CONTRACTS, .variant = (gates)                     \
    }

const gcost_op gcost_onnx_recurrent_ops[] = {
    RECURRENT("RNN", 6, 1),
    RECURRENT("GRU", 6, 3),
    RECURRENT("LSTM", 8, 4),
    {0},
};
