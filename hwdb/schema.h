/* The format of a hardware file, for hwdb/ alone: its entries, and the files that are built in. */
#ifndef GCOST_HWDB_SCHEMA_H
#define GCOST_HWDB_SCHEMA_H

#include "base/yaml/yaml.h"
#include "hwdb/hwdb.h"

/* Made at build time, in order of path: "devices/t4.yaml". */
typedef struct {
    const char *path;
    const unsigned char *bytes;
    size_t size;
} gcost_built_in_file;
extern const gcost_built_in_file gcost_built_in_files[];
extern const size_t gcost_built_in_file_count;

/* Each reads an entry's keys over what the structure holds, and checks that the whole is complete.
 */
gcost_status gcost_read_device(gcost_hwdb *db, const gcost_yaml *entry, gcost_device *device,
                               gcost_error *err);
gcost_status gcost_read_instance(gcost_hwdb *db, const gcost_yaml *entry, gcost_instance *instance,
                                 gcost_error *err);
gcost_status gcost_read_runtime(gcost_arena *arena, const gcost_yaml *entry, gcost_runtime *runtime,
                                gcost_error *err);
gcost_status gcost_read_calibration(gcost_arena *arena, const gcost_yaml *entry,
                                    gcost_calibration *calibration, gcost_error *err);

/* A calibration's key is RUNTIME, or RUNTIME/LABEL where a device has several for it. */
const char *gcost_runtime_of_key(gcost_arena *arena, const char *key);

/* Each gives the entry that reads back as the structure, under its id; NULL if memory ran out. */
gcost_yaml *gcost_device_entry(gcost_arena *arena, const gcost_device *device);
gcost_yaml *gcost_instance_entry(gcost_arena *arena, const gcost_instance *instance);
gcost_yaml *gcost_runtime_entry(gcost_arena *arena, const gcost_runtime *runtime);
gcost_yaml *gcost_calibration_entry(gcost_arena *arena, const gcost_calibration *fit);

/* Adds the entries of a user's file, with or without its calibrations. */
gcost_status gcost_hwdb_add_tree(gcost_hwdb *db, const gcost_yaml *root, bool calibrations,
                                 gcost_error *err);
gcost_status gcost_hwdb_load_instances(gcost_hwdb *db, gcost_error *err);

#endif
