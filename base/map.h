/* A hash map from text to a pointer, held in an arena. */
#ifndef GCOST_BASE_MAP_H
#define GCOST_BASE_MAP_H

#include "base/arena.h"

/* {0} is an empty map. */
typedef struct {
    struct gcost_map_entry *entries;
} gcost_map;

/* NULL if absent. */
void *gcost_map_get(const gcost_map *map, const char *key);
void *gcost_map_get_text(const gcost_map *map, const char *key, size_t length);

/* Adds or replaces. The key is not copied. False if memory ran out. */
bool gcost_map_put(gcost_arena *arena, gcost_map *map, const char *key, void *value);

/* Adds it unless the key has a value. Returns the value that it then has; NULL if memory ran out.
 */
void *gcost_map_add(gcost_arena *arena, gcost_map *map, const char *key, void *value);

#endif
