#include "calibration/save.h"

#include "base/file.h"

#include <string.h>
#include <unistd.h>

gcost_status gcost_save_device_file(const char *path, const gcost_hwdb *db,
                                    const gcost_fitted *tiers, bool calibrations, bool trial,
                                    gcost_error *err)
{
    gcost_arena arena = {0};
    gcost_device_file file;
    const int lock = trial ? -1 : gcost_lock_file(path);
    gcost_status status = gcost_device_file_open(&arena, path, NULL, &file, err);
    if (status == GCOST_OK)
        status = gcost_device_file_add(&file, db, tiers, calibrations, err);
    if (status == GCOST_OK && !trial)
        status = gcost_write_whole(path, file.text, strlen(file.text), err);
    if (lock >= 0)
        close(lock);
    gcost_arena_free(&arena);
    return status;
}
