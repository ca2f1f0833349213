/* Keeps a smaller input from passing for a smaller model. */
#include "gate/sides.h"
#include "ir/description.h"
#include "ir/tensor_text.h"
#include "scenarios/free_axes.h"
#include "scenarios/same_inputs.h"

#include <inttypes.h>

/* The first of the thresholds whose figure depends on the inputs' sizes, or NULL. */
static const char *sized_key(const gcost_checker *checker, const gcost_gate *gate,
                             const gcost_threshold *thresholds)
{
    for (gcost_budget_key key = 0; key < GCOST_BUDGET_KEY_COUNT; key++)
        if (gcost_depends_on_inputs(gate, key) && thresholds[key].set &&
            !checker->asked.measured[key].set)
            return gcost_budget_names[key];
    return NULL;
}

/* One of the entry's dimensions that the model lacks, and that `other` has if that is not NULL. */
static const char *lacked_dim(const gcost_gate *gate, const gcost_model *model, const bool *other,
                              gcost_arena *arena)
{
    gcost_bindings own = gate->bindings;
    own.dims_found = gcost_new_array(arena, bool, own.dims.count + 1);
    if (!own.dims_found || gcost_find_dims(model, &own, NULL) != GCOST_OK)
        arena->failed = true;
    for (size_t i = 0; !arena->failed && i < own.dims.count; i++)
        if (!own.dims_found[i] && (other ? other[i] : !gcost_is_batch_name(own.dims.at[i].name)))
            return own.dims.at[i].name;
    return NULL;
}

static const char *sizes_advice(const gcost_gate *gate, const gcost_graph *graph, size_t input,
                                int axis, gcost_arena *arena)
{
    const gcost_tensor *tensor = graph->inputs.at[input];
    if (gcost_format_of(graph->model)->input_sizes == GCOST_SIZES_TRACED)
        return gcost_arena_printf(arena,
                                  gate->entry->node ? "shapes: {\"%s\": %s}" : "--shape %s:%s",
                                  tensor->name, gcost_shape_text(tensor->shape).text);
    return gcost_arena_printf(
        arena, gate->entry->node ? "dims: {\"%s:%d\": %" PRId64 "}" : "--dim %s:%d=%" PRId64,
        tensor->name, axis, tensor->shape->dim[axis].size);
}

/* A built model runs at a usual length, which is no ground for a verdict. */
static gcost_status demand_sequence(const gcost_gate *gate, const gcost_model *model,
                                    const char *key, gcost_arena *arena, gcost_error *err)
{
    if (!key || model->description->main.signal_rank ||
        gcost_gives_axis(&gate->bindings, model, 0, 1, arena))
        return gcost_arena_status(arena, err);
    return gcost_fail(
        err, GCOST_BAD_OPTION,
        "%s: %s depends on the number of tokens. Give the length that you serve:\n%s%s",
        model->name, key, gate->entry->node ? "dims: {sequence: N}" : "--dim sequence=N",
        !model->description->main.cached ? ""
        : gate->entry->node
            ? "\nFor a generation's times, price or fit, give `prompt_tokens` and `new_tokens`"
            : "\nFor a generation's times, price or fit, give --prompt-tokens and --new-tokens");
}

gcost_status gcost_refuse_example_sizes(const gcost_checker *checker, const gcost_gate *gate,
                                        const gcost_graph *graph, bool anchored, gcost_arena *arena,
                                        gcost_error *err)
{
    const gcost_model *model = graph->model;
    const char *fixed = sized_key(checker, gate, gate->budget.most);
    if (model->description)
        return demand_sequence(
            gate, model, fixed ? fixed : sized_key(checker, gate, gate->budget.growth), arena, err);
    size_t input = 0;
    int axis = 0;
    if ((!fixed && !sized_key(checker, gate, gate->budget.growth)) ||
        !gcost_find_example_axis(model, &gate->bindings, arena, &input, &axis))
        return gcost_arena_status(arena, err);
    /* PyTorch's files keep no names, so a size meant for all of an entry's models misses them. */
    const char *lacked = lacked_dim(gate, model, NULL, arena);
    if (lacked)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "%s has no dimension '%s', and would be checked at its size at "
                          "export. Give its free axis '%s:%d' a size too",
                          model->name, lacked, graph->inputs.at[input]->name, axis);
    if (!fixed || anchored)
        return gcost_arena_status(arena, err);
    return gcost_fail(err, GCOST_BAD_OPTION,
                      "%s: %s would be judged at the size of the example that it was exported "
                      "with, which the next export can shrink. Give the size that you serve; the "
                      "example's is\n%s",
                      model->name, fixed, sizes_advice(gate, graph, input, axis, arena));
}

static const char *inputs_text(gcost_arena *arena, const gcost_summary *summary)
{
    return gcost_inputs_text(arena, summary->graph);
}

/* A smaller example is judged at the base's. Once merged it is the base, so it loosens the budget.
 */
static gcost_status keep_example(gcost_checker *checker, const gcost_gate *gate,
                                 const gcost_bindings *bindings, gcost_sides *sides,
                                 const gcost_summary **now, gcost_error *err)
{
    const gcost_summary *before = NULL, *own = *now;
    size_t input = 0;
    int axis = 0;
    if (!gcost_find_example_axis(own->graph->model, bindings, &sides->arena, &input, &axis) ||
        gcost_summarize_shared(sides->models[GCOST_OLD], bindings, &sides->arena, &before, NULL) !=
            GCOST_OK)
        return gcost_refuse_example_sizes(checker, gate, own->graph, false, &sides->arena, err);
    const bool anchored =
        gcost_enlarge_inputs(&gate->bindings, before->graph, false, &sides->arena, now);
    if (*now != own && sized_key(checker, gate, gate->budget.most)) {
        const char *name = gcost_arena_string(checker->arena, own->graph->model->name);
        gcost_add_loosening(checker,
                            (gcost_loosening){name, "the export's example",
                                              inputs_text(checker->arena, before),
                                              inputs_text(checker->arena, own)},
                            name);
    }
    return gcost_refuse_example_sizes(checker, gate, own->graph, anchored, &sides->arena, err);
}

gcost_status gcost_match_inputs(gcost_checker *checker, const gcost_gate *gate, gcost_sides *sides,
                                const gcost_summary **summaries, gcost_error *err)
{
    gcost_arena *arena = &sides->arena;
    const gcost_summary **old = &summaries[GCOST_OLD], **new = &summaries[GCOST_NEW];
    /* A dimension that only the old model has is still a mistake in the entry. */
    gcost_bindings bindings = gate->bindings;
    bindings.dims_found = gcost_new_array(arena, bool, bindings.dims.count + 1);
    GCOST_TRY(gcost_arena_status(arena, err));
    GCOST_TRY(keep_example(checker, gate, &bindings, sides, new, err));
    GCOST_TRY(gcost_summarize_like(sides->models[GCOST_OLD], &bindings, (*new)->graph, true, arena,
                                   old, err));
    const char *growing = sized_key(checker, gate, gate->budget.growth);
    const char *lacked = lacked_dim(gate, sides->models[GCOST_NEW], bindings.dims_found, arena);
    const char *key = growing  ? growing
                      : lacked ? sized_key(checker, gate, gate->budget.most)
                               : NULL;
    if (!key || !gcost_has_smaller_input((*new)->graph, (*old)->graph, arena))
        return gcost_arena_status(arena, err);
    (void)gcost_enlarge_inputs(&gate->bindings, (*old)->graph, true, arena, new);
    if (!gcost_has_smaller_input((*new)->graph, (*old)->graph, arena))
        return gcost_arena_status(arena, err);
    return gcost_fail(err, GCOST_NO_VALUE,
                      "its inputs are %s, and at the base were %s. Neither version runs at the "
                      "other's, so %s cannot be compared. Export it with those sizes free, or "
                      "change its entry",
                      inputs_text(arena, *new), inputs_text(arena, *old), key);
}
