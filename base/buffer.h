/* Bytes that are borrowed, and a growing buffer of them. */
#ifndef GCOST_BASE_BUFFER_H
#define GCOST_BASE_BUFFER_H

#include "base/error.h"

#include <stdbool.h>

typedef struct {
    const unsigned char *data;
    size_t size;
} gcost_bytes_view;

/* {0} is empty. The owner frees `data`. */
typedef struct {
    unsigned char *data;
    size_t size, capacity;
    bool failed; /* sticky: memory ran out, or a writer passed its format's limit */
} gcost_buffer;

/* Room for `size` more bytes, or NULL. */
void *gcost_buffer_extend(gcost_buffer *buffer, size_t size);
void gcost_buffer_add(gcost_buffer *buffer, const void *bytes, size_t size);
void gcost_buffer_print(gcost_buffer *buffer, const char *format, ...) GCOST_PRINTF(2, 3);

#endif
