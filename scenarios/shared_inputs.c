#include "scenarios/shared_inputs.h"

#include "scenarios/free_axes.h"
#include "scenarios/summarize.h"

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

/* Whether it has a batch axis, and no dimension of that name. */
static bool calls_batch_otherwise(const gcost_model *model, const gcost_bindings *bindings,
                                  const char *name, gcost_arena *arena)
{
    const gcost_free_axes axes = gcost_free_axes_of(model, arena);
    for (size_t i = 0; i < axes.count; i++)
        if (strcmp(axes.at[i].name, name) == 0)
            return false;
    const int *batch_axes = gcost_batch_axes(model, bindings, arena);
    for (size_t i = 0; batch_axes && i < model->main.inputs.count; i++)
        if (batch_axes[i] >= 0)
            return !gcost_gives_axis(bindings, model, i, batch_axes[i], arena);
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
            !calls_batch_otherwise(model, bindings, dim.name, arena))
            continue;
        gcost_bindings batched = *bindings;
        batched.batch = dim.size;
        const gcost_summary *again = NULL;
        const gcost_status status = gcost_summarize_at(model, &batched, arena, &again, err);
        if (status == GCOST_OK)
            *summary = again;
        /* A file that fixes a larger batch is counted at that. */
        return status == GCOST_BAD_MODEL && (*summary)->graph->batch > dim.size ? GCOST_OK : status;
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

gcost_bindings gcost_with_own_dims(const gcost_bindings *bindings, gcost_arena *arena)
{
    gcost_bindings copy = *bindings;
    memset(&copy.dims, 0, sizeof copy.dims);
    for (size_t i = 0; i < bindings->dims.count; i++)
        (void)gcost_push(arena, &copy.dims, bindings->dims.at[i]);
    return copy;
}
