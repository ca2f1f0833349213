#include "runner/common/zip_writer.h"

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

/* An entry that is read from another archive, or else is zeros. */
typedef struct {
    uint64_t size, left;
    zip_t *from;
    uint64_t index;
    zip_file_t *file;
} entry;

static zip_int64_t read_entry(void *state, void *data, zip_uint64_t size, zip_source_cmd_t command)
{
    entry *e = state;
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
        return e->from && !(e->file = zip_fopen_index(e->from, e->index, 0)) ? -1 : 0;
    case ZIP_SOURCE_READ:
        if (e->from)
            return zip_fread(e->file, data, size);
        size = size < e->left ? size : e->left;
        e->left -= size;
        memset(data, 0, size);
        return (zip_int64_t)size;
    case ZIP_SOURCE_CLOSE:
        return e->from && zip_fclose(e->file) != 0 ? -1 : 0;
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&(zip_error_t){.zip_err = ZIP_ER_READ}, data, size);
    default:
        return 0;
    }
}

static void add_entry(gcost_zip_writer *writer, const char *name, entry e)
{
    entry *kept = gcost_arena_copy(&writer->arena, &e, 1, sizeof e);
    if (!writer->failed)
        add(writer, name, kept ? zip_source_function(writer->zip, read_entry, kept) : NULL);
}

void gcost_zip_add_zeros(gcost_zip_writer *writer, const char *name, uint64_t size)
{
    add_entry(writer, name, (entry){.size = size});
}

/* libzip's own call for this was renamed in 1.10, and the old name deprecated. */
void gcost_zip_add_copy(gcost_zip_writer *writer, const char *name, zip_t *from, uint64_t index)
{
    zip_stat_t about = {0};
    writer->failed |= zip_stat_index(from, index, 0, &about) != 0;
    add_entry(writer, name, (entry){.size = about.size, .from = from, .index = index});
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
