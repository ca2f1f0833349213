#include "scenarios/training/targets.h"

#include "base/options.h"

gcost_status gcost_targets_for(const gcost_options *options, gcost_format format, gcost_hwdb *db,
                               gcost_here_probe *probe, gcost_targets *targets,
                               gcost_refusals *refusals, gcost_error *err)
{
    const bool trains = gcost_option_given(options, GCOST_OPT_TRAIN);
    const gcost_strings counts = gcost_option_list(options, GCOST_OPT_GPUS);
    GCOST_TRY(gcost_targets_of(options, trains ? GCOST_TORCH_EXPORT : format, db, probe, targets,
                               refusals, err));
    if (!trains || !counts.count)
        return GCOST_OK;
    const gcost_targets single = *targets;
    *targets = (gcost_targets){0};
    for (size_t i = 0; i < single.count * counts.count; i++) {
        gcost_target target = single.at[i / counts.count];
        int64_t gpus = 0;
        GCOST_TRY(
            gcost_parse_integer(counts.at[i % counts.count], GCOST_QUANTITY_COUNT, &gpus, err));
        target.gpus = (int)gpus;
        (void)gcost_push(db->arena, targets, target);
    }
    return gcost_arena_status(db->arena, err);
}
