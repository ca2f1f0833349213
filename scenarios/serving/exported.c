/* No format marks these inputs, so they are known by their types and by the names that exporters
 * give them. */
#include "scenarios/serving/exported.h"

#include "base/suggest.h"
#include "ops/rule.h"

/* A fixed cache does not grow: an encoder's keys and values, a window, a recurrent state. */
typedef enum { OTHER, PER_TOKEN, MASK, CACHE, FIXED_CACHE, CACHE_SWITCH } role;

/* The free axis that counts cached tokens: one that is named so, or else the last but the batch. */
static int cache_axis(const gcost_declared *declared)
{
    int last = -1;
    for (int axis = 1; axis < declared->rank; axis++) {
        const gcost_declared_dim *dim = &declared->dim[axis];
        if (dim->size >= 0 || gcost_has_word(dim->name, "batch") ||
            gcost_has_word(dim->name, "cache_dim") || gcost_has_word(dim->name, "head") ||
            gcost_has_word(dim->name, "block"))
            continue;
        if (gcost_has_word(dim->name, "past") || gcost_has_word(dim->name, "seq"))
            return axis;
        last = axis;
    }
    return last;
}

static role fixed_role(const gcost_value *input)
{
    static const char *const words[] = {"past",    "cache",      "key",       "value",
                                        "kv",      "conv_state", "ssm_state", "recurrent_state",
                                        "cross_k", "cross_v"};
    if (input->declared->rank < 3 || gcost_has_word(input->name, "mask"))
        return OTHER;
    for (size_t i = 0; i < GCOST_COUNT_OF(words); i++)
        if (gcost_has_word(input->name, words[i]))
            return FIXED_CACHE;
    return OTHER;
}

static role role_of(const gcost_value *input)
{
    const gcost_declared *declared = input->declared;
    const char *name = input->name;
    if (!declared || declared->kind != GCOST_TENSOR)
        return OTHER;
    if (gcost_has_word(name, "encoder") || gcost_has_word(name, "cross"))
        return fixed_role(input);
    if (gcost_has_word(name, "use_cache"))
        return CACHE_SWITCH;
    if (declared->rank < 1)
        return OTHER;
    if (gcost_has_word(name, "mask"))
        return MASK;
    if (declared->rank >= 3 && !gcost_has_word(name, "embed") && !gcost_has_word(name, "position"))
        return cache_axis(declared) >= 0 ? CACHE : fixed_role(input);
    const bool counted = gcost_dtype_is_integer(declared->dtype) &&
                         (declared->rank > 1 || gcost_has_word(name, "position"));
    return counted || gcost_has_word(name, "embed") ? PER_TOKEN : OTHER;
}

void gcost_bind_axis(gcost_arena *arena, gcost_bindings *bindings, const gcost_value *input,
                     int axis, int64_t size)
{
    const char *name = gcost_arena_printf(arena, "%s:%d", input->name, axis);
    (void)gcost_push(arena, &bindings->dims, (gcost_named_size){name, size});
}

bool gcost_is_cache_input(const gcost_value *input)
{
    return role_of(input) == CACHE;
}

static bool comes_from_encoder(const gcost_value *input)
{
    return input->declared && input->declared->kind == GCOST_TENSOR &&
           (gcost_has_word(input->name, "encoder") || gcost_has_word(input->name, "cross"));
}

bool gcost_reads_encoder(const gcost_model *model)
{
    for (size_t i = 0; i < model->main.inputs.count; i++)
        if (comes_from_encoder(model->main.inputs.at[i]))
            return true;
    return false;
}

void gcost_bind_encoded(const gcost_model *model, int64_t length, gcost_arena *arena,
                        gcost_bindings *bindings)
{
    bindings->dims.capacity = bindings->dims.count; /* so that adding to the list copies it */
    for (size_t i = 0; i < model->main.inputs.count; i++) {
        const gcost_value *input = model->main.inputs.at[i];
        if (comes_from_encoder(input) && cache_axis(input->declared) >= 0)
            gcost_bind_axis(arena, bindings, input, cache_axis(input->declared), length);
    }
}

static int64_t kept_tokens(const int64_t *windows, size_t input, int64_t tokens)
{
    return windows && windows[input] && windows[input] < tokens ? windows[input] : tokens;
}

gcost_status gcost_bind_decoder(const gcost_model *model, int64_t tokens, int64_t past,
                                const int64_t *windows, gcost_arena *arena,
                                gcost_bindings *bindings, gcost_error *err)
{
    /* The lists are the caller's too: with no spare room, adding to one copies it. */
    bindings->dims.capacity = bindings->dims.count;
    bindings->values.capacity = bindings->values.count;
    size_t caches = 0, sequences = 0;
    for (size_t i = 0; i < model->main.inputs.count; i++) {
        const gcost_value *input = model->main.inputs.at[i];
        const role part = role_of(input);
        const int last = part == OTHER ? 0 : input->declared->rank - 1;
        caches += part == CACHE;
        sequences += part == PER_TOKEN;
        if (part == CACHE) {
            gcost_bind_axis(arena, bindings, input, cache_axis(input->declared),
                            kept_tokens(windows, i, past));
        } else if (part == PER_TOKEN) {
            const bool embedded = gcost_dtype_is_float(input->declared->dtype) && last > 0;
            gcost_bind_axis(arena, bindings, input, last - embedded, tokens);
        } else if (part == MASK) {
            gcost_bind_axis(arena, bindings, input, last, past + tokens);
            if (last >= 2 && input->declared->dim[last - 1].size < 0)
                gcost_bind_axis(arena, bindings, input, last - 1, tokens);
        } else if (part == CACHE_SWITCH) {
            const gcost_scalar on = gcost_integer(past > 0);
            (void)gcost_push(
                arena, &bindings->values,
                (gcost_given){input->name, gcost_arena_copy(arena, &on, 1, sizeof on), 1});
        }
    }
    if (!caches || !sequences)
        return gcost_fail(
            err, GCOST_BAD_OPTION,
            "%s: flags for language models, such as --prompt-tokens, --concurrency and --gpus, "
            "need a decoder whose inputs include "
            "its tokens and a key-value cache of free length, and this model takes "
            "no %s. Export it with its past keys and values as inputs, or give one "
            "call's sizes with --dim",
            model->name, caches ? "tokens" : "such cache");
    return gcost_arena_status(arena, err);
}

/* A cache input, on its way to being returned. */
typedef struct {
    size_t input;
    int axis;
    const gcost_shape *shape;
} cache;

/* Whether `tensor` could be that cache at another length. */
static bool is_like(const gcost_tensor *tensor, const cache *from)
{
    bool like = from && tensor->kind == GCOST_TENSOR && tensor->shape->rank == from->shape->rank;
    for (int i = 0; like && i < from->shape->rank; i++)
        like = i == from->axis || gcost_dims_equal(tensor->shape->dim[i], from->shape->dim[i]);
    return like;
}

/* Passes each cache that a node reads on to a result of its form. A contraction's first result is
 * none, whatever its form. */
static void follow_caches(const gcost_node *node, const cache **caches, int64_t *windows)
{
    const int64_t window = gcost_attr_int(node, "sliding_window_cache", 0)
                               ? gcost_attr_int(node, "local_window_size", 0)
                               : 0;
    size_t next = !gcost_dim_is(gcost_node_macs(node), 0);
    for (size_t i = 0; i < node->reads.count || (i == 0 && node->in_count); i++) {
        const gcost_tensor *in = node->reads.count ? node->reads.at[i] : node->in[0];
        const cache *from = in ? caches[in->id] : NULL;
        if (from && window > 0)
            windows[from->input] = window;
        if (next < node->out_count && is_like(node->out[next], from))
            caches[node->out[next++]->id] = from;
    }
}

/* From a call that has been given `tokens` tokens, past or new. */
static const int64_t *find_windows(const gcost_graph *call, int64_t tokens, gcost_arena *arena)
{
    const gcost_values *inputs = &call->model->main.inputs;
    int64_t *windows = gcost_new_array(arena, int64_t, inputs->count);
    int64_t *returned = gcost_new_array(arena, int64_t, inputs->count);
    cache *all = gcost_new_array(arena, cache, inputs->count);
    const cache **caches = gcost_new_array(arena, const cache *, call->tensors.count);
    if (arena->failed)
        return NULL;
    for (size_t i = 0; i < inputs->count; i++) {
        if (role_of(inputs->at[i]) != CACHE)
            continue;
        all[i] = (cache){i, cache_axis(inputs->at[i]->declared), call->inputs.at[i]->shape};
        caches[call->inputs.at[i]->id] = &all[i];
    }
    for (size_t i = 0; i < call->nodes.count; i++)
        follow_caches(call->nodes.at[i], caches, windows);
    for (size_t i = 0; i < call->outputs.count; i++) {
        const gcost_tensor *out = call->outputs.at[i];
        /* A branch hands back what its own nodes made. */
        const cache *from = caches[out->id] || !out->base ? caches[out->id] : caches[out->base->id];
        if (is_like(out, from) && out->shape->dim[from->axis].size > returned[from->input])
            returned[from->input] = out->shape->dim[from->axis].size;
    }
    /* A cache that comes back with fewer tokens slides, unless it has only the new one. */
    bool slides = false;
    for (size_t i = 0; i < inputs->count; i++) {
        if (!windows[i] && returned[i] > 1 && returned[i] < tokens)
            windows[i] = returned[i];
        slides = slides || windows[i];
    }
    return slides ? windows : NULL;
}

/* NULL if the model cannot run at those sizes. */
static const gcost_graph *try_call(const gcost_model *model, gcost_bindings bindings,
                                   int64_t tokens, int64_t past, const int64_t *windows,
                                   gcost_arena *arena)
{
    gcost_error ignored = {0};
    gcost_graph *graph = NULL;
    const bool runs =
        gcost_bind_decoder(model, tokens, past, windows, arena, &bindings, &ignored) == GCOST_OK &&
        gcost_resolve(model, &bindings, arena, &graph, &ignored) == GCOST_OK;
    return runs ? graph : NULL;
}

/* A sliding window shows in a step after all the tokens or, if the graph takes no more past than
 * its window, in a prefill of them all. */
void gcost_probe_windows(const gcost_model *model, const gcost_bindings *bindings, int64_t prompt,
                         int64_t new_tokens, gcost_arena *arena, const int64_t **windows,
                         const int64_t **taken)
{
    const int64_t tokens = prompt + new_tokens, last_past = new_tokens > 1 ? tokens - 2 : prompt;
    const gcost_graph *whole = try_call(model, *bindings, 1, tokens, NULL, arena);
    whole = whole ? whole : try_call(model, *bindings, tokens, 0, NULL, arena);
    *windows = whole ? find_windows(whole, tokens, arena) : NULL;
    /* A graph that ties its mask's length to its cache's runs only on the whole past. */
    *taken =
        *windows && try_call(model, *bindings, 1, last_past, *windows, arena) ? *windows : NULL;
}

double gcost_cache_bytes(const gcost_estimate *step, int64_t tokens, const int64_t *windows)
{
    const gcost_graph *graph = step->summary->graph;
    const gcost_values *inputs = &graph->model->main.inputs;
    double bytes = 0;
    for (size_t i = 0; i < inputs->count; i++) {
        const role part = role_of(inputs->at[i]);
        const gcost_tensor *held = graph->inputs.at[i];
        const double whole = gcost_size_of(gcost_elements(held)) *
                             gcost_cached_value_bytes(&step->target, held->dtype);
        if (part == FIXED_CACHE)
            bytes += whole;
        else if (part == CACHE)
            bytes += whole / (double)held->shape->dim[cache_axis(inputs->at[i]->declared)].size *
                     (double)kept_tokens(windows, i, tokens);
    }
    return bytes;
}
