/* Fits a device file to this machine's timings, or to a table of them. */
#include "api/backend.h"
#include "api/calibrate_table.h"
#include "api/options.h"
#include "api/suite.h"
#include "api/targets.h"
#include "report/calibration.h"
#include "report/text.h"

#include <string.h>

const gcost_option gcost_calibrate_options[] = {
    {{"from", "TABLE.csv", "fit to these measurements, and run nothing"}},
    {{"on", "NAME,...", "the device to start from, or the files that describe a table's devices"},
     .count = GCOST_OPTION_LIST},
    {{"runtime", "NAME", "the runtime to time"}, .count = GCOST_OPTION_LIST},
    {{"device", "KIND", "what to time on", gcost_device_choices}},
    {{"precision", "NAME", "the precision to time", gcost_precision_names},
     .count = GCOST_OPTION_LIST},
    {{"threads", "N", "on a CPU; one for each core unless given"},
     GCOST_OPTION_INTEGER,
     .least = 1,
     .most = 4096},
    {{"seconds", "N", "roughly how long to time for; 180 unless given"},
     GCOST_OPTION_INTEGER,
     .least = 1,
     .most = 86400},
    {{"keep", "DIR", "also save the suite's graphs and timings there, for --from"}},
    {0},
};

static gcost_status only_one(const gcost_options *options, const char *name, const char **value,
                             gcost_error *err)
{
    const gcost_strings given = gcost_option_list(options, name);
    if (given.count > 1)
        return gcost_fail(err, GCOST_BAD_OPTION, "--%s: give one, or a column of that name", name);
    *value = given.count ? given.at[0] : NULL;
    return GCOST_OK;
}

static void note_versions(gcost_arena *arena, const gcost_timing_table *table, gcost_fitted *layers)
{
    enum { LONGEST = 200 };
    for (size_t i = 0; i < layers->count; i++) {
        gcost_fitted_layer *layer = &layers->at[i];
        const char **versions = &layer->calibration.version;
        for (size_t j = 0; j < table->rows.count; j++) {
            const gcost_target *target = &table->rows.at[j].target;
            const char *own = gcost_sheet_text(&table->sheet, &table->sheet.rows.at[j], "version");
            if (target->device != layer->device || target->runtime != layer->runtime || !*own)
                continue;
            if (!*versions)
                *versions = gcost_valid_utf8(arena, own);
            else if (!strstr(*versions, own) && strlen(*versions) < LONGEST)
                *versions =
                    gcost_arena_printf(arena, "%s, %s", *versions, gcost_valid_utf8(arena, own));
        }
    }
}

static gcost_status fit_table(const gcost_options *options, gcost_hwdb *db,
                              gcost_calibration_report *report, gcost_error *err)
{
    static const char *const timing_only[] = {"device", "seconds", "keep"};
    for (size_t i = 0; i < GCOST_COUNT_OF(timing_only); i++)
        if (gcost_option_given(options, timing_only[i]))
            return gcost_fail(err, GCOST_BAD_OPTION, "--%s is for timing, and --from times nothing",
                              timing_only[i]);
    gcost_machines named;
    GCOST_TRY(gcost_machines_of(options, db, &named, err));
    gcost_table_defaults defaults = {.threads = (int)gcost_option_integer(options, "threads", 0)};
    if (named.count == 1)
        defaults.device = named.at[0].instance ? named.at[0].instance->id : named.at[0].device->id;
    GCOST_TRY(only_one(options, "runtime", &defaults.runtime, err));
    GCOST_TRY(only_one(options, "precision", &defaults.precision, err));
    gcost_timing_table table;
    GCOST_TRY(gcost_read_timings(db, gcost_option_text(options, "from"), defaults, &table, err));
    report->measurements = table.rows.count;
    GCOST_TRY(
        gcost_fit_and_validate(db->arena, &table.rows, &report->layers, &report->errors, err));
    note_versions(db->arena, &table, &report->layers);
    return GCOST_OK;
}

static gcost_status fit_machine(const gcost_options *options, gcost_hwdb *db, gcost_strings *notes,
                                gcost_calibration_report *report, gcost_error *err)
{
    gcost_suite_timings timings = {0};
    GCOST_TRY(gcost_time_suite(options, db, &timings, notes, err));
    report->measurements = timings.rows.count;
    report->noise = timings.noise;
    GCOST_TRY(
        gcost_fit_and_validate(db->arena, &timings.rows, &report->layers, &report->errors, err));
    for (size_t i = 0; i < report->layers.count; i++) {
        report->layers.at[i].calibration.version = timings.version;
        report->layers.at[i].calibration.threads = timings.threads;
    }
    return GCOST_OK;
}

static gcost_status calibrate(const gcost_options *options, gcost_result *result, gcost_error *err)
{
    gcost_hwdb *db = gcost_new(&result->arena, gcost_hwdb);
    gcost_calibration_report *report = gcost_new(&result->arena, gcost_calibration_report);
    GCOST_TRY(gcost_arena_status(&result->arena, err));
    db->arena = &result->arena;
    result->data = report;
    GCOST_TRY(gcost_option_given(options, "from")
                  ? fit_table(options, db, report, err)
                  : fit_machine(options, db, &result->notes, report, err));
    for (size_t i = 0; i < report->layers.count; i++)
        if (!report->errors[i].rows)
            gcost_result_add_note(
                result, "%s on %s has too few models to hold any out, so its error is unknown.",
                report->layers.at[i].runtime->id, report->layers.at[i].scope);
    return gcost_fitted_yaml(db->arena, report->layers.at, report->layers.count, true,
                             &report->yaml, err);
}

gcost_status gcost_calibrate(const gcost_options *options, gcost_result **out, gcost_error *err)
{
    gcost_result *result = gcost_result_new(&gcost_calibration_kind);
    return gcost_result_finish(
        result, result ? calibrate(options, result, err) : gcost_out_of_memory(err), out, err);
}
