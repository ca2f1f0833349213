/* Decoders with mixtures of experts, some with latent attention. */
#include "parser/config/types.h"

static void mixtral(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){32000, 4096, 14336, 32, 32, 8, 0, 131072});
    gcost_use_experts(c, 8, 2, 0, 0);
    gcost_slide(c, gcost_key_size(c, "sliding_window", 0), 0);
}

static void phimoe(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){32064, 4096, 6400, 32, 32, 8, 0, 131072,
                                       .head_bias = gcost_key_flag(c, "lm_head_bias", false)});
    gcost_read_attention_bias(c, false);
    gcost_use_layer_norms(c, true, true);
    gcost_use_experts(c, 16, 2, 0, 0);
    GCOST_NAME(c, {GCOST_PART_ROUTER, "mlp.router"});
    gcost_slide(c, gcost_key_size(c, "sliding_window", 0), 0);
}

static int64_t qwen_window(gcost_config *c)
{
    return gcost_key_flag(c, "use_sliding_window", false)
               ? gcost_key_size(c, "sliding_window", 4096)
               : 0;
}

static void qwen2_moe(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){151936, 2048, 5632, 24, 16, 16, 0, 32768});
    gcost_bias_attention(c, gcost_key_flag(c, "qkv_bias", true), false);
    gcost_use_qwen_experts(c, 60, 4, 1408, 5632);
    const int64_t window = qwen_window(c), end = gcost_key_size(c, "max_window_layers", 28);
    for (int64_t i = 0; i < c->stack->layer_count && i < end; i += 2)
        c->stack->layers[i].window = window;
    (void)gcost_read_layer_types(c, window, GCOST_NO_MIXER);
}

static void like_qwen3_moe(gcost_config *c)
{
    gcost_read_attention_bias(c, false);
    gcost_norm_heads(c, GCOST_NORM_EACH_HEAD);
    gcost_slide(c, qwen_window(c), 0);
}

static void qwen3_moe(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){151936, 2048, 6144, 24, 32, 4, 0, 32768});
    gcost_use_qwen_experts(c, 128, 8, 768, 0);
    like_qwen3_moe(c);
}

static void qwen3_vl_moe(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){151936, 2048, 5632, 24, 16, 16, 0, 128000});
    gcost_use_qwen_experts(c, 60, 4, 1408, 0);
    like_qwen3_moe(c);
}

static void olmoe(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){50304, 2048, 2048, 16, 16, 0, 0, 4096});
    gcost_read_attention_bias(c, false);
    gcost_norm_heads(c, GCOST_NORM_ALL_HEADS);
    gcost_use_experts(c, 64, 8, 0, 0);
}

static void granitemoe(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){32000, 4096, 11008, 32, 32, 0, 0, 2048});
    gcost_scale_as_granite(c);
    gcost_use_granite_experts(c);
}

static void minimax_m2(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){200064, 3072, 1536, 62, 48, 8, 128, 196608});
    gcost_norm_heads(c, GCOST_NORM_ALL_HEADS);
    gcost_use_experts(c, 256, 8, 0, 0);
    GCOST_NAME(c, {GCOST_PART_ROUTER_OFFSETS, "mlp.e_score_correction_bias"});
}

static void gpt_oss(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){201088, 2880, 2880, 36, 64, 8, 64, 131072});
    c->stack->lacks_sdpa = c->stack->narrow_softmax = true;
    gcost_read_attention_bias(c, true);
    gcost_slide(c, gcost_key_size(c, "sliding_window", 128), 2);
    gcost_use_experts(c, 128, 4, 0, 0);
    GCOST_NAME(c, {GCOST_PART_SINKS, "self_attn.sinks"}, {GCOST_PART_ROUTER, "mlp.router", true},
               {GCOST_PART_EXPERT_GATE_UP, "mlp.experts.gate_up_proj", true},
               {GCOST_PART_EXPERT_DOWN, "mlp.experts.down_proj", true});
    c->stack->transposed_experts = true;
}

static void llama4(gcost_config *c)
{
    gcost_stack *s = c->stack;
    gcost_like_llama(c, &(gcost_usual){202048, 5120, 16384, 48, 40, 8, 128, 131072,
                                       .mlp_key = "intermediate_size_mlp"});
    gcost_read_attention_bias(c, false);
    gcost_use_experts(c, 16, 1, 0, s->layer_count);
    s->expert_size = s->shared_expert_size = gcost_key_count(c, "intermediate_size", 8192);
    s->transposed_experts = s->chunked = s->norms_if_rotary = true;
    GCOST_NAME(c, {GCOST_PART_GATE, "feed_forward.gate_proj"},
               {GCOST_PART_UP, "feed_forward.up_proj"}, {GCOST_PART_DOWN, "feed_forward.down_proj"},
               {GCOST_PART_ROUTER, "feed_forward.router"},
               {GCOST_PART_EXPERT_GATE_UP, "feed_forward.experts.gate_up_proj"},
               {GCOST_PART_EXPERT_DOWN, "feed_forward.experts.down_proj"},
               {GCOST_PART_SHARED_GATE, "feed_forward.shared_expert.gate_proj"},
               {GCOST_PART_SHARED_UP, "feed_forward.shared_expert.up_proj"},
               {GCOST_PART_SHARED_DOWN, "feed_forward.shared_expert.down_proj"});
    if (gcost_key_flag(c, "use_qk_norm", true))
        s->parts[GCOST_PART_QUERY_NORM] = s->parts[GCOST_PART_KEY_NORM] =
            (gcost_module){"self_attn.qk_norm", .bare = true};
    const json_t *routed = gcost_key_list(c, "moe_layers");
    const json_t *turns = gcost_key_list(c, "no_rope_layers"); /* 1 for a layer that has it */
    const int64_t step = gcost_key_count(c, "interleave_moe_layer_step", 1);
    const int64_t period = gcost_key_count(c, "no_rope_layer_interval", 4);
    const int64_t chunk = gcost_key_size(c, "attention_chunk_size", 8192);
    for (int64_t i = 0; i < s->layer_count; i++) {
        gcost_layer *layer = &s->layers[i];
        if (routed ? gcost_list_holds(routed, i) : (i + 1) % step == 0)
            layer->mlp = GCOST_EXPERT_MLP;
        layer->rotary = json_array_size(turns)
                            ? json_integer_value(json_array_get(turns, (size_t)i))
                            : (i + 1) % period;
        layer->window = layer->rotary ? chunk : 0;
    }
    (void)gcost_read_layer_types(c, chunk, GCOST_NO_MIXER);
}

typedef struct {
    int64_t experts, top_k, size, shared, first;
    bool offsets;
} deepseek_experts;

static void use_deepseek_experts(gcost_config *c, deepseek_experts usual)
{
    gcost_stack *s = c->stack;
    gcost_use_experts(c, usual.experts, usual.top_k, usual.size,
                      gcost_key_size(c, "first_k_dense_replace", usual.first));
    /* transformers ignores this key, and the code that comes with the weights does not. */
    if (gcost_key_count(c, "moe_layer_freq", 1) != 1)
        gcost_refuse_key(c, "moe_layer_freq");
    const int64_t shared = gcost_key_size(c, "n_shared_experts", usual.shared);
    if (shared)
        s->shared_expert_size =
            gcost_derived_count(c, "the shared experts' size", (double)(shared * s->expert_size));
    GCOST_NAME(
        c, {GCOST_PART_SHARED_GATE, "mlp.shared_experts.gate_proj"},
        {GCOST_PART_SHARED_UP, "mlp.shared_experts.up_proj"},
        {GCOST_PART_SHARED_DOWN, "mlp.shared_experts.down_proj"},
        {GCOST_PART_ROUTER_OFFSETS, usual.offsets ? "mlp.gate.e_score_correction_bias" : NULL});
}

static void use_latent_attention(gcost_config *c, int64_t query_rank, int64_t plain_size,
                                 int64_t value_size, const char *rotary_key)
{
    gcost_stack *s = c->stack;
    const bool bias = gcost_key_flag(c, "attention_bias", false);
    s->query_rank = gcost_key_size(c, "q_lora_rank", query_rank);
    s->latent_rank = gcost_key_count(c, "kv_lora_rank", 512);
    s->rotary_size = gcost_key_count(c, rotary_key, 64);
    s->head_size = gcost_key_count(c, "qk_nope_head_dim", plain_size) + s->rotary_size;
    s->value_size = gcost_key_count(c, "v_head_dim", value_size);
    s->kv_heads = s->heads;
    GCOST_NAME(c, {GCOST_PART_QUERY_DOWN, "self_attn.q_a_proj", bias},
               {GCOST_PART_QUERY_DOWN_NORM, "self_attn.q_a_layernorm"},
               {GCOST_PART_QUERY_UP, "self_attn.q_b_proj"},
               {GCOST_PART_LATENT_DOWN, "self_attn.kv_a_proj_with_mqa", bias},
               {GCOST_PART_LATENT_NORM, "self_attn.kv_a_layernorm"},
               {GCOST_PART_LATENT_UP, "self_attn.kv_b_proj"},
               {GCOST_PART_OUTPUT, "self_attn.o_proj", bias});
}

static void deepseek_v2(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){102400, 4096, 11008, 32, 32, 0, 64, 2048});
    use_latent_attention(c, 1536, 128, 128, "qk_rope_head_dim");
    use_deepseek_experts(c, (deepseek_experts){64, 0, 1407, 2, 0});
    gcost_bias_mlp(c, gcost_key_flag(c, "mlp_bias", false));
}

static void deepseek_v3(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){129280, 7168, 18432, 61, 128, 0, 64, 4096});
    use_latent_attention(c, 1536, 128, 128, "qk_rope_head_dim");
    use_deepseek_experts(c, (deepseek_experts){256, 8, 2048, 1, 3, .offsets = true});
}

static void glm4_moe(gcost_config *c)
{
    gcost_like_llama(
        c, &(gcost_usual){151552, 4096, 10944, 46, 96, 8, 0, 131072, .rotary_share = 0.5});
    gcost_bias_attention(c, gcost_key_flag(c, "attention_bias", false), false);
    if (gcost_key_flag(c, "use_qk_norm", false))
        gcost_norm_heads(c, GCOST_NORM_EACH_HEAD);
    use_deepseek_experts(c, (deepseek_experts){128, 8, 1408, 1, 1, .offsets = true});
}

static void glm4_moe_lite(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){154880, 2048, 10240, 47, 20, 0, 64, 202752});
    use_latent_attention(c, 768, 192, 256, "head_dim|qk_rope_head_dim");
    use_deepseek_experts(c, (deepseek_experts){64, 4, 1536, 1, 1, .offsets = true});
    const json_t *kinds = gcost_key_by_layer(c, "mlp_layer_types");
    for (int64_t i = 0; i < c->stack->layer_count; i++) {
        const char *kind = json_string_value(json_array_get(kinds, (size_t)i));
        if (kinds && !gcost_is_one_of(kind, "dense|sparse"))
            gcost_config_fail(c, "'mlp_layer_types' must be a list of \"dense\" and \"sparse\"");
        const bool sparse = kinds ? gcost_is_one_of(kind, "sparse") : i > 0;
        c->stack->layers[i].mlp = sparse ? GCOST_EXPERT_MLP : GCOST_DENSE_MLP;
    }
}

const gcost_model_type gcost_expert_types[] = {
    {"mixtral", "Mixtral", mixtral},
    {"phimoe", "Phimoe", phimoe},
    {"qwen2_moe", "Qwen2Moe", qwen2_moe},
    {"qwen3_moe", "Qwen3Moe", qwen3_moe},
    {"qwen3_vl_moe_text", "Qwen3VLMoe", qwen3_vl_moe},
    {"olmoe", "Olmoe", olmoe},
    {"granitemoe", "GraniteMoe", granitemoe},
    {"minimax_m2", "MiniMaxM2", minimax_m2},
    {"gpt_oss", "GptOss", gpt_oss},
    {"llama4_text", "Llama4", llama4},
    {"deepseek_v2", "DeepseekV2", deepseek_v2},
    {"deepseek_v3|kimi_k2", "DeepseekV3", deepseek_v3},
    {"glm4_moe", "Glm4Moe", glm4_moe},
    {"glm4_moe_lite", "Glm4MoeLite", glm4_moe_lite},
    {0},
};
