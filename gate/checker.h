/* What the files behind gcost_run_check() share. */
#ifndef GCOST_GATE_CHECKER_H
#define GCOST_GATE_CHECKER_H

#include "gate/check.h"
#include "gate/generation.h"
#include "gate/git/tree.h"
#include "gate/model_names.h"
#include "ops/resolver/resolve.h"

/* An entry, with the flags laid over it. */
typedef struct {
    const gcost_budget_entry *entry;
    gcost_strings files, chosen; /* all that it matches, and those that this run checks */
    gcost_options *options;
    gcost_bindings bindings;
    gcost_stated_load workload;
    gcost_budget budget;
    int preset;
    gcost_targets targets[GCOST_FORMAT_COUNT]; /* by format, once needed */
} gcost_gate;

typedef struct {
    gcost_check_request asked;
    gcost_check_outcome *outcome;
    gcost_arena *arena;
    gcost_notes *notes;
    gcost_strings *sources;
    gcost_budget_entries entries; /* of the budget file, one for each gate */
    GCOST_LIST(gcost_gate) gates;
    gcost_git_tree *base; /* or NULL */
    const char *home;     /* with a base: the budget file's folder, absolute and with no link */
    gcost_map origins;    /* by a model's path: its gcost_origin */
    gcost_map unheld;     /* the paths in outcome->unheld */
    gcost_map loosened;   /* by their text: the places in outcome->loosened */
} gcost_checker;

typedef struct {
    gcost_history history;
    const char *git_path; /* where it was at the base, or would have been, from the top */
    const char *path;     /* the same from here, if it was renamed */
    bool ignored;         /* by Git, so that no commit will ever have it */
} gcost_origin;

/* files.c. Makes the gates: from the budget file, or one for `paths` if `config` is NULL. */
gcost_status gcost_find_config(gcost_arena *arena, const char **config, gcost_error *err);
gcost_status gcost_make_gates(gcost_checker *checker, const char *config, gcost_strings paths,
                              gcost_error *err);

/* The files under `folder` whose names are wanted, but for those that Git ignores. Of shards, only
 * the first. Sorted. */
gcost_status gcost_find_files(const char *folder, bool (*wanted)(const char *path),
                              gcost_arena *arena, gcost_strings *found, gcost_error *err);

/* Whether `checked`, whose keys are real paths, has the file or another name for its model. */
bool gcost_is_covered(const gcost_map *checked, const char *path, gcost_arena *arena);

/* A file as patterns meet it: by way of the budget file's folder, and from the root. */
typedef struct {
    const char *path, *whole;
} gcost_file_names;
gcost_file_names gcost_names_of(const gcost_checker *checker, const char *whole);

bool gcost_entry_excludes(const gcost_budget_entry *entry, gcost_file_names file);

/* Whether the entry holds the file, if it is there. `entries` are those of its budget file. */
bool gcost_entry_holds(const gcost_budget_entries *entries, const gcost_budget_entry *entry,
                       gcost_file_names file);

/* entry.c. Lays the flags over the gate's entry. The caller frees gate->options. */
gcost_status gcost_prepare_gate(gcost_checker *checker, gcost_gate *gate, gcost_error *err);

/* dims.c. A misspelt dimension would leave the real one at its default, so each is an error: one
 * that none of a gate's models has, or one from --dim that no gate's models have. */
gcost_status gcost_demand_gate_dims(const gcost_checker *checker, const gcost_gate *gate,
                                    gcost_error *err);
gcost_status gcost_demand_flag_dims(const gcost_checker *checker, gcost_error *err);

/* base.c. Finds each model at the base, and those that were renamed or deleted. */
gcost_status gcost_trace_origins(gcost_checker *checker, const char *ref, gcost_error *err);

/* unheld.c. Reports the models that are new since the base, and that no fixed budget holds:
 * among those being checked and, with `everywhere`, in the rest of the repository. */
gcost_status gcost_find_unheld(gcost_checker *checker, bool everywhere, gcost_error *err);

/* loosened.c. Reports how the budget file and its device files ask less than at the base. */
gcost_status gcost_find_loosenings(gcost_checker *checker, gcost_error *err);
void gcost_add_loosening(gcost_checker *checker, gcost_loosening change, const char *model);

/* model.c. Adds a model to the outcome; with a NULL path, the measured figures alone. */
gcost_status gcost_check_model(gcost_checker *checker, gcost_gate *gate, const char *path,
                               gcost_error *err);

/* init.c. Writes a first budget file, and never over another. */
gcost_status gcost_write_first_budget(const gcost_checker *checker, const char *config,
                                      gcost_error *err);

#endif
