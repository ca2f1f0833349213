/* Takes checked values out of a YAML tree. */
#include "base/yaml/yaml.h"

#include "base/suggest.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

enum { ASCII_CASE_BIT = 'a' ^ 'A' };

void gcost_yaml_locate(const gcost_yaml *node, gcost_error *err)
{
    if (node->key)
        gcost_error_prefix(err, "%s: ", node->key);
    gcost_error_prefix(err, "%s:%d: ", node->file, node->line);
}

/* The place of `typed` among `names`, or -1 with the nearest appended to the error. A value may be
 * in any case, and a key may not. */
static int find_name(const char *typed, const char *const *names, bool is_key, gcost_error *err)
{
    for (int i = 0; names[i]; i++)
        if ((*typed | ASCII_CASE_BIT) == (*names[i] | ASCII_CASE_BIT) &&
            (is_key ? strcmp : strcasecmp)(typed, names[i]) == 0)
            return i;
    gcost_suggestion suggestion = {.typed = typed};
    for (int i = 0; names[i]; i++)
        gcost_suggest_offer(&suggestion, names[i]);
    gcost_error_set(err, "unknown %s '%.100s'", is_key ? "key" : "value", typed);
    gcost_suggest_append(&suggestion, err);
    return -1;
}

gcost_status gcost_yaml_keys(const gcost_yaml *node, const char *const *keys, gcost_error *err)
{
    if (!node || node->kind == GCOST_YAML_NULL)
        return GCOST_OK;
    if (node->kind == GCOST_YAML_LIST)
        return gcost_yaml_fail(node, err, "expected `key: value` lines, not a list");
    if (node->kind == GCOST_YAML_TEXT)
        return gcost_yaml_fail(node, err, "expected `key: value` lines, not '%.60s'", node->text);
    for (size_t i = 0; keys && i < node->items.count; i++) {
        const gcost_yaml *item = node->items.at[i];
        if (find_name(item->key, keys, true, err) < 0) {
            gcost_error_prefix(err, "%s:%d: ", item->file, item->line);
            return GCOST_BAD_OPTION;
        }
    }
    return GCOST_OK;
}

const gcost_yaml *gcost_yaml_get(const gcost_yaml *map, const char *key)
{
    for (size_t i = 0; map && map->kind == GCOST_YAML_MAP && i < map->items.count; i++)
        if (*map->items.at[i]->key == *key && strcmp(map->items.at[i]->key, key) == 0)
            return map->items.at[i];
    return NULL;
}

size_t gcost_yaml_count(const gcost_yaml *node)
{
    return !node ? 0 : node->kind == GCOST_YAML_TEXT ? 1 : node->items.count;
}

const gcost_yaml *gcost_yaml_at(const gcost_yaml *node, size_t index)
{
    return node->kind == GCOST_YAML_TEXT ? node : node->items.at[index];
}

gcost_status gcost_yaml_text(const gcost_yaml *node, const char **value, gcost_error *err)
{
    if (!node)
        return GCOST_OK;
    if (node->kind == GCOST_YAML_NULL)
        return gcost_yaml_fail(node, err, "a value is missing");
    if (node->kind != GCOST_YAML_TEXT)
        return gcost_yaml_fail(node, err, "expected one value, not a %s",
                               node->kind == GCOST_YAML_LIST ? "list" : "map");
    *value = node->text;
    return GCOST_OK;
}

gcost_status gcost_yaml_strings(gcost_arena *arena, const gcost_yaml *node, gcost_strings *strings,
                                gcost_error *err)
{
    if (node)
        *strings = (gcost_strings){0};
    for (size_t i = 0; i < gcost_yaml_count(node); i++) {
        const char *text = "";
        GCOST_TRY(gcost_yaml_text(gcost_yaml_at(node, i), &text, err));
        (void)gcost_push(arena, strings, text);
    }
    return GCOST_OK;
}

gcost_status gcost_yaml_bool(const gcost_yaml *node, bool *value, gcost_error *err)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    const char *text = NULL;
    GCOST_TRY(gcost_yaml_text(node, &text, err));
    if (!text)
        return GCOST_OK;
    for (size_t i = 0; i < GCOST_COUNT_OF(words); i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *value = i % 2;
            return GCOST_OK;
        }
    }
    return gcost_yaml_fail(node, err, "expected true or false, not '%.60s'", text);
}

static gcost_status located(const gcost_yaml *node, gcost_status status, gcost_error *err)
{
    if (status != GCOST_OK)
        gcost_yaml_locate(node, err);
    return status;
}

gcost_status gcost_yaml_quantity(const gcost_yaml *node, gcost_quantity kind, double *value,
                                 gcost_error *err)
{
    const char *text = NULL;
    GCOST_TRY(gcost_yaml_text(node, &text, err));
    return text ? located(node, gcost_parse_quantity(text, kind, value, err), err) : GCOST_OK;
}

gcost_status gcost_yaml_integer(const gcost_yaml *node, gcost_quantity kind, int64_t *value,
                                gcost_error *err)
{
    const char *text = NULL;
    GCOST_TRY(gcost_yaml_text(node, &text, err));
    return text ? located(node, gcost_parse_integer(text, kind, value, err), err) : GCOST_OK;
}

gcost_status gcost_yaml_choice(const gcost_yaml *node, const char *const *names, int *value,
                               gcost_error *err)
{
    const char *text = NULL;
    GCOST_TRY(gcost_yaml_text(node, &text, err));
    if (!text)
        return GCOST_OK;
    const int found = find_name(text, names, false, err);
    if (found < 0)
        return located(node, GCOST_BAD_OPTION, err);
    *value = found;
    return GCOST_OK;
}

gcost_status gcost_yaml_set(const gcost_yaml *node, const char *const *names, uint64_t *value,
                            gcost_error *err)
{
    if (!node)
        return GCOST_OK;
    if (node->kind == GCOST_YAML_MAP)
        return gcost_yaml_fail(node, err, "expected a list, not a map");
    *value = 0;
    for (size_t i = 0; i < gcost_yaml_count(node); i++) {
        int bit = 0;
        GCOST_TRY(gcost_yaml_choice(gcost_yaml_at(node, i), names, &bit, err));
        *value |= UINT64_C(1) << bit;
    }
    return GCOST_OK;
}

gcost_status gcost_yaml_version(const gcost_yaml *root, int newest, gcost_error *err)
{
    const gcost_yaml *node = gcost_yaml_get(root, "version");
    int64_t version = newest;
    GCOST_TRY(gcost_yaml_integer(node, GCOST_QUANTITY_NUMBER, &version, err));
    if (version < 1 || version > newest)
        return gcost_yaml_fail(node, err, "this release reads version %d, not %" PRId64, newest,
                               version);
    return GCOST_OK;
}
