/* Decoders whose layers, or some of them, keep a state of fixed size in place of a cache. */
#include "parser/config/types.h"

#include <math.h>
#include <string.h>

static void set_mixers(gcost_config *c, gcost_mixer mixer)
{
    for (int64_t i = 0; i < c->stack->layer_count; i++)
        c->stack->layers[i].mixer = mixer;
}

static void name_in(gcost_config *c, const char *module, gcost_naming naming)
{
    naming.name = gcost_arena_printf(&c->model->arena, "%s.%s", module, naming.name);
    gcost_name_parts(c, &naming, 1);
}

static void name_mamba(gcost_config *c, const char *module, bool bias, bool conv_bias)
{
    name_in(c, module, (gcost_naming){GCOST_PART_SCAN_IN, "in_proj", bias});
    name_in(c, module, (gcost_naming){GCOST_PART_SCAN_CONV, "conv1d", conv_bias});
    name_in(c, module, (gcost_naming){GCOST_PART_SCAN_DECAY, "A_log"});
    name_in(c, module, (gcost_naming){GCOST_PART_SCAN_SKIP, "D"});
    name_in(c, module, (gcost_naming){GCOST_PART_SCAN_OUT, "out_proj", bias});
}

static void name_mamba2(gcost_config *c, const char *module, bool bias, bool conv_bias)
{
    name_mamba(c, module, bias, conv_bias);
    name_in(c, module, (gcost_naming){GCOST_PART_SCAN_STEP_BIAS, "dt_bias"});
    name_in(c, module, (gcost_naming){GCOST_PART_SCAN_NORM, "norm"});
}

static void only_mixers(gcost_config *c, gcost_usual usual, gcost_mixer mixer)
{
    usual.embedding = "embeddings";
    usual.final_norm = "norm_f";
    gcost_bare_decoder(c, &usual);
    GCOST_NAME(c, {GCOST_PART_MIXER_NORM, "norm"});
    for (int64_t i = 0; i < c->stack->layer_count; i++)
        c->stack->layers[i] = (gcost_layer){mixer, GCOST_NO_MLP};
}

static int64_t expanded_size(gcost_config *c, const char *key)
{
    return gcost_derived_count(c, "the mixer's inner size",
                               gcost_key_real(c, key, 2) * (double)c->stack->hidden_size);
}

/* A size that may be "auto". */
static int64_t count_or(gcost_config *c, const char *key, int64_t automatic)
{
    return gcost_is_one_of(json_string_value(gcost_key(c, key)), "auto")
               ? gcost_derived_count(c, key, (double)automatic)
               : gcost_key_count(c, key, automatic);
}

static void mamba(gcost_config *c)
{
    only_mixers(c, (gcost_usual){50280, 768, 0, 32, .tied = true}, GCOST_MAMBA);
    c->stack->scan =
        (gcost_scan){gcost_key_count(c, "intermediate_size", expanded_size(c, "expand")),
                     1,
                     gcost_key_count(c, "state_size", 16),
                     1,
                     gcost_key_count(c, "conv_kernel", 4),
                     count_or(c, "time_step_rank", (c->stack->hidden_size + 15) / 16)};
    name_mamba(c, "mixer", gcost_key_flag(c, "use_bias", false),
               gcost_key_flag(c, "use_conv_bias", true));
    GCOST_NAME(c, {GCOST_PART_SCAN_SELECT, "mixer.x_proj"},
               {GCOST_PART_SCAN_STEP, "mixer.dt_proj", true});
}

static void check_inner_size(gcost_config *c, const char *key)
{
    const gcost_scan *scan = &c->stack->scan;
    if (scan->heads * scan->head_size != expanded_size(c, key))
        gcost_config_fail(
            c, "the mixer's heads times their size must be '%s' times the hidden size", key);
}

static void mamba2(gcost_config *c)
{
    only_mixers(c, (gcost_usual){32768, 4096, 0, 64}, GCOST_MAMBA2);
    c->stack->scan =
        (gcost_scan){gcost_key_count(c, "num_heads", 128), gcost_key_count(c, "head_dim", 64),
                     gcost_key_count(c, "state_size", 128), gcost_key_count(c, "n_groups", 8),
                     gcost_key_count(c, "conv_kernel", 4)};
    check_inner_size(c, "expand");
    name_mamba2(c, "mixer", gcost_key_flag(c, "use_bias", false),
                gcost_key_flag(c, "use_conv_bias", true));
}

static void granitemoehybrid(gcost_config *c)
{
    gcost_stack *s = c->stack;
    gcost_like_llama(c, &(gcost_usual){32000, 4096, 11008, 32, 32, 0, 0, 2048});
    gcost_scale_as_granite(c);
    gcost_use_granite_experts(c);
    set_mixers(c, GCOST_MAMBA2);
    (void)gcost_read_layer_types(c, 0, GCOST_MAMBA2);
    const int64_t heads = gcost_key_count(c, "mamba_n_heads", 128);
    s->scan = (gcost_scan){
        heads, count_or(c, "mamba_d_head", expanded_size(c, "mamba_expand") / heads),
        gcost_key_count(c, "mamba_d_state", 256), gcost_key_count(c, "mamba_n_groups", 1),
        gcost_key_count(c, "mamba_d_conv", 4)};
    check_inner_size(c, "mamba_expand");
    name_mamba2(c, "mamba", gcost_key_flag(c, "mamba_proj_bias", false),
                gcost_key_flag(c, "mamba_conv_bias", true));
    if (!gcost_is_one_of(gcost_key_text(c, "position_embedding_type", NULL), "rope"))
        s->rotary_size = 0;
    /* With no experts, the shared one is the layer's MLP. */
    s->mlp_size = s->shared_expert_size = gcost_key_count(c, "shared_intermediate_size", 1024);
    GCOST_NAME(c, {GCOST_PART_GATE, NULL}, {GCOST_PART_UP, NULL},
               {GCOST_PART_GATE_UP, "shared_mlp.input_linear"},
               {GCOST_PART_DOWN, "shared_mlp.output_linear"},
               {GCOST_PART_SHARED_GATE_UP, "shared_mlp.input_linear"},
               {GCOST_PART_SHARED_DOWN, "shared_mlp.output_linear"});
    for (int64_t i = 0; !s->experts && i < s->layer_count; i++)
        s->layers[i].mlp = GCOST_DENSE_MLP;
}

/* Each layer is one block, named in a list or by a letter. */
static void read_nemotron_layers(gcost_config *c)
{
    static const struct {
        const char *names;
        gcost_layer layer;
    } kinds[] = {{"M|mamba|linear_attention", {GCOST_MAMBA2}},
                 {"*|attention|full_attention", {GCOST_ATTENTION}},
                 {"-|mlp", {.mlp = GCOST_DENSE_MLP}},
                 {"E|moe", {.mlp = GCOST_EXPERT_MLP}}};
    const json_t *list = gcost_key_list(c, "layers_block_type|layer_types");
    const char *letters = gcost_key_text(c, "hybrid_override_pattern", "ME*-");
    gcost_make_layers(
        c, "layers",
        gcost_derived_count(c, "the number of layers",
                            (double)(list ? json_array_size(list) : strlen(letters))));
    for (size_t i = 0; i < (size_t)c->stack->layer_count; i++) {
        const char *name = list ? json_string_value(json_array_get(list, i))
                                : gcost_arena_text(&c->model->arena, &letters[i], 1);
        size_t kind = 0;
        while (kind < GCOST_COUNT_OF(kinds) && !gcost_is_one_of(name, kinds[kind].names))
            kind++;
        if (kind < GCOST_COUNT_OF(kinds))
            c->stack->layers[i] = kinds[kind].layer;
        else
            gcost_config_refuse(c, "the type of layer %zu is not supported in this model type", i);
    }
}

static void nemotron_h(gcost_config *c)
{
    gcost_stack *s = c->stack;
    only_mixers(c, (gcost_usual){131072, 4096, 21504, 4, 32, 8, 128, 4096}, GCOST_MAMBA2);
    gcost_use_experts(c, 8, 2, 7688, 0);
    read_nemotron_layers(c);
    gcost_refuse_key(c, "moe_latent_size");
    for (size_t i = 0; i < s->after.count; i++)
        s->after.at[i].shares = NULL; /* its head is never tied */
    s->activation = gcost_key_text(c, "mlp_hidden_act", "relu2");
    s->shared_expert_size = gcost_key_count(c, "moe_shared_expert_intermediate_size", 7688);
    s->scan = (gcost_scan){
        gcost_key_count(c, "mamba_num_heads", 128), gcost_key_count(c, "mamba_head_dim", 64),
        gcost_key_count(c, "ssm_state_size", 128), gcost_key_count(c, "mamba_n_groups|n_groups", 8),
        gcost_key_count(c, "mamba_d_conv|conv_kernel", 4)};
    name_mamba2(c, "mixer", gcost_key_flag(c, "use_bias", false),
                gcost_key_flag(c, "mamba_conv_bias|use_conv_bias", true));
    GCOST_NAME(c, {GCOST_PART_QUERY, "mixer.q_proj"}, {GCOST_PART_KEY, "mixer.k_proj"},
               {GCOST_PART_VALUE, "mixer.v_proj"}, {GCOST_PART_OUTPUT, "mixer.o_proj"},
               {GCOST_PART_MLP_NORM, "norm"}, {GCOST_PART_UP, "mixer.up_proj"},
               {GCOST_PART_DOWN, "mixer.down_proj"}, {GCOST_PART_ROUTER, "mixer.gate"},
               {GCOST_PART_ROUTER_OFFSETS, "mixer.gate.e_score_correction_bias"},
               {GCOST_PART_EXPERT_GATE_UP, NULL}, {GCOST_PART_EXPERT_UP, "mixer.experts.up_proj"},
               {GCOST_PART_EXPERT_DOWN, "mixer.experts.down_proj"},
               {GCOST_PART_SHARED_UP, "mixer.shared_experts.up_proj"},
               {GCOST_PART_SHARED_DOWN, "mixer.shared_experts.down_proj"});
    gcost_bias_mlp(c, gcost_key_flag(c, "mlp_bias", false));
}

static void like_qwen3_next(gcost_config *c, gcost_usual usual)
{
    gcost_stack *s = c->stack;
    usual.rotary_share = 0.25;
    gcost_like_llama(c, &usual);
    gcost_read_attention_bias(c, false);
    gcost_norm_heads(c, GCOST_NORM_EACH_HEAD);
    s->gated_attention = true;
    const int64_t period = gcost_key_count(c, "full_attention_interval", 4);
    for (int64_t i = 0; i < s->layer_count; i++)
        s->layers[i].mixer = (i + 1) % period ? GCOST_GATED_DELTA : GCOST_ATTENTION;
    (void)gcost_read_layer_types(c, 0, GCOST_GATED_DELTA);
    s->scan = (gcost_scan){gcost_key_count(c, "linear_num_value_heads", 32),
                           gcost_key_count(c, "linear_value_head_dim", 128),
                           gcost_key_count(c, "linear_key_head_dim", 128),
                           gcost_key_count(c, "linear_num_key_heads", 16),
                           gcost_key_count(c, "linear_conv_kernel_dim", 4)};
    GCOST_NAME(c, {GCOST_PART_SCAN_CONV, "linear_attn.conv1d"},
               {GCOST_PART_SCAN_DECAY, "linear_attn.A_log"},
               {GCOST_PART_SCAN_STEP_BIAS, "linear_attn.dt_bias"},
               {GCOST_PART_SCAN_NORM, "linear_attn.norm"},
               {GCOST_PART_SCAN_OUT, "linear_attn.out_proj"});
}

static void qwen3_next(gcost_config *c)
{
    like_qwen3_next(c, (gcost_usual){151936, 2048, 5632, 48, 16, 2, 256, 32768});
    GCOST_NAME(c, {GCOST_PART_SCAN_IN, "linear_attn.in_proj_qkvz"},
               {GCOST_PART_SCAN_STEP, "linear_attn.in_proj_ba"});
    gcost_use_qwen_experts(c, 512, 10, 512, 512);
}

static void like_qwen3_5(gcost_config *c, gcost_usual usual)
{
    like_qwen3_next(c, usual);
    GCOST_NAME(c, {GCOST_PART_SCAN_IN, "linear_attn.in_proj_qkv"},
               {GCOST_PART_SCAN_GATE, "linear_attn.in_proj_z"},
               {GCOST_PART_SCAN_STEP, "linear_attn.in_proj_a"},
               {GCOST_PART_SCAN_STRENGTH, "linear_attn.in_proj_b"});
}

static void qwen3_5(gcost_config *c)
{
    like_qwen3_5(c, (gcost_usual){248320, 4096, 12288, 32, 16, 4, 256, 32768});
}

static void qwen3_5_moe(gcost_config *c)
{
    like_qwen3_5(c, (gcost_usual){248320, 2048, 0, 40, 16, 2, 256, 32768});
    gcost_refuse_key(c, "mlp_only_layers");
    gcost_use_qwen_experts(c, 256, 8, 512, 512);
}

static int64_t lfm2_mlp_size(gcost_config *c)
{
    const double multiplier = gcost_key_real(c, "block_ffn_dim_multiplier", 1);
    const double step = (double)gcost_key_count(c, "block_multiple_of", 256);
    const double size = floor(2 * (double)c->stack->mlp_size / 3);
    return gcost_derived_count(
        c, "the MLP's size", multiplier > 0 ? step * ceil(floor(multiplier * size) / step) : size);
}

static void lfm2(gcost_config *c)
{
    gcost_stack *s = c->stack;
    gcost_like_llama(c, &(gcost_usual){65536, 2560, 12288, 32, 32, 8, 0, 128000, .tied = true,
                                       .mlp_key = "block_ff_dim|intermediate_size",
                                       .final_norm = "embedding_norm"});
    if (gcost_key_flag(c, "block_auto_adjust_ff_dim", true))
        s->mlp_size = lfm2_mlp_size(c);
    const json_t *attending = gcost_key_list(c, "full_attn_idxs");
    for (int64_t i = 0; attending && i < s->layer_count; i++)
        s->layers[i].mixer = gcost_list_holds(attending, i) ? GCOST_ATTENTION : GCOST_SHORT_CONV;
    (void)gcost_read_layer_types(c, 0, GCOST_SHORT_CONV);
    s->scan = (gcost_scan){s->hidden_size, 1, .conv_size = gcost_key_count(c, "conv_L_cache", 3)};
    const bool bias = gcost_key_flag(c, "conv_bias", false);
    GCOST_NAME(
        c, {GCOST_PART_MIXER_NORM, "operator_norm"}, {GCOST_PART_OUTPUT, "self_attn.out_proj"},
        {GCOST_PART_QUERY_NORM, "self_attn.q_layernorm"},
        {GCOST_PART_KEY_NORM, "self_attn.k_layernorm"}, {GCOST_PART_SCAN_IN, "conv.in_proj", bias},
        {GCOST_PART_SCAN_CONV, "conv.conv", bias}, {GCOST_PART_SCAN_OUT, "conv.out_proj", bias},
        {GCOST_PART_MLP_NORM, "ffn_norm"}, {GCOST_PART_GATE, "feed_forward.w1"},
        {GCOST_PART_UP, "feed_forward.w3"}, {GCOST_PART_DOWN, "feed_forward.w2"});
}

const gcost_model_type gcost_hybrid_types[] = {
    {"mamba", "Mamba", mamba, "backbone"},
    {"mamba2", "Mamba2", mamba2, "backbone"},
    {"granitemoehybrid", "GraniteMoeHybrid", granitemoehybrid},
    {"nemotron_h", "NemotronH", nemotron_h},
    {"qwen3_next", "Qwen3Next", qwen3_next},
    {"qwen3_5_text", "Qwen3_5", qwen3_5},
    {"qwen3_5_moe_text", "Qwen3_5Moe", qwen3_5_moe},
    {"lfm2", "Lfm2", lfm2},
    {0},
};
