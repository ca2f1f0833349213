#include "gate/sides.h"

#include "ir/tensor_text.h"
#include "parser/open.h"
#include "scenarios/free_axes.h"
#include "scenarios/shared_inputs.h"
#include "scenarios/summarize.h"
#include "scenarios/training/step.h"

#include <inttypes.h>
#include <string.h>

bool gcost_depends_on_inputs(const gcost_gate *gate, gcost_budget_key key)
{
    return key != GCOST_BUDGET_PARAMETERS && key != GCOST_BUDGET_SIZE &&
           !(gate->workload.request.scenario && gcost_is_predicted(key));
}

static bool budgets_only_weights(const gcost_gate *gate)
{
    for (gcost_budget_key key = 0; key < GCOST_BUDGET_KEY_COUNT; key++)
        if (gcost_depends_on_inputs(gate, key) && gcost_budgets(&gate->budget, key))
            return false;
    return gate->preset == GCOST_NO_PRESET;
}

bool gcost_needs_no_inputs(const gcost_gate *gate)
{
    const gcost_bindings *given = &gate->bindings;
    return budgets_only_weights(gate) && !given->dims.count && !given->shapes.count &&
           !given->values.count && !given->assumptions.count && !given->dtypes.count &&
           (!given->batch || gate->workload.request.scenario) && !given->training;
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

/* `status` and `summary` are those of resolving the side at the entry's inputs. */
static gcost_status take_side(const gcost_gate *gate, int side, gcost_status status,
                              const gcost_summary *summary, gcost_sides *sides, gcost_error *err)
{
    const gcost_model *model = sides->models[side];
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

static gcost_status open_old(gcost_checker *checker, const gcost_gate *gate,
                             const gcost_origin *origin, gcost_sides *sides, gcost_error *err)
{
    GCOST_TRY(gcost_git_model(checker->base, origin->git_path, sides->models[GCOST_NEW],
                              &sides->models[GCOST_OLD], err));
    const gcost_summary *own = sides->layers[GCOST_NEW].summary, *both[] = {NULL, own};
    const gcost_status status = gcost_match_inputs(checker, gate, sides, both, err);
    GCOST_TRY(take_side(gate, GCOST_OLD, status, both[GCOST_OLD], sides, err));
    if (both[GCOST_NEW] != own)
        GCOST_TRY(take_side(gate, GCOST_NEW, GCOST_OK, both[GCOST_NEW], sides, err));
    sides->types = gcost_type_change_of(sides->layers[GCOST_OLD].summary->graph,
                                        both[GCOST_NEW]->graph, checker->arena);
    const char *old = gcost_inputs_text(&sides->arena, sides->layers[GCOST_OLD].summary->graph);
    const char *new = gcost_inputs_text(&sides->arena, sides->layers[GCOST_NEW].summary->graph);
    if (strcmp(old, new) != 0 && !budgets_only_weights(gate))
        gcost_add_note(checker->notes, "%s: the inputs are %s, and at the base were %s.",
                       sides->models[GCOST_NEW]->name, new, old);
    return gcost_pair_layers(sides->layers, &sides->arena, &sides->pairs, err);
}

static void add_notes(gcost_notes *notes, const gcost_bindings *bindings, const gcost_graph *graph)
{
    const gcost_model *model = graph->model;
    for (size_t i = 0; i < bindings->dims.count; i++)
        if (gcost_is_batch_name(bindings->dims.at[i].name) &&
            bindings->dims.at[i].size != graph->batch)
            gcost_add_note(notes,
                           "%s cannot take that batch, and is checked at its own of %" PRId64 ".",
                           model->name, graph->batch);
    for (size_t i = 0; i < graph->notes.count; i++)
        gcost_add_note(notes, "%s: %s", model->name, graph->notes.at[i]);
    for (size_t i = 0; i < graph->assumptions.count; i++)
        gcost_add_note(notes, "%s: assumed %s.", model->name, graph->assumptions.at[i]);
}

/* A fixed budget needs no base, unless the base shows that the inputs have shrunk. */
static gcost_status compare_with_base(gcost_checker *checker, const gcost_gate *gate,
                                      const gcost_origin *origin, gcost_sides *sides,
                                      gcost_error *err)
{
    const char *path = sides->models[GCOST_NEW]->name;
    const bool limits_growth = gcost_any_set(gate->budget.growth);
    if (origin && origin->ignored && limits_growth)
        return gcost_fail(
            err, GCOST_BAD_OPTION,
            "%s: Git ignores it, so no commit has it and its growth can never be checked. "
            "Commit it, or take `growth` out of its budget",
            path);
    gcost_error cause = {""};
    const bool had_one = origin && origin->history != GCOST_NEW_SINCE_BASE;
    const gcost_status status = had_one ? open_old(checker, gate, origin, sides, &cause) : GCOST_OK;
    if (had_one && status == GCOST_OK)
        return GCOST_OK;
    sides->layers[GCOST_OLD].summary = NULL;
    GCOST_TRY(gcost_refuse_example_sizes(checker, gate, sides->layers[GCOST_NEW].summary->graph,
                                         false, &sides->arena, err));
    if (had_one && (limits_growth || status == GCOST_NO_MEMORY || status == GCOST_NO_VALUE))
        return gcost_fail(err, status, "%s: %s: %s", path,
                          limits_growth ? "its growth cannot be checked" : "it cannot be checked",
                          cause.message);
    if (had_one)
        gcost_add_note(checker->notes, "%s is not compared with the base: %s", path, cause.message);
    return GCOST_OK;
}

gcost_status gcost_open_sides(gcost_checker *checker, const gcost_gate *gate, const char *path,
                              const gcost_origin *origin, gcost_sides *sides, gcost_error *err)
{
    const gcost_summary *summary = NULL;
    GCOST_TRY(gcost_parse_path(path, &sides->models[GCOST_NEW], err));
    if (sides->models[GCOST_NEW]->path)
        gcost_strings_add(checker->arena, checker->sources, "%s", sides->models[GCOST_NEW]->path);
    const gcost_status status = gcost_summarize_shared(sides->models[GCOST_NEW], &gate->bindings,
                                                       &sides->arena, &summary, err);
    GCOST_TRY(take_side(gate, GCOST_NEW, status, summary, sides, err));
    const gcost_graph *graph = sides->layers[GCOST_NEW].summary->graph;
    if (has_empty(&graph->inputs) && !sides->layers[GCOST_NEW].summary->total[GCOST_MACS].size)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "%s: an input is empty (%s), so nothing would be computed", path,
                          gcost_inputs_text(&sides->arena, graph));
    GCOST_TRY(compare_with_base(checker, gate, origin, sides, err));
    const gcost_model *model = sides->models[GCOST_NEW];
    for (size_t i = 0; i < model->notes.count; i++)
        gcost_add_note(checker->notes, "%s: %s", model->name, model->notes.at[i]);
    if (!gcost_needs_no_inputs(gate))
        add_notes(checker->notes, &gate->bindings, sides->layers[GCOST_NEW].summary->graph);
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
        GCOST_TRY(gcost_estimate_for(sides->layers[i].summary, target, &sides->plans[i],
                                     &sides->arena, &sides->estimates[i], err));
        GCOST_TRY(gcost_time_layers(&sides->layers[i], &sides->estimates[i], &sides->arena, err));
    }
    return GCOST_OK;
}

gcost_status gcost_generate_sides(const gcost_gate *gate, gcost_sides *sides, gcost_target target,
                                  gcost_notes *notes, gcost_error *err)
{
    gcost_generated *new = &sides->generated[GCOST_NEW];
    GCOST_TRY(gcost_generate(sides->models[GCOST_NEW], &gate->workload, gate->bindings,
                             gcost_as_budgeted(target), notes, new, err));
    if (!sides->layers[GCOST_OLD].summary || new->refusal)
        return GCOST_OK;
    gcost_error cause;
    gcost_generated *old = &sides->generated[GCOST_OLD];
    const gcost_status status =
        gcost_generate(sides->models[GCOST_OLD], &gate->workload, gate->bindings,
                       new->forecast.target, &(gcost_notes){&sides->arena}, old, &cause);
    if (status != GCOST_OK)
        *old =
            (gcost_generated){{.refused = true}, gcost_arena_string(&sides->arena, cause.message)};
    return status == GCOST_NO_MEMORY ? gcost_out_of_memory(err) : GCOST_OK;
}
