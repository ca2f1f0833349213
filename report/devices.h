/* The result of `devices`. */
#ifndef GCOST_REPORT_DEVICES_H
#define GCOST_REPORT_DEVICES_H

#include "hwdb/hardware.h"
#include "report/result.h"

typedef struct {
    const gcost_device *device;
    gcost_strings calibrated; /* the runtimes that were measured on it */
} gcost_listed_device;

typedef struct {
    GCOST_LIST(gcost_listed_device) devices;
    GCOST_LIST(const gcost_instance *) instances;
    GCOST_LIST(const gcost_runtime *) runtimes;
} gcost_catalogue;

extern const gcost_result_kind gcost_devices_kind;

#endif
