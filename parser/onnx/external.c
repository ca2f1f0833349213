/* Tensor data in files beside the model. Only small tensors and samples of others are read, and
 * only from the model's folder. */
#include "parser/onnx/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct gcost_data_file {
    const char *location;
    const char *path; /* NULL if it is absent, or not ours to read */
    int64_t size;
    gcost_dim declared_bytes;
    int64_t declared_end;
    gcost_map offsets; /* tied tensors may name the same bytes */
    bool escapes;      /* it is a link to somewhere else */
    bool wanted;       /* it holds small tensors, or a matrix that may be tied */
    bool unread;       /* it holds indices that we could not read */
};

static const char *folder_of(gcost_arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? gcost_arena_text(arena, path, (size_t)(slash - path) + 1) : "./";
}

static bool is_under(const char *path, const char *folder)
{
    const size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || folder[length - 1] == '/');
}

/* A link may lead into the folder that the model's own link leads to, as in Hugging Face's cache.
 */
static bool is_beside_model(gcost_arena *arena, const char *real, const char *model_path)
{
    char resolved[PATH_MAX];
    if (realpath(folder_of(arena, model_path), resolved) && is_under(real, resolved))
        return true;
    return realpath(model_path, resolved) &&
           strcmp(folder_of(arena, real), folder_of(arena, resolved)) == 0;
}

static bool climbs_out(const char *location)
{
    for (const char *at = location; (at = strstr(at, "..")); at++)
        if ((at == location || at[-1] == '/' || at[-1] == '\\') && strchr("/\\", at[2]))
            return true;
    return *location == '/';
}

static gcost_status find_file(gcost_onnx_reader *reader, const char *location,
                              struct gcost_data_file **out, gcost_error *err)
{
    gcost_arena *arena = &reader->scratch;
    if ((*out = gcost_map_get(&reader->data_file_index, location)))
        return GCOST_OK;
    if (climbs_out(location))
        return gcost_fail(
            err, GCOST_BAD_MODEL,
            "its external data '%s' lies outside the model's folder, which ONNX forbids", location);
    struct gcost_data_file *file = *out = gcost_new(arena, struct gcost_data_file);
    if (!file || !gcost_push(arena, &reader->data_files, file) ||
        !gcost_map_put(arena, &reader->data_file_index, location, file))
        return gcost_out_of_memory(err);
    file->location = location;
    file->declared_bytes = gcost_exact(0);

    const char *model_path = reader->source->path;
    char real[PATH_MAX];
    struct stat about;
    if (!model_path ||
        !realpath(gcost_arena_printf(arena, "%s%s", folder_of(arena, model_path), location), real))
        return gcost_arena_status(arena, err);
    file->escapes = *location && !is_beside_model(arena, real, model_path);
    if (!file->escapes && stat(real, &about) == 0 && S_ISREG(about.st_mode)) {
        file->path = gcost_arena_string(arena, real);
        file->size = about.st_size;
    }
    return gcost_arena_status(arena, err);
}

static gcost_status read_small(gcost_arena *arena, const struct gcost_data_file *file,
                               int64_t offset, gcost_stored *stored, gcost_error *err)
{
    unsigned char bytes[GCOST_MAX_VALUES * sizeof(int64_t)];
    const gcost_source source = {.fd = open(file->path, O_RDONLY | O_CLOEXEC), .size = file->size};
    if (source.fd < 0)
        return gcost_fail(err, GCOST_IO, "cannot open its external data '%s': %s", file->location,
                          strerror(errno));
    const gcost_status status =
        gcost_source_read(&source, offset, bytes, (size_t)stored->bytes, err);
    close(source.fd);
    if (status == GCOST_OK)
        stored->values = gcost_decode_values(arena, stored->dtype, bytes,
                                             (size_t)gcost_shape_elements(stored->shape).size);
    return status;
}

/* What Git leaves in place of a file that LFS has not fetched is no data, however little is asked.
 */
static bool is_lfs_pointer(const struct gcost_data_file *file)
{
    char head[GCOST_LFS_POINTER_BYTES];
    const gcost_source source = {
        .fd = file->size < 1024 ? open(file->path, O_RDONLY | O_CLOEXEC) : -1, .size = file->size};
    if (source.fd < 0)
        return false;
    const bool pointer = gcost_source_read(&source, 0, head, sizeof head, NULL) == GCOST_OK &&
                         memcmp(head, GCOST_LFS_POINTER, sizeof head) == 0;
    close(source.fd);
    return pointer;
}

gcost_status gcost_onnx_external(gcost_onnx_reader *reader, const onnx_tensor *proto,
                                 gcost_stored *stored, gcost_error *err)
{
    const char *location =
                   gcost_onnx_entry(proto->external_data, proto->n_external_data, "location", ""),
               *offset_text =
                   gcost_onnx_entry(proto->external_data, proto->n_external_data, "offset", NULL);
    char *end = NULL;
    const int64_t offset = strtoll(offset_text ? offset_text : "0", &end, 10);
    const gcost_dim last = gcost_plus(gcost_exact(offset), stored->bytes);
    if (*end || offset < 0 || !gcost_is_exact(last))
        return gcost_fail(err, GCOST_BAD_MODEL, "tensor '%s' has the impossible offset '%s'",
                          stored->name, offset_text);
    struct gcost_data_file *file = NULL;
    GCOST_TRY(find_file(reader, location, &file, err));

    /* Tools that strip weights give them all offset 0, so that alone shows no sharing. */
    const bool placed = offset_text && offset > 0;
    if (!placed || !gcost_map_get(&file->offsets, offset_text))
        file->declared_bytes = gcost_plus(file->declared_bytes, stored->bytes);
    if (placed)
        (void)gcost_map_put(&reader->scratch, &file->offsets, offset_text, file);
    file->declared_end = last.size > file->declared_end ? last.size : file->declared_end;

    if (!gcost_values_wanted(stored->dtype, stored->shape))
        return GCOST_OK;
    file->wanted = true;
    if (file->path && last.size <= file->size && !is_lfs_pointer(file))
        return read_small(&reader->model->arena, file, offset, stored, err);
    file->unread |= stored->dtype == GCOST_INT64;
    return GCOST_OK;
}

const char *gcost_onnx_external_place(const gcost_onnx_reader *reader, const onnx_tensor *proto,
                                      int64_t bytes, int64_t *offset)
{
    struct gcost_data_file *file = gcost_map_get(
        &reader->data_file_index,
        gcost_onnx_entry(proto->external_data, proto->n_external_data, "location", ""));
    *offset = strtoll(gcost_onnx_entry(proto->external_data, proto->n_external_data, "offset", "0"),
                      NULL, 10);
    if (file)
        file->wanted = true;
    return file && *offset >= 0 && bytes <= file->size - *offset ? file->path : NULL;
}

gcost_dim gcost_onnx_external_bytes(gcost_onnx_reader *reader)
{
    gcost_model *model = reader->model;
    gcost_dim bytes = gcost_exact(0);
    bool told = false;
    for (size_t i = 0; i < reader->data_files.count; i++) {
        const struct gcost_data_file *file = reader->data_files.at[i];
        const bool whole = file->path && file->size >= file->declared_end && !is_lfs_pointer(file);
        bytes = gcost_add(bytes, whole ? gcost_exact(file->size) : file->declared_bytes);
        model->lacks_data |= !whole;
        const char *fault = file->path ? "is not all there" : "is not beside the model";
        if (file->escapes)
            fault = "is a link that leaves the model's folder, and was not read";
        const bool notable = file->unread || file->escapes || (file->path && !whole);
        if (notable && !told)
            gcost_strings_add(&model->arena, &model->notes, "The external data '%s' %s. %s",
                              file->location, fault,
                              file->unread
                                  ? "It holds indices, so shapes that depend on them are unknown."
                                  : "Its weights count at their declared size.");
        told |= notable;
        (void)gcost_push(&model->arena, &model->external_files,
                         (gcost_external_file){gcost_arena_string(&model->arena, file->location),
                                               whole, file->wanted});
    }
    return bytes;
}
