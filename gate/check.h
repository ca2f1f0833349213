/* Holds models to budgets: what `check` answers. */
#ifndef GCOST_GATE_CHECK_H
#define GCOST_GATE_CHECK_H

#include "base/notes.h"
#include "gate/budget_file.h"
#include "gate/outcome.h"
#include "scenarios/targets.h"

typedef struct {
    gcost_strings paths;
    const char *config, *base; /* each may be NULL */
    bool init;
    int preset;          /* or GCOST_NO_PRESET */
    gcost_budget budget; /* of the flags and the preset; it overrides each entry's */
    gcost_threshold measured[GCOST_BUDGET_KEY_COUNT];
    /* Those for inputs and targets override each entry's settings, which are options too. */
    const gcost_options *flags;
    const gcost_option_row *option_rows;
    gcost_here_probe *probe;
} gcost_check_request;

/* The outcome lives in the notes' arena. Each file that is read is added to `sources`. */
gcost_status gcost_run_check(const gcost_check_request *asked, gcost_check_outcome *outcome,
                             gcost_notes *notes, gcost_strings *sources, gcost_error *err);

#endif
