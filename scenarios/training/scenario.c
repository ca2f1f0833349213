#include "scenarios/training/scenario.h"

#include "estimators/counts/step_memory.h"
#include "estimators/latency/roof.h"
#include "scenarios/training/settings.h"
#include "scenarios/training/step.h"

#include <math.h>

static const double seconds_per_hour = 3600;

static gcost_status read_samples(const gcost_options *options, const gcost_model *model,
                                 gcost_arena *arena, gcost_request *request, gcost_error *err)
{
    (void)model;
    const int64_t samples = gcost_option_integer(options, GCOST_OPT_SAMPLES, 0);
    request->settings = gcost_arena_copy(arena, &samples, 1, sizeof samples);
    return gcost_arena_status(arena, err);
}

static gcost_status list_calls(const void *settings, const gcost_model *model,
                               const gcost_bindings *bindings, gcost_arena *arena,
                               gcost_schedule *schedule, gcost_error *err)
{
    return gcost_one_call.list_calls(settings, model, bindings, arena, schedule, err);
}

/* Model FLOPs utilization: recomputing is not useful work, and only products count. */
static double share_of_peak(const gcost_estimate *step, double latency_s)
{
    double macs = 0, macs_in[GCOST_MATH_COUNT] = {0};
    gcost_math usual = GCOST_MATH_FP32;
    for (size_t i = 0; i < step->plan->kernels.count; i++) {
        const gcost_kernel *kernel = &step->plan->kernels.at[i];
        if (kernel->nodes.at[0]->training->task == GCOST_TASK_RECOMPUTE)
            continue;
        macs += kernel->macs * kernel->runs;
        macs_in[kernel->math] += kernel->macs * kernel->runs;
        usual = macs_in[kernel->math] > macs_in[usual] ? kernel->math : usual;
    }
    return 2 * macs / latency_s / gcost_peak_in_use(step, usual);
}

static void set_figures(const void *settings, const gcost_schedule *schedule,
                        const gcost_estimate *step, gcost_forecast *forecast)
{
    (void)schedule;
    const gcost_graph *graph = step->summary->graph;
    const gcost_figure peak = step->summary->step->peak;
    const double latency_s = gcost_forecast_latency_s(forecast);
    const double steps = ceil((double)*(const int64_t *)settings / gcost_samples_of(graph));
    double *figures = forecast->figures;
    figures[GCOST_STEP_GPUS] = (double)graph->training->asked.gpus;
    figures[GCOST_STEP_SAMPLES] = forecast->samples = gcost_samples_of(graph);
    figures[GCOST_STEP_LARGEST_BATCH] = NAN;
    (void)gcost_time_phases(step, &figures[GCOST_STEP_FORWARD]);
    figures[GCOST_STEP_EXCHANGE] = gcost_exchange_s(step);
    figures[GCOST_STEP_PEAK_SHARE] = share_of_peak(step, latency_s);
    figures[GCOST_STEP_TENSOR_BYTES] = peak.incomplete ? NAN : (double)peak.size;
    figures[GCOST_STEP_RUN_HOURS] = steps * latency_s / seconds_per_hour;
    figures[GCOST_STEP_RUN_PRICE] =
        forecast->usd_per_hour > 0 ? figures[GCOST_STEP_RUN_HOURS] * forecast->usd_per_hour : NAN;
}

#define STEP_FIGURES                                                                               \
    [GCOST_STEP_GPUS] = {"gpus", GCOST_IN_ITEMS, "GPUs", "GPUs"},                                  \
    [GCOST_STEP_SAMPLES] = {"samples_per_step", GCOST_IN_ITEMS, "samples", "Samples a step"},      \
    [GCOST_STEP_LARGEST_BATCH] = {"largest_batch", GCOST_IN_ITEMS, "max batch"},                   \
    [GCOST_STEP_FORWARD] = {"forward_ms", GCOST_IN_SECONDS},                                       \
    [GCOST_STEP_BACKWARD] = {"backward_ms", GCOST_IN_SECONDS},                                     \
    [GCOST_STEP_OPTIMIZER] = {"optimizer_ms", GCOST_IN_SECONDS},                                   \
    [GCOST_STEP_EXCHANGE] = {"communication_ms", GCOST_IN_SECONDS},                                \
    [GCOST_STEP_PEAK_SHARE] = {"mfu", GCOST_IN_SHARE, "MFU"},                                      \
    [GCOST_STEP_TENSOR_BYTES] = {"peak_bytes", GCOST_IN_BYTES}

const gcost_scenario gcost_training_step_scenario = {.chosen_by = {GCOST_OPT_TRAIN},
                                                     .read = read_samples,
                                                     .list_calls = list_calls,
                                                     .set_figures = set_figures,
                                                     .figures = {STEP_FIGURES},
                                                     .latency_title = "step"};

const gcost_scenario gcost_training_run_scenario = {
    .chosen_by = {GCOST_OPT_SAMPLES},
    .read = read_samples,
    .list_calls = list_calls,
    .set_figures = set_figures,
    .figures = {STEP_FIGURES, [GCOST_STEP_RUN_HOURS] = {"hours", GCOST_IN_HOURS, "hours"},
                [GCOST_STEP_RUN_PRICE] = {"usd", GCOST_IN_DOLLARS, "price"}},
    .latency_title = "step"};
