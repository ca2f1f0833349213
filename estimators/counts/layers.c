#include "estimators/counts/layers.h"

#include <math.h>

static bool stands_alone(const gcost_summary *summary, const gcost_node *node)
{
    const gcost_costs costs = gcost_node_costs(summary, node->id);
    const gcost_figure *of = costs.of;
    if (node->call->scope->parent)
        return false;
    if (of[GCOST_MACS].size || of[GCOST_MACS].incomplete || of[GCOST_PARAMETERS].size)
        return true;
    return summary->graph->model->scopes.count == 1 &&
           (of[GCOST_FLOPS].size || of[GCOST_MOVED_BYTES].size);
}

static gcost_costs without_weights(gcost_costs costs)
{
    for (int metric = GCOST_PARAMETERS; metric <= GCOST_WEIGHT_BYTES; metric++)
        costs.of[metric] = (gcost_figure){0};
    return costs;
}

/* Empties the root's row, and deals its nodes and weights out again. */
static gcost_status split_root(gcost_layers *layers, size_t root, gcost_arena *arena,
                               gcost_error *err)
{
    const gcost_summary *summary = layers->summary;
    const gcost_graph *graph = summary->graph;
    gcost_breakdown *breakdown = &layers->breakdown;
    size_t *of_group =
        gcost_new_array(arena, size_t, graph->training ? graph->training->group_count : 1);
    GCOST_TRY(gcost_arena_status(arena, err));
    breakdown->rows.at[root] = (gcost_row){breakdown->rows.at[root].name};
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const gcost_node *node = graph->nodes.at[i];
        if (breakdown->row_of[i] != root)
            continue;
        size_t *shared = node->training ? &of_group[node->training->group] : NULL;
        if (shared && *shared) {
            breakdown->row_of[i] = *shared - 1;
        } else if (stands_alone(summary, node)) {
            if (shared)
                *shared = breakdown->rows.count + 1;
            breakdown->row_of[i] = breakdown->rows.count;
            if (!gcost_push(arena, &breakdown->rows,
                            (gcost_row){node->call->name, node->call->op->label, node}))
                return gcost_out_of_memory(err);
        }
        gcost_row *row = &breakdown->rows.at[breakdown->row_of[i]];
        const gcost_costs costs = without_weights(gcost_node_costs(summary, i));
        row->node_count++;
        gcost_costs_add(&row->costs, &costs);
    }
    for (size_t i = 0; i < graph->weights.count; i++) {
        const gcost_weight *weight = &graph->weights.at[i];
        if (!weight->reader || weight->scope->parent)
            continue;
        const size_t reader = breakdown->row_of[weight->reader->id];
        const gcost_costs costs = gcost_weight_costs(weight);
        gcost_costs_add(&breakdown->rows.at[reader < layers->first_node_row ? root : reader].costs,
                        &costs);
    }
    return GCOST_OK;
}

/* A module whose class the file does not give is known by its heaviest operator or, if it does no
 * arithmetic, by one that reads its parameters. */
static gcost_status name_types(gcost_layers *layers, gcost_arena *arena, gcost_error *err)
{
    const gcost_graph *graph = layers->summary->graph;
    int64_t *most = gcost_new_array(arena, int64_t, layers->breakdown.rows.count);
    GCOST_TRY(gcost_arena_status(arena, err));
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const gcost_call *call = graph->nodes.at[i]->call;
        const size_t row = layers->breakdown.row_of[i];
        const gcost_costs costs = gcost_node_costs(layers->summary, i);
        const gcost_figure *of = costs.of;
        const int64_t flops =
            of[GCOST_FLOPS].size ? of[GCOST_FLOPS].size : of[GCOST_PARAMETERS].size > 0;
        if (call->scope->parent && flops > most[row] &&
            (most[row] || !layers->breakdown.rows.at[row].type)) {
            most[row] = flops;
            layers->breakdown.rows.at[row].type = call->op->label;
        }
    }
    return GCOST_OK;
}

gcost_status gcost_layers_of(const gcost_summary *summary, gcost_grouping by, int depth,
                             gcost_arena *arena, gcost_layers *layers, gcost_error *err)
{
    *layers = (gcost_layers){.summary = summary};
    GCOST_TRY(gcost_break_down(summary, by, depth, arena, &layers->breakdown, err));
    layers->first_node_row = by == GCOST_BY_NODE ? 0 : layers->breakdown.rows.count;
    if (by != GCOST_BY_MODULE)
        return GCOST_OK;
    if (!depth)
        GCOST_TRY(name_types(layers, arena, err));
    for (size_t i = 0; i < summary->graph->nodes.count; i++)
        if (!summary->graph->nodes.at[i]->call->scope->parent)
            return split_root(layers, layers->breakdown.row_of[i], arena, err);
    return GCOST_OK;
}

gcost_status gcost_time_layers(gcost_layers *layers, const gcost_estimate *estimate,
                               gcost_arena *arena, gcost_error *err)
{
    layers->estimate = estimate;
    layers->times = gcost_time_rows(estimate, &layers->breakdown, arena);
    return gcost_arena_status(arena, err);
}

double gcost_known_latency_s(const gcost_estimate *estimate)
{
    const bool known =
        estimate && estimate->plan->certainty >= GCOST_BOUND && !estimate->plan->refusal;
    return known ? estimate->prediction.latency_s : NAN;
}

double gcost_known_usd_per_million(const gcost_estimate *estimate)
{
    if (!estimate || gcost_usd_per_hour(&estimate->target) <= 0)
        return NAN;
    return gcost_usd_per_million(&estimate->target, gcost_known_latency_s(estimate));
}
