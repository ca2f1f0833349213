/* A diff as a page. */
#include "report/diff.h"

#include "estimators/counts/step_memory.h"
#include "hwdb/hwdb.h"
#include "ir/tensor_text.h"
#include "report/analysis.h"
#include "report/cells.h"
#include "report/change.h"
#include "report/gaps.h"

#include <math.h>
#include <string.h>

static gcost_cell figure_change(gcost_arena *arena, gcost_metric metric, gcost_figure old,
                                gcost_figure new)
{
    if (old.incomplete || new.incomplete)
        return gcost_unknown_cell();
    const int64_t change = new.size - old.size;
    return gcost_signed_cell(arena, gcost_figure_cell(arena, metric, (gcost_figure){change}),
                             (double)change);
}

static gcost_cell time_change(gcost_arena *arena, double old_s, double new_s)
{
    const double change = fabs(new_s - old_s) < 1e-12 ? 0 : new_s - old_s;
    return gcost_signed_cell(arena, gcost_time_cell(arena, change), change);
}

static void add_total(gcost_page *page, gcost_table *table, const char *name,
                      const gcost_cell cells[3], double old, double new)
{
    gcost_table_cell(page, table, gcost_text_cell(name));
    for (int i = 0; i < 3; i++)
        gcost_table_cell(page, table, cells[i]);
    gcost_table_cell(page, table, gcost_growth_cell(page->arena, old, new));
}

static void add_predictions(gcost_page *page, gcost_table *table, const gcost_estimate_pair *pair)
{
    gcost_arena *arena = page->arena;
    const gcost_site site = gcost_site_of(&pair->of[GCOST_NEW]);
    const char *where = gcost_site_text(arena, &site);
    const gcost_precision before = pair->of[GCOST_OLD].plan->precision;
    if (before != pair->of[GCOST_NEW].plan->precision)
        where = gcost_arena_printf(arena, "%s, was %s", where, gcost_precision_names[before]);
    double old = gcost_known_latency_s(&pair->of[GCOST_OLD]),
           new = gcost_known_latency_s(&pair->of[GCOST_NEW]);
    add_total(page, table, gcost_arena_printf(arena, "Latency on %s", where),
              (gcost_cell[]){gcost_time_cell(arena, old), gcost_time_cell(arena, new),
                             time_change(arena, old, new)},
              old, new);
    old = gcost_known_usd_per_million(&pair->of[GCOST_OLD]);
    new = gcost_known_usd_per_million(&pair->of[GCOST_NEW]);
    if (!isnan(old) || !isnan(new))
        add_total(page, table, "  a million requests",
                  (gcost_cell[]){gcost_dollars_cell(arena, old), gcost_dollars_cell(arena, new),
                                 gcost_signed_cell(
                                     arena, gcost_dollars_cell(arena, fabs(new - old)), new - old)},
                  old, new);
}

static gcost_cell generated_cell(gcost_arena *arena, gcost_figure_unit unit, double value)
{
    if (isnan(value))
        return gcost_unknown_cell();
    return unit == GCOST_IN_SECONDS   ? gcost_time_cell(arena, value)
           : unit == GCOST_IN_DOLLARS ? gcost_dollars_cell(arena, value)
           : unit == GCOST_IN_BYTES   ? gcost_bytes_cell(arena, gcost_whole(value))
           : unit == GCOST_IN_ITEMS   ? gcost_integer_cell(arena, gcost_whole(value))
                                      : gcost_real_cell(arena, value);
}

static void add_generation(gcost_page *page, gcost_table *table, const gcost_generated_pair *pair)
{
    static const struct {
        size_t figure;
        const char *title;
    } rows[] = {{GCOST_FIRST_TOKEN, "First token on "},   {GCOST_NEXT_TOKEN, "  each later token"},
                {GCOST_OUTPUT_RATE, "  tokens a second"}, {GCOST_TOKEN_PRICE, "  a million tokens"},
                {GCOST_CACHE_BYTES, "  KV cache"},        {GCOST_MOST_REQUESTS, "  most requests"}};
    gcost_arena *arena = page->arena;
    const gcost_site site = gcost_generated_site(
        &pair->of[pair->of[GCOST_NEW].refusal ? GCOST_OLD : GCOST_NEW], GCOST_BUDGET_TTFT);
    for (size_t i = 0; i < GCOST_COUNT_OF(rows); i++) {
        const gcost_figure_unit unit = gcost_generation.figures[rows[i].figure].unit;
        const double old = gcost_compared_figure(&pair->of[GCOST_OLD], rows[i].figure),
                     new = gcost_compared_figure(&pair->of[GCOST_NEW], rows[i].figure);
        if (!i || !isnan(old) || !isnan(new))
            add_total(
                page, table,
                gcost_arena_printf(arena, "%s%s", rows[i].title,
                                   i ? "" : gcost_site_text(arena, &site)),
                (gcost_cell[]){generated_cell(arena, unit, old), generated_cell(arena, unit, new),
                               gcost_signed_cell(
                                   arena, generated_cell(arena, unit, fabs(new - old)), new - old)},
                old, new);
    }
}

static void add_figures(gcost_page *page, gcost_table *table, const char *name, gcost_metric metric,
                        gcost_figure old, gcost_figure new)
{
    gcost_arena *arena = page->arena;
    add_total(page, table, name,
              (gcost_cell[]){gcost_figure_cell(arena, metric, old),
                             gcost_figure_cell(arena, metric, new),
                             figure_change(arena, metric, old, new)},
              old.incomplete || new.incomplete ? NAN : (double)old.size, (double)new.size);
}

static void add_totals(gcost_page *page, const gcost_difference *diff)
{
    static const gcost_titled_metric totals[] = {
        {"MACs", GCOST_MACS},
        {"FLOPs", GCOST_FLOPS},
        {"Parameters", GCOST_PARAMETERS},
        {"Weights", GCOST_WEIGHT_BYTES},
        {"Size on disk", GCOST_FILE_BYTES},
        {"Largest activation", GCOST_LARGEST_ACTIVATION_BYTES},
        {"Peak activations", GCOST_PEAK_ACTIVATION_BYTES}};
    static const char *const titles[] = {"total", "old", "new", "change", "%"};
    const gcost_summary *old = diff->sides[GCOST_OLD].summary,
                        *new = diff->sides[GCOST_NEW].summary;
    gcost_table *table = gcost_page_table(page, NULL);
    for (size_t i = 0; i < GCOST_COUNT_OF(titles); i++)
        gcost_table_column(page, table, (gcost_column){titles[i], .right = i > 0});
    for (size_t i = 0; i < GCOST_COUNT_OF(totals); i++) {
        const gcost_metric metric = totals[i].metric;
        add_figures(page, table, totals[i].title, metric, old->total[metric], new->total[metric]);
    }
    if (new->step) {
        add_figures(page, table, "Trainable parameters", GCOST_PARAMETERS,
                    old->total[GCOST_TRAINABLE_PARAMETERS], new->total[GCOST_TRAINABLE_PARAMETERS]);
        add_figures(page, table, "Peak of the step", GCOST_WEIGHT_BYTES, old->step->peak,
                    new->step->peak);
    }
    for (size_t i = 0; i < diff->estimates.count; i++)
        add_predictions(page, table, &diff->estimates.at[i]);
    for (size_t i = 0; i < diff->generations.count; i++)
        add_generation(page, table, &diff->generations.at[i]);
}

static const gcost_titled_metric figures[] = {{"MACs", GCOST_MACS},
                                              {NULL, GCOST_FLOPS},
                                              {"params", GCOST_PARAMETERS},
                                              {"weights", GCOST_WEIGHT_BYTES},
                                              {"activations", GCOST_ACTIVATION_BYTES}};

static void add_row(gcost_page *page, gcost_table *table, const gcost_diff_row *row, bool timed)
{
    gcost_arena *arena = page->arena;
    const char *name = row->name;
    if (row->change == GCOST_RENAMED && !page->for_csv)
        name = gcost_arena_printf(arena, "%s -> %s", row->old_name, name);
    gcost_table_cell(page, table, gcost_text_cell(name));
    gcost_table_cell(page, table, gcost_text_cell(row->old_name));
    gcost_table_cell(page, table, gcost_text_cell(row->type));
    gcost_table_cell(page, table, gcost_text_cell(gcost_change_names[row->change]));
    for (size_t i = 0; i < GCOST_COUNT_OF(figures); i++) {
        const gcost_metric metric = figures[i].metric;
        const gcost_figure old = row->costs[GCOST_OLD].of[metric],
                           new = row->costs[GCOST_NEW].of[metric];
        gcost_table_cell(page, table, gcost_figure_cell(arena, metric, old));
        gcost_table_cell(page, table, gcost_figure_cell(arena, metric, new));
        gcost_table_cell(page, table, figure_change(arena, metric, old, new));
    }
    if (timed)
        gcost_table_cell(page, table,
                         time_change(arena, row->latency_s[GCOST_OLD], row->latency_s[GCOST_NEW]));
}

static void add_layers(gcost_page *page, const gcost_difference *diff,
                       const gcost_diff_rows *arranged)
{
    gcost_arena *arena = page->arena;
    const bool timed = diff->estimates.count;
    gcost_table *table = gcost_page_table(page, NULL);
    gcost_table_column(page, table,
                       (gcost_column){gcost_grouping_names[diff->sides[GCOST_NEW].breakdown.by],
                                      "name", .shrinks = true});
    gcost_table_column(page, table, (gcost_column){NULL, "old_name"});
    gcost_table_column(page, table, (gcost_column){"type", "type", .shrinks = true});
    gcost_table_column(page, table, (gcost_column){"status", "status"});
    for (size_t i = 0; i < GCOST_COUNT_OF(figures); i++) {
        const char *key = gcost_metric_name(figures[i].metric);
        gcost_table_column(page, table,
                           (gcost_column){NULL, gcost_arena_printf(arena, "old_%s", key)});
        gcost_table_column(page, table,
                           (gcost_column){NULL, gcost_arena_printf(arena, "new_%s", key)});
        gcost_table_column(
            page, table,
            (gcost_column){figures[i].title, gcost_arena_printf(arena, "change_%s", key), true});
    }
    if (timed)
        gcost_table_column(page, table, (gcost_column){"latency", "change_latency_ms", true});
    for (size_t i = 0; i < arranged->rows.count; i++) {
        const gcost_diff_row row = gcost_ranked_row(diff, &arranged->rows.at[i]);
        add_row(page, table, &row, timed);
    }
    if (arranged->hidden || (timed && arranged->rows.count))
        add_row(page, table, &arranged->rest, timed);
}

static const char *counts_text(gcost_arena *arena, const gcost_diff_rows *arranged)
{
    if (!arranged->rows.count)
        return arranged->differs ? "No layer's figures changed." : "No change.";
    const char *text = "Layers:";
    for (int i = GCOST_CHANGED; i < GCOST_CHANGE_COUNT; i++)
        if (arranged->counts[i])
            text = gcost_arena_printf(arena, "%s %zu %s,", text, arranged->counts[i],
                                      gcost_change_names[i]);
    return gcost_arena_printf(arena, "%s %zu unchanged.", text, arranged->counts[GCOST_UNCHANGED]);
}

static void add_tensors(gcost_page *page, const char *label, const char *before, const char *after)
{
    gcost_page_fact(page, label, gcost_text_cell(after),
                    strcmp(before, after) != 0 ? gcost_arena_printf(page->arena, "was %s", before)
                                               : NULL);
}

static void diff_page(const void *data, gcost_page *page)
{
    const gcost_difference *diff = data;
    const gcost_graph *old = diff->sides[GCOST_OLD].summary->graph,
                      *new = diff->sides[GCOST_NEW].summary->graph;
    const gcost_diff_rows arranged = gcost_arrange_diff(diff, !page->for_csv, page->arena);
    page->title = gcost_arena_printf(page->arena, "%s -> %s", old->model->name, new->model->name);
    gcost_page_banner(page, arranged.differs ? GCOST_PLAIN : GCOST_GOOD,
                      counts_text(page->arena, &arranged));
    if (diff->types.new)
        gcost_page_banner(page, GCOST_WARNING, gcost_type_change_text(page->arena, diff->types));
    if (diff->inputs_differ)
        gcost_page_banner(page, GCOST_WARNING,
                          "The files fix different input sizes, and each is counted at its own.");
    const gcost_summary *before = diff->sides[GCOST_OLD].summary,
                        *after = diff->sides[GCOST_NEW].summary;
    gcost_page_summary_gaps(
        page, gcost_least_certainty(before) < gcost_least_certainty(after) ? before : after);
    if (!old->model->no_graph && !new->model->no_graph) {
        add_tensors(page, "Inputs", gcost_inputs_text(page->arena, old),
                    gcost_inputs_text(page->arena, new));
        add_tensors(page, "Outputs", gcost_tensors_text(page->arena, &old->outputs),
                    gcost_tensors_text(page->arena, &new->outputs));
    }
    if (diff->workload)
        gcost_page_fact(page, "Request", gcost_text_cell(diff->workload), NULL);
    if (!page->for_csv)
        add_totals(page, diff);
    if (page->for_csv || arranged.rows.count)
        add_layers(page, diff, &arranged);
    if (diff->estimates.count || diff->generations.count)
        gcost_strings_add(page->arena, &page->footer,
                          "Both sides are predicted with coefficients %s.", gcost_hwdb_version());
}

const gcost_result_kind gcost_diff_kind = {"diff", gcost_diff_json, diff_page};
