/* Making and changing terms, within the reader's limits. */
#include "parser/torch/script/term.h"

#include <string.h>

gcost_status gcost_script_spend(gcost_script *script, size_t steps)
{
    script->steps += (int64_t)steps;
    if (script->steps > GCOST_MAX_SCRIPT_STEPS)
        return gcost_fail(script->err, GCOST_UNSUPPORTED,
                          "inlining the model takes more than the limit of %d steps",
                          GCOST_MAX_SCRIPT_STEPS);
    return gcost_archive_check_memory(script->archive, &script->model->arena, script->err);
}

const char *gcost_script_text(gcost_script *script, const char *text, size_t length)
{
    return gcost_arena_text(script->scratch, text,
                            length < GCOST_MAX_SCRIPT_TEXT_BYTES ? length
                                                                 : GCOST_MAX_SCRIPT_TEXT_BYTES);
}

gcost_status gcost_script_descend(gcost_script *script, int depth)
{
    if (depth > GCOST_MAX_SCRIPT_NESTING)
        return gcost_fail(script->err, GCOST_UNSUPPORTED,
                          "calls, expressions or containers nest deeper than the limit of %d",
                          GCOST_MAX_SCRIPT_NESTING);
    return gcost_script_spend(script, 1);
}

gcost_script_term *gcost_term_new(gcost_script *script, gcost_term_kind kind)
{
    gcost_script_term *term = gcost_new(script->scratch, gcost_script_term);
    if (!term) {
        script->spare = (gcost_script_term){.kind = GCOST_TERM_NONE, .text = ""};
        return &script->spare;
    }
    term->kind = kind;
    term->birth = script->births++;
    return term;
}

gcost_script_term *gcost_term_named(gcost_script *script, gcost_term_kind kind, const char *text)
{
    gcost_script_term *term = gcost_term_new(script, kind);
    term->text = text;
    return term;
}

static gcost_script_term *number(gcost_script *script, gcost_scalar value, gcost_dtype dtype)
{
    gcost_script_term *term = gcost_term_new(script, GCOST_TERM_NUMBER);
    term->number = value;
    term->dtype = dtype;
    return term;
}

gcost_script_term *gcost_term_int(gcost_script *script, int64_t value)
{
    return number(script, gcost_integer(value), GCOST_INT64);
}

gcost_script_term *gcost_term_real(gcost_script *script, double value)
{
    return number(script, gcost_real(value), GCOST_FLOAT64);
}

gcost_script_term *gcost_term_bool(gcost_script *script, bool value)
{
    return number(script, gcost_integer(value), GCOST_BOOL);
}

gcost_script_term *gcost_term_computed(gcost_script *script, gcost_value *value)
{
    gcost_script_term *term = gcost_term_new(script, value ? GCOST_TERM_COMPUTED : GCOST_TERM_NONE);
    term->value = value;
    return term;
}

static gcost_script_terms copy_items(gcost_script *script, gcost_script_term *const *items,
                                     size_t count)
{
    script->steps += (int64_t)count;
    gcost_script_term **copy =
        gcost_arena_copy(script->scratch, items, count, sizeof(gcost_script_term *));
    return copy ? (gcost_script_terms){copy, count, count} : (gcost_script_terms){0};
}

gcost_script_term *gcost_term_list(gcost_script *script, gcost_script_term *const *items,
                                   size_t count)
{
    gcost_script_term *list = gcost_term_new(script, GCOST_TERM_LIST);
    list->items = copy_items(script, items, count);
    return list;
}

void gcost_term_add(gcost_script *script, gcost_script_term *container, gcost_script_term *item)
{
    script->steps++;
    (void)gcost_push(script->scratch, &container->items, item);
}

gcost_script_term *gcost_term_item(const gcost_script_term *list, size_t index)
{
    return gcost_term_is(list, GCOST_TERM_LIST) && index < list->items.count ? list->items.at[index]
                                                                             : NULL;
}

bool gcost_terms_identical(const gcost_script_term *a, const gcost_script_term *b)
{
    if (a == b || !gcost_term_is_constant(a) || !gcost_term_is(b, a->kind))
        return a == b;
    if (a->kind == GCOST_TERM_NUMBER)
        return a->dtype == b->dtype && a->number.integer == b->number.integer;
    return a->kind == GCOST_TERM_NONE || strcmp(a->text, b->text) == 0;
}

gcost_status gcost_term_edit(gcost_script *script, gcost_script_term *term)
{
    if (term->birth < script->at.fence && term->saved_for != script->at.fence) {
        (void)gcost_push(script->scratch, &script->trail, (gcost_script_change){term, *term});
        term->saved_for = script->at.fence;
        term->items = copy_items(script, term->items.at, term->items.count);
    }
    return gcost_script_spend(script, 1);
}

gcost_status gcost_term_become(gcost_script *script, gcost_script_term *term,
                               const gcost_script_term *other)
{
    GCOST_TRY(gcost_term_edit(script, term));
    term->kind = other->kind;
    term->may_be_none = other->may_be_none;
    term->is_sequence = other->is_sequence;
    term->value = other->value;
    term->content = other->content;
    term->items = copy_items(script, other->items.at, other->items.count);
    return gcost_script_spend(script, 0);
}

gcost_script_term *gcost_term_get(const gcost_script_term *object, const char *name)
{
    const gcost_script_term *cell = gcost_map_get(&object->attributes, name);
    return cell ? cell->content : NULL;
}

gcost_status gcost_term_set(gcost_script *script, gcost_script_term *object, const char *name,
                            gcost_script_term *content)
{
    gcost_script_term *cell = gcost_map_get(&object->attributes, name);
    if (!cell) {
        /* As old as its object: what a branch first assigns may be read after the branch. */
        cell = gcost_term_named(script, GCOST_TERM_CELL, name);
        cell->birth = object->birth;
        gcost_term_add(script, object, cell);
        gcost_map_put(script->scratch, &object->attributes, name, cell);
    }
    GCOST_TRY(gcost_term_edit(script, cell));
    cell->content = content;
    return GCOST_OK;
}
