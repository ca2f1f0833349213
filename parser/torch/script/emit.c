/* Adds what cannot be worked out while reading to the model, as values and calls. */
#include "parser/torch/script/inliner.h"

gcost_status gcost_name_call(gcost_script *script, gcost_call *call)
{
    gcost_model *model = script->model;
    size_t *uses = gcost_map_get(&script->uses, call->op->name);
    if (!uses) {
        uses = gcost_new(script->scratch, size_t);
        if (!uses || !gcost_map_put(script->scratch, &script->uses, call->op->name, uses))
            return gcost_out_of_memory(script->err);
    }
    call->scope = script->at.scope;
    call->name =
        *uses ? gcost_arena_printf(&model->arena, "%s_%zu", call->op->name, *uses) : call->op->name;
    ++*uses;
    for (size_t i = 0; i < call->out_count; i++) {
        if (!call->out[i] && !(call->out[i] = gcost_value_new(model, "")))
            return gcost_out_of_memory(script->err);
        call->out[i]->name = call->out_count == 1
                                 ? call->name
                                 : gcost_arena_printf(&model->arena, "%s.%zu", call->name, i);
    }
    return gcost_script_spend(script, call->out_count);
}

static gcost_status add_call(gcost_script *script, const char *domain, const char *name,
                             gcost_value *const *in, size_t in_count, size_t out_count,
                             gcost_call **out)
{
    gcost_model *model = script->model;
    GCOST_TRY(gcost_call_new(model, script->at.block, gcost_operator_get(model, domain, name, 0),
                             in_count, out_count, out, script->err));
    for (size_t i = 0; i < in_count; i++)
        (*out)->in[i] = in[i];
    return gcost_name_call(script, *out);
}

static gcost_status value_of(gcost_script *script, gcost_script_term *term, int side, int depth,
                             gcost_value **out);

static gcost_status values_of(gcost_script *script, gcost_script_term *const *terms, size_t count,
                              int side, int depth, gcost_value ***out)
{
    *out = gcost_new_array(script->scratch, gcost_value *, count);
    if (!*out)
        return gcost_out_of_memory(script->err);
    for (size_t i = 0; i < count; i++)
        GCOST_TRY(value_of(script, terms[i], side, depth, &(*out)[i]));
    return GCOST_OK;
}

/* The model has lists, but neither dictionaries nor objects. One that reaches it becomes the call
 * that would build it, whose result is then unknown. */
static gcost_status container_value(gcost_script *script, const gcost_script_term *term, int side,
                                    int depth, gcost_value **out)
{
    const size_t count = term->kind == GCOST_TERM_OBJECT ? 0 : term->items.count;
    gcost_value **items = NULL;
    GCOST_TRY(values_of(script, term->items.at, count, side, depth + 1, &items));
    if (term->kind == GCOST_TERM_LIST)
        return gcost_value_list(script->model, items, count, out, script->err);
    gcost_call *call = NULL;
    GCOST_TRY(add_call(script, "prim",
                       term->kind == GCOST_TERM_DICT ? "DictConstruct" : "CreateObject", items,
                       count, 1, &call));
    *out = call->out[0];
    return GCOST_OK;
}

static gcost_status value_of(gcost_script *script, gcost_script_term *term, int side, int depth,
                             gcost_value **out)
{
    gcost_model *model = script->model;
    GCOST_TRY(gcost_script_descend(script, depth));
    term = gcost_term_on_side(term, side);
    if (term->kind >= GCOST_TERM_LIST)
        return container_value(script, term, side, depth, out);
    if (term->kind == GCOST_TERM_TENSOR)
        GCOST_TRY(gcost_store_tensor(script, term));
    else if (!term->value && term->kind == GCOST_TERM_NUMBER)
        term->value = gcost_value_number(model, term->number, term->dtype);
    else if (!term->value)
        term->value = term->text ? gcost_value_text(model, term->text) : gcost_value_none(model);
    *out = term->value;
    return *out ? GCOST_OK : gcost_out_of_memory(script->err);
}

gcost_status gcost_term_value(gcost_script *script, gcost_script_term *term, int side,
                              gcost_value **out)
{
    return value_of(script, term, side, 0, out);
}

gcost_status gcost_emit(gcost_script *script, const gcost_use *use, gcost_script_term **out)
{
    gcost_arena *arena = &script->model->arena;
    const bool single = use->results == GCOST_ONE_RESULT;
    gcost_value **in = NULL;
    gcost_call *call = NULL;
    GCOST_TRY(values_of(script, use->in, use->count, GCOST_NO_SIDE, 0, &in));
    GCOST_TRY(add_call(script, use->domain, use->name, in, use->count,
                       single ? 1 : (size_t)use->results, &call));
    const char **keywords = use->keywords ? gcost_new_array(arena, const char *, use->count) : NULL;
    for (size_t i = 0; keywords && i < use->count; i++)
        keywords[i] = use->keywords[i] ? gcost_arena_string(arena, use->keywords[i]) : NULL;
    call->keywords = keywords;
    call->unpacks = use->results > 0;

    *out = single ? gcost_term_computed(script, call->out[0])
                  : gcost_term_new(script, GCOST_TERM_LIST);
    for (size_t i = 0; !single && i < call->out_count; i++)
        gcost_term_add(script, *out, gcost_term_computed(script, call->out[i]));
    return gcost_script_spend(script, 0);
}

gcost_status gcost_raise(gcost_script *script, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *message = gcost_arena_vprintf(script->scratch, format, args);
    va_end(args);
    gcost_value *text = gcost_value_text(script->model, message);
    gcost_call *call = NULL;
    GCOST_TRY(add_call(script, "prim", "RaiseException", &text, 1, 0, &call));
    script->raised = true;
    return gcost_fail(script->err, GCOST_BAD_MODEL, "the model's code always raises an error: %s",
                      message);
}
