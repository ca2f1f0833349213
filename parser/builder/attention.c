/* A layer's attention: grouped, latent, or to an encoder's result. */
#include "parser/builder/builder.h"

enum { QUERY, KEY, VALUE };

static gcost_node_plan attention_plan(gcost_builder *b, const char *op, const gcost_scope *scope,
                                      bool own)
{
    const gcost_stack *s = b->stack;
    return (gcost_node_plan){op, scope, "attention",
                             .settings = {{"features", s->heads * s->value_size},
                                          {"heads", s->heads},
                                          {"kv_heads", s->kv_heads},
                                          {"head_size", s->head_size},
                                          {"value_size", s->value_size},
                                          {"window", own ? b->layer->window : 0},
                                          {"causal", own && s->causal},
                                          {"biased", own && s->biased_scores},
                                          {"lacks_sdpa", s->lacks_sdpa},
                                          {"narrow_softmax", s->narrow_softmax}},
                             .attribute = gcost_probability(b, "dropout", s->attention_dropout)};
}

enum { CACHE_OPERAND = 3, PAST_OPERAND, MASK_OPERAND, WEIGHT_OPERAND };

static gcost_flow attend(gcost_builder *b, gcost_node_plan *plan, const gcost_flow *heads)
{
    for (int i = QUERY; i <= VALUE; i++)
        plan->in[i] = heads[i].value;
    return (gcost_flow){*gcost_add_node(b, plan), b->stack->heads * b->stack->value_size};
}

static gcost_value *own_cache(gcost_builder *b, const gcost_scope *scope, gcost_flow x)
{
    return gcost_keep(
        b,
        (gcost_node_plan){
            "cache", scope, "cache", {x.value, b->past}, {{"window", b->layer->window}}},
        gcost_cache_width(b->stack));
}

static void turn(gcost_builder *b, const gcost_scope *scope, gcost_flow *heads, int64_t key_heads)
{
    if (!b->layer->rotary || !b->stack->rotary_size)
        return;
    gcost_value *const *out = gcost_add_node(
        b, &(gcost_node_plan){"rotary",
                              scope,
                              "rotary",
                              {heads[QUERY].value, heads[KEY].value},
                              {{"turned", (b->stack->heads + key_heads) * b->stack->rotary_size}},
                              .more_outputs = 1});
    heads[QUERY].value = out[0];
    heads[KEY].value = out[1];
}

static gcost_flow norm_heads(gcost_builder *b, gcost_part part, gcost_flow x)
{
    const gcost_stack *s = b->stack;
    if (!gcost_has_part(b, part) || (s->norms_if_rotary && !b->layer->rotary))
        return x;
    return gcost_add_norm_at(b, gcost_part_path(b, part), s->parts[part],
                             gcost_part_storage(b, part), x,
                             s->head_norm == GCOST_NORM_ALL_HEADS ? x.features : s->head_size,
                             s->head_norm == GCOST_NORM_EACH_HEAD ? s->head_size : x.features);
}

static void project(gcost_builder *b, const gcost_scope *scope, gcost_flow x, gcost_flow *heads)
{
    const int64_t all = heads[QUERY].features + heads[KEY].features + heads[VALUE].features;
    if (gcost_has_part(b, GCOST_PART_QKV))
        gcost_split(b, gcost_part_linear(b, GCOST_PART_QKV, x, all), scope, "split", heads, 3);
    else if (gcost_merges(b, GCOST_PART_QUERY, 3))
        gcost_split(b, gcost_merged_linear(b, GCOST_PART_QUERY, "qkv_proj", x, all), scope, "split",
                    heads, 3);
    else
        for (int i = QUERY; i <= VALUE; i++)
            heads[i] = gcost_part_linear(b, GCOST_PART_QUERY + i, x, heads[i].features);
}

/* DeBERTa scores each query against the distances' keys, and each key against their queries. */
static gcost_value *score_distances(gcost_builder *b, const gcost_scope *scope,
                                    const gcost_flow *heads)
{
    gcost_value *scores[2];
    for (int i = QUERY; i <= KEY; i++) {
        const gcost_flow rows =
            gcost_part_linear(b, GCOST_PART_KEY - i, b->distances, heads[i].features);
        scores[i] = GCOST_NODE(b, 0, "distance_scores", scope, i == QUERY ? "c2p" : "p2c",
                               {heads[i].value, rows.value}, {{"heads", b->stack->heads}})
                        .value;
        scores[i] =
            GCOST_NODE(b, 0, "gather", scope, i == QUERY ? "c2p_pairs" : "p2c_pairs", {scores[i]})
                .value;
    }
    return GCOST_NODE(b, 0, "add", scope, "add_scores", {scores[QUERY], scores[KEY]}).value;
}

static gcost_flow grouped_attention(gcost_builder *b, gcost_flow x)
{
    const gcost_stack *s = b->stack;
    const gcost_scope *scope =
        gcost_part_owner(b, gcost_has_part(b, GCOST_PART_QKV) ? GCOST_PART_QKV : GCOST_PART_QUERY);
    const int64_t queries = s->heads * s->head_size;
    gcost_flow heads[] = {{NULL, s->gated_attention ? 2 * queries : queries},
                          {NULL, s->kv_heads * s->head_size},
                          {NULL, s->kv_heads * s->value_size}};
    gcost_flow halves[] = {{NULL, queries}, {NULL, queries}};
    project(b, scope, x, heads);
    if (s->gated_attention) {
        gcost_split(b, heads[QUERY], scope, "split_gate", halves, 2);
        heads[QUERY] = halves[0];
    }
    heads[QUERY] = norm_heads(b, GCOST_PART_QUERY_NORM, heads[QUERY]);
    heads[KEY] = norm_heads(b, GCOST_PART_KEY_NORM, heads[KEY]);
    turn(b, scope, heads, s->kv_heads);

    gcost_node_plan plan = attention_plan(b, "attention", scope, true);
    plan.in[CACHE_OPERAND] = own_cache(b, scope, x);
    plan.in[PAST_OPERAND] = b->past;
    plan.in[MASK_OPERAND] =
        b->distances.value ? score_distances(b, scope, heads) : b->position_bias;
    plan.in[WEIGHT_OPERAND] = gcost_part_parameter(b, GCOST_PART_SINKS, s->heads, 0);
    const gcost_flow result = attend(b, &plan, heads);
    return s->gated_attention ? gcost_activate(b, scope, "gate", "sigmoid", result, halves[1])
                              : result;
}

/* The "keys" are the part that is turned, which all heads share, and the "values" are the latents
 * from which the rest of both is expanded. */
static gcost_flow latent_attention(gcost_builder *b, gcost_flow x)
{
    const gcost_stack *s = b->stack;
    const gcost_scope *scope = gcost_part_owner(b, GCOST_PART_LATENT_DOWN);
    const int64_t expanded = s->heads * (s->head_size - s->rotary_size + s->value_size);
    gcost_flow heads[] = {x, {NULL, s->rotary_size}, {NULL, s->latent_rank}};
    if (s->query_rank)
        heads[QUERY] =
            gcost_part_norm(b, GCOST_PART_QUERY_DOWN_NORM,
                            gcost_part_linear(b, GCOST_PART_QUERY_DOWN, x, s->query_rank));
    heads[QUERY] = gcost_part_linear(b, s->query_rank ? GCOST_PART_QUERY_UP : GCOST_PART_QUERY,
                                     heads[QUERY], s->heads * s->head_size);
    gcost_split(b, gcost_part_linear(b, GCOST_PART_LATENT_DOWN, x, gcost_cache_width(s)), scope,
                "split", &heads[KEY], 2);
    heads[VALUE] = gcost_part_norm(b, GCOST_PART_LATENT_NORM, heads[VALUE]);
    turn(b, scope, heads, 1);

    gcost_value *cache = own_cache(b, scope, x);
    if (cache && b->description->options.as_engine) {
        const char *path = gcost_part_path(b, GCOST_PART_LATENT_UP);
        gcost_node_plan plan = attention_plan(b, "latent_attention", scope, true);
        plan.in[CACHE_OPERAND] = cache;
        plan.in[PAST_OPERAND] = b->past;
        plan.in[WEIGHT_OPERAND] = plan.in[WEIGHT_OPERAND + 1] = gcost_add_weight(
            b, &(gcost_weight_plan){gcost_arena_printf(&b->model->arena, "%s.weight", path),
                                    {expanded, s->latent_rank},
                                    gcost_part_storage(b, GCOST_PART_LATENT_UP)});
        return attend(b, &plan, heads);
    }
    if (cache) {
        gcost_value *const *all = gcost_add_node(
            b, &(gcost_node_plan){"extend_latents",
                                  scope,
                                  "extend_latents",
                                  {NULL, heads[KEY].value, heads[VALUE].value, cache, b->past},
                                  .more_outputs = 1});
        heads[KEY].value = all[0];
        heads[VALUE].value = all[1];
    }
    heads[VALUE] = gcost_part_linear(b, GCOST_PART_LATENT_UP, heads[VALUE], expanded);
    gcost_node_plan plan = attention_plan(b, "attention", scope, true);
    return attend(b, &plan, heads);
}

gcost_flow gcost_build_attention(gcost_builder *b, gcost_flow x)
{
    const gcost_flow mixed =
        b->stack->latent_rank ? latent_attention(b, x) : grouped_attention(b, x);
    return gcost_part_linear(b, GCOST_PART_OUTPUT, mixed, x.features);
}

gcost_flow gcost_build_cross_attention(gcost_builder *b, gcost_flow x)
{
    const gcost_stack *s = b->stack;
    const gcost_scope *scope = gcost_part_owner(b, GCOST_PART_CROSS_QUERY);
    gcost_flow heads[3] = {
        gcost_part_linear(b, GCOST_PART_CROSS_QUERY, x, s->heads * s->head_size)};
    b->opening = true;
    heads[KEY] = gcost_part_linear(b, GCOST_PART_CROSS_KEY, b->encoded, s->kv_heads * s->head_size);
    heads[VALUE] =
        gcost_part_linear(b, GCOST_PART_CROSS_VALUE, b->encoded, s->kv_heads * s->value_size);
    b->opening = false;
    gcost_node_plan plan = attention_plan(b, "cross_attention", scope, false);
    plan.in[CACHE_OPERAND] = gcost_keep(
        b, (gcost_node_plan){"cache", scope, "cache", {b->encoded.value}}, gcost_cache_width(s));
    plan.in[PAST_OPERAND] = b->past;
    return gcost_part_linear(b, GCOST_PART_CROSS_OUTPUT, attend(b, &plan, heads), x.features);
}
