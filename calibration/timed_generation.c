#include "calibration/timed_generation.h"

#include "base/options.h"
#include "runner/client/disagreement.h"
#include "runner/client/runs.h"
#include "scenarios/serving/generation.h"
#include "scenarios/targets.h"

#include <inttypes.h>
#include <math.h>

enum { USUAL_RUNS = 3 };

static gcost_status predict(const gcost_bench *bench, const gcost_model *model, gcost_notes *notes,
                            gcost_timed_generation *timed, gcost_error *err)
{
    gcost_arena *arena = bench->db->arena;
    gcost_decoder decoder = {.model = model, .arena = arena, .notes = notes};
    gcost_service *service = gcost_new(arena, gcost_service);
    gcost_target target;
    GCOST_TRY(gcost_arena_status(arena, err));
    GCOST_TRY(gcost_bench_target(bench, bench->threads, bench->cache, &target, err));
    GCOST_TRY(gcost_open_decoder(&decoder, timed->load, err));
    GCOST_TRY(gcost_serve_load(&decoder, &target, timed->load, service, err));
    if (service->refusal)
        return gcost_fail(err, GCOST_UNSUPPORTED, "%s", service->refusal);
    if (gcost_forecast_of(service).certainty == GCOST_UNKNOWN)
        return gcost_fail(err, GCOST_UNSUPPORTED, "some of the model's work is unknown");
    gcost_note_doubt(notes, &target);
    timed->device = target.device;
    timed->precision =
        gcost_precision_names[service->steps[service->timetable.typical].plan->precision];
    timed->predicted[GCOST_FIRST_TOKEN_TIME] = &service->first_token;
    timed->predicted[GCOST_NEXT_TOKEN_TIME] =
        timed->load.new_tokens > 1 ? &service->next_token : NULL;
    timed->predicted[GCOST_REQUEST_TIME] = &service->request;
    return GCOST_OK;
}

/* llama-bench warms up with one run, and any more that the user wants are timed and dropped. */
static gcost_status time_phase(const gcost_bench *bench, const gcost_options *options,
                               gcost_bench_request request, gcost_timed_generation *timed,
                               gcost_samples *samples, gcost_error *err)
{
    const int64_t warmup = gcost_option_integer(options, GCOST_OPT_WARMUP, 1);
    const int64_t dropped = warmup > 1 ? warmup - 1 : 0;
    gcost_bench_output output;
    request.runs = dropped + gcost_option_integer(options, GCOST_OPT_RUNS, USUAL_RUNS);
    request.cold = warmup == 0;
    request.cache = bench->cache;
    GCOST_TRY(gcost_run_bench(bench, request, &output, err));
    const gcost_samples *all = &output.tests.at->samples;
    if (all->seconds.count != (size_t)request.runs)
        return gcost_fail(err, GCOST_UNSUPPORTED, "%s timed %zu runs, and not %" PRId64,
                          GCOST_LLAMA_BENCH, all->seconds.count, request.runs);
    timed->flash_attention = output.flash_attention;
    for (size_t i = (size_t)dropped; i < all->seconds.count; i++) {
        const double seconds = all->seconds.at[i] / fmax(1, (double)request.decoded);
        (void)gcost_push(bench->db->arena, &samples->seconds, seconds);
        samples->total_s += seconds;
    }
    return gcost_arena_status(bench->db->arena, err);
}

/* The prompt gives the first token, and each later one takes a step with the prompt in the cache.
 */
static gcost_status time_request(const gcost_bench *bench, const gcost_options *options,
                                 const char *path, gcost_timed_generation *timed, gcost_error *err)
{
    gcost_arena *arena = bench->db->arena;
    const int64_t prompt = timed->load.prompt_tokens, later = timed->load.new_tokens - 1;
    const gcost_bench_request prefill = {path, gcost_arena_printf(arena, "%" PRId64, prompt)},
                              decoding = {path, .decoded = later, .depth = prompt};
    gcost_samples first = {0}, next = {0}, whole = {0};
    gcost_report_progress(options, "timing the prompt", 0.1);
    GCOST_TRY(time_phase(bench, options, prefill, timed, &first, err));
    gcost_report_progress(options, "timing the new tokens", 0.5);
    if (later)
        GCOST_TRY(time_phase(bench, options, decoding, timed, &next, err));
    for (size_t i = 0; i < first.seconds.count && (!later || i < next.seconds.count); i++)
        (void)gcost_push(arena, &whole.seconds,
                         first.seconds.at[i] + (later ? (double)later * next.seconds.at[i] : 0));
    whole.total_s = first.total_s + (double)later * next.total_s;
    GCOST_TRY(gcost_arena_status(arena, err));
    timed->measured[GCOST_FIRST_TOKEN_TIME] = gcost_timing_of(&first, arena);
    if (later)
        timed->measured[GCOST_NEXT_TOKEN_TIME] = gcost_timing_of(&next, arena);
    timed->measured[GCOST_REQUEST_TIME] = gcost_timing_of(&whole, arena);
    return gcost_arena_status(arena, err);
}

static void review(const gcost_options *options, const gcost_model *model, gcost_notes *notes,
                   gcost_timed_generation *timed)
{
    const char *noise = NULL;
    bool disagrees = false;
    for (size_t i = 0; i < GCOST_SERVICE_TIME_COUNT; i++) {
        noise = noise ? noise : timed->measured[i].noise;
        disagrees |= gcost_is_far_off(timed->predicted[i], timed->measured[i].median_s);
    }
    if (noise)
        gcost_add_note(notes, "The machine is too noisy to trust: %s.", noise);
    if (gcost_option_given(options, GCOST_OPT_BY) || gcost_option_given(options, GCOST_OPT_TOP) ||
        gcost_option_given(options, GCOST_OPT_SORT))
        gcost_add_note(notes, "There are no rows: %s does not time single kernels.",
                       GCOST_LLAMA_BENCH);
    const gcost_strings on = gcost_option_list(options, GCOST_OPT_ON);
    if (disagrees)
        timed->calibrate_command = gcost_calibrate_command(
            options, model, timed->runtime, on.count == 1 ? on.at[0] : NULL, notes->arena);
}

/* A measurement is worth having even without its prediction. */
static gcost_status time_with(const gcost_bench *bench, const gcost_options *options,
                              const gcost_model *model, gcost_notes *notes,
                              gcost_timed_generation *timed, gcost_error *err)
{
    gcost_error why;
    timed->runtime = bench->choice.request.runtime;
    timed->version = bench->version;
    timed->processor = bench->processor;
    timed->threads = bench->choice.cuda ? 0 : bench->threads;
    timed->cache = bench->cache;
    if (predict(bench, model, notes, timed, &why) != GCOST_OK)
        gcost_add_note(notes, "There is no prediction: %s.", why.message);
    const gcost_status status = time_request(bench, options, model->path, timed, err);
    if (status == GCOST_OK)
        review(options, model, notes, timed);
    else
        gcost_error_prefix(err, "%s: ", model->name);
    return status;
}

gcost_status gcost_time_generation(const gcost_options *options, const gcost_model *model,
                                   gcost_machines named, gcost_hwdb *db, gcost_notes *notes,
                                   gcost_timed_generation *timed, gcost_error *err)
{
    gcost_request request = {0};
    GCOST_TRY(gcost_check_for_bench(model, err));
    GCOST_TRY(gcost_generation.read(options, model, db->arena, &request, err));
    timed->load = *(const gcost_load *)request.settings;
    timed->load.requests = 1;
    timed->load_text = request.text;
    timed->model = model;
    gcost_bench bench;
    gcost_status status = gcost_open_bench(options, model, named, db, &notes->lines, &bench, err);
    if (status == GCOST_OK)
        status = time_with(&bench, options, model, notes, timed, err);
    gcost_close_bench(&bench);
    return status;
}
