#include "hwdb/types.h"

/* GPTQ's and AWQ's usual groups: a 16-bit scale and a zero point for each 128 weights. */
static const gcost_block_format grouped_int4 = {GCOST_UINT4, 256, 128 + 4 + 1};

static bool has_math(const gcost_target *target, gcost_math math)
{
    return target->device->peak[math] > 0;
}

bool gcost_devices_load_alike(const gcost_target *a, const gcost_target *b)
{
    return !gcost_follows(gcost_rules_of(a), GCOST_LOADS_CHECKPOINT_TYPES) ||
           (has_math(a, GCOST_MATH_BF16) == has_math(b, GCOST_MATH_BF16) &&
            has_math(a, GCOST_MATH_FP8) == has_math(b, GCOST_MATH_FP8) &&
            has_math(a, GCOST_MATH_FP4) == has_math(b, GCOST_MATH_FP4));
}

static void keep_activations_wide(gcost_precision_types *types)
{
    types->quantized_activations = GCOST_NO_DTYPE;
    types->math = GCOST_MATH_FP32;
}

static void load_checkpoint(const gcost_target *target, gcost_dtype stored_activations,
                            gcost_precision_types *types)
{
    if (target->precision == GCOST_AS_STORED && stored_activations) {
        types->quantized_activations = stored_activations;
        types->math = !gcost_dtype_is_float(stored_activations)  ? GCOST_MATH_INT8
                      : gcost_dtype_bits(stored_activations) < 8 ? GCOST_MATH_FP4
                                                                 : GCOST_MATH_FP8;
    }
    /* As vLLM's `--dtype auto` does. */
    if (target->precision == GCOST_AS_STORED)
        types->usual_half = has_math(target, GCOST_MATH_BF16) ? GCOST_BFLOAT16 : GCOST_FLOAT16;
    if (target->precision == GCOST_PRECISION_INT4)
        types->weights = &grouped_int4;
    const bool lacking = (types->math == GCOST_MATH_FP8 || types->math == GCOST_MATH_FP4) &&
                         !has_math(target, types->math);
    /* Marlin widens any narrow weight as it multiplies. Every engine does so for MXFP4. */
    const bool widens =
        gcost_follows(gcost_rules_of(target), GCOST_WIDENS_WEIGHTS) || types->experts_only;
    if (target->precision == GCOST_PRECISION_INT8 || (lacking && widens))
        keep_activations_wide(types);
}

/* llama.cpp's MXFP4 file has Q8_0 for all but the experts. */
static void load_gguf(gcost_precision_types *types)
{
    if (types->experts_only)
        types->beside_experts = types->logits = types->embeddings =
            gcost_precisions[GCOST_Q8_0].weights;
    keep_activations_wide(types);
    types->on_cpu = GCOST_NO_DTYPE;
}

gcost_precision_types gcost_types_of(const gcost_target *target, gcost_dtype stored_activations)
{
    const gcost_rules rules = gcost_rules_of(target);
    gcost_precision_types types = gcost_precisions[target->precision];
    types.lacks_bf16 = !(target->runtime->on[target->device->kind].precisions >> GCOST_BF16 & 1);
    if (gcost_follows(rules, GCOST_LOADS_CHECKPOINT_TYPES))
        load_checkpoint(target, stored_activations, &types);
    if (gcost_follows(rules, GCOST_LOADS_GGUF_TYPES)) {
        load_gguf(&types);
        types.cache = GCOST_FLOAT16;
    }
    if (target->kv_precision != GCOST_AS_STORED) {
        types.cache = gcost_precisions[target->kv_precision].cache;
        types.cache_blocks = gcost_precisions[target->kv_precision].weights;
    }
    return types;
}
