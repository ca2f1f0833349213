/* Changes one value of a document. libyaml says where it lies and writes the new one, and the
 * edited text is accepted only if it reads back as the tree that was meant. */
#include "base/yaml/write.h"

#include <string.h>
#include <yaml.h>

/* The entry that gives way to a new one, or the place for one after a map's last. */
typedef struct {
    size_t depth; /* of its key in the path */
    bool found, flow, first;
    size_t column, start, end; /* as libyaml counts: in characters, after any byte order mark */
} place;

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    size_t end; /* of the last thing written; the end of a block is not one */
} walker;

static bool advance(walker *w)
{
    yaml_event_delete(&w->event);
    if (!yaml_parser_parse(&w->parser, &w->event))
        return false;
    const yaml_event_type_t type = w->event.type;
    if (w->event.end_mark.index > w->event.start_mark.index || type == YAML_SCALAR_EVENT)
        w->end = w->event.end_mark.index;
    return type != YAML_STREAM_END_EVENT;
}

/* Moves to the last event of the node that starts at the current one. */
static bool skip_node(walker *w)
{
    for (int open = 0;;) {
        const yaml_event_type_t type = w->event.type;
        open += type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT;
        open -= type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT;
        if (!open || !advance(w))
            return !open;
    }
}

/* Follows the path from the map that starts at the current event, as far as maps are spelt out. */
static bool find_in_map(walker *w, const char *const *path, size_t depth, place *at)
{
    *at = (place){depth, .flow = w->event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE,
                  .first = true};
    for (; !at->found; at->first = false) {
        at->start = at->end = w->end;
        if (!advance(w) || w->event.type == YAML_MAPPING_END_EVENT)
            return w->event.type == YAML_MAPPING_END_EVENT;
        at->column = w->event.start_mark.column;
        at->start = w->event.start_mark.index;
        at->found = w->event.type == YAML_SCALAR_EVENT &&
                    strcmp((const char *)w->event.data.scalar.value, path[depth]) == 0;
        if (!advance(w))
            return false;
        if (at->found && path[depth + 1] && w->event.type == YAML_MAPPING_START_EVENT)
            return find_in_map(w, path, depth + 1, at);
        if (!skip_node(w))
            return false;
    }
    at->end = w->end;
    return true;
}

/* `text` has been parsed before, so only memory can fail. */
static bool find(const char *text, const char *const *path, place *at)
{
    walker w = {0};
    if (!yaml_parser_initialize(&w.parser))
        return false;
    yaml_parser_set_input_string(&w.parser, (const unsigned char *)text, strlen(text));
    *at = (place){.start = SIZE_MAX, .end = SIZE_MAX};
    while (advance(&w) && w.event.type != YAML_MAPPING_START_EVENT)
        continue;
    const bool found = w.event.type == YAML_STREAM_END_EVENT ||
                       (w.event.type == YAML_MAPPING_START_EVENT && find_in_map(&w, path, 0, at));
    yaml_event_delete(&w.event);
    yaml_parser_delete(&w.parser);
    return found;
}

static const char *after_characters(const char *text, size_t count)
{
    for (; count && *text; count--)
        for (text++; (*text & 0xc0) == 0x80;)
            text++;
    return text;
}

static const char *without_mark(const char *text)
{
    return text + (strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
}

/* Text that grows in an arena. */
typedef struct {
    gcost_arena *arena;
    GCOST_LIST(char) bytes;
} buffer;

static void append(buffer *out, const char *start, const char *end)
{
    while (start < end && gcost_push(out->arena, &out->bytes, *start))
        start++;
}

static void append_all(buffer *out, const char *text)
{
    append(out, text, text + strlen(text));
}

static const char *finished(buffer *out)
{
    return gcost_push(out->arena, &out->bytes, '\0') ? out->bytes.at : "";
}

static const char *end_of_line(const char *at)
{
    return at + strcspn(at, "\r\n");
}

/* Those from `start` to `end`, each with a line feed. A comment is what lies between two tokens. */
static const char *comments_in(gcost_arena *arena, const char *text, const char *start,
                               const char *end)
{
    const char *at = without_mark(text);
    buffer comments = {arena};
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        arena->failed = true;
        return "";
    }
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, strlen(text));
    yaml_token_t token;
    for (size_t index = 0;
         at < end && yaml_parser_scan(&parser, &token) && token.type != YAML_NO_TOKEN;) {
        const size_t first = token.start_mark.index, last = token.end_mark.index;
        yaml_token_delete(&token);
        if (last <= index)
            continue;
        const char *gap_end = after_characters(at, first - index);
        for (; at < gap_end && at < end; at = *at == '#' ? end_of_line(at) : at + 1)
            if (*at == '#' && at >= start) {
                append(&comments, at, end_of_line(at));
                append_all(&comments, "\n");
            }
        at = after_characters(gap_end, last - first);
        index = last;
    }
    arena->failed |= parser.error != YAML_NO_ERROR;
    yaml_parser_delete(&parser);
    return finished(&comments);
}

/* A block's entry takes the rest of its line, and the comments that are indented under it. */
static const char *end_of_entry(const char *text, const char *end, size_t column)
{
    if (end > text && (end[-1] == '\n' || end[-1] == '\r')) /* after a scalar in | or > style */
        end -= end - 1 > text && end[-1] == '\n' && end[-2] == '\r' ? 2 : 1;
    for (end = end_of_line(end);;) {
        const char *line = end + strspn(end, "\r\n");
        const size_t indent = strspn(line, " ");
        if (line[indent] != '#' || indent <= column)
            return end;
        end = end_of_line(line);
    }
}

/* A copy of `old`, which may be NULL, in which the path leads to `value`. */
static const gcost_yaml *with_value(gcost_arena *arena, const gcost_yaml *old, const char *key,
                                    const char *const *path, const gcost_yaml *value)
{
    gcost_yaml *copy = gcost_yaml_add(arena, NULL, key, GCOST_YAML_MAP);
    if (copy && !*path) {
        *copy = *value;
        copy->key = key;
    }
    if (!copy || !*path)
        return copy;
    const gcost_yaml *replaced = gcost_yaml_get(old, *path);
    const gcost_yaml *item = with_value(arena, replaced, *path, path + 1, value);
    for (size_t i = 0; old && old->kind == GCOST_YAML_MAP && i < old->items.count; i++)
        (void)gcost_push(arena, &copy->items,
                         old->items.at[i] == replaced ? item : old->items.at[i]);
    if (!replaced)
        (void)gcost_push(arena, &copy->items, item);
    return copy;
}

/* "key: value", with no line feed at its end. */
static gcost_status write_entry(gcost_arena *arena, const gcost_yaml *value, bool flow,
                                const char **entry, gcost_error *err)
{
    const gcost_yaml map = {GCOST_YAML_MAP, .flow = flow, .items = {&value, 1}};
    GCOST_TRY(gcost_yaml_write(arena, &map, entry, err));
    const size_t braces = flow ? 2 : 0;
    *entry = gcost_arena_text(arena, *entry + braces / 2, strlen(*entry) - 1 - braces);
    return GCOST_OK;
}

/* Gives `lines` the document's line ends, and indents all but the first. */
static const char *fitted_to(gcost_arena *arena, const char *text, const char *lines, size_t column)
{
    const char *first = end_of_line(text);
    const char *ending = *first != '\r' ? "\n" : first[1] == '\n' ? "\r\n" : "\r";
    const char *next_line = gcost_arena_printf(arena, "%s%*s", ending, (int)column, "");
    buffer fitted = {arena};
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1) {
        append(&fitted, lines, end);
        append_all(&fitted, next_line);
    }
    append_all(&fitted, lines);
    return finished(&fitted);
}

static const char *splice(gcost_arena *arena, const char *text, place at, const char *entry)
{
    const char *body = without_mark(text);
    const char *start = after_characters(body, at.start), *end = after_characters(body, at.end);
    const char *before = at.first ? "" : ", ", *after = "";
    if (at.end == SIZE_MAX) { /* the document is empty, or all comments */
        before = end == body || end[-1] == '\n' ? "" : "\n";
        after = "\n";
    } else if (!at.flow) {
        end = end_of_entry(text, end, at.column);
        start = at.found ? start : end;
        before = "\n";
    }
    if (at.found)
        before = comments_in(arena, text, start, end);
    entry = gcost_arena_printf(arena, "%s%s%s", before, entry, after);
    return gcost_arena_printf(arena, "%.*s%s%s", (int)(start - text), text,
                              fitted_to(arena, text, entry, at.column), end);
}

static gcost_status put(gcost_arena *arena, const char *name, const char **text,
                        const char *const *path, const gcost_yaml *value, gcost_error *err)
{
    const gcost_yaml *old, *got;
    GCOST_TRY(gcost_yaml_parse(arena, name, *text, strlen(*text), &old, err));
    const gcost_yaml *meant = with_value(arena, old, NULL, path, value), *changed = meant;
    place at;
    if (arena->failed || !find(*text, path, &at))
        return gcost_out_of_memory(err);
    for (size_t i = 0; i <= at.depth; i++)
        changed = gcost_yaml_get(changed, path[i]);
    const char *entry;
    GCOST_TRY(write_entry(arena, changed, at.flow, &entry, err));
    *text = splice(arena, *text, at, entry);
    GCOST_TRY(gcost_arena_status(arena, err));
    const size_t size = strlen(*text);
    const gcost_status status = gcost_yaml_parse(arena, name, *text, size, &got, err);
    if (status == GCOST_NO_MEMORY || size > GCOST_MAX_YAML_BYTES ||
        (status == GCOST_OK && gcost_yaml_same(meant, got)))
        return status;
    gcost_error_set(err, "%s: cannot set ", name);
    for (size_t i = 0; path[i]; i++)
        gcost_error_append(err, "%s%.100s", i ? " > " : "", path[i]);
    gcost_error_append(err, " and leave the rest as it is. If an anchor (&) there is used "
                            "elsewhere, write its aliases (*) out in full");
    return GCOST_BAD_OPTION;
}

gcost_status gcost_yaml_put(gcost_arena *arena, const char *name, const char **text,
                            const char *const *path, const gcost_yaml *value, gcost_error *err)
{
    GCOST_TRY(gcost_arena_status(arena, err));
    gcost_arena scratch = {0};
    const char *edited = *text;
    const gcost_status status = put(&scratch, name, &edited, path, value, err);
    if (status == GCOST_OK)
        *text = gcost_arena_string(arena, edited);
    gcost_arena_free(&scratch);
    return status == GCOST_OK ? gcost_arena_status(arena, err) : status;
}
