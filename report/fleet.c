#include "report/fleet.h"

#include "report/cells.h"
#include "report/evidence.h"
#include "report/formats/json.h"
#include "report/gaps.h"
#include "report/prediction.h"

#include <math.h>

static json_t *figure_json(gcost_figure_unit unit, double value)
{
    if (unit == GCOST_IN_ITEMS || unit == GCOST_IN_BYTES)
        return json_integer(gcost_whole(value));
    return gcost_json_real(unit == GCOST_IN_SECONDS ? value * 1e3 : value);
}

/* A new reference to the prediction, with the fleet's keys. */
static json_t *fleet_json(const gcost_server *server, const gcost_fleet *fleet, json_t *prediction)
{
    json_t *object = json_incref(prediction), *settings = json_object();
    gcost_json_set(&object, "instance_count", json_integer(fleet->instances));
    gcost_json_set(&object, "replicas_per_instance", json_integer(fleet->layout.replicas));
    gcost_json_set(&object, "usd_per_month", gcost_json_real(fleet->usd_per_month));
    gcost_json_set(&object, "utilization", gcost_json_real(fleet->operation.utilization));
    gcost_json_set(&object, "meets_latency", json_boolean(fleet->meets));
    for (size_t i = 0; server->figures[i].key; i++)
        gcost_json_set(&object, server->figures[i].key,
                       figure_json(server->figures[i].unit, fleet->operation.figures[i]));
    json_t *idle = fleet->hopeless ? json_object() : json_null();
    for (size_t i = 0; fleet->hopeless && server->figures[i].key; i++)
        gcost_json_set(&idle, server->figures[i].key,
                       figure_json(server->figures[i].unit, fleet->idle.figures[i]));
    gcost_json_set(&object, "when_idle", idle);
    for (size_t i = 0; i < fleet->settings.count; i++)
        gcost_json_set(&settings, fleet->settings.at[i].key,
                       gcost_json_text(fleet->settings.at[i].text));
    gcost_json_set(&object, "settings", settings);
    return object;
}

static json_t *plan_json(const void *data, gcost_json_detail detail)
{
    const gcost_fleet_plan *plan = data;
    json_t *object = gcost_prediction_json(&plan->comparison, detail), *list = json_array();
    const json_t *predictions = json_object_get(object, "predictions");
    for (size_t i = 0; object && i < plan->fleets.count; i++)
        gcost_json_append(
            &list, fleet_json(plan->server, &plan->fleets.at[i], json_array_get(predictions, i)));
    gcost_json_set(&object, "predictions", list);
    gcost_json_set(&object, "requests_per_second", gcost_json_real(plan->demand.requests_per_s));
    return object;
}

/* "$1,358" */
static gcost_cell monthly_cell(gcost_arena *arena, double dollars)
{
    if (isnan(dollars))
        return gcost_absent_cell();
    gcost_cell cell = gcost_dollars_cell(arena, dollars);
    if (dollars >= 100)
        cell.text = gcost_arena_printf(arena, "$%s",
                                       gcost_integer_cell(arena, gcost_whole(round(dollars))).text);
    return cell;
}

static gcost_cell figure_cell(gcost_arena *arena, gcost_figure_unit unit, double value)
{
    if (unit == GCOST_IN_SECONDS && isinf(value))
        return (gcost_cell){"overloaded", "", GCOST_BAD};
    if (unit == GCOST_IN_SECONDS)
        return value > 0 ? gcost_time_cell(arena, value) : (gcost_cell){"0", "0", GCOST_FAINT};
    return unit == GCOST_IN_ITEMS   ? gcost_integer_cell(arena, gcost_whole(value))
           : unit == GCOST_IN_BYTES ? gcost_bytes_cell(arena, gcost_whole(value))
                                    : gcost_real_cell(arena, value);
}

/* Of a time and the two ends that follow it. */
static gcost_cell range_cell(gcost_arena *arena, const double *times)
{
    if (isfinite(times[2]))
        return gcost_range_cell(arena, times[0], times[1], times[2]);
    return isfinite(times[0]) ? (gcost_cell){"may overload", .tone = GCOST_WARNING}
                              : gcost_absent_cell();
}

/* What the fleets differ in. A screen has a column for each, and states the rest once. */
typedef struct {
    bool runtimes, precisions, replicas, misses, priced;
    bool figures[GCOST_MAX_SERVER_FIGURES]; /* some fleet's is not 0 */
    gcost_certainty certainty;              /* the least */
} variety;

static variety variety_of(const gcost_fleet_plan *plan)
{
    const gcost_forecast *best = &plan->best.operation.forecast;
    variety found = {.certainty = GCOST_EXACT};
    for (size_t i = 0; i < plan->fleets.count; i++) {
        const gcost_fleet *fleet = &plan->fleets.at[i];
        const gcost_forecast *forecast = &fleet->operation.forecast;
        found.runtimes |= forecast->target.runtime != best->target.runtime;
        found.precisions |= forecast->precision != best->precision;
        found.replicas |= fleet->layout.replicas > 1;
        found.misses |= !fleet->meets;
        found.priced |= !isnan(fleet->usd_per_month);
        for (size_t j = 0; plan->server->figures[j].key; j++)
            found.figures[j] |= fleet->operation.figures[j] != 0;
        if (forecast->certainty < found.certainty)
            found.certainty = forecast->certainty;
    }
    return found;
}

/* Columns and cells come from one list, so that they cannot fall out of step. */
typedef struct {
    gcost_page *page;
    gcost_table *table;
    bool heads; /* it takes the columns, and not the cells */
} row;

static void put(const row *to, bool shown, gcost_column column, gcost_cell cell)
{
    column.title = shown ? column.title : NULL;
    if (to->heads)
        gcost_table_column(to->page, to->table, column);
    else
        gcost_table_cell(to->page, to->table, cell);
}

static void put_target(const row *to, const variety *has, const gcost_forecast *of)
{
    const gcost_target *target = &of->target;
    const int threads = of->time.threads;
    put(to, true, (gcost_column){"instance", "instance"},
        target->instance ? gcost_text_cell(target->instance->id) : gcost_absent_cell());
    put(to, true, (gcost_column){"processor"}, gcost_processor_cell(to->page->arena, of));
    put(to, false, (gcost_column){NULL, "device"}, gcost_text_cell(target->device->id));
    put(to, false, (gcost_column){NULL, "threads"},
        threads ? gcost_integer_cell(to->page->arena, threads) : gcost_absent_cell());
    put(to, has->runtimes, (gcost_column){"runtime", "runtime"},
        gcost_text_cell(target->runtime->id));
    put(to, has->precisions, (gcost_column){"precision", "precision"},
        gcost_text_cell(gcost_precision_names[of->precision]));
    put(to, false, (gcost_column){NULL, "dims"},
        gcost_text_cell(gcost_forecast_dims_text(to->page->arena, of)));
}

static void put_fleet(const row *to, const gcost_server *server, const variety *has,
                      const gcost_fleet *fleet)
{
    gcost_arena *arena = to->page->arena;
    const gcost_operation *operation = &fleet->operation;
    const gcost_forecast *of = &operation->forecast;
    put_target(to, has, of);
    put(to, true, (gcost_column){"count", "instance_count", true},
        gcost_integer_cell(arena, fleet->instances));
    put(to, has->priced, (gcost_column){"$/month", "usd_per_month", true},
        monthly_cell(arena, fleet->usd_per_month));
    put(to, has->replicas, (gcost_column){"replicas", "replicas_per_instance", true},
        gcost_integer_cell(arena, fleet->layout.replicas));
    put(to, true, (gcost_column){server->batch_title, "batch", true},
        gcost_integer_cell(arena, of->batch));
    for (size_t i = 0; server->figures[i].key; i++) {
        const gcost_server_figure *figure = &server->figures[i];
        put(to, has->figures[i], (gcost_column){figure->title, figure->key, true},
            figure_cell(arena, figure->unit, operation->figures[i]));
        if (figure->ranged)
            put(to, true, (gcost_column){"80% range", NULL, true},
                range_cell(arena, &operation->figures[i]));
    }
    put(to, true, (gcost_column){"load", "utilization", true},
        gcost_percent_cell(arena, operation->utilization));
    put(to, has->misses, (gcost_column){"meets", "meets_latency"},
        fleet->meets ? (gcost_cell){"yes", "true"} : (gcost_cell){"NO", "false", GCOST_BAD});
    put(to, true, (gcost_column){"evidence", "evidence"},
        (gcost_cell){gcost_evidence_names[of->time.evidence],
                     .tone = of->time.evidence == GCOST_CALIBRATED ? GCOST_GOOD : GCOST_PLAIN});
    put(to, false, (gcost_column){NULL, "latency_ms"}, gcost_time_cell(arena, of->time.latency_s));
    put(to, false, (gcost_column){NULL, "memory_bytes"},
        of->memory.known ? gcost_bytes_cell(arena, gcost_whole(gcost_memory_total(&of->memory)))
                         : gcost_unknown_cell());
}

/* ", p95 9.80 ms (17.2 ms at the slow end)" */
static const char *latencies_text(gcost_arena *arena, const gcost_server *server,
                                  const gcost_operation *operation)
{
    const char *text = "";
    for (size_t i = 0; server->figures[i].key; i++) {
        const gcost_server_figure *figure = &server->figures[i];
        const double *value = &operation->figures[i];
        if (figure->limited)
            text = gcost_arena_printf(arena, "%s, %s %s", text, figure->title,
                                      figure_cell(arena, figure->unit, *value).text);
        if (figure->limited && figure->ranged && isfinite(*value))
            text = gcost_arena_printf(arena, "%s (%s at the slow end)", text,
                                      figure_cell(arena, figure->unit, value[2]).text);
    }
    return text;
}

/* "2 x g4dn.xlarge, $768 a month", and its latencies. */
static const char *best_text(gcost_arena *arena, const gcost_fleet_plan *plan, const variety *has)
{
    const gcost_fleet *best = &plan->best;
    const gcost_forecast *forecast = &best->operation.forecast;
    const char *text =
        gcost_arena_printf(arena, "%s x %s", gcost_integer_cell(arena, best->instances).text,
                           gcost_machine_name(&forecast->target));
    if (has->runtimes || has->precisions)
        text = gcost_arena_printf(arena, "%s (%s, %s)", text, forecast->target.runtime->id,
                                  gcost_precision_names[forecast->precision]);
    if (!isnan(best->usd_per_month))
        text = gcost_arena_printf(arena, "%s, %s a month", text,
                                  monthly_cell(arena, best->usd_per_month).text);
    return gcost_arena_printf(arena, "%s%s", text,
                              latencies_text(arena, plan->server, &best->operation));
}

static void add_verdict(gcost_page *page, const gcost_fleet_plan *plan, const variety *has)
{
    const gcost_fleet *best = &plan->best;
    const char *verdict = best->meets ? (isnan(best->usd_per_month) ? "Fewest" : "Cheapest")
                          : isinf(best->operation.strain)
                              ? "Nothing is sure to keep up. Closest"
                              : "Nothing is sure to meet the limit. Closest";
    gcost_page_banner(
        page, best->meets ? GCOST_GOOD : GCOST_BAD,
        gcost_arena_printf(page->arena, "%s: %s.", verdict, best_text(page->arena, plan, has)));
    if (best->hopeless)
        gcost_page_banner(
            page, GCOST_PLAIN,
            gcost_arena_printf(page->arena, "More of them reach, at best%s.",
                               latencies_text(page->arena, plan->server, &best->idle)));
}

static void state(gcost_page *page, const char *label, const char *text)
{
    gcost_page_fact(page, label, gcost_text_cell(text), NULL);
}

static void add_facts(gcost_page *page, const gcost_fleet_plan *plan, const variety *has)
{
    const gcost_forecast *best = &plan->best.operation.forecast;
    const char *request = plan->comparison.asked.request.text;
    if (request)
        state(page, "Request", request);
    if (best->dim_count)
        state(page, "Dims", gcost_forecast_dims_text(page->arena, best));
    if (!has->runtimes)
        state(page, "Runtime", best->target.runtime->id);
    if (!has->precisions)
        state(page, "Precision", gcost_precision_names[best->precision]);
    for (size_t i = 0; i < plan->best.settings.count; i++)
        state(page, plan->best.settings.at[i].label, plan->best.settings.at[i].text);
}

static void add_footer(gcost_page *page, const gcost_fleet_plan *plan, const variety *has)
{
    gcost_arena *arena = page->arena;
    for (const char *const *line = plan->server->footer; *line; line++)
        (void)gcost_push(arena, &page->footer, *line);
    gcost_strings_add(arena, &page->footer,
                      "A plan meets the limit even at the slow end of its range. `load` is the "
                      "rate as a share of the fleet's capacity.");
    for (size_t i = 0; i < plan->fleets.count; i++)
        gcost_page_evidence(page, plan->fleets.at[i].operation.forecast.time.evidence);
    const char *prices =
        gcost_arena_printf(arena, "Prices are %s, for whole instances and 730 hours a month. ",
                           plan->best.operation.forecast.target.spot ? "spot" : "on-demand");
    gcost_strings_add(arena, &page->footer, "%sHardware database %s.", has->priced ? prices : "",
                      gcost_hwdb_version());
}

static void plan_page(const void *data, gcost_page *page)
{
    const gcost_fleet_plan *plan = data;
    const gcost_graph *graph = plan->comparison.summary->graph;
    const char *limits = plan->demand.limits_text;
    const variety has = variety_of(plan);
    page->title =
        gcost_arena_printf(page->arena, "%s: %s requests a second%s%s", graph->model->name,
                           gcost_real_cell(page->arena, plan->demand.requests_per_s).text,
                           limits ? ", " : "", limits ? limits : "");
    add_verdict(page, plan, &has);
    gcost_page_gaps(page, graph, false, has.certainty == GCOST_BOUND);
    add_facts(page, plan, &has);
    row to = {page, gcost_page_table(page, NULL), true};
    put_fleet(&to, plan->server, &has, &plan->best);
    to.heads = false;
    for (size_t i = 0; i < plan->fleets.count; i++)
        put_fleet(&to, plan->server, &has, &plan->fleets.at[i]);
    add_footer(page, plan, &has);
}

const gcost_result_kind gcost_fleet_kind = {"predict", plan_json, plan_page};
