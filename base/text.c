#include "base/text.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* The length in bytes of the character at `text`, and its code point; 0 if it is not UTF-8. */
static size_t decode(const char *text, int32_t *code)
{
    const utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, code);
    return length > 0 ? (size_t)length : 0;
}

/* C0 and C1 controls, line separators and bidirectional overrides. */
static bool steers_display(int32_t code)
{
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

/* Returns the length of the escaped text, and writes it if `out` is given. */
static size_t escape(const char *text, bool controls, char *out)
{
    size_t size = 0;
    for (const char *at = text; *at;) {
        int32_t code = 0;
        const size_t length = decode(at, &code);
        if (length && !(controls && steers_display(code))) {
            if (out)
                memcpy(out + size, at, length);
            size += length;
            at += length;
        } else {
            if (out)
                snprintf(out + size, sizeof "\\xff", "\\x%02x", (unsigned char)*at);
            size += strlen("\\xff");
            at++;
        }
    }
    return size;
}

static const char *escaped(gcost_arena *arena, const char *text, bool controls)
{
    const size_t size = escape(text, controls, NULL);
    if (size == strlen(text))
        return text;
    char *out = gcost_new_array(arena, char, size + 1);
    if (!out)
        return "";
    escape(text, controls, out);
    return out;
}

const char *gcost_printable(gcost_arena *arena, const char *text)
{
    return escaped(arena, text, true);
}

const char *gcost_valid_utf8(gcost_arena *arena, const char *text)
{
    return escaped(arena, text, false);
}

/* Steps over a character and returns its columns. A byte that is not UTF-8 counts as one. */
static size_t step(const char **text)
{
    int32_t code = 0;
    const size_t length = decode(*text, &code);
    *text += length ? length : 1;
    return length > 1 ? (size_t)utf8proc_charwidth(code) : 1;
}

size_t gcost_text_width(const char *text)
{
    size_t width = 0;
    while (*text)
        width += step(&text);
    return width;
}

/* The end of the longest prefix within `width`. Combining marks stay with their base character. */
static const char *end_within(const char *text, size_t width)
{
    size_t used = 0;
    for (const char *next = text; *next && (used += step(&next)) <= width;)
        text = next;
    return text;
}

const char *gcost_shortened(gcost_arena *arena, const char *text, size_t width)
{
    const size_t full = gcost_text_width(text), head = (width - 3) / 3, tail = width - 3 - head;
    if (full <= width)
        return text;
    const char *end = end_within(text, full - tail);
    if (gcost_text_width(end) > tail) /* the cut fell inside a wide character */
        end = end_within(text, full - tail + 1);
    return gcost_arena_printf(arena, "%.*s...%s", (int)(end_within(text, head) - text), text, end);
}

const char *gcost_quoted(gcost_arena *arena, const char *text)
{
    json_t *string = json_string(gcost_valid_utf8(arena, text));
    char *dumped = json_dumps(string, JSON_ENCODE_ANY);
    arena->failed |= !dumped;
    text = gcost_arena_string(arena, dumped ? dumped : "");
    free(dumped);
    json_decref(string);
    return text;
}
