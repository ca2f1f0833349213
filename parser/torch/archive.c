/* libzip over a gcost_source. */
#include "parser/torch/archive.h"

#include "ir/limits.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MAX_NAME_BYTES = 4096 };

static bool read_bytes(gcost_archive *archive, void *data, zip_uint64_t size)
{
    if (archive->source)
        return gcost_source_read(archive->source, archive->position, data, size, NULL) == GCOST_OK;
    return zip_fseek(archive->entry, archive->position, SEEK_SET) == 0 &&
           zip_fread(archive->entry, data, size) == (zip_int64_t)size;
}

static zip_int64_t serve_source(void *state, void *data, zip_uint64_t size,
                                zip_source_cmd_t command)
{
    gcost_archive *archive = state;
    switch (command) {
    case ZIP_SOURCE_READ:
        if (size > (uint64_t)(archive->size - archive->position))
            size = (uint64_t)(archive->size - archive->position);
        if (!read_bytes(archive, data, size)) {
            zip_error_set(&archive->error, ZIP_ER_READ, 0);
            return -1;
        }
        archive->position += (int64_t)size;
        return (zip_int64_t)size;
    case ZIP_SOURCE_SEEK: {
        const zip_int64_t position = zip_source_seek_compute_offset(
            (uint64_t)archive->position, (uint64_t)archive->size, data, size, &archive->error);
        if (position < 0)
            return -1;
        archive->position = position;
        return 0;
    }
    case ZIP_SOURCE_TELL:
        return archive->position;
    case ZIP_SOURCE_STAT:
        zip_stat_init(data);
        ((zip_stat_t *)data)->size = (uint64_t)archive->size;
        ((zip_stat_t *)data)->valid = ZIP_STAT_SIZE;
        return sizeof(zip_stat_t);
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&archive->error, data, size);
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    default:
        return 0;
    }
}

/* PyTorch puts every entry in one folder, named after the file as it was first saved. Early
 * torch.export archives have none. */
static const char *find_root(gcost_archive *archive)
{
    const char *first = zip_get_name(archive->zip, 0, ZIP_FL_ENC_RAW);
    const char *slash = first ? strchr(first, '/') : NULL;
    return slash ? gcost_arena_text(&archive->scratch, first, (size_t)(slash + 1 - first)) : "";
}

static gcost_status open_zip(gcost_archive *archive, gcost_error *err)
{
    zip_error_t error;
    zip_error_init(&error);
    zip_error_init(&archive->error);
    zip_source_t *bytes = zip_source_function_create(serve_source, archive, &error);
    archive->zip = bytes ? zip_open_from_source(bytes, ZIP_RDONLY, &error) : NULL;
    if (!archive->zip) {
        const bool no_memory = zip_error_code_zip(&error) == ZIP_ER_MEMORY;
        gcost_error_set(err, "the zip archive is damaged: %s",
                        zip_error_code_zip(&error) == ZIP_ER_NOZIP
                            ? "its directory is missing, as when a copy is cut short"
                            : zip_error_strerror(&error));
        zip_source_free(bytes);
        zip_error_fini(&error);
        return no_memory ? GCOST_NO_MEMORY : GCOST_BAD_MODEL;
    }
    zip_error_fini(&error);
    archive->root = find_root(archive);
    archive->big_endian = gcost_archive_size(archive, "byteorder") == (int64_t)strlen("big");
    return GCOST_OK;
}

gcost_status gcost_archive_open(gcost_archive *archive, const gcost_source *source,
                                gcost_error *err)
{
    *archive = (gcost_archive){.source = source, .size = source->size};
    return open_zip(archive, err);
}

void gcost_archive_close(gcost_archive *archive)
{
    zip_discard(archive->zip);
    if (archive->entry)
        zip_fclose(archive->entry);
    zip_error_fini(&archive->error);
    gcost_arena_free(&archive->scratch);
}

gcost_status gcost_archive_check_memory(const gcost_archive *archive, const gcost_arena *model,
                                        gcost_error *err)
{
    if (archive->scratch.failed || model->failed)
        return gcost_out_of_memory(err);
    const int64_t earned =
        GCOST_TORCH_ALLOWANCE_BYTES + GCOST_TORCH_BYTES_PER_BYTE * archive->inflated_bytes;
    const size_t limit =
        earned < GCOST_MAX_TORCH_MEMORY_BYTES ? (size_t)earned : GCOST_MAX_TORCH_MEMORY_BYTES;
    if (archive->scratch.held_bytes + model->held_bytes > limit)
        return gcost_fail(
            err, GCOST_UNSUPPORTED,
            "reading the model takes more than the limit of %zu MiB for a file of its size",
            limit >> 20);
    return GCOST_OK;
}

static zip_int64_t locate(gcost_archive *archive, const char *name)
{
    char path[MAX_NAME_BYTES];
    if ((size_t)snprintf(path, sizeof path, "%s%s", archive->root, name) >= sizeof path)
        return -1;
    return zip_name_locate(archive->zip, path, 0);
}

int64_t gcost_archive_size(gcost_archive *archive, const char *name)
{
    const zip_int64_t index = locate(archive, name);
    zip_stat_t stat;
    if (index < 0 || zip_stat_index(archive->zip, (zip_uint64_t)index, 0, &stat) != 0)
        return -1;
    return stat.size > INT64_MAX ? INT64_MAX : (int64_t)stat.size;
}

gcost_status gcost_archive_open_inner(gcost_archive *archive, gcost_archive *outer,
                                      const char *name, gcost_error *err)
{
    *archive =
        (gcost_archive){.entry = zip_fopen_index(outer->zip, (zip_uint64_t)locate(outer, name), 0),
                        .size = gcost_archive_size(outer, name)};
    if (!archive->entry)
        return gcost_fail(err, GCOST_BAD_MODEL, "the archive's entry '%s' cannot be read: %s", name,
                          zip_strerror(outer->zip));
    const gcost_status status = open_zip(archive, err);
    if (status != GCOST_OK)
        zip_fclose(archive->entry);
    return status;
}

const char *gcost_archive_next(gcost_archive *archive, const char *prefix, const char *suffix,
                               int64_t *index)
{
    const size_t root = strlen(archive->root), head = strlen(prefix), tail = strlen(suffix);
    while (*index < zip_get_num_entries(archive->zip, 0)) {
        const char *name = zip_get_name(archive->zip, (zip_uint64_t)(*index)++, 0);
        const size_t size = name ? strlen(name) : 0;
        if (name && size >= root + head + tail && memcmp(name + root, prefix, head) == 0 &&
            strcmp(name + size - tail, suffix) == 0)
            return name + root;
    }
    return NULL;
}

/* With `to_end`, asks for a byte more than `size`, which makes libzip check the CRC. */
static gcost_status inflate_entry(gcost_archive *archive, const char *name, char *buffer,
                                  size_t size, bool to_end, gcost_error *err)
{
    zip_file_t *file = zip_fopen_index(archive->zip, (zip_uint64_t)locate(archive, name), 0);
    if (!file)
        return gcost_fail(err, GCOST_BAD_MODEL, "the archive's entry '%s' cannot be read: %s", name,
                          zip_strerror(archive->zip));
    zip_int64_t got = zip_fread(file, buffer, size);
    char extra = 0;
    if (to_end && got == (zip_int64_t)size) {
        const zip_int64_t more = zip_fread(file, &extra, 1);
        got = more < 0 ? more : got + more;
    }
    if (got != (zip_int64_t)size)
        gcost_error_set(err, "the archive's entry '%s' is damaged: %s", name,
                        got < 0 ? zip_file_strerror(file) : "it is not of its stated size");
    zip_fclose(file);
    return got == (zip_int64_t)size ? GCOST_OK : GCOST_BAD_MODEL;
}

gcost_status gcost_archive_read(gcost_archive *archive, const char *name, int64_t limit_bytes,
                                gcost_archive_span *out, gcost_error *err)
{
    const int64_t size = gcost_archive_size(archive, name);
    if (size < 0)
        return gcost_fail(err, GCOST_BAD_MODEL, "the archive lacks the entry '%s'", name);
    if (size > limit_bytes)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "the archive's entry '%s' inflates to %" PRId64
                          " bytes, past the limit of %" PRId64,
                          name, size, limit_bytes);
    char *bytes = gcost_new_array(&archive->scratch, char, (size_t)size + 1);
    if (!bytes)
        return gcost_out_of_memory(err);
    archive->inflated_bytes += size;
    *out = (gcost_archive_span){bytes, bytes + size};
    return inflate_entry(archive, name, bytes, (size_t)size, true, err);
}

gcost_status gcost_archive_read_start(gcost_archive *archive, const char *name, void *buffer,
                                      size_t size, gcost_error *err)
{
    return inflate_entry(archive, name, buffer, size,
                         gcost_archive_size(archive, name) == (int64_t)size, err);
}
