/* What a check found. It borrows nothing from the models, which are freed one by one. */
#ifndef GCOST_GATE_OUTCOME_H
#define GCOST_GATE_OUTCOME_H

#include "estimators/counts/type_change.h"
#include "gate/blame.h"
#include "gate/site.h"

typedef struct {
    const char *metric; /* "size", "growth.size", "device_memory" */
    gcost_verdict verdict;
    gcost_threshold threshold;
    double penalty;
    bool bounded, measured, has_old;
    int64_t old, new;        /* the figure at the base, and now */
    const gcost_site *site;  /* NULL unless it is predicted */
    gcost_culprits culprits; /* of a failure */
    gcost_culprits folded;   /* the same for a screen, with repeated layers as one */
    bool culprits_grew;      /* they are those that grew most, not the largest */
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
    const gcost_site *site; /* of the slowest layers; NULL if there are none */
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
} gcost_check_outcome;

typedef struct {
    size_t checks, failures, skipped;
} gcost_check_tally;
gcost_check_tally gcost_tally_checks(const gcost_check_outcome *outcome);
bool gcost_check_passed(const gcost_check_outcome *outcome);

/* The first of those with the lowest score. */
const gcost_checked_model *gcost_worst_model(const gcost_check_outcome *outcome);

#endif
