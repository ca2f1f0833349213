#include "report/analysis.h"
#include "report/formats/json.h"
#include "report/measurement.h"
#include "runner/client/disagreement.h"

#include <math.h>

static json_t *milliseconds(double seconds)
{
    return gcost_json_real(seconds * 1e3);
}

static json_t *node_names(const gcost_graph *graph, const gcost_timed_kernel *kernel)
{
    json_t *names = json_array();
    for (size_t i = 0; i < kernel->nodes.count; i++)
        gcost_json_append(&names,
                          gcost_json_text(graph->nodes.at[kernel->nodes.at[i]]->call->name));
    return names;
}

static json_t *kernel_json(const gcost_summary *summary, const gcost_compared_row *row,
                           double start_s)
{
    const gcost_timed_kernel *kernel = row->kernel;
    const gcost_graph *graph = summary->graph;
    const char *scope =
        kernel->nodes.count ? graph->nodes.at[kernel->nodes.at[0]]->call->scope->path : NULL;
    return json_pack("{so so so so so so so so}", "name", gcost_json_text(row->name), "op",
                     gcost_json_text(row->type), "nodes", node_names(graph, kernel), "scope",
                     gcost_json_text(scope), "start_ms", milliseconds(start_s), "duration_ms",
                     milliseconds(row->measured_s), "predicted_ms", milliseconds(row->predicted_s),
                     "macs", gcost_json_figure(gcost_timed_kernel_macs(summary, kernel)));
}

static void set_rows(json_t **json, const gcost_measurements *report, const gcost_measurement *m,
                     gcost_arena *arena)
{
    const gcost_compared_rows compared = gcost_compare_rows(report, m, false, arena);
    json_t *rows = json_array(), *kernels = json_array();
    for (size_t i = 0; i < compared.rows.count; i++) {
        const gcost_compared_row *row = &compared.rows.at[i];
        gcost_json_append(&rows, json_pack("{so so sI so so}", "name", gcost_json_text(row->name),
                                           "type", gcost_json_text(row->type), "kernels",
                                           (json_int_t)row->kernel_count, "measured_ms",
                                           milliseconds(row->measured_s), "predicted_ms",
                                           milliseconds(row->predicted_s)));
    }
    double start_s = 0;
    for (size_t i = 0; compared.kernels && i < m->kernels.count; i++) {
        gcost_json_append(&kernels, kernel_json(report->summary, &compared.kernels[i], start_s));
        start_s += compared.kernels[i].measured_s;
    }
    gcost_json_set(json, "by", json_string(gcost_grouping_names[report->rows.by]));
    gcost_json_set(json, "profiled_ms", milliseconds(compared.profiled_s));
    gcost_json_set(json, "rows", rows);
    gcost_json_set(json, "kernels", arena->failed ? (json_decref(kernels), NULL) : kernels);
}

static void set_prediction(json_t **json, const gcost_measurement *m)
{
    const gcost_latency *p = gcost_whole_prediction(m);
    gcost_json_set(json, "predicted_ms", milliseconds(p ? p->latency_s : NAN));
    gcost_json_set(json, "low_ms", milliseconds(p ? p->low_s : NAN));
    gcost_json_set(json, "high_ms", milliseconds(p ? p->high_s : NAN));
    gcost_json_set(json, "evidence", gcost_json_text(p ? gcost_evidence_names[p->evidence] : NULL));
    gcost_json_set(
        json, "prediction_error",
        gcost_json_real(p ? gcost_prediction_error(p->latency_s, m->timing.median_s) : NAN));
}

static json_t *misses_json(const gcost_summary *summary, const gcost_measurement *m,
                           gcost_arena *arena)
{
    const gcost_misses misses = gcost_misses_of(summary, m, arena);
    json_t *list = arena->failed ? NULL : json_array();
    for (size_t i = 0; i < misses.count; i++) {
        const gcost_miss *miss = &misses.at[i];
        gcost_json_append(&list,
                          json_pack("{so sI so so so so}", "op", gcost_json_text(miss->row.name),
                                    "kernels", (json_int_t)miss->row.kernel_count, "measured_ms",
                                    milliseconds(miss->row.measured_s), "predicted_ms",
                                    milliseconds(miss->row.predicted_s), "share",
                                    gcost_json_real(miss->share), "worst_kernel",
                                    gcost_json_text(miss->worst ? miss->worst->name : NULL)));
    }
    return list;
}

static json_t *one_json(const gcost_measurements *report, const gcost_measurement *m,
                        gcost_json_detail detail, gcost_arena *arena)
{
    json_t *json =
        json_pack("{so ss}", "host", gcost_json_text(m->host), "runtime", report->runtime);
    if (m->error) {
        gcost_json_set(&json, "error", gcost_json_text(m->error));
        gcost_json_set(&json, "measured_ms", json_null());
        gcost_json_set(&json, "predicted_ms", json_null());
        return json;
    }
    const gcost_timing *timing = &m->timing;
    const gcost_estimate *estimate = m->has_estimate ? &m->estimate : NULL;
    gcost_json_set(&json, "replay", json_boolean(m->replay));
    gcost_json_set(&json, "runtime_version", gcost_json_text(m->version));
    gcost_json_set(&json, "device", gcost_json_text(estimate ? estimate->target.device->id : NULL));
    gcost_json_set(&json, "processor", gcost_json_text(m->device_name));
    gcost_json_set(
        &json, "precision",
        gcost_json_text(estimate ? gcost_precision_names[estimate->plan->precision] : NULL));
    gcost_json_set(&json, "threads", m->threads ? json_integer(m->threads) : json_null());
    gcost_json_set(&json, "runs", json_integer((json_int_t)timing->runs));
    gcost_json_set(&json, "measured_ms", milliseconds(timing->median_s));
    gcost_json_set(&json, "min_ms", milliseconds(timing->least_s));
    gcost_json_set(&json, "p95_ms", milliseconds(timing->p95_s));
    gcost_json_set(&json, "spread", gcost_json_real(timing->spread));
    gcost_json_set(&json, "noisy", json_boolean(timing->noise));
    gcost_json_set(&json, "peak_memory_bytes",
                   timing->peak_bytes > 0 ? json_integer((json_int_t)fmin(timing->peak_bytes, 1e18))
                                          : json_null());
    const double predicted_bytes = gcost_predicted_peak_bytes(m);
    gcost_json_set(&json, "predicted_memory_bytes",
                   isnan(predicted_bytes) ? json_null()
                                          : json_integer(gcost_whole(predicted_bytes)));
    set_prediction(&json, m);
    gcost_json_set(&json, "disagreement", misses_json(report->summary, m, arena));
    gcost_json_set(&json, "calibrate_command", gcost_json_text(m->calibrate_command));
    if (gcost_has_rows(report, m))
        set_rows(&json, report, m, arena);
    if (detail == GCOST_JSON_PICTURE) {
        json_t *samples = json_array();
        for (size_t i = 0; i < timing->runs; i++)
            gcost_json_append(&samples, milliseconds(timing->samples_s[i]));
        gcost_json_set(&json, "samples_ms", samples);
    }
    return json;
}

json_t *gcost_measurement_json(const void *data, gcost_json_detail detail)
{
    const gcost_measurements *report = data;
    gcost_arena arena = {0};
    json_t *json = json_object(), *list = json_array();
    gcost_json_set_summary(&json, report->summary);
    for (size_t i = 0; i < report->list.count; i++)
        gcost_json_append(&list, one_json(report, &report->list.at[i], detail, &arena));
    gcost_json_set(&json, "measurements", list);
    gcost_json_set(&json, "failed", json_integer((json_int_t)report->failed));
    gcost_json_set_picture(&json, report->summary, detail);
    gcost_arena_free(&arena);
    return json;
}
