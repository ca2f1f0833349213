/* Gives the model's inputs their sizes and values, from the file and from what the user said. */
#include "base/suggest.h"
#include "ops/resolver/batch_axis.h"
#include "ops/values.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define bad_option(err, ...) gcost_fail(err, GCOST_BAD_OPTION, __VA_ARGS__)

typedef struct {
    gcost_resolver *resolver;
    const gcost_values *values;
    gcost_tensor **tensors;
    size_t count;
    gcost_map by_name; /* to the input's slot in `tensors` */
    gcost_batch_layout layout;
} inputs;

static const gcost_declared *declared_of(const inputs *all, size_t input)
{
    static const gcost_declared nothing = {.rank = GCOST_NO_RANK};
    return all->values->at[input]->declared ? all->values->at[input]->declared : &nothing;
}

/* NULL unless the file leaves this dimension free. */
static const gcost_declared_dim *free_dim(const inputs *all, size_t input, int axis)
{
    const gcost_declared *declared = declared_of(all, input);
    return axis < declared->rank && declared->dim[axis].size < 0 ? &declared->dim[axis] : NULL;
}

static bool is_open(const inputs *all, size_t input, int axis)
{
    const gcost_shape *shape = all->tensors[input]->shape;
    return axis < shape->rank && !gcost_is_exact(shape->dim[axis]);
}

/* The first size given to a name stays: a file may use one name for sizes that differ. */
static void bind_name(gcost_resolver *resolver, const char *name, int64_t size)
{
    if (!name || gcost_map_get(&resolver->sizes, name))
        return;
    (void)gcost_map_put(resolver->arena, &resolver->sizes, name,
                        gcost_arena_copy(resolver->arena, &size, 1, sizeof size));
    (void)gcost_push(resolver->arena, &resolver->graph->dims, (gcost_named_size){name, size});
}

static void set_axis(const inputs *all, size_t input, int axis, int64_t size)
{
    gcost_dim *dim = &gcost_edit_shape(all->tensors[input])->dim[axis];
    const gcost_declared_dim *unfixed = free_dim(all, input, axis);
    if (unfixed)
        bind_name(all->resolver, unfixed->name, size);
    else if (gcost_dims_conflict(*dim, gcost_exact(size)))
        all->resolver->resized = true;
    *dim = gcost_exact(size);
}

/* Gives each open dimension the size that its name now has. */
static void spread_names(const inputs *all)
{
    for (size_t i = 0; i < all->count; i++)
        for (int axis = 0; axis < all->tensors[i]->shape->rank; axis++)
            if (is_open(all, i, axis) && free_dim(all, i, axis))
                gcost_edit_shape(all->tensors[i])->dim[axis] =
                    gcost_declared_size(all->resolver, free_dim(all, i, axis));
}

/* An input by name or, for "", the one after the last that was meant by its place. */
static gcost_status find_input(const inputs *all, const char *flag, const char *name, size_t *next,
                               size_t *found, gcost_error *err)
{
    if (!*name) {
        *found = (*next)++;
        return *found < all->count
                   ? GCOST_OK
                   : bad_option(err, "%s is given more often than the model has inputs (%zu)", flag,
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

static gcost_status bind_shapes(const inputs *all, const gcost_bindings *bindings, gcost_error *err)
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
            return bad_option(err, "--shape: input '%s' has %d dimensions (%s), not %zu",
                              tensor->name, tensor->shape->rank,
                              gcost_shape_text(tensor->shape).text, given->count);
        for (int axis = 0; axis < tensor->shape->rank; axis++)
            set_axis(all, input, axis, given->numbers[axis].integer);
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

static bool bind_dim(const inputs *all, gcost_named_size given, gcost_suggestion *suggestion)
{
    bool found = false;
    for (size_t i = 0; i < all->count; i++) {
        for (int axis = 0; axis < all->tensors[i]->shape->rank; axis++) {
            const gcost_declared_dim *dim = free_dim(all, i, axis);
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
    set_axis(all, (size_t)(slot - all->tensors), (int)axis, given.size);
    return true;
}

static gcost_status bind_dims(const inputs *all, const gcost_bindings *bindings, gcost_error *err)
{
    for (size_t i = 0; i < bindings->dims.count; i++) {
        const gcost_named_size given = bindings->dims.at[i];
        const int64_t *bound = gcost_map_get(&all->resolver->sizes, given.name);
        if (bound && *bound != given.size)
            return bad_option(err, "dimension '%s' is given as both %" PRId64 " and %" PRId64,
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

static bool name_has(const gcost_declared_dim *dim, const char *word)
{
    return dim && gcost_has_word(dim->name, word);
}

/* A free axis that is named as a batch, or else a free first axis, or -1. Unless the user asks for
 * a batch, a first axis that is named as a length is not taken for one. */
static int named_batch_axis(const inputs *all, size_t input, bool asked)
{
    static const char *const lengths[] = {"seq",    "len",   "time", "frame", "sample", "token",
                                          "height", "width", "node", "edge",  "point"};
    for (int axis = 0; axis < all->tensors[input]->shape->rank; axis++)
        if (name_has(free_dim(all, input, axis), "batch") &&
            !strpbrk(free_dim(all, input, axis)->name, "+*/"))
            return axis;
    const gcost_declared_dim *first = free_dim(all, input, 0);
    for (size_t i = 0; !asked && i < GCOST_COUNT_OF(lengths); i++)
        if (name_has(first, lengths[i]))
            return -1;
    return first && !(first->name && strpbrk(first->name, "+*/")) ? 0 : -1;
}

static int shown_axis(const inputs *all, size_t input)
{
    return all->layout.axes ? all->layout.axes[input] : GCOST_AXIS_AS_NAMED;
}

/* The input's batch axis if it is free, or -1. What the graph shows outranks names. */
static int batch_axis(const inputs *all, size_t input, bool asked)
{
    const int shown = shown_axis(all, input);
    if (shown == GCOST_AXIS_AS_NAMED)
        return named_batch_axis(all, input, asked);
    return shown >= 0 && free_dim(all, input, shown) ? shown : -1;
}

/* The same in a model that has no free one. */
static int fixed_batch_axis(const inputs *all, size_t input)
{
    const int shown = shown_axis(all, input);
    if (shown == GCOST_AXIS_AS_NAMED)
        return all->tensors[input]->shape->rank > 0 ? 0 : -1;
    return shown;
}

/* The first input that has a fixed batch axis gives the batch. Every input whose own is as large
 * has the batch too, and is resized if another is asked for. */
static gcost_status bind_fixed_batch(const inputs *all, const gcost_bindings *bindings,
                                     gcost_error *err)
{
    gcost_resolver *resolver = all->resolver;
    const int64_t asked = bindings->batch;
    gcost_dim stated = gcost_unknown();
    const char *unbatched = NULL;
    for (size_t i = 0; i < all->count; i++) {
        const gcost_shape *shape = all->tensors[i]->shape;
        const int axis = fixed_batch_axis(all, i);
        if (axis < 0 && shape->rank > 0 && !gcost_is_exact(stated) && !unbatched)
            unbatched = all->tensors[i]->name;
        if (axis < 0 || !gcost_is_exact(shape->dim[axis]))
            continue;
        const bool first = !gcost_is_exact(stated);
        stated = first ? shape->dim[axis] : stated;
        if (!gcost_dims_equal(stated, shape->dim[axis]))
            continue;
        if (asked)
            set_axis(all, i, axis, asked);
        if (resolver->batch_axes && (shape->rank > 1 || asked))
            resolver->batch_axes[i] = axis;
        const gcost_declared *declared = declared_of(all, i);
        if (first && shape->rank > 1 && shape->dim[axis].size > 0)
            resolver->graph->batch = shape->dim[axis].size;
        if (first && axis == 0 && declared->rank > 0 && declared->dim[0].size > 0 &&
            declared->dim[0].size != shape->dim[0].size)
            resolver->stated_batch = declared->dim[0].size;
    }
    resolver->batch_poured = all->layout.poured && asked && !gcost_dim_is(stated, asked);
    if (gcost_is_exact(stated) || asked <= 1)
        return GCOST_OK;
    if (!unbatched)
        return bad_option(err, "--batch: no input of the model has a first axis");
    return bad_option(err,
                      "--batch: the model has no batch axis. The first axis of '%s' is a length or "
                      "its channels; --dim %s:0=N sets it",
                      unbatched, unbatched);
}

static void find_layout(inputs *all, const gcost_bindings *bindings)
{
    int *supposed = gcost_new_array(all->resolver->arena, int, all->count);
    for (size_t i = 0; supposed && i < all->count; i++) {
        supposed[i] = named_batch_axis(all, i, true);
        if (supposed[i] < 0 && !free_dim(all, i, 0))
            supposed[i] = fixed_batch_axis(all, i);
    }
    if (supposed)
        all->layout = gcost_find_batch_layout(all->resolver, bindings, supposed);
}

static void bind_trial(const inputs *all, const gcost_shape *shapes)
{
    for (size_t i = 0; i < all->count; i++) {
        if (all->tensors[i]->shape->rank == GCOST_NO_RANK)
            *gcost_edit_shape(all->tensors[i]) = gcost_shape_of_rank(shapes[i].rank);
        for (int axis = 0; axis < shapes[i].rank; axis++)
            if (gcost_is_exact(shapes[i].dim[axis]))
                set_axis(all, i, axis, shapes[i].dim[axis].size);
    }
}

static gcost_status bind_batch(const inputs *all, const gcost_bindings *bindings, gcost_error *err)
{
    gcost_resolver *resolver = all->resolver;
    const int64_t asked = bindings->batch;
    int64_t batch = asked;
    bool any = false;
    for (size_t i = 0; i < all->count; i++) {
        const int axis = batch_axis(all, i, asked);
        any = any || axis >= 0;
        if (resolver->batch_axes)
            resolver->batch_axes[i] = axis;
        if (axis < 0 || is_open(all, i, axis))
            continue;
        const int64_t size = all->tensors[i]->shape->dim[axis].size;
        if (asked && size != asked)
            return bad_option(err,
                              "--batch is %" PRId64 ", but input '%s' is given a batch of %" PRId64,
                              asked, all->tensors[i]->name, size);
        batch = batch ? batch : size;
    }
    for (size_t i = 0; i < all->count; i++) {
        const int axis = batch_axis(all, i, asked);
        if (axis < 0 || !is_open(all, i, axis))
            continue;
        if (!batch)
            gcost_strings_add(resolver->arena, &resolver->graph->notes,
                              "The batch is free, and is taken as 1. Set it with --batch N.");
        batch = batch ? batch : 1;
        set_axis(all, i, axis, batch);
    }
    resolver->graph->batch = batch ? batch : 1;
    resolver->batch_poured = all->layout.poured && asked > 1;
    return any ? GCOST_OK : bind_fixed_batch(all, bindings, err);
}

/* torch.export records the sizes that it was shown. */
static void use_examples(const inputs *all)
{
    for (size_t i = 0; i < all->count; i++) {
        for (int axis = 0; axis < all->tensors[i]->shape->rank; axis++) {
            const gcost_declared_dim *dim = free_dim(all, i, axis);
            if (!is_open(all, i, axis) || !dim || !dim->example)
                continue;
            gcost_strings_add(all->resolver->arena, &all->resolver->graph->notes,
                              "Axis %d of '%s' is free, and is taken as %" PRId64
                              ", its size at export. Set it with --dim %s:%d=N.",
                              axis, all->tensors[i]->name, dim->example, all->tensors[i]->name,
                              axis);
            set_axis(all, i, axis, dim->example);
            spread_names(all);
        }
    }
}

static void append_flag(gcost_arena *arena, gcost_error *err, const char *flag, const char *name,
                        const char *tail)
{
    gcost_error_append(err, " %s %s", flag,
                       gcost_shell_word(arena, gcost_arena_printf(arena, "%s%s", name, tail)));
}

/* Names such as "unk__12" do not tell which axis they are, so the first open shapes are shown. */
static void append_open_shapes(const inputs *all, gcost_error *err)
{
    enum { MOST_SHOWN = 3 };
    int shown = 0;
    for (size_t i = 0; i < all->count && shown < MOST_SHOWN; i++) {
        const gcost_tensor *tensor = all->tensors[i];
        if (gcost_shape_open_axes(tensor->shape) <= 0)
            continue;
        gcost_error_append(err, "%s%.40s", shown++ ? ", " : " in ", tensor->name);
        for (int axis = 0; axis < tensor->shape->rank; axis++) {
            const gcost_declared_dim *dim = free_dim(all, i, axis);
            gcost_error_append(err, axis ? ", " : "[");
            if (is_open(all, i, axis))
                gcost_error_append(err, "%.40s", dim && dim->name ? dim->name : "?");
            else
                gcost_error_append(err, "%" PRId64, tensor->shape->dim[axis].size);
        }
        gcost_error_append(err, "]");
    }
}

static gcost_status demand_sizes(const inputs *all, gcost_error *err)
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
            if (!is_open(all, i, axis))
                continue;
            const char *name = free_dim(all, i, axis)->name;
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

static gcost_status bind_values(const inputs *all, const gcost_bindings *bindings, gcost_error *err)
{
    size_t next = 0, input = 0;
    for (size_t i = 0; i < bindings->values.count; i++) {
        const gcost_given *given = &bindings->values.at[i];
        GCOST_TRY(find_input(all, "--value", given->name, &next, &input, err));
        gcost_tensor *tensor = all->tensors[input];
        const gcost_dim elements = gcost_shape_elements(tensor->shape);
        if (given->count != 1 && !gcost_dim_is(elements, (int64_t)given->count))
            return bad_option(err, "--value: input '%s' has shape %s, so %zu values do not fit it",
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

static gcost_status finish_input(const inputs *all, size_t input, gcost_error *err)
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
    inputs all = {.resolver = resolver,
                  .values = &graph->model->main.inputs,
                  .count = graph->model->main.inputs.count};
    for (size_t i = 0; i < all.count; i++) {
        gcost_tensor *tensor = gcost_new_tensor(resolver, all.values->at[i]->name, NULL);
        if (!tensor || !gcost_push(resolver->arena, &graph->inputs, tensor))
            return gcost_out_of_memory(err);
        declare(tensor, declared_of(&all, i));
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
    else
        find_layout(&all, bindings);
    spread_names(&all);
    GCOST_TRY(bind_batch(&all, bindings, err));
    spread_names(&all);
    use_examples(&all);
    for (size_t i = 0; i < all.count; i++)
        if (declared_of(&all, i)->kind == GCOST_SEQUENCE)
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
            "The file fixes the size of its inputs; it is resolved at the sizes given instead.");
    return bind_values(&all, bindings, err);
}
