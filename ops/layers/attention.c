/* Attention, and the cache that it writes and reads in place. */
#include "ops/layers/families.h"

/* cache(x, past) makes room for `features` values of each token that a window of `window` keeps:
 * [batch, layers, tokens, features]. Without `past` it holds x's tokens alone. Nothing is written.
 */
static gcost_status cache_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    const gcost_dim *in = node->in[0]->shape->dim, window = gcost_layer_size(node, "window");
    const gcost_dim tokens = gcost_add(in[1], gcost_layer_past(node, 1));
    gcost_set_type(node->out[0], node->in[0]->dtype,
                   &GCOST_SHAPE(in[0], gcost_layer_size(node, "layers"),
                                window.size ? gcost_min(tokens, window) : tokens,
                                gcost_layer_size(node, "features")));
    return GCOST_OK;
}

/* rotary(query, key) turns `turned` of each token's features. */
static gcost_status rotary_shape(gcost_node *node, gcost_error *err)
{
    gcost_set_type(node->out[1], node->in[1]->dtype, node->in[1]->shape);
    return gcost_same_shape(node, err);
}

static void rotary_work(gcost_node *node)
{
    gcost_add_work(node, GCOST_WORK_ELEMENTWISE)->other_flops =
        gcost_times(gcost_mul(gcost_layer_rows(node->in[0]), gcost_layer_size(node, "turned")),
                    GCOST_FLOPS_ROTARY);
    node->eager = &gcost_eager_rotary;
}

enum { QUERY, KEY, VALUE, CACHE, PAST, MASK, WEIGHT };

/* A window holds a query's own key too. */
static gcost_dim cached_keys(const gcost_node *node)
{
    const gcost_dim past = gcost_layer_past(node, PAST), window = gcost_layer_size(node, "window");
    return window.size ? gcost_min(past, gcost_plus(window, -1)) : past;
}

static gcost_attention geometry_of(const gcost_node *node)
{
    const gcost_dim *query = node->in[QUERY]->shape->dim;
    return (gcost_attention){.batch = query[0],
                             .heads = gcost_layer_size(node, "heads"),
                             .kv_heads = gcost_layer_size(node, "kv_heads"),
                             .queries = query[1],
                             .keys = gcost_add(node->in[KEY]->shape->dim[1], cached_keys(node)),
                             .head_size = gcost_layer_size(node, "head_size"),
                             .value_size = gcost_layer_size(node, "value_size"),
                             .window = gcost_attr_int(node, "window", 0)};
}

static void read_cache(gcost_node *node, gcost_dim tokens)
{
    const gcost_tensor *cache = gcost_input(node, CACHE);
    if (cache)
        gcost_read_part(node, cache, tokens, gcost_shape_product(cache->shape, 1, 3));
}

static void add_cache_write(gcost_node *node)
{
    gcost_work *copy = gcost_add_work(node, GCOST_WORK_COPY);
    copy->traits |= GCOST_CACHE_WRITE;
    copy->read = copy->written =
        gcost_add(gcost_elements(node->in[KEY]), gcost_elements(node->in[VALUE]));
    gcost_read_whole(node, node->in[KEY]);
    gcost_read_whole(node, node->in[VALUE]);
}

static gcost_work *add_attention(gcost_node *node, gcost_attention geometry)
{
    gcost_work *work = gcost_add_attention(node, geometry);
    work->dtype = node->out[0]->dtype;
    if (gcost_attr_int(node, "causal", 0))
        work->traits |= GCOST_CAUSAL;
    if (gcost_input(node, MASK) || gcost_attr_int(node, "biased", 0))
        work->traits |= GCOST_MASKED;
    return work;
}

/* attention(query, key, value, cache, past, mask, sinks). `dropout` matters only in training. */
static void attention_work(gcost_node *node)
{
    if (gcost_input(node, CACHE))
        add_cache_write(node);
    const gcost_attention a = geometry_of(node);
    /* SDPA takes shared key heads only without a mask, and keys beyond a window need one. */
    const bool masked = add_attention(node, a)->traits & GCOST_MASKED ||
                        (a.window && a.keys.size > a.window) ||
                        gcost_attr_int(node, "lacks_sdpa", 0);
    node->eager = gcost_eager_attention(node, gcost_input(node, CACHE),
                                        masked && a.kv_heads.size < a.heads.size);
    gcost_read_whole(node, node->in[QUERY]);
    gcost_read_whole(node, gcost_input(node, WEIGHT));
    read_cache(node, cached_keys(node));
}

/* The same operands. The first call writes the encoder's keys and values, and later ones read them.
 */
static void cross_attention_work(gcost_node *node)
{
    const bool cached = gcost_layer_past(node, PAST).size > 0;
    gcost_attention geometry = geometry_of(node);
    geometry.keys = node->in[KEY]->shape->dim[1];
    add_attention(node, geometry);
    node->eager = gcost_eager_attention(node, false, false);
    read_cache(node, cached ? geometry.keys : gcost_exact(0));
    for (size_t i = KEY; cached && i <= VALUE; i++)
        gcost_read_part(node, node->in[i], gcost_exact(0), gcost_exact(1));
}

/* extend_latents(-, rotary key, latent, cache, past) writes the new tokens into the cache, and
 * gives the two for all tokens. */
static gcost_status extend_shape(gcost_node *node, gcost_error *err)
{
    (void)err;
    for (size_t i = 0; i < 2; i++) {
        const gcost_tensor *in = node->in[KEY + i];
        gcost_set_type(node->out[i], in->dtype, in->shape);
        gcost_edit_shape(node->out[i])->dim[1] = gcost_add(in->shape->dim[1], cached_keys(node));
    }
    return GCOST_OK;
}

static void extend_work(gcost_node *node)
{
    gcost_copy_work(node);
    read_cache(node, cached_keys(node));
}

/* A matrix for each head, from `k` features to `n`, in a part of the weight. */
static void add_head_product(gcost_node *node, const gcost_attention *a, gcost_dim n, gcost_dim k)
{
    gcost_add_matmul(node, (gcost_matmul){a->heads, gcost_mul(a->batch, a->queries), n, k});
}

/* latent_attention(query, rotary key, latent, cache, past, -, weight, weight), as engines run it.
 * For one new token, the weight's two halves are absorbed into the query and the result, and every
 * head attends to the latents themselves. For more, the weight expands each latent. */
static void latent_attention_work(gcost_node *node)
{
    gcost_attention a = geometry_of(node);
    const gcost_dim rotary = gcost_layer_features(node->in[KEY]);
    const gcost_dim rank = gcost_layer_features(node->in[VALUE]);
    const gcost_dim plain = gcost_sub(a.head_size, rotary), both = gcost_add(plain, a.value_size);
    add_cache_write(node);
    if (!gcost_dim_is(a.queries, 1)) {
        gcost_add_matmul(node, (gcost_matmul){gcost_exact(1), gcost_mul(a.batch, a.keys),
                                              gcost_mul(a.heads, both), rank});
        gcost_read_whole(node, node->in[WEIGHT]);
        gcost_read_part(node, node->in[WEIGHT + 1], gcost_exact(0), both);
        read_cache(node, cached_keys(node));
        add_attention(node, a);
        gcost_read_whole(node, node->in[QUERY]);
        return;
    }
    add_head_product(node, &a, rank, plain);
    gcost_read_whole(node, node->in[QUERY]);
    gcost_read_part(node, node->in[WEIGHT], plain, both);

    gcost_attention absorbed = a;
    absorbed.kv_heads = gcost_exact(1);
    absorbed.head_size = gcost_add(rank, rotary);
    absorbed.value_size = rank;
    gcost_work *work = add_attention(node, absorbed);
    work->traits |= GCOST_LATENT;
    work->read = gcost_mul3(a.batch, gcost_add(a.heads, a.keys), absorbed.head_size);
    read_cache(node, cached_keys(node));

    add_head_product(node, &a, a.value_size, rank);
    gcost_read_part(node, node->in[WEIGHT + 1], a.value_size, both);
}

#define ATTENTION(op, work_rule, input_roles)                                                      \
    {                                                                                              \
        (op), .shape = gcost_layer_features_shape, .work = (work_rule), .roles = (input_roles),    \
              .flags = GCOST_CONTRACTS                                                             \
    }

const gcost_op gcost_layer_attention_ops[] = {
    {"cache", .shape = cache_shape, .roles = "-s"},
    {"rotary", .shape = rotary_shape, .work = rotary_work},
    ATTENTION("attention", attention_work, "qkvhsmn"),
    ATTENTION("cross_attention", cross_attention_work, "qkvhs"),
    ATTENTION("latent_attention", latent_attention_work, "qkvhsmw"),
    {"extend_latents", .shape = extend_shape, .work = extend_work, .roles = "dkvhs",
     .traits = GCOST_CONCAT},
    {0},
};
