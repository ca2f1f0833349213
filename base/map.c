#include "base/map.h"

#include "base/siphash.h"

#define HASH_NONFATAL_OOM 1
#define uthash_malloc(bytes) gcost_arena_array(arena, 1, bytes)
#define uthash_free(memory, bytes) ((void)0)
#include <uthash.h>

struct gcost_map_entry {
    void *value;
    UT_hash_handle hh;
};

/* The hash's key is the addresses of the map's first entry and of our code, which the system
 * randomizes, so that a file cannot hold names that were chosen to collide. */
static unsigned hash_of(const struct gcost_map_entry *first, const char *key, size_t length)
{
    const uint64_t secret[] = {(uintptr_t)first, (uintptr_t)gcost_map_put};
    return (unsigned)gcost_siphash13(secret, key, length);
}

static struct gcost_map_entry *find(const gcost_map *map, const char *key, size_t length)
{
    struct gcost_map_entry *entry = NULL;
    if (map->entries) {
        const unsigned hash = hash_of(map->entries, key, length);
        HASH_FIND_BYHASHVALUE(hh, map->entries, key, length, hash, entry);
    }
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
        const unsigned hash = hash_of(map->entries ? map->entries : entry, key, length);
        HASH_ADD_KEYPTR_BYHASHVALUE(hh, map->entries, key, length, hash, entry);
    }
    entry->value = value;
    return !arena->failed;
}
