/* A check as a page. */
#include "report/check.h"

#include "hwdb/hwdb.h"
#include "report/cells.h"
#include "report/change.h"
#include "report/evidence.h"

#include <string.h>

gcost_cell gcost_amount_cell(gcost_arena *arena, gcost_budget_key key, int64_t amount)
{
    switch (key) {
    case GCOST_BUDGET_PARAMETERS:
    case GCOST_BUDGET_MACS:
        return gcost_count_cell(arena, amount);
    case GCOST_BUDGET_LATENCY:
    case GCOST_BUDGET_TTFT:
    case GCOST_BUDGET_TPOT:
        return gcost_time_cell(arena, (double)amount / GCOST_PICOSECONDS);
    case GCOST_BUDGET_PRICE:
        return gcost_dollars_cell(arena, (double)amount / GCOST_NANODOLLARS);
    default:
        return gcost_bytes_cell(arena, amount);
    }
}

static gcost_cell change_cell(gcost_arena *arena, gcost_budget_key key, int64_t change)
{
    gcost_cell cell = gcost_amount_cell(arena, key, change);
    cell.text =
        gcost_signed_cell(arena, gcost_amount_cell(arena, key, change < 0 ? -change : change),
                          (double)change)
            .text;
    return cell;
}

static gcost_cell value_cell(gcost_arena *arena, const gcost_check_line *line)
{
    const gcost_verdict *verdict = &line->verdict;
    gcost_cell cell =
        (verdict->growth ? change_cell : gcost_amount_cell)(arena, verdict->key, verdict->value);
    if (verdict->growth && line->old && strcmp(cell.text, "0") != 0)
        cell.text =
            gcost_arena_printf(arena, "%s (%s)", cell.text,
                               gcost_growth_cell(arena, (double)line->old, (double)line->new).text);
    else if (line->bounded && !verdict->growth)
        cell.text = gcost_arena_printf(arena, "<=%s", cell.text);
    return cell;
}

static gcost_cell budget_cell(gcost_arena *arena, const gcost_check_line *line)
{
    const gcost_verdict *verdict = &line->verdict;
    gcost_cell cell =
        (verdict->growth ? change_cell : gcost_amount_cell)(arena, verdict->key, verdict->budget);
    if (line->threshold.relative)
        cell.text = gcost_arena_printf(
            arena, "%s (%s)", cell.text,
            gcost_percent_cell(arena, (double)line->threshold.amount / GCOST_BILLIONTHS).text);
    return cell;
}

const char *gcost_metric_text(gcost_arena *arena, const gcost_check_line *line)
{
    return line->site ? gcost_arena_printf(arena, "%s on %s", line->metric,
                                           gcost_site_text(arena, line->site))
                      : line->metric;
}

const char *gcost_failure_text(gcost_arena *arena, const gcost_check_line *line)
{
    const gcost_verdict *verdict = &line->verdict;
    return gcost_arena_printf(
        arena, "%s is %s, over the budget of %s by %s", gcost_metric_text(arena, line),
        value_cell(arena, line).text, budget_cell(arena, line).text,
        gcost_amount_cell(arena, verdict->key, verdict->value - verdict->budget).text);
}

const char *gcost_skip_reason(const gcost_checked_model *model)
{
    if (model->history == GCOST_NO_BASE)
        return "no --base was given";
    return model->history == GCOST_NEW_SINCE_BASE ? "the model is new"
                                                  : "the target could not run the base";
}

static const char *model_text(gcost_arena *arena, const gcost_checked_model *model)
{
    if (model->history == GCOST_RENAMED_SINCE_BASE)
        return gcost_arena_printf(arena, "%s (renamed from %s)", model->path, model->old_path);
    return model->history == GCOST_NEW_SINCE_BASE
               ? gcost_arena_printf(arena, "%s (new)", model->path)
               : model->path;
}

enum { MODEL, METRIC, OLD, VALUE, BUDGET, USED, RESULT, DEVICE, RUNTIME, PRECISION, COLUMN_COUNT };

static void add_cells(gcost_page *page, gcost_table *table, const gcost_cell *cells)
{
    for (int i = 0; i < COLUMN_COUNT; i++)
        gcost_table_cell(page, table, cells[i].text ? cells[i] : gcost_text_cell(NULL));
}

static void add_line(gcost_page *page, gcost_table *table, const char *model,
                     const gcost_check_line *line)
{
    gcost_arena *arena = page->arena;
    const gcost_verdict *verdict = &line->verdict;
    const gcost_site *site = line->site ? line->site : &(gcost_site){0};
    const char *metric = line->metric;
    if (!page->for_csv && (line->site || line->measured))
        metric = gcost_arena_printf(
            arena, "%s (%s)", metric,
            !line->site      ? "measured"
            : site->gpus > 1 ? gcost_arena_printf(arena, "%d x %s", site->gpus, site->device)
                             : site->device);
    add_cells(page, table,
              (gcost_cell[COLUMN_COUNT]){
                  [MODEL] = {model},
                  [METRIC] = {metric},
                  [OLD] = line->has_old ? gcost_amount_cell(arena, verdict->key, line->old)
                                        : gcost_absent_cell(),
                  [VALUE] = value_cell(arena, line),
                  [BUDGET] = budget_cell(arena, line),
                  [USED] = verdict->budget && verdict->value >= 0
                               ? gcost_percent_cell(arena, (double)verdict->value /
                                                               (double)verdict->budget)
                               : gcost_absent_cell(),
                  [RESULT] = {verdict->passed ? "ok" : "OVER", NULL,
                              verdict->passed ? GCOST_GOOD : GCOST_BAD},
                  [DEVICE] = {site->device},
                  [RUNTIME] = {site->runtime},
                  [PRECISION] = {site->precision}});
}

/* CSV has no banners, so what they say comes first among its rows. */
static void add_banner_rows(gcost_page *page, gcost_table *table,
                            const gcost_check_outcome *outcome)
{
    for (size_t i = 0; i < outcome->loosened.count; i++) {
        const gcost_loosening *change = &outcome->loosened.at[i];
        add_cells(page, table,
                  (gcost_cell[COLUMN_COUNT]){{gcost_loosening_subject(page->arena, change)},
                                             {change->key},
                                             [OLD] = {change->old},
                                             [BUDGET] = {change->new},
                                             [RESULT] = {"loosened"}});
    }
    for (size_t i = 0; i < outcome->unheld.count; i++)
        add_cells(
            page, table,
            (gcost_cell[COLUMN_COUNT]){{outcome->unheld.at[i].path}, [RESULT] = {"NO BUDGET"}});
    for (size_t i = 0; i < outcome->models.count; i++) {
        const gcost_checked_model *model = &outcome->models.at[i];
        if (model->types.new)
            add_cells(page, table,
                      (gcost_cell[COLUMN_COUNT]){{model->path},
                                                 {"type"},
                                                 [OLD] = {model->types.old},
                                                 [VALUE] = {model->types.new},
                                                 [RESULT] = {"changed"}});
    }
}

static void add_checks(gcost_page *page, const gcost_check_outcome *outcome)
{
    const bool several = outcome->models.count > 1 || outcome->deleted.count;
    const gcost_column columns[COLUMN_COUNT] = {
        {several ? "model" : NULL, "model", .shrinks = true},
        {"check", "metric"},
        {outcome->base ? "base" : NULL, "base", true},
        {"value", "value", true},
        {"budget", "budget", true},
        {"used", NULL, true},
        {"result", "result"},
        {NULL, "device"},
        {NULL, "runtime"},
        {NULL, "precision"}};
    gcost_table *table = gcost_page_table_of(page, NULL, columns, GCOST_COUNT_OF(columns));
    if (page->for_csv)
        add_banner_rows(page, table, outcome);
    for (size_t i = 0; i < outcome->models.count; i++) {
        const gcost_checked_model *model = &outcome->models.at[i];
        const char *name = model->path, *again = page->for_csv ? name : "";
        for (size_t j = 0; j < model->lines.count; j++, name = again)
            add_line(page, table, name, &model->lines.at[j]);
        if (model->skipped.count)
            add_cells(page, table,
                      (gcost_cell[COLUMN_COUNT]){
                          {name},
                          {"growth"},
                          [RESULT] = {model->history == GCOST_NEW_SINCE_BASE ? "new" : "skipped",
                                      NULL, GCOST_WARNING}});
    }
    for (size_t i = 0; i < outcome->deleted.count; i++)
        add_cells(page, table,
                  (gcost_cell[COLUMN_COUNT]){
                      {outcome->deleted.at[i]}, [RESULT] = {"deleted", NULL, GCOST_FAINT}});
}

static void add_culprits(gcost_page *page, const char *title, const gcost_culprits *culprits,
                         gcost_budget_key key, bool grew, double whole)
{
    gcost_arena *arena = page->arena;
    const char *heaviest = gcost_is_predicted(key) ? "slowest" : "largest";
    gcost_table *table = gcost_page_table(page, title);
    gcost_table_column(page, table, (gcost_column){grew ? "grew most" : heaviest, .shrinks = true});
    gcost_table_column(page, table, (gcost_column){"type", .shrinks = true});
    gcost_table_column(page, table, (gcost_column){grew ? "base" : NULL, .right = true});
    gcost_table_column(page, table,
                       (gcost_column){grew ? "now" : gcost_budget_names[key], .right = true});
    gcost_table_column(page, table, (gcost_column){grew ? "change" : "share", .right = true});
    for (size_t i = 0; i < culprits->count; i++) {
        const gcost_culprit *culprit = &culprits->at[i];
        gcost_table_cell(page, table, gcost_text_cell(culprit->name));
        gcost_table_cell(page, table, gcost_text_cell(culprit->type));
        gcost_table_cell(page, table, gcost_amount_cell(arena, key, culprit->old));
        gcost_table_cell(page, table,
                         gcost_amount_cell(arena, key, culprit->old + culprit->amount));
        gcost_table_cell(page, table,
                         grew ? change_cell(arena, key, culprit->amount)
                              : gcost_percent_cell(arena, (double)culprit->amount / whole));
    }
}

/* The table of checks has every failure. One model's layers get a second table only if it leads
 * with another layer, and never a third. */
static void add_blame(gcost_page *page, const gcost_checked_model *model, const char *lead)
{
    enum { MOST_TABLES = 2 };
    gcost_arena *arena = page->arena;
    bool slowest_shown = false;
    const char *first_blamed = "";
    for (size_t i = 0, tables = 0; i < model->lines.count; i++) {
        const gcost_check_line *line = &model->lines.at[i];
        if (line->verdict.passed ||
            (line->culprits.count &&
             (tables == MOST_TABLES ||
              (tables && strcmp(line->folded.at[0].name, first_blamed) == 0))))
            continue;
        if (line->culprits.count && !tables++)
            first_blamed = line->folded.at[0].name;
        const char *title =
            gcost_arena_printf(arena, "%s%s", lead, gcost_failure_text(arena, line));
        const bool is_slowest = model->site && line->site == model->site &&
                                line->verdict.key == GCOST_BUDGET_LATENCY && !line->culprits_grew;
        slowest_shown |= is_slowest;
        if (line->culprits.count)
            add_culprits(page, title, is_slowest ? &model->slowest : &line->folded,
                         line->verdict.key, line->culprits_grew, (double)line->new);
        else if (!model->types.new)
            gcost_page_banner(page, GCOST_BAD, title);
    }
    if (model->site && model->slowest.count && !slowest_shown)
        add_culprits(page,
                     gcost_arena_printf(arena, "%slatency on %s is %s", lead,
                                        gcost_site_text(arena, model->site),
                                        gcost_time_cell(arena, model->site->latency_s).text),
                     &model->slowest, GCOST_BUDGET_LATENCY, false,
                     model->site->latency_s * GCOST_PICOSECONDS);
}

static void add_facts(gcost_page *page, const gcost_checked_model *model, bool alone)
{
    gcost_arena *arena = page->arena;
    if (alone)
        gcost_page_fact(page, "Model", gcost_text_cell(model_text(arena, model)), model->inputs);
    else if (model->history == GCOST_RENAMED_SINCE_BASE || model->history == GCOST_NEW_SINCE_BASE)
        gcost_page_fact(page, "Model", gcost_text_cell(model_text(arena, model)), NULL);
    if (model->preset)
        gcost_page_fact(page, "Score",
                        gcost_text_cell(gcost_arena_printf(arena, "%d of 100", model->score)),
                        gcost_arena_printf(arena, "%s%sfor %s", alone ? "" : model->path,
                                           alone ? "" : " ", model->preset));
}

static void add_sites(gcost_page *page, const gcost_check_outcome *outcome)
{
    gcost_map told = {0};
    for (size_t i = 0; i < outcome->models.count; i++) {
        for (size_t j = 0; j < outcome->models.at[i].lines.count; j++) {
            const gcost_site *site = outcome->models.at[i].lines.at[j].site;
            const char *text = site ? gcost_arena_printf(page->arena, "Predicted on %s: %s.",
                                                         gcost_site_text(page->arena, site),
                                                         gcost_evidence_names[site->evidence])
                                    : NULL;
            if (text && !gcost_map_get(&told, text) &&
                gcost_map_put(page->arena, &told, text, page)) {
                (void)gcost_push(page->arena, &page->footer, text);
                gcost_page_evidence(page, site->evidence);
            }
        }
    }
    gcost_strings_add(page->arena, &page->footer, "graphcost %s, coefficients %s%s.",
                      gcost_version(), gcost_hwdb_version(), outcome->base ? " on both sides" : "");
}

static void check_page(const void *data, gcost_page *page)
{
    const gcost_check_outcome *outcome = data;
    gcost_arena *arena = page->arena;
    page->title = outcome->base ? gcost_arena_printf(arena, "graphcost check against %s (%.10s)",
                                                     outcome->base, outcome->commit)
                                : "graphcost check";
    gcost_add_check_banners(page, outcome);
    add_checks(page, outcome);
    const bool alone = outcome->models.count == 1;
    for (size_t i = 0; i < outcome->models.count; i++) {
        const gcost_checked_model *model = &outcome->models.at[i];
        add_facts(page, model, alone);
        add_blame(page, model, alone ? "" : gcost_arena_printf(arena, "%s: ", model->path));
    }
    add_sites(page, outcome);
}

static const gcost_own_format formats[] = {{"junit", gcost_write_junit}, {0}};

const gcost_result_kind gcost_check_kind = {"check", gcost_check_json, check_page, formats};
