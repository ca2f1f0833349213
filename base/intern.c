#include "base/intern.h"

#include <stdint.h>
#include <string.h>

/* A polynomial in the whole words, then Fibonacci hashing. */
static size_t slot_of(const char *data, size_t bytes)
{
    uint64_t hash = bytes;
#pragma GCC unroll 8
    for (size_t i = 0; i < bytes / sizeof hash; i++) {
        uint64_t word = 0;
        memcpy(&word, data + i * sizeof word, sizeof word);
        hash = 9 * hash + word;
    }
    return (hash ^ hash >> 32) * 0x9e3779b97f4a7c15 >> (64 - GCOST_INTERN_BITS);
}

const void *gcost_intern(gcost_arena *arena, gcost_interner *interner, const void *data,
                         size_t bytes)
{
    const size_t slot = slot_of(data, bytes);
    const void *known = interner->slots[slot].data;
    if (known && interner->slots[slot].bytes == bytes && memcmp(known, data, bytes) == 0)
        return known;
    interner->slots[slot].bytes = bytes;
    return interner->slots[slot].data = gcost_arena_copy(arena, data, 1, bytes);
}
