#include "calibration/calibrate.h"

#include "base/file.h"
#include "base/text.h"
#include "hwdb/setup.h"

#include <math.h>
#include <string.h>

gcost_status gcost_open_outputs(const char *path, const char *keep, gcost_hwdb *db,
                                gcost_device_file *file, gcost_error *err)
{
    if (keep)
        GCOST_TRY(gcost_keep_open(keep, db, err));
    if (!path)
        return GCOST_OK;
    GCOST_TRY(gcost_check_writable(path, err));
    return gcost_device_file_open(db->arena, path, db, file, err);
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

gcost_status gcost_calibrate_from_table(gcost_hwdb *db, const char *table_path,
                                        gcost_table_defaults defaults,
                                        gcost_calibration_report *report, gcost_error *err)
{
    gcost_timing_table table;
    GCOST_TRY(gcost_read_timings(db, table_path, defaults, &table, err));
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

gcost_status gcost_calibrate_machine(const gcost_options *options, gcost_strings models,
                                     const char *path, gcost_hwdb *db, gcost_notes *notes,
                                     gcost_calibration_report *report, gcost_error *err)
{
    gcost_suite_timings timings = {0};
    GCOST_TRY(gcost_time_suite(options, models, path, db, &timings, &notes->lines, err));
    report->measurements = timings.rows.count;
    GCOST_TRY(
        gcost_fit_and_validate(db->arena, &timings.rows, &report->tiers, &report->errors, err));
    for (size_t i = 0; i < report->tiers.count; i++) {
        report->tiers.at[i].calibration.version = timings.version;
        report->tiers.at[i].calibration.conditions = timings.conditions;
    }
    report->user = timings.user;
    for (size_t i = 0; i < report->user.count; i++)
        report->user.at[i].fitted_s = timings.rows.at[report->user.at[i].row].predicted_s;
    return GCOST_OK;
}

static void note_weaknesses(gcost_notes *notes, const gcost_fitted_tier *tier, bool live)
{
    const gcost_calibration *calibration = &tier->calibration;
    for (size_t i = 0; i < calibration->timed_on.count; i++) {
        const gcost_setup *setup = &calibration->timed_on.at[i];
        const char *weakness = gcost_weakness_of(notes->arena, calibration, setup);
        if (weakness)
            gcost_add_note(
                notes, "The calibration of %s on %s %s, so its predictions are not `calibrated`.%s",
                tier->runtime->id, gcost_setup_text(notes->arena, setup, tier->device), weakness,
                !live                 ? ""
                : calibration->replay ? " Calibrate where the runtime is installed."
                                      : " Calibrate an idle machine, for enough --seconds.");
    }
}

gcost_status gcost_review_calibration(gcost_calibration_report *report, gcost_device_file *file,
                                      bool live, gcost_notes *notes, gcost_error *err)
{
    for (size_t i = 0; i < report->tiers.count; i++) {
        const gcost_fitted_tier *tier = &report->tiers.at[i];
        report->noise = fmax(report->noise, tier->calibration.conditions.noise);
        note_weaknesses(notes, tier, live);
        if (!report->errors[i].rows)
            gcost_add_note(notes,
                           "%s on %s has too few models to hold any out, so its error is unknown.",
                           tier->runtime->id, tier->scope);
    }
    if (!file)
        return GCOST_OK;
    const gcost_status status = gcost_device_file_add(file, report->db, &report->tiers, true, err);
    for (size_t i = 0; status == GCOST_OK && i < file->changes.count; i++)
        gcost_add_note(notes, "%s", file->changes.at[i]);
    /* Timings are worth more than a refusal: if the file does not take them, saving says so. */
    return live ? GCOST_OK : status;
}
