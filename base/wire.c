#include "base/wire.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VARINT = 0, FIXED64 = 1, DELIMITED = 2, FIXED32 = 5 };
enum { LENGTH_BYTES = 5 }; /* lengths are written padded, to be filled in later */

void *gcost_buffer_extend(gcost_buffer *buffer, size_t size)
{
    buffer->failed |= size > SIZE_MAX / 4 - buffer->size;
    if (!buffer->failed && buffer->size + size >= buffer->capacity) {
        const size_t capacity = 2 * buffer->size + size + 256;
        unsigned char *data = realloc(buffer->data, capacity);
        buffer->failed = !data;
        buffer->data = data ? data : buffer->data;
        buffer->capacity = capacity;
    }
    if (buffer->failed)
        return NULL;
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

void gcost_buffer_add(gcost_buffer *buffer, const void *bytes, size_t size)
{
    void *room = gcost_buffer_extend(buffer, size);
    if (room && size)
        memcpy(room, bytes, size);
}

/* A buffer always has a spare byte, which takes the NUL. */
void gcost_buffer_print(gcost_buffer *buffer, const char *format, ...)
{
    va_list args, again;
    va_start(args, format);
    va_copy(again, args);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, args);
    char *room = gcost_buffer_extend(buffer, length);
    if (room)
        vsnprintf(room, length + 1, format, again);
    va_end(again);
    va_end(args);
}

static void put_varint(gcost_buffer *buffer, uint64_t value)
{
    do {
        const unsigned char byte = (value & 0x7f) | (value > 0x7f ? 0x80 : 0);
        gcost_buffer_add(buffer, &byte, 1);
    } while (value >>= 7);
}

void gcost_wire_integer(gcost_buffer *buffer, int field, int64_t value)
{
    put_varint(buffer, (uint64_t)field << 3 | VARINT);
    put_varint(buffer, (uint64_t)value);
}

void gcost_wire_float(gcost_buffer *buffer, int field, float value)
{
    put_varint(buffer, (uint64_t)field << 3 | FIXED32);
    gcost_buffer_add(buffer, &value, sizeof value);
}

void gcost_wire_text(gcost_buffer *buffer, int field, const char *text)
{
    put_varint(buffer, (uint64_t)field << 3 | DELIMITED);
    put_varint(buffer, strlen(text));
    gcost_buffer_add(buffer, text, strlen(text));
}

size_t gcost_wire_begin(gcost_buffer *buffer, int field)
{
    put_varint(buffer, (uint64_t)field << 3 | DELIMITED);
    (void)gcost_buffer_extend(buffer, LENGTH_BYTES);
    return buffer->size;
}

void gcost_wire_end(gcost_buffer *buffer, size_t start)
{
    size_t length = buffer->size - start;
    buffer->failed |= length > INT32_MAX;
    for (size_t left = LENGTH_BYTES; !buffer->failed && left; left--, length >>= 7)
        buffer->data[start - left] = (length & 0x7f) | (left > 1 ? 0x80 : 0);
}

static gcost_bytes_view take(gcost_bytes_view *rest, uint64_t size, bool *damaged)
{
    *damaged |= size > rest->size;
    const gcost_bytes_view taken = {rest->data, *damaged ? 0 : size};
    *rest = (gcost_bytes_view){rest->data + taken.size, rest->size - taken.size};
    return taken;
}

uint64_t gcost_wire_varint(gcost_bytes_view *rest, bool *damaged)
{
    uint64_t value = 0;
    for (int shift = 0; shift < 64 && rest->size && !*damaged; shift += 7) {
        const unsigned char byte = *take(rest, 1, damaged).data;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    *damaged = true;
    return 0;
}

bool gcost_wire_next(gcost_bytes_view *rest, gcost_wire_field *field, bool *damaged)
{
    if (!rest->size || *damaged)
        return false;
    const gcost_bytes_view start = *rest;
    const uint64_t tag = gcost_wire_varint(rest, damaged), type = tag & 7;
    uint64_t size = type == FIXED64 ? 8 : type == FIXED32 ? 4 : UINT64_MAX;
    if (type == DELIMITED)
        size = gcost_wire_varint(rest, damaged);
    if (type == VARINT) {
        gcost_bytes_view after = *rest;
        (void)gcost_wire_varint(&after, damaged);
        size = rest->size - after.size;
    }
    const gcost_bytes_view content = take(rest, size, damaged);
    *field = (gcost_wire_field){
        (int)(tag >> 3 & INT32_MAX), {start.data, start.size - rest->size}, content};
    return !*damaged;
}
