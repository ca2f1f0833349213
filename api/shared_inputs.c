#include "api/shared_inputs.h"

#include "api/summarize.h"

#include <string.h>

bool gcost_is_batch_name(const char *name)
{
    return strcmp(name, "batch") == 0 || strcmp(name, "batch_size") == 0;
}

gcost_status gcost_find_dims(const gcost_model *model, const gcost_bindings *bindings,
                             gcost_error *err)
{
    const gcost_model inputs_alone = {.format = model->format,
                                      .main.inputs = model->main.inputs,
                                      .value_count = model->value_count};
    gcost_arena scratch = {0};
    gcost_graph *graph = NULL;
    const gcost_status status = gcost_resolve(&inputs_alone, bindings, &scratch, &graph, NULL);
    gcost_arena_free(&scratch);
    return status == GCOST_NO_MEMORY ? gcost_out_of_memory(err) : GCOST_OK;
}

static bool has_free_first_axis(const gcost_model *model)
{
    for (size_t i = 0; i < model->main.inputs.count; i++) {
        const gcost_declared *declared = model->main.inputs.at[i]->declared;
        if (declared && declared->rank > 0 && declared->dim[0].size < 0)
            return true;
    }
    return false;
}

gcost_status gcost_summarize_shared(const gcost_model *model, const gcost_bindings *bindings,
                                    gcost_arena *arena, const gcost_summary **summary,
                                    gcost_error *err)
{
    GCOST_TRY(gcost_summarize_at(model, bindings, arena, summary, err));
    for (size_t i = 0; !bindings->batch && i < bindings->dims.count; i++) {
        const gcost_named_size dim = bindings->dims.at[i];
        if (!gcost_is_batch_name(dim.name) || dim.size == (*summary)->graph->batch ||
            !has_free_first_axis(model))
            continue;
        gcost_bindings batched = *bindings;
        batched.batch = dim.size;
        const gcost_summary *again = NULL;
        const gcost_status status = gcost_summarize_at(model, &batched, arena, &again, err);
        /* A bad option here is a first axis that the user gave another size. */
        if (status == GCOST_OK)
            *summary = again;
        return status == GCOST_BAD_OPTION ? GCOST_OK : status;
    }
    return GCOST_OK;
}

bool gcost_names_dim(const gcost_bindings *bindings, const char *name)
{
    for (size_t i = 0; name && i < bindings->dims.count; i++)
        if (strcmp(bindings->dims.at[i].name, name) == 0)
            return true;
    return false;
}

/* For a file that states no shapes, as TorchScript may not. */
static void follow_shape(const gcost_value *input, const gcost_tensor *led, gcost_arena *arena,
                         gcost_bindings *to)
{
    gcost_scalar *sizes = gcost_new_array(arena, gcost_scalar, (size_t)led->shape.rank);
    for (int axis = 0; sizes && axis < led->shape.rank; axis++)
        sizes[axis] = gcost_integer(led->shape.dim[axis].size);
    (void)gcost_push(arena, &to->shapes,
                     (gcost_given){input->name, sizes, (size_t)led->shape.rank});
}

static void follow_input(const gcost_value *input, bool traced, const gcost_tensor *led,
                         const gcost_bindings *given, gcost_arena *arena, gcost_bindings *to)
{
    const gcost_declared *declared = input->declared;
    if (!led || led->kind != GCOST_TENSOR || gcost_shape_certainty(&led->shape) != GCOST_EXACT)
        return;
    if ((!declared || !declared->dtype) && led->dtype && !given->dtypes.count)
        (void)gcost_push(arena, &to->dtypes, (gcost_given_dtype){input->name, led->dtype});
    if (!declared || declared->rank == GCOST_NO_RANK)
        follow_shape(input, led, arena, to);
    for (int axis = 0; declared && declared->rank == led->shape.rank && axis < declared->rank;
         axis++) {
        const char *name = gcost_arena_printf(arena, "%s:%d", input->name, axis);
        if ((traced || declared->dim[axis].size < 0) &&
            !gcost_names_dim(given, declared->dim[axis].name) && !gcost_names_dim(given, name))
            (void)gcost_push(arena, &to->dims, (gcost_named_size){name, led->shape.dim[axis].size});
    }
}

gcost_status gcost_summarize_like(const gcost_model *model, const gcost_bindings *bindings,
                                  const gcost_graph *leader, gcost_arena *arena,
                                  const gcost_summary **summary, gcost_error *err)
{
    const gcost_values *inputs = &model->main.inputs;
    gcost_bindings like = gcost_with_own_dims(bindings, arena);
    /* A trace records its example's sizes, and does not say which of them are free. */
    const bool traced =
        model->format == GCOST_TORCHSCRIPT && leader->model->format != GCOST_TORCHSCRIPT;
    gcost_map by_name = {0};
    for (size_t i = 0; i < leader->inputs.count; i++)
        (void)gcost_map_put(arena, &by_name, leader->inputs.at[i]->name, leader->inputs.at[i]);
    for (size_t i = 0; !bindings->shapes.count && i < inputs->count; i++) {
        const gcost_tensor *led = gcost_map_get(&by_name, inputs->at[i]->name);
        if (!led && inputs->count == leader->inputs.count)
            led = leader->inputs.at[i];
        follow_input(inputs->at[i], traced, led, bindings, arena, &like);
    }
    like.dims_found = gcost_new_array(arena, bool, like.dims.count + 1);
    GCOST_TRY(gcost_arena_status(arena, err));
    if (gcost_summarize_shared(model, &like, arena, summary, NULL) != GCOST_OK)
        return gcost_summarize_shared(model, bindings, arena, summary, err);
    for (size_t i = 0; i < bindings->dims.count; i++)
        bindings->dims_found[i] |= like.dims_found[i];
    return GCOST_OK;
}

gcost_bindings gcost_with_own_dims(const gcost_bindings *bindings, gcost_arena *arena)
{
    gcost_bindings copy = *bindings;
    memset(&copy.dims, 0, sizeof copy.dims);
    for (size_t i = 0; i < bindings->dims.count; i++)
        (void)gcost_push(arena, &copy.dims, bindings->dims.at[i]);
    return copy;
}
