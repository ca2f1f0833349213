#include "estimators/latency/roof.h"
#include "estimators/latency/timed_rows.h"
#include "report/advice.h"
#include "report/analysis.h"
#include "report/explanation.h"
#include "report/formats/json.h"
#include "report/formats/json_stream.h"
#include "report/prediction.h"
#include "report/training.h"

#include <math.h>

static json_t *milliseconds(double seconds, bool known)
{
    return gcost_json_real(known ? seconds * 1e3 : NAN);
}

static json_t *bytes_json(double bytes, bool known)
{
    return known ? json_integer(gcost_whole(bytes)) : json_null();
}

static json_t *limits_json(const double *limited_s)
{
    json_t *object = json_object();
    for (int i = 0; i < GCOST_LIMIT_COUNT; i++)
        gcost_json_set(&object, gcost_limit_names[i], milliseconds(limited_s[i], true));
    return object;
}

typedef struct {
    const gcost_estimate *estimate;
    gcost_row_choice choice;
} timed_list;

static bool yield_rows(const void *arguments, gcost_json_sink sink)
{
    const timed_list *list = arguments;
    gcost_arena arena = {0};
    const gcost_timed_rows rows = gcost_timed_rows_of(list->estimate, list->choice, false, &arena);
    bool going = !arena.failed;
    for (size_t i = 0; going && i < rows.count; i++) {
        const gcost_row_time *time = &rows.at[i].time;
        const bool known = !rows.at[i].row.costs.of[GCOST_FLOPS].incomplete;
        json_t *row = gcost_json_row(&rows.at[i].row);
        gcost_json_set_phases(&row, &rows.at[i].row.costs, time->phase_s);
        gcost_json_set(&row, "kernels", json_integer((json_int_t)time->kernel_count));
        gcost_json_set(&row, "latency_ms", milliseconds(time->latency_s, known));
        gcost_json_set(&row, "bound",
                       gcost_json_text(time->latency_s > 0
                                           ? gcost_limit_names[gcost_chief_limit(time->limited_s)]
                                           : NULL));
        going = gcost_json_yield(sink, row);
    }
    gcost_arena_free(&arena);
    return going;
}

static json_t *rows_json(const gcost_estimate *estimate, gcost_row_choice choice)
{
    return gcost_json_lazy(yield_rows, &(timed_list){estimate, choice}, sizeof(timed_list));
}

static json_t *kernel_json(const gcost_kernel *kernel, const gcost_kernel_time *time)
{
    const gcost_node *node = kernel->nodes.count ? kernel->nodes.at[0] : NULL;
    const gcost_call *call = node ? node->call : NULL;
    json_t *object =
        json_pack("{ss so so so so so so ss}", "kind", gcost_kernel_class_names[kernel->kind],
                  "name", gcost_json_text(call ? call->name : NULL), "op",
                  gcost_json_text(call ? call->op->label : NULL), "scope",
                  gcost_json_text(call ? call->scope->path : NULL), "flops",
                  gcost_json_real(gcost_kernel_flops(kernel) * kernel->runs), "bytes",
                  gcost_json_real(gcost_kernel_bytes(kernel) * kernel->runs), "latency_ms",
                  milliseconds(time->latency_s, true), "bound", gcost_limit_names[time->limit]);
    if (node && node->training)
        gcost_json_set(&object, "phase", json_string(gcost_phase_names[gcost_phase_of(node)]));
    return object;
}

static bool yield_kernels(const void *arguments, gcost_json_sink sink)
{
    const gcost_estimate *estimate = ((const timed_list *)arguments)->estimate;
    gcost_arena arena = {0};
    const gcost_kernel_time *times = gcost_time_kernels(estimate, &arena);
    bool going = times != NULL;
    for (size_t i = 0; going && i < estimate->plan->kernels.count; i++)
        going = gcost_json_yield(sink, kernel_json(&estimate->plan->kernels.at[i], &times[i]));
    gcost_arena_free(&arena);
    return going;
}

/* The timeline, and the roof over it. */
static void set_picture(json_t **object, const gcost_estimate *estimate)
{
    gcost_json_set(object, "kernels",
                   gcost_json_lazy(yield_kernels, &(timed_list){estimate}, sizeof(timed_list)));
    const gcost_roof roof = gcost_roof_of(estimate);
    gcost_json_set(object, "peak_flops", gcost_json_real(roof.flops_s));
    gcost_json_set(object, "bandwidth_bytes_per_second", gcost_json_real(roof.bytes_s));
}

static void set_target(json_t **object, const gcost_forecast *forecast)
{
    const gcost_target *target = &forecast->target;
    const int threads = forecast->time.threads;
    json_t *dims = json_object();
    for (size_t i = 0; i < forecast->dim_count; i++)
        gcost_json_set(&dims, forecast->dims[i].name, json_integer(forecast->dims[i].size));
    gcost_json_set(object, "device", gcost_json_text(target->device->id));
    gcost_json_set(object, "instance",
                   gcost_json_text(target->instance ? target->instance->id : NULL));
    gcost_json_set(object, "processor", gcost_json_text(target->device->name));
    gcost_json_set(object, "runtime", gcost_json_text(target->runtime->id));
    gcost_json_set(object, "precision", json_string(gcost_precision_names[forecast->precision]));
    gcost_json_set(object, "threads", threads ? json_integer(threads) : json_null());
    gcost_json_set(object, "batch", json_integer(forecast->batch));
    gcost_json_set(object, "dims", dims);
}

static void set_memory(json_t **object, const gcost_forecast *forecast)
{
    const gcost_memory *memory = &forecast->memory;
    const gcost_memory_verdict fits = gcost_forecast_fits(forecast);
    json_t *kinds = json_object(), *causes = memory->known ? json_object() : json_null();
    for (gcost_memory_kind kind = 0; kind < GCOST_MEMORY_KIND_COUNT; kind++)
        gcost_json_set(&kinds, gcost_memory_kind_names[kind],
                       bytes_json(memory->bytes[kind], gcost_forecast_knows(forecast, kind)));
    gcost_json_set(&kinds, "available",
                   bytes_json(forecast->available_bytes, forecast->available_bytes > 0));
    for (int i = 0; memory->known && i < GCOST_MEMORY_CAUSE_COUNT; i++)
        gcost_json_set(&causes, gcost_memory_cause_names[i],
                       bytes_json(memory->runtime_bytes[i], true));
    gcost_json_set(object, "memory_bytes", bytes_json(gcost_memory_total(memory), memory->known));
    gcost_json_set(object, "fits_memory",
                   fits == GCOST_MAY_FIT ? json_null() : json_boolean(fits == GCOST_FITS));
    gcost_json_set(object, "memory", kinds);
    gcost_json_set(object, "runtime_memory", causes);
}

static json_t *figure_json(gcost_figure_unit unit, double value, bool known)
{
    if (unit == GCOST_IN_ITEMS || unit == GCOST_IN_BYTES)
        return isfinite(value) ? json_integer(gcost_whole(value)) : json_null();
    return unit == GCOST_IN_SECONDS ? milliseconds(value, known) : gcost_json_real(value);
}

static void set_ranges(json_t **object, const gcost_scenario *scenario,
                       const gcost_forecast *forecast)
{
    const bool known = forecast->certainty != GCOST_UNKNOWN;
    json_t *ranges = NULL;
    for (size_t i = 0; scenario->figures[i].key; i++) {
        const gcost_figure_unit unit = scenario->figures[i].unit;
        const double value = forecast->figures[i], spread = forecast->spreads[i];
        if (spread == 0)
            continue;
        ranges = ranges ? ranges : json_object();
        gcost_json_set(&ranges, scenario->figures[i].key,
                       json_pack("[oo]", figure_json(unit, value / spread, known),
                                 figure_json(unit, value * spread, known)));
    }
    if (ranges)
        gcost_json_set(object, "ranges", ranges);
}

static json_t *forecast_json(const gcost_scenario *scenario, const gcost_forecast *forecast)
{
    const gcost_latency *time = &forecast->time;
    const bool known = forecast->certainty != GCOST_UNKNOWN;
    const gcost_figure sureness = {.bounded = forecast->certainty == GCOST_BOUND,
                                   .incomplete = !known};
    const double usd_per_hour = forecast->usd_per_hour;
    json_t *object = json_object();
    set_target(&object, forecast);
    gcost_json_set(&object, "latency_ms", milliseconds(time->latency_s, known));
    gcost_json_set(&object, "low_ms", milliseconds(time->low_s, known));
    gcost_json_set(&object, "high_ms", milliseconds(time->high_s, known));
    gcost_json_set(&object, "evidence", json_string(gcost_evidence_names[time->evidence]));
    gcost_json_set(&object, "certainty", json_string(gcost_figure_certainty(sureness)));
    if (!known)
        gcost_json_set(&object, "at_least",
                       json_pack("{so}", "latency_ms", milliseconds(time->latency_s, true)));
    gcost_json_set(&object, "bound_ms", known ? limits_json(time->limited_s) : json_null());
    gcost_json_set(&object, "samples_per_second",
                   gcost_json_real(gcost_forecast_samples_per_s(forecast)));
    gcost_json_set(&object, "usd_per_hour", gcost_json_real(usd_per_hour > 0 ? usd_per_hour : NAN));
    gcost_json_set(&object, "spot", json_boolean(forecast->target.spot));
    gcost_json_set(&object, "usd_per_million_requests",
                   gcost_json_real(gcost_forecast_usd_per_million_requests(forecast)));
    gcost_json_set(&object, "usd_per_million_samples",
                   gcost_json_real(gcost_forecast_usd_per_million_samples(forecast)));
    set_memory(&object, forecast);
    for (size_t i = 0; scenario->figures[i].key; i++)
        gcost_json_set(&object, scenario->figures[i].key,
                       figure_json(scenario->figures[i].unit, forecast->figures[i], known));
    set_ranges(&object, scenario, forecast);
    if (scenario->generates) {
        const gcost_precision cache = forecast->target.kv_precision;
        gcost_json_set(&object, "kv_precision",
                       gcost_json_text(cache ? gcost_precision_names[cache] : NULL));
        gcost_json_set(&object, "would_fit", gcost_json_text(forecast->would_fit));
    }
    return object;
}

static json_t *left_out_json(const gcost_refusals *refusals)
{
    json_t *list = json_array();
    for (size_t i = 0; i < refusals->count; i++) {
        for (size_t j = 0; j < refusals->at[i].targets.count; j++) {
            const gcost_target *target = &refusals->at[i].targets.at[j];
            gcost_json_append(
                &list, json_pack("{so so so ss so}", "device", gcost_json_text(target->device->id),
                                 "instance",
                                 gcost_json_text(target->instance ? target->instance->id : NULL),
                                 "runtime", gcost_json_text(target->runtime->id), "precision",
                                 gcost_precision_names[target->precision], "reason",
                                 gcost_json_text(refusals->at[i].reason)));
        }
    }
    return list;
}

json_t *gcost_prediction_json(const void *data, gcost_json_detail detail)
{
    enum { MOST_DRAWN_KERNELS = 40000 };
    const gcost_comparison *comparison = data;
    const gcost_question *asked = &comparison->asked;
    json_t *object = json_pack("{ss}", "hwdb_version", gcost_hwdb_version()), *list = json_array();
    size_t drawn = 0;
    for (size_t i = 0; i < comparison->forecasts.count; i++) {
        const gcost_forecast *forecast = &comparison->forecasts.at[i];
        const gcost_estimate *estimate = forecast->estimate;
        json_t *json = forecast_json(asked->request.scenario, forecast);
        if (detail == GCOST_JSON_PICTURE)
            gcost_json_set(&json, "series", json_integer((json_int_t)forecast->series));
        if (asked->limited)
            gcost_json_set(&json, "meets_latency",
                           json_boolean(gcost_forecast_meets(forecast, &asked->limits)));
        if (asked->broken_down)
            gcost_json_set(&json, "rows", rows_json(estimate, asked->rows));
        if (comparison->advice)
            gcost_json_set(&json, "advice", gcost_advice_json(&comparison->advice[i]));
        if (asked->explained)
            gcost_json_set(&json, "explanation", gcost_explanation_json(estimate, asked->rows.top));
        if (detail == GCOST_JSON_PICTURE && estimate &&
            (!drawn || drawn + estimate->plan->kernels.count <= MOST_DRAWN_KERNELS)) {
            set_picture(&json, estimate);
            drawn += estimate->plan->kernels.count;
        } else if (detail == GCOST_JSON_PICTURE && estimate) {
            gcost_json_set(&json, "kernels_left_out",
                           json_integer((json_int_t)estimate->plan->kernels.count));
        }
        gcost_json_append(&list, json);
    }
    gcost_json_set_summary(&object, comparison->summary);
    static const char *const limit_keys[GCOST_WAIT_COUNT] = {"max_ttft_ms", "max_tpot_ms",
                                                             "max_latency_ms"};
    for (int i = 0; i < GCOST_WAIT_COUNT; i++)
        if (isfinite(asked->limits.most_s[i]))
            gcost_json_set(&object, limit_keys[i], milliseconds(asked->limits.most_s[i], true));
    if (asked->broken_down)
        gcost_json_set(&object, "by", json_string(gcost_grouping_names[asked->rows.by]));
    gcost_json_set(&object, "predictions", list);
    gcost_json_set(&object, "left_out", left_out_json(&comparison->left_out));
    gcost_json_set_picture(&object, comparison->summary, detail);
    return object;
}
