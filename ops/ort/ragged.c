/* ONNX Runtime's attention over sequences that are laid end to end, with no padding. */
#include "ops/ort/families.h"
#include "ops/resolver/resolver.h"

/* `attention` describes a typical sequence, and `pairs` counts the queries by keys of them all. */
typedef struct {
    gcost_attention attention;
    gcost_dim tokens, pairs, all_keys;
} ragged;

static gcost_status keep_ragged(gcost_node *node, ragged *r, gcost_error *err)
{
    gcost_attention *a = &r->attention;
    a->queries = gcost_ceil_div(r->tokens, a->batch);
    if (!gcost_is_known(r->pairs))
        r->pairs = gcost_mul(r->tokens, a->keys);
    if (!gcost_is_known(r->all_keys))
        r->all_keys = gcost_mul(a->batch, a->keys);
    if (gcost_is_exact(r->tokens) && r->pairs.certainty == GCOST_BOUND)
        gcost_add_gap(node, GCOST_GAP_BOUND, NULL, NULL);
    gcost_set_type(node->out[0], node->in[0]->dtype,
                   &GCOST_SHAPE(r->tokens, gcost_mul(a->heads, a->value_size)));
    return gcost_keep_geometry(node, r, sizeof *r, err);
}

static gcost_work *add_ragged(gcost_node *node)
{
    const ragged *r = node->geometry;
    const gcost_attention *a = &r->attention;
    const gcost_dim scores = gcost_mul(r->pairs, a->heads);
    gcost_work *work = gcost_add_attention(node, *a);
    work->macs = gcost_mul(scores, gcost_add(a->head_size, a->value_size));
    work->other_flops = gcost_times(scores, 1 + GCOST_FLOPS_SOFTMAX);
    work->written = gcost_elements(node->out[0]);
    return work;
}

/* The tokens' offsets have the padded shape. Unless nothing was padding, that bounds each length.
 */
static gcost_status keep_unpadded(gcost_node *node, const gcost_tensor *offsets, gcost_attention a,
                                  gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(offsets, 2, 2, "token_offset", err));
    ragged r = {a, node->in[0]->shape->dim[0]};
    const gcost_dim *padded = offsets->shape->dim;
    r.attention.batch = padded[0];
    r.attention.keys = gcost_dims_equal(r.tokens, gcost_elements(offsets)) ? padded[1]
                       : gcost_dim_is(padded[0], 1)                        ? r.tokens
                                                    : gcost_at_most(gcost_min(padded[1], r.tokens));
    return keep_ragged(node, &r, err);
}

static gcost_status projecting_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 2, 2, "the input", err));
    gcost_attention a = {0};
    GCOST_TRY(gcost_ort_projected_heads(node, &a, err));
    return keep_unpadded(node, node->in[3], a, err);
}

static void projecting_work(gcost_node *node)
{
    gcost_with_bias(gcost_add_product(node, node->in[0]->shape, node->in[1]->shape), true);
    add_ragged(node)->traits |= gcost_input(node, 5) ? GCOST_MASKED : 0;
}

/* A query [tokens, heads, 3, size] holds the key and the value too. */
static gcost_status multi_head_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *query = node->in[0], *value = gcost_input(node, 2);
    int64_t heads = 0;
    GCOST_TRY(gcost_onnx_positive(node, "num_heads", &heads, err));
    GCOST_TRY(gcost_need_rank(query, value ? 2 : 4, value ? 2 : 4, "the query", err));
    gcost_attention a = {.heads = gcost_exact(heads), .kv_heads = gcost_exact(heads)};
    a.head_size = a.value_size = gcost_dim_at(query->shape, -1);
    if (value) {
        GCOST_TRY(
            gcost_onnx_divide(query->shape->dim[1], heads, "the query's width", &a.head_size, err));
        GCOST_TRY(gcost_onnx_divide(gcost_dim_at(value->shape, -1), heads, "the value's width",
                                    &a.value_size, err));
    }
    return keep_unpadded(node, gcost_input(node, 4), a, err);
}

static void multi_head_work(gcost_node *node)
{
    gcost_work *work = add_ragged(node);
    work->traits |= gcost_input(node, 6) ? GCOST_MASKED : 0;
    for (size_t i = 0; i < 3 && gcost_input(node, 3); i++)
        gcost_onnx_count(work, gcost_elements(gcost_input(node, i)), 1);
}

static gcost_status unpad_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 3, 3, "the input", err));
    const gcost_dim *in = node->in[0]->shape->dim;
    gcost_set_type(node->out[0], node->in[0]->dtype,
                   &GCOST_SHAPE(gcost_at_most(gcost_mul(in[0], in[1])), in[2]));
    gcost_set_type(gcost_output(node, 1), GCOST_INT32, &GCOST_SHAPE(in[0], in[1]));
    gcost_set_type(gcost_output(node, 2), GCOST_INT32, &GCOST_SHAPE(gcost_plus(in[0], 1)));
    gcost_set_type(gcost_output(node, 3), GCOST_INT32, &GCOST_SHAPE(gcost_exact(1)));
    return GCOST_OK;
}

static gcost_status pad_shape(gcost_node *node, gcost_error *err)
{
    GCOST_TRY(gcost_need_rank(node->in[0], 2, 2, "the input", err));
    GCOST_TRY(gcost_need_rank(node->in[1], 2, 2, "token_offset", err));
    gcost_set_type(node->out[0], node->in[0]->dtype, node->in[1]->shape);
    gcost_shape_append(gcost_edit_shape(node->out[0]), node->in[0]->shape->dim[1]);
    return GCOST_OK;
}

enum { KEY_CACHE = 3, STARTS = 5, PAST_LENGTHS = 6, BLOCK_TABLE = 7, QUERY_NORM = 12 };

/* Where the lengths are given, each sequence's new tokens meet those and its past. */
static void count_pairs(const gcost_node *node, ragged *r)
{
    const gcost_dim batch = r->attention.batch;
    if (!gcost_is_exact(batch) || batch.size < 1 || batch.size > GCOST_MAX_VALUES)
        return;
    gcost_dim pairs = gcost_exact(0), keys = gcost_exact(0);
    for (int64_t i = 0; i < batch.size; i++) {
        const gcost_dim past = gcost_as_dim(gcost_value_at(node->in[PAST_LENGTHS], i));
        const gcost_dim fresh =
            batch.size == 1 ? r->tokens
                            : gcost_sub(gcost_as_dim(gcost_value_at(node->in[STARTS], i + 1)),
                                        gcost_as_dim(gcost_value_at(node->in[STARTS], i)));
        if (!gcost_is_exact(past) || !gcost_is_exact(fresh) || past.size < 0 || fresh.size < 0)
            return;
        keys = gcost_add(keys, gcost_add(past, fresh));
        pairs = gcost_add(pairs, gcost_mul(fresh, gcost_add(past, fresh)));
    }
    r->pairs = pairs;
    r->all_keys = keys;
    r->attention.keys = gcost_ceil_div(keys, batch);
}

/* The cache is [blocks, block size, heads, size], and is updated in place. A sequence has no more
 * keys than its row of the block table has room for. */
static gcost_status paged_shape(gcost_node *node, gcost_error *err)
{
    const gcost_tensor *cache = gcost_input(node, KEY_CACHE),
                       *table = gcost_input(node, BLOCK_TABLE);
    int64_t heads = 0, kv_heads = 0;
    GCOST_TRY(gcost_need_rank(node->in[0], 2, 2, "the query", err));
    GCOST_TRY(gcost_need_rank(cache, 4, 4, "the key cache", err));
    GCOST_TRY(gcost_need_rank(table, 2, 2, "the block table", err));
    GCOST_TRY(gcost_onnx_positive(node, "num_heads", &heads, err));
    GCOST_TRY(gcost_onnx_positive(node, "kv_num_heads", &kv_heads, err));
    ragged r = {{.batch = table->shape->dim[0],
                 .heads = gcost_exact(heads),
                 .kv_heads = gcost_exact(kv_heads),
                 .keys = gcost_at_most(gcost_mul(table->shape->dim[1], cache->shape->dim[1]))},
                node->in[0]->shape->dim[0]};
    gcost_attention *a = &r.attention;
    const gcost_dim parts =
        gcost_add(a->heads, gcost_times(a->kv_heads, gcost_input(node, 1) ? 0 : 2));
    GCOST_TRY(gcost_onnx_divide(node->in[0]->shape->dim[1], parts.size, "the query's width",
                                &a->head_size, err));
    GCOST_TRY(gcost_need_equal(cache->shape->dim[2], a->kv_heads,
                               "the heads of the cache and of the keys", err));
    if (cache->dtype != GCOST_UINT8) /* which holds two values in a byte */
        GCOST_TRY(gcost_need_equal(cache->shape->dim[3], a->head_size,
                                   "the head sizes of the cache and of the keys", err));
    const int64_t value_size = gcost_attr_int(node, "v_head_size", 0);
    a->value_size = value_size > 0 ? gcost_exact(value_size) : a->head_size;
    count_pairs(node, &r);
    for (size_t i = 0; i < 2; i++)
        gcost_forward(gcost_output(node, 1 + i), gcost_input(node, KEY_CACHE + i));
    return keep_ragged(node, &r, err);
}

static void paged_work(gcost_node *node)
{
    const ragged *r = node->geometry;
    const gcost_attention *a = &r->attention;
    const gcost_dim turned = gcost_mul3(r->tokens, a->head_size, gcost_add(a->heads, a->kv_heads));
    gcost_work *work = add_ragged(node);
    work->traits |= gcost_attr_int(node, "is_causal", 1) ? GCOST_CAUSAL : 0;
    gcost_onnx_count(work, turned,
                     (gcost_attr_int(node, "do_rotary", 0) ? GCOST_FLOPS_ROTARY : 0) +
                         (gcost_input(node, QUERY_NORM) ? GCOST_FLOPS_RMS_NORM : 0));
    for (size_t i = 0; i < 2; i++)
        gcost_read_part(node, gcost_input(node, KEY_CACHE + i), r->all_keys,
                        gcost_shape_product(node->in[KEY_CACHE]->shape, 0, 2));
}

enum { SEQUENCE_STARTS = 3, FIRST_STATE = 6 };

/* The operands are [tokens, heads, size], or [batch, length, heads, size]. */
static gcost_status delta_shape(gcost_node *node, gcost_error *err)
{
    const gcost_shape *key = node->in[1]->shape, *value = node->in[2]->shape;
    const gcost_tensor *starts = gcost_input(node, SEQUENCE_STARTS),
                       *state = gcost_input(node, FIRST_STATE);
    for (size_t i = 0; i < 3; i++)
        GCOST_TRY(gcost_need_rank(node->in[i], 3, 4, "a query, key or value", err));
    const gcost_attention a = {.batch = gcost_exact(1),
                               .heads = gcost_dim_at(value, -2),
                               .kv_heads = gcost_dim_at(value, -2),
                               .queries = gcost_shape_product(value, 0, value->rank - 2),
                               .head_size = gcost_dim_at(key, -1),
                               .value_size = gcost_dim_at(value, -1)};
    const gcost_dim batch = starts             ? gcost_plus(gcost_elements(starts), -1)
                            : value->rank == 4 ? value->dim[0]
                            : state            ? gcost_dim_at(state->shape, 0)
                                               : gcost_unknown();
    const gcost_dim captured = gcost_add(gcost_mul(a.heads, gcost_plus(a.value_size, 1)),
                                         gcost_mul(gcost_dim_at(key, -2), a.head_size));
    gcost_set_type(node->out[0], node->in[0]->dtype, value);
    gcost_set_type(gcost_output(node, 1), GCOST_FLOAT32,
                   &GCOST_SHAPE(batch, a.heads, a.value_size, a.head_size));
    gcost_set_type(
        gcost_output(node, 2), GCOST_FLOAT32,
        &GCOST_SHAPE(batch,
                     gcost_times(captured, gcost_attr_int(node, "state_update_capacity", 0))));
    return gcost_keep_geometry(node, &a, sizeof a, err);
}

static const char multi_head_roles[] = "qkv" /* 0-2: query, key, value */
                                       "i"   /* 3: bias */
                                       "cc"  /* 4-5: token_offset, cumulative_sequence_length */
                                       "m";  /* 6: attention_bias */

static const char paged_roles[] =
    "qkv" /* 0-2: query, key, value */
    "hh"  /* 3-4: key_cache, value_cache */
    "ccc" /* 5-7: cumulative_sequence_length, past_seqlens, block_table */
    "bb"  /* 8-9: cos_cache, sin_cache */
    "c"   /* 10: slot_mapping */
    "nnn" /* 11-13: head_sink, q_norm_weight, k_norm_weight */
    "zz"  /* 14-15: k_scale, v_scale */
    "b";  /* 16: attention_metadata */

static const char delta_roles[] = "qkv" /* 0-2: query, key, value */
                                  "c"   /* 3: where each sequence starts */
                                  "dd"  /* 4-5: the gates */
                                  "u"   /* 6: the first state */
                                  "nn"  /* 7-8: the gates' parameters */
                                  "c";  /* 9: the settings */

const gcost_op gcost_ort_ragged_ops[] = {
    GCOST_CONTRACTION("PackedAttention", 5, 6, projecting_shape, projecting_work, "dwiccm"),
    GCOST_CONTRACTION("PackedMultiHeadAttention", 1, 7, multi_head_shape, multi_head_work,
                      multi_head_roles),
    GCOST_CONTRACTION("PagedAttention", 1, 0, paged_shape, paged_work, paged_roles),
    GCOST_CONTRACTION("GatedDeltaNet", 3, 11, delta_shape, gcost_onnx_linear_attention_work,
                      delta_roles),
    {.name = "RemovePadding",
     .inputs = {2, 2},
     .shape = unpad_shape,
     .work = gcost_gather_work,
     .roles = "db"},
    {.name = "RestorePadding",
     .inputs = {2, 2},
     .shape = pad_shape,
     .work = gcost_gather_work,
     .roles = "db"},
    {0},
};
