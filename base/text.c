#include "base/text.h"

#include <stdio.h>
#include <string.h>

/* The length of the character at `text` and its code point; 0 if it is not UTF-8 (RFC 3629). */
static size_t decode(const unsigned char *text, uint32_t *code)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    *code = text[0];
    if (text[0] < 0x80)
        return 1;
    const size_t length = 2U + (text[0] >= 0xe0) + (text[0] >= 0xf0);
    *code &= 0xffU >> (length + 1);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (text[i] & 0x3fU);
    }
    const bool valid = text[0] >= 0xc0 && text[0] < 0xf8 && *code >= least[length] &&
                       *code <= 0x10ffff && (*code < 0xd800 || *code > 0xdfff);
    return valid ? length : 0;
}

static bool steers_display(uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

/* Returns the length of the escaped text, and writes it if `out` is given. */
static size_t escape(const char *text, bool controls, char *out)
{
    size_t size = 0;
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        uint32_t code = 0;
        const size_t length = decode(at, &code);
        if (length && !(controls && steers_display(code))) {
            if (out)
                memcpy(out + size, at, length);
            size += length;
            at += length;
        } else {
            if (out)
                snprintf(out + size, sizeof "\\xff", "\\x%02x", *at);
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

static bool continues(char byte)
{
    return (byte & 0xc0) == 0x80;
}

size_t gcost_text_width(const char *text)
{
    size_t width = 0;
    for (; *text; text++)
        width += !continues(*text);
    return width;
}

static const char *skip(const char *text, size_t characters)
{
    for (; characters && *text; characters--)
        for (text++; continues(*text);)
            text++;
    return text;
}

const char *gcost_shortened(gcost_arena *arena, const char *text, size_t width)
{
    const size_t full = gcost_text_width(text), head = (width - 3) / 3;
    if (full <= width)
        return text;
    return gcost_arena_printf(arena, "%.*s...%s", (int)(skip(text, head) - text), text,
                              skip(text, full - (width - 3 - head)));
}
