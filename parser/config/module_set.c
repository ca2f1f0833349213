/* The lists of modules that quantizers leave alone. A regular expression is turned into shell
 * patterns, since a file must not choose how long matching takes. */
#include "parser/config/storage.h"

#include <fnmatch.h>
#include <string.h>

enum { LONGEST_PATTERN = 300, MOST_STARS = 4, MOST_GROUPS = 3 };

static void add_glob(gcost_config *c, gcost_module_set *set, const char *glob)
{
    int stars = 0;
    for (const char *at = glob; *at; at++)
        stars += *at == '*' && at[1] != '*';
    if (stars > MOST_STARS || set->globs.count >= GCOST_MAX_MODULE_PATTERNS)
        gcost_config_refuse(c,
                            "its quantization has more than %d patterns of modules, or more than "
                            "%d wildcards in one",
                            GCOST_MAX_MODULE_PATTERNS, MOST_STARS);
    else
        (void)gcost_push(&c->model->arena, &set->globs, glob);
}

/* As Python's re.match(), it need not match to the end. NULL if no shell pattern means the same.
 * A run of digits is taken as a digit and then anything, which is as good for a layer's number. */
static const char *glob_of(gcost_arena *arena, const char *expression)
{
    static const struct {
        const char *from, *to;
    } forms[] = {{".*?", "*"},       {".*", "*"},          {".+", "?*"},
                 {"\\d+", "[0-9]*"}, {"[0-9]+", "[0-9]*"}, {"\\d", "[0-9]"},
                 {"\\.", "."},       {"[.]", "."},         {".", "?"}};
    char glob[3 * LONGEST_PATTERN + 2];
    size_t length = 0;
    const char *at = expression + (*expression == '^');
    while (*at && strcmp(at, "$") != 0) {
        size_t i = 0;
        while (i < GCOST_COUNT_OF(forms) && strncmp(at, forms[i].from, strlen(forms[i].from)) != 0)
            i++;
        if (i < GCOST_COUNT_OF(forms)) {
            memcpy(glob + length, forms[i].to, strlen(forms[i].to));
            length += strlen(forms[i].to);
            at += strlen(forms[i].from);
        } else if (strchr("\\*+?{}()|^$", *at)) {
            return NULL;
        } else {
            glob[length++] = *at++;
        }
    }
    if (!*at)
        glob[length++] = '*';
    return gcost_arena_text(arena, glob, length);
}

/* Each choice of a group such as (gate|up) gives an expression of its own. */
static void add_expression(gcost_config *c, gcost_module_set *set, const char *expression,
                           int groups)
{
    gcost_arena *arena = &c->model->arena;
    const char *open = strchr(expression, '('), *close = open ? strpbrk(open + 1, "()") : NULL;
    if (close && *close == ')' && groups < MOST_GROUPS &&
        (!close[1] || !strchr("*+?{", close[1]))) {
        const char *choice = open + (strncmp(open, "(?:", 3) == 0 ? 3 : 1);
        for (; choice <= close && c->status == GCOST_OK; choice += strcspn(choice, "|)") + 1)
            add_expression(c, set,
                           gcost_arena_printf(arena, "%.*s%.*s%s", (int)(open - expression),
                                              expression, (int)strcspn(choice, "|)"), choice,
                                              close + 1),
                           groups + 1);
        return;
    }
    const char *glob = glob_of(arena, expression);
    if (glob)
        add_glob(c, set, glob);
    else
        gcost_config_refuse(c,
                            "its quantization names modules by the expression '%s', which is too "
                            "complex a pattern to read",
                            expression);
}

static void add_item(gcost_config *c, gcost_module_set *set, const json_t *item)
{
    gcost_arena *arena = &c->model->arena;
    const char *text = json_string_value(item);
    if (!text || strlen(text) > LONGEST_PATTERN) {
        gcost_config_fail(c,
                          "a list of modules in its quantization must have names of up to %d bytes",
                          LONGEST_PATTERN);
    } else if (strncmp(text, "re:", 3) == 0) {
        add_expression(c, set, text + 3, 0);
    } else if (strchr(text, '*')) {
        add_glob(c, set,
                 text[strlen(text) - 1] == '*' ? text : gcost_arena_printf(arena, "%s.*", text));
        if (text[strlen(text) - 1] != '*')
            add_glob(c, set, text);
    } else {
        (void)gcost_map_put(arena, &set->names, text, set);
    }
}

void gcost_read_module_set(gcost_config *c, const char *key, gcost_module_set *set)
{
    const json_t *list = gcost_key_list(c, key);
    set->listed |= list != NULL;
    for (size_t i = 0; i < json_array_size(list) && c->status == GCOST_OK; i++) {
        const json_t *item = json_array_get(list, i);
        for (size_t j = 0; j < json_array_size(item); j++)
            add_item(c, set, json_array_get(item, j));
        if (!json_is_array(item))
            add_item(c, set, item);
    }
}

/* A name stands for any run of a path's components. */
bool gcost_module_set_has(const gcost_module_set *set, const char *path)
{
    for (const char *start = path; set->names.entries && *start; start += *start == '.') {
        for (const char *end = start; *end; end += *end == '.') {
            end += strcspn(end, ".");
            if (gcost_map_get_text(&set->names, start, (size_t)(end - start)))
                return true;
        }
        start += strcspn(start, ".");
    }
    for (size_t i = 0; i < set->globs.count; i++)
        if (fnmatch(set->globs.at[i], path, 0) == 0)
            return true;
    return false;
}
