/* Skips over JSON values by matching quotes and brackets. */
#include "parser/torch/export/outline.h"

#include "ir/limits.h"

#include <errno.h>
#include <string.h>

static inline const char *skip_space(const char *at, const char *end)
{
    while (at < end && (unsigned char)*at <= ' ')
        at++;
    return at;
}

/* These return the byte after the value, or NULL if it does not end. */
static inline const char *skip_string(const char *at, const char *end)
{
    while ((at = memchr(at + 1, '"', (size_t)(end - at - 1)))) {
        if (at[-1] != '\\')
            return at + 1;
        const char *escape = at;
        while (escape[-1] == '\\')
            escape--;
        if ((at - escape) % 2 == 0)
            return at + 1;
    }
    return NULL;
}

static const char *skip_value(const char *at, const char *end)
{
    if (at < end && *at == '"')
        return skip_string(at, end);
    if (at < end && *at != '{' && *at != '[') {
        const char *start = at;
        while (at < end && (unsigned char)*at > ' ' && *at != ',' && *at != '}' && *at != ']')
            at++;
        return at > start ? at : NULL;
    }
    enum { OTHER, QUOTE, OPENS, CLOSES };
    static const unsigned char kinds[256] = {
        ['"'] = QUOTE, ['{'] = OPENS, ['['] = OPENS, ['}'] = CLOSES, [']'] = CLOSES};
    for (size_t depth = 0; at < end;) {
        const int kind = kinds[(unsigned char)*at++];
        if (kind == OTHER)
            continue;
        if (kind == QUOTE && !(at = skip_string(at - 1, end)))
            break;
        depth += kind == OPENS;
        if (kind == CLOSES && --depth == 0)
            return at;
    }
    return NULL;
}

static bool stop(gcost_outline *walk, bool broken)
{
    walk->broken = broken;
    return false;
}

bool gcost_outline_next(gcost_outline *walk)
{
    if (!walk->rest.at || gcost_span_is(walk->rest, "null"))
        return false;
    const char *end = walk->rest.end, *at = skip_space(walk->rest.at, end);
    const bool first = !walk->closer;
    if (first) {
        if (at == end || (*at != '{' && *at != '['))
            return stop(walk, true);
        walk->closer = *at == '{' ? '}' : ']';
        at = skip_space(at + 1, end);
    }
    if (at == end || *at == walk->closer)
        return stop(walk, at == end);
    if (!first && *at++ != ',')
        return stop(walk, true);
    at = skip_space(at, end);
    if (walk->closer == '}') {
        walk->key = (gcost_archive_span){at, at < end && *at == '"' ? skip_string(at, end) : NULL};
        at = walk->key.end ? skip_space(walk->key.end, end) : end;
        if (at == end || *at != ':')
            return stop(walk, true);
        at = skip_space(at + 1, end);
    }
    walk->value = (gcost_archive_span){at, skip_value(at, end)};
    walk->rest.at = walk->value.end;
    return walk->value.end || stop(walk, true);
}

gcost_status gcost_outline_status(const gcost_outline *walk, gcost_error *err)
{
    return walk->broken ? gcost_fail(err, GCOST_BAD_MODEL, "the JSON is malformed or cut short")
                        : GCOST_OK;
}

gcost_status gcost_outline_find(gcost_archive_span object, const gcost_outline_field *fields,
                                gcost_error *err)
{
    for (const gcost_outline_field *field = fields; field->key; field++)
        *field->value = (gcost_archive_span){0};
    gcost_outline walk = {.rest = object};
    while (gcost_outline_next(&walk))
        for (const gcost_outline_field *field = fields; walk.key.at && field->key; field++)
            if (walk.key.at[1] == *field->key &&
                gcost_span_is((gcost_archive_span){walk.key.at + 1, walk.key.end - 1}, field->key))
                *field->value = walk.value;
    return gcost_outline_status(&walk, err);
}

/* PyTorch 2.6 writes Infinity, -Infinity and NaN bare, as Python does; later releases write them as
 * strings. This feeds jansson a text with the quotes put in. */
typedef struct {
    gcost_archive_span rest;
    gcost_archive_span ready; /* to be handed on before `rest` */
} quoting;

static void next_piece(quoting *q)
{
    static const char *const quoted[] = {"\"Infinity\"", "\"-Infinity\"", "\"NaN\""};
    const char *at = q->rest.at, *end = *at == '"' ? skip_string(at, q->rest.end) : at + 1;
    q->ready = (gcost_archive_span){at, end ? end : q->rest.end};
    q->rest.at = q->ready.end;
    for (size_t i = 0; (*at == 'I' || *at == '-' || *at == 'N') && i < GCOST_COUNT_OF(quoted);
         i++) {
        const size_t size = strlen(quoted[i]) - 2;
        if (size <= (size_t)(q->rest.end - at) && memcmp(at, quoted[i] + 1, size) == 0) {
            q->ready = (gcost_archive_span){quoted[i], quoted[i] + size + 2};
            q->rest.at = at + size;
        }
    }
}

static size_t feed(void *buffer, size_t room, void *state)
{
    quoting *q = state;
    size_t size = 0;
    while (size < room && (q->ready.at != q->ready.end || q->rest.at != q->rest.end)) {
        if (q->ready.at == q->ready.end)
            next_piece(q);
        ((char *)buffer)[size++] = *q->ready.at++;
    }
    return size;
}

/* Jansson takes a failed allocation for bad syntax, or drops a character: only errno tells. */
static json_t *load(gcost_archive_span text, json_error_t *error)
{
    const size_t size = gcost_span_size(text);
    errno = 0;
    json_t *json = memchr(text.at, 'I', size) || memchr(text.at, 'N', size)
                       ? json_load_callback(feed, &(quoting){.rest = text}, JSON_DECODE_ANY, error)
                       : json_loadb(text.at, size, JSON_DECODE_ANY, error);
    if (errno != ENOMEM)
        return json;
    json_decref(json);
    errno = ENOMEM;
    return NULL;
}

gcost_status gcost_outline_parse(gcost_archive_span text, json_t **out, gcost_error *err)
{
    if (!text.at)
        return gcost_fail(err, GCOST_BAD_MODEL, "a field that the schema requires is missing");
    if (gcost_span_size(text) > GCOST_MAX_EXPORT_PART_BYTES)
        return gcost_fail(err, GCOST_UNSUPPORTED,
                          "an argument or type is longer than the limit of %d bytes",
                          GCOST_MAX_EXPORT_PART_BYTES);
    json_error_t error;
    *out = load(text, &error);
    if (errno == ENOMEM)
        return gcost_out_of_memory(err);
    if (*out)
        return GCOST_OK;
    gcost_error_set(err, "the JSON is malformed: %s", error.text);
    if (error.line > 1)
        gcost_error_append(err, " (line %d)", error.line);
    return GCOST_BAD_MODEL;
}

const char *gcost_outline_string(gcost_arena *arena, gcost_archive_span text)
{
    const size_t size = gcost_span_size(text);
    if (size < 2 || *text.at != '"')
        return "";
    if (!memchr(text.at, '\\', size))
        return gcost_arena_text(arena, text.at + 1, size - 2);
    json_t *json = load(text, NULL);
    arena->failed |= errno == ENOMEM;
    const char *string = json ? gcost_arena_string(arena, json_string_value(json)) : "";
    json_decref(json);
    return string;
}
