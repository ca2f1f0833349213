/* Gives the model's inputs their sizes and values, from the file and from what the user said. */
#include "ops/resolver/inputs.h"

#include "base/suggest.h"
#include "ir/description.h"
#include "ops/values.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The first size given to a name stays: a file may use one name for sizes that differ. */
static void bind_name(gcost_resolver *resolver, const char *name, int64_t size)
{
    if (!name || gcost_map_get(&resolver->sizes, name))
        return;
    (void)gcost_map_put(resolver->arena, &resolver->sizes, name,
                        gcost_arena_copy(resolver->arena, &size, 1, sizeof size));
    (void)gcost_push(resolver->arena, &resolver->graph->dims, (gcost_named_size){name, size});
}

void gcost_set_input_axis(const gcost_open_inputs *all, size_t input, int axis, int64_t size)
{
    gcost_dim *dim = &gcost_edit_shape(all->tensors[input])->dim[axis];
    const gcost_declared_dim *unfixed = gcost_free_dim(all, input, axis);
    if (unfixed)
        bind_name(all->resolver, unfixed->name, size);
    else if (gcost_dims_conflict(*dim, gcost_exact(size)))
        all->resolver->resized = true;
    *dim = gcost_exact(size);
}

/* Gives each open dimension the size that its name now has. */
static void spread_names(const gcost_open_inputs *all)
{
    for (size_t i = 0; i < all->count; i++)
        for (int axis = 0; axis < all->tensors[i]->shape->rank; axis++)
            if (gcost_axis_is_open(all, i, axis) && gcost_free_dim(all, i, axis))
                gcost_edit_shape(all->tensors[i])->dim[axis] =
                    gcost_declared_size(all->resolver, gcost_free_dim(all, i, axis));
}

/* An input by name or, for "", the one after the last that was meant by its place. */
static gcost_status find_input(const gcost_open_inputs *all, const char *flag, const char *name,
                               size_t *next, size_t *found, gcost_error *err)
{
    if (!*name) {
        *found = (*next)++;
        return *found < all->count
                   ? GCOST_OK
                   : gcost_fail(err, GCOST_BAD_OPTION,
                                "%s is given more often than the model has inputs (%zu)", flag,
                                all->count);
    }
    gcost_tensor **slot = gcost_map_get(&all->by_name, name);
    if (slot) {
        *found = (size_t)(slot - all->tensors);
        return GCOST_OK;
    }
    gcost_suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < all->count; i++)
        gcost_suggest_offer(&suggestion, all->tensors[i]->name);
    gcost_error_set(err, "%s: the model has no input '%s'", flag, name);
    gcost_suggest_append(&suggestion, err);
    return GCOST_BAD_OPTION;
}

static gcost_status check_rank(const gcost_tensor *input, gcost_error *err)
{
    if (input->shape->too_deep)
        return gcost_fail(err, GCOST_UNSUPPORTED, "input '%s' has a rank past the limit of %d",
                          input->name, GCOST_MAX_RANK);
    return GCOST_OK;
}

static gcost_status bind_shapes(const gcost_open_inputs *all, const gcost_bindings *bindings,
                                gcost_error *err)
{
    size_t next = 0, input = 0;
    for (size_t i = 0; i < bindings->shapes.count; i++) {
        const gcost_given *given = &bindings->shapes.at[i];
        GCOST_TRY(find_input(all, "--shape", given->name, &next, &input, err));
        gcost_tensor *tensor = all->tensors[input];
        if (tensor->shape->rank == GCOST_NO_RANK)
            *gcost_edit_shape(tensor) = gcost_shape_of_rank((int64_t)given->count);
        GCOST_TRY(check_rank(tensor, err));
        if ((size_t)tensor->shape->rank != given->count)
            return gcost_fail(err, GCOST_BAD_OPTION,
                              "--shape: input '%s' has %d dimensions (%s), not %zu", tensor->name,
                              tensor->shape->rank, gcost_shape_text(tensor->shape).text,
                              given->count);
        for (int axis = 0; axis < tensor->shape->rank; axis++)
            gcost_set_input_axis(all, input, axis, given->numbers[axis].integer);
    }
    next = 0;
    for (size_t i = 0; i < bindings->dtypes.count; i++) {
        GCOST_TRY(find_input(all, "--dtype", bindings->dtypes.at[i].name, &next, &input, err));
        gcost_tensor *tensor = all->tensors[input];
        const gcost_dtype stated = tensor->dtype;
        tensor->dtype = bindings->dtypes.at[i].dtype;
        if (stated && stated != tensor->dtype)
            gcost_strings_add(all->resolver->arena, &all->resolver->graph->notes,
                              "The file gives input '%s' as %s. --dtype changes that input alone; "
                              "`predict --precision` converts the model.",
                              tensor->name, gcost_dtype_name(stated));
    }
    return GCOST_OK;
}

/* Whether `text` is `name`, or an expression that has it as a term. */
static bool mentions(const char *text, const char *name)
{
    const size_t length = strlen(name);
    for (const char *at = text; length && (at = strstr(at, name)); at++)
        if ((at == text || strchr(" (+-*/", at[-1])) && strchr(" )+-*/", at[length]))
            return true;
    return false;
}

static bool bind_dim(const gcost_open_inputs *all, gcost_named_size given,
                     gcost_suggestion *suggestion)
{
    bool found = false;
    for (size_t i = 0; i < all->count; i++) {
        for (int axis = 0; axis < all->tensors[i]->shape->rank; axis++) {
            const gcost_declared_dim *dim = gcost_free_dim(all, i, axis);
            if (dim && dim->name) {
                gcost_suggest_offer(suggestion, dim->name);
                found = found || mentions(dim->name, given.name);
            }
        }
    }
    if (found) {
        bind_name(all->resolver, gcost_arena_string(all->resolver->arena, given.name), given.size);
        return true;
    }
    const char *colon = strrchr(given.name, ':');
    gcost_tensor **slot =
        colon ? gcost_map_get_text(&all->by_name, given.name, (size_t)(colon - given.name)) : NULL;
    char *end = NULL;
    const long axis = slot ? strtol(colon + 1, &end, 10) : -1;
    if (axis < 0 || axis >= (*slot)->shape->rank || end == colon + 1 || *end)
        return false;
    gcost_set_input_axis(all, (size_t)(slot - all->tensors), (int)axis, given.size);
    return true;
}

static gcost_status bind_dims(const gcost_open_inputs *all, const gcost_bindings *bindings,
                              gcost_error *err)
{
    for (size_t i = 0; i < bindings->dims.count; i++) {
        const gcost_named_size given = bindings->dims.at[i];
        const int64_t *bound = gcost_map_get(&all->resolver->sizes, given.name);
        if (bound && *bound != given.size)
            return gcost_fail(err, GCOST_BAD_OPTION,
                              "dimension '%s' is given as both %" PRId64 " and %" PRId64,
                              given.name, *bound, given.size);
        gcost_suggestion suggestion = {.typed = given.name};
        if (bind_dim(all, given, &suggestion)) {
            if (bindings->dims_found)
                bindings->dims_found[i] = true;
        } else if (!bindings->dims_found) {
            gcost_error_set(err, "--dim: the model has no dimension '%s'", given.name);
            gcost_suggest_append(&suggestion, err);
            if (!suggestion.offered && all->count)
                gcost_error_append(err, "; it names none, so use --batch N, or --dim %s:AXIS=N",
                                   all->tensors[0]->name);
            return GCOST_BAD_OPTION;
        }
    }
    return GCOST_OK;
}

static void bind_trial(const gcost_open_inputs *all, const gcost_shape *shapes)
{
    for (size_t i = 0; i < all->count; i++) {
        if (all->tensors[i]->shape->rank == GCOST_NO_RANK)
            *gcost_edit_shape(all->tensors[i]) = gcost_shape_of_rank(shapes[i].rank);
        for (int axis = 0; axis < shapes[i].rank; axis++)
            if (gcost_is_exact(shapes[i].dim[axis]))
                gcost_set_input_axis(all, i, axis, shapes[i].dim[axis].size);
    }
}

/* torch.export records the sizes that it was shown. */
static void use_examples(const gcost_open_inputs *all)
{
    for (size_t i = 0; i < all->count; i++) {
        for (int axis = 0; axis < all->tensors[i]->shape->rank; axis++) {
            const gcost_declared_dim *dim = gcost_free_dim(all, i, axis);
            if (!gcost_axis_is_open(all, i, axis) || !dim || !dim->example)
                continue;
            gcost_strings_add(all->resolver->arena, &all->resolver->graph->notes,
                              "Axis %d of '%s' is free, and is taken as %" PRId64
                              ", its size at export. Set it with --dim %s:%d=N.",
                              axis, all->tensors[i]->name, dim->example, all->tensors[i]->name,
                              axis);
            gcost_set_input_axis(all, i, axis, dim->example);
            spread_names(all);
        }
    }
}

/* A built model has no past unless it is given one, and its encoder as many tokens as its decoder.
 */
static void use_usual_lengths(const gcost_open_inputs *all)
{
    gcost_resolver *resolver = all->resolver;
    const gcost_description *description = resolver->graph->model->description;
    for (size_t i = 0; description && i < all->count; i++) {
        if (!gcost_axis_is_open(all, i, 1))
            continue;
        const char *name = gcost_free_dim(all, i, 1)->name;
        const int64_t *sequence = gcost_map_get(&resolver->sizes, "sequence");
        int64_t size = 0;
        if (strcmp(name, "past") != 0) {
            size = sequence ? *sequence : gcost_usual_sequence(description);
            gcost_strings_add(resolver->arena, &resolver->graph->notes,
                              "Input '%s' is taken as %" PRId64 " tokens. Set it with --dim %s=N.",
                              all->tensors[i]->name, size, name);
        }
        gcost_set_input_axis(all, i, 1, size);
    }
}

static void append_flag(gcost_arena *arena, gcost_error *err, const char *flag, const char *name,
                        const char *tail)
{
    gcost_error_append(err, " %s %s", flag,
                       gcost_shell_word(arena, gcost_arena_printf(arena, "%s%s", name, tail)));
}

/* Names such as "unk__12" do not tell which axis they are, so the first open shapes are shown. */
static void append_open_shapes(const gcost_open_inputs *all, gcost_error *err)
{
    enum { MOST_SHOWN = 3 };
    int shown = 0;
    for (size_t i = 0; i < all->count && shown < MOST_SHOWN; i++) {
        const gcost_tensor *tensor = all->tensors[i];
        if (gcost_shape_open_axes(tensor->shape) <= 0)
            continue;
        gcost_error_append(err, "%s%.40s", shown++ ? ", " : " in ", tensor->name);
        for (int axis = 0; axis < tensor->shape->rank; axis++) {
            const gcost_declared_dim *dim = gcost_free_dim(all, i, axis);
            gcost_error_append(err, axis ? ", " : "[");
            if (gcost_axis_is_open(all, i, axis))
                gcost_error_append(err, "%.40s", dim && dim->name ? dim->name : "?");
            else
                gcost_error_append(err, "%" PRId64, tensor->shape->dim[axis].size);
        }
        gcost_error_append(err, "]");
    }
}

static gcost_status demand_sizes(const gcost_open_inputs *all, gcost_error *err)
{
    gcost_arena *arena = all->resolver->arena;
    gcost_map asked = {0};
    gcost_error_set(err, "the file leaves input sizes open");
    append_open_shapes(all, err);
    gcost_error_append(err, ". Give them with:\n ");
    bool open = false;
    for (size_t i = 0; i < all->count; i++) {
        const gcost_tensor *tensor = all->tensors[i];
        if (tensor->kind == GCOST_TENSOR && tensor->shape->rank == GCOST_NO_RANK) {
            append_flag(arena, err, "--shape", tensor->name, ":AxBx...");
            open = true;
        }
        for (int axis = 0; tensor->kind == GCOST_TENSOR && axis < tensor->shape->rank; axis++) {
            if (!gcost_axis_is_open(all, i, axis))
                continue;
            const char *name = gcost_free_dim(all, i, axis)->name;
            gcost_strings names = {0};
            if (!name)
                gcost_strings_add(arena, &names, "%s:%d", tensor->name, axis);
            else if (!gcost_unbound_terms(all->resolver, name, &names))
                (void)gcost_push(arena, &names, name);
            for (size_t j = 0; j < names.count; j++) {
                if (!gcost_map_get(&asked, names.at[j]))
                    append_flag(arena, err, "--dim", names.at[j], "=N");
                (void)gcost_map_put(arena, &asked, names.at[j], &asked);
            }
            open = true;
        }
    }
    if (!open)
        gcost_error_set(err, "%s", "");
    return open ? GCOST_BAD_OPTION : GCOST_OK;
}

static gcost_status bind_values(const gcost_open_inputs *all, const gcost_bindings *bindings,
                                gcost_error *err)
{
    size_t next = 0, input = 0;
    for (size_t i = 0; i < bindings->values.count; i++) {
        const gcost_given *given = &bindings->values.at[i];
        GCOST_TRY(find_input(all, "--value", given->name, &next, &input, err));
        gcost_tensor *tensor = all->tensors[input];
        const gcost_dim elements = gcost_shape_elements(tensor->shape);
        if (given->count != 1 && !gcost_dim_is(elements, (int64_t)given->count))
            return gcost_fail(err, GCOST_BAD_OPTION,
                              "--value: input '%s' has shape %s, so %zu values do not fit it",
                              tensor->name, gcost_shape_text(tensor->shape).text, given->count);
        gcost_scalar *values = gcost_new_array(all->resolver->arena, gcost_scalar, given->count);
        for (size_t j = 0; values && j < given->count; j++)
            values[j] = gcost_scalar_cast(given->numbers[j], tensor->dtype);
        tensor->values = values;
        tensor->form = given->count == 1 ? GCOST_FILL : GCOST_DENSE;
    }
    return GCOST_OK;
}

static void declare(gcost_tensor *tensor, const gcost_declared *declared)
{
    tensor->kind = declared->kind == GCOST_SEQUENCE ? GCOST_TENSOR : declared->kind;
    tensor->dtype = declared->dtype;
    tensor->origin = declared->kind == GCOST_NUMBER ? GCOST_FROM_SHAPE : GCOST_FROM_DATA;
    tensor->values = declared->example;
    *gcost_edit_shape(tensor) =
        gcost_shape_of_rank(declared->kind == GCOST_NUMBER ? 0 : declared->rank);
    for (int axis = 0; declared->dim && axis < tensor->shape->rank; axis++)
        if (declared->dim[axis].size >= 0)
            gcost_edit_shape(tensor)->dim[axis] = gcost_exact(declared->dim[axis].size);
}

/* A sequence's declared shape is that of its items; how many there are is not known. */
static void wrap_in_sequence(gcost_resolver *resolver, gcost_tensor *tensor)
{
    gcost_tensor *item = gcost_new_tensor(resolver, "", NULL);
    if (!item)
        return;
    gcost_set_type(item, tensor->dtype, tensor->shape);
    item->origin = tensor->origin;
    tensor->items = gcost_arena_copy(resolver->arena, &item, 1, sizeof(gcost_tensor *));
    tensor->item_count = tensor->items != NULL;
    tensor->kind = GCOST_SEQUENCE;
    *gcost_edit_shape(tensor) = (gcost_shape){0};
}

static gcost_status finish_input(const gcost_open_inputs *all, size_t input, gcost_error *err)
{
    gcost_resolver *resolver = all->resolver;
    gcost_tensor *tensor = all->tensors[input];
    if (!tensor->dtype &&
        gcost_format_of(resolver->graph->model)->input_sizes == GCOST_SIZES_TRACED &&
        tensor->kind == GCOST_TENSOR) {
        tensor->dtype = GCOST_FLOAT32;
        gcost_strings_add(resolver->arena, &resolver->graph->notes,
                          "Input '%s' is taken as float32. Set it with --dtype %s=TYPE.",
                          tensor->name, tensor->name);
    }
    if (gcost_bytes(tensor).certainty == GCOST_OVERFLOW)
        return gcost_bad_model(err, "the size of input '%s' (%s) overflows 64 bits", tensor->name,
                               gcost_shape_text(tensor->shape).text);
    return GCOST_OK;
}

gcost_status gcost_bind_inputs(gcost_resolver *resolver, const gcost_bindings *bindings,
                               gcost_error *err)
{
    gcost_graph *graph = resolver->graph;
    gcost_open_inputs all = {.resolver = resolver,
                             .values = &graph->model->main.inputs,
                             .count = graph->model->main.inputs.count};
    for (size_t i = 0; i < all.count; i++) {
        gcost_tensor *tensor = gcost_new_tensor(resolver, all.values->at[i]->name, NULL);
        if (!tensor || !gcost_push(resolver->arena, &graph->inputs, tensor))
            return gcost_out_of_memory(err);
        declare(tensor, gcost_declared_input(&all, i));
        GCOST_TRY(check_rank(tensor, err));
        resolver->values[all.values->at[i]->id] = tensor;
    }
    all.tensors = graph->inputs.at;
    for (size_t i = 0; i < all.count; i++)
        if (!gcost_map_put(resolver->arena, &all.by_name, all.tensors[i]->name, &all.tensors[i]))
            return gcost_out_of_memory(err);

    graph->channels_last = bindings->channels_last;
    GCOST_TRY(bind_shapes(&all, bindings, err));
    GCOST_TRY(bind_dims(&all, bindings, err));
    spread_names(&all);
    if (resolver->trial_shapes)
        bind_trial(&all, resolver->trial_shapes);
    else if (!graph->model->description) /* whose names tell the truth */
        gcost_find_input_layout(&all, bindings);
    spread_names(&all);
    GCOST_TRY(gcost_bind_batch(&all, bindings, err));
    spread_names(&all);
    use_examples(&all);
    use_usual_lengths(&all);
    for (size_t i = 0; i < all.count; i++)
        if (gcost_declared_input(&all, i)->kind == GCOST_SEQUENCE)
            wrap_in_sequence(resolver, all.tensors[i]);
    GCOST_TRY(gcost_arena_status(resolver->arena, err));
    GCOST_TRY(demand_sizes(&all, err));
    for (size_t i = 0; i < all.count; i++) {
        GCOST_TRY(finish_input(&all, i, err));
        GCOST_TRY(gcost_apply_assumption(resolver, all.tensors[i], err));
    }
    if (resolver->resized && gcost_format_of(graph->model)->input_sizes != GCOST_SIZES_TRACED)
        gcost_strings_add(
            resolver->arena, &graph->notes,
            "The file fixes the size of its inputs; the sizes that you gave are used instead.");
    return bind_values(&all, bindings, err);
}
