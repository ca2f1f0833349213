/* What the files behind gcost_check() share. */
#ifndef GCOST_API_CHECK_H
#define GCOST_API_CHECK_H

#include "api/budget_file.h"
#include "api/git_tree.h"
#include "api/targets.h"
#include "ops/resolve.h"
#include "report/check.h"

/* An entry, with the flags laid over it. */
typedef struct {
    const gcost_budget_entry *entry;
    gcost_strings files, chosen; /* all that it matches, and those that this run checks */
    gcost_options *options;
    gcost_bindings bindings;
    gcost_budget budget;
    int preset;
    gcost_targets targets[GCOST_TORCH_EXPORT + 1]; /* by format, once needed */
} gcost_gate;

typedef struct {
    gcost_result *result;
    gcost_arena *arena;
    gcost_check_report *report;
    const gcost_options *flags;
    gcost_allowance measured[GCOST_BUDGET_KEY_COUNT];
    GCOST_LIST(gcost_gate) gates;
    gcost_git_tree *base; /* or NULL */
    gcost_map origins;    /* by a model's path: its gcost_origin */
} gcost_checker;

typedef struct {
    gcost_history history;
    const char *git_path; /* where it was at the base, or would have been, from the top */
    const char *path;     /* the same from here, if it was renamed */
    bool ignored;         /* by Git, so that no commit will ever have it */
} gcost_origin;

/* check_files.c. Makes the gates: from the budget file, or one for `paths` if `config` is NULL. */
gcost_status gcost_find_config(gcost_arena *arena, const char **config, gcost_error *err);
gcost_status gcost_make_gates(gcost_checker *checker, const char *config, gcost_strings paths,
                              gcost_error *err);
bool gcost_is_model_name(const char *path);

/* check_base.c. Finds each model at the base, and those that were renamed or deleted. */
gcost_status gcost_trace_origins(gcost_checker *checker, const char *ref, gcost_error *err);

/* check_model.c. Adds a model to the report; with a NULL path, the measured figures alone. */
gcost_status gcost_check_model(gcost_checker *checker, gcost_gate *gate, const char *path,
                               gcost_error *err);

/* init.c. Writes a first budget file, and never over another. */
gcost_status gcost_write_first_budget(gcost_result *result, const char *config, gcost_strings paths,
                                      const gcost_options *flags, gcost_error *err);

#endif
