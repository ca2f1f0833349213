/* Encoders of text: BERT and its descendants. */
#include "parser/config/types.h"

#include <string.h>

static void read_encoder(gcost_config *c, gcost_usual usual)
{
    usual.kv_heads = GCOST_UNGROUPED;
    usual.activation = "gelu";
    gcost_read_sizes(c, &usual);
    c->description->arrangement = GCOST_ENCODER;
}

/* RoBERTa's positions start after its padding token's. */
static void add_embeddings(gcost_config *c, int64_t offset, bool typed, double dropout)
{
    gcost_description *d = c->description;
    if (!gcost_is_one_of(gcost_key_text(c, "position_embedding_type", "absolute"), "absolute"))
        gcost_refuse_key(c, "position_embedding_type");
    gcost_before(c, GCOST_STEP_TOKENS, "embeddings.word_embeddings", d->vocabulary);
    if (typed)
        gcost_before(c, GCOST_STEP_TOKEN_TYPES, "embeddings.token_type_embeddings",
                     gcost_key_count(c, "type_vocab_size", 2));
    d->max_context =
        gcost_derived_count(c, "the number of positions", (double)(d->max_context - offset));
    gcost_before(c, GCOST_STEP_POSITIONS, "embeddings.position_embeddings", d->max_context + offset)
        ->offset = offset;
    gcost_before(c, GCOST_STEP_NORM, "embeddings.LayerNorm", 0);
    gcost_before(c, GCOST_STEP_DROPOUT, "embeddings.dropout", 0)->probability = dropout;
}

static void like_bert(gcost_config *c, gcost_usual usual)
{
    gcost_stack *s = c->stack;
    usual.layers_path = "encoder.layer";
    read_encoder(c, usual);
    s->attention_dropout = gcost_key_share(c, "attention_probs_dropout_prob", 0.1);
    s->mixer_dropout = s->mlp_dropout = gcost_key_share(c, "hidden_dropout_prob", 0.1);
    s->causal = s->cached = gcost_key_flag(c, "is_decoder", false);
    c->description->arrangement = s->causal ? GCOST_DECODER : GCOST_ENCODER;
    GCOST_NAME(c, {GCOST_PART_QUERY, "attention.self.query", true},
               {GCOST_PART_KEY, "attention.self.key", true},
               {GCOST_PART_VALUE, "attention.self.value", true},
               {GCOST_PART_OUTPUT, "attention.output.dense", true},
               {GCOST_PART_MIXER_SUM_NORM, "attention.output.LayerNorm"},
               {GCOST_PART_UP, "intermediate.dense", true}, {GCOST_PART_DOWN, "output.dense", true},
               {GCOST_PART_MLP_SUM_NORM, "output.LayerNorm"});
    if (s->causal && gcost_key_flag(c, "add_cross_attention", false))
        GCOST_NAME(c, {GCOST_PART_CROSS_QUERY, "crossattention.self.query", true},
                   {GCOST_PART_CROSS_KEY, "crossattention.self.key", true},
                   {GCOST_PART_CROSS_VALUE, "crossattention.self.value", true},
                   {GCOST_PART_CROSS_OUTPUT, "crossattention.output.dense", true},
                   {GCOST_PART_CROSS_SUM_NORM, "crossattention.output.LayerNorm"});
}

static void add_pooler(gcost_config *c)
{
    gcost_after(c, GCOST_STEP_PICK, "pooler.first_token", 0);
    gcost_after(c, GCOST_STEP_LINEAR, "pooler.dense", c->stack->hidden_size)->bias = true;
    gcost_after(c, GCOST_STEP_ACTIVATION, "pooler.activation", 0)->function = "tanh";
}

static void drop_out(gcost_config *c, const char *name, const char *key, double usual)
{
    gcost_head(c, GCOST_STEP_DROPOUT, name, 0)->probability =
        gcost_key(c, key) ? gcost_key_share(c, key, usual) : usual;
}

/* Its bias is the module `owner`'s. Without tying, the logits have one of their own as well. */
static void predict_tokens(gcost_config *c, const char *dense, const char *norm, const char *logits,
                           const char *owner)
{
    gcost_head_linear(c, dense, c->stack->embedding_size, c->stack->activation);
    gcost_head(c, GCOST_STEP_NORM, norm, 0);
    gcost_step *step = gcost_head_logits(c, logits, true);
    step->bias = true;
    step->bias_of = step->shares ? owner : NULL;
    if (owner && !step->shares)
        gcost_head(c, GCOST_STEP_UNUSED, gcost_arena_printf(&c->model->arena, "%s.bias", owner),
                   c->description->vocabulary)
            ->parameter = true;
}

/* The tasks whose heads are alike in most types. */
static void end_with_tagger(gcost_config *c)
{
    if (gcost_task_is(c, "ForTokenClassification")) {
        drop_out(c, "dropout", "classifier_dropout", c->stack->mlp_dropout);
        gcost_head_linear(c, "classifier", gcost_labels(c), NULL);
    } else if (gcost_task_is(c, "ForQuestionAnswering")) {
        gcost_head_linear(c, "qa_outputs", gcost_labels(c), NULL);
    } else if (!gcost_task_is(c, "Model")) {
        gcost_refuse_task(c);
    }
}

/* Each choice is a sequence of the batch, and gets one score. */
static void classify(gcost_config *c)
{
    gcost_head_linear(c, "classifier", gcost_task_is(c, "ForMultipleChoice") ? 1 : gcost_labels(c),
                      NULL);
}

static void classify_pooled(gcost_config *c)
{
    add_pooler(c);
    drop_out(c, "dropout", "classifier_dropout", c->stack->mlp_dropout);
    classify(c);
}

static void bert(gcost_config *c)
{
    like_bert(c, (gcost_usual){30522, 768, 3072, 12, 12, .context = 512});
    add_embeddings(c, 0, true, c->stack->mlp_dropout);
    if (gcost_task_is(c, "Model|ForPreTraining")) {
        gcost_head(c, GCOST_STEP_RETURN, "", 0);
        add_pooler(c);
    }
    if (gcost_task_is(c, "ForPreTraining")) {
        gcost_head_linear(c, "cls.seq_relationship", 2, NULL);
        gcost_head(c, GCOST_STEP_RETURN_BRANCH, "", 0);
    }
    if (gcost_task_is(c, "ForMaskedLM|LMHeadModel|ForPreTraining")) {
        predict_tokens(c, "cls.predictions.transform.dense", "cls.predictions.transform.LayerNorm",
                       "cls.predictions.decoder", "cls.predictions");
    } else if (gcost_task_is(c, "ForSequenceClassification|ForMultipleChoice")) {
        classify_pooled(c);
    } else if (gcost_task_is(c, "ForNextSentencePrediction")) {
        add_pooler(c);
        gcost_head_linear(c, "cls.seq_relationship", 2, NULL);
    } else {
        end_with_tagger(c);
    }
    gcost_use_layer_norms(c, true, true);
}

static void classify_first_token(gcost_config *c, const char *function)
{
    gcost_head(c, GCOST_STEP_PICK, "classifier.first_token", 0);
    gcost_head_linear(c, "classifier.dense", c->stack->hidden_size, function);
    drop_out(c, "classifier.dropout", "classifier_dropout", c->stack->mlp_dropout);
    gcost_head_linear(c, "classifier.out_proj", gcost_labels(c), NULL);
}

static void end_as_roberta(gcost_config *c)
{
    if (gcost_task_is(c, "Model")) {
        gcost_head(c, GCOST_STEP_RETURN, "", 0);
        add_pooler(c);
    } else if (gcost_task_is(c, "ForMaskedLM|ForCausalLM")) {
        predict_tokens(c, "lm_head.dense", "lm_head.layer_norm", "lm_head.decoder", "lm_head");
    } else if (gcost_task_is(c, "ForSequenceClassification")) {
        classify_first_token(c, "tanh");
    } else if (gcost_task_is(c, "ForMultipleChoice")) {
        classify_pooled(c);
    } else {
        end_with_tagger(c);
    }
    gcost_use_layer_norms(c, true, true);
}

static void like_roberta(gcost_config *c, int64_t vocabulary)
{
    like_bert(c, (gcost_usual){vocabulary, 768, 3072, 12, 12, .context = 512});
    add_embeddings(c, gcost_key_size(c, "pad_token_id", 1) + 1, true, c->stack->mlp_dropout);
    end_as_roberta(c);
}

static void roberta(gcost_config *c)
{
    like_roberta(c, 50265);
}

static void xlm_roberta(gcost_config *c)
{
    like_roberta(c, 30522);
}

static void mpnet(gcost_config *c)
{
    like_bert(c, (gcost_usual){30527, 768, 3072, 12, 12, .context = 512});
    c->stack->lacks_sdpa = c->stack->narrow_softmax = true;
    add_embeddings(c, 2, false, c->stack->mlp_dropout);
    gcost_before(c, GCOST_STEP_POSITION_BIAS, "encoder.relative_attention_bias",
                 gcost_key_count(c, "relative_attention_num_buckets", 32));
    GCOST_NAME(
        c, {GCOST_PART_QUERY, "attention.attn.q", true}, {GCOST_PART_KEY, "attention.attn.k", true},
        {GCOST_PART_VALUE, "attention.attn.v", true}, {GCOST_PART_OUTPUT, "attention.attn.o", true},
        {GCOST_PART_MIXER_SUM_NORM, "attention.LayerNorm"});
    end_as_roberta(c);
}

static void electra(gcost_config *c)
{
    gcost_stack *s = c->stack;
    like_bert(c, (gcost_usual){30522, 256, 1024, 12, 4, .context = 512});
    s->embedding_size = gcost_key_count(c, "embedding_size", 128);
    add_embeddings(c, 0, true, s->mlp_dropout);
    if (s->embedding_size != s->hidden_size)
        gcost_before(c, GCOST_STEP_LINEAR, "embeddings_project", s->hidden_size)->bias = true;
    if (gcost_task_is(c, "ForPreTraining")) {
        gcost_head_linear(c, "discriminator_predictions.dense", s->hidden_size, s->activation);
        gcost_head_linear(c, "discriminator_predictions.dense_prediction", 1, NULL);
    } else if (gcost_task_is(c, "ForMaskedLM|ForCausalLM")) {
        predict_tokens(c, "generator_predictions.dense", "generator_predictions.LayerNorm",
                       "generator_lm_head", NULL);
    } else if (gcost_task_is(c, "ForSequenceClassification")) {
        classify_first_token(c, "gelu");
    } else {
        end_with_tagger(c);
    }
    gcost_use_layer_norms(c, true, true);
}

/* A list of names, or one text with "|" between them. */
static bool names_term(const json_t *terms, const char *term)
{
    for (size_t i = 0; i < json_array_size(terms); i++)
        if (gcost_is_one_of(json_string_value(json_array_get(terms, i)), term))
            return true;
    return json_is_string(terms) && strstr(json_string_value(terms), term);
}

/* Below 1, as -1 usually is, it is not set. */
static int64_t count_if_set(gcost_config *c, const char *key, int64_t otherwise)
{
    return json_number_value(gcost_key(c, key)) >= 1 ? gcost_key_count(c, key, 1) : otherwise;
}

static void add_distances(gcost_config *c)
{
    const json_t *terms = gcost_key(c, "pos_att_type");
    if (!gcost_key_flag(c, "share_att_key", false) || !names_term(terms, "c2p") ||
        !names_term(terms, "p2c"))
        gcost_config_refuse(c, "relative attention is supported only with 'share_att_key', and a "
                               "'pos_att_type' of c2p and p2c");
    const int64_t span =
        count_if_set(c, "position_buckets",
                     count_if_set(c, "max_relative_positions", c->description->max_context));
    gcost_before(c, GCOST_STEP_DISTANCES, "encoder.rel_embeddings",
                 2 * gcost_derived_count(c, "the number of distances", (double)span));
    if (names_term(gcost_key(c, "norm_rel_ebd"), "layer_norm"))
        gcost_before(c, GCOST_STEP_DISTANCE_NORM, "encoder.LayerNorm", 0)->bias = true;
}

static void deberta_head(gcost_config *c)
{
    if (gcost_task_is(c, "ForMaskedLM") && gcost_key_flag(c, "legacy", true)) {
        predict_tokens(c, "cls.predictions.transform.dense", "cls.predictions.transform.LayerNorm",
                       "cls.predictions.decoder", "cls.predictions");
    } else if (gcost_task_is(c, "ForSequenceClassification|ForMultipleChoice")) {
        gcost_head(c, GCOST_STEP_PICK, "pooler.first_token", 0);
        gcost_head_linear(c, "pooler.dense", c->stack->hidden_size,
                          gcost_key_text(c, "pooler_hidden_act", "gelu"));
        drop_out(c, "dropout", "cls_dropout", c->stack->mlp_dropout);
        classify(c);
    } else {
        end_with_tagger(c);
    }
}

static void deberta_v2(gcost_config *c)
{
    gcost_stack *s = c->stack;
    like_bert(c, (gcost_usual){128100, 1536, 6144, 24, 24, .context = 512});
    s->lacks_sdpa = s->narrow_softmax = true;
    gcost_refuse_key(c, "is_decoder");
    gcost_refuse_key(c, "conv_kernel_size");
    if (gcost_key_count(c, "embedding_size", s->hidden_size) != s->hidden_size)
        gcost_refuse_key(c, "embedding_size");
    if (gcost_key_count(c, "attention_head_size", s->head_size) != s->head_size)
        gcost_refuse_key(c, "attention_head_size");
    GCOST_NAME(c, {GCOST_PART_QUERY, "attention.self.query_proj", true},
               {GCOST_PART_KEY, "attention.self.key_proj", true},
               {GCOST_PART_VALUE, "attention.self.value_proj", true});
    gcost_before(c, GCOST_STEP_TOKENS, "embeddings.word_embeddings", c->description->vocabulary);
    if (gcost_key_flag(c, "position_biased_input", true))
        gcost_before(
            c, GCOST_STEP_POSITIONS, "embeddings.position_embeddings",
            gcost_derived_count(c, "the number of positions", (double)c->description->max_context));
    const int64_t types = gcost_key_size(c, "type_vocab_size", 0);
    if (types)
        gcost_before(c, GCOST_STEP_TOKEN_TYPES, "embeddings.token_type_embeddings", types);
    gcost_before(c, GCOST_STEP_NORM, "embeddings.LayerNorm", 0);
    gcost_before(c, GCOST_STEP_DROPOUT, "embeddings.dropout", 0)->probability = s->mlp_dropout;
    if (gcost_key_flag(c, "relative_attention", false))
        add_distances(c);
    else if (names_term(gcost_key(c, "norm_rel_ebd"), "layer_norm"))
        gcost_refuse_key(c, "norm_rel_ebd");
    deberta_head(c);
    gcost_use_layer_norms(c, true, true);
}

static void distilbert(gcost_config *c)
{
    gcost_stack *s = c->stack;
    read_encoder(c, (gcost_usual){30522, 768, 3072, 6, 12, .context = 512, .mlp_key = "hidden_dim",
                                  .layers_path = "transformer.layer"});
    s->attention_dropout = gcost_key_share(c, "attention_dropout", 0.1);
    s->mlp_dropout = gcost_key_share(c, "dropout", 0.1);
    add_embeddings(c, 0, false, s->mlp_dropout);
    GCOST_NAME(
        c, {GCOST_PART_QUERY, "attention.q_lin", true}, {GCOST_PART_KEY, "attention.k_lin", true},
        {GCOST_PART_VALUE, "attention.v_lin", true}, {GCOST_PART_OUTPUT, "attention.out_lin", true},
        {GCOST_PART_MIXER_SUM_NORM, "sa_layer_norm"}, {GCOST_PART_UP, "ffn.lin1", true},
        {GCOST_PART_DOWN, "ffn.lin2", true}, {GCOST_PART_MLP_SUM_NORM, "output_layer_norm"});
    if (gcost_task_is(c, "ForMaskedLM")) {
        predict_tokens(c, "vocab_transform", "vocab_layer_norm", "vocab_projector", NULL);
    } else if (gcost_task_is(c, "ForSequenceClassification|ForMultipleChoice")) {
        gcost_head(c, GCOST_STEP_PICK, "first_token", 0);
        gcost_head_linear(c, "pre_classifier", s->hidden_size, "relu");
        drop_out(c, "dropout", "seq_classif_dropout", 0.2);
        classify(c);
    } else {
        end_with_tagger(c);
    }
    gcost_use_layer_norms(c, true, true);
}

static void modernbert_head(gcost_config *c)
{
    const bool by_mean = gcost_is_one_of(gcost_key_text(c, "classifier_pooling", "cls"), "mean");
    if (gcost_task_is(c, "ForSequenceClassification|ForMultipleChoice"))
        gcost_head(c, by_mean ? GCOST_STEP_MEAN : GCOST_STEP_PICK, "pool", 0);
    else if (!gcost_task_is(c, "ForMaskedLM|ForTokenClassification|ForQuestionAnswering"))
        gcost_refuse_task(c);
    gcost_head(c, GCOST_STEP_LINEAR, "head.dense", c->stack->hidden_size)->bias =
        gcost_key_flag(c, "classifier_bias", false);
    gcost_head(c, GCOST_STEP_ACTIVATION, "head.act", 0)->function =
        gcost_key_text(c, "classifier_activation", "gelu");
    gcost_head(c, GCOST_STEP_NORM, "head.norm", 0);
    if (gcost_task_is(c, "ForMaskedLM")) {
        gcost_head_logits(c, "decoder", true)->bias = gcost_key_flag(c, "decoder_bias", true);
    } else {
        drop_out(c, "drop", "classifier_dropout", 0);
        classify(c);
    }
}

static void modernbert(gcost_config *c)
{
    gcost_stack *s = c->stack;
    read_encoder(c, (gcost_usual){50368, 768, 1152, 22, 12, .context = 8192});
    s->rotary_size = s->head_size;
    s->attention_dropout = s->mixer_dropout = gcost_key_share(c, "attention_dropout", 0);
    s->activation_dropout = gcost_key_share(c, "mlp_dropout", 0);
    const int64_t window = gcost_key_count(c, "local_attention", 128) + 1;
    const int64_t period = gcost_key_count(c, "global_attn_every_n_layers", 3);
    for (int64_t i = 0; i < s->layer_count; i++) {
        s->layers[i].window = i % period ? window : 0;
        s->layers[i].unnormed = i == 0;
    }
    (void)gcost_read_layer_types(c, window, GCOST_NO_MIXER);
    GCOST_NAME(c, {GCOST_PART_MIXER_NORM, "attn_norm"}, {GCOST_PART_QKV, "attn.Wqkv"},
               {GCOST_PART_OUTPUT, "attn.Wo"}, {GCOST_PART_MLP_NORM, "mlp_norm"},
               {GCOST_PART_GATE_UP, "mlp.Wi"}, {GCOST_PART_DOWN, "mlp.Wo"});
    gcost_read_attention_bias(c, false);
    gcost_bias_mlp(c, gcost_key_flag(c, "mlp_bias", false));
    gcost_before(c, GCOST_STEP_TOKENS, "embeddings.tok_embeddings", c->description->vocabulary);
    gcost_before(c, GCOST_STEP_NORM, "embeddings.norm", 0);
    gcost_before(c, GCOST_STEP_DROPOUT, "embeddings.drop", 0)->probability =
        gcost_key_share(c, "embedding_dropout", 0);
    gcost_after(c, GCOST_STEP_NORM, "final_norm", 0);
    if (!gcost_task_is(c, "Model"))
        modernbert_head(c);
    gcost_use_layer_norms(c, true, gcost_key_flag(c, "norm_bias", false));
}

const gcost_model_type gcost_encoder_types[] = {
    {"bert", "Bert", bert, "bert", "Model"},
    {"roberta", "Roberta", roberta, "roberta", "Model"},
    {"xlm-roberta|camembert", "XLMRoberta|Camembert|Roberta", xlm_roberta, "roberta", "Model"},
    {"mpnet", "MPNet", mpnet, "mpnet", "Model"},
    {"electra", "Electra", electra, "electra", "Model"},
    {"deberta-v2", "DebertaV2", deberta_v2, "deberta", "Model"},
    {"distilbert", "DistilBert", distilbert, "distilbert", "Model"},
    {"modernbert", "ModernBert", modernbert, "model", "Model"},
    {0},
};
