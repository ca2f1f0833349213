/* The result of `check`. It borrows nothing from the graphs, which are freed model by model. */
#ifndef GCOST_REPORT_CHECK_H
#define GCOST_REPORT_CHECK_H

#include "estimators/counts/type_change.h"
#include "gate/blame.h"
#include "report/result.h"

/* What a figure was predicted on. */
typedef struct {
    const char *device, *instance, *runtime, *precision, *evidence; /* no instance is NULL */
    const char *text;
    double latency_s, low_s, high_s;
} gcost_check_site;

typedef struct {
    const char *metric; /* "size", "growth.size", "device_memory" */
    gcost_verdict verdict;
    gcost_allowance allowance;
    double penalty;
    bool bounded, measured, has_old;
    int64_t old, new;             /* the figure at the base, and now */
    const gcost_check_site *site; /* NULL unless it is predicted */
    gcost_culprits culprits;      /* of a failure */
    bool culprits_grew;           /* they are those that grew most, not the largest */
} gcost_check_line;

typedef enum {
    GCOST_NO_BASE,
    GCOST_AT_BASE,
    GCOST_NEW_SINCE_BASE,
    GCOST_RENAMED_SINCE_BASE
} gcost_history;

/* A model under one entry. */
typedef struct {
    const char *path, *inputs;
    gcost_history history;
    const char *old_path; /* if it was renamed */
    const char *preset;   /* or NULL */
    GCOST_LIST(gcost_check_line) lines;
    gcost_strings skipped; /* metrics of growth, where there is nothing to compare with */
    bool passed;
    int score;
    const gcost_check_site *site; /* of the slowest layers; NULL if there are none */
    gcost_culprits slowest;
    gcost_type_change types; /* since the base */
} gcost_checked_model;

/* A new model that no fixed budget holds, which fails. */
typedef struct {
    const char *path, *reason;
} gcost_unheld;

/* A way in which the budgets may ask less than they did at the base. */
typedef struct {
    const char *subject;         /* the base's entry, or a file */
    const char *key, *old, *new; /* NULL where it is not set. With neither, `key` says it all */
    gcost_strings models;        /* those that it applies to, if it is an entry's */
} gcost_loosening;
typedef GCOST_LIST(gcost_loosening) gcost_loosenings;

typedef struct {
    const char *config, *base, *commit; /* each may be NULL */
    bool written;                       /* by --init */
    GCOST_LIST(gcost_checked_model) models;
    gcost_strings deleted;
    GCOST_LIST(gcost_unheld) unheld;
    gcost_loosenings loosened;
} gcost_check_report;

extern const gcost_result_kind gcost_check_kind;

gcost_cell gcost_amount_cell(gcost_arena *arena, gcost_budget_key key, int64_t amount);

/* ---- For report/ alone ---- */

typedef struct {
    size_t checks, failures, skipped;
} gcost_check_tally;
gcost_check_tally gcost_tally_checks(const gcost_check_report *report);
bool gcost_check_passed(const gcost_check_report *report);

/* check_top.c. The verdict, and what a reviewer must see before the figures. */
void gcost_add_check_banners(gcost_page *page, const gcost_check_report *report);
const char *gcost_loosening_subject(gcost_arena *arena, const gcost_loosening *change);
const char *gcost_loosening_text(gcost_arena *arena, const gcost_loosening *change);
const char *gcost_unheld_text(gcost_arena *arena, const gcost_unheld *model);

/* "parameters: 1.20 M is over the budget of 1.00 M by 200 k (20.0%)" */
const char *gcost_failure_text(gcost_arena *arena, const gcost_check_line *line);

/* Why a model's growth was not checked. */
const char *gcost_skip_reason(const gcost_checked_model *model);

json_t *gcost_check_json(const void *data, gcost_json_detail detail);
gcost_status gcost_write_junit(const void *data, FILE *out, gcost_error *err);

#endif
