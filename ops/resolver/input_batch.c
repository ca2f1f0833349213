/* Finds each input's batch axis, and gives it the batch. */
#include "base/suggest.h"
#include "ops/resolver/inputs.h"

#include <inttypes.h>
#include <string.h>

static bool name_has(const gcost_declared_dim *dim, const char *word)
{
    return dim && gcost_has_word(dim->name, word);
}

/* A free axis that is named as a batch, or else a free first axis, or -1. Unless the user asks for
 * a batch, a first axis that is named as a length is not taken for one. */
static int named_batch_axis(const gcost_open_inputs *all, size_t input, bool asked)
{
    static const char *const lengths[] = {"seq",    "len",   "time", "frame", "sample", "token",
                                          "height", "width", "node", "edge",  "point"};
    for (int axis = 0; axis < all->tensors[input]->shape->rank; axis++)
        if (name_has(gcost_free_dim(all, input, axis), "batch") &&
            !strpbrk(gcost_free_dim(all, input, axis)->name, "+*/"))
            return axis;
    const gcost_declared_dim *first = gcost_free_dim(all, input, 0);
    for (size_t i = 0; !asked && i < GCOST_COUNT_OF(lengths); i++)
        if (name_has(first, lengths[i]))
            return -1;
    return first && !(first->name && strpbrk(first->name, "+*/")) ? 0 : -1;
}

static int shown_axis(const gcost_open_inputs *all, size_t input)
{
    return all->layout.axes ? all->layout.axes[input] : GCOST_AXIS_AS_NAMED;
}

/* The input's batch axis if it is free, or -1. What the graph shows outranks names. */
static int batch_axis(const gcost_open_inputs *all, size_t input, bool asked)
{
    const int shown = shown_axis(all, input);
    if (shown == GCOST_AXIS_AS_NAMED)
        return named_batch_axis(all, input, asked);
    return shown >= 0 && gcost_free_dim(all, input, shown) ? shown : -1;
}

/* The same in a model that has no free one. */
static int fixed_batch_axis(const gcost_open_inputs *all, size_t input)
{
    const int shown = shown_axis(all, input);
    if (shown == GCOST_AXIS_AS_NAMED)
        return all->tensors[input]->shape->rank > 0 ? 0 : -1;
    return shown;
}

/* The first input that has a fixed batch axis gives the batch. Every input whose own is as large
 * has the batch too, and is resized if another is asked for. */
static gcost_status bind_fixed_batch(const gcost_open_inputs *all, const gcost_bindings *bindings,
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
            gcost_set_input_axis(all, i, axis, asked);
        if (resolver->batch_axes && (shape->rank > 1 || asked))
            resolver->batch_axes[i] = axis;
        const gcost_declared *declared = gcost_declared_input(all, i);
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
        return gcost_fail(err, GCOST_BAD_OPTION, "--batch: no input of the model has a first axis");
    return gcost_fail(err, GCOST_BAD_OPTION,
                      "--batch: the model has no batch axis. The first axis of '%s' is a length or "
                      "its channels; --dim %s:0=N sets it",
                      unbatched, unbatched);
}

void gcost_find_input_layout(gcost_open_inputs *all, const gcost_bindings *bindings)
{
    int *supposed = gcost_new_array(all->resolver->arena, int, all->count);
    for (size_t i = 0; supposed && i < all->count; i++) {
        supposed[i] = named_batch_axis(all, i, true);
        if (supposed[i] < 0 && !gcost_free_dim(all, i, 0))
            supposed[i] = fixed_batch_axis(all, i);
    }
    if (supposed)
        all->layout = gcost_find_batch_layout(all->resolver, bindings, supposed);
}

gcost_status gcost_bind_batch(const gcost_open_inputs *all, const gcost_bindings *bindings,
                              gcost_error *err)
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
        if (axis < 0 || gcost_axis_is_open(all, i, axis))
            continue;
        const int64_t size = all->tensors[i]->shape->dim[axis].size;
        if (asked && size != asked)
            return gcost_fail(err, GCOST_BAD_OPTION,
                              "--batch is %" PRId64 ", but input '%s' is given a batch of %" PRId64,
                              asked, all->tensors[i]->name, size);
        batch = batch ? batch : size;
    }
    for (size_t i = 0; i < all->count; i++) {
        const int axis = batch_axis(all, i, asked);
        if (axis < 0 || !gcost_axis_is_open(all, i, axis))
            continue;
        if (!batch)
            gcost_strings_add(
                resolver->arena, &resolver->graph->notes,
                "The batch size is dynamic, and is taken as 1. Set it with --batch N.");
        batch = batch ? batch : 1;
        gcost_set_input_axis(all, i, axis, batch);
    }
    resolver->graph->batch = batch ? batch : 1;
    resolver->batch_poured = all->layout.poured && asked > 1;
    return any ? GCOST_OK : bind_fixed_batch(all, bindings, err);
}
