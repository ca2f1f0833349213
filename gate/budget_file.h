/* Reads graphcost.yaml. docs/gate.md describes it. */
#ifndef GCOST_GATE_BUDGET_FILE_H
#define GCOST_GATE_BUDGET_FILE_H

#include "base/options.h"
#include "base/pattern.h"
#include "base/yaml/yaml.h"
#include "gate/budget.h"

enum { GCOST_BUDGET_FORMAT = 1, GCOST_NO_PRESET = -1 };

/* A line of the file, as the option that says the same. */
typedef struct {
    gcost_option option;
    const char *value; /* a switch has no value */
    const gcost_yaml *node;
} gcost_entry_setting;

typedef struct {
    gcost_pattern pattern;
    const gcost_yaml *node;
} gcost_entry_path;
typedef GCOST_LIST(gcost_entry_path) gcost_entry_paths;

typedef struct {
    const gcost_yaml *node; /* NULL for an entry that flags alone make */
    gcost_entry_paths paths, excluded;
    bool others; /* it holds only the model files that no other entry lists */
    GCOST_LIST(gcost_entry_setting) settings;
    int preset;
    gcost_budget budget; /* without the preset's */
} gcost_budget_entry;
typedef GCOST_LIST(gcost_budget_entry) gcost_budget_entries;

/* With its preset's figures. */
gcost_budget gcost_entry_budget(const gcost_budget_entry *entry);

/* Paths in the file are relative to its folder. No other file is touched. The file's own `exclude`
 * is added to each entry's. Settings are checked against `option_rows`. */
gcost_status gcost_read_budget_file(const gcost_yaml *root, const gcost_option_row *option_rows,
                                    gcost_arena *arena, gcost_budget_entries *entries,
                                    gcost_error *err);

/* Sets the entry's options, but for those that `flags` gives too, and then the flags. */
gcost_status gcost_entry_options(const gcost_budget_entry *entry, const gcost_options *flags,
                                 gcost_options *options, gcost_error *err);

bool gcost_any_path_matches(const gcost_entry_paths *paths, const char *path);

#endif
