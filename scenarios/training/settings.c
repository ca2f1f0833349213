#include "scenarios/training/settings.h"

#include <inttypes.h>
#include <string.h>

gcost_training_types gcost_training_types_of(gcost_precision precision, bool on_gpu)
{
    const gcost_precision_types *types = &gcost_precisions[precision];
    if (types->autocast)
        return (gcost_training_types){on_gpu, GCOST_FLOAT32, types->activations};
    return (gcost_training_types){.on_gpu = on_gpu,
                                  .held =
                                      !on_gpu && types->on_cpu ? types->on_cpu : types->activations,
                                  .frozen = types->weights};
}

static gcost_status check_options(const gcost_options *options, gcost_error *err)
{
    static const struct {
        gcost_option option, needs, or_else;
    } pairs[] = {{GCOST_OPT_OPTIMIZER, GCOST_OPT_TRAIN},
                 {GCOST_OPT_TRAINABLE, GCOST_OPT_TRAIN},
                 {GCOST_OPT_LORA, GCOST_OPT_TRAIN},
                 {GCOST_OPT_RECOMPUTE, GCOST_OPT_TRAIN},
                 {GCOST_OPT_ACCUMULATE, GCOST_OPT_TRAIN},
                 {GCOST_OPT_SHARD, GCOST_OPT_TRAIN},
                 {GCOST_OPT_LOSS, GCOST_OPT_TRAIN},
                 {GCOST_OPT_SAMPLES, GCOST_OPT_TRAIN},
                 {GCOST_OPT_LORA_ON, GCOST_OPT_LORA},
                 {GCOST_OPT_BLOCKS, GCOST_OPT_RECOMPUTE, GCOST_OPT_SHARD},
                 {GCOST_OPT_SHARD, GCOST_OPT_GPUS}};
    static const gcost_option serving[] = {GCOST_OPT_PROMPT_TOKENS,  GCOST_OPT_NEW_TOKENS,
                                           GCOST_OPT_RATE,           GCOST_OPT_INSTANCES,
                                           GCOST_OPT_CONCURRENCY,    GCOST_OPT_KV_PRECISION,
                                           GCOST_OPT_MEMORY_FRACTION};
    for (size_t i = 0; i < GCOST_COUNT_OF(pairs); i++) {
        const gcost_option other = pairs[i].or_else;
        if (gcost_option_given(options, pairs[i].option) &&
            !gcost_option_given(options, pairs[i].needs) &&
            !(other && gcost_option_given(options, other)))
            return gcost_fail(err, GCOST_BAD_OPTION, "--%s needs --%s%s%s",
                              gcost_option_name(pairs[i].option), gcost_option_name(pairs[i].needs),
                              other ? " or --" : "", other ? gcost_option_name(other) : "");
    }
    for (size_t i = 0; i < GCOST_COUNT_OF(serving); i++)
        if (gcost_option_given(options, GCOST_OPT_TRAIN) && gcost_option_given(options, serving[i]))
            return gcost_fail(err, GCOST_BAD_OPTION,
                              "--%s is for serving, and not for --train, whose sizes come from "
                              "--batch and --dim",
                              gcost_option_name(serving[i]));
    return GCOST_OK;
}

static gcost_strings copied(const gcost_options *options, gcost_option option, gcost_arena *arena)
{
    const gcost_strings given = gcost_option_list(options, option);
    gcost_strings copy = {0};
    for (size_t i = 0; i < given.count; i++)
        gcost_strings_add(arena, &copy, "%s", given.at[i]);
    return copy;
}

gcost_status gcost_training_of(const gcost_options *options, gcost_arena *arena,
                               const gcost_training **training, gcost_error *err)
{
    *training = NULL;
    GCOST_TRY(check_options(options, err));
    if (!gcost_option_given(options, GCOST_OPT_TRAIN))
        return GCOST_OK;
    const gcost_strings precisions = gcost_option_list(options, GCOST_OPT_PRECISION);
    const gcost_strings gpus = gcost_option_list(options, GCOST_OPT_GPUS);
    const char *device = gcost_option_text(options, GCOST_OPT_DEVICE);
    gcost_precision precision = GCOST_AS_STORED;
    if (precisions.count)
        GCOST_TRY(gcost_parse_precision(precisions.at[0], &precision, err));
    gcost_training asked = {
        .optimizer = gcost_option_choice(options, GCOST_OPT_OPTIMIZER, 0),
        .loss = (gcost_loss)gcost_option_choice(options, GCOST_OPT_LOSS, GCOST_USUAL_LOSS),
        .trainable = copied(options, GCOST_OPT_TRAINABLE, arena),
        .adapted = copied(options, GCOST_OPT_LORA_ON, arena),
        .blocks = copied(options, GCOST_OPT_BLOCKS, arena),
        .lora_rank = gcost_option_integer(options, GCOST_OPT_LORA, 0),
        .accumulation = gcost_option_integer(options, GCOST_OPT_ACCUMULATE, 1),
        .gpus = 1,
        .recompute = gcost_option_given(options, GCOST_OPT_RECOMPUTE),
        .shard = gcost_option_given(options, GCOST_OPT_SHARD)};
    if (gpus.count)
        GCOST_TRY(gcost_parse_integer(gpus.at[0], GCOST_QUANTITY_COUNT, &asked.gpus, err));
    /* Whoever asks for several GPUs, or for a narrower type, trains on a GPU unless they say so. */
    const bool on_gpu =
        device ? strcmp(device, "cpu") != 0
               : gpus.count || (precision != GCOST_AS_STORED && precision != GCOST_FP32);
    asked.types = gcost_training_types_of(precision, on_gpu);
    *training = gcost_arena_copy(arena, &asked, 1, sizeof asked);
    return gcost_arena_status(arena, err);
}

static const char *with_globs(gcost_arena *arena, const char *text, const char *words,
                              const gcost_strings *globs)
{
    for (size_t i = 0; i < globs->count; i++)
        text = gcost_arena_printf(arena, "%s%s%s", text, i ? " and " : words, globs->at[i]);
    return text;
}

const char *gcost_training_text(gcost_arena *arena, const gcost_training *training)
{
    const char *text =
        gcost_arena_printf(arena, "optimizer %s", gcost_optimizer_names[training->optimizer]);
    if (training->lora_rank)
        text = gcost_arena_printf(arena, "%s, LoRA of rank %" PRId64, text, training->lora_rank);
    text = with_globs(arena, text, " on ", &training->adapted);
    text = with_globs(arena, text, ", training ", &training->trainable);
    if (training->accumulation > 1)
        text = gcost_arena_printf(arena, "%s, %" PRId64 " batches to an update", text,
                                  training->accumulation);
    return gcost_arena_printf(arena, "%s%s%s", text, training->recompute ? ", checkpointed" : "",
                              training->shard ? ", sharded" : "");
}
