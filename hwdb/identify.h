/* Tells which known GPU a driver is describing. */
#ifndef GCOST_HWDB_IDENTIFY_H
#define GCOST_HWDB_IDENTIFY_H

#include "hwdb/hwdb.h"

/* *known is the GPU of that very name and size, or NULL. A card that only resembles a known one may
 * differ from it twofold in its peak or its power limit, and so is not matched. */
gcost_status gcost_hwdb_identify_gpu(gcost_hwdb *db, const char *name, double units,
                                     double memory_bytes, const gcost_device **known,
                                     gcost_error *err);

/* By its name alone, for a program that tells no more. Apple's name for a chip has no count of
 * cores. *known is NULL unless just one GPU has the name. */
gcost_status gcost_hwdb_gpu_named(gcost_hwdb *db, const char *name, const gcost_device **known,
                                  gcost_error *err);

#endif
