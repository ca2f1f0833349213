/* Published measurements of serving engines, and of their all-reduce. */
#include "calibration/builtin/study.h"
#include "calibration/service_table.h"
#include "calibration/services.h"

#include <math.h>
#include <string.h>

/* A sweep's rows share their model's and their source's quirks, so all of one count for no more
 * than this many independent ones. A first token's wait under load depends on how the client
 * started. */
static const double sweep_rows = 12, waiting_weight = 0.3;

/* What one timing of an all-reduce counts for. Over PCIe and beyond two GPUs, it mostly times one
 * host's switches. */
static const double exchange_weight = 0.1, switched_exchange_weight = 0.01;

/* Published sweeps repeat each engine's quirks, so a row counts for less than a model's timing. */
static const double published_weight = 0.3;

typedef struct {
    study *s;
    gcost_service_reader rows;
} reader;

static const char *text(const reader *r, const char *column)
{
    return gcost_cell_text(&r->rows.at, column, "");
}

static gcost_status add_service_row(reader *r, gcost_error *err)
{
    study *s = r->s;
    gcost_target target;
    GCOST_TRY(gcost_read_service_target(&r->rows, &target, err));
    if (target.device->kind != s->kind || !gcost_is_engine(gcost_engine_of(&target)))
        return GCOST_OK;
    GCOST_TRY(gcost_read_service(&r->rows, &target, &s->rows, err));
    gcost_fit_row *row = &s->rows.at[s->rows.count - 1];
    const double weight = s->kind == GCOST_GPU ? published_weight : 1;
    row->graph = row->family;
    (void)gcost_push(s->db.arena, &s->origins,
                     (origin){row->source, row->family, weight * (row->waits ? waiting_weight : 1),
                              .metric = text(r, "metric"), .line = r->rows.at.row->line});
    return gcost_arena_status(s->db.arena, err);
}

static gcost_status add_exchange_row(reader *r, gcost_error *err)
{
    study *s = r->s;
    gcost_target target;
    double microseconds = 0, bytes = 1;
    if (strcmp(text(r, "mode"), "nccl-tests") == 0)
        return GCOST_OK; /* engines have kernels of their own */
    r->rows.at.defaults.runtime = text(r, "library");
    GCOST_TRY(gcost_read_service_target(&r->rows, &target, err));
    GCOST_TRY(gcost_cell_count(&r->rows.at, "bytes", 1, INFINITY, &bytes, err));
    GCOST_TRY(
        gcost_csv_number(&r->rows.at.table->csv, r->rows.at.row, "time_us", &microseconds, err));
    const gcost_work work = {GCOST_WORK_COPY, GCOST_ALL_REDUCE, .devices = target.gpus};
    gcost_kernel kernel = {&work, GCOST_KERNEL_SEQUENTIAL, GCOST_FLOAT16, .written_bytes = bytes,
                           .runs = 1};
    const gcost_plan plan = {.kernels = {&kernel, 1},
                             .certainty = GCOST_EXACT,
                             .lone_kernel = true,
                             .burst = true,
                             .replayed = true};
    GCOST_TRY(gcost_fit_add_plan(s->db.arena, &s->rows, &plan, &target, microseconds / 1e6, err));
    s->rows.at[s->rows.count - 1].lone_kernel = true;
    const bool switched =
        target.gpus > 2 && gcost_link_of((gcost_machine){target.device}).kind == GCOST_PCIE;
    (void)gcost_push(s->db.arena, &s->origins,
                     (origin){"all-reduce", "",
                              switched ? switched_exchange_weight : exchange_weight,
                              .line = r->rows.at.row->line});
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
    gcost_timing_table table = {0};
    reader r = {s, {{&s->db, .table = &table}}};
    const size_t first = s->rows.count;
    GCOST_TRY(gcost_csv_read(s->db.arena, path, "device", &table.csv, err));
    const bool exchanges = gcost_csv_has(&table.csv, "time_us");
    for (size_t i = 0; i < table.csv.rows.count; i++) {
        r.rows.at.row = &table.csv.rows.at[i];
        const gcost_status status = (exchanges ? add_exchange_row : add_service_row)(&r, err);
        if (status != GCOST_OK)
            return gcost_error_prefix(err, "%s:%zu: ", path, r.rows.at.row->line), status;
    }
    if (!exchanges)
        weigh_sweeps(s, first);
    return gcost_arena_status(s->db.arena, err);
}
