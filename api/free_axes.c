#include "api/free_axes.h"

#include "api/shared_inputs.h"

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
            const char *name = dim->name && model->format == GCOST_ONNX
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

static bool is_batch(const gcost_free_axis *of)
{
    return strstr(of->name, "batch") ||
           (of->axis == 0 && !strstr(of->name, "seq") && !strstr(of->name, "len"));
}

void gcost_guess_dims(const gcost_model *model, gcost_arena *arena, gcost_bindings *bindings)
{
    const gcost_free_axes axes = gcost_free_axes_of(model, arena);
    bool cached = false;
    for (size_t i = 0; i < axes.count; i++)
        cached = cached || strstr(axes.at[i].name, "past");
    for (size_t i = 0; i < axes.count; i++) {
        const gcost_free_axis *of = &axes.at[i];
        if (!is_batch(of) && !of->dim->example && !gcost_names_dim(bindings, of->name))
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

/* A size given to one axis holds for every axis that has its symbol. */
const char *gcost_axis_left_at_example(const gcost_model *model, const gcost_bindings *bindings,
                                       gcost_arena *arena)
{
    const gcost_free_axes axes = gcost_free_axes_of(model, arena);
    gcost_map settled = {0};
    for (size_t i = 0; i < axes.count; i++) {
        gcost_free_axis *of = &axes.at[i];
        if (is_batch(of) || gcost_names_dim(bindings, of->name) ||
            gcost_names_dim(bindings, of->dim->name) ||
            gives_shape(bindings, model->main.inputs.at[of->input]->name, of->input))
            (void)gcost_map_put(arena, &settled, of->dim->name ? of->dim->name : of->name, of);
    }
    for (size_t i = 0; i < axes.count; i++) {
        const gcost_free_axis *of = &axes.at[i];
        if (of->dim->example && !gcost_map_get(&settled, of->dim->name ? of->dim->name : of->name))
            return of->name;
    }
    return NULL;
}
