#include "scenarios/refusals.h"

#include <string.h>

/* Machines: in an error, which has little room, and in a note. */
enum { MOST_NAMED = 4, MOST_NOTED = 200 };
enum { MOST_TOLD_WHOLE = 4 }; /* reasons */

static bool has_target(const gcost_refusal *refusal, const gcost_target *target)
{
    for (size_t i = 0; i < refusal->targets.count; i++) {
        const gcost_target *known = &refusal->targets.at[i];
        if (known->device == target->device && known->instance == target->instance &&
            known->runtime == target->runtime && known->precision == target->precision)
            return true;
    }
    return false;
}

void gcost_refuse(gcost_arena *arena, gcost_refusals *refusals, const gcost_target *target,
                  const char *reason)
{
    size_t at = 0;
    while (at < refusals->count && strcmp(refusals->at[at].reason, reason) != 0)
        at++;
    if (at == refusals->count &&
        !gcost_push(arena, refusals, (gcost_refusal){gcost_arena_string(arena, reason)}))
        return;
    if (!has_target(&refusals->at[at], target))
        (void)gcost_push(arena, &refusals->at[at].targets, *target);
    /* Another instance of the device may do, unless this one stands for them all. */
    const char *name =
        target->instance && !target->any_size ? target->instance->id : target->device->id;
    if (!gcost_strings_hold(&refusals->at[at].machines, name))
        (void)gcost_push(arena, &refusals->at[at].machines, name);
}

static const char *refusal_text(gcost_arena *arena, const gcost_refusal *refusal, size_t most)
{
    const size_t count = refusal->machines.count;
    const size_t named = count <= most ? count : most - 1;
    const char *text = "";
    for (size_t i = 0; i < named; i++)
        text = gcost_arena_printf(arena, "%s%s%s", text, i ? ", " : "", refusal->machines.at[i]);
    if (named < count)
        text = gcost_arena_printf(arena, "%s and %zu more", text, count - named);
    return gcost_arena_printf(arena, "%s: %s", text, refusal->reason);
}

/* A reason may go on after a semicolon, with what would help. */
static const char *cause_of(gcost_arena *arena, const gcost_refusal *refusal)
{
    return gcost_arena_printf(arena, "%.*s", (int)strcspn(refusal->reason, ";"), refusal->reason);
}

void gcost_note_refusals(gcost_notes *notes, const gcost_refusals *refusals)
{
    gcost_arena *arena = notes->arena;
    gcost_refusals causes = {0};
    const bool many = refusals->count > MOST_TOLD_WHOLE;
    for (size_t i = 0; many && i < refusals->count; i++)
        for (size_t j = 0; j < refusals->at[i].targets.count; j++)
            gcost_refuse(arena, &causes, &refusals->at[i].targets.at[j],
                         cause_of(arena, &refusals->at[i]));
    const bool joined = many && causes.count < refusals->count;
    const gcost_refusals *told = joined ? &causes : refusals;
    for (size_t i = 0; i < told->count; i++)
        gcost_add_note(notes, "A target is left out on %s.",
                       refusal_text(arena, &told->at[i], MOST_NOTED));
    if (joined)
        gcost_add_note(notes, "To see what would help on one of those, name it alone with --on.");
}

const char *gcost_refusals_text(gcost_arena *arena, const gcost_refusals *refusals)
{
    const char *text = "";
    for (size_t i = 0; i < refusals->count; i++)
        text = gcost_arena_printf(arena, "%s%s%s", text, i ? "; " : "",
                                  refusal_text(arena, &refusals->at[i], MOST_NAMED));
    return text;
}

bool gcost_accept_estimate(const gcost_estimate *estimate, gcost_notes *notes,
                           gcost_refusals *refusals)
{
    const gcost_plan *plan = estimate->plan;
    if (plan->refusal)
        gcost_refuse(notes->arena, refusals, &estimate->target, plan->refusal);
    for (size_t i = 0; !plan->refusal && i < plan->notes.count; i++)
        gcost_add_note(notes, "%s", plan->notes.at[i]);
    return !plan->refusal;
}

gcost_status gcost_require_estimate(const gcost_estimate *estimate, gcost_notes *notes,
                                    gcost_error *err)
{
    gcost_refusals refusals = {0};
    if (gcost_accept_estimate(estimate, notes, &refusals))
        return GCOST_OK;
    return gcost_fail(err, GCOST_UNSUPPORTED, "%s", gcost_refusals_text(notes->arena, &refusals));
}
