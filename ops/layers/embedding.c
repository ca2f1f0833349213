/* What turns an input into tokens, and tokens into one vector for each sequence. */
#include "ops/layers/families.h"
#include "ops/window.h"

#include <inttypes.h>

/* embedding(ids, table) */
static gcost_status embedding_shape(gcost_node *node, gcost_error *err)
{
    const gcost_dim *ids = node->in[0]->shape->dim;
    if (ids[1].size < 1)
        return gcost_bad_model(err, "a sequence needs at least one token");
    gcost_set_type(node->out[0], (gcost_dtype)gcost_attr_int(node, "dtype", 0),
                   &GCOST_SHAPE(ids[0], ids[1], gcost_layer_features(node->in[1])));
    return GCOST_OK;
}

/* add_rows(x, table, past) adds a row to each token. With `positions`, each has a row of its own.
 */
static gcost_status add_rows_shape(gcost_node *node, gcost_error *err)
{
    const int64_t most = gcost_attr_int(node, "positions", INT64_MAX);
    const gcost_dim tokens = gcost_add(node->in[0]->shape->dim[1], gcost_layer_past(node, 2));
    if (tokens.size > most)
        return gcost_bad_model(err,
                               "the model has learned %" PRId64 " positions, and cannot take "
                               "%" PRId64 " tokens",
                               most, tokens.size);
    return gcost_same_shape(node, err);
}

static void add_rows_work(gcost_node *node)
{
    const gcost_dim rows = gcost_dim_at(node->in[1]->shape, -2);
    gcost_work *work = gcost_add_map(node, gcost_elements(node->out[0]), 1, 1, GCOST_SUM);
    const gcost_dim used = gcost_min(node->in[0]->shape->dim[1], rows);
    work->read = gcost_add(work->read, gcost_mul(used, gcost_layer_features(node->in[1])));
    gcost_read_part(node, node->in[1], used, rows);
}

/* position_bias(x, table, past): [1, heads, queries, keys] from [buckets, heads]. */
static gcost_status position_bias_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const gcost_dim queries = node->in[0]->shape->dim[1];
    gcost_set_type(node->out[0], node->in[0]->dtype,
                   &GCOST_SHAPE(gcost_exact(1), gcost_layer_features(node->in[1]), queries,
                                gcost_add(queries, gcost_layer_past(node, 2))));
    return GCOST_OK;
}

/* distance_scores(x, rows) scores each head of each token against every row:
 * [batch, heads, tokens, rows]. */
static gcost_status distance_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const gcost_dim *in = node->in[0]->shape->dim;
    gcost_set_type(
        node->out[0], node->in[0]->dtype,
        &GCOST_SHAPE(in[0], gcost_layer_size(node, "heads"), in[1], gcost_layer_rows(node->in[1])));
    return GCOST_OK;
}

/* gather(scores) keeps for each pair of tokens the score of their distance. */
static gcost_status pairs_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_same_shape(node, err));
    gcost_edit_shape(node->out[0])->dim[3] = node->in[0]->shape->dim[2];
    return GCOST_OK;
}

static void distance_work(gcost_node *node)
{
    const gcost_dim heads = gcost_layer_size(node, "heads");
    gcost_add_matmul(node, (gcost_matmul){heads, gcost_layer_rows(node->in[0]),
                                          gcost_layer_rows(node->in[1]),
                                          gcost_div(gcost_layer_features(node->in[0]), heads)});
}

/* conv(x, weight, bias) takes a signal with its channels first, or `tokens`, and gives tokens. */
static gcost_status conv_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *weight = node->in[1]->shape;
    gcost_window window;
    GCOST_TRY(gcost_window_begin(&window, node->in[0]->shape, weight->rank - 2,
                                 gcost_attr_int(node, "tokens", 0), err));
    GCOST_TRY(gcost_window_weight(&window, weight, 1, err));
    for (int i = 0; i < window.axes; i++) {
        window.axis[i].stride = gcost_attr(node, "strides")->ints[i];
        window.axis[i].pad_begin = window.axis[i].pad_end = gcost_attr_int(node, "padding", 0);
    }
    GCOST_TRY(gcost_window_finish(node, &window, GCOST_PAD_FLOOR, err));
    gcost_set_type(node->out[0], node->in[0]->dtype,
                   &GCOST_SHAPE(window.batch, gcost_window_outputs(&window), window.out_channels));
    return GCOST_OK;
}

static void conv_work(gcost_node *node)
{
    gcost_with_bias(gcost_add_conv(node, node->geometry), gcost_input(node, 2));
}

/* class_token(x, token) */
static gcost_status class_token_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_same_shape(node, err));
    gcost_edit_shape(node->out[0])->dim[1] = gcost_plus(node->in[0]->shape->dim[1], 1);
    return GCOST_OK;
}

/* One token for each sequence. Beside a mean there may be `picked` tokens. */
static gcost_status pooled_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const gcost_dim *in = node->in[0]->shape->dim;
    gcost_set_type(node->out[0], node->in[0]->dtype,
                   &GCOST_SHAPE(in[0], gcost_exact(1),
                                gcost_times(in[2], 1 + gcost_attr_int(node, "picked", 0))));
    return GCOST_OK;
}

static void mean_work(gcost_node *node)
{
    const gcost_dim *in = node->in[0]->shape->dim;
    gcost_add_reduce(node, (gcost_rows){gcost_mul(in[0], in[2]), in[1], in[2]}, 1);
}

const gcost_op gcost_layer_embedding_ops[] = {
    {"embedding", .shape = embedding_shape, .work = gcost_gather_work, .roles = "cw"},
    {"add_rows", .shape = add_rows_shape, .work = add_rows_work, .roles = "dws"},
    {"position_bias", .shape = position_bias_shape, .work = gcost_gather_work, .roles = "sws"},
    {"distance_scores", .shape = distance_shape, .work = distance_work, .roles = "dd",
     .flags = GCOST_CONTRACTS},
    {"gather", .shape = pairs_shape, .work = gcost_gather_work},
    {"conv", .shape = conv_shape, .work = conv_work, .roles = "dwi", .flags = GCOST_CONTRACTS},
    {"class_token", .shape = class_token_shape, .work = gcost_copy_work, .roles = "dw",
     .traits = GCOST_CONCAT},
    {"pick_token", .shape = pooled_shape, .work = gcost_gather_work},
    {"mean", .shape = pooled_shape, .work = mean_work},
    {0},
};
