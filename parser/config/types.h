/* The model types that we know, and what their descriptions are put together from. Keys, defaults
 * and modules' names are those of transformers 5.27. */
#ifndef GCOST_PARSER_CONFIG_TYPES_H
#define GCOST_PARSER_CONFIG_TYPES_H

#include "parser/config/keys.h"

typedef struct {
    const char *names;  /* its model_type, and others that mean the same, separated by "|" */
    const char *family; /* what its classes' names start with, in the same form */
    void (*describe)(gcost_config *c);
    const char *base;       /* the module under a head; NULL for "model" */
    const char *usual_task; /* where the config names no class; NULL for "ForCausalLM" */
} gcost_model_type;

/* Each is ended by {0}. */
extern const gcost_model_type gcost_dense_types[], gcost_expert_types[], gcost_gpt_types[],
    gcost_hybrid_types[], gcost_encoder_types[], gcost_vision_types[], gcost_two_stack_types[];

/* Reads c->whole into a new c->description, but for how its weights are stored. If c->task is set,
 * the config need name no class. */
void gcost_describe(gcost_config *c);

/* ---- stack.c ---- */

enum { GCOST_UNGROUPED = -1 };

/* A type's defaults. Where a size is 0, it follows from the others. */
typedef struct {
    int64_t vocabulary, hidden_size, mlp_size, layers, heads;
    int64_t kv_heads; /* GCOST_UNGROUPED if the type has neither this key nor head_dim */
    int64_t head_size, context;
    bool tied, head_bias;
    double rotary_share;    /* of a head; 0 for all of it */
    const char *activation; /* NULL for "silu" */
    const char *mlp_key;    /* NULL for "intermediate_size" */

    /* Modules, where they are not named as Llama's. */
    const char *embedding, *layers_path, *final_norm, *tagger;
} gcost_usual;

/* Layers that each have attention and a dense MLP, at `path` under the base. */
void gcost_make_layers(gcost_config *c, const char *path, int64_t count);

/* The sizes that nearly every type has, under any of their spellings, and its layers. */
void gcost_read_sizes(gcost_config *c, const gcost_usual *usual);
void gcost_set_heads(gcost_config *c, int64_t heads); /* which divide the hidden size */

typedef struct {
    gcost_part part;
    const char *name; /* NULL takes the part away */
    bool bias;
} gcost_naming;
void gcost_name_parts(gcost_config *c, const gcost_naming *namings, size_t count);
#define GCOST_NAME(c, ...)                                                                         \
    gcost_name_parts(c, (gcost_naming[]){__VA_ARGS__},                                             \
                     sizeof((gcost_naming[]){__VA_ARGS__}) / sizeof(gcost_naming))

/* Of attention's projections, and of the dense MLP's. */
void gcost_bias_attention(gcost_config *c, bool inputs, bool output);
void gcost_bias_mlp(gcost_config *c, bool bias);

/* Makes every norm that the stack has so far a layer norm. */
void gcost_use_layer_norms(gcost_config *c, bool weight, bool bias);

/* Each appends a step, and returns it to be adjusted before the next is added. The first two are
 * named under the base. */
gcost_step *gcost_before(gcost_config *c, gcost_step_kind kind, const char *name, int64_t size);
gcost_step *gcost_after(gcost_config *c, gcost_step_kind kind, const char *name, int64_t size);
gcost_step *gcost_head(gcost_config *c, gcost_step_kind kind, const char *name, int64_t size);

/* A linear layer with a bias, then `function` unless that is NULL. */
void gcost_head_linear(gcost_config *c, const char *name, int64_t size, const char *function);

/* Scores the vocabulary, with the embedding's weight if the config ties them. */
gcost_step *gcost_head_logits(gcost_config *c, const char *name, bool usually_tied);

int64_t gcost_labels(gcost_config *c);
bool gcost_task_is(const gcost_config *c, const char *tasks);
void gcost_refuse_task(gcost_config *c);

/* ---- decoder.c ---- */

/* The embedding, layers that have no parts yet, the last norm and the head. */
void gcost_bare_decoder(gcost_config *c, const gcost_usual *usual);
void gcost_decoder_head(gcost_config *c, const gcost_usual *usual);

/* The same with Llama's layers, which have no biases. */
void gcost_like_llama(gcost_config *c, const gcost_usual *usual);

void gcost_read_attention_bias(gcost_config *c, bool absent); /* for all four projections */
void gcost_norm_heads(gcost_config *c, gcost_head_norm kind);

/* Gives layers a window, but for every `period`th one if that is not 0. `layer_types` outranks it.
 */
void gcost_slide(gcost_config *c, int64_t window, int64_t period);

/* Applies `layer_types`, and says if the config has it. `other` is the type's other mixer. */
bool gcost_read_layer_types(gcost_config *c, int64_t window, gcost_mixer other);

/* Gives every layer from `first` on experts, in the module "mlp". The sizes are defaults; with a
 * `size` of 0, an expert is as large as a dense MLP. */
void gcost_use_experts(gcost_config *c, int64_t experts, int64_t top_k, int64_t size,
                       int64_t first);

/* Qwen's mixtures, whose config chooses the layers, with a gated shared expert unless that is 0. */
void gcost_use_qwen_experts(gcost_config *c, int64_t experts, int64_t top_k, int64_t size,
                            int64_t shared_size);

/* Granite's constant scales, and its experts. */
void gcost_scale_as_granite(gcost_config *c);
void gcost_use_granite_experts(gcost_config *c);

#endif
