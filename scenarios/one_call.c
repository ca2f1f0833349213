/* The scenario in which a request is one call of the model, at the sizes given. */
#include "scenarios/scenario.h"

static gcost_status list_calls(const void *settings, const gcost_model *model,
                               const gcost_bindings *bindings, gcost_arena *arena,
                               gcost_schedule *schedule, gcost_error *err)
{
    (void)settings;
    (void)model;
    (void)gcost_push(arena, &schedule->calls, (gcost_counted_call){*bindings, 1});
    return gcost_arena_status(arena, err);
}

const gcost_scenario gcost_one_call = {.list_calls = list_calls};
