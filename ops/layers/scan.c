/* The recurrences of state-space and linear-attention mixers, and the states that they keep. */
#include "ops/layers/families.h"

/* state(x) makes room for `features` values of each sequence: [batch, layers, features]. */
static gcost_status state_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_set_type(node->out[0], node->in[0]->dtype,
                   &GCOST_SHAPE(node->in[0]->shape->dim[0], gcost_layer_size(node, "layers"),
                                gcost_layer_size(node, "features")));
    return GCOST_OK;
}

/* Makes the latest record read one layer's part of a state, and returns that part's size. */
static gcost_dim read_state(gcost_node *node, const gcost_tensor *state)
{
    if (!state)
        return gcost_exact(0);
    gcost_read_part(node, state, gcost_exact(1), state->shape->dim[1]);
    return gcost_div(gcost_elements(state), state->shape->dim[1]);
}

/* causal_conv(x, weight, bias, state) convolves each feature with its own earlier values. */
static gcost_status causal_conv_shape(gcost_node *node, gcost_error *err)
{
    const gcost_dim *in = node->in[0]->shape->dim;
    const int64_t kernel = gcost_layer_features(node->in[1]).size;
    const gcost_window window = {
        .batch = in[0],
        .in_channels = in[2],
        .out_channels = in[2],
        .groups = in[2].size,
        .axes = 1,
        .axis = {{in[1], in[1], kernel, .stride = 1, .dilation = 1, .pad_begin = kernel - 1}},
        .channels_last = true};
    GCOST_TRY(gcost_same_shape(node, err));
    return gcost_keep_geometry(node, &window, sizeof window, err);
}

static void causal_conv_work(gcost_node *node)
{
    gcost_work *work = gcost_with_bias(gcost_add_conv(node, node->geometry), gcost_input(node, 2));
    work->read = gcost_add(work->read, read_state(node, gcost_input(node, 3)));
}

enum { SCAN_DATA = 3, SCAN_STATE = SCAN_DATA };

/* scan(x, steps, selection, state, parameters...). For each token, each of `heads` states of
 * head_size x state_size decays, and takes part in `passes` products: it gains the token's value
 * times its key, is read with the query and, under the delta rule, is first read with the key. */
static void scan_work(gcost_node *node)
{
    const gcost_dim *out = node->out[0]->shape->dim, heads = gcost_layer_size(node, "heads");
    const gcost_matmul product = {gcost_mul(out[0], heads), out[1], gcost_div(out[2], heads),
                                  gcost_layer_size(node, "state_size")};
    gcost_work *work = gcost_add_matmul(node, product);
    work->other_flops = work->macs;
    work->macs = gcost_mul(work->macs, gcost_layer_size(node, "passes"));
    work->weights = gcost_exact(0);
    work->read = read_state(node, gcost_input(node, SCAN_STATE));
    for (size_t i = 0; i < SCAN_DATA; i++)
        work->read = gcost_add(work->read, gcost_elements(gcost_input(node, i)));
}

const gcost_op gcost_layer_scan_ops[] = {
    {"state", .shape = state_shape, .roles = "-"},
    {"causal_conv", .shape = causal_conv_shape, .work = causal_conv_work, .roles = "dwiH",
     .flags = GCOST_CONTRACTS},
    {"scan", .shape = gcost_layer_features_shape, .work = scan_work, .roles = "dddHn",
     .flags = GCOST_CONTRACTS, .traits = GCOST_SCAN | GCOST_SEQUENTIAL},
    {0},
};
