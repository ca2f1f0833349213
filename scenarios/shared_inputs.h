/* One description of the inputs, for several models. */
#ifndef GCOST_SCENARIOS_SHARED_INPUTS_H
#define GCOST_SCENARIOS_SHARED_INPUTS_H

#include "estimators/counts/summary.h"
#include "ops/resolver/resolve.h"

/* As gcost_summarize_at(), with bindings->dims_found set. A model that has no dimension named
 * "batch" takes that size for its batch axis. */
gcost_status gcost_summarize_shared(const gcost_model *model, const gcost_bindings *bindings,
                                    gcost_arena *arena, const gcost_summary **summary,
                                    gcost_error *err);

/* Sets bindings->dims_found, which must not be NULL, without resolving any node. Fails only if
 * memory runs out. */
gcost_status gcost_find_dims(const gcost_model *model, const gcost_bindings *bindings,
                             gcost_error *err);

bool gcost_is_batch_name(const char *name);
bool gcost_names_dim(const gcost_bindings *bindings, const char *name);

/* A copy to which dimensions can be added. */
gcost_bindings gcost_with_own_dims(const gcost_bindings *bindings, gcost_arena *arena);

#endif
