/* Finds dimensions that are given and that no model has. */
#include "base/suggest.h"
#include "gate/checker.h"
#include "parser/open.h"
#include "scenarios/shared_inputs.h"

#include <string.h>

static const char *missing_dim(const gcost_bindings *bindings, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!bindings->dims_found[i])
            return bindings->dims.at[i].name;
    return NULL;
}

/* Marks the dimensions that a model has, and offers their names. */
static void look_for_dims(const gcost_gate *gate, const char *path, gcost_arena *arena,
                          gcost_suggestion *suggestion)
{
    gcost_model *model = NULL;
    gcost_arena scratch = {0};
    if (gcost_parse_path(path, &model, NULL) == GCOST_OK)
        (void)gcost_find_dims(model, &gate->bindings, NULL);
    gcost_map offered = {0};
    for (size_t i = 0; model && i < model->main.inputs.count; i++) {
        const gcost_declared *declared = model->main.inputs.at[i]->declared;
        for (int axis = 0; declared && axis < declared->rank; axis++) {
            const char *name = declared->dim[axis].name;
            if (name && !gcost_map_get(&offered, name) &&
                gcost_map_put(&scratch, &offered, name, model))
                gcost_suggest_offer(suggestion, gcost_arena_string(arena, name));
        }
    }
    gcost_arena_free(&scratch);
    gcost_model_close(model);
}

/* The dimensions that flags give come last. Among several entries, one that has them is enough. */
static size_t own_dim_count(const gcost_checker *checker, const gcost_gate *gate)
{
    return gate->bindings.dims.count -
           (checker->gates.count > 1 ? gcost_option_list(checker->asked.flags, GCOST_OPT_DIM).count
                                     : 0);
}

/* The entry's other models count, though this run may not check them. */
gcost_status gcost_demand_gate_dims(const gcost_checker *checker, const gcost_gate *gate,
                                    gcost_error *err)
{
    const size_t count = own_dim_count(checker, gate);
    for (const char *name = NULL; (name = missing_dim(&gate->bindings, count));) {
        gcost_suggestion suggestion = {.typed = name};
        for (size_t i = 0; i < gate->files.count && missing_dim(&gate->bindings, count) == name;
             i++)
            if (strcmp(gate->files.at[i], "-") != 0)
                look_for_dims(gate, gate->files.at[i], checker->arena, &suggestion);
        if (missing_dim(&gate->bindings, count) != name)
            continue;
        gcost_error_set(err, "none of the models has a dimension '%s'", name);
        gcost_suggest_append(&suggestion, err);
        if (!suggestion.offered)
            gcost_error_append(
                err,
                "; they name none. `batch` or `shapes` (--batch, --shape) resizes a fixed input");
        return GCOST_BAD_OPTION;
    }
    return GCOST_OK;
}

gcost_status gcost_demand_flag_dims(const gcost_checker *checker, gcost_error *err)
{
    const gcost_strings given = gcost_option_list(checker->asked.flags, GCOST_OPT_DIM);
    for (size_t i = 0; checker->gates.count > 1 && i < given.count; i++) {
        bool found = false;
        for (size_t j = 0; j < checker->gates.count; j++)
            found = found ||
                    checker->gates.at[j]
                        .bindings.dims_found[own_dim_count(checker, &checker->gates.at[j]) + i];
        if (!found)
            return gcost_fail(err, GCOST_BAD_OPTION,
                              "--dim %s: none of the models has that dimension", given.at[i]);
    }
    return GCOST_OK;
}
