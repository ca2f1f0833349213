/* The input sizes that a file leaves open. */
#ifndef GCOST_API_FREE_AXES_H
#define GCOST_API_FREE_AXES_H

#include "ops/resolve.h"

typedef struct {
    const char *name; /* as --dim takes it */
    const gcost_declared_dim *dim;
    size_t input;
    int axis, rank;
} gcost_free_axis;
typedef GCOST_LIST(gcost_free_axis) gcost_free_axes;

gcost_free_axes gcost_free_axes_of(const gcost_model *model, gcost_arena *arena);

/* Adds a usual size for each free dimension that nothing else settles. */
void gcost_guess_dims(const gcost_model *model, gcost_arena *arena, gcost_bindings *bindings);

/* The name of a free axis, other than the batch, that the bindings leave at its size at export.
 * NULL if there is none. */
const char *gcost_axis_left_at_example(const gcost_model *model, const gcost_bindings *bindings,
                                       gcost_arena *arena);

#endif
