/* Turns a GGUF file's metadata into a config. */
#include "parser/config/gguf.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 128 };

/* An architecture's model type, and the one that it has with experts if that is another. */
static const struct {
    const char *names, *type, *with_experts;
} architectures[] = {
    {"llama", "llama", "mixtral"},
    {"qwen2|qwen2vl", "qwen2"},
    {"qwen3|qwen3vl", "qwen3"},
    {"qwen2moe", "qwen2_moe"},
    {"qwen3moe|qwen3vlmoe", "qwen3_moe"},
    {"qwen3next", "qwen3_next"},
    {"qwen35", "qwen3_5_text"},
    {"qwen35moe", "qwen3_5_moe_text"},
    {"gemma3", "gemma3_text"},
    {"mistral3", "ministral3"},
    {"phi2", "phi"},
    {"gptneox", "gpt_neox"},
    {"starcoder", "gpt_bigcode"},
    {"command-r", "cohere"},
    {"olmo2", "olmo3"},
    {"deepseek2", "deepseek_v3"},
    {"glm4moe", "glm4_moe"},
    {"gpt-oss", "gpt_oss"},
    {"minimax-m2", "minimax_m2"},
    {"granitehybrid", "granitemoehybrid"},
    /* These have the same name in both. */
    {"gemma|gemma2|phi3|gpt2|falcon|bloom|starcoder2|cohere2|olmo|olmoe|granite|granitemoe|smollm3|"
     "glm4|stablelm|seed_oss|exaone4|bert|mamba|mamba2|lfm2"},
};

/* A key after the architecture's name, and the config's keys that it gives. */
static const struct {
    const char *key, *config_keys[5];
} same_keys[] = {
    {"embedding_length", {"hidden_size"}},
    {"context_length", {"max_position_embeddings"}},
    {"feed_forward_length", {"intermediate_size", "n_inner", "ffn_hidden_size"}},
    {"attention.head_count", {"num_attention_heads"}},
    {"attention.head_count_kv", {"num_key_value_heads", "num_kv_heads"}},
    {"attention.sliding_window", {"sliding_window"}},
    {"attention.q_lora_rank", {"q_lora_rank"}},
    {"attention.kv_lora_rank", {"kv_lora_rank"}},
    {"attention.value_length", {"v_head_dim"}},
    {"attention.value_length_mla", {"v_head_dim"}},
    {"rope.dimension_count", {"rotary_dim", "qk_rope_head_dim"}},
    {"expert_count", {"num_experts"}},
    {"expert_used_count", {"num_experts_per_tok"}},
    {"expert_feed_forward_length", {"moe_intermediate_size"}},
    {"expert_shared_feed_forward_length",
     {"shared_expert_intermediate_size", "shared_intermediate_size"}},
    {"expert_shared_count", {"n_shared_experts"}},
    {"leading_dense_block_count", {"first_k_dense_replace"}},
    {"ssm.conv_kernel", {"conv_kernel", "mamba_d_conv", "linear_conv_kernel_dim"}},
    {"ssm.state_size",
     {"state_size", "mamba_d_state", "linear_key_head_dim", "linear_value_head_dim"}},
    {"ssm.time_step_rank",
     {"time_step_rank", "num_heads", "mamba_n_heads", "linear_num_value_heads"}},
    {"ssm.group_count", {"n_groups", "mamba_n_groups", "linear_num_key_heads"}},
    {"shortconv.l_cache", {"conv_L_cache"}},
};

const gcost_listed *gcost_gguf_tensor(const gcost_listing *file, int64_t layer, const char *names)
{
    char block[LONGEST_NAME] = "", name[2 * LONGEST_NAME];
    if (layer >= 0)
        snprintf(block, sizeof block, "blk.%" PRId64 ".", layer);
    for (const char *at = names; *at; at += *at == '|') {
        const int length = (int)strcspn(at, "|");
        for (int bare = 0; bare < 2; bare++) {
            snprintf(name, sizeof name, "%s%.*s%s", block, length, at, bare ? "" : ".weight");
            const gcost_listed *listed = gcost_listed_tensor(file, name);
            if (listed)
                return listed;
        }
        at += length;
    }
    return NULL;
}

typedef struct {
    gcost_config *c;
    const char *architecture;
    json_t *json;
} conversion;

static const gcost_metadatum *metadatum(const conversion *to, const char *key)
{
    char name[2 * LONGEST_NAME];
    snprintf(name, sizeof name, "%.100s.%s", to->architecture, key);
    const gcost_metadatum *found = gcost_listed_metadatum(to->c->weights, name);
    return found && found->numbers ? found : NULL;
}

/* 0 if it is absent. A list has a number for each layer, and 0 for those that have no such part. */
static int64_t number(const conversion *to, const char *key)
{
    const gcost_metadatum *found = metadatum(to, key);
    int64_t value = 0;
    for (size_t i = 0; found && i < found->count; i++) {
        const int64_t item = gcost_scalar_cast(found->numbers[i], GCOST_INT64).integer;
        if (item < 0 || item > INT32_MAX)
            gcost_config_refuse(to->c, "'%s.%s' is %" PRId64, to->architecture, key, item);
        else if (item && value && item != value)
            gcost_config_refuse(to->c, "'%s.%s' differs between layers", to->architecture, key);
        else if (item)
            value = item;
    }
    return value;
}

static void set(const conversion *to, const char *key, json_t *value)
{
    to->c->model->arena.failed |= json_object_set_new(to->json, key, value) != 0;
}

static void set_sizes(const conversion *to, int64_t layers)
{
    static const char *const none_if_absent[] = {
        "sliding_window", "q_lora_rank",      "num_key_value_heads",
        "num_experts",    "n_shared_experts", "first_k_dense_replace",
        "head_dim"};
    for (size_t i = 0; i < GCOST_COUNT_OF(none_if_absent); i++)
        set(to, none_if_absent[i], json_null());
    for (size_t i = 0; i < GCOST_COUNT_OF(same_keys); i++) {
        const int64_t value = number(to, same_keys[i].key);
        for (const char *const *key = same_keys[i].config_keys; value && *key; key++)
            set(to, *key, json_integer(value));
    }
    /* llama.cpp gives Gemma 2 a window if the file states none, and ignores Phi-3's. */
    if (gcost_is_one_of(to->architecture, "gemma2") && !metadatum(to, "attention.sliding_window"))
        json_object_del(to->json, "sliding_window");
    if (gcost_is_one_of(to->architecture, "phi3"))
        set(to, "sliding_window", json_null());
    set(to, "num_hidden_layers", json_integer(layers));
    const int64_t key_size = number(to, "attention.key_length"),
                  expanded = number(to, "attention.key_length_mla");
    if (key_size)
        set(to, "head_dim", json_integer(key_size));
    set(to, "qk_nope_head_dim",
        json_integer((expanded ? expanded : key_size) - number(to, "rope.dimension_count")));
    const int64_t inner = number(to, "ssm.inner_size"), hidden = number(to, "embedding_length");
    const int64_t heads = number(to, "ssm.time_step_rank");
    if (inner && hidden && heads) {
        set(to, "expand", json_real((double)inner / (double)hidden));
        set(to, "mamba_expand", json_real((double)inner / (double)hidden));
        set(to, "linear_value_head_dim", json_integer(inner / heads));
        if (gcost_is_one_of(to->architecture, "mamba2"))
            set(to, "head_dim", json_integer(inner / heads));
    }
    if (!number(to, "expert_count") && number(to, "feed_forward_length"))
        set(to, "shared_intermediate_size", json_integer(number(to, "feed_forward_length")));
}

/* The switches that only the tensors tell of. */
static void set_switches(const conversion *to)
{
    const gcost_listing *file = to->c->weights;
    const gcost_listed *tokens = gcost_gguf_tensor(file, -1, "token_embd");
    const gcost_listed *types = gcost_gguf_tensor(file, -1, "token_types");
    if (tokens && tokens->rank == 2)
        set(to, "vocab_size", json_integer(tokens->dims[0]));
    else
        gcost_config_refuse(to->c, "it has no matrix 'token_embd.weight'");
    if (types)
        set(to, "type_vocab_size", json_integer(types->rank == 2 ? types->dims[0] : 1));
    const bool norms_heads = gcost_gguf_tensor(file, 0, "attn_q_norm");
    const bool has_logits = gcost_gguf_tensor(file, -1, "output");
    set(to, "tie_word_embeddings", json_boolean(!has_logits));
    set(to, "use_qk_norm", json_boolean(norms_heads));
    set(to, "qk_layernorm", json_boolean(norms_heads));
    set(to, "block_auto_adjust_ff_dim", json_false());
    set(to, "new_decoder_architecture", json_true());
    set(to, "num_ln_in_parallel_attn",
        json_integer(gcost_gguf_tensor(file, 0, "attn_norm_2") ? 2 : 1));
    if (metadatum(to, "use_parallel_residual"))
        set(to, "use_parallel_residual", json_boolean(number(to, "use_parallel_residual")));
    if (gcost_is_one_of(to->architecture, "bert") || (number(to, "pooling_type") && !has_logits))
        to->c->task = "Model";
}

static void set_layer_types(const conversion *to, int64_t layers)
{
    const gcost_metadatum *pattern = metadatum(to, "attention.sliding_window_pattern");
    const bool listed = pattern && pattern->is_list && pattern->count >= (size_t)layers;
    if (pattern && !pattern->is_list)
        set(to, "sliding_window_pattern",
            json_integer(number(to, "attention.sliding_window_pattern")));
    json_t *types = json_array();
    bool mixed = listed;
    for (int64_t i = 0; i < layers && i < GCOST_MAX_CONFIG_LAYERS; i++) {
        const bool attends = gcost_gguf_tensor(to->c->weights, i, "attn_output");
        const bool slides = listed && gcost_scalar_cast(pattern->numbers[i], GCOST_INT64).integer;
        mixed |= !attends;
        json_array_append_new(types, json_string(!attends ? "linear_attention"
                                                 : slides ? "sliding_attention"
                                                          : "full_attention"));
    }
    if (mixed)
        set(to, "layer_types", json_incref(types));
    json_decref(types);
}

json_t *gcost_config_of_gguf(gcost_config *c)
{
    const gcost_metadatum *named = gcost_listed_metadatum(c->weights, "general.architecture");
    const conversion to = {c, named ? named->text : NULL, json_object()};
    size_t row = 0;
    while (row < GCOST_COUNT_OF(architectures) &&
           !gcost_is_one_of(to.architecture, architectures[row].names))
        row++;
    if (!to.architecture) {
        gcost_config_refuse(c, "it has no 'general.architecture'");
    } else if (row == GCOST_COUNT_OF(architectures)) {
        gcost_config_refuse(c, "the architecture '%.200s' is not known", to.architecture);
    } else {
        const char *type = architectures[row].type ? architectures[row].type : to.architecture;
        if (architectures[row].with_experts && number(&to, "expert_count"))
            type = architectures[row].with_experts;
        const int64_t layers = number(&to, "block_count") - number(&to, "nextn_predict_layers");
        c->task = "ForCausalLM";
        set(&to, "model_type", json_string(type));
        set_sizes(&to, layers);
        set_switches(&to);
        set_layer_types(&to, layers);
    }
    return to.json;
}
