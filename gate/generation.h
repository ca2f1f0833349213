/* A generation, as `check` and `diff` take it: one workload, with its lengths stated. */
#ifndef GCOST_GATE_GENERATION_H
#define GCOST_GATE_GENERATION_H

#include "gate/budget.h"
#include "gate/site.h"
#include "scenarios/serving/generation.h"

typedef struct {
    gcost_request request; /* its scenario is NULL if the options describe no generation */
    int64_t batch;         /* or the concurrency, as in gcost_bindings */
    const char *text;      /* "2000 prompt tokens, 500 new, concurrency 32" */
} gcost_stated_load;

/* Reads the workload, and the bindings at which the model's own figures are counted. `needed` says
 * that a budget is on a generation, whatever the options. */
gcost_status gcost_stated_load_of(const gcost_options *options, bool needed, gcost_arena *arena,
                                  gcost_stated_load *workload, gcost_bindings *bindings,
                                  gcost_error *err);

typedef struct {
    gcost_forecast forecast;
    const char *refusal; /* if not NULL, why it cannot run; the forecast then has only its target */
} gcost_generated;

/* All of it lives in the notes' arena. */
gcost_status gcost_generate(const gcost_model *model, const gcost_stated_load *workload,
                            gcost_bindings bindings, gcost_target target, gcost_notes *notes,
                            gcost_generated *generated, gcost_error *err);

/* Under a budget, a GPU's name is one GPU unless the user gives more: a model that outgrew it must
 * not pass by taking a second. An instance's name has all of its own. */
gcost_target gcost_as_budgeted(gcost_target target);

/* In seconds, or in dollars for a million requests; NaN if unknown. */
double gcost_generated_value(const gcost_generated *generated, gcost_budget_key key);
gcost_figure gcost_generated_figure(const gcost_generated *generated, gcost_budget_key key);

/* One of the scenario's figures; NaN if unknown, and for a time or a price if it does not fit. */
double gcost_compared_figure(const gcost_generated *generated, size_t figure);

/* Its times are those of that key. */
gcost_site gcost_generated_site(const gcost_generated *generated, gcost_budget_key key);

#endif
