/* Finds what each model was at the base. Git's own rename detection compares bytes, and so loses a
 * model that was retrained as well as moved, or that is an LFS pointer; this compares graphs. */
#include "gate/checker.h"
#include "gate/git/git.h"
#include "parser/open.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_RENAME_PAIRS = 1000000 };
#define LEAST_LIKENESS 0.5

/* A model that is new, or one that is gone. */
typedef struct {
    const char *path, *git_path;
    gcost_origin *origin; /* of a new one */
    bool gated;           /* an entry would match it */
    bool paired;
    gcost_marks marks;
    int64_t file_bytes;
} stray;
typedef GCOST_LIST(stray) strays;

typedef struct {
    stray *new, *gone;
    double merit;
} match;

static const char *name_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool is_gated(const gcost_checker *checker, const char *whole)
{
    const gcost_file_names file = gcost_names_of(checker, whole);
    for (size_t i = 0; i < checker->entries.count; i++)
        if (gcost_entry_holds(&checker->entries, &checker->entries.at[i], file))
            return true;
    return false;
}

static gcost_status find_origin(gcost_checker *checker, const char *path, strays *new,
                                gcost_error *err)
{
    gcost_arena *arena = checker->arena;
    if (strcmp(path, "-") == 0)
        return gcost_fail(err, GCOST_BAD_OPTION,
                          "--base needs the model's path, not standard input");
    gcost_origin *origin = gcost_new(arena, gcost_origin);
    gcost_git_blob blob;
    if (!origin || !gcost_map_put(arena, &checker->origins, path, origin))
        return gcost_out_of_memory(err);
    GCOST_TRY(gcost_git_path(checker->base, path, &origin->git_path, err));
    GCOST_TRY(gcost_git_find(checker->base, origin->git_path, &blob, err));
    gcost_strings files = {0};
    if (!blob.id)
        GCOST_TRY(gcost_git_list(checker->base, origin->git_path, &files, err));
    bool was_there = blob.id;
    for (size_t i = 0; i < files.count; i++)
        was_there = was_there || gcost_marks_model_folder(files.at[i]);
    origin->history = was_there ? GCOST_AT_BASE : GCOST_NEW_SINCE_BASE;
    if (was_there)
        return GCOST_OK;
    origin->ignored = gcost_git_run(blob.tree->top,
                                    GCOST_GIT_ARGUMENTS("check-ignore", "--quiet", "--", blob.path),
                                    -1, -1, NULL) == GCOST_OK;
    (void)gcost_push(arena, new, (stray){path, origin->git_path, origin});
    return GCOST_OK;
}

static strays find_gone(const gcost_checker *checker, const char *here)
{
    gcost_arena *arena = checker->arena;
    const gcost_git_tree *base = checker->base;
    strays gone = {0};
    for (size_t i = 0; i < base->paths.count; i++) {
        const char *whole = gcost_arena_printf(arena, "%s/%s", base->top, base->paths.at[i]);
        struct stat about;
        if (lstat(whole, &about) == 0 || strcmp(gcost_first_shard(arena, whole), whole) != 0)
            continue;
        const char *path = gcost_path_from(arena, here, whole);
        const bool gated = is_gated(checker, whole);
        if (gated || gcost_is_model_name(path))
            (void)gcost_push(arena, &gone, (stray){path, base->paths.at[i], .gated = gated});
    }
    return gone;
}

static void mark(stray *of, gcost_model *model, gcost_arena *arena)
{
    if (model) {
        of->marks = gcost_marks_of(model, arena);
        of->file_bytes = model->file_bytes;
    }
    gcost_model_close(model);
}

static int by_merit(const void *left, const void *right)
{
    const match *a = left, *b = right;
    if (a->merit != b->merit)
        return a->merit > b->merit ? -1 : 1;
    if (a->new != b->new)
        return a->new < b->new ? -1 : 1;
    return a->gone < b->gone ? -1 : 1;
}

/* A file that is no model is no one's past. One that cannot be fetched might be. */
static gcost_status mark_strays(gcost_checker *checker, const strays *new, const strays *gone,
                                gcost_error *err)
{
    gcost_model *model = NULL;
    for (size_t i = 0; i < new->count; i++) {
        GCOST_TRY(gcost_parse_path(new->at[i].path, &model, err));
        mark(&new->at[i], model, checker->arena);
    }
    for (size_t i = 0; i < gone->count; i++) {
        const gcost_status status =
            gcost_git_model(checker->base, gone->at[i].git_path, NULL, &model, err);
        if (status == GCOST_NO_MEMORY || status == GCOST_IO) {
            gcost_error_prefix(err, "%s is new, and may be %s renamed: ", new->at[0].path,
                               gone->at[i].path);
            return status;
        }
        mark(&gone->at[i], model, checker->arena);
    }
    return GCOST_OK;
}

/* Among graphs that are alike, the file's name decides, and then its size. */
static gcost_status pair_renamed(gcost_checker *checker, const strays *new, const strays *gone,
                                 gcost_error *err)
{
    if (new->count > MOST_RENAME_PAIRS / gone->count)
        return gcost_fail(
            err, GCOST_UNSUPPORTED,
            "%zu models are new and %zu are gone, past the limit of %d pairs to compare",
            new->count, gone->count, MOST_RENAME_PAIRS);
    GCOST_TRY(mark_strays(checker, new, gone, err));
    GCOST_LIST(match) matches = {0};
    for (size_t i = 0; i < new->count * gone->count; i++) {
        stray *now = &new->at[i / gone->count], *then = &gone->at[i % gone->count];
        const double likeness = gcost_likeness(&now->marks, &then->marks);
        const double sizes[] = {(double)now->file_bytes, (double)then->file_bytes};
        if (likeness >= LEAST_LIKENESS)
            (void)gcost_push(
                checker->arena, &matches,
                (match){now, then,
                        likeness + 0.1 * (strcmp(name_of(now->path), name_of(then->path)) == 0) +
                            0.01 * fmin(sizes[0], sizes[1]) / fmax(sizes[0], sizes[1])});
    }
    if (matches.count)
        qsort(matches.at, matches.count, sizeof *matches.at, by_merit);
    for (size_t i = 0; i < matches.count; i++) {
        stray *now = matches.at[i].new, *then = matches.at[i].gone;
        if (now->paired || then->paired)
            continue;
        now->paired = then->paired = true;
        *now->origin = (gcost_origin){GCOST_RENAMED_SINCE_BASE, then->git_path, then->path};
    }
    return gcost_arena_status(checker->arena, err);
}

/* The repository is the budget file's or, if that lies outside any, the first model's. */
static gcost_status open_base(gcost_checker *checker, const char *ref, gcost_error *err)
{
    gcost_arena *arena = checker->arena;
    const char *anchor = checker->outcome->config;
    char home[PATH_MAX];
    if (!realpath(gcost_arena_printf(arena, "%s.", anchor ? gcost_folder_of(arena, anchor) : ""),
                  home))
        return gcost_fail(err, GCOST_IO, "cannot find the current folder: %s", strerror(errno));
    checker->home = gcost_arena_string(arena, home);
    if (!anchor || gcost_git_run(home, GCOST_GIT_ARGUMENTS("rev-parse", "--show-toplevel"), -1, -1,
                                 NULL) != GCOST_OK)
        anchor = checker->gates.at[0].files.count ? checker->gates.at[0].files.at[0] : "";
    struct stat about;
    if (stat(anchor, &about) == 0 && S_ISDIR(about.st_mode))
        anchor = gcost_arena_printf(arena, "%s/", anchor);
    checker->base = gcost_new(arena, gcost_git_tree);
    GCOST_TRY(gcost_arena_status(arena, err));
    const gcost_status status =
        gcost_git_tree_at(gcost_folder_of(arena, anchor), ref, arena, checker->base, err);
    if (status != GCOST_OK)
        gcost_error_prefix(err, "--base: ");
    checker->outcome->base = checker->base->ref;
    checker->outcome->commit = checker->base->commit;
    return status;
}

gcost_status gcost_trace_origins(gcost_checker *checker, const char *ref, gcost_error *err)
{
    GCOST_TRY(open_base(checker, ref, err));
    strays new = {0};
    for (size_t i = 0; i < checker->gates.count; i++)
        for (size_t j = 0; j < checker->gates.at[i].files.count; j++)
            if (!gcost_map_get(&checker->origins, checker->gates.at[i].files.at[j]))
                GCOST_TRY(find_origin(checker, checker->gates.at[i].files.at[j], &new, err));
    char here[PATH_MAX];
    if (!getcwd(here, sizeof here))
        return gcost_fail(err, GCOST_IO, "cannot find the current folder: %s", strerror(errno));
    const strays gone = find_gone(checker, here);
    if (new.count && gone.count)
        GCOST_TRY(pair_renamed(checker, &new, &gone, err));
    for (size_t i = 0; i < gone.count; i++)
        if (gone.at[i].gated && !gone.at[i].paired)
            (void)gcost_push(checker->arena, &checker->outcome->deleted, gone.at[i].path);
    return gcost_arena_status(checker->arena, err);
}
