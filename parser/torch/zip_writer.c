#include "parser/torch/zip_writer.h"

#include <string.h>

gcost_zip_writer gcost_zip_begin(void)
{
    gcost_zip_writer writer = {.memory = zip_source_buffer_create(NULL, 0, 0, NULL)};
    writer.zip = writer.memory ? zip_open_from_source(writer.memory, ZIP_TRUNCATE, NULL) : NULL;
    if (writer.zip)
        zip_source_keep(writer.memory);
    writer.failed = !writer.zip;
    return writer;
}

static void add(gcost_zip_writer *writer, const char *name, zip_source_t *source)
{
    const zip_int64_t index = source ? zip_file_add(writer->zip, name, source, 0) : -1;
    if (index < 0)
        zip_source_free(source);
    writer->failed =
        index < 0 || zip_set_file_compression(writer->zip, (uint64_t)index, ZIP_CM_DEFLATE, 1) != 0;
}

void gcost_zip_add(gcost_zip_writer *writer, const char *name, const void *bytes, size_t size)
{
    if (!writer->failed)
        add(writer, name, zip_source_buffer(writer->zip, bytes, size, 0));
}

typedef struct {
    uint64_t size, left;
} zeros;

static zip_int64_t read_zeros(void *state, void *data, zip_uint64_t size, zip_source_cmd_t command)
{
    zeros *e = state;
    switch (command) {
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_READABLE;
    case ZIP_SOURCE_STAT:
        zip_stat_init(data);
        ((zip_stat_t *)data)->size = e->size;
        ((zip_stat_t *)data)->valid = ZIP_STAT_SIZE;
        return sizeof(zip_stat_t);
    case ZIP_SOURCE_OPEN:
        e->left = e->size;
        return 0;
    case ZIP_SOURCE_READ:
        size = size < e->left ? size : e->left;
        e->left -= size;
        memset(data, 0, size);
        return (zip_int64_t)size;
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&(zip_error_t){.zip_err = ZIP_ER_READ}, data, size);
    default:
        return 0;
    }
}

void gcost_zip_add_zeros(gcost_zip_writer *writer, const char *name, uint64_t size)
{
    zeros *kept = gcost_arena_copy(&writer->arena, &(zeros){size}, 1, sizeof *kept);
    if (!writer->failed)
        add(writer, name, kept ? zip_source_function(writer->zip, read_zeros, kept) : NULL);
}

gcost_status gcost_zip_finish(gcost_zip_writer *writer, gcost_buffer *out, gcost_error *err)
{
    zip_stat_t about;
    bool done = !writer->failed && zip_close(writer->zip) == 0;
    if (!done) {
        gcost_error_set(err, "cannot write a zip archive: %s",
                        writer->zip ? zip_strerror(writer->zip) : "out of memory");
        zip_discard(writer->zip);
    } else if (zip_source_stat(writer->memory, &about) == 0 &&
               zip_source_open(writer->memory) == 0) {
        void *room = gcost_buffer_extend(out, about.size);
        out->failed |= room && zip_source_read(writer->memory, room, about.size) < 0;
        zip_source_close(writer->memory);
    } else {
        out->failed = true;
    }
    zip_source_free(writer->memory);
    gcost_arena_free(&writer->arena);
    if (!done)
        return GCOST_IO;
    return out->failed ? gcost_out_of_memory(err) : GCOST_OK;
}
