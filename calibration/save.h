/* Adds calibrations to a device file on disk. */
#ifndef GCOST_CALIBRATION_SAVE_H
#define GCOST_CALIBRATION_SAVE_H

#include "hwdb/device_file.h"

/* gcost_device_file_add() on the file at `path`. With `trial`, it writes nothing. */
gcost_status gcost_save_device_file(const char *path, const gcost_hwdb *db,
                                    const gcost_fitted *tiers, bool calibrations, bool trial,
                                    gcost_error *err);

#endif
