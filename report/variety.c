#include "report/variety.h"

#include "scenarios/serving/generation.h"

gcost_variety gcost_variety_of(const gcost_question *asked, const gcost_forecasts *forecasts)
{
    const gcost_forecast *first = forecasts->at;
    gcost_variety found = {
        .batches = asked->limited,
        .certainty = GCOST_EXACT,
        .figures = {asked->request.scenario, .own_key = asked->limited ? "meets_latency" : NULL}};
    const gcost_request *request = &asked->request;
    found.loaded = request->scenario->generates &&
                   ((const gcost_load *)request->settings)->kind != GCOST_STATIC_BATCH;
    for (size_t i = 0; i < forecasts->count; i++) {
        const gcost_forecast *forecast = &forecasts->at[i];
        found.caches |= forecast->target.kv_precision != first->target.kv_precision;
        found.converts |= forecast->target.precision != GCOST_AS_STORED;
        found.instances |= forecast->target.instance != NULL;
        found.runtimes |= forecast->target.runtime != first->target.runtime;
        found.precisions |= forecast->precision != first->precision;
        found.batches |= forecast->batch != first->batch;
        for (size_t j = 0; j < forecast->dim_count; j++)
            found.dims |= forecast->dims[j].size != first->dims[j].size;
        if (forecast->certainty < found.certainty)
            found.certainty = forecast->certainty;
        gcost_lay_out_forecast(&found.figures, forecast);
    }
    return found;
}

const char *gcost_with_settings(gcost_arena *arena, const char *machine, const gcost_variety *has,
                                const gcost_forecast *forecast)
{
    const char *text = machine;
    if (has->runtimes)
        text = gcost_arena_printf(arena, "%s, %s", text, forecast->target.runtime->id);
    if (has->precisions)
        text =
            gcost_arena_printf(arena, "%s, %s", text, gcost_precision_names[forecast->precision]);
    if (has->caches)
        text = gcost_arena_printf(arena, "%s, %s cache", text,
                                  gcost_precision_names[forecast->target.kv_precision]);
    return text;
}
