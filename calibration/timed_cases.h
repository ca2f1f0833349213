/* What the files of the suite share. */
#ifndef GCOST_CALIBRATION_TIMED_CASES_H
#define GCOST_CALIBRATION_TIMED_CASES_H

#include "calibration/services.h"
#include "calibration/timing.h"
#include "calibration/user_models.h"

typedef struct {
    const char *name, *file_name;
    int64_t batch;               /* 0 for the file's own */
    size_t row;                  /* among the timings' rows */
    const gcost_user_size *user; /* NULL for one of the suite */
    double predicted_s;          /* before the fit */
    gcost_client *client;
    int64_t id;
    double run_s; /* roughly */
    GCOST_LIST(double) rounds_s;
} gcost_timed_case;
typedef GCOST_LIST(gcost_timed_case) gcost_timed_cases;

/* The same for a time of a language model. */
typedef struct {
    const char *model; /* as a table names it */
    gcost_load load;
    gcost_service_time which; /* a first token's or a later one's */
} gcost_timed_service;
typedef GCOST_LIST(gcost_timed_service) gcost_timed_services;

enum { GCOST_USUAL_SECONDS = 180 };

/* Gives a probed machine the data sheet that `db` already has for it, if any. */
gcost_status gcost_adopt_known_sheet(gcost_hwdb *db, gcost_machine *machine, gcost_error *err);

/* Fails unless the device file at `path`, if any, and the folder of --keep can take a calibration
 * of the target, which may be timed on one thread too. */
gcost_status gcost_prepare_files(const gcost_options *options, const char *path, gcost_hwdb *db,
                                 gcost_target target, bool one_thread, bool replay,
                                 gcost_error *err);

double gcost_saved_fraction(double fraction);

/* --keep. The first makes the folder, and adds the machine to its device.yaml. */
gcost_status gcost_keep_device(const char *folder, const gcost_hwdb *db,
                               const gcost_fitted *planned, gcost_error *err);
gcost_status gcost_keep_graph(const char *folder, const char *name, const void *bytes, size_t size,
                              gcost_arena *arena, gcost_error *err);
gcost_status gcost_keep_timings(const char *folder, const gcost_timed_cases *cases,
                                const gcost_suite_timings *timings, gcost_arena *arena,
                                gcost_strings *notes, gcost_error *err);
gcost_status gcost_keep_services(const char *folder, const gcost_timed_services *services,
                                 const gcost_suite_timings *timings, gcost_arena *arena,
                                 gcost_strings *notes, gcost_error *err);

#endif
