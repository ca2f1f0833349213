/* pack.py describes the layout. */
#include "calibration/suite/unpack.h"

#include <stdlib.h>
#include <string.h>
#include <zip.h>

extern const unsigned char gcost_suite_zip[];
extern const size_t gcost_suite_zip_bytes;

static zip_t *open_archive(gcost_bytes_view bytes)
{
    zip_source_t *source = zip_source_buffer_create(bytes.data, bytes.size, 0, NULL);
    zip_t *zip = source ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL;
    if (!zip)
        zip_source_free(source);
    return zip;
}

/* A NUL follows the entry's bytes. The archive is NULL if there was no memory to open it. */
static gcost_status read_entry(zip_t *zip, const char *name, gcost_arena *arena,
                               gcost_bytes_view *out, gcost_error *err)
{
    if (!zip || arena->failed)
        return gcost_out_of_memory(err);
    const zip_int64_t index = zip_name_locate(zip, name, 0);
    zip_stat_t about;
    if (index < 0 || zip_stat_index(zip, (zip_uint64_t)index, 0, &about) != 0)
        return gcost_fail(err, GCOST_UNSUPPORTED, "the calibration suite has no %s", name);
    unsigned char *data = gcost_new_array(arena, unsigned char, about.size + 1);
    if (!data)
        return gcost_out_of_memory(err);
    zip_file_t *file = zip_fopen_index(zip, (zip_uint64_t)index, 0);
    const bool whole = file && zip_fread(file, data, about.size) == (zip_int64_t)about.size;
    if (file)
        zip_fclose(file);
    *out = (gcost_bytes_view){data, about.size};
    if (!whole)
        return gcost_fail(err, GCOST_IO, "cannot unpack the calibration suite's %s: %s", name,
                          zip_strerror(zip));
    return GCOST_OK;
}

/* From a row of cases.csv, such as "linear-1.onnx,4,1". */
static gcost_status read_case(zip_t *zip, const char *row, gcost_arena *arena,
                              gcost_suite_case *out, gcost_error *err)
{
    const size_t length = strcspn(row, ",");
    char *end = NULL;
    out->name = gcost_arena_text(arena, row, strcspn(row, "."));
    out->batch = (int)strtol(row + length + 1, &end, 10);
    out->lone_kernel = strtol(end + 1, NULL, 10);
    return read_entry(zip, gcost_arena_text(arena, row, length), arena, &out->file, err);
}

static gcost_status read_cases(zip_t *zip, gcost_arena *arena, gcost_suite_cases *out,
                               gcost_error *err)
{
    gcost_bytes_view table;
    GCOST_TRY(read_entry(zip, "cases.csv", arena, &table, err));
    for (const char *row = (const char *)table.data; *(row = strchr(row, '\n') + 1);) {
        gcost_suite_case next;
        GCOST_TRY(read_case(zip, row, arena, &next, err));
        (void)gcost_push(arena, out, next);
    }
    return gcost_arena_status(arena, err);
}

gcost_status gcost_unpack_suite(gcost_suite_style style, gcost_arena *arena, gcost_suite_cases *out,
                                gcost_error *err)
{
    *out = (gcost_suite_cases){0};
    gcost_arena scratch = {0};
    const char *name = gcost_arena_printf(&scratch, "%s%s.zip",
                                          style.script      ? "torchscript"
                                          : style.quantized ? "onnx-quantized"
                                                            : "onnx",
                                          style.large ? "-large" : "");
    zip_t *styles = open_archive((gcost_bytes_view){gcost_suite_zip, gcost_suite_zip_bytes});
    gcost_bytes_view bytes;
    gcost_status status = read_entry(styles, name, &scratch, &bytes, err);
    zip_discard(styles);
    if (status == GCOST_OK) {
        zip_t *graphs = open_archive(bytes);
        status = read_cases(graphs, arena, out, err);
        zip_discard(graphs);
    }
    gcost_arena_free(&scratch);
    return status;
}
