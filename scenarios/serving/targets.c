#include "scenarios/serving/targets.h"

#include "base/options.h"
#include "ir/description.h"
#include "scenarios/serving/decoder.h"

/* For a format that engines serve, the default comparison has every GPU of its cloud. */
static gcost_status list_defaults(const gcost_options *options, const char *usual, gcost_hwdb *db,
                                  gcost_machines *machines, gcost_error *err)
{
    gcost_machines common = {0};
    const gcost_runtime *engine = NULL;
    const bool fleet = gcost_option_given(options, GCOST_OPT_RATE); /* has those GPUs already */
    if (!usual)
        return gcost_common_machines(options, db, machines, err);
    GCOST_TRY(gcost_hwdb_runtime(db, usual, &engine, err));
    GCOST_TRY(gcost_common_machines(options, db, &common, err));
    if (!fleet)
        GCOST_TRY(gcost_hwdb_default_gpus(db, machines, err));
    for (size_t i = 0; i < common.count; i++)
        if (common.at[i].device->kind == GCOST_CPU ? engine->on[GCOST_CPU].precisions != 0 : fleet)
            (void)gcost_push(db->arena, machines, common.at[i]);
    return gcost_arena_status(db->arena, err);
}

static gcost_status add_variants(const gcost_options *options, gcost_target target,
                                 gcost_arena *arena, gcost_targets *targets,
                                 gcost_refusals *refusals, gcost_error *err)
{
    const gcost_strings gpus = gcost_option_list(options, GCOST_OPT_GPUS);
    const gcost_strings caches = gcost_option_list(options, GCOST_OPT_KV_PRECISION);
    for (size_t i = 0; i < gpus.count || i == 0; i++)
        for (size_t j = 0; j < caches.count || j == 0; j++) {
            int64_t count = 0;
            gcost_error reason;
            if (gpus.count)
                GCOST_TRY(gcost_parse_integer(gpus.at[i], GCOST_QUANTITY_COUNT, &count, err));
            if (caches.count)
                GCOST_TRY(gcost_parse_precision(caches.at[j], &target.kv_precision, err));
            target.gpus = (int)count;
            if (gcost_target_reason(&target, &reason) != GCOST_OK)
                gcost_refuse(arena, refusals, &target, reason.message);
            else if (target.memory_fraction > 0 && !gcost_is_engine(gcost_engine_of(&target)))
                gcost_refuse(arena, refusals, &target,
                             "--memory-fraction is a serving engine's setting");
            else if (gcost_push(arena, targets, target) && targets->count > GCOST_MAX_TARGETS)
                return gcost_fail(err, GCOST_UNSUPPORTED,
                                  "there are more targets than the limit of %d", GCOST_MAX_TARGETS);
        }
    return gcost_arena_status(arena, err);
}

gcost_status gcost_generation_targets_of(const gcost_options *options, const gcost_model *model,
                                         gcost_hwdb *db, gcost_here_probe *probe,
                                         gcost_targets *targets, gcost_refusals *refusals,
                                         gcost_error *err)
{
    const gcost_format_info *info = gcost_format_of(model);
    const bool encodes =
        model->description && model->description->arrangement == GCOST_ENCODER_DECODER;
    const char *engine = encodes ? NULL : info->default_engine;
    const double fraction = gcost_option_real(options, GCOST_OPT_MEMORY_FRACTION, 0);
    if (gcost_option_given(options, GCOST_OPT_MEMORY_FRACTION) && !(fraction > 0 && fraction <= 1))
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "--memory-fraction: give a number above 0 and up to 1, such as 0.9");
    gcost_machines machines;
    gcost_targets plain;
    GCOST_TRY(gcost_machines_of(options, db, probe, &machines, err));
    if (!machines.count)
        GCOST_TRY(list_defaults(options, engine, db, &machines, err));
    const char *on_gpu = engine ? engine : info->default_runtime;
    const char *usual[] = {
        [GCOST_GPU] = on_gpu,
        [GCOST_CPU] = engine && info->default_cpu_engine ? info->default_cpu_engine : on_gpu};
    GCOST_TRY(gcost_targets_on(options, machines, usual, db, &plain, refusals, err));
    *targets = (gcost_targets){0};
    for (size_t i = 0; i < plain.count; i++) {
        plain.at[i].memory_fraction = fraction;
        if (plain.at[i].any_size && plain.at[i].instance)
            GCOST_TRY(
                gcost_hwdb_larger_sizes(db, plain.at[i].instance, &plain.at[i].other_sizes, err));
        GCOST_TRY(add_variants(options, plain.at[i], db->arena, targets, refusals, err));
    }
    return targets->count
               ? GCOST_OK
               : gcost_fail(err, GCOST_UNSUPPORTED, "%s", gcost_refusals_text(db->arena, refusals));
}

gcost_status gcost_try_decoder(const gcost_model *model)
{
    gcost_arena scratch = {0};
    gcost_error cause;
    const gcost_status status =
        gcost_open_decoder(&(gcost_decoder){model, .arena = &scratch},
                           (gcost_load){GCOST_STATIC_BATCH, 1, 1, 1}, &cause);
    gcost_arena_free(&scratch);
    return status;
}

gcost_status gcost_refuse_idle_engines(const gcost_model *model, gcost_arena *arena,
                                       gcost_targets *targets, gcost_refusals *refusals,
                                       gcost_error *err)
{
    bool engines = false;
    for (size_t i = 0; i < targets->count; i++)
        engines |= gcost_is_engine(gcost_engine_of(&targets->at[i]));
    const gcost_status status = engines && !model->no_graph ? gcost_try_decoder(model) : GCOST_OK;
    if (status == GCOST_OK || status == GCOST_NO_MEMORY)
        return status == GCOST_OK ? GCOST_OK : gcost_out_of_memory(err);
    size_t kept = 0;
    for (size_t i = 0; i < targets->count; i++) {
        const gcost_target *target = &targets->at[i];
        if (!gcost_is_engine(gcost_engine_of(target)))
            targets->at[kept++] = *target;
        else
            gcost_refuse(arena, refusals, target,
                         gcost_arena_printf(arena,
                                            "%s is for models that generate tokens with a KV "
                                            "cache, and this one does not; try --runtime %s",
                                            target->runtime->id,
                                            gcost_format_of(model)->default_runtime));
    }
    targets->count = kept;
    return kept ? gcost_arena_status(arena, err)
                : gcost_fail(err, GCOST_UNSUPPORTED, "%s", gcost_refusals_text(arena, refusals));
}
