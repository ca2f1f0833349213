/* Encoders that feed a decoder: T5, BART and its descendants, and Whisper. */
#include "parser/config/types.h"

#include <inttypes.h>
#include <string.h>

static const char *named(gcost_config *c, const char *side, const char *name)
{
    return gcost_arena_printf(&c->model->arena, "%s%s", side, name);
}

static void turn_to_encoder(gcost_config *c)
{
    c->stack->causal = c->stack->cached = true;
    c->stack->input = "decoder_input_ids";
    c->description->arrangement = GCOST_ENCODER_DECODER;
    c->stack = &c->description->encoder;
}

static void t5_stack(gcost_config *c, const gcost_usual *usual, bool decodes)
{
    gcost_stack *s = c->stack;
    const char *side = decodes ? "decoder." : "encoder.", *mlp = decodes ? "layer.2." : "layer.1.";
    const int64_t layers = gcost_key_count(c, "num_hidden_layers|num_layers", usual->layers);
    gcost_make_layers(c, named(c, side, "block"),
                      decodes ? gcost_key_count(c, "num_decoder_layers", layers) : layers);
    s->input = "input_ids";
    s->hidden_size = s->embedding_size = gcost_key_count(c, "hidden_size|d_model", 512);
    s->heads = s->kv_heads = gcost_key_count(c, "num_attention_heads|num_heads", usual->heads);
    s->head_size = s->value_size = gcost_key_count(c, "head_dim|d_kv", 64);
    s->mlp_size = gcost_key_count(c, "d_ff", usual->mlp_size);
    s->attention_dropout = s->mixer_dropout = s->activation_dropout = s->mlp_dropout =
        gcost_key_share(c, "dropout_rate", 0.1);
    const char *form = gcost_key_text(c, "feed_forward_proj", usual->activation);
    const bool named_gated = strncmp(form, "gated-", strlen("gated-")) == 0;
    const bool gated = gcost_key_flag(c, "is_gated_act", named_gated);
    s->activation = gcost_key_text(c, "dense_act_fn", named_gated ? form + strlen("gated-") : form);
    GCOST_NAME(c, {GCOST_PART_MIXER_NORM, "layer.0.layer_norm"},
               {GCOST_PART_QUERY, "layer.0.SelfAttention.q"},
               {GCOST_PART_KEY, "layer.0.SelfAttention.k"},
               {GCOST_PART_VALUE, "layer.0.SelfAttention.v"},
               {GCOST_PART_OUTPUT, "layer.0.SelfAttention.o"},
               {GCOST_PART_MLP_NORM, named(c, mlp, "layer_norm")},
               {GCOST_PART_GATE, gated ? named(c, mlp, "DenseReluDense.wi_0") : NULL},
               {GCOST_PART_UP, named(c, mlp, gated ? "DenseReluDense.wi_1" : "DenseReluDense.wi")},
               {GCOST_PART_DOWN, named(c, mlp, "DenseReluDense.wo")});
    if (decodes)
        GCOST_NAME(c, {GCOST_PART_CROSS_NORM, "layer.1.layer_norm"},
                   {GCOST_PART_CROSS_QUERY, "layer.1.EncDecAttention.q"},
                   {GCOST_PART_CROSS_KEY, "layer.1.EncDecAttention.k"},
                   {GCOST_PART_CROSS_VALUE, "layer.1.EncDecAttention.v"},
                   {GCOST_PART_CROSS_OUTPUT, "layer.1.EncDecAttention.o"});
    gcost_before(c, GCOST_STEP_TOKENS, named(c, side, "embed_tokens"), c->description->vocabulary)
        ->shares = "shared";
    gcost_before(c, GCOST_STEP_DROPOUT, named(c, side, "dropout"), 0)->probability = s->mlp_dropout;
    gcost_before(c, GCOST_STEP_POSITION_BIAS,
                 named(c, side, "block.0.layer.0.SelfAttention.relative_attention_bias"),
                 gcost_key_count(c, "relative_attention_num_buckets", 32));
    gcost_after(c, GCOST_STEP_NORM, named(c, side, "final_layer_norm"), 0);
    gcost_after(c, GCOST_STEP_DROPOUT, named(c, side, "final_dropout"), 0)->probability =
        s->mlp_dropout;
}

/* transformers ties T5's head whatever the config says, unless it loads one from the weights. */
static void t5_head(gcost_config *c)
{
    const gcost_listed *stored =
        c->weights ? gcost_listed_tensor(c->weights, "lm_head.weight") : NULL;
    gcost_step *logits = gcost_head_logits(c, "lm_head", true);
    if (logits->shares || (stored && stored->role == GCOST_LISTED_PARAMETER))
        return;
    logits->shares = "shared";
    if (!c->weights)
        gcost_strings_add(
            &c->model->arena, &c->model->notes,
            "lm_head is counted as tied to the embedding, as transformers builds it from "
            "this config. Weight files with a head of their own add %" PRId64 " parameters.",
            logits->size * c->stack->hidden_size);
}

static void like_t5(gcost_config *c, const gcost_usual *usual)
{
    c->base = "";
    c->description->vocabulary = gcost_key_count(c, "vocab_size", usual->vocabulary);
    c->description->arrangement = GCOST_ENCODER;
    if (!gcost_task_is(c, "EncoderModel")) {
        t5_stack(c, usual, true);
        if (gcost_task_is(c, "ForConditionalGeneration|WithLMHeadModel"))
            t5_head(c);
        else if (!gcost_task_is(c, "Model"))
            gcost_refuse_task(c);
        turn_to_encoder(c);
    }
    t5_stack(c, usual, false);
}

static void t5(gcost_config *c)
{
    like_t5(c, &(gcost_usual){32128, 512, 2048, 6, 8, .activation = "relu"});
}

static void mt5(gcost_config *c)
{
    like_t5(c, &(gcost_usual){250112, 512, 1024, 8, 6, .activation = "gated-gelu"});
}

typedef struct {
    gcost_usual sizes;
    double dropout;
    bool norms_first, norms_embedding, key_bias;
    gcost_step positions; /* for its offset, and for whether it is learned */
} bart_kind;

/* `side` is "encoder" or "decoder". */
static void bart_stack(gcost_config *c, const bart_kind *kind, const char *side)
{
    gcost_stack *s = c->stack;
    const gcost_usual *usual = &kind->sizes;
    const bool first = kind->norms_first;
    gcost_make_layers(c, named(c, side, ".layers"),
                      gcost_key_count(c, named(c, side, "_layers"), usual->layers));
    s->input = "input_ids";
    s->hidden_size = s->embedding_size =
        gcost_key_count(c, "hidden_size|d_model", usual->hidden_size);
    gcost_set_heads(c, gcost_key_count(c, named(c, side, "_attention_heads"), usual->heads));
    s->mlp_size = gcost_key_count(c, named(c, side, "_ffn_dim"), usual->mlp_size);
    s->activation =
        gcost_key_text(c, "activation_function", usual->activation ? usual->activation : "gelu");
    s->attention_dropout = gcost_key_share(c, "attention_dropout", 0);
    s->activation_dropout = gcost_key_share(c, "activation_dropout", 0);
    s->mixer_dropout = s->mlp_dropout = gcost_key_share(c, "dropout", kind->dropout);
    GCOST_NAME(c,
               {first ? GCOST_PART_MIXER_NORM : GCOST_PART_MIXER_SUM_NORM, "self_attn_layer_norm"},
               {GCOST_PART_QUERY, "self_attn.q_proj", true},
               {GCOST_PART_KEY, "self_attn.k_proj", kind->key_bias},
               {GCOST_PART_VALUE, "self_attn.v_proj", true},
               {GCOST_PART_OUTPUT, "self_attn.out_proj", true},
               {first ? GCOST_PART_MLP_NORM : GCOST_PART_MLP_SUM_NORM, "final_layer_norm"},
               {GCOST_PART_UP, "fc1", true}, {GCOST_PART_DOWN, "fc2", true});
    if (s == &c->description->main)
        GCOST_NAME(
            c,
            {first ? GCOST_PART_CROSS_NORM : GCOST_PART_CROSS_SUM_NORM, "encoder_attn_layer_norm"},
            {GCOST_PART_CROSS_QUERY, "encoder_attn.q_proj", true},
            {GCOST_PART_CROSS_KEY, "encoder_attn.k_proj", kind->key_bias},
            {GCOST_PART_CROSS_VALUE, "encoder_attn.v_proj", true},
            {GCOST_PART_CROSS_OUTPUT, "encoder_attn.out_proj", true});
}

static void bart_side(gcost_config *c, const bart_kind *kind, const char *side)
{
    const gcost_description *d = c->description;
    bart_stack(c, kind, side);
    gcost_before(c, GCOST_STEP_TOKENS, named(c, side, ".embed_tokens"), d->vocabulary)->shares =
        named(c, c->base, "shared");
    gcost_step *positions =
        gcost_before(c, GCOST_STEP_POSITIONS, named(c, side, ".embed_positions"),
                     d->max_context + kind->positions.offset);
    positions->offset = kind->positions.offset;
    positions->frozen = kind->positions.frozen;
    positions->bare = kind->positions.bare;
    if (kind->norms_embedding)
        gcost_before(c, GCOST_STEP_NORM, named(c, side, ".layernorm_embedding"), 0);
    gcost_before(c, GCOST_STEP_DROPOUT, named(c, side, ".dropout"), 0)->probability =
        c->stack->mlp_dropout;
    if (kind->norms_first)
        gcost_after(c, GCOST_STEP_NORM, named(c, side, ".layer_norm"), 0);
    gcost_use_layer_norms(c, true, true);
}

static void like_bart(gcost_config *c, int64_t vocabulary, bart_kind kind)
{
    gcost_description *d = c->description;
    kind.sizes = (gcost_usual){0, 1024, 4096, 12, 16, .activation = kind.sizes.activation};
    kind.dropout = 0.1;
    kind.key_bias = true;
    d->vocabulary = gcost_key_count(c, "vocab_size", vocabulary);
    d->max_context = gcost_key_count(c, "max_position_embeddings", 1024);
    if (!gcost_key_flag(c, "tie_word_embeddings", true) ||
        !gcost_key_flag(c, "share_encoder_decoder_embeddings", true))
        gcost_config_refuse(
            c, "the model type '%s' is supported only with tied and shared embeddings", d->type);
    bart_side(c, &kind, "decoder");
    if (gcost_task_is(c, "ForConditionalGeneration|MTModel")) {
        gcost_head_logits(c, "lm_head", true);
    } else if (gcost_task_is(c, "ForSequenceClassification")) {
        gcost_head(c, GCOST_STEP_PICK, "last_token", 0);
        gcost_head_linear(c, "classification_head.dense", d->main.hidden_size, "tanh");
        gcost_head_linear(
            c, "classification_head.out_proj",
            gcost_key(c, "num_labels|id2label") || kind.norms_first ? gcost_labels(c) : 3, NULL);
    } else if (!gcost_task_is(c, "Model")) {
        gcost_refuse_task(c);
    }
    turn_to_encoder(c);
    bart_side(c, &kind, "encoder");
}

static void bart(gcost_config *c)
{
    like_bart(c, 50265, (bart_kind){.norms_embedding = true, .positions.offset = 2});
}

static void mbart(gcost_config *c)
{
    like_bart(c, 50265,
              (bart_kind){.norms_first = true, .norms_embedding = true, .positions.offset = 2});
}

static void marian(gcost_config *c)
{
    like_bart(c, 58101, (bart_kind){.positions.frozen = true});
}

static void m2m_100(gcost_config *c)
{
    like_bart(c, 128112,
              (bart_kind){{.activation = "relu"},
                          .norms_first = true,
                          .positions = {.offset = 2, .bare = true}});
}

static void add_whisper_conv(gcost_config *c, const char *name, int64_t stride)
{
    gcost_step *conv = gcost_before(c, GCOST_STEP_CONV, name, c->stack->hidden_size);
    conv->kernel[0] = 3;
    conv->stride[0] = stride;
    conv->padding = 1;
    conv->bias = true;
    gcost_before(c, GCOST_STEP_ACTIVATION, named(c, name, "_activation"), 0)->function = "gelu";
}

static void whisper(gcost_config *c)
{
    static const bart_kind kind = {{0, 384, 1536, 4, 6}, .norms_first = true};
    gcost_description *d = c->description;
    d->vocabulary = gcost_key_count(c, "vocab_size", 51865);
    d->max_context = gcost_key_count(c, "max_target_positions", 448);
    bart_stack(c, &kind, "decoder");
    gcost_before(c, GCOST_STEP_TOKENS, "decoder.embed_tokens", d->vocabulary);
    gcost_before(c, GCOST_STEP_POSITIONS, "decoder.embed_positions", d->max_context);
    gcost_after(c, GCOST_STEP_NORM, "decoder.layer_norm", 0);
    gcost_use_layer_norms(c, true, true);
    if (gcost_task_is(c, "ForConditionalGeneration"))
        gcost_head_logits(c, "proj_out", true);
    else if (!gcost_task_is(c, "Model"))
        gcost_refuse_task(c);

    turn_to_encoder(c);
    bart_stack(c, &kind, "encoder");
    const int64_t positions = gcost_key_count(c, "max_source_positions", 1500);
    d->encoder.input = "input_features";
    d->encoder.signal_rank = 2;
    d->encoder.signal[0] = gcost_key_count(c, "num_mel_bins", 80);
    d->encoder.signal[1] = 2 * positions;
    add_whisper_conv(c, "encoder.conv1", 1);
    add_whisper_conv(c, "encoder.conv2", 2);
    gcost_before(c, GCOST_STEP_POSITIONS, "encoder.embed_positions", positions)->frozen = true;
    gcost_after(c, GCOST_STEP_NORM, "encoder.layer_norm", 0);
    gcost_use_layer_norms(c, true, true);
}

const gcost_model_type gcost_two_stack_types[] = {
    {"t5", "T5", t5, NULL, "ForConditionalGeneration"},
    {"mt5", "MT5|T5", mt5, NULL, "ForConditionalGeneration"},
    {"bart", "Bart", bart, NULL, "ForConditionalGeneration"},
    {"mbart", "MBart", mbart, NULL, "ForConditionalGeneration"},
    {"marian", "Marian", marian, NULL, "MTModel"},
    {"m2m_100", "M2M100", m2m_100, NULL, "ForConditionalGeneration"},
    {"whisper", "Whisper", whisper, NULL, "ForConditionalGeneration"},
    {0},
};
