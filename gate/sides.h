/* A model as it is and as it was at the base, resolved at one entry's inputs. */
#ifndef GCOST_GATE_SIDES_H
#define GCOST_GATE_SIDES_H

#include "gate/checker.h"

typedef struct {
    gcost_arena arena;
    gcost_model *models[GCOST_SIDE_COUNT];
    gcost_layers layers[GCOST_SIDE_COUNT]; /* a side that there is not has no summary */
    gcost_layer_pairs pairs;
    gcost_type_change types; /* in the checker's arena */
    gcost_plan_cache plans[GCOST_SIDE_COUNT];
    gcost_estimate estimates[GCOST_SIDE_COUNT];
    gcost_generated generated[GCOST_SIDE_COUNT]; /* in their place, if the entry has a generation */
} gcost_sides;

/* Close them whether or not this fails. `origin` is NULL without a base. */
gcost_status gcost_open_sides(gcost_checker *checker, const gcost_gate *gate, const char *path,
                              const gcost_origin *origin, gcost_sides *sides, gcost_error *err);
void gcost_close_sides(gcost_sides *sides);

/* Replaces the estimates and the layers' times. */
gcost_status gcost_estimate_sides(gcost_sides *sides, const gcost_target *target, gcost_error *err);

/* The same for a generation. The base runs on the GPUs that the model now takes. */
gcost_status gcost_generate_sides(const gcost_gate *gate, gcost_sides *sides, gcost_target target,
                                  gcost_notes *notes, gcost_error *err);

/* Whether the figure depends on the inputs' sizes. A generation sets its own. */
bool gcost_depends_on_inputs(const gcost_gate *gate, gcost_budget_key key);

/* Whether no budgeted figure depends on the inputs, and the entry describes none. */
bool gcost_needs_no_inputs(const gcost_gate *gate);

/* inputs.c. Resolves the old model, and the new one again if need be, so that no growth hides
 * behind a smaller input. `summaries` has the new one's. */
gcost_status gcost_match_inputs(gcost_checker *checker, const gcost_gate *gate, gcost_sides *sides,
                                const gcost_summary **summaries, gcost_error *err);

/* Fails if a budget would be judged at the size of the example that the model was exported with.
 * `anchored` says that the base's example keeps it from shrinking. */
gcost_status gcost_refuse_example_sizes(const gcost_checker *checker, const gcost_gate *gate,
                                        const gcost_graph *graph, bool anchored, gcost_arena *arena,
                                        gcost_error *err);

#endif
