#include "parser/config/keys.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_KEY = 64, LONGEST_TEXT = 200 };

GCOST_PRINTF(3, 0)
static void stop(gcost_config *c, gcost_status status, const char *format, va_list args)
{
    if (c->status != GCOST_OK)
        return;
    c->status = status;
    gcost_error_set(c->err, "%s", gcost_arena_vprintf(&c->model->arena, format, args));
}

void gcost_config_fail(gcost_config *c, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    stop(c, GCOST_BAD_MODEL, format, args);
    va_end(args);
}

void gcost_config_refuse(gcost_config *c, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    stop(c, GCOST_UNSUPPORTED, format, args);
    va_end(args);
}

bool gcost_is_one_of(const char *text, const char *choices)
{
    for (size_t length = 0; text; choices += length + 1) {
        length = strcspn(choices, "|");
        if (strncmp(text, choices, length) == 0 && !text[length])
            return true;
        if (!choices[length])
            break;
    }
    return false;
}

/* A key's value, which may be null, and the spelling that it has or else its first. */
typedef struct {
    const json_t *value;
    char name[LONGEST_KEY];
} entry;

static entry find(const gcost_config *c, const char *key)
{
    entry found = {0};
    for (const char *at = key; !found.value && *at; at += *at == '|') {
        const int length = (int)strcspn(at, "|");
        snprintf(found.name, sizeof found.name, "%.*s", length, at);
        found.value = json_object_get(c->json, found.name);
        at += length;
    }
    if (!found.value)
        snprintf(found.name, sizeof found.name, "%.*s", (int)strcspn(key, "|"), key);
    return found;
}

const json_t *gcost_key(const gcost_config *c, const char *key)
{
    const json_t *value = find(c, key).value;
    return json_is_null(value) ? NULL : value;
}

static void expect(gcost_config *c, const entry *found, const char *wanted)
{
    const json_t *value = found->value;
    if (json_is_number(value))
        gcost_config_fail(c, "'%s' must be %s, not %.15g", found->name, wanted,
                          json_number_value(value));
    else
        gcost_config_fail(c, "'%s' must be %s, not %s", found->name, wanted,
                          json_is_string(value)    ? "text"
                          : json_is_array(value)   ? "a list"
                          : json_is_object(value)  ? "an object"
                          : json_is_boolean(value) ? "true or false"
                                                   : "null");
}

static int64_t whole_number(gcost_config *c, const entry *found, int64_t least)
{
    const double number = json_number_value(found->value);
    if (json_is_array(found->value))
        gcost_config_refuse(c, "'%s' is a list, and only one size for all layers can be read",
                            found->name);
    else if (!json_is_number(found->value) || number != floor(number) || number < (double)least)
        expect(c, found, least ? "a whole number from 1" : "a whole number from 0");
    else if (number > GCOST_MAX_CONFIG_SIZE)
        gcost_config_fail(c, "'%s' is %.15g; the limit is %d", found->name, number,
                          GCOST_MAX_CONFIG_SIZE);
    else
        return (int64_t)number;
    return 1;
}

int64_t gcost_key_count(gcost_config *c, const char *key, int64_t absent)
{
    const entry found = find(c, key);
    if (found.value && !json_is_null(found.value))
        return whole_number(c, &found, 1);
    if (!absent)
        gcost_config_fail(c, "'%s' is missing, and this model type has no default for it",
                          found.name);
    return gcost_derived_count(c, found.name, (double)absent);
}

int64_t gcost_key_size(gcost_config *c, const char *key, int64_t absent)
{
    const entry found = find(c, key);
    if (!found.value)
        return absent;
    return json_is_null(found.value) ? 0 : whole_number(c, &found, 0);
}

bool gcost_key_flag(gcost_config *c, const char *key, bool absent)
{
    const entry found = find(c, key);
    if (!found.value)
        return absent;
    if (!json_is_boolean(found.value) && !json_is_null(found.value) &&
        !json_is_integer(found.value))
        expect(c, &found, "true or false");
    return json_is_true(found.value) || json_integer_value(found.value);
}

static double real_up_to(gcost_config *c, const char *key, double absent, double most,
                         const char *wanted)
{
    const entry found = find(c, key);
    if (!found.value)
        return absent;
    const double number = json_number_value(found.value);
    if (json_is_null(found.value) || (json_is_number(found.value) && number >= 0 && number <= most))
        return number;
    expect(c, &found, wanted);
    return 0;
}

double gcost_key_real(gcost_config *c, const char *key, double absent)
{
    return real_up_to(c, key, absent, INFINITY, "a number from 0");
}

double gcost_key_share(gcost_config *c, const char *key, double absent)
{
    return real_up_to(c, key, absent, 1, "a number from 0 to 1");
}

static const json_t *of_type(gcost_config *c, const char *key, json_type type, const char *wanted)
{
    const entry found = find(c, key);
    if (found.value && json_typeof(found.value) == type)
        return found.value;
    if (found.value && !json_is_null(found.value))
        expect(c, &found, wanted);
    return NULL;
}

const char *gcost_key_text(gcost_config *c, const char *key, const char *absent)
{
    const json_t *text = of_type(c, key, JSON_STRING, "text");
    if (json_string_length(text) <= LONGEST_TEXT)
        return text ? gcost_arena_string(&c->model->arena, json_string_value(text)) : absent;
    gcost_config_fail(c, "'%s' is longer than the limit of %d bytes", find(c, key).name,
                      LONGEST_TEXT);
    return absent;
}

const json_t *gcost_key_object(gcost_config *c, const char *key)
{
    return of_type(c, key, JSON_OBJECT, "an object");
}

const json_t *gcost_key_list(gcost_config *c, const char *key)
{
    const json_t *list = of_type(c, key, JSON_ARRAY, "a list");
    if (json_array_size(list) <= GCOST_MAX_CONFIG_ITEMS)
        return list;
    gcost_config_fail(c, "'%s' has %zu items; the limit is %d", find(c, key).name,
                      json_array_size(list), GCOST_MAX_CONFIG_ITEMS);
    return NULL;
}

const json_t *gcost_key_by_layer(gcost_config *c, const char *key)
{
    const json_t *list = gcost_key_list(c, key);
    if (!list || json_array_size(list) == (size_t)c->stack->layer_count)
        return list;
    gcost_config_fail(c, "'%s' has %zu items, but the model has %" PRId64 " layers",
                      find(c, key).name, json_array_size(list), c->stack->layer_count);
    return NULL;
}

bool gcost_list_holds(const json_t *list, int64_t number)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        if (json_is_number(item) && json_number_value(item) == (double)number)
            return true;
    }
    return false;
}

void gcost_key_pair(gcost_config *c, const char *key, int64_t absent, int64_t pair[2])
{
    entry found = find(c, key);
    const json_t *list = json_array_size(found.value) == 2 ? found.value : NULL;
    for (size_t i = 0; i < 2; i++) {
        found.value = json_array_get(list, i);
        pair[i] = list ? whole_number(c, &found, 1) : gcost_key_count(c, key, absent);
    }
}

int64_t gcost_derived_count(gcost_config *c, const char *what, double size)
{
    if (size >= 1 && size <= GCOST_MAX_CONFIG_SIZE)
        return (int64_t)size;
    gcost_config_fail(c, "%s comes to %.15g, but must be from 1 to %d", what, floor(size),
                      GCOST_MAX_CONFIG_SIZE);
    return 1;
}

void gcost_refuse_key(gcost_config *c, const char *key)
{
    const entry found = find(c, key);
    const json_t *value = found.value;
    if (json_is_true(value) || json_number_value(value) != 0 || json_string_length(value) ||
        json_array_size(value) || json_object_size(value))
        gcost_config_refuse(c, "the key '%s' changes the model in a way that is not supported",
                            found.name);
}
