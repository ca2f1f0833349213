/* A change is judged by its own budget file, so the report must show what it did to that file. The
 * two versions are compared model by model: entries that are only split or reordered show nothing.
 */
#include "base/options.h"
#include "gate/checker.h"
#include "gate/loosening.h"

#include <string.h>
#include <unistd.h>

void gcost_add_loosening(gcost_checker *checker, gcost_loosening change, const char *model)
{
    gcost_arena *arena = checker->arena;
    gcost_loosenings *all = &checker->outcome->loosened;
    const char *text =
        gcost_arena_printf(arena, "%s\n%s\n%s\n%s", change.subject, change.key,
                           change.old ? change.old : "", change.new ? change.new : "");
    const size_t *known = gcost_map_get(&checker->loosened, text);
    const size_t place = known ? *known : all->count;
    if (!known && !(gcost_push(arena, all, change) &&
                    gcost_map_put(arena, &checker->loosened, text,
                                  gcost_arena_copy(arena, &place, 1, sizeof place))))
        return;
    gcost_strings *models = &all->at[place].models;
    if (model && (!models->count || strcmp(models->at[models->count - 1], model) != 0))
        (void)gcost_push(arena, models, model);
}

static void add_all(gcost_checker *checker, gcost_loosenings changes, const char *subject,
                    const char *model)
{
    for (size_t i = 0; i < changes.count; i++) {
        changes.at[i].subject = subject;
        gcost_add_loosening(checker, changes.at[i], model);
    }
}

/* *root is NULL if the base has no such file. Paths in it start where they do in `path`. */
static gcost_status read_old(gcost_checker *checker, const char *path, const gcost_yaml **root,
                             gcost_error *err)
{
    const char *inside = NULL;
    gcost_git_blob blob = {0};
    *root = NULL;
    if (gcost_git_path(checker->base, path, &inside, NULL) != GCOST_OK)
        return GCOST_OK;
    GCOST_TRY(gcost_git_find(checker->base, inside, &blob, err));
    if (!blob.id)
        return GCOST_OK;
    const char *bytes = NULL;
    size_t size = 0;
    GCOST_TRY(gcost_git_blob_bytes(&blob, &bytes, &size, err));
    return gcost_yaml_parse(checker->arena, path, bytes, size, root, err);
}

/* A budget file under a new name takes over from the usual one beside it, or above it. */
static gcost_status read_old_entries(gcost_checker *checker, gcost_budget_entries *old,
                                     gcost_error *err)
{
    gcost_arena *arena = checker->arena;
    const char *config = checker->outcome->config, *folder = gcost_folder_of(arena, config);
    const gcost_yaml *root = NULL;
    GCOST_TRY(read_old(checker, config, &root, err));
    for (const char *below = checker->home + strnlen(checker->home, strlen(checker->base->top));
         !root && below; below = *below ? below + 1 + strcspn(below + 1, "/") : NULL) {
        GCOST_TRY(read_old(checker, gcost_tidy_path(arena, folder, "graphcost.yaml"), &root, err));
        if (!root)
            GCOST_TRY(
                read_old(checker, gcost_tidy_path(arena, folder, "graphcost.yml"), &root, err));
        folder = gcost_tidy_path(arena, folder, "..");
        if (root && strcmp(root->file, config) != 0 && access(root->file, F_OK) == 0)
            return GCOST_OK; /* it is still in force */
    }
    return root ? gcost_read_budget_file(root, checker->asked.option_rows, arena, old, err)
                : GCOST_OK;
}

/* A model that is there now, and its name at the base. */
typedef struct {
    const char *path;
    gcost_file_names now, then;
} model_file;
typedef GCOST_LIST(model_file) model_files;

static void add_model(gcost_checker *checker, const char *path, gcost_map *seen, model_files *files)
{
    gcost_arena *arena = checker->arena;
    const char *inside = NULL, *top = checker->base->top;
    if (gcost_git_path(checker->base, path, &inside, NULL) != GCOST_OK ||
        gcost_map_get(seen, inside) || !gcost_map_put(arena, seen, inside, checker))
        return;
    const gcost_origin *origin = gcost_map_get(&checker->origins, path);
    (void)gcost_push(
        arena, files,
        (model_file){path, gcost_names_of(checker, gcost_tidy_path(arena, top, inside)),
                     gcost_names_of(checker, gcost_tidy_path(arena, top,
                                                             origin ? origin->git_path : inside))});
}

static gcost_status find_models(gcost_checker *checker, const gcost_budget_entries *old,
                                model_files *files, gcost_error *err)
{
    gcost_map seen = {0};
    gcost_strings paths = {0};
    for (size_t i = 0; i < checker->gates.count; i++)
        for (size_t j = 0; j < checker->gates.at[i].files.count; j++)
            add_model(checker, checker->gates.at[i].files.at[j], &seen, files);
    for (size_t i = 0; i < old->count; i++) {
        for (size_t j = 0; j < old->at[i].paths.count; j++) {
            const gcost_pattern *pattern = &old->at[i].paths.at[j].pattern;
            GCOST_TRY(old->at[i].others
                          ? gcost_find_files(pattern->folder, gcost_is_model_name, checker->arena,
                                             &paths, err)
                          : gcost_pattern_files(pattern, checker->arena, &paths, err));
        }
    }
    for (size_t i = 0; i < paths.count; i++)
        add_model(checker, paths.at[i], &seen, files);
    return GCOST_OK;
}

static void compare_entry(gcost_checker *checker, const gcost_budget_entries *old,
                          const gcost_budget_entry *entry, const model_files *files)
{
    gcost_arena *arena = checker->arena;
    const gcost_budget_entries *entries = &checker->entries;
    const char *name = gcost_entry_name(entry, arena);
    gcost_entry_set last = {0};
    gcost_loosenings changes = {0};
    bool held_any = false;
    for (size_t i = 0; i < files->count; i++) {
        gcost_entry_set now = {0};
        if (!gcost_entry_holds(old, entry, files->at[i].then))
            continue;
        for (size_t j = 0; j < entries->count; j++)
            if (gcost_entry_holds(entries, &entries->at[j], files->at[i].now))
                (void)gcost_push(arena, &now, &entries->at[j]);
        if (!held_any || now.count != last.count ||
            (now.count && memcmp((void *)now.at, (void *)last.at, now.count * sizeof(void *)) != 0))
            changes = gcost_compare_entries(entry, &now, arena);
        add_all(checker, changes, name, files->at[i].path);
        held_any = true;
        last = now;
    }
    /* With no model left, the entry is compared with its namesake. */
    for (size_t j = 0; !held_any && j < entries->count; j++)
        if (strcmp(name, gcost_entry_name(&entries->at[j], arena)) == 0)
            (void)gcost_push(arena, &last, &entries->at[j]);
    if (!held_any)
        add_all(checker, gcost_compare_entries(entry, &last, arena), name, NULL);
}

/* An exclusion excuses new models too, whichever entry it is in. */
static void compare_exclusions(gcost_checker *checker, const gcost_budget_entries *old)
{
    gcost_map known = {0};
    for (size_t i = 0; i < old->count; i++)
        for (size_t j = 0; j < old->at[i].excluded.count; j++)
            (void)gcost_map_put(checker->arena, &known, old->at[i].excluded.at[j].node->text,
                                checker);
    for (size_t i = 0; i < checker->entries.count; i++) {
        for (size_t j = 0; j < checker->entries.at[i].excluded.count; j++) {
            const char *text = checker->entries.at[i].excluded.at[j].node->text;
            if (!gcost_map_get(&known, text) &&
                gcost_map_put(checker->arena, &known, text, checker))
                gcost_add_loosening(
                    checker, (gcost_loosening){checker->outcome->config, "exclude", NULL, text},
                    NULL);
        }
    }
}

static void add_unreadable(gcost_checker *checker, const char *path, const gcost_error *cause)
{
    gcost_add_loosening(
        checker,
        (gcost_loosening){path, gcost_arena_printf(checker->arena,
                                                   "it cannot be compared with the base's (%s)",
                                                   cause->message)},
        NULL);
}

static gcost_status compare_budget_file(gcost_checker *checker, gcost_error *err)
{
    gcost_budget_entries old = {0};
    gcost_error cause;
    model_files files = {0};
    if (read_old_entries(checker, &old, &cause) != GCOST_OK) {
        add_unreadable(checker, checker->outcome->config, &cause);
        return GCOST_OK;
    }
    if (!old.count)
        return GCOST_OK;
    GCOST_TRY(find_models(checker, &old, &files, err));
    for (size_t i = 0; i < old.count; i++)
        compare_entry(checker, &old, &old.at[i], &files);
    compare_exclusions(checker, &old);
    return GCOST_OK;
}

static gcost_status compare_device_file(gcost_checker *checker, const char *path, gcost_error *err)
{
    const gcost_yaml *old = NULL, *now = NULL;
    gcost_error cause;
    GCOST_TRY(gcost_yaml_read(checker->arena, path, &now, err));
    if (read_old(checker, path, &old, &cause) != GCOST_OK)
        add_unreadable(checker, path, &cause);
    else if (old)
        add_all(checker, gcost_compare_device_files(old, now, checker->arena), path, NULL);
    return GCOST_OK;
}

static bool budgets_predictions(const gcost_gate *gate)
{
    for (gcost_budget_key key = 0; key < GCOST_BUDGET_KEY_COUNT; key++)
        if (gcost_is_predicted(key) && (gate->budget.most[key].set || gate->budget.growth[key].set))
            return true;
    return false;
}

gcost_status gcost_find_loosenings(gcost_checker *checker, gcost_error *err)
{
    if (checker->outcome->config)
        GCOST_TRY(compare_budget_file(checker, err));
    gcost_map seen = {0};
    for (size_t i = 0; i < checker->gates.count; i++) {
        const gcost_strings names = gcost_option_list(checker->gates.at[i].options, GCOST_OPT_ON);
        for (size_t j = 0; budgets_predictions(&checker->gates.at[i]) && j < names.count; j++) {
            const char *path = gcost_arena_string(checker->arena, names.at[j]);
            if (gcost_names_hardware_file(path) && !gcost_map_get(&seen, path) &&
                gcost_map_put(checker->arena, &seen, path, checker))
                GCOST_TRY(compare_device_file(checker, path, err));
        }
    }
    return gcost_arena_status(checker->arena, err);
}
