/* What one GPU of several keeps and sends: under DistributedDataParallel, or under FSDP with a unit
 * for each block and one for the rest. Collectives are rings. */
#include "ops/training/tape.h"

gcost_dim gcost_own_share(const gcost_tape *tape, gcost_dim elements)
{
    return tape->asked->shard ? gcost_ceil_div(elements, gcost_exact(tape->asked->gpus)) : elements;
}

/* A block's parameters are gathered while the block before it runs. */
enum { GATHERED_BLOCKS = 2 };

static gcost_dim gathered_bytes(const gcost_tape *tape, const gcost_parameter *parameter)
{
    const gcost_weight *weight = &tape->graph->weights.at[parameter->weight];
    return parameter->tensor->dtype == weight->dtype ? weight->bytes
                                                     : gcost_bytes(parameter->tensor);
}

/* A block is gathered for each pass. The rest stays gathered from the forward to the backward. */
static double shard(gcost_tape *tape)
{
    const size_t count = tape->step->block_count + 1;
    gcost_dim *bytes = gcost_scratch_array(tape, gcost_dim, count), largest = gcost_exact(0);
    double exchanged = 0;
    for (size_t i = 0; i < count; i++)
        bytes[i] = gcost_exact(0);
    for (size_t i = 0; i < tape->parameters.count; i++) {
        const gcost_parameter *parameter = tape->parameters.at[i];
        const uint32_t block = parameter->place.block;
        const gcost_dim whole = gathered_bytes(tape, parameter);
        bytes[block] = gcost_add(bytes[block], whole);
        largest = block ? gcost_max(largest, bytes[block]) : largest;
        exchanged += (double)whole.size * ((block ? 2 : 1) + (parameter->gradient != NULL));
    }
    gcost_resident_tensor(
        tape, "gathered weights", GCOST_UINT8,
        gcost_add(bytes[0], gcost_times(largest, count > 2 ? GATHERED_BLOCKS : 1)),
        GCOST_AS_WEIGHT_COPY);
    return exchanged * (double)tape->asked->accumulation;
}

/* The buckets are a second copy of the gradients. All-reduce is a reduce-scatter and an all-gather,
 * and runs once in a step, as under no_sync(). */
static double replicate(gcost_tape *tape)
{
    gcost_dim bytes = gcost_exact(0);
    for (size_t i = 0; i < tape->parameters.count; i++)
        if (tape->parameters.at[i]->gradient)
            bytes = gcost_add(bytes, gcost_bytes(tape->parameters.at[i]->gradient));
    gcost_resident_tensor(tape, "gradient buckets", GCOST_UINT8, bytes, GCOST_AS_GRADIENT);
    return 2 * (double)bytes.size;
}

void gcost_share_out(gcost_tape *tape)
{
    gcost_training_step *step = tape->step;
    const double gpus = (double)tape->asked->gpus;
    step->weight_bytes = gcost_exact(0);
    for (size_t i = 0; i < tape->graph->weights.count; i++) {
        const gcost_weight *weight = &tape->graph->weights.at[i];
        step->weight_bytes = gcost_add(
            step->weight_bytes,
            weight->kind == GCOST_PARAMETER ? gcost_own_share(tape, weight->bytes) : weight->bytes);
    }
    if (gpus > 1)
        step->sent_bytes = (tape->asked->shard ? shard(tape) : replicate(tape)) * (gpus - 1) / gpus;
}
