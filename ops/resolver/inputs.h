/* A model's inputs while they are given their sizes. For inputs.c and input_batch.c alone. */
#ifndef GCOST_OPS_RESOLVER_INPUTS_H
#define GCOST_OPS_RESOLVER_INPUTS_H

#include "ops/resolver/batch_axis.h"

typedef struct {
    gcost_resolver *resolver;
    const gcost_values *values;
    gcost_tensor **tensors;
    size_t count;
    gcost_map by_name; /* to the input's slot in `tensors` */
    gcost_batch_layout layout;
} gcost_open_inputs;

static inline const gcost_declared *gcost_declared_input(const gcost_open_inputs *all, size_t input)
{
    static const gcost_declared nothing = {.rank = GCOST_NO_RANK};
    return all->values->at[input]->declared ? all->values->at[input]->declared : &nothing;
}

/* NULL unless the file leaves this dimension free. */
static inline const gcost_declared_dim *gcost_free_dim(const gcost_open_inputs *all, size_t input,
                                                       int axis)
{
    const gcost_declared *declared = gcost_declared_input(all, input);
    return axis < declared->rank && declared->dim[axis].size < 0 ? &declared->dim[axis] : NULL;
}

static inline bool gcost_axis_is_open(const gcost_open_inputs *all, size_t input, int axis)
{
    const gcost_shape *shape = all->tensors[input]->shape;
    return axis < shape->rank && !gcost_is_exact(shape->dim[axis]);
}

/* Also binds the axis's name, if it has one. */
void gcost_set_input_axis(const gcost_open_inputs *all, size_t input, int axis, int64_t size);

/* input_batch.c. The first sets all->layout, which the second reads. */
void gcost_find_input_layout(gcost_open_inputs *all, const gcost_bindings *bindings);
gcost_status gcost_bind_batch(const gcost_open_inputs *all, const gcost_bindings *bindings,
                              gcost_error *err);

#endif
