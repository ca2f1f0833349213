/* Scaled dot-product attention, and the fused transformer layers that are built on it. */
#include "ops/aten/arguments.h"
#include "ops/aten/layout.h"
#include "ops/geometry.h"
#include "ops/records.h"

/* Where each form has its mask and its causal flag. */
enum { PUBLIC, FLASH, EFFICIENT };
static const struct {
    int mask, causal;
} positions[] = {[PUBLIC] = {3, 5}, [FLASH] = {GCOST_KEYWORD, 4}, [EFFICIENT] = {3, 6}};

/* Axis -3 is the heads, of which keys and values may have fewer; the axes before it broadcast. */
static gcost_status attention_shape(gcost_node *node, gcost_error *err)
{
    static const char *const names[] = {"the query", "the key", "the value"};
    const gcost_shape *q = node->in[0]->shape, *k = node->in[1]->shape, *v = node->in[2]->shape;
    gcost_shape shape = {0};
    gcost_dim heads[3];
    for (int i = 0; i < 3; i++) {
        const gcost_shape *operand = node->in[i]->shape;
        gcost_shape batch = {0};
        GCOST_TRY(gcost_need_rank(node->in[i], 2, GCOST_MAX_RANK, names[i], err));
        gcost_shape_append_axes(&batch, operand, 0, operand->rank - 3);
        GCOST_TRY(gcost_broadcast(&shape, &batch, err));
        heads[i] = operand->rank > 2 ? gcost_dim_at(operand, -3) : gcost_exact(1);
    }
    GCOST_TRY(gcost_need_equal(gcost_dim_at(q, -1), gcost_dim_at(k, -1),
                               "the query's and the key's widths", err));
    GCOST_TRY(gcost_need_equal(gcost_dim_at(k, -2), gcost_dim_at(v, -2),
                               "the key's and the value's lengths", err));
    const gcost_attention attention = {.batch = gcost_shape_elements(&shape),
                                       .heads = gcost_dim_is(heads[0], 1) ? heads[1] : heads[0],
                                       .kv_heads = heads[1],
                                       .queries = gcost_dim_at(q, -2),
                                       .keys = gcost_dim_at(k, -2),
                                       .head_size = gcost_dim_at(q, -1),
                                       .value_size = gcost_dim_at(v, -1)};
    if (gcost_is_exact(attention.heads) && gcost_is_exact(heads[1]) && heads[1].size > 0 &&
        attention.heads.size % heads[1].size)
        return gcost_bad_model(err, "the heads of the key %s do not divide those of the query %s",
                               gcost_shape_text(k).text, gcost_shape_text(q).text);
    if (q->rank > 2 || k->rank > 2 || v->rank > 2)
        gcost_shape_append(&shape, attention.heads);
    gcost_shape_append(&shape, attention.queries);
    gcost_set_type(gcost_output(node, 1), GCOST_FLOAT32, &shape); /* each row's log-sum-exp */
    for (size_t i = 2; i < node->out_count; i++)                  /* state for the backward pass */
        gcost_set_type(node->out[i], GCOST_INT64, &(gcost_shape){0});
    gcost_shape_append(&shape, attention.value_size);
    gcost_set_type(node->out[0], node->in[0]->dtype, &shape);

    /* The fused kernels, which take only rank 4, answer in the query's layout. */
    if (q->rank == 4 && gcost_strides_of(node->in[0]).at[3] == 1)
        gcost_follow_layout(node, node->out[0], node->in, 1);
    return gcost_keep_geometry(node, &attention, sizeof attention, err);
}

static void attention_work(gcost_node *node)
{
    const int form = node->rules->variant;
    gcost_work *work = gcost_add_attention(node, *(const gcost_attention *)node->geometry);
    if (gcost_argument(node, positions[form].mask, "attn_mask"))
        work->traits |= GCOST_MASKED;
    if (gcost_flag_argument(node, positions[form].causal, "is_causal", false))
        work->traits |= GCOST_CAUSAL;
}

/* Self- or cross-attention of [batch, length, width] operands; the width and the number of heads
 * are at `position` and after it. */
static gcost_status keep_heads(gcost_node *node, const gcost_tensor *key, int position,
                               gcost_error *err)
{
    const gcost_shape *query = node->in[0]->shape;
    const gcost_dim heads = gcost_size_argument(node, position + 1, "num_heads", 1);
    GCOST_TRY(gcost_need_rank(node->in[0], 3, 3, "the input", err));
    GCOST_TRY(gcost_need_equal(query->dim[2], gcost_size_argument(node, position, "embed_dim", 0),
                               "the input's width and embed_dim", err));
    GCOST_TRY(gcost_same_shape(node, err));
    const gcost_dim size = gcost_div(query->dim[2], heads);
    const gcost_attention attention = {
        query->dim[0], heads, heads, query->dim[1], gcost_dim_at(key->shape, 1), size, size};
    return gcost_keep_geometry(node, &attention, sizeof attention, err);
}

/* The latest record's weight is input `position`, and its bias the next. */
static void read_parameters(gcost_node *node, size_t position)
{
    gcost_read_whole(node, gcost_input(node, position));
    gcost_read_whole(node, gcost_input(node, position + 1));
}

static void add_linear(gcost_node *node, gcost_dim rows, gcost_dim inputs, gcost_dim outputs)
{
    gcost_with_bias(gcost_add_matmul(node, (gcost_matmul){gcost_exact(1), rows, outputs, inputs}),
                    true);
}

/* The projections in, attention, and the projection out. Their parameters start at input `first`.
 * In cross-attention the first projection lists the weight that both have a part of. */
static void add_multihead(gcost_node *node, size_t first, bool masked)
{
    const gcost_attention *attention = node->geometry;
    const gcost_dim width = node->in[0]->shape->dim[2];
    const gcost_dim rows = gcost_mul(attention->batch, attention->queries);
    if (gcost_dims_equal(attention->queries, attention->keys)) {
        add_linear(node, rows, width, gcost_times(width, 3));
    } else {
        add_linear(node, rows, width, width);
        add_linear(node, gcost_mul(attention->batch, attention->keys), width,
                   gcost_times(width, 2));
    }
    gcost_add_attention(node, *attention)->traits |= masked ? GCOST_MASKED : 0;
    add_linear(node, rows, width, width);
    read_parameters(node, first + 2);
}

static gcost_status multihead_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(keep_heads(node, node->in[1], 3, err));
    const gcost_attention *attention = node->geometry;
    gcost_shape weights = GCOST_SHAPE(attention->batch, attention->queries, attention->keys);
    if (!gcost_flag_argument(node, 10, "need_weights", true))
        weights = GCOST_SHAPE(gcost_exact(0));
    else if (!gcost_flag_argument(node, 11, "average_attn_weights", true))
        gcost_shape_insert(&weights, 1, attention->heads);
    gcost_set_type(gcost_output(node, 1), node->in[0]->dtype, &weights);
    return GCOST_OK;
}

static void multihead_work(gcost_node *node)
{
    add_multihead(node, 5, gcost_argument(node, 9, "mask") != NULL);
}

enum { PROJECTIONS = 3, USE_GELU = 7, FIRST_NORM = 10, FIRST_FEED_FORWARD = 14, LAYER_MASK = 18 };

static gcost_status encoder_layer_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(gcost_input(node, FIRST_FEED_FORWARD), 2, 2,
                              "the feed-forward weight", err));
    return keep_heads(node, node->in[0], 1, err);
}

static void add_residual_and_norm(gcost_node *node, size_t parameters)
{
    const gcost_shape *shape = node->in[0]->shape;
    gcost_add_map(node, gcost_shape_elements(shape), 2, 1, GCOST_SUM);
    gcost_add_norm(node, gcost_rows_along(shape, 1U << 2), GCOST_FLOPS_LAYER_NORM);
    read_parameters(node, parameters);
}

static void encoder_layer_work(gcost_node *node)
{
    const gcost_shape *shape = node->in[0]->shape;
    const gcost_dim rows = gcost_shape_product(shape, 0, 2);
    const gcost_dim hidden = node->in[FIRST_FEED_FORWARD]->shape->dim[0];
    const bool gelu = gcost_flag_argument(node, USE_GELU, "use_gelu", false);
    add_multihead(node, PROJECTIONS, gcost_argument(node, LAYER_MASK, "mask") != NULL);
    add_residual_and_norm(node, FIRST_NORM);
    add_linear(node, rows, shape->dim[2], hidden);
    read_parameters(node, FIRST_FEED_FORWARD);
    gcost_add_map(node, gcost_mul(rows, hidden), 1, gelu ? GCOST_FLOPS_GELU : 1, GCOST_ACTIVATION);
    add_linear(node, rows, hidden, shape->dim[2]);
    read_parameters(node, FIRST_FEED_FORWARD + 2);
    add_residual_and_norm(node, FIRST_NORM + 2);
}

/* An encoder that is given a padding mask drops the padding, and holds the rest as a nested tensor.
 * That is described as a dense one whose length is a bound. */
static gcost_status nest_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 3, 3, "the input", err));
    GCOST_TRY(gcost_same_shape(node, err));
    gcost_edit_shape(node->out[0])->dim[1] = gcost_at_most(node->in[0]->shape->dim[1]);
    return GCOST_OK;
}

static gcost_status unnest_shape(gcost_node *node, gcost_error *err)
{
    const gcost_ints sizes = gcost_ints_argument(node, 2, "output_size");
    GCOST_TRY(gcost_same_shape(node, err));
    if (sizes.count)
        *gcost_edit_shape(node->out[0]) = gcost_ints_shape(&sizes);
    return GCOST_OK;
}

#define ATTENTION(op, form)                                                                        \
    {                                                                                              \
        op, .inputs = {3}, .shape = attention_shape, .work = attention_work, .roles = "qkvm",      \
            .flags = GCOST_CONTRACTS, .variant = (form)                                            \
    }

static const char multihead_roles[] = "ddd" /* 0-2: query, key, value */
                                      "cc"  /* 3-4: embed_dim, num_head */
                                      "wi"  /* 5-6: qkv_weight, qkv_bias */
                                      "wi"  /* 7-8: proj_weight, proj_bias */
                                      "m";  /* 9: mask */

static const char encoder_layer_roles[] = "dcc" /* 0-2: src, embed_dim, num_heads */
                                          "wi"  /* 3-4: qkv_weight, qkv_bias */
                                          "wi"  /* 5-6: proj_weight, proj_bias */
                                          "ccc" /* 7-9: use_gelu, norm_first, eps */
                                          "wi"  /* 10-11: norm_weight_1, norm_bias_1 */
                                          "wi"  /* 12-13: norm_weight_2, norm_bias_2 */
                                          "wi"  /* 14-15: ffn_weight_1, ffn_bias_1 */
                                          "wi"  /* 16-17: ffn_weight_2, ffn_bias_2 */
                                          "m";  /* 18: mask */

const gcost_op gcost_aten_attention_ops[] = {
    ATTENTION("scaled_dot_product_attention", PUBLIC),
    ATTENTION("_scaled_dot_product_attention_math", PUBLIC),
    ATTENTION("_scaled_dot_product_flash_attention", FLASH),
    ATTENTION("_scaled_dot_product_flash_attention_for_cpu", FLASH),
    ATTENTION("_scaled_dot_product_efficient_attention", EFFICIENT),
    ATTENTION("_scaled_dot_product_attention_math_for_mps", PUBLIC),
    ATTENTION("_scaled_dot_product_cudnn_attention", EFFICIENT),
    {"_nested_tensor_from_mask", .inputs = {2}, .shape = nest_shape, .work = gcost_copy_work,
     .roles = "db"},
    {"to_padded_tensor", .inputs = {1}, .shape = unnest_shape, .work = gcost_copy_work,
     .roles = "dc"},
    {"_native_multi_head_attention", .inputs = {9}, .shape = multihead_shape,
     .work = multihead_work, .roles = multihead_roles, .flags = GCOST_CONTRACTS},
    {"_transformer_encoder_layer_fwd", .inputs = {4}, .shape = encoder_layer_shape,
     .work = encoder_layer_work, .roles = encoder_layer_roles, .flags = GCOST_CONTRACTS},
    {0},
};
