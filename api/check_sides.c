#include "api/check_sides.h"

#include "api/free_axes.h"
#include "api/shared_inputs.h"
#include "api/summarize.h"
#include "report/analysis.h"

#include <inttypes.h>
#include <string.h>

/* Parameters and size, the first two keys, do not depend on the inputs' sizes. */
static bool budgets_only_weights(const gcost_gate *gate)
{
    for (int key = GCOST_BUDGET_SIZE + 1; key < GCOST_BUDGET_KEY_COUNT; key++)
        if (gate->budget.most[key].set || gate->budget.growth[key].set)
            return false;
    return gate->preset == GCOST_NO_PRESET;
}

bool gcost_needs_no_inputs(const gcost_gate *gate)
{
    const gcost_bindings *given = &gate->bindings;
    return budgets_only_weights(gate) && !given->dims.count && !given->shapes.count &&
           !given->values.count && !given->assumptions.count && !given->dtypes.count &&
           !given->batch;
}

/* The size on disk needs no input sizes. */
static const gcost_summary *size_alone(const gcost_model *model, gcost_arena *arena)
{
    gcost_summary summary = {
        gcost_arena_copy(arena, &(gcost_graph){.model = model}, 1, sizeof(gcost_graph))};
    for (int i = 0; i < GCOST_METRIC_COUNT; i++)
        summary.total[i].incomplete = true;
    summary.total[GCOST_FILE_BYTES] = gcost_figure_of(gcost_exact(model->file_bytes));
    return gcost_arena_copy(arena, &summary, 1, sizeof summary);
}

/* Only a resolved graph tells parameters from other constants, and any sizes that it takes will do.
 */
static const gcost_summary *weights_alone(const gcost_gate *gate, const gcost_model *model,
                                          gcost_arena *arena)
{
    gcost_bindings guessed = {0};
    const gcost_summary *summary = NULL;
    gcost_guess_dims(model, arena, &guessed);
    if (gcost_summarize_at(model, &guessed, arena, &summary, NULL) == GCOST_OK)
        return summary;
    return gate->budget.most[GCOST_BUDGET_PARAMETERS].set ||
                   gate->budget.growth[GCOST_BUDGET_PARAMETERS].set
               ? NULL
               : size_alone(model, arena);
}

static gcost_status resolve_side(const gcost_gate *gate, const gcost_bindings *bindings, int side,
                                 gcost_sides *sides, gcost_error *err)
{
    const gcost_summary *summary = NULL;
    const gcost_model *model = sides->models[side];
    const gcost_status status =
        side == GCOST_NEW
            ? gcost_summarize_shared(model, bindings, &sides->arena, &summary, err)
            : gcost_summarize_like(model, bindings, sides->layers[GCOST_NEW].summary->graph,
                                   &sides->arena, &summary, err);
    if (status == GCOST_BAD_OPTION && gcost_needs_no_inputs(gate))
        summary = weights_alone(gate, model, &sides->arena);
    else
        GCOST_TRY(status);
    GCOST_TRY(gcost_arena_status(&sides->arena, err));
    if (!summary)
        return GCOST_BAD_OPTION;
    return gcost_layers_of(summary, GCOST_BY_MODULE, 0, &sides->arena, &sides->layers[side], err);
}

static bool has_empty(const gcost_tensors *inputs)
{
    for (size_t i = 0; i < inputs->count; i++)
        if (inputs->at[i]->kind == GCOST_TENSOR && gcost_dim_is(gcost_elements(inputs->at[i]), 0))
            return true;
    return false;
}

/* torch.export keeps no names for dimensions. A size meant for all of an entry's models would miss
 * such a file, which would then be judged at whatever example it was exported with. */
static gcost_status refuse_example_sizes(const gcost_gate *gate, const gcost_model *model,
                                         gcost_arena *arena, gcost_error *err)
{
    gcost_bindings own = gate->bindings;
    const char *axis = gcost_axis_left_at_example(model, &own, arena);
    own.dims_found = gcost_new_array(arena, bool, own.dims.count + 1);
    GCOST_TRY(gcost_arena_status(arena, err));
    GCOST_TRY(gcost_find_dims(model, &own, err));
    for (size_t i = 0; axis && i < own.dims.count; i++)
        if (!own.dims_found[i] && !gcost_is_batch_name(own.dims.at[i].name))
            return gcost_fail(err, GCOST_BAD_OPTION,
                              "%s has no dimension '%s', and would be checked at its size at "
                              "export. Give its free axis '%s' a size too",
                              model->name, own.dims.at[i].name, axis);
    return GCOST_OK;
}

static gcost_status open_old(gcost_checker *checker, const gcost_gate *gate,
                             const gcost_origin *origin, gcost_sides *sides, gcost_error *err)
{
    GCOST_TRY(gcost_git_model(checker->base, origin->git_path, sides->models[GCOST_NEW],
                              &sides->models[GCOST_OLD], err));
    /* A dimension that only the old model has is still a mistake in the entry. */
    gcost_bindings bindings = gate->bindings;
    bindings.dims_found = gcost_new_array(&sides->arena, bool, bindings.dims.count + 1);
    GCOST_TRY(resolve_side(gate, &bindings, GCOST_OLD, sides, err));
    const char *old =
        gcost_tensors_text(&sides->arena, &sides->layers[GCOST_OLD].summary->graph->inputs);
    const char *new =
        gcost_tensors_text(&sides->arena, &sides->layers[GCOST_NEW].summary->graph->inputs);
    if (strcmp(old, new) != 0)
        gcost_result_add_note(checker->result, "%s: the inputs are %s, and at the base were %s.",
                              sides->models[GCOST_NEW]->name, new, old);
    return gcost_pair_layers(sides->layers, &sides->arena, &sides->pairs, err);
}

static void add_notes(gcost_result *result, const gcost_bindings *bindings,
                      const gcost_graph *graph)
{
    const gcost_model *model = graph->model;
    for (size_t i = 0; i < bindings->dims.count; i++)
        if (gcost_is_batch_name(bindings->dims.at[i].name) &&
            bindings->dims.at[i].size != graph->batch)
            gcost_result_add_note(result,
                                  "%s has no free batch, and is checked at its own of %" PRId64
                                  ". The key `batch` resizes it.",
                                  model->name, graph->batch);
    for (size_t i = 0; i < model->notes.count; i++)
        gcost_result_add_note(result, "%s: %s", model->name, model->notes.at[i]);
    for (size_t i = 0; i < graph->notes.count; i++)
        gcost_result_add_note(result, "%s: %s", model->name, graph->notes.at[i]);
    for (size_t i = 0; i < graph->assumptions.count; i++)
        gcost_result_add_note(result, "%s: assumed %s.", model->name, graph->assumptions.at[i]);
}

gcost_status gcost_open_sides(gcost_checker *checker, const gcost_gate *gate, const char *path,
                              const gcost_origin *origin, gcost_sides *sides, gcost_error *err)
{
    GCOST_TRY(gcost_model_open(path, &sides->models[GCOST_NEW], err));
    GCOST_TRY(gcost_result_keep(checker->result, sides->models[GCOST_NEW], err));
    GCOST_TRY(resolve_side(gate, &gate->bindings, GCOST_NEW, sides, err));
    const gcost_graph *graph = sides->layers[GCOST_NEW].summary->graph;
    if (has_empty(&graph->inputs) && !sides->layers[GCOST_NEW].summary->total[GCOST_MACS].size)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "%s: an input is empty (%s), so nothing would be computed", path,
                          gcost_tensors_text(&sides->arena, &graph->inputs));
    if (!budgets_only_weights(gate))
        GCOST_TRY(refuse_example_sizes(gate, sides->models[GCOST_NEW], &sides->arena, err));
    if (!gcost_needs_no_inputs(gate))
        add_notes(checker->result, &gate->bindings, graph);
    const bool limits_growth = gcost_any_set(gate->budget.growth);
    if (origin && origin->ignored && limits_growth)
        return gcost_fail(
            err, GCOST_BAD_OPTION,
            "%s: Git ignores it, so no commit has it and its growth can never be checked. "
            "Commit it, or take `growth` out of its budget",
            path);
    if (!origin || origin->history == GCOST_NEW_SINCE_BASE)
        return GCOST_OK;
    gcost_error cause;
    const gcost_status status = open_old(checker, gate, origin, sides, &cause);
    if (status != GCOST_OK && (limits_growth || status == GCOST_NO_MEMORY))
        return gcost_fail(err, status, "%s: its growth cannot be checked: %s", path, cause.message);
    if (status != GCOST_OK) {
        sides->layers[GCOST_OLD].summary = NULL;
        gcost_result_add_note(checker->result, "%s is not compared with the base: %s", path,
                              cause.message);
    }
    return GCOST_OK;
}

void gcost_close_sides(gcost_sides *sides)
{
    gcost_arena_free(&sides->arena);
    for (int i = 0; i < GCOST_SIDE_COUNT; i++)
        gcost_model_close(sides->models[i]);
}

gcost_status gcost_estimate_sides(gcost_sides *sides, const gcost_target *target, gcost_error *err)
{
    for (int i = 0; i < GCOST_SIDE_COUNT; i++) {
        if (!sides->layers[i].summary)
            continue;
        GCOST_TRY(gcost_estimate_on(sides->layers[i].summary, target, &sides->plans[i],
                                    &sides->arena, &sides->estimates[i], err));
        GCOST_TRY(gcost_time_layers(&sides->layers[i], &sides->estimates[i], &sides->arena, err));
    }
    return GCOST_OK;
}
