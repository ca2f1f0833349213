#include "report/analysis.h"
#include "report/formats/json.h"
#include "report/formats/json_stream.h"
#include "report/gaps.h"
#include "report/training.h"

static void set_costs(json_t **object, const gcost_costs *costs, bool all)
{
    bool bounded = false;
    for (int i = 0; i < GCOST_SUMMED_COUNT; i++) {
        if (all || (i != GCOST_TRAINABLE_PARAMETERS && i != GCOST_BUFFERS))
            gcost_json_set(object, gcost_metric_name((gcost_metric)i),
                           gcost_json_figure(costs->of[i]));
        bounded = bounded || costs->of[i].bounded;
    }
    const double intensity = gcost_intensity(costs);
    gcost_json_set(object, "arithmetic_intensity",
                   intensity < 0 ? json_null() : gcost_json_real(intensity));
    if (bounded)
        gcost_json_set(object, "upper_bound", json_true());
}

json_t *gcost_json_row(const gcost_row *row)
{
    json_t *object = json_pack("{so so sI}", "name", gcost_json_text(row->name), "type",
                               gcost_json_text(row->type), "nodes", (json_int_t)row->node_count);
    set_costs(&object, &row->costs, true);
    gcost_json_set_phases(&object, &row->costs, NULL);
    return object;
}

typedef struct {
    const gcost_summary *summary;
    const gcost_node *parent; /* NULL for the top level */
    bool picture;
} node_list;

static json_t *nodes_json(node_list list);

/* A parent's figures include its children's, so that the top-level nodes sum to the totals. */
static json_t *node_json(const gcost_summary *summary, const gcost_node *node, bool picture)
{
    const gcost_call *call = node->call;
    gcost_costs costs = gcost_node_costs(summary, node->id);
    for (size_t i = node->first_descendant; i < node->id; i++) {
        const gcost_costs child = gcost_node_costs(summary, i);
        gcost_costs_add(&costs, &child);
    }

    json_t *object = json_object(), *inputs = json_array(), *outputs = json_array();
    gcost_json_set(&object, "name", gcost_json_text(call->name));
    gcost_json_set(&object, "op", gcost_json_text(call->op->label));
    gcost_json_set(&object, "scope", gcost_json_text(call->scope->path));
    if (node->training) {
        gcost_json_set(&object, "phase", json_string(gcost_phase_names[gcost_phase_of(node)]));
        gcost_json_set(&object, "task", json_string(gcost_task_names[node->training->task]));
    }
    set_costs(&object, &costs, false);
    for (size_t i = 0; i < node->in_count; i++)
        if (node->in[i] && *node->in[i]->name)
            gcost_json_append(&inputs, gcost_json_text(node->in[i]->name));
    for (size_t i = 0; i < call->out_count; i++)
        if (call->out[i])
            gcost_json_append(&outputs, gcost_json_tensor(node->out[i]));
    gcost_json_set(&object, "inputs", inputs);
    gcost_json_set(&object, "outputs", outputs);
    if (!node->live)
        gcost_json_set(&object, "dead", json_true());
    if (!gcost_dim_is(node->runs, 1))
        gcost_json_set(&object, "runs", gcost_json_figure(gcost_figure_of(node->runs)));
    if (picture)
        gcost_json_set(&object, "live_bytes", gcost_json_figure(summary->live_bytes[node->id]));
    if (node->first_descendant < node->id)
        gcost_json_set(&object, "children", nodes_json((node_list){summary, node, picture}));
    return object;
}

static bool yield_nodes(const void *arguments, gcost_json_sink sink)
{
    const node_list *list = arguments;
    const gcost_graph *graph = list->summary->graph;
    const size_t end = list->parent ? list->parent->id : graph->nodes.count;
    for (size_t i = list->parent ? list->parent->first_descendant : 0; i < end; i++)
        if (graph->nodes.at[i]->parent == list->parent &&
            !gcost_json_yield(sink, node_json(list->summary, graph->nodes.at[i], list->picture)))
            return false;
    return true;
}

static json_t *nodes_json(node_list list)
{
    return gcost_json_lazy(yield_nodes, &list, sizeof list);
}

static bool yield_rows(const void *arguments, gcost_json_sink sink)
{
    const gcost_analysis *analysis = arguments;
    gcost_arena arena = {0};
    gcost_arranged_rows rows;
    bool going = gcost_choose_rows(analysis->summary, analysis->rows, &arena, &rows) == GCOST_OK;
    if (going) {
        gcost_arrange_rows(&rows, analysis->rows, false, NULL, &arena);
        for (size_t i = 0; going && i < rows.shown; i++)
            going = gcost_json_yield(sink, gcost_json_row(&rows.breakdown.rows.at[rows.order[i]]));
        const gcost_row others = gcost_other_rows(&rows, &arena);
        if (going && rows.shown < rows.breakdown.rows.count)
            going = gcost_json_yield(sink, gcost_json_row(&others));
    }
    going = going && !arena.failed;
    gcost_arena_free(&arena);
    return going;
}

static json_t *rows_json(const gcost_summary *summary, gcost_row_choice choice)
{
    const gcost_analysis analysis = {summary, choice};
    return gcost_json_lazy(yield_rows, &analysis, sizeof analysis);
}

void gcost_json_set_summary(json_t **object, const gcost_summary *summary)
{
    const gcost_graph *graph = summary->graph;
    json_t *totals = json_object(), *certainty = json_object(), *at_least = json_object();
    for (int i = 0; i < GCOST_METRIC_COUNT; i++) {
        const char *name = gcost_metric_name((gcost_metric)i);
        gcost_json_set(&totals, name, gcost_json_figure(summary->total[i]));
        gcost_json_set(&certainty, name, json_string(gcost_figure_certainty(summary->total[i])));
        if (summary->total[i].incomplete)
            gcost_json_set(&at_least, name, json_integer(summary->total[i].at_least));
    }
    gcost_json_set(object, "model", gcost_json_text(graph->model->name));
    gcost_json_set(object, "format", json_string(gcost_format_of(graph->model)->name));
    gcost_json_set(object, "inputs", gcost_json_tensors(graph->inputs.at, graph->inputs.count));
    gcost_json_set(object, "outputs", gcost_json_tensors(graph->outputs.at, graph->outputs.count));
    gcost_json_set(object, "totals", totals);
    gcost_json_set(object, "certainty", certainty);
    gcost_json_set(object, "at_least", at_least);
    gcost_json_set(object, "gaps", gcost_json_gaps(graph));
    gcost_json_set(object, "assumptions", gcost_json_strings(&graph->assumptions));
    gcost_json_set_training(object, summary);
}

json_t *gcost_analysis_json(const void *data, gcost_json_detail detail)
{
    const gcost_analysis *analysis = data;
    const gcost_summary *summary = analysis->summary;
    json_t *object = json_object();
    gcost_json_set_summary(&object, summary);
    gcost_json_set(&object, "by",
                   json_string(gcost_grouping_names[gcost_grouping_of(summary, analysis->rows)]));
    gcost_json_set(&object, "rows", rows_json(summary, analysis->rows));
    if (detail == GCOST_JSON_PICTURE)
        gcost_json_set(&object, "modules",
                       rows_json(summary, (gcost_row_choice){GCOST_BY_MODULE, 0, -1, -1}));
    if (detail == GCOST_JSON_BRIEF)
        return object;
    gcost_json_set(&object, "unused",
                   gcost_json_row(&(gcost_row){.name = "(unused)", .costs = summary->unused}));
    gcost_json_set(&object, "nodes",
                   nodes_json((node_list){summary, NULL, detail == GCOST_JSON_PICTURE}));
    return object;
}

void gcost_json_set_picture(json_t **object, const gcost_summary *summary, gcost_json_detail detail)
{
    if (detail == GCOST_JSON_PICTURE)
        gcost_json_set(object, "analysis",
                       gcost_analysis_json(&(gcost_analysis){summary, {-1, -1, -1, -1}}, detail));
}
