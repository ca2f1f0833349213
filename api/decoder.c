/* No format marks these inputs, so they are known by their types and by the names that exporters
 * give them. */
#include "api/decoder.h"

#include "ir/suggest.h"

typedef enum { OTHER, PER_TOKEN, MASK, CACHE, CACHE_SWITCH } role;

/* The free axis that counts cached tokens: one that is named so, or else the last but the batch. */
static int cache_axis(const gcost_declared *declared)
{
    int last = -1;
    for (int axis = 1; axis < declared->rank; axis++) {
        const gcost_declared_dim *dim = &declared->dim[axis];
        if (dim->size >= 0 || gcost_has_word(dim->name, "batch"))
            continue;
        if (gcost_has_word(dim->name, "past") || gcost_has_word(dim->name, "seq"))
            return axis;
        last = axis;
    }
    return last;
}

static role role_of(const gcost_value *input)
{
    const gcost_declared *declared = input->declared;
    const char *name = input->name;
    if (!declared || declared->kind != GCOST_TENSOR || gcost_has_word(name, "encoder") ||
        gcost_has_word(name, "cross"))
        return OTHER;
    if (gcost_has_word(name, "use_cache"))
        return CACHE_SWITCH;
    if (declared->rank < 1)
        return OTHER;
    if (gcost_has_word(name, "mask"))
        return MASK;
    if (declared->rank >= 3 && !gcost_has_word(name, "embed") && !gcost_has_word(name, "position"))
        return cache_axis(declared) >= 0 ? CACHE : OTHER;
    const bool counted = gcost_dtype_is_integer(declared->dtype) &&
                         (declared->rank > 1 || gcost_has_word(name, "position"));
    return counted || gcost_has_word(name, "embed") ? PER_TOKEN : OTHER;
}

static void bind_axis(gcost_arena *arena, gcost_bindings *bindings, const gcost_value *input,
                      int axis, int64_t size)
{
    const char *name = gcost_arena_printf(arena, "%s:%d", input->name, axis);
    (void)gcost_push(arena, &bindings->dims, (gcost_named_size){name, size});
}

gcost_status gcost_bind_decoder(const gcost_model *model, int64_t tokens, int64_t past,
                                gcost_arena *arena, gcost_bindings *bindings, gcost_error *err)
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
            bind_axis(arena, bindings, input, cache_axis(input->declared), past);
        } else if (part == PER_TOKEN) {
            const bool embedded = gcost_dtype_is_float(input->declared->dtype) && last > 0;
            bind_axis(arena, bindings, input, last - embedded, tokens);
        } else if (part == MASK) {
            bind_axis(arena, bindings, input, last, past + tokens);
            if (last >= 2 && input->declared->dim[last - 1].size < 0)
                bind_axis(arena, bindings, input, last - 1, tokens);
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
            "%s: --prompt-tokens and --new-tokens need a decoder whose inputs include "
            "its tokens and a key-value cache of free length, and this model takes "
            "no %s. Export it with its past keys and values as inputs, or give one "
            "call's sizes with --dim",
            model->name, caches ? "tokens" : "such cache");
    return gcost_arena_status(arena, err);
}

double gcost_cache_bytes(const gcost_estimate *call)
{
    const gcost_graph *graph = call->summary->graph;
    const gcost_values *inputs = &graph->model->main.inputs;
    double bytes = 0;
    for (size_t i = 0; i < inputs->count; i++)
        if (role_of(inputs->at[i]) == CACHE)
            bytes += gcost_bytes_on(&call->target, graph->inputs.at[i]);
    return bytes;
}
