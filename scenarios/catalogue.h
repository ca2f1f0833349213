/* What `devices` answers: the hardware and runtimes that are known. */
#ifndef GCOST_SCENARIOS_CATALOGUE_H
#define GCOST_SCENARIOS_CATALOGUE_H

#include "hwdb/hwdb.h"

typedef struct {
    const gcost_device *device;
    gcost_strings calibrated; /* the runtimes that were measured on it */
} gcost_listed_device;

typedef struct {
    GCOST_LIST(gcost_listed_device) devices;
    GCOST_LIST(const gcost_instance *) instances;
    GCOST_LIST(const gcost_runtime *) runtimes;
} gcost_catalogue;

/* Lists the devices of `named`, which is what `names` stand for, or all if that is empty. A board's
 * CPU brings its GPU. All lives in the database's arena. */
gcost_status gcost_catalogue_of(gcost_hwdb *db, const gcost_machines *named, gcost_strings names,
                                gcost_catalogue *catalogue, gcost_error *err);

#endif
