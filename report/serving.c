#include "report/serving.h"

#include "report/cells.h"
#include "scenarios/serving/generation.h"

#include <math.h>

const char *const gcost_serving_titles[] = {[GCOST_SERVING_MEMORY] = "Memory on each device"};

/* The time, and in the next column its range. */
static void add_time(gcost_page *page, gcost_table *table, const gcost_forecast *of, size_t figure)
{
    const double seconds = of->figures[figure], spread = of->spreads[figure];
    gcost_table_cell(page, table, gcost_forecast_time_cell(page->arena, of, seconds));
    gcost_table_cell(page, table,
                     gcost_range_cell(page->arena, of->certainty == GCOST_UNKNOWN ? NAN : seconds,
                                      seconds / spread, seconds * spread));
}

static gcost_cell rate_range_cell(gcost_arena *arena, double rate, double spread)
{
    return isfinite(rate)
               ? (gcost_cell){gcost_arena_printf(arena, "%s-%s",
                                                 gcost_real_cell(arena, rate / spread).text,
                                                 gcost_real_cell(arena, rate * spread).text),
                              .tone = GCOST_FAINT}
               : gcost_unknown_cell();
}

static gcost_cell count_cell(gcost_arena *arena, double count)
{
    return isfinite(count) ? gcost_integer_cell(arena, gcost_whole(count)) : gcost_unknown_cell();
}

static void add_speed(gcost_page *page, gcost_table *table, const gcost_forecast *of)
{
    gcost_arena *arena = page->arena;
    const double *figures = of->figures;
    add_time(page, table, of, GCOST_FIRST_TOKEN);
    add_time(page, table, of, GCOST_NEXT_TOKEN);
    const gcost_cell cells[] = {
        gcost_forecast_time_cell(arena, of, of->time.latency_s),
        gcost_real_cell(arena, figures[GCOST_REAL_TIME_FACTOR]),
        gcost_real_cell(arena, figures[GCOST_OUTPUT_RATE]),
        rate_range_cell(arena, figures[GCOST_OUTPUT_RATE], of->spreads[GCOST_OUTPUT_RATE]),
        of->usd_per_hour > 0 ? gcost_dollars_cell(arena, figures[GCOST_TOKEN_PRICE])
                             : gcost_absent_cell(),
        gcost_forecast_evidence_cell(of)};
    gcost_table_cells(page, table, cells, GCOST_COUNT_OF(cells));
}

static gcost_cell kind_cell(gcost_arena *arena, const gcost_forecast *of, gcost_memory_kind kind)
{
    return gcost_forecast_knows(of, kind)
               ? gcost_bytes_cell(arena, gcost_whole(of->memory.bytes[kind]))
               : gcost_unknown_cell();
}

static void add_memory(gcost_page *page, gcost_table *table, const gcost_forecast *of)
{
    gcost_arena *arena = page->arena;
    const double waiting = of->figures[GCOST_CONCURRENCY] - of->figures[GCOST_RUNNING];
    gcost_cell most = count_cell(arena, of->figures[GCOST_MOST_REQUESTS]);
    if (waiting > 0 && !of->overflows)
        most = (gcost_cell){
            gcost_arena_printf(arena, "%s (%s wait)", most.text, count_cell(arena, waiting).text),
            most.raw, GCOST_WARNING};
    const gcost_cell cells[] = {kind_cell(arena, of, GCOST_MEMORY_WEIGHTS),
                                kind_cell(arena, of, GCOST_MEMORY_KV_CACHE),
                                kind_cell(arena, of, GCOST_MEMORY_ACTIVATIONS),
                                kind_cell(arena, of, GCOST_MEMORY_RUNTIME),
                                gcost_forecast_fits_cell(arena, of),
                                most};
    gcost_table_cells(page, table, cells, GCOST_COUNT_OF(cells));
}

void gcost_add_serving_columns(gcost_page *page, gcost_table *table, gcost_serving_part part,
                               const gcost_forecast_layout *layout)
{
    const bool hears = layout->first && isfinite(layout->first->figures[GCOST_REAL_TIME_FACTOR]);
    const gcost_column speed[] = {{"first token", NULL, true},
                                  {"80% range", NULL, true},
                                  {"per token", NULL, true},
                                  {"80% range", NULL, true},
                                  {"request", NULL, true},
                                  {hears ? "real-time factor" : NULL, NULL, true},
                                  {"tokens/s", NULL, true},
                                  {"80% range", NULL, true},
                                  {layout->priced ? "$/M tokens" : NULL, NULL, true},
                                  {"evidence"}};
    static const gcost_column memory[] = {{"weights", NULL, true},
                                          {"KV cache", NULL, true},
                                          {"activations", NULL, true},
                                          {"runtime", NULL, true},
                                          {"fits"},
                                          {"most requests", NULL, true}};
    const bool times = part == GCOST_SERVING_SPEED;
    for (size_t i = 0; i < (times ? GCOST_COUNT_OF(speed) : GCOST_COUNT_OF(memory)); i++)
        gcost_table_column(page, table, times ? speed[i] : memory[i]);
}

void gcost_add_serving_cells(gcost_page *page, gcost_table *table, gcost_serving_part part,
                             const gcost_forecast *forecast)
{
    (part == GCOST_SERVING_SPEED ? add_speed : add_memory)(page, table, forecast);
}

void gcost_add_serving_footer(gcost_page *page, const gcost_request *request)
{
    const gcost_load *load = request->settings;
    gcost_strings_add(page->arena, &page->footer, "%s",
                      load->kind == GCOST_STATIC_BATCH
                          ? "The batch's requests start together, so the first token comes after "
                            "all their prompts."
                          : "Times are means. `first token` includes queueing, and `per token` "
                            "includes pauses for other requests' prompts.");
    if (load->encoder && load->encoder->sound_s > 0)
        gcost_strings_add(page->arena, &page->footer,
                          "The real-time factor is a request's time over the length of its sound.");
    gcost_strings_add(page->arena, &page->footer,
                      "`tokens/s` and prices count the output tokens of all requests, and include "
                      "the time spent on prompts.");
}
