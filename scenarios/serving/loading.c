#include "scenarios/serving/loading.h"

#include "hwdb/hwdb.h"
#include "ir/description.h"

#include <inttypes.h>

static bool shuns_fp16(const gcost_model *model, const gcost_target *target)
{
    return model->description &&
           gcost_strings_hold(&gcost_engine_of(target)->no_fp16_for, model->description->type);
}

static gcost_precision gguf_type_for(const gcost_block_format *format)
{
    return format == &gcost_block_formats[GCOST_BLOCK_MXFP4] ? GCOST_MXFP4
           : gcost_dtype_bits(format->dtype) <= 4            ? GCOST_Q4_K_M
                                                             : GCOST_Q8_0;
}

gcost_target gcost_as_loaded(const gcost_model *model, gcost_target target)
{
    const gcost_description *description = model->description;
    if (!description || !gcost_is_engine(gcost_engine_of(&target)))
        return target;
    if (shuns_fp16(model, &target) && !target.device->peak[GCOST_MATH_BF16] &&
        target.precision == GCOST_AS_STORED && !description->quantization)
        target.precision = GCOST_FP32;
    if (target.precision == GCOST_AS_STORED && description->quantized_weights &&
        gcost_follows(gcost_rules_of(&target), GCOST_LOADS_GGUF_TYPES))
        target.precision = gguf_type_for(description->quantized_weights);
    const gcost_dtype asked = description->quantized_cache;
    gcost_target own = target;
    own.kv_precision = GCOST_FP8;
    return target.kv_precision == GCOST_AS_STORED && gcost_dtype_is_float(asked) &&
                   gcost_dtype_bits(asked) == 8 && gcost_target_reason(&own, NULL) == GCOST_OK
               ? own
               : target;
}

const char *gcost_type_refusal(gcost_decoder *decoder, const gcost_target *target)
{
    const bool asked = target->precision == GCOST_FP16;
    const bool forced = !target->device->peak[GCOST_MATH_BF16] && target->precision != GCOST_FP32;
    if (!shuns_fp16(decoder->model, target) || !(asked || forced))
        return NULL;
    return gcost_arena_printf(decoder->arena, "%s does not run %s with fp16 activations%s",
                              target->runtime->id, decoder->model->description->type,
                              asked ? "" : ", and the device has no bf16");
}

bool gcost_splits_groups(const gcost_decoder *decoder, const gcost_target *target)
{
    const gcost_description *description = decoder->model->description;
    if (!description || !description->quantized_group || target->precision != GCOST_AS_STORED ||
        gcost_shards_of(target) == 1)
        return false;
    const gcost_stack *stack = &description->main;
    return (stack->experts ? stack->expert_size : stack->mlp_size) %
               (gcost_shards_of(target) * description->quantized_group) !=
           0;
}

void gcost_note_split(const gcost_decoder *decoder, const gcost_target *target, gcost_notes *notes)
{
    if (gcost_splits_groups(decoder, target))
        gcost_add_note(
            notes,
            "On %d GPUs, the MLP is split inside the checkpoint's quantization groups. An "
            "engine may refuse that, or need expert parallelism.",
            target->gpus);
}

void gcost_note_launch(const gcost_decoder *decoder, const gcost_service *service,
                       gcost_notes *notes)
{
    const gcost_target *target = &service->target;
    const gcost_description *description = decoder->model->description;
    const char *flag = gcost_engine_of(target)->context_flag;
    if (!description || !service->fits)
        return;
    if (flag && gcost_request_bytes(decoder, service->steps, description->max_context) >
                    service->room.pool_bytes)
        gcost_add_note(notes,
                       "Where the cache cannot hold the model's whole context of %" PRId64
                       " tokens, %s starts only with a shorter one, such as %s %" PRId64 ".",
                       description->max_context, target->runtime->id, flag,
                       service->load.prompt_tokens + service->load.new_tokens);
    gcost_note_split(decoder, target, notes);
}
