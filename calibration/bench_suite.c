/* Goes through the files in rounds, so that a slow spell touches one round of each. */
#include "calibration/bench_suite.h"

#include "base/options.h"
#include "base/quantile.h"
#include "base/system.h"
#include "calibration/bench.h"
#include "calibration/services.h"
#include "calibration/timed_cases.h"
#include "estimators/fit/rows.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* RUNS of a test in each round, of which one of decoding has DECODED tokens. */
enum { MOST_ROUNDS = 3, RUNS = 2, DECODED = 8, USER_PROMPT = 128, USER_DECODED = 16 };

static const double timing_share = 0.95; /* of the time; the rest is for the fit */

typedef GCOST_LIST(double) numbers;

/* One of llama-bench's commands. */
typedef struct {
    const gcost_model *model;
    const char *name;                   /* in a table */
    const gcost_suite_decoder *decoder; /* NULL for one of the user's */
    gcost_bench_request request;
    size_t first_row, row_count; /* none until it has run */
    bool failed;
} job;

typedef struct {
    const gcost_options *options;
    gcost_suite_timings *timings;
    gcost_strings *notes;
    gcost_arena *arena;
    gcost_bench bench;
    GCOST_LIST(job) jobs;
    gcost_timed_services services; /* one for each row, as are the samples */
    GCOST_LIST(numbers) samples_s;
    double start_s, budget_s;
    bool scales; /* some files are timed on one thread too */
} suite;

static gcost_status add_user_jobs(suite *s, const gcost_model *model, gcost_error *err)
{
    const int64_t prompt = gcost_option_integer(s->options, GCOST_OPT_PROMPT_TOKENS, USER_PROMPT);
    const int64_t later = gcost_option_integer(s->options, GCOST_OPT_NEW_TOKENS, 0) - 1;
    gcost_decoder decoder = {.model = model, .arena = s->arena};
    GCOST_TRY(gcost_open_decoder(&decoder, (gcost_load){0}, err));
    job next = {model, .request = {model->path, gcost_arena_printf(s->arena, "%" PRId64, prompt),
                                   .runs = RUNS, .cache = s->bench.cache}};
    GCOST_TRY(gcost_absolute_path(s->arena, model, &next.name, err));
    (void)gcost_push(s->arena, &s->jobs, next);
    next.request.prompts = NULL;
    next.request.depth = prompt;
    next.request.decoded = later < 0 ? USER_DECODED : later;
    if (later)
        (void)gcost_push(s->arena, &s->jobs, next);
    return gcost_arena_status(s->arena, err);
}

static gcost_status add_suite_jobs(suite *s, const gcost_suite_decoder *decoder, gcost_error *err)
{
    gcost_model *model = NULL;
    GCOST_TRY(gcost_open_suite_decoder(decoder->name, &model, err));
    if (!gcost_arena_own_model(s->arena, model))
        return gcost_out_of_memory(err);
    job next = {model,
                gcost_arena_printf(s->arena, GCOST_SUITE_PREFIX "%s", decoder->name),
                decoder,
                {NULL, decoder->shape->prompts, DECODED, .runs = RUNS, .cache = decoder->cache}};
    if (s->scales && decoder->shape->scales)
        next.request.threads = gcost_arena_printf(s->arena, "%d,1", s->bench.threads);
    (void)gcost_push(s->arena, &s->jobs, next);
    next.request.prompts = NULL;
    next.request.depth = decoder->shape->depth;
    if (next.request.depth)
        (void)gcost_push(s->arena, &s->jobs, next);
    return gcost_arena_status(s->arena, err);
}

/* A test from an empty cache is taken as one after a prompt of one token. */
static gcost_status add_row(suite *s, const job *j, const gcost_bench_test *test, gcost_error *err)
{
    gcost_fit_rows *rows = &s->timings->rows;
    const int64_t before = test->prompt ? test->prompt : j->request.depth;
    const gcost_timed_service service = {
        j->name,
        {GCOST_STATIC_BATCH, 1, before > 0 ? before : 1, test->decoded + 1},
        test->prompt ? GCOST_FIRST_TOKEN_TIME : GCOST_NEXT_TOKEN_TIME};
    gcost_target target;
    GCOST_TRY(gcost_bench_target(&s->bench, test->threads, j->request.cache, &target, err));
    GCOST_TRY(gcost_fit_add_service(s->arena, rows, j->model, &target, service.load, service.which,
                                    1, err));
    gcost_fit_row *row = &rows->at[rows->count - 1];
    row->family = row->graph = service.model;
    row->weight = j->decoder ? 1 : GCOST_USER_MODEL_WEIGHT;
    (void)gcost_push(s->arena, &s->services, service);
    (void)gcost_push(s->arena, &s->samples_s, (numbers){0});
    if (j->decoder)
        return gcost_arena_status(s->arena, err);
    const gcost_coefficients so_far = gcost_coefficients_of(&target, GCOST_TIER_COUNT);
    const gcost_user_timing own = {gcost_arena_string(s->arena, j->model->name),
                                   gcost_arena_printf(s->arena, "%s token after %" PRId64,
                                                      test->prompt ? "first" : "each", before),
                                   .before_s = exp(gcost_predict_row(row, &so_far, NULL)),
                                   .row = rows->count - 1};
    return gcost_push(s->arena, &s->timings->user, own) ? GCOST_OK : gcost_out_of_memory(err);
}

static gcost_status run_job(suite *s, job *j, gcost_error *err)
{
    gcost_bench_output output;
    if (j->decoder)
        GCOST_TRY(gcost_bench_file(&s->bench, j->decoder, &j->request.path, err));
    GCOST_TRY(gcost_run_bench(&s->bench, j->request, &output, err));
    const bool fresh = !j->row_count;
    j->first_row = fresh ? s->timings->rows.count : j->first_row;
    for (size_t i = 0; i < output.tests.count && (fresh || i < j->row_count); i++) {
        const gcost_bench_test *test = &output.tests.at[i];
        if (fresh)
            GCOST_TRY(add_row(s, j, test, err));
        j->row_count += fresh;
        for (size_t k = 0; k < test->samples.seconds.count; k++)
            (void)gcost_push(s->arena, &s->samples_s.at[j->first_row + i],
                             test->samples.seconds.at[k] / fmax(1, (double)test->decoded));
    }
    return gcost_arena_status(s->arena, err);
}

/* The user's models run once whatever the time, and must work. A build may lack one of the suite's
 * types, and a later failure leaves the timings so far. */
static gcost_status time_rounds(suite *s, gcost_error *err)
{
    for (size_t i = 0; i < MOST_ROUNDS * s->jobs.count; i++) {
        job *j = &s->jobs.at[i % s->jobs.count];
        const bool needed = !j->decoder && i < s->jobs.count;
        const double share = (gcost_now_s() - s->start_s) / s->budget_s / timing_share;
        if (share > 1 && !needed && s->services.count)
            break;
        gcost_report_progress(
            s->options,
            gcost_arena_printf(s->arena, "round %zu: %s", i / s->jobs.count + 1, j->model->name),
            fmin(fmax(share, (double)i / (double)(MOST_ROUNDS * s->jobs.count)), 1));
        const gcost_status status = j->failed ? GCOST_OK : run_job(s, j, err);
        if (status == GCOST_OK)
            continue;
        gcost_error_prefix(err, "%s: ", j->model->name);
        if (needed || s->arena->failed || !s->services.count)
            return status;
        j->failed = true;
        gcost_strings_add(s->arena, s->notes, "Left out: %s.", err->message);
    }
    return GCOST_OK;
}

/* A neighbour on the machine only ever adds time, so each test gets its lower quartile. */
static gcost_status sum_up(suite *s, gcost_error *err)
{
    gcost_suite_timings *timings = s->timings;
    numbers deviations = {0};
    for (size_t i = 0; i < timings->rows.count; i++) {
        const numbers *own = &s->samples_s.at[i];
        const double median_s = gcost_quantile(own->at, own->count, 0.5);
        timings->rows.at[i].measured_s = gcost_quantile(own->at, own->count, 0.25);
        for (size_t k = 0; k < own->count; k++)
            (void)gcost_push(s->arena, &deviations, fabs(own->at[k] / median_s - 1));
    }
    for (size_t i = 0; i < timings->user.count; i++)
        timings->user.at[i].measured_s = timings->rows.at[timings->user.at[i].row].measured_s;
    double done = 0, all = 0;
    for (size_t i = 0; i < s->jobs.count; i++) {
        all += s->jobs.at[i].decoder != NULL;
        done += s->jobs.at[i].decoder && s->jobs.at[i].row_count;
    }
    GCOST_TRY(gcost_arena_status(s->arena, err));
    timings->conditions = (gcost_conditions){
        .noise = gcost_saved_fraction(gcost_quantile(deviations.at, deviations.count, 0.5)),
        .suite_share = gcost_saved_fraction(fmax(done, 1) / all)};
    return GCOST_OK;
}

static gcost_status run_suite(suite *s, const gcost_user_models *user, const char *path,
                              gcost_error *err)
{
    gcost_bench *bench = &s->bench;
    if (bench->machine.device)
        GCOST_TRY(gcost_adopt_known_sheet(bench->db, &bench->machine, err));
    GCOST_TRY(gcost_bench_target(bench, bench->threads, GCOST_AS_STORED, &s->timings->target, err));
    s->timings->version = bench->version;
    s->scales = !bench->choice.request.threads && s->timings->target.threads > 1;
    GCOST_TRY(gcost_prepare_files(s->options, path, bench->db, s->timings->target, s->scales, false,
                                  err));
    for (size_t i = 0; i < user->models.count; i++)
        GCOST_TRY(add_user_jobs(s, user->models.at[i], err));
    for (size_t i = 0; i < gcost_suite_decoder_count; i++)
        GCOST_TRY(add_suite_jobs(s, &gcost_suite_decoders[i], err));
    GCOST_TRY(time_rounds(s, err));
    GCOST_TRY(sum_up(s, err));
    const char *folder = gcost_option_text(s->options, GCOST_OPT_KEEP);
    gcost_report_progress(s->options, "fitting", 1);
    /* The calibration is still worth having. */
    if (folder &&
        gcost_keep_services(folder, &s->services, s->timings, s->arena, s->notes, err) != GCOST_OK)
        gcost_strings_add(s->arena, s->notes, "The timings were not kept: %s.", err->message);
    return GCOST_OK;
}

gcost_status gcost_time_bench_suite(const gcost_options *options, const gcost_user_models *user,
                                    gcost_machines named, const char *path, gcost_hwdb *db,
                                    gcost_suite_timings *timings, gcost_strings *notes,
                                    gcost_error *err)
{
    suite s = {options,
               timings,
               notes,
               db->arena,
               .start_s = gcost_now_s(),
               .budget_s = gcost_option_real(options, GCOST_OPT_SECONDS, GCOST_USUAL_SECONDS)};
    for (size_t i = 0; i < user->models.count; i++)
        GCOST_TRY(gcost_check_for_bench(user->models.at[i], err));
    gcost_status status = gcost_open_bench(options, user->models.count ? user->models.at[0] : NULL,
                                           named, db, notes, &s.bench, err);
    if (status == GCOST_OK)
        status = run_suite(&s, user, path, err);
    gcost_close_bench(&s.bench);
    return status;
}
