#include "report/formats/json_stream.h"

#include "report/formats/json.h"

#include <assert.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

/* Jansson has no type for foreign data, so a lazy list is a string that holds this struct. It
 * starts with bytes that neither UTF-8 nor a C string can, so no text is taken for one. */
enum { MOST_ARGUMENT_BYTES = 64 };
#define LAZY_MARK "\xff"
typedef struct {
    char mark[sizeof LAZY_MARK];
    gcost_json_generator *generate;
    _Alignas(max_align_t) unsigned char arguments[MOST_ARGUMENT_BYTES];
} lazy_list;

json_t *gcost_json_lazy(gcost_json_generator *generate, const void *arguments, size_t size)
{
    lazy_list list = {LAZY_MARK, generate};
    assert(size <= sizeof list.arguments);
    memcpy(list.arguments, arguments, size);
    return json_stringn_nocheck((const char *)&list, sizeof list);
}

static bool is_lazy(const json_t *json)
{
    return json_string_length(json) == sizeof(lazy_list) &&
           memcmp(json_string_value(json), LAZY_MARK, sizeof LAZY_MARK) == 0;
}

bool gcost_json_yield(gcost_json_sink sink, json_t *item)
{
    const bool taken = item && sink.take(sink.context, item);
    json_decref(item);
    return taken;
}

bool gcost_json_each(const json_t *list, gcost_json_sink sink)
{
    if (is_lazy(list)) {
        lazy_list lazy;
        memcpy(&lazy, json_string_value(list), sizeof lazy);
        return lazy.generate(lazy.arguments, sink);
    }
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!sink.take(sink.context, json_array_get(list, i)))
            return false;
    return true;
}

static bool holds_lazy(json_t *json)
{
    for (size_t i = 0; json_is_array(json) && i < json_array_size(json); i++)
        if (holds_lazy(json_array_get(json, i)))
            return true;
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        if (holds_lazy(json_object_iter_value(at)))
            return true;
    return is_lazy(json);
}

static bool append_expanded(void *array, json_t *item)
{
    return json_array_append_new(array, gcost_json_expand(json_incref(item))) == 0;
}

json_t *gcost_json_expand(json_t *json)
{
    if (!holds_lazy(json))
        return json;
    json_t *whole = json_is_object(json) ? json_object() : json_array();
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        gcost_json_set(&whole, json_object_iter_key(at),
                       gcost_json_expand(json_incref(json_object_iter_value(at))));
    if (whole && !gcost_json_each(json, (gcost_json_sink){append_expanded, whole}))
        gcost_json_append(&whole, NULL);
    json_decref(json);
    return whole;
}

/* Jansson writes every value that holds no lazy list. This writes the brackets around the rest. */
typedef struct {
    json_dump_callback_t put;
    void *out;
    size_t flags, depth;
    bool empty; /* the innermost open list or object has no member yet */
} writer;

static bool put_text(const writer *to, const char *text)
{
    return to->put(text, strlen(text), to->out) == 0;
}

/* Jansson indents a value as if it were the whole document, so each line gets our depth too. */
static int put_indented(const char *text, size_t size, void *context)
{
    const writer *to = context;
    for (const char *end = NULL; (end = memchr(text, '\n', size)); text = end + 1) {
        const size_t line = (size_t)(end + 1 - text);
        static const char spaces[] = "                ";
        if (to->put(text, line, to->out) != 0)
            return -1;
        for (size_t left = to->depth, part = 0; left; left -= part) {
            part = left < strlen(spaces) ? left : strlen(spaces);
            if (to->put(spaces, part, to->out) != 0)
                return -1;
        }
        size -= line;
    }
    return size ? to->put(text, size, to->out) : 0;
}

static bool break_line(writer *to)
{
    return to->flags & JSON_COMPACT || put_indented("\n", 1, to) == 0;
}

static bool start_member(writer *to)
{
    const bool first = to->empty;
    to->empty = false;
    return (first || put_text(to, ",")) && break_line(to);
}

static bool write_value(writer *to, json_t *json);

static bool write_item(void *to, json_t *item)
{
    return start_member(to) && write_value(to, item);
}

static bool write_members(writer *to, json_t *object)
{
    bool written = true;
    for (void *at = json_object_iter(object); written && at;
         at = json_object_iter_next(object, at)) {
        json_t *key = json_string_nocheck(json_object_iter_key(at));
        written = key && write_item(to, key) &&
                  put_text(to, to->flags & JSON_COMPACT ? ":" : ": ") &&
                  write_value(to, json_object_iter_value(at));
        json_decref(key);
    }
    return written;
}

static bool write_value(writer *to, json_t *json)
{
    const size_t flags = to->flags | JSON_ENCODE_ANY;
    if (!holds_lazy(json))
        return (flags & JSON_COMPACT ? json_dump_callback(json, to->put, to->out, flags)
                                     : json_dump_callback(json, put_indented, to, flags)) == 0;
    const bool object = json_is_object(json);
    writer inner = {to->put, to->out, to->flags, to->depth + 1, true};
    return put_text(to, object ? "{" : "[") &&
           (object ? write_members(&inner, json)
                   : gcost_json_each(json, (gcost_json_sink){write_item, &inner})) &&
           (inner.empty || break_line(to)) && put_text(to, object ? "}" : "]");
}

/* Jansson writes a few bytes at a time, and a call of fwrite() costs more than those do. */
typedef struct {
    json_dump_callback_t put;
    void *out;
    size_t size;
    char text[BUFSIZ];
} batch;

static int put_batch(batch *held)
{
    const size_t size = held->size;
    held->size = 0;
    return size ? held->put(held->text, size, held->out) : 0;
}

static int add_to_batch(const char *text, size_t size, void *context)
{
    batch *held = context;
    if (size > sizeof held->text - held->size)
        return put_batch(held) || held->put(text, size, held->out) ? -1 : 0;
    memcpy(held->text + held->size, text, size);
    held->size += size;
    return 0;
}

bool gcost_json_write(const json_t *json, json_dump_callback_t put, void *out, size_t flags)
{
    batch held = {put, out};
    /* Jansson's iterators take no const object, though they change none. */
    return json && write_value(&(writer){add_to_batch, &held, flags}, (json_t *)json) &&
           put_batch(&held) == 0;
}

int gcost_json_put_file(const char *text, size_t size, void *file)
{
    return fwrite(text, 1, size, file) == size ? 0 : -1;
}
