/* The targets that were asked for and cannot run, and why. */
#ifndef GCOST_SCENARIOS_REFUSALS_H
#define GCOST_SCENARIOS_REFUSALS_H

#include "base/notes.h"
#include "hwdb/hardware.h"

typedef GCOST_LIST(const char *) gcost_refusals;

void gcost_refuse(gcost_arena *arena, gcost_refusals *refusals, const char *reason);

void gcost_note_refusals(gcost_notes *notes, const gcost_refusals *refusals);

/* The same for an error's message. There must be at least one. */
const char *gcost_refusals_text(gcost_arena *arena, const gcost_refusals *refusals);

#endif
