/* Fits the description that a GGUF file's metadata gives to its tensors: which modules are fused,
 * which have a bias, and how each is stored. Every tensor must be accounted for. */
#include "parser/config/gguf.h"

#include "parser/builder/build.h"
#include "parser/config/storage.h"
#include "parser/config/types.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *const tensor_names[GCOST_PART_COUNT] = {
    [GCOST_PART_MIXER_NORM] = "attn_norm",
    [GCOST_PART_MIXER_RESULT_NORM] = "post_attention_norm",
    [GCOST_PART_MIXER_SUM_NORM] = "attn_output_norm",
    [GCOST_PART_MLP_NORM] = "ffn_norm|attn_norm_2|post_attention_norm",
    [GCOST_PART_MLP_RESULT_NORM] = "post_ffw_norm",
    [GCOST_PART_MLP_SUM_NORM] = "layer_output_norm",
    [GCOST_PART_QUERY] = "attn_q",
    [GCOST_PART_KEY] = "attn_k",
    [GCOST_PART_VALUE] = "attn_v",
    [GCOST_PART_OUTPUT] = "attn_output",
    [GCOST_PART_QKV] = "attn_qkv",
    [GCOST_PART_QUERY_NORM] = "attn_q_norm",
    [GCOST_PART_KEY_NORM] = "attn_k_norm",
    [GCOST_PART_SINKS] = "attn_sinks",
    [GCOST_PART_QUERY_DOWN] = "attn_q_a",
    [GCOST_PART_QUERY_DOWN_NORM] = "attn_q_a_norm",
    [GCOST_PART_QUERY_UP] = "attn_q_b",
    [GCOST_PART_LATENT_DOWN] = "attn_kv_a_mqa",
    [GCOST_PART_LATENT_NORM] = "attn_kv_a_norm",
    [GCOST_PART_LATENT_UP] = "attn_kv_b",
    [GCOST_PART_GATE] = "ffn_gate",
    [GCOST_PART_UP] = "ffn_up",
    [GCOST_PART_GATE_UP] = "ffn_up",
    [GCOST_PART_DOWN] = "ffn_down",
    [GCOST_PART_SHARED_GATE] = "ffn_gate_shexp",
    [GCOST_PART_SHARED_UP] = "ffn_up_shexp",
    [GCOST_PART_SHARED_GATE_UP] = "ffn_up_shexp",
    [GCOST_PART_SHARED_DOWN] = "ffn_down_shexp",
    [GCOST_PART_EXPERT_GATE] = "ffn_gate_exps",
    [GCOST_PART_EXPERT_UP] = "ffn_up_exps",
    [GCOST_PART_EXPERT_GATE_UP] = "ffn_gate_up_exps",
    [GCOST_PART_EXPERT_DOWN] = "ffn_down_exps",
    [GCOST_PART_SHARED_SHARE] = "ffn_gate_inp_shexp",
    [GCOST_PART_ROUTER] = "ffn_gate_inp",
    [GCOST_PART_ROUTER_OFFSETS] = "exp_probs_b.bias",
    [GCOST_PART_SCAN_IN] = "ssm_in|shortconv.in_proj|attn_qkv",
    [GCOST_PART_SCAN_GATE] = "attn_gate",
    [GCOST_PART_SCAN_STEP] = "ssm_dt|ssm_ba|ssm_alpha",
    [GCOST_PART_SCAN_STRENGTH] = "ssm_beta",
    [GCOST_PART_SCAN_SELECT] = "ssm_x",
    [GCOST_PART_SCAN_CONV] = "ssm_conv1d|shortconv.conv",
    [GCOST_PART_SCAN_DECAY] = "ssm_a",
    [GCOST_PART_SCAN_SKIP] = "ssm_d",
    [GCOST_PART_SCAN_STEP_BIAS] = "ssm_dt.bias",
    [GCOST_PART_SCAN_NORM] = "ssm_norm",
    [GCOST_PART_SCAN_OUT] = "ssm_out|shortconv.out_proj",
};

typedef struct {
    gcost_config config;
    gcost_arena scratch;
    gcost_map claimed; /* the tensors that the description has a place for, by name */
} fitting;

static bool any_layer_has(const gcost_config *c, const char *names)
{
    for (int64_t i = 0; i < c->stack->layer_count; i++)
        if (gcost_gguf_tensor(c->weights, i, names))
            return true;
    return false;
}

/* Names a part as a neighbour of `beside`. */
static void add_part(gcost_config *c, gcost_part part, gcost_part beside, const char *name)
{
    const char *path = c->stack->parts[beside].name, *dot = path ? strrchr(path, '.') : NULL;
    if (dot)
        c->stack->parts[part].name =
            gcost_arena_printf(&c->model->arena, "%.*s.%s", (int)(dot - path), path, name);
}

/* The converter splits some modules that transformers fuses. */
static void fit_parts(gcost_config *c)
{
    gcost_module *parts = c->stack->parts;
    for (int i = 0; i < 3; i++) {
        const gcost_part first = GCOST_PART_GATE + i * (GCOST_PART_SHARED_GATE - GCOST_PART_GATE);
        if (!parts[first + 2].name || !any_layer_has(c, tensor_names[first]))
            continue;
        add_part(c, first, first + 2, "gate_proj");
        add_part(c, first + 1, first + 2, "up_proj");
        parts[first + 2].name = NULL;
    }
    if (parts[GCOST_PART_QKV].name && any_layer_has(c, "attn_q")) {
        add_part(c, GCOST_PART_QUERY, GCOST_PART_QKV, "q_proj");
        add_part(c, GCOST_PART_KEY, GCOST_PART_QKV, "k_proj");
        add_part(c, GCOST_PART_VALUE, GCOST_PART_QKV, "v_proj");
        parts[GCOST_PART_QKV].name = NULL;
    } else if (!parts[GCOST_PART_QKV].name && !any_layer_has(c, "attn_q|attn_q_a")) {
        add_part(c, GCOST_PART_QKV, GCOST_PART_QUERY, "qkv_proj");
    }
    if (!parts[GCOST_PART_SCAN_GATE].name && any_layer_has(c, "attn_gate"))
        add_part(c, GCOST_PART_SCAN_GATE, GCOST_PART_SCAN_IN, "in_proj_z");
    if (!any_layer_has(c, tensor_names[GCOST_PART_ROUTER_OFFSETS]))
        parts[GCOST_PART_ROUTER_OFFSETS].name = NULL;
}

static const gcost_listed *claim(fitting *f, const gcost_listed *listed)
{
    if (listed)
        (void)gcost_map_put(&f->scratch, &f->claimed, listed->name, f);
    return listed;
}

/* Sets *bias if the tensor has one. */
static gcost_storage claim_module(fitting *f, const gcost_listed *weight, bool *bias)
{
    if (!claim(f, weight))
        return (gcost_storage){0};
    gcost_storage stored = gcost_storage_of_listed(weight);
    const char *ending = strstr(weight->name, ".weight");
    const gcost_listed *own =
        ending ? claim(f, gcost_listed_tensor(f->config.weights,
                                              gcost_arena_printf(&f->scratch, "%.*s.bias",
                                                                 (int)(ending - weight->name),
                                                                 weight->name)))
               : NULL;
    *bias |= own != NULL;
    stored.bias_dtype = own ? own->dtype : GCOST_NO_DTYPE;
    return stored;
}

/* Latent attention's expansion may be two tensors, each with a type of its own. */
static gcost_storage claim_halves(fitting *f, const gcost_listed *keys, const gcost_listed *values)
{
    claim(f, keys);
    claim(f, values);
    if (keys->format == values->format && keys->dtype == values->dtype)
        return gcost_storage_of_listed(keys);
    gcost_model *model = f->config.model;
    gcost_block_format both;
    memset(&both, 0, sizeof both); /* its padding too, so that equal ones are shared */
    both.dtype = values->dtype;
    both.values = gcost_plus(gcost_exact(keys->values), values->values).size;
    both.bytes = keys->bytes + values->bytes;
    return (gcost_storage){
        both.values > 0 ? gcost_intern(&model->arena, &model->shapes, &both, sizeof both) : NULL};
}

static void fit_layer(fitting *f, int64_t layer)
{
    gcost_config *c = &f->config;
    gcost_module *parts = c->stack->parts;
    gcost_storage stored[GCOST_PART_COUNT] = {0};
    for (int part = 0; part < GCOST_PART_COUNT; part++)
        if (parts[part].name && tensor_names[part])
            stored[part] = claim_module(f, gcost_gguf_tensor(c->weights, layer, tensor_names[part]),
                                        &parts[part].bias);
    const gcost_listed *keys = gcost_gguf_tensor(c->weights, layer, "attn_k_b");
    const gcost_listed *values = gcost_gguf_tensor(c->weights, layer, "attn_v_b");
    if (keys && values && !gcost_gguf_tensor(c->weights, layer, "attn_kv_b"))
        stored[GCOST_PART_LATENT_UP] = claim_halves(f, keys, values);
    gcost_store_layer(c, c->stack, layer, stored);
}

static void fit_steps(fitting *f, const gcost_steps *steps, const char *norm)
{
    for (size_t i = 0; i < steps->count; i++) {
        gcost_step *step = &steps->at[i];
        const char *names = step->kind == GCOST_STEP_TOKENS        ? "token_embd"
                            : step->kind == GCOST_STEP_TOKEN_TYPES ? "token_types"
                            : step->kind == GCOST_STEP_POSITIONS   ? "position_embd"
                            : step->kind == GCOST_STEP_LOGITS      ? "output"
                            : step->kind == GCOST_STEP_NORM        ? norm
                                                                   : "";
        step->bias = false;
        step->stored =
            claim_module(f, gcost_gguf_tensor(f->config.weights, -1, names), &step->bias);
    }
}

/* Rotary tables, the layers that predict further tokens, and a second form of latent attention's
 * expansion are in the file, though one token's pass reads none of them. */
static void add_unclaimed(fitting *f)
{
    gcost_config *c = &f->config;
    for (size_t i = 0; i < c->weights->tensors.count && c->status == GCOST_OK; i++) {
        const gcost_listed *listed = c->weights->tensors.at[i];
        const char *name = listed->name;
        if (gcost_map_get(&f->claimed, name) || !listed->values)
            continue;
        const bool is_later =
            strncmp(name, "blk.", 4) == 0 && strtoll(name + 4, NULL, 10) >= c->stack->layer_count;
        if (!is_later && strncmp(name, "rope_", 5) != 0 && !strstr(name, "attn_k_b") &&
            !strstr(name, "attn_v_b"))
            gcost_config_refuse(c, "the tensor '%.200s' has no place in a model of type '%s'", name,
                                c->description->type);
        gcost_step *step = gcost_head(c, GCOST_STEP_UNUSED, name, listed->values);
        step->parameter = true;
        step->bare = listed->role != GCOST_LISTED_PARAMETER;
        step->stored = gcost_storage_of_listed(listed);
    }
}

static void fit(fitting *f)
{
    gcost_config *c = &f->config;
    gcost_stack *s = c->stack;
    c->description->dtype = GCOST_FLOAT16;
    for (size_t i = 0; i < c->weights->tensors.count; i++)
        if (c->weights->tensors.at[i]->format)
            c->description->quantization = "gguf";
    if (!s->causal)
        s->after.count = 0; /* the converter drops BERT's pooler */
    s->transposed = s->transposed_experts = false;
    fit_parts(c);
    for (int part = 0; part < GCOST_PART_COUNT; part++)
        s->parts[part].bias = false;
    for (int64_t i = 0; i < s->layer_count; i++)
        fit_layer(f, i);
    fit_steps(f, &s->before, "token_embd_norm");
    fit_steps(f, &s->after, "output_norm|token_embd_norm");
    add_unclaimed(f);
}

static gcost_status check_values(const gcost_listing *file, const gcost_model *model,
                                 gcost_error *err)
{
    gcost_dim held = gcost_exact(0), built = gcost_exact(0);
    for (size_t i = 0; i < file->tensors.count; i++)
        held = gcost_plus(held, file->tensors.at[i]->values);
    for (size_t i = 0; i < model->stored.count; i++)
        built = gcost_add(built, gcost_shape_elements(model->stored.at[i]->shape));
    if (gcost_dims_equal(held, built))
        return GCOST_OK;
    return gcost_fail(err, GCOST_UNSUPPORTED,
                      "its tensors hold %" PRId64
                      " values, but its metadata describes a model of type "
                      "'%s' with %" PRId64,
                      held.size, model->description->type, built.size);
}

gcost_status gcost_build_from_gguf(const gcost_listing *file, gcost_model *model, gcost_error *err)
{
    fitting f = {{.weights = file, .model = model, .err = err}};
    gcost_config *c = &f.config;
    json_t *config = gcost_config_of_gguf(c);
    c->whole = config;
    if (c->status == GCOST_OK)
        gcost_describe(c);
    if (c->status == GCOST_OK)
        fit(&f);
    model->arena.failed |= f.scratch.failed;
    gcost_arena_free(&f.scratch);
    json_decref(config);
    GCOST_TRY(gcost_arena_status(&model->arena, err));
    /* The tensors can still be listed, whatever the metadata says. */
    GCOST_TRY(c->status == GCOST_BAD_MODEL ? GCOST_UNSUPPORTED : c->status);
    GCOST_TRY(gcost_build(c->description, model, err));
    return check_values(file, model, err);
}
