#include "report/gaps.h"

#include "base/suggest.h"
#include "report/formats/json.h"

#include <string.h>

typedef struct {
    const gcost_gap *gap;
    size_t count;
} cause;
typedef GCOST_LIST(cause *) causes;

static const char *key_of(const gcost_gap *gap)
{
    if (gap->kind == GCOST_GAP_OPERATOR)
        return gap->node->call->op->label;
    return gap->tensor ? gap->tensor : "";
}

static bool is_bound(const gcost_gap *gap)
{
    return gap->kind == GCOST_GAP_BOUND || gap->kind == GCOST_GAP_BRANCH ||
           gap->kind == GCOST_GAP_SPARSE;
}

/* One for each operator or tensor; those that leave figures incomplete first. */
static causes distinct_causes(const gcost_graph *graph, bool bounds_too, gcost_arena *arena)
{
    causes found = {0};
    gcost_map seen = {0};
    for (int bounds = 0; bounds <= bounds_too; bounds++) {
        for (size_t i = 0; i < graph->gaps.count; i++) {
            const gcost_gap *gap = &graph->gaps.at[i];
            if (is_bound(gap) != bounds)
                continue;
            cause *known = gcost_map_get(&seen, key_of(gap));
            if (!known) {
                known = gcost_arena_copy(arena, &(cause){gap}, 1, sizeof(cause));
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
            gcost_shape_open_axes(&out->shape) != 1)
            tail = "=AxBx...";
    }
    return gcost_arena_printf(
        arena, " %s with --%s %s%s.", gap->kind == GCOST_GAP_BRANCH ? "Choose" : "Give it",
        gap->is_input ? "value" : "assume",
        gcost_shell_word(arena, gcost_arena_printf(arena, "%s%s", gap->tensor, tail)),
        gap->kind == GCOST_GAP_BRANCH ? " or 0" : "");
}

static const char *sentence(const cause *found, gcost_arena *arena)
{
    static const char *const faults[] = {
        [GCOST_GAP_LENGTH] = "A size at '%s' (%s) depends on the data.%s",
        [GCOST_GAP_TRIPS] = "The trip count of '%s' (%s) depends on the data.%s",
        [GCOST_GAP_BOUND] = "A size at '%s' (%s) depends on the data, and is taken at its most.%s",
        [GCOST_GAP_BRANCH] = "'%s' (%s) depends on the data, and its heavier branch is taken.%s",
        [GCOST_GAP_SPARSE] = "'%s' (%s) reads a sparse tensor, which is taken to be full.%s"};
    const gcost_call *call = found->gap->node->call;
    if (found->gap->kind != GCOST_GAP_OPERATOR)
        return gcost_arena_printf(arena, faults[found->gap->kind], call->name, call->op->label,
                                  remedy(found->gap, arena));
    if (found->count == 1)
        return gcost_arena_printf(arena, "The operator %s is unknown (node '%s').", call->op->label,
                                  call->name);
    return gcost_arena_printf(arena, "The operator %s is unknown (%zu nodes, from '%s').",
                              call->op->label, found->count, call->name);
}

void gcost_explain_gaps(const gcost_graph *graph, bool bounds_too, gcost_arena *arena,
                        gcost_strings *lines)
{
    const causes found = distinct_causes(graph, bounds_too, arena);
    for (size_t i = 0; i < found.count; i++)
        (void)gcost_push(arena, lines, sentence(found.at[i], arena));
}

json_t *gcost_json_gaps(const gcost_graph *graph)
{
    static const char *const kinds[] = {"operator", "length", "trips", "bound", "branch", "bound"};
    gcost_arena arena = {0};
    const causes found = distinct_causes(graph, true, &arena);
    json_t *list = json_array();
    for (size_t i = 0; i < found.count; i++) {
        const gcost_gap *gap = found.at[i]->gap;
        gcost_json_append(&list, json_pack("{ss so so so sI so}", "kind", kinds[gap->kind], "node",
                                           gcost_json_text(gap->node->call->name), "op",
                                           gcost_json_text(gap->node->call->op->label), "tensor",
                                           gcost_json_text(gap->tensor), "count",
                                           (json_int_t)found.at[i]->count, "message",
                                           gcost_json_text(sentence(found.at[i], &arena))));
    }
    if (arena.failed)
        gcost_json_append(&list, NULL);
    gcost_arena_free(&arena);
    return list;
}

void gcost_page_gaps(gcost_page *page, const gcost_graph *graph, bool incomplete, bool bounded)
{
    enum { MOST_SHOWN = 5 };
    gcost_strings lines = {0};
    /* What leaves figures incomplete is not to be lost among mere bounds. */
    if (incomplete || bounded)
        gcost_explain_gaps(graph, !incomplete, page->arena, &lines);
    if (incomplete)
        gcost_page_banner(page, GCOST_BAD,
                          "INCOMPLETE: figures marked >= or ? leave out what is unknown.");
    else if (bounded)
        gcost_page_banner(page, GCOST_WARNING, "Figures marked <= are upper bounds.");
    if (incomplete && !lines.count)
        gcost_page_banner(page, GCOST_WARNING,
                          "Some tensors hold strings, or have a type that the file does not give.");
    for (size_t i = 0; i < lines.count && i < MOST_SHOWN; i++)
        gcost_page_banner(page, GCOST_WARNING, lines.at[i]);
    if (lines.count > MOST_SHOWN)
        gcost_page_banner(page, GCOST_WARNING,
                          gcost_arena_printf(page->arena, "--format json lists %zu more causes.",
                                             lines.count - MOST_SHOWN));
    for (size_t i = 0; i < graph->assumptions.count; i++)
        gcost_page_banner(page, GCOST_PLAIN,
                          gcost_arena_printf(page->arena, "Assumed: %s", graph->assumptions.at[i]));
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

void gcost_page_summary_gaps(gcost_page *page, const gcost_summary *summary)
{
    const gcost_certainty least = gcost_least_certainty(summary);
    gcost_page_gaps(page, summary->graph, least == GCOST_UNKNOWN, least == GCOST_BOUND);
}
