/* `if`. A constant condition picks its branch. Otherwise both are followed, and whatever they leave
 * different becomes a result of a prim::If. */
#include "parser/torch/script/inliner.h"

#include "parser/torch/flow.h"

#include <string.h>

struct gcost_merge_notes {
    gcost_script_term *state[2]; /* as each branch left it; NULL if the branch did not change it */
    gcost_script_term *with,
        *merged; /* the last merge of this term, so that aliases stay aliases */
};

typedef struct {
    gcost_script *script;
    gcost_block *blocks;
    uint32_t fence; /* terms born before it are outside both branches */
    gcost_script_terms noted;
    gcost_values results;
} merger;

gcost_script_term *gcost_term_on_side(gcost_script_term *term, int side)
{
    return side != GCOST_NO_SIDE && term->merging && term->merging->state[side]
               ? term->merging->state[side]
               : term;
}

static struct gcost_merge_notes *notes_on(merger *m, gcost_script_term *term)
{
    if (!term->merging && gcost_push(m->script->scratch, &m->noted, term))
        term->merging = gcost_new(m->script->scratch, struct gcost_merge_notes);
    return term->merging;
}

static gcost_status add_result(merger *m, gcost_script_term *const sides[2],
                               gcost_script_term **out)
{
    gcost_script *script = m->script;
    gcost_block *outer = script->at.block;
    gcost_value *result = gcost_value_new(script->model, "");
    *out = gcost_term_computed(script, result);
    for (int i = 0; i < 2; i++) {
        gcost_value *value = NULL;
        script->at.block = &m->blocks[i];
        if (sides[i]->kind != GCOST_TERM_UNDEFINED)
            GCOST_TRY(gcost_term_value(script, sides[i], i, &value));
        (void)gcost_push(&script->model->arena, &m->blocks[i].outputs, value);
        (*out)->may_be_none |= sides[i]->may_be_none || sides[i]->kind == GCOST_TERM_NONE;
        (*out)->is_sequence |= sides[i]->is_sequence || sides[i]->kind == GCOST_TERM_LIST;
    }
    script->at.block = outer;
    (void)gcost_push(script->scratch, &m->results, result);
    return gcost_script_spend(script, 1);
}

/* Containers that can be merged item by item. What is undefined is like any. */
static bool are_alike(const gcost_script_term *a, const gcost_script_term *b)
{
    if (a->kind < GCOST_TERM_LIST || a->scope || b->scope)
        return false;
    if (b->kind == GCOST_TERM_UNDEFINED)
        return true;
    if (a->kind != b->kind || a->items.count != b->items.count)
        return false;
    for (size_t i = 0; a->kind == GCOST_TERM_DICT && i < a->items.count; i += 2)
        if (!gcost_terms_identical(a->items.at[i], b->items.at[i]))
            return false;
    return a->kind != GCOST_TERM_OBJECT || strcmp(a->text, b->text) == 0;
}

static gcost_status merge(merger *m, gcost_script_term *a, gcost_script_term *b, int depth,
                          gcost_script_term **out);

/* The counterpart on one side of item `index` of the container `like`. */
static gcost_script_term *counterpart(gcost_script_term *container, int side,
                                      const gcost_script_term *like, size_t index)
{
    if (container->kind == GCOST_TERM_UNDEFINED)
        return container;
    if (container->kind != GCOST_TERM_OBJECT)
        return container->items.at[index];
    gcost_script_term *cell = gcost_map_get(&container->attributes, like->items.at[index]->text);
    return cell ? gcost_term_on_side(cell, side)->content : NULL;
}

/* A new term that is one state or the other. */
static gcost_status merge_states(merger *m, gcost_script_term *const sides[2], int depth,
                                 gcost_script_term **out)
{
    const int known = sides[0]->kind == GCOST_TERM_UNDEFINED;
    const gcost_script_term *like = sides[known];
    if (!are_alike(like, sides[!known]))
        return add_result(m, sides, out);
    *out = gcost_term_named(m->script, like->kind, like->text);
    for (size_t i = 0; i < like->items.count; i++) {
        gcost_script_term *item = NULL;
        GCOST_TRY(merge(m, counterpart(sides[0], 0, like, i), counterpart(sides[1], 1, like, i),
                        depth + 1, &item));
        if (like->kind == GCOST_TERM_OBJECT)
            GCOST_TRY(gcost_term_set(m->script, *out, like->items.at[i]->text, item));
        else
            gcost_term_add(m->script, *out, item);
    }
    return gcost_script_spend(m->script, 0);
}

static gcost_status merge(merger *m, gcost_script_term *a, gcost_script_term *b, int depth,
                          gcost_script_term **out)
{
    GCOST_TRY(gcost_script_descend(m->script, depth));
    /* A variable that only one branch assigns is its own. */
    *out = !a || !b ? NULL : a->kind == GCOST_TERM_UNDEFINED ? b : a;
    if (!*out || gcost_terms_identical(a, b))
        return GCOST_OK;
    const bool one_undefined = a->kind == GCOST_TERM_UNDEFINED || b->kind == GCOST_TERM_UNDEFINED;
    if (one_undefined && ((*out)->birth < m->fence || gcost_term_is_constant(*out)))
        return GCOST_OK;

    struct gcost_merge_notes *notes = notes_on(m, a);
    if (!notes)
        return gcost_out_of_memory(m->script->err);
    if (notes->with == b) {
        *out = notes->merged;
        return GCOST_OK;
    }
    GCOST_TRY(
        merge_states(m, (gcost_script_term *[]){gcost_term_on_side(a, 0), gcost_term_on_side(b, 1)},
                     depth, out));
    notes->with = b;
    notes->merged = *out;
    return GCOST_OK;
}

/* Every merged state is worked out before any is written, since each reads the branches' own. */
static gcost_status merge_changes(merger *m, gcost_region regions[2])
{
    gcost_script *script = m->script;
    for (int side = 0; side < 2; side++)
        for (size_t i = 0; i < regions[side].changes.count; i++) {
            gcost_script_change *change = &regions[side].changes.at[i];
            if (!notes_on(m, change->term))
                return gcost_out_of_memory(script->err);
            change->term->merging->state[side] = &change->state;
        }
    const size_t changed = m->noted.count;
    gcost_script_term **merged = gcost_new_array(script->scratch, gcost_script_term *, changed);
    if (!merged)
        return gcost_out_of_memory(script->err);
    for (size_t i = 0; i < changed; i++) {
        gcost_script_term *term = m->noted.at[i];
        gcost_script_term *sides[] = {gcost_term_on_side(term, 0), gcost_term_on_side(term, 1)};
        GCOST_TRY(term->kind == GCOST_TERM_CELL
                      ? merge(m, sides[0]->content, sides[1]->content, 0, &merged[i])
                      : merge_states(m, sides, 0, &merged[i]));
    }
    for (size_t i = 0; i < m->noted.count; i++)
        m->noted.at[i]->merging = NULL;
    for (size_t i = 0; i < changed; i++) {
        const gcost_script_term cell = {.kind = GCOST_TERM_CELL, .content = merged[i]};
        gcost_script_term *term = m->noted.at[i];
        GCOST_TRY(
            gcost_term_become(script, term, term->kind == GCOST_TERM_CELL ? &cell : merged[i]));
    }
    return GCOST_OK;
}

static gcost_status add_if(merger *m, gcost_value *condition)
{
    gcost_script *script = m->script;
    if (!m->results.count && !m->blocks[0].calls.count && !m->blocks[1].calls.count)
        return GCOST_OK;
    gcost_call *call = NULL;
    GCOST_TRY(gcost_add_torch_if(script->model, script->at.block, condition, m->blocks, &call,
                                 script->err));
    for (size_t i = 0; i < m->results.count; i++)
        call->out[i] = m->results.at[i];
    return gcost_name_call(script, call);
}

/* Where one branch always raises, the `if` is an assertion. The other branch then simply follows
 * it, and all that is known there stays known. */
static gcost_status add_assertion(merger *m, gcost_value *condition, const gcost_region *survivor,
                                  int side)
{
    gcost_script *script = m->script;
    const gcost_block rest = m->blocks[side];
    m->blocks[side] = (gcost_block){0};
    GCOST_TRY(add_if(m, condition));
    for (size_t i = 0; i < rest.calls.count; i++)
        (void)gcost_push(&script->model->arena, &script->at.block->calls, rest.calls.at[i]);
    for (size_t i = 0; i < survivor->changes.count; i++)
        GCOST_TRY(gcost_term_become(script, survivor->changes.at[i].term,
                                    &survivor->changes.at[i].state));
    return survivor->raised ? gcost_raise(script, "both branches of an 'if' do")
                            : gcost_script_spend(script, rest.calls.count);
}

gcost_status gcost_execute_if(gcost_script *script, const gcost_statement *s)
{
    gcost_script_term *test = NULL;
    GCOST_TRY(gcost_evaluate(script, s->value, GCOST_ONE_RESULT, &test));
    if (gcost_term_is_int(test))
        return gcost_execute(script, test->number.integer ? s->body : s->otherwise);

    gcost_value *condition = NULL;
    GCOST_TRY(gcost_term_value(script, test, GCOST_NO_SIDE, &condition));
    merger m = {script, gcost_new_array(&script->model->arena, gcost_block, 2), script->births};
    if (!m.blocks)
        return gcost_out_of_memory(script->err);
    gcost_region regions[2] = {0};
    for (int side = 0; side < 2; side++) {
        GCOST_TRY(gcost_region_enter(script, &m.blocks[side], &regions[side]));
        GCOST_TRY(gcost_region_leave(script, &regions[side],
                                     gcost_execute(script, side ? s->otherwise : s->body)));
    }
    if (regions[0].raised || regions[1].raised)
        return add_assertion(&m, condition, &regions[regions[0].raised], regions[0].raised);
    GCOST_TRY(merge_changes(&m, regions));
    return add_if(&m, condition);
}
