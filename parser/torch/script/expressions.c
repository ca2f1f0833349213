/* Evaluates expressions: names, attributes, and calls of operators, functions and built-ins. */
#include "parser/torch/script/inliner.h"

#include <stdlib.h>
#include <string.h>

static const char *after(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static bool is_name(const gcost_expr *expr, const char *name)
{
    return expr->kind == GCOST_EXPR_NAME && strcmp(expr->name, name) == 0;
}

static gcost_status malformed(gcost_script *script, const char *what, const char *name)
{
    return gcost_fail(script->err, GCOST_BAD_MODEL, "the code uses %s '%.200s'", what, name);
}

static gcost_script_term *find_variable(const gcost_script *script, const char *name)
{
    gcost_script_term *term = NULL;
    for (const gcost_frame *frame = script->at.frame; frame && !term; frame = frame->enclosing)
        term = gcost_term_get(frame->variables, name);
    return term;
}

static gcost_status evaluate_one(gcost_script *script, const gcost_expr *expr,
                                 gcost_script_term **out)
{
    return gcost_evaluate(script, expr, GCOST_ONE_RESULT, out);
}

/* Evaluates a call's or a list's items as operands, after `first` if that is given. */
static gcost_status evaluate_items(gcost_script *script, const gcost_expr *expr,
                                   gcost_script_term *first, gcost_use *use)
{
    const size_t start = first != NULL;
    use->count = start + expr->items.count;
    use->in = gcost_new_array(script->scratch, gcost_script_term *, use->count + 1);
    if (!use->in)
        return gcost_out_of_memory(script->err);
    use->in[0] = first;
    for (size_t i = 0; i < expr->items.count; i++) {
        const char *keyword = expr->items.at[i]->keyword;
        if (keyword && !use->keywords)
            use->keywords = gcost_new_array(script->scratch, const char *, use->count);
        if (use->keywords)
            use->keywords[start + i] = keyword;
        GCOST_TRY(evaluate_one(script, expr->items.at[i], &use->in[start + i]));
    }
    return GCOST_OK;
}

static gcost_status get_attribute(gcost_script *script, gcost_script_term *object, const char *name,
                                  gcost_script_term **out)
{
    *out = gcost_term_get(object, name);
    if (!*out && object->kind == GCOST_TERM_LIST && object->text) { /* a named tuple */
        gcost_definition *type = NULL;
        GCOST_TRY(gcost_find_definition(script, object->text, &type));
        GCOST_TRY(gcost_script_spend(script, type->fields.count));
        for (size_t i = 0; i < type->fields.count; i++)
            if (strcmp(type->fields.at[i]->name, name) == 0)
                *out = gcost_term_item(object, i);
    }
    if (!*out && object->kind != GCOST_TERM_OBJECT && strcmp(name, "value") == 0)
        *out = object; /* an enumerator is known by its value */
    if (*out)
        return GCOST_OK;
    if (object->kind == GCOST_TERM_OBJECT || object->kind == GCOST_TERM_NONE)
        return gcost_raise(script, "'%s' has no attribute '%s'",
                           object->text ? object->text : "None", name);
    return gcost_apply_operator(
        script,
        GCOST_USE("prim", "GetAttr", object, gcost_term_named(script, GCOST_TERM_TEXT, name)), out);
}

/* CONSTANTS.c12 */
static gcost_status get_constant(gcost_script *script, const char *name, gcost_script_term **out)
{
    char *end = NULL;
    const unsigned long long index = strtoull(name + 1, &end, 10);
    if (*name != 'c' || *end || index >= script->constants.count)
        return malformed(script, "the missing constant", name);
    *out = script->constants.at[index];
    return GCOST_OK;
}

/* A dotted name outside a call: an enumerator gives its value, and a function stays a name. */
static gcost_status get_global(gcost_script *script, gcost_script_term *name,
                               gcost_script_term **out)
{
    gcost_definition *definition = NULL;
    *out = name;
    if (after(name->text, "__torch__."))
        GCOST_TRY(gcost_find_definition(script, name->text, &definition));
    if (definition && definition->kind == GCOST_DEFINES_FIELD &&
        definition->parameters.at[0].initial)
        return evaluate_one(script, definition->parameters.at[0].initial, out);
    return GCOST_OK;
}

/* A computed term is a tensor unless it is known to be a list. */
static bool has_type(const gcost_script_term *term, const gcost_expr *type)
{
    for (size_t i = 0; type->kind == GCOST_EXPR_LIST && i < type->items.count; i++)
        if (has_type(term, type->items.at[i]))
            return true;
    if (type->kind == GCOST_EXPR_CONSTANT)
        return term->text ? type->term->text && strcmp(term->text, type->term->text) == 0
                          : term == type->term;
    const gcost_expr *head = type->kind == GCOST_EXPR_INDEX ? type->base : type;
    if (term->kind == GCOST_TERM_LIST || term->is_sequence) {
        const gcost_script_term *item = gcost_term_item(term, 0);
        return is_name(head, "list") || is_name(head, "tuple") ||
               ((is_name(head, "List") || is_name(head, "Tuple")) &&
                (!item || !type->items.count || has_type(item, type->items.at[0])));
    }
    static const char *const names[] = {
        [GCOST_TERM_NONE] = "NoneType", [GCOST_TERM_TEXT] = "str",
        [GCOST_TERM_TENSOR] = "Tensor", [GCOST_TERM_COMPUTED] = "Tensor",
        [GCOST_TERM_DICT] = "Dict",     [GCOST_TERM_CELL] = NULL};
    if (term->kind == GCOST_TERM_NUMBER)
        return is_name(head, term->dtype == GCOST_BOOL ? "bool"
                             : term->number.is_real    ? "float"
                                                       : "int");
    return names[term->kind] && is_name(head, names[term->kind]);
}

/* The built-ins that take a type. *out stays NULL for any other. */
static gcost_status call_typed(gcost_script *script, const gcost_expr *call,
                               gcost_script_term **out)
{
    gcost_expr *const *items = call->items.at;
    if (is_name(call->base, "uninitialized"))
        *out = script->undefined;
    if (call->items.count != 2)
        return GCOST_OK;
    if (is_name(call->base, "isinstance")) {
        GCOST_TRY(evaluate_one(script, items[0], out));
        if ((*out)->may_be_none)
            return gcost_emit(script, GCOST_USE("prim", "isinstance", *out), out);
        *out = gcost_term_bool(script, has_type(*out, items[1]));
    }
    if (is_name(call->base, "unchecked_cast") || is_name(call->base, "annotate"))
        GCOST_TRY(evaluate_one(script, items[1], out));
    /* A tensor where a number is wanted. */
    const char *conversion = is_name(items[0], "number")  ? "ScalarImplicit"
                             : is_name(items[0], "int")   ? "IntImplicit"
                             : is_name(items[0], "float") ? "FloatImplicit"
                                                          : NULL;
    if (conversion && is_name(call->base, "annotate") && *out && !gcost_term_is_constant(*out))
        return gcost_apply_operator(script, GCOST_USE("aten", conversion, *out), out);
    return GCOST_OK;
}

static gcost_status call_builtin(gcost_script *script, const gcost_expr *call, gcost_use *use,
                                 gcost_script_term **out)
{
    static const struct {
        const char *builtin, *domain, *name;
    } operators[] = {
        {"int", "aten", "Int"},       {"float", "aten", "Float"}, {"bool", "aten", "Bool"},
        {"str", "aten", "str"},       {"len", "aten", "len"},     {"print", "prim", "Print"},
        {"sorted", "aten", "sorted"}, {"fork", "aten", "wait"},   {"awaitable", "aten", "wait"}};
    GCOST_TRY(call_typed(script, call, out));
    if (*out)
        return GCOST_OK;
    GCOST_TRY(evaluate_items(script, call, NULL, use));
    for (size_t i = 0; i < GCOST_COUNT_OF(operators); i++) {
        use->domain = operators[i].domain;
        use->name = operators[i].name;
        if (is_name(call->base, operators[i].builtin))
            return gcost_apply_operator(script, use, out);
    }
    const bool named = use->count >= 2 && use->in[1]->kind == GCOST_TERM_TEXT;
    if (named && is_name(call->base, "getattr"))
        return get_attribute(script, use->in[0], use->in[1]->text, out);
    *out = script->none;
    if (named && use->count == 3 && use->in[0]->kind == GCOST_TERM_OBJECT &&
        is_name(call->base, "setattr"))
        return gcost_term_set(script, use->in[0], use->in[1]->text, use->in[2]);
    return malformed(script, "the unknown function", call->base->name);
}

/* torch.relu, ops.quantized.linear, or a function or class of the archive. */
static gcost_status call_global(gcost_script *script, const char *name, gcost_use *use,
                                gcost_script_term **out)
{
    const char *last = strrchr(name, '.'), *registered = after(name, "ops.");
    if (after(name, "torch.") || (registered && last > registered)) {
        use->domain =
            registered ? gcost_arena_text(script->scratch, registered, (size_t)(last - registered))
                       : "aten";
        use->name = last + 1;
        return gcost_apply_operator(script, use, out);
    }
    if (last && strcmp(last, ".__new__") == 0) {
        *out = gcost_term_named(script, GCOST_TERM_OBJECT,
                                gcost_arena_text(script->scratch, name, (size_t)(last - name)));
        return GCOST_OK;
    }
    gcost_definition *definition = NULL;
    GCOST_TRY(gcost_find_definition(script, name, &definition));
    if (definition->kind == GCOST_DEFINES_FUNCTION)
        return gcost_inline(script, definition, use, out);
    *out = gcost_term_list(script, use->in, use->count); /* a named tuple */
    (*out)->text = name;
    return GCOST_OK;
}

gcost_status gcost_call_method(gcost_script *script, const gcost_use *use, gcost_script_term **out)
{
    const gcost_script_term *object = use->in[0];
    /* A module chosen at run time, or a C++ class, has no code here. */
    if (object->kind != GCOST_TERM_OBJECT) {
        gcost_use opaque = *use;
        opaque.domain = "prim";
        opaque.name = strcmp(use->name, "tolist") == 0 ? "tolist" : "CallMethod";
        return gcost_apply_operator(script, &opaque, out);
    }
    gcost_definition *method = NULL;
    GCOST_TRY(gcost_find_member(script, object->text, use->name, &method));
    if (!method || method->kind != GCOST_DEFINES_FUNCTION)
        return gcost_fail(script->err, GCOST_BAD_MODEL, "class '%s' has no method '%s'",
                          object->text, use->name);
    const gcost_scope *outer = script->at.scope;
    script->at.scope = object->scope ? object->scope : outer;
    GCOST_TRY(gcost_inline(script, method, use, out));
    script->at.scope = outer;
    return GCOST_OK;
}

static gcost_status evaluate_call(gcost_script *script, const gcost_expr *call, ptrdiff_t results,
                                  gcost_script_term **out)
{
    const gcost_expr *callee = call->base;
    gcost_use use = {.results = results};
    gcost_script_term *target = callee->term;
    if (callee->kind == GCOST_EXPR_ATTRIBUTE) {
        use.name = callee->name;
        GCOST_TRY(evaluate_one(script, callee->base, &target));
        GCOST_TRY(evaluate_items(script, call, target, &use));
        return gcost_call_method(script, &use, out);
    }
    if (callee->kind == GCOST_EXPR_NAME) {
        target = find_variable(script, callee->name);
        if (!gcost_term_is(target, GCOST_TERM_GLOBAL))
            return call_builtin(script, call, &use, out);
    }
    if (!gcost_term_is(target, GCOST_TERM_GLOBAL))
        return gcost_fail(script->err, GCOST_BAD_MODEL, "the code calls what is not a function");
    GCOST_TRY(evaluate_items(script, call, NULL, &use));
    return call_global(script, target->text, &use, out);
}

static gcost_status evaluate(gcost_script *script, const gcost_expr *expr, ptrdiff_t results,
                             gcost_script_term **out)
{
    gcost_script_term *base = NULL;
    gcost_use use = {"aten", "__getitem__", .results = GCOST_ONE_RESULT};
    switch (expr->kind) {
    case GCOST_EXPR_CONSTANT:
        *out = expr->term;
        return expr->term->kind == GCOST_TERM_GLOBAL ? get_global(script, expr->term, out)
                                                     : GCOST_OK;
    case GCOST_EXPR_NAME:
        *out = find_variable(script, expr->name);
        return *out ? GCOST_OK : malformed(script, "the undefined name", expr->name);
    case GCOST_EXPR_ATTRIBUTE:
        if (is_name(expr->base, "CONSTANTS"))
            return get_constant(script, expr->name, out);
        GCOST_TRY(evaluate_one(script, expr->base, &base));
        return get_attribute(script, base, expr->name, out);
    case GCOST_EXPR_INDEX:
        GCOST_TRY(evaluate_one(script, expr->base, &base));
        GCOST_TRY(evaluate_items(script, expr, base, &use));
        return gcost_apply_operator(script, &use, out);
    case GCOST_EXPR_CALL:
        return evaluate_call(script, expr, results, out);
    default:
        GCOST_TRY(evaluate_items(script, expr, NULL, &use));
        *out = gcost_term_new(script,
                              expr->kind == GCOST_EXPR_DICT ? GCOST_TERM_DICT : GCOST_TERM_LIST);
        (*out)->items = (gcost_script_terms){use.in, use.count, use.count};
        return GCOST_OK;
    }
}

gcost_status gcost_evaluate(gcost_script *script, const gcost_expr *expr, ptrdiff_t results,
                            gcost_script_term **out)
{
    *out = NULL;
    GCOST_TRY(gcost_script_descend(script, ++script->at.depth));
    GCOST_TRY(evaluate(script, expr, results, out));
    script->at.depth--;
    return gcost_script_spend(script, 0);
}
