#include "ir/map.h"

#define HASH_NONFATAL_OOM 1
#define uthash_malloc(bytes) gcost_arena_array(arena, 1, bytes)
#define uthash_free(memory, bytes) ((void)0)
#include <uthash.h>

struct gcost_map_entry {
    void *value;
    UT_hash_handle hh;
};

static struct gcost_map_entry *find(const gcost_map *map, const char *key, size_t length)
{
    struct gcost_map_entry *entry = NULL;
    HASH_FIND(hh, map->entries, key, length, entry);
    return entry;
}

void *gcost_map_get_text(const gcost_map *map, const char *key, size_t length)
{
    const struct gcost_map_entry *entry = find(map, key, length);
    return entry ? entry->value : NULL;
}

void *gcost_map_get(const gcost_map *map, const char *key)
{
    return gcost_map_get_text(map, key, strlen(key));
}

bool gcost_map_put(gcost_arena *arena, gcost_map *map, const char *key, void *value)
{
    const size_t length = strlen(key);
    struct gcost_map_entry *entry = find(map, key, length);
    if (!entry) {
        entry = gcost_new(arena, struct gcost_map_entry);
        if (!entry)
            return false;
        HASH_ADD_KEYPTR(hh, map->entries, key, length, entry);
    }
    entry->value = value;
    return !arena->failed;
}
