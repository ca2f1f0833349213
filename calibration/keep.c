/* Saves the suite's graphs and timings as a table that `calibrate --from` reads. */
#include "base/buffer.h"
#include "base/file.h"
#include "calibration/save.h"
#include "calibration/timed_cases.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FIRST_COLUMNS "graph,device,runtime,version,precision,threads,batch,lone_kernel,latency_ms"
#define SERVICE_COLUMNS "model,device,runtime,version,kv_precision,threads,prompt_tokens,new_tokens"

static const char *inside(gcost_arena *arena, const char *folder, const char *name)
{
    return gcost_arena_printf(arena, "%s/%s", folder, name);
}

static bool begins_with(const char *path, const unsigned char *bytes, size_t size)
{
    FILE *file = fopen(path, "rb");
    size_t same = 0;
    while (file && same < size && getc(file) == bytes[same])
        same++;
    if (file)
        (void)fclose(file);
    return same == size;
}

static gcost_status refuse_stranger(const char *path, gcost_error *err)
{
    return gcost_fail(err, GCOST_BAD_OPTION,
                      "--keep: %s is not this suite's, and is not replaced. Give another folder",
                      path);
}

gcost_status gcost_keep_open(const char *folder, gcost_hwdb *db, gcost_error *err)
{
    const char *table = inside(db->arena, folder, "timings.csv");
    if (access(table, F_OK) == 0 &&
        !begins_with(table, (const unsigned char *)FIRST_COLUMNS, strlen(FIRST_COLUMNS)) &&
        !begins_with(table, (const unsigned char *)SERVICE_COLUMNS, strlen(SERVICE_COLUMNS)))
        return refuse_stranger(table, err);
    gcost_device_file file;
    return gcost_device_file_open(db->arena, inside(db->arena, folder, "device.yaml"), db, &file,
                                  err);
}

gcost_status gcost_keep_device(const char *folder, const gcost_hwdb *db,
                               const gcost_fitted *planned, gcost_error *err)
{
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        return gcost_fail(err, GCOST_IO, "--keep: cannot make %s: %s", folder, strerror(errno));
    return gcost_save_device_file(inside(db->arena, folder, "device.yaml"), db, planned, false,
                                  false, err);
}

gcost_status gcost_keep_graph(const char *folder, const char *name, const void *bytes, size_t size,
                              gcost_arena *arena, gcost_error *err)
{
    const char *path = inside(arena, folder, name);
    struct stat about;
    if (stat(path, &about) != 0)
        return gcost_write_whole(path, bytes, size, err);
    return (size_t)about.st_size == size && begins_with(path, bytes, size)
               ? GCOST_OK
               : refuse_stranger(path, err);
}

/* To six places, in whole numbers, so that the locale's decimal mark plays no part. */
static void print_number(gcost_buffer *out, double value)
{
    const int64_t millionths = llround(value * 1e6);
    gcost_buffer_print(out, ",%" PRId64 ".%06" PRId64, millionths / 1000000, millionths % 1000000);
}

static void print_cell(gcost_buffer *out, const char *before, const char *text)
{
    const char *quote = strpbrk(text, ",;\"\r\n") ? "\"" : "";
    gcost_buffer_print(out, "%s%s", before, quote);
    for (; *text; text++)
        gcost_buffer_print(out, "%s%c", *text == '"' ? "\"" : "", *text);
    gcost_buffer_print(out, "%s", quote);
}

static void print_text(gcost_buffer *out, const char *text)
{
    print_cell(out, ",", text);
}

static void print_row(gcost_buffer *out, const gcost_timed_case *timed,
                      const gcost_suite_timings *timings)
{
    const gcost_fit_row *row = &timings->rows.at[timed->row];
    const gcost_target *target = &row->target;
    print_cell(out, "", timed->file_name);
    print_text(out, target->instance ? target->instance->id : target->device->id);
    print_text(out, target->runtime->id);
    print_text(out, timings->version);
    print_text(out, target->precision ? gcost_precision_names[target->precision] : "");
    gcost_buffer_print(out, ",%d,", target->threads);
    if (timed->batch)
        gcost_buffer_print(out, "%" PRId64, timed->batch);
    gcost_buffer_print(out, ",%d", row->lone_kernel);
    print_number(out, 1e3 * row->measured_s);
    print_number(out, timings->conditions.noise);
    print_number(out, timings->conditions.core_wait);
    print_number(out, timings->conditions.suite_share);
    print_number(out, row->weight);
    print_text(out, target->channels_last ? "nhwc" : "");
    print_text(out, timed->user ? timed->user->flags : "");
    print_text(out, row->replay ? "replay" : "");
    gcost_buffer_print(out, "\n");
}

/* An earlier table becomes the first of timings-1.csv, timings-2.csv... that is free. */
static gcost_status set_aside(const char *folder, const char *table, gcost_arena *arena,
                              gcost_strings *notes, gcost_error *err)
{
    if (access(table, F_OK) != 0)
        return GCOST_OK;
    const char *aside = table;
    for (int i = 1; access(aside, F_OK) == 0; i++)
        aside = gcost_arena_printf(arena, "%s/timings-%d.csv", folder, i);
    if (rename(table, aside) != 0)
        return gcost_fail(err, GCOST_IO, "cannot rename %s: %s", table, strerror(errno));
    gcost_strings_add(arena, notes, "The earlier timings are now in %s.", aside);
    return GCOST_OK;
}

/* Frees the table. */
static gcost_status save_table(const char *folder, gcost_buffer *table, gcost_arena *arena,
                               gcost_strings *notes, gcost_error *err)
{
    const char *path = inside(arena, folder, "timings.csv");
    gcost_status status =
        table->failed ? gcost_out_of_memory(err) : set_aside(folder, path, arena, notes, err);
    if (status == GCOST_OK)
        status = gcost_write_whole(path, table->data, table->size, err);
    free(table->data);
    return status;
}

gcost_status gcost_keep_timings(const char *folder, const gcost_timed_cases *cases,
                                const gcost_suite_timings *timings, gcost_arena *arena,
                                gcost_strings *notes, gcost_error *err)
{
    gcost_buffer table = {0};
    gcost_buffer_print(
        &table, FIRST_COLUMNS
        ",timing_noise,core_wait,suite_share,fit_weight,layout,input_flags,includes\n");
    for (size_t i = 0; i < cases->count; i++)
        print_row(&table, &cases->at[i], timings);
    return save_table(folder, &table, arena, notes, err);
}

gcost_status gcost_keep_services(const char *folder, const gcost_timed_services *services,
                                 const gcost_suite_timings *timings, gcost_arena *arena,
                                 gcost_strings *notes, gcost_error *err)
{
    gcost_buffer table = {0};
    gcost_buffer_print(&table,
                       SERVICE_COLUMNS ",metric,value,timing_noise,suite_share,fit_weight\n");
    for (size_t i = 0; i < services->count; i++) {
        const gcost_timed_service *service = &services->at[i];
        const gcost_fit_row *row = &timings->rows.at[i];
        const gcost_target *target = &row->target;
        print_cell(&table, "", service->model);
        print_text(&table, target->instance ? target->instance->id : target->device->id);
        print_text(&table, target->runtime->id);
        print_text(&table, timings->version);
        print_text(&table, target->kv_precision ? gcost_precision_names[target->kv_precision] : "");
        gcost_buffer_print(&table, ",%d,%" PRId64 ",%" PRId64, target->threads,
                           service->load.prompt_tokens, service->load.new_tokens);
        print_text(&table, service->which == GCOST_FIRST_TOKEN_TIME ? GCOST_FIRST_TOKEN_METRIC
                                                                    : GCOST_NEXT_TOKEN_METRIC);
        print_number(&table, 1e3 * row->measured_s);
        print_number(&table, timings->conditions.noise);
        print_number(&table, timings->conditions.suite_share);
        print_number(&table, row->weight);
        gcost_buffer_print(&table, "\n");
    }
    return save_table(folder, &table, arena, notes, err);
}
