/* Builds a tree from libyaml's events. */
#include "base/yaml/yaml.h"

#include "base/map.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

/* What an alias brings in is counted again, so that a walk of the tree is bounded too. */
typedef struct {
    const gcost_yaml *node;
    size_t nodes;
} anchor;

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    gcost_arena *arena;
    const char *file;
    gcost_map anchors;
    size_t nodes;
    gcost_error *err;
} reader;

static gcost_status advance(reader *r)
{
    yaml_event_delete(&r->event);
    if (yaml_parser_parse(&r->parser, &r->event))
        return GCOST_OK;
    const yaml_parser_t *p = &r->parser;
    if (p->error == YAML_MEMORY_ERROR)
        return gcost_out_of_memory(r->err);
    if (p->error == YAML_READER_ERROR)
        return gcost_fail(r->err, GCOST_BAD_OPTION, "%s: byte %zu: %s; save it as UTF-8 text",
                          r->file, p->problem_offset, p->problem);
    const bool tab = p->buffer.pointer < p->buffer.last && *p->buffer.pointer == '\t';
    gcost_error_set(r->err, "%s:%zu: %s", r->file, p->problem_mark.line + 1,
                    tab ? "a tab, where YAML needs spaces" : p->problem);
    if (!tab && p->context)
        gcost_error_append(r->err, " %s from line %zu", p->context, p->context_mark.line + 1);
    return GCOST_BAD_OPTION;
}

static gcost_status read_node(reader *r, int depth, gcost_yaml **out);

static gcost_status read_scalar(reader *r, gcost_yaml *node)
{
    const char *text = (const char *)r->event.data.scalar.value;
    const size_t length = r->event.data.scalar.length;
    if (strlen(text) != length)
        return gcost_yaml_fail(node, r->err, "text holds a NUL character");
    node->quoted = r->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    const bool null = !node->quoted && (length == 0 || (length == 1 && *text == '~') ||
                                        (length == 4 && strcmp(text, "null") == 0));
    node->kind = null ? GCOST_YAML_NULL : GCOST_YAML_TEXT;
    node->text = null ? "" : gcost_arena_text(r->arena, text, length);
    return GCOST_OK;
}

static gcost_status read_list(reader *r, int depth, gcost_yaml *list)
{
    list->kind = GCOST_YAML_LIST;
    list->flow = r->event.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    for (;;) {
        GCOST_TRY(advance(r));
        if (r->event.type == YAML_SEQUENCE_END_EVENT)
            return GCOST_OK;
        gcost_yaml *item;
        GCOST_TRY(read_node(r, depth + 1, &item));
        (void)gcost_push(r->arena, &list->items, item);
    }
}

/* `<<` brings in the keys of a map, or of several, that `map` does not have itself. */
static gcost_status merge(reader *r, gcost_yaml *map, gcost_map *seen, const gcost_yaml *from)
{
    if (from->kind == GCOST_YAML_LIST) {
        for (size_t i = 0; i < from->items.count; i++) {
            GCOST_TRY(gcost_yaml_keys(from->items.at[i], NULL, r->err));
            GCOST_TRY(merge(r, map, seen, from->items.at[i]));
        }
        return GCOST_OK;
    }
    GCOST_TRY(gcost_yaml_keys(from, NULL, r->err));
    for (size_t i = 0; i < from->items.count; i++) {
        const gcost_yaml *item = from->items.at[i];
        if (!gcost_map_get(seen, item->key) && gcost_map_put(r->arena, seen, item->key, map))
            (void)gcost_push(r->arena, &map->items, item);
    }
    return GCOST_OK;
}

static gcost_status read_map(reader *r, int depth, gcost_yaml *map)
{
    gcost_map seen = {0};
    const gcost_yaml *merged = NULL;
    map->kind = GCOST_YAML_MAP;
    for (;;) {
        GCOST_TRY(advance(r));
        if (r->event.type == YAML_MAPPING_END_EVENT)
            return merged ? merge(r, map, &seen, merged) : GCOST_OK;
        gcost_yaml *key, *value;
        GCOST_TRY(read_node(r, depth + 1, &key));
        if (key->kind != GCOST_YAML_TEXT)
            return gcost_yaml_fail(key, r->err, "a key must be text");
        const gcost_yaml *earlier = gcost_map_add(r->arena, &seen, key->text, key);
        if (earlier && earlier != key)
            return gcost_yaml_fail(key, r->err, "key '%s' is repeated: it is also on line %d",
                                   key->text, earlier->line);
        GCOST_TRY(advance(r));
        GCOST_TRY(read_node(r, depth + 1, &value));
        value->key = key->text;
        value->line = key->line;
        if (strcmp(key->text, "<<") == 0)
            merged = value;
        else
            (void)gcost_push(r->arena, &map->items, value);
    }
}

static gcost_status read_alias(reader *r, gcost_yaml *node)
{
    const char *name = (const char *)r->event.data.alias.anchor;
    const anchor *found = gcost_map_get(&r->anchors, name);
    if (!found)
        return gcost_yaml_fail(node, r->err,
                               "no anchor '&%s' comes before; quote text that starts with *", name);
    node->kind = found->node->kind;
    node->text = found->node->text;
    node->items = found->node->items;
    node->quoted = found->node->quoted;
    node->flow = found->node->flow;
    r->nodes += found->nodes;
    return GCOST_OK;
}

/* Reads the node that starts at the current event. */
static gcost_status read_node(reader *r, int depth, gcost_yaml **out)
{
    gcost_yaml *node = *out = gcost_new(r->arena, gcost_yaml);
    if (!node)
        return gcost_out_of_memory(r->err);
    *node = (gcost_yaml){.file = r->file, .line = (int)r->event.start_mark.line + 1, .text = ""};
    const size_t nodes_before = r->nodes++;
    if (depth > GCOST_MAX_YAML_DEPTH || r->nodes > GCOST_MAX_YAML_NODES)
        return gcost_yaml_fail(node, r->err, "past the limit of %d levels and %d values",
                               GCOST_MAX_YAML_DEPTH, GCOST_MAX_YAML_NODES);
    const yaml_event_type_t type = r->event.type;
    if (type == YAML_ALIAS_EVENT)
        return read_alias(r, node);

    const yaml_char_t *label = type == YAML_SCALAR_EVENT ? r->event.data.scalar.anchor
                               : type == YAML_SEQUENCE_START_EVENT
                                   ? r->event.data.sequence_start.anchor
                                   : r->event.data.mapping_start.anchor;
    const char *name = label ? gcost_arena_string(r->arena, (const char *)label) : NULL;
    GCOST_TRY(type == YAML_SCALAR_EVENT           ? read_scalar(r, node)
              : type == YAML_SEQUENCE_START_EVENT ? read_list(r, depth, node)
                                                  : read_map(r, depth, node));
    if (name) {
        const anchor named = {node, r->nodes - nodes_before};
        (void)gcost_map_put(r->arena, &r->anchors, name,
                            gcost_arena_copy(r->arena, &named, 1, sizeof named));
    }
    return gcost_arena_status(r->arena, r->err);
}

/* Empty documents, as a closing `---` makes, are passed over. */
static gcost_status read_stream(reader *r, gcost_yaml *root)
{
    *root = (gcost_yaml){.file = r->file, .line = 1, .text = ""};
    for (;;) {
        GCOST_TRY(advance(r));
        if (r->event.type == YAML_STREAM_END_EVENT)
            return GCOST_OK;
        if (r->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        gcost_yaml *document;
        GCOST_TRY(advance(r));
        GCOST_TRY(read_node(r, 0, &document));
        if (document->kind == GCOST_YAML_NULL)
            continue;
        if (root->kind != GCOST_YAML_NULL)
            return gcost_yaml_fail(document, r->err, "a second document; a file holds one");
        *root = *document;
    }
}

/* Text pasted from a page has these, and they look like the spaces that YAML needs. */
static void point_out_no_break_space(const unsigned char *bytes, size_t size, gcost_error *err)
{
    for (size_t i = 0, line = 1; i + 1 < size; line += bytes[i++] == '\n') {
        if (bytes[i] == 0xc2 && bytes[i + 1] == 0xa0) {
            gcost_error_append(
                err, "; line %zu has a no-break space, which YAML takes for a letter", line);
            return;
        }
    }
}

gcost_status gcost_yaml_parse(gcost_arena *arena, const char *name, const void *bytes, size_t size,
                              const gcost_yaml **root, gcost_error *err)
{
    if (size > GCOST_MAX_YAML_BYTES)
        return gcost_fail(err, GCOST_BAD_OPTION, "%s: a YAML file may hold at most %d MiB", name,
                          GCOST_MAX_YAML_BYTES >> 20);
    reader r = {.arena = arena, .file = gcost_arena_string(arena, name), .err = err};
    gcost_yaml *tree = gcost_new(arena, gcost_yaml);
    if (!tree || !yaml_parser_initialize(&r.parser))
        return gcost_out_of_memory(err);
    yaml_parser_set_input_string(&r.parser, size ? bytes : "", size);
    const gcost_status status = read_stream(&r, tree);
    if (r.parser.error == YAML_SCANNER_ERROR || r.parser.error == YAML_PARSER_ERROR)
        point_out_no_break_space(bytes, size, err);
    yaml_event_delete(&r.event);
    yaml_parser_delete(&r.parser);
    *root = tree;
    return status;
}

gcost_status gcost_yaml_read_bytes(gcost_arena *arena, const char *path, const char **bytes,
                                   size_t *size, gcost_error *err)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return gcost_fail(err, GCOST_IO, "cannot open %s: %s", path, strerror(errno));
    char *all = calloc(GCOST_MAX_YAML_BYTES + 2, 1);
    *size = all ? fread(all, 1, GCOST_MAX_YAML_BYTES + 1, file) : 0;
    gcost_status status = GCOST_OK;
    if (ferror(file))
        status = gcost_fail(err, GCOST_IO, "cannot read %s: %s", path, strerror(errno));
    else if (!all || !(*bytes = gcost_arena_copy(arena, all, *size + 1, 1)))
        status = gcost_out_of_memory(err);
    free(all);
    (void)fclose(file);
    return status;
}

gcost_status gcost_yaml_read(gcost_arena *arena, const char *path, const gcost_yaml **root,
                             gcost_error *err)
{
    const char *bytes = NULL;
    size_t size = 0;
    GCOST_TRY(gcost_yaml_read_bytes(arena, path, &bytes, &size, err));
    return gcost_yaml_parse(arena, path, bytes, size, root, err);
}
