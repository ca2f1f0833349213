/* The readiness score, and the presets that it is taken against. */
#ifndef GCOST_GATE_SCORE_H
#define GCOST_GATE_SCORE_H

#include "gate/budget.h"

extern const char *const gcost_preset_names[]; /* ends with NULL */

/* Each takes an index into the names. */
gcost_budget gcost_preset_budget(int preset);
const char *gcost_preset_device(int preset); /* as --on takes it */
const char *gcost_preset_text(gcost_arena *arena, int preset, gcost_budget_key key); /* "52.4 MB" */

/* min(25, 25 * excess / budget); 0 if it passed. */
double gcost_penalty(const gcost_verdict *verdict);

/* 100 less the sum of the penalties, rounded half to even, and no less than 0. */
int gcost_score(double penalties);

#endif
