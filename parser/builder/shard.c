/* One device's part under tensor parallelism, as Megatron-LM and vLLM divide a model. Norms,
 * routers, and latent attention's cache and down-projections are whole on each. */
#include "parser/builder/build.h"

#include <inttypes.h>

static int64_t share_of(int64_t size, int64_t shards)
{
    return (size + shards - 1) / shards;
}

static gcost_status divide(int64_t *heads, int64_t shards, const char *what, gcost_error *err)
{
    if (*heads % shards)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "the model's %" PRId64 " %s cannot be divided among %" PRId64 " GPUs",
                          *heads, what, shards);
    *heads /= shards;
    return GCOST_OK;
}

/* Where there are fewer than devices, each device has a copy of one. */
static gcost_status divide_or_copy(int64_t *heads, int64_t shards, const char *what,
                                   gcost_error *err)
{
    if (!*heads || shards % *heads)
        return divide(heads, shards, what, err);
    *heads = 1;
    return GCOST_OK;
}

static gcost_status shard_stack(gcost_stack *stack, int64_t shards, gcost_error *err)
{
    GCOST_TRY(divide(&stack->heads, shards, "attention heads", err));
    GCOST_TRY(divide_or_copy(&stack->kv_heads, shards, "key-value heads", err));
    GCOST_TRY(divide(&stack->scan.heads, shards, "recurrent heads", err));
    GCOST_TRY(divide_or_copy(&stack->scan.groups, shards, "groups of recurrent heads", err));
    stack->mlp_size = share_of(stack->mlp_size, shards);
    stack->expert_size = share_of(stack->expert_size, shards);
    stack->shared_expert_size = share_of(stack->shared_expert_size, shards);
    return GCOST_OK;
}

gcost_status gcost_take_shard(gcost_description *description, gcost_error *err)
{
    const int64_t shards = description->options.shards;
    GCOST_TRY(shard_stack(&description->main, shards, err));
    description->vocabulary = share_of(description->vocabulary, shards);
    return shard_stack(&description->encoder, shards, err);
}
