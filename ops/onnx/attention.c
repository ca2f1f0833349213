/* Attention, its recurrent linear form, and rotary position embedding. */
#include "ops/onnx/families.h"

gcost_status gcost_onnx_heads(const gcost_node *node, const gcost_tensor *tensor,
                              const char *attribute, gcost_heads *out, gcost_error *err)
{
    const gcost_dim *dim = tensor->shape->dim;
    GCOST_TRY(gcost_need_rank(tensor, 3, 4, "a query, key or value", err));
    if (tensor->shape->rank == 4) {
        *out = (gcost_heads){dim[0], dim[1], dim[2], dim[3]};
        return GCOST_OK;
    }
    int64_t heads = 0;
    GCOST_TRY(gcost_onnx_positive(node, attribute, &heads, err));
    *out = (gcost_heads){.batch = dim[0], .heads = gcost_exact(heads), .length = dim[1]};
    return gcost_onnx_divide(dim[2], heads, "the width", &out->size, err);
}

gcost_status gcost_onnx_attend(const gcost_heads *query, const gcost_heads *key,
                               const gcost_heads *value, gcost_attention *out, gcost_error *err)
{
    GCOST_TRY(gcost_need_equal(query->size, key->size, "the head sizes of query and key", err));
    GCOST_TRY(gcost_need_equal(key->length, value->length, "the lengths of key and value", err));
    gcost_dim group = {0};
    if (gcost_is_exact(key->heads))
        GCOST_TRY(gcost_onnx_divide(query->heads, key->heads.size, "the number of query heads",
                                    &group, err));
    *out = (gcost_attention){.batch = query->batch,
                             .heads = query->heads,
                             .kv_heads = key->heads,
                             .queries = query->length,
                             .keys = key->length,
                             .head_size = gcost_surer(query->size, key->size),
                             .value_size = value->size};
    return GCOST_OK;
}

gcost_status gcost_onnx_check_cache(const gcost_node *node, size_t first, const gcost_attention *a,
                                    int per_element, gcost_error *err)
{
    for (size_t i = 0; i < 2; i++) {
        const gcost_tensor *past = gcost_input(node, first + i);
        if (!past)
            continue;
        GCOST_TRY(gcost_need_rank(past, 4, 4, "the cache", err));
        const gcost_dim size = i ? a->value_size : a->head_size;
        const gcost_shape wanted = GCOST_SHAPE(a->batch, a->kv_heads, past->shape->dim[2],
                                               gcost_ceil_div(size, gcost_exact(per_element)));
        for (int axis = 0; axis < 4; axis++)
            if (gcost_dims_conflict(past->shape->dim[axis], wanted.dim[axis]))
                return gcost_bad_model(err,
                                       "the cache '%s' is %s, but the batch, heads and head size "
                                       "of the new %s need %s",
                                       past->name, gcost_shape_text(past->shape).text,
                                       i ? "values" : "keys", gcost_shape_text(&wanted).text);
    }
    return GCOST_OK;
}

void gcost_onnx_attention_outputs(gcost_node *node, const gcost_attention *a, gcost_dim cached,
                                  gcost_dtype key_dtype, gcost_dtype value_dtype)
{
    const gcost_dtype dtype = node->in[0]->dtype;
    gcost_set_type(node->out[0], dtype,
                   &GCOST_SHAPE(a->batch, a->queries, gcost_mul(a->heads, a->value_size)));
    gcost_set_type(gcost_output(node, 1), key_dtype,
                   &GCOST_SHAPE(a->batch, a->kv_heads, cached, a->head_size));
    gcost_set_type(gcost_output(node, 2), value_dtype,
                   &GCOST_SHAPE(a->batch, a->kv_heads, cached, a->value_size));
    gcost_set_type(gcost_output(node, 3), dtype,
                   &GCOST_SHAPE(a->batch, a->heads, a->queries, a->keys));
}

static gcost_status attention_shape(gcost_node *node, gcost_error *err)
{
    gcost_heads query = {0}, key = {0}, value = {0};
    gcost_attention a = {0};
    GCOST_TRY(gcost_onnx_heads(node, node->in[0], "q_num_heads", &query, err));
    GCOST_TRY(gcost_onnx_heads(node, node->in[1], "kv_num_heads", &key, err));
    GCOST_TRY(gcost_onnx_heads(node, node->in[2], "kv_num_heads", &value, err));
    GCOST_TRY(gcost_onnx_attend(&query, &key, &value, &a, err));
    const gcost_tensor *past = gcost_input(node, 4);
    GCOST_TRY(gcost_onnx_check_cache(node, 4, &a, 1, err));
    if (past)
        a.keys = gcost_add(a.keys, past->shape->dim[2]);
    gcost_onnx_attention_outputs(node, &a, a.keys, node->in[1]->dtype, node->in[2]->dtype);
    if (node->in[0]->shape->rank == 4)
        *gcost_edit_shape(node->out[0]) = GCOST_SHAPE(a.batch, a.heads, a.queries, a.value_size);
    return gcost_keep_geometry(node, &a, sizeof a, err);
}

static void attention_work(gcost_node *node)
{
    gcost_add_attention(node, *(const gcost_attention *)node->geometry)->traits |=
        (gcost_attr_int(node, "is_causal", 0) ? GCOST_CAUSAL : 0) |
        (gcost_input(node, 3) ? GCOST_MASKED : 0);
}

/* Each of `kv_heads` heads holds a state [head_size, value_size], and `heads` heads read them. */
gcost_status gcost_onnx_linear_attention_shape(gcost_node *node, gcost_error *err)
{
    for (size_t i = 0; i < 3; i++)
        GCOST_TRY(gcost_need_rank(node->in[i], 3, 3, "a query, key or value", err));
    const char *value_heads =
        gcost_attr_int(node, "v_num_heads", 0) ? "v_num_heads" : "kv_num_heads";
    gcost_heads query = {0}, value = {0};
    GCOST_TRY(gcost_onnx_heads(node, node->in[0], "q_num_heads", &query, err));
    GCOST_TRY(gcost_onnx_heads(node, node->in[2], value_heads, &value, err));
    const gcost_attention a = {.batch = query.batch,
                               .heads = gcost_max(query.heads, value.heads),
                               .kv_heads = value.heads,
                               .queries = query.length,
                               .head_size = query.size,
                               .value_size = value.size};
    const gcost_tensor *past = gcost_input(node, 3);
    const gcost_dtype dtype = node->in[0]->dtype, state_dtype = past ? past->dtype : dtype;
    gcost_shape state = GCOST_SHAPE(a.batch, a.kv_heads, a.head_size, a.value_size);
    gcost_set_type(node->out[0], dtype,
                   &GCOST_SHAPE(a.batch, a.queries, gcost_mul(a.heads, a.value_size)));
    gcost_set_type(gcost_output(node, 1), state_dtype, &state);
    gcost_shape_insert(&state, 1, a.queries);
    gcost_set_type(gcost_output(node, 2), state_dtype, &state);
    return gcost_keep_geometry(node, &a, sizeof a, err);
}

/* For each token the state decays if it is gated, is read with the key under the delta rule, gains
 * the product of key and value, and is read with the query. */
void gcost_onnx_linear_attention_work(gcost_node *node)
{
    const gcost_attention *a = node->geometry;
    const char *rule = gcost_attr_string(node, "update_rule", "gated_delta");
    const gcost_dim states = gcost_mul(a->batch, a->kv_heads);
    if (strstr(rule, "delta"))
        gcost_add_matmul(node, (gcost_matmul){states, a->queries, a->value_size, a->head_size});
    gcost_work *update =
        gcost_add_matmul(node, (gcost_matmul){states, a->head_size, a->value_size, a->queries});
    update->traits |= GCOST_SEQUENTIAL;
    gcost_read_whole(node, node->in[2]);
    gcost_onnx_count(update, update->macs, strstr(rule, "gated") != NULL);
    gcost_add_matmul(node, (gcost_matmul){gcost_mul(a->batch, a->heads), a->queries, a->value_size,
                                          a->head_size});
    gcost_read_whole(node, node->in[0]);
}

void gcost_onnx_rotary_work(gcost_node *node)
{
    const gcost_dim elements = gcost_elements(node->in[0]);
    gcost_add_map(node, elements, 1, GCOST_FLOPS_ROTARY, 0);
}

static const char attention_roles[] = "qkv" /* 0-2: Q, K, V */
                                      "m"   /* 3: attn_mask */
                                      "hh"  /* 4-5: past_key, past_value */
                                      "c";  /* 6: nonpad_kv_seqlen */

const gcost_op gcost_onnx_attention_ops[] = {
    GCOST_CONTRACTION("Attention", 3, 7, attention_shape, attention_work, attention_roles),
    GCOST_CONTRACTION("LinearAttention", 3, 6, gcost_onnx_linear_attention_shape,
                      gcost_onnx_linear_attention_work, "qkvud"),
    {.name = "RotaryEmbedding",
     .inputs = {3, 4},
     .shape = gcost_same_shape,
     .work = gcost_onnx_rotary_work,
     .roles = "dbbc"},
    {0},
};
