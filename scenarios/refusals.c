#include "scenarios/refusals.h"

void gcost_refuse(gcost_arena *arena, gcost_refusals *refusals, const char *reason)
{
    (void)gcost_push(arena, refusals, gcost_arena_string(arena, reason));
}

void gcost_note_refusals(gcost_notes *notes, const gcost_refusals *refusals)
{
    if (refusals->count)
        gcost_add_note(notes, "%s", gcost_refusals_text(notes->arena, refusals));
}

const char *gcost_refusals_text(gcost_arena *arena, const gcost_refusals *refusals)
{
    return refusals->count == 1
               ? gcost_arena_printf(arena, "A target is left out: %s.", refusals->at[0])
               : gcost_arena_printf(arena, "%zu targets are left out. The first: %s.",
                                    refusals->count, refusals->at[0]);
}
