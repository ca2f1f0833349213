/* Budgets, and whether a figure keeps to one. Every amount is an integer, so that "equal passes"
 * does not hang on rounding: a count, bytes, picoseconds, or nanodollars for a million requests. */
#ifndef GCOST_GATE_BUDGET_H
#define GCOST_GATE_BUDGET_H

#include "estimators/counts/layers.h"

typedef enum {
    GCOST_BUDGET_PARAMETERS,
    GCOST_BUDGET_SIZE,
    GCOST_BUDGET_MACS,
    GCOST_BUDGET_ACTIVATION,
    GCOST_BUDGET_MEMORY,
    GCOST_BUDGET_LATENCY,
    GCOST_BUDGET_PRICE,
    GCOST_BUDGET_TTFT,
    GCOST_BUDGET_TPOT,
    GCOST_BUDGET_FITS, /* has no amount, and no growth */
    GCOST_BUDGET_KEY_COUNT
} gcost_budget_key;
extern const char *const gcost_budget_names[]; /* ends with NULL */

#define GCOST_PICOSECONDS 1e12 /* in a second */
#define GCOST_NANODOLLARS 1e9  /* in a dollar */
#define GCOST_BILLIONTHS 1000000000

static inline bool gcost_is_time(gcost_budget_key key)
{
    return key == GCOST_BUDGET_LATENCY || key == GCOST_BUDGET_TTFT || key == GCOST_BUDGET_TPOT;
}

static inline bool gcost_is_predicted(gcost_budget_key key)
{
    return gcost_is_time(key) || key == GCOST_BUDGET_PRICE || key == GCOST_BUDGET_FITS;
}

typedef struct {
    bool set;
    bool relative; /* `amount` is in billionths of the figure at the base */
    int64_t amount;
} gcost_threshold;

/* {0} holds a model to nothing. */
typedef struct {
    gcost_threshold most[GCOST_BUDGET_KEY_COUNT], growth[GCOST_BUDGET_KEY_COUNT];
} gcost_budget;

/* "25M", "100 MB", "20ms", "$1.50". Growth is one of those, or a percentage. */
gcost_status gcost_parse_most(gcost_budget_key key, const char *text, gcost_threshold *most,
                              gcost_error *err);
gcost_status gcost_parse_growth(gcost_budget_key key, const char *text, gcost_threshold *growth,
                                gcost_error *err);

/* Replaces in `budget` each threshold that `over` sets. */
void gcost_budget_overlay(gcost_budget *budget, const gcost_budget *over);

/* Whether any of GCOST_BUDGET_KEY_COUNT thresholds is set. */
bool gcost_any_set(const gcost_threshold *thresholds);

static inline bool gcost_budgets(const gcost_budget *budget, gcost_budget_key key)
{
    return budget->most[key].set || budget->growth[key].set;
}

/* From seconds or dollars; incomplete if `value` is NaN. */
gcost_figure gcost_predicted_figure(gcost_budget_key key, double value, gcost_certainty certainty);

/* A predicted figure is incomplete if the layers have no estimate. */
gcost_figure gcost_budgeted_figure(const gcost_layers *layers, gcost_budget_key key);

typedef struct {
    gcost_budget_key key;
    bool growth; /* `value` and `budget` are increases over the base */
    int64_t value, budget;
    bool passed;
} gcost_verdict;

gcost_verdict gcost_judge(gcost_budget_key key, int64_t value, gcost_threshold most);
gcost_verdict gcost_judge_growth(gcost_budget_key key, int64_t old, int64_t new,
                                 gcost_threshold growth);

#endif
