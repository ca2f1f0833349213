/* Protobuf's wire format, for the two walkers that protobuf-c cannot stand in for: the pre-pass,
 * which seeks past weights, and the editor, which keeps them. */
#ifndef GCOST_PARSER_ONNX_WIRE_H
#define GCOST_PARSER_ONNX_WIRE_H

#include "base/buffer.h"

enum {
    GCOST_VARINT_BYTES = 10, /* at most */
    GCOST_LENGTH_BYTES = 5,  /* a length that is filled in later is padded to this */
    GCOST_WIRE_TYPE_BITS = 3 /* a tag is the field's number above its wire type */
};

/* These two give the bytes that the varint takes. The first gives 0 if it does not end within
 * `size` or GCOST_VARINT_BYTES. They are inline, since reading a model calls them for each field.
 */
static inline size_t gcost_decode_varint(const unsigned char *bytes, size_t size, uint64_t *value)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < size && i < GCOST_VARINT_BYTES; i++) {
        sum |= (uint64_t)(bytes[i] & 0x7f) << 7 * i;
        if (bytes[i] < 0x80) {
            *value = sum;
            return i + 1;
        }
    }
    return 0;
}

static inline size_t gcost_encode_varint(unsigned char *out, uint64_t value, size_t least_bytes)
{
    size_t count = 0;
    for (; value >= 0x80 || count + 1 < least_bytes; value >>= 7)
        out[count++] = (unsigned char)(value | 0x80);
    out[count] = (unsigned char)value;
    return count + 1;
}

void gcost_wire_integer(gcost_buffer *buffer, int field, int64_t value);
void gcost_wire_float(gcost_buffer *buffer, int field, float value);
void gcost_wire_text(gcost_buffer *buffer, int field, const char *text);

/* What is written between these two is the content of a field: a message, or raw bytes. The buffer
 * fails past protobuf's 2 GiB. */
size_t gcost_wire_begin(gcost_buffer *buffer, int field);
void gcost_wire_end(gcost_buffer *buffer, size_t start);

typedef struct {
    int number;
    gcost_bytes_view whole, content; /* the second is without the tag, and any length */
} gcost_wire_field;

/* Both take from the start of `rest`, and set *damaged if it is cut short. The first is false at
 * the end, or once *damaged is set. */
bool gcost_wire_next(gcost_bytes_view *rest, gcost_wire_field *field, bool *damaged);
uint64_t gcost_wire_varint(gcost_bytes_view *rest, bool *damaged);

#endif
