/* Shares equal copies of data that never changes, such as the records of a model's repeated layers.
 */
#ifndef GCOST_BASE_INTERN_H
#define GCOST_BASE_INTERN_H

#include "base/arena.h"

enum { GCOST_INTERN_BITS = 9 };

/* A cache of recent copies: a collision costs one more copy, and no time. {0} is empty. */
typedef struct {
    struct {
        const void *data;
        size_t bytes;
    } slots[1 << GCOST_INTERN_BITS];
} gcost_interner;

/* As gcost_arena_copy(), but it may return an earlier copy. An interner serves one arena. */
const void *gcost_intern(gcost_arena *arena, gcost_interner *interner, const void *data,
                         size_t bytes);

#endif
