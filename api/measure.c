/* Times a model on this machine or on others, beside its prediction. */
#include "runner/client/measure.h"
#include "base/locale.h"
#include "base/options.h"
#include "report/measurement.h"
#include "report/timed_generation.h"
#include "scenarios/inputs.h"
#include "scenarios/summarize.h"
#include "scenarios/targets.h"
#include "scenarios/training/settings.h"

static gcost_status accept_estimate(const gcost_estimate *estimate, gcost_notes *notes,
                                    gcost_error *err)
{
    gcost_note_doubt(notes, &estimate->target);
    return gcost_require_estimate(estimate, notes, err);
}

static gcost_status measure_generation(const gcost_model *model,
                                       const gcost_measure_request *request, gcost_result *result,
                                       gcost_error *err)
{
    gcost_timed_generation *timed = gcost_new(&result->arena, gcost_timed_generation);
    GCOST_TRY(gcost_arena_status(&result->arena, err));
    result->kind = &gcost_timed_generation_kind;
    result->data = timed;
    return gcost_time_generation(request->options, model, request->machines, request->db,
                                 &result->notes, timed, err);
}

/* A step is that of the device that runs it, whatever its precision suggests. */
static gcost_status place_step(gcost_backend_choice *choice, gcost_arena *arena, gcost_error *err)
{
    gcost_bindings *bindings = &choice->request.bindings;
    if (!bindings->training)
        return GCOST_OK;
    gcost_training asked = *bindings->training;
    asked.types = gcost_training_types_of(choice->request.precision, choice->cuda);
    if (asked.types.frozen)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "--precision: a step on %s weights cannot be timed",
                          gcost_precision_names[choice->request.precision]);
    bindings->training = gcost_arena_copy(arena, &asked, 1, sizeof asked);
    return gcost_arena_status(arena, err);
}

static gcost_status measure(gcost_model *model, const gcost_options *options, gcost_result *result,
                            gcost_error *err)
{
    gcost_arena *arena = &result->arena;
    gcost_measure_request request = {.hosts = gcost_option_list(options, GCOST_OPT_HOST),
                                     .db = gcost_new(arena, gcost_hwdb),
                                     .options = options,
                                     .accept = accept_estimate};
    gcost_measurements *report = gcost_new(arena, gcost_measurements);
    GCOST_TRY(gcost_result_keep(result, model, err));
    request.db->arena = arena;
    /* First, since a file there may define the runtime. */
    GCOST_TRY(gcost_machines_of(options, request.db, gcost_probe_here, &request.machines, err));
    const bool trains = gcost_option_given(options, GCOST_OPT_TRAIN);
    if (!trains && gcost_is_for_bench(options, model, request.db))
        return measure_generation(model, &request, result, err);
    GCOST_TRY(gcost_refuse_bench_options(options, err));
    const char *usual =
        trains ? gcost_formats[GCOST_TORCH_EXPORT].default_runtime : gcost_usual_runtime_of(model);
    GCOST_TRY(gcost_choose_backend(options, usual, request.db, &request.choice, err));
    if (trains)
        GCOST_TRY(gcost_check_trainable(model, &request.choice, err));
    GCOST_TRY(gcost_check_measurable(model, &request.choice, err));
    GCOST_TRY(gcost_check_machines(&request, err));
    gcost_bindings *bindings = &request.choice.request.bindings;
    GCOST_TRY(gcost_bindings_of(options, arena, bindings, err));
    GCOST_TRY(place_step(&request.choice, arena, err));
    GCOST_TRY(gcost_summarize_at(model, bindings, arena, &report->summary, err));
    gcost_note_graph(&result->notes, report->summary->graph);
    report->rows = gcost_row_choice_of(options);
    if (report->rows.by < 0 && (report->rows.top >= 0 || report->rows.sort >= 0))
        report->rows.by = GCOST_BY_NODE;
    result->data = report;
    return gcost_measure_everywhere(&request, report, &result->notes, err);
}

gcost_status gcost_measure(gcost_model *model, const gcost_options *options, gcost_result **out,
                           gcost_error *err)
{
    GCOST_USE_C_LOCALE();
    gcost_result *result = gcost_result_new(&gcost_measurement_kind);
    return gcost_result_finish(
        result, result ? measure(model, options, result, err) : gcost_out_of_memory(err), out, err);
}
