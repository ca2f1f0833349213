#include "gate/diff.h"

#include "scenarios/free_axes.h"
#include "scenarios/same_inputs.h"
#include "scenarios/shared_inputs.h"
#include "scenarios/summarize.h"
#include "scenarios/training/step.h"

static const char *const side_names[] = {[GCOST_OLD] = "old", [GCOST_NEW] = "new"};

static bool inputs_differ(const gcost_summary *const *pair, gcost_arena *arena)
{
    return gcost_has_smaller_input(pair[0]->graph, pair[1]->graph, arena) ||
           gcost_has_smaller_input(pair[1]->graph, pair[0]->graph, arena);
}

/* Two exports may name their dimensions differently, so it is enough that one has each. */
static gcost_status summarize_sides(const gcost_diff_request *asked, gcost_notes *notes,
                                    const gcost_summary **summaries, gcost_error *err)
{
    gcost_arena *arena = notes->arena;
    const gcost_model *const *models = asked->models;
    gcost_bindings bindings = asked->bindings;
    const gcost_summary *followed = NULL;
    bindings.dims_found = gcost_new_array(arena, bool, bindings.dims.count + 1);
    GCOST_TRY(gcost_arena_status(arena, err));
    /* The file that knows most of its inputs' sizes leads. PyTorch records only its examples'. */
    int leader = gcost_format_of(models[GCOST_OLD])->input_sizes >
                         gcost_format_of(models[GCOST_NEW])->input_sizes
                     ? GCOST_OLD
                     : GCOST_NEW;
    const gcost_status status =
        gcost_summarize_shared(models[leader], &bindings, arena, &summaries[leader], err);
    if (status != GCOST_OK) {
        leader = !leader;
        if (gcost_summarize_shared(models[leader], &bindings, arena, &summaries[leader], NULL) !=
            GCOST_OK)
            return status;
    }
    GCOST_TRY(gcost_summarize_like(models[!leader], &bindings, summaries[leader]->graph, false,
                                   arena, &summaries[!leader], err));
    /* Where the other file fixes a size, the leader may be the one that can follow. */
    if (inputs_differ(summaries, arena) &&
        gcost_summarize_like(models[leader], &bindings, summaries[!leader]->graph, false, arena,
                             &followed, NULL) == GCOST_OK &&
        !inputs_differ((const gcost_summary *[]){followed, summaries[!leader]}, arena))
        summaries[leader] = followed;
    for (int i = 0; i < GCOST_SIDE_COUNT; i++)
        gcost_note_graph(notes, summaries[i]->graph);
    for (size_t i = 0; i < bindings.dims.count; i++)
        if (!bindings.dims_found[i])
            return gcost_fail(err, GCOST_BAD_OPTION, "--dim: neither model has a dimension '%s'",
                              bindings.dims.at[i].name);
    bool exported = false;
    for (int i = 0; i < GCOST_SIDE_COUNT; i++)
        exported = exported || (!models[i]->no_graph && !models[i]->description);
    if (exported && models[GCOST_OLD]->format != models[GCOST_NEW]->format)
        gcost_add_note(notes, "The formats differ. Some changes may be the exporter's: ONNX "
                              "exports fold batch norm, and have no in-place operators.");
    return GCOST_OK;
}

/* A target that runs only one of the models stays, with the other's figures unknown: that is a
 * difference. One that runs neither is refused. */
static bool accept_pair(const gcost_estimate_pair *pair, gcost_notes *notes,
                        gcost_refusals *refusals)
{
    if (pair->of[GCOST_OLD].plan->refusal && pair->of[GCOST_NEW].plan->refusal)
        return gcost_accept_estimate(&pair->of[GCOST_NEW], notes, refusals);
    for (int side = 0; side < GCOST_SIDE_COUNT; side++) {
        gcost_error cause;
        if (gcost_require_estimate(&pair->of[side], notes, &cause) != GCOST_OK)
            gcost_add_note(notes, "The %s model cannot run on %s.", side_names[side],
                           cause.message);
    }
    return true;
}

static gcost_status estimate_sides(const gcost_diff_request *asked, gcost_difference *diff,
                                   gcost_notes *notes, gcost_error *err)
{
    gcost_arena *arena = notes->arena;
    gcost_plan_cache plans[GCOST_SIDE_COUNT] = {0};
    gcost_refusals refusals = asked->refusals;
    for (size_t i = 0; i < asked->targets.count; i++) {
        const gcost_target *target = &asked->targets.at[i];
        gcost_estimate_pair pair;
        for (int side = 0; side < GCOST_SIDE_COUNT; side++)
            GCOST_TRY(gcost_estimate_for(diff->sides[side].summary, target, &plans[side], arena,
                                         &pair.of[side], err));
        if (!accept_pair(&pair, notes, &refusals))
            continue;
        gcost_note_doubt(notes, target);
        if (!gcost_push(arena, &diff->estimates, pair))
            return gcost_out_of_memory(err);
    }
    if (asked->targets.count && !diff->estimates.count)
        return gcost_fail(err, GCOST_UNSUPPORTED, "%s", gcost_refusals_text(arena, &refusals));
    gcost_note_refusals(notes, &refusals);
    for (int side = 0; diff->estimates.count && side < GCOST_SIDE_COUNT; side++) {
        const gcost_estimate *first = &diff->estimates.at[0].of[side];
        if (!first->plan->refusal)
            GCOST_TRY(gcost_time_layers(&diff->sides[side], first, arena, err));
    }
    return GCOST_OK;
}

static gcost_status generate_pair(const gcost_diff_request *asked, gcost_target target,
                                  gcost_notes *notes, gcost_generated_pair *pair, gcost_error *err)
{
    for (int side = 0; side < GCOST_SIDE_COUNT; side++)
        GCOST_TRY(gcost_generate(asked->models[side], &asked->workload, asked->bindings, target,
                                 notes, &pair->of[side], err));
    const gcost_generated *old = &pair->of[GCOST_OLD], *new = &pair->of[GCOST_NEW];
    if (old->refusal || new->refusal || old->forecast.target.gpus == new->forecast.target.gpus)
        return GCOST_OK;
    const int fewer = old->forecast.target.gpus < new->forecast.target.gpus ? GCOST_OLD : GCOST_NEW;
    return gcost_generate(asked->models[fewer], &asked->workload, asked->bindings,
                          pair->of[!fewer].forecast.target, notes, &pair->of[fewer], err);
}

static gcost_status generate_sides(const gcost_diff_request *asked, gcost_difference *diff,
                                   gcost_notes *notes, gcost_error *err)
{
    gcost_arena *arena = notes->arena;
    gcost_refusals refusals = asked->refusals;
    diff->workload = asked->workload.text;
    for (size_t i = 0; i < asked->targets.count; i++) {
        const gcost_target *target = &asked->targets.at[i];
        gcost_generated_pair pair;
        GCOST_TRY(generate_pair(asked, *target, notes, &pair, err));
        if (pair.of[GCOST_OLD].refusal && pair.of[GCOST_NEW].refusal) {
            gcost_refuse(arena, &refusals, target, pair.of[GCOST_NEW].refusal);
            continue;
        }
        for (int side = 0; side < GCOST_SIDE_COUNT; side++) {
            const gcost_generated *of = &pair.of[side];
            if (of->refusal || of->forecast.would_fit)
                gcost_add_note(notes, "The %s model %s %s: %s.", side_names[side],
                               of->refusal ? "cannot run on" : "does not fit", target->device->id,
                               of->refusal ? of->refusal : of->forecast.would_fit);
        }
        gcost_note_doubt(notes, target);
        (void)gcost_push(arena, &diff->generations, pair);
    }
    GCOST_TRY(gcost_arena_status(arena, err));
    if (!diff->generations.count)
        return gcost_fail(err, GCOST_UNSUPPORTED, "%s", gcost_refusals_text(arena, &refusals));
    gcost_note_refusals(notes, &refusals);
    return GCOST_OK;
}

/* A generation needs no sizes from the user, so its layers are compared at guessed ones. */
static gcost_status summarize_at_any_size(const gcost_diff_request *asked, gcost_notes *notes,
                                          const gcost_summary **summaries, gcost_error *err)
{
    const gcost_status status = summarize_sides(asked, notes, summaries, err);
    if (status != GCOST_BAD_OPTION || !asked->workload.request.scenario ||
        asked->bindings.dims.count)
        return status;
    gcost_diff_request guessed = *asked;
    gcost_guess_dims(asked->models[GCOST_NEW], notes->arena, &guessed.bindings);
    return summarize_sides(&guessed, notes, summaries, err);
}

gcost_status gcost_run_diff(const gcost_diff_request *asked, gcost_difference *diff,
                            gcost_notes *notes, gcost_error *err)
{
    const gcost_model *const *models = asked->models;
    const gcost_summary *summaries[GCOST_SIDE_COUNT];
    GCOST_TRY(summarize_at_any_size(asked, notes, summaries, err));
    diff->inputs_differ = inputs_differ(summaries, notes->arena);
    diff->types = gcost_type_change_of(summaries[GCOST_OLD]->graph, summaries[GCOST_NEW]->graph,
                                       notes->arena);
    diff->rows = asked->rows;
    gcost_grouping by = diff->rows.by < 0 ? GCOST_BY_MODULE : (gcost_grouping)diff->rows.by;
    if (diff->rows.by < 0 &&
        (models[GCOST_OLD]->scopes.count > 1) != (models[GCOST_NEW]->scopes.count > 1)) {
        gcost_add_note(notes, "Only one of the files names its modules, so nodes are compared.");
        by = GCOST_BY_NODE;
    }
    const int depth = by == GCOST_BY_MODULE && diff->rows.depth > 0 ? diff->rows.depth : 0;
    for (int i = 0; i < GCOST_SIDE_COUNT; i++)
        GCOST_TRY(gcost_layers_of(summaries[i], by, depth, notes->arena, &diff->sides[i], err));
    GCOST_TRY((asked->workload.request.scenario ? generate_sides : estimate_sides)(asked, diff,
                                                                                   notes, err));
    return gcost_pair_layers(diff->sides, notes->arena, &diff->pairs, err);
}
