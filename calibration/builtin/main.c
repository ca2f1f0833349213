/* Fits the built-in coefficients to published and our own measurements, and cross-validates them.
 * The held-out predictions go to standard output as CSV. */
#include "calibration/builtin/study.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char usage[] =
    "usage: graphcost-fit -k gpu|cpu [-d DEVICE.yaml]... [-t TABLE.csv]... [-K FOLDER]\n"
    "                     [-e -s TABLE.csv... | -T] [-b family,graph,device,runtime] [-w FOLDER]\n"
    "  -t  timings of models, on built-in devices or those that -d describes\n"
    "  -e  fit serving engines, to the tables that each -s names\n"
    "  -T  fit training, to the steps in the tables that follow\n"
    "  -K  the published tables of single kernels    -b  hold out by these alone\n"
    "  -w  write the fitted files there; without it, only cross-validate\n";

/* A runtime on a device that has few rows weighs as much as if it had this many, within a limit. */
static const double usual_rows = 12, most_weight = 3;

/* Each of the suite's graphs is timed at two thread counts. */
static const double suite_weight = 0.5;

static double weight_of(const gcost_fit_rows *rows, const gcost_fit_row *row)
{
    double peers = 0;
    for (size_t i = 0; i < rows->count; i++)
        peers += rows->at[i].target.device == row->target.device &&
                 rows->at[i].target.runtime == row->target.runtime;
    return row->weight * fmin(fmax(usual_rows / peers, 1), most_weight);
}

/* One source times a step at many batches, which err alike. Together they count as this many. */
static const double most_repeats = 3;

static double share_of_repeats(const gcost_fit_rows *rows, const gcost_fit_row *row)
{
    double repeats = 0;
    for (const gcost_fit_row *other = rows->at; other < rows->at + rows->count; other++)
        repeats += other->target.device == row->target.device &&
                   other->workload.precision == row->workload.precision &&
                   strcmp(other->graph, row->graph) == 0;
    return fmin(most_repeats / repeats, 1);
}

static gcost_status add_table(study *s, const char *path, gcost_error *err)
{
    gcost_timing_table table;
    GCOST_TRY(gcost_read_timings(&s->db, path, (gcost_table_defaults){0}, &table, err));
    for (size_t i = 0; i < table.rows.count; i++) {
        if (table.rows.at[i].target.device->kind != s->kind ||
            gcost_is_step(table.rows.at[i].workload.sort) != (s->scope == GCOST_FIT_STEPS))
            continue;
        const gcost_csv_row *line = &table.csv.rows.at[i];
        const char *source = gcost_csv_text(&table.csv, line, "source");
        origin from = {*source ? source : "suite", gcost_csv_text(&table.csv, line, "graph"),
                       weight_of(&table.rows, &table.rows.at[i]) * (*source ? 1 : suite_weight)};
        if (s->scope == GCOST_FIT_STEPS)
            from.weight *= share_of_repeats(&table.rows, &table.rows.at[i]);
        (void)gcost_push(s->db.arena, &s->rows, table.rows.at[i]);
        (void)gcost_push(s->db.arena, &s->origins, from);
    }
    return gcost_arena_status(s->db.arena, err);
}

static void print_row(const study *s, const char *by, size_t index, const gcost_fit_row *row,
                      double spread)
{
    const origin *from = &s->origins.at[index];
    printf("%s,%s,%s,%s,%s,%s,%s,%s,%s,%.0f,%d,%.6g,%.6g,%.6g,%.6g,%.6g,%s,%.3f", by, from->source,
           from->graph, row->family ? row->family : "", row->target.device->id,
           gcost_device_kind_names[row->target.device->kind], row->target.runtime->id,
           gcost_precision_names[row->workload.precision],
           row->target.channels_last ? "nhwc" : "nchw", row->workload.batch, row->target.threads,
           1e3 * row->measured_s, 1e3 * row->predicted_s, 1e3 * row->predicted_s / spread,
           1e3 * row->predicted_s * spread, 1e3 * row->roofline_s,
           gcost_evidence_names[row->evidence], row->workload.host_share);
    for (int kind = 0; kind < GCOST_KERNEL_CLASS_COUNT; kind++)
        printf(",%.3f", row->workload.class_s[kind] / row->predicted_s);
    printf(",%s,%d,%zu\n", from->metric ? from->metric : "", row->waits, from->line);
}

/* Rows held out by "nothing" are those of the final fit. */
static void print_results(const study *s)
{
    printf("held_out_by,source,graph,family,device,kind,runtime,precision,layout,batch,threads,"
           "measured_ms,predicted_ms,low_ms,high_ms,roofline_ms,evidence,host");
    for (int kind = 0; kind < GCOST_KERNEL_CLASS_COUNT; kind++)
        printf(",%s", gcost_kernel_class_names[kind]);
    puts(",metric,waits,line");
    for (size_t i = 0; i < s->results.count; i++) {
        const held_out *result = &s->results.at[i];
        print_row(s, scheme_names[result->scheme], result->index, &result->row,
                  spread_without(s, result));
    }
    for (size_t i = 0; i < s->rows.count; i++)
        print_row(s, "nothing", i, &s->rows.at[i], 1);
}

/* A file for each scope, so that a prediction parses only those of its device. */
static gcost_status write_scope(study *s, const gcost_fitted *fitted, const char *scope,
                                const char *folder, gcost_error *err)
{
    gcost_arena *arena = s->db.arena;
    gcost_fitted own = {0};
    for (size_t i = 0; i < fitted->count; i++)
        if (strcmp(fitted->at[i].scope, scope) == 0)
            (void)gcost_push(arena, &own, fitted->at[i]);
    const char *prefix = s->scope == GCOST_FIT_ENGINES ? GCOST_ENGINES_PREFIX
                         : s->scope == GCOST_FIT_STEPS ? GCOST_TRAINING_PREFIX
                                                       : "";
    for (size_t i = 0; i < own.count; i++)
        own.at[i].scope = gcost_arena_printf(arena, "%s%s", prefix, scope);
    const char *text, *path = gcost_arena_printf(arena, "%s/%s.yaml", folder, scope);
    GCOST_TRY(gcost_fitted_yaml(arena, &own, &text, err));
    FILE *file = fopen(path, "w");
    if (file)
        fputs(text, file);
    return file && fclose(file) == 0
               ? GCOST_OK
               : gcost_fail(err, GCOST_IO, "cannot write %s: %s", path, strerror(errno));
}

static void fit_engines(study *s)
{
    s->scope = GCOST_FIT_ENGINES;
    s->db.unfitted = false;
    s->db.engines_unfitted = true;
}

static void fit_steps(study *s)
{
    s->scope = GCOST_FIT_STEPS;
    s->db.unfitted = false;
    s->db.steps_unfitted = true;
}

static gcost_status run(study *s, int argc, char **argv, gcost_error *err)
{
    const char *by = "family,graph,device,runtime", *folder = NULL;
    for (int option; (option = getopt(argc, argv, "b:d:ek:K:s:Tt:w:")) != -1;) {
        if (option == 'b')
            by = optarg;
        else if (option == 'w')
            folder = optarg;
        else if (option == 'k')
            s->kind = strcmp(optarg, gcost_device_kind_names[GCOST_CPU]) ? GCOST_GPU : GCOST_CPU;
        else if (option == 'e')
            fit_engines(s);
        else if (option == 'T')
            fit_steps(s);
        else if (option == 's')
            GCOST_TRY(add_serving_table(s, optarg, err));
        else if (option == 'K')
            GCOST_TRY(add_kernel_tables(s, optarg, err));
        else if (option == 'd')
            GCOST_TRY(gcost_hwdb_add_file(&s->db, optarg, NULL, err));
        else if (option == 't')
            GCOST_TRY(add_table(s, optarg, err));
        else
            return gcost_fail(err, GCOST_BAD_OPTION, "%s", usage);
    }
    if (optind != argc || !s->rows.count)
        return gcost_fail(err, GCOST_BAD_OPTION, "%s", usage);
    for (size_t i = 0; i < s->rows.count; i++)
        s->rows.at[i].weight = s->origins.at[i].weight;
    for (scheme how = 0; how < SCHEME_COUNT; how++)
        if (strstr(by, scheme_names[how]))
            GCOST_TRY(cross_validate(s, how, err));
    gcost_fitted fitted;
    GCOST_TRY(gcost_fit(s->db.arena, &s->rows, s->scope, &fitted, err));
    set_spreads(s, &fitted);
    print_results(s);
    gcost_hwdb built_in = {.arena = s->db.arena};
    for (size_t i = 0; folder && i < fitted.count; i++) {
        const gcost_device *device = fitted.at[i].device;
        if (!device || gcost_hwdb_device(&built_in, device->id, &device, NULL) == GCOST_OK)
            GCOST_TRY(write_scope(s, &fitted, fitted.at[i].scope, folder, err));
    }
    return GCOST_OK;
}

int main(int argc, char **argv)
{
    gcost_arena arena = {0};
    gcost_error err;
    study s = {.db = {.arena = &arena, .unfitted = true}, .scope = GCOST_FIT_EVERYTHING};
    const gcost_status status = run(&s, argc, argv, &err);
    if (status != GCOST_OK)
        fprintf(stderr, "%s\n", err.message);
    gcost_arena_free(&arena);
    return status != GCOST_OK;
}
