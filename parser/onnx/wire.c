#include "parser/onnx/wire.h"

#include <string.h>

enum { VARINT = 0, FIXED64 = 1, DELIMITED = 2, FIXED32 = 5 }; /* wire types */

static void put_varint(gcost_buffer *buffer, uint64_t value)
{
    unsigned char bytes[GCOST_VARINT_BYTES];
    gcost_buffer_add(buffer, bytes, gcost_encode_varint(bytes, value, 1));
}

static void put_tag(gcost_buffer *buffer, int field, unsigned type)
{
    put_varint(buffer, (uint64_t)field << GCOST_WIRE_TYPE_BITS | type);
}

void gcost_wire_integer(gcost_buffer *buffer, int field, int64_t value)
{
    put_tag(buffer, field, VARINT);
    put_varint(buffer, (uint64_t)value);
}

void gcost_wire_float(gcost_buffer *buffer, int field, float value)
{
    put_tag(buffer, field, FIXED32);
    gcost_buffer_add(buffer, &value, sizeof value);
}

void gcost_wire_text(gcost_buffer *buffer, int field, const char *text)
{
    put_tag(buffer, field, DELIMITED);
    put_varint(buffer, strlen(text));
    gcost_buffer_add(buffer, text, strlen(text));
}

size_t gcost_wire_begin(gcost_buffer *buffer, int field)
{
    put_tag(buffer, field, DELIMITED);
    (void)gcost_buffer_extend(buffer, GCOST_LENGTH_BYTES);
    return buffer->size;
}

void gcost_wire_end(gcost_buffer *buffer, size_t start)
{
    const size_t length = buffer->size - start;
    buffer->failed |= length > INT32_MAX;
    if (!buffer->failed)
        (void)gcost_encode_varint(buffer->data + start - GCOST_LENGTH_BYTES, length,
                                  GCOST_LENGTH_BYTES);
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
    const size_t size = *damaged ? 0 : gcost_decode_varint(rest->data, rest->size, &value);
    *damaged |= !size;
    (void)take(rest, size, damaged);
    return value;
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
    *field = (gcost_wire_field){(int)(tag >> GCOST_WIRE_TYPE_BITS & INT32_MAX),
                                {start.data, start.size - rest->size},
                                content};
    return !*damaged;
}
