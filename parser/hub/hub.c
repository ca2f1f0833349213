/* Chooses between the local cache and the endpoint. The cache is huggingface_hub's, and is only
 * read: models--ORG--NAME/refs/REVISION names a commit, whose files are under snapshots/COMMIT. */
#include "parser/hub/hub.h"

#include "base/system.h"
#include "parser/hub/remote.h"
#include "parser/hub/settings.h"
#include "parser/open.h"
#include "parser/weights/names.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>

bool gcost_names_hub_model(const char *name)
{
    struct stat about;
    return strncmp(name, GCOST_HUB_PREFIX, strlen(GCOST_HUB_PREFIX)) == 0 &&
           lstat(name, &about) != 0;
}

/* NULL if the cache lacks it. */
static const char *cached_path(const gcost_hub_name *name, gcost_arena *arena)
{
    const int owner = (int)strcspn(name->repository, "/");
    const char *rest = name->repository + owner;
    const char *folder =
        gcost_arena_printf(arena, "%s/models--%.*s%s%s", gcost_hub_cache(arena), owner,
                           name->repository, *rest ? "--" : "", *rest ? rest + 1 : "");
    char line[GCOST_SYSTEM_LINE_BYTES];
    const char *commit = name->revision;
    if (!gcost_is_commit_hash(commit))
        commit =
            gcost_system_line(gcost_arena_printf(arena, "%s/refs/%s", folder, commit), "", line);
    commit = gcost_arena_text(arena, commit, strcspn(commit, " \r\n"));
    const char *path = gcost_arena_printf(arena, "%s/snapshots/%s%s%s", folder, commit,
                                          *name->path ? "/" : "", name->path);
    struct stat about;
    return gcost_is_commit_hash(commit) && !gcost_names_hub_model(path) && stat(path, &about) == 0
               ? path
               : NULL;
}

/* Loading a tokenizer caches the config alone, and the hub then has more to say. Which of a
 * repository's GGUF files happens to be here must not decide the answer either. */
static bool is_whole(const char *path)
{
    DIR *folder = opendir(path);
    if (!folder)
        return true;
    bool found = false;
    for (const struct dirent *entry = NULL; !found && (entry = readdir(folder));)
        found = gcost_ends_with(entry->d_name, ".safetensors") ||
                (strstr(entry->d_name, "pytorch_model") && gcost_ends_with(entry->d_name, ".bin"));
    closedir(folder);
    return found;
}

static gcost_status parse_cached(const char *path, const char *title, gcost_model **out,
                                 gcost_error *err)
{
    const gcost_status status = gcost_parse_path(path, out, err);
    if (status == GCOST_OK)
        (*out)->name = gcost_arena_string(&(*out)->arena, title);
    else
        gcost_error_prefix(err, "%s: ", title);
    return status;
}

static gcost_status parse_named(const char *title, gcost_arena *arena, gcost_model **out,
                                gcost_error *err)
{
    gcost_hub_name name;
    gcost_status status = gcost_read_hub_name(title, arena, &name, err);
    if (status != GCOST_OK)
        return gcost_error_prefix(err, "%.200s: ", title), status;
    const char *cached = cached_path(&name, arena);
    GCOST_TRY(gcost_arena_status(arena, err));
    if (gcost_hub_is_offline())
        return cached ? parse_cached(cached, title, out, err)
                      : gcost_fail(err, GCOST_IO,
                                   "%s: it is not in the cache, %s, and HF_HUB_OFFLINE forbids "
                                   "asking the hub. Unset that, or download the model first",
                                   title, gcost_hub_cache(arena));
    if (cached && is_whole(cached) && parse_cached(cached, title, out, NULL) == GCOST_OK)
        return GCOST_OK;
    gcost_error cause = {""};
    status = gcost_parse_remote(&name, title, out, &cause);
    if (status == GCOST_OK)
        return GCOST_OK;
    if (status != GCOST_IO || !cached || parse_cached(cached, title, out, NULL) != GCOST_OK)
        return gcost_fail(err, status, "%s", cause.message);
    gcost_strings_add(&(*out)->arena, &(*out)->notes,
                      "Only the files in the local cache were read. %s", cause.message);
    return GCOST_OK;
}

gcost_status gcost_parse_hub_model(const char *name, gcost_model **out, gcost_error *err)
{
    gcost_arena arena = {0};
    const gcost_status status = parse_named(name, &arena, out, err);
    gcost_arena_free(&arena);
    return status;
}
