/* What forecasts differ in. A screen has a column for each such thing, and states the rest once. */
#ifndef GCOST_REPORT_VARIETY_H
#define GCOST_REPORT_VARIETY_H

#include "report/forecast_cells.h"
#include "scenarios/comparison.h"

typedef struct {
    bool instances, runtimes, precisions, caches, batches, dims;
    bool converts;             /* some target has a precision other than the stored one */
    bool loaded;               /* a batch is the requests that are kept open */
    gcost_certainty certainty; /* the least */
    gcost_forecast_layout figures;
} gcost_variety;

gcost_variety gcost_variety_of(const gcost_question *asked, const gcost_forecasts *forecasts);

/* `machine`, followed by the runtime and types that tell the forecast from the others. */
const char *gcost_with_settings(gcost_arena *arena, const char *machine, const gcost_variety *has,
                                const gcost_forecast *forecast);

#endif
