/* The hardware database: the YAML files built into the library, and users' files on top of them.
 * A built-in file is parsed when it is first needed, so a database belongs to one thread at a time.
 */
#ifndef GCOST_HWDB_HWDB_H
#define GCOST_HWDB_HWDB_H

#include "base/map.h"
#include "hwdb/hardware.h"

enum { GCOST_HWDB_FORMAT = 1 };

/* An entry of a user's file. */
typedef struct {
    const gcost_device *device;
    const gcost_runtime *runtime; /* NULL for any */
    const gcost_calibration *calibration;
} gcost_user_calibration;

/* {.arena = arena} is the built-in database. All that it hands out lives in that arena. */
typedef struct {
    gcost_arena *arena;
    gcost_map loaded, device_index, instance_index, runtime_index, calibration_index;
    GCOST_LIST(gcost_device *) devices;
    GCOST_LIST(gcost_instance *) instances;
    GCOST_LIST(gcost_runtime *) runtimes;
    GCOST_LIST(gcost_user_calibration) calibrated;
    gcost_strings user_files;
    bool spot;             /* machines are chosen for their spot prices */
    bool unfitted;         /* leaves out the built-in calibrations, for the tool that makes them */
    bool engines_unfitted; /* likewise for those of serving engines */
    bool steps_unfitted;   /* and for those of training */
    bool refitting; /* users' calibrations of the first latency model name machines, and no more */
} gcost_hwdb;

/* The date of the built-in prices and a digest of the built-in files: "2026-07-20+1a2b3c4d". */
const char *gcost_hwdb_version(void);

/* Adds a user's file, whose keys override those of entries with the same id. If `named` is not
 * NULL, appends the file's instances, the machines that its calibrations timed, and those of its
 * devices that none of these uses. */
gcost_status gcost_hwdb_add_file(gcost_hwdb *db, const char *path, gcost_machines *named,
                                 gcost_error *err);

/* Whether a name given to --on is a path rather than an id. */
bool gcost_names_hardware_file(const char *name);

/* Appends what DEVICE, INSTANCE or FILE.yaml names. A GPU comes with the instance that rents one
 * most cheaply: of the `usual` ones, which are AWS's and users', or else of any cloud's. A CPU
 * named by itself is the whole socket, and has no price. A file of runtimes alone names nothing. */
gcost_status gcost_hwdb_find(gcost_hwdb *db, const char *name, gcost_machines *found,
                             gcost_error *err);

/* A scope's calibrations for serving engines are under its name with this before it. */
#define GCOST_ENGINES_PREFIX "engines/"
#define GCOST_TRAINING_PREFIX "training/" /* likewise */

/* The instances that take over where a machine's own has too few GPUs: of the same cloud, the
 * cheapest with each larger count. It ends with NULL. */
gcost_status gcost_hwdb_larger_sizes(gcost_hwdb *db, const gcost_instance *instance,
                                     const gcost_instance *const **sizes, gcost_error *err);

/* The instance, and the others with its device and cloud that have a price. It ends with NULL. */
gcost_status gcost_hwdb_all_sizes(gcost_hwdb *db, const gcost_instance *instance,
                                  const gcost_instance *const **sizes, gcost_error *err);

/* Appends every instance whose `cloud` that is, which may be none. */
gcost_status gcost_hwdb_cloud(gcost_hwdb *db, const char *cloud, gcost_machines *found,
                              gcost_error *err);

/* Appends the instances that `predict` compares when it is given no target. */
gcost_status gcost_hwdb_defaults(gcost_hwdb *db, gcost_machines *found, gcost_error *err);

/* The same for a fleet: each device that those instances' clouds rent, in any size. */
gcost_status gcost_hwdb_fleet_defaults(gcost_hwdb *db, gcost_machines *found, gcost_error *err);

/* Each GPU of those once, as if it were named by itself. */
gcost_status gcost_hwdb_default_gpus(gcost_hwdb *db, gcost_machines *found, gcost_error *err);

/* Completes db->devices (GPUs and then CPUs, by id), db->instances and db->runtimes. */
gcost_status gcost_hwdb_load_all(gcost_hwdb *db, gcost_error *err);

gcost_status gcost_hwdb_device(gcost_hwdb *db, const char *id, const gcost_device **device,
                               gcost_error *err);
/* Among those loaded so far; NULL if there is none. */
const gcost_instance *gcost_hwdb_instance(const gcost_hwdb *db, const char *id);
gcost_status gcost_hwdb_runtime(gcost_hwdb *db, const char *id, const gcost_runtime **runtime,
                                gcost_error *err);

/* A runtime on a machine, with its calibration, at the stored precision. The caller may then set
 * the precision, layout and threads, and call gcost_choose_calibration(). */
gcost_status gcost_hwdb_target(gcost_hwdb *db, gcost_machine machine, const char *runtime,
                               gcost_target *target, gcost_error *err);

/* Fails with GCOST_UNSUPPORTED and the reason if the device cannot run that runtime or precision.
 */
gcost_status gcost_target_check(const gcost_target *target, gcost_error *err);

/* The same without naming the device, so that targets can be grouped by their reason. */
gcost_status gcost_target_reason(const gcost_target *target, gcost_error *err);

#endif
