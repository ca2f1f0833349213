/* Finds the budget file, and the models that each of its entries holds. */
#include "gate/checker.h"
#include "gate/git/git.h"
#include "parser/hub/hub.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Git knows which folders hold only environments and downloads. */
gcost_status gcost_find_files(const char *folder, bool (*wanted)(const char *path),
                              gcost_arena *arena, gcost_strings *found, gcost_error *err)
{
    gcost_strings files = {0};
    const bool from_git = gcost_git_files(folder, arena, &files, NULL) == GCOST_OK;
    gcost_pattern all;
    GCOST_TRY(gcost_pattern_of(folder, "**", arena, &all, err));
    if (!from_git)
        GCOST_TRY(gcost_pattern_files(&all, arena, &files, err));
    for (size_t i = 0; i < files.count; i++)
        files.at[i] = gcost_first_shard(arena, files.at[i]);
    gcost_sort_paths(files.at, files.count);
    for (size_t i = 0; i < files.count; i++) {
        if (!wanted(files.at[i]) || strstr(files.at[i], "site-packages/") ||
            (i && strcmp(files.at[i], files.at[i - 1]) == 0))
            continue;
        const char *path = gcost_tidy_path(arena, from_git ? folder : "", files.at[i]);
        struct stat about;
        if (lstat(path, &about) == 0)
            (void)gcost_push(arena, found, path);
    }
    return gcost_arena_status(arena, err);
}

gcost_file_names gcost_names_of(const gcost_checker *checker, const char *whole)
{
    gcost_arena *arena = checker->arena;
    const char *config = checker->outcome->config;
    return (gcost_file_names){gcost_tidy_path(arena, config ? gcost_folder_of(arena, config) : "",
                                              gcost_path_from(arena, checker->home, whole)),
                              whole};
}

static bool matches(const gcost_entry_paths *paths, gcost_file_names file)
{
    return gcost_any_path_matches(paths, file.path) || gcost_any_path_matches(paths, file.whole);
}

bool gcost_entry_excludes(const gcost_budget_entry *entry, gcost_file_names file)
{
    return matches(&entry->excluded, file);
}

/* The folder that a path names without a wildcard, or NULL. */
static const char *named_folder(const gcost_entry_path *path, gcost_arena *arena)
{
    const char *text = path->node->text,
               *folder = gcost_tidy_path(arena, gcost_folder_of(arena, path->node->file), text);
    struct stat about;
    folder = *folder ? folder : ".";
    return !strpbrk(text, "*?[") && stat(folder, &about) == 0 && S_ISDIR(about.st_mode) ? folder
                                                                                        : NULL;
}

/* A folder is a model if it has a config.json or weights. */
static const char *named_model_folder(const gcost_entry_path *path, gcost_arena *arena)
{
    const char *folder = named_folder(path, arena);
    gcost_pattern all;
    gcost_strings files = {0};
    if (folder && gcost_pattern_of(folder, "*", arena, &all, NULL) == GCOST_OK)
        (void)gcost_pattern_files(&all, arena, &files, NULL);
    for (size_t i = 0; i < files.count; i++)
        if (gcost_marks_model_folder(files.at[i]))
            return folder;
    return NULL;
}

/* Also by another name for its model, such as that of its folder. */
static bool covers(const gcost_entry_paths *paths, gcost_file_names file)
{
    gcost_arena arena = {0};
    const gcost_strings near = gcost_covering_paths(&arena, file.path),
                        whole = gcost_covering_paths(&arena, file.whole);
    bool covered = false;
    for (size_t i = 0; i < near.count && !covered; i++)
        covered =
            matches(paths, (gcost_file_names){near.at[i], i < whole.count ? whole.at[i] : ""});
    for (size_t i = 0; i < paths->count && !covered; i++) {
        const char *folder = named_folder(&paths->at[i], &arena),
                   *own = gcost_model_folder(&arena, file.path);
        covered = folder && own && strcmp(folder, own) == 0;
    }
    gcost_arena_free(&arena);
    return covered;
}

/* No pattern matches the budget file's own folder, which is written as a dot. */
static bool is_home(const gcost_entry_paths *paths, gcost_file_names file)
{
    bool dot = false;
    for (size_t i = 0; i < paths->count; i++)
        dot = dot || strcmp(paths->at[i].node->text, ".") == 0;
    if (!dot)
        return false;
    gcost_arena arena = {0};
    char real[PATH_MAX];
    const char *folder = gcost_folder_of(&arena, paths->at[0].node->file);
    const bool same = realpath(*folder ? folder : ".", real) && strcmp(real, file.whole) == 0;
    gcost_arena_free(&arena);
    return same;
}

bool gcost_entry_holds(const gcost_budget_entries *entries, const gcost_budget_entry *entry,
                       gcost_file_names file)
{
    if (!(matches(&entry->paths, file) || is_home(&entry->paths, file)) ||
        gcost_entry_excludes(entry, file))
        return false;
    for (size_t i = 0; entry->others && i < entries->count; i++)
        if (!entries->at[i].others && covers(&entries->at[i].paths, file))
            return false;
    return !entry->others || gcost_is_model_name(file.path);
}

static const char *existing(gcost_arena *arena, const char *folder, const char *name)
{
    const char *path = gcost_arena_printf(arena, "%s%s", folder, name);
    struct stat about;
    return lstat(path, &about) == 0 ? path : NULL;
}

/* Looks upwards, but not out of a repository. */
gcost_status gcost_find_config(gcost_arena *arena, const char **config, gcost_error *err)
{
    char real[PATH_MAX];
    for (const char *folder = "";; folder = gcost_arena_printf(arena, "../%s", folder)) {
        const char *yaml = existing(arena, folder, "graphcost.yaml"),
                   *yml = existing(arena, folder, "graphcost.yml");
        GCOST_TRY(gcost_arena_status(arena, err));
        if (yaml && yml)
            return gcost_fail(err, GCOST_BAD_OPTION, "there are both %s and %s; keep one", yaml,
                              yml);
        *config = yaml ? yaml : yml;
        if (*config || existing(arena, folder, ".git") || !realpath(*folder ? folder : ".", real) ||
            strcmp(real, "/") == 0)
            return GCOST_OK;
    }
}

static gcost_status refuse_unmatched(const gcost_entry_path *path, bool all_excluded,
                                     gcost_arena *arena, gcost_error *err)
{
    const char *text = path->node->text, *hint = "";
    if (all_excluded)
        hint = " that is not excluded";
    else if (gcost_names_hub_model(text))
        hint =
            ". A budget file holds only local files, so that no change to it can fetch anything. "
            "Give this name to `graphcost check`, with its budget as flags";
    else if (named_folder(path, arena))
        hint = gcost_arena_printf(arena, "; it is a folder, so write %s/*.onnx or the like", text);
    else if (strchr(text, '\\'))
        hint = "; write folders with /";
    else if (strchr(text, '{') || strchr(text, ','))
        hint = "; give several patterns as a list";
    else
        hint = ". Paths start from the budget file's folder. If the model was deleted or renamed, "
               "change this line too";
    return gcost_yaml_fail(path->node, err, "'%s' matches no file%s", text, hint);
}

static gcost_status match_files(gcost_gate *gate, gcost_arena *arena, gcost_error *err)
{
    const gcost_budget_entry *entry = gate->entry;
    gcost_map seen = {0};
    for (size_t i = 0; i < entry->paths.count; i++) {
        gcost_strings files = {0};
        const char *folder = named_model_folder(&entry->paths.at[i], arena);
        if (folder)
            (void)gcost_push(arena, &files, folder);
        else
            GCOST_TRY(gcost_pattern_files(&entry->paths.at[i].pattern, arena, &files, err));
        size_t kept = 0;
        for (size_t j = 0; j < files.count; j++) {
            if (gcost_any_path_matches(&entry->excluded, files.at[j]))
                continue;
            kept++;
            const char *model = gcost_first_shard(arena, files.at[j]);
            if (!gcost_map_get(&seen, model) && gcost_map_put(arena, &seen, model, gate))
                (void)gcost_push(arena, &gate->files, model);
        }
        if (!kept)
            return refuse_unmatched(&entry->paths.at[i], files.count, arena, err);
    }
    gate->chosen = gate->files;
    return gcost_arena_status(arena, err);
}

/* An entry for the other models may hold none. */
static gcost_status match_others(const gcost_budget_entries *entries, gcost_gate *gate,
                                 gcost_arena *arena, gcost_error *err)
{
    gcost_map seen = {0};
    for (size_t i = 0; i < gate->entry->paths.count; i++) {
        gcost_strings files = {0};
        GCOST_TRY(gcost_find_files(gate->entry->paths.at[i].pattern.folder, gcost_is_model_name,
                                   arena, &files, err));
        for (size_t j = 0; j < files.count; j++)
            if (gcost_entry_holds(entries, gate->entry, (gcost_file_names){files.at[j], ""}) &&
                !gcost_map_get(&seen, files.at[j]) &&
                gcost_map_put(arena, &seen, files.at[j], gate))
                (void)gcost_push(arena, &gate->files, files.at[j]);
    }
    gate->chosen = gate->files;
    return gcost_arena_status(arena, err);
}

bool gcost_is_covered(const gcost_map *checked, const char *path, gcost_arena *arena)
{
    char real[PATH_MAX];
    const gcost_strings names = gcost_covering_paths(arena, path);
    for (size_t i = 0; i < names.count; i++)
        if (gcost_map_get(checked, realpath(names.at[i], real) ? real : names.at[i]))
            return true;
    return false;
}

/* Keeps the files that were named on the command line. Each must be under some entry. */
static gcost_status choose_files(gcost_checker *checker, gcost_strings paths, gcost_error *err)
{
    gcost_arena *arena = checker->arena;
    char real[PATH_MAX];
    gcost_map named = {0}, covered = {0};
    for (size_t i = 0; i < paths.count; i++) {
        if (!realpath(paths.at[i], real))
            return gcost_fail(err, GCOST_IO, "%s: %s", paths.at[i], strerror(errno));
        const gcost_strings names = gcost_covering_paths(arena, paths.at[i]);
        for (size_t j = 0; j < names.count; j++)
            if (realpath(names.at[j], real))
                (void)gcost_map_put(arena, &named, gcost_arena_string(arena, real), checker);
    }
    for (size_t i = 0; i < checker->gates.count; i++) {
        gcost_gate *gate = &checker->gates.at[i];
        gate->chosen = (gcost_strings){0};
        for (size_t j = 0; j < gate->files.count; j++)
            if (realpath(gate->files.at[j], real) && gcost_map_get(&named, real) &&
                gcost_push(arena, &gate->chosen, gate->files.at[j]))
                (void)gcost_map_put(arena, &covered, gcost_arena_string(arena, real), checker);
    }
    GCOST_TRY(gcost_arena_status(arena, err));
    for (size_t i = 0; i < paths.count; i++)
        if (!gcost_is_covered(&covered, paths.at[i], arena))
            return gcost_fail(err, GCOST_BAD_OPTION,
                              "%s has no budget: no entry of %s matches it. Add one, or give a "
                              "budget such as --max-parameters 25M",
                              paths.at[i], checker->outcome->config);
    return GCOST_OK;
}

gcost_status gcost_make_gates(gcost_checker *checker, const char *config, gcost_strings paths,
                              gcost_error *err)
{
    static const gcost_budget_entry flags_alone = {.preset = GCOST_NO_PRESET};
    gcost_arena *arena = checker->arena;
    if (!config) {
        gcost_strings models = {0};
        gcost_map seen = {0};
        for (size_t i = 0; i < paths.count; i++) {
            const char *first = gcost_first_shard(arena, paths.at[i]);
            if (first == paths.at[i] ||
                (!gcost_map_get(&seen, first) && gcost_map_put(arena, &seen, first, checker)))
                (void)gcost_push(arena, &models, paths.at[i]);
        }
        (void)gcost_push(arena, &checker->gates, (gcost_gate){&flags_alone, models, models});
        return gcost_arena_status(arena, err);
    }
    const gcost_yaml *root = NULL;
    gcost_budget_entries *entries = &checker->entries;
    GCOST_TRY(gcost_yaml_read(arena, config, &root, err));
    GCOST_TRY(gcost_read_budget_file(root, checker->asked.option_rows, arena, entries, err));
    for (size_t i = 0; i < entries->count; i++) {
        if (!gcost_push(arena, &checker->gates, (gcost_gate){&entries->at[i]}))
            return gcost_out_of_memory(err);
        gcost_gate *gate = &checker->gates.at[i];
        GCOST_TRY(gate->entry->others ? match_others(entries, gate, arena, err)
                                      : match_files(gate, arena, err));
    }
    return paths.count ? choose_files(checker, paths, err) : GCOST_OK;
}
