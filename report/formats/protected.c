/* The files that no report may replace. They are known by their content, even if it has mistakes,
 * since a slip on the command line can name any file. */
#include "base/csv.h"
#include "base/yaml/yaml.h"
#include "parser/source.h"
#include "report/formats/save.h"

#include <string.h>
#include <sys/stat.h>

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Every format of models and weights has control characters, and so have UTF-16, workbooks and the
 * run store. A report has none but line ends, tabs and a terminal's colours. */
static bool is_binary(const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if ((unsigned char)bytes[i] < ' ' && (!bytes[i] || !strchr("\t\n\r\f\x1b", bytes[i])))
            return true;
    return false;
}

static bool has_line(const char *text, const char *key)
{
    for (const char *at = text; (at = strstr(at, key)); at++)
        if ((at == text || at[-1] == '\n' || at[-1] == '\r') && at[strlen(key)] == ':')
            return true;
    return false;
}

/* A JSON report is YAML too, and may have these keys, but it alone has "schema". */
static const char *kind_of_settings(gcost_arena *arena, const char *text)
{
    static const char *const keys[][2] = {{"models", "a budget file"},
                                          {"devices", "a device file"},
                                          {"instances", "a device file"},
                                          {"runtimes", "a device file"},
                                          {"calibrations", "a device file"}};
    const gcost_yaml *root = NULL;
    const gcost_status status = gcost_yaml_parse(arena, "", text, strlen(text), &root, NULL);
    arena->failed |= status == GCOST_NO_MEMORY;
    for (size_t i = 0; i < GCOST_COUNT_OF(keys); i++)
        if (status == GCOST_OK ? gcost_yaml_get(root, keys[i][0]) && !gcost_yaml_get(root, "schema")
                               : has_line(text, keys[i][0]))
            return keys[i][1];
    return NULL;
}

/* A JSON report may have these words too, but it alone has "schema". */
static bool describes_model(const char *text)
{
    return text[strspn(text, " \t\r\n")] == '{' &&
           (strstr(text, "\"model_type\"") || strstr(text, "\"architectures\"") ||
            strstr(text, "\"weight_map\"")) &&
           !strstr(text, "\"schema\"");
}

/* NULL for any other file. */
static const char *kind_of(gcost_arena *arena, const char *bytes, size_t size)
{
    if (is_binary(bytes, size))
        return "a model or some other binary file";
    if (starts_with(bytes, GCOST_LFS_POINTER) || starts_with(bytes, "/annex/objects/"))
        return "Git's pointer to a large file, such as a model";
    const char *text = bytes + (starts_with(bytes, "\xef\xbb\xbf") ? 3 : 0);
    if (describes_model(text))
        return "a model's config or its index of shards";
    gcost_csv table;
    if (gcost_csv_header(arena, text, "latency_ms", &table) && gcost_csv_has(&table, "graph"))
        return "a table of timings";
    return kind_of_settings(arena, text);
}

gcost_status gcost_refuse_protected(const char *path, gcost_error *err)
{
    struct stat about;
    if (stat(path, &about) != 0 || !S_ISREG(about.st_mode) || about.st_size == 0)
        return GCOST_OK;
    gcost_arena arena = {0};
    const char *bytes = NULL;
    size_t size = 0;
    gcost_status status = gcost_yaml_read_bytes(&arena, path, &bytes, &size, err);
    const char *kind = status == GCOST_OK ? kind_of(&arena, bytes, size) : NULL;
    if (arena.failed)
        status = gcost_out_of_memory(err);
    else if (kind)
        status =
            gcost_fail(err, GCOST_BAD_OPTION,
                       "%s is %s, and is not replaced. Give the report another name", path, kind);
    gcost_arena_free(&arena);
    return status;
}
