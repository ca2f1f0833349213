/* A new model has no growth to limit, so it must not pass unless a fixed budget holds it. */
#include "gate/checker.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char *const usual_names[] = {"graphcost.yaml", "graphcost.yml"};

static void add_unheld(gcost_checker *checker, const char *path, const char *reason)
{
    path = gcost_arena_string(checker->arena, path);
    if (!gcost_map_get(&checker->unheld, path) &&
        gcost_map_put(checker->arena, &checker->unheld, path, checker))
        (void)gcost_push(checker->arena, &checker->outcome->unheld, (gcost_unheld){path, reason});
}

/* A file that a link leads to is the same model. */
static const char *identity(gcost_arena *arena, const char *path)
{
    char real[PATH_MAX];
    return realpath(path, real) ? gcost_arena_string(arena, real) : path;
}

static bool is_under(const char *folder, const char *path)
{
    const size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || length == 1);
}

/* A graphcost.yaml that lists nothing outside its folder answers for that folder alone. */
static const char *domain_of(const gcost_checker *checker)
{
    gcost_arena *arena = checker->arena;
    const char *config = checker->outcome->config, *folder = gcost_folder_of(arena, config);
    bool own = false;
    for (size_t i = 0; i < GCOST_COUNT_OF(usual_names); i++)
        own = own || strcmp(config + strlen(folder), usual_names[i]) == 0;
    for (size_t i = 0; own && i < checker->entries.count; i++)
        for (size_t j = 0; j < checker->entries.at[i].paths.count; j++)
            own = own && is_under(checker->home,
                                  gcost_tidy_path(arena, checker->home,
                                                  checker->entries.at[i].paths.at[j].node->text));
    return own && is_under(checker->base->top, checker->home) ? checker->home : checker->base->top;
}

/* Whether a budget file nearer to it answers for it. One that came with it may never be run. */
static bool has_own_budget_file(const gcost_checker *checker, const char *inside)
{
    gcost_arena *arena = checker->arena;
    const char *home = gcost_arena_printf(arena, "%s/", checker->home);
    for (const char *slash = inside; (slash = strchr(slash, '/')); slash++) {
        const char *folder = gcost_arena_text(arena, inside, (size_t)(slash - inside));
        if (is_under(gcost_tidy_path(arena, checker->base->top, folder), home))
            continue;
        for (size_t i = 0; i < GCOST_COUNT_OF(usual_names); i++)
            if (gcost_map_get(&checker->base->records,
                              gcost_tidy_path(arena, folder, usual_names[i])))
                return true;
    }
    return false;
}

static gcost_status find_unlisted(gcost_checker *checker, const gcost_map *listed, gcost_error *err)
{
    gcost_arena *arena = checker->arena;
    gcost_strings files = {0};
    GCOST_TRY(gcost_find_files(domain_of(checker), gcost_is_model_name, arena, &files, err));
    for (size_t i = 0; i < files.count; i++) {
        const char *inside = gcost_path_from(arena, checker->base->top, files.at[i]);
        if (gcost_map_get(&checker->base->records, inside) ||
            gcost_is_covered(listed, files.at[i], arena) || has_own_budget_file(checker, inside))
            continue;
        const gcost_file_names file = gcost_names_of(checker, files.at[i]);
        bool excluded = false;
        for (size_t j = 0; j < checker->entries.count; j++)
            excluded = excluded || gcost_entry_excludes(&checker->entries.at[j], file);
        if (!excluded)
            add_unheld(checker, file.path,
                       gcost_arena_printf(arena,
                                          "no entry of %s matches it. Give it an entry, or list it "
                                          "under `exclude`",
                                          checker->outcome->config));
    }
    return GCOST_OK;
}

gcost_status gcost_find_unheld(gcost_checker *checker, bool everywhere, gcost_error *err)
{
    gcost_arena *arena = checker->arena;
    gcost_map listed = {0}, held = {0};
    for (size_t i = 0; i < checker->gates.count; i++) {
        gcost_gate *gate = &checker->gates.at[i];
        for (size_t j = 0; j < gate->files.count; j++) {
            const char *file = identity(arena, gate->files.at[j]);
            (void)gcost_map_put(arena, &listed, file, gate);
            if (gcost_any_set(gate->budget.most))
                (void)gcost_map_put(arena, &held, file, gate);
        }
    }
    for (size_t i = 0; i < checker->gates.count; i++) {
        const gcost_strings *files = &checker->gates.at[i].chosen;
        for (size_t j = 0; j < files->count; j++) {
            const gcost_origin *origin = gcost_map_get(&checker->origins, files->at[j]);
            if (origin && origin->history == GCOST_NEW_SINCE_BASE &&
                !gcost_map_get(&held, identity(arena, files->at[j])))
                add_unheld(checker, files->at[j],
                           "only its growth is limited. Give it a fixed budget, such as a size");
        }
    }
    if (everywhere && checker->outcome->config)
        GCOST_TRY(find_unlisted(checker, &listed, err));
    return gcost_arena_status(arena, err);
}
