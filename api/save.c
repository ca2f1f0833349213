/* Saves a result, and never in place of what users made or measured. */
#include "calibration/save.h"
#include "base/file.h"
#include "base/locale.h"
#include "report/calibration.h"

#include <string.h>
#include <sys/stat.h>

static bool is_a_source_of(const gcost_result *result, const char *path)
{
    struct stat file, source;
    for (size_t i = 0; i < result->sources.count && stat(path, &file) == 0; i++)
        if (stat(result->sources.at[i], &source) == 0 && source.st_dev == file.st_dev &&
            source.st_ino == file.st_ino)
            return true;
    return false;
}

gcost_status gcost_result_save(gcost_result *result, const char *format, const char *path,
                               gcost_error *err)
{
    GCOST_USE_C_LOCALE();
    if (result->kind == &gcost_calibration_kind && strcmp(format, "yaml") == 0) {
        const gcost_calibration_report *report = result->data;
        return gcost_save_device_file(path, report->db, &report->tiers, true, false, err);
    }
    if (is_a_source_of(result, path))
        return gcost_fail(err, GCOST_BAD_OPTION, "--out: %s is an input, and is not replaced",
                          path);
    const char *text = NULL;
    GCOST_TRY(gcost_result_text(result, format, &text, err));
    GCOST_TRY(gcost_may_replace(path, err));
    return gcost_write_whole(path, text, strlen(text), err);
}
