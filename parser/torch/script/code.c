/* Finds classes and functions in the archive's code. A file is read when it is first needed, and
 * split by its indentation alone, so what the model never calls is never parsed. */
#include "parser/torch/script/syntax.h"

#include <string.h>

enum { MEMBER_INDENT = 2 };

static bool skip(const char **text, const char *prefix)
{
    const bool found = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += found ? strlen(prefix) : 0;
    return found;
}

/* What a line that opens with "class", "def" or a field's name defines. */
static gcost_definition *start_definition(gcost_script *script, const char *text)
{
    gcost_definition *definition = gcost_new(script->scratch, gcost_definition);
    if (!definition)
        return NULL;
    definition->kind = skip(&text, "class ") ? GCOST_DEFINES_CLASS
                       : skip(&text, "def ") ? GCOST_DEFINES_FUNCTION
                                             : GCOST_DEFINES_FIELD;
    definition->name = gcost_script_text(script, text, gcost_name_length(text));
    text += gcost_name_length(text);
    definition->base = definition->kind == GCOST_DEFINES_CLASS && skip(&text, "(")
                           ? gcost_script_text(script, text, gcost_name_length(text))
                           : "";
    return definition;
}

static gcost_status split_file(gcost_script *script, const char *module, const char *entry,
                               gcost_archive_span text)
{
    gcost_arena *arena = script->scratch;
    gcost_definition *owner = NULL, *last = NULL;
    size_t number = 1;
    for (const char *line = text.at, *next = NULL; line < text.end; line = next, number++) {
        next = memchr(line, '\n', (size_t)(text.end - line));
        next = next ? next + 1 : text.end;
        const size_t indent = strspn(line, " ");
        if (!gcost_name_length(line + indent) || (indent && !(owner && indent == MEMBER_INDENT)))
            continue;
        if (last)
            last->text.end = line;
        last = start_definition(script, line + indent);
        if (!last)
            return gcost_out_of_memory(script->err);
        last->entry = entry;
        last->line = number;
        last->text = (gcost_archive_span){line, text.end};
        if (indent) {
            gcost_map_put(arena, &owner->members, last->name, last);
            if (last->kind == GCOST_DEFINES_FIELD)
                (void)gcost_push(arena, &owner->fields, last);
        } else {
            gcost_map_put(arena, &script->definitions,
                          gcost_arena_printf(arena, "%s.%s", module, last->name), last);
            owner = last->kind == GCOST_DEFINES_CLASS ? last : NULL;
        }
        GCOST_TRY(gcost_script_spend(script, 1));
    }
    return GCOST_OK;
}

/* The module a.b is the entry code/a/b.py. */
static gcost_status load_module(gcost_script *script, const char *name, size_t length)
{
    if (gcost_map_get_text(&script->loaded_files, name, length))
        return GCOST_OK;
    const char *module = gcost_arena_text(script->scratch, name, length);
    char *path = gcost_arena_copy(script->scratch, name, length + 1, 1);
    if (!path || !gcost_map_put(script->scratch, &script->loaded_files, module, path))
        return gcost_out_of_memory(script->err);
    path[length] = '\0';
    for (char *dot = path; (dot = strchr(dot, '.'));)
        *dot = '/';
    const char *entry = gcost_arena_printf(script->scratch, "code/%s.py", path);
    if (!gcost_archive_has(script->archive, entry))
        return GCOST_OK;
    gcost_archive_span text;
    GCOST_TRY(gcost_archive_read(script->archive, entry,
                                 GCOST_MAX_SCRIPT_BYTES - script->code_bytes, &text, script->err));
    script->code_bytes += (int64_t)gcost_span_size(text);
    return split_file(script, module, entry, text);
}

/* Of the first `length` bytes of a dotted name, the length of what comes before the last dot. */
static size_t qualifier_length(const char *name, size_t length)
{
    while (length > 0 && name[--length] != '.')
        continue;
    return length;
}

static gcost_status find_top_level(gcost_script *script, const char *name, size_t length,
                                   gcost_definition **out)
{
    GCOST_TRY(load_module(script, name, qualifier_length(name, length)));
    *out = gcost_map_get_text(&script->definitions, name, length);
    return GCOST_OK;
}

gcost_status gcost_find_definition(gcost_script *script, const char *name, gcost_definition **out)
{
    GCOST_TRY(find_top_level(script, name, strlen(name), out));
    const size_t qualifier = qualifier_length(name, strlen(name));
    if (!*out && qualifier) {
        GCOST_TRY(find_top_level(script, name, qualifier, out));
        *out = *out ? gcost_map_get(&(*out)->members, name + qualifier + 1) : NULL;
    }
    if (!*out)
        return gcost_fail(script->err, GCOST_BAD_MODEL, "the archive has no code for '%s'", name);
    return gcost_parse_definition(script, *out);
}

gcost_status gcost_find_member(gcost_script *script, const char *class_name, const char *name,
                               gcost_definition **out)
{
    gcost_definition *owner = NULL;
    GCOST_TRY(gcost_find_definition(script, class_name, &owner));
    *out = gcost_map_get(&owner->members, name);
    return *out ? gcost_parse_definition(script, *out) : GCOST_OK;
}
