/* Published measurements of serving engines, and of their all-reduce. */
#include "calibration/builtin/study.h"
#include "calibration/services.h"
#include "ir/description.h"
#include "parser/open.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* A sweep's rows share their model's and their source's quirks, so all of one count for no more
 * than this many independent ones. A first token's wait under load depends on how the client
 * started. */
static const double sweep_rows = 12, waiting_weight = 0.3;

/* What one timing of an all-reduce counts for. */
static const double exchange_weight = 0.1;

typedef struct {
    study *s;
    gcost_csv csv;
    const gcost_csv_row *row;
    gcost_map models;
} reader;

static const char *text(const reader *r, const char *column)
{
    return gcost_csv_text(&r->csv, r->row, column);
}

static bool is(const reader *r, const char *column, const char *value)
{
    return strcmp(text(r, column), value) == 0;
}

/* At least 1: a test of decoding alone has no prompt, and one of prefill no new tokens. */
static int64_t count(const reader *r, const char *column)
{
    double value = 1;
    (void)gcost_csv_number(&r->csv, r->row, column, &value, NULL);
    return (int64_t)fmax(value, 1);
}

static void close_model(void *model)
{
    gcost_model_close(model);
}

static gcost_status open_model(reader *r, gcost_model **model, gcost_error *err)
{
    gcost_arena *arena = r->s->db.arena;
    const char *name = text(r, "model"), *slash = strrchr(r->csv.path, '/');
    *model = gcost_map_get(&r->models, name);
    if (*model)
        return GCOST_OK;
    const int folder = slash && *name != '/' ? (int)(slash + 1 - r->csv.path) : 0;
    GCOST_TRY(gcost_parse_path(gcost_arena_printf(arena, "%.*s%s", folder, r->csv.path, name),
                               model, err));
    if (gcost_arena_own(arena, *model, close_model))
        (void)gcost_map_put(arena, &r->models, name, *model);
    if (!arena->failed && !(*model)->description)
        return gcost_fail(err, GCOST_BAD_OPTION, "%s is no config or GGUF file", name);
    return gcost_arena_status(arena, err);
}

static gcost_status read_target(reader *r, const char *runtime, gcost_target *target,
                                gcost_error *err)
{
    const gcost_device *device = NULL;
    GCOST_TRY(gcost_hwdb_device(&r->s->db, text(r, "device"), &device, err));
    GCOST_TRY(gcost_hwdb_target(&r->s->db, (gcost_machine){device}, runtime, target, err));
    target->gpus = (int)count(r, "gpus");
    target->threads = *text(r, "threads") ? (int)count(r, "threads") : 0;
    if (*text(r, "precision"))
        GCOST_TRY(gcost_parse_precision(text(r, "precision"), &target->precision, err));
    if (*text(r, "kv_precision"))
        GCOST_TRY(gcost_parse_precision(text(r, "kv_precision"), &target->kv_precision, err));
    return gcost_target_check(target, err);
}

/* Models of the same sizes are held out together, whatever their names. */
static const char *family_of(gcost_arena *arena, const gcost_description *model)
{
    return gcost_arena_printf(arena, "%" PRId64 "x%" PRId64 "/%" PRId64 "/%" PRId64,
                              model->main.layer_count, model->main.hidden_size,
                              model->main.kv_heads, model->main.experts);
}

/* An offline run's rate is for as many requests as fit, which only a prediction can tell. */
static gcost_status count_requests(const gcost_model *model, const gcost_target *target,
                                   gcost_load load, double *requests, gcost_error *err)
{
    gcost_arena scratch = {0};
    gcost_decoder decoder = {.model = model, .arena = &scratch};
    gcost_service service = {.timetable.requests = load.requests};
    const gcost_status status = load.kind == GCOST_OFFLINE
                                    ? gcost_serve_load(&decoder, target, load, &service, err)
                                    : GCOST_OK;
    *requests = (double)service.timetable.requests;
    gcost_arena_free(&scratch);
    return status;
}

static gcost_status add_service_row(reader *r, gcost_error *err)
{
    study *s = r->s;
    gcost_model *model = NULL;
    gcost_target target;
    double value = 0, requests = 0;
    GCOST_TRY(read_target(r, text(r, "runtime"), &target, err));
    if (target.device->kind != s->kind || !gcost_is_engine(gcost_engine_of(&target)))
        return GCOST_OK;
    GCOST_TRY(open_model(r, &model, err));
    GCOST_TRY(gcost_csv_number(&r->csv, r->row, "value", &value, err));
    const bool offline = is(r, "load", "offline");
    const gcost_load load = {offline                   ? GCOST_OFFLINE
                             : is(r, "load", "closed") ? GCOST_CLOSED_LOOP
                                                       : GCOST_STATIC_BATCH,
                             offline ? 0 : count(r, "concurrency"), count(r, "prompt_tokens"),
                             count(r, "new_tokens")};
    GCOST_TRY(count_requests(model, &target, load, &requests, err));
    const struct {
        const char *name;
        gcost_service_time which;
        double seconds;
    } metrics[] = {
        {"ttft_ms", GCOST_FIRST_TOKEN_TIME, value / 1e3},
        {"tpot_ms", GCOST_NEXT_TOKEN_TIME, value / 1e3},
        {"request_ms", GCOST_REQUEST_TIME, value / 1e3},
        {"prompt_tokens_per_s", GCOST_FIRST_TOKEN_TIME,
         requests * (double)load.prompt_tokens / value},
        {"output_tokens_per_s", GCOST_REQUEST_TIME, requests * (double)load.new_tokens / value}};
    size_t at = 0;
    while (at < GCOST_COUNT_OF(metrics) && !is(r, "metric", metrics[at].name))
        at++;
    if (at == GCOST_COUNT_OF(metrics))
        return gcost_fail(err, GCOST_BAD_OPTION, "metric: '%.60s' is not known", text(r, "metric"));
    GCOST_TRY(gcost_fit_add_service(s->db.arena, &s->rows, model, &target, load, metrics[at].which,
                                    metrics[at].seconds, err));
    gcost_fit_row *row = &s->rows.at[s->rows.count - 1];
    row->family = row->graph = family_of(s->db.arena, model->description);
    row->source = text(r, "source");
    row->version = text(r, "version");
    (void)gcost_push(s->db.arena, &s->origins,
                     (origin){row->source, row->family, row->waits ? waiting_weight : 1,
                              .metric = metrics[at].name, .line = r->row->line});
    return gcost_arena_status(s->db.arena, err);
}

static gcost_status add_exchange_row(reader *r, gcost_error *err)
{
    study *s = r->s;
    gcost_target target;
    double microseconds = 0;
    if (is(r, "mode", "nccl-tests"))
        return GCOST_OK; /* engines have kernels of their own */
    GCOST_TRY(read_target(r, text(r, "library"), &target, err));
    GCOST_TRY(gcost_csv_number(&r->csv, r->row, "time_us", &microseconds, err));
    const gcost_work work = {GCOST_WORK_COPY, GCOST_ALL_REDUCE, .devices = target.gpus};
    gcost_kernel kernel = {&work, GCOST_KERNEL_SEQUENTIAL, GCOST_FLOAT16,
                           .written_bytes = (double)count(r, "bytes"), .runs = 1};
    const gcost_plan plan = {.kernels = {&kernel, 1},
                             .certainty = GCOST_EXACT,
                             .lone_kernel = true,
                             .burst = true,
                             .replayed = true};
    GCOST_TRY(gcost_fit_add_plan(s->db.arena, &s->rows, &plan, &target, microseconds / 1e6, err));
    s->rows.at[s->rows.count - 1].lone_kernel = true;
    (void)gcost_push(s->db.arena, &s->origins,
                     (origin){"all-reduce", "", exchange_weight, .line = r->row->line});
    return gcost_arena_status(s->db.arena, err);
}

static void weigh_sweeps(study *s, size_t first)
{
    gcost_map sizes = {0};
    double **size_of = gcost_new_array(s->db.arena, double *, s->rows.count + 1);
    for (size_t i = first; !s->db.arena->failed && i < s->rows.count; i++) {
        const gcost_fit_row *row = &s->rows.at[i];
        const char *key =
            gcost_arena_printf(s->db.arena, "%s %s %s %s %d", row->source, row->family,
                               row->target.device->id, row->target.runtime->id, row->waits);
        size_of[i] = gcost_map_get(&sizes, key);
        if (!size_of[i])
            (void)gcost_map_put(s->db.arena, &sizes, key,
                                size_of[i] = gcost_new(s->db.arena, double));
        if (size_of[i])
            ++*size_of[i];
    }
    for (size_t i = first; !s->db.arena->failed && i < s->rows.count; i++)
        s->origins.at[i].weight *= fmin(1, sqrt(sweep_rows / *size_of[i]));
}

gcost_status add_serving_table(study *s, const char *path, gcost_error *err)
{
    reader r = {s};
    const size_t first = s->rows.count;
    GCOST_TRY(gcost_csv_read(s->db.arena, path, "device", &r.csv, err));
    const bool exchanges = gcost_csv_has(&r.csv, "time_us");
    for (size_t i = 0; i < r.csv.rows.count; i++) {
        r.row = &r.csv.rows.at[i];
        const gcost_status status = (exchanges ? add_exchange_row : add_service_row)(&r, err);
        if (status != GCOST_OK)
            return gcost_error_prefix(err, "%s:%zu: ", path, r.row->line), status;
    }
    if (!exchanges)
        weigh_sweeps(s, first);
    return gcost_arena_status(s->db.arena, err);
}
