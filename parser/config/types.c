/* Finds a config's model type and class, and checks the description that the type gives. */
#include "parser/config/types.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

static const gcost_model_type *find_type(const char *name)
{
    static const gcost_model_type *const tables[] = {
        gcost_dense_types,   gcost_expert_types, gcost_gpt_types,      gcost_hybrid_types,
        gcost_encoder_types, gcost_vision_types, gcost_two_stack_types};
    for (size_t i = 0; i < GCOST_COUNT_OF(tables); i++)
        for (const gcost_model_type *type = tables[i]; type->names; type++)
            if (gcost_is_one_of(name, type->names))
                return type;
    return NULL;
}

/* What follows the family in a class's name; all of it if it is of another family. */
static const char *task_of(const char *class_name, const char *families)
{
    for (const char *at = families; *at; at += *at == '|') {
        const size_t length = strcspn(at, "|");
        if (strncasecmp(class_name, at, length) == 0)
            return class_name + length;
        at += length;
    }
    return class_name;
}

static const char *named_class(gcost_config *c)
{
    const json_t *first = json_array_get(gcost_key_list(c, "architectures"), 0);
    if (first && !json_is_string(first))
        gcost_config_fail(c, "'architectures' must be a list of classes' names");
    return json_is_string(first)
               ? gcost_arena_printf(&c->model->arena, "%.200s", json_string_value(first))
               : NULL;
}

static void choose_task(gcost_config *c, const gcost_model_type *type)
{
    gcost_description *d = c->description;
    gcost_arena *arena = &c->model->arena;
    if (!d->class_name) {
        const char *usual = type->usual_task ? type->usual_task : "ForCausalLM";
        d->class_name = gcost_arena_printf(arena, "%.*s%s", (int)strcspn(type->family, "|"),
                                           type->family, c->task ? c->task : usual);
        if (!c->task)
            gcost_strings_add(arena, &c->model->notes,
                              "The config names no class in 'architectures', so it is read as %s.",
                              d->class_name);
    }
    c->task = task_of(d->class_name, type->family);
    c->usual_base = gcost_arena_printf(arena, "%s.", type->base ? type->base : "model");
    c->base = gcost_task_is(c, "Model|TextModel") ? "" : c->usual_base;
}

/* The decoder of a model that also takes images or sound, and where its config is; or NULL. */
static const gcost_model_type *find_text_model(gcost_config *c, const gcost_model_type *own)
{
    static const struct {
        const char *names, *text_type;
    } usual[] = {{"llava|llava_next|idefics3|smolvlm", "llama"},
                 {"gemma3", "gemma3_text"},
                 {"llama4", "llama4_text"},
                 {"paligemma", "gemma"},
                 {"mistral3", "mistral"},
                 {"qwen2_audio|llava_onevision", "qwen2"}};
    const char *name = c->description->type, *text_type = name;
    const json_t *text = gcost_key_object(c, "text_config");
    if (own ? own->usual_task || !gcost_key(c, "vision_config") : !text)
        return NULL;
    for (size_t i = 0; i < GCOST_COUNT_OF(usual); i++)
        if (gcost_is_one_of(name, usual[i].names))
            text_type = usual[i].text_type;
    c->json = text ? text : c->whole;
    text_type = gcost_key_text(c, "model_type", text_type);
    const gcost_model_type *type = find_type(text_type);
    if (type && !type->usual_task)
        return type;
    gcost_config_refuse(
        c, "neither the model type '%s' nor that of its text model, '%s', is known as a decoder",
        name, text_type);
    return NULL;
}

static void choose_text_task(gcost_config *c)
{
    gcost_description *d = c->description;
    const char *name = d->class_name;
    if (name && !strstr(name, "ForConditionalGeneration") && !strstr(name, "ForCausalLM") &&
        !strstr(name, "ForImageTextToText"))
        gcost_refuse_task(c);
    c->task = "ForCausalLM";
    c->usual_base = "model.";
    c->base = gcost_is_one_of(d->type, "idefics3|smolvlm") ? "model.text_model."
              : gcost_is_one_of(d->type, "llama4")         ? "language_model.model."
                                                           : "model.language_model.";
    d->text_only = true;
}

/* transformers' activations, but for those that have parameters. */
static void check_activation(gcost_config *c, const char *name)
{
    if (name &&
        !gcost_is_one_of(name, "gelu|gelu_10|gelu_fast|gelu_new|gelu_python|gelu_pytorch_tanh|"
                               "gelu_python_tanh|gelu_accurate|quick_gelu|hardswish|laplace|"
                               "leaky_relu|linear|mish|relu|relu2|relu6|sigmoid|silu|swish|tanh"))
        gcost_config_refuse(c, "the activation '%s' is not supported", name);
}

static void check_stack(gcost_config *c, const gcost_stack *s)
{
    check_activation(c, s->activation);
    for (size_t i = 0; i < s->after.count; i++)
        check_activation(c, s->after.at[i].function);
    bool attends = false, routes = false;
    for (int64_t i = 0; i < s->layer_count; i++) {
        attends |= s->layers[i].mixer == GCOST_ATTENTION;
        routes |= s->layers[i].mlp == GCOST_EXPERT_MLP;
    }
    if (attends && s->heads % s->kv_heads)
        gcost_config_fail(
            c, "its %" PRId64 " key-value heads do not divide its %" PRId64 " attention heads",
            s->kv_heads, s->heads);
    if (routes && s->top_k > s->experts)
        gcost_config_fail(c, "each token goes to %" PRId64 " experts, but there are %" PRId64,
                          s->top_k, s->experts);
    if (s->scan.heads)
        (void)gcost_derived_count(c, "the mixer's inner size",
                                  (double)(s->scan.heads * s->scan.head_size));
    if (s->scan.groups)
        (void)gcost_derived_count(c, "the size of the mixer's keys",
                                  (double)(s->scan.groups * s->scan.state_size));
}

static void describe_as(gcost_config *c, const gcost_model_type *type)
{
    /* Any type's config may have these. */
    static const char *const unsupported[] = {"pruned_heads", "per_layer_config",
                                              "num_kv_shared_layers"};
    for (size_t i = 0; i < GCOST_COUNT_OF(unsupported); i++)
        gcost_refuse_key(c, unsupported[i]);
    type->describe(c);
    if (!c->description->main.chunked)
        gcost_refuse_key(c, "attention_chunk_size");
    if (!c->description->main.parts[GCOST_PART_CROSS_QUERY].name)
        gcost_refuse_key(c, "add_cross_attention");
    else if (!c->description->encoder.layer_count)
        gcost_strings_add(
            &c->model->arena, &c->model->notes,
            "The config has no encoder, so its cross-attention is counted as unused.");
    if (c->status != GCOST_OK)
        return;
    check_stack(c, &c->description->main);
    check_stack(c, &c->description->encoder);
}

void gcost_describe(gcost_config *c)
{
    gcost_description *d = c->description = gcost_new(&c->model->arena, gcost_description);
    if (!d) {
        c->status = gcost_out_of_memory(c->err);
        return;
    }
    d->whole = d;
    c->stack = &d->main;
    c->json = c->whole;
    d->type = gcost_key_text(c, "model_type", NULL);
    d->class_name = named_class(c);
    if (!d->type) {
        gcost_config_refuse(c, "the config has no 'model_type'");
        return;
    }
    const gcost_model_type *type = find_type(d->type), *text = find_text_model(c, type);
    if (text)
        choose_text_task(c);
    else if (type)
        choose_task(c, type);
    else
        gcost_config_refuse(c, "the model type '%s' is not known", d->type);
    if (c->status == GCOST_OK && (text || type))
        describe_as(c, text ? text : type);
    if (c->status == GCOST_OK)
        c->status = gcost_arena_status(&c->model->arena, c->err);
}
