#include "base/pattern.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *gcost_tidy_path(gcost_arena *arena, const char *folder, const char *path)
{
    if (*path != '/' && *folder)
        path = gcost_arena_printf(arena, "%s/%s", folder, path);
    char *tidy = gcost_new_array(arena, char, strlen(path) + 2);
    if (!tidy)
        return "";
    size_t length = *path == '/', kept = length; /* `kept` holds the root, or leading ".."s */
    *tidy = '/';
    for (const char *at = path; *(at += strspn(at, "/"));) {
        const size_t size = strcspn(at, "/");
        const bool up = size == 2 && at[0] == '.' && at[1] == '.';
        if (up && length > kept) {
            for (length--; length > kept && tidy[length - 1] != '/';)
                length--;
        } else if (!(size == 1 && *at == '.') && !(up && *path == '/')) {
            memcpy(tidy + length, at, size);
            length += size;
            tidy[length++] = '/';
            kept = up ? length : kept;
        }
        at += size;
    }
    tidy[length - (length > 1)] = '\0';
    return tidy;
}

const char *gcost_folder_of(gcost_arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? gcost_arena_text(arena, path, (size_t)(slash - path) + 1) : "";
}

const char *gcost_path_from(gcost_arena *arena, const char *folder, const char *path)
{
    char here[PATH_MAX] = "/";
    if ((*folder != '/' || *path != '/') && !getcwd(here, sizeof here))
        return path;
    path = gcost_tidy_path(arena, here, path);
    folder =
        gcost_folder_of(arena, gcost_tidy_path(arena, gcost_tidy_path(arena, here, folder), "x"));
    const char *up = "";
    while (strncmp(path, folder, strlen(folder)) != 0) {
        folder = gcost_folder_of(arena, gcost_arena_text(arena, folder, strlen(folder) - 1));
        up = gcost_arena_printf(arena, "../%s", up);
    }
    return gcost_arena_printf(arena, "%s%s", up, path + strlen(folder));
}

gcost_status gcost_pattern_of(const char *folder, const char *text, gcost_arena *arena,
                              gcost_pattern *pattern, gcost_error *err)
{
    const char *lead = gcost_folder_of(arena, gcost_arena_text(arena, text, strcspn(text, "*?[")));
    *pattern = (gcost_pattern){gcost_tidy_path(arena, folder, lead)};
    if (*pattern->folder && strcmp(pattern->folder, "/") != 0)
        pattern->folder = gcost_arena_printf(arena, "%s/", pattern->folder);
    for (const char *at = text + strlen(lead); *(at += strspn(at, "/")); at += strcspn(at, "/")) {
        const char *part = gcost_arena_text(arena, at, strcspn(at, "/"));
        if (strstr(part, "**") && strcmp(part, "**") != 0)
            return gcost_fail(err, GCOST_BAD_OPTION,
                              "in '%.200s', ** must stand alone between slashes, as in **/*.onnx",
                              text);
        if (pattern->parts.count == GCOST_MAX_PATTERN_PARTS)
            return gcost_fail(err, GCOST_BAD_OPTION, "a pattern may be at most %d names deep",
                              GCOST_MAX_PATTERN_PARTS);
        (void)gcost_push(arena, &pattern->parts, part);
    }
    GCOST_TRY(gcost_arena_status(arena, err));
    if (!pattern->parts.count || text[strlen(text) - 1] == '/')
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "'%.200s' is a folder; name files, as in %.200s*.onnx, or a model's "
                          "folder without the last slash",
                          text, text);
    return GCOST_OK;
}

/* Matching keeps the set of parts that the next name may meet, one bit each, and so never goes
 * back. The bit after the last part is a match. */
typedef uint64_t places;

static bool is_any_folders(const gcost_pattern *pattern, size_t part)
{
    return strcmp(pattern->parts.at[part], "**") == 0;
}

static places with_skips(const gcost_pattern *pattern, places at)
{
    for (size_t i = 0; i + 1 < pattern->parts.count; i++)
        if ((at >> i & 1) && is_any_folders(pattern, i))
            at |= (places)2 << i;
    return at;
}

/* `**` does not go on through a link, which might lead back. */
static places step(const gcost_pattern *pattern, places at, const char *name, bool is_link)
{
    places next = 0;
    for (size_t i = 0; i < pattern->parts.count; i++) {
        const char *part = pattern->parts.at[i];
        if (!(at >> i & 1) || (strcmp(part, name) != 0 && fnmatch(part, name, FNM_PERIOD) != 0))
            continue;
        if (!is_any_folders(pattern, i) || i + 1 == pattern->parts.count)
            next |= (places)2 << i;
        if (is_any_folders(pattern, i) && !is_link)
            next |= (places)1 << i;
    }
    return with_skips(pattern, next);
}

bool gcost_pattern_matches(const gcost_pattern *pattern, const char *path)
{
    if (strncmp(path, pattern->folder, strlen(pattern->folder)) != 0)
        return false;
    places at = with_skips(pattern, 1);
    for (path += strlen(pattern->folder); at && *path; path += strspn(path, "/")) {
        char name[1024] = "";
        const size_t length = strcspn(path, "/");
        memcpy(name, path, length < sizeof name ? length : 0);
        at = step(pattern, at, name, false);
        path += length;
    }
    return at >> pattern->parts.count & 1;
}

static gcost_status list_folder(const char *folder, gcost_arena *arena, gcost_strings *names,
                                gcost_error *err)
{
    DIR *listing = opendir(*folder ? folder : ".");
    for (const struct dirent *entry = NULL; listing && (errno = 0, entry = readdir(listing));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            (void)gcost_push(arena, names, gcost_arena_string(arena, entry->d_name));
    const int cause = errno;
    if (listing)
        closedir(listing);
    if (cause && cause != ENOENT && cause != ENOTDIR)
        return gcost_fail(err, GCOST_IO, "cannot read the folder %s: %s", folder, strerror(cause));
    return gcost_arena_status(arena, err);
}

/* A broken link is a file, so that opening it fails rather than the model going unchecked. */
static gcost_status walk(const gcost_pattern *pattern, const char *folder, places at,
                         gcost_arena *arena, gcost_strings *files, gcost_error *err)
{
    const places matched = (places)1 << pattern->parts.count;
    gcost_strings names = {0};
    GCOST_TRY(list_folder(folder, arena, &names, err));
    for (size_t i = 0; i < names.count; i++) {
        if (!step(pattern, at, names.at[i], false))
            continue;
        const char *path = gcost_arena_printf(arena, "%s%s", folder, names.at[i]);
        struct stat about;
        if (lstat(path, &about) != 0)
            return gcost_fail(err, GCOST_IO, "%s: %s", path, strerror(errno));
        const places next = step(pattern, at, names.at[i], S_ISLNK(about.st_mode));
        const bool is_folder = stat(path, &about) == 0 && S_ISDIR(about.st_mode);
        if (is_folder && (next & ~matched))
            GCOST_TRY(walk(pattern, gcost_arena_printf(arena, "%s/", path), next & ~matched, arena,
                           files, err));
        else if (!is_folder && (next & matched))
            (void)gcost_push(arena, files, path);
    }
    return gcost_arena_status(arena, err);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void gcost_sort_paths(const char **paths, size_t count)
{
    if (count)
        qsort((void *)paths, count, sizeof *paths, compare_paths);
}

gcost_status gcost_pattern_files(const gcost_pattern *pattern, gcost_arena *arena,
                                 gcost_strings *files, gcost_error *err)
{
    const size_t before = files->count;
    GCOST_TRY(walk(pattern, pattern->folder, with_skips(pattern, 1), arena, files, err));
    if (files->count > before)
        gcost_sort_paths(files->at + before, files->count - before);
    return GCOST_OK;
}
