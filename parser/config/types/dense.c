/* Dense decoders that descend from Llama. A gcost_usual starts with the vocabulary, hidden size,
 * MLP size, layers, heads, key-value heads, head size and context. */
#include "parser/config/types.h"

static void read_biases(gcost_config *c)
{
    gcost_read_attention_bias(c, false);
    gcost_bias_mlp(c, gcost_key_flag(c, "mlp_bias", false));
}

static void llama(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){32000, 4096, 11008, 32, 32, 0, 0, 2048});
    read_biases(c);
}

static void mistral(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){32000, 4096, 14336, 32, 32, 8, 0, 131072});
    gcost_slide(c, gcost_key_size(c, "sliding_window", 4096), 0);
}

static void ministral3(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){131072, 4096, 14336, 34, 32, 8, 128, 262144});
    gcost_slide(c, gcost_key_size(c, "sliding_window", 0), 0);
}

static void slide_as_qwen(gcost_config *c, int64_t usual_first)
{
    const int64_t window = gcost_key_flag(c, "use_sliding_window", false)
                               ? gcost_key_size(c, "sliding_window", 4096)
                               : 0;
    if (gcost_read_layer_types(c, window, GCOST_NO_MIXER))
        return;
    for (int64_t i = gcost_key_size(c, "max_window_layers", usual_first); i < c->stack->layer_count;
         i++)
        c->stack->layers[i].window = window;
}

static void qwen2(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){151936, 4096, 22016, 32, 32, 32, 0, 32768});
    gcost_bias_attention(c, true, false);
    slide_as_qwen(c, 28);
}

static void qwen2_vl(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){152064, 8192, 29568, 80, 64, 8, 0, 32768});
    gcost_bias_attention(c, true, false);
    slide_as_qwen(c, 80);
}

static void qwen3(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){151936, 4096, 22016, 32, 32, 32, 128, 32768});
    gcost_read_attention_bias(c, false);
    gcost_norm_heads(c, GCOST_NORM_EACH_HEAD);
    slide_as_qwen(c, 28);
}

static void like_gemma(gcost_config *c, gcost_usual usual)
{
    usual.tied = true;
    usual.activation = "gelu_pytorch_tanh";
    gcost_like_llama(c, &usual);
    gcost_read_attention_bias(c, false);
    gcost_before(c, GCOST_STEP_SCALE, "scale_embeddings", 0);
}

static void gemma(gcost_config *c)
{
    like_gemma(c, (gcost_usual){256000, 3072, 24576, 28, 16, 16, 256, 8192});
}

static void like_gemma2(gcost_config *c, gcost_usual usual, int64_t period, double usual_cap)
{
    like_gemma(c, usual);
    gcost_slide(c, gcost_key_size(c, "sliding_window", 4096), period);
    GCOST_NAME(c, {GCOST_PART_MIXER_RESULT_NORM, "post_attention_layernorm"},
               {GCOST_PART_MLP_NORM, "pre_feedforward_layernorm"},
               {GCOST_PART_MLP_RESULT_NORM, "post_feedforward_layernorm"});
    if (gcost_key_real(c, "final_logit_softcapping", usual_cap) > 0 &&
        gcost_task_is(c, "ForCausalLM"))
        gcost_head(c, GCOST_STEP_ACTIVATION, "cap_logits", 0)->function = "tanh";
}

static void gemma2(gcost_config *c)
{
    like_gemma2(c, (gcost_usual){256000, 2304, 9216, 26, 8, 4, 256, 8192}, 2, 30);
    c->stack->lacks_sdpa = true;
}

static void gemma3(gcost_config *c)
{
    like_gemma2(c, (gcost_usual){262208, 2304, 9216, 26, 8, 4, 256, 131072},
                gcost_key_count(c, "sliding_window_pattern|_sliding_window_pattern", 6), 0);
    gcost_norm_heads(c, GCOST_NORM_EACH_HEAD);
}

static void like_cohere(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){256000, 8192, 22528, 40, 64, 0, 0, 8192, .tied = true});
    gcost_read_attention_bias(c, false);
    GCOST_NAME(c, {GCOST_PART_MLP_NORM, NULL});
    gcost_use_layer_norms(c, true, false);
    c->stack->parallel = true;
}

static void cohere(gcost_config *c)
{
    like_cohere(c);
    if (gcost_key_flag(c, "use_qk_norm", false))
        gcost_norm_heads(c, GCOST_NORM_OWN_HEAD);
}

static void cohere2(gcost_config *c)
{
    like_cohere(c);
    gcost_slide(c, gcost_key_size(c, "sliding_window", 4096),
                gcost_key_count(c, "sliding_window_pattern", 4));
    for (int64_t i = 0; i < c->stack->layer_count; i++)
        c->stack->layers[i].rotary = c->stack->layers[i].window;
}

static void granite(gcost_config *c)
{
    llama(c);
    gcost_scale_as_granite(c);
}

static void olmo(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){50304, 4096, 11008, 32, 32, 0, 0, 2048});
    gcost_read_attention_bias(c, false);
    gcost_use_layer_norms(c, false, false);
}

static void norm_results(gcost_config *c)
{
    GCOST_NAME(c, {GCOST_PART_MIXER_NORM, NULL}, {GCOST_PART_MLP_NORM, NULL},
               {GCOST_PART_MIXER_RESULT_NORM, "post_attention_layernorm"},
               {GCOST_PART_MLP_RESULT_NORM, "post_feedforward_layernorm"});
}

static void olmo2(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){50304, 4096, 11008, 32, 32, 0, 0, 2048});
    gcost_read_attention_bias(c, false);
    gcost_norm_heads(c, GCOST_NORM_ALL_HEADS);
    norm_results(c);
}

static void olmo3(gcost_config *c)
{
    olmo2(c);
    gcost_slide(c, gcost_key_size(c, "sliding_window", 4096), 4);
}

static void exaone4(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){102400, 4096, 16384, 32, 32, 32, 0, 2048});
    gcost_norm_heads(c, GCOST_NORM_EACH_HEAD);
    norm_results(c);
    const int64_t window = gcost_key_size(c, "sliding_window", 4096);
    if (window && !gcost_read_layer_types(c, window, GCOST_NO_MIXER))
        gcost_slide(c, window, gcost_key_count(c, "sliding_window_pattern", 4));
}

static void phi(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){51200, 2048, 8192, 24, 32, 0, 0, 2048, .head_bias = true,
                                       .rotary_share = 0.5, .activation = "gelu_new",
                                       .final_norm = "final_layernorm"});
    GCOST_NAME(c, {GCOST_PART_OUTPUT, "self_attn.dense"}, {GCOST_PART_MLP_NORM, NULL},
               {GCOST_PART_GATE, NULL}, {GCOST_PART_UP, "mlp.fc1", true},
               {GCOST_PART_DOWN, "mlp.fc2", true});
    gcost_bias_attention(c, true, true);
    if (gcost_key_flag(c, "qk_layernorm", false))
        GCOST_NAME(c, {GCOST_PART_QUERY_NORM, "self_attn.q_layernorm"},
                   {GCOST_PART_KEY_NORM, "self_attn.k_layernorm"});
    gcost_use_layer_norms(c, true, true);
    gcost_before(c, GCOST_STEP_DROPOUT, "embed_dropout", 0)->probability =
        gcost_key_share(c, "embd_pdrop", 0);
    c->stack->mlp_dropout = gcost_key_share(c, "resid_pdrop", 0);
    c->stack->parallel = true;
}

static void join_gate_and_up(gcost_config *c)
{
    GCOST_NAME(c, {GCOST_PART_GATE, NULL}, {GCOST_PART_UP, NULL},
               {GCOST_PART_GATE_UP, "mlp.gate_up_proj"});
}

static void phi3(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){32064, 3072, 8192, 32, 32, 0, 0, 4096});
    GCOST_NAME(c, {GCOST_PART_QKV, "self_attn.qkv_proj"});
    join_gate_and_up(c);
    gcost_slide(c, gcost_key_size(c, "sliding_window", 0), 0);
    c->stack->mixer_dropout = c->stack->mlp_dropout = gcost_key_share(c, "resid_pdrop", 0);
}

static void glm(gcost_config *c)
{
    gcost_like_llama(
        c, &(gcost_usual){151552, 4096, 13696, 40, 32, 2, 128, 131072, .rotary_share = 0.5});
    gcost_bias_attention(c, gcost_key_flag(c, "attention_bias", true), false);
    join_gate_and_up(c);
}

static void glm4(gcost_config *c)
{
    glm(c);
    GCOST_NAME(c, {GCOST_PART_MIXER_RESULT_NORM, "post_self_attn_layernorm"},
               {GCOST_PART_MLP_RESULT_NORM, "post_mlp_layernorm"});
}

static void smollm3(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){128256, 2048, 11008, 36, 16, 4, 0, 32768, .tied = true});
    read_biases(c);
    const json_t *turns = gcost_key_list(c, "no_rope_layers"); /* 1 for a layer that has it */
    const int64_t period = gcost_key_count(c, "no_rope_layer_interval", 4);
    const int64_t window =
        gcost_key_flag(c, "use_sliding_window", false) ? gcost_key_size(c, "sliding_window", 0) : 0;
    for (int64_t i = 0; i < c->stack->layer_count; i++) {
        gcost_layer *layer = &c->stack->layers[i];
        layer->rotary =
            turns ? json_integer_value(json_array_get(turns, (size_t)i)) : (i + 1) % period;
        layer->window = layer->rotary ? 0 : window;
    }
    (void)gcost_read_layer_types(c, window, GCOST_NO_MIXER);
}

static void starcoder2(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){49152, 3072, 12288, 30, 24, 2, 0, 4096, .tied = true,
                                       .activation = "gelu_pytorch_tanh"});
    const bool bias = gcost_key_flag(c, "use_bias", true);
    GCOST_NAME(c, {GCOST_PART_GATE, NULL}, {GCOST_PART_UP, "mlp.c_fc", bias},
               {GCOST_PART_DOWN, "mlp.c_proj", bias});
    gcost_bias_attention(c, bias, bias);
    gcost_use_layer_norms(c, true, true);
    gcost_slide(c, gcost_key_size(c, "sliding_window", 0), 0);
    gcost_before(c, GCOST_STEP_DROPOUT, "dropout", 0)->probability =
        gcost_key_share(c, "embedding_dropout", 0);
    c->stack->mixer_dropout = c->stack->mlp_dropout = gcost_key_share(c, "residual_dropout", 0);
}

static void stablelm(gcost_config *c)
{
    gcost_like_llama(c,
                     &(gcost_usual){50304, 2560, 6912, 32, 32, 32, 0, 4096, .rotary_share = 0.25});
    gcost_bias_attention(c, gcost_key_flag(c, "use_qkv_bias", false), false);
    gcost_use_layer_norms(c, true, true);
    c->stack->head_norm = GCOST_NORM_OWN_HEAD;
    if (gcost_key_flag(c, "qk_layernorm", false))
        GCOST_NAME(c, {GCOST_PART_QUERY_NORM, "self_attn.q_layernorm"},
                   {GCOST_PART_KEY_NORM, "self_attn.k_layernorm"});
    c->stack->parallel = gcost_key_flag(c, "use_parallel_residual", false);
    if (c->stack->parallel)
        GCOST_NAME(c, {GCOST_PART_MLP_NORM, NULL});
    c->stack->mlp_dropout = gcost_key_share(c, "hidden_dropout", 0);
}

static void seed_oss(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){155136, 4096, 27648, 64, 80, 8, 128, 524288});
    gcost_bias_attention(c, gcost_key_flag(c, "attention_bias", true),
                         gcost_key_flag(c, "attention_out_bias", false));
    gcost_bias_mlp(c, gcost_key_flag(c, "mlp_bias", false));
    c->stack->attention_dropout = gcost_key_share(c, "attention_dropout", 0.1);
    c->stack->mixer_dropout = c->stack->mlp_dropout = gcost_key_share(c, "residual_dropout", 0.1);
}

static void ernie4_5(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){103424, 1024, 3072, 18, 16, 2, 128, 131072, .tied = true});
    const bool bias = gcost_key_flag(c, "use_bias", false);
    gcost_bias_attention(c, bias, bias);
    gcost_bias_mlp(c, bias);
}

static void hunyuan(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){290943, 4096, 11008, 32, 32, 0, 0, 2048});
    gcost_read_attention_bias(c, false);
    gcost_refuse_key(c, "use_cla"); /* layers that share their keys and values */
    GCOST_NAME(c, {GCOST_PART_QUERY_NORM, "self_attn.query_layernorm"},
               {GCOST_PART_KEY_NORM, "self_attn.key_layernorm"});
}

const gcost_model_type gcost_dense_types[] = {
    {"llama", "Llama", llama},
    {"mistral|ministral", "Mistral|Ministral", mistral},
    {"ministral3", "Ministral3", ministral3},
    {"qwen2", "Qwen2", qwen2},
    {"qwen2_vl_text|qwen2_5_vl_text|qwen2_vl|qwen2_5_vl", "Qwen2VL|Qwen2_5_VL", qwen2_vl},
    {"qwen3|qwen3_vl_text", "Qwen3", qwen3},
    {"gemma", "Gemma", gemma},
    {"gemma2", "Gemma2", gemma2},
    {"gemma3_text", "Gemma3", gemma3},
    {"cohere", "Cohere", cohere},
    {"cohere2", "Cohere2", cohere2},
    {"granite", "Granite", granite},
    {"olmo", "Olmo", olmo},
    {"olmo2", "Olmo2", olmo2},
    {"olmo3", "Olmo3", olmo3},
    {"exaone4", "Exaone4", exaone4},
    {"phi", "Phi", phi},
    {"phi3", "Phi3", phi3},
    {"glm", "Glm", glm},
    {"glm4", "Glm4", glm4},
    {"smollm3", "SmolLM3", smollm3},
    {"starcoder2", "Starcoder2", starcoder2},
    {"stablelm", "StableLm", stablelm},
    {"seed_oss", "SeedOss", seed_oss},
    {"ernie4_5", "Ernie4_5", ernie4_5},
    {"hunyuan_v1_dense", "HunYuanDenseV1", hunyuan},
    {0},
};
