#include "report/calibration.h"

#include "report/cells.h"
#include "report/formats/json.h"

#include <math.h>

static json_t *error_json(const gcost_held_out *errors, double value)
{
    return gcost_json_real(errors->rows ? value : NAN);
}

static json_t *count_json(double count)
{
    return count > 0 ? json_integer((json_int_t)count) : json_null();
}

static json_t *timed_on_json(const gcost_calibration *calibration)
{
    json_t *list = json_array();
    for (size_t i = 0; i < calibration->timed_on.count; i++) {
        const gcost_setup *setup = &calibration->timed_on.at[i];
        gcost_json_append(
            &list, json_pack("{so so sI}", "instance", gcost_json_text(setup->instance), "threads",
                             count_json(setup->threads), "models", (json_int_t)setup->models));
    }
    return list;
}

static const char *timed_on_text(gcost_arena *arena, const gcost_calibration *calibration)
{
    const char *text = "";
    for (size_t i = 0; i < calibration->timed_on.count; i++) {
        const gcost_setup *setup = &calibration->timed_on.at[i];
        const char *own = setup->instance ? setup->instance : "";
        if (setup->threads > 0)
            own = gcost_arena_printf(arena, "%s%s%.0f thread%s", own, *own ? ", " : "",
                                     setup->threads, setup->threads == 1 ? "" : "s");
        text = gcost_arena_printf(arena, "%s%s%s", text, *text && *own ? "; " : "", own);
    }
    return *text ? text : NULL;
}

static json_t *tier_json(const gcost_fitted_tier *tier, const gcost_held_out *errors)
{
    const gcost_calibration *calibration = &tier->calibration;
    json_t *object = json_object();
    gcost_json_set(&object, "device", gcost_json_text(tier->scope));
    gcost_json_set(&object, "runtime", gcost_json_text(tier->runtime->id));
    gcost_json_set(&object, "runtime_version", gcost_json_text(calibration->version));
    gcost_json_set(&object, "replay", json_boolean(calibration->replay));
    gcost_json_set(&object, "threads", count_json(calibration->threads));
    gcost_json_set(&object, "timed_on", timed_on_json(calibration));
    gcost_json_set(&object, "rows", json_integer((json_int_t)calibration->rows));
    gcost_json_set(&object, "error_before", error_json(errors, errors->mean_error_before));
    gcost_json_set(&object, "held_out_error", error_json(errors, errors->mean_error));
    gcost_json_set(&object, "held_out_median_error", error_json(errors, errors->median_error));
    gcost_json_set(&object, "spread", error_json(errors, calibration->spread[GCOST_CALIBRATED]));
    return object;
}

static json_t *user_json(const gcost_user_timings *user)
{
    json_t *list = json_array();
    for (size_t i = 0; i < user->count; i++) {
        const gcost_user_timing *timed = &user->at[i];
        gcost_json_append(&list,
                          json_pack("{so so so so so}", "model", gcost_json_text(timed->name),
                                    "inputs", gcost_json_text(timed->inputs), "measured_ms",
                                    gcost_json_real(1e3 * timed->measured_s), "before_ms",
                                    gcost_json_real(1e3 * timed->before_s), "predicted_ms",
                                    gcost_json_real(1e3 * timed->fitted_s)));
    }
    return list;
}

static json_t *calibration_json(const void *data, gcost_json_detail detail)
{
    (void)detail;
    const gcost_calibration_report *report = data;
    json_t *object = json_object(), *list = json_array();
    for (size_t i = 0; i < report->tiers.count; i++)
        gcost_json_append(&list, tier_json(&report->tiers.at[i], &report->errors[i]));
    gcost_json_set(&object, "measurements", json_integer((json_int_t)report->measurements));
    gcost_json_set(&object, "noise", gcost_json_real(report->noise > 0 ? report->noise : NAN));
    gcost_json_set(&object, "calibrations", list);
    gcost_json_set(&object, "models", user_json(&report->user));
    return object;
}

static void add_user_models(gcost_page *page, const gcost_user_timings *user)
{
    static const gcost_column columns[] = {{"model", "model", .shrinks = true},
                                           {"inputs", "inputs", .shrinks = true},
                                           {"measured", "measured_ms", true},
                                           {"predicted before", "before_ms", true},
                                           {"now", "predicted_ms", true}};
    gcost_arena *arena = page->arena;
    gcost_table *table = gcost_page_table_of(page, "Your models, which the fit saw", columns,
                                             GCOST_COUNT_OF(columns));
    for (size_t i = 0; i < user->count; i++) {
        const gcost_user_timing *timed = &user->at[i];
        const gcost_cell cells[] = {gcost_text_cell(timed->name), gcost_text_cell(timed->inputs),
                                    gcost_time_cell(arena, timed->measured_s),
                                    gcost_time_cell(arena, timed->before_s),
                                    gcost_time_cell(arena, timed->fitted_s)};
        gcost_table_cells(page, table, cells, GCOST_COUNT_OF(cells));
    }
}

static void calibration_page(const void *data, gcost_page *page)
{
    static const gcost_column columns[] = {{"device", "device"},
                                           {"runtime", "runtime"},
                                           {"version", "runtime_version", .shrinks = true},
                                           {"timed on", NULL, .shrinks = true},
                                           {"timings", "rows", true},
                                           {"error before", "error_before", true},
                                           {"held-out error", "held_out_error", true},
                                           {"median", "held_out_median_error", true}};
    const gcost_calibration_report *report = data;
    gcost_arena *arena = page->arena;
    page->title = gcost_arena_printf(arena, "Calibrated on %zu measurement%s", report->measurements,
                                     report->measurements == 1 ? "" : "s");
    if (report->noise > 0)
        gcost_page_fact(page, "Timing noise", gcost_percent_cell(arena, report->noise), NULL);
    gcost_table *table = gcost_page_table_of(page, NULL, columns, GCOST_COUNT_OF(columns));
    for (size_t i = 0; i < report->tiers.count; i++) {
        const gcost_fitted_tier *tier = &report->tiers.at[i];
        const gcost_held_out *e = &report->errors[i];
        const double errors[] = {e->mean_error_before, e->mean_error, e->median_error};
        gcost_table_cell(page, table, gcost_text_cell(tier->scope));
        gcost_table_cell(page, table, gcost_text_cell(tier->runtime->id));
        gcost_table_cell(page, table, gcost_text_cell(tier->calibration.version));
        const char *timed_on = timed_on_text(arena, &tier->calibration);
        gcost_table_cell(page, table, timed_on ? gcost_text_cell(timed_on) : gcost_absent_cell());
        gcost_table_cell(page, table, gcost_integer_cell(arena, (int64_t)tier->calibration.rows));
        for (size_t j = 0; j < GCOST_COUNT_OF(errors); j++)
            gcost_table_cell(page, table,
                             e->rows ? gcost_percent_cell(arena, errors[j]) : gcost_unknown_cell());
    }
    if (report->user.count && !page->for_csv)
        add_user_models(page, &report->user);
    gcost_strings_add(arena, &page->footer,
                      "Errors are mean absolute, on models that the fit did not see.");
    gcost_strings_add(arena, &page->footer,
                      "Use the device file with `graphcost predict MODEL --on FILE.yaml`.");
}

static gcost_status write_yaml(const void *data, FILE *out, gcost_error *err)
{
    const gcost_calibration_report *report = data;
    gcost_arena arena = {0};
    gcost_device_file file = {&arena, "the device file", ""};
    const gcost_status status = gcost_device_file_add(&file, report->db, &report->tiers, true, err);
    if (status == GCOST_OK)
        fputs(file.text, out);
    gcost_arena_free(&arena);
    return status;
}

static const gcost_own_format formats[] = {{"yaml", write_yaml}, {0}};

const gcost_result_kind gcost_calibration_kind = {"calibrate", calibration_json, calibration_page,
                                                  formats};
