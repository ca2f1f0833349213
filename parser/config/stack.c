/* What the descriptions of all kinds of model are put together from. */
#include "parser/config/types.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

void gcost_make_layers(gcost_config *c, const char *path, int64_t count)
{
    gcost_stack *s = c->stack;
    if (count > GCOST_MAX_CONFIG_LAYERS)
        gcost_config_fail(c, "the model has %" PRId64 " layers; the limit is %d", count,
                          GCOST_MAX_CONFIG_LAYERS);
    s->path = gcost_arena_printf(&c->model->arena, "%s%s", c->base, path);
    s->layers = c->status ? NULL : gcost_new_array(&c->model->arena, gcost_layer, (size_t)count);
    s->layer_count = s->layers ? count : 0;
    for (int64_t i = 0; i < s->layer_count; i++)
        s->layers[i] = (gcost_layer){GCOST_ATTENTION, GCOST_DENSE_MLP, .rotary = true};
}

void gcost_set_heads(gcost_config *c, int64_t heads)
{
    gcost_stack *s = c->stack;
    if (s->hidden_size % heads)
        gcost_config_fail(
            c, "its %" PRId64 " attention heads do not divide its hidden size of %" PRId64, heads,
            s->hidden_size);
    s->heads = s->kv_heads = heads;
    s->head_size = s->value_size = s->hidden_size / heads;
}

static void read_grouped_heads(gcost_config *c, const gcost_usual *usual, int64_t heads)
{
    gcost_stack *s = c->stack;
    const int64_t kv_heads = gcost_key_size(c, "num_key_value_heads", usual->kv_heads);
    const int64_t head_size = gcost_key_size(c, "head_dim", usual->head_size);
    s->heads = heads;
    s->kv_heads = kv_heads ? kv_heads : heads;
    s->head_size = s->value_size =
        head_size
            ? head_size
            : gcost_derived_count(c, "the size of a head", (double)s->hidden_size / (double)heads);
}

void gcost_read_sizes(gcost_config *c, const gcost_usual *usual)
{
    gcost_stack *s = c->stack;
    s->hidden_size = s->embedding_size =
        gcost_key_count(c, "n_embed|hidden_size|n_embd|d_model|dim", usual->hidden_size);
    s->mlp_size = gcost_key_count(c, usual->mlp_key ? usual->mlp_key : "intermediate_size",
                                  usual->mlp_size ? usual->mlp_size : 4 * s->hidden_size);
    s->activation = gcost_key_text(c, "hidden_activation|hidden_act|activation_function|activation",
                                   usual->activation ? usual->activation : "silu");
    gcost_make_layers(c, usual->layers_path ? usual->layers_path : "layers",
                      gcost_key_count(c, "num_hidden_layers|n_layer|n_layers", usual->layers));
    const int64_t heads =
        usual->heads ? gcost_key_count(c, "num_attention_heads|n_head|n_heads", usual->heads) : 0;
    if (heads && usual->kv_heads == GCOST_UNGROUPED)
        gcost_set_heads(c, heads);
    else if (heads)
        read_grouped_heads(c, usual, heads);
    if (!usual->vocabulary)
        return;
    s->input = "input_ids";
    c->description->vocabulary = gcost_key_count(c, "vocab_size", usual->vocabulary);
    c->description->max_context = (int64_t)fmin(
        gcost_key_real(c, "max_position_embeddings|n_positions", (double)usual->context), 0x1p53);
}

void gcost_name_parts(gcost_config *c, const gcost_naming *namings, size_t count)
{
    for (size_t i = 0; i < count; i++)
        c->stack->parts[namings[i].part] = (gcost_module){namings[i].name, namings[i].bias};
}

void gcost_bias_attention(gcost_config *c, bool inputs, bool output)
{
    gcost_module *parts = c->stack->parts;
    parts[GCOST_PART_QUERY].bias = parts[GCOST_PART_KEY].bias = inputs;
    parts[GCOST_PART_VALUE].bias = parts[GCOST_PART_QKV].bias = inputs;
    parts[GCOST_PART_OUTPUT].bias = output;
}

void gcost_bias_mlp(gcost_config *c, bool bias)
{
    for (gcost_part part = GCOST_PART_GATE; part <= GCOST_PART_SHARED_DOWN; part++)
        c->stack->parts[part].bias = bias;
}

void gcost_use_layer_norms(gcost_config *c, bool weight, bool bias)
{
    static const gcost_part norms[] = {GCOST_PART_MIXER_NORM, GCOST_PART_MIXER_SUM_NORM,
                                       GCOST_PART_CROSS_NORM, GCOST_PART_CROSS_SUM_NORM,
                                       GCOST_PART_MLP_NORM,   GCOST_PART_MLP_SUM_NORM,
                                       GCOST_PART_QUERY_NORM, GCOST_PART_KEY_NORM};
    gcost_stack *s = c->stack;
    s->layer_norms = true;
    for (size_t i = 0; i < GCOST_COUNT_OF(norms); i++)
        s->parts[norms[i]] = (gcost_module){s->parts[norms[i]].name, bias, !weight};
    for (size_t i = 0; i < s->before.count + s->after.count; i++) {
        gcost_step *step =
            i < s->before.count ? &s->before.at[i] : &s->after.at[i - s->before.count];
        if (step->kind == GCOST_STEP_NORM) {
            step->bias = bias;
            step->bare = !weight;
        }
    }
}

static gcost_step *add_step(gcost_config *c, gcost_steps *steps, gcost_step step, const char *base)
{
    step.name = gcost_arena_printf(&c->model->arena, "%s%s", base, step.name);
    return gcost_push(&c->model->arena, steps, step) ? &steps->at[steps->count - 1] : &c->spare;
}

gcost_step *gcost_before(gcost_config *c, gcost_step_kind kind, const char *name, int64_t size)
{
    return add_step(c, &c->stack->before, (gcost_step){kind, name, .size = size}, c->base);
}

gcost_step *gcost_after(gcost_config *c, gcost_step_kind kind, const char *name, int64_t size)
{
    return add_step(c, &c->stack->after, (gcost_step){kind, name, .size = size}, c->base);
}

gcost_step *gcost_head(gcost_config *c, gcost_step_kind kind, const char *name, int64_t size)
{
    return add_step(c, &c->stack->after, (gcost_step){kind, name, .size = size}, "");
}

void gcost_head_linear(gcost_config *c, const char *name, int64_t size, const char *function)
{
    gcost_head(c, GCOST_STEP_LINEAR, name, size)->bias = true;
    if (function)
        gcost_head(c, GCOST_STEP_ACTIVATION,
                   gcost_arena_printf(&c->model->arena, "%s_activation", name), 0)
            ->function = function;
}

/* A multimodal config may say so beside its text model. */
static bool ties(gcost_config *c, bool usually)
{
    static const char key[] = "tie_embedding|tie_word_embeddings";
    const json_t *own = c->json;
    const bool tied = gcost_key_flag(c, key, usually);
    if (tied && gcost_key(c, key))
        return true;
    c->json = c->whole;
    const bool tied_outside = gcost_key_flag(c, key, tied);
    c->json = own;
    return tied_outside;
}

gcost_step *gcost_head_logits(gcost_config *c, const char *name, bool usually_tied)
{
    gcost_step *logits = gcost_head(c, GCOST_STEP_LOGITS, name, c->description->vocabulary);
    const gcost_step *tokens = c->stack->before.at;
    if (tokens && ties(c, usually_tied))
        logits->shares = tokens->shares ? tokens->shares : tokens->name;
    return logits;
}

int64_t gcost_labels(gcost_config *c)
{
    const size_t named = json_object_size(gcost_key_object(c, "id2label"));
    return gcost_key_count(c, "num_labels", named ? (int64_t)named : 2);
}

bool gcost_task_is(const gcost_config *c, const char *tasks)
{
    return gcost_is_one_of(c->task, tasks);
}

void gcost_refuse_task(gcost_config *c)
{
    gcost_config_refuse(c, "the class %s is not one that is known for the model type '%s'",
                        c->description->class_name, c->description->type);
}
