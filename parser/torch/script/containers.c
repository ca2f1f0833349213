/* Operators on lists, tuples and dictionaries whose length and keys are known while reading. */
#include "parser/torch/script/inliner.h"

#include <string.h>

/* `count` includes the container. */
static bool is(const gcost_use *use, const char *name, size_t count)
{
    return use->count == count && strcmp(use->name, name) == 0;
}

static void add_all(gcost_script *script, gcost_script_term *list, gcost_script_terms items)
{
    for (size_t i = 0; i < items.count; i++)
        gcost_term_add(script, list, items.at[i]);
}

static void remove_items(gcost_script *script, gcost_script_term *container, size_t first,
                         size_t count)
{
    gcost_script_terms *items = &container->items;
    items->count -= count;
    script->steps += (int64_t)(items->count - first);
    memmove(items->at + first, items->at + first + count,
            (items->count - first) * sizeof(gcost_script_term *));
}

/* A slice's bound, as a position from 0 to `count`. */
static size_t clamp(int64_t index, size_t count)
{
    index += index < 0 ? (int64_t)count : 0;
    return index < 0 ? 0 : (uint64_t)index > count ? count : (size_t)index;
}

/* slice(list, start, end, step) */
static gcost_script_term *slice(gcost_script *script, const gcost_use *use)
{
    const gcost_script_terms *items = &use->in[0]->items;
    int64_t given[] = {0, INT64_MAX, 1};
    for (size_t i = 1; i < use->count; i++) {
        if (gcost_term_is_int(use->in[i]))
            given[i - 1] = use->in[i]->number.integer;
        else if (use->in[i]->kind != GCOST_TERM_NONE)
            return NULL;
    }
    if (given[2] <= 0)
        return NULL;
    gcost_script_term *part = gcost_term_new(script, GCOST_TERM_LIST);
    for (size_t i = clamp(given[0], items->count); i < clamp(given[1], items->count);
         i += (size_t)given[2])
        gcost_term_add(script, part, items->at[i]);
    return part;
}

/* __contains__, and min and max of constants. */
static gcost_script_term *search(gcost_script *script, const gcost_use *use)
{
    const gcost_script_terms *items = &use->in[0]->items;
    gcost_script_term *best = use->count == 2 ? gcost_term_bool(script, false) : NULL;
    script->steps += (int64_t)items->count;
    for (size_t i = 0; i < items->count; i++) {
        if (use->count == 2)
            best = gcost_fold_equal(script, items->at[i], use->in[1]);
        else
            best = gcost_fold_numbers(
                script, GCOST_USE("prim", use->name, items->at[i], i ? best : items->at[i]));
        if (!best || (use->count == 2 && best->number.integer))
            break;
    }
    return best;
}

/* any and all. */
static gcost_script_term *quantify(gcost_script *script, const gcost_script_terms *items, bool any)
{
    script->steps += (int64_t)items->count;
    for (size_t i = 0; i < items->count; i++) {
        if (!gcost_term_is_int(items->at[i]))
            return NULL;
        if ((items->at[i]->number.integer != 0) == any)
            return gcost_term_bool(script, any);
    }
    return gcost_term_bool(script, !any);
}

/* __getitem__, _set_item and Delete, at a constant index. */
static gcost_status at_index(gcost_script *script, const gcost_use *use, gcost_script_term **out)
{
    gcost_script_term *list = use->in[0];
    int64_t index = use->in[1]->number.integer;
    if (index >= 0 && index < GCOST_MAX_SEQUENCE_LENGTH)
        GCOST_TRY(gcost_grow_input_list(script, list, (size_t)index + 1));
    index += index < 0 ? (int64_t)list->items.count : 0;
    if (index < 0 || (uint64_t)index >= list->items.count)
        return gcost_raise(script, "list index out of range");
    *out = list->items.at[index];
    if (is(use, "__getitem__", 2))
        return GCOST_OK;
    GCOST_TRY(gcost_term_edit(script, list));
    if (use->count == 3)
        list->items.at[index] = use->in[2];
    else
        remove_items(script, list, (size_t)index, 1);
    *out = list;
    return GCOST_OK;
}

static gcost_status insert(gcost_script *script, gcost_script_term *list, size_t index,
                           gcost_script_terms items)
{
    GCOST_TRY(gcost_term_edit(script, list));
    const gcost_script_term *tail =
        gcost_term_list(script, index < list->items.count ? list->items.at + index : NULL,
                        list->items.count - index);
    list->items.count = index;
    add_all(script, list, items);
    add_all(script, list, tail->items);
    return GCOST_OK;
}

gcost_status gcost_fold_list(gcost_script *script, const gcost_use *use, gcost_script_term **out)
{
    gcost_script_term *list = use->in[0];
    const gcost_script_term *second = use->count > 1 ? use->in[1] : NULL;
    const size_t count = list->items.count;
    const bool indexed = gcost_term_is_int(second), paired = gcost_term_is(second, GCOST_TERM_LIST);
    if (indexed && (is(use, "__getitem__", 2) || is(use, "_set_item", 3) || is(use, "Delete", 2)))
        return at_index(script, use, out);

    if (is(use, "len", 1)) {
        *out = gcost_term_int(script, (int64_t)count);
    } else if (is(use, "list", 1) || is(use, "copy", 1) || (paired && is(use, "add", 2))) {
        *out = gcost_term_list(script, list->items.at, count);
        add_all(script, *out, paired ? second->items : (gcost_script_terms){0});
    } else if (strcmp(use->name, "slice") == 0 && use->count <= 4) {
        *out = slice(script, use);
    } else if (is(use, "__contains__", 2) || is(use, "min", 1) || is(use, "max", 1)) {
        *out = search(script, use);
    } else if (is(use, "any", 1) || is(use, "all", 1)) {
        *out = quantify(script, &list->items, is(use, "any", 1));
    } else if (indexed && is(use, "mul", 2) &&
               second->number.integer <= (int64_t)(GCOST_MAX_SEQUENCE_LENGTH / (count + 1))) {
        *out = gcost_term_new(script, GCOST_TERM_LIST);
        for (int64_t i = 0; count && i < second->number.integer; i++)
            add_all(script, *out, list->items);
    } else if (is(use, "append", 2)) {
        *out = list;
        return insert(script, list, count, (gcost_script_terms){use->in + 1, 1});
    } else if (paired && (is(use, "extend", 2) || is(use, "add_", 2))) {
        *out = list;
        return insert(script, list, count, second->items);
    } else if (indexed && is(use, "insert", 3)) {
        *out = list;
        return insert(script, list, clamp(second->number.integer, count),
                      (gcost_script_terms){use->in + 2, 1});
    } else if (is(use, "reverse", 1) || is(use, "clear", 1)) {
        gcost_script_term *changed = gcost_term_new(script, GCOST_TERM_LIST);
        for (size_t i = count; is(use, "reverse", 1) && i-- > 0;)
            gcost_term_add(script, changed, list->items.at[i]);
        *out = list;
        return gcost_term_become(script, list, changed);
    }
    return GCOST_OK;
}

/* ---- Dictionaries ---- */

/* The position of a key in `items`; their count if it is absent. */
static size_t find_key(gcost_script *script, const gcost_script_term *dict,
                       const gcost_script_term *key)
{
    size_t i = 0;
    while (i < dict->items.count && !gcost_terms_identical(dict->items.at[i], key))
        i += 2;
    script->steps += (int64_t)(i / 16);
    return i;
}

static gcost_status set_key(gcost_script *script, gcost_script_term *dict, gcost_script_term *key,
                            gcost_script_term *item)
{
    GCOST_TRY(gcost_term_edit(script, dict));
    const size_t at = find_key(script, dict, key);
    if (at < dict->items.count) {
        dict->items.at[at + 1] = item;
    } else {
        gcost_term_add(script, dict, key);
        gcost_term_add(script, dict, item);
    }
    return gcost_script_spend(script, 0);
}

/* From another dictionary, or from a list of pairs. */
static gcost_status update(gcost_script *script, gcost_script_term *dict,
                           const gcost_script_term *from)
{
    const bool pairs = from->kind == GCOST_TERM_LIST;
    for (size_t i = 0; i < from->items.count; i += pairs ? 1 : 2) {
        gcost_script_term *const *pair = pairs ? from->items.at[i]->items.at : from->items.at + i;
        GCOST_TRY(set_key(script, dict, pair[0], pair[1]));
    }
    return GCOST_OK;
}

static bool has_constant_keys(gcost_script *script, const gcost_script_term *term)
{
    const bool pairs = term->kind == GCOST_TERM_LIST;
    script->steps += (int64_t)(term->items.count / 16);
    for (size_t i = 0; i < term->items.count; i += pairs ? 1 : 2) {
        const gcost_script_term *item = term->items.at[i];
        if (pairs ? !gcost_term_item(item, 1) || !gcost_term_is_constant(item->items.at[0])
                  : !gcost_term_is_constant(item))
            return false;
    }
    return pairs || term->kind == GCOST_TERM_DICT;
}

static gcost_status at_key(gcost_script *script, const gcost_use *use, gcost_script_term **out)
{
    gcost_script_term *dict = use->in[0], *key = use->in[1];
    const size_t at = find_key(script, dict, key);
    if (at == dict->items.count && is(use, "__getitem__", 2))
        GCOST_TRY(gcost_grow_input_dict(script, dict, key));
    gcost_script_term *found = at < dict->items.count ? dict->items.at[at + 1] : NULL;
    if (is(use, "__contains__", 2)) {
        *out = gcost_term_bool(script, found);
    } else if (is(use, "get", 2) || is(use, "get", 3) || (!found && is(use, "pop", 3))) {
        *out = found ? found : use->count == 3 ? use->in[2] : script->none;
    } else if (is(use, "_set_item", 3) || is(use, "setdefault", 3)) {
        *out = found && is(use, "setdefault", 3) ? found : use->in[2];
        return set_key(script, dict, key, *out);
    } else if (is(use, "__getitem__", 2) || is(use, "Delete", 2)) {
        if (!found)
            return gcost_raise(script, "a dictionary lacks the key '%s'",
                               key->text ? key->text : "?");
        *out = found;
        if (is(use, "Delete", 2)) {
            GCOST_TRY(gcost_term_edit(script, dict));
            remove_items(script, dict, at, 2);
        }
    }
    return GCOST_OK;
}

gcost_status gcost_fold_dict(gcost_script *script, const gcost_use *use, gcost_script_term **out)
{
    if (use->count && !has_constant_keys(script, use->in[0]))
        return GCOST_OK;
    if (is(use, "dict", 0) || is(use, "dict", 1) || is(use, "copy", 1)) {
        *out = gcost_term_new(script, GCOST_TERM_DICT);
        return use->count ? update(script, *out, use->in[0]) : GCOST_OK;
    }
    gcost_script_term *dict = use->in[0];
    if (use->count > 1 && gcost_term_is_constant(use->in[1]))
        return at_key(script, use, out);
    if (is(use, "update", 2) && has_constant_keys(script, use->in[1])) {
        *out = dict;
        return update(script, dict, use->in[1]);
    }
    if (is(use, "len", 1))
        *out = gcost_term_int(script, (int64_t)dict->items.count / 2);
    if (is(use, "keys", 1) || is(use, "values", 1) || is(use, "items", 1)) {
        *out = gcost_term_new(script, GCOST_TERM_LIST);
        for (size_t i = 0; i < dict->items.count; i += 2)
            gcost_term_add(script, *out,
                           is(use, "items", 1) ? gcost_term_list(script, dict->items.at + i, 2)
                                               : dict->items.at[i + is(use, "values", 1)]);
    }
    return GCOST_OK;
}
