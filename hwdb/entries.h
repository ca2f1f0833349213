/* How the database loads and indexes its entries, for hwdb/ alone. */
#ifndef GCOST_HWDB_ENTRIES_H
#define GCOST_HWDB_ENTRIES_H

#include "hwdb/schema.h"

/* The instances of the default comparison, and those that price a GPU which is named by itself. */
#define GCOST_USUAL_INSTANCES "instances/aws.yaml"

/* Loads the built-in files whose paths start with `prefix` and whose text has `word`. Searching a
 * file takes far less time than parsing it. */
gcost_status gcost_load_mentioning(gcost_hwdb *db, const char *prefix, const char *word,
                                   gcost_error *err);

gcost_status gcost_load_built_in(gcost_hwdb *db, const char *prefix, gcost_error *err);

/* Ids are compared in lower case. */
const char *gcost_folded_id(gcost_hwdb *db, const char *id);

gcost_status gcost_load_instance(gcost_hwdb *db, const char *id, gcost_error *err);

gcost_status gcost_load_entry(gcost_hwdb *db, const char *folder, const char *id, gcost_error *err);

const char *gcost_calibration_key(gcost_hwdb *db, const char *scope, const char *runtime);

/* Where no id is near, those that begin with what was typed: "a100" has four. */
gcost_status gcost_refuse_machine(gcost_hwdb *db, const char *name, bool instances,
                                  gcost_error *err);

#endif
