#include "report/forecast_cells.h"

#include "hwdb/hwdb.h"
#include "report/cells.h"
#include "report/evidence.h"

#include <math.h>

void gcost_lay_out_forecast(gcost_forecast_layout *layout, const gcost_forecast *forecast)
{
    if (!layout->first)
        layout->first = forecast;
    layout->spot |= forecast->target.spot;
    layout->priced |= forecast->usd_per_hour > 0;
    layout->has_evidence[forecast->time.evidence] = true;
    layout->batched |= forecast->batch != 1 || forecast->samples > 0; /* or it trains */
    for (size_t i = 0; layout->scenario->figures[i].key; i++)
        layout->varies[i] |= forecast->figures[i] != layout->first->figures[i];
}

gcost_cell gcost_forecast_time_cell(gcost_arena *arena, const gcost_forecast *forecast,
                                    double seconds)
{
    const gcost_cell cell = gcost_time_cell(arena, seconds);
    if (forecast->certainty == GCOST_EXACT)
        return cell;
    const bool floor = forecast->certainty == GCOST_UNKNOWN;
    return (gcost_cell){gcost_arena_printf(arena, "%s%s", floor ? ">=" : "<=", cell.text),
                        floor ? "" : cell.raw, GCOST_WARNING};
}

gcost_cell gcost_processor_cell(gcost_arena *arena, const gcost_forecast *forecast)
{
    const char *id = forecast->target.device->id;
    const int threads = forecast->time.threads, gpus = forecast->target.gpus;
    if (gpus > 1)
        return gcost_text_cell(gcost_arena_printf(arena, "%d x %s", gpus, id));
    return gcost_text_cell(
        threads ? gcost_arena_printf(arena, "%s, %d thread%s", id, threads, threads > 1 ? "s" : "")
                : id);
}

static gcost_cell price_cell(gcost_arena *arena, const gcost_forecast *forecast, double dollars)
{
    return forecast->usd_per_hour > 0 ? gcost_dollars_cell(arena, dollars) : gcost_absent_cell();
}

static gcost_cell own_cell(gcost_arena *arena, const gcost_forecast *forecast,
                           gcost_figure_unit unit, double value)
{
    switch (unit) {
    case GCOST_IN_ITEMS:
        return isfinite(value) ? gcost_integer_cell(arena, gcost_whole(value))
                               : gcost_unknown_cell();
    case GCOST_IN_BYTES:
        return isfinite(value) ? gcost_bytes_cell(arena, gcost_whole(value)) : gcost_unknown_cell();
    case GCOST_IN_SECONDS:
        return gcost_forecast_time_cell(arena, forecast, value);
    case GCOST_IN_DOLLARS:
        return price_cell(arena, forecast, value);
    case GCOST_IN_SHARE:
        return gcost_percent_cell(arena, value);
    case GCOST_IN_HOURS:
    case GCOST_IN_RATE:
        break;
    }
    return gcost_real_cell(arena, value);
}

static bool is_stated_once(const gcost_forecast_layout *layout, size_t figure)
{
    return layout->scenario->figures[figure].label && !layout->varies[figure];
}

void gcost_add_forecast_facts(gcost_page *page, const gcost_forecast_layout *layout)
{
    const gcost_scenario_figure *figures = layout->scenario->figures;
    for (size_t i = 0; figures[i].key; i++)
        if (is_stated_once(layout, i))
            gcost_page_fact(
                page, figures[i].label,
                own_cell(page->arena, layout->first, figures[i].unit, layout->first->figures[i]),
                NULL);
}

static bool has_own(const gcost_scenario *scenario, gcost_figure_unit unit)
{
    for (const gcost_scenario_figure *figure = scenario->figures; figure->key; figure++)
        if (figure->title && figure->unit == unit)
            return true;
    return false;
}

/* Columns and cells come from one list, so that they cannot fall out of step. */
typedef struct {
    gcost_page *page;
    gcost_table *table;
    const gcost_forecast_layout *layout;
    const gcost_forecast *forecast;
    const char *own_text;
    bool heads; /* it takes the columns, and not the cells */
} writer;

static void put(const writer *to, gcost_column column, gcost_cell cell)
{
    if (to->heads)
        gcost_table_column(to->page, to->table, column);
    else
        gcost_table_cell(to->page, to->table, cell);
}

static const char *when(bool shown, const char *text)
{
    return shown ? text : NULL;
}

static void put_own_figures(const writer *to, bool prices)
{
    const gcost_forecast_layout *layout = to->layout;
    for (size_t i = 0; layout->scenario->figures[i].key; i++) {
        const gcost_scenario_figure *figure = &layout->scenario->figures[i];
        if (!figure->title || (figure->unit == GCOST_IN_DOLLARS) != prices ||
            (layout->brief && figure->label))
            continue;
        const bool shown = !is_stated_once(layout, i) && (!prices || layout->priced);
        put(to, (gcost_column){when(shown, figure->title), figure->key, true},
            own_cell(to->page->arena, to->forecast, figure->unit, to->forecast->figures[i]));
    }
}

static void put_times(const writer *to)
{
    gcost_arena *arena = to->page->arena;
    const gcost_scenario *scenario = to->layout->scenario;
    const gcost_forecast *of = to->forecast;
    const bool known = of->certainty != GCOST_UNKNOWN;
    put(to,
        (gcost_column){scenario->latency_title ? scenario->latency_title : "latency", "latency_ms",
                       true},
        gcost_forecast_time_cell(arena, of, of->time.latency_s));
    put(to, (gcost_column){"80% range", NULL, true},
        gcost_range_cell(arena, gcost_forecast_latency_s(of), of->time.low_s, of->time.high_s));
    put(to, (gcost_column){NULL, "low_ms"}, gcost_time_cell(arena, known ? of->time.low_s : NAN));
    put(to, (gcost_column){NULL, "high_ms"}, gcost_time_cell(arena, known ? of->time.high_s : NAN));
    if (!to->layout->brief)
        put(to,
            (gcost_column){when(!has_own(scenario, GCOST_IN_RATE), "samples/s"),
                           "samples_per_second", true},
            gcost_real_cell(arena, gcost_forecast_samples_per_s(of)));
}

static void put_prices(const writer *to)
{
    gcost_arena *arena = to->page->arena;
    const gcost_forecast *of = to->forecast;
    const bool shown = to->layout->priced && !has_own(to->layout->scenario, GCOST_IN_DOLLARS);
    const bool batched = to->layout->batched;
    put(to,
        (gcost_column){when(shown && !batched, "$/M requests"), "usd_per_million_requests", true},
        price_cell(arena, of, gcost_forecast_usd_per_million_requests(of)));
    put(to, (gcost_column){when(shown && batched, "$/M samples"), "usd_per_million_samples", true},
        price_cell(arena, of, gcost_forecast_usd_per_million_samples(of)));
}

static gcost_cell bytes_cell(gcost_arena *arena, double bytes, bool known)
{
    return known ? gcost_bytes_cell(arena, gcost_whole(bytes)) : gcost_unknown_cell();
}

/* "yes, 14.2 GB free" */
gcost_cell gcost_forecast_fits_cell(gcost_arena *arena, const gcost_forecast *forecast)
{
    static const gcost_cell verdicts[] = {[GCOST_FITS] = {"yes", "true"},
                                          [GCOST_DOES_NOT_FIT] = {"NO", "false", GCOST_BAD},
                                          [GCOST_MAY_FIT] = {"?", "", GCOST_WARNING}};
    const double spare = gcost_forecast_spare_bytes(forecast);
    gcost_cell cell = verdicts[gcost_forecast_fits(forecast)];
    if (!isnan(spare))
        cell.text = gcost_arena_printf(arena, "%s, %s %s", cell.text,
                                       bytes_cell(arena, fabs(spare), true).text,
                                       spare < 0 ? "over" : "free");
    return cell;
}

static void put_memory(const writer *to)
{
    gcost_arena *arena = to->page->arena;
    const gcost_memory *memory = &to->forecast->memory;
    put(to, (gcost_column){"memory", when(!to->layout->brief, "memory_bytes"), true},
        bytes_cell(arena, gcost_memory_total(memory), memory->known));
    put(to, (gcost_column){"fits", "fits_memory"}, gcost_forecast_fits_cell(arena, to->forecast));
}

static void put_memory_kinds(const writer *to)
{
    gcost_arena *arena = to->page->arena;
    const gcost_forecast *of = to->forecast;
    if (to->layout->brief)
        put(to, (gcost_column){NULL, "memory_bytes"},
            bytes_cell(arena, gcost_memory_total(&of->memory), of->memory.known));
    for (gcost_memory_kind kind = 0; kind < GCOST_MEMORY_KIND_COUNT; kind++) {
        const char *name = gcost_memory_kind_names[kind];
        put(to,
            (gcost_column){NULL,
                           to->heads ? gcost_arena_printf(arena, "memory_%s_bytes", name) : NULL},
            bytes_cell(arena, of->memory.bytes[kind], gcost_forecast_knows(of, kind)));
    }
    put(to, (gcost_column){NULL, "memory_available_bytes"},
        bytes_cell(arena, of->available_bytes, of->available_bytes > 0));
}

gcost_cell gcost_forecast_evidence_cell(const gcost_forecast *forecast)
{
    const gcost_evidence evidence = forecast->time.evidence;
    return (gcost_cell){gcost_evidence_names[evidence],
                        .tone = evidence == GCOST_CALIBRATED ? GCOST_GOOD : GCOST_PLAIN};
}

static void put_untitled_figures(const writer *to)
{
    const gcost_scenario_figure *figures = to->layout->scenario->figures;
    for (size_t i = 0; figures[i].key; i++)
        if (!figures[i].title)
            put(to, (gcost_column){NULL, figures[i].key},
                own_cell(to->page->arena, to->forecast, figures[i].unit, to->forecast->figures[i]));
}

static void put_forecast(const writer *to)
{
    put_own_figures(to, false);
    put_times(to);
    put_prices(to);
    put_own_figures(to, true);
    put_memory(to);
    put(to, (gcost_column){"evidence", "evidence"}, gcost_forecast_evidence_cell(to->forecast));
    put(to, (gcost_column){NULL, to->layout->own_key}, gcost_text_cell(to->own_text));
    put_memory_kinds(to);
    put_untitled_figures(to);
}

void gcost_add_forecast_columns(gcost_page *page, gcost_table *table,
                                const gcost_forecast_layout *layout)
{
    put_forecast(&(writer){page, table, layout, &(gcost_forecast){0}, .heads = true});
}

void gcost_add_forecast_cells(gcost_page *page, gcost_table *table,
                              const gcost_forecast_layout *layout, const gcost_forecast *forecast,
                              const char *own_text)
{
    put_forecast(&(writer){page, table, layout, forecast, own_text});
}

void gcost_add_forecast_footer(gcost_page *page, const gcost_forecast_layout *layout)
{
    for (gcost_evidence evidence = 0; evidence < GCOST_EVIDENCE_COUNT; evidence++)
        if (layout->has_evidence[evidence])
            gcost_page_evidence(page, evidence);
    gcost_strings_add(
        page->arena, &page->footer, "%sHardware database %s.",
        layout->priced
            ? gcost_arena_printf(
                  page->arena,
                  "Prices are %s, for the GPUs in use or one CPU instance at 100%% utilization. ",
                  layout->spot ? "spot" : "on-demand")
            : "",
        gcost_hwdb_version());
}
