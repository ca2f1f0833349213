#include "hwdb/hwdb.h"
#include "report/analysis.h"
#include "report/change.h"
#include "report/diff.h"
#include "report/formats/json.h"
#include "report/formats/json_stream.h"

#include <math.h>

static const char *const side_names[] = {"old", "new"};

static json_t *figure_change(gcost_figure old, gcost_figure new)
{
    return old.incomplete || new.incomplete ? json_null() : json_integer(new.size - old.size);
}

static json_t *row_json(const gcost_diff_row *row, bool timed)
{
    json_t *object =
        json_pack("{so so ss}", "name", gcost_json_text(row->name), "type",
                  gcost_json_text(row->type), "status", gcost_change_names[row->change]);
    json_t *old = json_object(), *new = json_object(), *change = json_object();
    if (row->old_name)
        gcost_json_set(&object, "old_name", gcost_json_text(row->old_name));
    for (int i = 0; i < GCOST_SUMMED_COUNT; i++) {
        const char *key = gcost_metric_name((gcost_metric)i);
        const gcost_figure before = row->costs[GCOST_OLD].of[i],
                           after = row->costs[GCOST_NEW].of[i];
        gcost_json_set(&old, key, gcost_json_figure(before));
        gcost_json_set(&new, key, gcost_json_figure(after));
        gcost_json_set(&change, key, figure_change(before, after));
    }
    if (timed) {
        const double before = row->latency_s[GCOST_OLD] * 1e3,
                     after = row->latency_s[GCOST_NEW] * 1e3;
        gcost_json_set(&old, "latency_ms", gcost_json_real(before));
        gcost_json_set(&new, "latency_ms", gcost_json_real(after));
        gcost_json_set(&change, "latency_ms", gcost_json_real(after - before));
    }
    gcost_json_set(&object, "old", old);
    gcost_json_set(&object, "new", new);
    gcost_json_set(&object, "change", change);
    return object;
}

/* For the HTML page, where keys would be nine tenths of the file. In the order that changesPanel()
 * of html/report.js reads. */
static json_t *brief_row_json(const gcost_diff_row *row)
{
    static const gcost_metric metrics[] = {GCOST_MACS, GCOST_FLOPS, GCOST_PARAMETERS,
                                           GCOST_WEIGHT_BYTES, GCOST_ACTIVATION_BYTES};
    json_t *list =
        json_pack("[o o o s]", gcost_json_text(row->name), gcost_json_text(row->old_name),
                  gcost_json_text(row->type), gcost_change_names[row->change]);
    for (int side = 0; side < GCOST_SIDE_COUNT; side++) {
        for (size_t i = 0; i < GCOST_COUNT_OF(metrics); i++)
            gcost_json_append(&list, gcost_json_figure(row->costs[side].of[metrics[i]]));
        gcost_json_append(&list, gcost_json_real(row->latency_s[side] * 1e3));
    }
    return list;
}

typedef struct {
    const gcost_difference *diff;
    bool brief;
} row_list;

static bool yield_rows(const void *arguments, gcost_json_sink sink)
{
    const row_list *list = arguments;
    gcost_arena arena = {0};
    const gcost_diff_rows arranged = gcost_arrange_diff(list->diff, false, &arena);
    bool going = !arena.failed;
    for (size_t i = 0; going && i < arranged.rows.count; i++) {
        const gcost_diff_row row = gcost_diff_row_of(list->diff, arranged.rows.at[i].pair);
        going = gcost_json_yield(sink, list->brief ? brief_row_json(&row)
                                                   : row_json(&row, list->diff->estimates.count));
    }
    gcost_arena_free(&arena);
    return going;
}

static json_t *cost_json(double latency_s, double usd)
{
    return json_pack("{so so}", "latency_ms", gcost_json_real(latency_s * 1e3),
                     "usd_per_million_requests", gcost_json_real(usd));
}

static json_t *target_json(const gcost_target *target)
{
    return json_pack("{so so so}", "device", gcost_json_text(target->device->id), "instance",
                     gcost_json_text(target->instance ? target->instance->id : NULL), "runtime",
                     gcost_json_text(target->runtime->id));
}

/* The figures of `of`, less those of `less` unless that is NULL. */
static json_t *generated_json(const gcost_generated *of, const gcost_generated *less)
{
    json_t *object = json_object();
    for (size_t i = 0; gcost_generation.figures[i].key; i++) {
        const gcost_figure_unit unit = gcost_generation.figures[i].unit;
        const double value =
            gcost_compared_figure(of, i) - (less ? gcost_compared_figure(less, i) : 0);
        const bool whole = isfinite(value) && (unit == GCOST_IN_ITEMS || unit == GCOST_IN_BYTES);
        gcost_json_set(&object, gcost_generation.figures[i].key,
                       whole ? json_integer(value < 0 ? -gcost_whole(-value) : gcost_whole(value))
                             : gcost_json_real(unit == GCOST_IN_SECONDS ? value * 1e3 : value));
    }
    return object;
}

static json_t *generation_json(const gcost_generated_pair *pair)
{
    json_t *object =
        target_json(&pair->of[pair->of[GCOST_NEW].refusal ? GCOST_OLD : GCOST_NEW].forecast.target);
    for (int i = 0; i < GCOST_SIDE_COUNT; i++) {
        const gcost_forecast *forecast = &pair->of[i].forecast;
        const bool runs = !forecast->refused;
        json_t *side = generated_json(&pair->of[i], NULL);
        gcost_json_set(&side, "precision",
                       gcost_json_text(runs ? gcost_precision_names[forecast->precision] : NULL));
        gcost_json_set(
            &side, "evidence",
            gcost_json_text(runs ? gcost_evidence_names[forecast->time.evidence] : NULL));
        gcost_json_set(&object, side_names[i], side);
    }
    gcost_json_set(&object, "change", generated_json(&pair->of[GCOST_NEW], &pair->of[GCOST_OLD]));
    return object;
}

static json_t *prediction_json(const gcost_estimate_pair *pair)
{
    json_t *object = target_json(&pair->of[GCOST_NEW].target);
    double latency_s[GCOST_SIDE_COUNT], usd[GCOST_SIDE_COUNT];
    for (int i = 0; i < GCOST_SIDE_COUNT; i++) {
        latency_s[i] = gcost_known_latency_s(&pair->of[i]);
        usd[i] = gcost_known_usd_per_million(&pair->of[i]);
        json_t *side = cost_json(latency_s[i], usd[i]);
        gcost_json_set(&side, "precision",
                       json_string(gcost_precision_names[pair->of[i].plan->precision]));
        gcost_json_set(&side, "evidence",
                       json_string(gcost_evidence_names[pair->of[i].prediction.evidence]));
        gcost_json_set(&object, side_names[i], side);
    }
    gcost_json_set(
        &object, "change",
        cost_json(latency_s[GCOST_NEW] - latency_s[GCOST_OLD], usd[GCOST_NEW] - usd[GCOST_OLD]));
    return object;
}

json_t *gcost_diff_json(const void *data, gcost_json_detail detail)
{
    const gcost_difference *diff = data;
    const row_list rows = {diff, detail == GCOST_JSON_PICTURE};
    gcost_arena arena = {0};
    const gcost_diff_rows arranged = gcost_arrange_diff(diff, false, &arena);
    json_t *object = json_pack("{sb}", "changed", arranged.differs);
    for (int i = 0; i < GCOST_SIDE_COUNT; i++) {
        json_t *side = json_object();
        gcost_json_set_summary(&side, diff->sides[i].summary);
        gcost_json_set(&object, side_names[i], side);
    }
    json_t *change = json_object(), *counts = json_object(), *predictions = json_array();
    for (int i = 0; i < GCOST_METRIC_COUNT; i++)
        gcost_json_set(&change, gcost_metric_name((gcost_metric)i),
                       figure_change(diff->sides[GCOST_OLD].summary->total[i],
                                     diff->sides[GCOST_NEW].summary->total[i]));
    for (int i = 0; i < GCOST_CHANGE_COUNT; i++)
        gcost_json_set(&counts, gcost_change_names[i],
                       json_integer((json_int_t)arranged.counts[i]));
    for (size_t i = 0; i < diff->estimates.count; i++)
        gcost_json_append(&predictions, prediction_json(&diff->estimates.at[i]));
    gcost_json_set(&object, "change", change);
    gcost_json_set(&object, "same_inputs", json_boolean(!diff->inputs_differ));
    gcost_json_set(&object, "type_change", gcost_type_change_json(diff->types));
    gcost_json_set(&object, "hwdb_version", json_string(gcost_hwdb_version()));
    gcost_json_set(&object, "predictions", predictions);
    json_t *generations = json_array();
    for (size_t i = 0; i < diff->generations.count; i++)
        gcost_json_append(&generations, generation_json(&diff->generations.at[i]));
    gcost_json_set(&object, "generations", generations);
    gcost_json_set(&object, "by",
                   json_string(gcost_grouping_names[diff->sides[GCOST_NEW].breakdown.by]));
    gcost_json_set(&object, "counts", counts);
    gcost_json_set(&object, "rows", gcost_json_lazy(yield_rows, &rows, sizeof rows));
    gcost_json_set(&object, "rest",
                   arena.failed ? NULL : row_json(&arranged.rest, diff->estimates.count));
    gcost_arena_free(&arena);
    return object;
}
