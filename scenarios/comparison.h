/* What `predict` answers: a request's forecasts over targets and a sweep, in order. */
#ifndef GCOST_SCENARIOS_COMPARISON_H
#define GCOST_SCENARIOS_COMPARISON_H

#include "estimators/counts/rows.h"
#include "scenarios/inputs.h"
#include "scenarios/picks.h"
#include "scenarios/scenario.h"
#include "scenarios/targets.h"
#include "scenarios/time_limits.h"

typedef struct {
    gcost_request request;
    gcost_sweep sweep;
    size_t batches; /* that the sweep has for each point of the other sizes; at least 1 */
    gcost_targets targets;
    gcost_refusals refusals; /* of the targets that can run no model */
    bool common;             /* the targets include those of the default comparison */
    bool limited;            /* by any of `limits` */
    gcost_time_limits limits;
    bool broken_down, explained; /* by --by and --explain: each forecast then has its estimate */
    gcost_row_choice rows;       /* of a breakdown or an explanation, or else of the forecasts */
} gcost_question;

typedef struct {
    gcost_question asked;
    const gcost_summary *summary; /* of the typical call, at the first point of the sweep */
    gcost_forecasts forecasts;    /* at least one */
    gcost_forecasts all;          /* before --sort and --top */
    gcost_picks picks;            /* of all */
    gcost_refusals left_out;
    const struct gcost_advice *advice; /* NULL, or one for each forecast: see advice.h */
} gcost_comparison;

/* Answers comparison->asked. All of it lives in the notes' arena. */
gcost_status gcost_compare(const gcost_model *model, gcost_comparison *comparison,
                           gcost_notes *notes, gcost_error *err);

/* Applies --sort and --top. Otherwise the forecasts stay as the user named them, but are cheapest
 * first under a limit or in the default comparison. */
gcost_status gcost_rank_forecasts(gcost_comparison *comparison, gcost_arena *arena,
                                  gcost_error *err);

/* A copy in which each series stands together at the place of its first, with its batches rising.
 * A failure shows in arena->failed. */
gcost_forecasts gcost_group_series(const gcost_forecasts *forecasts, gcost_arena *arena);

#endif
