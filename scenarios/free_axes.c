#include "scenarios/free_axes.h"

#include "ir/description.h"
#include "scenarios/shared_inputs.h"

#include <string.h>

enum { SEQUENCE_GUESS = 128, IMAGE_GUESS = 224, CHANNEL_GUESS = 3 };

/* torch.export's names, such as s77, do not outlast the next export. */
gcost_free_axes gcost_free_axes_of(const gcost_model *model, gcost_arena *arena)
{
    gcost_free_axes axes = {0};
    for (size_t i = 0; i < model->main.inputs.count; i++) {
        const gcost_value *input = model->main.inputs.at[i];
        for (int axis = 0; input->declared && axis < input->declared->rank; axis++) {
            const gcost_declared_dim *dim = &input->declared->dim[axis];
            if (dim->size >= 0 || (dim->name && strpbrk(dim->name, "+*/")))
                continue;
            const char *name = dim->name && gcost_format_of(model)->input_sizes == GCOST_SIZES_NAMED
                                   ? dim->name
                                   : gcost_arena_printf(arena, "%s:%d", input->name, axis);
            (void)gcost_push(arena, &axes,
                             (gcost_free_axis){name, dim, i, axis, input->declared->rank});
        }
    }
    return axes;
}

/* A decoder with a cache is taken to add one token to it. */
static int64_t usual_size(const gcost_free_axis *of, bool cached)
{
    if (strstr(of->name, "channel"))
        return CHANNEL_GUESS;
    if (strstr(of->name, "past") || strstr(of->name, "encoder"))
        return SEQUENCE_GUESS;
    if (cached)
        return strstr(of->name, "total") ? SEQUENCE_GUESS + 1 : 1;
    return of->rank == 4 && !strstr(of->name, "seq") ? IMAGE_GUESS : SEQUENCE_GUESS;
}

void gcost_guess_dims(const gcost_model *model, gcost_arena *arena, gcost_bindings *bindings)
{
    const gcost_description *built = model->description;
    if (built && !built->main.signal_rank && !gcost_gives_axis(bindings, model, 0, 1, arena))
        (void)gcost_push(arena, &bindings->dims,
                         (gcost_named_size){"sequence", gcost_usual_sequence(built)});
    if (built) /* its other lengths follow from that one */
        return;
    const gcost_free_axes axes = gcost_free_axes_of(model, arena);
    const int *batch_axes = gcost_batch_axes(model, bindings, arena);
    bool cached = false;
    for (size_t i = 0; i < axes.count; i++)
        cached = cached || strstr(axes.at[i].name, "past");
    gcost_map batches = {0};
    for (size_t i = 0; batch_axes && i < axes.count; i++)
        if (batch_axes[axes.at[i].input] == axes.at[i].axis)
            (void)gcost_map_put(arena, &batches, axes.at[i].name, &batches);
    for (size_t i = 0; i < axes.count; i++) {
        const gcost_free_axis *of = &axes.at[i];
        if (!gcost_map_get(&batches, of->name) && !of->dim->example &&
            !gcost_names_dim(bindings, of->name))
            (void)gcost_push(arena, &bindings->dims,
                             (gcost_named_size){of->name, usual_size(of, cached)});
    }
}

static bool gives_shape(const gcost_bindings *bindings, const char *input, size_t place)
{
    size_t unnamed = 0;
    for (size_t i = 0; i < bindings->shapes.count; i++) {
        if (strcmp(bindings->shapes.at[i].name, input) == 0)
            return true;
        unnamed += !*bindings->shapes.at[i].name;
    }
    return place < unnamed;
}

bool gcost_gives_axis(const gcost_bindings *bindings, const gcost_model *model, size_t input,
                      int axis, gcost_arena *arena)
{
    const gcost_value *value = model->main.inputs.at[input];
    return gives_shape(bindings, value->name, input) ||
           gcost_names_dim(bindings, gcost_arena_printf(arena, "%s:%d", value->name, axis)) ||
           (value->declared && axis >= 0 && axis < value->declared->rank &&
            gcost_names_dim(bindings, value->declared->dim[axis].name));
}

bool gcost_is_example_axis(const gcost_model *model, size_t input, int axis)
{
    const gcost_declared *declared = model->main.inputs.at[input]->declared;
    return declared && declared->kind == GCOST_TENSOR && axis < declared->rank &&
           (gcost_format_of(model)->input_sizes == GCOST_SIZES_TRACED
                ? declared->dim[axis].size >= 0
                : declared->dim[axis].size < 0 && declared->dim[axis].example);
}

/* A size given to one axis holds for every axis that has its symbol, or is arithmetic on it. */
bool gcost_find_example_axis(const gcost_model *model, const gcost_bindings *bindings,
                             gcost_arena *arena, size_t *input, int *axis)
{
    const gcost_free_axes axes = gcost_free_axes_of(model, arena);
    const int *batch_axes = gcost_batch_axes(model, bindings, arena);
    gcost_map settled = {0};
    for (size_t i = 0; batch_axes && i < axes.count; i++) {
        const gcost_free_axis *of = &axes.at[i];
        if (of->dim->name && (batch_axes[of->input] == of->axis ||
                              gcost_gives_axis(bindings, model, of->input, of->axis, arena)))
            (void)gcost_map_put(arena, &settled, of->dim->name, &settled);
    }
    for (*input = 0; batch_axes && *input < model->main.inputs.count; ++*input) {
        for (*axis = 0; *axis < GCOST_MAX_RANK; ++*axis) {
            if (!gcost_is_example_axis(model, *input, *axis))
                continue;
            const gcost_declared_dim *dim = &model->main.inputs.at[*input]->declared->dim[*axis];
            const bool batched = batch_axes[*input] == *axis && (dim->size < 0 || bindings->batch);
            if (!batched && !gcost_gives_axis(bindings, model, *input, *axis, arena) &&
                !(dim->name && (gcost_map_get(&settled, dim->name) || strpbrk(dim->name, "+*/"))))
                return true;
        }
    }
    return false;
}
