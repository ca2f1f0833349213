/* A request takes a round trip or two whatever its size. So reads are served from windows that grow
 * while a reader goes forward, and the heads of a model's shards are fetched together. */
#include "parser/hub/remote.h"

#include "base/suggest.h"
#include "parser/folder.h"
#include "parser/hub/api.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    CONNECTIONS = 16,
    LEAST_WINDOW_BYTES = 64 << 10,
    MOST_WINDOW_BYTES = 8 << 20,
    SHAPES_BYTES = 16 << 10,
    MOST_HEAD_BYTES = 1 << 20,
    MOST_REQUESTS = 10000,
    MOST_FETCHED_MIB = 2048
};

typedef struct remote remote;

typedef struct {
    remote *owner;
    const char *name, *path;
    int64_t size;
    bool tried, has_head;
    gcost_buffer head; /* from its start */
} remote_file;

struct remote {
    gcost_folder folder;
    gcost_arena arena;
    gcost_hub_repository repository;
    gcost_http connections[CONNECTIONS];
    GCOST_LIST(remote_file) files;
    gcost_buffer window; /* of the open file */
    int64_t window_offset, requests, fetched_bytes;
};

static gcost_status spend(remote *r, size_t bytes, gcost_error *err)
{
    r->fetched_bytes += (int64_t)bytes;
    if (++r->requests > MOST_REQUESTS || r->fetched_bytes >> 20 >= MOST_FETCHED_MIB)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "reading it takes more than the limit of %d requests or %d MiB. Download "
                          "it, and give its path",
                          MOST_REQUESTS, MOST_FETCHED_MIB);
    return GCOST_OK;
}

/* How much of a safetensors file is read, or 0 if it is no such file: its header, and the small
 * tensors of shapes that some quantized files have next. */
static size_t wanted_head_bytes(const gcost_buffer *head)
{
    const unsigned char *at = head->data;
    if (head->size < 9 || memcmp(at + 3, "\0\0\0\0\0{", 6) != 0)
        return 0;
    return SHAPES_BYTES + 8 + (at[0] | (size_t)at[1] << 8 | (size_t)at[2] << 16);
}

typedef struct {
    remote_file *file;
    gcost_http *http;
    pthread_t thread;
    bool threaded;
    gcost_status status;
    gcost_error err;
} head_job;

static void *fetch_head(void *context)
{
    head_job *job = context;
    remote_file *file = job->file;
    const gcost_hub_repository *repository = &file->owner->repository;
    file->head.size = 0;
    job->status = gcost_hub_read(job->http, repository, file->path, 0, LEAST_WINDOW_BYTES,
                                 &file->head, &file->size, &job->err);
    const size_t end = wanted_head_bytes(&file->head), held = file->head.size;
    if (job->status == GCOST_OK && end > held && end <= MOST_HEAD_BYTES &&
        (int64_t)held < file->size)
        job->status = gcost_hub_read(job->http, repository, file->path, (int64_t)held, end - held,
                                     &file->head, &file->size, &job->err);
    file->has_head = job->status == GCOST_OK;
    return NULL;
}

/* Whether two names differ only in one number, as a model's shards do. */
static bool are_shards(const char *a, const char *b)
{
    static const char digits[] = "0123456789";
    for (; *a && *a == *b; a++)
        b++;
    return strcmp(a + strspn(a, digits), b + strspn(b, digits)) == 0;
}

/* A failure of another shard is met again, and reported, when that one is opened. */
static gcost_status fetch_heads(remote *r, remote_file *wanted, gcost_error *err)
{
    head_job jobs[CONNECTIONS] = {{wanted, &r->connections[0]}};
    const size_t first = (size_t)(wanted - r->files.at);
    size_t count = 1;
    wanted->tried = true;
    for (size_t i = 1; i < r->files.count && count < CONNECTIONS; i++) {
        remote_file *other = &r->files.at[(first + i) % r->files.count];
        if (other->tried || !are_shards(wanted->name, other->name))
            continue;
        other->tried = true;
        head_job *job = &jobs[count];
        *job = (head_job){other, &r->connections[count++]};
        job->threaded = pthread_create(&job->thread, NULL, fetch_head, job) == 0;
    }
    fetch_head(&jobs[0]);
    gcost_status status = GCOST_OK;
    for (size_t i = 0; i < count; i++) {
        if (jobs[i].threaded)
            pthread_join(jobs[i].thread, NULL);
        status = spend(r, jobs[i].file->head.size, err);
    }
    return jobs[0].status == GCOST_OK ? status
                                      : gcost_fail(err, jobs[0].status, "%s", jobs[0].err.message);
}

/* Copies what a buffer, which starts at `start`, has of the range's beginning. */
static size_t copy_held(const gcost_buffer *held, int64_t start, int64_t offset, unsigned char *to,
                        size_t size)
{
    if (offset < start || offset - start >= (int64_t)held->size)
        return 0;
    const size_t left = held->size - (size_t)(offset - start), count = left < size ? left : size;
    memcpy(to, held->data + (offset - start), count);
    return count;
}

static gcost_status move_window(remote_file *file, int64_t offset, size_t wanted, gcost_error *err)
{
    remote *r = file->owner;
    const bool onward = offset == r->window_offset + (int64_t)r->window.size;
    size_t size = onward ? 2 * r->window.size : 0;
    size = size < wanted ? wanted : size;
    size = size < LEAST_WINDOW_BYTES  ? LEAST_WINDOW_BYTES
           : size > MOST_WINDOW_BYTES ? MOST_WINDOW_BYTES
                                      : size;
    GCOST_TRY(spend(r, size, err));
    r->window.size = 0;
    r->window_offset = offset;
    int64_t file_bytes = 0;
    GCOST_TRY(gcost_hub_read(&r->connections[0], &r->repository, file->path, offset, size,
                             &r->window, &file_bytes, err));
    return file_bytes == file->size
               ? GCOST_OK
               : gcost_fail(err, GCOST_IO, "the server gives two sizes for %s", file->name);
}

static gcost_status fetch(const gcost_source *source, int64_t offset, void *buffer, size_t size,
                          gcost_error *err)
{
    remote_file *file = source->context;
    const remote *r = file->owner;
    for (unsigned char *to = buffer; size;) {
        size_t count = copy_held(&file->head, 0, offset, to, size);
        count = count ? count : copy_held(&r->window, r->window_offset, offset, to, size);
        if (!count)
            GCOST_TRY(move_window(file, offset, size, err));
        to += count;
        offset += (int64_t)count;
        size -= count;
    }
    return GCOST_OK;
}

static gcost_status open_file(gcost_folder *folder, const char *name, gcost_source *source,
                              gcost_error *err)
{
    remote *r = (remote *)folder;
    for (size_t i = 0; i < r->files.count; i++) {
        remote_file *file = &r->files.at[i];
        if (strcmp(file->name, name) != 0)
            continue;
        if (!file->has_head)
            GCOST_TRY(fetch_heads(r, file, err));
        r->window.size = 0;
        *source = (gcost_source){.fd = -1, .size = file->size, .fetch = fetch, .context = file};
        return GCOST_OK;
    }
    return gcost_fail(err, GCOST_BAD_MODEL, "the repository has no file %s", name);
}

static void drop_head(remote_file *file)
{
    free(file->head.data);
    file->head = (gcost_buffer){0};
    file->has_head = false;
}

static void close_file(gcost_folder *folder, gcost_source *source)
{
    (void)folder;
    drop_head(source->context);
}

/* Lists the folder that the name's path is, or that it is a file of; then sets *file. */
static gcost_status list_folder(remote *r, const char **file, gcost_error *err)
{
    const char *asked = r->repository.name.path;
    const gcost_strings *paths = &r->repository.paths;
    const char *folder = *asked ? gcost_arena_printf(&r->arena, "%s/", asked) : "";
    gcost_suggestion suggestion = {.typed = asked};
    for (size_t i = 0; i < paths->count; i++) {
        gcost_suggest_offer(&suggestion, paths->at[i]);
        if (strcmp(paths->at[i], asked) != 0)
            continue;
        *file = strrchr(asked, '/') ? strrchr(asked, '/') + 1 : asked;
        folder = gcost_arena_text(&r->arena, asked, (size_t)(*file - asked));
    }
    const size_t length = strlen(folder);
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->at[i];
        if (strncmp(path, folder, length) != 0 || strchr(path + length, '/'))
            continue;
        (void)gcost_push(&r->arena, &r->folder.files, path + length);
        (void)gcost_push(&r->arena, &r->files, (remote_file){r, path + length, path});
    }
    GCOST_TRY(gcost_arena_status(&r->arena, err));
    if (r->files.count || !*asked)
        return GCOST_OK;
    gcost_error_set(err, "the repository has no file '%.150s'", asked);
    gcost_suggest_append(&suggestion, err);
    return GCOST_BAD_OPTION;
}

gcost_status gcost_parse_remote(const gcost_hub_name *name, const char *title, gcost_model **out,
                                gcost_error *err)
{
    remote r = {.folder = {.open = open_file, .close = close_file}, .repository.name = *name};
    const char *file = NULL;
    gcost_status status = gcost_read_hub_endpoint(&r.arena, &r.repository.endpoint, err);
    if (status == GCOST_OK)
        status = gcost_hub_list(&r.connections[0], &r.repository, &r.arena, err);
    if (status == GCOST_OK)
        status = list_folder(&r, &file, err);
    if (status == GCOST_OK)
        status = gcost_parse_folder(&r.folder, file, title, out, err);
    else
        gcost_error_prefix(err, "%s: ", title);
    for (size_t i = 0; i < r.files.count; i++)
        drop_head(&r.files.at[i]);
    for (size_t i = 0; i < CONNECTIONS; i++)
        gcost_http_close(&r.connections[i]);
    free(r.window.data);
    gcost_arena_free(&r.arena);
    return status;
}
