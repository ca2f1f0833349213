#include "estimators/counts/breakdown.h"

#include <string.h>

const char *const gcost_grouping_names[] = {"node", "op", "module", NULL};

typedef struct {
    gcost_breakdown *breakdown;
    gcost_arena *arena;
    size_t *place;    /* by operator or scope id: its row's index plus one */
    gcost_map labels; /* an operator of two opsets is one row */
} grouping;

static size_t add_row(grouping *groups, const char *name, const char *type)
{
    (void)gcost_push(groups->arena, &groups->breakdown->rows, (gcost_row){name, type});
    return groups->breakdown->rows.count;
}

static size_t module_row(grouping *groups, const gcost_scope *scope)
{
    while (groups->breakdown->depth && scope->depth > groups->breakdown->depth)
        scope = scope->parent;
    if (!groups->place[scope->id])
        groups->place[scope->id] =
            add_row(groups, scope->parent ? scope->path : "(root)", scope->class_name);
    return groups->place[scope->id] - 1;
}

static size_t operator_row(grouping *groups, const gcost_operator *op)
{
    /* Training adds operators that the model does not list. */
    size_t *place =
        op->id == SIZE_MAX ? gcost_map_get(&groups->labels, op->label) : &groups->place[op->id];
    if (!place && !(place = gcost_new(groups->arena, size_t)))
        return 0;
    if (!*place) {
        const size_t *known = gcost_map_get(&groups->labels, op->label);
        *place = known ? *known : add_row(groups, op->label, NULL);
        (void)gcost_map_put(groups->arena, &groups->labels, op->label, place);
    }
    return *place - 1;
}

static size_t row_of(grouping *groups, const gcost_node *node)
{
    const gcost_call *call = node->call;
    if (groups->breakdown->by == GCOST_BY_NODE && node->training) {
        size_t *place = &groups->place[node->training->group];
        *place = *place ? *place : add_row(groups, call->name, call->op->label);
        return *place - 1;
    }
    if (groups->breakdown->by == GCOST_BY_NODE)
        return add_row(groups, call->name, call->op->label) - 1;
    return groups->breakdown->by == GCOST_BY_OP ? operator_row(groups, call->op)
                                                : module_row(groups, call->scope);
}

/* A weight belongs to the module that owns it, which need not be the one that reads it. */
static gcost_status place_weights(grouping *groups, const gcost_graph *graph, gcost_error *err)
{
    gcost_breakdown *breakdown = groups->breakdown;
    for (size_t i = 0; i < breakdown->rows.count; i++)
        for (int metric = GCOST_PARAMETERS; metric <= GCOST_WEIGHT_BYTES; metric++)
            breakdown->rows.at[i].costs.of[metric] = (gcost_figure){0};
    for (size_t i = 0; i < graph->weights.count; i++) {
        const gcost_weight *weight = &graph->weights.at[i];
        if (!weight->reader)
            continue;
        const size_t row = module_row(groups, weight->scope);
        GCOST_TRY(gcost_arena_status(groups->arena, err));
        const gcost_costs costs = gcost_weight_costs(weight);
        gcost_costs_add(&breakdown->rows.at[row].costs, &costs);
    }
    return GCOST_OK;
}

static const char *type_of(const gcost_stored *stored)
{
    return stored->format && stored->format->name ? stored->format->name
                                                  : gcost_dtype_name(stored->dtype);
}

/* "q4_k, float32" */
static const char *with_type(gcost_arena *arena, const char *types, const char *type)
{
    for (const char *at = types; at && (at = strstr(at, type)); at++)
        if ((at == types || at[-1] == ' ') && strchr(",", at[strlen(type)]))
            return types;
    return types ? gcost_arena_printf(arena, "%s, %s", types, type) : type;
}

/* Where there is no graph, a tensor stands for a node and its type for an operator. Each stored
 * tensor is then a weight, in the same order. */
static gcost_status break_down_weights(grouping *groups, const gcost_graph *graph, gcost_error *err)
{
    gcost_breakdown *breakdown = groups->breakdown;
    if (breakdown->by != GCOST_BY_OP && !breakdown->depth)
        gcost_reserve(groups->arena, &breakdown->rows, graph->weights.count);
    for (size_t i = 0; i < graph->weights.count; i++) {
        const gcost_stored *stored = graph->model->stored.at[i];
        const char *type = type_of(stored);
        size_t index = 0;
        if (breakdown->by == GCOST_BY_MODULE)
            index = module_row(groups, stored->scope);
        else if (breakdown->by == GCOST_BY_NODE)
            index = add_row(groups, stored->name, NULL) - 1;
        while (breakdown->by == GCOST_BY_OP && index < breakdown->rows.count &&
               strcmp(breakdown->rows.at[index].name, type) != 0)
            index++;
        if (index == breakdown->rows.count)
            (void)add_row(groups, type, NULL);
        GCOST_TRY(gcost_arena_status(groups->arena, err));
        gcost_row *row = &breakdown->rows.at[index];
        gcost_costs costs = gcost_weight_costs(&graph->weights.at[i]);
        for (int metric = 0; metric < GCOST_SUMMED_COUNT; metric++)
            costs.of[metric].incomplete |= !gcost_is_of_weights((gcost_metric)metric);
        gcost_costs_add(&row->costs, &costs);
        if (breakdown->by != GCOST_BY_OP &&
            (!row->type || graph->weights.at[i].kind == GCOST_PARAMETER))
            row->type = with_type(groups->arena, row->type, type);
    }
    return gcost_arena_status(groups->arena, err);
}

gcost_status gcost_break_down(const gcost_summary *summary, gcost_grouping by, int depth,
                              gcost_arena *arena, gcost_breakdown *breakdown, gcost_error *err)
{
    const gcost_graph *graph = summary->graph;
    *breakdown = (gcost_breakdown){.graph = graph,
                                   .by = by,
                                   .depth = depth,
                                   .row_of = gcost_new_array(arena, size_t, graph->nodes.count)};
    /* A list that grows leaves each smaller copy in the arena. One more row is for "(unused)". */
    if (by == GCOST_BY_NODE) {
        breakdown->rows.capacity = graph->nodes.count + 1;
        breakdown->rows.at = gcost_new_array(arena, gcost_row, breakdown->rows.capacity);
    }
    grouping groups = {breakdown, arena,
                       gcost_new_array(arena, size_t,
                                       graph->model->operators.count + graph->model->scopes.count +
                                           (graph->training ? graph->training->group_count : 0))};
    GCOST_TRY(gcost_arena_status(arena, err));
    if (graph->model->no_graph)
        return break_down_weights(&groups, graph, err);
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const gcost_node *node = graph->nodes.at[i];
        breakdown->row_of[i] = row_of(&groups, node);
        GCOST_TRY(gcost_arena_status(arena, err));
        gcost_row *row = &breakdown->rows.at[breakdown->row_of[i]];
        if ((node->live || by == GCOST_BY_NODE) && gcost_phase_of(node) == GCOST_FORWARD_PHASE)
            row->node = node;
        row->node_count++;
        const gcost_costs costs = gcost_node_costs(summary, i);
        gcost_costs_add(&row->costs, &costs);
    }
    if (by == GCOST_BY_MODULE)
        GCOST_TRY(place_weights(&groups, graph, err));
    if (summary->unused.of[GCOST_WEIGHT_BYTES].size || summary->unused.of[GCOST_PARAMETERS].size)
        (void)gcost_push(arena, &breakdown->rows,
                         (gcost_row){.name = "(unused)", .costs = summary->unused});
    return gcost_arena_status(arena, err);
}

const size_t *gcost_rows_in(const gcost_breakdown *breakdown, const gcost_graph *graph,
                            gcost_arena *arena)
{
    const gcost_graph *own = breakdown->graph;
    if (graph == own || !graph->training)
        return breakdown->row_of;
    size_t *of_group = gcost_new_array(arena, size_t, own->training->group_count);
    size_t *of_node = gcost_new_array(arena, size_t, graph->nodes.count);
    if (!of_group || !of_node)
        return NULL;
    for (size_t i = 0; i < own->nodes.count; i++)
        of_group[own->nodes.at[i]->training->group] = breakdown->row_of[i];
    for (size_t i = 0; i < graph->nodes.count; i++)
        of_node[i] = of_group[graph->nodes.at[i]->training->group];
    return of_node;
}

/* The least depth at which no module has more than four rows' share of the FLOPs or, where there
 * is no graph, of the weights' bytes. */
int gcost_telling_depth(const gcost_graph *graph, size_t rows, gcost_arena *arena)
{
    const gcost_model *model = graph->model;
    double *flops = gcost_new_array(arena, double, model->scopes.count);
    double heaviest[GCOST_MAX_NESTING + 1] = {0};
    for (size_t i = 0; flops && i < graph->nodes.count; i++) {
        const gcost_node *node = graph->nodes.at[i];
        const gcost_dim count = gcost_node_flops(node);
        if (node->live && gcost_is_known(count))
            flops[node->call->scope->id] += (double)count.size;
    }
    for (size_t i = 0; flops && model->no_graph && i < graph->weights.count; i++)
        flops[graph->weights.at[i].scope->id] += (double)graph->weights.at[i].bytes.size;
    int deepest = 0;
    for (size_t i = model->scopes.count; flops && i-- > 0;) {
        const gcost_scope *scope = model->scopes.at[i];
        if (scope->parent)
            flops[scope->parent->id] += flops[i];
        if (flops[i] > heaviest[scope->depth])
            heaviest[scope->depth] = flops[i];
        deepest = scope->depth > deepest ? scope->depth : deepest;
    }
    int depth = deepest > 0;
    while (depth < deepest && heaviest[depth] * (double)rows > 4 * heaviest[0])
        depth++;
    return depth;
}
