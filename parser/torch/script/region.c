/* Follows code that may not run, and then takes back what it changed. */
#include "parser/torch/script/inliner.h"

gcost_status gcost_region_enter(gcost_script *script, gcost_block *block, gcost_region *region)
{
    if (script->at.block_depth + 1 >= GCOST_MAX_NESTING)
        return gcost_fail(script->err, GCOST_UNSUPPORTED,
                          "branches and loops nest deeper than the limit of %d", GCOST_MAX_NESTING);
    *region = (gcost_region){.outer = script->at, .trail_start = script->trail.count};
    script->at.block = block;
    script->at.block_depth++;
    script->at.fence = ++script->births;
    return GCOST_OK;
}

gcost_status gcost_region_leave(gcost_script *script, gcost_region *region, gcost_status status)
{
    if (status != GCOST_OK && !script->raised)
        return status;
    region->raised = script->raised;
    script->raised = false;
    script->at = region->outer;
    for (size_t i = region->trail_start; i < script->trail.count; i++) {
        const gcost_script_change *old = &script->trail.at[i];
        (void)gcost_push(script->scratch, &region->changes,
                         (gcost_script_change){old->term, *old->term});
        *old->term = old->state;
    }
    script->trail.count = region->trail_start;
    return gcost_script_spend(script, region->changes.count);
}
