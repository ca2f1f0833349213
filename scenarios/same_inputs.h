/* Counts two versions of a model at the same inputs. Inputs are paired by name or, if the versions
 * have equally many, by place. A size that the user gave is never changed. */
#ifndef GCOST_SCENARIOS_SAME_INPUTS_H
#define GCOST_SCENARIOS_SAME_INPUTS_H

#include "scenarios/shared_inputs.h"

/* As gcost_summarize_shared(), at the leader's sizes as far as the model takes them: on its free
 * axes, those of a trace and its batch; with `shrinks`, also where the file fixes a larger size. */
gcost_status gcost_summarize_like(const gcost_model *model, const gcost_bindings *bindings,
                                  const gcost_graph *leader, bool shrinks, gcost_arena *arena,
                                  const gcost_summary **summary, gcost_error *err);

/* Resolves *summary again, at the sizes of `other` where those are larger: on every axis, or only
 * where its own size is an example's. False, and no change, if the model refuses them. */
bool gcost_enlarge_inputs(const gcost_bindings *bindings, const gcost_graph *other, bool every_axis,
                          gcost_arena *arena, const gcost_summary **summary);

/* Whether some input of `graph` is smaller than that of `other`, along any axis. */
bool gcost_has_smaller_input(const gcost_graph *graph, const gcost_graph *other,
                             gcost_arena *arena);

#endif
