/* Recurrent layers and cells. A row's variant is its number of gates. */
#include "ops/aten/arguments.h"
#include "ops/aten/layout.h"
#include "ops/records.h"
#include "ops/values.h"

enum { PLAIN_GATES = 1, GRU_GATES = 3, LSTM_GATES = 4 };

typedef struct {
    gcost_recurrent first;
    int64_t layers;
} stack;

/* The hidden state: a tensor, or for an LSTM the first of two. The second is the cell state. */
static gcost_status read_state(const gcost_node *node, int position, int rank,
                               const gcost_tensor *state[2], gcost_error *err)
{
    const gcost_tensor *given = node->in[position];
    const bool pair = node->rules->variant == LSTM_GATES;
    if (pair && (!gcost_is_whole_list(given) || given->item_count != 2))
        return gcost_bad_model(err, "needs a hidden state and a cell state");
    for (int i = 0; i < 2; i++) {
        state[i] = pair ? given->items[i] : given;
        GCOST_TRY(gcost_need_rank(state[i], rank, rank, "the state", err));
    }
    return GCOST_OK;
}

/* A quantized layer's weights are packed, and are not looked into. */
static gcost_status check_width(const gcost_tensor *input, const gcost_tensor *weight,
                                gcost_error *err)
{
    if (!gcost_is_kind(weight, GCOST_TENSOR) || weight->shape->rank != 2)
        return GCOST_OK;
    return gcost_need_equal(gcost_dim_at(input->shape, -1), weight->shape->dim[1],
                            "the input's and the weight's widths", err);
}

/* (input, state, weights, has_biases, num_layers, dropout, train, bidirectional, batch_first), or
 * for a packed sequence (data, batch_sizes, state, ..., bidirectional). */
static gcost_status layers_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *input = node->in[0], *weights = NULL, *state[2];
    const int packed = node->in[3]->kind == GCOST_SEQUENCE;
    stack layers = {.first.gates = node->rules->variant};
    GCOST_TRY(gcost_need_rank(input, 3 - packed, 3 - packed, "the input", err));
    GCOST_TRY(read_state(node, 1 + packed, 3, state, err));
    GCOST_TRY(gcost_setting(node, 4 + packed, "num_layers", 1, &layers.layers, err));
    weights = node->in[2 + packed];
    if (layers.layers < 1 || (uint64_t)layers.layers > weights->item_count)
        return gcost_bad_model(err, "has too few weights for its layers");
    GCOST_TRY(check_width(input, weights->items[0], err));

    const int time = !packed && gcost_flag_argument(node, 8, "batch_first", false);
    const gcost_dim width = state[0]->shape->dim[2], hidden = state[1]->shape->dim[2];
    gcost_recurrent *first = &layers.first;
    first->directions = 1 + gcost_flag_argument(node, 7 + packed, "bidirectional", false);
    first->steps = input->shape->dim[time];
    first->batch = packed ? gcost_exact(1) : input->shape->dim[!time];
    first->input_size = gcost_dim_at(input->shape, -1);
    first->hidden_size = hidden;
    first->projection = gcost_dims_conflict(width, hidden) ? width : gcost_exact(0);
    if (!packed)
        GCOST_TRY(gcost_need_equal(first->batch, state[0]->shape->dim[1],
                                   "the input's and the state's batch sizes", err));

    gcost_tensor *out = node->out[0];
    GCOST_TRY(gcost_same_shape(node, err));
    gcost_edit_shape(out)->dim[out->shape->rank - 1] = gcost_times(width, first->directions);
    if (time)
        gcost_set_transposed(node, out, 0, 1);
    for (size_t i = 0; i < 2; i++)
        gcost_set_type(gcost_output(node, 1 + i), input->dtype, state[i]->shape);
    return gcost_keep_geometry(node, &layers, sizeof layers, err);
}

/* (input, state, input weight, hidden weight, biases) */
static gcost_status cell_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *input = node->in[0], *state[2];
    GCOST_TRY(gcost_need_rank(input, 2, 2, "the input", err));
    GCOST_TRY(read_state(node, 1, 2, state, err));
    GCOST_TRY(check_width(input, node->in[2], err));
    for (size_t i = 0; i < 2; i++)
        gcost_set_type(gcost_output(node, i), input->dtype, state[i]->shape);
    const stack cell = {{gcost_exact(1), input->shape->dim[0], input->shape->dim[1],
                         state[0]->shape->dim[1], gcost_exact(0), node->rules->variant, 1},
                        1};
    return gcost_keep_geometry(node, &cell, sizeof cell, err);
}

/* One direction of one layer of an LSTM, as a graph that was decomposed for the CPU has it:
 * (input, two weights, two biases, hidden state, cell state, ...). */
static gcost_status direction_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *input = node->in[0];
    GCOST_TRY(gcost_need_rank(input, 3, 3, "the input", err));
    GCOST_TRY(check_width(input, node->in[1], err));
    const gcost_dim *in = input->shape->dim, hidden = gcost_dim_at(node->in[5]->shape, -1);
    gcost_set_type(node->out[0], input->dtype, &GCOST_SHAPE(in[0], in[1], hidden));
    for (size_t i = 0; i < 2; i++)
        gcost_set_type(gcost_output(node, 1 + i), input->dtype, node->in[5 + i]->shape);
    gcost_set_type(gcost_output(node, 3), GCOST_UINT8, &GCOST_SHAPE(gcost_exact(0))); /* scratch */
    const stack layer = {{in[0], in[1], in[2], hidden, gcost_exact(0), LSTM_GATES, 1}, 1};
    return gcost_keep_geometry(node, &layer, sizeof layer, err);
}

/* A quantized layer's parameters are a list of their own. */
static void read_parameter(gcost_node *node, const gcost_tensor *tensor, int depth)
{
    gcost_read_as(node, tensor, tensor->shape->rank == 1 ? GCOST_ROLE_BIAS : GCOST_ROLE_WEIGHT);
    for (size_t i = 0; !depth && i < tensor->item_count; i++)
        read_parameter(node, tensor->items[i], depth + 1);
}

/* A stack's list has as many parameters for each layer. A cell's come one by one. */
static void read_layer(gcost_node *node, size_t layer, size_t layers)
{
    if (node->rules->shape == cell_shape) {
        for (size_t i = 2; i < node->in_count; i++)
            if (node->in[i])
                read_parameter(node, node->in[i], 0);
    } else if (node->rules->shape == layers_shape) {
        const bool packed = node->in[3]->kind == GCOST_SEQUENCE;
        const gcost_tensor *all = node->in[2 + packed], *state = node->in[1 + packed];
        const size_t each = all->item_count / layers;
        if (packed && layer == 0) {
            gcost_read_as(node, node->in[1], GCOST_ROLE_INDEX);
            for (size_t i = 0; i <= state->item_count; i++)
                gcost_read_as(node, i ? state->items[i - 1] : state, GCOST_ROLE_STATE);
        }
        for (size_t i = layer * each; i < (layer + 1) * each; i++)
            read_parameter(node, all->items[i], 0);
    }
}

static void layers_work(gcost_node *node)
{
    const stack *layers = node->geometry;
    gcost_recurrent layer = layers->first;
    for (int64_t i = 0; i < layers->layers; i++) {
        gcost_add_recurrent(node, layer);
        read_layer(node, (size_t)i, (size_t)layers->layers);
        layer.input_size = gcost_dim_at(node->out[0]->shape, -1);
    }
}

/* The sum and the largest of the lengths of `batch` sequences, or bounds from `steps`. */
static void measure_lengths(const gcost_tensor *lengths, gcost_dim batch, gcost_dim steps,
                            gcost_dim *total, gcost_dim *longest)
{
    *total = gcost_at_most(gcost_mul(batch, steps));
    *longest = gcost_at_most(steps);
    if (!lengths->values || !gcost_is_exact(batch) || batch.size > GCOST_MAX_VALUES)
        return;
    gcost_dim sum = gcost_exact(0), most = gcost_exact(0);
    for (int64_t i = 0; i < batch.size; i++) {
        sum = gcost_add(sum, gcost_as_dim(gcost_value_at(lengths, i)));
        most = gcost_max(most, gcost_as_dim(gcost_value_at(lengths, i)));
    }
    *total = gcost_surer(sum, *total);
    *longest = gcost_surer(most, *longest);
}

/* Gives the steps that are not padding, and how many sequences are running at each time. The first
 * of those counts is the batch size, which unpacking needs; the rest are bounded by it. */
static gcost_status pack_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *in = node->in[0]->shape;
    const int time = gcost_flag_argument(node, 2, "batch_first", false);
    GCOST_TRY(gcost_need_rank(node->in[0], 2, GCOST_MAX_RANK, "the input", err));
    gcost_shape shape = GCOST_SHAPE(gcost_unknown());
    gcost_dim longest;
    measure_lengths(node->in[1], in->dim[!time], in->dim[time], &shape.dim[0], &longest);
    gcost_shape_append_axes(&shape, in, 2, in->rank);
    gcost_set_type(node->out[0], node->in[0]->dtype, &shape);
    gcost_tensor *sizes = gcost_output(node, 1);
    gcost_set_type(sizes, GCOST_INT64, &GCOST_SHAPE(longest));
    gcost_fill_values(node, sizes, gcost_scalar_from_dim(gcost_at_most(in->dim[!time])));
    return GCOST_OK;
}

static gcost_status unpack_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *data = node->in[0]->shape;
    const gcost_dim batch = gcost_as_dim(gcost_value_at(node->in[1], 0));
    const gcost_dim given = gcost_size_argument(node, 4, "total_length", -1);
    const gcost_dim steps =
        gcost_is_exact(given) && given.size <= 0 ? gcost_elements(node->in[1]) : given;
    GCOST_TRY(gcost_need_rank(node->in[0], 1, GCOST_MAX_RANK, "the data", err));
    gcost_shape shape = GCOST_SHAPE(steps);
    gcost_shape_insert(&shape, !gcost_flag_argument(node, 2, "batch_first", false), batch);
    gcost_shape_append_axes(&shape, data, 1, data->rank);
    gcost_set_type(node->out[0], node->in[0]->dtype, &shape);
    gcost_set_type(gcost_output(node, 1), GCOST_INT64, &GCOST_SHAPE(batch));
    return GCOST_OK;
}

static const char direction_roles[] = "d"  /* 0: input */
                                      "ww" /* 1-2: weight_ih, weight_hh */
                                      "ii" /* 3-4: bias_ih, bias_hh */
                                      "HH" /* 5-6: hx, cx */
                                      "c"; /* 7: the settings */

#define RECURRENT(op, rule, gates)                                                                 \
    {                                                                                              \
        op, .inputs = {4}, .shape = (rule), .work = layers_work, .roles = "dHw",                   \
            .flags = GCOST_CONTRACTS, .variant = (gates)                                           \
    }

const gcost_op gcost_aten_recurrent_ops[] = {
    RECURRENT("lstm", layers_shape, LSTM_GATES),
    RECURRENT("gru", layers_shape, GRU_GATES),
    RECURRENT("rnn_tanh", layers_shape, PLAIN_GATES),
    RECURRENT("rnn_relu", layers_shape, PLAIN_GATES),
    RECURRENT("quantized_lstm", layers_shape, LSTM_GATES),
    RECURRENT("quantized_gru", layers_shape, GRU_GATES),
    RECURRENT("lstm_cell", cell_shape, LSTM_GATES),
    RECURRENT("gru_cell", cell_shape, GRU_GATES),
    RECURRENT("rnn_tanh_cell", cell_shape, PLAIN_GATES),
    RECURRENT("rnn_relu_cell", cell_shape, PLAIN_GATES),
    RECURRENT("quantized_lstm_cell_dynamic", cell_shape, LSTM_GATES),
    RECURRENT("quantized_gru_cell_dynamic", cell_shape, GRU_GATES),
    RECURRENT("quantized_rnn_tanh_cell_dynamic", cell_shape, PLAIN_GATES),
    RECURRENT("quantized_rnn_relu_cell_dynamic", cell_shape, PLAIN_GATES),
    {"mkldnn_rnn_layer", .inputs = {7}, .shape = direction_shape, .work = layers_work,
     .roles = direction_roles, .flags = GCOST_CONTRACTS},
    {"_pack_padded_sequence", .inputs = {2}, .shape = pack_shape, .work = gcost_copy_work,
     .roles = "dc"},
    {"_pad_packed_sequence", .inputs = {2}, .shape = unpack_shape, .work = gcost_copy_work,
     .roles = "dc"},
    {0},
};
