/* `for` and `while`. A short loop whose trips are known while reading is unrolled, which lets it
 * walk over modules and dictionaries. Any other becomes a prim::Loop. */
#include "parser/torch/script/inliner.h"

#include <string.h>

#include "parser/torch/flow.h"

enum {
    MAX_UNROLLED_TRIPS = 1024, /* multiplied over nested loops */
    MAX_WHILE_TRIPS = 32
};

/* One trip. The variables that it introduces end with it. */
static gcost_status run_trip(gcost_script *script, const gcost_statement *s,
                             gcost_script_term *counter)
{
    gcost_script_terms *assigned = &script->at.frame->assigned;
    const size_t before = assigned->count;
    if (s->target)
        GCOST_TRY(gcost_assign(script, s->target, counter));
    GCOST_TRY(gcost_execute(script, s->body));
    while (assigned->count > before) {
        gcost_script_term *cell = assigned->at[--assigned->count];
        GCOST_TRY(gcost_term_edit(script, cell));
        cell->content = NULL;
    }
    return GCOST_OK;
}

/* A carried term is a variable or an attribute, or a container that the body changes in place. */
static gcost_script_term *held_by(gcost_script_term *carried)
{
    return carried->kind == GCOST_TERM_CELL ? carried->content : carried;
}

/* From now on, `carried` is known only to be `value`. */
static gcost_status make_opaque(gcost_script *script, gcost_script_term *carried,
                                gcost_value *value)
{
    const gcost_script_term *old = held_by(carried);
    gcost_script_term *opaque = gcost_term_computed(script, value);
    opaque->is_sequence = old->is_sequence || old->kind == GCOST_TERM_LIST;
    opaque->may_be_none = carried->kind == GCOST_TERM_CELL;
    const gcost_script_term cell = {.kind = GCOST_TERM_CELL, .content = opaque};
    return gcost_term_become(script, carried, carried->kind == GCOST_TERM_CELL ? &cell : opaque);
}

static gcost_status add_value(gcost_script *script, gcost_script_term *term, gcost_values *values)
{
    gcost_value *value = NULL;
    GCOST_TRY(gcost_term_value(script, term ? term : script->none, GCOST_NO_SIDE, &value));
    (void)gcost_push(&script->model->arena, values, value);
    return gcost_script_spend(script, 0);
}

static gcost_status follow_body(gcost_script *script, const gcost_statement *s,
                                const gcost_script_terms *carried, gcost_block *body)
{
    for (size_t i = 0; i < carried->count; i++) {
        const char *name = carried->at[i]->text;
        gcost_value *input = gcost_value_new(script->model, name ? name : "carried");
        (void)gcost_push(&script->model->arena, &body->inputs, input);
        GCOST_TRY(make_opaque(script, carried->at[i], input));
    }
    GCOST_TRY(run_trip(script, s, gcost_term_computed(script, body->inputs.at[0])));
    gcost_script_term *again = gcost_term_bool(script, true);
    if (s->kind == GCOST_STATEMENT_WHILE)
        GCOST_TRY(gcost_evaluate(script, s->value, GCOST_ONE_RESULT, &again));
    GCOST_TRY(add_value(script, again, &body->outputs));
    for (size_t i = 0; i < carried->count; i++)
        GCOST_TRY(add_value(script, held_by(carried->at[i]), &body->outputs));
    return GCOST_OK;
}

/* Finds what the body carries by following it until it changes nothing that is not carried. *out is
 * NULL if it always raises, so that the loop can only run no trip. */
static gcost_status find_body(gcost_script *script, const gcost_statement *s,
                              gcost_script_terms *carried, gcost_block **out)
{
    const size_t calls_before = script->model->call_count;
    for (size_t known = SIZE_MAX; known != carried->count;) {
        known = carried->count;
        script->model->call_count = calls_before;
        const bool named = s->target && s->target->kind == GCOST_EXPR_NAME;
        *out = gcost_new_torch_loop_body(script->model, named ? s->target->name : "trip");
        if (!*out)
            return gcost_out_of_memory(script->err);
        gcost_region region;
        GCOST_TRY(gcost_region_enter(script, *out, &region));
        GCOST_TRY(gcost_region_leave(script, &region, follow_body(script, s, carried, *out)));
        if (region.raised) {
            *out = NULL;
            break;
        }
        /* The terms that are already carried were changed first. */
        for (size_t i = known; i < region.changes.count; i++) {
            gcost_script_term *term = region.changes.at[i].term;
            if (term->kind != GCOST_TERM_CELL ||
                (term->content &&
                 !gcost_terms_identical(term->content, region.changes.at[i].state.content)))
                (void)gcost_push(script->scratch, carried, term);
        }
    }
    return GCOST_OK;
}

/* The call of `body` that is `name` of two operands and gives `value`; NULL if there is none. */
static const gcost_call *maker(const gcost_block *body, const gcost_value *value, const char *name)
{
    for (size_t i = body->calls.count; i-- > 0;) {
        const gcost_call *call = body->calls.at[i];
        if (call->out_count == 1 && call->out[0] == value)
            return call->in_count == 2 && strcmp(call->op->name, name) == 0 ? call : NULL;
    }
    return NULL;
}

static bool is_made_in(const gcost_block *body, const gcost_value *value)
{
    for (size_t i = 0; i < body->calls.count; i++)
        for (size_t k = 0; k < body->calls.at[i]->out_count; k++)
            if (body->calls.at[i]->out[k] == value)
                return true;
    for (size_t i = 0; i < body->inputs.count; i++)
        if (body->inputs.at[i] == value)
            return true;
    return false;
}

/* A `for` that has a `break` is printed as a `while` that ends
 *
 *     next = add(counter, 1)
 *     condition = __and__(lt(next, count), go_on)
 *
 * Sets *trips to the most that are left, if that is how `body` ends. */
static gcost_status find_trip_limit(gcost_script *script, const gcost_block *body,
                                    const gcost_script_terms *carried, gcost_value **trips)
{
    const gcost_call *both = maker(body, body->outputs.at[0], "__and__");
    const gcost_call *test = both ? maker(body, both->in[0], "lt") : NULL;
    const gcost_call *step = test ? maker(body, test->in[0], "add") : NULL;
    if (!step || !gcost_dim_is(gcost_as_dim(gcost_value_at(step->in[1]->literal, 0)), 1) ||
        is_made_in(body, test->in[1]))
        return GCOST_OK;
    for (size_t i = 0; i < carried->count; i++) {
        if (body->inputs.at[2 + i] != step->in[0] || body->outputs.at[1 + i] != step->out[0] ||
            !gcost_term_is_int(held_by(carried->at[i])))
            continue;
        gcost_script_term *left = NULL;
        GCOST_TRY(gcost_emit(script,
                             GCOST_USE("aten", "sub", gcost_term_computed(script, test->in[1]),
                                       held_by(carried->at[i])),
                             &left));
        *trips = left->value;
    }
    return GCOST_OK;
}

/* `limit` is the count of a `for`, or the first condition of a `while`. */
static gcost_status add_loop(gcost_script *script, const gcost_statement *s,
                             gcost_script_term *limit)
{
    gcost_script_terms carried = {0};
    gcost_block *body = NULL;
    GCOST_TRY(find_body(script, s, &carried, &body));
    if (!body)
        return GCOST_OK;
    gcost_values in = {0};
    GCOST_TRY(add_value(script, limit, &in));
    for (size_t i = 0; i < carried.count; i++)
        GCOST_TRY(add_value(script, held_by(carried.at[i]), &in));
    const bool counted = s->kind == GCOST_STATEMENT_FOR;
    gcost_value *trips = counted ? in.at[0] : NULL;
    if (!counted)
        GCOST_TRY(find_trip_limit(script, body, &carried, &trips));
    gcost_call *call = NULL;
    GCOST_TRY(gcost_add_torch_loop(script->model, script->at.block, trips,
                                   counted ? NULL : in.at[0], in.at + 1, body, &call, script->err));
    GCOST_TRY(gcost_name_call(script, call));
    for (size_t i = 0; i < carried.count; i++)
        GCOST_TRY(make_opaque(script, carried.at[i], call->out[i]));
    return GCOST_OK;
}

gcost_status gcost_execute_loop(gcost_script *script, const gcost_statement *s)
{
    gcost_script_term *limit = NULL;
    GCOST_TRY(gcost_evaluate(script, s->value, GCOST_ONE_RESULT, &limit));
    const bool counted = s->kind == GCOST_STATEMENT_FOR;
    const int64_t outer = script->at.unrolled_trips;
    const int64_t trips = counted ? limit->number.integer : MAX_WHILE_TRIPS;
    if (!gcost_term_is_int(limit) || trips > MAX_UNROLLED_TRIPS / outer)
        return add_loop(script, s, limit);

    script->at.unrolled_trips *= trips > 0 ? trips : 1;
    for (int64_t i = 0; i < trips && gcost_term_is_int(limit) && limit->number.integer; i++) {
        GCOST_TRY(run_trip(script, s, gcost_term_int(script, i)));
        if (!counted)
            GCOST_TRY(gcost_evaluate(script, s->value, GCOST_ONE_RESULT, &limit));
    }
    script->at.unrolled_trips = outer;
    const bool ended = counted || (gcost_term_is_int(limit) && !limit->number.integer);
    return ended ? GCOST_OK : add_loop(script, s, limit);
}
