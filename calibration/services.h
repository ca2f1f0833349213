/* Measurements of a language model under a load, as rows for the fit. docs/fitting.md describes the
 * table. */
#ifndef GCOST_CALIBRATION_SERVICES_H
#define GCOST_CALIBRATION_SERVICES_H

#include "estimators/fit/fit.h"
#include "scenarios/serving/service.h"

typedef enum {
    GCOST_FIRST_TOKEN_TIME,
    GCOST_NEXT_TOKEN_TIME,
    GCOST_REQUEST_TIME
} gcost_service_time;

/* In a table's column `metric`. */
#define GCOST_FIRST_TOKEN_METRIC "ttft_ms"
#define GCOST_NEXT_TOKEN_METRIC "tpot_ms"

/* Appends a row of weight 1. Fails if the target cannot run the load. */
gcost_status gcost_fit_add_service(gcost_arena *arena, gcost_fit_rows *rows,
                                   const gcost_model *model, const gcost_target *target,
                                   gcost_load load, gcost_service_time which, double measured_s,
                                   gcost_error *err);

#endif
