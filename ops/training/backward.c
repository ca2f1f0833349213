/* Plays the tape in reverse, as autograd's engine does: each operation after all that read it. */
#include "ops/training/tape.h"

#include <stdlib.h>

/* Whether a gradient has arrived. At an operator that gives integers none can, and that is a gap.
 */
static bool is_reached(const gcost_operation *operation)
{
    bool reached = operation->work.traits & GCOST_QUANTIZATION &&
                   operation->rule.kind == GCOST_NO_GRADIENT_RULE;
    for (size_t i = 0; i < operation->result_count; i++)
        reached |= gcost_variable_of(operation->out.at[i])->gradient != NULL;
    return reached && operation->needs_gradient;
}

static gcost_tensor *again(gcost_tensor *tensor)
{
    gcost_tensor *recomputed = gcost_variable_of(tensor)->recomputed;
    return recomputed ? recomputed : tensor;
}

static void repeat(gcost_tape *tape, const gcost_operation *first)
{
    gcost_operation second = {.work = first->work, .unknown = first->unknown};
    second.overwritten = first->overwritten ? again(first->overwritten) : NULL;
    for (size_t i = 0; i < first->in.count; i++) {
        gcost_argument_of_work argument = first->in.at[i];
        argument.tensor = again(argument.tensor);
        gcost_scratch_push(tape, &second.in, argument);
    }
    for (size_t i = 0; i < first->out.count; i++) {
        gcost_tensor *was = first->out.at[i], *out = gcost_tensor_like(tape, was, was->dtype);
        out->strides = was->strides;
        out->origin = was->origin;
        out->purpose = was->purpose;
        out->base = was->base ? again(was->base) : NULL;
        gcost_variable_of(was)->recomputed = out;
        gcost_scratch_push(tape, &second.out, out);
    }
    tape->place = first->place;
    gcost_emit_node(tape, second);
    const gcost_tensors *holds = &first->node->training->holds;
    for (size_t i = 0; i < holds->count; i++)
        if (gcost_variable_of(holds->at[i])->recomputed)
            gcost_hold(tape, again(holds->at[i]));
}

static bool saves_a_result(const gcost_operation *operation)
{
    for (size_t i = 0; i < operation->saved.count; i++)
        if (operation->saved.at[i]->producer == operation->node)
            return true;
    return false;
}

/* As torch.utils.checkpoint with use_reentrant=False: the block runs again until the last tensor
 * is saved. An operation saves its inputs before it runs. */
static void recompute(gcost_tape *tape, size_t begin, size_t last)
{
    tape->task = GCOST_TASK_RECOMPUTE;
    for (size_t i = begin; i < last + saves_a_result(tape->operations.at[last]); i++)
        repeat(tape, tape->operations.at[i]);
}

static void hold_block_inputs(gcost_tape *tape, size_t begin, size_t end)
{
    for (size_t i = begin; i < end; i++) {
        const gcost_operation *operation = tape->operations.at[i];
        for (size_t j = 0; j < operation->in.count; j++) {
            gcost_tensor *in = operation->in.at[j].tensor;
            if (gcost_variable_of(in)->block != operation->place.block)
                gcost_hold(tape, in);
        }
    }
}

static gcost_tensor *emit_copy(gcost_tape *tape, gcost_tensor *from, gcost_tensor *to)
{
    to->purpose = GCOST_AS_GRADIENT;
    return gcost_emit_node(tape, gcost_cast_operation(tape, from, to));
}

/* A parameter takes its gradient over, unless that is part of another tensor. FSDP then keeps one
 * shard of it, and after the first of several passes it is added to the one that is there. */
static void settle(gcost_tape *tape, gcost_parameter *parameter)
{
    const gcost_training *asked = tape->asked;
    gcost_tensor *own = parameter->tensor, *gradient = gcost_variable_of(own)->gradient;
    if (!gradient)
        return;
    tape->place = parameter->place;
    tape->task = GCOST_TASK_WEIGHT_GRADIENT;
    gcost_variable *storage = gcost_variable_of(gcost_storage_of(gradient));
    if (storage->claimed || storage->tensor.purpose != GCOST_AS_GRADIENT ||
        !gcost_same_size(&storage->tensor, own))
        gradient = emit_copy(tape, gradient, gcost_tensor_like(tape, gradient, own->dtype));
    gcost_variable_of(gcost_storage_of(gradient))->claimed = true;
    const gcost_dim share = gcost_own_share(tape, gcost_elements(own));
    if (asked->shard)
        gradient = emit_copy(
            tape, gradient,
            gcost_step_tensor(tape, gradient->name, parameter->updated_as, &GCOST_SHAPE(share)));
    if (asked->accumulation > 1) {
        gcost_tensor *total =
            gcost_resident_tensor(tape, gradient->name, gradient->dtype, share, GCOST_AS_GRADIENT);
        gcost_operation sum =
            gcost_plain_operation(tape, GCOST_WORK_ELEMENTWISE, GCOST_TENSORS(total, gradient),
                                  gcost_view_like(tape, total, total), 1);
        sum.work.traits = GCOST_SUM;
        sum.overwritten = total;
        tape->place.runs = gcost_exact(asked->accumulation - 1);
        gradient = gcost_emit_node(tape, sum);
    }
    parameter->gradient = gradient;
}

typedef struct {
    size_t due; /* the operation after whose gradients it is settled */
    size_t order;
    gcost_parameter *parameter;
} appointment;

static int latest_first(const void *left, const void *right)
{
    const appointment *a = left, *b = right;
    if (a->due != b->due)
        return a->due > b->due ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static size_t block_start(const gcost_tape *tape, size_t operation)
{
    const uint32_t block = tape->operations.at[operation]->place.block;
    while (operation && tape->operations.at[operation - 1]->place.block == block)
        operation--;
    return operation;
}

/* FSDP reduces a block's gradients together, and those outside every block at the end. */
static appointment *schedule(gcost_tape *tape)
{
    const size_t count = tape->parameters.count;
    appointment *list = gcost_scratch_array(tape, appointment, count);
    for (size_t i = 0; i < count; i++) {
        gcost_parameter *parameter = tape->parameters.at[i];
        size_t due = parameter->first_use ? parameter->first_use - 1 : 0;
        if (tape->asked->shard)
            due = parameter->place.block ? block_start(tape, due) : 0;
        list[i] = (appointment){due, i, parameter};
    }
    qsort(list, count, sizeof *list, latest_first);
    return list;
}

/* The last operation of its block, from `from` on, to have saved a tensor. */
static size_t last_to_save(const gcost_tape *tape, size_t from)
{
    const uint32_t block = tape->operations.at[from]->place.block;
    size_t last = from;
    for (size_t i = from; i < tape->operations.count; i++) {
        if (tape->operations.at[i]->place.block != block)
            break;
        last = tape->operations.at[i]->saved.count ? i : last;
    }
    return last;
}

void gcost_run_backward(gcost_tape *tape)
{
    const appointment *next = schedule(tape), *end = next + tape->parameters.count;
    size_t begin = SIZE_MAX, last = 0; /* of the block that has been recomputed */
    for (size_t i = tape->operations.count; i-- > 0;) {
        const gcost_operation *operation = tape->operations.at[i];
        if (is_reached(operation)) {
            if (tape->asked->recompute && operation->place.block && operation->saved.count &&
                i < begin) {
                begin = block_start(tape, i);
                last = last_to_save(tape, i);
                recompute(tape, begin, last);
            }
            tape->place = operation->place;
            gcost_differentiate(tape, operation);
        }
        if (i == begin)
            hold_block_inputs(tape, begin, last + 1);
        for (; next < end && next->due == i; next++)
            if (next->parameter->first_use)
                settle(tape, next->parameter);
    }
}
