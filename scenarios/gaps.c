#include "scenarios/gaps.h"

#include "base/suggest.h"
#include "ir/training.h"

#include <string.h>

static const char *key_of(const gcost_gap *gap)
{
    if (gap->kind == GCOST_GAP_OPERATOR || gap->kind == GCOST_GAP_GRADIENT)
        return gap->node->call->op->label;
    return gap->tensor ? gap->tensor : "";
}

static bool is_bound(const gcost_gap *gap)
{
    return gap->kind == GCOST_GAP_BOUND || gap->kind == GCOST_GAP_BRANCH ||
           gap->kind == GCOST_GAP_SPARSE;
}

gcost_causes gcost_causes_of(const gcost_graph *graph, bool bounds_too, gcost_arena *arena)
{
    gcost_causes found = {0};
    gcost_map seen = {0};
    for (int bounds = 0; bounds <= bounds_too; bounds++) {
        for (size_t i = 0; i < graph->gaps.count; i++) {
            const gcost_gap *gap = &graph->gaps.at[i];
            if (is_bound(gap) != bounds)
                continue;
            gcost_cause *known = gcost_map_get(&seen, key_of(gap));
            if (!known) {
                known = gcost_arena_copy(arena, &(gcost_cause){gap}, 1, sizeof(gcost_cause));
                if (!known || !gcost_push(arena, &found, known))
                    return found;
                (void)gcost_map_put(arena, &seen, key_of(gap), known);
            }
            known->count++;
        }
    }
    return found;
}

static const char *remedy(const gcost_gap *gap, gcost_arena *arena)
{
    if (!*key_of(gap))
        return "";
    if (gap->kind == GCOST_GAP_SPARSE)
        return gcost_arena_printf(
            arena, " Give its number of values with --assume %s.",
            gcost_shell_word(arena, gcost_arena_printf(arena, "%s=N", gap->tensor)));
    const char *tail = "=N";
    if (gap->kind == GCOST_GAP_BRANCH)
        tail = "=1";
    for (size_t i = 0; gap->kind == GCOST_GAP_LENGTH && i < gap->node->out_count; i++) {
        const gcost_tensor *out = gap->node->out[i];
        if (out->name == gap->tensor && out->kind == GCOST_TENSOR &&
            gcost_shape_open_axes(out->shape) != 1)
            tail = "=AxBx...";
    }
    return gcost_arena_printf(
        arena, " %s with --%s %s%s.", gap->kind == GCOST_GAP_BRANCH ? "Choose" : "Give it",
        gap->is_input ? "value" : "assume",
        gcost_shell_word(arena, gcost_arena_printf(arena, "%s%s", gap->tensor, tail)),
        gap->kind == GCOST_GAP_BRANCH ? " or 0" : "");
}

const char *gcost_cause_text(const gcost_cause *cause, gcost_arena *arena)
{
    static const char *const faults[] = {
        [GCOST_GAP_LENGTH] = "A size at '%s' (%s) depends on the data.%s",
        [GCOST_GAP_TRIPS] = "The trip count of '%s' (%s) depends on the data.%s",
        [GCOST_GAP_BOUND] =
            "A size at '%s' (%s) depends on the data, so its upper bound is used.%s",
        [GCOST_GAP_BRANCH] = "'%s' (%s) depends on the data, and its heavier branch is taken.%s",
        [GCOST_GAP_SPARSE] = "'%s' (%s) reads a sparse tensor, which is taken to be full.%s"};
    const gcost_call *call = cause->first->node->call;
    if (cause->first->kind == GCOST_GAP_GRADIENT)
        return gcost_arena_printf(
            arena, "The operator %s has no gradient rule%s (node '%s').", call->op->label,
            cause->first->node->training->repeated ? " inside a loop or an undecided branch" : "",
            call->name);
    if (cause->first->kind != GCOST_GAP_OPERATOR)
        return gcost_arena_printf(arena, faults[cause->first->kind], call->name, call->op->label,
                                  remedy(cause->first, arena));
    if (cause->count == 1)
        return gcost_arena_printf(arena, "The operator %s is unknown (node '%s').", call->op->label,
                                  call->name);
    return gcost_arena_printf(arena, "The operator %s is unknown (%zu nodes, from '%s').",
                              call->op->label, cause->count, call->name);
}

void gcost_explain_gaps(const gcost_graph *graph, bool bounds_too, gcost_arena *arena,
                        gcost_strings *lines)
{
    const gcost_causes found = gcost_causes_of(graph, bounds_too, arena);
    for (const char *line = graph->model->no_graph; line && *line;) {
        const size_t length = strcspn(line, "\n");
        (void)gcost_push(arena, lines, gcost_arena_text(arena, line, length));
        line += length + (line[length] != '\0');
    }
    for (size_t i = 0; i < found.count; i++)
        (void)gcost_push(arena, lines, gcost_cause_text(found.at[i], arena));
}

gcost_certainty gcost_least_certainty(const gcost_summary *summary)
{
    gcost_certainty least = GCOST_EXACT;
    for (int i = 0; i < GCOST_METRIC_COUNT; i++) {
        if (summary->total[i].incomplete)
            return GCOST_UNKNOWN;
        least = summary->total[i].bounded ? GCOST_BOUND : least;
    }
    return least;
}
