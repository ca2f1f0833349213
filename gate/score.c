#include "gate/score.h"

#include "base/number_text.h"

#include <math.h>

const char *const gcost_preset_names[] = {"edge_cpu",        "mobile", "server_cpu",
                                          "realtime_webcam", "custom", NULL};

static const struct {
    const char *device;
    int64_t latency_ms, size_mib, million_parameters, activation_mib;
} presets[] = {{"rpi5", 30, 25, 5, 64},
               {"snapdragon-8gen2", 50, 50, 10, 128},
               {"c7i.xlarge", 100, 250, 100, 512},
               {"i7-12700h", 33, 100, 25, 256},
               {"c7i.xlarge"}};

static gcost_threshold at_most(int64_t amount)
{
    return (gcost_threshold){.set = amount > 0, .amount = amount};
}

gcost_budget gcost_preset_budget(int preset)
{
    return (gcost_budget){
        .most = {[GCOST_BUDGET_PARAMETERS] = at_most(presets[preset].million_parameters * 1000000),
                 [GCOST_BUDGET_SIZE] = at_most(presets[preset].size_mib << 20),
                 [GCOST_BUDGET_ACTIVATION] = at_most(presets[preset].activation_mib << 20),
                 [GCOST_BUDGET_LATENCY] = at_most(presets[preset].latency_ms * 1000000000)}};
}

const char *gcost_preset_device(int preset)
{
    return presets[preset].device;
}

const char *gcost_preset_text(gcost_arena *arena, int preset, gcost_budget_key key)
{
    const int64_t amount = gcost_preset_budget(preset).most[key].amount;
    if (key == GCOST_BUDGET_LATENCY)
        return gcost_time_text(arena, (double)amount / GCOST_PICOSECONDS);
    return gcost_scaled_text(arena, amount, key == GCOST_BUDGET_PARAMETERS ? "" : "B");
}

double gcost_penalty(const gcost_verdict *verdict)
{
    if (verdict->passed)
        return 0;
    const int64_t excess = verdict->value - verdict->budget;
    return excess >= verdict->budget ? 25 : 25 * (double)excess / (double)verdict->budget;
}

int gcost_score(double penalties)
{
    /* Penalties such as 1/3 and 1/6 sum to a half only to within rounding. */
    const double points = fmax(0, 100 - penalties), whole = floor(points);
    if (fabs(points - whole - 0.5) < 1e-12)
        return (int)whole + (int)whole % 2;
    return (int)lround(points);
}
