/* The instance and threads that a calibration was timed on, and which of several suits a target. */
#ifndef GCOST_HWDB_SETUP_H
#define GCOST_HWDB_SETUP_H

#include "hwdb/hwdb.h"

/* What a target comes to, with no `models`. */
gcost_setup gcost_setup_of(const gcost_target *target);

/* "c7i.xlarge at 2 threads". */
const char *gcost_setup_text(gcost_arena *arena, const gcost_setup *setup,
                             const gcost_device *device);

/* One instance, or a device and an instance that has all its cores; at one thread count. */
bool gcost_same_setup(const gcost_setup *a, const gcost_setup *b);

/* The setup with the target's cores and threads on which most models were timed, or NULL. */
const gcost_setup *gcost_timed_like(const gcost_calibration *calibration,
                                    const gcost_target *target);

/* The threads that users' calibrations timed on the target's machine: in its runtime or else in
 * any, and one for each core or else the most. 0 if there are none. */
int gcost_timed_threads(const gcost_hwdb *db, const gcost_target *target);

/* Takes the nearest of the calibrations of the target's device and runtime. Call it once, after
 * setting the precision and threads. */
void gcost_choose_calibration(gcost_target *target);

/* The target as a replay of its kernels runs it: with none of the runtime's time on the host. A
 * failure shows in arena->failed. */
gcost_target gcost_replayed_target(gcost_arena *arena, gcost_target target);

#endif
