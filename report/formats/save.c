#include "report/formats/save.h"

#include "base/file.h"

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

gcost_status gcost_save_report(gcost_result *result, const char *format, const char *path,
                               gcost_error *err)
{
    if (is_a_source_of(result, path))
        return gcost_fail(err, GCOST_BAD_OPTION, "--out: %s is an input, and is not replaced",
                          path);
    const char *text = NULL;
    GCOST_TRY(gcost_result_text(result, format, &text, err));
    GCOST_TRY(gcost_refuse_protected(path, err));
    return gcost_write_whole(path, text, strlen(text), err);
}
