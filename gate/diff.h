/* Compares two models: what `diff` answers. */
#ifndef GCOST_GATE_DIFF_H
#define GCOST_GATE_DIFF_H

#include "base/notes.h"
#include "estimators/counts/diff.h"
#include "estimators/counts/rows.h"
#include "estimators/counts/type_change.h"
#include "gate/generation.h"
#include "ops/resolver/resolve.h"
#include "scenarios/targets.h"

typedef struct {
    const gcost_model *models[GCOST_SIDE_COUNT];
    gcost_bindings bindings;
    gcost_stated_load workload;
    gcost_targets targets;   /* none, to compare only the counts */
    gcost_refusals refusals; /* targets that were asked for and cannot run */
    gcost_row_choice rows;
} gcost_diff_request;

typedef struct {
    gcost_estimate of[GCOST_SIDE_COUNT];
} gcost_estimate_pair;

/* On the same GPUs: the more that either model takes. */
typedef struct {
    gcost_generated of[GCOST_SIDE_COUNT];
} gcost_generated_pair;

typedef struct {
    gcost_layers sides[GCOST_SIDE_COUNT]; /* timed on the first target */
    gcost_layer_pairs pairs;
    GCOST_LIST(gcost_estimate_pair) estimates;
    GCOST_LIST(gcost_generated_pair) generations; /* in their place, for a generation */
    const char *workload;                         /* its text, or NULL */
    gcost_row_choice rows;
    gcost_type_change types;
    bool inputs_differ; /* the files fix other sizes */
} gcost_difference;

/* The difference lives in the notes' arena, and borrows from the models. */
gcost_status gcost_run_diff(const gcost_diff_request *asked, gcost_difference *diff,
                            gcost_notes *notes, gcost_error *err);

#endif
