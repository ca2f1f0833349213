/* Encoders of images, and CLIP and SigLIP, which compare them with texts. */
#include "parser/config/types.h"

#include <math.h>

/* Cuts the image into patches, puts a class token first unless that is NULL, and adds their
 * positions. */
static gcost_step *add_patches(gcost_config *c, const char *projection, bool bias,
                               const char *token, const char *positions, int64_t usual_patch)
{
    gcost_stack *s = c->stack;
    s->input = "pixel_values";
    s->signal_rank = 3;
    s->signal[0] = gcost_key_count(c, "num_channels", 3);
    gcost_key_pair(c, "image_size", 224, &s->signal[1]);
    gcost_step *conv = gcost_before(c, GCOST_STEP_CONV, projection, s->hidden_size);
    gcost_key_pair(c, "patch_size", usual_patch, conv->kernel);
    conv->bias = bias;
    int64_t patches = 1;
    for (int i = 0; i < 2; i++) {
        conv->stride[i] = conv->kernel[i];
        patches *= s->signal[1 + i] / conv->kernel[i];
    }
    if (token)
        gcost_before(c, GCOST_STEP_CLASS_TOKEN, token, 0)->parameter = true;
    return gcost_before(c, GCOST_STEP_POSITIONS, positions,
                        gcost_derived_count(c, "the number of patches", (double)patches) +
                            (token != NULL));
}

static void like_vit(gcost_config *c, const char *layers, int64_t usual_patch)
{
    gcost_stack *s = c->stack;
    gcost_read_sizes(
        c, &(gcost_usual){0, 768, 3072, 12, 12, .activation = "gelu", .layers_path = layers});
    s->kv_heads = s->heads;
    c->description->arrangement = GCOST_ENCODER;
    add_patches(c, "embeddings.patch_embeddings.projection", true, "embeddings.cls_token",
                "embeddings.position_embeddings", usual_patch)
        ->parameter = true;
    s->attention_dropout = gcost_key_share(c, "attention_probs_dropout_prob", 0);
    s->mixer_dropout = s->mlp_dropout = gcost_key_share(c, "hidden_dropout_prob", 0);
    gcost_before(c, GCOST_STEP_DROPOUT, "embeddings.dropout", 0)->probability = s->mlp_dropout;
    GCOST_NAME(c, {GCOST_PART_QUERY, "attention.q_proj"}, {GCOST_PART_KEY, "attention.k_proj"},
               {GCOST_PART_VALUE, "attention.v_proj"}, {GCOST_PART_OUTPUT, "attention.o_proj"},
               {GCOST_PART_UP, "mlp.fc1", true}, {GCOST_PART_DOWN, "mlp.fc2", true});
    gcost_bias_attention(c, gcost_key_flag(c, "qkv_bias", true), true);
    gcost_after(c, GCOST_STEP_NORM, "layernorm", 0);
}

static void vit(gcost_config *c)
{
    like_vit(c, "layers", 16);
    GCOST_NAME(c, {GCOST_PART_MIXER_NORM, "layernorm_before"},
               {GCOST_PART_MLP_NORM, "layernorm_after"});
    gcost_use_layer_norms(c, true, true);
    if (gcost_task_is(c, "Model")) {
        gcost_head(c, GCOST_STEP_RETURN, "", 0);
        gcost_head(c, GCOST_STEP_PICK, "pooler.first_token", 0);
        gcost_head_linear(c, "pooler.dense",
                          gcost_key_count(c, "pooler_output_size", c->stack->hidden_size),
                          gcost_key_text(c, "pooler_act", "tanh"));
    } else if (gcost_task_is(c, "ForImageClassification")) {
        gcost_head(c, GCOST_STEP_PICK, "first_token", 0);
        gcost_head_linear(c, "classifier", gcost_labels(c), NULL);
    } else {
        gcost_refuse_task(c);
    }
}

static void dinov2(gcost_config *c)
{
    gcost_stack *s = c->stack;
    like_vit(c, "encoder.layer", 14);
    GCOST_NAME(c, {GCOST_PART_MIXER_NORM, "norm1"},
               {GCOST_PART_MIXER_SCALE, "layer_scale1.lambda1"}, {GCOST_PART_MLP_NORM, "norm2"},
               {GCOST_PART_MLP_SCALE, "layer_scale2.lambda1"});
    gcost_use_layer_norms(c, true, true);
    double size = floor((double)s->hidden_size * gcost_key_real(c, "mlp_ratio", 4));
    if (gcost_key_flag(c, "use_swiglu_ffn", false)) {
        size = 8 * ceil(floor(size * 2 / 3) / 8);
        s->activation = "silu";
        GCOST_NAME(c, {GCOST_PART_GATE, "mlp.gate_proj", true},
                   {GCOST_PART_UP, "mlp.up_proj", true}, {GCOST_PART_DOWN, "mlp.down_proj", true});
    }
    s->mlp_size = gcost_derived_count(c, "the MLP's size", size);
    if (gcost_key_flag(c, "use_mask_token", true))
        gcost_before(c, GCOST_STEP_UNUSED, "embeddings.mask_token", s->hidden_size)->parameter =
            true;
    if (gcost_task_is(c, "ForImageClassification")) {
        gcost_head(c, GCOST_STEP_MEAN, "pool", 1);
        gcost_head_linear(c, "classifier", gcost_labels(c), NULL);
    } else if (!gcost_task_is(c, "Model")) {
        gcost_refuse_task(c);
    }
}

static void like_clip(gcost_config *c, gcost_usual usual)
{
    usual.kv_heads = GCOST_UNGROUPED;
    usual.activation = usual.activation ? usual.activation : "quick_gelu";
    usual.layers_path = "encoder.layers";
    gcost_read_sizes(c, &usual);
    c->description->arrangement = GCOST_ENCODER;
    c->stack->attention_dropout = gcost_key_share(c, "attention_dropout", 0);
    GCOST_NAME(
        c, {GCOST_PART_MIXER_NORM, "layer_norm1"}, {GCOST_PART_QUERY, "self_attn.q_proj", true},
        {GCOST_PART_KEY, "self_attn.k_proj", true}, {GCOST_PART_VALUE, "self_attn.v_proj", true},
        {GCOST_PART_OUTPUT, "self_attn.out_proj", true}, {GCOST_PART_MLP_NORM, "layer_norm2"},
        {GCOST_PART_UP, "mlp.fc1", true}, {GCOST_PART_DOWN, "mlp.fc2", true});
}

static void read_text(gcost_config *c, gcost_usual usual)
{
    gcost_description *d = c->description;
    like_clip(c, usual);
    gcost_before(c, GCOST_STEP_TOKENS, "embeddings.token_embedding", d->vocabulary);
    gcost_before(c, GCOST_STEP_POSITIONS, "embeddings.position_embedding",
                 gcost_derived_count(c, "the number of positions", (double)d->max_context));
    gcost_after(c, GCOST_STEP_NORM, "final_layer_norm", 0);
    gcost_use_layer_norms(c, true, true);
}

/* With a `projection` of 0, the tower has none. */
static void text_tower(gcost_config *c, int64_t projection)
{
    c->base = projection ? "text_model." : "";
    read_text(c, (gcost_usual){49408, 512, 2048, 12, 8, .context = 77});
    c->stack->causal = true;
    if (projection) {
        gcost_after(c, GCOST_STEP_PICK, "last_token", 0);
        gcost_head(c, GCOST_STEP_LINEAR, "text_projection", projection);
    }
}

static void vision_tower(gcost_config *c, int64_t projection)
{
    c->base = projection ? "vision_model." : "";
    like_clip(c, (gcost_usual){0, 768, 3072, 12, 12});
    add_patches(c, "embeddings.patch_embedding", false, "embeddings.class_embedding",
                "embeddings.position_embedding", 32);
    gcost_before(c, GCOST_STEP_NORM, "pre_layrnorm", 0); /* as transformers spells it */
    gcost_after(c, GCOST_STEP_PICK, "first_token", 0);
    gcost_after(c, GCOST_STEP_NORM, "post_layernorm", 0);
    gcost_use_layer_norms(c, true, true);
    if (projection)
        gcost_head(c, GCOST_STEP_LINEAR, "visual_projection", projection);
}

static int64_t own_projection(gcost_config *c)
{
    if (!gcost_task_is(c, "Model|ModelWithProjection"))
        gcost_refuse_task(c);
    return gcost_task_is(c, "Model") ? 0 : gcost_key_count(c, "projection_dim", 512);
}

static void clip_text(gcost_config *c)
{
    text_tower(c, own_projection(c));
}

static void clip_vision(gcost_config *c)
{
    vision_tower(c, own_projection(c));
}

/* Old configs have a second object for each tower, which outranks the first. */
static void enter(gcost_config *c, const char *old_key, const char *key)
{
    c->json = c->whole;
    c->json = gcost_key_object(c, gcost_key(c, old_key) ? old_key : key);
}

static void clip(gcost_config *c)
{
    const int64_t projection = gcost_key_count(c, "projection_dim", 512);
    if (!gcost_task_is(c, "Model"))
        gcost_refuse_task(c);
    enter(c, "text_config_dict", "text_config");
    text_tower(c, projection);
    enter(c, "vision_config_dict", "vision_config");
    c->stack = &c->description->encoder;
    vision_tower(c, projection);
    c->description->arrangement = GCOST_TWO_ENCODERS;
    c->json = c->whole;
    c->base = "";
}

static void siglip_text(gcost_config *c)
{
    if (!gcost_task_is(c, "Model"))
        gcost_refuse_task(c);
    read_text(c, (gcost_usual){32000, 768, 3072, 12, 12, .context = 64,
                               .activation = "gelu_pytorch_tanh"});
    gcost_after(c, GCOST_STEP_PICK, "last_token", 0);
    gcost_after(c, GCOST_STEP_LINEAR, "head",
                gcost_key_count(c, "projection_size", c->stack->hidden_size))
        ->bias = true;
}

static void siglip_vision(gcost_config *c)
{
    if (!gcost_task_is(c, "Model"))
        gcost_refuse_task(c);
    like_clip(c, (gcost_usual){0, 768, 3072, 12, 12, .activation = "gelu_pytorch_tanh"});
    add_patches(c, "embeddings.patch_embedding", true, NULL, "embeddings.position_embedding", 16);
    gcost_after(c, GCOST_STEP_NORM, "post_layernorm", 0);
    gcost_use_layer_norms(c, true, true);
    if (gcost_key_flag(c, "vision_use_head", true))
        gcost_after(c, GCOST_STEP_PROBE, "head", 0);
}

static void siglip(gcost_config *c)
{
    c->base = "text_model.";
    c->json = gcost_key_object(c, "text_config");
    siglip_text(c);
    c->base = "vision_model.";
    c->json = c->whole;
    c->json = gcost_key_object(c, "vision_config");
    c->stack = &c->description->encoder;
    siglip_vision(c);
    if (!gcost_key_flag(c, "vision_use_head", true))
        gcost_config_fail(c, "'vision_use_head' is false, so images cannot be compared with texts");
    gcost_head(c, GCOST_STEP_UNUSED, "logit_bias", 1)->parameter = true;
    c->description->arrangement = GCOST_TWO_ENCODERS;
    c->json = c->whole;
    c->base = "";
}

const gcost_model_type gcost_vision_types[] = {
    {"vit", "ViT", vit, "vit", "Model"},
    {"dinov2", "Dinov2", dinov2, "dinov2", "Model"},
    {"clip", "CLIP", clip, NULL, "Model"},
    {"clip_text_model", "CLIPText", clip_text, "text_model", "Model"},
    {"clip_vision_model", "CLIPVision", clip_vision, "vision_model", "Model"},
    {"siglip", "Siglip", siglip, NULL, "Model"},
    {"siglip_text_model", "SiglipText", siglip_text, "text_model", "Model"},
    {"siglip_vision_model", "SiglipVision", siglip_vision, "vision_model", "Model"},
    {0},
};
