/* The set of values that a stripped file keeps. */
#include "parser/strip/parts.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    char text[64];
} key;

static key size_key(gcost_dtype dtype, int64_t count, bool unread)
{
    key k;
    snprintf(k.text, sizeof k.text, "%d %" PRId64 " %d", dtype, count, unread);
    return k;
}

/* With FNV-1a's constants, a word at a time; the shift brings the high bits down. */
static key content_key(gcost_dtype dtype, const gcost_scalar *values, size_t count)
{
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = (uint64_t)values[i].integer;
        if (values[i].is_real)
            memcpy(&bits, &values[i].real, sizeof bits);
        hash = (hash ^ bits) * 0x100000001b3U;
        hash ^= hash >> 29;
    }
    key k;
    snprintf(k.text, sizeof k.text, "%d %zu #%" PRIx64, dtype, count, hash);
    return k;
}

static void add_key(gcost_stripper *s, key k)
{
    if (!gcost_map_get(&s->needed_numbers, k.text))
        (void)gcost_map_put(&s->arena, &s->needed_numbers, gcost_arena_string(&s->arena, k.text),
                            s);
}

static key data_key(gcost_stripper *s, gcost_dtype dtype, const void *data, size_t count)
{
    gcost_arena arena = {0};
    const gcost_scalar *values = gcost_decode_values(&arena, dtype, data, count);
    const key k = values ? content_key(dtype, values, count) : (key){""};
    s->arena.failed |= arena.failed;
    gcost_arena_free(&arena);
    return k;
}

void gcost_need_values(gcost_stripper *s, gcost_dtype dtype, const void *data, size_t count)
{
    add_key(s, data_key(s, dtype, data, count));
}

void gcost_need_stored(gcost_stripper *s, const gcost_stored *stored)
{
    const int64_t count = gcost_shape_elements(stored->shape).size;
    add_key(s, size_key(stored->dtype, count, false));
    add_key(s, stored->values ? content_key(stored->dtype, stored->values, (size_t)count)
                              : size_key(stored->dtype, count, true));
}

void gcost_need_text(gcost_stripper *s, const char *text)
{
    if (!gcost_needs_text(s, text))
        (void)gcost_map_put(&s->arena, &s->needed_text, gcost_arena_string(&s->arena, text), s);
}

bool gcost_needs_text(const gcost_stripper *s, const char *text)
{
    return !*text || gcost_map_get(&s->needed_text, text);
}

bool gcost_needs_values(gcost_stripper *s, gcost_dtype dtype, const void *data, size_t count)
{
    return gcost_map_get(&s->needed_numbers, data_key(s, dtype, data, count).text);
}

bool gcost_needs_any(const gcost_stripper *s, gcost_dtype dtype, int64_t count, bool unread)
{
    return gcost_map_get(&s->needed_numbers, size_key(dtype, count, unread).text);
}
