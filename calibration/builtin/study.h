/* The measurements behind the built-in coefficients, and the trials that hold some of them out. */
#ifndef GCOST_CALIBRATION_BUILTIN_STUDY_H
#define GCOST_CALIBRATION_BUILTIN_STUDY_H

#include "calibration/table.h"

/* Where a row came from. */
typedef struct {
    const char *source, *graph; /* for a kernel, the rest of its row stands for the graph */
    double weight;
    const char *models; /* of a kernel: the names of those that its shape may come from, or NULL */
    const char *metric; /* of a row on serving; otherwise NULL */
    size_t line;        /* in such a table */
} origin;

typedef enum { BY_FAMILY, BY_GRAPH, BY_DEVICE, BY_RUNTIME, SCHEME_COUNT } scheme;
extern const char *const scheme_names[];

/* A prediction for a row that the fit did not see. */
typedef struct {
    scheme scheme;
    size_t fold, index;
    gcost_fit_row row;
    size_t place, fold_rows; /* among the results of its fold */
} held_out;

typedef struct {
    gcost_hwdb db;
    gcost_device_kind kind; /* rows of the other are left out */
    gcost_fit_scope scope;
    gcost_fit_rows rows;
    GCOST_LIST(origin) origins; /* one for each row */
    GCOST_LIST(held_out) results;
} study;

/* Adds a sample of each table of kernel timings that `folder` has. */
gcost_status add_kernel_tables(study *s, const char *folder, gcost_error *err);

/* Adds a table of serving engines' times, or of their all-reduce. */
gcost_status add_serving_table(study *s, const char *path, gcost_error *err);

/* Appends to s->results. */
gcost_status cross_validate(study *s, scheme how, gcost_error *err);

/* Gives each tier the spreads that the held-out rows show. */
void set_spreads(const study *s, gcost_fitted *fitted);

/* The spread that a held-out row would have been given, judging by the other folds alone. */
double spread_without(const study *s, const held_out *result);

#endif
