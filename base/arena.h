/* A growing region of zeroed memory that is freed all at once. */
#ifndef GCOST_BASE_ARENA_H
#define GCOST_BASE_ARENA_H

#include "base/error.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

/* {0} is an empty arena. */
typedef struct {
    struct gcost_arena_block *blocks;
    struct gcost_arena_guest *guests;
    char *next;
    size_t left_bytes, held_bytes;
    bool failed; /* sticky, so that a run of allocations can be checked once */
} gcost_arena;

void gcost_arena_free(gcost_arena *arena);

/* Has `release` called on the thing when the arena is freed; or at once, and returns false, if
 * memory runs out. */
bool gcost_arena_own(gcost_arena *arena, void *thing, void (*release)(void *));

/* Each returns NULL and sets arena->failed if memory runs out or the size overflows. */
void *gcost_arena_array(gcost_arena *arena, size_t count, size_t size);
void *gcost_arena_copy(gcost_arena *arena, const void *items, size_t count, size_t size);
#define gcost_new(arena, type) ((type *)gcost_arena_array(arena, 1, sizeof(type)))
#define gcost_new_array(arena, type, count) ((type *)gcost_arena_array(arena, count, sizeof(type)))

/* Text never comes back NULL: on failure it is "", and arena->failed is set. */
const char *gcost_arena_text(gcost_arena *arena, const char *text, size_t length);
const char *gcost_arena_string(gcost_arena *arena, const char *text);
const char *gcost_arena_printf(gcost_arena *arena, const char *format, ...) GCOST_PRINTF(2, 3);
const char *gcost_arena_vprintf(gcost_arena *arena, const char *format, va_list args)
    GCOST_PRINTF(2, 0);

/* A list that grows in an arena. {0} is empty. Growing moves the items. */
#define GCOST_LIST(type)                                                                           \
    struct {                                                                                       \
        type *at;                                                                                  \
        size_t count, capacity;                                                                    \
    }

/* Appends an item; false if memory ran out. */
#define gcost_push(arena, list, ...)                                                               \
    (((list)->count < (list)->capacity ||                                                          \
      gcost_list_grow(arena, &(list)->at, (list)->count, &(list)->capacity,                        \
                      sizeof *(list)->at)) &&                                                      \
     ((list)->at[(list)->count] = (__VA_ARGS__), ++(list)->count))

bool gcost_list_grow(gcost_arena *arena, void *at, size_t count, size_t *capacity, size_t size);

/* Makes room in an empty list, so that it need not grow and leave its old items behind. */
#define gcost_reserve(arena, list, items)                                                          \
    ((list)->at = gcost_arena_array(arena, items, sizeof *(list)->at),                             \
     (void)((list)->capacity = (list)->at ? (items) : 0))

typedef GCOST_LIST(const char *) gcost_strings;

bool gcost_strings_hold(const gcost_strings *list, const char *text);

/* Appends a formatted line. A failure shows in arena->failed. */
void gcost_strings_add(gcost_arena *arena, gcost_strings *list, const char *format, ...)
    GCOST_PRINTF(3, 4);

static inline gcost_status gcost_arena_status(const gcost_arena *arena, gcost_error *err)
{
    return arena->failed ? gcost_out_of_memory(err) : GCOST_OK;
}

#endif
