#include "report/verdict.h"

#include "report/cells.h"
#include "report/forecast_cells.h"
#include "report/variety.h"
#include "scenarios/serving/generation.h"
#include "scenarios/training/scenario.h"

#include <math.h>

typedef struct {
    gcost_arena *arena;
    const gcost_comparison *comparison;
    gcost_variety has;
} speaker;

/* "g4dn.xlarge (t4)", or "p4d.24xlarge (2 of its 8 a100-sxm-40)": the price is for those alone. */
static const char *machine_text(gcost_arena *arena, const gcost_forecast *of)
{
    const gcost_instance *instance = of->target.instance;
    const int gpus = of->target.gpus > 1 ? of->target.gpus : 1;
    const char *processor = gcost_processor_cell(arena, of).text;
    if (!instance)
        return processor;
    if (instance->gpus > 0 && instance->gpus < gpus)
        return gcost_arena_printf(arena, "%.0f x %s (%s in all)",
                                  ceil(gpus / (double)instance->gpus), instance->id, processor);
    if (instance->gpus > gpus)
        return gcost_arena_printf(arena, "%s (%d of its %d %s)", instance->id, gpus,
                                  (int)instance->gpus, of->target.device->id);
    return gcost_arena_printf(arena, "%s (%s)", instance->id, processor);
}

static const char *target_text(const speaker *by, const gcost_forecast *of)
{
    gcost_arena *arena = by->arena;
    const char *text = gcost_with_settings(arena, machine_text(arena, of), &by->has, of);
    const char *batch = gcost_integer_cell(arena, of->batch).text;
    if (by->has.batches && by->has.loaded)
        text = gcost_arena_printf(arena, "%s, %s request%s", text, batch, of->batch > 1 ? "s" : "");
    else if (by->has.batches)
        text = gcost_arena_printf(arena, "%s, batch %s", text, batch);
    return by->has.dims
               ? gcost_arena_printf(arena, "%s, %s", text, gcost_forecast_dims_text(arena, of))
               : text;
}

/* ", $1.79 per million tokens"; nothing if there is no price. */
static const char *price_text(gcost_arena *arena, double dollars, const char *unit)
{
    return dollars > 0 ? gcost_arena_printf(arena, ", %s per million %s",
                                            gcost_dollars_cell(arena, dollars).text, unit)
                       : "";
}

static const char *generation_text(gcost_arena *arena, const gcost_forecast *of)
{
    const double *figures = of->figures;
    return gcost_arena_printf(arena, "first token %s, then %s a token, %s tokens/s%s%s",
                              gcost_forecast_time_cell(arena, of, figures[GCOST_FIRST_TOKEN]).text,
                              gcost_forecast_time_cell(arena, of, figures[GCOST_NEXT_TOKEN]).text,
                              gcost_real_cell(arena, figures[GCOST_OUTPUT_RATE]).text,
                              price_text(arena, figures[GCOST_TOKEN_PRICE], "tokens"),
                              of->queues ? "; some requests wait for room" : "");
}

/* What --samples asks for: ", 12.7 hours and $10.2 in all". */
static const char *run_text(gcost_arena *arena, const gcost_forecast *of)
{
    const double dollars = of->figures[GCOST_STEP_RUN_PRICE];
    return gcost_arena_printf(arena, ", %s hours%s%s in all",
                              gcost_real_cell(arena, of->figures[GCOST_STEP_RUN_HOURS]).text,
                              dollars > 0 ? " and " : "",
                              dollars > 0 ? gcost_dollars_cell(arena, dollars).text : "");
}

static const char *figures_text(const speaker *by, const gcost_forecast *of)
{
    gcost_arena *arena = by->arena;
    const gcost_scenario *scenario = by->comparison->asked.request.scenario;
    if (scenario->generates)
        return generation_text(arena, of);
    const bool trains = by->comparison->summary->step;
    const char *time = gcost_forecast_time_cell(arena, of, of->time.latency_s).text;
    const double dollars = gcost_forecast_usd_per_million_samples(of);
    if (!trains && !by->has.figures.batched)
        return gcost_arena_printf(arena, "%s%s", time, price_text(arena, dollars, "requests"));
    return gcost_arena_printf(arena, "%s a %s, %s samples/s%s", time, trains ? "step" : "batch",
                              gcost_real_cell(arena, gcost_forecast_samples_per_s(of)).text,
                              scenario == &gcost_training_run_scenario
                                  ? run_text(arena, of)
                                  : price_text(arena, dollars, "samples"));
}

static const char *forecast_text(const speaker *by, const char *lead, const gcost_forecast *of)
{
    return gcost_arena_printf(by->arena, "%s %s: %s%s.", lead, target_text(by, of),
                              figures_text(by, of),
                              gcost_forecast_fits(of) == GCOST_FITS ? "" : ", if it fits");
}

static const char *lack_text(const speaker *by, const gcost_forecast *of)
{
    gcost_arena *arena = by->arena;
    const double lacking = -gcost_forecast_spare_bytes(of);
    const char *needed = gcost_bytes_cell(arena, gcost_whole(gcost_memory_total(&of->memory))).text;
    return gcost_arena_printf(
        arena, "%s: %s lacks %s%s; %s.",
        by->comparison->picks.compared > 1 ? "Nothing fits" : "It does not fit",
        target_text(by, of),
        isnan(lacking) ? "memory" : gcost_bytes_cell(arena, gcost_whole(lacking)).text,
        of->target.gpus > 1 ? " on each GPU" : "",
        of->would_fit ? of->would_fit
                      : gcost_arena_printf(arena, "it needs a device with %s%s",
                                           of->memory.known ? "" : "at least ", needed));
}

void gcost_page_verdict(gcost_page *page, const gcost_comparison *comparison)
{
    const speaker by = {page->arena, comparison,
                        gcost_variety_of(&comparison->asked, &comparison->all)};
    const gcost_picks *picks = &comparison->picks;
    const bool alone = picks->compared == 1;
    if (picks->too_large) {
        gcost_page_banner(page, GCOST_BAD, lack_text(&by, picks->too_large));
    } else if (!picks->fastest && picks->too_slow) {
        const char *lead =
            alone ? "It misses the limit on" : "Nothing meets the limit. The closest is";
        gcost_page_banner(page, GCOST_BAD, forecast_text(&by, lead, picks->too_slow));
    } else if (picks->fastest) {
        const bool both = picks->cheapest == picks->fastest;
        if (picks->cheapest && !both)
            gcost_page_banner(page, GCOST_GOOD,
                              forecast_text(&by, "The cheapest is", picks->cheapest));
        const char *lead = alone ? "On" : both ? "The cheapest and fastest is" : "The fastest is";
        gcost_page_banner(page, GCOST_GOOD, forecast_text(&by, lead, picks->fastest));
    }
}
