#include "parser/hub/name.h"

#include <string.h>
#include <strings.h>

enum { MOST_NAME_BYTES = 1024, COMMIT_DIGITS = 40 };

bool gcost_is_commit_hash(const char *text)
{
    return strspn(text, "0123456789abcdef") == COMMIT_DIGITS && !text[COMMIT_DIGITS];
}

bool gcost_is_inner_path(const char *path)
{
    for (;; path++) {
        const size_t length = strcspn(path, "/");
        if (length <= 2 && strspn(path, ".") == length)
            return false;
        path += length;
        if (!*path)
            return true;
    }
}

/* The hub's own rule, from huggingface_hub's validate_repo_id(). */
static bool is_repository(const char *id)
{
    return gcost_is_inner_path(id) && !strstr(id, "--") && !strstr(id, "..") &&
           !id[strspn(id, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./")];
}

/* As in huggingface_hub's paths, a slash in a revision is %2F, but for the hub's own refs. */
static const char *take_revision(const char **at, gcost_arena *arena)
{
    const char *text = *at;
    size_t length = strncmp(text, "refs/pr/", 8) == 0         ? 8
                    : strncmp(text, "refs/convert/", 13) == 0 ? 13
                                                              : 0;
    length += strcspn(text + length, "/");
    *at += length;
    char *revision = gcost_arena_array(arena, length + 1, 1), *end = revision;
    for (; revision && text < *at; text++) {
        const bool slash = strncasecmp(text, "%2F", 3) == 0;
        *end++ = (char)(slash ? '/' : *text);
        text += slash ? 2 : 0;
    }
    return revision ? revision : "";
}

gcost_status gcost_read_hub_name(const char *text, gcost_arena *arena, gcost_hub_name *name,
                                 gcost_error *err)
{
    if (strlen(text) > MOST_NAME_BYTES)
        return gcost_fail(err, GCOST_BAD_OPTION, "the name is longer than the limit of %d bytes",
                          MOST_NAME_BYTES);
    const char *start = text + strlen(GCOST_HUB_PREFIX);
    start += strncmp(start, "//", 2) == 0 ? 2 : 0;
    const char *at = start + strcspn(start, "/@");
    if (*at == '/')
        at += 1 + strcspn(at + 1, "/@");
    *name = (gcost_hub_name){gcost_arena_text(arena, start, (size_t)(at - start)), "main"};
    if (*at == '@') {
        at++;
        name->revision = take_revision(&at, arena);
    }
    at += *at == '/';
    const size_t length = strlen(at);
    name->path = gcost_arena_text(arena, at, length - (length && at[length - 1] == '/'));
    GCOST_TRY(gcost_arena_status(arena, err));
    if (!is_repository(name->repository) || !gcost_is_inner_path(name->revision) ||
        (*name->path && !gcost_is_inner_path(name->path)))
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "expected hf:ORG/NAME[@REVISION][/FILE], such as hf:Qwen/Qwen3-8B");
    return GCOST_OK;
}
