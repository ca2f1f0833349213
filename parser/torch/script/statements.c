/* Follows statements, and inlines the functions that hold them. */
#include "parser/torch/script/inliner.h"

static gcost_status unpack(gcost_script *script, const gcost_expr *targets, gcost_script_term *term)
{
    const size_t count = targets->items.count;
    if (term->kind != GCOST_TERM_LIST) {
        gcost_use *use = GCOST_USE("prim", "ListUnpack", term);
        use->results = (ptrdiff_t)count;
        GCOST_TRY(gcost_emit(script, use, &term));
        for (size_t i = 0; i < term->items.count; i++)
            term->items.at[i]->may_be_none = true;
    }
    GCOST_TRY(gcost_grow_input_list(script, term, count));
    if (term->items.count != count)
        return gcost_raise(script, "expected %zu items to unpack, but there are %zu", count,
                           term->items.count);
    const gcost_script_terms items = term->items;
    for (size_t i = 0; i < count; i++)
        GCOST_TRY(gcost_assign(script, targets->items.at[i], items.at[i]));
    return GCOST_OK;
}

gcost_status gcost_assign(gcost_script *script, const gcost_expr *target, gcost_script_term *term)
{
    gcost_frame *frame = script->at.frame;
    if (target->kind == GCOST_EXPR_LIST)
        return unpack(script, target, term);
    if (target->kind == GCOST_EXPR_NAME) {
        const bool first = !gcost_term_get(frame->variables, target->name);
        GCOST_TRY(gcost_term_set(script, frame->variables, target->name, term));
        if (first)
            (void)gcost_push(script->scratch, &frame->assigned,
                             gcost_map_get(&frame->variables->attributes, target->name));
        return gcost_script_spend(script, 0);
    }
    if (target->kind != GCOST_EXPR_ATTRIBUTE)
        return gcost_fail(script->err, GCOST_BAD_MODEL, "the code assigns to an expression");
    gcost_script_term *object = NULL;
    GCOST_TRY(gcost_evaluate(script, target->base, GCOST_ONE_RESULT, &object));
    if (object->kind == GCOST_TERM_OBJECT)
        return gcost_term_set(script, object, target->name, term);
    return gcost_emit(script, GCOST_USE("prim", "SetAttr", object, term), &object);
}

static gcost_status run_frame(gcost_script *script, gcost_frame *frame, const gcost_statement *body,
                              gcost_script_term **out)
{
    gcost_frame *caller = script->at.frame;
    script->at.frame = frame;
    const gcost_status status = gcost_execute(script, body);
    script->at.frame = caller;
    *out = frame->result ? frame->result : script->none;
    return status;
}

gcost_status gcost_inline(gcost_script *script, const gcost_definition *function,
                          const gcost_use *use, gcost_script_term **out)
{
    if (use->count > function->parameters.count)
        return gcost_fail(script->err, GCOST_BAD_MODEL, "'%s' is called with too many arguments",
                          function->name);
    gcost_frame frame = {.variables = gcost_term_named(script, GCOST_TERM_OBJECT, function->name)};
    for (size_t i = 0; i < use->count; i++) {
        const char *keyword = use->keywords ? use->keywords[i] : NULL;
        GCOST_TRY(gcost_term_set(script, frame.variables,
                                 keyword ? keyword : function->parameters.at[i].name, use->in[i]));
    }
    for (size_t i = 0; i < function->parameters.count; i++) {
        const gcost_parameter *parameter = &function->parameters.at[i];
        gcost_script_term *initial = NULL;
        if (gcost_term_get(frame.variables, parameter->name))
            continue;
        if (!parameter->initial)
            return gcost_fail(script->err, GCOST_BAD_MODEL, "'%s' is called without '%s'",
                              function->name, parameter->name);
        GCOST_TRY(gcost_evaluate(script, parameter->initial, GCOST_ONE_RESULT, &initial));
        GCOST_TRY(gcost_term_set(script, frame.variables, parameter->name, initial));
    }
    return run_frame(script, &frame, function->body, out);
}

static gcost_status execute_with(gcost_script *script, const gcost_statement *s)
{
    gcost_script_term *manager = NULL, *result = NULL, *none = script->none;
    GCOST_TRY(gcost_evaluate(script, s->value, GCOST_ONE_RESULT, &manager));
    GCOST_TRY(gcost_call_method(script, GCOST_USE("", "__enter__", manager), &result));
    if (s->target)
        GCOST_TRY(gcost_assign(script, s->target, result));
    GCOST_TRY(gcost_execute(script, s->body));
    return gcost_call_method(script, GCOST_USE("", "__exit__", manager, none, none, none), &result);
}

/* A closure is printed just before the fork() that starts it, so it is inlined where it stands,
 * and its name stands for its result. */
static gcost_status execute_closure(gcost_script *script, const gcost_statement *s)
{
    gcost_frame frame = {.variables = gcost_term_named(script, GCOST_TERM_OBJECT, ""),
                         .enclosing = script->at.frame};
    gcost_script_term *result = NULL;
    GCOST_TRY(run_frame(script, &frame, s->body, &result));
    return gcost_assign(script, s->target, result);
}

static gcost_status execute(gcost_script *script, const gcost_statement *s)
{
    gcost_script_term *term = NULL;
    switch (s->kind) {
    case GCOST_STATEMENT_EXPRESSION:
        return gcost_evaluate(script, s->value, 0, &term);
    case GCOST_STATEMENT_ASSIGN:
        GCOST_TRY(gcost_evaluate(script, s->value,
                                 s->target->kind == GCOST_EXPR_LIST
                                     ? (ptrdiff_t)s->target->items.count
                                     : GCOST_ONE_RESULT,
                                 &term));
        return gcost_assign(script, s->target, term);
    case GCOST_STATEMENT_RETURN:
        /* The compiler turns every early return into branches. */
        if (script->at.frame->variables->birth < script->at.fence)
            return gcost_fail(script->err, GCOST_BAD_MODEL,
                              "the code returns from a branch or loop");
        GCOST_TRY(gcost_evaluate(script, s->value, GCOST_ONE_RESULT, &term));
        script->at.frame->result = term;
        return GCOST_OK;
    case GCOST_STATEMENT_IF:
        return gcost_execute_if(script, s);
    case GCOST_STATEMENT_WITH:
        return execute_with(script, s);
    case GCOST_STATEMENT_CLOSURE:
        return execute_closure(script, s);
    default:
        return gcost_execute_loop(script, s);
    }
}

gcost_status gcost_execute(gcost_script *script, const gcost_statement *first)
{
    GCOST_TRY(gcost_script_descend(script, ++script->at.depth));
    for (const gcost_statement *s = first; s && !script->at.frame->result; s = s->next)
        GCOST_TRY(execute(script, s));
    script->at.depth--;
    return GCOST_OK;
}
