/* The calls are those of Tensor.__reduce_ex__ in PyTorch's torch/_tensor.py. */
#include "parser/torch/pickled_weights.h"

#include "parser/torch/saved.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

typedef struct {
    gcost_script *script;
    gcost_pickled_weights *found;
    const gcost_script_term *open[GCOST_MAX_NESTING]; /* the containers being walked */
} walker;

typedef struct {
    const char *path, *key;
    size_t holder_length;
    int depth;
    gcost_pickled_place place;
    bool in_module, is_buffer;
} position;

static gcost_status visit(walker *w, const gcost_script_term *term, position at);

static bool calls(const gcost_script_term *term, const char *prefix)
{
    return gcost_term_is(term, GCOST_TERM_OBJECT) &&
           strncmp(term->text, prefix, strlen(prefix)) == 0;
}

static bool is_tensor(const gcost_script_term *term)
{
    return calls(term, "torch._utils._rebuild_") || calls(term, "torch._tensor._rebuild_");
}

/* A dictionary's keys and values in turn; NULL after the last. Python 2 pickles an OrderedDict as a
 * call on a list of pairs. */
static const gcost_script_term *member(const gcost_script_term *dict, size_t index)
{
    if (!gcost_term_is(dict, GCOST_TERM_DICT) && !gcost_term_is(dict, GCOST_TERM_OBJECT))
        return NULL;
    if (!dict->items.count && calls(dict, "collections.OrderedDict"))
        return gcost_term_item(gcost_term_item(gcost_term_item(dict->content, 0), index / 2),
                               index % 2);
    return index < dict->items.count ? dict->items.at[index] : NULL;
}

static const gcost_script_term *lookup(walker *w, const gcost_script_term *dict, const char *key)
{
    for (size_t i = 0; member(dict, i + 1); i += 2, w->script->steps++)
        if (gcost_term_is(member(dict, i), GCOST_TERM_TEXT) &&
            strcmp(member(dict, i)->text, key) == 0)
            return member(dict, i + 1);
    return NULL;
}

/* Whether one of the runs of letters in `text` is among `words`, which end with NULL. */
static bool has_word(const char *text, const char *const *words)
{
    for (size_t length = 0; *(text += strcspn(text, LETTERS)); text += length) {
        length = strspn(text, LETTERS);
        for (const char *const *word = words; *word; word++)
            if (strlen(*word) == length && strncasecmp(text, *word, length) == 0)
                return true;
    }
    return false;
}

/* By the keys that training loops give to dictionaries of tensors. */
static gcost_pickled_place place_under(const char *key, gcost_pickled_place outer)
{
    static const char *const training[] = {"optimizer", "optimizers", "optimiser", "optim",
                                           "scheduler", "schedulers", "scaler",    "rng",
                                           "callbacks", "loops",      "hyper",     "hparams",
                                           "metrics",   "grads",      "gradients", NULL},
                             *const averages[] = {"ema", "swa", NULL}, *const models[] = {"model",
                                                                                          "module",
                                                                                          "net",
                                                                                          "network",
                                                                                          "weights",
                                                                                          "params",
                                                                                          NULL};
    if (outer == GCOST_IN_TRAINING || has_word(key, training))
        return GCOST_IN_TRAINING;
    if (outer == GCOST_IN_AVERAGE || has_word(key, averages))
        return GCOST_IN_AVERAGE;
    return has_word(key, models) || strcmp(key, "state_dict") == 0 ? GCOST_IN_MODEL : outer;
}

static gcost_status visit_child(walker *w, const char *key, const gcost_script_term *value,
                                position at)
{
    if (!value || value->kind < GCOST_TERM_LIST)
        return gcost_script_spend(w->script, 1);
    if (strlen(at.path) + strlen(key) >= GCOST_MAX_TENSOR_NAME_BYTES)
        return gcost_fail(w->script->err, GCOST_UNSUPPORTED,
                          "a tensor's name is longer than the limit of %d bytes",
                          GCOST_MAX_TENSOR_NAME_BYTES);
    if (!at.in_module)
        at.holder_length = strlen(at.path) + (*at.path != '\0');
    if (!at.in_module && !is_tensor(value)) {
        at.key = at.depth == 1 ? key : at.key;
        /* A key with a dot is a state dict's own, as those of packed weights are. */
        at.place = strchr(key, '.') ? at.place : place_under(key, at.place);
    }
    at.path = gcost_arena_printf(w->script->scratch, "%s%s%s", at.path, *at.path ? "." : "", key);
    return visit(w, value, at);
}

static gcost_status visit_members(walker *w, const gcost_script_term *dict, position at)
{
    for (size_t i = 0; member(dict, i + 1); i += 2) {
        const gcost_script_term *key = member(dict, i);
        GCOST_TRY(visit_child(
            w,
            gcost_term_is(key, GCOST_TERM_TEXT)
                ? key->text
                : gcost_arena_printf(w->script->scratch, "%" PRId64,
                                     gcost_term_is_int(key) ? key->number.integer : (int64_t)i / 2),
            member(dict, i + 1), at));
    }
    return GCOST_OK;
}

static gcost_status visit_module(walker *w, const gcost_script_term *state, position at)
{
    if (!at.in_module)
        at.holder_length = strlen(at.path) + (*at.path != '\0');
    at.in_module = true;
    at.place = at.place == GCOST_IN_ANYTHING ? GCOST_IN_MODEL : at.place;
    GCOST_TRY(visit_members(w, lookup(w, state, "_parameters"), at));
    position buffers = at;
    buffers.is_buffer = true;
    GCOST_TRY(visit_members(w, lookup(w, state, "_buffers"), buffers));
    return visit_members(w, lookup(w, state, "_modules"), at);
}

static bool looks_like_state_dict(walker *w, const gcost_script_term *dict)
{
    for (size_t i = 0; member(dict, i + 1); i += 2, w->script->steps++) {
        if (!gcost_term_is(member(dict, i), GCOST_TERM_TEXT) || !is_tensor(member(dict, i + 1)))
            continue;
        const char *key = member(dict, i)->text;
        if (strchr(key, '.') || strcmp(key, "weight") == 0)
            return true;
    }
    return lookup(w, dict->state, "_metadata");
}

/* Replaces the parts that `state` holds with the one tensor that they stand for. */
static gcost_status add_wrapper(walker *w, const gcost_script_term *sizes,
                                const gcost_script_term *state, position at)
{
    const size_t first = w->found->all.count;
    position inside = at;
    inside.in_module = true;
    GCOST_TRY(visit(w, state, inside));
    gcost_pickled_weight *largest = NULL;
    gcost_dim bytes = gcost_exact(0);
    int64_t most = -1;
    for (size_t i = first; i < w->found->all.count; i++) {
        gcost_pickled_weight *part = w->found->all.at[i];
        const gcost_dim own = part->outer_sizes ? gcost_exact(part->wrapped_bytes)
                                                : gcost_view_end_bytes(&part->view);
        bytes = gcost_add(bytes, own);
        if (own.size > most) {
            most = own.size;
            largest = part;
        }
    }
    if (!largest || !sizes || !gcost_is_exact(bytes))
        return gcost_fail(w->script->err, GCOST_UNSUPPORTED,
                          "tensor '%s' is of a subclass whose size the file does not give",
                          at.path);
    largest->name = at.path;
    largest->outer_sizes = sizes;
    largest->wrapped_bytes = bytes.size;
    w->found->all.at[first] = largest;
    w->found->all.count = first + 1;
    return GCOST_OK;
}

static gcost_status add_tensor(walker *w, const gcost_script_term *call, position at)
{
    gcost_script *script = w->script;
    if (calls(call, "torch._utils._rebuild_parameter"))
        return visit(w, gcost_term_item(call->content, 0), at);
    gcost_script_term plain = *call;
    if (calls(call, "torch._tensor._rebuild_from_type")) { /* (function, type, arguments, state) */
        const gcost_script_term *function = gcost_term_item(call->content, 0);
        plain.text = gcost_term_is(function, GCOST_TERM_GLOBAL) ? function->text : "";
        plain.content = gcost_term_item(call->content, 2);
        if (calls(&plain, "torch._utils._rebuild_wrapper_subclass")) /* (type, dtype, sizes, ...) */
            return add_wrapper(w, gcost_term_item(plain.content, 2),
                               gcost_term_item(call->content, 3), at);
    }
    gcost_saved_tensor tensor = {0};
    if (calls(&plain, "torch._utils._rebuild_qtensor"))
        GCOST_TRY(gcost_pickled_view(
            &(gcost_pickle_call){script, "data", plain.text, plain.content}, &tensor.view));
    else
        GCOST_TRY(gcost_read_saved_tensor(script, "data", &plain, &tensor));
    if (!tensor.view.dtype && at.place == GCOST_IN_TRAINING)
        return GCOST_OK;
    if (!tensor.view.dtype)
        return gcost_fail(script->err, GCOST_UNSUPPORTED,
                          "tensor '%s' is of a type or class that this release cannot size (%s)",
                          at.path, plain.text);
    gcost_pickled_weight *weight = gcost_new(script->scratch, gcost_pickled_weight);
    if (!weight || !gcost_push(script->scratch, &w->found->all, weight))
        return gcost_out_of_memory(script->err);
    *weight = (gcost_pickled_weight){at.path,
                                     at.key,
                                     at.place,
                                     at.is_buffer,
                                     tensor.absent,
                                     tensor.view,
                                     .holder_length = at.holder_length};
    return GCOST_OK;
}

static gcost_status visit(walker *w, const gcost_script_term *term, position at)
{
    GCOST_TRY(gcost_script_spend(w->script, 1));
    if (!term || term->kind < GCOST_TERM_LIST)
        return GCOST_OK;
    for (int i = 0; i < at.depth; i++)
        if (w->open[i] == term)
            return GCOST_OK;
    if (at.depth == GCOST_MAX_NESTING)
        return gcost_fail(w->script->err, GCOST_UNSUPPORTED,
                          "containers nest deeper than the limit of %d", GCOST_MAX_NESTING);
    w->open[at.depth++] = term;
    if (is_tensor(term))
        return add_tensor(w, term, at);
    if (lookup(w, term->state, "_parameters"))
        return visit_module(w, term->state, at);
    if (term->kind == GCOST_TERM_LIST) {
        for (size_t i = 0; i < term->items.count; i++)
            if (term->items.at[i]->kind >= GCOST_TERM_LIST)
                GCOST_TRY(visit_child(w, gcost_arena_printf(w->script->scratch, "%zu", i),
                                      term->items.at[i], at));
        return gcost_script_spend(w->script, term->items.count / 16);
    }
    if (lookup(w, term, "param_groups"))
        at.place = GCOST_IN_TRAINING;
    if (at.place == GCOST_IN_ANYTHING && looks_like_state_dict(w, term))
        at.place = GCOST_IN_MODEL;
    return visit_members(w, term, at);
}

/* So that {"model": state_dict} has the names of the state dict alone. */
static void drop_shared_keys(const gcost_pickled_weights *found)
{
    const char *first = NULL;
    size_t shared = SIZE_MAX;
    for (size_t i = 0; i < found->all.count; i++) {
        const gcost_pickled_weight *weight = found->all.at[i];
        if (weight->place != found->counted)
            continue;
        first = first ? first : weight->name;
        size_t same = 0;
        while (same < shared && same < weight->holder_length && first[same] &&
               first[same] == weight->name[same])
            same++;
        shared = same;
    }
    while (first && shared && first[shared - 1] != '.')
        shared--;
    for (size_t i = 0; i < found->all.count; i++)
        if (found->all.at[i]->place == found->counted)
            found->all.at[i]->name += shared;
}

gcost_status gcost_find_pickled_weights(gcost_script *script, const gcost_script_term *root,
                                        gcost_pickled_weights *out)
{
    *out = (gcost_pickled_weights){.counted = GCOST_IN_TRAINING};
    if (is_tensor(root))
        return gcost_fail(script->err, GCOST_BAD_MODEL,
                          "this file holds one tensor, not a model's weights");
    walker w = {script, out};
    GCOST_TRY(visit(&w, root, (position){"", "", .place = GCOST_IN_ANYTHING}));
    for (size_t i = 0; i < out->all.count; i++)
        out->counted = out->all.at[i]->place < out->counted ? out->all.at[i]->place : out->counted;
    if (out->counted == GCOST_IN_TRAINING)
        return gcost_fail(script->err, GCOST_BAD_MODEL, "this pickle holds %s",
                          out->all.count ? "the state of an optimizer, but no model's weights"
                                         : "no tensors, so it is not a model");
    drop_shared_keys(out);
    return gcost_script_spend(script, 0);
}
