/* Turns --on, --runtime, --precision, --channels-last, --threads and --spot into targets. */
#ifndef GCOST_SCENARIOS_TARGETS_H
#define GCOST_SCENARIOS_TARGETS_H

#include "hwdb/hwdb.h"
#include "ir/model.h"
#include "scenarios/refusals.h"

enum { GCOST_MAX_TARGETS = 10000 };

typedef GCOST_LIST(gcost_target) gcost_targets;

/* Describes the CPU or the GPU of this machine, for `--on here` and `--on here-cuda`. */
typedef gcost_status gcost_here_probe(gcost_hwdb *db, gcost_device_kind kind,
                                      gcost_machine *machine, gcost_error *err);

/* What --on names; none if it is not given. */
gcost_status gcost_machines_of(const gcost_options *options, gcost_hwdb *db,
                               gcost_here_probe *probe, gcost_machines *machines, gcost_error *err);

/* Appends the default comparison's. */
gcost_status gcost_common_machines(const gcost_options *options, gcost_hwdb *db,
                                   gcost_machines *machines, gcost_error *err);

/* Whether --on names `common`, or nothing. */
bool gcost_names_common_machines(const gcost_options *options);

/* "g4dn.xlarge", or the device where there is no instance. */
const char *gcost_machine_name(const gcost_target *target);

/* Every machine with every runtime and precision; with no --on, the default comparison's machines.
 * A pair that cannot run goes to `refusals`, and it is an error if none can. All of it lives
 * in the database's arena. */
gcost_status gcost_targets_of(const gcost_options *options, gcost_format format, gcost_hwdb *db,
                              gcost_here_probe *probe, gcost_targets *targets,
                              gcost_refusals *refusals, gcost_error *err);

/* The same on these machines, with a runtime for each kind of device where --runtime is not given.
 */
gcost_status gcost_targets_on(const gcost_options *options, gcost_machines machines,
                              const char *const usual[GCOST_DEVICE_KIND_COUNT], gcost_hwdb *db,
                              gcost_targets *targets, gcost_refusals *refusals, gcost_error *err);

/* Says why a target's calibration does not make its predictions `calibrated`, if that is so. */
void gcost_note_doubt(gcost_notes *notes, const gcost_target *target);

/* Notes a board whose GPU was not asked for, more threads than cores, and where --spot finds no
 * price. */
void gcost_note_machines(gcost_notes *notes, const gcost_targets *targets);

#endif
