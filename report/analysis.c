#include "report/analysis.h"

#include "estimators/counts/repeats.h"
#include "ir/tensor_text.h"
#include "report/cells.h"
#include "report/gaps.h"
#include "report/training.h"

static gcost_cell total_cell(gcost_page *page, const gcost_summary *summary, gcost_metric metric)
{
    return gcost_figure_cell(page->arena, metric, summary->total[metric]);
}

/* "4,089,184,256; " where a total is exact and has been rounded. */
static const char *in_full(gcost_page *page, gcost_figure figure)
{
    if (figure.incomplete || figure.bounded || figure.size < 1000)
        return "";
    return gcost_arena_printf(page->arena, "%s; ",
                              gcost_integer_cell(page->arena, figure.size).text);
}

static void add_weight_facts(gcost_page *page, const gcost_summary *summary)
{
    gcost_arena *arena = page->arena;
    const gcost_figure *total = summary->total;
    const char *trainable =
        total[GCOST_TRAINABLE_PARAMETERS].size == total[GCOST_PARAMETERS].size ||
                summary->graph->model->no_graph
            ? ""
            : gcost_arena_printf(arena, "%s trainable; ",
                                 total_cell(page, summary, GCOST_TRAINABLE_PARAMETERS).text);
    const char *buffers = total[GCOST_BUFFERS].size
                              ? gcost_arena_printf(arena, "%s more in buffers",
                                                   total_cell(page, summary, GCOST_BUFFERS).text)
                              : "no buffers";
    gcost_page_fact(page, "Parameters", total_cell(page, summary, GCOST_PARAMETERS),
                    gcost_arena_printf(arena, "%s%s%s", in_full(page, total[GCOST_PARAMETERS]),
                                       trainable, buffers));
    gcost_page_fact(
        page, "Weights", total_cell(page, summary, GCOST_WEIGHT_BYTES),
        gcost_arena_printf(arena, "%s on disk", total_cell(page, summary, GCOST_FILE_BYTES).text));
}

static void add_facts(gcost_page *page, const gcost_summary *summary)
{
    gcost_arena *arena = page->arena;
    const gcost_graph *graph = summary->graph;
    const gcost_figure *total = summary->total;
    gcost_page_fact(page, "Inputs", gcost_text_cell(gcost_inputs_text(arena, graph)), NULL);
    gcost_page_fact(page, "Outputs", gcost_text_cell(gcost_tensors_text(arena, &graph->outputs)),
                    NULL);
    gcost_page_step_settings(page, summary);
    gcost_page_fact(page, "MACs", total_cell(page, summary, GCOST_MACS),
                    gcost_arena_printf(arena, "%s%s FLOPs", in_full(page, total[GCOST_MACS]),
                                       total_cell(page, summary, GCOST_FLOPS).text));
    add_weight_facts(page, summary);
    gcost_page_fact(
        page, "Largest activation", total_cell(page, summary, GCOST_LARGEST_ACTIVATION_BYTES),
        summary->largest
            ? gcost_arena_printf(arena, "%s %s", gcost_brief_name(arena, summary->largest->name),
                                 gcost_tensor_form_text(arena, summary->largest))
            : NULL);
    gcost_page_fact(
        page, "Peak activations", total_cell(page, summary, GCOST_PEAK_ACTIVATION_BYTES),
        summary->peak
            ? gcost_arena_printf(arena, "at %s", gcost_brief_name(arena, summary->peak->call->name))
            : NULL);
}

static const gcost_titled_metric figures[] = {{"MACs", GCOST_MACS},
                                              {NULL, GCOST_FLOPS},
                                              {"params", GCOST_PARAMETERS},
                                              {NULL, GCOST_TRAINABLE_PARAMETERS},
                                              {NULL, GCOST_BUFFERS},
                                              {NULL, GCOST_WEIGHT_BYTES},
                                              {"activations", GCOST_ACTIVATION_BYTES},
                                              {NULL, GCOST_MOVED_BYTES}};

static void add_columns(gcost_page *page, gcost_table *table, const gcost_breakdown *breakdown,
                        int sort)
{
    const gcost_grouping by = breakdown->by;
    bool typed = false;
    for (size_t i = 0; i < breakdown->rows.count; i++)
        typed = typed || breakdown->rows.at[i].type;
    const char *type_title = by == GCOST_BY_NODE ? "op" : "class";
    gcost_table_column(page, table,
                       (gcost_column){gcost_grouping_names[by], "name", .shrinks = true});
    gcost_table_column(page, table,
                       (gcost_column){typed ? type_title : NULL, "type", .shrinks = true});
    gcost_table_column(page, table, (gcost_column){NULL, by == GCOST_BY_NODE ? "scope" : NULL});
    gcost_table_column(page, table,
                       (gcost_column){by == GCOST_BY_OP ? "nodes" : NULL, "nodes", true});
    gcost_table_column(
        page, table,
        (gcost_column){by == GCOST_BY_OP || breakdown->graph->training ? NULL : "output",
                       "output"});
    for (size_t i = 0; i < GCOST_COUNT_OF(figures); i++) {
        const char *title = figures[i].title;
        if (figures[i].metric == GCOST_FLOPS && (sort == GCOST_SORT_FLOPS || by == GCOST_BY_OP))
            title = "FLOPs";
        if (figures[i].metric == GCOST_WEIGHT_BYTES &&
            (sort == GCOST_SORT_WEIGHT_BYTES || by == GCOST_BY_OP))
            title = "weights";
        gcost_table_column(page, table,
                           (gcost_column){title, gcost_metric_name(figures[i].metric), true});
        if (i > 0)
            continue;
        gcost_table_column(page, table, (gcost_column){"share", NULL, true});
        gcost_add_phase_columns(page, table, breakdown->graph);
    }
    gcost_table_column(page, table, (gcost_column){"FLOP/B", "arithmetic_intensity", true});
    gcost_table_column(page, table, (gcost_column){NULL, "certainty"});
}

static void add_row(gcost_page *page, gcost_table *table, const gcost_summary *summary,
                    const gcost_row *row, gcost_grouping by)
{
    gcost_arena *arena = page->arena;
    const gcost_node *node = by == GCOST_BY_OP ? NULL : row->node;
    gcost_table_cell(page, table, gcost_text_cell(row->name));
    gcost_table_cell(page, table, gcost_text_cell(row->type));
    gcost_table_cell(page, table, gcost_text_cell(node ? node->call->scope->path : NULL));
    gcost_table_cell(page, table, gcost_integer_cell(arena, (int64_t)row->node_count));
    gcost_table_cell(page, table,
                     gcost_text_cell(node ? gcost_tensor_form_text(arena, node->out[0]) : NULL));
    const gcost_figure macs = row->costs.of[GCOST_MACS], all = summary->total[GCOST_MACS];
    gcost_figure least_sure = {0};
    for (size_t i = 0; i < GCOST_COUNT_OF(figures); i++) {
        const gcost_figure figure = row->costs.of[figures[i].metric];
        gcost_table_cell(page, table, gcost_figure_cell(arena, figures[i].metric, figure));
        least_sure.bounded |= figure.bounded;
        least_sure.incomplete |= figure.incomplete;
        if (i == 0)
            gcost_table_cell(page, table,
                             all.incomplete || !macs.size
                                 ? gcost_absent_cell()
                                 : gcost_percent_cell(arena, (double)macs.size / (double)all.size));
        if (i == 0)
            gcost_add_phase_cells(page, table, summary->graph, &row->costs);
    }
    const double intensity = gcost_intensity(&row->costs);
    gcost_table_cell(page, table,
                     intensity < 0 ? gcost_absent_cell() : gcost_real_cell(arena, intensity));
    gcost_table_cell(page, table, gcost_text_cell(gcost_figure_certainty(least_sure)));
}

/* On a screen, weights alone have no use for the columns of a graph. */
static void add_weights_table(gcost_page *page, const gcost_summary *summary,
                              const gcost_arranged_rows *rows)
{
    static const char *const titles[] = {
        [GCOST_BY_NODE] = "tensor", [GCOST_BY_OP] = "type", [GCOST_BY_MODULE] = "module"};
    gcost_arena *arena = page->arena;
    const gcost_breakdown *breakdown = &rows->breakdown;
    gcost_table *table = gcost_page_table(page, NULL);
    gcost_table_column(page, table, (gcost_column){titles[breakdown->by], .shrinks = true});
    gcost_table_column(
        page, table, (gcost_column){breakdown->by == GCOST_BY_OP ? NULL : "type", .shrinks = true});
    gcost_table_column(page, table, (gcost_column){"params", .right = true});
    gcost_table_column(page, table, (gcost_column){"weights", .right = true});
    gcost_table_column(page, table, (gcost_column){"share", .right = true});
    const gcost_row others = gcost_other_rows(rows, arena);
    const double all = (double)summary->total[GCOST_WEIGHT_BYTES].size;
    for (size_t i = 0; i < rows->shown + (rows->shown < breakdown->rows.count); i++) {
        const gcost_row *row = i < rows->shown ? &breakdown->rows.at[rows->order[i]] : &others;
        const gcost_figure *of = row->costs.of, bytes = of[GCOST_WEIGHT_BYTES];
        gcost_table_cell(page, table, gcost_text_cell(row->name));
        gcost_table_cell(page, table, gcost_text_cell(row->type));
        gcost_table_cell(page, table,
                         gcost_figure_cell(arena, GCOST_PARAMETERS, of[GCOST_PARAMETERS]));
        gcost_table_cell(page, table, gcost_figure_cell(arena, GCOST_WEIGHT_BYTES, bytes));
        gcost_table_cell(page, table,
                         bytes.size ? gcost_percent_cell(arena, (double)bytes.size / all)
                                    : gcost_absent_cell());
    }
}

static void analysis_page(const void *data, gcost_page *page)
{
    const gcost_analysis *analysis = data;
    const gcost_summary *summary = analysis->summary;
    const gcost_graph *graph = summary->graph;
    const bool alone = graph->model->no_graph;
    const size_t count = alone ? graph->weights.count : graph->nodes.count;
    page->title = gcost_arena_printf(page->arena, "%s (%s, %s %s%s)", graph->model->name,
                                     gcost_format_of(graph->model)->name,
                                     gcost_integer_cell(page->arena, (int64_t)count).text,
                                     alone ? "tensor" : "node", count == 1 ? "" : "s");
    gcost_page_summary_gaps(page, summary);
    if (alone)
        add_weight_facts(page, summary);
    else
        add_facts(page, summary);
    gcost_page_step_memory(page, summary);

    gcost_row_choice choice = analysis->rows;
    if (page->for_csv && choice.by < 0)
        choice.by = GCOST_BY_NODE;
    gcost_arranged_rows rows;
    if (gcost_choose_rows(summary, choice, page->arena, &rows) != GCOST_OK)
        return;
    if (!page->for_csv)
        gcost_fold_repeats(summary, choice, &rows, page->arena);
    gcost_arrange_rows(&rows, choice, !page->for_csv, NULL, page->arena);
    if (alone && !page->for_csv) {
        add_weights_table(page, summary, &rows);
        return;
    }
    const gcost_breakdown *breakdown = &rows.breakdown;
    gcost_table *table = gcost_page_table(page, NULL);
    add_columns(page, table, breakdown, choice.sort);
    for (size_t i = 0; i < rows.shown; i++)
        add_row(page, table, summary, &breakdown->rows.at[rows.order[i]], breakdown->by);
    const gcost_row others = gcost_other_rows(&rows, page->arena);
    if (rows.shown < breakdown->rows.count)
        add_row(page, table, summary, &others, breakdown->by);
}

const gcost_result_kind gcost_analysis_kind = {"analyze", gcost_analysis_json, analysis_page};
