/* The steps that every question about a model starts with. */
#ifndef GCOST_SCENARIOS_SUMMARIZE_H
#define GCOST_SCENARIOS_SUMMARIZE_H

#include "base/notes.h"
#include "estimators/counts/summary.h"
#include "ops/resolver/resolve.h"

/* Resolves and summarizes. A failure's message starts with the model's name. */
gcost_status gcost_summarize_at(const gcost_model *model, const gcost_bindings *bindings,
                                gcost_arena *arena, const gcost_summary **summary,
                                gcost_error *err);

/* Notes what the file, the defaults and the assumptions leave the user to know. */
void gcost_note_graph(gcost_notes *notes, const gcost_graph *graph);

#endif
