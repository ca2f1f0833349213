#include "report/measurement.h"

#include "ir/tensor_text.h"
#include "report/analysis.h"
#include "report/cells.h"
#include "report/evidence.h"
#include "report/gaps.h"
#include "runner/client/disagreement.h"

#include <math.h>

gcost_cell gcost_error_cell(gcost_arena *arena, double predicted_s, double measured_s)
{
    const double error = gcost_prediction_error(predicted_s, measured_s);
    if (!isfinite(error))
        return gcost_absent_cell();
    gcost_cell cell = gcost_percent_cell(arena, fabs(error));
    cell.text = gcost_arena_printf(arena, "%c%s", error < 0 ? '-' : '+', cell.text);
    cell.raw = gcost_arena_printf(arena, "%s%s", error < 0 ? "-" : "", cell.raw);
    return cell;
}

gcost_cell gcost_spread_cell(gcost_arena *arena, const gcost_timing *timing)
{
    gcost_cell cell =
        isnan(timing->spread) ? gcost_unknown_cell() : gcost_percent_cell(arena, timing->spread);
    cell.tone = timing->noise ? GCOST_WARNING : cell.tone;
    return cell;
}

static gcost_cell memory_cell(gcost_arena *arena, const gcost_timing *timing)
{
    return timing->peak_bytes > 0 ? gcost_bytes_cell(arena, (int64_t)fmin(timing->peak_bytes, 1e18))
                                  : gcost_unknown_cell();
}

static gcost_cell predicted_memory_cell(gcost_arena *arena, const gcost_measurement *m)
{
    const double bytes = gcost_predicted_peak_bytes(m);
    return isnan(bytes) ? gcost_absent_cell() : gcost_bytes_cell(arena, gcost_whole(bytes));
}

static void add_facts(gcost_page *page, const gcost_measurement *m)
{
    gcost_arena *arena = page->arena;
    const gcost_timing *timing = &m->timing;
    const gcost_latency *p = gcost_whole_prediction(m);
    gcost_page_fact(page, "Device", gcost_text_cell(m->device_name),
                    m->threads ? gcost_arena_printf(arena, "%s, %d thread%s", m->version,
                                                    m->threads, m->threads == 1 ? "" : "s")
                               : m->version);
    gcost_page_fact(
        page, m->replay ? "Replayed" : "Measured", gcost_time_cell(arena, timing->median_s),
        gcost_arena_printf(arena, "median of %s run%s; spread %s, p95 %s",
                           gcost_integer_cell(arena, (int64_t)timing->runs).text,
                           timing->runs == 1 ? "" : "s", gcost_spread_cell(arena, timing).text,
                           gcost_time_cell(arena, timing->p95_s).text));
    gcost_page_fact(
        page, "Predicted", gcost_time_cell(arena, p ? p->latency_s : NAN),
        p ? gcost_arena_printf(arena, "error %s; range %s to %s, %s",
                               gcost_error_cell(arena, p->latency_s, timing->median_s).text,
                               gcost_time_cell(arena, p->low_s).text,
                               gcost_time_cell(arena, p->high_s).text,
                               gcost_evidence_names[p->evidence])
          : NULL);
    gcost_page_fact(page, "Peak memory", memory_cell(arena, timing),
                    isnan(gcost_predicted_peak_bytes(m))
                        ? "weights included"
                        : gcost_arena_printf(arena,
                                             "weights included, the idle process not; predicted %s",
                                             predicted_memory_cell(arena, m).text));
}

static gcost_cell replay_cell(const gcost_measurement *m)
{
    return m->error ? gcost_absent_cell() : gcost_text_cell(m->replay ? "true" : "false");
}

static void add_machines(gcost_page *page, const gcost_measurements *report)
{
    static const gcost_column columns[] = {{"host", "host", .shrinks = true},
                                           {"device", "processor", .shrinks = true},
                                           {NULL, "runtime"},
                                           {NULL, "runtime_version"},
                                           {"threads", "threads", true},
                                           {NULL, "runs", true},
                                           {"measured", "measured_ms", true},
                                           {"spread", "spread", true},
                                           {"p95", "p95_ms", true},
                                           {"predicted", "predicted_ms", true},
                                           {"error", "prediction_error", true},
                                           {NULL, "evidence"},
                                           {"memory", "peak_memory_bytes", true},
                                           {NULL, "noise"},
                                           {NULL, "error"},
                                           {NULL, "predicted_memory_bytes"},
                                           {NULL, "replay"}};
    gcost_arena *arena = page->arena;
    gcost_table *table = gcost_page_table_of(page, NULL, columns, GCOST_COUNT_OF(columns));
    for (size_t i = 0; i < report->list.count; i++) {
        const gcost_measurement *m = &report->list.at[i];
        const gcost_timing *timing = &m->timing;
        const gcost_latency *p = gcost_whole_prediction(m);
        const gcost_cell none = gcost_absent_cell();
        const gcost_cell cells[] = {
            gcost_text_cell(m->host),
            m->error ? (gcost_cell){"failed", "", GCOST_BAD}
            : m->replay && !page->for_csv
                ? gcost_text_cell(gcost_arena_printf(arena, "replay on %s", m->device_name))
                : gcost_text_cell(m->device_name),
            gcost_text_cell(report->runtime),
            gcost_text_cell(m->version),
            m->threads ? gcost_integer_cell(arena, m->threads) : none,
            m->error ? none : gcost_integer_cell(arena, (int64_t)timing->runs),
            m->error ? none : gcost_time_cell(arena, timing->median_s),
            m->error ? none : gcost_spread_cell(arena, timing),
            m->error ? none : gcost_time_cell(arena, timing->p95_s),
            m->error ? none : gcost_time_cell(arena, p ? p->latency_s : NAN),
            p ? gcost_error_cell(arena, p->latency_s, timing->median_s) : none,
            gcost_text_cell(p ? gcost_evidence_names[p->evidence] : NULL),
            m->error ? none : memory_cell(arena, timing),
            gcost_text_cell(timing->noise),
            gcost_text_cell(m->error),
            predicted_memory_cell(arena, m),
            replay_cell(m)};
        gcost_table_cells(page, table, cells, GCOST_COUNT_OF(cells));
    }
}

/* A screen gets the first few operators, and CSV every node's name. */
static const char *fused_text(gcost_page *page, const gcost_graph *graph,
                              const gcost_timed_kernel *kernel)
{
    enum { MOST_OPERATORS = 4 };
    const char *text = "";
    for (size_t i = 0; kernel && i < kernel->nodes.count; i++) {
        const gcost_call *call = graph->nodes.at[kernel->nodes.at[i]]->call;
        if (!page->for_csv && i == MOST_OPERATORS)
            return gcost_arena_printf(page->arena, "%s +%zu", text, kernel->nodes.count - i);
        text = gcost_arena_printf(page->arena, "%s%s%s", text, i ? " " : "",
                                  page->for_csv ? call->name : call->op->name);
    }
    return text;
}

static gcost_table *start_rows(gcost_page *page, int by, const char *title)
{
    const bool by_node = by == GCOST_BY_NODE;
    const gcost_column columns[] = {
        {NULL, "host"},
        {gcost_grouping_names[by], "name", .shrinks = true},
        {by == GCOST_BY_MODULE ? "class" : NULL, "type", .shrinks = true},
        {by_node ? "fuses" : NULL, by_node ? "nodes" : NULL, .shrinks = true},
        {by_node ? NULL : "kernels", "kernels", true},
        {"measured", "measured_ms", true},
        {"share", NULL, true},
        {"predicted", "predicted_ms", true},
        {"error", "prediction_error", true},
        {NULL, "replay"}};
    return gcost_page_table_of(page, title, columns, GCOST_COUNT_OF(columns));
}

static void add_rows(gcost_page *page, gcost_table *table, const gcost_measurements *report,
                     const gcost_measurement *m)
{
    gcost_arena *arena = page->arena;
    const gcost_compared_rows compared = gcost_compare_rows(report, m, !page->for_csv, arena);
    for (size_t i = 0; i < compared.rows.count; i++) {
        const gcost_compared_row *row = &compared.rows.at[i];
        const gcost_cell cells[] = {
            gcost_text_cell(m->host),
            gcost_text_cell(row->name),
            gcost_text_cell(row->type),
            gcost_text_cell(fused_text(page, report->summary->graph, row->kernel)),
            gcost_integer_cell(arena, (int64_t)row->kernel_count),
            gcost_time_cell(arena, row->measured_s),
            gcost_percent_cell(arena, row->measured_s / m->timing.median_s),
            gcost_time_cell(arena, row->predicted_s),
            gcost_error_cell(arena, row->predicted_s, row->measured_s),
            replay_cell(m)};
        gcost_table_cells(page, table, cells, GCOST_COUNT_OF(cells));
    }
    gcost_strings_add(
        arena, &page->footer,
        "%s%sUnder the profiler the kernels took %s; the rows are scaled to the median.",
        m->host ? m->host : "", m->host ? ": " : "",
        gcost_time_cell(arena, compared.profiled_s).text);
}

static void add_misses(gcost_page *page, const gcost_measurements *report,
                       const gcost_measurement *m)
{
    static const gcost_column columns[] = {
        {"op", "op", .shrinks = true},     {"kernels", "kernels", true},
        {"measured", "measured_ms", true}, {"predicted", "predicted_ms", true},
        {"of the error", "share", true},   {"furthest off", "worst_kernel", .shrinks = true}};
    gcost_arena *arena = page->arena;
    const gcost_misses misses = gcost_misses_of(report->summary, m, arena);
    if (!misses.count)
        return;
    const char *title = gcost_arena_printf(arena, "%s%sThe kernels that explain the error",
                                           m->host ? m->host : "", m->host ? ": " : "");
    gcost_table *table = gcost_page_table_of(page, title, columns, GCOST_COUNT_OF(columns));
    for (size_t i = 0; i < misses.count; i++) {
        const gcost_miss *miss = &misses.at[i];
        const gcost_cell cells[] = {gcost_text_cell(miss->row.name),
                                    gcost_integer_cell(arena, (int64_t)miss->row.kernel_count),
                                    gcost_time_cell(arena, miss->row.measured_s),
                                    gcost_time_cell(arena, miss->row.predicted_s),
                                    gcost_percent_cell(arena, miss->share),
                                    gcost_text_cell(miss->worst ? miss->worst->name : NULL)};
        gcost_table_cells(page, table, cells, GCOST_COUNT_OF(cells));
    }
}

/* Says whether there was any. */
static bool add_disagreements(gcost_page *page, const gcost_measurements *report)
{
    bool any = false;
    for (size_t i = 0; i < report->list.count && !page->for_csv; i++) {
        const gcost_measurement *m = &report->list.at[i];
        if (!m->calibrate_command)
            continue;
        any = true;
        add_misses(page, report, m);
        gcost_strings_add(
            page->arena, &page->footer,
            "To fit predictions to this model, run this%s%s, and give its file to --on:",
            m->host ? " on " : "", m->host ? m->host : "");
        gcost_strings_add(page->arena, &page->footer, "%s", m->calibrate_command);
    }
    return any;
}

static void measurement_page(const void *data, gcost_page *page)
{
    const gcost_measurements *report = data;
    const gcost_graph *graph = report->summary->graph;
    bool replay = false, incomplete = false, has_rows = false, uncalibrated = false;
    for (size_t i = 0; i < report->list.count; i++) {
        const gcost_measurement *m = &report->list.at[i];
        const gcost_latency *p = gcost_whole_prediction(m);
        incomplete |= m->has_estimate && !p;
        uncalibrated |=
            p && (p->evidence == GCOST_TRANSFERRED || p->evidence == GCOST_UNCALIBRATED);
        has_rows |= gcost_has_rows(report, m);
        replay |= m->replay && !m->error;
    }
    page->title = gcost_arena_printf(
        page->arena,
        replay && report->list.count == 1 ? "%s, as a replay of the plan for %s" : "%s on %s",
        graph->model->name, report->runtime);
    gcost_page_gaps(page, graph, incomplete, false);
    gcost_page_fact(page, "Inputs", gcost_text_cell(gcost_inputs_text(page->arena, graph)), NULL);
    if (!report->list.at[0].host && !page->for_csv)
        add_facts(page, &report->list.at[0]);
    else if (!page->for_csv || !has_rows)
        add_machines(page, report);

    gcost_table *table = NULL;
    for (size_t i = 0; i < report->list.count; i++) {
        const gcost_measurement *m = &report->list.at[i];
        if (!gcost_has_rows(report, m))
            continue;
        table = table && page->for_csv ? table : start_rows(page, report->rows.by, m->host);
        add_rows(page, table, report, m);
    }
    const gcost_latency *local = gcost_whole_prediction(&report->list.at[0]);
    if (local && !report->list.at[0].host) /* a table of hosts does not print the word */
        gcost_page_evidence(page, local->evidence);
    if (!add_disagreements(page, report) && uncalibrated)
        gcost_strings_add(
            page->arena, &page->footer,
            "To fit predictions to a machine: graphcost calibrate --out my.yaml, then "
            "--on my.yaml");
}

const gcost_result_kind gcost_measurement_kind = {"measure", gcost_measurement_json,
                                                  measurement_page};
