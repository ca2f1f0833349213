/* What the files of the suite share. */
#ifndef GCOST_CALIBRATION_TIMED_CASES_H
#define GCOST_CALIBRATION_TIMED_CASES_H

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

/* --keep. The first makes the folder, and adds the machine to its device.yaml. */
gcost_status gcost_keep_device(const char *folder, const gcost_hwdb *db,
                               const gcost_fitted *planned, gcost_error *err);
gcost_status gcost_keep_graph(const char *folder, const char *name, const void *bytes, size_t size,
                              gcost_arena *arena, gcost_error *err);
gcost_status gcost_keep_timings(const char *folder, const gcost_timed_cases *cases,
                                const gcost_suite_timings *timings, gcost_arena *arena,
                                gcost_strings *notes, gcost_error *err);

#endif
