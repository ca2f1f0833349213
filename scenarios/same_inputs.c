#include "scenarios/same_inputs.h"

#include "scenarios/free_axes.h"

/* The axes that take the leader's size, as a set. */
enum { FREE = 1, TRACED = 2, BATCH = 4, LARGER = 8 };

/* By the model's input: that of the other graph, or NULL if it has none of an exact shape. */
static const gcost_tensor **counterparts(const gcost_model *model, const gcost_graph *other,
                                         gcost_arena *arena)
{
    const gcost_values *inputs = &model->main.inputs;
    const gcost_tensor **found = gcost_new_array(arena, const gcost_tensor *, inputs->count + 1);
    gcost_map by_name = {0};
    for (size_t i = 0; i < other->inputs.count; i++)
        (void)gcost_map_put(arena, &by_name, other->inputs.at[i]->name, other->inputs.at[i]);
    for (size_t i = 0; found && i < inputs->count; i++) {
        const gcost_tensor *tensor = gcost_map_get(&by_name, inputs->at[i]->name);
        if (!tensor && inputs->count == other->inputs.count)
            tensor = other->inputs.at[i];
        if (tensor && tensor->kind == GCOST_TENSOR &&
            gcost_shape_certainty(tensor->shape) == GCOST_EXACT)
            found[i] = tensor;
    }
    return found;
}

static void set_axis(gcost_bindings *bindings, const gcost_value *input, int axis, int64_t size,
                     gcost_arena *arena)
{
    (void)gcost_push(
        arena, &bindings->dims,
        (gcost_named_size){gcost_arena_printf(arena, "%s:%d", input->name, axis), size});
}

/* For a file that states no shapes, as TorchScript may not. */
static void set_shape(gcost_bindings *bindings, const gcost_value *input, const gcost_shape *shape,
                      gcost_arena *arena)
{
    gcost_scalar *sizes = gcost_new_array(arena, gcost_scalar, (size_t)shape->rank);
    for (int axis = 0; sizes && axis < shape->rank; axis++)
        sizes[axis] = gcost_integer(shape->dim[axis].size);
    (void)gcost_push(arena, &bindings->shapes,
                     (gcost_given){input->name, sizes, (size_t)shape->rank});
}

static gcost_bindings following(const gcost_model *model, const gcost_bindings *given,
                                const gcost_tensor **led, const int *batch_axes, unsigned follows,
                                gcost_arena *arena)
{
    gcost_bindings like = gcost_with_own_dims(given, arena);
    /* With no spare room, adding to a list copies it. */
    like.shapes.capacity = like.shapes.count;
    like.dtypes.capacity = like.dtypes.count;
    for (size_t i = 0; i < model->main.inputs.count; i++) {
        const gcost_value *input = model->main.inputs.at[i];
        const gcost_declared *declared = input->declared;
        if (!led[i])
            continue;
        const gcost_shape *shape = led[i]->shape;
        if ((!declared || !declared->dtype) && led[i]->dtype && !given->dtypes.count)
            (void)gcost_push(arena, &like.dtypes, (gcost_given_dtype){input->name, led[i]->dtype});
        if ((!declared || declared->rank == GCOST_NO_RANK) &&
            !gcost_gives_axis(given, model, i, 0, arena))
            set_shape(&like, input, shape, arena);
        for (int axis = 0; declared && declared->rank == shape->rank && axis < shape->rank;
             axis++) {
            const int64_t own = declared->dim[axis].size, size = shape->dim[axis].size;
            const unsigned kinds =
                (own < 0 ? FREE : 0) | (batch_axes[i] == axis ? BATCH : 0) |
                (gcost_format_of(model)->input_sizes == GCOST_SIZES_TRACED ? TRACED : 0) |
                (own > size ? LARGER : 0);
            if ((kinds & follows) && own != size && !gcost_gives_axis(given, model, i, axis, arena))
                set_axis(&like, input, axis, size, arena);
        }
    }
    return like;
}

/* Marks in `given` the dimensions that the model has, if it resolves. */
static bool try_at(const gcost_model *model, gcost_bindings tried, const gcost_bindings *given,
                   gcost_arena *arena, const gcost_summary **summary)
{
    const gcost_summary *made = NULL;
    tried.dims_found = gcost_new_array(arena, bool, tried.dims.count + 1);
    if (arena->failed || gcost_summarize_shared(model, &tried, arena, &made, NULL) != GCOST_OK)
        return false;
    for (size_t i = 0; i < given->dims.count; i++)
        given->dims_found[i] |= tried.dims_found[i];
    *summary = made;
    return true;
}

gcost_status gcost_summarize_like(const gcost_model *model, const gcost_bindings *bindings,
                                  const gcost_graph *leader, bool shrinks, gcost_arena *arena,
                                  const gcost_summary **summary, gcost_error *err)
{
    static const unsigned attempts[] = {FREE | TRACED | BATCH | LARGER, FREE | TRACED | BATCH,
                                        FREE | BATCH, FREE};
    const gcost_tensor **led = counterparts(model, leader, arena);
    const int *batch_axes = gcost_batch_axes(model, bindings, arena);
    GCOST_TRY(gcost_arena_status(arena, err));
    size_t refused =
        SIZE_MAX; /* how many axes the last attempt set; each sets some of the last's */
    for (size_t i = !shrinks; i < GCOST_COUNT_OF(attempts); i++) {
        const gcost_bindings like = following(model, bindings, led, batch_axes, attempts[i], arena);
        if (like.dims.count != refused && try_at(model, like, bindings, arena, summary))
            return GCOST_OK;
        refused = like.dims.count;
    }
    return gcost_summarize_shared(model, bindings, arena, summary, err);
}

bool gcost_enlarge_inputs(const gcost_bindings *bindings, const gcost_graph *other, bool every_axis,
                          gcost_arena *arena, const gcost_summary **summary)
{
    const gcost_graph *graph = (*summary)->graph;
    const gcost_model *model = graph->model;
    const gcost_tensor **led = counterparts(model, other, arena);
    gcost_bindings larger = gcost_with_own_dims(bindings, arena);
    for (size_t i = 0; led && i < graph->inputs.count; i++) {
        const gcost_shape *own = graph->inputs.at[i]->shape;
        for (int axis = 0; led[i] && led[i]->shape->rank == own->rank && axis < own->rank; axis++)
            if (led[i]->shape->dim[axis].size > own->dim[axis].size &&
                (every_axis || gcost_is_example_axis(model, i, axis)) &&
                !gcost_gives_axis(bindings, model, i, axis, arena))
                set_axis(&larger, model->main.inputs.at[i], axis, led[i]->shape->dim[axis].size,
                         arena);
    }
    return larger.dims.count == bindings->dims.count ||
           try_at(model, larger, bindings, arena, summary);
}

bool gcost_has_smaller_input(const gcost_graph *graph, const gcost_graph *other, gcost_arena *arena)
{
    const gcost_tensor **led = counterparts(graph->model, other, arena);
    for (size_t i = 0; led && i < graph->inputs.count; i++) {
        const gcost_shape *own = graph->inputs.at[i]->shape;
        if (!led[i])
            continue;
        if (led[i]->shape->rank != own->rank &&
            gcost_shape_elements(own).size < gcost_shape_elements(led[i]->shape).size)
            return true;
        for (int axis = 0; led[i]->shape->rank == own->rank && axis < own->rank; axis++)
            if (own->dim[axis].size < led[i]->shape->dim[axis].size)
                return true;
    }
    return false;
}
