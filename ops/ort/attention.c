/* ONNX Runtime's fused attention. */
#include "ops/ort/families.h"
#include "ops/resolver/resolver.h"

enum { QUANTIZED = 1, DECODING = 1 }; /* variants */

/* The widths of the query, key and value that one weight projects to. */
static gcost_status projected_widths(const gcost_node *node, gcost_dim widths[3], gcost_error *err)
{
    const gcost_dim all = node->in[1]->shape->dim[1];
    const gcost_ints listed = gcost_attr_ints(node, "qkv_hidden_sizes");
    if (listed.count != 0 && listed.count != 3)
        return gcost_bad_model(err, "'qkv_hidden_sizes' needs 3 values");
    for (int i = 0; i < 3; i++) {
        widths[i] = listed.at[i];
        if (listed.count == 0)
            GCOST_TRY(gcost_onnx_divide(all, 3, "the weight's width", &widths[i], err));
        else if (widths[i].size <= 0)
            return gcost_bad_model(err, "'qkv_hidden_sizes' must be positive");
    }
    return gcost_need_equal(gcost_add(widths[0], gcost_add(widths[1], widths[2])), all,
                            "the widths of the projections and of the weight", err);
}

gcost_status gcost_ort_projected_heads(const gcost_node *node, gcost_attention *a, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[1], 2, 2, "the weight", err));
    GCOST_TRY(gcost_need_equal(gcost_dim_at(node->in[0]->shape, -1), node->in[1]->shape->dim[0],
                               "inner sizes", err));
    int64_t heads = 0;
    gcost_dim widths[3] = {0};
    GCOST_TRY(gcost_onnx_positive(node, "num_heads", &heads, err));
    GCOST_TRY(projected_widths(node, widths, err));
    a->heads = a->kv_heads = gcost_exact(heads);
    GCOST_TRY(gcost_onnx_divide(widths[0], heads, "the query's width", &a->head_size, err));
    return gcost_onnx_divide(widths[2], heads, "the value's width", &a->value_size, err);
}

/* The keys that are attended to, and the length of the cache that is returned. A cache that the
 * past and the present share has a fixed length, of which `used` says how much is past. */
static gcost_dim extend_cache(gcost_attention *a, gcost_dim past, const gcost_tensor *used)
{
    if (!used) {
        a->keys = gcost_add(a->keys, past);
        return a->keys;
    }
    a->keys = gcost_min(gcost_add(a->keys, gcost_as_dim(gcost_value_at(used, 0))), past);
    return past;
}

/* Attention and QAttention project their input first. Their cache is one tensor,
 * [2, batch, heads, length, size]. */
static gcost_status projecting_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 3, 3, "the input", err));
    const gcost_dim *in = node->in[0]->shape->dim;
    gcost_attention a = {.batch = in[0], .queries = in[1], .keys = in[1]};
    GCOST_TRY(gcost_ort_projected_heads(node, &a, err));

    const bool quantized = node->rules->variant == QUANTIZED;
    const gcost_tensor *past = gcost_input(node, quantized ? 8 : 4);
    if (past) {
        GCOST_TRY(gcost_need_rank(past, 5, 5, "the cache", err));
        GCOST_TRY(gcost_need_equal(past->shape->dim[2], a.heads,
                                   "the heads of the cache and of the keys", err));
        GCOST_TRY(gcost_need_equal(past->shape->dim[4], a.head_size,
                                   "the head sizes of the cache and of the keys", err));
    }
    const bool shared = !quantized && gcost_attr_int(node, "past_present_share_buffer", 0);
    const gcost_dim cached =
        past ? extend_cache(&a, gcost_dim_at(past->shape, 3), shared ? gcost_input(node, 6) : NULL)
             : a.keys;
    const gcost_dtype dtype = node->in[quantized ? 2 : 0]->dtype;
    gcost_set_type(node->out[0], dtype,
                   &GCOST_SHAPE(in[0], in[1], gcost_mul(a.heads, a.value_size)));
    gcost_set_type(gcost_output(node, 1), dtype,
                   &GCOST_SHAPE(gcost_exact(2), a.batch, a.heads, cached, a.head_size));
    return gcost_keep_geometry(node, &a, sizeof a, err);
}

static gcost_dim query_and_key_elements(const gcost_attention *a)
{
    return gcost_mul(gcost_mul3(a->batch, a->queries, a->head_size),
                     gcost_add(a->heads, a->kv_heads));
}

static gcost_work *add_attention(gcost_node *node, bool causal, bool masked)
{
    const gcost_attention *a = node->geometry;
    gcost_work *work = gcost_add_attention(node, *a);
    work->dtype = node->out[0]->dtype;
    work->traits |= (causal ? GCOST_CAUSAL : 0) | (masked ? GCOST_MASKED : 0);
    if (gcost_attr_int(node, "do_rotary", 0))
        gcost_onnx_count(work, query_and_key_elements(a), GCOST_FLOPS_ROTARY);
    return work;
}

static void projecting_work(gcost_node *node)
{
    const bool quantized = node->rules->variant == QUANTIZED;
    gcost_with_bias(gcost_add_product(node, node->in[0]->shape, node->in[1]->shape),
                    gcost_input(node, 2));
    add_attention(node, gcost_attr_int(node, "unidirectional", 0),
                  gcost_input(node, 5) || (!quantized && gcost_input(node, 3)));
}

/* [batch, length, heads, parts, size]: a query, key and value in one, or a key and value. */
static gcost_heads packed_heads(const gcost_tensor *tensor)
{
    const gcost_dim *dim = tensor->shape->dim;
    return (gcost_heads){.batch = dim[0], .heads = dim[2], .length = dim[1], .size = dim[4]};
}

/* Where two forms of one operator keep their optional inputs. */
static const struct multi_head_inputs {
    size_t bias, masks, past, past_length;
} multi_head_inputs[] = {{.bias = 3, .masks = 4, .past = 6, .past_length = 8},
                         [DECODING] = {.bias = 10, .masks = 3, .past = 5, .past_length = 7}};

static gcost_status multi_head_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *keys = gcost_input(node, 1), *values = gcost_input(node, 2);
    gcost_heads query = {0}, key = {0}, value = {0};
    if (node->in[0]->shape->rank == 5) {
        query = key = value = packed_heads(node->in[0]);
    } else if (keys && keys->shape->rank == 5) {
        GCOST_TRY(gcost_onnx_heads(node, node->in[0], "num_heads", &query, err));
        key = value = packed_heads(keys);
    } else if (keys && values) {
        GCOST_TRY(gcost_onnx_heads(node, node->in[0], "num_heads", &query, err));
        GCOST_TRY(gcost_onnx_heads(node, keys, "num_heads", &key, err));
        GCOST_TRY(gcost_onnx_heads(node, values, "num_heads", &value, err));
    } else if (node->rules->variant == DECODING && !keys) { /* all three lie along the last axis */
        GCOST_TRY(gcost_onnx_heads(node, node->in[0], "num_heads", &query, err));
        GCOST_TRY(gcost_onnx_divide(query.size, 3, "the packed head size", &query.size, err));
        key = value = query;
    } else {
        return gcost_bad_model(err, "needs a key and a value, unless they are packed");
    }
    gcost_attention a = {0};
    GCOST_TRY(gcost_onnx_attend(&query, &key, &value, &a, err));
    const struct multi_head_inputs *at = &multi_head_inputs[node->rules->variant];
    const gcost_tensor *past = gcost_input(node, at->past),
                       *used = gcost_input(node, at->past_length);
    if (node->rules->variant != DECODING) /* whose kernels keep keys in a layout of their own */
        GCOST_TRY(gcost_onnx_check_cache(node, at->past, &a, 1, err));
    const gcost_dim cached = past ? extend_cache(&a, gcost_dim_at(past->shape, 2), used) : a.keys;
    gcost_onnx_attention_outputs(node, &a, cached, node->in[0]->dtype, node->in[0]->dtype);
    return gcost_keep_geometry(node, &a, sizeof a, err);
}

static void multi_head_work(gcost_node *node)
{
    const struct multi_head_inputs *at = &multi_head_inputs[node->rules->variant];
    gcost_work *work =
        add_attention(node, gcost_attr_int(node, "unidirectional", 0),
                      gcost_input(node, at->masks) || gcost_input(node, at->masks + 1));
    for (size_t i = 0; i < 3 && gcost_input(node, at->bias); i++)
        gcost_onnx_count(work, gcost_elements(gcost_input(node, i)), 1);
}

/* Without a key, the query's last axis holds every head of the query, the key and the value. */
static gcost_status grouped_heads(const gcost_node *node, gcost_attention *a, gcost_error *err)
{
    const gcost_tensor *keys = gcost_input(node, 1), *values = gcost_input(node, 2);
    gcost_heads query = {0}, key = {0}, value = {0};
    GCOST_TRY(gcost_need_rank(node->in[0], 3, 3, "the query", err));
    if (keys && values) {
        GCOST_TRY(gcost_onnx_heads(node, node->in[0], "num_heads", &query, err));
        GCOST_TRY(gcost_onnx_heads(node, keys, "kv_num_heads", &key, err));
        GCOST_TRY(gcost_onnx_heads(node, values, "kv_num_heads", &value, err));
        return gcost_onnx_attend(&query, &key, &value, a, err);
    }
    int64_t heads = 0, kv_heads = 0;
    GCOST_TRY(gcost_onnx_positive(node, "num_heads", &heads, err));
    GCOST_TRY(gcost_onnx_positive(node, "kv_num_heads", &kv_heads, err));
    const gcost_dim *dim = node->in[0]->shape->dim;
    const gcost_dim all = gcost_plus(gcost_times(gcost_exact(kv_heads), 2), heads);
    query = (gcost_heads){.batch = dim[0], .heads = gcost_exact(heads), .length = dim[1]};
    GCOST_TRY(gcost_onnx_divide(dim[2], all.size, "the packed width", &query.size, err));
    key = query;
    key.heads = gcost_exact(kv_heads);
    return gcost_onnx_attend(&query, &key, &key, a, err);
}

/* Input 6 holds the number of keys, since the past may be a buffer with room to spare. Where that
 * is not known, the buffer being full bounds it. A sliding cache drops its oldest key to take a new
 * one. */
static gcost_status group_query_shape(gcost_node *node, gcost_error *err)
{
    gcost_attention a = {0};
    GCOST_TRY(grouped_heads(node, &a, err));
    const gcost_tensor *past = gcost_input(node, 3);
    const gcost_dim room = past ? gcost_dim_at(past->shape, 2) : gcost_exact(0);
    const gcost_dim total = gcost_onnx_int(node, 6, gcost_unknown());
    if (gcost_is_exact(total) && total.size < 0)
        return gcost_bad_model(err, "the total length is %" PRId64, total.size);
    a.keys = gcost_surer(total, past ? gcost_at_most(gcost_add(room, a.keys)) : a.keys);
    const bool slides = gcost_attr_int(node, "sliding_window_cache", 0);
    const bool packed = gcost_attr_int(node, "kv_cache_bit_width", 0) == 4;
    GCOST_TRY(gcost_onnx_check_cache(node, 3, &a, packed ? 2 : 1, err));
    if (slides)
        a.keys =
            gcost_min(a.keys, gcost_max(gcost_plus(gcost_add(room, a.queries), -1), a.queries));
    const gcost_dim cached = slides ? room : gcost_max(room, a.keys);
    const gcost_dtype dtype = past ? past->dtype : node->in[0]->dtype;
    gcost_onnx_attention_outputs(node, &a, cached, dtype, dtype);
    for (size_t i = 1; i <= 2 && past && packed; i++)
        gcost_edit_shape(gcost_output(node, i))->dim[3] = gcost_dim_at(past->shape, 3);
    return gcost_keep_geometry(node, &a, sizeof a, err);
}

static void group_query_work(gcost_node *node)
{
    gcost_work *work =
        add_attention(node, gcost_attr_int(node, "causal", 1), gcost_input(node, 10));
    if (gcost_input(node, 14))
        gcost_onnx_count(work, query_and_key_elements(node->geometry), GCOST_FLOPS_RMS_NORM);
}

/* SparseAttention's cache has a fixed length, and input 7 holds the number of keys. Its mask of
 * blocks spares it some of them. */
static gcost_status block_sparse_shape(gcost_node *node, gcost_error *err)
{
    gcost_attention a = {0};
    const gcost_tensor *past = gcost_input(node, 3);
    GCOST_TRY(grouped_heads(node, &a, err));
    GCOST_TRY(gcost_need_rank(past, 4, 4, "the cache", err));
    GCOST_TRY(gcost_onnx_check_cache(node, 3, &a, 1, err));
    const gcost_dim room = past->shape->dim[2], total = gcost_onnx_int(node, 7, gcost_unknown());
    if (gcost_is_exact(total) && total.size < 0)
        return gcost_bad_model(err, "the total length is %" PRId64, total.size);
    a.keys = gcost_at_most(gcost_surer(total, gcost_at_most(room)));
    gcost_add_gap(node, GCOST_GAP_BOUND, NULL, NULL);
    gcost_onnx_attention_outputs(node, &a, room, past->dtype, past->dtype);
    return gcost_keep_geometry(node, &a, sizeof a, err);
}

static void block_sparse_work(gcost_node *node)
{
    add_attention(node, true, false);
}

/* GemmaRotaryEmbedding takes the angles, then the query, the key and each with its halves swapped.
 */
static gcost_status gemma_rotary_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    gcost_set_type(node->out[0], node->in[1]->dtype, node->in[1]->shape);
    gcost_set_type(gcost_output(node, 1), node->in[3]->dtype, node->in[3]->shape);
    return GCOST_OK;
}

static void gemma_rotary_work(gcost_node *node)
{
    const gcost_dim turned = gcost_add(gcost_elements(node->in[1]), gcost_elements(node->in[3]));
    /* Each angle takes a sine and a cosine. */
    gcost_onnx_count(gcost_add_map(node, turned, 2, GCOST_FLOPS_ROTARY, 0),
                     gcost_elements(node->in[0]), 2);
}

/* With a `state_window`, that many of the latest states are returned. */
static void add_state_window(gcost_node *node)
{
    const int64_t window = gcost_attr_int(node, "state_window", 0);
    if (window > 0)
        gcost_shape_insert(gcost_edit_shape(gcost_output(node, 1)), 0, gcost_exact(window));
}

static gcost_status linear_attention_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_onnx_linear_attention_shape(node, err));
    add_state_window(node);
    return GCOST_OK;
}

static bool has_standard_layout(const gcost_node *node)
{
    return gcost_attr_int(node, "ndim", 1) == 1 && !gcost_attr_int(node, "channels_last", 0);
}

/* In any layout, the state that is returned is like the one that was given. */
static gcost_status causal_conv_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *past = gcost_input(node, 3);
    gcost_shape *out = gcost_edit_shape(node->out[0]);
    if (has_standard_layout(node)) {
        GCOST_TRY(gcost_onnx_causal_conv_shape(node, err));
        add_state_window(node);
    } else {
        GCOST_TRY(gcost_same_shape(node, err));
        if (out->rank > 0 && gcost_attr_int(node, "input_channels", 0))
            out->dim[out->rank - 1] = gcost_dim_at(node->in[1]->shape, 0);
    }
    if (past)
        gcost_set_type(gcost_output(node, 1), past->dtype, past->shape);
    return GCOST_OK;
}

/* In the other layouts, each channel is described as a product of its patches and its kernel. */
static void causal_conv_work(gcost_node *node)
{
    if (has_standard_layout(node)) {
        gcost_onnx_causal_conv_work(node);
        return;
    }
    const gcost_shape *weight = node->in[1]->shape;
    const gcost_dim channels = gcost_dim_at(weight, 0), results = gcost_elements(node->out[0]);
    gcost_work *work = gcost_add_matmul(
        node, (gcost_matmul){channels, gcost_div(results, channels), gcost_exact(1),
                             gcost_shape_product(weight, 1, weight->rank)});
    gcost_onnx_count(gcost_with_bias(work, gcost_input(node, 2)), results,
                     gcost_ort_activation_flops(gcost_attr_string(node, "activation", "")));
}

/* T5's table [buckets, heads] gives a bias [1, heads, queries, keys]. */
static gcost_status position_bias_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 2, 2, "the table", err));
    gcost_set_type(node->out[0], node->in[0]->dtype,
                   &GCOST_SHAPE(gcost_exact(1), node->in[0]->shape->dim[1],
                                gcost_onnx_int(node, 1, gcost_unknown()),
                                gcost_onnx_int(node, 2, gcost_unknown())));
    return GCOST_OK;
}

static const char projecting_roles[] = "dwi" /* 0-2: input, weights, bias */
                                       "m"   /* 3: mask_index */
                                       "h"   /* 4: past */
                                       "m"   /* 5: attention_bias */
                                       "c";  /* 6: past_sequence_length */

static const char quantized_roles[] = "dwi" /* 0-2: input, weight, bias */
                                      "zz"  /* 3-4: input_scale, weight_scale */
                                      "m"   /* 5: mask_index */
                                      "zz"  /* 6-7: input_zero_point, weight_zero_point */
                                      "h";  /* 8: past */

static const char multi_head_roles[] = "qkv" /* 0-2: query, key, value */
                                       "i"   /* 3: bias */
                                       "mm"  /* 4-5: key_padding_mask, attention_bias */
                                       "hh"  /* 6-7: past_key, past_value */
                                       "cc"; /* 8-9: past_sequence_length, cache_indirection */

static const char decoding_roles[] =
    "qkv" /* 0-2: query, key, value */
    "mm"  /* 3-4: mask_index, attention_bias */
    "hh"  /* 5-6: past_key, past_value */
    "ccc" /* 7-9: past_sequence_length, beam_width, cache_indirection */
    "i";  /* 10: bias */

static const char group_query_roles[] =
    "qkv" /* 0-2: query, key, value */
    "hh"  /* 3-4: past_key, past_value */
    "bc"  /* 5-6: seqlens_k, total_sequence_length */
    "bbb" /* 7-9: cos_cache, sin_cache, position_ids */
    "m"   /* 10: attention_bias */
    "n"   /* 11: head_sink */
    "zz"  /* 12-13: the caches' scales */
    "nn"  /* 14-15: the scales of the query's and the key's norms */
    "b";  /* 16: any later one */

static const char block_sparse_roles[] =
    "qkv"  /* 0-2: query, key, value */
    "hh"   /* 3-4: past_key, past_value */
    "mm"   /* 5-6: block_row_indices, block_col_indices */
    "c"    /* 7: total_sequence_length */
    "bbb"; /* 8-10: key_total_sequence_lengths, cos_cache, sin_cache */

const gcost_op gcost_ort_attention_ops[] = {
    {.name = "Attention",
     .inputs = {2, 7},
     .shape = projecting_shape,
     .work = projecting_work,
     .roles = projecting_roles,
     .flags = GCOST_CONTRACTS},
    {.name = "QAttention",
     .inputs = {5, 9},
     .shape = projecting_shape,
     .work = projecting_work,
     .roles = quantized_roles,
     .flags = GCOST_CONTRACTS,
     .variant = QUANTIZED},
    GCOST_CONTRACTION("MultiHeadAttention", 1, 10, multi_head_shape, multi_head_work,
                      multi_head_roles),
    {.name = "DecoderMaskedMultiHeadAttention",
     .inputs = {1, 11},
     .shape = multi_head_shape,
     .work = multi_head_work,
     .roles = decoding_roles,
     .flags = GCOST_CONTRACTS,
     .variant = DECODING},
    GCOST_CONTRACTION("GroupQueryAttention", 1, 0, group_query_shape, group_query_work,
                      group_query_roles),
    GCOST_CONTRACTION("SparseAttention", 1, 11, block_sparse_shape, block_sparse_work,
                      block_sparse_roles),
    GCOST_CONTRACTION("LinearAttention", 3, 6, linear_attention_shape,
                      gcost_onnx_linear_attention_work, "qkvud"),
    GCOST_CONTRACTION("CausalConvWithState", 2, 4, causal_conv_shape, causal_conv_work, "dwiu"),
    {.name = "RelativePositionBias",
     .inputs = {3, 3},
     .shape = position_bias_shape,
     .work = gcost_gather_work,
     .roles = "wc"},
    {.name = "GemmaRotaryEmbedding",
     .inputs = {5, 5},
     .shape = gemma_rotary_shape,
     .work = gemma_rotary_work,
     .roles = "bd"},
    {.name = "MRotaryEmbedding",
     .inputs = {4, 4},
     .shape = gcost_same_shape,
     .work = gcost_onnx_rotary_work,
     .roles = "dcb"},
    {.name = "RotaryEmbedding",
     .inputs = {4, 4},
     .shape = gcost_same_shape,
     .work = gcost_onnx_rotary_work,
     .roles = "dcb"},
    {0},
};
