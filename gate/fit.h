/* Whether a model fits its target, as lines of a check. A time within budget means nothing on a
 * device that cannot hold the model. */
#ifndef GCOST_GATE_FIT_H
#define GCOST_GATE_FIT_H

#include "gate/outcome.h"
#include "scenarios/forecast.h"

/* Adds `device_memory` if the forecast does not fit. If fitting is `budgeted`, adds it either way,
 * and with `counts_requests` also `kv_cache`: all of a generation's requests must be held at once.
 * Fails if that cannot be told. */
gcost_status gcost_judge_fit(const gcost_forecast *forecast, bool counts_requests, bool budgeted,
                             const gcost_site *site, gcost_arena *arena, gcost_checked_model *model,
                             gcost_error *err);

#endif
