/* Compares an entry of a budget file, or a device file, with what it was. No file is touched. */
#ifndef GCOST_GATE_LOOSENING_H
#define GCOST_GATE_LOOSENING_H

#include "gate/budget_file.h"
#include "gate/outcome.h"

typedef GCOST_LIST(const gcost_budget_entry *) gcost_entry_set;

/* Its patterns, as the file has them. */
const char *gcost_entry_name(const gcost_budget_entry *entry, gcost_arena *arena);

/* All that `old` asked of a model and that the entries which hold it `now` may not. Two devices or
 * precisions cannot be ranked, so any change of one is listed. */
gcost_loosenings gcost_compare_entries(const gcost_budget_entry *old, const gcost_entry_set *now,
                                       gcost_arena *arena);

/* The first few values that differ, and how many more do. */
gcost_loosenings gcost_compare_device_files(const gcost_yaml *old, const gcost_yaml *now,
                                            gcost_arena *arena);

#endif
