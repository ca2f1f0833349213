#include "report/timed_generation.h"

#include "report/cells.h"
#include "report/evidence.h"
#include "report/formats/json.h"
#include "report/measurement.h"

#include <math.h>

static const struct {
    const char *title, *key;
} times[] = {[GCOST_FIRST_TOKEN_TIME] = {"first token", "time_to_first_token"},
             [GCOST_NEXT_TOKEN_TIME] = {"per token", "time_per_token"},
             [GCOST_REQUEST_TIME] = {"request", "request"}};

static const gcost_latency no_prediction = {.latency_s = NAN, .low_s = NAN, .high_s = NAN};

static const char *cache_name(const gcost_timed_generation *timed)
{
    return gcost_precision_names[timed->cache ? timed->cache : GCOST_FP16];
}

static const char *evidence_name(const gcost_latency *p)
{
    return p ? gcost_evidence_names[p->evidence] : NULL;
}

static void set_time(json_t **json, const gcost_timed_generation *timed, gcost_service_time which)
{
    const gcost_timing *timing = &timed->measured[which];
    const gcost_latency *p = timed->predicted[which] ? timed->predicted[which] : &no_prediction;
    gcost_json_set(json, "measured_ms", gcost_json_real(1e3 * timing->median_s));
    gcost_json_set(json, "min_ms", gcost_json_real(1e3 * timing->least_s));
    gcost_json_set(json, "p95_ms", gcost_json_real(1e3 * timing->p95_s));
    gcost_json_set(json, "spread", gcost_json_real(timing->spread));
    gcost_json_set(json, "noisy", json_boolean(timing->noise));
    gcost_json_set(json, "predicted_ms", gcost_json_real(1e3 * p->latency_s));
    gcost_json_set(json, "low_ms", gcost_json_real(1e3 * p->low_s));
    gcost_json_set(json, "high_ms", gcost_json_real(1e3 * p->high_s));
    gcost_json_set(json, "prediction_error",
                   gcost_json_real(gcost_prediction_error(p->latency_s, timing->median_s)));
}

/* The whole request has the keys of any other measurement. */
static json_t *measurement_json(const gcost_timed_generation *timed, gcost_json_detail detail)
{
    const gcost_timing *whole = &timed->measured[GCOST_REQUEST_TIME];
    json_t *json = json_pack(
        "{sn ss sb so so so so ss sb so sI sI sI so so}", "host", "runtime", timed->runtime,
        "replay", false, "runtime_version", gcost_json_text(timed->version), "device",
        gcost_json_text(timed->device ? timed->device->id : NULL), "processor",
        gcost_json_text(timed->processor), "precision", gcost_json_text(timed->precision),
        "kv_precision", cache_name(timed), "flash_attention", timed->flash_attention, "threads",
        timed->threads ? json_integer(timed->threads) : json_null(), "prompt_tokens",
        (json_int_t)timed->load.prompt_tokens, "new_tokens", (json_int_t)timed->load.new_tokens,
        "runs", (json_int_t)whole->runs, "evidence",
        gcost_json_text(evidence_name(timed->predicted[GCOST_REQUEST_TIME])), "calibrate_command",
        gcost_json_text(timed->calibrate_command));
    set_time(&json, timed, GCOST_REQUEST_TIME);
    for (gcost_service_time which = 0; which < GCOST_REQUEST_TIME; which++) {
        json_t *part = timed->measured[which].runs ? json_object() : json_null();
        if (timed->measured[which].runs)
            set_time(&part, timed, which);
        gcost_json_set(&json, times[which].key, part);
    }
    if (detail == GCOST_JSON_PICTURE) {
        json_t *samples = json_array();
        for (size_t i = 0; i < whole->runs; i++)
            gcost_json_append(&samples, gcost_json_real(1e3 * whole->samples_s[i]));
        gcost_json_set(&json, "samples_ms", samples);
    }
    return json;
}

static json_t *generation_json(const void *data, gcost_json_detail detail)
{
    const gcost_timed_generation *timed = data;
    return json_pack("{so ss s[o] si}", "model", gcost_json_text(timed->model->name), "format",
                     gcost_format_of(timed->model)->name, "measurements",
                     measurement_json(timed, detail), "failed", 0);
}

static void add_time(gcost_page *page, gcost_table *table, const gcost_timed_generation *timed,
                     gcost_service_time which)
{
    gcost_arena *arena = page->arena;
    const gcost_timing *timing = &timed->measured[which];
    const gcost_latency *p = timed->predicted[which];
    const double tokens[] = {[GCOST_FIRST_TOKEN_TIME] = (double)timed->load.prompt_tokens,
                             [GCOST_NEXT_TOKEN_TIME] = 1,
                             [GCOST_REQUEST_TIME] = (double)timed->load.new_tokens};
    const gcost_cell none = gcost_absent_cell();
    const gcost_cell cells[] = {
        gcost_text_cell(page->for_csv ? times[which].key : times[which].title),
        gcost_text_cell(timed->processor),
        gcost_text_cell(timed->version),
        timed->threads ? gcost_integer_cell(arena, timed->threads) : none,
        gcost_integer_cell(arena, timed->load.prompt_tokens),
        gcost_integer_cell(arena, timed->load.new_tokens),
        gcost_time_cell(arena, timing->median_s),
        gcost_real_cell(arena, tokens[which] / timing->median_s),
        gcost_spread_cell(arena, timing),
        gcost_time_cell(arena, p ? p->latency_s : NAN),
        p ? gcost_range_cell(arena, p->latency_s, p->low_s, p->high_s) : none,
        gcost_error_cell(arena, p ? p->latency_s : NAN, timing->median_s),
        p ? gcost_text_cell(evidence_name(p)) : none};
    gcost_table_cells(page, table, cells, GCOST_COUNT_OF(cells));
}

static void generation_page(const void *data, gcost_page *page)
{
    static const gcost_column columns[] = {{"time", "time"},
                                           {NULL, "processor"},
                                           {NULL, "runtime_version"},
                                           {NULL, "threads"},
                                           {NULL, "prompt_tokens"},
                                           {NULL, "new_tokens"},
                                           {"measured", "measured_ms", true},
                                           {"tokens/s", "tokens_per_second", true},
                                           {"spread", "spread", true},
                                           {"predicted", "predicted_ms", true},
                                           {"80% range", NULL, true},
                                           {"error", "prediction_error", true},
                                           {"evidence", "evidence"}};
    const gcost_timed_generation *timed = data;
    const gcost_latency *whole = timed->predicted[GCOST_REQUEST_TIME];
    gcost_arena *arena = page->arena;
    page->title = gcost_arena_printf(arena, "%s on %s", timed->model->name, timed->runtime);
    gcost_page_fact(page, "Request", gcost_text_cell(timed->load_text), NULL);
    gcost_page_fact(page, "Device", gcost_text_cell(timed->processor),
                    timed->threads
                        ? gcost_arena_printf(arena, "%s, %d thread%s", timed->version,
                                             timed->threads, timed->threads == 1 ? "" : "s")
                        : timed->version);
    gcost_page_fact(page, "Cache", gcost_text_cell(cache_name(timed)),
                    timed->flash_attention ? "with flash attention" : "without flash attention");
    gcost_page_fact(page, "Runs", gcost_integer_cell(arena, (int64_t)timed->measured->runs),
                    "each time is their median");
    gcost_table *table = gcost_page_table_of(page, NULL, columns, GCOST_COUNT_OF(columns));
    for (size_t which = 0; which < GCOST_SERVICE_TIME_COUNT; which++)
        if (timed->measured[which].runs)
            add_time(page, table, timed, (gcost_service_time)which);
    if (whole)
        gcost_page_evidence(page, whole->evidence);
    if (!timed->calibrate_command)
        return;
    gcost_strings_add(arena, &page->footer,
                      "Builds of llama.cpp differ severalfold in speed. To fit predictions to this "
                      "one, run this, and give its file to --on:");
    gcost_strings_add(arena, &page->footer, "%s", timed->calibrate_command);
}

const gcost_result_kind gcost_timed_generation_kind = {"measure", generation_json, generation_page};
