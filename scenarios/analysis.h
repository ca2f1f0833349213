/* What `analyze` answers: a model's counts, and the rows to break them into. */
#ifndef GCOST_SCENARIOS_ANALYSIS_H
#define GCOST_SCENARIOS_ANALYSIS_H

#include "base/notes.h"
#include "estimators/counts/rows.h"
#include "ops/resolver/resolve.h"

typedef struct {
    const gcost_summary *summary;
    gcost_row_choice rows;
} gcost_analysis;

/* It lives in the notes' arena. */
gcost_status gcost_analysis_of(const gcost_model *model, const gcost_bindings *bindings,
                               gcost_row_choice rows, gcost_analysis *analysis, gcost_notes *notes,
                               gcost_error *err);

#endif
