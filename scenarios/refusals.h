/* The targets that were asked for and cannot run, and why. */
#ifndef GCOST_SCENARIOS_REFUSALS_H
#define GCOST_SCENARIOS_REFUSALS_H

#include "base/notes.h"
#include "estimators/latency/estimate.h"

typedef struct {
    const char *reason;               /* it names no device */
    gcost_strings machines;           /* by the id that stands for each, once */
    GCOST_LIST(gcost_target) targets; /* likewise */
} gcost_refusal;
typedef GCOST_LIST(gcost_refusal) gcost_refusals; /* one for each reason */

/* Copies the reason. A failure shows in arena->failed. */
void gcost_refuse(gcost_arena *arena, gcost_refusals *refusals, const gcost_target *target,
                  const char *reason);

/* A note for each reason, which names every machine. Of many, those with one cause are joined. */
void gcost_note_refusals(gcost_notes *notes, const gcost_refusals *refusals);

/* All the reasons in one line, for an error: "t4, p4: the device has no fp8 arithmetic; ...". */
const char *gcost_refusals_text(gcost_arena *arena, const gcost_refusals *refusals);

/* Whether the runtime can run the model. If so, adds the plan's notes, and if not, refuses the
 * target. Ask it of every estimate before showing it. */
bool gcost_accept_estimate(const gcost_estimate *estimate, gcost_notes *notes,
                           gcost_refusals *refusals);

/* The same where there is no other target to fall back on: fails with GCOST_UNSUPPORTED. */
gcost_status gcost_require_estimate(const gcost_estimate *estimate, gcost_notes *notes,
                                    gcost_error *err);

#endif
