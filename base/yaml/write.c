/* Makes trees, and hands them to libyaml's emitter. */
#include "base/yaml/write.h"

#include <string.h>
#include <strings.h>
#include <yaml.h>

gcost_yaml *gcost_yaml_add(gcost_arena *arena, gcost_yaml *parent, const char *key,
                           gcost_yaml_kind kind)
{
    gcost_yaml *node = gcost_new(arena, gcost_yaml);
    if (!node)
        return NULL;
    *node = (gcost_yaml){.kind = kind, .file = "", .key = key, .text = ""};
    return !parent || gcost_push(arena, &parent->items, node) ? node : NULL;
}

/* YAML 1.1 reads these as null or as booleans, and what starts with a digit may be a number. */
static bool needs_quotes(const char *text)
{
    static const char *const words[] = {"null", "true", "false", "yes", "no", "on", "off"};
    for (size_t i = 0; i < GCOST_COUNT_OF(words); i++)
        if (strcasecmp(text, words[i]) == 0)
            return true;
    return (*text | 0x20) < 'a' || (*text | 0x20) > 'z' || strchr(text, '\n');
}

void gcost_yaml_add_text(gcost_arena *arena, gcost_yaml *parent, const char *key, const char *text)
{
    gcost_yaml *node = text ? gcost_yaml_add(arena, parent, key, GCOST_YAML_TEXT) : NULL;
    if (!node)
        return;
    node->text = text;
    node->quoted = needs_quotes(text);
}

void gcost_yaml_add_strings(gcost_arena *arena, gcost_yaml *map, const char *key,
                            gcost_strings items)
{
    gcost_yaml *list = items.count ? gcost_yaml_add(arena, map, key, GCOST_YAML_LIST) : NULL;
    if (list)
        list->flow = true;
    for (size_t i = 0; i < items.count; i++)
        gcost_yaml_add_text(arena, list, NULL, items.at[i]);
}

void gcost_yaml_add_number(gcost_arena *arena, gcost_yaml *parent, const char *key, double value,
                           const char *unit)
{
    gcost_yaml *node = gcost_yaml_add(arena, parent, key, GCOST_YAML_TEXT);
    if (node)
        node->text = gcost_arena_printf(arena, "%.9g%s", value, unit);
}

void gcost_yaml_add_switch(gcost_arena *arena, gcost_yaml *map, const char *key, bool on)
{
    gcost_yaml *node = gcost_yaml_add(arena, map, key, GCOST_YAML_TEXT);
    if (node)
        node->text = on ? "true" : "false";
}

void gcost_yaml_add_set(gcost_arena *arena, gcost_yaml *map, const char *key,
                        const char *const *names, uint64_t set)
{
    gcost_yaml *list = set ? gcost_yaml_add(arena, map, key, GCOST_YAML_LIST) : NULL;
    if (!list)
        return;
    list->flow = true;
    for (int i = 0; names[i]; i++)
        if (set >> i & 1)
            gcost_yaml_add_text(arena, list, NULL, names[i]);
}

bool gcost_yaml_same(const gcost_yaml *a, const gcost_yaml *b)
{
    if (!a || !b)
        return a == b;
    bool same =
        a->kind == b->kind && a->items.count == b->items.count && strcmp(a->text, b->text) == 0;
    for (size_t i = 0; same && i < a->items.count; i++) {
        const gcost_yaml *own = a->items.at[i], *other = b->items.at[i];
        if (a->kind == GCOST_YAML_MAP && strcmp(own->key, other->key) != 0)
            other = gcost_yaml_get(b, own->key);
        same = gcost_yaml_same(own, other);
    }
    return same;
}

typedef struct {
    yaml_emitter_t emitter;
    yaml_event_t event;
    gcost_arena *arena;
    GCOST_LIST(char) text;
} writer;

static int take_bytes(void *context, unsigned char *bytes, size_t size)
{
    writer *w = context;
    for (size_t i = 0; i < size; i++)
        if (!gcost_push(w->arena, &w->text, (char)bytes[i]))
            return 0;
    return 1;
}

/* `made` is what initializing the writer's event returned. The emitter frees the event. */
static bool emit(writer *w, int made)
{
    return made && yaml_emitter_emit(&w->emitter, &w->event);
}

static bool emit_text(writer *w, const char *text, bool quoted)
{
    return emit(w, yaml_scalar_event_initialize(
                       &w->event, NULL, NULL, (yaml_char_t *)text, (int)strlen(text), 1, 1,
                       quoted ? YAML_DOUBLE_QUOTED_SCALAR_STYLE : YAML_ANY_SCALAR_STYLE));
}

static bool emit_node(writer *w, const gcost_yaml *node)
{
    if (node->kind == GCOST_YAML_NULL || node->kind == GCOST_YAML_TEXT)
        return emit_text(w, node->kind == GCOST_YAML_NULL ? "null" : node->text, node->quoted);
    const bool map = node->kind == GCOST_YAML_MAP;
    bool emitted =
        emit(w, map ? yaml_mapping_start_event_initialize(&w->event, NULL, NULL, 1,
                                                          node->flow ? YAML_FLOW_MAPPING_STYLE
                                                                     : YAML_ANY_MAPPING_STYLE)
                    : yaml_sequence_start_event_initialize(&w->event, NULL, NULL, 1,
                                                           node->flow ? YAML_FLOW_SEQUENCE_STYLE
                                                                      : YAML_ANY_SEQUENCE_STYLE));
    for (size_t i = 0; emitted && i < node->items.count; i++) {
        const gcost_yaml *item = node->items.at[i];
        emitted = (!map || emit_text(w, item->key, needs_quotes(item->key))) && emit_node(w, item);
    }
    return emitted && emit(w, map ? yaml_mapping_end_event_initialize(&w->event)
                                  : yaml_sequence_end_event_initialize(&w->event));
}

gcost_status gcost_yaml_write(gcost_arena *arena, const gcost_yaml *root, const char **text,
                              gcost_error *err)
{
    writer w = {.arena = arena};
    if (arena->failed || !yaml_emitter_initialize(&w.emitter))
        return gcost_out_of_memory(err);
    yaml_emitter_set_output(&w.emitter, take_bytes, &w);
    yaml_emitter_set_unicode(&w.emitter, 1);
    yaml_emitter_set_width(&w.emitter, -1);
    const bool emitted =
        emit(&w, yaml_stream_start_event_initialize(&w.event, YAML_UTF8_ENCODING)) &&
        emit(&w, yaml_document_start_event_initialize(&w.event, NULL, NULL, NULL, 1)) &&
        emit_node(&w, root) && emit(&w, yaml_document_end_event_initialize(&w.event, 1)) &&
        emit(&w, yaml_stream_end_event_initialize(&w.event));
    yaml_emitter_delete(&w.emitter);
    if (!emitted || !gcost_push(arena, &w.text, '\0'))
        return gcost_fail(err, GCOST_NO_MEMORY, "out of memory, or a name is not UTF-8");
    *text = w.text.at;
    return GCOST_OK;
}
