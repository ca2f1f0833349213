/* Loads as much of the suite as time and memory allow, and then times all of it in rounds. A slow
 * spell then touches one round of every graph, and not every round of some. */
#include "calibration/timing.h"

#include "base/options.h"
#include "base/quantile.h"
#include "base/system.h"
#include "calibration/bench.h"
#include "calibration/bench_suite.h"
#include "calibration/suite/unpack.h"
#include "calibration/timed_cases.h"
#include "estimators/fit/rows.h"
#include "parser/parse.h"
#include "runner/client/backend.h"
#include "scenarios/targets.h"

#include <math.h>
#include <string.h>

enum { MOST_ROUNDS = 15 };

/* A compiler takes seconds for each graph. Its suite is the first few whole networks, since it
 * would fuse a kernel that is repeated. */
enum { COMPILING_SECONDS = 600, COMPILED_NETWORKS = 40 };

/* Shares of the time. What they leave is for the fit. */
static const double loading_share = 0.45, compiling_share = 0.75, round_share = 0.12,
                    timing_share = 0.85, longest_run_share = 0.004;
/* The same for the sizes that we add to the user's models: to load them, and for one round. */
static const double extra_loading_share = 0.2, extra_round_share = 0.06;
static const double slice_s = 0.015; /* of one graph in a round, unless one run takes longer */

typedef struct {
    const gcost_options *options;
    const char *path;
    gcost_hwdb *db;
    gcost_strings *notes;
    gcost_suite_timings *timings;
    gcost_backend_choice choice;
    gcost_client client, one_thread; /* the second, to learn how the threads scale */
    gcost_user_models user;
    gcost_suite_cases packed;
    gcost_timed_cases cases; /* those that were loaded: the user's, and then the suite's */
    double start_s, budget_s, round_s;
    size_t refused;
    gcost_error refusal; /* the first */
    bool script;         /* the suite is run as TorchScript, and not as ONNX */
    bool cut_short;      /* by a back end that failed */
} suite;

/* Reports it too. */
static double share_spent(const suite *s, const char *stage)
{
    const double share = (gcost_now_s() - s->start_s) / s->budget_s;
    gcost_report_progress(s->options, stage, fmin(share / timing_share, 1));
    return share;
}

static const gcost_model *first_model(const suite *s)
{
    return s->user.models.count ? s->user.models.at[0] : NULL;
}

static gcost_status start(suite *s, gcost_machines named, gcost_error *err)
{
    gcost_machine machine;
    gcost_arena *arena = s->db->arena;
    GCOST_TRY(gcost_choose_backend(s->options, gcost_usual_runtime_of(first_model(s)), s->db,
                                   &s->choice, err));
    s->script = s->choice.own_formats >> GCOST_TORCHSCRIPT & 1;
    if (!gcost_keep_backends_of(s->script ? GCOST_TORCHSCRIPT : GCOST_ONNX, &s->choice))
        return gcost_fail(
            err, GCOST_UNSUPPORTED,
            "--runtime: %s cannot run the calibration suite, which is ONNX or TorchScript",
            s->choice.request.runtime);
    GCOST_TRY(gcost_choose_user_sizes(s->options, &s->choice, arena, &s->user, err));
    if (named.count > 1)
        return gcost_fail(err, GCOST_BAD_OPTION, "--on names %zu devices, and this machine is one",
                          named.count);
    GCOST_TRY(gcost_open_backend(&s->choice, NULL, arena, &s->client, err));
    if (s->client.replays && *s->client.passed_over)
        gcost_strings_add(arena, s->notes, GCOST_PASSED_OVER_NOTE, s->client.passed_over);
    if (s->client.back_end->compiles)
        s->budget_s = gcost_option_real(s->options, GCOST_OPT_SECONDS, COMPILING_SECONDS);
    (void)share_spent(s, "probing the device");
    if (named.count)
        machine = named.at[0];
    else
        GCOST_TRY(gcost_probe_machine(s->db, &s->choice, NULL, &machine, err));
    GCOST_TRY(gcost_adopt_known_sheet(s->db, &machine, err));
    const int given = s->choice.request.threads;
    GCOST_TRY(gcost_backend_target(s->db, &s->choice, machine, given ? given : s->client.cores,
                                   &s->timings->target, err));
    s->timings->version = s->client.version;
    if (!given && s->timings->target.threads > 1)
        GCOST_TRY(gcost_open_backend(&s->choice, NULL, arena, &s->one_thread, err));
    return gcost_prepare_files(s->options, s->path, s->db, s->timings->target,
                               gcost_client_is_alive(&s->one_thread), s->client.replays, err);
}

/* Unless the user chose, a CPU runs a few cases on one thread, and a GPU takes the precisions in
 * turn. The cycle's length is coprime with each count of families, so each family gets each
 * precision. */
static gcost_target target_of_case(const suite *s, size_t index)
{
    static const gcost_precision turns[] = {GCOST_FP32, GCOST_FP16, GCOST_FP32, GCOST_FP16,
                                            GCOST_TF32, GCOST_FP16, GCOST_BF16};
    const size_t turn = index % GCOST_COUNT_OF(turns);
    gcost_target plain = s->timings->target;
    plain.channels_last = false;
    gcost_target target = plain;
    if (gcost_client_is_alive(&s->one_thread) && turn % 3 == 2)
        target.threads = 1;
    if (s->choice.cuda && !target.precision && s->client.back_end->converts >> turns[turn] & 1)
        target.precision = turns[turn];
    return gcost_target_check(&target, NULL) == GCOST_OK ? target : plain;
}

/* Appends a row whose time is still to be measured, and gives the time that is expected. */
static gcost_status add_row(suite *s, const gcost_model *model, const gcost_bindings *bindings,
                            const gcost_target *target, double *expected_s, gcost_error *err)
{
    gcost_arena scratch = {0};
    gcost_graph *graph = NULL;
    gcost_fit_rows *rows = &s->timings->rows;
    gcost_status status = gcost_resolve(model, bindings, &scratch, &graph, err);
    if (status == GCOST_OK)
        status = (s->client.replays ? gcost_fit_add_replay : gcost_fit_add)(s->db->arena, rows,
                                                                            graph, target, 1, err);
    gcost_arena_free(&scratch);
    GCOST_TRY(status);
    const gcost_coefficients so_far = gcost_coefficients_of(target, GCOST_TIER_COUNT);
    *expected_s = exp(gcost_predict_row(&rows->at[rows->count - 1], &so_far, NULL));
    return GCOST_OK;
}

static gcost_status add_suite_row(suite *s, const gcost_load_request *request,
                                  const gcost_target *target, double *expected_s, gcost_error *err)
{
    gcost_model *model = NULL;
    const gcost_source source = {
        .fd = -1, .data = request->file.data, .size = (int64_t)request->file.size};
    GCOST_TRY(gcost_parse(&source, "suite", &model, err));
    const gcost_status status = add_row(s, model, &request->bindings, target, expected_s, err);
    gcost_model_close(model);
    return status;
}

/* The first run allocates and packs, and so only the second tells the time. */
static gcost_status load_and_try(const gcost_load_request *request, gcost_timed_case *timed,
                                 gcost_error *err)
{
    gcost_samples samples = {0};
    GCOST_TRY(gcost_client_load(timed->client, request, &timed->id, NULL, err));
    GCOST_TRY(gcost_client_time(timed->client, timed->id, 2, &samples, err));
    timed->run_s = samples.seconds.at[1];
    return GCOST_OK;
}

/* A short graph runs for a while first, to get its weights back into the cache. */
static int64_t warm_runs(double run_s)
{
    return run_s > 4 * slice_s ? 0 : (int64_t)fmin(ceil(slice_s / 3 / run_s), 100);
}

static int64_t timed_runs(double run_s)
{
    return (int64_t)fmin(ceil(slice_s / run_s), 300);
}

static double time_in_round(double run_s)
{
    return (double)(warm_runs(run_s) + timed_runs(run_s)) * run_s;
}

/* A size that the user asked for must run. One of ours is left out if it would take too long. */
static gcost_status add_user_case(suite *s, const gcost_user_size *size, double *round_s,
                                  gcost_error *err)
{
    gcost_fit_rows *rows = &s->timings->rows;
    const gcost_target *target = &s->timings->target;
    gcost_load_request request = s->choice.request;
    request.path = size->path;
    request.bindings = size->bindings;
    request.threads = target->threads;
    gcost_timed_case timed = {gcost_arena_string(s->db->arena, size->model->name),
                              size->path,
                              size->bindings.batch,
                              rows->count,
                              size,
                              .client = &s->client};
    GCOST_TRY(add_row(s, size->model, &size->bindings, target, &timed.predicted_s, err));
    const bool late = share_spent(s, "loading your models") > extra_loading_share ||
                      *round_s + time_in_round(timed.predicted_s) > extra_round_share * s->budget_s;
    const gcost_status status =
        size->extra && late ? gcost_fail(err, GCOST_UNSUPPORTED, "that needs more --seconds")
                            : load_and_try(&request, &timed, err);
    if (status != GCOST_OK) {
        rows->count--;
        return status;
    }
    gcost_fit_row *row = &rows->at[timed.row];
    row->family = row->graph = size->path;
    row->weight = GCOST_USER_MODEL_WEIGHT;
    *round_s += size->extra ? time_in_round(timed.run_s) : 0;
    return gcost_push(s->db->arena, &s->cases, timed) ? GCOST_OK : gcost_out_of_memory(err);
}

/* They come on top of the suite, and so leave time for fewer rounds. */
static gcost_status load_user_cases(suite *s, double spare_bytes, gcost_error *err)
{
    double round_s = 0;
    for (size_t i = 0; i < s->user.sizes.count; i++) {
        const gcost_user_size *size = &s->user.sizes.at[i];
        const gcost_status status =
            size->extra && gcost_free_memory_bytes() < 2 * spare_bytes
                ? gcost_fail(err, GCOST_NO_MEMORY, "the memory that is left is for the suite")
                : add_user_case(s, size, &round_s, err);
        if (status == GCOST_OK)
            continue;
        gcost_error_prefix(err, "%s was not timed at %s: ", size->model->name, size->inputs);
        if (!size->extra || !gcost_client_is_alive(&s->client))
            return status;
        gcost_strings_add(s->db->arena, s->notes, "%s.", err->message);
    }
    return GCOST_OK;
}

static gcost_status add_case(suite *s, size_t index, const gcost_suite_case *made, gcost_error *err)
{
    gcost_arena *arena = s->db->arena;
    gcost_fit_rows *rows = &s->timings->rows;
    const gcost_target target = target_of_case(s, index);
    const gcost_load_request request = {.file = made->file,
                                        .bindings = {.batch = made->batch},
                                        .runtime = target.runtime->id,
                                        .precision = target.precision,
                                        .threads = target.threads};
    gcost_timed_case timed = {
        made->name, gcost_arena_printf(arena, "%s.%s", made->name, s->script ? "pt" : "onnx"),
        made->batch, rows->count,
        .client = target.threads < s->timings->target.threads ? &s->one_thread : &s->client};
    GCOST_TRY(add_suite_row(s, &request, &target, &timed.run_s, err));
    const bool too_long = timed.run_s > longest_run_share * s->budget_s;
    const gcost_status status = too_long ? GCOST_OK : load_and_try(&request, &timed, err);
    if (too_long || status != GCOST_OK) {
        rows->count--;
        if (status != GCOST_OK && !s->refused++)
            gcost_error_set(&s->refusal, "%s: %s", made->name, err->message);
        return gcost_client_is_alive(timed.client) ? GCOST_OK : status;
    }
    gcost_fit_row *row = &rows->at[timed.row];
    row->family = row->graph = made->name;
    row->lone_kernel = made->lone_kernel;
    row->weight = made->lone_kernel ? GCOST_LONE_KERNEL_WEIGHT : 1;
    s->round_s += time_in_round(timed.run_s);
    (void)gcost_push(arena, &s->cases, timed);
    const char *folder = gcost_option_text(s->options, GCOST_OPT_KEEP);
    return folder ? gcost_keep_graph(folder, timed.file_name, made->file.data, made->file.size,
                                     arena, err)
                  : gcost_arena_status(arena, err);
}

static void keep_first_networks(gcost_suite_cases *cases)
{
    size_t kept = 0;
    for (size_t i = 0; i < cases->count && kept < COMPILED_NETWORKS; i++)
        if (!cases->at[i].lone_kernel)
            cases->at[kept++] = cases->at[i];
    cases->count = kept;
}

static gcost_status load_cases(suite *s, gcost_error *err)
{
    const gcost_suite_style style = {
        .script = s->script, .quantized = !s->choice.cuda, .large = s->choice.cuda};
    GCOST_TRY(gcost_unpack_suite(style, s->db->arena, &s->packed, err));
    const bool compiles = s->client.back_end->compiles;
    if (compiles)
        keep_first_networks(&s->packed);
    const double spare_bytes = gcost_free_memory_bytes() / 3;
    GCOST_TRY(load_user_cases(s, spare_bytes, err));
    const size_t user_count = s->cases.count;
    for (size_t i = 0; i < s->packed.count; i++) {
        if (s->cases.count > user_count &&
            (share_spent(s, "loading the suite") > (compiles ? compiling_share : loading_share) ||
             s->round_s > round_share * s->budget_s || gcost_free_memory_bytes() < spare_bytes))
            break;
        GCOST_TRY(add_case(s, i, &s->packed.at[i], err));
    }
    if (!s->cases.count)
        return gcost_fail(err, GCOST_UNSUPPORTED, "none of the suite could be run: %s",
                          s->refused ? s->refusal.message : "give it more --seconds");
    if (s->refused)
        gcost_strings_add(s->db->arena, s->notes,
                          "%zu of the suite's graphs did not run. The first: %s.", s->refused,
                          s->refusal.message);
    return GCOST_OK;
}

static gcost_status time_once(gcost_timed_case *timed, gcost_samples *all, gcost_error *err)
{
    const int64_t warm = warm_runs(timed->run_s), runs = timed_runs(timed->run_s);
    all->seconds.count = 0;
    GCOST_TRY(gcost_client_time(timed->client, timed->id, warm + runs, all, err));
    (void)gcost_push(timed->client->arena, &timed->rounds_s,
                     gcost_quantile(all->seconds.at + warm, (size_t)runs, 0.5));
    return GCOST_OK;
}

/* One back end's cases at a time, since an idle one's threads spin for a while. Once every case has
 * a time, a failure only ends the timing. */
static gcost_status time_rounds(suite *s, gcost_samples *all, gcost_error *err)
{
    for (int round = 0; round < MOST_ROUNDS; round++) {
        const char *stage = gcost_arena_printf(s->db->arena, "timing %zu graphs, round %d",
                                               s->cases.count, round + 1);
        for (size_t i = 0, count = s->cases.count; i < 2 * count; i++) {
            gcost_timed_case *timed = &s->cases.at[i < count ? i : i - count];
            if (timed->client != (i < count ? &s->client : &s->one_thread))
                continue;
            if (share_spent(s, stage) > timing_share && round > 0)
                return GCOST_OK;
            const gcost_status status = time_once(timed, all, err);
            if (status == GCOST_OK)
                continue;
            if (round == 0 || s->db->arena->failed)
                return status;
            gcost_strings_add(s->db->arena, s->notes,
                              "Timing stopped at %s in round %d, and the fit uses the rounds so "
                              "far. The cause: %s.",
                              timed->name, round + 1, err->message);
            s->cut_short = true;
            return GCOST_OK;
        }
    }
    return GCOST_OK;
}

/* A neighbour on the machine only ever adds time. Where it does so in about half of the rounds, the
 * median would be slowed for some graphs and not for others, so each gets its lower quartile. */
static gcost_status sum_up_rounds(suite *s, const gcost_samples *all, gcost_error *err)
{
    gcost_arena *arena = s->db->arena;
    GCOST_LIST(double) deviations = {0};
    size_t counted = 0; /* after a failure, one round is too few to show a graph's noise */
    GCOST_TRY(gcost_arena_status(arena, err));
    for (size_t i = 0; i < s->cases.count; i++) {
        const gcost_timed_case *timed = &s->cases.at[i];
        counted += !timed->user && (!s->cut_short || timed->rounds_s.count > 1);
        const double median_s = gcost_quantile(timed->rounds_s.at, timed->rounds_s.count, 0.5);
        s->timings->rows.at[timed->row].measured_s =
            gcost_quantile(timed->rounds_s.at, timed->rounds_s.count, 0.25);
        if (timed->user)
            (void)gcost_push(arena, &s->timings->user,
                             (gcost_user_timing){timed->name, timed->user->inputs,
                                                 s->timings->rows.at[timed->row].measured_s,
                                                 timed->predicted_s, .row = timed->row});
        for (size_t j = 0; j < timed->rounds_s.count; j++)
            (void)gcost_push(arena, &deviations, fabs(timed->rounds_s.at[j] / median_s - 1));
    }
    GCOST_TRY(gcost_arena_status(arena, err));
    counted = counted ? counted : 1; /* a share of 0 would mean that it is not known */
    s->timings->conditions = (gcost_conditions){
        gcost_saved_fraction(gcost_quantile(deviations.at, deviations.count, 0.5)),
        gcost_saved_fraction(all->waited_s / all->total_s),
        gcost_saved_fraction((double)counted / (double)s->packed.count)};
    return GCOST_OK;
}

static gcost_status run_suite(suite *s, gcost_strings models, gcost_error *err)
{
    gcost_samples all = {0};
    gcost_machines named;
    GCOST_TRY(gcost_open_user_models(models, s->db->arena, &s->user, err));
    GCOST_TRY(gcost_machines_of(s->options, s->db, gcost_probe_here, &named, err));
    if (gcost_is_for_bench(s->options, first_model(s), s->db))
        return gcost_time_bench_suite(s->options, &s->user, named, s->path, s->db, s->timings,
                                      s->notes, err);
    GCOST_TRY(gcost_refuse_bench_options(s->options, err));
    GCOST_TRY(start(s, named, err));
    GCOST_TRY(load_cases(s, err));
    GCOST_TRY(time_rounds(s, &all, err));
    GCOST_TRY(sum_up_rounds(s, &all, err));
    const char *folder = gcost_option_text(s->options, GCOST_OPT_KEEP);
    gcost_report_progress(s->options, "fitting", 1);
    /* The calibration is still worth having. */
    if (folder &&
        gcost_keep_timings(folder, &s->cases, s->timings, s->db->arena, s->notes, err) != GCOST_OK)
        gcost_strings_add(s->db->arena, s->notes, "The timings were not kept: %s.", err->message);
    return GCOST_OK;
}

gcost_status gcost_time_suite(const gcost_options *options, gcost_strings models, const char *path,
                              gcost_hwdb *db, gcost_suite_timings *timings, gcost_strings *notes,
                              gcost_error *err)
{
    *timings = (gcost_suite_timings){0};
    suite s = {options,
               path,
               db,
               notes,
               timings,
               .start_s = gcost_now_s(),
               .budget_s = gcost_option_real(options, GCOST_OPT_SECONDS, GCOST_USUAL_SECONDS)};
    gcost_error fault = {""};
    const gcost_status status = run_suite(&s, models, &fault);
    gcost_client_close(&s.client);
    gcost_client_close(&s.one_thread);
    gcost_close_user_models(&s.user);
    return status == GCOST_OK ? GCOST_OK : gcost_fail(err, status, "%s", fault.message);
}
