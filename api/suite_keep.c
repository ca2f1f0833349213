/* Saves the suite's graphs and timings as a table that `calibrate --from` reads. */
#include "api/suite_cases.h"
#include "runner/common/wire.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

gcost_status gcost_keep_file(const char *folder, const char *name, const void *bytes, size_t size,
                             gcost_arena *arena, gcost_error *err)
{
    const char *path = gcost_arena_printf(arena, "%s/%s", folder, name);
    FILE *file = mkdir(folder, 0777) == 0 || errno == EEXIST ? fopen(path, "wb") : NULL;
    const bool written = file && fwrite(bytes, 1, size, file) == size;
    if ((file && fclose(file) != 0) || !written)
        return gcost_fail(err, GCOST_IO, "--keep: cannot write %s: %s", path, strerror(errno));
    return GCOST_OK;
}

/* In whole nanoseconds, so that the locale's decimal mark plays no part. */
static void print_row(gcost_buffer *out, const gcost_timed_case *timed, const gcost_fit_row *row,
                      const char *version)
{
    const gcost_target *target = &row->target;
    const int64_t nanoseconds = llround(row->measured_s * 1e9);
    gcost_buffer_print(out, "%s,%s,%s,\"%s\",%s,%d,%d,%d,%" PRId64 ".%06" PRId64 "\n",
                       timed->file_name, target->device->id, target->runtime->id, version,
                       target->precision ? gcost_precision_names[target->precision] : "",
                       target->threads, timed->batch, row->lone_kernel, nanoseconds / 1000000,
                       nanoseconds % 1000000);
}

gcost_status gcost_keep_timings(const char *folder, const gcost_timed_cases *cases,
                                const gcost_suite_timings *timings, gcost_arena *arena,
                                gcost_error *err)
{
    const gcost_device *device = timings->target.device;
    const char *yaml = NULL;
    GCOST_TRY(
        gcost_fitted_yaml(arena, &(gcost_fitted_layer){device->id, device}, 1, true, &yaml, err));
    const char *layers = strstr(yaml, "\ncalibrations:"); /* only the data sheet is wanted */
    GCOST_TRY(gcost_keep_file(folder, "device.yaml", yaml,
                              layers ? (size_t)(layers + 1 - yaml) : strlen(yaml), arena, err));
    gcost_buffer table = {0};
    gcost_buffer_print(
        &table, "graph,device,runtime,version,precision,threads,batch,lone_kernel,latency_ms\n");
    for (size_t i = 0; i < cases->count; i++)
        print_row(&table, &cases->at[i], &timings->rows.at[cases->at[i].row], timings->version);
    const gcost_status status =
        table.failed ? gcost_out_of_memory(err)
                     : gcost_keep_file(folder, "timings.csv", table.data, table.size, arena, err);
    free(table.data);
    return status;
}
