/* Fits a device file to this machine's timings, or to a table of them. */
#include "calibration/calibrate.h"
#include "base/locale.h"
#include "base/options.h"
#include "report/calibration.h"
#include "runner/client/backend.h"
#include "scenarios/targets.h"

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
    return gcost_calibrate_from_table(db, gcost_option_text(options, GCOST_OPT_FROM), defaults,
                                      report, err);
}

static gcost_status check_models(gcost_strings models, const gcost_options *options,
                                 gcost_error *err)
{
    static const gcost_option of_models[] = {GCOST_OPT_DIM,           GCOST_OPT_SHAPE,
                                             GCOST_OPT_BATCH,         GCOST_OPT_DTYPE,
                                             GCOST_OPT_VALUE,         GCOST_OPT_ASSUME,
                                             GCOST_OPT_CHANNELS_LAST, GCOST_OPT_PROMPT_TOKENS,
                                             GCOST_OPT_NEW_TOKENS,    GCOST_OPT_KV_PRECISION};
    if (models.count && gcost_option_given(options, GCOST_OPT_FROM))
        return gcost_fail(err, GCOST_BAD_OPTION, "%s is a model to time, and --from times nothing",
                          models.at[0]);
    for (size_t i = 0; !models.count && i < GCOST_COUNT_OF(of_models); i++)
        if (gcost_option_given(options, of_models[i]))
            return gcost_fail(err, GCOST_BAD_OPTION,
                              "--%s is for a model of yours to time, and none is given",
                              gcost_option_name(of_models[i]));
    return GCOST_OK;
}

static gcost_status calibrate(gcost_strings models, const char *path, const gcost_options *options,
                              gcost_result *result, gcost_error *err)
{
    GCOST_TRY(check_models(models, options, err));
    gcost_hwdb *db = gcost_new(&result->arena, gcost_hwdb);
    gcost_calibration_report *report = gcost_new(&result->arena, gcost_calibration_report);
    GCOST_TRY(gcost_arena_status(&result->arena, err));
    *db = (gcost_hwdb){.arena = &result->arena, .refitting = true};
    report->db = db;
    result->data = report;
    const bool live = !gcost_option_given(options, GCOST_OPT_FROM);
    gcost_device_file file;
    GCOST_TRY(gcost_open_outputs(path, live ? gcost_option_text(options, GCOST_OPT_KEEP) : NULL, db,
                                 &file, err));
    GCOST_TRY(live ? gcost_calibrate_machine(options, models, path, db, &result->notes, report, err)
                   : fit_table(options, db, report, err));
    return gcost_review_calibration(report, path ? &file : NULL, live, &result->notes, err);
}

gcost_status gcost_calibrate_models(const char *const *paths, size_t count, const char *device_file,
                                    const gcost_options *options, gcost_result **out,
                                    gcost_error *err)
{
    GCOST_USE_C_LOCALE();
    const gcost_strings models = {(const char **)paths, count};
    gcost_result *result = gcost_result_new(&gcost_calibration_kind);
    return gcost_result_finish(result,
                               result ? calibrate(models, device_file, options, result, err)
                                      : gcost_out_of_memory(err),
                               out, err);
}

gcost_status gcost_calibrate_for(const char *path, const gcost_options *options, gcost_result **out,
                                 gcost_error *err)
{
    return gcost_calibrate_models(NULL, 0, path, options, out, err);
}

gcost_status gcost_calibrate(const gcost_options *options, gcost_result **out, gcost_error *err)
{
    return gcost_calibrate_for(NULL, options, out, err);
}
