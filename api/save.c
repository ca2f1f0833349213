/* Saves a result: a calibration into a device file, and any other as a report. */
#include "calibration/save.h"
#include "base/locale.h"
#include "report/calibration.h"
#include "report/formats/save.h"

#include <string.h>

gcost_status gcost_result_save(gcost_result *result, const char *format, const char *path,
                               gcost_error *err)
{
    GCOST_USE_C_LOCALE();
    if (result->kind == &gcost_calibration_kind && strcmp(format, "yaml") == 0) {
        const gcost_calibration_report *report = result->data;
        return gcost_save_device_file(path, report->db, &report->tiers, true, false, err);
    }
    return gcost_save_report(result, format, path, err);
}

gcost_status gcost_may_replace(const char *path, gcost_error *err)
{
    GCOST_USE_C_LOCALE();
    return gcost_refuse_protected(path, err);
}
