#include "scenarios/training/targets.h"

#include "base/options.h"

/* The smallest size that has the GPUs, or else several of the largest. */
static gcost_status rent_gpus(gcost_hwdb *db, gcost_target *target, gcost_error *err)
{
    const gcost_instance *const *sizes = NULL;
    if (!target->instance || target->instance->gpus >= target->gpus)
        return GCOST_OK;
    GCOST_TRY(gcost_hwdb_larger_sizes(db, target->instance, &sizes, err));
    for (; *sizes && target->instance->gpus < target->gpus; sizes++)
        target->instance = *sizes;
    return GCOST_OK;
}

static bool is_listed(const gcost_targets *targets, const gcost_target *target)
{
    for (size_t i = 0; target->instance && i < targets->count; i++) {
        const gcost_target *other = &targets->at[i];
        if (other->instance == target->instance && other->gpus == target->gpus &&
            other->runtime == target->runtime && other->precision == target->precision)
            return true;
    }
    return false;
}

static gcost_status list_machines(const gcost_options *options, gcost_hwdb *db,
                                  gcost_here_probe *probe, gcost_machines *machines,
                                  gcost_error *err)
{
    gcost_machines common = {0};
    GCOST_TRY(gcost_machines_of(options, db, probe, machines, err));
    if (machines->count)
        return GCOST_OK;
    GCOST_TRY(gcost_hwdb_default_gpus(db, machines, err));
    if (gcost_option_given(options, GCOST_OPT_THREADS))
        GCOST_TRY(gcost_hwdb_defaults(db, &common, err));
    for (size_t i = 0; i < common.count; i++)
        if (common.at[i].device->kind == GCOST_CPU)
            (void)gcost_push(db->arena, machines, common.at[i]);
    return gcost_arena_status(db->arena, err);
}

gcost_status gcost_targets_for(const gcost_options *options, gcost_format format, gcost_hwdb *db,
                               gcost_here_probe *probe, gcost_targets *targets,
                               gcost_refusals *refusals, gcost_error *err)
{
    if (!gcost_option_given(options, GCOST_OPT_TRAIN))
        return gcost_targets_of(options, format, db, probe, targets, refusals, err);
    const char *pytorch = gcost_formats[GCOST_TORCH_EXPORT].default_runtime;
    const char *const usual[] = {pytorch, pytorch};
    const gcost_strings counts = gcost_option_list(options, GCOST_OPT_GPUS);
    gcost_machines machines;
    GCOST_TRY(list_machines(options, db, probe, &machines, err));
    GCOST_TRY(gcost_targets_on(options, machines, usual, db, targets, refusals, err));
    if (!counts.count)
        return GCOST_OK;
    const gcost_targets single = *targets;
    *targets = (gcost_targets){0};
    for (size_t i = 0; i < single.count * counts.count; i++) {
        gcost_target target = single.at[i / counts.count];
        int64_t gpus = 0;
        GCOST_TRY(
            gcost_parse_integer(counts.at[i % counts.count], GCOST_QUANTITY_COUNT, &gpus, err));
        target.gpus = (int)gpus;
        if (target.device->kind == GCOST_GPU)
            GCOST_TRY(rent_gpus(db, &target, err));
        if (!is_listed(targets, &target))
            (void)gcost_push(db->arena, targets, target);
    }
    return gcost_arena_status(db->arena, err);
}
