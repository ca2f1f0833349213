/* Writes bytes, and writes and reads protobuf's wire format. */
#ifndef GCOST_BASE_WIRE_H
#define GCOST_BASE_WIRE_H

#include "runner/protocol/mapping.h"

#include <stdbool.h>

/* {0} is empty. The owner frees `data`. */
typedef struct {
    unsigned char *data;
    size_t size, capacity;
    bool failed; /* sticky: memory ran out, or a message passed protobuf's 2 GiB */
} gcost_buffer;

/* Room for `size` more bytes, or NULL. */
void *gcost_buffer_extend(gcost_buffer *buffer, size_t size);
void gcost_buffer_add(gcost_buffer *buffer, const void *bytes, size_t size);
void gcost_buffer_print(gcost_buffer *buffer, const char *format, ...) GCOST_PRINTF(2, 3);

void gcost_wire_integer(gcost_buffer *buffer, int field, int64_t value);
void gcost_wire_float(gcost_buffer *buffer, int field, float value);
void gcost_wire_text(gcost_buffer *buffer, int field, const char *text);

/* What is written between these two is the content of a field: a message, or raw bytes. */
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
