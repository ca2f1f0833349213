#include "gate/loosening.h"

#include "gate/score.h"
#include "hwdb/hwdb.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DEVICE_VALUES = 6 };

/* When a setting cannot have become easier to meet. */
typedef enum { IF_EQUAL, IF_NO_SMALLER, IF_NO_LARGER, IF_NONE_LEFT } safety;

static const struct {
    gcost_option option;
    const char *key;
    gcost_budget_key affects; /* this figure, and those after it */
    safety safe;
} settings[] = {{GCOST_OPT_DIM, "dims", GCOST_BUDGET_MACS, IF_NO_SMALLER},
                {GCOST_OPT_SHAPE, "shapes", GCOST_BUDGET_MACS, IF_NO_SMALLER},
                {GCOST_OPT_BATCH, "batch", GCOST_BUDGET_MACS, IF_NO_SMALLER},
                {GCOST_OPT_ASSUME, "assume", GCOST_BUDGET_MACS, IF_NO_SMALLER},
                {GCOST_OPT_DTYPE, "dtypes", GCOST_BUDGET_MACS, IF_EQUAL},
                {GCOST_OPT_VALUE, "values", GCOST_BUDGET_MACS, IF_EQUAL},
                {GCOST_OPT_ON, "device", GCOST_BUDGET_LATENCY, IF_NONE_LEFT},
                {GCOST_OPT_RUNTIME, "runtime", GCOST_BUDGET_LATENCY, IF_NONE_LEFT},
                {GCOST_OPT_PRECISION, "precision", GCOST_BUDGET_LATENCY, IF_NONE_LEFT},
                {GCOST_OPT_THREADS, "threads", GCOST_BUDGET_LATENCY, IF_NO_LARGER},
                {GCOST_OPT_CHANNELS_LAST, "channels_last", GCOST_BUDGET_LATENCY, IF_EQUAL},
                {GCOST_OPT_PROMPT_TOKENS, "prompt_tokens", GCOST_BUDGET_LATENCY, IF_NO_SMALLER},
                {GCOST_OPT_NEW_TOKENS, "new_tokens", GCOST_BUDGET_LATENCY, IF_EQUAL},
                {GCOST_OPT_CONCURRENCY, "concurrency", GCOST_BUDGET_LATENCY, IF_NO_SMALLER},
                {GCOST_OPT_KV_PRECISION, "kv_precision", GCOST_BUDGET_LATENCY, IF_NONE_LEFT},
                {GCOST_OPT_MEMORY_FRACTION, "memory_fraction", GCOST_BUDGET_LATENCY, IF_EQUAL},
                {GCOST_OPT_TRAIN, "train", GCOST_BUDGET_MACS, IF_EQUAL},
                {GCOST_OPT_OPTIMIZER, "optimizer", GCOST_BUDGET_MEMORY, IF_EQUAL},
                {GCOST_OPT_TRAINABLE, "trainable", GCOST_BUDGET_MACS, IF_NONE_LEFT},
                {GCOST_OPT_LORA, "lora", GCOST_BUDGET_PARAMETERS, IF_NO_SMALLER},
                {GCOST_OPT_LORA_ON, "lora_on", GCOST_BUDGET_PARAMETERS, IF_NONE_LEFT},
                {GCOST_OPT_RECOMPUTE, "recompute", GCOST_BUDGET_MACS, IF_EQUAL},
                {GCOST_OPT_ACCUMULATE, "accumulate", GCOST_BUDGET_MACS, IF_NO_SMALLER},
                {GCOST_OPT_GPUS, "gpus", GCOST_BUDGET_MEMORY, IF_EQUAL},
                {GCOST_OPT_SHARD, "shard", GCOST_BUDGET_MEMORY, IF_EQUAL},
                {GCOST_OPT_BLOCKS, "blocks", GCOST_BUDGET_MACS, IF_EQUAL},
                {GCOST_OPT_LOSS, "loss", GCOST_BUDGET_MACS, IF_EQUAL}};

/* A key of an entry, or one name under it, with all of its values. */
typedef struct {
    const char *key, *text;
    size_t row;
    gcost_strings values;
} setting;
typedef GCOST_LIST(setting) setting_list;

static const char *joined(gcost_arena *arena, const char *text, const char *more)
{
    return text ? gcost_arena_printf(arena, "%s, %s", text, more) : more;
}

const char *gcost_entry_name(const gcost_budget_entry *entry, gcost_arena *arena)
{
    const char *name = NULL;
    for (size_t i = 0; i < entry->paths.count; i++)
        name = joined(arena, name, entry->paths.at[i].node->text);
    return entry->others ? gcost_arena_printf(arena, "other models in %s", name) : name;
}

static setting *find_setting(const setting_list *list, const char *key)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->at[i].key, key) == 0)
            return &list->at[i];
    return NULL;
}

static void add_setting(setting_list *list, gcost_option option, const char *name,
                        const char *value, gcost_arena *arena)
{
    size_t row = 0;
    while (row < GCOST_COUNT_OF(settings) && settings[row].option != option)
        row++;
    if (row == GCOST_COUNT_OF(settings))
        return;
    const char *key = settings[row].key;
    if (name && strncmp(value, name, strlen(name)) == 0 && value[strlen(name)] == '=') {
        key = gcost_arena_printf(arena, "%s.%s", key, name);
        value += strlen(name) + 1;
    }
    if (!find_setting(list, key) && !gcost_push(arena, list, (setting){key, NULL, row}))
        return;
    setting *found = find_setting(list, key);
    found->text = joined(arena, found->text, value);
    (void)gcost_push(arena, &found->values, value);
}

static setting_list settings_of(const gcost_budget_entry *entry, gcost_arena *arena)
{
    setting_list list = {0};
    for (size_t i = 0; i < entry->settings.count; i++) {
        const gcost_entry_setting *given = &entry->settings.at[i];
        add_setting(&list, given->option, given->node->key, given->value ? given->value : "true",
                    arena);
    }
    if (entry->preset != GCOST_NO_PRESET && !find_setting(&list, "device"))
        add_setting(&list, GCOST_OPT_ON, NULL, gcost_preset_device(entry->preset), arena);
    return list;
}

/* Whether the texts are alike but for their numbers, none of which is less in `high`. */
static bool is_no_less(const char *high, const char *low)
{
    while (*high && *low) {
        char *high_end = NULL, *low_end = NULL;
        if (!isdigit((unsigned char)*high) || !isdigit((unsigned char)*low)) {
            if (*high++ != *low++)
                return false;
        } else if (strtoll(high, &high_end, 10) < strtoll(low, &low_end, 10)) {
            return false;
        } else {
            high = high_end;
            low = low_end;
        }
    }
    return *high == *low;
}

static bool has_value(const setting *of, const char *value)
{
    for (size_t i = 0; i < of->values.count; i++)
        if (strcmp(of->values.at[i], value) == 0)
            return true;
    return false;
}

/* A longer list asks more, unless it gains a device file, which may override the other devices. */
static bool keeps_values(const setting *old, const setting *now)
{
    for (size_t i = 0; i < old->values.count; i++)
        if (!has_value(now, old->values.at[i]))
            return false;
    for (size_t i = 0; i < now->values.count; i++)
        if (gcost_names_hardware_file(now->values.at[i]) && !has_value(old, now->values.at[i]))
            return false;
    return true;
}

static bool is_safe(const setting *old, const setting *now)
{
    switch (settings[old->row].safe) {
    case IF_NO_SMALLER:
        return is_no_less(now->text, old->text);
    case IF_NO_LARGER:
        return is_no_less(old->text, now->text);
    case IF_NONE_LEFT:
        return keeps_values(old, now);
    default:
        return strcmp(old->text, now->text) == 0;
    }
}

/* A training step's memory depends on its precision too, and on the first that is listed. */
static void compare_training_precision(const setting_list *old, const setting_list *now,
                                       gcost_arena *arena, gcost_loosenings *found)
{
    const setting *before = find_setting(old, "precision"), *after = find_setting(now, "precision");
    if (find_setting(old, "train") && (before || after) &&
        !(before && after && strcmp(before->values.at[0], after->values.at[0]) == 0))
        (void)gcost_push(arena, found,
                         (gcost_loosening){NULL, "precision", before ? before->text : NULL,
                                           after ? after->text : NULL});
}

static void compare_settings(const gcost_budget_entry *old_entry,
                             const gcost_budget_entry *new_entry, gcost_budget_key key,
                             gcost_arena *arena, gcost_loosenings *found)
{
    const setting_list old = settings_of(old_entry, arena), now = settings_of(new_entry, arena);
    if ((key == GCOST_BUDGET_ACTIVATION || key == GCOST_BUDGET_MEMORY) && !arena->failed)
        compare_training_precision(&old, &now, arena, found);
    for (size_t i = 0; i < old.count; i++) {
        const setting *before = &old.at[i], *after = find_setting(&now, before->key);
        if (key >= settings[before->row].affects && !(after && is_safe(before, after)))
            (void)gcost_push(
                arena, found,
                (gcost_loosening){NULL, before->key, before->text, after ? after->text : NULL});
    }
    for (size_t i = 0; i < now.count; i++)
        if (key >= settings[now.at[i].row].affects && !find_setting(&old, now.at[i].key))
            (void)gcost_push(arena, found,
                             (gcost_loosening){NULL, now.at[i].key, NULL, now.at[i].text});
}

static gcost_threshold threshold_of(const gcost_budget_entry *entry, gcost_budget_key key,
                                    bool growth)
{
    const gcost_budget budget = gcost_entry_budget(entry);
    return growth ? budget.growth[key] : budget.most[key];
}

/* As it is written, since rounding could hide the change. */
static const char *threshold_text(const gcost_budget_entry *entry, gcost_budget_key key,
                                  bool growth, gcost_arena *arena)
{
    const gcost_yaml *budget = gcost_yaml_get(entry->node, "budget");
    const gcost_yaml *node =
        gcost_yaml_get(growth ? gcost_yaml_get(budget, "growth") : budget, gcost_budget_names[key]);
    return node ? node->text : gcost_preset_text(arena, entry->preset, key);
}

/* Of the entries that limit the figure, the one nearest to the old stands for it. */
static void compare_threshold(const gcost_budget_entry *old, const gcost_entry_set *now,
                              gcost_budget_key key, bool growth, gcost_arena *arena,
                              gcost_loosenings *found)
{
    const gcost_threshold before = threshold_of(old, key, growth);
    const gcost_loosening removed = {
        NULL, gcost_arena_printf(arena, "%s%s", growth ? "growth." : "", gcost_budget_names[key]),
        threshold_text(old, key, growth, arena)};
    gcost_loosenings fewest = {0};
    int64_t least = -1;
    for (size_t i = 0; i < now->count; i++) {
        const gcost_threshold after = threshold_of(now->at[i], key, growth);
        gcost_loosenings changes = {0};
        if (!after.set)
            continue;
        if (after.amount > (after.relative == before.relative ? before.amount : 0))
            (void)gcost_push(arena, &changes,
                             (gcost_loosening){NULL, removed.key, removed.old,
                                               threshold_text(now->at[i], key, growth, arena)});
        compare_settings(old, now->at[i], key, arena, &changes);
        if (least < 0 || changes.count < fewest.count ||
            (changes.count == fewest.count && after.amount < least)) {
            fewest = changes;
            least = after.amount;
        }
    }
    if (least < 0)
        (void)gcost_push(arena, found, removed);
    for (size_t i = 0; i < fewest.count; i++)
        (void)gcost_push(arena, found, fewest.at[i]);
}

gcost_loosenings gcost_compare_entries(const gcost_budget_entry *old, const gcost_entry_set *now,
                                       gcost_arena *arena)
{
    gcost_loosenings found = {0};
    for (int growth = 0; growth < 2; growth++)
        for (int key = 0; key < GCOST_BUDGET_KEY_COUNT; key++)
            if (threshold_of(old, (gcost_budget_key)key, growth).set)
                compare_threshold(old, now, (gcost_budget_key)key, growth, arena, &found);
    return found;
}

typedef struct {
    gcost_map by_key;
    gcost_strings keys;
} flat_file;

static void flatten(const gcost_yaml *node, const char *key, gcost_arena *arena, flat_file *flat)
{
    if (node->kind == GCOST_YAML_TEXT && gcost_push(arena, &flat->keys, key))
        (void)gcost_map_put(arena, &flat->by_key, key, (void *)node->text);
    for (size_t i = 0; i < node->items.count && flat->keys.count < GCOST_MAX_YAML_NODES; i++) {
        const gcost_yaml *item = node->items.at[i];
        flatten(item,
                node->kind == GCOST_YAML_MAP
                    ? gcost_arena_printf(arena, "%.200s%s%s", key, *key ? "." : "", item->key)
                    : gcost_arena_printf(arena, "%.200s[%zu]", key, i),
                arena, flat);
    }
}

gcost_loosenings gcost_compare_device_files(const gcost_yaml *old, const gcost_yaml *now,
                                            gcost_arena *arena)
{
    flat_file before = {0}, after = {0};
    flatten(old, "", arena, &before);
    flatten(now, "", arena, &after);
    gcost_loosenings found = {0};
    size_t count = 0;
    for (size_t i = 0; i < before.keys.count + after.keys.count; i++) {
        const bool was_there = i < before.keys.count;
        const char *key = was_there ? before.keys.at[i] : after.keys.at[i - before.keys.count];
        const gcost_loosening change = {NULL, key, gcost_map_get(&before.by_key, key),
                                        gcost_map_get(&after.by_key, key)};
        if ((was_there ? !change.new || strcmp(change.old, change.new) != 0 : !change.old) &&
            count++ < MOST_DEVICE_VALUES)
            (void)gcost_push(arena, &found, change);
    }
    if (count > found.count)
        (void)gcost_push(
            arena, &found,
            (gcost_loosening){
                NULL, gcost_arena_printf(arena, "%zu more values changed", count - found.count)});
    return found;
}
