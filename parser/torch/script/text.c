/* Python's strings, where they are known while reading. They go to messages, keys and tests of
 * settings. */
#include "parser/torch/script/inliner.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

gcost_script_term *gcost_format_text(gcost_script *script, const char *format,
                                     gcost_script_term *const *parts, size_t count)
{
    char text[512];
    size_t used = 0;
    while (*format && used < sizeof text - 1) {
        if (strncmp(format, "{}", 2) != 0 || !count) {
            text[used++] = *format++;
            continue;
        }
        const gcost_script_term *part = *parts++;
        if (gcost_term_is_int(part))
            snprintf(text + used, sizeof text - used, "%" PRId64, part->number.integer);
        else
            snprintf(text + used, sizeof text - used, "%s",
                     part->kind == GCOST_TERM_TEXT ? part->text : "?");
        used += strlen(text + used);
        format += 2;
        count--;
    }
    return gcost_term_named(script, GCOST_TERM_TEXT, gcost_arena_text(script->scratch, text, used));
}

static bool is(const gcost_use *use, const char *name, size_t count)
{
    return use->count == count && strcmp(use->name, name) == 0;
}

static gcost_script_term *part_of(gcost_script *script, const char *text, size_t length)
{
    return gcost_term_named(script, GCOST_TERM_TEXT, gcost_script_text(script, text, length));
}

static gcost_script_term *split(gcost_script *script, const char *text, const char *separator)
{
    gcost_script_term *parts = gcost_term_new(script, GCOST_TERM_LIST);
    for (const char *end = NULL; (end = strstr(text, separator)); text = end + strlen(separator))
        gcost_term_add(script, parts, part_of(script, text, (size_t)(end - text)));
    gcost_term_add(script, parts, part_of(script, text, strlen(text)));
    return parts;
}

/* Only ASCII letters change, as in TorchScript. */
static gcost_script_term *change_case(gcost_script *script, const char *text, char from, char to)
{
    char *changed = gcost_arena_copy(script->scratch, text, strlen(text) + 1, 1);
    for (char *c = changed; c && *c; c++)
        if (*c >= from && *c <= from + ('z' - 'a'))
            *c = (char)(*c - from + to);
    return changed ? gcost_term_named(script, GCOST_TERM_TEXT, changed) : NULL;
}

static gcost_script_term *fold_pair(gcost_script *script, const gcost_use *use)
{
    const char *text = use->in[0]->text, *part = use->in[1]->text;
    const size_t length = strlen(text), part_length = strlen(part);
    const char *found = strstr(text, part);
    if (is(use, "startswith", 2))
        return gcost_term_bool(script, found == text);
    if (is(use, "endswith", 2))
        return gcost_term_bool(script, found && strcmp(text + length - part_length, part) == 0);
    if (is(use, "find", 2))
        return gcost_term_int(script, found ? found - text : -1);
    if (is(use, "__contains__", 2))
        return gcost_term_bool(script, found);
    return is(use, "split", 2) && part_length ? split(script, text, part) : NULL;
}

gcost_script_term *gcost_fold_text(gcost_script *script, const gcost_use *use)
{
    const char *text = use->in[0]->text;
    script->steps += (int64_t)(strlen(text) / 16);
    if (strcmp(use->name, "format") == 0)
        return gcost_format_text(script, text, use->in + 1, use->count - 1);
    if (is(use, "add", 2))
        return gcost_format_text(script, "{}{}", use->in, 2);
    if (is(use, "device", 1) || is(use, "type", 1) || is(use, "str", 1))
        return use->in[0];
    if (is(use, "len", 1))
        return gcost_term_int(script, (int64_t)strlen(text));
    if (is(use, "lower", 1))
        return change_case(script, text, 'A', 'a');
    if (is(use, "upper", 1))
        return change_case(script, text, 'a', 'A');
    return use->count == 2 && use->in[1]->kind == GCOST_TERM_TEXT ? fold_pair(script, use) : NULL;
}
