/* Resolves a parsed model at given inputs. */
#ifndef GCOST_OPS_RESOLVER_RESOLVE_H
#define GCOST_OPS_RESOLVER_RESOLVE_H

#include "ir/graph.h"

/* Numbers that the user gave for a name: a shape, an input's values, or an assumption. */
typedef struct {
    const char *name; /* "" where an input is meant by its place */
    const gcost_scalar *numbers;
    size_t count;
} gcost_given;

typedef struct {
    const char *name; /* "" as above */
    gcost_dtype dtype;
} gcost_given_dtype;

/* {0} asks for the model as it stands. */
typedef struct {
    GCOST_LIST(gcost_named_size) dims; /* by name, or as "INPUT:AXIS" */
    GCOST_LIST(gcost_given) shapes, values, assumptions;
    GCOST_LIST(gcost_given_dtype) dtypes;
    int64_t batch;      /* 0 if not given */
    bool channels_last; /* as after PyTorch's model.to(memory_format=torch.channels_last) */
    /* NULL, or a flag for each of `dims`, set where the model has it. One that it lacks is then no
     * error, so that one set of dimensions can serve several models. */
    bool *dims_found;
    /* NULL, or the training step that is asked of it. The resolver leaves that to its caller. */
    const struct gcost_training *training;
} gcost_bindings;

/* The graph lives in `arena`, and borrows from the model but not from the bindings. */
gcost_status gcost_resolve(const gcost_model *model, const gcost_bindings *bindings,
                           gcost_arena *arena, gcost_graph **out, gcost_error *err);

/* Each input's batch axis, or -1, even if sizes are left open. NULL if memory ran out. */
const int *gcost_batch_axes(const gcost_model *model, const gcost_bindings *bindings,
                            gcost_arena *arena);

#endif
