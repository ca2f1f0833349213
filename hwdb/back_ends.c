#include "hwdb/back_ends.h"

#include "hwdb/precision.h"
#include "ir/format.h"

#include <string.h>

enum { LONGEST_WORD = 40 };

/* It becomes part of a file's name, and of a command that a remote shell reads. */
static gcost_status read_word(const gcost_yaml *node, const char **word, gcost_error *err)
{
    GCOST_TRY(gcost_yaml_text(node, word, err));
    const size_t length = node ? strspn(*word, "abcdefghijklmnopqrstuvwxyz0123456789-.") : 0;
    if (node && (!length || (*word)[length] || length > LONGEST_WORD))
        return gcost_yaml_fail(node, err, "expected up to %d small letters, digits, '-' and '.'",
                               LONGEST_WORD);
    return GCOST_OK;
}

static gcost_status read_back_end(const gcost_yaml *entry, gcost_back_end *back_end,
                                  gcost_error *err)
{
    const char *format_names[GCOST_FORMAT_COUNT + 1] = {0};
    for (int format = 0; format < GCOST_FORMAT_COUNT; format++)
        format_names[format] = gcost_formats[format].name;
    *back_end = (gcost_back_end){.converts = UINT64_MAX};
    GCOST_TRY(gcost_yaml_keys(
        entry, GCOST_YAML_KEYS("program", "engine", "runs", "converts", "compiles", "install"),
        err));
    GCOST_TRY(read_word(gcost_yaml_get(entry, "program"), &back_end->program, err));
    if (!back_end->program)
        return gcost_yaml_fail(entry, err, "a back end needs `program`");
    GCOST_TRY(read_word(gcost_yaml_get(entry, "engine"), &back_end->engine, err));
    GCOST_TRY(gcost_yaml_set(gcost_yaml_get(entry, "runs"), format_names, &back_end->formats, err));
    GCOST_TRY(gcost_yaml_set(gcost_yaml_get(entry, "converts"), gcost_precision_names,
                             &back_end->converts, err));
    GCOST_TRY(gcost_yaml_bool(gcost_yaml_get(entry, "compiles"), &back_end->compiles, err));
    return gcost_yaml_text(gcost_yaml_get(entry, "install"), &back_end->install, err);
}

gcost_status gcost_read_back_ends(gcost_arena *arena, const gcost_yaml *list,
                                  gcost_back_ends *back_ends, gcost_error *err)
{
    if (list && list->kind != GCOST_YAML_LIST)
        return gcost_yaml_fail(list, err, "expected a list");
    if (list)
        *back_ends = (gcost_back_ends){0};
    for (size_t i = 0; i < gcost_yaml_count(list); i++) {
        gcost_back_end back_end;
        GCOST_TRY(read_back_end(gcost_yaml_at(list, i), &back_end, err));
        (void)gcost_push(arena, back_ends, back_end);
    }
    return gcost_arena_status(arena, err);
}
