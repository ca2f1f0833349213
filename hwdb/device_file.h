/* Writes calibrations as a device file, or into one that exists. */
#ifndef GCOST_HWDB_DEVICE_FILE_H
#define GCOST_HWDB_DEVICE_FILE_H

#include "hwdb/hwdb.h"

typedef struct {
    const char *scope;            /* a kind of device, an architecture or a device's id */
    const gcost_device *device;   /* if the scope is one */
    const gcost_runtime *runtime; /* NULL for all of them */
    gcost_tier tier;
    gcost_calibration calibration;
} gcost_fitted_tier;
typedef GCOST_LIST(gcost_fitted_tier) gcost_fitted;

/* A file of the tiers alone, as the built-in ones are. *text lives in `arena`. */
gcost_status gcost_fitted_yaml(gcost_arena *arena, const gcost_fitted *tiers, const char **text,
                               gcost_error *err);

/* {arena, name, ""} is a new one. */
typedef struct {
    gcost_arena *arena;
    const char *name, *text;
    gcost_strings changes; /* a sentence for each thing that it had and that was replaced */
} gcost_device_file;

/* What is at `path`: nothing, or a device file in UTF-8 that needs no other. Anything else is
 * refused. If `db` is not NULL, it gets the file's devices, instances and runtimes. */
gcost_status gcost_device_file_open(gcost_arena *arena, const char *path, gcost_hwdb *db,
                                    gcost_device_file *file, gcost_error *err);

/* Adds what the file lacks of the devices, instances and runtimes that the tiers were fitted for,
 * as `db` has them. With `calibrations`, adds the tiers too: each replaces one that was timed on
 * nothing else. It fails, and file->text is then of no use, if anything else would be lost. */
gcost_status gcost_device_file_add(gcost_device_file *file, const gcost_hwdb *db,
                                   const gcost_fitted *tiers, bool calibrations, gcost_error *err);

#endif
