/* The input sizes that a file leaves open. */
#ifndef GCOST_SCENARIOS_FREE_AXES_H
#define GCOST_SCENARIOS_FREE_AXES_H

#include "ops/resolver/resolve.h"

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

/* Whether the bindings give the axis a size: by its name, by its place or in a whole shape. */
bool gcost_gives_axis(const gcost_bindings *bindings, const gcost_model *model, size_t input,
                      int axis, gcost_arena *arena);

/* Whether the file has only an example's size for the axis: any axis of a trace, and a free one of
 * torch.export. */
bool gcost_is_example_axis(const gcost_model *model, size_t input, int axis);

/* Finds an axis that the bindings leave at its example's size. A free batch is not one. */
bool gcost_find_example_axis(const gcost_model *model, const gcost_bindings *bindings,
                             gcost_arena *arena, size_t *input, int *axis);

#endif
