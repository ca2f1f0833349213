/* The model's inputs: the arguments of `forward`, flattened. A trace records their shapes.
 * Otherwise there are only the parameters' types to go by. */
#include "parser/torch/script/inliner.h"
#include "parser/torch/script/pickle.h"

#include <inttypes.h>
#include <string.h>

/* A run of the inputs. That of a list or dictionary grows as the code asks for more of it. */
typedef struct gcost_open_input {
    const char *name;
    const gcost_expr *item_type;
    gcost_values inputs;
} group;

static gcost_status add_input(gcost_script *script, group *to, const char *name,
                              gcost_declared type, gcost_script_term **out)
{
    gcost_model *model = script->model;
    gcost_value *value = gcost_value_new(model, name);
    if (value)
        value->declared = gcost_arena_copy(&model->arena, &type, 1, sizeof type);
    (void)gcost_push(script->scratch, &to->inputs, value);
    *out = gcost_term_computed(script, value);
    (*out)->birth = 0; /* outside every region, even if it is first asked for in one */
    return gcost_script_spend(script, 1);
}

static const char *item_name(gcost_script *script, const char *name, const gcost_script_term *key,
                             size_t index)
{
    if (key && key->kind == GCOST_TERM_TEXT)
        return gcost_arena_printf(script->scratch, "%s.%s", name, key->text);
    return gcost_arena_printf(script->scratch, "%s.%" PRId64, name,
                              key ? key->number.integer : (int64_t)index);
}

static gcost_status from_example(gcost_script *script, group *to, const char *name,
                                 gcost_script_term *example, int depth, gcost_script_term **out)
{
    GCOST_TRY(gcost_script_descend(script, depth));
    *out = example;
    if (example->tensor) {
        const gcost_storage_view *view = &example->tensor->view;
        gcost_declared_dim *dims =
            gcost_new_array(&script->model->arena, gcost_declared_dim, view->rank);
        for (size_t i = 0; dims && i < view->rank; i++)
            dims[i].size = view->sizes[i];
        return add_input(script, to, name,
                         (gcost_declared){GCOST_TENSOR, view->dtype, (int)view->rank, dims,
                                          .sparse.layout = view->sparse.layout},
                         out);
    }
    const bool is_dict = example->kind == GCOST_TERM_DICT;
    if (is_dict || example->kind == GCOST_TERM_LIST)
        *out = gcost_term_new(script, example->kind);
    for (size_t i = is_dict; *out != example && i < example->items.count; i += 1 + is_dict) {
        gcost_script_term *key = is_dict ? example->items.at[i - 1] : NULL, *item = NULL;
        GCOST_TRY(from_example(script, to, item_name(script, name, key, i), example->items.at[i],
                               depth + 1, &item));
        if (key)
            gcost_term_add(script, *out, key);
        gcost_term_add(script, *out, item);
    }
    return GCOST_OK;
}

static bool is_type(const gcost_expr *type, const char *name)
{
    type = type->kind == GCOST_EXPR_INDEX && type->items.count ? type->base : type;
    return type->kind == GCOST_EXPR_NAME && strcmp(type->name, name) == 0;
}

static gcost_status from_type(gcost_script *script, group *to, const char *name,
                              const gcost_expr *type, gcost_script_term **out);

static gcost_status add_item(gcost_script *script, group *to, const char *name,
                             const gcost_expr *type, gcost_script_term *container)
{
    gcost_script_term *item = NULL;
    GCOST_TRY(gcost_script_descend(script, ++script->at.depth));
    GCOST_TRY(from_type(script, to, name, type, &item));
    script->at.depth--;
    item->birth = 0;
    gcost_term_add(script, container, item);
    return gcost_script_spend(script, 0);
}

static gcost_status from_named_tuple(gcost_script *script, group *to, const char *name,
                                     const char *class_name, gcost_script_term **out)
{
    gcost_definition *type = NULL;
    GCOST_TRY(gcost_find_definition(script, class_name, &type));
    if (strcmp(type->base, "NamedTuple") != 0)
        return GCOST_OK;
    *out = gcost_term_named(script, GCOST_TERM_LIST, class_name);
    for (size_t i = 0; i < type->fields.count; i++) {
        gcost_definition *field = type->fields.at[i];
        GCOST_TRY(gcost_parse_definition(script, field));
        GCOST_TRY(add_item(script, to,
                           gcost_arena_printf(script->scratch, "%s.%s", name, field->name),
                           field->parameters.at[0].type, *out));
    }
    return GCOST_OK;
}

static gcost_status from_container(gcost_script *script, group *to, const char *name,
                                   const gcost_expr *type, gcost_script_term **out)
{
    const bool is_dict = is_type(type, "Dict");
    *out = gcost_term_new(script, is_dict ? GCOST_TERM_DICT : GCOST_TERM_LIST);
    /* Only a whole argument can grow, or the inputs would fall out of order. */
    if (name == to->name && !is_type(type, "Tuple")) {
        to->item_type = type->items.at[type->items.count - 1];
        (*out)->open = to;
    }
    for (size_t i = 0; !is_dict && i < type->items.count; i++)
        GCOST_TRY(add_item(script, to, item_name(script, name, NULL, i), type->items.at[i], *out));
    return GCOST_OK;
}

static gcost_status from_type(gcost_script *script, group *to, const char *name,
                              const gcost_expr *type, gcost_script_term **out)
{
    *out = NULL;
    if (!type || is_type(type, "Tensor"))
        return add_input(script, to, name,
                         (gcost_declared){GCOST_TENSOR, GCOST_NO_DTYPE, GCOST_NO_RANK}, out);
    const gcost_dtype number = is_type(type, "int")     ? GCOST_INT64
                               : is_type(type, "float") ? GCOST_FLOAT64
                               : is_type(type, "bool")  ? GCOST_BOOL
                                                        : GCOST_NO_DTYPE;
    if (number)
        return add_input(script, to, name, (gcost_declared){GCOST_NUMBER, number}, out);
    if (type->items.count && (is_type(type, "Optional") || is_type(type, "Union")))
        return from_type(script, to, name, type->items.at[0], out);
    if (type->items.count &&
        (is_type(type, "Tuple") || is_type(type, "List") || is_type(type, "Dict")))
        return from_container(script, to, name, type, out);
    if (gcost_term_is(type->term, GCOST_TERM_GLOBAL))
        GCOST_TRY(from_named_tuple(script, to, name, type->term->text, out));
    return *out ? GCOST_OK
                : gcost_fail(script->err, GCOST_UNSUPPORTED,
                             "input '%s' is not made of tensors and numbers; give it a default, or "
                             "trace the model",
                             name);
}

gcost_status gcost_grow_input_list(gcost_script *script, gcost_script_term *list, size_t count)
{
    group *to = list->open;
    while (to && list->items.count < count)
        GCOST_TRY(add_item(script, to, item_name(script, to->name, NULL, list->items.count),
                           to->item_type, list));
    return GCOST_OK;
}

gcost_status gcost_grow_input_dict(gcost_script *script, gcost_script_term *dict,
                                   gcost_script_term *key)
{
    group *to = dict->open;
    if (!to)
        return GCOST_OK;
    gcost_term_add(script, dict, key);
    return add_item(script, to, item_name(script, to->name, key, 0), to->item_type, dict);
}

/* The pickle is {"forward": [argument, ...]}. *out is NULL if there is none. */
static gcost_status read_examples(gcost_script *script, const char *method, gcost_script_term **out)
{
    *out = NULL;
    if (!gcost_archive_has(script->archive, "traced_inputs.pkl"))
        return GCOST_OK;
    gcost_script_term *by_method = NULL;
    GCOST_TRY(gcost_unpickle(script, "traced_inputs", &by_method));
    for (size_t i = 0; by_method->kind == GCOST_TERM_DICT && i < by_method->items.count; i += 2)
        if (by_method->items.at[i]->text && strcmp(by_method->items.at[i]->text, method) == 0)
            *out = by_method->items.at[i + 1];
    return GCOST_OK;
}

gcost_status gcost_make_inputs(gcost_script *script, const gcost_definition *forward,
                               gcost_script_terms *arguments, gcost_input_groups *groups)
{
    gcost_script_term *examples = NULL;
    GCOST_TRY(read_examples(script, forward->name, &examples));
    if (examples && examples->items.count + 1 != forward->parameters.count)
        examples = NULL;
    for (size_t i = 1; i < forward->parameters.count; i++) {
        const gcost_parameter *parameter = &forward->parameters.at[i];
        gcost_script_term *example = gcost_term_item(examples, i - 1), *argument = NULL;
        group *to = gcost_arena_copy(script->scratch, &(group){parameter->name}, 1, sizeof *to);
        if (!to || !gcost_push(script->scratch, groups, to))
            return gcost_out_of_memory(script->err);
        if (example)
            GCOST_TRY(from_example(script, to, to->name, example, 0, &argument));
        else if (parameter->initial)
            GCOST_TRY(gcost_evaluate(script, parameter->initial, GCOST_ONE_RESULT, &argument));
        else
            GCOST_TRY(from_type(script, to, to->name, parameter->type, &argument));
        if (!example && parameter->initial)
            gcost_strings_add(&script->model->arena, &script->model->notes,
                              "argument '%s' is left at its default", to->name);
        (void)gcost_push(script->scratch, arguments, argument);
    }
    return gcost_script_spend(script, 0);
}

void gcost_list_inputs(gcost_script *script, const gcost_input_groups *groups)
{
    gcost_model *model = script->model;
    for (size_t i = 0; i < groups->count; i++) {
        const group *from = groups->at[i];
        for (size_t k = 0; k < from->inputs.count; k++)
            (void)gcost_push(&model->arena, &model->main.inputs, from->inputs.at[k]);
        if (from->item_type)
            gcost_strings_add(&model->arena, &model->notes,
                              "the file does not say how many items '%s' has; it is taken to hold "
                              "%zu of the inputs",
                              from->name, from->inputs.count);
    }
}
