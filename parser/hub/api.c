/* The addresses and the error headers are those that huggingface_hub uses: model_info(),
 * hf_hub_url() and hf_raise_for_status(). */
#include "parser/hub/api.h"

#include "base/text.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_LISTING_BYTES = 16 << 20, MOST_WHOLE_BYTES = 64 << 20 };
enum {
    OK = 200,
    PARTIAL_CONTENT = 206,
    UNAUTHORIZED = 401,
    FORBIDDEN = 403,
    NOT_FOUND = 404,
    RANGE_NOT_SATISFIABLE = 416,
    TOO_MANY_REQUESTS = 429,
    SERVER_ERROR = 500
};

/* A whole number at the start of the text, or -1. */
static int64_t number_at(const char *text)
{
    if (!text || *text < '0' || *text > '9')
        return -1;
    errno = 0;
    const long long number = strtoll(text, NULL, 10);
    return errno ? -1 : number;
}

static const char *after(const char *text, const char *mark)
{
    const char *found = strstr(text, mark);
    return found ? found + strlen(mark) : NULL;
}

static const char *const how_to_log_in = "set HF_TOKEN, or run `hf auth login`";

/* The hub says when its window ends as `RateLimit: "api";r=0;t=55`. */
static gcost_status refuse_rate(const gcost_http_reply *reply, bool has_token, gcost_arena *arena,
                                gcost_error *err)
{
    int64_t wait_s = number_at(gcost_http_header(reply, "Retry-After", arena));
    if (wait_s < 0)
        wait_s = number_at(after(gcost_http_header(reply, "RateLimit", arena), "t="));
    gcost_error_set(err, "the hub's rate limit is reached. Try again in %s",
                    wait_s < 0 ? "a few minutes"
                               : gcost_arena_printf(arena, "%lld s", (long long)wait_s));
    if (!has_token)
        gcost_error_append(err, ". For a higher limit, %s", how_to_log_in);
    return GCOST_IO;
}

static gcost_status explain(const gcost_hub_repository *repository, const gcost_http_reply *reply,
                            gcost_arena *arena, gcost_error *err)
{
    const char *code = gcost_http_header(reply, "X-Error-Code", arena);
    const char *said = gcost_printable(arena, gcost_http_header(reply, "X-Error-Message", arena));
    const char *host = gcost_url_host(arena, repository->endpoint.url);
    const bool has_token = repository->endpoint.token;
    if (reply->status == TOO_MANY_REQUESTS)
        return refuse_rate(reply, has_token, arena, err);
    if (reply->status >= SERVER_ERROR || reply->elsewhere)
        return gcost_fail(err, GCOST_IO, "%s%s answers with status %ld. Try again later",
                          reply->elsewhere ? "the file server of " : "", host, reply->status);
    if (strcmp(code, "GatedRepo") == 0)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "this repository is gated. Ask for access on its page, %s/%s, and %s%s",
                          host, repository->name.repository, has_token ? "" : "then ",
                          has_token ? "check that your token may read gated repositories"
                                    : how_to_log_in);
    if (strcmp(code, "RevisionNotFound") == 0)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "it has no branch, tag or commit '%s'. Leave @REVISION out for `main`",
                          repository->name.revision);
    if (reply->status == UNAUTHORIZED && has_token && strcmp(code, "RepoNotFound") != 0)
        return gcost_fail(
            err, GCOST_BAD_OPTION,
            "%s does not accept your token, which may have expired. For a new one, %s", host,
            how_to_log_in);
    /* Without a token, the hub does not tell a private repository from none. */
    if (!repository->commit && (reply->status == UNAUTHORIZED || reply->status == NOT_FOUND))
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "%s has no such model%s. Check its spelling. If it is private, %s", host,
                          strcmp(repository->name.revision, "main") != 0 ? " or revision" : "",
                          has_token ? "use a token that may read it" : how_to_log_in);
    gcost_error_set(err, "%s answers with status %ld%s%.200s", host, reply->status,
                    *said ? ": " : "", said);
    if (reply->status == FORBIDDEN || reply->status == UNAUTHORIZED)
        gcost_error_append(err, ". If it needs permission, %s",
                           has_token ? "check that your token has it" : how_to_log_in);
    return GCOST_BAD_OPTION;
}

/* Among hundreds of requests, one may meet a server's passing fault. */
static gcost_status get(gcost_http *http, gcost_http_request request, gcost_http_reply *reply,
                        gcost_error *err)
{
    GCOST_TRY(gcost_http_get(http, request, reply, err));
    if (reply->status < SERVER_ERROR)
        return GCOST_OK;
    nanosleep(&(struct timespec){.tv_nsec = 300000000}, NULL);
    return gcost_http_get(http, request, reply, err);
}

gcost_status gcost_read_hub_listing(gcost_bytes_view json, gcost_hub_repository *repository,
                                    gcost_arena *arena, gcost_error *err)
{
    json_t *root = json.size ? json_loadb((const char *)json.data, json.size, 0, NULL) : NULL;
    const char *commit = json_string_value(json_object_get(root, "sha"));
    const json_t *files = json_object_get(root, "siblings");
    const bool valid = commit && gcost_is_commit_hash(commit) && json_is_array(files);
    if (valid)
        repository->commit = gcost_arena_string(arena, commit);
    for (size_t i = 0; valid && i < json_array_size(files); i++) {
        const char *path =
            json_string_value(json_object_get(json_array_get(files, i), "rfilename"));
        if (path && gcost_is_inner_path(path))
            gcost_strings_add(arena, &repository->paths, "%s", path);
    }
    json_decref(root);
    return valid ? gcost_arena_status(arena, err)
                 : gcost_fail(err, GCOST_IO,
                              "the answer is not a list of a repository's files. Check "
                              "HF_ENDPOINT, and any proxy");
}

gcost_status gcost_hub_list(gcost_http *http, gcost_hub_repository *repository, gcost_arena *arena,
                            gcost_error *err)
{
    const char *url = gcost_arena_printf(arena, "%s/api/models/%s/revision/%s",
                                         repository->endpoint.url, repository->name.repository,
                                         gcost_url_escaped(arena, repository->name.revision, ""));
    GCOST_TRY(gcost_arena_status(arena, err));
    gcost_http_reply reply = {0};
    gcost_status status =
        get(http,
            (gcost_http_request){url, repository->endpoint.token, .most_bytes = MOST_LISTING_BYTES},
            &reply, err);
    if (status == GCOST_OK && reply.status != OK)
        status = explain(repository, &reply, arena, err);
    else if (status == GCOST_OK && reply.cut)
        status = gcost_fail(err, GCOST_UNSUPPORTED,
                            "the list of its files is longer than the limit of %d MiB",
                            MOST_LISTING_BYTES >> 20);
    else if (status == GCOST_OK)
        status = gcost_read_hub_listing((gcost_bytes_view){reply.body.data, reply.body.size},
                                        repository, arena, err);
    gcost_http_reply_free(&reply);
    return status;
}

/* Where a reply's body starts in the file, and the file's size; -1 if the reply does not say. */
static void locate(const gcost_http_reply *reply, gcost_arena *arena, int64_t *start,
                   int64_t *file_bytes)
{
    const char *range = gcost_http_header(reply, "Content-Range", arena);
    *start = reply->status == OK ? 0 : number_at(after(range, "bytes "));
    *file_bytes = reply->status != OK ? number_at(after(range, "/"))
                  : reply->cut        ? number_at(gcost_http_header(reply, "Content-Length", arena))
                                      : (int64_t)reply->body.size;
}

static gcost_status read_range(gcost_http *http, const gcost_hub_repository *repository,
                               gcost_http_request range, gcost_http_reply *reply,
                               gcost_arena *arena, gcost_buffer *bytes, int64_t *file_bytes,
                               gcost_error *err)
{
    GCOST_TRY(get(http, range, reply, err));
    if (reply->status == RANGE_NOT_SATISFIABLE && range.offset == 0) {
        *file_bytes = 0;
        return GCOST_OK;
    }
    if (reply->status != OK && reply->status != PARTIAL_CONTENT)
        return explain(repository, reply, arena, err);
    int64_t start = 0;
    locate(reply, arena, &start, file_bytes);
    const int64_t end = range.offset + (int64_t)range.most_bytes;
    /* A server may ignore the range, and send the file from its start. */
    if (reply->status == OK && reply->cut && (range.offset > 0 || *file_bytes < 0)) {
        const gcost_http_request whole = {range.url, range.token,
                                          .most_bytes = *file_bytes < 0 || end > MOST_WHOLE_BYTES
                                                            ? MOST_WHOLE_BYTES
                                                            : (size_t)end};
        GCOST_TRY(get(http, whole, reply, err));
        if (reply->status != OK)
            return explain(repository, reply, arena, err);
        locate(reply, arena, &start, file_bytes);
    }
    const int64_t last = end < *file_bytes ? end : *file_bytes;
    if (start < 0 || start > range.offset || last < range.offset ||
        last - start > (int64_t)reply->body.size)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "the server does not send the part of the file that was asked for. "
                          "Download the model, and give its path");
    if (last > range.offset)
        gcost_buffer_add(bytes, reply->body.data + (range.offset - start),
                         (size_t)(last - range.offset));
    return bytes->failed ? gcost_out_of_memory(err) : GCOST_OK;
}

gcost_status gcost_hub_read(gcost_http *http, const gcost_hub_repository *repository,
                            const char *path, int64_t offset, size_t size, gcost_buffer *bytes,
                            int64_t *file_bytes, gcost_error *err)
{
    gcost_arena arena = {0};
    gcost_http_reply reply = {0};
    const gcost_http_request range = {
        gcost_arena_printf(&arena, "%s/%s/resolve/%s/%s", repository->endpoint.url,
                           repository->name.repository, repository->commit,
                           gcost_url_escaped(&arena, path, "/")),
        repository->endpoint.token, true, offset, size};
    gcost_status status =
        arena.failed ? gcost_out_of_memory(err)
                     : read_range(http, repository, range, &reply, &arena, bytes, file_bytes, err);
    if (status == GCOST_OK && *file_bytes > INT64_MAX / 2) /* so that no range overflows */
        status = gcost_fail(err, GCOST_BAD_MODEL, "the server gives an impossible size");
    gcost_http_reply_free(&reply);
    gcost_arena_free(&arena);
    return status;
}
