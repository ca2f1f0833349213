#include "gate/budget_file.h"

#include "gate/generation.h"
#include "gate/score.h"
#include "hwdb/hwdb.h"
#include "scenarios/shared_inputs.h"

#include <string.h>

enum { MOST_SETTINGS = 1000, MOST_NUMBERS = 64 };

typedef struct {
    gcost_arena *arena;
    const char *folder;
    gcost_budget_entry *entry;
    gcost_entry_paths excluded; /* from every entry */
    const gcost_option_row *option_rows;
} reader;

static gcost_status located(const gcost_yaml *node, gcost_status status, gcost_error *err)
{
    if (status != GCOST_OK)
        gcost_yaml_locate(node, err);
    return status;
}

/* One text or a list of them, and never none. */
static gcost_status expect_texts(const gcost_yaml *node, gcost_error *err)
{
    const char *text = NULL;
    if (node && node->kind != GCOST_YAML_LIST)
        return gcost_yaml_text(node, &text, err);
    if (node && !node->items.count)
        return gcost_yaml_fail(node, err, "the list is empty");
    for (size_t i = 0; i < gcost_yaml_count(node); i++)
        GCOST_TRY(gcost_yaml_text(gcost_yaml_at(node, i), &text, err));
    return GCOST_OK;
}

static gcost_status read_paths(const reader *r, const gcost_yaml *node, gcost_entry_paths *paths,
                               gcost_error *err)
{
    GCOST_TRY(expect_texts(node, err));
    for (size_t i = 0; i < gcost_yaml_count(node); i++) {
        gcost_entry_path path = {.node = gcost_yaml_at(node, i)};
        GCOST_TRY(located(
            path.node, gcost_pattern_of(r->folder, path.node->text, r->arena, &path.pattern, err),
            err));
        (void)gcost_push(r->arena, paths, path);
    }
    return GCOST_OK;
}

static gcost_status add_setting(const reader *r, gcost_option option, const char *value,
                                const gcost_yaml *node, gcost_error *err)
{
    if (r->entry->settings.count == MOST_SETTINGS)
        return gcost_yaml_fail(node, err, "an entry may have at most %d settings", MOST_SETTINGS);
    (void)gcost_push(r->arena, &r->entry->settings, (gcost_entry_setting){option, value, node});
    return gcost_arena_status(r->arena, err);
}

/* A map of names to a text or a list of numbers: `image: [1, 3, 224, 224]`. */
static gcost_status read_named(const reader *r, const gcost_yaml *map, gcost_option option,
                               char separator, gcost_error *err)
{
    if (map && map->kind == GCOST_YAML_NULL)
        return gcost_yaml_fail(map, err, "a value is missing");
    GCOST_TRY(gcost_yaml_keys(map, NULL, err));
    for (size_t i = 0; i < gcost_yaml_count(map); i++) {
        const gcost_yaml *item = gcost_yaml_at(map, i);
        const char *value = item->key;
        GCOST_TRY(separator ? expect_texts(item, err)
                            : gcost_yaml_text(item, &(const char *){0}, err));
        if (gcost_yaml_count(item) > MOST_NUMBERS)
            return gcost_yaml_fail(item, err, "a list may have at most %d numbers", MOST_NUMBERS);
        for (size_t j = 0; j < gcost_yaml_count(item); j++)
            value = gcost_arena_printf(r->arena, "%s%c%s", value, j ? separator : '=',
                                       gcost_yaml_at(item, j)->text);
        if (option == GCOST_OPT_DIM) {
            int64_t size = 0;
            GCOST_TRY(gcost_yaml_integer(item, GCOST_QUANTITY_COUNT, &size, err));
            value = gcost_arena_printf(r->arena, "%s=%lld", item->key, (long long)size);
        }
        GCOST_TRY(add_setting(r, option, value, item, err));
    }
    return GCOST_OK;
}

static gcost_status read_listed(const reader *r, const gcost_yaml *node, gcost_option option,
                                gcost_error *err)
{
    GCOST_TRY(expect_texts(node, err));
    for (size_t i = 0; i < gcost_yaml_count(node); i++) {
        const gcost_yaml *item = gcost_yaml_at(node, i);
        const bool is_file = option == GCOST_OPT_ON && gcost_names_hardware_file(item->text);
        const char *path = is_file && *item->text != '/' ? r->folder : "";
        GCOST_TRY(add_setting(r, option, gcost_arena_printf(r->arena, "%s%s", path, item->text),
                              item, err));
    }
    return GCOST_OK;
}

static gcost_status read_settings(const reader *r, const gcost_yaml *node, gcost_error *err)
{
    static const struct {
        const char *key;
        gcost_option option;
        char separator; /* of a list; 0 where there is one value */
    } named[] = {{"dims", GCOST_OPT_DIM},
                 {"shapes", GCOST_OPT_SHAPE, 'x'},
                 {"dtypes", GCOST_OPT_DTYPE},
                 {"values", GCOST_OPT_VALUE, ','},
                 {"assume", GCOST_OPT_ASSUME, 'x'}},
      listed[] = {{"batch", GCOST_OPT_BATCH},
                  {"device", GCOST_OPT_ON},
                  {"runtime", GCOST_OPT_RUNTIME},
                  {"precision", GCOST_OPT_PRECISION},
                  {"threads", GCOST_OPT_THREADS},
                  {"optimizer", GCOST_OPT_OPTIMIZER},
                  {"trainable", GCOST_OPT_TRAINABLE},
                  {"lora", GCOST_OPT_LORA},
                  {"lora_on", GCOST_OPT_LORA_ON},
                  {"accumulate", GCOST_OPT_ACCUMULATE},
                  {"gpus", GCOST_OPT_GPUS},
                  {"blocks", GCOST_OPT_BLOCKS},
                  {"loss", GCOST_OPT_LOSS},
                  {"prompt_tokens", GCOST_OPT_PROMPT_TOKENS},
                  {"new_tokens", GCOST_OPT_NEW_TOKENS},
                  {"concurrency", GCOST_OPT_CONCURRENCY},
                  {"kv_precision", GCOST_OPT_KV_PRECISION},
                  {"memory_fraction", GCOST_OPT_MEMORY_FRACTION}},
      switches[] = {{"channels_last", GCOST_OPT_CHANNELS_LAST},
                    {"train", GCOST_OPT_TRAIN},
                    {"recompute", GCOST_OPT_RECOMPUTE},
                    {"shard", GCOST_OPT_SHARD}};
    for (size_t i = 0; i < GCOST_COUNT_OF(named); i++) {
        const gcost_yaml *map = gcost_yaml_get(node, named[i].key);
        /* Shapes without names go to the inputs in order, as on the command line. */
        if (map && map->kind != GCOST_YAML_MAP && named[i].option == GCOST_OPT_SHAPE)
            GCOST_TRY(read_listed(r, map, GCOST_OPT_SHAPE, err));
        else
            GCOST_TRY(read_named(r, map, named[i].option, named[i].separator, err));
    }
    static const char *const single[] = {
        "threads", "optimizer",     "lora",       "accumulate",  "gpus",
        "loss",    "prompt_tokens", "new_tokens", "concurrency", "memory_fraction"};
    for (size_t i = 0; i < GCOST_COUNT_OF(single); i++)
        GCOST_TRY(gcost_yaml_text(gcost_yaml_get(node, single[i]), &(const char *){0}, err));
    for (size_t i = 0; i < GCOST_COUNT_OF(listed); i++)
        GCOST_TRY(read_listed(r, gcost_yaml_get(node, listed[i].key), listed[i].option, err));
    for (size_t i = 0; i < GCOST_COUNT_OF(switches); i++) {
        const gcost_yaml *value = gcost_yaml_get(node, switches[i].key);
        bool on = false;
        GCOST_TRY(gcost_yaml_bool(value, &on, err));
        if (on)
            GCOST_TRY(add_setting(r, switches[i].option, NULL, value, err));
    }
    return GCOST_OK;
}

typedef gcost_status (*threshold_reader)(gcost_budget_key, const char *, gcost_threshold *,
                                         gcost_error *);

static gcost_status read_thresholds(const gcost_yaml *map, threshold_reader read,
                                    gcost_threshold *thresholds, gcost_error *err)
{
    if (map && !gcost_yaml_count(map))
        return gcost_yaml_fail(map, err, "it is empty, so nothing would be checked");
    for (int key = 0; key < GCOST_BUDGET_KEY_COUNT; key++) {
        const gcost_yaml *node = gcost_yaml_get(map, gcost_budget_names[key]);
        const char *text = NULL;
        GCOST_TRY(gcost_yaml_text(node, &text, err));
        if (text)
            GCOST_TRY(located(node, read((gcost_budget_key)key, text, &thresholds[key], err), err));
    }
    return GCOST_OK;
}

static gcost_status read_budget(const gcost_yaml *node, gcost_budget *budget, gcost_error *err)
{
    const char *keys[GCOST_BUDGET_KEY_COUNT + 2] = {[GCOST_BUDGET_KEY_COUNT] = "growth"};
    memcpy((void *)keys, gcost_budget_names, GCOST_BUDGET_KEY_COUNT * sizeof *keys);
    const gcost_yaml *growth = gcost_yaml_get(node, "growth");
    GCOST_TRY(gcost_yaml_keys(node, keys, err));
    GCOST_TRY(gcost_yaml_keys(growth, gcost_budget_names, err));
    GCOST_TRY(read_thresholds(node, gcost_parse_most, budget->most, err));
    return read_thresholds(growth, gcost_parse_growth, budget->growth, err);
}

/* Finds a wrong value now, whether or not the entry's models are checked in this run. */
static gcost_status try_settings(const gcost_budget_entry *entry,
                                 const gcost_option_row *option_rows, gcost_error *err)
{
    gcost_options *options = gcost_options_for(option_rows);
    gcost_status status =
        options ? gcost_entry_options(entry, NULL, options, err) : gcost_out_of_memory(err);
    gcost_arena scratch = {0};
    if (status == GCOST_OK)
        status = located(entry->node,
                         gcost_stated_load_of(options, false, &scratch, &(gcost_stated_load){0},
                                              &(gcost_bindings){0}, err),
                         err);
    gcost_arena_free(&scratch);
    gcost_options_free(options);
    return status;
}

gcost_budget gcost_entry_budget(const gcost_budget_entry *entry)
{
    gcost_budget all =
        entry->preset == GCOST_NO_PRESET ? entry->budget : gcost_preset_budget(entry->preset);
    gcost_budget_overlay(&all, &entry->budget);
    return all;
}

static gcost_status read_entry(const reader *r, const gcost_yaml *node, gcost_error *err)
{
    gcost_budget_entry *entry = r->entry;
    *entry = (gcost_budget_entry){.node = node, .excluded = r->excluded, .preset = GCOST_NO_PRESET};
    entry->excluded.capacity = entry->excluded.count; /* so that adding to the list copies it */
    GCOST_TRY(gcost_yaml_keys(
        node,
        GCOST_YAML_KEYS("path", "exclude", "budget", "target", "dims", "shapes", "batch", "dtypes",
                        "values", "assume", "device", "runtime", "precision", "threads",
                        "channels_last", "others", "train", "optimizer", "trainable", "lora",
                        "lora_on", "recompute", "accumulate", "gpus", "shard", "blocks", "loss",
                        "prompt_tokens", "new_tokens", "concurrency", "kv_precision",
                        "memory_fraction"),
        err));
    if (!gcost_yaml_get(node, "path"))
        return gcost_yaml_fail(node, err, "this entry has no `path`");
    GCOST_TRY(read_paths(r, gcost_yaml_get(node, "path"), &entry->paths, err));
    GCOST_TRY(read_paths(r, gcost_yaml_get(node, "exclude"), &entry->excluded, err));
    GCOST_TRY(gcost_yaml_bool(gcost_yaml_get(node, "others"), &entry->others, err));
    GCOST_TRY(read_settings(r, node, err));
    GCOST_TRY(
        gcost_yaml_choice(gcost_yaml_get(node, "target"), gcost_preset_names, &entry->preset, err));
    GCOST_TRY(read_budget(gcost_yaml_get(node, "budget"), &entry->budget, err));
    const gcost_budget all = gcost_entry_budget(entry);
    if (!gcost_any_set(all.most) && !gcost_any_set(all.growth))
        return gcost_yaml_fail(node, err,
                               "this entry has no `budget`, so its models would always pass");
    return try_settings(entry, r->option_rows, err);
}

gcost_status gcost_read_budget_file(const gcost_yaml *root, const gcost_option_row *option_rows,
                                    gcost_arena *arena, gcost_budget_entries *entries,
                                    gcost_error *err)
{
    GCOST_TRY(gcost_yaml_version(root, GCOST_BUDGET_FORMAT, err));
    GCOST_TRY(gcost_yaml_keys(root, GCOST_YAML_KEYS("version", "exclude", "models"), err));
    const gcost_yaml *models = gcost_yaml_get(root, "models");
    if (!gcost_yaml_count(models))
        return gcost_yaml_fail(
            root, err, "it lists no `models`; `graphcost check --init` writes a first file");
    if (models->kind != GCOST_YAML_LIST)
        return gcost_yaml_fail(models, err, "expected a list, whose entries start with `- path:`");
    *entries =
        (gcost_budget_entries){gcost_new_array(arena, gcost_budget_entry, models->items.count)};
    reader r = {arena, gcost_folder_of(arena, root->file), .option_rows = option_rows};
    GCOST_TRY(gcost_arena_status(arena, err));
    GCOST_TRY(read_paths(&r, gcost_yaml_get(root, "exclude"), &r.excluded, err));
    for (; entries->count < models->items.count; entries->count++) {
        r.entry = &entries->at[entries->count];
        GCOST_TRY(read_entry(&r, models->items.at[entries->count], err));
    }
    return gcost_arena_status(arena, err);
}

/* A flag that names a dimension or an input replaces only the file's line for that name. */
static bool is_overridden(const gcost_entry_setting *setting, const gcost_options *flags)
{
    const gcost_strings given = gcost_option_list(flags, setting->option);
    const char *name = setting->node->key;
    const size_t length = name ? strlen(name) : 0;
    if (setting->option == GCOST_OPT_DIM && name && gcost_is_batch_name(name) &&
        gcost_option_given(flags, GCOST_OPT_BATCH))
        return true;
    if (!name || !setting->value || strncmp(setting->value, name, length) != 0 ||
        setting->value[length] != '=')
        return given.count > 0;
    for (size_t i = 0; i < given.count; i++)
        if (strncmp(given.at[i], name, length) == 0 && strchr("=:", given.at[i][length]) &&
            given.at[i][length] && !strpbrk(given.at[i] + length + 1, "=:"))
            return true;
    return false;
}

gcost_status gcost_entry_options(const gcost_budget_entry *entry, const gcost_options *flags,
                                 gcost_options *options, gcost_error *err)
{
    for (size_t i = 0; i < entry->settings.count; i++) {
        const gcost_entry_setting *setting = &entry->settings.at[i];
        if (!is_overridden(setting, flags))
            GCOST_TRY(located(setting->node,
                              gcost_option_set(options, setting->option, setting->value, err),
                              err));
    }
    return gcost_options_copy(options, flags, err);
}

bool gcost_any_path_matches(const gcost_entry_paths *paths, const char *path)
{
    for (size_t i = 0; i < paths->count; i++)
        if (gcost_pattern_matches(&paths->at[i].pattern, path))
            return true;
    return false;
}
