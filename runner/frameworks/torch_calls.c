/* The calls and the nodes are in the same order, but each list has entries that the other lacks,
 * and a loop's nodes stand in the graph once. */
#include "runner/frameworks/torch_calls.h"

#include "base/quantile.h"

#include <string.h>

/* The first run makes the list. Where a later one takes another path, its times are left out. */
void torch_observe(void *calls, const char *op, double seconds)
{
    torch_calls *o = calls;
    if (o->run == 0)
        (void)gcost_push(o->arena, &o->calls,
                         (torch_call){gcost_arena_string(o->arena, op),
                                      gcost_new_array(o->arena, double, o->runs)});
    const torch_call *call = o->next < o->calls.count ? &o->calls.at[o->next++] : NULL;
    if (call && call->seconds && strcmp(call->op, op) == 0)
        for (size_t run = o->run; run < o->runs; run++)
            call->seconds[run] = seconds;
}

typedef struct {
    GCOST_LIST(const gcost_node *) nodes;
    size_t calls, matched;
} operator_uses;

/* Where an operator is called as often as the graph has it, its calls and nodes pair up. */
static void match_by_count(torch_calls *o, const gcost_graph *graph)
{
    gcost_map operators = {0};
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const gcost_node *node = graph->nodes.at[i];
        operator_uses *uses = gcost_map_get(&operators, node->call->op->label);
        if (!uses && (uses = gcost_new(o->arena, operator_uses)))
            (void)gcost_map_put(o->arena, &operators, node->call->op->label, uses);
        if (uses)
            (void)gcost_push(o->arena, &uses->nodes, node);
    }
    for (size_t i = 0; i < o->calls.count; i++) {
        operator_uses *uses = gcost_map_get(&operators, o->calls.at[i].op);
        if (uses)
            uses->calls++;
    }
    for (size_t i = 0; i < o->calls.count; i++) {
        operator_uses *uses = gcost_map_get(&operators, o->calls.at[i].op);
        if (uses && uses->nodes.at && uses->calls == uses->nodes.count)
            o->calls.at[i].node = uses->nodes.at[uses->matched++];
    }
}

static const gcost_node *first_between(const gcost_graph *graph, const char *op, size_t begin,
                                       size_t end, bool repeated_only)
{
    for (size_t id = begin; id < end; id++) {
        const gcost_node *node = graph->nodes.at[id];
        if (strcmp(node->call->op->label, op) == 0 &&
            !(repeated_only && gcost_dim_is(node->runs, 1)))
            return node;
    }
    return NULL;
}

/* Any other call takes the next such node before the next pair, or else goes round a loop. */
static void match_the_rest(torch_calls *o, const gcost_graph *graph)
{
    size_t begin = 0, cursor = 0, next_pair = 0;
    for (size_t i = 0; i < o->calls.count; i++) {
        torch_call *call = &o->calls.at[i];
        if (call->node) {
            begin = cursor = call->node->id + 1;
            continue;
        }
        while (next_pair <= i || (next_pair < o->calls.count && !o->calls.at[next_pair].node))
            next_pair++;
        const size_t end =
            next_pair < o->calls.count ? o->calls.at[next_pair].node->id : graph->nodes.count;
        call->node = first_between(graph, call->op, cursor, end, false);
        call->node = call->node ? call->node : first_between(graph, call->op, begin, cursor, true);
        cursor = call->node ? call->node->id + 1 : cursor;
    }
}

gcost_status torch_kernels_of(torch_calls *o, const gcost_graph *graph,
                              gcost_timed_kernels *kernels, gcost_error *err)
{
    gcost_arena *arena = o->arena;
    size_t *place = gcost_new_array(arena, size_t, graph->nodes.count); /* counting from 1 */
    GCOST_TRY(gcost_arena_status(arena, err));
    match_by_count(o, graph);
    match_the_rest(o, graph);

    double start_s = 0;
    for (size_t i = 0; i < o->calls.count; i++) {
        const torch_call *call = &o->calls.at[i];
        gcost_timed_kernel kernel = {call->node ? call->node->call->name : call->op, call->op,
                                     .start_s = start_s,
                                     .duration_s = gcost_quantile(call->seconds, o->runs, 0.5)};
        start_s += kernel.duration_s;
        if (call->node && place[call->node->id]) {
            kernels->at[place[call->node->id] - 1].duration_s += kernel.duration_s;
            continue;
        }
        if (call->node)
            (void)gcost_push(arena, &kernel.nodes, call->node->id);
        if (gcost_push(arena, kernels, kernel) && call->node)
            place[call->node->id] = kernels->count;
    }
    return gcost_arena_status(arena, err);
}
