#include "gate/git/tree.h"

#include "base/pattern.h"
#include "base/suggest.h"
#include "gate/git/git.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

static bool is_commit_id(const char *ref)
{
    return strlen(ref) >= 7 && !ref[strspn(ref, "0123456789abcdef")];
}

static const char *fetch_command(gcost_arena *arena, const char *ref, bool shallow)
{
    const char *depth = shallow ? " --depth=1" : "";
    if (strpbrk(ref, "~^") || (is_commit_id(ref) && strlen(ref) < 40))
        return shallow ? "git fetch --unshallow" : "git fetch";
    if (is_commit_id(ref))
        return gcost_arena_printf(arena, "git fetch%s origin %s", depth, ref);
    const bool remote = strncmp(ref, "origin/", strlen("origin/")) == 0;
    const char *refspec =
        remote ? gcost_arena_printf(arena, "%s:refs/remotes/%s", ref + strlen("origin/"), ref)
               : gcost_arena_printf(arena, "%s:%s", ref, ref);
    return gcost_arena_printf(arena, "git fetch%s origin %s", depth,
                              gcost_shell_word(arena, refspec));
}

static gcost_status refuse_missing(const gcost_git_tree *tree, gcost_error *err)
{
    const char *answer = "";
    GCOST_TRY(gcost_git_line(tree->top, GCOST_GIT_ARGUMENTS("rev-parse", "--is-shallow-repository"),
                             tree->arena, &answer, err));
    const bool shallow = strcmp(answer, "true") == 0;
    const char *command = fetch_command(tree->arena, tree->ref, shallow);
    if (!shallow)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "%s has no commit '%s'. If it is on the remote, fetch it:\n%s", tree->top,
                          tree->ref, command);
    return gcost_fail(
        err, GCOST_BAD_OPTION,
        "%s is a shallow clone, and lacks the commit '%s'. Fetch it:\n%s\n"
        "or clone the whole history: `fetch-depth: 0` on GitHub, `GIT_DEPTH: 0` on GitLab",
        tree->top, tree->ref, command);
}

static gcost_status read_listing(gcost_git_tree *tree, gcost_error *err)
{
    gcost_arena *arena = tree->arena;
    if (*tree->ref == '-')
        return gcost_fail(err, GCOST_BAD_OPTION, "'%s' is not the name of a commit", tree->ref);
    if (gcost_git_line(tree->top,
                       GCOST_GIT_ARGUMENTS("rev-parse", "--verify", "--quiet",
                                           gcost_arena_printf(arena, "%s^{commit}", tree->ref)),
                       arena, &tree->commit, NULL) != GCOST_OK ||
        !is_commit_id(tree->commit))
        return refuse_missing(tree, err);
    gcost_strings records;
    GCOST_TRY(gcost_git_records(
        tree->top, GCOST_GIT_ARGUMENTS("ls-tree", "-r", "-z", "--full-tree", tree->commit), arena,
        &records, err));
    for (size_t i = 0; i < records.count; i++) {
        const char *tab = strchr(records.at[i], '\t');
        if (tab && gcost_push(arena, &tree->paths, tab + 1))
            (void)gcost_map_put(arena, &tree->records, tab + 1, (void *)records.at[i]);
    }
    return gcost_arena_status(arena, err);
}

gcost_status gcost_git_tree_at(const char *folder, const char *ref, gcost_arena *arena,
                               gcost_git_tree *tree, gcost_error *err)
{
    *tree = (gcost_git_tree){.arena = arena, .ref = gcost_arena_string(arena, ref)};
    GCOST_TRY(gcost_git_line(folder, GCOST_GIT_ARGUMENTS("rev-parse", "--show-toplevel"), arena,
                             &tree->top, err));
    return read_listing(tree, err);
}

static const char *below(const char *top, const char *path)
{
    const size_t length = strcmp(top, "/") == 0 ? 0 : strlen(top);
    if (strncmp(path, top, length) != 0 || (path[length] && path[length] != '/'))
        return NULL;
    return path + length + (path[length] == '/');
}

/* Links inside the tree are left for gcost_git_find(), since they may have led elsewhere then. */
gcost_status gcost_git_path(const gcost_git_tree *tree, const char *path, const char **inside,
                            gcost_error *err)
{
    char real[PATH_MAX];
    if (!getcwd(real, sizeof real))
        return gcost_fail(err, GCOST_IO, "cannot find the current folder: %s", strerror(errno));
    const char *whole = gcost_tidy_path(tree->arena, real, path);
    *inside = below(tree->top, whole);
    for (const char *slash = whole; !*inside && *slash && (slash = strchr(slash + 1, '/'));)
        if (realpath(gcost_arena_text(tree->arena, whole, (size_t)(slash - whole)), real))
            *inside = below(tree->top, gcost_arena_printf(tree->arena, "%s%s", real, slash));
    if (!*inside && realpath(whole, real) && strcmp(real, tree->top) == 0)
        *inside = "";
    if (!*inside)
        return gcost_fail(err, GCOST_BAD_OPTION, "--base: %s is outside the repository %s", path,
                          tree->top);
    return GCOST_OK;
}

static const char *id_of(gcost_arena *arena, const char *record)
{
    const char *id = strchr(record + strlen("100644 "), ' ') + 1;
    return gcost_arena_text(arena, id, strcspn(id, "\t"));
}

static gcost_status submodule_at(gcost_git_tree *tree, const char *path, const char *commit,
                                 gcost_git_tree **out, gcost_error *err)
{
    if ((*out = gcost_map_get(&tree->submodules, path)))
        return GCOST_OK;
    gcost_git_tree inner = {tree->arena, gcost_arena_printf(tree->arena, "%s/%s", tree->top, path),
                            commit};
    GCOST_TRY(read_listing(&inner, err));
    *out = gcost_arena_copy(tree->arena, &inner, 1, sizeof inner);
    (void)gcost_map_put(tree->arena, &tree->submodules, path, *out);
    return gcost_arena_status(tree->arena, err);
}

/* The record of the path, or of the link or submodule that it passes through. */
static const char *first_record(const gcost_git_tree *tree, const char *path, size_t *length)
{
    for (*length = 0;; ++*length) {
        *length += strcspn(path + *length, "/");
        const char *record = gcost_map_get_text(&tree->records, path, *length);
        if (record || !path[*length])
            return record;
    }
}

gcost_status gcost_git_find(gcost_git_tree *tree, const char *path, gcost_git_blob *blob,
                            gcost_error *err)
{
    gcost_arena *arena = tree->arena;
    for (int links = 0; links < MOST_LINKS; links++) {
        size_t length = 0;
        const char *record = first_record(tree, path, &length), *rest = path + length;
        *blob = (gcost_git_blob){tree, path};
        if (!record)
            return GCOST_OK;
        const char *id = id_of(arena, record), *found = gcost_arena_text(arena, path, length),
                   *target = NULL;
        GCOST_TRY(gcost_arena_status(arena, err));
        if (strncmp(record, "120000", 6) == 0) {
            GCOST_TRY(gcost_git_line(tree->top, GCOST_GIT_ARGUMENTS("cat-file", "blob", id), arena,
                                     &target, err));
            path = gcost_tidy_path(arena, gcost_folder_of(arena, found),
                                   gcost_arena_printf(arena, "%s%s", target, rest));
            if (*path == '/' || strncmp(path, "../", 3) == 0 || strncmp(path, ".git/", 5) == 0)
                return gcost_fail(err, GCOST_BAD_OPTION,
                                  "at %s, %s is a link to %s, which Git does not hold", tree->ref,
                                  found, target);
        } else if (strncmp(record, "160000", 6) == 0 && *rest) {
            GCOST_TRY(submodule_at(tree, found, id, &tree, err));
            path = rest + 1;
        } else {
            blob->id = *rest || strncmp(record, "100", 3) != 0 ? NULL : id;
            return GCOST_OK;
        }
    }
    return gcost_fail(err, GCOST_BAD_OPTION, "at %s, the links at %s form a loop", tree->ref, path);
}

gcost_status gcost_git_list(gcost_git_tree *tree, const char *folder, gcost_strings *files,
                            gcost_error *err)
{
    /* No file has this name, so it only follows the links and submodules on the way. */
    gcost_git_blob inside;
    GCOST_TRY(gcost_git_find(tree, gcost_tidy_path(tree->arena, folder, ".git"), &inside, err));
    const char *start = gcost_folder_of(tree->arena, inside.path);
    const size_t length = strlen(start);
    for (size_t i = 0; i < inside.tree->paths.count; i++) {
        const char *path = inside.tree->paths.at[i];
        if (strncmp(path, start, length) == 0 && !strchr(path + length, '/'))
            (void)gcost_push(tree->arena, files, path + length);
    }
    return gcost_arena_status(tree->arena, err);
}

/* Text in UTF-16 has NULs, which cut Git's output into records that still lie end to end. */
gcost_status gcost_git_blob_bytes(const gcost_git_blob *blob, const char **bytes, size_t *size,
                                  gcost_error *err)
{
    const gcost_git_tree *tree = blob->tree;
    const char *length = NULL;
    gcost_strings records;
    GCOST_TRY(gcost_git_line(tree->top, GCOST_GIT_ARGUMENTS("cat-file", "-s", blob->id),
                             tree->arena, &length, err));
    GCOST_TRY(gcost_git_records(tree->top, GCOST_GIT_ARGUMENTS("cat-file", "blob", blob->id),
                                tree->arena, &records, err));
    *bytes = records.count ? records.at[0] : "";
    *size = records.count ? (size_t)strtoull(length, NULL, 10) : 0;
    return GCOST_OK;
}
