#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
