/* Times one request's generation with llama.cpp, beside its prediction. */
#ifndef GCOST_CALIBRATION_TIMED_GENERATION_H
#define GCOST_CALIBRATION_TIMED_GENERATION_H

#include "calibration/bench.h"
#include "calibration/services.h"
#include "runner/client/measurement.h"

enum { GCOST_SERVICE_TIME_COUNT = GCOST_REQUEST_TIME + 1 };

typedef struct {
    const gcost_model *model;
    gcost_load load;
    const char *load_text, *runtime, *version, *processor;
    int threads; /* 0 on a GPU */
    gcost_precision cache;
    bool flash_attention;
    /* By gcost_service_time. With one new token, the later tokens have no runs. */
    gcost_timing measured[GCOST_SERVICE_TIME_COUNT];
    const gcost_latency *predicted[GCOST_SERVICE_TIME_COUNT]; /* NULL where there is none */
    const gcost_device *device;                               /* likewise */
    const char *precision;                                    /* likewise */
    const char *calibrate_command;                            /* NULL unless they disagree */
} gcost_timed_generation;

/* `named` is what --on names. The result lives in the database's arena. */
gcost_status gcost_time_generation(const gcost_options *options, const gcost_model *model,
                                   gcost_machines named, gcost_hwdb *db, gcost_notes *notes,
                                   gcost_timed_generation *timed, gcost_error *err);

#endif
