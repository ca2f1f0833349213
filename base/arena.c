#include "base/arena.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ALIGNMENT = 8,
    FIRST_BLOCK_BYTES = 4 << 10, /* many arenas need no more, and each block must be zeroed */
    GROWTH_BYTES = 24 << 10,     /* a later block is this much larger than all before it */
    LARGEST_BLOCK_BYTES = 16 << 20
};

/* A block for each allocation lets AddressSanitizer see overruns. */
#ifdef GCOST_SANITIZE
#define SEPARATE_BLOCKS true
#else
#define SEPARATE_BLOCKS false
#endif

struct gcost_arena_block {
    struct gcost_arena_block *previous;
    max_align_t data[];
};

struct gcost_arena_guest {
    void *thing;
    void (*release)(void *);
    struct gcost_arena_guest *previous;
};

bool gcost_arena_own(gcost_arena *arena, void *thing, void (*release)(void *))
{
    const struct gcost_arena_guest fresh = {thing, release, arena->guests};
    struct gcost_arena_guest *guest = gcost_arena_copy(arena, &fresh, 1, sizeof fresh);
    if (guest)
        arena->guests = guest;
    else
        release(thing);
    return guest != NULL;
}

void gcost_arena_free(gcost_arena *arena)
{
    for (const struct gcost_arena_guest *guest = arena->guests; guest; guest = guest->previous)
        guest->release(guest->thing);
    /* The arena may live inside one of its own blocks. */
    struct gcost_arena_block *block = arena->blocks;
    *arena = (gcost_arena){0};
    while (block) {
        struct gcost_arena_block *previous = block->previous;
        free(block);
        block = previous;
    }
}

static void *add_block(gcost_arena *arena, size_t bytes)
{
    struct gcost_arena_block *block = calloc(1, sizeof *block + bytes);
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    block->previous = arena->blocks;
    arena->blocks = block;
    arena->held_bytes += bytes;
    return block->data;
}

static void *take(gcost_arena *arena, size_t bytes)
{
    void *memory = arena->next;
    arena->next += bytes;
    arena->left_bytes -= bytes;
    return memory;
}

/* Out of line, so that the usual allocation saves no registers. */
__attribute__((noinline)) static void *take_from_new_block(gcost_arena *arena, size_t bytes)
{
    size_t block_bytes = arena->next ? GROWTH_BYTES + arena->held_bytes : FIRST_BLOCK_BYTES;
    if (block_bytes > LARGEST_BLOCK_BYTES)
        block_bytes = LARGEST_BLOCK_BYTES;
    if (SEPARATE_BLOCKS || bytes > block_bytes / 4)
        return add_block(arena, bytes);
    char *block = add_block(arena, block_bytes);
    if (!block)
        return NULL;
    arena->next = block;
    arena->left_bytes = block_bytes;
    return take(arena, bytes);
}

void *gcost_arena_array(gcost_arena *arena, size_t count, size_t size)
{
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2) {
        arena->failed = true;
        return NULL;
    }
    if (SEPARATE_BLOCKS)
        return take_from_new_block(arena, bytes);
    bytes = bytes ? (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT : ALIGNMENT;
    return bytes <= arena->left_bytes ? take(arena, bytes) : take_from_new_block(arena, bytes);
}

void *gcost_arena_copy(gcost_arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = gcost_arena_array(arena, count, size);
    if (copy && count)
        memcpy(copy, items, count * size);
    return copy;
}

const char *gcost_arena_text(gcost_arena *arena, const char *text, size_t length)
{
    char *copy = gcost_arena_array(arena, length + 1, 1);
    if (!copy)
        return "";
    if (length)
        memcpy(copy, text, length);
    return copy;
}

const char *gcost_arena_string(gcost_arena *arena, const char *text)
{
    return gcost_arena_text(arena, text, strlen(text));
}

const char *gcost_arena_vprintf(gcost_arena *arena, const char *format, va_list args)
{
    char brief[256];
    va_list again;
    va_copy(again, args);
    const int length = vsnprintf(brief, sizeof brief, format, args);
    char *text = gcost_arena_array(arena, length < 0 ? SIZE_MAX : (size_t)length + 1, 1);
    if (text && (size_t)length < sizeof brief)
        memcpy(text, brief, (size_t)length);
    else if (text)
        vsnprintf(text, (size_t)length + 1, format, again);
    va_end(again);
    return text ? text : "";
}

const char *gcost_arena_printf(gcost_arena *arena, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *text = gcost_arena_vprintf(arena, format, args);
    va_end(args);
    return text;
}

bool gcost_list_grow(gcost_arena *arena, void *at, size_t count, size_t *capacity, size_t size)
{
    const size_t wider = count ? 2 * count : 4;
    void *items = NULL, *moved = gcost_arena_array(arena, wider, size);
    if (!moved)
        return false;
    memcpy(&items, at, sizeof items);
    if (count)
        memcpy(moved, items, count * size);
    memcpy(at, &moved, sizeof moved);
    *capacity = wider;
    return true;
}

void gcost_strings_add(gcost_arena *arena, gcost_strings *list, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *text = gcost_arena_vprintf(arena, format, args);
    va_end(args);
    (void)gcost_push(arena, list, text);
}

bool gcost_strings_hold(const gcost_strings *list, const char *text)
{
    for (size_t i = 0; i < list->count; i++)
        if (*list->at[i] == *text && strcmp(list->at[i], text) == 0)
            return true;
    return false;
}
