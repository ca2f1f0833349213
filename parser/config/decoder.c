/* What the descriptions of decoders are put together from. */
#include "parser/config/types.h"

#include <math.h>

void gcost_decoder_head(gcost_config *c, const gcost_usual *usual)
{
    if (gcost_task_is(c, "ForCausalLM|LMHeadModel")) {
        gcost_head_logits(c, "lm_head", usual->tied)->bias = usual->head_bias;
    } else if (gcost_task_is(c, "ForSequenceClassification")) {
        gcost_head(c, GCOST_STEP_LINEAR, "score", gcost_labels(c));
        gcost_head(c, GCOST_STEP_PICK, "last_token", 0);
    } else if (gcost_task_is(c, "ForTokenClassification")) {
        gcost_head(c, GCOST_STEP_LINEAR, usual->tagger ? usual->tagger : "score", gcost_labels(c))
            ->bias = gcost_key_flag(c, "token_classification_bias", true);
    } else if (gcost_task_is(c, "ForQuestionAnswering")) {
        gcost_head_linear(c, "qa_outputs", 2, NULL);
    } else if (!gcost_task_is(c, "Model|TextModel")) {
        gcost_refuse_task(c);
    }
}

void gcost_bare_decoder(gcost_config *c, const gcost_usual *usual)
{
    gcost_stack *s = c->stack;
    gcost_read_sizes(c, usual);
    s->cached = s->causal = true;
    if (gcost_key_flag(c, "use_bidirectional_attention", false) ||
        (gcost_key(c, "is_causal") && !gcost_key_flag(c, "is_causal", true))) {
        s->cached = s->causal = false;
        c->description->arrangement = GCOST_ENCODER;
    }
    s->attention_dropout = gcost_key_share(c, "attention_dropout|attn_pdrop", 0);
    gcost_before(c, GCOST_STEP_TOKENS, usual->embedding ? usual->embedding : "embed_tokens",
                 c->description->vocabulary);
    gcost_after(c, GCOST_STEP_NORM, usual->final_norm ? usual->final_norm : "norm", 0);
    gcost_decoder_head(c, usual);
}

/* YaRN stretches the context that the model was trained on. */
static void read_rotary(gcost_config *c, double usual_share)
{
    const json_t *own = c->json;
    gcost_description *d = c->description;
    double share = gcost_key_share(c, "partial_rotary_factor|rotary_pct", usual_share);
    const int64_t stated = gcost_key_size(c, "rotary_dim", 0);
    c->json = gcost_key_object(c, "rope_parameters|rope_scaling");
    share = gcost_key_share(c, "partial_rotary_factor", share);
    if (gcost_is_one_of(gcost_key_text(c, "rope_type|type", NULL), "yarn")) {
        const double trained =
            gcost_key_real(c, "original_max_position_embeddings", (double)d->max_context);
        d->max_context = (int64_t)fmin(
            fmax((double)d->max_context, trained * gcost_key_real(c, "factor", 1)), 0x1p53);
    }
    c->json = own;
    c->stack->rotary_size =
        stated ? stated : (int64_t)((double)c->stack->head_size * (share ? share : 1));
}

void gcost_like_llama(gcost_config *c, const gcost_usual *usual)
{
    gcost_bare_decoder(c, usual);
    read_rotary(c, usual->rotary_share);
    GCOST_NAME(c, {GCOST_PART_MIXER_NORM, "input_layernorm"},
               {GCOST_PART_QUERY, "self_attn.q_proj"}, {GCOST_PART_KEY, "self_attn.k_proj"},
               {GCOST_PART_VALUE, "self_attn.v_proj"}, {GCOST_PART_OUTPUT, "self_attn.o_proj"},
               {GCOST_PART_MLP_NORM, "post_attention_layernorm"},
               {GCOST_PART_GATE, "mlp.gate_proj"}, {GCOST_PART_UP, "mlp.up_proj"},
               {GCOST_PART_DOWN, "mlp.down_proj"});
}

void gcost_read_attention_bias(gcost_config *c, bool absent)
{
    const bool bias = gcost_key_flag(c, "attention_bias", absent);
    gcost_bias_attention(c, bias, bias);
}

void gcost_norm_heads(gcost_config *c, gcost_head_norm kind)
{
    c->stack->head_norm = kind;
    GCOST_NAME(c, {GCOST_PART_QUERY_NORM, "self_attn.q_norm"},
               {GCOST_PART_KEY_NORM, "self_attn.k_norm"});
}

bool gcost_read_layer_types(gcost_config *c, int64_t window, gcost_mixer other)
{
    const char *local = c->stack->chunked ? "chunked_attention" : "sliding_attention";
    const json_t *types = gcost_key_by_layer(c, "layer_types|layers_block_type");
    for (size_t i = 0; i < json_array_size(types); i++) {
        const char *type = json_string_value(json_array_get(types, i));
        gcost_layer *layer = &c->stack->layers[i];
        layer->window = gcost_is_one_of(type, local) ? window : 0;
        if (gcost_is_one_of(type, "full_attention|attention") || gcost_is_one_of(type, local))
            layer->mixer = GCOST_ATTENTION;
        else if (other && gcost_is_one_of(type, "linear_attention|mamba|conv"))
            layer->mixer = other;
        else if (type)
            gcost_config_refuse(c, "the layer type '%.100s' is not supported in this model type",
                                type);
        else
            gcost_config_fail(c, "'layer_types' must be a list of names");
    }
    return types != NULL;
}

void gcost_slide(gcost_config *c, int64_t window, int64_t period)
{
    if (gcost_read_layer_types(c, window, GCOST_NO_MIXER))
        return;
    for (int64_t i = 0; i < c->stack->layer_count; i++)
        c->stack->layers[i].window = period && (i + 1) % period == 0 ? 0 : window;
}

void gcost_use_experts(gcost_config *c, int64_t experts, int64_t top_k, int64_t size, int64_t first)
{
    gcost_stack *s = c->stack;
    s->experts = gcost_key_size(c, "num_local_experts|num_experts|n_routed_experts", experts);
    /* Which spelling outranks the others differs between types. */
    if (s->experts != gcost_key_size(c, "num_experts|num_local_experts", s->experts) ||
        s->experts != gcost_key_size(c, "n_routed_experts", s->experts))
        gcost_config_refuse(c,
                            "'num_local_experts', 'num_experts' and 'n_routed_experts' disagree");
    s->top_k = gcost_key_count(c, "num_experts_per_tok", top_k);
    s->expert_size = size ? gcost_key_count(c, "moe_intermediate_size", size) : s->mlp_size;
    for (int64_t i = first; i < s->layer_count; i++)
        s->layers[i].mlp = GCOST_EXPERT_MLP;
    GCOST_NAME(c, {GCOST_PART_ROUTER, "mlp.gate"},
               {GCOST_PART_EXPERT_GATE_UP, "mlp.experts.gate_up_proj"},
               {GCOST_PART_EXPERT_DOWN, "mlp.experts.down_proj"});
}

void gcost_use_qwen_experts(gcost_config *c, int64_t experts, int64_t top_k, int64_t size,
                            int64_t shared_size)
{
    gcost_stack *s = c->stack;
    gcost_use_experts(c, experts, top_k, size, 0);
    const json_t *dense = gcost_key_list(c, "mlp_only_layers");
    const int64_t step = gcost_key_count(c, "decoder_sparse_step", 1);
    for (int64_t i = 0; i < s->layer_count; i++)
        if (!s->experts || (i + 1) % step || gcost_list_holds(dense, i))
            s->layers[i].mlp = GCOST_DENSE_MLP;
    if (!shared_size)
        return;
    s->shared_expert_size = gcost_key_size(c, "shared_expert_intermediate_size", shared_size);
    GCOST_NAME(c, {GCOST_PART_SHARED_GATE, "mlp.shared_expert.gate_proj"},
               {GCOST_PART_SHARED_UP, "mlp.shared_expert.up_proj"},
               {GCOST_PART_SHARED_DOWN, "mlp.shared_expert.down_proj"},
               {GCOST_PART_SHARED_SHARE, "mlp.shared_expert_gate"});
}

void gcost_scale_as_granite(gcost_config *c)
{
    gcost_read_attention_bias(c, false);
    gcost_before(c, GCOST_STEP_SCALE, "scale_embeddings", 0);
    c->stack->scales_residuals = true;
}

void gcost_use_granite_experts(gcost_config *c)
{
    gcost_use_experts(c, 8, 2, 0, 0);
    GCOST_NAME(c, {GCOST_PART_ROUTER, "block_sparse_moe.router"},
               {GCOST_PART_EXPERT_GATE_UP, "block_sparse_moe.experts.gate_up_proj"},
               {GCOST_PART_EXPERT_DOWN, "block_sparse_moe.experts.down_proj"});
}
