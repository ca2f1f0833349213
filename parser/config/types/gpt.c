/* Decoders of GPT-2's generation, with layer norms and MLPs that are not gated. */
#include "parser/config/types.h"

static void read_dropouts(gcost_config *c, double usual)
{
    gcost_stack *s = c->stack;
    gcost_before(c, GCOST_STEP_DROPOUT, "drop", 0)->probability =
        gcost_key_share(c, "embd_pdrop", usual);
    s->attention_dropout = gcost_key_share(c, "attn_pdrop", usual);
    s->mixer_dropout = s->mlp_dropout = gcost_key_share(c, "resid_pdrop", usual);
}

static int64_t learned_positions(gcost_config *c, int64_t offset)
{
    return gcost_derived_count(c, "the number of positions", (double)c->description->max_context) +
           offset;
}

static void like_gpt2(gcost_config *c, const char *activation)
{
    gcost_bare_decoder(
        c, &(gcost_usual){50257, 768, 0, 12, 12, GCOST_UNGROUPED, 0, 1024, .tied = true,
                          .activation = activation, .mlp_key = "n_inner", .embedding = "wte",
                          .layers_path = "h", .final_norm = "ln_f", .tagger = "classifier"});
    gcost_before(c, GCOST_STEP_POSITIONS, "wpe", learned_positions(c, 0));
    read_dropouts(c, 0.1);
    GCOST_NAME(c, {GCOST_PART_MIXER_NORM, "ln_1"}, {GCOST_PART_QKV, "attn.c_attn", true},
               {GCOST_PART_OUTPUT, "attn.c_proj", true}, {GCOST_PART_MLP_NORM, "ln_2"},
               {GCOST_PART_UP, "mlp.c_fc", true}, {GCOST_PART_DOWN, "mlp.c_proj", true});
    gcost_use_layer_norms(c, true, true);
}

static void gpt2(gcost_config *c)
{
    like_gpt2(c, "gelu_new");
    c->stack->transposed = true;
    if (!gcost_key_flag(c, "add_cross_attention", false))
        return;
    GCOST_NAME(c, {GCOST_PART_CROSS_NORM, "ln_cross_attn", true},
               {GCOST_PART_CROSS_QUERY, "crossattention.q_attn", true},
               {GCOST_PART_CROSS_KEY, "crossattention.c_attn.key", true},
               {GCOST_PART_CROSS_VALUE, "crossattention.c_attn.value", true},
               {GCOST_PART_CROSS_OUTPUT, "crossattention.c_proj", true});
}

static void gpt_bigcode(gcost_config *c)
{
    like_gpt2(c, "gelu_pytorch_tanh");
    if (gcost_key_flag(c, "multi_query", true))
        c->stack->kv_heads = 1;
}

static void gptj(gcost_config *c)
{
    gcost_bare_decoder(c, &(gcost_usual){50400, 4096, 0, 28, 16, GCOST_UNGROUPED, 0, 2048,
                                         .head_bias = true, .activation = "gelu_new",
                                         .mlp_key = "n_inner", .embedding = "wte",
                                         .layers_path = "h", .final_norm = "ln_f"});
    read_dropouts(c, 0);
    GCOST_NAME(c, {GCOST_PART_MIXER_NORM, "ln_1"}, {GCOST_PART_QUERY, "attn.q_proj"},
               {GCOST_PART_KEY, "attn.k_proj"}, {GCOST_PART_VALUE, "attn.v_proj"},
               {GCOST_PART_OUTPUT, "attn.out_proj"}, {GCOST_PART_UP, "mlp.fc_in", true},
               {GCOST_PART_DOWN, "mlp.fc_out", true});
    gcost_use_layer_norms(c, true, true);
    c->stack->rotary_size = gcost_key_count(c, "rotary_dim", 64);
    c->stack->parallel = true;
}

static void name_as_megatron(gcost_config *c, bool bias)
{
    GCOST_NAME(c, {GCOST_PART_MIXER_NORM, "input_layernorm"},
               {GCOST_PART_QKV, "self_attention.query_key_value", bias},
               {GCOST_PART_OUTPUT, "self_attention.dense", bias},
               {GCOST_PART_MLP_NORM, "post_attention_layernorm"}, {GCOST_PART_GATE, NULL},
               {GCOST_PART_UP, "mlp.dense_h_to_4h", bias},
               {GCOST_PART_DOWN, "mlp.dense_4h_to_h", bias});
    c->stack->mixer_dropout = c->stack->mlp_dropout = gcost_key_share(c, "hidden_dropout", 0);
}

static void gpt_neox(gcost_config *c)
{
    gcost_like_llama(c, &(gcost_usual){50432, 6144, 24576, 44, 64, GCOST_UNGROUPED, 0, 2048,
                                       .rotary_share = 0.25, .activation = "gelu",
                                       .embedding = "embed_in", .final_norm = "final_layer_norm",
                                       .tagger = "classifier"});
    name_as_megatron(c, true);
    GCOST_NAME(c, {GCOST_PART_QKV, "attention.query_key_value"},
               {GCOST_PART_OUTPUT, "attention.dense"});
    gcost_read_attention_bias(c, true);
    gcost_use_layer_norms(c, true, true);
    gcost_before(c, GCOST_STEP_DROPOUT, "emb_dropout", 0)->probability = c->stack->mlp_dropout;
    c->stack->parallel = gcost_key_flag(c, "use_parallel_residual", true);
}

static void falcon(gcost_config *c)
{
    gcost_stack *s = c->stack;
    gcost_bare_decoder(c, &(gcost_usual){65024, 4544, 0, 32, 71, GCOST_UNGROUPED, 0, 2048,
                                         .tied = true, .activation = "gelu",
                                         .mlp_key = "ffn_hidden_size",
                                         .embedding = "word_embeddings", .layers_path = "h",
                                         .final_norm = "ln_f", .tagger = "classifier"});
    name_as_megatron(c, gcost_key_flag(c, "bias", false));
    const bool grouped = gcost_key_flag(c, "new_decoder_architecture", false);
    if (grouped)
        s->kv_heads = gcost_key_count(c, "num_kv_heads", s->heads);
    else if (gcost_key_flag(c, "multi_query", true))
        s->kv_heads = 1;
    s->parallel = gcost_key_flag(c, "parallel_attn", true);
    if (s->parallel && gcost_key_count(c, "num_ln_in_parallel_attn", grouped ? 2 : 1) == 2)
        GCOST_NAME(c, {GCOST_PART_MIXER_NORM, "ln_attn"}, {GCOST_PART_MLP_NORM, "ln_mlp"});
    else if (s->parallel)
        GCOST_NAME(c, {GCOST_PART_MLP_NORM, NULL});
    gcost_use_layer_norms(c, true, true);
    s->biased_scores = gcost_key_flag(c, "alibi", false);
    s->rotary_size = s->biased_scores ? 0 : s->head_size;
}

static void bloom(gcost_config *c)
{
    gcost_bare_decoder(c, &(gcost_usual){250880, 64, 0, 2, 8, GCOST_UNGROUPED, .tied = true,
                                         .activation = "gelu", .mlp_key = "",
                                         .embedding = "word_embeddings", .layers_path = "h",
                                         .final_norm = "ln_f", .tagger = "classifier"});
    gcost_before(c, GCOST_STEP_NORM, "word_embeddings_layernorm", 0);
    name_as_megatron(c, true);
    gcost_use_layer_norms(c, true, true);
    c->stack->biased_scores = c->stack->lacks_sdpa = true;
}

static void opt(gcost_config *c)
{
    const gcost_usual usual = {50272,
                               768,
                               3072,
                               12,
                               12,
                               GCOST_UNGROUPED,
                               0,
                               2048,
                               .tied = true,
                               .activation = "relu",
                               .mlp_key = "ffn_dim",
                               .layers_path = "decoder.layers"};
    gcost_stack *s = c->stack;
    gcost_read_sizes(c, &usual);
    s->cached = s->causal = true;
    s->embedding_size = gcost_key_count(c, "word_embed_proj_dim", s->hidden_size);
    s->attention_dropout = gcost_key_share(c, "attention_dropout", 0);
    s->mixer_dropout = s->mlp_dropout = gcost_key_share(c, "dropout", 0.1);
    const bool first = gcost_key_flag(c, "do_layer_norm_before", true);
    const bool bias = gcost_key_flag(c, "enable_bias", true);
    GCOST_NAME(
        c, {first ? GCOST_PART_MIXER_NORM : GCOST_PART_MIXER_SUM_NORM, "self_attn_layer_norm"},
        {GCOST_PART_QUERY, "self_attn.q_proj", bias}, {GCOST_PART_KEY, "self_attn.k_proj", bias},
        {GCOST_PART_VALUE, "self_attn.v_proj", bias},
        {GCOST_PART_OUTPUT, "self_attn.out_proj", bias},
        {first ? GCOST_PART_MLP_NORM : GCOST_PART_MLP_SUM_NORM, "final_layer_norm"},
        {GCOST_PART_UP, "fc1", bias}, {GCOST_PART_DOWN, "fc2", bias});
    gcost_before(c, GCOST_STEP_TOKENS, "decoder.embed_tokens", c->description->vocabulary);
    if (first && !gcost_key_flag(c, "_remove_final_layer_norm", false))
        gcost_after(c, GCOST_STEP_NORM, "decoder.final_layer_norm", 0);
    if (s->embedding_size != s->hidden_size) {
        gcost_before(c, GCOST_STEP_LINEAR, "decoder.project_in", s->hidden_size);
        gcost_after(c, GCOST_STEP_LINEAR, "decoder.project_out", s->embedding_size);
    }
    gcost_before(c, GCOST_STEP_POSITIONS, "decoder.embed_positions", learned_positions(c, 2))
        ->offset = 2;
    gcost_use_layer_norms(c, gcost_key_flag(c, "layer_norm_elementwise_affine", true), true);
    gcost_decoder_head(c, &usual);
}

const gcost_model_type gcost_gpt_types[] = {
    {"gpt2", "GPT2", gpt2, "transformer", "LMHeadModel"},
    {"gpt_bigcode", "GPTBigCode", gpt_bigcode, "transformer"},
    {"gptj", "GPTJ", gptj, "transformer"},
    {"gpt_neox", "GPTNeoX", gpt_neox, "gpt_neox"},
    {"falcon", "Falcon", falcon, "transformer"},
    {"bloom", "Bloom", bloom, "transformer"},
    {"opt", "OPT", opt},
    {0},
};
