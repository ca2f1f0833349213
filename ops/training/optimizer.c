/* The optimizers: the state that each keeps, and the memory traffic of its update. The facts are
 * those of torch/optim in PyTorch 2.10 and of bitsandbytes, with their default arguments. */
#include "ops/training/tape.h"

typedef enum {
    LIKE_PARAMETER,
    BLOCKWISE_8_BIT,
    FACTORED /* a matrix has a number for each row and each column */
} state_form;

typedef struct {
    int states;
    int reads, writes; /* of tensors of the parameter's size, over all of the update's kernels */
    int flops;         /* for each element */
    /* The default loop on a CPU holds this many for the parameter at hand. On a GPU, the foreach
     * kernels hold one for every parameter at once. */
    int temporaries;
    state_form form;
} optimizer;

/*                            states, reads, writes, FLOPs, temporaries */
#define OPTIMIZERS(X)                                                                              \
    X(ADAMW, "adamw", 2, 12, 8, 14, 2)                                                             \
    X(ADAM, "adam", 2, 11, 7, 13, 2)                                                               \
    X(SGD, "sgd", 0, 2, 1, 2)                                                                      \
    X(MOMENTUM, "momentum", 1, 5, 3, 4)                                                            \
    X(NONE, "none", 0)                                                                             \
    X(ADAMW_FUSED, "adamw-fused", 2, 4, 3, 14)                                                     \
    X(ADAM_FUSED, "adam-fused", 2, 4, 3, 13)                                                       \
    X(MOMENTUM_FUSED, "momentum-fused", 1, 3, 2, 4)                                                \
    X(ADAMW_8_BIT, "adamw-8bit", 2, 4, 3, 22, 0, BLOCKWISE_8_BIT)                                  \
    X(ADAM_8_BIT, "adam-8bit", 2, 4, 3, 21, 0, BLOCKWISE_8_BIT)                                    \
    X(ADAFACTOR, "adafactor", 1, 10, 5, 12, 1, FACTORED)                                           \
    X(ADAGRAD, "adagrad", 1, 7, 4, 8, 1)                                                           \
    X(RMSPROP, "rmsprop", 1, 8, 5, 9, 1)                                                           \
    X(LION, "lion", 1, 3, 2, 9)                                                                    \
    X(LION_8_BIT, "lion-8bit", 1, 3, 2, 13, 0, BLOCKWISE_8_BIT)

#define ID(id, ...) id,
#define NAME(id, name, ...) name,
#define ROW(id, name, ...) {__VA_ARGS__},
enum { OPTIMIZERS(ID) };
const char *const gcost_optimizer_names[] = {OPTIMIZERS(NAME) NULL};
static const optimizer optimizers[] = {OPTIMIZERS(ROW)};

int gcost_8_bit_optimizer(int plain)
{
    if (plain == ADAMW || plain == ADAMW_FUSED)
        return ADAMW_8_BIT;
    if (plain == ADAM || plain == ADAM_FUSED)
        return ADAM_8_BIT;
    return plain == LION ? LION_8_BIT : -1;
}

/* bitsandbytes leaves smaller tensors in float32, and has a float32 scale for each block. */
enum { LEAST_8_BIT_ELEMENTS = 4096, STATE_BLOCK_ELEMENTS = 256 };

static gcost_dim state_bytes(const optimizer *kind, const gcost_parameter *parameter,
                             gcost_dim elements)
{
    const gcost_shape *shape = parameter->tensor->shape;
    gcost_dim bytes = gcost_dtype_bytes(parameter->updated_as, elements);
    if (kind->form == BLOCKWISE_8_BIT) {
        const gcost_dim blocks = gcost_ceil_div(elements, gcost_exact(STATE_BLOCK_ELEMENTS));
        bytes = elements.size < LEAST_8_BIT_ELEMENTS
                    ? gcost_dtype_bytes(GCOST_FLOAT32, elements)
                    : gcost_add(elements, gcost_dtype_bytes(GCOST_FLOAT32, blocks));
    } else if (kind->form == FACTORED && shape->rank > 1) {
        const gcost_dim sides = gcost_add(gcost_dim_at(shape, -2), gcost_dim_at(shape, -1));
        bytes = gcost_dtype_bytes(parameter->updated_as,
                                  gcost_mul(gcost_shape_product(shape, 0, shape->rank - 2), sides));
    }
    return gcost_times(bytes, kind->states);
}

/* One record stands for all of the update's kernels, with their traffic in elements of the
 * parameter's type. */
static gcost_operation update_of(gcost_tape *tape, const optimizer *kind,
                                 const gcost_parameter *parameter, gcost_dim elements)
{
    gcost_tensor *updated = gcost_step_tensor(tape, parameter->tensor->name, parameter->updated_as,
                                              &GCOST_SHAPE(elements));
    gcost_operation update = gcost_plain_operation(
        tape, GCOST_WORK_ELEMENTWISE, GCOST_TENSORS(parameter->gradient), updated, kind->flops);
    update.overwritten = parameter->tensor;
    update.work.read = gcost_times(elements, kind->reads);
    update.work.written = gcost_times(elements, kind->writes);
    if (kind->form == BLOCKWISE_8_BIT) {
        const int width = gcost_dtype_bits(parameter->updated_as) / 8;
        const gcost_dim state = gcost_over(gcost_times(elements, kind->states), width);
        update.work.read = gcost_add(gcost_times(elements, kind->reads - kind->states), state);
        update.work.written = gcost_add(gcost_times(elements, kind->writes - kind->states), state);
    }
    if (tape->asked->types.autocast == GCOST_FLOAT16) { /* GradScaler unscales the gradient */
        update.work.read = gcost_add(update.work.read, elements);
        update.work.written = gcost_add(update.work.written, elements);
    }
    return update;
}

static gcost_tensor *add_temporary(gcost_tape *tape, gcost_operation *update)
{
    gcost_tensor *temporary = gcost_tensor_like(tape, update->out.at[0], update->work.dtype);
    temporary->purpose = GCOST_AS_OPTIMIZER_STATE;
    gcost_scratch_push(tape, &update->out, temporary);
    return temporary;
}

void gcost_run_optimizer(gcost_tape *tape)
{
    const optimizer *kind = &optimizers[tape->asked->optimizer];
    const bool foreach = tape->asked->types.on_gpu;
    gcost_tensors temporaries = {0};
    gcost_dim state = gcost_exact(0);
    tape->task = GCOST_TASK_UPDATE;
    for (size_t i = 0; kind->writes && i < tape->parameters.count; i++) {
        const gcost_parameter *parameter = tape->parameters.at[i];
        if (!parameter->gradient)
            continue;
        const gcost_dim elements = gcost_own_share(tape, gcost_elements(parameter->tensor));
        state = gcost_add(state, state_bytes(kind, parameter, elements));
        tape->place = parameter->place;
        tape->place.runs = gcost_exact(1);
        gcost_operation update = update_of(tape, kind, parameter, elements);
        gcost_tensor *temporary = NULL;
        for (int j = 0; j < kind->temporaries && !(foreach && j); j++)
            temporary = add_temporary(tape, &update);
        gcost_emit_node(tape, update);
        if (!foreach && temporaries.count) /* the loop's variable still has the last one's */
            gcost_hold(tape, temporaries.at[--temporaries.count]);
        if (temporary)
            gcost_scratch_push(tape, &temporaries, temporary);
    }
    for (size_t i = 0; i < temporaries.count; i++)
        gcost_hold(tape, temporaries.at[i]);
    for (size_t i = 0; i < tape->parameters.count; i++)
        if (tape->parameters.at[i]->gradient)
            gcost_hold(tape, tape->parameters.at[i]->gradient);
    gcost_resident_tensor(tape, "optimizer state", GCOST_UINT8, state, GCOST_AS_OPTIMIZER_STATE);
}
