/* Fits the latency model's coefficients to measurements. */
#ifndef GCOST_ESTIMATORS_FIT_FIT_H
#define GCOST_ESTIMATORS_FIT_FIT_H

#include "estimators/latency/evidence.h"
#include "hwdb/device_file.h"

/* What a timing of one kernel counts for, beside one of a whole model. */
#define GCOST_LONE_KERNEL_WEIGHT 0.3

/* And one of a model that the user gave to `calibrate`: at five sizes, it is about the whole suite.
 */
#define GCOST_USER_MODEL_WEIGHT 40

/* One measurement. It keeps what it needs of the plan, so the graph may be freed afterwards. */
typedef struct {
    gcost_target target;
    double measured_s;
    double weight;      /* what it counts for, beside a usual row's 1 */
    bool lone_kernel;   /* it says nothing of whole models, and so earns no evidence */
    const char *family; /* rows of one family are held out together; may be NULL */
    const char *graph;  /* tells one model from another; may be NULL */
    const char
        *source; /* who measured it; the rows of a source and device had one host. May be NULL */
    const char *version; /* of the runtime; may be NULL */
    double copying_s; /* of measured_s: moving inputs and outputs, which a prediction leaves out */
    bool in_cuda_graph; /* the host launched no single kernels */
    bool replay;        /* our plan of the runtime's kernels ran, and not the runtime */
    bool waits;         /* it is a first token's time under load, which has a range of its own */
    gcost_workload workload;
    double roofline_s;

    /* By the last fit, even if its weight was 0. */
    double predicted_s;
    gcost_evidence evidence;
    struct gcost_row_terms *terms;
} gcost_fit_row;
typedef GCOST_LIST(gcost_fit_row) gcost_fit_rows;

/* Plans the graph and appends a row of weight 1. Fails if some of its work is unknown. */
gcost_status gcost_fit_add(gcost_arena *arena, gcost_fit_rows *rows, const gcost_graph *graph,
                           const gcost_target *target, double measured_s, gcost_error *err);
gcost_status gcost_fit_add_plan(gcost_arena *arena, gcost_fit_rows *rows, const gcost_plan *plan,
                                const gcost_target *target, double measured_s, gcost_error *err);

/* `count` runs of a plan, times a fitted share unless that is GCOST_NO_COEFFICIENT. */
typedef struct {
    const gcost_plan *plan;
    double count;
    gcost_coefficient share;
} gcost_fit_call;

/* The same for a time that is a sum of calls. The first says what kind of work the row is, even if
 * its count is 0. */
gcost_status gcost_fit_add_calls(gcost_arena *arena, gcost_fit_rows *rows,
                                 const gcost_fit_call *calls, size_t count,
                                 const gcost_target *target, double measured_s, gcost_error *err);

/* The same for the time of a replay, which tells nothing of the runtime's work on the host. */
gcost_status gcost_fit_add_replay(gcost_arena *arena, gcost_fit_rows *rows,
                                  const gcost_graph *graph, const gcost_target *target,
                                  double measured_s, gcost_error *err);

typedef enum {
    GCOST_FIT_DEVICES,    /* the rows' devices, starting from what their targets already have */
    GCOST_FIT_EVERYTHING, /* every tier, from the priors alone: how the built-in ones are made */
    GCOST_FIT_ENGINES,    /* every tier again, on top of those that all runtimes share */
    GCOST_FIT_STEPS       /* the coefficients of training alone, on top of inference's tiers */
} gcost_fit_scope;

gcost_status gcost_fit(gcost_arena *arena, gcost_fit_rows *rows, gcost_fit_scope scope,
                       gcost_fitted *fitted, gcost_error *err);

/* How a calibration does on whole models that it has not seen. */
typedef struct {
    size_t rows; /* 0 if there were too few families to hold one out */
    double mean_error, median_error, mean_error_before; /* absolute, as fractions */
} gcost_held_out;

/* Fits GCOST_FIT_DEVICES five times, each without a fifth of the families, and then with all.
 * Sets each tier's spread from the held-out rows, and gives (*errors)[i] for fitted->at[i]. */
gcost_status gcost_fit_and_validate(gcost_arena *arena, gcost_fit_rows *rows, gcost_fitted *fitted,
                                    gcost_held_out **errors, gcost_error *err);

#endif
