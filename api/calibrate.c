/* Fits a device file to this machine's timings, or to a table of them. */
#include "base/file.h"
#include "base/locale.h"
#include "base/options.h"
#include "base/text.h"
#include "calibration/table.h"
#include "calibration/timing.h"
#include "hwdb/setup.h"
#include "report/calibration.h"
#include "runner/client/backend.h"
#include "scenarios/targets.h"

#include <math.h>
#include <string.h>

static gcost_status only_one(const gcost_options *options, gcost_option option, const char **value,
                             gcost_error *err)
{
    const gcost_strings given = gcost_option_list(options, option);
    if (given.count > 1)
        return gcost_fail(err, GCOST_BAD_OPTION, "--%s: give one, or a column of that name",
                          gcost_option_name(option));
    *value = given.count ? given.at[0] : NULL;
    return GCOST_OK;
}

/* The instance that --on names by its id; NULL if there is none, or several. */
static const gcost_instance *only_instance(const gcost_options *options, const gcost_hwdb *db)
{
    const gcost_strings names = gcost_option_list(options, GCOST_OPT_ON);
    const gcost_instance *found = NULL;
    for (size_t i = 0; i < names.count; i++) {
        const gcost_instance *instance = gcost_hwdb_instance(db, names.at[i]);
        if (instance && found)
            return NULL;
        found = instance ? instance : found;
    }
    return found;
}

static void note_versions(gcost_arena *arena, const gcost_timing_table *table, gcost_fitted *tiers)
{
    enum { LONGEST = 200 };
    for (size_t i = 0; i < tiers->count; i++) {
        gcost_fitted_tier *tier = &tiers->at[i];
        const char **versions = &tier->calibration.version;
        for (size_t j = 0; j < table->rows.count; j++) {
            const gcost_target *target = &table->rows.at[j].target;
            const char *own = gcost_csv_text(&table->csv, &table->csv.rows.at[j], "version");
            if (target->device != tier->device || target->runtime != tier->runtime || !*own)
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
    static const gcost_option timing_only[] = {GCOST_OPT_DEVICE, GCOST_OPT_SECONDS, GCOST_OPT_KEEP};
    for (size_t i = 0; i < GCOST_COUNT_OF(timing_only); i++)
        if (gcost_option_given(options, timing_only[i]))
            return gcost_fail(err, GCOST_BAD_OPTION, "--%s is for timing, and --from times nothing",
                              gcost_option_name(timing_only[i]));
    gcost_machines named;
    GCOST_TRY(gcost_machines_of(options, db, gcost_probe_here, &named, err));
    gcost_table_defaults defaults = {.threads =
                                         (int)gcost_option_integer(options, GCOST_OPT_THREADS, 0)};
    if (named.count == 1)
        defaults.device = named.at[0].instance ? named.at[0].instance->id : named.at[0].device->id;
    defaults.instance = only_instance(options, db);
    GCOST_TRY(only_one(options, GCOST_OPT_RUNTIME, &defaults.runtime, err));
    GCOST_TRY(only_one(options, GCOST_OPT_PRECISION, &defaults.precision, err));
    gcost_timing_table table;
    GCOST_TRY(
        gcost_read_timings(db, gcost_option_text(options, GCOST_OPT_FROM), defaults, &table, err));
    report->measurements = table.rows.count;
    GCOST_TRY(gcost_fit_and_validate(db->arena, &table.rows, &report->tiers, &report->errors, err));
    note_versions(db->arena, &table, &report->tiers);
    for (size_t i = 0; i < report->tiers.count; i++) {
        gcost_fitted_tier *tier = &report->tiers.at[i];
        GCOST_TRY(
            gcost_table_conditions(db->arena, &table, tier, &tier->calibration.conditions, err));
    }
    return GCOST_OK;
}

static gcost_status fit_machine(const gcost_options *options, const char *path, gcost_hwdb *db,
                                gcost_strings *notes, gcost_calibration_report *report,
                                gcost_error *err)
{
    gcost_suite_timings timings = {0};
    GCOST_TRY(gcost_time_suite(options, path, db, &timings, notes, err));
    report->measurements = timings.rows.count;
    GCOST_TRY(
        gcost_fit_and_validate(db->arena, &timings.rows, &report->tiers, &report->errors, err));
    for (size_t i = 0; i < report->tiers.count; i++) {
        report->tiers.at[i].calibration.version = timings.version;
        report->tiers.at[i].calibration.conditions = timings.conditions;
    }
    return GCOST_OK;
}

static void note_weaknesses(gcost_result *result, const gcost_fitted_tier *tier, bool live)
{
    const gcost_calibration *calibration = &tier->calibration;
    for (size_t i = 0; i < calibration->timed_on.count; i++) {
        const gcost_setup *setup = &calibration->timed_on.at[i];
        const char *weakness = gcost_weakness_of(&result->arena, calibration, setup);
        if (weakness)
            gcost_add_note(
                &result->notes,
                "The calibration of %s on %s %s, so its predictions are not `calibrated`.%s",
                tier->runtime->id, gcost_setup_text(&result->arena, setup, tier->device), weakness,
                live ? " Calibrate an idle machine, for enough --seconds." : "");
    }
}

/* Timings are worth more than a refusal: if the file turns out not to take them, saving says so. */
static gcost_status note_changes(gcost_result *result, gcost_device_file *file, bool live,
                                 gcost_error *err)
{
    const gcost_calibration_report *report = result->data;
    const gcost_status status = gcost_device_file_add(file, report->db, &report->tiers, true, err);
    for (size_t i = 0; status == GCOST_OK && i < file->changes.count; i++)
        gcost_add_note(&result->notes, "%s", file->changes.at[i]);
    return live ? GCOST_OK : status;
}

/* The files that are to be written are read first, and --on overrides them. */
static gcost_status calibrate(const char *path, const gcost_options *options, gcost_result *result,
                              gcost_error *err)
{
    gcost_hwdb *db = gcost_new(&result->arena, gcost_hwdb);
    gcost_calibration_report *report = gcost_new(&result->arena, gcost_calibration_report);
    GCOST_TRY(gcost_arena_status(&result->arena, err));
    db->arena = &result->arena;
    report->db = db;
    result->data = report;
    const bool live = !gcost_option_given(options, GCOST_OPT_FROM);
    if (live && gcost_option_given(options, GCOST_OPT_KEEP))
        GCOST_TRY(gcost_keep_open(gcost_option_text(options, GCOST_OPT_KEEP), db, err));
    gcost_device_file file;
    if (path) {
        GCOST_TRY(gcost_check_writable(path, err));
        GCOST_TRY(gcost_device_file_open(db->arena, path, db, &file, err));
    }
    GCOST_TRY(live ? fit_machine(options, path, db, &result->notes.lines, report, err)
                   : fit_table(options, db, report, err));
    for (size_t i = 0; i < report->tiers.count; i++) {
        const gcost_fitted_tier *tier = &report->tiers.at[i];
        report->noise = fmax(report->noise, tier->calibration.conditions.noise);
        note_weaknesses(result, tier, live);
        if (!report->errors[i].rows)
            gcost_add_note(&result->notes,
                           "%s on %s has too few models to hold any out, so its error is unknown.",
                           tier->runtime->id, tier->scope);
    }
    return path ? note_changes(result, &file, live, err) : GCOST_OK;
}

gcost_status gcost_calibrate_for(const char *path, const gcost_options *options, gcost_result **out,
                                 gcost_error *err)
{
    GCOST_USE_C_LOCALE();
    gcost_result *result = gcost_result_new(&gcost_calibration_kind);
    return gcost_result_finish(
        result, result ? calibrate(path, options, result, err) : gcost_out_of_memory(err), out,
        err);
}

gcost_status gcost_calibrate(const gcost_options *options, gcost_result **out, gcost_error *err)
{
    return gcost_calibrate_for(NULL, options, out, err);
}
